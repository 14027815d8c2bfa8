"""A paytable joined to the engine. Outcome i is the paytable's row i; the last is nothing."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import solve
from vpanalyzer.quantities import whole_numbers
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import paying_order, paying_rows, satisfying
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.rules.schedule import PaySchedule

if TYPE_CHECKING:
    from vpanalyzer.charts.language.holds import HoldTypes

_KINDS_BLOCK = 1 << 14
# Gives the row of each kind of hand, where a feature pays some hands as better ones.
Regrade = Callable[[PaySchedule, Array], Array]


def deck_of(schedule: PaySchedule) -> Deck:
    """The game's deck. Suits are alike unless a wild card or a row tells them apart."""
    named = {rule.suit for rule in schedule.rules}
    traits = [
        ({card >> 2 for card in schedule.wild if card & 3 == suit}, suit if suit in named else None)
        for suit in range(4)
    ]
    return Deck(schedule.jokers, tuple(traits.index(trait) for trait in traits))


@lru_cache(maxsize=8)
def class_kinds(deck: Deck, kinds: HandKinds) -> Array:
    """The kind of hand of each class of deal."""
    cards = subset_index(deck).deals.cards
    starts = range(0, cards.shape[1], _KINDS_BLOCK)
    return np.concatenate([kinds.of(cards[:, at : at + _KINDS_BLOCK]) for at in starts])


@lru_cache(maxsize=3)
def _draw_table(deck: Deck, kinds: HandKinds, rows: bytes, row_count: int) -> DrawTable:
    """Shared by paytables that send every hand to the same row, whatever they pay for it."""
    outcomes = np.frombuffer(rows, np.uint8).take(class_kinds(deck, kinds))
    return DrawTable(subset_index(deck), outcomes, row_count)


class Machine:
    def __init__(self, schedule: PaySchedule, deck: Deck, regrade: Regrade | None = None) -> None:
        self.schedule = schedule
        self.deck = deck
        self.rows = [*schedule.pays, NOTHING]
        self.pays = [*schedule.pays.values(), Fraction(0)]
        self.whole_pays, _ = whole_numbers(self.pays)
        order = paying_order(schedule.rules, self.pays, schedule.kinds)
        self.row_of_kind = paying_rows(schedule.rules, order, schedule.kinds)
        if regrade:
            self.row_of_kind = regrade(schedule, self.row_of_kind)

    @cached_property
    def table(self) -> DrawTable:
        return _draw_table(
            self.deck, self.schedule.kinds, self.row_of_kind.tobytes(), len(self.rows)
        )

    @cached_property
    def optimal(self) -> Policy:
        return solve(self.table, self.pays)

    @cached_property
    def optimal_counts(self) -> list[int]:
        return self.table.counts(self.optimal.holds)

    @property
    def optimal_rtp(self) -> Fraction:
        return mean(self.optimal_counts, self.pays)

    @cached_property
    def dealt_counts(self) -> list[int]:
        hands = np.bincount(self.row_of_kind, self.schedule.kinds.hands, len(self.rows))
        return [int(count) for count in hands]

    @property
    def hold_types(self) -> "HoldTypes":
        """What a chart can say about each hold of each deal."""
        from vpanalyzer.charts.language.holds import hold_types

        return hold_types(self.deck, self.schedule.kinds)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        schedule = self.schedule
        return tuple(
            f"Warning: '{row}' can never be paid: "
            + (
                "other rows take every such hand."
                if satisfying(rule, schedule.kinds).any()
                else "no hand in this deck makes it."
            )
            for row, rule, count in zip(self.rows, schedule.rules, self.dealt_counts, strict=False)
            if count == 0 and (schedule.pays[row] > 0 or not satisfying(rule, schedule.kinds).any())
        )


@lru_cache(maxsize=4)
def machine_for(
    schedule: PaySchedule, deck: Deck | None = None, regrade: Regrade | None = None
) -> Machine:
    """The game's machine, on a deck that also tells apart the suits that `deck` does."""
    own = deck_of(schedule)
    return Machine(schedule, own if deck is None else own.refined(deck), regrade)


def mean(counts: Sequence[int], values: Sequence[Fraction]) -> Fraction:
    total = sum(count * value for count, value in zip(counts, values, strict=True))
    return Fraction(total, sum(counts))
