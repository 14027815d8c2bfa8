"""The variance, the hand pays and the ruin of lines that share their cards."""

from functools import cached_property, partial
from itertools import combinations
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.model.money.grid_sampling import SampledGrids, sample_grids
from vpanalyzer.model.money.sampled_payout import (
    SEED,
    STANDARD_ERRORS,
    Figure,
    MeanOf,
    SampledPayout,
)
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import pay_of
from vpanalyzer.montecarlo import dealer
from vpanalyzer.quantities import Estimate

_TRIES_FOR_VARIANCE, _TRIES_FOR_TOTALS = 1 << 20, 1 << 22
_LAST_COLUMN = 4


class _Turns(NamedTuple):
    """Those that are dealt and held alike."""

    chances: Array
    pays: Array  # (turns, rows): a line's, per unit of the round's whole bet


class _Totals(NamedTuple):
    """One play's paying rounds, with those that have as many lines in each row put together."""

    turn_chances: Array
    pays: Array  # (turns, rounds)
    weights: Array
    square_weights: Array  # 0 where a weight is exact


class GridPayout(SampledPayout):
    seed = SEED

    def __init__(self, solution: SolvedHands) -> None:
        super().__init__(solution)
        assert solution.stake.grid
        self._grid = solution.stake.grid

    @property
    def notes(self) -> tuple[str, ...]:
        sampled = "the variance" + " and the hand pays" * (self._stake.handpay is not None)
        return (
            *self._grid.doubts("the variance and the risk rest"),
            f"the lines share their cards, so part of {sampled} is sampled, with seed {SEED}. "
            f"Its ± is {STANDARD_ERRORS} standard errors.",
        )

    @cached_property
    def _turns(self) -> dict[SolvedPlay, _Turns]:
        plays, found = self._solution.plays, {}
        for play in dict.fromkeys(plays.values()):
            turns = [turn for turn in plays if plays[turn] is play]
            pays = np.array([turn.means(pay_of) for turn in turns], float)
            chances = np.array([turn.chance for turn in turns], float)
            found[play] = _Turns(chances, pays / float(self._stake.lines * self._stake.bets))
        return found

    def _samples(self, tries: int, seed: int) -> dict[SolvedPlay, SampledGrids]:
        rng, share = dealer.stream(seed, 0), tries // len(self._turns)
        return {
            play: sample_grids(play, turns.chances @ turns.pays > 0, self._grid, share, rng)
            for play, turns in self._turns.items()
        }

    @cached_property
    def _variance_as_held(self) -> Estimate:
        """A total's mean square is the sum over all pairs of lines of their mean product.

        That is exact for *twins*, which differ only in held columns and so are the same hand. Twins
        are nearly the only way to two jackpots, so what is left to sample is small and tame.
        """
        square, error = 0.0, 0.0
        pairs = list(combinations(range(self._stake.lines), 2))
        are_twins = np.array([_twins(*self._grid.paths[list(pair)]) for pair in pairs])
        twins = self._stake.lines + 2 * are_twins.sum(axis=0)  # each line is its own, too
        for play, sample in self._samples(_TRIES_FOR_VARIANCE, SEED).items():
            chances, pays = self._turns[play]
            products = (pays.T * chances) @ pays
            others = (
                2
                * sample.weights
                * sum(
                    products[sample.rows[one], sample.rows[other]] * ~same.take(sample.holds)
                    for (one, other), same in zip(pairs, are_twins, strict=True)
                )
            )
            square += _mean_by_hold(play, products.diagonal()) @ twins + others.sum()
            error = hypot(error, np.linalg.norm(others))
        mean = float(self._solution.gross_rtp)
        return Estimate(float(square) - mean**2, STANDARD_ERRORS * error)

    def _totals(self, seed: int) -> list[_Totals]:
        found, lines = [], self._stake.lines
        for play, sample in self._samples(_TRIES_FOR_TOTALS, seed).items():
            chances, pays = self._turns[play]
            sorts = np.sort(sample.rows.T.astype(np.uint8, order="C")).view(f"S{lines}").ravel()
            _, examples, alike = np.unique(sorts, return_index=True, return_inverse=True)
            sums = (np.bincount(alike, sample.weights**power) for power in (1, 2))
            found.append(_Totals(chances, pays[:, sample.rows[:, examples]].sum(axis=1), *sums))
            pat = _pat_chances(play)
            found.append(_Totals(chances, lines * pays, pat, np.zeros_like(pat)))
        return found

    def _over_pays(self) -> MeanOf:
        return partial(_mean, self._totals(SEED))

    def _over_gains(self, seed: int) -> MeanOf:
        totals, net, cashback = self._totals(seed), self._stake.net, float(self._stake.cashback)
        return lambda figure: _mean(totals, lambda gross: figure(net(gross) + cashback - 1))


def _mean(totals: list[_Totals], figure: Figure) -> tuple[float, float]:
    """Of a figure of a round's pay, and its standard error."""
    unpaid = float(figure(np.zeros(1))[0])
    mean, variance = unpaid, 0.0
    for each in totals:
        figures = each.turn_chances @ (figure(each.pays) - unpaid)
        mean += float(figures @ each.weights)
        variance += float(figures**2 @ each.square_weights)
    return mean, sqrt(variance)


def _twins(one: Array, other: Array) -> Array:
    """For each hold, whether it covers every column in which two lines part."""
    parted = (one != other) @ (1 << np.arange(5))
    return np.asarray((np.arange(HOLDS) & parted) == parted)


def _pat_chances(play: SolvedPlay) -> Array:
    """That all five cards are held, and end in each row."""
    holds = play.policy.holds
    counts = play.machine.table.counts(holds, play.weights * (holds == HOLD_ALL))
    return np.asarray(np.array(counts, float) / sum(play.counts))


def _mean_by_hold(play: SolvedPlay, values: Array) -> Array:
    """The part of a line's mean value that comes with each hold, as bits over the columns.

    The first four cards come in any order, so holds are alike if they keep as many cards and agree
    on the last.
    """
    table, holds = play.machine.table, play.policy.holds
    means = np.empty(len(holds))
    for block, totals in table.hold_totals(values):
        means[block] = np.take_along_axis(totals, holds[None, block], 0)[0]
    means /= np.take(table.deck.draws, holds)
    sizes = np.array([hold.bit_count() for hold in range(HOLDS)])
    dealt = 2 * sizes[holds] + ((holds >> np.arange(5)[:, None]) & 1)
    shown = 2 * sizes + (np.arange(HOLDS) >> _LAST_COLUMN)
    parts = np.bincount(dealt.ravel(), (play.last_card_chances * means).ravel(), shown.max() + 1)
    return np.asarray(parts[shown] / np.bincount(shown)[shown])
