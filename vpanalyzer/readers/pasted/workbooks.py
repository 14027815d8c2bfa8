"""An xlsx workbook as lines of cells, for the same reader as pasted text."""

import io
import re
import warnings
from typing import Any, NamedTuple
from zipfile import ZipFile

from vpanalyzer.errors import VpaError, needing_extra, quoted, say
from vpanalyzer.readers.pasted.comments import STRUCK_OUT
from vpanalyzer.readers.pasted.lines import upright
from vpanalyzer.readers.pasted.rows import (
    MOST_CELLS,
    MOST_LINES,
    Line,
    as_cells,
    clear_decimal,
    find_rows,
    rule_of,
)
from vpanalyzer.readers.pasted.titles import names_a_game

_MOST_SHEETS = 100
_MOST_UNPACKED_BYTES = 4_000_000
_LEAST_HEIGHT, _LEAST_WIDTH = 4, 0.5  # that show any text: in points, and in characters
_BLANK_FORMAT = ";;;"
_UNSAVED = "(an unsaved formula)"
_MONEY_FORMAT = r"[€£¥]|(?<!\[)\$|\[\$[^-\]]"  # [$-409] names only a language


class _Money(float):
    """A number that its cell shows with a currency sign."""


class _Sheet(NamedTuple):
    rows: list[list[object]]
    switched_off: set[int]  # the numbers of the rows that are hidden, or have a cell struck out
    hidden_columns: set[int]  # from 0
    is_hidden: bool


def workbook_lines(data: bytes, notes: list[str]) -> list[Line]:
    """The lines of the one sheet that shows a paytable."""
    sheets, tables = _sheets(data), {}
    for title, sheet in sheets.items():
        lines = [] if sheet.is_hidden else _lines(sheet, as_seen=True)
        _refuse_formulas(lines, only_in_rows=True)
        if find_rows(upright(lines[:MOST_LINES])):
            if len(sheet.rows) > MOST_LINES and any(map(any, sheet.rows[MOST_LINES // 2 :])):
                raise VpaError(f"the sheet {quoted(title)} is too long to be a paytable")
            name = Line(0, [title])
            tables[title] = [name, *lines] if names_a_game(name) else lines
    if len(tables) > 1:
        raise VpaError(
            f"the sheets {' and '.join(map(quoted, tables))} each hold a paytable; keep one"
        )
    others = [
        title for title in sheets if title not in tables and any(map(any, sheets[title].rows))
    ]
    if others:
        notes.append(f"sheets left out: {', '.join(map(quoted, others))}.")
    if any(sheets[title].hidden_columns for title in tables):
        notes.append("hidden columns are left out.")
    return next(iter(tables.values()), [])


def sheet_lines(data: bytes, *, marks_money: bool) -> list[list[Line]]:
    """The lines of every sheet, for a reader of some other table."""
    sheets = [
        _lines(sheet, as_seen=False, marks_money=marks_money) for sheet in _sheets(data).values()
    ]
    for lines in sheets:
        _refuse_formulas(lines, only_in_rows=False)
    return sheets


def _sheets(data: bytes) -> dict[str, _Sheet]:
    with needing_extra("report", "Reading a workbook"):
        import openpyxl

    def sheets(*, data_only: bool) -> list[Any]:
        # Only a workbook that is loaded whole tells which rows are hidden.
        book = openpyxl.load_workbook(io.BytesIO(data), data_only=data_only, rich_text=True)
        if len(book.worksheets) > _MOST_SHEETS:
            raise VpaError(f"it has over {_MOST_SHEETS} sheets")
        return list(book.worksheets)

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the size that an entry states.
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise VpaError("it unpacks to over 4 MB, the limit for a paytable")
        with warnings.catch_warnings(action="ignore"):
            saved, typed = sheets(data_only=True), sheets(data_only=False)
    except VpaError as error:
        raise VpaError(say("cannot read this workbook: {}", error)) from None
    # A damaged file can fail anywhere in the zip, XML or cell readers.
    except Exception as error:
        raise VpaError(f"cannot read this as an xlsx workbook: {quoted(error)}") from None
    return {each.title: _sheet(each, formulas) for each, formulas in zip(saved, typed, strict=True)}


def _sheet(saved: Any, typed: Any) -> _Sheet:
    size = {
        "max_row": min(saved.max_row, MOST_LINES + 1),
        "max_col": min(saved.max_column, MOST_CELLS),
    }
    cells = list(saved.iter_rows(**size))
    struck = {cell.row for row in cells for cell in row if _is_struck(cell)}
    listed = saved.row_dimensions
    hidden = {at for at, row in listed.items() if row.hidden or _is_thin(row.height, _LEAST_HEIGHT)}
    if saved.sheet_format.zeroHeight:  # then only the rows that are listed show
        hidden |= {row[0].row for row in cells} - set(listed)
    hidden_columns = {
        column
        for group in saved.column_dimensions.values()
        if group.hidden or _is_thin(group.width, _LEAST_WIDTH)
        for column in range(group.min - 1, min(group.max, size["max_col"]))
    }
    rows = _values(cells, list(typed.iter_rows(**size)))
    return _Sheet(rows, struck | hidden, hidden_columns, saved.sheet_state != "visible")


def _is_thin(size: float | None, least: float) -> bool:
    return size is not None and size < least


def _is_struck(cell: Any) -> bool:
    """Rich text is a list of pieces, some with fonts of their own."""
    pieces = cell.value if isinstance(cell.value, list) else []
    fonts = [cell.font, *(piece.font for piece in pieces if not isinstance(piece, str))]
    is_blanked = cell.number_format == _BLANK_FORMAT
    return cell.value is not None and (is_blanked or any(font.strike for font in fonts))


def _values(saved: list[Any], typed: list[Any]) -> list[list[object]]:
    """A program that writes formulas without working them out saves nothing, or 0, for each."""
    rows = [list(zip(*pair, strict=True)) for pair in zip(saved, typed, strict=True)]
    results = [result for row in rows for result, cell in row if cell.data_type == "f"]
    are_all_zero = len(results) > 1 and all(result.value == 0 for result in results)

    def value(result: Any, cell: Any) -> object:
        is_missing = result.value is None and result.data_type == "n"
        if cell.data_type == "f" and (is_missing or are_all_zero):
            return _UNSAVED
        if isinstance(result.value, int | float) and "%" in result.number_format:
            return f"{100 * result.value:.15g}%"
        if isinstance(result.value, int | float) and re.search(_MONEY_FORMAT, result.number_format):
            return _Money(result.value)
        return str(result.value) if isinstance(result.value, list) else result.value

    return [[value(*pair) for pair in row] for row in rows]


def _refuse_formulas(lines: list[Line], *, only_in_rows: bool) -> None:
    for line in lines:
        if _UNSAVED in line.cells and (not only_in_rows or any(map(rule_of, line.cells))):
            raise VpaError(
                "a formula here was saved without its result. "
                "Open the workbook in a spreadsheet program, and save it again",
                line=line.number,
            )


def _lines(sheet: _Sheet, *, as_seen: bool, marks_money: bool = False) -> list[Line]:
    """A sheet without its empty rows and columns. `as_seen` heeds what is hidden or struck out."""
    rows = [as_cells(_as_shown(value, marks_money) for value in row) for row in sheet.rows]
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    shown = sorted(used - sheet.hidden_columns if as_seen else used)
    marks = dict.fromkeys(sheet.switched_off if as_seen else (), STRUCK_OUT)
    lines = (
        Line(number, [row[at] for at in shown], marks.get(number, ""))
        for number, row in enumerate(rows, 1)
    )
    return [line for line in lines if line.text]


def _as_shown(value: object, marks_money: bool) -> object:
    """Spreadsheets show 15 digits, which hides a float's rounding error."""
    if marks_money and isinstance(value, _Money) and value > 0:
        return f"${value:.15g}"
    return clear_decimal(f"{value:.15g}") if isinstance(value, float) else value
