"""Pages as plain text or Markdown, and records as CSV or JSON.

tabulate is slow to import, so it is imported only where a table is printed.
"""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from vpanalyzer.render.fitting import fitted, wrapped
from vpanalyzer.results import Record, as_data

if TYPE_CHECKING:
    from tabulate import TableFormat

FORMATS = ("table", "csv", "json", "markdown")


class Grid(NamedTuple):
    """A table to be read by a person: its cells are already text."""

    header: Sequence[str]  # empty for a list of labels and figures
    rows: Sequence[Sequence[str]]
    align: str  # "<" or ">" for each column; the last stands for any that follow
    widest: int | None = None  # as plain text, a longer cell is wrapped

    def side(self, column: int) -> str:
        return self.align[min(column, len(self.align) - 1)]


# What a command shows a person: paragraphs and tables, in order.
Page = list[str | Grid]


def facts(*rows: tuple[str, str]) -> Grid:
    return Grid((), rows, "<")


def by_columns(columns: Mapping[str, Sequence[str]], align: str, widest: int | None = None) -> Grid:
    return Grid(list(columns), list(zip(*columns.values(), strict=True)), align, widest)


def _tabulated(grid: Grid, lines: Sequence[Sequence[str]], format: "str | TableFormat") -> str:
    """A header comes as the first of `lines`: given `headers=`, tabulate widens every column."""
    from tabulate import tabulate

    sides = ["right" if grid.side(i) == ">" else "left" for i in range(len(lines[0]))]
    return tabulate(
        lines, tablefmt=format, colalign=sides, disable_numparse=True, preserve_whitespace=True
    )


def _plain_grid(grid: Grid, *, bold: bool) -> str:
    blocks = []
    for columns, cells in fitted(grid.header, grid.rows, grid.side, grid.widest):
        sides = grid._replace(align="".join(map(grid.side, columns)))
        lines = _tabulated(sides, cells, "plain").split("\n")
        if bold and grid.header:
            height = max(cell.count("\n") for cell in cells[0]) + 1
            lines[:height] = [f"\x1b[1m{line}\x1b[0m" for line in lines[:height]]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def plain_text(page: Page, *, bold: bool = False) -> str:
    parts = (
        wrapped(part) if isinstance(part, str) else _plain_grid(part, bold=bold) for part in page
    )
    return "\n\n".join(part for part in parts if part) + "\n"


def _markdown_escaped(text: str) -> str:
    return re.sub(r"([\\|*<>\[\]`&]|(?<!\w)_|^#)", r"\\\1", text)


def _markdown_grid(grid: Grid) -> str:
    rows = [[_markdown_escaped(cell) for cell in row] for row in (grid.header, *grid.rows)]
    if not grid.header:
        return "\n".join(f"- {label}: {figure}" for label, figure in rows[1:])
    from tabulate import DataRow, TableFormat

    # tabulate's own "pipe" format draws the rule only under `headers=`.
    row = DataRow("| ", " | ", " |")
    pipes = TableFormat(None, None, None, None, row, row, padding=0, with_header_hide=None)
    rule = ["---:" if grid.side(i) == ">" else "---" for i in range(len(grid.header))]
    return _tabulated(grid, [rows[0], rule, *rows[1:]], pipes)


def markdown_text(page: Page) -> str:
    parts = (
        _markdown_escaped(part).replace("\n", "  \n")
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


def json_text(result: Any) -> str:
    import json

    return json.dumps(as_data(result), indent=2, allow_nan=False) + "\n"
