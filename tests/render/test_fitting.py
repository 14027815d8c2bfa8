"""No default output passes 100 columns, and fitting loses nothing."""

from collections import Counter

import pytest

from vpanalyzer.render.formats import Grid, plain_text

LONG_ROWS = ["four aces with 2-4", "four 2-4 with A-4", "straight flush", "three of a kind"]
VARIED = " ".join(f"--vary '{row}=400,401'" for row in [*LONG_ROWS, "jacks or better", "four 5-K"])


@pytest.mark.parametrize(
    "line",
    [
        "games",
        "games one-eyed",
        "ev AhQhTh6c4h --all -g ddb-9-6 --denom 5 --handpay 1200",
        "ev Ac2hKs4s2d -g 'ux 9/6 ddb' --hold all",
        "compare 'ux 9/6 ddb' 'airport deuces' nsud",
        "strategy nsud --versus fpdw",
        "show nsud --rows",
        f"sweep ddb-9-6 {VARIED} --any-order",
        f"sweep ddb-9-6 {VARIED} --any-order --target 99 --top 2",
    ],
)
def test_a_command_fits(cli, line):
    done = cli(line)
    assert done.status == 0
    assert max(map(len, done.out.splitlines())) <= 100


@pytest.mark.parametrize("align", ["<", "<>"])
def test_a_wide_table_keeps_every_word(align):
    header = ["key", *(f"heading number{column}" for column in range(12))]
    rows = [["key", *(f"cell{row}-{at} word{row}-{at}" for at in range(12))] for row in range(3)]
    text = plain_text([Grid(header, rows, align)])
    assert max(map(len, text.splitlines())) <= 100
    shown, given = Counter(text.split()), Counter(" ".join(map(" ".join, [header, *rows])).split())
    assert set(shown - given) == {"key"}  # the first column stands in every block
    assert not given - shown
