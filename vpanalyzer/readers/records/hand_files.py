"""Reading cards from a file of any size, a hand or a deal to the line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from vpanalyzer.cards import SEPARATORS, Hand, Pack, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located
from vpanalyzer.readers.records.headed_tables import (
    OPEN_CELL,
    Blocks,
    HeadedTable,
    cells_of,
    heading_key,
    read_table,
)
from vpanalyzer.readers.records.plain_cards import plain_hands
from vpanalyzer.readers.records.typed_holds import HandBlock, HoldReader, hold_columns
from vpanalyzer.readers.text_files import FileName

HandReader = Callable[[Hand], list[int]]

_CARD_COLUMN = re.compile(
    r"(?i)\W*(?:hands?|deals?|dealt(?:[ _](?:hand|cards))?|cards?[ _]?\d*|c\d+)\W*"
)
_SERIAL_NUMBER = re.compile(r"(?i)^\s*(?:(?:hand|deal) ?#?)?\d+[.):,;\t]")
_RANK = "(?:10|[2-9tjqka])"
_ONE_CARD = rf"\b{_RANK}(?:[cdhs]\b|[♣♦♥♠])|\b(?:jk|ax)\b"
_CARDS_RUN_TOGETHER = rf"(?:{_RANK}[cdhs]){{3}}"
_ANY_CARD = re.compile(f"(?i){_ONE_CARD}|{_CARDS_RUN_TOGETHER}")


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


def _only_cards(table: HeadedTable, text: str) -> str:
    wanted = card_columns(table.header)
    if len(wanted) >= sum(map(bool, table.header)):
        return text
    lines = text.split("\n")[:-1]
    rows = (cells_of(line, table.separator) for line in lines)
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
    wanted, headings = card_columns(table.header), list(map(heading_key, table.header))
    if once_a_round and wanted and "line" in headings and any("final" in h for h in headings):
        notes.append("A deal that is repeated for each line of its round is counted once.")
        yield from _once_a_round(table, wanted, headings.index("line"))
    else:
        yield from ((number, _only_cards(table, text)) for number, text in _some_blocks(table))


def _some_blocks(table: HeadedTable) -> Blocks:
    is_empty = True
    for number, text in table.blocks:
        if text:
            is_empty = False
            yield number, text
    if is_empty:
        raise VpaError(f"{table.name} has no cards near its top; write a hand on each line")


def _hand_on(line: str, read: HandReader) -> list[int]:
    line = line.partition("#")[0].strip()
    if cell := re.fullmatch(f'({OPEN_CELL})"[,;|\\t]*', line):  # a spreadsheet's quotes, not suits
        line = cell[1][1:].replace('""', '"')
    with suppress(VpaError):
        return read(line)  # `2,c,3,d` starts like a serial number
    if (count := len(_ANY_CARD.findall(line))) > 5:
        raise VpaError(
            f"a hand has 5 cards, not {count}. To grade holds, put them in a column of "
            "their own, under a header such as hand,hold"
        )
    return read(_SERIAL_NUMBER.sub("", line))


def _hands_in(
    table: HeadedTable, first_line: int, text: str, pack: Pack, read: HandReader
) -> tuple[Array, list[int]]:
    """The hands of a block, a row per position, and the number of each one's line."""
    text = _only_cards(table, text)
    cards, keep = plain_hands(text, pack)
    lines = [] if keep.all() else text.split("\n")
    for place in np.flatnonzero(~keep).tolist():
        if not is_blank(lines[place]):
            with located(table.name, first_line + place):
                cards[:, place] = _hand_on(lines[place], read)
            keep[place] = True
    return cards[:, keep], (first_line + np.flatnonzero(keep)).tolist()


def _holds_in(
    table: HeadedTable, first_line: int, text: str, numbers: Sequence[int], wanted: list[int]
) -> list[str]:
    """The text of the hold on each of those lines of a block."""
    width, lines, holds = len(table.header), text.split("\n"), []
    for number in numbers:
        cells = cells_of(lines[number - first_line], table.separator) + [""] * width
        if wanted == [width - 1]:  # it may be Ah,Qh with no quotes around it
            cells[width - 1] = " ".join(cells[width - 1 :])
        elif any(map(str.strip, cells[width:])):
            with located(table.name, number):
                raise VpaError("it has more cells than the header; put its hold in quotes")
        typed = [cells[at].partition("#")[0].strip() for at in wanted]
        holds.append(" ".join(each or "-" for each in typed) if typed[1:] else typed[0])
    return holds


def _plain_block(table: HeadedTable, columns: list[list[str]], pack: Pack) -> Array | None:
    """The hands, if every line of these whole columns has one in two-letter cards."""
    if not columns:
        return None
    rows = zip(*(columns[at] for at in card_columns(table.header)), strict=True)
    cards, is_plain = plain_hands("\n".join([*map(" ".join, rows), ""]), pack)
    return cards if is_plain.all() else None


def read_hands(
    source: FileName, pack: Pack, read: HandReader, notes: list[str], *, with_holds: bool
) -> Iterator[HandBlock]:
    """Remarks are added to `notes`."""
    table = read_table(source, _heads_cards, notes, is_row=_holds_cards)
    with located(table.name, table.line):
        wanted = hold_columns(table.header) if with_holds else []
    reader = HoldReader(table.header[wanted[0]], pack, notes) if wanted else None
    for first_line, text in _some_blocks(table):
        columns = table.whole_columns(text)
        numbers: Sequence[int]
        if (cards := _plain_block(table, columns, pack)) is None:
            cards, numbers = _hands_in(table, first_line, text, pack, read)
        else:
            numbers = range(first_line, first_line + cards.shape[1])
        if numbers and reader:
            if len(wanted) == 1 and columns and len(columns[0]) == len(numbers):
                typed = list(map(str.strip, columns[wanted[0]]))
            else:
                typed = _holds_in(table, first_line, text, numbers, wanted)
            holds = reader.masks(typed, cards, partial(located, table.name), numbers)
            yield HandBlock(cards, holds)
        elif numbers:
            yield HandBlock(cards)
