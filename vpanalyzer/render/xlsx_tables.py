"""What CSV holds, as a workbook of one sheet, so that a spreadsheet does not guess at types."""

import io
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import chain, islice
from math import isfinite
from typing import Any

from vpanalyzer.errors import VpaError, needing_extra
from vpanalyzer.readers.output_files import writing

with needing_extra("report", "an .xlsx file"):
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

MOST_ROWS = 1_048_576  # in an Excel sheet, with the header
_MOST_DIGITS = 15  # Excel turns any more into zeros
_ROWS_MEASURED = 100  # for the columns' widths
_WIDEST_COLUMN = 60


def check_row_count(count: int) -> None:
    if count >= MOST_ROWS:
        raise VpaError(
            f"an Excel sheet holds only {MOST_ROWS - 1:,} rows under its header, and this answer "
            "has more; write it to a .csv file"
        )


def _cell(sheet: Any, value: object) -> object:
    if value is None or value == "":
        return None
    if isinstance(value, float) and isfinite(value):
        return value
    if isinstance(value, int) and abs(value) < 10**_MOST_DIGITS:
        return value
    cell = WriteOnlyCell(sheet, "".join(char if char.isprintable() else " " for char in str(value)))
    cell.data_type = "s"  # text that starts with = stays text
    return cell


def write_xlsx(target: str, rows: Iterable[Sequence[object]]) -> None:
    """The first row is the header. A long stream should `check_row_count` first, to fail sooner."""
    rows = iter(rows)
    first = list(islice(rows, _ROWS_MEASURED))
    book = Workbook(write_only=True)
    with writing(target) as file:
        with closing(book.create_sheet("vpa")) as sheet:
            sheet.freeze_panes = "A2"
            for number, column in enumerate(zip(*first, strict=True), 1):
                width = min(max(len(str(value)) for value in column) + 2, _WIDEST_COLUMN)
                sheet.column_dimensions[get_column_letter(number)].width = width
            for count, row in enumerate(chain(first, rows)):
                check_row_count(count)
                sheet.append([_cell(sheet, value) for value in row])
        # A zip file that is cut short complains later if its file has been closed.
        data = io.BytesIO()
        book.save(data)
        file.write(data.getvalue())
