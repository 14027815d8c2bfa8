"""JSON and workbooks as lines of cells, for the same reader as pasted text."""

import io
import json
import re
import warnings
from collections.abc import Iterable
from itertools import islice
from typing import Any

from vpanalyzer.errors import VpaError, needing_extra, quoted
from vpanalyzer.readers.pasted.lines import MOST_LINES, Line, find_rows, is_number, rule_of, upright

_TABLE_KEYS = r"(?i)pays|rows|hands|pay_?(?:table|outs)"
_WIDEST = 110


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise VpaError(f"{quoted(key)} is listed twice")
        found[key] = value
    return found


def parse_json(text: str) -> Any:
    """The JSON in `text`, its numbers still as written; None for a table in a program's syntax."""
    text = re.sub(r",(?=\s*[}\]])", "", re.sub(r"(?m)^[ \t]*//.*$", "", text))
    try:
        return json.loads(text, object_pairs_hook=_unique_keys, parse_float=_exact, parse_int=str)
    except json.JSONDecodeError as error:
        is_whole = text.rstrip("; \n").endswith(("}", "]"))
        if is_whole and (text.strip().count("\n") > 2 or '"' not in text):
            return None
        raise VpaError(f"line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise VpaError("this JSON is nested too deeply to be a paytable") from None


def _exact(number: str) -> str:
    # A program's 1.234 is never thousands; a fourth decimal makes that plain.
    return f"{number}0" if re.search(r"\.\d{3}$", number) else number


def _flat(values: Iterable[Any]) -> list[str]:
    cells = (cell for value in values for cell in (value if isinstance(value, list) else [value]))
    return ["" if cell is None else str(cell)[:200].strip() for cell in islice(cells, _WIDEST)]


def _is_list_of_numbers(value: Any) -> bool:
    return isinstance(value, list) and any(map(is_number, _flat(value)))


def json_lines(data: Any, text: str) -> tuple[list[Line], dict[str, Any]]:
    """The rows of a JSON paytable, and the keys that stand beside them."""
    beside: dict[str, Any] = {}
    if isinstance(data, dict):
        inner = [key for key in data if re.fullmatch(_TABLE_KEYS, key)]
        if not inner and len(data) == 1 and isinstance(next(iter(data.values())), dict):
            inner = list(data)
        if len(inner) > 1:
            raise VpaError(f"{' and '.join(map(quoted, inner))} could each be the pays; keep one")
        if inner:
            beside, data = data, data.pop(inner[0])
        else:
            beside = {key: data.pop(key) for key in ("name", "wild", "jokers") if key in data}
    if isinstance(data, dict):
        data = [
            {"row": key, **pay} if isinstance(pay, dict) else [key, pay]
            for key, pay in data.items()
        ]
    if not isinstance(data, list) or not data or len(data) > MOST_LINES:
        raise VpaError('JSON must map rows to pays, like {"full house": 9}, or list them')
    rows = [_flat(row if isinstance(row, list) else [row]) for row in data]
    if all(isinstance(row, dict) for row in data):
        keys = list(dict.fromkeys(key for row in data for key in row))
        lists = [key for key in keys if _is_list_of_numbers(data[0].get(key))]
        if len(lists) > 1:
            lists = [key for key in lists if re.search("(?i)pay", key)] or lists
        if len(lists) > 1:
            raise VpaError(f"{' and '.join(map(quoted, lists))} could each be the pays; keep one")
        keys = [key for key in keys if not isinstance(data[0].get(key), list)]
        if lists:
            names = [key for key in keys if rule_of(str(data[0].get(key)))]
            keys = [*(names or keys)[:1], *lists]
        rows = [_flat(row.get(key) for key in keys) for row in data]
        rows = rows if lists else [_flat(keys), *rows]
    return _numbered(rows, text), beside


def _numbered(rows: list[list[str]], text: str) -> list[Line]:
    """Each row with the line of the text on which its name stands."""
    lines = []
    place = 0
    for row in rows:
        name = next((cell for cell in row if cell and not is_number(cell)), "")
        place = max(place, text.find(f'"{name}"', place))
        lines.append(Line(text.count("\n", 0, place) + 1, row))
    return lines


def workbook_lines(data: bytes) -> list[Line]:
    with needing_extra("report", "Reading a workbook"):
        import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                sheet.title: list(
                    islice(sheet.iter_rows(max_col=_WIDEST, values_only=True), MOST_LINES + 1)
                )
                for sheet in book.worksheets[:100]
            }
    # A damaged file can fail anywhere in the zip, XML or cell readers.
    except Exception as error:
        raise VpaError(f"cannot read this as an xlsx workbook: {quoted(error)}") from None
    tables = {}
    for title, rows in sheets.items():
        cells = [
            _flat(_exact(f"{c:.15g}") if isinstance(c, float) else c for c in row) for row in rows
        ]
        used = [at for at in range(_WIDEST) if any(row[at:] and row[at] for row in cells)]
        lines = [Line(n, [row[at] for at in used]) for n, row in enumerate(cells, 1) if any(row)]
        if len(rows) <= MOST_LINES and find_rows(upright(lines)):
            tables[title] = lines
    if len(tables) > 1:
        raise VpaError(
            f"the sheets {' and '.join(map(quoted, tables))} each hold a paytable; keep one"
        )
    return next(iter(tables.values()), [])
