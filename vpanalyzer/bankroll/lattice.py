"""A trip solved exactly, with profit counted in whole steps of 1 / `per_bet` of a bet."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil, inf, isfinite, log2, sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll import first_passage
from vpanalyzer.bankroll.fourier import convolved, fast_length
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
_SECONDS_A_HAND = 2e-5  # however narrow the grid
_SECONDS_FOR_SCIPY = 0.2
_SEARCH_STEPS = 5  # trips that the search for a bankroll costs
_LEAST_SEARCHED = 1e-7  # a smaller risk would be lost in the rounding of a transform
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
        below = StepChances(self.first, self.chances[:place])
        return below, StepChances(self.first + place, self.chances[place:])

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
    from scipy.linalg.blas import daxpy

    places = np.flatnonzero(hand.chances)
    terms = list(zip(places.tolist(), hand.chances[places].tolist(), strict=True))
    transform = lru_cache(maxsize=1)(partial(np.fft.rfft, hand.chances))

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
            size = fast_length(length)
            product = np.fft.rfft(total.chances, size) * transform(size)
            result = np.fft.irfft(product, size)[:length]
        return StepChances(total.first + hand.first, result)

    return add


def _free_total(hand: StepChances, hands: int) -> StepChances:
    """The sum of many hands with nothing to stop them, by repeated doubling."""

    def summed(one: StepChances, other: StepChances) -> StepChances:
        return StepChances(one.first + other.first, convolved(one.chances, other.chances)).trimmed()

    total = hand
    for bit in bin(hands)[3:]:
        total = summed(total, total)
        total = summed(total, hand) if bit == "1" else total
    return total


def seconds_needed(pays: Distribution, per_bet: int, trip: Trip) -> float:
    """A rough cost, which picks the method. It uses no clock, so the choice is repeatable."""
    return min(_seconds_by_hand(pays, per_bet, trip), _seconds_by_passage(pays, per_bet, trip))


def _is_quicker_by_passage(pays: Distribution, per_bet: int, trip: Trip, times: int = 1) -> bool:
    by_hand = _seconds_by_hand(pays, per_bet, trip) + _SECONDS_A_HAND * trip.hands
    return times * _seconds_by_passage(pays, per_bet, trip) < by_hand + _SECONDS_FOR_SCIPY


def _seconds_by_passage(pays: Distribution, per_bet: int, trip: Trip) -> float:
    if isfinite(trip.goal) or not trip.can_stop or pays.values.min() > 1 - 1 / per_bet + SLACK:
        return inf
    gains = Distribution((pays.values - 1) * per_bet, pays.chances)
    return first_passage.seconds_needed(gains, trip.hands)


def _seconds_by_hand(pays: Distribution, per_bet: int, trip: Trip) -> float:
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
    tally = _Tally(trip, per_bet)
    if not trip.can_stop or (hand.first >= 0 and target == inf):
        total = _free_total(hand, trip.hands)
    elif _is_quicker_by_passage(Distribution(steps / per_bet, chances), per_bet, trip):
        walk = first_passage.FreeWalk(Distribution(steps - per_bet, chances), trip.hands)
        progress(0.4)
        ruin = walk.ruin(int(broke))
        progress(0.7)
        total = StepChances(*walk.survivors(int(broke), ruin))
        total = StepChances(total.first, total.chances.clip(0)).trimmed()
        tally.add_ruin(int(broke) - walk.zone, ruin.clip(0))
    else:
        add, total = _adder(hand), StepChances(0, np.ones(1))
        for played in range(1, trip.hands + 1):
            below, total = add(total).cut(broke)
            total, above = total.cut(target)
            tally.add(below, played, is_ruin=True)
            tally.add(above, played, is_ruin=False)
            if played % _TRIM_EVERY == 0:
                total = total.trimmed()
                progress(played / trip.hands)
            if len(total.chances) == 0:
                break
    return tally.ending(total)


class _Tally:
    """The trips that stop early."""

    def __init__(self, trip: Trip, per_bet: int) -> None:
        self._trip, self._per_bet = trip, per_bet
        self._ruin, self._goal = np.zeros((2, trip.hands + 1))  # by the hands played
        self._ruined_ahead = 0.0  # thanks to cash back
        self._results = StepChances(0, np.zeros(0))  # with their cash back

    def add(self, part: StepChances, played: int, *, is_ruin: bool) -> None:
        if len(part.chances) == 0:
            return
        refund = self._trip.cashback * played * self._per_bet
        self._results = self._results.plus(StepChances(part.first + round(refund), part.chances))
        (self._ruin if is_ruin else self._goal)[played] = part.chances.sum()
        if is_ruin and refund + part.first + len(part.chances) > 0:
            self._ruined_ahead += float(part.chances[part.values + refund > SLACK].sum())

    def add_ruin(self, first: int, chances: Array) -> None:
        """All at once: `chances` has a row for each number of hands, of profits from `first` up."""
        refunds = self._trip.cashback * np.arange(len(chances))[:, None] * self._per_bet
        profits = first + np.arange(chances.shape[1])
        self._ruin = chances.sum(axis=1)
        self._ruined_ahead = float(chances[profits + refunds > SLACK].sum())
        if chances.any():
            rounded = profits + np.rint(refunds).astype(np.int64)
            self._results = _spread(rounded.ravel(), chances.ravel())

    def ending(self, total: StepChances) -> Ending:
        """`total` has the trips that played every hand."""
        trip, per_bet, early = self._trip, self._per_bet, self._results
        finals = total.values / per_bet + trip.cashback * trip.hands
        ruin, goal = float(self._ruin.sum()), float(self._goal.sum())
        ahead = self._ruined_ahead + goal + float(total.chances[finals > SLACK].sum())
        missing = abs(1 - ruin - goal - float(total.chances.sum()))
        values = np.concatenate([finals, early.values / per_bet])
        order = np.argsort(values)
        chances = np.concatenate([total.chances, early.chances])[order].clip(0)
        hands_saved = float((self._ruin + self._goal) @ np.arange(trip.hands, -1, -1))
        ruin, goal, ahead = np.clip([ruin, goal, ahead], 0, 1).tolist()
        return Ending(
            ruin=ruin,
            goal=goal,
            ahead=ahead,
            results=Distribution(values[order], chances),
            ruin_by_mark=self._ruin.cumsum()[trip.marks].tolist(),
            error=missing + _ROUNDING * trip.hands,
            mean_hands=trip.hands - hands_saved,
            result_error=0.5 / per_bet if len(early.chances) and trip.cashback else 0.0,
        )


def bankroll_for(
    steps: Array, chances: Array, per_bet: int, hands: int, risk: float, progress: Progress
) -> float:
    """The least bankroll whose risk of ruin within `hands` is at most `risk`.

    Read backwards, the deepest loss of a trip follows Lindley's recursion: depth becomes
    max(0, depth + the hand's loss). One pass over that gives the risk for every bankroll.
    """
    pays, widest = Distribution(steps / per_bet, chances), Trip(hands, bankroll=hands)
    if risk >= _LEAST_SEARCHED and _is_quicker_by_passage(pays, per_bet, widest, _SEARCH_STEPS):
        walk = first_passage.FreeWalk(Distribution(steps - per_bet, chances), hands)
        return 1 + walk.least_depth(risk, progress) / per_bet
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
