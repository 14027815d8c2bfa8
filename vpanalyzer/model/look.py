"""How a feature looks on the practice machine. No figure depends on it."""

from collections.abc import Hashable, Sequence
from fractions import Fraction


class Look:
    """All lines share one state. A feature may have a subclass."""

    notes: tuple[str, ...] = ()  # what the machine must explain
    wheel: tuple[Fraction, ...] = ()  # the prizes around a wheel, per coin, if it has one

    def joint_state(self, states: Sequence[Hashable]) -> Hashable:
        """The state in which a hand is held, given that of each line."""
        return states[0]

    def line_states(self, state: Hashable, lines: int) -> Sequence[Hashable]:
        """The reverse of `joint_state`."""
        return (state,) * lines

    def last_card_label(self, state: Hashable) -> str:
        """Where the machine has chosen the last card of the deal."""
        return ""

    def queued(self, position: Hashable) -> tuple[int, ...]:
        """A line's multipliers for the deals after the one at that position."""
        return ()

    def earned_multiplier(self, position: Hashable) -> int | None:
        """For a line's next hand. None unless each line earns its own."""
        return None
