"""Poker Squares: scores against the twin, and the advisor."""

import random

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CARDS
from tests.reference import twin

# Wikipedia's American points.
AMERICAN = twin.Game(
    {"royal flush": 100, "straight flush": 75, "four of a kind": 50, "full house": 25, "flush": 20}
    | {"straight": 15, "three of a kind": 10, "two pair": 5, "pair": 2}
)


def rows_of(cells):
    return [cells[at : at + 5] for at in range(0, 25, 5)]


def twin_score(cells, diagonals):
    rows = rows_of(cells)
    lines = [*rows, *zip(*rows, strict=True), *([cells[::6], cells[4:21:4]] if diagonals else [])]
    return sum(AMERICAN.pay(list(line)) for line in lines)


@pytest.mark.parametrize("diagonals", [False, True])
def test_finished_grids_score_as_the_twin_does(diagonals):
    rng = random.Random(1)
    for _ in range(30):
        cells = rng.sample(CARDS[-28:], 25)
        assert vpa.squares_score(rows_of(cells), diagonals=diagonals).score == twin_score(
            cells, diagonals
        )


ROYALS = "As Ks Qs Js Ts / Ah Kh Qh Jh Th / Ad Kd Qd Jd Td / Ac Kc Qc Jc Tc"


def test_points_systems_and_unfinished_lines(cli, tmp_path):
    (tmp_path / "grid.csv").write_text(
        ROYALS.replace(" / ", "\n").replace(" ", ",") + "\n,,2c,2d,\n"
    )
    (tmp_path / "mine.toml").write_text("[pays]\npair = 1")
    for points, score in (("american", 400 + 250 + 2), ("British", 120 + 80 + 1), ("mine.toml", 6)):
        assert cli(f"squares score grid.csv --points {points} -f json").json["score"] == score
    assert cli(f"squares score {ROYALS} / . . . . . -f json").json["finished"] is False


@pytest.mark.parametrize("diagonals", [False, True])
def test_advice_near_the_end_is_the_mean_over_the_last_card(diagonals):
    cells = random.Random(2).sample(CARDS[-32:], 25)
    card, free = cells[0], (0, 18)
    grid = [None if at in free else each for at, each in enumerate(cells)]
    advice = vpa.squares_advise(grid, card=card, diagonals=diagonals, samples=4000, seed=1)
    unseen = [each for each in CARDS if each not in (*grid, card)]
    assert len(advice.cells) == 2
    for cell in advice.cells:
        place = 5 * cell.row + cell.column - 6
        endings = (
            [card if at == place else each or last for at, each in enumerate(grid)]
            for last in unseen
        )
        exact = sum(twin_score(ending, diagonals) for ending in endings) / len(unseen)
        assert abs(cell.score - exact) <= 3.5 * cell.std_error


def test_the_advisor_completes_a_royal():
    grid = "As Ks Qs Js ." + " ." * 20
    best = vpa.squares_advise(grid, card="Ts", samples=100, seed=1).cells[0]
    assert (best.row, best.column) == (1, 5)


def test_the_advisor_beats_blind_greedy_play_and_repeats(cli):
    # Placing for the best mean completion, blind to the cards seen, averages about 98.
    line = "squares simulate --samples 100 --seed 1 -f json"
    result = cli(f"{line} --games 30").json
    assert result["mean"] > 98 + 2 * result["std_error"]
    assert cli(f"{line} --games 2 --jobs 1").json["scores"] == result["scores"][:2]


def test_a_grid_in_an_array():
    grid = np.array([*(row.split() for row in ROYALS.split("/")), [np.nan] * 5], object)
    assert vpa.squares_score(grid).score == 4 * 100 + 5 * 50


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("squares score As Ks", "25 cells"),
        ("squares score my-grid", "cannot read my-grid"),
        (f"squares score {ROYALS} / . . . .", "row 5"),
        (f"squares score {ROYALS} / . . . . As", "As"),
        (f"squares advise {ROYALS} / . . . . . --card As", "As"),
        (f"squares advise {ROYALS} / 2c 3c 4c 5c 6c --card 7c", "full"),
        ("squares simulate --points french", "american"),
    ],
)
def test_bad_input(cli, line, word):
    cli(line).refused(word)


@pytest.mark.parametrize("value", [[None], b"As", object(), 2.5])
@pytest.mark.parametrize("keyword", ["grid", "card", "points", "samples", "seed"])
def test_a_wrong_type_is_refused(keyword, value):
    valid = {"grid": f"{ROYALS} / . . . . .", "card": "2c", "samples": 2}
    vpa.squares_advise(**valid)
    with pytest.raises(vpa.VpaError):
        vpa.squares_advise(**valid | {keyword: value})


def test_a_full_grid_names_the_function_that_scores_it():
    with pytest.raises(vpa.VpaError, match="squares_score"):
        vpa.squares_advise(f"{ROYALS} / 2c 3c 4c 5c 6c", card="7c")


def test_a_play_out_scores_a_royal_as_a_royal():
    # The American system pays 100 for the royal; the other lines are scored by squares_score.
    rest = "2c 4d 6h 8c 9d / 3c 5d 7h 9c Jd / 2d 4h 6c 8d Qh / 3d 5h 7c 9h Kc"
    advice = vpa.squares_advise(f"As Ks Qs Js . / {rest}", card="Ts", samples=2, seed=1)
    assert advice.cells[0].score == vpa.squares_score(f"As Ks Qs Js Ts / {rest}").score > 100
