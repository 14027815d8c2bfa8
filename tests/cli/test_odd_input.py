"""Games and amounts that are unusual, but that people do type."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "simulate game.toml --sessions 2 --hands 5 --jobs 1",
        "risk game.toml --bankroll 100 --hands 5",
        "sweep game.toml --vary flush=5,6 --vary straight=3,4",
        "affinity game.toml",
    ],
)
def test_dollar_signs_in_a_plotted_name_start_no_formula(cli, tmp_path, line):
    (tmp_path / "game.toml").write_text('name = "$1_^ to $5"\n[pays]\nflush = 6\nstraight = 4')
    assert cli(f"{line} --plot plot.svg").status == 0
    assert "<!-- $1_^ to $5" in (tmp_path / "plot.svg").read_text()


@pytest.mark.parametrize("game", ["zeros.toml --level advanced", "job-9-6 --handpay 1 --tax 100"])
def test_a_game_that_pays_nothing_has_a_chart_of_one_line(cli, tmp_path, game):
    (tmp_path / "zeros.toml").write_text("[pays]\nflush = 0")
    chart = cli(f"strategy {game} -f json").json
    assert (chart["chart_lines"], chart["rtp"]) == (["discard everything"], 0)


@pytest.mark.parametrize("line", ["train zeros.toml --hard", "report zeros.toml --html --games 10"])
def test_other_commands_chart_a_table_of_zeros(cli, tmp_path, line):
    (tmp_path / "zeros.toml").write_text("[pays]\nflush = 0")
    assert cli(line, stdin="none\nq\n").status == 0


@pytest.mark.parametrize(
    ("typed", "meant"), [("0,25", "0.25"), ("€2,5", "2.5"), ("1.250,75", "1250.75")]
)
def test_a_decimal_comma_is_not_blamed_on_the_shell(cli, typed, meant):
    done = cli(f"rtp job-9-6 --denom {typed}")
    done.refused("decimal mark is a point", meant)
    assert "shell" not in done.err


@pytest.mark.parametrize(
    "line",
    [
        "rtp job-9-6 --coins 1 --coins=5",
        "rtp job-9-6 -fjson --format csv",
        "squares simulate --games 2 --games 3",
    ],
)
def test_two_values_for_one_option_are_refused(cli, line):
    cli(line).refused("more than once")


def test_one_value_may_be_given_twice(cli):
    assert cli("rtp job-9-6 -f json --format json").json["game"] == "job-9-6"


@pytest.mark.parametrize(
    "line",
    [
        "rtp job-9-6 --samples 1e15",
        "ev As Ks Qs Js 2d --samples 1e15",
        "squares simulate --games 1e15",
        "squares simulate --games 1e5 --samples 1e6",
    ],
)
def test_work_that_would_never_end_is_refused_with_its_limit(cli, line):
    cli(line).refused("00,000")
