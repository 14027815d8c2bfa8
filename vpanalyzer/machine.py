"""A paytable joined to the engine. Outcome i is the paytable's row i; the last is nothing."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from vpanalyzer.cards import JOKER
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import ORDERS, Deck
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import solve
from vpanalyzer.quantities import whole_numbers
from vpanalyzer.rules.kinds import ROYALS, HandKinds
from vpanalyzer.rules.matching import PLAYS, paying_order, paying_rows, satisfying
from vpanalyzer.rules.rule import NOTHING
from vpanalyzer.rules.schedule import PaySchedule

_KINDS_BLOCK = 1 << 14
# Changes `rows_by_play`, where a feature pays some hands as better ones.
Regrade = Callable[[PaySchedule, Array], Array]


def deck_of(schedule: PaySchedule) -> Deck:
    """The game's deck. Suits are alike unless a wild card or a row tells them apart."""
    traits = [
        (
            {card >> 2 for card in schedule.wild if card & 3 == suit},
            [suit in rule.suits for rule in schedule.rules],
        )
        for suit in range(4)
    ]
    return Deck(schedule.pack.size - JOKER, tuple(traits.index(trait) for trait in traits))


@lru_cache(maxsize=8)
def class_kinds(deck: Deck, kinds: HandKinds) -> Array:
    """The kind of hand of each class of deal."""
    cards = subset_index(deck).deals.cards
    starts = range(0, cards.shape[1], _KINDS_BLOCK)
    return np.concatenate([kinds.of(cards[:, at : at + _KINDS_BLOCK]) for at in starts])


@lru_cache(maxsize=3)
def _draw_table(
    deck: Deck, kinds: HandKinds, rows: bytes, row_count: int, is_ordered: bool
) -> DrawTable:
    """Shared by paytables that send every hand to the same row, whatever they pay for it."""
    by_play = np.frombuffer(rows, np.uint8).reshape(*PLAYS, -1)
    drawn, dealt = by_play[:, 0].take(class_kinds(deck, kinds), axis=1)
    table = DrawTable(
        subset_index(deck), drawn, row_count, dealt if (dealt != drawn).any() else None
    )
    if not is_ordered:
        return table

    from vpanalyzer.engine.ordered_draws import OrderedDrawTable

    return OrderedDrawTable(table, by_play[..., kinds.of(ROYALS)])


class Machine:
    def __init__(self, schedule: PaySchedule, deck: Deck, regrade: Regrade | None = None) -> None:
        self.schedule = schedule
        self.deck, self.pack = deck, schedule.pack
        self.rows = [*schedule.pays, NOTHING]
        self.pays = [*schedule.pays.values(), Fraction(0)]
        self.whole_pays, _ = whole_numbers(self.pays)
        order = paying_order(schedule.rules, self.pays, schedule.kinds)
        self.rows_by_play = paying_rows(schedule.rules, order, schedule.kinds)
        if regrade:
            self.rows_by_play = regrade(schedule, self.rows_by_play)
        self.row_of_kind = self.rows_by_play[0, 0]  # for a hand that was drawn, in no order
        self.is_ordered = any(rule.directions for rule in schedule.rules)

    @cached_property
    def table(self) -> DrawTable:
        rows = self.rows_by_play.tobytes()
        return _draw_table(self.deck, self.schedule.kinds, rows, len(self.rows), self.is_ordered)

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
        orders = [ORDERS - 2, 1, 1] if self.is_ordered else [1, 0, 0]
        weights = np.outer(orders, self.schedule.kinds.hands)
        hands = np.bincount(self.rows_by_play[1].ravel(), weights.ravel(), len(self.rows))
        return [int(count) for count in hands]

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Of rows that pay no hand. The figures are right, but the table may not be as meant."""
        schedule = self.schedule
        kinds_paid = np.bincount(self.rows_by_play.ravel(), minlength=len(self.rows)).tolist()
        return tuple(
            f"'{row}' is never paid: other rows take every such hand."
            if satisfying(rule, schedule.kinds).any()
            else f"'{row}' is never paid: no hand in this deck makes it. "
            "Check the game's wild cards and jokers."
            for row, rule, count in zip(self.rows, schedule.rules, kinds_paid, strict=False)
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
