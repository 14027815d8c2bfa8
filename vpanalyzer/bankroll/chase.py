"""Playing until a meter is hit. The rounds that hit it are left out of the stages' moves.

With no other meter, the risk of going broke first is exp(-r × bankroll), where the adjustment
coefficient r counts a hit as the end of all risk. Each stage of the other meters has its own r.
The risk is then the sum of those exponentials that one more round leaves as it is, and that is 1
with nothing left.
"""

from math import ceil, floor, isfinite, log

import numpy as np

from vpanalyzer.bankroll.endless_play import adjustment_coefficient, bisect
from vpanalyzer.bankroll.stages import Sides, Stages
from vpanalyzer.combinatorics import Array


class _Curve:
    def __init__(self, pays: Stages, cashback: float) -> None:
        self.pays, gains = pays, pays.with_values(lambda each: each.values + cashback - 1)
        staying = [gains.moves[stage, stage] for stage in gains.numbers]
        self.rates = np.array([adjustment_coefficient(s, 1 - s.chances.sum()) for s in staying])
        # Column e is exp(-r × bankroll) in stage e, with what that makes of the stages before it.
        terms = np.eye(len(staying))
        for (start, end), each in sorted(
            gains.moves.items(), key=lambda item: item[0], reverse=True
        ):
            if not isfinite(self.rates.min()):
                break
            values = each.values + gains.collected[end] - gains.collected[start]
            later = self.rates[start + 1 :]
            mean = each.chances @ np.exp(-np.outer(values, later))
            if start < end:
                terms[start, start + 1 :] += mean * terms[end, start + 1 :]
            else:  # a stage's move to itself comes after its others
                terms[start, start + 1 :] /= np.where(terms[start, start + 1 :], 1 - mean, 1)
        self._factors = terms[0, :, None] * np.linalg.inv(terms)

    def ruin(self, bets: float) -> Array:
        """The chance of going broke in each stage."""
        return np.asarray(np.exp(-self.rates * bets) @ self._factors)


class Chase:
    """It answers as a `RuinLaw` does, with the most that the risk can be."""

    rate_error = None

    def __init__(self, sides: Sides, cashback: float) -> None:
        self._curves = [_Curve(side, cashback) for side in sides]
        self.least_rate = float(self._curves[0].rates.min())
        amounts = [*(each.values for each in sides[0].moves.values()), np.array(sides[0].collected)]
        self.is_exact = len(sides) == 1 and not cashback and not (np.concatenate(amounts) % 1).any()

    def _bounds(self, bets: float) -> list[tuple[_Curve, float]]:
        """The curve and the bankroll of the figure shown, and then of the limits on the truth."""
        low, high = self._curves[0], self._curves[-1]
        return [(low, bets)] if self.is_exact else [(low, bets - 1), (low, bets), (high, bets)]

    def risk(self, bets: float) -> float:
        curve, played = self._bounds(bets)[0]
        return float(curve.ruin(played).sum().clip(0, 1))

    def error(self, bets: float) -> float:
        risks = [curve.ruin(at).sum() for curve, at in self._bounds(bets)]
        return float(np.abs(risks - risks[0]).max())

    def rounds(self, bets: float) -> Array:
        """The mean rounds played in each stage, in a row for each of `_bounds`."""
        return np.array([curve.pays.rounds_in(curve.ruin(at)) for curve, at in self._bounds(bets)])

    def playable(self, bets: float) -> float:
        return floor(bets) if self.is_exact else bets

    def bets_for(self, risk: float) -> float:
        enough = 1 + (50 - log(risk)) / self.least_rate
        bets = max(1, bisect(lambda bets: self.risk(bets) > risk, enough))
        return ceil(bets) if self.is_exact else bets
