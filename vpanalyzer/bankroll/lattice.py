"""A trip solved hand by hand, with profit counted in whole steps of 1 / `per_bet` of a bet."""

from collections.abc import Callable
from math import ceil, inf, isfinite, log2, sqrt
from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy.linalg.blas import daxpy

from vpanalyzer.bankroll.pays import Distribution, highest_sum
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress

SLACK = 1e-9  # decimal amounts are not exact in floats
CURVE_POINTS = 100
_FEW_PAYS = 48  # up to this many, shifted sums beat an FFT
_TAIL = 1e-14  # probability dropped from each end at a time
_TRIM_EVERY = 8
_PIECE = 10_000  # on longer arrays BLAS starts threads, which crawl when the cores are busy
_IN_CACHE = 100_000  # steps; a wider grid costs several times more a step
_ROUNDING = 1e-15  # allowed for, in each hand


class Trip(NamedTuple):
    hands: int
    bankroll: float = inf
    goal: float = inf
    cashback: float = 0.0  # paid afterwards, on the hands played

    def is_ruined(self, profit: Array) -> Array:
        return profit < 1 - self.bankroll - SLACK

    def is_won(self, profit: Array) -> Array:
        return profit >= self.goal - SLACK

    @property
    def can_stop(self) -> bool:
        return self.bankroll < self.hands + 1 or isfinite(self.goal)

    @property
    def marks(self) -> list[int]:
        return sorted(
            {round(self.hands * point / CURVE_POINTS) for point in range(CURVE_POINTS + 1)}
        )


class Ending(NamedTuple):
    ruin: float
    goal: float
    ahead: float
    results: Distribution  # ascending, cash back included
    ruin_by_mark: list[float]
    error: float  # in any probability
    mean_hands: float
    result_error: float = 0.0
    left_behind: float = 0.0  # the mean worth of what the last round carries over
    mean_hands_error: float = 0.0  # in a sample, these two are standard errors
    left_behind_error: float = 0.0


class StepChances(NamedTuple):
    """Chances of consecutive whole numbers."""

    first: int
    chances: Array

    def trimmed(self, tail: float = _TAIL) -> "StepChances":
        start = np.searchsorted(self.chances.cumsum(), tail)
        end = len(self.chances) - np.searchsorted(self.chances[::-1].cumsum(), tail)
        return StepChances(self.first + int(start), self.chances[start:end])

    def cut(self, at: float) -> tuple["StepChances", "StepChances"]:
        """The parts below `at`, and from it up."""
        place = int(min(max(at - self.first, 0), len(self.chances)))
        return StepChances(self.first, self.chances[:place]), StepChances(
            self.first + place, self.chances[place:]
        )

    def plus(self, other: "StepChances") -> "StepChances":
        """Both sets of chances together, reusing this one's array where it is wide enough."""
        if len(self.chances) == 0:
            return StepChances(other.first, other.chances.copy())
        first, chances = min(self.first, other.first), self.chances
        before = self.first - first
        after = max(0, other.first + len(other.chances) - self.first - len(chances))
        if before or after:
            chances = np.pad(chances, (before, after))
        chances[other.first - first :][: len(other.chances)] += other.chances
        return StepChances(first, chances)

    @property
    def values(self) -> Array:
        return self.first + np.arange(len(self.chances))


def on_lattice(pays: Distribution, per_bet: int, *, up: bool) -> Array:
    scaled = pays.values * per_bet
    return np.asarray(np.ceil(scaled - SLACK) if up else np.floor(scaled + SLACK)).astype(np.int64)


def _spread(steps: Array, chances: Array) -> StepChances:
    return StepChances(int(steps.min()), np.bincount(steps - steps.min(), chances))


def _adder(hand: StepChances) -> Callable[[StepChances], StepChances]:
    """A function that adds one more hand to a total."""
    places = np.flatnonzero(hand.chances)
    terms = list(zip(places.tolist(), hand.chances[places].tolist(), strict=True))
    transforms: dict[int, Array] = {}

    def add(total: StepChances) -> StepChances:
        count = len(total.chances)
        length = count + len(hand.chances) - 1
        if len(terms) <= _FEW_PAYS:
            result = np.zeros(length)
            for start in range(0, count, _PIECE):
                piece = min(_PIECE, count - start)
                for place, chance in terms:
                    daxpy(total.chances, result, piece, chance, start, 1, start + place)
        else:
            size = fft.next_fast_len(length + -length % 1024, real=True)
            if size not in transforms:
                transforms.clear()
                transforms[size] = fft.rfft(hand.chances, size)
            result = fft.irfft(fft.rfft(total.chances, size) * transforms[size], size)[:length]
        return StepChances(total.first + hand.first, result)

    return add


def _free_total(hand: StepChances, hands: int) -> StepChances:
    """The sum of many hands with nothing to stop them, by repeated doubling."""

    def summed(one: StepChances, other: StepChances) -> StepChances:
        length = len(one.chances) + len(other.chances) - 1
        size = fft.next_fast_len(length, real=True)
        result = fft.irfft(fft.rfft(one.chances, size) * fft.rfft(other.chances, size), size)
        return StepChances(one.first + other.first, result[:length]).trimmed()

    total = hand
    for bit in bin(hands)[3:]:
        total = summed(total, total)
        total = summed(total, hand) if bit == "1" else total
    return total


def seconds_needed(pays: Distribution, per_bet: int, trip: Trip) -> float:
    """A rough cost, which picks the method. It uses no clock, so the choice is repeatable."""
    jump = float(pays.values.max())
    reach = 7 * sqrt(trip.hands * pays.variance) + trip.hands * abs(pays.mean - 1)
    below = min(trip.bankroll, trip.hands, reach)
    above = float(highest_sum(*pays, trip.hands, _TAIL)) - trip.hands
    if not trip.can_stop:  # then only the spread around the mean is kept, wherever that drifts
        drift = trip.hands * (pays.mean - 1)
        below, above = reach - abs(drift), above - drift
    width = per_bet * (below + min(trip.goal, max(above, 0)) + jump + 1)
    if width > 4e6:
        return inf
    if len(pays.values) > _FEW_PAYS:
        per_step = 1.2 * log2(width)
    else:
        per_step = (0.2 if width < _IN_CACHE else 0.4) * len(pays.values)
    return width * per_step * 1e-9 * (trip.hands if trip.can_stop else 100)


def follow(steps: Array, chances: Array, per_bet: int, trip: Trip, progress: Progress) -> Ending:
    """How a trip ends, where a hand pays `steps` with those `chances`."""
    hand = _spread(steps - per_bet, chances)
    broke = np.ceil((1 - trip.bankroll) * per_bet - SLACK)  # the least profit that can play on
    target = np.ceil(trip.goal * per_bet - SLACK)
    ruin = goal = ahead = hands_saved = 0.0
    marks, ruin_by_mark = set(trip.marks), [0.0]
    early = StepChances(0, np.zeros(0))  # the results of trips that stop, with their cash back

    def stop(part: StepChances, played: int) -> float:
        nonlocal early, hands_saved
        refund = round(trip.cashback * played * per_bet)
        early = early.plus(StepChances(part.first + refund, part.chances))
        chance = float(part.chances.sum())
        hands_saved += chance * (trip.hands - played)
        return chance

    if trip.can_stop:
        add, total = _adder(hand), StepChances(0, np.ones(1))
        for played in range(1, trip.hands + 1):
            if len(total.chances):
                below, total = add(total).cut(broke)
                total, above = total.cut(target)
                if len(below.chances):
                    ruin += stop(below, played)
                    refund = trip.cashback * played * per_bet
                    if refund + broke > 0:
                        ahead += float(below.chances[below.values + refund > SLACK].sum())
                if len(above.chances):
                    goal += stop(above, played)
                if played % _TRIM_EVERY == 0:
                    total = total.trimmed()
            if played in marks:
                ruin_by_mark.append(ruin)
                progress(played / trip.hands)
    else:
        total, ruin_by_mark = _free_total(hand, trip.hands), [0.0] * len(marks)

    finals = total.values / per_bet + trip.cashback * trip.hands
    ahead += goal + float(total.chances[finals > SLACK].sum())
    missing = abs(1 - ruin - goal - float(total.chances.sum()))
    values = np.concatenate([finals, early.values / per_bet])
    order = np.argsort(values)
    results = Distribution(
        values[order], np.concatenate([total.chances, early.chances])[order].clip(0)
    )
    rounded_refund = 0.5 / per_bet if len(early.chances) and trip.cashback else 0.0
    error = missing + _ROUNDING * trip.hands
    ruin, goal, ahead = np.clip([ruin, goal, ahead], 0, 1).tolist()
    mean_hands = trip.hands - hands_saved
    return Ending(ruin, goal, ahead, results, ruin_by_mark, error, mean_hands, rounded_refund)


def bankroll_for(
    steps: Array, chances: Array, per_bet: int, hands: int, risk: float, progress: Progress
) -> float:
    """The least bankroll whose risk of ruin within `hands` is at most `risk`.

    Read backwards, the deepest loss of a trip follows Lindley's recursion: depth becomes
    max(0, depth + the hand's loss). One pass over that gives the risk for every bankroll.
    """
    add, depth = _adder(_spread(per_bet - steps, chances)), StepChances(0, np.ones(1))
    for played in range(1, hands + 1):
        cleared, depth = add(depth).cut(0)
        if len(depth.chances) == 0:
            return 1.0
        depth.chances[0] += cleared.chances.sum()
        if played % _TRIM_EVERY == 0:
            depth = depth.trimmed()
            progress(played / hands)
    # Whatever was trimmed counts as ruin.
    deepest = depth.first + np.searchsorted(depth.chances.cumsum(), 1 - risk)
    if deepest >= depth.first + len(depth.chances):
        return hands + 1.0
    return 1 + ceil(deepest) / per_bet
