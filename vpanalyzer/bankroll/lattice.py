"""A trip solved exactly, with profit counted in whole steps of 1 / `per_bet` of a bet."""

from math import ceil, inf, isfinite, log, log2, sqrt

import numpy as np

from vpanalyzer.bankroll import first_passage
from vpanalyzer.bankroll.endings import SLACK, Ending, Trip
from vpanalyzer.bankroll.free_walk import Reach
from vpanalyzer.bankroll.pays import Distribution, highest_sum
from vpanalyzer.bankroll.stages import Stages
from vpanalyzer.bankroll.step_chances import (
    FEW_PAYS,
    NO_CHANCES,
    TAIL,
    StepChances,
    adder,
    free_total,
    step_chances,
)
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress, no_progress

_TRIM_EVERY = 8
_IN_CACHE = 100_000  # steps; a wider grid costs several times more a step
_SECONDS_A_HAND = 2e-5  # however narrow the grid
_LEAST_RISK = 1e-17
_ROUNDING = 1e-15  # allowed for, in each hand


def on_lattice(pays: Distribution, per_bet: int, *, up: bool) -> Array:
    scaled = pays.values * per_bet
    return np.asarray(np.ceil(scaled - SLACK) if up else np.floor(scaled + SLACK)).astype(np.int64)


def gains_on_lattice(pays: Stages, per_bet: int, *, up: bool) -> Stages:
    gains = pays.with_values(lambda each: on_lattice(each, per_bet, up=up) - per_bet)
    return gains._replace(collected=[rise * per_bet for rise in pays.collected])


def seconds_needed(gains: Stages, per_bet: int, trip: Trip) -> float:
    """A rough cost, which picks the method. It uses no clock, so the choice is repeatable."""
    return min(_seconds_by_hand(gains, per_bet, trip), _seconds_by_passage(gains, per_bet, trip))


def _is_quicker_by_passage(gains: Stages, per_bet: int, trip: Trip) -> bool:
    by_hand = _seconds_by_hand(gains, per_bet, trip) + _SECONDS_A_HAND * trip.hands
    return _seconds_by_passage(gains, per_bet, trip) < by_hand


def _is_free(gains: Stages, trip: Trip) -> bool:
    return len(gains.moves) == 1 and not trip.can_stop


def _seconds_by_passage(gains: Stages, per_bet: int, trip: Trip) -> float:
    if isfinite(trip.goal) or _is_free(gains, trip):
        return inf
    cashback = trip.cashback * per_bet
    return first_passage.seconds_needed(gains, cashback, trip.hands, can_stop=trip.can_stop)


def _seconds_by_hand(gains: Stages, per_bet: int, trip: Trip) -> float:
    today = gains.pays_in(0)
    pays = Distribution(today.values / per_bet + 1, today.chances)
    jump = float(pays.values.max())
    reach = 7 * sqrt(trip.hands * pays.variance) + trip.hands * abs(pays.mean - 1)
    below = min(trip.bankroll + trip.cashback * trip.hands, trip.hands, reach)
    above = float(highest_sum(*pays, trip.hands, TAIL)) - trip.hands
    if _is_free(gains, trip):  # then only the spread around the mean is kept, wherever that drifts
        drift = trip.hands * (pays.mean - 1)
        below, above = reach - abs(drift), above - drift
    width = per_bet * (below + min(trip.goal, max(above, 0)) + jump + 1)
    if width > 4e6:
        return inf
    per_term = 0.2 if width < _IN_CACHE else 0.4
    sizes = [len(each.values) for each in gains.moves.values()]
    per_step = sum(1.2 * log2(width) if size > FEW_PAYS else per_term * size for size in sizes)
    overhead = _SECONDS_A_HAND * (len(sizes) - 1)
    return (width * per_step * 1e-9 + overhead) * (100 if _is_free(gains, trip) else trip.hands)


def follow(gains: Stages, per_bet: int, trip: Trip, progress: Progress) -> Ending:
    """How a trip ends, where a hand's `gains` are whole steps."""
    tally = _Tally(gains, per_bet, trip)
    depth, cashback = (trip.bankroll - 1) * per_bet, trip.cashback * per_bet
    if _is_free(gains, trip):
        return tally.ending([free_total(step_chances(*gains.moves[0, 0]), trip.hands)])
    if not _is_quicker_by_passage(gains, per_bet, trip):
        return tally.ending(_hand_by_hand(gains, per_bet, trip, tally, progress))
    passage = first_passage.FirstPassage(gains, cashback, trip.hands, can_stop=trip.can_stop)
    progress(0.1)
    ruin = passage.ruin(depth) if trip.can_stop else []
    progress(0.7)
    for stage, (chances, cushion) in enumerate(zip(ruin, passage.cushions(depth), strict=False)):
        tally.add_ruin(stage, -cushion.whole - passage.zone, chances.clip(0))
    return tally.ending([StepChances(*each).trimmed() for each in passage.survivors(depth, ruin)])


def _hand_by_hand(
    gains: Stages, per_bet: int, trip: Trip, tally: "_Tally", progress: Progress
) -> list[StepChances]:
    """For each stage, the profits of the trips that play every hand."""
    adders = {move: adder(step_chances(*each)) for move, each in gains.moves.items()}
    totals = [StepChances(0, np.ones(int(stage == 0))) for stage in gains.numbers]
    for played in range(1, trip.hands + 1):
        before, totals = totals, [NO_CHANCES] * len(totals)
        for (start, end), add in adders.items():
            if len(before[start].chances):
                totals[end] = totals[end].plus(add(before[start]))
        for stage, rises in enumerate(gains.collected):
            extra = rises + trip.cashback * per_bet * played + SLACK
            below, total = totals[stage].cut((1 - trip.bankroll) * per_bet - extra)
            total, above = total.cut(trip.goal * per_bet - extra)
            tally.add(stage, below, played, is_ruin=True)
            tally.add(stage, above, played, is_ruin=False)
            totals[stage] = total if played % _TRIM_EVERY else total.trimmed()
        if played % _TRIM_EVERY == 0:
            progress(played / trip.hands)
            if not any(len(total.chances) for total in totals):
                break
    return totals


class _Tally:
    """The trips that stop early."""

    def __init__(self, gains: Stages, per_bet: int, trip: Trip) -> None:
        self._gains, self._per_bet, self._trip = gains, per_bet, trip
        self._ruin, self._goal = np.zeros((2, trip.hands + 1))  # by the hands played
        self._results = [NO_CHANCES for _ in gains.numbers]  # with their cash back, rounded

    def add(self, stage: int, part: StepChances, played: int, *, is_ruin: bool) -> None:
        if len(part.chances):
            first = part.first + round(self._trip.cashback * played * self._per_bet)
            self._results[stage] = self._results[stage].plus(StepChances(first, part.chances))
            (self._ruin if is_ruin else self._goal)[played] += part.chances.sum()

    def add_ruin(self, stage: int, lowest: Array, chances: Array) -> None:
        """All at once: `chances` has a row for each number of hands, of profits from `lowest`."""
        if chances.any():
            refunds = np.rint(self._trip.cashback * np.arange(len(chances)) * self._per_bet)
            profits = np.add.outer(lowest + refunds.astype(np.int64), range(chances.shape[1]))
            self._results[stage] = step_chances(profits.ravel(), chances.ravel())
            self._ruin += chances.sum(axis=1)

    def ending(self, totals: list[StepChances]) -> Ending:
        """`totals` has the trips that played every hand."""
        trip, per_bet, collected = self._trip, self._per_bet, self._gains.collected

        def in_bets(by_stage: list[StepChances], plus: float) -> Distribution:
            parts = zip(by_stage, collected, strict=True)
            values = [(each.values + rises) / per_bet + plus for each, rises in parts]
            return Distribution(*map(np.concatenate, (values, [each.chances for each in by_stage])))

        finals, early = in_bets(totals, trip.cashback * trip.hands), in_bets(self._results, 0)
        ruin, goal = float(self._ruin.sum()), float(self._goal.sum())
        ahead = goal + float(finals.chances[finals.values > SLACK].sum())
        missing = abs(1 - ruin - goal - float(finals.chances.sum()))
        values, chances = map(np.concatenate, zip(finals, early, strict=True))
        order = np.argsort(values)
        hands_saved = float((self._ruin + self._goal) @ np.arange(trip.hands, -1, -1))
        ended = [
            a.chances.sum() + b.chances.sum() for a, b in zip(totals, self._results, strict=True)
        ]
        ruin, goal, ahead = np.clip([ruin, goal, ahead], 0, 1).tolist()
        return Ending(
            ruin=ruin,
            goal=goal,
            ahead=ahead,
            results=Distribution(values[order], chances[order].clip(0)),
            ruin_by_mark=self._ruin.cumsum()[trip.marks].tolist(),
            error=missing + _ROUNDING * trip.hands,
            rounds=self._gains.rounds_in(np.array(ended), trip.hands - hands_saved)[None],
            result_error=0.5 / per_bet if len(early.chances) and trip.cashback else 0.0,
        )


def bankroll_for(gains: Stages, per_bet: int, trip: Trip, risk: float, progress: Progress) -> float:
    """The least bankroll, in whole steps, whose risk is at most `risk` if every hand is played.

    The root of -log(risk) is nearly a straight line in the bankroll, so a secant soon finds it.
    """
    cashback, widest = trip.cashback * per_bet, Trip(trip.hands, trip.hands, inf, trip.cashback)
    deepest = Reach.of(gains, cashback, trip.hands).down
    passage = None
    if _is_quicker_by_passage(gains, per_bet, widest):
        passage = first_passage.FirstPassage(gains, cashback, trip.hands)

    def ruin_at(depth: int) -> float:
        if passage:
            return float(np.sum(passage.ruin(depth)))
        return follow(
            gains, per_bet, widest._replace(bankroll=1 + depth / per_bet), no_progress
        ).ruin

    height = {-1: 0.0, deepest: sqrt(-log(_LEAST_RISK))}
    unsafe, safe, wanted = -1, deepest, sqrt(-log(risk))
    while safe - unsafe > 1:
        (one, at_one), (other, at_other) = list(height.items())[-2:]
        secant = other + (wanted - at_other) * (other - one) / ((at_other - at_one) or inf)
        is_inside = unsafe <= secant <= safe and at_other != at_one
        depth = min(max(ceil(secant), unsafe + 1), safe - 1) if is_inside else (unsafe + safe) // 2
        chance = min(1.0, max(_LEAST_RISK, ruin_at(depth)))
        height[depth] = sqrt(-log(chance))
        unsafe, safe = (unsafe, depth) if chance <= risk else (depth, safe)
        progress(1 - log(safe - unsafe) / log(deepest + 2))
    return 1 + safe / per_bet
