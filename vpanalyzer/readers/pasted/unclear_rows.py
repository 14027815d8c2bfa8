"""What only the whole table can settle about a row's name.

Rows that cannot be read at all are named where the column of pays is just one catalog table's.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from vpanalyzer.cards import DEUCE, RANK_OF_WORD, RANK_PLURALS, WHEEL
from vpanalyzer.errors import Faults, VpaError, quoted
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import VARIED_ROWS, Family, Pays
from vpanalyzer.readers.pasted.other_lines import is_total_or_loser
from vpanalyzer.readers.pasted.rows import (
    Line,
    RowLine,
    find_rows,
    has_letter,
    is_number,
    peeled,
    rule_of,
    rules_named_in,
)
from vpanalyzer.readers.pasted.titles import claims_in
from vpanalyzer.readers.plausibility import award_per_coin, bet_behind
from vpanalyzer.rules.row_doubts import name_doubt, pair_doubt
from vpanalyzer.rules.row_names import parse_row, parse_row_among
from vpanalyzer.rules.rule import ALL_RANKS, SET_OF_SIZE, Category, Rule
from vpanalyzer.rules.schedule import check_row_count

_N_OF_A_KIND = r"(?i)^(?P<before>\W*)(?P<count>[345]) ?k(?![\w/&+]|[,-][a-z]| ?(?:w/|with|\+))"
_PUSH = r"(?i)\b(?:push(?:es)?|even money|(?:your )?(?:money|bet) back|returns your bet)\W*$"
_TWO_HANDS = r" ?[/&,] ?| or "
_REPEATS_OF_ANOTHER_GAME = 4

_FEWEST_ROWS = 9  # that a catalog table has
_MOST_ABOVE_ROWS = 3
_WHOLE_NUMBER = r"\d{1,3}(?:[,. ]\d{3})+|\d{1,9}"
_RANK_WORD = rf"\b(?:10|[2-9])(?=s?\b)|\b(?:{'|'.join(RANK_PLURALS)})\b"
# Tens and kings in German, French, Spanish and Italian.
_OTHER_RANKS_ABROAD = r"(?i)\b(?:zehn|dix|die[cz]|k[öo]nig|rois?\b|rey|re\b)"
# A name that holds another pay, as `Flush 6, was` does.
_PAY_AFTER_A_WORD, _PAY_BEYOND_RANKS = r"[^\W\d]\W+\d+\b", r"\b(?!10\b|234\b)\d\d+\b"
_COUNT_OF_CARDS = r"^\W*[2-5]\s+(?=\w)"


def with_kinds_spelled_out(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """`4K` is four of a kind where no other row pays the ordinary ranks; else it may be kings."""
    rules = [row.rule for row in find_rows(lines).values()]
    # Bonus games pay ace to five apart.
    paid = {rule.category for rule in rules if not rule.ranks <= WHEEL}
    spelled = list(lines)
    for index, line in enumerate(lines):
        column = next((at for at, cell in enumerate(line.cells) if has_letter(cell)), 0)
        found = re.match(_N_OF_A_KIND, line.cells[column]) if line.cells else None
        if found and not line.mark and SET_OF_SIZE[int(found["count"])] not in paid:
            cells, kind = list(line.cells), f"{found['count']} of a kind"
            cells[column] = found["before"] + kind + cells[column][found.end() :]
            spelled[index] = line._replace(cells=cells)
            notes.append(line.note(f"{found['count']}K is read as {kind}, not as kings."))
    return spelled


def with_short_rows_in_full(lines: Sequence[Line]) -> list[Line]:
    """`Two pair: push` pays 1, and `Four of a kind / Full house 4` is two rows.

    Such words about a hand that has its own row are only a remark.
    """
    rows = find_rows(lines)
    paid = {row.rule.category for row in rows.values() if row.rule.ranks != {DEUCE}}
    spelled = []
    for index, line in enumerate(lines):
        ways = [line]
        if re.search(_PUSH, line.text):
            ways = [line._replace(cells=[re.sub(_PUSH, "1", line.text)])]
        elif (numbers := peeled(line.text)) and re.search(_TWO_HANDS, numbers[-1].before):
            names, pays = numbers[-1]
            ways = [line._replace(cells=[name, *pays]) for name in re.split(_TWO_HANDS, names)]
        new = {row.rule.category for row in find_rows(ways).values()} - paid
        spelled += ways if index not in rows and len(new) == len(ways) else [line]
    return spelled


def with_titled_rows(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """`Pair`, `High pair` and `Pair of jacks` are the lowest row of the game that the title names.

    With no other pair, `Aces/Kings` is a pair too. `Aces w/ kicker` is that game's quads.
    """
    rows = find_rows(lines)
    first_row = min(rows, default=0)
    families = [claim.named.family for claim in claims_in(lines[:first_row]) if claim.named]
    lowest_rows = {family.rows[-1] for family in families}
    titled = lowest_rows.pop() if len(lowest_rows) == 1 else ""
    titled_rules = list({parse_row(row) for family in families for row in family.rows})
    spelled = list(lines)
    for index, line in enumerate(lines):
        if line.mark or index < first_row:
            continue
        others = (row.rule.category for at, row in rows.items() if at != index)
        name = line.cells[0] if line.cells[1:] else next(reversed(peeled(line.text)), ("",))[0]
        row = None if Category.PAIR in others else _pair_meant(name.strip(" -*•:"), titled)
        if not row and peeled(line.text) and (index not in rows or name_doubt(name)):
            with suppress(VpaError):
                rule = parse_row_among(name.strip(" -*•:"), titled_rules)
                row = None if rule == rule_of(name) else rule.name
        if row:
            spelled[index] = line.renamed(name, row)
            notes.append(line.note(f"{quoted(name)} is read as {row}."))
    return spelled


def _pair_meant(name: str, titled: str) -> str | None:
    if titled.endswith(" or better"):
        some_pair = rf"(?i)(?:a |one |1 |high |paying )?pair(?: of {titled.split()[0]})?"
        if re.fullmatch(some_pair, name):
            return titled
    listed = None if rule_of(name) else rule_of(f"pair of {name}")
    return listed.name if listed and listed.is_or_better and len(listed.ranks) > 1 else None


def check_rows(rows: Sequence[RowLine], faults: Faults) -> None:
    """Each must be clear, and have one line to itself."""
    if not rows:
        return
    _check_one_game(rows)
    check_row_count(len(rows))
    first_rows = {row.rule: row for row in reversed(rows)}
    for row in rows:
        with faults.at(row.line.number):
            if (first := first_rows[row.rule]) is not row:
                raise VpaError(
                    f"{row.rule.name} is listed twice, here and on line {first.line.number}"
                )
            if doubt := name_doubt(row.name) or pair_doubt(row.rule, first_rows):
                raise VpaError(doubt)
            _check_cells_beside_name(row)


def _check_one_game(rows: Sequence[RowLine]) -> None:
    rules = [row.rule for row in rows]
    repeats = [count for count in Counter(rules).values() if count > 1]
    if len(repeats) >= _REPEATS_OF_ANOTHER_GAME:
        again = next(row for at, row in enumerate(rows) if row.rule in rules[:at])
        raise VpaError(
            f"this holds {max(repeats)} games, since the rows are listed twice or more from "
            f"line {again.line.number} on; keep one"
        )


def _check_cells_beside_name(row: RowLine) -> None:
    for column, cell in enumerate(row.cells):
        if column == row.name_column or not has_letter(cell) or is_number(cell):
            continue
        is_later = column > row.name_column and len(row.numbers) > 1
        if is_later and rule_of(cell) not in (None, row.rule):
            raise VpaError(f"{quoted(cell)} needs a line of its own")
        is_next = abs(column - row.name_column) == 1
        names = (f"{row.name} {cell}", f"{row.name} with {cell}", f"{cell} {row.name}")
        if is_next and any(rule_of(name) not in (None, row.rule) for name in names):
            raise VpaError(f"{quoted(cell)} may be part of the row's name; put that in one cell")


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
    families = [family for family in families if len(family.rows) == len(entries)]
    exact = {
        family.id: rows
        for family in families
        for table in family.tables
        if (rows := _naming(entries, pays, family, family.pays_of(table)))
    }
    if len(exact) != 1:
        return None
    ((found, rows),) = exact.items()
    varied = {row: pay for row, pay in zip(rows, pays, strict=True) if row in VARIED_ROWS}
    rivals = (
        _naming(entries, pays, family, family.pays_of(table) | varied)
        for family in families
        if family.id != found and _could_pay(family, varied)
        for table in family.tables
    )
    return None if any(rivals) else rows


def _could_pay(family: Family, pays: Pays) -> bool:
    return all(pay <= max(family.known_pays(row)) + 1 for row, pay in pays.items())


def _naming(
    entries: Sequence[_Entry], pays: list[Fraction], family: Family, table: Pays
) -> list[str] | None:
    """The row of the table for each entry, if it has just these pays and no name disagrees."""
    if sorted(map(float, table.values())) != sorted(map(float, pays)):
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
        return family.row_for(entry.rule) == row or is_the_rest
    if row == "jacks or better" and re.search(_OTHER_RANKS_ABROAD, entry.name):
        return False
    has_own_ranks = rule.ranks != ALL_RANKS or rule.kickers
    if re.search(_PAY_BEYOND_RANKS if has_own_ranks else _PAY_AFTER_A_WORD, entry.name):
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
            renamed[entry.at] = lines[entry.at].renamed(entry.name, row)
            readings.append(f"{quoted(entry.name)} as {row}")
    if readings:
        notes.append(
            f"only one catalog table has these pays. By it, vpa reads {', '.join(readings)}."
        )
    return renamed
