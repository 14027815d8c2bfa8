"""Playing without end. `gains` are a hand's results: its pay and cash back, less the bet."""

from collections.abc import Callable

import numpy as np

from vpanalyzer.bankroll.pays import Distribution


def _root(is_below: Callable[[float], object], high: float) -> float:
    """Where `is_below` turns false, between 0 and `high`, to the last bit of a float."""
    low = 0.0
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if is_below(middle) else (low, middle)
    return high


def adjustment_coefficient(gains: Distribution) -> float:
    """The r > 0 with E[exp(-r × gain)] = 1; 0 with no edge, and infinite if no hand can lose.

    exp(-r × bankroll) is then a martingale, so the risk of ruin from B bets is exp(-r B), divided
    by the mean of the same expression at the moment of ruin, when under one bet is left.
    """
    if gains.values.min() >= 0:
        return np.inf
    if gains.mean <= 0:
        return 0.0
    losing = gains.values < 0
    ceiling = float((np.log(gains.chances[losing]) / gains.values[losing]).min())
    return _root(lambda rate: np.expm1(-rate * gains.values) @ gains.chances < 0, ceiling)


def kelly_bankroll(gains: Distribution) -> float:
    """The bankroll for which one bet is the stake that makes it grow fastest. Needs an edge."""
    worst = -float(gains.values.min())
    if worst <= 0:
        return 1.0
    share = _root(lambda f: gains.values / (1 + f * gains.values) @ gains.chances > 0, 1 / worst)
    return max(1.0, 1 / share)  # less could not pay for the hand
