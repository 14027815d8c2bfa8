"""JSON as lines of cells, for the same reader as pasted text."""

import json
import re
from typing import Any

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers.pasted.rows import (
    MOST_LINES,
    Line,
    as_cells,
    clear_decimal,
    is_number,
    rule_of,
)

GAME_KEYS = ("name", "wild", "jokers", "fifth_ace")
_TABLE_KEYS = r"(?i)pays|rows|hands|pay_?(?:table|outs)"
_OPENING = r"(?:\s*//.*\n)*\s*(?:\{|\[\s*[\[{])"  # any comments, then {, [{ or [[
_COMMENT_LINE = r"(?m)^[ \t]*//.*$"
_TRAILING_COMMA = r",(?=\s*[}\]])"

Record = dict[str, Any]


def parse_json(source: str, comments: list[Line]) -> Any:
    """The JSON, its numbers still as written, or None for other text. Adds to `comments`."""
    if not re.match(_OPENING, source):
        return None
    text = re.sub(_TRAILING_COMMA, "", re.sub(_COMMENT_LINE, "", source))
    try:
        data = json.loads(
            text, object_pairs_hook=_unique_keys, parse_float=clear_decimal, parse_int=str
        )
    except json.JSONDecodeError as error:
        if _may_be_program_code(text):
            return None
        raise VpaError(f"not valid JSON: {error.msg}", line=error.lineno) from None
    except RecursionError:
        raise VpaError("this JSON is nested too deeply to be a paytable") from None
    numbered = enumerate(source.split("\n"), 1)
    comments += [Line(at, [line], "//") for at, line in numbered if re.match(_COMMENT_LINE, line)]
    return data


def _may_be_program_code(text: str) -> bool:
    is_closed = text.rstrip("; \n").endswith(("}", "]"))
    has_a_line_for_each_row = text.strip().count("\n") > 2
    return is_closed and (has_a_line_for_each_row or '"' not in text)


def _unique_keys(pairs: list[tuple[str, Any]]) -> Record:
    found: Record = {}
    for key, value in pairs:
        if key in found:
            raise VpaError(f"{quoted(key)} is listed twice")
        found[key] = value
    return found


def json_lines(data: Any, text: str) -> tuple[list[Line], Record, list[str]]:
    """The rows of a JSON paytable, the keys beside them, and their own keys that were not read."""
    data = _only_game(data)
    unread: list[str] = []
    table, beside = _table_in(data) if isinstance(data, dict) else (data, {})
    if isinstance(table, dict):
        table = [
            {"row": name, **pay} if isinstance(pay, dict) else [name, pay]
            for name, pay in table.items()
        ]
    if not isinstance(table, list) or not table or len(table) > MOST_LINES:
        raise VpaError('JSON must map rows to pays, like {"full house": 9}, or list them')
    if all(isinstance(row, dict) for row in table):
        rows, unread = _record_cells(table)
    else:
        rows = [as_cells(row if isinstance(row, list) else [row]) for row in table]
    return _numbered(rows, text), beside, unread


def _only_game(data: Any) -> Any:
    """The game itself, where it stands in a list of games or under its name."""
    if not isinstance(data, dict | list):
        return data
    members = list(data.values()) if isinstance(data, dict) else data
    if len(members) == 1 and isinstance(members[0], list) and any(map(_is_game, members[0])):
        members = members[0]
    games = list(filter(_is_game, members))
    if len(games) > 1:
        raise VpaError(f"this holds {len(games)} games; keep one")
    is_wrapped = len(members) == 1 and games and not any(map(rule_of, games[0]))
    return games[0] if is_wrapped else data


def _is_game(value: Any) -> bool:
    """Whether it maps rows to pays, or has a key that holds them."""
    if not isinstance(value, dict):
        return False
    tables = [item for key, item in value.items() if re.fullmatch(_TABLE_KEYS, key)]
    holds_rows = any(
        isinstance(table, dict) or (isinstance(table, list) and not _is_list_of_numbers(table))
        for table in tables
    )
    return holds_rows or sum(rule_of(key) is not None for key in value) > 1


def _table_in(document: Record) -> tuple[Any, Record]:
    """The part of a document that holds the pays, and its other keys."""
    keys = [key for key in document if re.fullmatch(_TABLE_KEYS, key)]
    if not keys and len(document) == 1:
        keys = [key for key, value in document.items() if isinstance(value, dict)]
    _check_only_one(keys)
    if keys:
        return document[keys[0]], {key: value for key, value in document.items() if key != keys[0]}
    table = {key: value for key, value in document.items() if key not in GAME_KEYS}
    return table, {key: document[key] for key in GAME_KEYS if key in document}


def _check_only_one(keys: list[str]) -> None:
    if len(keys) > 1:
        raise VpaError(f"{' and '.join(map(quoted, keys))} could each be the pays; keep one")


def _record_cells(records: list[Record]) -> tuple[list[list[str]], list[str]]:
    """Each record's name and list of pays, or else its values under a header; and other keys."""
    first = records[0]
    keys = list(dict.fromkeys(key for record in records for key in record))
    plain_keys = [key for key in keys if not isinstance(first.get(key), list)]
    pay_lists = [key for key in keys if _is_list_of_numbers(first.get(key))]
    pay_lists = [key for key in pay_lists if "pay" in key.lower()] or pay_lists
    _check_only_one(pay_lists)
    if pay_lists:
        name_keys = [key for key in plain_keys if rule_of(str(first.get(key)))] or plain_keys
        read, header = name_keys[:1] + pay_lists, []
    else:
        read, header = plain_keys, [as_cells(plain_keys)]
    rows = [as_cells(map(record.get, read)) for record in records]
    return header + rows, [key for key in keys if key not in read]


def _is_list_of_numbers(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(item, str) and is_number(item) for item in value
    )


def _numbered(rows: list[list[str]], text: str) -> list[Line]:
    """Each row with the line of the text on which its name stands."""
    lines = []
    offset = 0
    for row in rows:
        name = next((cell for cell in row if cell and not is_number(cell)), "")
        offset = max(offset, text.find(f'"{name}"', offset))
        lines.append(Line(text.count("\n", 0, offset) + 1, row))
    return lines
