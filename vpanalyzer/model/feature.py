"""The extension point: what a round costs, what its hands pay, and what they leave behind.

A feature describes a Markov decision process, a hand at a time. Before a hand the game is at a
*position*. Chance may then reveal something, such as a Free Ride, which gives the *state* that the
player sees while holding. The final hand's row makes a `Step` to the next position.
"""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from vpanalyzer.engine.deck import Deck
from vpanalyzer.model.chain import FRESH, HandChain, Position
from vpanalyzer.model.machine import Machine, machine_for
from vpanalyzer.model.play import SolvedPlay
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.rules.schedule import PaySchedule

__all__ = ["FRESH", "PLAIN", "Feature", "Position", "State", "Step"]

State = Hashable


class Step(NamedTuple):
    pay: Fraction  # per coin of the plain game's bet, like a paytable's
    then: Position = FRESH
    same_round: bool = False  # whether the next hand is dealt without a new bet


class Feature:
    """The plain game. A feature overrides what it changes, and never changes once it is made."""

    name: ClassVar[str | None] = None  # as typed after --feature
    options: ClassVar[tuple[str, ...]] = ()  # the keywords that `from_options` takes
    bets: ClassVar[int | Fraction] = 1  # what a round costs on a line, in the plain game's bets
    # True where every state only scales the pays, so that the plain game's holds are best.
    holds_as_plain: ClassVar[bool] = False
    why_no_chart: ClassVar[str | None] = None
    solver: ClassVar[type | None] = None  # a subclass of Solution, where a graph cannot hold it

    @classmethod
    def from_options(cls, typed: Mapping[str, Any]) -> Self:
        return cls()

    @property
    def title(self) -> str:
        return self.name.title() if self.name else type(self).__name__

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        """The states that the player may see at a position, each with its chance."""
        return [(position, Fraction(1))]

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        """What follows a final hand for which the paytable gives that row and pay."""
        return Step(pay)

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        """Which row pays each hand, and how much."""
        return machine_for(schedule, deck) if deck else machine_for(schedule)

    def dealing(self, state: State) -> type[SolvedPlay]:
        """How a hand is dealt and drawn in a state."""
        return SolvedPlay

    def state_text(self, state: State) -> str:
        """A state in a few words, such as "on level 2". Empty where there is only one."""
        return ""

    def bet_text(self, lines: int) -> str:
        """What a round's bet is spread over."""
        extra = "" if self.bets == 1 else f" × {decimal_text(self.bets)}"
        return counted(lines, "line") + extra

    def state_asked(self) -> State:
        """The state in which `ev` prices a hand."""
        return self.reveal(FRESH)[0][0]

    def ev_fields(self) -> Mapping[str, Any]:
        """The fields of `ev`'s result that say which state was asked about."""
        return {}

    def ev_notes(self, later: Sequence[Fraction] | None) -> tuple[str, ...]:
        """What `ev` must explain, given what each row is worth to later hands."""
        if self is PLAIN:
            return ()
        notes = ["EV includes what each final hand is worth to later hands."] if later else []
        if len(self.reveal(FRESH)) > 1:
            notes.append(f"these values are for the state {self.state_asked()!r} of {self.title}.")
        return tuple(notes)

    def rtp_fields(self, chain: HandChain) -> Mapping[str, Any]:
        """The fields of `rtp`'s result that only this feature has."""
        return {}


PLAIN = Feature()
