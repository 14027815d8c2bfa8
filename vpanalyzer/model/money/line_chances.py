"""What several lines pay together, from what each can make once the deal and the hold are known."""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.pays import Bounds, Distribution, merged, multi_line
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.meters import Hits, RoundMeters, exactly, subsets
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import Turn
from vpanalyzer.model.stake import Stake

_NOISE = 1e-16  # all that a difference of two equal chances may leave


class RoundPays(NamedTuple):
    """Per unit of a round's whole bet. For only some of the rounds, the chances add up to less."""

    bounds: Bounds
    rounding: float = 0.0  # the most by which a bound differs from the true pay

    def scaled(self, *, times: float = 1, plus: float = 0, share: float = 1) -> RoundPays:
        bounds = self.bounds.scaled(times=times, plus=plus, share=share)
        return RoundPays(bounds, self.rounding * times)

    def net(self, stake: Stake) -> Bounds:
        """What is left after tax and tips."""
        if stake.handpay is None or not stake.deducts:
            return self.bounds
        (under, low_chances), (over, high_chances) = self.bounds
        low = Distribution(stake.net(under), low_chances)
        if self.bounds.exact:
            return Bounds(low, low)
        # Tax makes a pay just over the limit worth less than one just under it.
        limit = float(stake.handpay / stake.bet)
        may_be_taxed = stake.is_hand_pay(under + self.rounding)
        may_be_untaxed = ~stake.is_hand_pay(over - self.rounding)
        least = np.minimum(low.values, np.where(may_be_taxed, stake.net(under.clip(limit)), np.inf))
        most = np.maximum(stake.net(over), np.where(may_be_untaxed, np.minimum(over, limit), 0))
        return Bounds(Distribution(least, low_chances), Distribution(most, high_chances))


def together(parts: Sequence[RoundPays]) -> RoundPays:
    low, rounding = merged(part.bounds.low for part in parts), max(part.rounding for part in parts)
    high = merged(part.bounds.high for part in parts) if rounding else low
    return RoundPays(Bounds(low, high), rounding)


class LineChances(NamedTuple):
    draws: Array  # a row for each sort of deal: the chance of each pay
    weights: Array  # the chance of each sort
    pays: list[Fraction]  # per coin, less any meter's rise
    meters: RoundMeters  # over those pays

    def totals(self, stake: Stake, *, quickly: bool = False) -> dict[Hits, RoundPays]:
        """For each set of meters, the rounds that hit just those. The rises are left out."""

        @cache
        def ending_in(*endings: tuple[tuple[bool, ...], int]) -> RoundPays:
            total = multi_line(self.draws, self.weights, self.pays, dict(endings), quickly=quickly)
            return RoundPays(*total).scaled(times=1 / float(stake.bets))

        every = frozenset(self.meters.each)
        found = {
            hits: ending_in(*self.meters.missing(every - hits).items())
            for hits in subsets(self.meters.each)
        }
        found = exactly(found, _less)
        return {hits: pays for hits, pays in found.items() if len(pays.bounds.low.values)}

    def sample(self, stake: Stake, rng: np.random.Generator, count: int) -> Array:
        """The net pays of that many rounds with no meter, with no pay rounded."""
        sorts = rng.choice(len(self.weights), count, p=self.weights / self.weights.sum())
        totals = rng.multinomial(stake.lines, self.draws[sorts]) @ np.array(self.pays, float)
        return stake.net(np.asarray(totals / float(stake.bet / stake.line_bet)))

    def only(self, wanted: Array) -> LineChances:
        """The same, given that every line makes one of the pays flagged."""
        draws = self.draws[:, wanted]
        chances = draws.sum(axis=1)
        possible = chances > 0
        weights = (self.weights * chances**self.meters.lines)[possible]
        return LineChances(
            draws[possible] / chances[possible, None],
            weights / weights.sum(),
            list(compress(self.pays, wanted)),
            self.meters.over(np.flatnonzero(wanted)),
        )

    def mean_squares(self) -> Array:
        """Of the total pay per coin: first of its mean given the deal, and then of itself."""
        meters, lines, pays = self.meters, self.meters.lines, np.array(self.pays, float)
        evs = self.draws @ pays
        mean = lines * evs + meters.mean(self.draws)
        square = lines * (self.draws @ pays**2 + (lines - 1) * evs**2)
        square += 2 * lines * meters.mean_times(self.draws, pays) + meters.mean_square(self.draws)
        return np.asarray([mean**2, square] @ self.weights)


def line_chances(solution: SolvedHands, turn: Turn) -> LineChances:
    solution.require_separate_lines("the exact chance of each pay")
    draws, weights = solution.plays[turn].sorts
    rows, steps = zip(*turn.outcomes, strict=True)
    chances = draws.take(rows, axis=1) * [float(step.chance) for step in steps]
    pays = [step.pay - turn.rises[row] for row, step in turn.outcomes]
    return LineChances(chances, weights, pays, solution.meters.over(rows))


def _less(pays: RoundPays, part: RoundPays) -> RoundPays:
    def without_noise(side: Distribution) -> Distribution:
        return Distribution(*(each[side.chances > _NOISE] for each in side))

    left = together([pays, part.scaled(share=-1)])
    return left._replace(bounds=left.bounds.changed(without_noise))
