"""The extension point: what a round costs, what its hands pay, and what they leave behind.

A feature describes a Markov decision process, a hand at a time. Before a hand the game is at a
*position*. Chance may then reveal something, such as a Free Ride, which gives the *state* that the
player sees while holding. The final hand's row makes a `Step` to the next position, or one of
several by chance.
"""

from collections.abc import Hashable, Sequence
from copy import copy
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from vpanalyzer.engine.deck import HOLDS, Deck
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.model.solving.chain import FRESH, Position, Step
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.rules.feature_spec import FeatureKind
from vpanalyzer.rules.schedule import PaySchedule

if TYPE_CHECKING:
    from vpanalyzer.montecarlo.lines import CardGrid

__all__ = ["FRESH", "PLAIN", "DealForm", "Feature", "FinalRow", "Position", "State", "Step"]

State = Hashable
BUILT_IN: dict[str, type["Feature"]] = {}  # by name, once its file has been imported


class FinalRow(str):
    """The name of the row in which a hand ends, as `vpa show` gives it, or "nothing"."""

    _public = ("is_a",)
    _machine: Machine

    @classmethod
    def of(cls, machine: Machine, name: str) -> Self:
        row = cls(name)
        row._machine = machine
        return row

    def is_a(self, hand: str) -> bool:
        """Whether its hands are of that kind: "four aces" is a "four of a kind".

        Args:
            hand: Any name that a row may have. It is refused if the game's rows do not tell it.
        """
        from vpanalyzer.model.named_rows import rows_by_hand

        rows = self._machine.rows
        if places := rows_by_hand(self._machine)(hand):
            return rows.index(str(self)) in places
        raise VpaError(f"no row pays just {quoted(hand)}; the rows are {', '.join(rows)}")


class DealForm(NamedTuple):
    """What the player is shown and may keep. Holds are bits: bit i keeps card i."""

    cards: int = 5
    holds: Sequence[int] = range(HOLDS)
    fixed: int = 0  # the cards that cannot be let go
    is_in_order: bool = True  # whether a royal can be paid by the order of its cards
    how_to_hold: str = "Hold by position (1 3 4), by card (Ah Qh), all or none."
    how_to_give: str = ""  # the cards, to `ev`


class Feature:
    """A rule on top of a paytable. Override what it changes, and pass an instance as `feature=`.

    Attributes:
        bets: What a round costs on a line, in bets of the base game: Fraction(6, 5) for a sixth
            coin.
        grid: A `CardGrid` that its lines cross. By default, each draws from a pack of its own.
        name: What results call it. By default, its class's name.
    """

    # Its other members are the package's own, and may change.
    _public = ("bets", "grid", "name", "reveal", "step", "state_text", "state_asked")

    bets: int | Fraction = 1
    grid: "CardGrid | None" = None
    name: str | None = None
    title = ""
    settings: ClassVar[tuple[str, ...]] = ()  # its keys in a preset or a paytable file
    deal: ClassVar[DealForm] = DealForm()
    # A subclass of Solution, where it has figures, notes or a method of its own.
    solver: ClassVar[type | None] = None

    def __init_subclass__(cls, *, kind: str = "") -> None:
        """`kind` names a built-in feature's data file, which has its title and its price."""
        if kind:
            cls.name, cls.title, cls.bets = kind, kind_named(kind).title, kind_named(kind).bets
            BUILT_IN[kind] = cls
        else:
            cls.name = vars(cls).get("name", cls.__name__)
            cls.title = vars(cls).get("title", cls.name)

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        """The states that the player may see before holding, each with its chance.

        All the lines share it. By default, the state is the position.

        Args:
            position: `FRESH`, or the `then` of the last step.
        """
        return [(position, Fraction(1))]

    def step(self, state: State, row: FinalRow, pay: Fraction) -> Step | Sequence[Step]:
        """What follows a final hand: a `Step`, or several, of which each line draws its own.

        Args:
            state: What the player saw while holding.
            row: The row that pays the hand.
            pay: What the paytable gives for it, per coin.
        """
        return Step(pay)

    def state_text(self, state: State) -> str:
        """A state in a few words, such as "on level 2".

        Args:
            state: Any that `reveal` gives.
        """
        return ""

    def state_asked(self) -> State:
        """The state in which `ev` prices a hand, and for which a chart is made."""
        return next(iter(dict(self.reveal(FRESH))))

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        return cls()

    @classmethod
    def unbought(cls, terms: FeatureTerms) -> "Feature":
        """What is played on this feature's machine without the extra coins."""
        return PLAIN

    def on_grid(self, grid: "CardGrid | None", kind: FeatureKind) -> Self:
        """Itself with another feature's grid, under the name of the pair."""
        pair = copy(self)
        vars(pair).update(grid=grid, name=kind.name, title=kind.title)
        return pair

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        """Which row pays each hand, and how much."""
        return machine_for(schedule, deck) if deck else machine_for(schedule)

    def dealing(self, state: State) -> type[SolvedPlay]:
        """How a hand is dealt and drawn in a state."""
        return SolvedPlay

    def seen_on_deal(self, state: State) -> Sequence[tuple[State, Fraction]]:
        """Where part of a state comes only on the draw: what showed before, with each chance."""
        return [(state, Fraction(1))]

    def look(self) -> Look:
        return Look()


PLAIN = Feature()


def is_designed(feature: Feature) -> bool:
    """Whether it is a user's own. Its rule is then unchecked, and may change between two calls."""
    return not type(feature).__module__.startswith("vpanalyzer.")


def require_five_card_draw(feature: Feature, otherwise: str) -> None:
    """For whatever reads, lists or charts the 32 holds of five cards."""
    if len(feature.deal.holds) < HOLDS:
        raise VpaError(say("{} {}", feature.title, otherwise))
