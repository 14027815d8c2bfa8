"""A player's list of machines: a CSV file or a workbook, with a machine on each row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.quantities import DOTTED_THOUSANDS
from vpanalyzer.readers.headings import CELL_SEPARATORS, MOST_TITLES, column_headed, heading_key
from vpanalyzer.readers.text_files import XLSX_SIGNATURE, FileName, decode, read_small

MOST_MACHINES = 1000
# Each column, and its other headings in lower case without spaces or marks.
COLUMNS = {
    "game": ("games", "paytable"),
    "denom": ("denomination",),
    "lines": ("line", "plays"),
    "coins": ("coin",),
    "feature": (),
    "free_ride": ("freeride", "freerides"),
    "cashback": (),
    "meter": ("meters",),
    "pay": ("pays",),
    "strategy": (),
    "speed": ("handsperhour", "handsanhour", "hph"),
}
_DECIMAL_COMMA = r"(?<=\d),(?=\d\d?(?![\d.,]))|(?<=(?<![\d.,])0),(?=\d)"
_NUMBER_COLUMNS = ("denom", "cashback", "meter", "pay", "speed")
# A heading may state a unit only if it is the one in which its cells are read anyway.
_PER_HOUR = r"(?:hands)? ?(?:per |an |/)h(?:our|r)?"
_USUAL_UNIT = rf"[$€£%]?|money|dollars?|euros?|pounds?|percent|{_PER_HOUR}"
# Headings that may well be a term, but are too loose to be taken for one.
_NEAR_COLUMNS = {
    **dict.fromkeys(("progressive", "prog", "jackpot", "royal"), "meter"),
    **dict.fromkeys(("hands", "hand", "play", "multiplay"), "lines"),
    **dict.fromkeys(("multiplier", "points", "club", "slotclub", "comps", "cb"), "cashback"),
    **dict.fromkeys(("bet", "stake", "stakes", "credits", "coinsize", "coinvalue"), "denom"),
}
_OTHER_OPTIONS = ("handpay", "tax", "tip", "wild", "jokers", "hours", "bankroll")

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line


class ListedMachine(NamedTuple):
    line: int
    terms: dict[str, str]  # the cells of COLUMNS that are not empty
    others: dict[str, str]  # every other column, under its own heading
    fault: str | None = None


def read_machines(source: FileName, notes: list[str]) -> list[ListedMachine]:
    data = read_small(source, "list of machines")
    tables = [rows for rows in _readings(data) if _header_place(rows) is not None]
    if not tables:
        raise VpaError("no column is headed 'game'; a list of machines needs one")
    if data.startswith(XLSX_SIGNATURE) and len(tables) > 1:
        raise VpaError("several sheets have a column headed 'game'; keep one")
    rows = tables[0]
    place = _header_place(rows) or 0
    notes += [f"line {number}: skipped {quoted(' '.join(cells))}" for number, cells in rows[:place]]
    header, below = rows[place][1], [row for row in rows[place + 1 :] if row[1] != rows[place][1]]
    if not 1 <= len(below) <= MOST_MACHINES:
        raise VpaError(f"a list has from 1 to {MOST_MACHINES:,} machines, not {len(below):,}")
    notes += _heading_warnings(header)
    _refuse_other_units(header)
    is_used = [any(any(cells[at : at + 1]) for _, cells in below) for at in range(len(header))]
    names = [
        _column(cell) or cell or f"column {at + 1}" * is_used[at] for at, cell in enumerate(header)
    ]
    if repeated := next((name for name in names if name and names.count(name) > 1), None):
        raise VpaError(f"line {rows[place][0]}: two columns are headed {quoted(repeated)}")
    return [_machine(number, cells, names) for number, cells in below]


def _readings(data: bytes) -> Iterator[Rows]:
    """A workbook's sheets, or the text cut at each separator in turn."""
    if data.startswith(XLSX_SIGNATURE):
        from vpanalyzer.readers.pasted.workbooks import sheet_lines

        yield from ([(line.number, line.cells) for line in lines] for lines in sheet_lines(data))
        return
    text = decode(data)
    # With the wrong separator, a header of several columns is one cell, and that is not `game`.
    for separator in sorted(CELL_SEPARATORS, key=lambda each: -text.count(each)):
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise VpaError(f"line {reader.line_num}: {error}") from None
        yield [(number, cells) for number, cells in rows if re.search(r"\w", "".join(cells))]


def _column(heading: str) -> str | None:
    return column_headed(heading, COLUMNS)


def _header_place(rows: Rows) -> int | None:
    places = [
        at for at, (_, cells) in enumerate(rows[:MOST_TITLES]) if "game" in map(_column, cells)
    ]
    # A title may be the one word `Games`.
    return max(places, key=lambda at: (sum(map(bool, rows[at][1])), -at), default=None)


def _refuse_other_units(header: Sequence[str]) -> None:
    for heading in (cell for cell in header if _column(cell) in _NUMBER_COLUMNS):
        units = re.findall(r"(?<=\().*(?=\))|¢", heading.lower())
        if not all(re.fullmatch(_USUAL_UNIT, unit.strip()) for unit in units):
            raise VpaError(
                f"the heading {quoted(heading)} has a unit that vpa does not apply; leave it out, "
                "and write each cell in full, like 25c, 2310.50 or '1 per 500'"
            )


def _heading_warnings(header: Sequence[str]) -> Iterator[str]:
    for heading in (cell for cell in header if heading_key(cell) and not _column(cell)):
        key = heading_key(heading)
        start = f"Warning: the column {quoted(heading)} is carried only as text."
        if key in _OTHER_OPTIONS:
            yield f"{start} Give that as an option, for every machine."
        elif key in _NEAR_COLUMNS:
            yield f"{start} To have it counted, use a column headed '{_NEAR_COLUMNS[key]}'."
        elif (
            key not in ("name", "date")
            and len(key) > 4
            and (hint := suggestion(key, COLUMNS, cutoff=0.75))
        ):
            yield start + hint


def _machine(number: int, cells: Sequence[str], names: list[str]) -> ListedMachine:
    given = dict(zip(names, [*cells, *[""] * len(names)], strict=False))
    terms = {name: cell for name, cell in given.items() if name in COLUMNS and cell.strip("-–—")}
    for name in terms.keys() & _NUMBER_COLUMNS:  # 0,25 is a quarter, but 2,500 stays as it is
        terms[name] = re.sub(_DECIMAL_COMMA, ".", terms[name])
    others = {name: cell for name, cell in given.items() if name and name not in COLUMNS}
    fault = None
    if any(cells[len(names) :]):
        fault = "this has more cells than the header; put quotes around a cell that has a comma"
    elif "game" not in terms:
        fault = "the game is missing"
    elif dotted := re.search(DOTTED_THOUSANDS, f"{terms.get('speed')} {terms.get('meter')}"):
        fault = f"{quoted(dotted[0])} is unclear; write thousands with no point"
    return ListedMachine(number, terms, others, fault)
