"""Opening what a user names, and decoding it whatever program saved it."""

import codecs
import io
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import BinaryIO

from vpanalyzer.errors import VpaError, located, quoted

MOST_BYTES = 1_000_000
STANDARD_INPUT = "-"
XLSX_SIGNATURE = b"PK\x03\x04"
_CHUNK = 1 << 18
_MOST_SHEET_ROWS = 1000
MOST_TITLES = 20  # lines above a table's header

_ASCII = "ascii"  # the part that UTF-8 and Windows-1252 share
_ENCODINGS = (_ASCII, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# UTF-16 with no byte-order mark may be taken in the wrong order, which makes these of \n and \r.
_SWAPPED_LINE_ENDS = "\u0a00\u0d00"
_NOT_TEXT = "this is not a text file, or is in an encoding that vpa cannot tell; save it as UTF-8"

# What copying leaves behind.
TERMINAL_COLOUR = r"\x1b\[[\d;]*m"
_DOS_END_OF_FILE = "\x1a"
_NO_BREAK_SPACE_OUTSIDE_NUMBER = r"(?<!\d)\xa0|\xa0(?!\d)"
_CODE_FENCE = r"(?m)^```\w*$"

FileName = str | PathLike[str]
HeaderTest = Callable[[Sequence[str]], object]


def source_name(source: FileName) -> str:
    if not isinstance(source, str | PathLike):
        raise VpaError(
            f"a file is given by its name or path, and this is of type {type(source).__name__}; "
            "save it as CSV first"
        )
    return "standard input" if source == STANDARD_INPUT else str(source)


def is_file(name: FileName) -> bool:
    """Whether something other than a folder has that name, as a pipe from `<(...)` does."""
    try:
        return not stat.S_ISDIR(_path(name).stat().st_mode)
    except (OSError, ValueError):
        return False


def _path(source: FileName) -> Path:
    if "\0" in str(source):
        raise VpaError(f"cannot read {quoted(source)}: a file's name cannot hold a null character")
    return Path(expanduser(source))  # noqa: PTH111 (Path.expanduser raises if `~name` is no user)


@contextmanager
def _opened(source: FileName) -> Iterator[BinaryIO]:
    name = source_name(source)
    try:
        if source == STANDARD_INPUT:
            if sys.stdin is None or sys.stdin.closed:
                raise VpaError("cannot read standard input: it is closed")
            yield sys.stdin.buffer
        else:
            with _path(source).open("rb") as file:
                yield file
    except OSError as error:
        raise VpaError(f"cannot read {name}: {error.strerror}") from None


def _encoding_of(data: bytes) -> str:
    import chardet

    # chardet takes text with many control characters for a binary file.
    sample = re.sub(TERMINAL_COLOUR.encode(), b"", data).removesuffix(_DOS_END_OF_FILE.encode())
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    if found["encoding"] is None:
        raise VpaError(_NOT_TEXT)
    return found["encoding"]


def _decoded(pieces: Iterable[bytes]) -> Iterator[str]:
    """A file's text, piece by piece, with Unix line ends. A byte that cannot be read is refused."""
    encoding, codec, line_number = _ASCII, codecs.getincrementaldecoder(_ASCII)(), 1
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for data in chain(pieces, [b""]):
        # ASCII settles nothing: the first suit symbol may be a million lines down.
        if encoding == _ASCII and data:
            encoding = _encoding_of(data)
            codec = codecs.getincrementaldecoder(encoding)()
        try:
            text = line_ends.decode(codec.decode(data, final=not data), final=not data)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(encoding, "replace")
            raise VpaError(
                f"this is not {encoding} text, as the file seemed to be; "
                "retype any odd character here and save the file as UTF-8",
                line=line_number + line_ends.decode(before, final=True).count("\n"),
            ) from None
        if any(line_end in text for line_end in _SWAPPED_LINE_ENDS):
            raise VpaError(_NOT_TEXT)
        line_number += text.count("\n")
        yield text


def decode(data: bytes) -> str:
    """A whole file as text, without what copying leaves behind."""
    return tidied("".join(_decoded([data])))


def tidied(text: str) -> str:
    if "\0" in text:
        raise VpaError(_NOT_TEXT)
    text = re.sub(r"\r\n?", "\n", text).removesuffix(_DOS_END_OF_FILE)
    text = re.sub(TERMINAL_COLOUR, "", text)
    text = re.sub(_NO_BREAK_SPACE_OUTSIDE_NUMBER, " ", text)
    return re.sub(_CODE_FENCE, "", text)


def read_small(source: FileName, what: str) -> bytes:
    with _opened(source) as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise VpaError(f"{source_name(source)} is over 1 MB, the limit for a {what}")
    return data


def _sheet_as_csv(data: bytes, is_header: HeaderTest | None) -> str:
    """A workbook's one sheet, with each row on the line of its number."""
    import csv

    from vpanalyzer.readers.pasted.workbooks import sheet_lines

    too_long = f"a workbook is read up to {_MOST_SHEET_ROWS:,} rows and 1 MB; save it as CSV"
    if len(data) > MOST_BYTES:
        raise VpaError(too_long)
    sheets = [lines for lines in sheet_lines(data, marks_money=bool(is_header)) if lines]
    if is_header:
        sheets = [lines for lines in sheets if any(is_header(line.cells) for line in lines)]
    if len(sheets) > 1:
        raise VpaError(f"the workbook has {len(sheets)} sheets in use; save the one meant as CSV")
    rows = {line.number: line.cells for lines in sheets for line in lines}
    if max(rows, default=0) > MOST_TITLES + 1 + _MOST_SHEET_ROWS:
        raise VpaError(too_long)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        rows.get(number, ()) for number in range(1, max(rows, default=1) + 1)
    )
    return text.getvalue()


def read_in_blocks(source: FileName, is_header: HeaderTest | None) -> Iterator[tuple[int, str]]:
    """A file of any size as (number of the first line, whole lines each ending in a newline).

    A workbook comes as CSV. Given `is_header`, its sheets that have no header are left out.
    """
    rest, line_number = "", 1
    with _opened(source) as file, located(source_name(source)):
        # Reading on to the line's end keeps a character whole, for chardet to recognise.
        pieces = iter(lambda: file.read(_CHUNK) + file.readline(_CHUNK), b"")
        if (first := next(pieces, b"")).startswith(XLSX_SIGNATURE):
            yield 1, _sheet_as_csv(first + file.read(MOST_BYTES), is_header)
            return
        for text in _decoded(chain([first], pieces)):
            lines, line_end, rest = (rest + text).rpartition("\n")
            if line_end:
                yield line_number, lines + line_end
                line_number += lines.count("\n") + 1
            if len(rest) > MOST_BYTES:
                raise VpaError("the line is over 1 MB", line=line_number)
    if rest := rest.rstrip(_DOS_END_OF_FILE):
        yield line_number, rest + "\n"
