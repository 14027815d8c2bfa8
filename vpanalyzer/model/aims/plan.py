"""A plan that a person can carry: a few charts, and a small table of which to use when."""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.model.aims.aim import AimedPlay
from vpanalyzer.model.aims.ways import WayFinder, standardized

MOST_CHARTS = 3
_STATES, _CANDIDATES, _ROUNDS = 600, 30, 3
_BANDS = 8  # of hands left
_MOST_RANGES = 4  # of scores, in a band
_PLAN_ROUNDS = 3
_WORTH_A_RANGE = 0.002  # of the whole gain


def chart_worths(best: AimedPlay, finder: WayFinder, edges: Array, gain: float) -> Array:
    """For each chart, the worth of each row that it should be made for.

    The states that matter are shared among a few ways of playing, as in k-means: each state takes
    the way that serves it best, and each way answers the mean worths of its states. Then the same
    is done for the states in which the plan itself uses each way.
    """
    worths, _ = best.drawn_states(_STATES)
    candidates = worths[:: _STATES // _CANDIDATES]
    by_candidate = worths @ finder.best(candidates).T
    centres, served = worths[:0], np.zeros((len(worths), 0))
    for _ in range(MOST_CHARTS):
        so_far = served.max(axis=1, keepdims=True, initial=-np.inf)
        pick = np.maximum(by_candidate, so_far).sum(axis=0).argmax()
        served = np.column_stack([served, by_candidate[:, pick]])
        for _ in range(_ROUNDS):
            centres = _sums(worths, served.argmax(axis=1))
            served = worths @ finder.best(centres).T
    found, play = [], best
    for _ in range(_PLAN_ROUNDS):
        _, play = best_table(play, finder.best(centres), edges, gain, rounds=1)
        found.append((play.value, centres))
        centres = _sums(*play.drawn_states(_STATES))
    centres = standardized(max(found, key=itemgetter(0))[1])
    # Like pays, they have a mean of 1, so that a chart's rules are weighed as usual.
    return np.asarray(centres / (finder.best(centres) * centres).sum(axis=1, keepdims=True))


def _sums(worths: Array, ways: Array) -> Array:
    return np.array([worths[ways == way].sum(axis=0) for way in np.unique(ways)])


class Band(NamedTuple):
    least_hands: int
    most_hands: int
    starts: tuple[int, ...]  # the lowest score of each range
    charts: tuple[int, ...]  # for each range


def best_table(
    best: AimedPlay, charts: Array, edges: Array, gain: float, *, rounds: int = 2
) -> tuple[list[Band], AimedPlay]:
    """`charts` has each one's chances. A range of scores may start only at one of `edges`.

    Each band is made the best for the play of the last table, and the best table of a few is kept.
    """
    aim, play, found = best.aim, best, []
    marks = _band_marks(aim.hands)
    band_of = np.searchsorted(marks, np.arange(aim.hands + 1)) - 1
    for _ in range(rounds):
        worths = np.zeros((len(marks) - 1, len(aim.final), len(charts)))
        for left, visits, _ in play.course():
            scores = aim.scores(left)
            rows = play.row_worths(left, scores)
            worths[band_of[left], scores] += visits[:, None] * (rows @ (charts - charts[0]).T)
        by_range = np.add.reduceat(worths, edges, axis=1)
        ranges = [_best_ranges(each, _WORTH_A_RANGE * gain) for each in by_range]
        table = np.array(ranges).repeat(np.diff(edges, append=len(aim.final)), axis=1)
        play = AimedPlay(aim, charts, table[band_of])
        found.append((_bands(marks, table), play))
    return max(found, key=lambda each: each[1].value)


def _band_marks(hands: int) -> list[int]:
    """Round numbers, closer together near the end, where the right play changes faster."""
    marks = (hands * (band / _BANDS) ** 1.5 for band in range(_BANDS))
    return sorted({*(round_number(mark) for mark in marks), hands})


def round_number(size: float) -> int:
    """One that is near it, and easy to keep in mind."""
    steps = (lead * 10**power for power in range(12) for lead in (1, 5))
    step = next(step for step in steps if 15 * step > size)
    return int(round(size / step) * step)


def _best_ranges(worths: Array, price: float) -> Array:
    """For each place, a chart, with few changes of chart and a price on each (Viterbi's method)."""
    totals = np.full((_MOST_RANGES, worths.shape[1]), -np.inf)
    totals[0], came_from = 0, []
    fewer = np.arange(_MOST_RANGES)[:, None] - 1
    prices = np.where(fewer < 0, np.inf, price)
    for here in worths:
        changed = totals.max(axis=1)[fewer] - prices
        came_from.append(np.where(changed > totals, totals.argmax(axis=1)[fewer], -1))
        totals = np.maximum(totals, changed) + here
    changes, chart = np.unravel_index(totals.argmax(), totals.shape)
    found = []
    for before in reversed(came_from):
        found.append(chart)
        if before[changes, chart] >= 0:
            changes, chart = changes - 1, before[changes, chart]
    return np.array(found[::-1])


def _bands(marks: Sequence[int], table: Array) -> list[Band]:
    """From the most hands left down, with like neighbours joined."""
    bands: list[Band] = []
    for (low, high), charts in zip(pairwise(marks), table, strict=True):
        starts = np.flatnonzero(np.diff(charts, prepend=-1))
        band = Band(low + 1, high, tuple(starts.tolist()), tuple(charts[starts].tolist()))
        if bands and (bands[-1].starts, bands[-1].charts) == (band.starts, band.charts):
            band = band._replace(least_hands=bands.pop().least_hands)
        bands.append(band)
    return bands[::-1]
