"""A deck, the suits that a game treats alike, and the sizes that follow from them."""

from math import comb, lcm, perm
from typing import NamedTuple

HOLDS = 32
HOLD_ALL = HOLDS - 1
ORDERS = 120  # of five cards
# Indexed by whether order counts, then by the deck's extra cards, then by hold.
_DRAWS = [
    [tuple(ways(left, 5 - hold.bit_count()) for hold in range(HOLDS)) for left in (47, 48, 49)]
    for ways in (comb, perm)
]
_COMMON_DRAWS = [[lcm(*draws) for draws in by_extras] for by_extras in _DRAWS]


class Deck(NamedTuple):
    extras: int = 0  # cards of none of the four suits: jokers, or the fifth ace
    # For each suit, the first suit that may be swapped with it.
    suit_groups: tuple[int, ...] = (0, 0, 0, 0)
    ordered: bool = False  # whether deals and draws are counted in every order

    @property
    def size(self) -> int:
        return 52 + self.extras

    @property
    def deals(self) -> int:
        return comb(self.size, 5) * (ORDERS if self.ordered else 1)

    @property
    def draws(self) -> tuple[int, ...]:
        """How many draws follow each hold. Bit i of a hold keeps card i."""
        return _DRAWS[self.ordered][self.extras]

    @property
    def common_draws(self) -> int:
        """The denominator on which the values of all holds are whole numbers."""
        return _COMMON_DRAWS[self.ordered][self.extras]

    @property
    def scales(self) -> list[int]:
        """What brings each hold's draws to `common_draws`."""
        common = self.common_draws
        return [common // draws for draws in self.draws]

    def refined(self, other: "Deck") -> "Deck":
        """This deck, swapping only the suits that `other` also treats alike."""
        labels = list(zip(self.suit_groups, other.suit_groups, strict=True))
        return Deck(self.extras, tuple(labels.index(label) for label in labels))
