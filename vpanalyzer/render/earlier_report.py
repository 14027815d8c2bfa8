"""Reading back what an earlier report left in a folder, so that the next one loses none of it."""

import csv
import re
from dataclasses import MISSING, fields
from math import isfinite
from pathlib import Path
from types import NoneType
from typing import Any, get_args
from zipfile import BadZipFile, ZipFile

from vpanalyzer.api.compare import ComparedGame
from vpanalyzer.errors import VpaError, located, quoted, say
from vpanalyzer.output_files import shown
from vpanalyzer.render.formats import inert

# Every page and workbook of a report says this of vpa, which tells them from other people's.
SIGNATURE = "which counts every deal and draw exactly"
ID_LETTER = r"[a-z0-9\x80-\U0010ffff]"  # in the name of a game's folder
_USUAL_COLUMNS = [field.name for field in fields(ComparedGame) if field.default is MISSING]
_KINDS = {field.name: get_args(field.type) or (field.type,) for field in fields(ComparedGame)}
_PATTERNS = {"game": rf"(?:{ID_LETTER}|-)+", "rtp_exact": r"\d+(/[1-9]\d*)?"}


def _value(column: str, text: str) -> Any:
    kind: Any = _KINDS[column][0]
    if not text and NoneType in _KINDS[column]:
        return None
    if kind is str and text == inert(text[1:]) != text[1:]:
        text = text[1:]
    try:
        if column not in _PATTERNS or re.fullmatch(_PATTERNS[column], text):
            value = kind(text)
            if kind is str or isfinite(value):
                return value
    except (ValueError, OverflowError):
        pass
    raise VpaError(f"its {column} is {quoted(text)}")


def _games(lines: list[list[str]]) -> dict[str, ComparedGame]:
    header = lines[0] if lines else _USUAL_COLUMNS
    is_known = set(header) <= set(_KINDS) and len(set(header)) == len(header)
    if header[: len(_USUAL_COLUMNS)] != _USUAL_COLUMNS or not is_known:
        raise VpaError("its columns are not those that vpa writes")
    games = {}
    for number, cells in enumerate(lines[1:], 2):
        if not cells:
            continue
        with located(number):
            if len(cells) != len(header):
                raise VpaError(f"it does not have {len(header)} cells")
            game = ComparedGame(**dict(zip(header, map(_value, header, cells), strict=True)))
            if game.game in games:
                raise VpaError(f"{game.game} is listed twice")
        games[game.game] = game
    return games


def earlier_games(summary: Path) -> dict[str, ComparedGame]:
    """The games in a summary.csv, by id. One that could not be written back in full is refused."""
    cause: object
    try:
        if not summary.is_file():
            return {}
        with summary.open(encoding="utf-8-sig", newline="") as file:
            return _games(list(csv.reader(file)))
    except UnicodeDecodeError:
        cause = "it is not UTF-8"
    except OSError as error:
        cause = error.strerror
    except (VpaError, csv.Error) as error:
        cause = error
    raise VpaError(
        say("cannot add to {}: {}. Move that file, or give another {dir=}", shown(summary), cause)
    )


def made_by_vpa(path: Path) -> bool:
    """Whether an earlier report wrote this page or workbook."""
    try:
        if path.suffix != ".xlsx":
            return path.is_file() and SIGNATURE.encode() in path.read_bytes()
        with ZipFile(path) as book:
            return any(SIGNATURE.encode() in book.read(part) for part in book.namelist())
    except (OSError, BadZipFile):
        return False
