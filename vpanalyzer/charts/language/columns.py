"""A chart that is a table, with columns of values, of cards to draw, or of wild cards dealt."""

import csv
import re
from itertools import dropwhile

from vpanalyzer.charts.language.wording import WILD_WORD

_NO_RULE = r"(?i)ev|(?:expected )?(?:value|return)|example"
_OF_ORDER = r"priority|order|step|#|no\.?"
_NUMBER = r"\$?\d*[.,]?\d+(?:[eE][+-]?\d+)?%?"
_COUNT = r"[0-5](?:\+|-[1-5])?"
# A heading, and what a count under it says.
_COUNTED = {
    r"(?:cards )?(?:to )?(?:draw|discard)n?": "draw {}",
    r"(?:cards )?(?:to )?(?:keep|hold|held|kept)": "keep {}",
}
_OF_WILDS = rf"(?:(?:number|no\.|#) (?:of )?)?{WILD_WORD}(?: dealt| held)?\??"
_ANSWERS = {"yes": "1", "y": "1", "no": "0", "n": "0", "none": "0"}


def _is_of_values(heading: str, cells: list[str]) -> bool:
    """In `Flush,6` the 6 is a card, unless its column has a 0.82, or is headed and has an 800."""
    are_numbers = all(re.fullmatch(_NUMBER, cell) for cell in cells if cell)
    if are_numbers and any(re.search(r"\.|^0,", cell) for cell in cells[1:]):
        return True
    has_pay = any(re.fullmatch(r"[2-9]\d*(?<!1)0", cell) for cell in cells)
    return has_pay and bool(re.fullmatch(_NO_RULE, heading))


def _cells(source: str, mark: str) -> list[str]:
    inside = source.replace("\r", " ").strip(" ").removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in next(csv.reader([inside], delimiter=mark))]


def as_rules(sources: list[str], notes: list[str]) -> list[str]:
    """The lines, with each row of a table put as a rule would be typed."""
    tables = (_as_table(sources, mark, notes) for mark in "\t|;,")
    return next(filter(None, tables), sources)


def _as_table(sources: list[str], mark: str, notes: list[str]) -> list[str] | None:
    rows = {
        at: _cells(source, mark)
        for at, source in enumerate(sources)
        if mark in source and re.search(r"\w", source) and not re.match(rf"#(?![{mark}])", source)
    }
    # A title is no row, though it may hold the mark, or have empty cells beside it.
    width = len(rows[max(rows)]) if rows else 0
    rows = dict(dropwhile(lambda row: len(row[1]) != width or not any(row[1][1:]), rows.items()))
    if len(rows) < 2 or any(len(row) != width for row in rows.values()):
        return None
    header, *body = rows.values()
    before = [row.copy() for row in body]
    for column in reversed(range(len(header))):
        heading, cells = header[column].strip("* ").lower(), [row[column] for row in body]
        counts = [_ANSWERS.get(cell.lower(), cell) for cell in cells]
        if is_of_wilds := column == 0 and re.fullmatch(_OF_WILDS, heading):
            for at in range(1, len(counts)):
                counts[at] = counts[at] or counts[at - 1]  # merged cells
        are_counts = all(re.fullmatch(_COUNT, count) for count in counts)
        action = next((says for head, says in _COUNTED.items() if re.fullmatch(head, heading)), "")
        if _is_of_values(heading, cells):
            notes.append("a column of values is left out.")
            cells = [""] * len(body)
            header[column] = "" if re.fullmatch(_NUMBER, heading) else header[column]
        elif column and re.fullmatch(_OF_ORDER, heading) and all(map(str.isdigit, cells)):
            cells = [""] * len(body)
        elif are_counts and action:
            cells = list(map(action.format, counts))
        elif are_counts and is_of_wilds:
            cells, header[:] = [f"{count} wilds:" for count in counts], [""] * len(header)
        for row, cell in zip(body, cells, strict=True):
            row[column] = cell
    if body == before:
        return None
    return [
        "\t".join(filter(None, rows[at])) if at in rows else line for at, line in enumerate(sources)
    ]
