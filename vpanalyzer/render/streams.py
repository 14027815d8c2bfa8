"""A table of millions of rows, written a block at a time.

A stream cannot measure its columns before it ends, so each states its width. It is quick because
a value that many rows share is spelled only once.
"""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, Literal, NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.render.formats import csv_lines, markdown_escaped


class StreamColumn(NamedTuple):
    name: str  # for a program
    heading: str = ""  # for a person, as are `width` and `shown`
    width: int = 0
    shown: Callable[[Any], str] = str
    kind: Literal["number", "text", "cards"] = "number"


class Coded(NamedTuple):
    """One column of a block of rows. None is a missing value."""

    values: Sequence[Any]
    places: Array | None = None  # each row's place in `values`, unless every row has its own


class Stream(NamedTuple):
    columns: Sequence[StreamColumn]
    # Cards come as a list of text, already spelled for the format.
    blocks: Iterable[Sequence[Coded | list[str]]]
    title: str = ""


def _spelled(values: Sequence[Any], column: StreamColumn, format: str) -> Sequence[Any]:
    if format == "xlsx":
        return values
    spell = repr if format in ("csv", "json") else column.shown
    if column.kind == "text":
        spell = json.dumps if format == "json" else lambda text: csv_lines([[text]])[:-1]
    missing = "null" if format == "json" else ""
    return [missing if value is None else spell(value) for value in values]


def _cells(stream: Stream, format: str) -> Iterator[list[Sequence[Any]]]:
    """Each block's columns."""
    shared: dict[StreamColumn, tuple[Sequence[Any], Array]] = {}  # values, and their spellings

    def decoded(column: StreamColumn, cells: Coded | list[str]) -> Sequence[Any]:
        if isinstance(cells, list):
            return cells
        if cells.places is None:
            return _spelled(cells.values, column, format)
        if column not in shared or shared[column][0] is not cells.values:
            shared[column] = cells.values, np.array(_spelled(cells.values, column, format), object)
        return list(shared[column][1].take(cells.places).tolist())

    for block in stream.blocks:
        yield list(map(decoded, stream.columns, block))


def _joined(block: Sequence[Sequence[str]], pieces: Sequence[str]) -> str:
    """Every row's cells between those pieces of text. One join is twice as quick as one a row."""
    parts = [part for piece in pieces for part in (piece, "")][:-1] * len(block[0])
    for place, cells in enumerate(block):
        parts[2 * place + 1 :: 2 * len(pieces) - 1] = cells
    return "".join(parts)


def _json(columns: Sequence[StreamColumn], blocks: Iterable[Any]) -> Iterator[str]:
    pieces = [",\n  {"]
    for column in columns:
        opening, closing = "[]" if column.kind == "cards" else ("", "")
        pieces[-1] += f"{', ' * (len(pieces) > 1)}{json.dumps(column.name)}: {opening}"
        pieces.append(closing)
    pieces[-1] += "}"
    texts = (_joined(block, pieces) for block in blocks)
    first = next(texts, "")
    yield from chain(["[", first.removeprefix(",")], texts, ["\n]\n" if first else "]\n"])


def stream_text(stream: Stream, format: str) -> Iterator[str]:
    columns, blocks = stream.columns, _cells(stream, format)
    # Read the first block before any heading, so that a wrong file prints only its error.
    blocks = chain(list(islice(blocks, 1)), blocks)
    gaps = len(columns) - 1
    if format == "json":
        yield from _json(columns, blocks)
    elif format == "csv":
        yield csv_lines([[column.name for column in columns]])
        yield from (_joined(block, ["", *[","] * gaps, "\n"]) for block in blocks)
    elif format == "markdown":
        header = [
            (markdown_escaped(column.heading), "---:" if column.kind == "number" else "---")
            for column in columns
        ]
        pieces = ["| ", *[" | "] * gaps, " |\n"]
        yield _joined(header, pieces)
        yield from (_joined(block, pieces) for block in blocks)
    else:
        sides = (f"%{'-' * (column.kind != 'number')}{column.width}s" for column in columns)
        line = "  ".join(sides) + "\n"
        headings = (textwrap.wrap(column.heading, column.width) for column in columns)
        yield f"{stream.title}\n\n"
        yield from map(line.__mod__, zip_longest(*headings, fillvalue=""))
        yield from ("".join(map(line.__mod__, zip(*block, strict=True))) for block in blocks)


def stream_rows(stream: Stream) -> Iterator[Sequence[object]]:
    """The header and the rows, for a workbook."""
    from vpanalyzer.render.workbooks import check_row_count

    # Making rows is far quicker than writing them, so count them all first.
    blocks, count = [], 0
    for block in _cells(stream, "xlsx"):
        blocks.append(block)
        count += len(block[0])
        check_row_count(count)
    yield [column.name for column in stream.columns]
    for block in blocks:
        yield from zip(*block, strict=True)
