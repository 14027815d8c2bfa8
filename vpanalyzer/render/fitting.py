"""Fitting text and tables to a screen of 100 columns."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

LINE_WIDTH = 100
_GAP = 2  # between columns
_NARROWEST_TEXT = 20
_COLOUR = r"\x1b\[\d+m"

Cells = list[list[str]]


def _filled(text: str, width: int, indent: str = "") -> str:
    """A word is never cut, so that an id or a file's name can still be copied."""
    if len(text) <= width or len(re.sub(_COLOUR, "", text)) <= width:
        return text
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def wrapped(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        _filled(line, LINE_WIDTH, " " * (len(line) - len(line.lstrip()))) for line in lines
    )


def _width(column: Sequence[str]) -> int:
    return max((len(line) for cell in column for line in cell.split("\n")), default=0)


def _excess(columns: Cells) -> int:
    return sum(_width(column) + _GAP for column in columns) - _GAP - LINE_WIDTH


def _narrowed(columns: Cells, places: list[int]) -> None:
    """Wraps the widest of those columns, a little at a time, until the table fits."""
    typed = {place: columns[place] for place in places}
    limits = {place: _width(column) for place, column in typed.items()}
    while _excess(columns) > 0 and max(limits.values(), default=0) > _NARROWEST_TEXT:
        place = max(limits, key=limits.__getitem__)
        limits[place] = min(limits[place], LINE_WIDTH) - 1
        columns[place] = [_filled(cell, limits[place]) for cell in typed[place]]


def fitted(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    side: Callable[[int], str],
    widest: int | None,
) -> Iterator[tuple[list[int], Cells]]:
    """A table in as few blocks as fit: each block's columns, and its rows with any header first.

    Long headings are wrapped first, then text. Only then is it split, with its first column kept.
    """
    columns = [list(column) for column in zip(*[header] * bool(header), *rows, strict=True)]
    if widest:
        columns = [[textwrap.fill(cell, widest) for cell in column] for column in columns]
    if header and _excess(columns) > 0:
        for place, column in enumerate(columns):
            if side(place) == ">":
                column[0] = _filled(column[0], max(1, _width(column[1:])))
    _narrowed(columns, [place for place in range(len(columns)) if side(place) == "<"])
    blocks = [[0]]
    for place in range(1, len(columns)):
        if len(blocks[-1]) > 1 and _excess([columns[each] for each in (*blocks[-1], place)]) > 0:
            blocks.append([0])
        blocks[-1].append(place)
    for block in blocks:
        yield block, [list(row) for row in zip(*(columns[place] for place in block), strict=True)]
