"""How often a row comes on a trip."""

import numpy as np
import pytest
from scipy import stats

import vpanalyzer as vpa
from tests.common import CHANCES


def chances(game, row, **terms):
    return {each.hits: each.probability for each in vpa.risk(game, count=row, **terms).counts}


def mean_and_variance(found):
    hits, weights = np.array(list(found)), np.array(list(found.values()))
    assert weights.sum() == pytest.approx(1)
    return hits @ weights, hits**2 @ weights - (hits @ weights) ** 2


def test_no_royal_in_200_000_hands(cli):
    # From a separate solver.
    result = cli("risk job-9-6 --hands 200000 --count royal -f json").json
    assert result["counts"][0]["hits"] == 0
    assert round(100 * result["counts"][0]["probability"], 6) == 0.707127


@pytest.mark.parametrize(("row", "pay", "hands"), [("royal", 800, 90_000), ("flush", 6, 50_000)])
def test_one_line_is_binomial(row, pay, hands):
    found = chances("job-9-6", row, hands=hands)
    assert list(found.values()) == pytest.approx(
        stats.binom.pmf(list(found), hands, CHANCES[pay]), abs=1e-9
    )
    assert sum(found.values()) == pytest.approx(1)


def test_a_dealt_royal_comes_on_every_line():
    found = chances("job-9-6", "royal", hands=1, lines=10)
    assert found[10] == pytest.approx(4 / 2_598_960, rel=1e-5)
    assert mean_and_variance(found)[0] == pytest.approx(10 * CHANCES[800])


def test_lines_agree_with_real_cards():
    # Three of a kind alone pays, so a session's result counts its hits. The holds stay Jacks'.
    game = vpa.load({"three of a kind": 1, "full house": 0, "four of a kind": 0})
    terms = {"hands": 6, "lines": 5, "strategy": "job-9-6"}
    played = vpa.simulate(game, sessions=40_000, seed=3, goal=1e6, **terms).sessions
    found = chances(game, "three of a kind", **terms)
    mean, variance = mean_and_variance(found)
    assert abs(played.mean / 5 + 30 - mean) < 4 * played.mean_error / 5
    assert played.std_dev / 5 == pytest.approx(variance**0.5, rel=0.02)
    assert variance > 1.5 * mean


def test_a_hand_that_several_rows_pay_is_counted_whole():
    quads = sum(row.probability for row in vpa.rtp("ddb-9-6").rows if row.row.startswith("four"))
    mean, _ = mean_and_variance(chances("ddb-9-6", "quads", hands=1000))
    assert mean == pytest.approx(1000 * quads)


def test_every_level_of_multi_strike_counts():
    terms = {"feature": "multi-strike", "free_ride": [0, 0, 0], "strategy": "job-9-6"}
    wins = 1 - CHANCES[0]
    mean, _ = mean_and_variance(chances("job-9-6", "flush", hands=100, **terms))
    assert mean == pytest.approx(100 * CHANCES[6] * (1 + wins + wins**2 + wins**3))


def test_a_row_that_takes_some_of_the_hands_is_named():
    (note,) = vpa.risk("ddb-9-6", hands=10, count="four aces").notes
    assert "leaves out four aces with 2-4" in note
    assert vpa.risk("ddb-9-6", hands=10, count="flush").notes == ()


@pytest.mark.parametrize("lines", [1, 2])
def test_a_meter_changes_the_holds_only_until_it_is_hit(lines):
    game = vpa.load("job-9-6").with_meters({"flush": 90}, denom=1)
    rows = {each.row: each.probability for each in vpa.rtp(game, lines=lines).rows}
    hit = 1 - chances(game, "flush", hands=1, lines=lines)[0]
    later = hit * CHANCES[4] + (1 - hit) * rows["straight"]
    mean, _ = mean_and_variance(chances(game, "straight", hands=2, lines=lines))
    assert mean == pytest.approx(lines * (rows["straight"] + later))
