"""Reading cards from a file of any size, a hand or a deal to the line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from vpanalyzer.cards import (
    JOKER,
    SEPARATORS,
    SUIT_SYMBOLS,
    SUITS,
    Hand,
    Pack,
    read_cards,
)
from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.errors import VpaError, located
from vpanalyzer.readers.records.headed_tables import (
    OPEN_CELL,
    Blocks,
    HeadedTable,
    cells_of,
    heading_key,
    read_table,
)
from vpanalyzer.readers.text_files import FileName, source_name

HandReader = Callable[[Hand], list[int]]

_NO_CARD = 255
_HAND_BYTES = 10  # five cards of two letters
_CARD_COLUMN = re.compile(
    r"(?i)\W*(?:hands?|deals?|dealt(?:[ _](?:hand|cards))?|cards?[ _]?\d*|c\d+)\W*"
)
_SERIAL_NUMBER = re.compile(r"(?i)^\s*(?:(?:hand|deal) ?#?)?\d+[.):,;\t]")
_RANK = "(?:10|[2-9tjqka])"
_ONE_CARD = rf"\b{_RANK}(?:[cdhs]\b|[♣♦♥♠])|\b(?:jk|ax)\b"
_CARDS_RUN_TOGETHER = rf"(?:{_RANK}[cdhs]){{3}}"
_ANY_CARD = re.compile(f"(?i){_ONE_CARD}|{_CARDS_RUN_TOGETHER}")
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


def _plain_hands(text: str, pack: Pack) -> tuple[Array, Array]:
    """Decode, all at once, the lines that are five different two-letter cards and separators.

    Returns a column of cards for each line, and which lines were of that sort.
    """
    text = text.lower()
    for typed, letters in _SPELLED_OUT:
        text = text.replace(typed, letters)
    data = np.frombuffer(text.encode(errors="replace"), np.uint8)
    is_text, card_of_bytes = _byte_tables(pack)
    places = np.flatnonzero(is_text.take(data))
    ends = np.flatnonzero(data.take(places) == ord("\n"))
    plain = np.diff(ends, prepend=-1) == _HAND_BYTES + 1  # with the line's end
    first_bytes = places.take(ends - np.arange(_HAND_BYTES, 0, -2)[:, None], mode="clip")
    pairs = (data.take(first_bytes).astype(np.uint16) << 8) | data.take(
        first_bytes + 1, mode="clip"
    )
    cards = card_of_bytes.take(pairs)
    is_joker = cards == JOKER
    # A hand's second joker is JOKER + 1.
    cards += is_joker * (is_joker.cumsum(axis=0, dtype=np.uint8) - np.uint8(1))
    ordered = np.array(sort_five(cards))
    plain &= (ordered[4] < pack.size) & (ordered[1:] > ordered[:-1]).all(axis=0)
    return cards, plain


def _holds_cards(line: str) -> bool:
    if is_blank(line):
        return False
    try:
        return bool(read_cards(line))
    except VpaError:
        return bool(_ANY_CARD.search(line) or re.fullmatch(rf"(?i)(?:{_RANK}|\W)+", line))


def is_blank(line: str) -> bool:
    return not line.strip(SEPARATORS + "\xa0\ufeff") or line.lstrip().startswith("#")


def card_columns(names: Sequence[str]) -> list[int]:
    """The places of the columns whose names say that they hold the cards dealt."""
    wanted = [place for place, name in enumerate(names) if _CARD_COLUMN.fullmatch(name)]
    # Beside a column of cards, one named `hand` or `deal` is a serial number.
    of_cards = [place for place in wanted if "c" in names[place].lower()]
    dealt = [place for place in wanted if "dealt" in names[place].lower()]
    return dealt[:1] or of_cards or wanted[:1]


def _heads_cards(cells: Sequence[str]) -> int:
    line = " ".join(cells)
    if line.startswith("#"):
        return 0
    has_a_hand = len(_ANY_CARD.findall(line)) >= 5 or re.search(f"(?i){_CARDS_RUN_TOGETHER}", line)
    return 0 if has_a_hand else len(card_columns(cells))


def _only_columns(text: str, separator: str, wanted: list[int]) -> str:
    lines = text.split("\n")[:-1]
    rows = (cells_of(line, separator) for line in lines)
    picked = (" ".join([row[at] for at in wanted if at < len(row)]) for row in rows)
    # A line with nothing in those columns goes on whole, to be skipped or refused.
    return "".join(
        f"{line if is_blank(cards) or line.startswith('#') else cards}\n"
        for cards, line in zip(picked, lines, strict=True)
    )


def _once_a_round(table: HeadedTable, wanted: list[int], of_line: int) -> Blocks:
    """A log of multi-play repeats a deal, or leaves it out, for each line after the first."""
    last_deal, first_line = "", ""
    for number, cells in table.rows():
        deal = " ".join(cells[at] for at in wanted if at < len(cells))
        line = cells[of_line] if of_line < len(cells) else ""
        first_line = first_line or line
        # No machine has over 100 lines, so a larger number is the row's own.
        is_later_line = line != first_line and re.fullmatch(r"\d\d?|100", line)
        if deal.strip() and not (is_later_line and deal == last_deal):
            last_deal = deal
            yield number, deal


def card_lines(source: FileName, notes: list[str], *, once_a_round: bool = False) -> Blocks:
    """Blocks of lines, less any titles and other columns."""
    table = read_table(source, _heads_cards, notes, is_row=_holds_cards)
    wanted, is_empty = card_columns(table.header), True
    headings = list(map(heading_key, table.header))
    if once_a_round and wanted and "line" in headings and any("final" in h for h in headings):
        notes.append("A deal that is repeated for each line of its round is counted once.")
        yield from _once_a_round(table, wanted, headings.index("line"))
        return
    has_others = len(wanted) < sum(map(bool, table.header))
    for number, text in table.blocks:
        if text:
            is_empty = False
            yield number, _only_columns(text, table.separator, wanted) if has_others else text
    if is_empty:
        raise VpaError(f"{table.name} has no cards near its top; write a hand on each line")


def _hand_on(line: str, read: HandReader) -> list[int]:
    line = line.partition("#")[0].strip()
    if cell := re.fullmatch(f'({OPEN_CELL})"[,;|\\t]*', line):  # a spreadsheet's quotes, not suits
        line = cell[1][1:].replace('""', '"')
    with suppress(VpaError):
        return read(line)  # `2,c,3,d` starts like a serial number
    return read(_SERIAL_NUMBER.sub("", line))


def read_hands(source: FileName, pack: Pack, read: HandReader, notes: list[str]) -> Iterator[Array]:
    """Blocks of hands in dealt order, a row per position. Remarks are added to `notes`."""
    for first_line, text in card_lines(source, notes):
        cards, keep = _plain_hands(text, pack)
        lines = [] if keep.all() else text.split("\n")
        for place in np.flatnonzero(~keep).tolist():
            if not is_blank(lines[place]):
                with located(source_name(source), first_line + place):
                    cards[:, place] = _hand_on(lines[place], read)
                keep[place] = True
        if keep.any():
            yield cards[:, keep]
