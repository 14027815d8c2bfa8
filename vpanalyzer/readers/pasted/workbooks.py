"""An xlsx workbook as lines of cells, for the same reader as pasted text."""

import io
import warnings
from collections.abc import Sequence
from itertools import islice

from vpanalyzer.errors import VpaError, needing_extra, quoted
from vpanalyzer.readers.pasted.cells import MOST_CELLS, MOST_LINES, Line, as_cells, clear_decimal
from vpanalyzer.readers.pasted.lines import upright
from vpanalyzer.readers.pasted.rows import find_rows

_MOST_SHEETS = 100

Sheet = Sequence[Sequence[object]]


def workbook_lines(data: bytes) -> list[Line]:
    """The lines of the one sheet that holds a paytable."""
    tables = {}
    for title, sheet in _sheets(data).items():
        lines = _lines(sheet)
        if len(sheet) <= MOST_LINES and find_rows(upright(lines)):
            tables[title] = lines
    if len(tables) > 1:
        raise VpaError(
            f"the sheets {' and '.join(map(quoted, tables))} each hold a paytable; keep one"
        )
    return next(iter(tables.values()), [])


def _sheets(data: bytes) -> dict[str, Sheet]:
    with needing_extra("report", "Reading a workbook"):
        import openpyxl

    sheets: dict[str, Sheet] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets[:_MOST_SHEETS]:
                rows = sheet.iter_rows(max_col=MOST_CELLS, values_only=True)
                sheets[sheet.title] = list(islice(rows, MOST_LINES + 1))
    # A damaged file can fail anywhere in the zip, XML or cell readers.
    except Exception as error:
        raise VpaError(f"cannot read this as an xlsx workbook: {quoted(error)}") from None
    return sheets


def _lines(sheet: Sheet) -> list[Line]:
    """A sheet without its empty rows and columns."""
    rows = [as_cells(map(_as_shown, row)) for row in sheet]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    return [
        Line(number, [row[column] for column in used])
        for number, row in enumerate(rows, 1)
        if any(row)
    ]


def _as_shown(value: object) -> object:
    """Spreadsheets show 15 digits, which hides a float's rounding error."""
    return clear_decimal(f"{value:.15g}") if isinstance(value, float) else value
