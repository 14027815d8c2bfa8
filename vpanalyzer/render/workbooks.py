"""Tables as an xlsx workbook. Numbers are numbers, and no text is taken for anything else."""

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import chain, islice
from math import isfinite
from typing import Any

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.render.formats import NumberCell

with needing_extra("report", "Writing xlsx"):
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

MOST_ROWS = 1_048_576  # in an Excel sheet, with the header
_MOST_DIGITS = 15  # Excel turns any more into zeros
_ROWS_MEASURED = 100  # for the columns' widths
_WIDEST_COLUMN = 110


def check_row_count(count: int) -> None:
    if count >= MOST_ROWS:
        raise VpaError(
            f"an Excel sheet holds only {MOST_ROWS - 1:,} rows under its header, and this answer "
            "has more; write it to a .csv file"
        )


def _text_cell(sheet: Any, value: object) -> Any:
    cell = WriteOnlyCell(sheet, "".join(char if char.isprintable() else " " for char in str(value)))
    cell.data_type = "s"  # text that starts with = stays text
    return cell


def _cell(sheet: Any, value: object) -> object:
    if value is None or value == "":
        return None
    if isinstance(value, float) and isfinite(value):
        return value
    if isinstance(value, int) and abs(value) < 10**_MOST_DIGITS:
        return value
    if not isinstance(value, NumberCell):
        return _text_cell(sheet, value)
    cell = WriteOnlyCell(sheet, value.number)
    cell.number_format = value.excel_format
    return cell


def _fill(sheet: Any, rows: Iterable[Sequence[object]]) -> None:
    rows = iter(rows)
    header, *first = list(islice(rows, _ROWS_MEASURED)) or [()]
    headings = [_text_cell(sheet, heading) for heading in header]
    for place, heading in enumerate(headings):
        column = [row[place] for row in first if len(row) == len(header)]  # a note is shorter
        is_numeric = any(isinstance(cell, NumberCell | int | float) for cell in column)
        heading.font = Font(bold=True)
        heading.alignment = Alignment(horizontal="right" if is_numeric else "left")
        width = max(len(str(cell)) for cell in (heading.value, *column)) + 3
        sheet.column_dimensions[get_column_letter(place + 1)].width = min(width, _WIDEST_COLUMN)
    sheet.freeze_panes = "B2"
    sheet.append(headings)
    for count, row in enumerate(chain(first, rows), 1):
        check_row_count(count)
        sheet.append([_cell(sheet, value) for value in row])


def workbook(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """Each sheet by its title. Its first row is its header."""
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        with closing(book.create_sheet(title)) as sheet:
            _fill(sheet, rows)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
