"""Many hands as a program holds them: an array, a data frame, or any iterable."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Real
from os import PathLike
from typing import Any, Protocol, runtime_checkable

import numpy as np

from vpanalyzer.cards import Hand, Pack
from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.records.hand_files import HandReader, card_columns, read_hands
from vpanalyzer.readers.text_files import FileName

_BLOCK = 1 << 14


@runtime_checkable
class Frame(Protocol):
    """What is needed of a data frame. Those of pandas and Polars both have it."""

    @property
    def columns(self) -> Any: ...
    def to_numpy(self) -> Array: ...


ManyHands = FileName | Array | Frame | Iterable[Hand | Iterable[int]]


def hand_source(
    hands: ManyHands, pack: Pack, read: HandReader, notes: list[str]
) -> Iterator[Array]:
    """Blocks of checked cards in dealt order, a row per position, read as they are asked for."""
    if isinstance(hands, str | PathLike):
        return read_hands(hands, pack, read, notes)
    if isinstance(hands, Frame):
        hands = _cards_of_frame(hands)
    if isinstance(hands, np.ndarray) and (hands.dtype.kind in "iuf" or not hands.ndim):
        if hands.shape[1:] != (5,) and hands.shape != (0,):
            raise VpaError(f"an array of hands has the shape (n, 5), not {hands.shape}")
        return _from_numbers(hands, pack)
    if not isinstance(hands, Iterable) or isinstance(hands, bytes):
        raise VpaError(
            f"hands= is a file, an array, a data frame or an iterable of hands, not {quoted(hands)}"
        )
    return _from_items(hands, pack, read)


def _cards_of_frame(frame: Any) -> Array:
    names = list(frame.columns)
    wanted = [names[place] for place in card_columns(list(map(str, names)))] or names
    if len(wanted) not in (1, 5):
        raise VpaError(
            f"cannot tell which of the columns {quoted(', '.join(map(str, names)))} hold the "
            "cards; name one 'hand', or five 'card1' to 'card5'"
        )
    cards: Array = frame[wanted[0] if len(wanted) == 1 else wanted].to_numpy()
    if len(wanted) == 1 and len(cards) and cards.dtype.kind in "iuf":
        raise VpaError(f"the column {quoted(wanted[0])} has one number to a row, not five cards")
    return cards


def _from_numbers(hands: Array, pack: Pack) -> Iterator[Array]:
    for start in range(0, len(hands), _BLOCK):
        numbers = hands[start : start + _BLOCK].T
        is_card = (numbers >= 0) & (numbers < pack.size)
        if numbers.dtype.kind == "f":
            is_card &= numbers == numbers.round()
        cards = np.ascontiguousarray(np.where(is_card, numbers, 0), np.uint8)
        ordered = np.array(sort_five(cards))
        is_hand = is_card.all(axis=0) & (ordered[1:] > ordered[:-1]).all(axis=0)
        if not is_hand.all():
            row = start + int(is_hand.argmin())
            with located(f"hand {row + 1} (index {row})"):
                _numbered_hand(hands[row].tolist(), pack)  # raises, with the reason
        yield cards


def _numbered_hand(numbers: list[Any], pack: Pack) -> list[int]:
    if len(numbers) != 5:
        raise VpaError(f"a hand has 5 cards, not {len(numbers)}")
    for number in numbers:
        if isinstance(number, bool) or number not in range(pack.size):
            raise VpaError(
                f"{number} is not a card of this game, whose cards are 0 to {pack.size - 1}: "
                "4 * rank + suit, from 0 for 2c to 51 for As, and then any jokers or the fifth ace"
            )
        if numbers.count(number) > 1:
            name = pack.every_name[int(number)]
            raise VpaError(f"{number} ({name}) appears twice; a deck has one of each card")
    return list(map(int, numbers))


def _one_hand(hand: Any, pack: Pack, read: HandReader) -> list[int]:
    if isinstance(hand, Iterable) and not isinstance(hand, str | bytes | Mapping):
        hand = list(hand)
        if hand and all(isinstance(card, Real) for card in hand):
            return _numbered_hand(hand, pack)
    return read(hand)


def _from_items(hands: Iterable[Any], pack: Pack, read: HandReader) -> Iterator[Array]:
    numbered = enumerate(hands, 1)
    while block := list(islice(numbered, _BLOCK)):
        cards = []
        for number, hand in block:
            with located(f"hand {number}"):
                cards.append(_one_hand(hand, pack, read))
        yield np.array(cards, np.uint8).T
