"""Opening what a user names, and decoding it whatever program saved it."""

import codecs
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from vpanalyzer.errors import VpaError

MOST_BYTES = 1_000_000
STANDARD_INPUT = "-"
_CHUNK = 1 << 18

FileName = str | PathLike[str]


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("vpa-windows-1252", _as_windows_1252)


def source_name(source: FileName) -> str:
    return "standard input" if source == STANDARD_INPUT else str(source)


def is_file(name: FileName) -> bool:
    """Whether something other than a folder has that name, as a pipe from `<(...)` does."""
    try:
        return not stat.S_ISDIR(Path(name).expanduser().stat().st_mode)
    except (OSError, ValueError, RuntimeError):
        return False


@contextmanager
def _opened(source: FileName) -> Iterator[BinaryIO]:
    try:
        if source == STANDARD_INPUT:
            yield sys.stdin.buffer
        else:
            with Path(source).expanduser().open("rb") as file:
                yield file
    except OSError as error:
        raise VpaError(f"cannot read {source_name(source)}: {error.strerror}") from None


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    """UTF-16 where the first bytes show it, else UTF-8 with stray bytes read as Windows-1252."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return codecs.getincrementaldecoder("utf-16")("replace")
    even, odd = start[0:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) > len(start[:400]) // 4:
        return codecs.getincrementaldecoder("utf-16-be" if even > odd else "utf-16-le")("replace")
    return codecs.getincrementaldecoder("utf-8-sig")("vpa-windows-1252")


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    text = _decoder(data).decode(data, final=True)
    if "\0" in text:
        raise VpaError("this is not a text file")
    # What copying leaves behind: terminal colours, no-break spaces and Markdown's code fences.
    text = re.sub(r"\x1b\[[\d;]*m|\x1a\Z", "", _unix_lines(text))
    return re.sub(r"(?m)^```\w*$", "", re.sub(r"(?<!\d)\xa0|\xa0(?!\d)", " ", text))


def read_small(source: FileName, what: str) -> bytes:
    with _opened(source) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise VpaError(f"{source_name(source)} is over 1 MB, the limit for a {what}")
    return data


def read_in_blocks(source: FileName) -> Iterator[tuple[int, str]]:
    """A file of any size as (number of the first line, whole lines each ending in a newline)."""
    with _opened(source) as file:
        data = file.read(_CHUNK)
        decoder = _decoder(data)
        rest = ""
        line_number = 1
        while data:
            text = rest + decoder.decode(data)
            # A final carriage return may be half of a Windows line ending.
            end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            lines, rest = _unix_lines(text[:end]), text[end:]
            if lines:
                yield line_number, lines
                line_number += lines.count("\n")
            if len(rest) > MOST_BYTES:
                raise VpaError(f"{source_name(source)}, line {line_number}: the line is over 1 MB")
            data = file.read(_CHUNK)
        if rest := (rest + decoder.decode(b"", final=True)).rstrip("\r\x1a"):
            yield line_number, _unix_lines(rest) + "\n"
