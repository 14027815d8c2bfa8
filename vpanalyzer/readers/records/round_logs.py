"""A game's log of its rounds: the deal, the hold, the final hands and the pays of each.

The lines of a multi-play round may each have a row, or numbered columns, or share one cell.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import nan
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.cards import CARD_NAMES, JOKER, Pack, card_names, parse_hold, read_cards
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import counted, parse_number
from vpanalyzer.readers.records.headed_tables import (
    HeadedTable,
    column_headed,
    heading_key,
    read_table,
)
from vpanalyzer.readers.text_files import FileName, source_name

RoundLog = FileName | Iterable[Mapping[str, Any] | Sequence[Any]]

# Each column, and its other headings in lower case without spaces or marks.
_COLUMNS = {
    "deal": ("dealt", "dealthand", "dealtcards"),
    "hold": ("held", "heldcards"),
    "final": ("finalhand", "finalcards", "finals", "finalhands"),
    "pay": ("paid", "paypercoin", "pays", "totalpay"),
}
_NEEDED = "deal, hold, final and pay"
_BLOCK = 4096  # final hands, and the rest of the last round
_BETWEEN_PAYS = r"[\s|;/]+|,(?=\s)"  # a bare comma may be part of a number
_NATURAL_CARDS = {name: card for card, name in enumerate(CARD_NAMES[:JOKER])}


class RoundBlock(NamedTuple):
    """Whole rounds as arrays, with an entry for each final hand.

    Of two jokers in one hand, the second is JOKER + 1.
    """

    places: Sequence[str]  # such as "line 7"
    deals: Array  # (hands, 5) uint8
    holds: Array  # (hands,) uint8, where bit i keeps card i of the deal
    finals: Array  # (hands, 5) uint8; a faulty game may show a card twice
    pays: Array  # (hands,) floats; NaN where the last pay given covers this hand too
    earlier: Array  # (hands,) ints: how many hands of its round come before it


class _Hand(NamedTuple):
    place: str
    deal: list[int]
    hold: int
    final: list[int]
    pay: float
    earlier: int


class _Row(NamedTuple):
    number: int
    deal: Any
    hold: Any
    final: Any
    pay: Any
    column: str = ""  # the number in the heading of its final hand


def _column(heading: str) -> tuple[str, str]:
    """Its name, and the number of its line: `Line 2 pay` is ("pay", "2"). "" where it has none."""
    if found := re.fullmatch(r"(\D*?)(?:line|hand)?(\d+)(\D*)", heading_key(heading)):
        name = column_headed(found[1] + found[3], _COLUMNS)
        return (name, str(int(found[2]))) if name in ("final", "pay") else ("", "")
    return column_headed(heading, _COLUMNS) or "", ""


def _wanted_columns(table: HeadedTable) -> dict[tuple[str, str], int]:
    """The place of each column that is read. Where lines are numbered, a plain pay is the total."""
    named = [_column(cell) for cell in table.header]
    lines = [] if ("final", "") in named else [line for name, line in named if name == "final"]
    lines.sort(key=int)
    has_own_pays = any(name == "pay" and line for name, line in named) and lines
    wanted = [("deal", ""), ("hold", ""), *(("final", line) for line in lines or [""])]
    wanted += [("pay", line) for line in (lines if has_own_pays else [""])]
    with located(table.name):
        for column in wanted:
            heading = " ".join(column).strip()
            if column not in named:
                raise VpaError(f"no column is headed '{heading}'; a log of rounds needs {_NEEDED}")
            if named.count(column) > 1:
                raise VpaError(f"two columns are headed '{heading}'", line=table.line)
    return {column: named.index(column) for column in wanted}


def _file_rows(source: FileName, notes: list[str]) -> Iterator[_Row]:
    """A row with numbered columns comes once for each line that it played."""
    table = read_table(source, lambda cells: len({_column(c)[0] for c in cells} - {""}), notes)
    header, wanted = table.header, _wanted_columns(table)
    if others := [quoted(c) for at, c in enumerate(header) if c and at not in wanted.values()]:
        notes.append(f"Only {_NEEDED} are read, and not {', '.join(others)}.")
    (_, deal), (_, hold), *_ = wanted.items()
    lines = [(n, at, wanted.get(("pay", n))) for (name, n), at in wanted.items() if name == "final"]
    total, last = wanted.get(("pay", "")), max(wanted.values())
    for number, cells in table.rows():
        if cells[0].startswith("#") and not re.fullmatch(r"#\d*", cells[0]):
            continue
        if any(cells[len(header) :]) or len(cells) <= last:
            raise VpaError(
                f"this has {counted(len(cells), 'cell')}, not {len(header)}; "
                "give every cell, with quotes around any that has a comma"
            ).at(table.name, number)
        for at, (column, final, own_pay) in enumerate(lines):
            pay = total if own_pay is None and not at else own_pay
            paid = "" if pay is None else cells[pay]
            if cells[final] or paid.strip("0.,") or not at:  # or else the line was not played
                yield _Row(number, cells[deal], cells[hold], cells[final], paid, column)


def _listed_rows(log: Iterable[Any]) -> Iterator[_Row]:
    for number, row in enumerate(log, 1):
        cells = row
        if isinstance(row, Mapping):
            cells = [row[name] for name in _COLUMNS if name in row]
        if not isinstance(cells, list | tuple) or len(cells) != len(_COLUMNS):
            raise VpaError(f"round {number}: give a dict or tuple of {_NEEDED}, not {quoted(row)}")
        yield _Row(number, *cells)


@lru_cache(maxsize=256)
def _pay(text: str) -> float:
    # 47,8 has a decimal comma, but 4,000 stays as it is.
    return float(parse_number(re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", text), "the pay"))


def _final(typed: Any, pack: Pack) -> list[int]:
    cards = read_cards(typed)
    naturals = [card for card in cards if card != JOKER]
    has_a_card_twice = len(set(naturals)) < len(naturals)
    if has_a_card_twice and len(cards) == 5:  # the game's fault, and not the log's
        return [pack.parse(name)[0] for name in card_names(cards)]
    return pack.parse_hand(typed)


def _plain_round(deal: Any, hold: Any, final: Any) -> tuple[list[int], int, list[list[int]]] | None:
    """A shortcut for cards that are written as vpa writes them. None for anything else."""
    try:
        dealt, held, shown = deal.split(), hold.split(), final.split()
        kept = sum({1 << dealt.index(card) for card in held})
        cards = [_NATURAL_CARDS[card] for card in dealt + shown]
    except (AttributeError, KeyError, ValueError):
        return None
    if len(set(dealt)) == len(dealt) == len(shown) == 5 and kept.bit_count() == len(held):
        return cards[:5], kept, [cards[5:]]
    return None


def _finals(typed: Any, pack: Pack) -> list[list[int]]:
    names = card_names(read_cards(typed))
    if len(names) % 5 or not names:
        raise VpaError(f"a hand has 5 cards, not {len(names)}; write it like As Td 7c 7h 2s")
    return [_final(names[at : at + 5], pack) for at in range(0, len(names), 5)]


def _cards(row: _Row, pack: Pack) -> tuple[list[int], int, list[list[int]]]:
    if plain := _plain_round(row.deal, row.hold, row.final):
        return plain
    with located("the deal"):
        cards = pack.parse_hand(row.deal)
    with located("the hold"):
        kept = parse_hold(row.hold, pack.names(cards))
    with located(f"final hand {row.column}" if row.column else "the final hand"):
        return cards, kept, _finals(row.final, pack)


def _pays(typed: Any, hands: int) -> list[float]:
    """One for each hand, or their total."""
    given = typed if isinstance(typed, list | tuple | np.ndarray) else [typed]
    if hands > 1 and isinstance(typed, str):
        given = list(filter(None, re.split(_BETWEEN_PAYS, typed.strip("[]()"))))
    if len(given) not in (1, hands):
        raise VpaError(
            f"this has {counted(hands, 'final hand')} and {counted(len(given), 'pay')}; "
            "give a pay for each, or their total"
        )
    pays = [float(pay) if isinstance(pay, Fraction) else _pay(str(pay)) for pay in given]
    return pays + [nan] * (hands - len(pays))


def _is_empty(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell)


def _hands(rows: Iterator[_Row], file: str, pack: Pack) -> Iterator[_Hand]:
    """A row is another line of the last round if it has that deal and hold, or has neither."""
    last: _Hand | None = None
    for row in rows:
        place = f"line {row.number}" if file else f"round {row.number}"
        try:
            if last and _is_empty(row.deal) and _is_empty(row.hold):
                dealt = pack.names(last.deal)
                held = " ".join(dealt[at] for at in positions(last.hold))
                row = row._replace(deal=" ".join(dealt), hold=held)
            deal, hold, finals = _cards(row, pack)
            earlier = last.earlier + 1 if last and (deal, hold) == (last.deal, last.hold) else 0
            is_covered = earlier and _is_empty(row.pay)
            pays = [nan] * len(finals) if is_covered else _pays(row.pay, len(finals))
        except VpaError as error:
            raise error.at(file, row.number if file else place) from None
        for at, (final, pay) in enumerate(zip(finals, pays, strict=True)):
            which = row.column or (at + 1 if len(finals) > 1 else "")
            own_place = f"{place}, final hand {which}" if which else place
            last = _Hand(own_place, deal, hold, final, pay, earlier + at)
            yield last


def _as_block(hands: list[_Hand]) -> RoundBlock:
    places, *cards, pays, earlier = zip(*hands, strict=True)
    deals, holds, finals = (np.array(each, np.uint8) for each in cards)
    return RoundBlock(places, deals, holds, finals, np.array(pays), np.array(earlier))


def read_rounds(log: RoundLog, pack: Pack, notes: list[str]) -> Iterator[RoundBlock]:
    """A log of any size, in blocks. Remarks on a file are added to `notes`."""
    if isinstance(log, str | PathLike):
        rows, file = _file_rows(log, notes), source_name(log)
    elif isinstance(log, Iterable) and not isinstance(log, bytes | bytearray):
        rows, file = _listed_rows(log), ""
    else:
        raise VpaError(f"a log is a file or a list of rounds, not {quoted(log)}")
    block: list[_Hand] = []
    for hand in _hands(rows, file, pack):
        if len(block) >= _BLOCK and not hand.earlier:
            yield _as_block(block)
            block = []
        block.append(hand)
    if block:
        yield _as_block(block)
