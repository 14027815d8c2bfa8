"""Pages as plain text of 100 columns or as Markdown, and records as CSV or JSON."""

import io
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import zip_longest
from typing import Any, NamedTuple, Self

from vpanalyzer.errors import in_shell, worded
from vpanalyzer.results import Record, as_data

FORMATS = ("table", "csv", "json", "markdown")
LINE_WIDTH = 100
_GAP = "  "  # between columns
_NARROWEST_TEXT = 20
_COLOUR = r"\x1b\[\d+m"

Columns = list[list[str]]


class NumberCell(str):
    """A figure as it is shown, which keeps its number for a workbook."""

    number: float | None
    excel_format: str

    def __new__(cls, text: str, number: float | None, excel_format: str) -> Self:
        cell = super().__new__(cls, text)
        cell.number, cell.excel_format = number, excel_format
        return cell


class Grid(NamedTuple):
    """A table to be read by a person: its cells are already text."""

    header: Sequence[str]  # empty for a list of labels and figures
    rows: Sequence[Sequence[str]]
    align: str = "<>"  # "<" or ">" for each column; the last stands for any that follow
    widest: int | None = None  # as plain text, a longer cell is wrapped
    title: str = ""  # a PAR sheet's tables have these two
    notes: Sequence[str] = ()

    def side(self, column: int) -> str:
        return self.align[min(column, len(self.align) - 1)]


# What a command shows a person: paragraphs and tables, in order.
Page = list[str | Grid]


def facts(*rows: tuple[str, str]) -> Grid:
    return Grid((), rows, "<")


def by_columns(columns: Mapping[str, Sequence[str]], align: str, widest: int | None = None) -> Grid:
    return Grid(list(columns), list(zip(*columns.values(), strict=True)), align, widest)


def _filled(text: str, width: int, indent: str = "") -> str:
    """A word is never cut, so that an id or a file's name can still be copied."""
    if len(text) <= width or len(re.sub(_COLOUR, "", text)) <= width:
        return text
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        _filled(line, LINE_WIDTH, " " * (len(line) - len(line.lstrip()))) for line in lines
    )


def _width(column: Sequence[str]) -> int:
    return max((len(line) for cell in column for line in cell.split("\n")), default=0)


def _excess(columns: Columns) -> int:
    return sum(_width(column) + len(_GAP) for column in columns) - len(_GAP) - LINE_WIDTH


def _narrowed(columns: Columns, places: list[int]) -> None:
    """Wraps the widest of those columns, a little at a time, until the table fits."""
    typed = {place: columns[place] for place in places}
    limits = {place: _width(column) for place, column in typed.items()}
    while _excess(columns) > 0 and max(limits.values(), default=0) > _NARROWEST_TEXT:
        place = max(limits, key=limits.__getitem__)
        limits[place] = min(limits[place], LINE_WIDTH) - 1
        columns[place] = [_filled(cell, limits[place]) for cell in typed[place]]


def _fitted(grid: Grid) -> Iterator[tuple[Columns, list[str]]]:
    """A table in as few blocks as fit: each block's columns, with any heading first, and sides.

    Long headings are wrapped first, then text. Only then is it split, with its first column kept.
    """
    columns = list(map(list, zip(*[grid.header] * bool(grid.header), *grid.rows, strict=True)))
    if grid.widest:
        columns = [[textwrap.fill(cell, grid.widest) for cell in column] for column in columns]
    if grid.header and _excess(columns) > 0:
        for place, column in enumerate(columns):
            if grid.side(place) == ">":
                column[0] = _filled(column[0], max(1, _width(column[1:])))
    _narrowed(columns, [place for place in range(len(columns)) if grid.side(place) == "<"])
    blocks = [[0]]
    for place in range(1, len(columns)):
        if len(blocks[-1]) > 1 and _excess([columns[each] for each in (*blocks[-1], place)]) > 0:
            blocks.append([0])
        blocks[-1].append(place)
    for block in blocks:
        yield [columns[place] for place in block], list(map(grid.side, block))


def _aligned(columns: Columns, sides: Iterable[str], between: str) -> Iterator[list[str]]:
    """Each row's lines. It has several if a cell is wrapped."""
    styles = [f"{side}{_width(column)}" for side, column in zip(sides, columns, strict=True)]
    for row in zip(*columns, strict=True):
        lines = zip_longest(*(cell.split("\n") for cell in row), fillvalue="")
        yield [between.join(map(format, line, styles)) for line in lines]


def _plain_grid(grid: Grid, *, bold: bool) -> str:
    blocks = []
    for columns, sides in _fitted(grid):
        rows = [list(map(str.rstrip, lines)) for lines in _aligned(columns, sides, _GAP)]
        if bold and grid.header:
            rows[0] = [f"\x1b[1m{line}\x1b[0m" for line in rows[0]]
        blocks.append("\n".join(line for lines in rows for line in lines))
    return "\n\n".join(blocks)


def plain_text(page: Page, *, bold: bool = False) -> str:
    parts = (
        wrapped(worded(part, in_shell)) if isinstance(part, str) else _plain_grid(part, bold=bold)
        for part in page
    )
    return "\n\n".join(part for part in parts if part) + "\n"


def markdown_escaped(text: str) -> str:
    return re.sub(r"([\\|*<>\[\]`&]|(?<!\w)_|^#)", r"\\\1", text)


def _markdown_grid(grid: Grid) -> str:
    rows = [[markdown_escaped(cell) for cell in row] for row in (grid.header, *grid.rows)]
    if not grid.header:
        return "\n".join(f"- {label}: {figure}" for label, figure in rows[1:])
    sides = list(map(grid.side, range(len(grid.header))))
    rule = ["---:" if side == ">" else "---" for side in sides]
    columns = list(map(list, zip(rows[0], rule, *rows[1:], strict=True)))
    return "\n".join(f"| {line} |" for lines in _aligned(columns, sides, " | ") for line in lines)


def markdown_text(page: Page) -> str:
    parts = (
        markdown_escaped(worded(part, in_shell)).replace("\n", "  \n")
        if isinstance(part, str)
        else _markdown_grid(part)
        for part in page
    )
    return "\n\n".join(part for part in parts if part) + "\n"


def inert(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula, made plain text."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    import csv

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return text.getvalue()


def record_rows(records: Sequence[Record]) -> list[list[Any]]:
    """A header and a row for each record, or nothing if there are no records."""
    if not records:
        return []
    columns = list(dict.fromkeys(column for record in records for column in record))
    return [columns, *([record.get(name) for name in columns] for record in records)]


def csv_text(records: Sequence[Record]) -> str:
    # Excel reads only ASCII rightly, unless there is a byte-order mark, which programs trip on.
    plain = [
        record | {"stake": record["stake"].replace("×", "x")} if record.get("stake") else record
        for record in records
    ]
    return csv_lines(record_rows(plain))


def check_can_write(form: str) -> None:
    """Fail now, and not after the work, if that format needs a package that is missing."""
    if module := {"html": "templating", "xlsx": "workbooks"}.get(form):
        import_module(f"vpanalyzer.render.{module}")


def json_text(result: Any) -> str:
    import json

    return json.dumps(as_data(result), indent=2, allow_nan=False) + "\n"
