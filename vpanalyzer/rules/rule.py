"""The rule of one paytable row, and its canonical name."""

from enum import IntEnum
from typing import NamedTuple

from vpanalyzer.cards import ACE, DEUCE, KING, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES

ALL_RANKS = frozenset(range(13))
ALL_SUITS = frozenset(range(4))
COLOURS = {"black": frozenset({0, 3}), "red": frozenset({1, 2})}
NOTHING = "nothing"
# The directions in which a royal may run across the screen: any order, ten to ace, or either way.
ANY_ORDER, SEQUENTIAL, REVERSIBLE = 0, 1, 2
COUNT_WORDS = ("no", "one", "two", "three", "four", "five")


class Category(IntEnum):
    """Poker hands from the lowest up. The gaps are for rows that rank by their meaning."""

    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9
    WILD_ROYAL_FLUSH = 10
    ROYAL_FLUSH = 11
    FIVE_WILDS = 13


FOUR_WILDS_STANDING = 12
NATURAL_ROYAL_STANDING = 14
SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, Category.WILD_ROYAL_FLUSH, Category.ROYAL_FLUSH)
SET_OF_SIZE = {
    2: Category.PAIR,
    3: Category.THREE_OF_A_KIND,
    4: Category.FOUR_OF_A_KIND,
    5: Category.FIVE_OF_A_KIND,
}
_RANKED_IN_FORMAT_1 = (Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND)


class Rule(NamedTuple):
    category: Category
    # Of the largest set; those that a straight may use; or of a flush's highest card.
    ranks: frozenset[int] = ALL_RANKS
    kickers: frozenset[int] | None = None  # of the fifth card of quads, or of the other pair
    wilds: int | None = None  # exactly this many wild cards
    natural: bool = False
    suits: frozenset[int] = ALL_SUITS  # of a flush, or of the fifth card of quads
    dealt: bool = False  # all five cards as dealt, and held
    directions: int = ANY_ORDER  # of a royal

    @property
    def name(self) -> str:
        name = self._ranked_name()
        if self.wilds is not None:
            name += f" with {COUNT_WORDS[self.wilds]} wild{'' if self.wilds == 1 else 's'}"
        if self.category in SUITED and self.suits != ALL_SUITS:
            suits = suits_text(self.suits)
            name = f"{suits} {name}" if suits in COLOURS else f"{name} in {suits}"
        order = ("", "sequential ", "reversible ")[self.directions]
        return f"{'dealt ' * self.dealt}{order}{'natural ' * self.natural}{name}"

    @property
    def is_or_better(self) -> bool:
        """Whether it is a pair of some rank or any higher one."""
        return self.category is Category.PAIR and len(self.ranks) == ACE + 1 - min(self.ranks)

    @property
    def needs_format_2(self) -> bool:
        may_have_ranks = self.is_or_better or self.category in _RANKED_IN_FORMAT_1
        has_new_ranks = not may_have_ranks and (self.ranks != ALL_RANKS or bool(self.kickers))
        has_new_suits = self.suits in COLOURS.values() or self.names_kicker_suits
        return has_new_ranks or has_new_suits or self.depends_on_play

    @property
    def names_kicker_suits(self) -> bool:
        return self.category not in SUITED and self.suits != ALL_SUITS

    @property
    def is_natural_with_kicker(self) -> bool:
        return self.natural and self.category is Category.FOUR_OF_A_KIND and bool(self.kickers)

    @property
    def depends_on_play(self) -> bool:
        """Whether the five cards alone cannot tell if it is met."""
        return self.dealt or self.directions != ANY_ORDER

    def _ranked_name(self) -> str:
        hand = self.category.name.lower().replace("_", " ")
        if self.ranks == ALL_RANKS and self.kickers is None:
            return hand
        ranks = ranks_text(self.ranks)
        match self.category:
            case Category.PAIR if self.is_or_better:
                return f"{RANK_PLURALS[min(self.ranks)]} or better"
            case Category.PAIR:
                return f"pair of {ranks}"
            case Category.TWO_PAIR if self.kickers is None:
                return f"two pair with {ranks}"
            case Category.TWO_PAIR if len(self.ranks) == 2:
                return f"two pair {' and '.join(RANK_PLURALS[r] for r in sorted(self.ranks)[::-1])}"
            case Category.FULL_HOUSE:
                return f"{ranks} full" + (f" of {ranks_text(self.kickers)}" if self.kickers else "")
            case Category.FLUSH:
                return f"{ranks_text(self.ranks, RANK_NAMES)} high flush"
            case Category.TWO_PAIR | Category.STRAIGHT | Category.STRAIGHT_FLUSH:
                return f"{hand} {ranks}"
        name = hand if self.ranks == ALL_RANKS else f"{hand.split()[0]} {ranks}"
        return name if self.kickers is None else f"{name} with {self.kicker_text}"

    @property
    def kicker_text(self) -> str:
        ranks = ranks_text(self.kickers or ALL_RANKS, RANK_NAMES)
        if self.suits == ALL_SUITS:
            return ranks
        suits = suits_text(self.suits)
        return f"a {suits} {ranks}" if suits in COLOURS else f"the {ranks} of {suits}"


def suits_text(suits: frozenset[int]) -> str:
    """A colour, or the name of one suit."""
    return next((name for name in COLOURS if COLOURS[name] == suits), SUIT_NAMES[min(suits)])


def rank_bits(ranks: frozenset[int]) -> int:
    return sum(1 << rank for rank in ranks)


def ranks_text(ranks: frozenset[int], words: tuple[str, ...] = RANK_PLURALS) -> str:
    """Ranks as ranges and words: `2-4`, `A-4`, `J-A`, `aces, eights`."""
    ace_last = KING in ranks and (DEUCE not in ranks or ranks == ALL_RANKS)
    order = sorted(rank if rank != ACE or ace_last else -1 for rank in ranks)
    runs: list[list[int]] = []
    for rank in order:
        if runs and runs[-1][-1] == rank - 1:
            runs[-1].append(rank)
        else:
            runs.append([rank])
    return ", ".join(
        words[run[0]] if len(run) == 1 else f"{RANKS[run[0]]}-{RANKS[run[-1]]}" for run in runs
    )
