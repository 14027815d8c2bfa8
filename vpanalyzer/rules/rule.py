"""The rule of one paytable row, and its canonical name."""

from enum import IntEnum
from typing import NamedTuple

from vpanalyzer.cards import ACE, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES

ALL_RANKS = frozenset(range(13))
NOTHING = "nothing"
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
SUITED = (
    Category.FLUSH,
    Category.STRAIGHT_FLUSH,
    Category.WILD_ROYAL_FLUSH,
    Category.ROYAL_FLUSH,
)


class Rule(NamedTuple):
    category: Category
    ranks: frozenset[int] = ALL_RANKS  # of the pair, the four or the five of a kind
    kickers: frozenset[int] | None = None
    wilds: int | None = None  # exactly this many wild cards
    natural: bool = False
    suit: int | None = None
    dealt: bool = False  # all five cards as dealt, and held
    # For a royal in order: 1 if it must run from ten to ace, 2 if it may run either way.
    directions: int = 0

    @property
    def name(self) -> str:
        name = self.category.name.lower().replace("_", " ")
        if self.ranks != ALL_RANKS:
            if self.category is Category.PAIR:
                name = f"{RANK_PLURALS[min(self.ranks)]} or better"
            else:
                name = f"{name.split()[0]} {ranks_text(self.ranks)}"
        if self.kickers is not None:
            name += f" with {ranks_text(self.kickers, RANK_NAMES)}"
        if self.wilds is not None:
            name += f" with {COUNT_WORDS[self.wilds]} wild{'' if self.wilds == 1 else 's'}"
        if self.suit is not None:
            name += f" in {SUIT_NAMES[self.suit]}"
        order = ("", "sequential ", "reversible ")[self.directions]
        return f"{'dealt ' * self.dealt}{order}{'natural ' * self.natural}{name}"


def ranks_text(ranks: frozenset[int], words: tuple[str, ...] = RANK_PLURALS) -> str:
    """Ranks as ranges and words: `2-4`, `A-4`, `J-A`, `aces, eights`."""
    ace_last = ACE - 1 in ranks and (0 not in ranks or ranks == ALL_RANKS)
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
