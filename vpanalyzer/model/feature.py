"""The extension point: what a round costs, what its hands pay, and what they leave behind.

A feature describes a Markov decision process, a hand at a time. Before a hand the game is at a
*position*. Chance may then reveal something, such as a Free Ride, which gives the *state* that the
player sees while holding. The final hand's row makes a `Step` to the next position.
"""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from vpanalyzer.engine.deck import Deck
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.solving.chain import FRESH, HandChain, Position
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.quantities import counted
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.rules.schedule import PaySchedule

__all__ = ["FRESH", "PLAIN", "Feature", "Position", "State", "Step"]

State = Hashable
MOST_LINES = 100


class Step(NamedTuple):
    pay: Fraction  # per coin of the plain game's bet, like a paytable's
    then: Position = FRESH
    same_round: bool = False  # whether the next hand is dealt without a new bet


class Feature:
    """The plain game. A feature overrides what it changes, and never changes once it is made."""

    name: ClassVar[str | None] = None  # as typed after --feature
    settings: ClassVar[tuple[str, ...]] = ()  # its keys in a preset or a paytable file
    options: ClassVar[tuple[str, ...]] = ()  # its keywords in a call
    bets: ClassVar[int | Fraction] = 1  # what a round costs on a line, in the plain game's bets
    most_lines: ClassVar[int] = MOST_LINES
    needs_largest_bet: ClassVar[bool] = True
    deals_five: ClassVar[bool] = True
    deals_in_order: ClassVar[bool] = True  # whether it can pay a royal by the order of its cards
    # True where states only scale the pays or change the deal, so the plain game's holds are best.
    holds_as_plain: ClassVar[bool] = False
    has_own_chart: ClassVar[bool] = False  # whether a level's name means a chart made for it
    other_states: ClassVar[str] = "in every other state"  # than the one that a chart is for
    why_no_chart: ClassVar[str | None] = None
    solver: ClassVar[type | None] = None  # a subclass of Solution, where a graph cannot hold it
    practice_notes: ClassVar[tuple[str, ...]] = ()  # what a practice machine must explain

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        return cls()

    @classmethod
    def unbought(cls, terms: FeatureTerms) -> "Feature":
        """What is played on this feature's machine without the extra coins."""
        return PLAIN

    @property
    def title(self) -> str:
        return feature_title(self.name) if self.name else type(self).__name__

    @property
    def cards_shown(self) -> int:
        return 5 if self.deals_five else 4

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

    def seen_on_deal(self, state: State) -> Sequence[tuple[State, Fraction]]:
        """Where part of a state comes only on the draw: what showed before, with each chance."""
        return [(state, Fraction(1))]

    def joint_state(self, states: Sequence[State]) -> State:
        """The state in which a hand is held, given that of each line."""
        return states[0]

    def line_states(self, state: State, lines: int) -> Sequence[State]:
        """The reverse of `joint_state`."""
        return (state,) * lines

    def earned_multiplier(self, position: Position) -> int | None:
        """For a line's next hand. None unless each line earns its own."""
        return None

    def multiplier(self, state: State, row: str) -> int:
        """What a line's pay for that row is multiplied by."""
        one, none = (self.step(state, row, Fraction(pay)).pay for pay in (1, 0))
        return int(one - none) or 1

    def sets_pay_of(self, row: str) -> bool:
        """Whether the feature replaces that row's pay with its own."""
        return False

    def bet_words(self, coins: int, lines: int) -> tuple[str, str]:
        """The coins that are bet on each hand of a round, and those hands."""
        return counted(coins * self.bets, "coin"), counted(lines, "line")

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
