"""What only the whole table can settle about a row's name."""

import re
from collections import Counter
from collections.abc import Sequence

from vpanalyzer.cards import ACE
from vpanalyzer.errors import Faults, VpaError, quoted
from vpanalyzer.readers.pasted.cells import Line, RowLine, has_letter, is_number, rule_of
from vpanalyzer.readers.pasted.rows import find_rows, peeled
from vpanalyzer.readers.pasted.titles import claims_in
from vpanalyzer.rules.row_doubts import kicker_doubt, pair_doubt
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import check_row_count

_N_OF_A_KIND = r"(?i)^(?P<before>\W*)(?P<count>[345]) ?k(?![\w/&+]|[,-][a-z]| ?(?:w/|with|\+))"
_KIND_OF_COUNT = {
    "3": Category.THREE_OF_A_KIND,
    "4": Category.FOUR_OF_A_KIND,
    "5": Category.FIVE_OF_A_KIND,
}
_BONUS_RANKS = frozenset({ACE, 0, 1, 2, 3})  # ace to five, which bonus games pay apart
_REPEATS_OF_ANOTHER_GAME = 4


def with_kinds_spelled_out(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """`4K` is four of a kind where no other row pays the ordinary ranks; else it may be kings."""
    rules = [row.rule for row in find_rows(lines).values()]
    paid = {rule.category for rule in rules if not rule.ranks <= _BONUS_RANKS}
    spelled = list(lines)
    for index, line in enumerate(lines):
        column = next((at for at, cell in enumerate(line.cells) if has_letter(cell)), 0)
        found = re.match(_N_OF_A_KIND, line.cells[column]) if line.cells else None
        if found and not line.mark and _KIND_OF_COUNT[found["count"]] not in paid:
            cells, kind = list(line.cells), f"{found['count']} of a kind"
            cells[column] = found["before"] + kind + cells[column][found.end() :]
            spelled[index] = line._replace(cells=cells)
            notes.append(f"line {line.number}: {found['count']}K is read as {kind}, not as kings.")
    return spelled


def with_pair_spelled_out(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """`Pair`, `High pair` and `Pair of jacks` are the lowest row of the game that the title names.

    With no other pair, `Aces/Kings` is a pair too.
    """
    rows = find_rows(lines)
    claims = claims_in(lines[: min(rows, default=0)])
    lowest_rows = {claim.named.family.rows[-1] for claim in claims if claim.named}
    titled = lowest_rows.pop() if len(lowest_rows) == 1 else ""
    spelled = list(lines)
    for index, line in enumerate(lines):
        others = (row.rule.category for at, row in rows.items() if at != index)
        if line.mark or Category.PAIR in others or index < min(rows, default=0):
            continue
        name = line.cells[0] if line.cells[1:] else next(reversed(peeled(line.text)), ("",))[0]
        if row := _pair_meant(name.strip(" -*•:"), titled):
            spelled[index] = line._replace(
                cells=[cell.replace(name, row, 1) for cell in line.cells]
            )
            notes.append(f"{line.place}: {quoted(name)} is read as {row}.")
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
    first_lines = {row.rule: row for row in reversed(rows)}
    for row in rows:
        with faults.at(row.place):
            if first_lines[row.rule] is not row:
                raise VpaError(
                    f"{row.rule.name} is listed twice, here and on {first_lines[row.rule].place}"
                )
            if doubt := kicker_doubt(row.name) or pair_doubt(row.rule, first_lines):
                raise VpaError(doubt)
            _check_cells_beside_name(row)


def _check_one_game(rows: Sequence[RowLine]) -> None:
    listings = Counter(row.rule for row in rows)
    repeats = [count for count in listings.values() if count > 1]
    if len(repeats) >= _REPEATS_OF_ANOTHER_GAME:
        again = next(row for at, row in enumerate(rows) if row.rule in _rules(rows[:at]))
        raise VpaError(
            f"this holds {max(repeats)} games, since the rows are listed twice or more from "
            f"{again.place} on; keep one"
        )


def _rules(rows: Sequence[RowLine]) -> set[Rule]:
    return {row.rule for row in rows}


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
