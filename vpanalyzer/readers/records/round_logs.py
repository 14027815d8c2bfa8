"""A game's log of its rounds: the deal, the hold, the final hand and the pay of each."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.cards import CARD_NAMES, JOKER, Pack, card_names, parse_hold, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import counted, parse_number
from vpanalyzer.readers.records.headed_tables import column_headed, read_table
from vpanalyzer.readers.text_files import FileName, source_name

RoundLog = FileName | Iterable[Mapping[str, Any] | Sequence[Any]]

# Each column, and its other headings in lower case without spaces or marks.
_COLUMNS = {
    "deal": ("dealt", "dealthand", "dealtcards"),
    "hold": ("held", "heldcards"),
    "final": ("finalhand", "finalcards"),
    "pay": ("paid", "paypercoin"),
}
_NEEDED = "deal, hold, final and pay"
_BLOCK = 4096
_NATURAL_CARDS = {name: card for card, name in enumerate(CARD_NAMES[:JOKER])}


class RoundBlock(NamedTuple):
    """Rounds as arrays. Of two jokers in one hand, the second is JOKER + 1."""

    places: Sequence[str]  # such as "line 7"
    deals: Array  # (rounds, 5) uint8
    holds: Array  # (rounds,) uint8, where bit i keeps card i of the deal
    finals: Array  # (rounds, 5) uint8; a faulty game may show a card twice
    pays: Array  # (rounds,) floats


def _column(heading: str) -> str | None:
    return column_headed(heading, _COLUMNS)


def _file_rows(source: FileName, notes: list[str]) -> Iterator[tuple[int, Sequence[Any]]]:
    """Each round's line, and its four cells in the order of _COLUMNS."""
    table = read_table(source, lambda cells: len(_COLUMNS.keys() & map(_column, cells)), notes)
    header, names = table.header, list(map(_column, table.header))
    with located(table.name):
        if missing := next((name for name in _COLUMNS if name not in names), None):
            raise VpaError(f"no column is headed '{missing}'; a log of rounds needs {_NEEDED}")
        if repeated := next((name for name in _COLUMNS if names.count(name) > 1), None):
            raise VpaError(f"two columns are headed '{repeated}'", line=table.line)
    wanted = [names.index(name) for name in _COLUMNS]
    if others := [quoted(cell) for cell in header if cell and not _column(cell)]:
        notes.append(f"Only {_NEEDED} are read, and not {', '.join(others)}.")
    for line, cells in table.rows():
        if cells[0].startswith("#") and not re.fullmatch(r"#\d*", cells[0]):
            continue
        if any(cells[len(header) :]) or len(cells) <= max(wanted):
            raise VpaError(
                f"this has {counted(len(cells), 'cell')}, not {len(header)}; "
                "give every cell, with quotes around any that has a comma"
            ).at(table.name, line)
        yield line, [cells[at] for at in wanted]


def _listed_rows(log: Iterable[Any]) -> Iterator[tuple[int, Sequence[Any]]]:
    for number, row in enumerate(log, 1):
        cells = row
        if isinstance(row, Mapping):
            cells = [row[name] for name in _COLUMNS if name in row]
        if not isinstance(cells, list | tuple) or len(cells) != len(_COLUMNS):
            raise VpaError(f"round {number}: give a dict or tuple of {_NEEDED}, not {quoted(row)}")
        yield number, cells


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


def _plain_round(deal: Any, hold: Any, final: Any) -> tuple[list[int], int, list[int]] | None:
    """A shortcut for cards that are written as vpa writes them. None for anything else."""
    try:
        dealt, held, shown = deal.split(), hold.split(), final.split()
        kept = sum({1 << dealt.index(card) for card in held})
        cards = [_NATURAL_CARDS[card] for card in dealt + shown]
    except (AttributeError, KeyError, ValueError):
        return None
    if len(set(dealt)) == len(dealt) == len(shown) == 5 and kept.bit_count() == len(held):
        return cards[:5], kept, cards[5:]
    return None


def _round(deal: Any, hold: Any, final: Any, pack: Pack) -> tuple[list[int], int, list[int]]:
    with located("the deal"):
        cards = pack.parse_hand(deal)
    with located("the hold"):
        kept = parse_hold(hold, pack.names(cards))
    with located("the final hand"):
        return cards, kept, _final(final, pack)


def read_rounds(log: RoundLog, pack: Pack, notes: list[str]) -> Iterator[RoundBlock]:
    """A log of any size, in blocks. Remarks on a file are added to `notes`."""
    if isinstance(log, str | PathLike):
        rows, file = _file_rows(log, notes), source_name(log)
    elif isinstance(log, Iterable) and not isinstance(log, bytes | bytearray):
        rows, file = _listed_rows(log), ""
    else:
        raise VpaError(f"a log is a file or a list of rounds, not {quoted(log)}")
    while block := list(islice(rows, _BLOCK)):
        rounds = []
        for number, (deal, hold, final, pay) in block:
            place = f"line {number}" if file else f"round {number}"
            try:
                played = _plain_round(deal, hold, final) or _round(deal, hold, final, pack)
                paid = float(pay) if isinstance(pay, Fraction) else _pay(str(pay))
                rounds.append((place, *played, paid))
            except VpaError as error:
                raise error.at(file, number if file else place) from None
        places, deals, holds, finals, pays = zip(*rounds, strict=True)
        yield RoundBlock(
            places,
            deals=np.array(deals, np.uint8),
            holds=np.array(holds, np.uint8),
            finals=np.array(finals, np.uint8),
            pays=np.array(pays),
        )
