"""A player's list of machines: a CSV file or a workbook, with a machine on each row."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from vpanalyzer.errors import Faults, VpaError, located, quoted
from vpanalyzer.quantities import DOTTED_THOUSANDS
from vpanalyzer.readers.names.feature_names import find_feature
from vpanalyzer.readers.names.name_parts import lines_named
from vpanalyzer.readers.records.headed_tables import HeadedTable, heading_key, read_table
from vpanalyzer.readers.records.machine_headings import PLACES, Column, MachineHeadings, is_note
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.readers.typed_options import Term

MOST_MACHINES = 1000
_DECIMAL_COMMA = r"(?<=\d),(?=\d\d?(?![\d.,]))|(?<=(?<![\d.,])0),(?=\d)"
_DATE = r"\d\d?[/-]\d\d?[/-](?:20)?[23]\d"
_NO_METER = ("none", "no", "n/a")
_BARE_SHARE = r"0?\.00+[1-9]\d*"  # a spreadsheet's 0.003 is 0.3%

Rows = Sequence[tuple[int, Sequence[str]]]  # each with the number of its line


class ListedMachine(NamedTuple):
    line: int
    terms: dict[str, str]  # the game's cell, and the terms' that are not empty
    others: dict[str, str]  # every other column, under its own heading
    fault: str | None = None


class KeptMachine(NamedTuple):
    """A row that has left its file: its cells that are not empty, by their headings."""

    terms: dict[str, str]  # with the game
    others: dict[str, str]  # the player's own, such as the casino


def read_machines(
    source: FileName, terms: Mapping[str, Term], notes: list[str]
) -> list[ListedMachine]:
    headings = MachineHeadings(terms)
    table = read_table(
        source, lambda cells: "game" in map(headings.term_headed, cells), notes, picks_sheet=True
    )
    below = list(islice(table.rows(), MOST_MACHINES + 1))
    with located(table.name):
        if not table.header:
            raise VpaError("no column is headed 'game'; a list of machines needs one")
        if not 1 <= len(below) <= MOST_MACHINES:
            found = "more" if below else "none"
            raise VpaError(f"a list has from 1 to {MOST_MACHINES:,} machines, and this has {found}")
        return listed_machines(headings, table, below)


def listed_machines(
    headings: MachineHeadings, table: HeadedTable, below: Rows, game: str | None = None
) -> list[ListedMachine]:
    """`game` is for the rows that name none."""
    columns = _columns(headings, table.line, table.header, below)
    return [_machine(headings, number, cells, columns, game) for number, cells in below]


def _columns(
    headings: MachineHeadings, line: int, header: Sequence[str], below: Rows
) -> list[Column]:
    columns: list[Column] = []
    with Faults() as faults:
        for at, heading in enumerate(header):
            with faults.at(line):
                if any(any(cells[at : at + 1]) for _, cells in below):
                    column = headings.read_heading(heading or f"column {at + 1}")
                else:
                    column = Column(headings.term_headed(heading) or heading)
                # Surveys put `Jacks or Better` under `Game`, and `9/6` under `Paytable`.
                if heading_key(heading) == "paytable":
                    column = column._replace(number="2")
                if column.name and column in columns:
                    first = quoted(header[columns.index(column)])
                    raise VpaError(f"two columns mean the same: {first} and {quoted(heading)}")
                columns.append(column)
    return columns


def _machine(
    headings: MachineHeadings,
    number: int,
    cells: Sequence[str],
    columns: list[Column],
    game: str | None,
) -> ListedMachine:
    parts: dict[str, list[str]] = defaultdict(list)
    others = {}
    for (name, row, _), cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        is_empty = not cell.strip("-–—") or (name == "meter" and cell.lower() in _NO_METER)
        if name in headings.spellings and not is_empty:
            if name in headings.amounts:  # 0,25 is a quarter, but 2,500 stays as it is
                cell = re.sub(_DECIMAL_COMMA, ".", cell)
            parts[name].append(f"{row}={cell}" if row else cell)
        elif name and name not in headings.spellings:
            others[name] = cell
    terms = {name: (" " if name == "game" else "; ").join(each) for name, each in parts.items()}
    if game:
        terms.setdefault("game", game)
    in_thousands = " ".join(terms.get(name, "") for name in ("speed", "meter", "handpay"))
    fault = None
    if any(cells[len(columns) :]):
        fault = "this has more cells than the header; put quotes around a cell that has a comma"
    elif "game" not in terms:
        fault = "the game is missing"
    elif len(named := parts["game"]) > 1 and not any(map(_are_pays, named)):
        fault = (
            f"{quoted(named[0])} and {quoted(named[1])} are not a game and its pays, like 9/6. "
            "A spreadsheet may have made a date of the pays"
        )
    elif dotted := re.search(DOTTED_THOUSANDS, in_thousands):
        fault = f"{quoted(dotted[0])} is unclear; write thousands with no point"
    elif re.fullmatch(_BARE_SHARE, cashback := terms.get("cashback", "")):
        fault = f"the cash back {quoted(cashback)} may be a share or a percentage; write it with %"
    return ListedMachine(number, terms, others, fault or _uncounted(headings, terms, others))


def _are_pays(cell: str) -> bool:
    return bool(re.fullmatch(r"\d+(?:[/-]\d+)+", cell)) and not re.fullmatch(_DATE, cell)


def _uncounted(
    headings: MachineHeadings, terms: Mapping[str, str], others: Mapping[str, str]
) -> str | None:
    """Under a heading such as `Type`, only the cells show that a column changes the game."""
    for heading, cell in others.items():
        for term in _terms_named(cell):
            is_given = term in terms or term in _terms_named(terms["game"])
            is_text = is_note(heading) or heading_key(heading) in PLACES
            if not (is_given or is_text or headings.term_headed(heading)):
                return (
                    f"{quoted(cell)} under {quoted(heading)} would not be counted. Put it in a "
                    f"column headed '{term}', or head this one {quoted(f'{heading} note')}"
                )
    return None


@lru_cache(maxsize=1024)
def _terms_named(cell: str) -> tuple[str, ...]:
    if not re.search("[A-Za-z]{2}", cell):
        return ()
    return ("feature",) * bool(find_feature(cell)) + ("lines",) * (lines_named(cell) > 1)
