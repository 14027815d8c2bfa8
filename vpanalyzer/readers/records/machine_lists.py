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
from vpanalyzer.readers.records.machine_headings import (
    PLACES,
    ROYAL,
    Column,
    MachineHeadings,
    is_note,
)
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.readers.typed_options import Term

MOST_MACHINES = 1000
_DECIMAL_COMMA = r"(?<=\d),(?=\d\d?(?![\d.,]))|(?<=(?<![\d.,])0),(?=\d)"
_DATE = r"\d\d?[/-]\d\d?[/-](?:20)?[23]\d"
_NO_METER = ("none", "no", "n/a")
_COIN = r"(?i)\d\d? ?[c¢]|\$0?\.\d\d|[$€£](?:[125]|10|25)(?:\.00)?|(?:nickel|dime|quarter|dollar)s?"
_PROMOTION = (
    r"(?i)\b(?:royal|quad|four|aces|f[hl]\b|flush|house).*(?:(?:[+=]|pays? )\$?\d|doubled|\b\dx\b)"
)
_LINES_IN_WORDS = r"(?i)\w+(?:[ -]?(?:play|hands?|lines?))?"
_WHOLE_BETS = (("3", "15"), ("5", "25"), ("10", "50"))  # lines, and their coins together
_USUAL_ROYALS = r"800|940|976|4,?(?:000|700|880)"
_BARE_CASHBACK = r"[$€£¥].[\d.,]*|(?:[3-9]|[1-9]\d+)(?:\.\d*)?"  # too much to be a percentage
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
                if filled := [cell for _, cells in below for cell in cells[at : at + 1] if cell]:
                    column = headings.read_heading(heading or f"column {at + 1}")
                else:
                    column = Column(headings.term_headed(heading) or heading)
                # Surveys put `Jacks or Better` under `Game`, and `9/6` under `Paytable`.
                if heading_key(heading) == "paytable":
                    column = column._replace(number="2")
                is_coin = filled and heading.lower() == "coin"
                if is_coin and "denom" not in map(headings.term_headed, header):
                    if all(re.fullmatch(r"\d+(?:\.0)?", cell) for cell in filled):
                        raise VpaError(f"{quoted(heading)} is unclear; write 'coins' or 'denom'")
                    column = Column("denom")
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
    others, named_pays = {}, {}
    for (name, row, _), cell in zip(columns, [*cells, *[""] * len(columns)], strict=False):
        is_empty = not cell.strip("-–—") or (name == "meter" and cell.lower() in _NO_METER)
        if (name, row) == ("game", ROYAL) and re.search("[$€£¥]", cell):
            name = "meter"
        if name == "game" and row and not is_empty:
            named_pays[row] = cell
        elif name in headings.spellings and not is_empty:
            if name in headings.amounts:  # 0,25 is a quarter, but 2,500 stays as it is
                cell = re.sub(_DECIMAL_COMMA, ".", cell)
            parts[name].append(f"{row}={cell}" if row else cell)
        elif name and name not in headings.spellings:
            others[name] = cell
    terms = {name: (" " if name == "game" else "; ").join(each) for name, each in parts.items()}
    if game:
        terms.setdefault("game", game)
    if re.fullmatch(_LINES_IN_WORDS, lines := terms.get("lines", "")):
        terms["lines"] = str(lines_named(f"{lines} play") or lines)
    if any(cells[len(columns) :]):
        fault = "this has more cells than the header; put quotes around a cell that has a comma"
    elif "game" not in terms:
        fault = "the game is missing"
    elif len(named := parts["game"]) > 1 and not any(map(_are_pays, named)):
        fault = (
            f"{quoted(named[0])} and {quoted(named[1])} are not a game and its pays, like 9/6. "
            "A spreadsheet may have made a date of the pays"
        )
    else:
        fault = _unclear_amount(terms, named_pays.get(ROYAL, ""))
        terms["game"] += "".join(f" {row} {pay}" for row, pay in named_pays.items())
    return ListedMachine(number, terms, others, fault or _uncounted(headings, terms, others))


def _unclear_amount(terms: Mapping[str, str], royal: str) -> str:
    in_thousands = " ".join(terms.get(name, "") for name in ("speed", "meter", "handpay"))
    if dotted := re.search(DOTTED_THOUSANDS, in_thousands):
        return f"{quoted(dotted[0])} is unclear; write thousands with no point"
    if re.fullmatch(_BARE_SHARE, cashback := terms.get("cashback", "")):
        return f"the cash back {quoted(cashback)} may be a share or a percentage; write it with %"
    if re.fullmatch(_BARE_CASHBACK, cashback):
        return (
            f"the cash back {quoted(cashback)} looks like money, and must be a rate, like 0.2% or "
            "'1 per 500'. To keep the column as text, head it 'cash back note'"
        )
    if re.fullmatch(r"0?\.\d+ ?[c¢]", terms.get("denom", "")):
        return f"{quoted(terms['denom'])} is a part of a cent; write a quarter as 25c or 0.25"
    if (terms.get("lines"), terms.get("coins")) in _WHOLE_BETS:
        return f"{terms['coins']} coins may be the bet on all the lines; give one line's"
    if royal and not re.fullmatch(_USUAL_ROYALS, royal):
        return f"{quoted(royal)} is unclear; head it 'royal meter' for money, or 'royal pay'"
    return ""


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
            if term in ("denom", "paytable"):
                is_given |= cell in terms["game"].replace("-", "/")
                is_text |= headings.has_own_numbers(heading)
            if not (is_given or is_text or headings.term_headed(heading)):
                return (
                    f"{quoted(cell)} under {quoted(heading)} would not be counted. Put it in a "
                    f"column headed '{term}', or head this one {quoted(f'{heading} note')}"
                )
    return None


@lru_cache(maxsize=1024)
def _terms_named(cell: str) -> tuple[str, ...]:
    if re.fullmatch(_COIN, cell):
        return ("denom",)
    if not re.search("[A-Za-z]{2}", cell):
        return ("paytable",) if "/" in cell and _are_pays(cell) else ()
    if re.search(_PROMOTION, cell):
        return ("pay",)
    return ("feature",) * bool(find_feature(cell)) + ("lines",) * (lines_named(cell) > 1)
