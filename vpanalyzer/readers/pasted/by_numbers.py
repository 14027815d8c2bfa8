"""Naming the rows that cannot be read, where the column of pays is just one catalog table's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from vpanalyzer.cards import RANK_OF_WORD, RANK_PLURALS
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family
from vpanalyzer.readers.names.family_pays import (
    VARIED_ROWS,
    Pays,
    catalog_pays,
    family_row,
    pays_of,
)
from vpanalyzer.readers.pasted.cells import Line, RowLine, has_letter, is_number, rules_named_in
from vpanalyzer.readers.pasted.other_lines import is_total_or_loser
from vpanalyzer.readers.pasted.rows import find_rows, peeled
from vpanalyzer.readers.pasted.titles import claims_in
from vpanalyzer.readers.whole_bets import award_per_coin, bet_behind
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import ALL_RANKS, Rule

_FEWEST_ROWS = 9  # that a catalog table has
_MOST_ABOVE_ROWS = 3
_WHOLE_NUMBER = r"\d{1,3}(?:[,. ]\d{3})+|\d{1,9}"
_RANK_WORD = rf"\b(?:10|[2-9])(?=s?\b)|\b(?:{'|'.join(RANK_PLURALS)})\b"
# Tens and kings in German, French, Spanish and Italian.
_OTHER_RANKS_ABROAD = r"(?i)\b(?:zehn|dix|die[cz]|k[öo]nig|rois?\b|rey|re\b)"
_COUNT_OF_CARDS = r"^\W*[2-5]\s+(?=\w)"


class _Entry(NamedTuple):
    """A line with a name and numbers."""

    at: int  # its index among the lines
    name: str
    rule: Rule | None  # None if the name cannot be read
    numbers: list[str]


def with_rows_named(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """The lines, with the catalog's names in place of unread ones if that leaves no doubt."""
    entries = _entries(lines)
    if len(entries) < _FEWEST_ROWS or all(entry.rule for entry in entries):
        return lines
    # A title or a header may end in numbers too.
    unread_on_top = len(list(takewhile(lambda entry: not entry.rule, entries[:_MOST_ABOVE_ROWS])))
    for listed in (entries[start:] for start in range(unread_on_top + 1)):
        titled = [each for claim in claims_in(lines[: listed[0].at]) for each in claim.families]
        for pays in _columns(listed):
            if rows := _only_naming(listed, pays, titled or list(catalog.families())):
                return _renamed(lines, listed, rows, notes)
    return lines


def _entries(lines: Sequence[Line]) -> list[_Entry]:
    rows = find_rows(lines)
    ways = {index: _ways(index, line, rows.get(index)) for index, line in enumerate(lines)}
    counts = Counter(len(entry.numbers) for entries in ways.values() for entry in entries)
    # Every line with five numbers also ends in one, so the longer run wins a near tie.
    most = max(counts.values(), default=0)
    usual = max((length for length in counts if counts[length] >= most - 1), default=0)
    return [entry for entries in ways.values() for entry in entries if len(entry.numbers) == usual]


def _ways(index: int, line: Line, row: RowLine | None) -> list[_Entry]:
    if row:
        return [_Entry(index, row.name, row.rule, row.numbers)]
    if line.mark or is_total_or_loser(line):
        return []
    names = [cell for cell in line.cells if cell and not is_number(cell)]
    ways = [(names[0], list(filter(is_number, line.cells)))] if names and line.cells[1:] else []
    return [
        _Entry(index, name, None, numbers)
        for name, numbers in ways or peeled(line.text)
        if numbers and has_letter(name)
    ]


def _columns(entries: Sequence[_Entry]) -> Iterator[list[Fraction]]:
    """The last and the first column, per coin."""
    for column in (-1, 0):
        cells = [entry.numbers[column] for entry in entries]
        if all(re.fullmatch(_WHOLE_NUMBER, cell) for cell in cells):
            amounts = [Fraction(re.sub(r"\D", "", cell)) for cell in cells]
            bet = bet_behind(amounts)
            with suppress(VpaError):
                yield [award_per_coin(amount / bet, []) for amount in amounts]


def _only_naming(
    entries: Sequence[_Entry], pays: list[Fraction], families: list[Family]
) -> list[str] | None:
    """A row for each entry. The catalog lacks some tables, so no other family may be near."""
    exact = {
        family.id: rows
        for family in families
        for table in family.tables
        if (rows := _naming(entries, pays, family, pays_of(family, table)))
    }
    if len(exact) != 1:
        return None
    ((found, rows),) = exact.items()
    varied = {row: pay for row, pay in zip(rows, pays, strict=True) if row in VARIED_ROWS}
    rivals = (
        _naming(entries, pays, family, pays_of(family, table) | varied)
        for family in families
        if family.id != found and _could_pay(family, varied)
        for table in family.tables
    )
    return None if any(rivals) else rows


def _could_pay(family: Family, pays: Pays) -> bool:
    return all(pay <= max(catalog_pays(family, row)) + 1 for row, pay in pays.items())


def _naming(
    entries: Sequence[_Entry], pays: list[Fraction], family: Family, table: Pays
) -> list[str] | None:
    """The row of the table for each entry, if it has just these pays and no name disagrees."""
    if sorted(table.values()) != sorted(pays):
        return None
    left, rows = dict(table), {}
    for entry, pay in sorted(zip(entries, pays, strict=True), key=lambda pair: not pair[0].rule):
        row = next((row for row in left if left[row] == pay and _may_name(entry, family, row)), "")
        if not row:
            return None
        rows[entry.at] = row
        del left[row]
    return [rows[entry.at] for entry in entries]


def _may_name(entry: _Entry, family: Family, row: str) -> bool:
    rule = parse_row(row)
    if entry.rule:
        is_the_rest = entry.rule == Rule(rule.category) and len(rule.ranks) > len(ALL_RANKS) / 2
        return family_row(family, entry.rule) == row or is_the_rest
    if row == "jacks or better" and re.search(_OTHER_RANKS_ABROAD, entry.name):
        return False
    words = re.findall(_RANK_WORD, re.sub(_COUNT_OF_CARDS, "", entry.name.lower()))
    ranks = {RANK_OF_WORD[word] if word.isdigit() else RANK_PLURALS.index(word) for word in words}
    hands = {named.category for named in rules_named_in(entry.name)}
    return ranks <= rule.ranks | (rule.kickers or set()) and min(hands, default=0) <= rule.category


def _renamed(
    lines: Sequence[Line], entries: Sequence[_Entry], rows: list[str], notes: list[str]
) -> list[Line]:
    renamed, readings = list(lines), []
    for entry, row in zip(entries, rows, strict=True):
        if entry.rule is None:
            line = lines[entry.at]
            cells = [cell.replace(entry.name, row, 1) for cell in line.cells]
            renamed[entry.at] = line._replace(cells=cells)
            readings.append(f"{quoted(entry.name)} as {row}")
    if readings:
        notes.append(
            f"only one catalog table has these pays. By it, vpa reads {', '.join(readings)}."
        )
    return renamed
