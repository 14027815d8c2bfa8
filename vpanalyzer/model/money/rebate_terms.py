"""A rebate on a game, from money to the whole steps on which the time to quit is solved."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.lattice import on_lattice
from vpanalyzer.bankroll.pays import Distribution, merged
from vpanalyzer.bankroll.quitting.offer import RebateOffer
from vpanalyzer.bankroll.stages import Sides
from vpanalyzer.model.stake import Stake

_FINENESS = (1, 2, 4, 5, 10, 20)
_SLIGHT = 2e-6  # of a bet: rounding that moves the mean pay less than this needs no finer steps
_FINEST = 100  # steps to a bet, unless the lines need more


class RebateTerms(NamedTuple):
    sides: Sides
    stake: Stake
    rate: Fraction
    cap: Fraction | None
    bankroll: Fraction

    def coarsest_steps(self) -> int:
        """The steps to a bet that round the pays least."""

        def rounding(per_bet: int) -> float:
            offers = self.on_steps(per_bet)
            return max(_SLIGHT, np.ptp([offer.edges for offer in offers], axis=0).max() / per_bet)

        whole = self.stake.steps_per_bet
        return min((whole * n for n in _FINENESS if n == 1 or whole * n <= _FINEST), key=rounding)

    def on_steps(self, per_bet: int) -> list[RebateOffer]:
        """Twice, if pays must be rounded down and up."""
        low, high = self._rounded(per_bet, up=False), self._rounded(per_bet, up=True)
        pairs = zip(low.moves, high.moves, strict=True)
        is_exact = low.edges == high.edges and all(
            np.array_equal(own[end].values, other[end].values)
            for own, other in pairs
            for end in own
        )
        return [low] if is_exact else [low, high]

    def _rounded(self, per_bet: int, *, up: bool) -> RebateOffer:
        stake, side = self.stake, self.sides[-1 if up else 0]
        edges = [0.0 for _ in side.numbers]
        moves: list[dict[int, Distribution]] = [{} for _ in side.numbers]
        for (start, end), pays in side.moves.items():
            rise = side.collected[end] - side.collected[start]
            gains = pays._replace(values=pays.values + rise - 1)
            # A hit counts in full in the edge. Only the profit at which it lands is rounded, and
            # the other way, since a higher one has less of a rebate to come.
            steps = on_lattice(gains, per_bet, up=up if start == end else not up)
            moves[start][end] = merged([gains._replace(values=steps)])
            edges[start] += moves[start][end].mean if start == end else gains.mean * per_bet
        cap, broke = stake.in_bets(self.cap) * per_bet, (1 - self.bankroll / stake.bet) * per_bet
        return RebateOffer(
            moves, edges, stake.cashback * per_bet, float(self.rate), cap, float(broke)
        )
