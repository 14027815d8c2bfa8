"""Playing without end. A round's gain is its pay and cash back, less the bet."""

from collections.abc import Callable
from math import ceil, exp, floor, inf, log
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import RoundChain
from vpanalyzer.bankroll.pays import Bounds, Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.quantities import Estimate

_SURE_TO_GROW = 700.0  # a rate near the largest whose exponential a float can hold
_HIGHEST_SAMPLED_RATE = 50.0
_SLIGHT_RATE = 0.001  # one bet then moves a risk by under this share of itself


class RuinLaw(NamedTuple):
    """The risk of ruin from B bets falls like exp(-r B), where r is the adjustment coefficient.

    r is chosen so that exp(-r × bankroll) is a martingale. Its mean at the moment of ruin, when
    under one bet is left, then gives the risk to within a factor of exp(r).
    """

    least_rate: float  # 0 with no edge, and infinite if no round can lose
    most_rate: float
    # With whole pays a ruined player has exactly nothing left, which makes the formula exact.
    is_exact: bool
    # What is carried over at the moment of ruin scales the risk by something between these.
    least_factor: float = 1.0
    most_factor: float = 1.0
    rate_error: float | None = None  # where the rate was sampled, its standard error

    def risk(self, bets: float) -> float:
        """The most that it can be, so that no trip is riskier. Up to a bet may be left unplayed."""
        played = bets if self.is_exact else bets - 1
        return min(1.0, self.most_factor * exp(-self.least_rate * played))

    def error(self, bets: float) -> float:
        lowest = min(1.0, self.least_factor * exp(-self.most_rate * bets))
        return self.risk(bets) - lowest + self.risk(bets) * bets * (self.rate_error or 0)

    def playable(self, bets: float) -> float:
        """A bankroll less any part of a bet that could never be played."""
        return floor(bets) if self.is_exact else bets

    def bets_for(self, risk: float) -> float:
        """Where a bet left over hardly matters, this leaves it out, as published ones do."""
        bets = log(self.most_factor / risk) / self.least_rate
        if self.is_exact:
            return max(1, ceil(bets))
        return max(1, bets) if self.least_rate < _SLIGHT_RATE else bets + 1


def ruin_law(pays: Bounds, cashback: float) -> RuinLaw:
    """For independent rounds."""
    least, most = (adjustment_coefficient(_gains(side, cashback)) for side in pays)
    return RuinLaw(least, most, pays.exact and not cashback and not (pays.low.values % 1).any())


def adjustment_coefficient(gains: Distribution, left_out: float = 0.0) -> float:
    """The r > 0 with E[exp(-r × gain)] = 1, where a round that is `left_out` counts as 0."""
    if gains.values.min() >= 0:
        return inf
    if gains.mean <= 0 and not left_out:
        return 0.0
    losing = gains.values < 0
    ceiling = float((np.log(gains.chances[losing]) / gains.values[losing]).min())
    return bisect(lambda rate: np.expm1(-rate * gains.values) @ gains.chances < left_out, ceiling)


def dependent_ruin_law(chain: RoundChain, cashback: float, edge: float) -> RuinLaw:
    """The same for dependent rounds, where E[exp(-r × gain)] is a matrix over the positions.

    r makes its largest eigenvalue 1, and the martingale is scaled by that eigenvector's entry for
    the present position.
    """
    gains = chain.pays + cashback - 1
    if gains.min() >= 0 or edge <= 0:
        rate = inf if gains.min() >= 0 else 0.0
        return RuinLaw(rate, rate, is_exact=True)

    def shrinks(rate: float) -> bool:
        return bool(np.linalg.eigvals(chain.weighted(np.exp(-rate * gains))).real.max() < 1)

    rate = bisect(shrinks, _SURE_TO_GROW)
    values, vectors = np.linalg.eig(chain.weighted(np.exp(-rate * gains)))
    scales = np.abs(vectors[:, values.real.argmax()])
    factors = scales[0] / scales[np.unique(chain.ends[gains < 0])]
    is_exact = len(factors) == 1 and not cashback and not (chain.pays % 1).any()
    return RuinLaw(rate, rate, is_exact, float(factors.min()), float(factors.max()))


def sampled_ruin_law(
    edge: Estimate,
    variance: Estimate,
    mean_of: Callable[[Callable[[Array], Array]], tuple[float, float]],
) -> RuinLaw:
    """Solves E[exp(-r × gain)] = 1, where `mean_of` samples any figure of a round's gain.

    The first two terms of that series are known: the edge and the long-run variance. Only the rest,
    which comes from large pays, is sampled. Every error here is one standard error.
    """
    square = variance.value + edge.value**2

    def excess(rate: float) -> tuple[float, float]:
        """(E[exp(-r × gain)] - 1) / r, and its error."""
        rest, error = mean_of(
            lambda gains: np.expm1(-rate * gains) + rate * gains - (rate * gains) ** 2 / 2
        )
        return rate * square / 2 - edge.value + rest / rate, error / rate

    highest = min(_HIGHEST_SAMPLED_RATE, 100 * edge.value / square)
    rate = bisect(lambda rate: excess(rate)[0] < 0, highest)
    slope = (excess(1.01 * rate)[0] - excess(rate)[0]) / (0.01 * rate)
    doubt = excess(rate)[1] + edge.error + rate * variance.error / 2
    # Neighbouring rounds' gains may be uncorrelated but not independent, and a sample may leave out
    # the rounds that pay nothing. Both move the rate by a share of about the rate itself.
    rate_error = doubt / abs(slope) + rate**2
    return RuinLaw(rate, rate, False, most_factor=exp(rate), rate_error=rate_error)


def kelly_bankroll(pays: Bounds, cashback: float, edge: float) -> Estimate:
    """The bankroll for which one bet is the stake that makes it grow fastest. Needs an edge."""
    if pays.exact:
        return Estimate(_kelly(*_gains(pays.low, cashback)))
    bankrolls = []
    for side in pays:
        # The answer goes as 1 / edge, so what rounding the pays did to the edge is undone.
        gains = _gains(side, cashback)
        shift = (edge - gains.mean) * side.values / (side.mean or 1)
        bankrolls.append(_kelly(gains.values + shift, gains.chances))
    return Estimate.between(*bankrolls)


def _kelly(gains: Array, chances: Array) -> float:
    worst = -float(gains.min())
    if worst <= 0:
        return 1.0
    share = bisect(lambda share: gains / (1 + share * gains) @ chances > 0, 1 / worst)
    return max(1.0, 1 / share)  # less could not pay for the hand


def _gains(pays: Distribution, cashback: float) -> Distribution:
    return Distribution(pays.values + cashback - 1, pays.chances)


def bisect(is_below: Callable[[float], object], high: float) -> float:
    """Where `is_below` turns false, between 0 and `high`, to the last bit of a float."""
    low = 0.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if is_below(middle) else (low, middle)
    return high
