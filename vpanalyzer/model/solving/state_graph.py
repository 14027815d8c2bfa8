"""Every state that a feature can reach on one paytable, and the steps between them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from numbers import Rational
from operator import attrgetter
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.machine import Machine
from vpanalyzer.model.feature import FRESH, Feature, FinalRow, Position, State, Step
from vpanalyzer.model.meters import NO_HITS, NO_METERS, Hits, RoundMeters
from vpanalyzer.quantities import decimal_text

_MOST_POSITIONS = 200  # their equations are solved in fractions
pay_of: Callable[[Step], Fraction] = attrgetter("pay")


class _AfterHits(NamedTuple):
    """A position in a round that has already been paid these meters."""

    position: Position
    meters: Hits


def feature_position(position: Position) -> Position:
    """The position as its feature knows it."""
    return position.position if isinstance(position, _AfterHits) else position


@dataclass(frozen=True, eq=False)
class Turn:
    """A hand about to be played."""

    position: Position
    state: State
    chance: Fraction  # of seeing this state at this position
    steps: tuple[tuple[Step, ...], ...]  # for each row, all that may follow it
    seen: State  # as much of the state as the hold can depend on
    rises: tuple[Fraction, ...]  # for each row, the part of its steps' pays that is a meter's

    @property
    def outcomes(self) -> list[tuple[int, Step]]:
        """Every step, with the row that it follows."""
        return [(row, step) for row, steps in enumerate(self.steps) for step in steps]

    def means(self, figure: Callable[[Step], Fraction]) -> list[Fraction]:
        """For each row, a figure's mean over the steps that may follow."""
        return [mean_over(steps, figure) for steps in self.steps]


def mean_over(steps: Sequence[Step], figure: Callable[[Step], Fraction]) -> Fraction:
    if len(steps) == 1:  # as nearly all are, and arithmetic in fractions is slow
        return figure(steps[0])
    return sum((step.chance * figure(step) for step in steps), Fraction(0))


class StateGraph:
    def __init__(self, feature: Feature, machine: Machine, meters: RoundMeters = NO_METERS) -> None:
        self._feature, self._meters = feature, meters
        rises = meters.rises or [Fraction(0)] * len(machine.pays)
        self.base_pays = [pay - rise for pay, rise in zip(machine.pays, rises, strict=True)]
        self.rows = [FinalRow.of(machine, name) for name in machine.rows]
        with located(feature.title):
            # FRESH comes first, and a step within a round leads to a later position.
            self.turns_at = _in_order_of_play(self._explored())
        self.turns = [turn for turns in self.turns_at.values() for turn in turns]
        self.carries_over = any(
            step.then != FRESH and not step.same_round for step in _steps_of(self.turns)
        )
        self.most_hands = self._most_hands()
        # Whether every hand is paid just what the paytable says, and leads to nothing.
        self.is_plain = _steps_of(self.turns) == list(map(Step, machine.pays))

    def steps_after(self, state: State, row: int, pay: Fraction) -> tuple[Step, ...]:
        """The feature's `step`, checked, as exact steps that each have some chance."""
        given = self._feature.step(state, self.rows[row], pay)
        is_several = isinstance(given, Iterable) and not isinstance(given, Step)
        with located(f"step for {self.rows[row]}"):
            steps = list(map(_exact_step, given if is_several else [given]))
            _check_total([step.chance for step in steps], "give each Step its chance=")
        return tuple(step for step in steps if step.chance)

    def turns_from(self, position: Position) -> list[Turn]:
        given = self._feature.reveal(feature_position(position))
        with located("reveal"):
            chances = _exact_chances(given.items() if isinstance(given, Mapping) else given)
        turns = []
        for state, chance in chances.items():
            steps, rises = zip(*self._rows_in(position, state), strict=True)
            # What is not yet seen only scales the pays, which matters once a meter is added.
            ways = self._feature.seen_on_deal(state) if self._meters else [(state, Fraction(1))]
            turns += [Turn(position, state, chance * part, steps, way, rises) for way, part in ways]
        return turns

    def _rows_in(
        self, position: Position, state: State
    ) -> Iterator[tuple[tuple[Step, ...], Fraction]]:
        """Each row's steps, and the rise that was added to what the feature pays."""
        before = position.meters if isinstance(position, _AfterHits) else NO_HITS
        for row, pay in enumerate(self.base_pays):
            steps, hit = self.steps_after(state, row, pay), before | self._meters.on_row(row)
            rise = self._meters.rises[row] if hit != before else Fraction(0)
            yield tuple(_with_meters(step, rise, hit) for step in steps) if hit else steps, rise

    def is_up(self, row: int, position: Position) -> bool:
        """Whether the row's meter has yet to be hit in this round."""
        return not (isinstance(position, _AfterHits) and self._meters.on_row(row) & position.meters)

    @property
    def depth(self) -> int:
        """The fewest hands from FRESH within which every position can be reached."""
        reached, hands = {FRESH}, 0
        while len(reached) < len(self.turns_at):
            reached |= {step.then for each in reached for step in _steps_of(self.turns_at[each])}
            hands += 1
        return hands

    def _explored(self) -> dict[Position, list[Turn]]:
        found: dict[Position, list[Turn]] = {}
        waiting = [FRESH]
        while waiting:
            position = waiting.pop()
            found[position] = self.turns_from(position)
            if len(found) > _MOST_POSITIONS:
                raise VpaError(
                    f"it has over {_MOST_POSITIONS} positions, such as {quoted(position)}; "
                    "anything that it counts needs a limit"
                )
            for step in _steps_of(found[position]):
                if step.then not in found and step.then not in waiting:
                    waiting.append(step.then)
        return found

    def _most_hands(self) -> int:
        """The hands in the longest round."""
        left: dict[Position, int] = {}
        for position, turns in reversed(self.turns_at.items()):
            onward = (left[step.then] for step in _steps_of(turns) if step.same_round)
            left[position] = 1 + max(onward, default=0)
        return max(left.values())


def _with_meters(step: Step, rise: Fraction, hit: Hits) -> Step:
    then = _AfterHits(step.then, hit) if step.same_round else step.then
    return step._replace(pay=step.pay + rise, then=then)


def _steps_of(turns: Iterable[Turn]) -> list[Step]:
    return [step for turn in turns for steps in turn.steps for step in steps]


def _in_order_of_play(found: Mapping[Position, list[Turn]]) -> dict[Position, list[Turn]]:
    within_round: TopologicalSorter[Position] = TopologicalSorter({FRESH: ()})
    for position, turns in found.items():
        for step in _steps_of(turns):
            within_round.add(step.then, *([position] if step.same_round else []))
    try:
        return {position: found[position] for position in within_round.static_order()}
    except CycleError as circle:
        raise VpaError(
            f"a round could go on for ever, since it can come back to {quoted(circle.args[1][0])}; "
            "count its hands in the position, up to a limit"
        ) from None


def exact_amount(number: object, what: str) -> Fraction:
    if not isinstance(number, Rational):
        raise VpaError(
            f"{what} must be a whole number or a Fraction, such as Fraction(6, 5), "
            f"not the {type(number).__name__} {quoted(number)}"
        )
    if number < 0:
        raise VpaError(f"{what} cannot be negative, but is {number}")
    return Fraction(int(number.numerator), int(number.denominator))


def _exact_step(step: object) -> Step:
    if not isinstance(step, Step):
        raise VpaError(f"it must return a Step or a list of them, not {quoted(step)}")
    if step.same_round and step.then == FRESH:
        raise VpaError("FRESH begins a round, so same_round=True needs another position as then=")
    pay, chance = exact_amount(step.pay, "a pay"), exact_amount(step.chance, "a chance")
    return Step(pay, _hashable(step.then), bool(step.same_round), chance)


def _exact_chances(pairs: object) -> dict[State, Fraction]:
    chances: dict[State, Fraction] = {}
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise VpaError(f"it must return a list of (state, chance), but has {quoted(pair)}")
        state = _hashable(pair[0])
        chances[state] = chances.get(state, 0) + exact_amount(pair[1], "a chance")
    _check_total(list(chances.values()), "list every state")
    return chances


def _hashable(position: Hashable) -> Hashable:
    try:
        hash(position)
    except TypeError:
        raise VpaError(
            f"a position or a state is a number, text or a tuple of those, not {quoted(position)}"
        ) from None
    return position


def _check_total(chances: Sequence[Fraction], mend: str) -> None:
    if (total := sum(chances, Fraction(0))) != 1:
        raise VpaError(
            f"the chances must add up to exactly 100%, not {decimal_text(100 * total)}%; {mend}"
        )
