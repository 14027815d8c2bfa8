"""A player's list of machines: a CSV file or a workbook, with a machine on each row."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vpanalyzer.errors import Faults, VpaError, quoted
from vpanalyzer.quantities import DOTTED_THOUSANDS
from vpanalyzer.readers.records.headings import CELL_SEPARATORS, MOST_TITLES
from vpanalyzer.readers.records.machine_headings import (
    NUMBER_TERMS,
    TERMS,
    Column,
    read_heading,
    term_headed,
)
from vpanalyzer.readers.text_files import XLSX_SIGNATURE, FileName, decode, read_small

MOST_MACHINES = 1000
_DECIMAL_COMMA = r"(?<=\d),(?=\d\d?(?![\d.,]))|(?<=(?<![\d.,])0),(?=\d)"

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line


class ListedMachine(NamedTuple):
    line: int
    terms: dict[str, str]  # the cells of TERMS that are not empty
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
    columns = _columns(rows[place][0], header, below)
    return [_machine(number, cells, columns) for number, cells in below]


def _columns(line: int, header: Sequence[str], below: Rows) -> list[Column]:
    columns: list[Column] = []
    with Faults() as faults:
        for at, heading in enumerate(header):
            with faults.at(f"line {line}"):
                if any(any(cells[at : at + 1]) for _, cells in below):
                    column = read_heading(heading or f"column {at + 1}")
                else:
                    column = Column(term_headed(heading) or heading)
                if column.name and column in columns:
                    first = quoted(header[columns.index(column)])
                    raise VpaError(f"two columns mean the same: {first} and {quoted(heading)}")
                columns.append(column)
    return columns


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


def _header_place(rows: Rows) -> int | None:
    places = [
        at for at, (_, cells) in enumerate(rows[:MOST_TITLES]) if "game" in map(term_headed, cells)
    ]
    # A title may be the one word `Games`.
    return max(places, key=lambda at: (sum(map(bool, rows[at][1])), -at), default=None)


def _machine(number: int, cells: Sequence[str], columns: list[Column]) -> ListedMachine:
    parts: dict[str, list[str]] = defaultdict(list)
    others = {}
    for (name, row), cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        if name in TERMS and cell.strip("-–—"):
            if name in NUMBER_TERMS:  # 0,25 is a quarter, but 2,500 stays as it is
                cell = re.sub(_DECIMAL_COMMA, ".", cell)
            parts[name].append(f"{row}={cell}" if row else cell)
        elif name and name not in TERMS:
            others[name] = cell
    terms = {name: "; ".join(texts) for name, texts in parts.items()}
    in_thousands = " ".join(terms.get(name, "") for name in ("speed", "meter", "handpay"))
    fault = None
    if any(cells[len(columns) :]):
        fault = "this has more cells than the header; put quotes around a cell that has a comma"
    elif "game" not in terms:
        fault = "the game is missing"
    elif dotted := re.search(DOTTED_THOUSANDS, in_thousands):
        fault = f"{quoted(dotted[0])} is unclear; write thousands with no point"
    return ListedMachine(number, terms, others, fault)
