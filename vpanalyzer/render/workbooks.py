"""Tables as an xlsx workbook, with real numbers and their formats."""

import io
from collections.abc import Iterable, Sequence

from vpanalyzer.errors import needing_extra, option
from vpanalyzer.render.par_sheet_tables import Cell, Sheet

with needing_extra("report", option("xlsx")):
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter


def workbook(sheets: Iterable[Sheet], about: Sequence[tuple[str, str]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in (*sheets, Sheet("About", ["What", "Value"], about)):
        page = book.create_sheet(sheet.title)
        lines = [sheet.header, *sheet.rows]
        for column, cells in enumerate(zip(*lines, strict=True), 1):
            is_numeric = any(isinstance(content, Cell) for content in cells)
            page.column_dimensions[get_column_letter(column)].width = min(
                max(len(str(c)) for c in cells) + 3, 110
            )
            for row, content in enumerate(cells, 1):
                cell = page.cell(row, column)
                if isinstance(content, Cell):
                    cell.value, cell.number_format = content.value, content.style.excel
                elif content:
                    cell.value = "".join(char for char in content if char.isprintable())
                    cell.data_type = "s"  # text that starts with = stays text
                cell.alignment = Alignment(horizontal="right" if is_numeric else "left")
                cell.font = Font(bold=row == 1)
        for row, note in enumerate(sheet.notes, len(lines) + 2):
            page.cell(row, 1, note)
        page.freeze_panes = "B2"
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
