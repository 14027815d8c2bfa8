"""Many lines of two-letter cards, decoded all at once. Other lines are left to `cards.py`."""

import re
from functools import cache

import numpy as np

from vpanalyzer.cards import JOKER, SEPARATORS, SUIT_SYMBOLS, SUITS, Pack
from vpanalyzer.combinatorics import Array, masks_of, sort_five

_NO_CARD = 255
_SPELLED_OUT = (
    ("10", "t"),
    ("joker", "jk"),
    ("\ufe0f", ""),
    *zip(SUIT_SYMBOLS, SUITS, strict=True),
)


@cache
def _byte_tables(pack: Pack) -> tuple[Array, Array]:
    """Whether each byte is more than a separator, and the card that each two bytes spell."""
    is_text = np.ones(256, np.bool_)
    is_text[list(SEPARATORS.encode())] = False
    cards = np.full(1 << 16, _NO_CARD, np.uint8)
    for card, name in enumerate(pack.every_name[: JOKER + 1]):
        cards[int.from_bytes(name.lower().encode())] = card
    return is_text, cards


def _last_five(text: str, pack: Pack) -> tuple[Array, Array]:
    """A column of the last five cards of each line, or fewer, and how many letters each has."""
    text = text.lower()
    for typed, letters in _SPELLED_OUT:
        text = text.replace(typed, letters)
    data = np.frombuffer(text.encode(errors="replace"), np.uint8)
    is_text, card_of_bytes = _byte_tables(pack)
    places = np.flatnonzero(is_text.take(data))
    ends = np.flatnonzero(data.take(places) == ord("\n"))
    lengths = np.diff(ends, prepend=-1) - 1
    from_end = np.arange(10, 0, -2)[:, None]
    first_bytes = places.take(ends - from_end, mode="clip")
    pairs = (data.take(first_bytes).astype(np.uint16) << 8) | data.take(
        first_bytes + 1, mode="clip"
    )
    cards = card_of_bytes.take(pairs)
    cards[from_end > lengths] = _NO_CARD
    is_joker = cards == JOKER
    # A line's second joker is JOKER + 1.
    cards += is_joker * (is_joker.cumsum(axis=0, dtype=np.uint8) - np.uint8(1))
    return cards, lengths


def plain_hands(text: str, pack: Pack) -> tuple[Array, Array]:
    """A column of cards for each line, and which lines were five different cards and no more."""
    cards, lengths = _last_five(text, pack)
    ordered = np.array(sort_five(cards))
    are_different = (ordered[1:] > ordered[:-1]).all(axis=0)
    return cards, (lengths == 10) & (ordered[4] < pack.size) & are_different


def plain_holds(text: str, hands: Array, pack: Pack) -> tuple[Array, Array]:
    """The mask of each line, and which lines were just some different cards of their hands."""
    if "-" in text or ".." in text:  # Ts-Ks may be a range
        text = re.sub(r"(?m)^\w+ ?(?:-|\.\.) ?\w+$", "?", text)
    cards, lengths = _last_five(text.replace("JK", "?"), pack)  # JK may be jack and king
    held = (hands[:, None] == cards[None]).any(axis=1)
    return masks_of(held), 2 * held.sum(axis=0) == lengths
