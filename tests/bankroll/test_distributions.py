"""Sums of lines and of hands, on small cases worked by hand."""

import tracemalloc
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from vpanalyzer.bankroll import lattice
from vpanalyzer.bankroll.endings import Trip
from vpanalyzer.bankroll.pays import Distribution, multi_line
from vpanalyzer.bankroll.stages import Stages


def test_cash_back_and_a_goal_on_a_fine_grid_need_little_memory():
    gains = Distribution(np.array([-100, 100, 49_900]), np.array([0.6, 0.399, 0.001]))
    tracemalloc.start()
    ending = lattice.follow(Stages.of(gains), 100, Trip(300, 50, 20, 0.01), lambda _: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    # Wald's identity ties the results to the hands played.
    edge = gains.mean / 100 + 0.01
    assert ending.results.mean == pytest.approx(edge * ending.rounds.sum())


def test_a_hundred_lines_keep_small_pays_whole_beside_a_huge_one():
    pays = [Fraction(n) for n in (0, 1, 4000)]
    bounds, _ = multi_line(
        np.array([[0.499, 0.5, 0.001]]), np.ones(1), pays, {(True,) * 3: 100}, quickly=False
    )
    assert bounds.exact
    found = dict(zip((100 * bounds.low.values).round(), bounds.low.chances, strict=True))
    for tops, ones in ((0, 50), (1, 45), (5, 50)):
        ways = comb(100, tops) * comb(100 - tops, ones)
        chance = ways * 0.001**tops * 0.5**ones * 0.499 ** (100 - tops - ones)
        assert found[4000 * tops + ones] == pytest.approx(chance, rel=1e-6)


def test_lines_add_up_as_on_paper():
    # Half of all deals pay 0 or 3 on each line evenly; the others pay 1 on both.
    draws, pays = np.array([[0.5, 0, 0.5], [0, 1, 0]]), [Fraction(n) for n in (0, 1, 3)]
    (total, _), _ = multi_line(draws, np.array([0.5, 0.5]), pays, {(True,) * 3: 2}, quickly=False)
    found = {pay: chance for pay, chance in zip(*total, strict=True) if chance > 1e-15}
    assert found == pytest.approx({0: 0.125, 1: 0.5, 1.5: 0.25, 3: 0.125})
