"""Every state that a feature can reach on one paytable, and the steps between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from graphlib import TopologicalSorter

from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import FRESH, Feature, Position, State, Step

_MOST_POSITIONS = 200  # their equations are solved in fractions


@dataclass(frozen=True, eq=False)
class Turn:
    """A hand about to be played."""

    position: Position
    state: State
    chance: Fraction  # of seeing this state at this position
    steps: tuple[Step, ...]  # for each row


class StateGraph:
    def __init__(self, feature: Feature, rows: Sequence[str], pays: Sequence[Fraction]) -> None:
        found: dict[Position, list[Turn]] = {}
        within_round: TopologicalSorter[Position] = TopologicalSorter({FRESH: ()})
        waiting = [FRESH]
        while waiting:
            position = waiting.pop()
            found[position] = _turns(feature, position, rows, pays)
            if len(found) > _MOST_POSITIONS:
                raise VpaError(f"{feature.title} has over {_MOST_POSITIONS} positions")
            for step in (step for turn in found[position] for step in turn.steps):
                within_round.add(step.then, *([position] if step.same_round else []))
                if step.then not in found and step.then not in waiting:
                    waiting.append(step.then)

        # FRESH comes first, and a step within a round leads to a later position.
        self.turns_at = {position: found[position] for position in within_round.static_order()}
        self.turns = [turn for turns in self.turns_at.values() for turn in turns]
        self.carries_over = any(
            step.then != FRESH and not step.same_round for turn in self.turns for step in turn.steps
        )
        self.most_hands = self._most_hands()
        # Whether every hand is paid just what the paytable says, and leads to nothing.
        self.is_plain = [turn.steps for turn in self.turns] == [tuple(map(Step, pays))]

    def _most_hands(self) -> int:
        """The hands in the longest round."""
        left: dict[Position, int] = {}
        for position, turns in reversed(self.turns_at.items()):
            onward = (left[step.then] for turn in turns for step in turn.steps if step.same_round)
            left[position] = 1 + max(onward, default=0)
        return max(left.values())


def _turns(
    feature: Feature, position: Position, rows: Sequence[str], pays: Sequence[Fraction]
) -> list[Turn]:
    turns = []
    for state, chance in feature.reveal(position):
        steps = (feature.step(state, row, pay) for row, pay in zip(rows, pays, strict=True))
        exact = tuple(Step(Fraction(pay), then, same_round) for pay, then, same_round in steps)
        turns.append(Turn(position, state, Fraction(chance), exact))
    if sum(turn.chance for turn in turns) != 1 or any(turn.chance < 0 for turn in turns):
        raise VpaError(f"the chances of {feature.title} must add up to exactly 100%")
    return turns
