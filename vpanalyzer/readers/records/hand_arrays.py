"""Many hands as a program holds them: an array, a data frame, or any iterable."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import count, islice
from numbers import Real
from os import PathLike
from typing import Any, Protocol, runtime_checkable

import numpy as np

from vpanalyzer.cards import Hand, Pack
from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.errors import VpaError, located, quoted, say
from vpanalyzer.readers.records.hand_files import HandReader, card_columns, read_hands
from vpanalyzer.readers.records.plain_cards import plain_hands
from vpanalyzer.readers.records.typed_holds import HandBlock, HoldReader, hold_columns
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
    hands: ManyHands, pack: Pack, read: HandReader, notes: list[str], *, with_holds: bool = False
) -> Iterator[HandBlock]:
    """Blocks of checked hands, read as they are asked for. Holds come too if wanted and given."""
    if isinstance(hands, str | PathLike):
        return read_hands(hands, pack, read, notes, with_holds=with_holds)
    if not isinstance(hands, Frame):
        return map(HandBlock, _card_blocks(hands, pack, read))
    blocks = _card_blocks(_cards_of_frame(hands), pack, read)
    names = list(hands.columns)
    if with_holds and (places := hold_columns(list(map(str, names)))):
        reader = HoldReader(str(names[places[0]]), pack, notes)
        return _with_holds(blocks, hands, [names[place] for place in places], reader)
    return map(HandBlock, blocks)


def _with_holds(
    blocks: Iterable[Array], frame: Any, columns: list[Any], reader: HoldReader
) -> Iterator[HandBlock]:
    cells = frame[columns[0] if len(columns) == 1 else columns].to_numpy()
    for start, cards in zip(count(0, _BLOCK), blocks):
        texts = list(map(_cell_text, cells[start : start + _BLOCK].tolist()))
        yield HandBlock(cards, reader.masks(texts, cards, _at_hand, range(start, len(cells))))


def _cell_text(cell: Any) -> str:
    """A frame has NaN or None for an empty cell, and then its whole numbers are floats."""
    if isinstance(cell, str):
        return cell.replace("\n", " ").strip()
    if isinstance(cell, Iterable):
        return " ".join(_cell_text(each) or "-" for each in cell)
    return "" if str(cell) in ("nan", "<NA>", "None") else str(cell).removesuffix(".0")


def _at_hand(index: int) -> AbstractContextManager[object]:
    return located(f"hand {index + 1} (index {index})")


def _card_blocks(hands: Any, pack: Pack, read: HandReader) -> Iterator[Array]:
    if isinstance(hands, np.ndarray) and (hands.dtype.kind in "iuf" or not hands.ndim):
        if hands.shape[1:] != (5,) and hands.shape != (0,):
            raise VpaError(f"an array of hands has the shape (n, 5), not {hands.shape}")
        return _from_numbers(hands, pack)
    if not isinstance(hands, Iterable) or isinstance(hands, bytes):
        raise VpaError(
            say("{hands=} is a file, an array, a data frame or an iterable of hands, not ")
            + quoted(hands)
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
            with _at_hand(row):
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
    items, start = iter(hands), 1
    while block := list(islice(items, _BLOCK)):
        lines = (hand if isinstance(hand, str) and "\n" not in hand else "" for hand in block)
        cards, is_plain = plain_hands("\n".join([*lines, ""]), pack)
        for place in np.flatnonzero(~is_plain).tolist():
            with located(f"hand {start + place}"):
                cards[:, place] = _one_hand(block[place], pack, read)
        yield cards
        start += _BLOCK
