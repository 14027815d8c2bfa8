"""A sweep as CSV, JSON or a table, a block at a time, fast enough for millions of tables.

A stream cannot know its widths before it ends, so its columns are fixed here, not by tabulate.
"""

import json
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from vpanalyzer.api.sweep.sweep import SweptTables
from vpanalyzer.render.fitting import LINE_WIDTH
from vpanalyzer.render.formats import csv_lines

_BLOCK = 1 << 15
_FIGURE_WIDTH = 11
_PAY_WIDTH = 8


def _rows_of_axes(tables: SweptTables) -> list[Sequence[str]]:
    return [tables.tied.get(axis, [axis]) for axis in tables.axes]


def _sparse(cells: Mapping[int, str], block: range, missing: str) -> list[str]:
    """A column that only a few tables have."""
    column = [missing] * len(block)
    for entry, cell in cells.items():
        if entry in block:
            column[entry - block.start] = cell
    return column


def _cells(
    tables: SweptTables, missing: str, text: Callable[[str], str], rtp: str = "{!r}"
) -> Iterator[Iterator[tuple[str, ...]]]:
    """Blocks of rows. `text` quotes a cell that is not a number."""
    texts = {row: np.array(list(map(str, pays)), object) for row, pays in tables.pays.items()}
    details = list(zip(tables.solved, tables.details, strict=True))
    variances = {entry: repr(each.variance) for entry, each in details}
    hits = {entry: repr(each.hit_frequency) for entry, each in details}
    files = {entry: text(file) for entry, file in (tables.files or {}).items()}
    targets = np.array(list(map(text, tables.targets)), object)
    target_ends = [entries.stop for entries in tables.targets.values()]
    for start in range(0, len(tables), _BLOCK):
        places = tables.places[start : start + _BLOCK]
        block = range(start, start + len(places))
        points = np.unravel_index(places, tables.returns.shape)
        columns = []
        for rows, at in zip(_rows_of_axes(tables), points, strict=True):
            columns += [texts[row][at].tolist() for row in rows]
        columns.append(list(map(rtp.format, tables.returns.ravel()[places].tolist())))
        if tables.changes is not None:
            columns.append(list(map(str, tables.changes[start : block.stop].tolist())))
            if tables.variances is None:
                columns.append(_sparse(variances, block, missing))
            else:
                columns.append(list(map(repr, tables.variances.ravel()[places].tolist())))
            columns.append(_sparse(hits, block, missing))
        if tables.targets:
            columns.append(targets[np.searchsorted(target_ends, block, side="right")].tolist())
        if tables.files is not None:
            columns.append(_sparse(files, block, missing))
        yield zip(*columns, strict=True)


def _names(tables: SweptTables) -> list[str]:
    names = [*(row for rows in _rows_of_axes(tables) for row in rows), "rtp"]
    names += [] if tables.changes is None else ["changes", "variance", "hit_frequency"]
    names += ["target"] if tables.targets else []
    return names if tables.files is None else [*names, "file"]


def _csv_cell(text: str) -> str:
    return csv_lines([[text]]).removesuffix("\n")


def sweep_rows(tables: SweptTables) -> Iterator[Sequence[object]]:
    """The CSV's header and rows, for a workbook."""
    from vpanalyzer.render.xlsx_tables import check_row_count

    check_row_count(len(tables))
    names = _names(tables)
    yield names
    kinds = [str if name in ("target", "file") else float for name in names]
    for rows in _cells(tables, "", str):
        for row in rows:
            yield [kind(cell) if cell else None for kind, cell in zip(kinds, row, strict=True)]


def _plain_columns(names: list[str]) -> tuple[str, list[tuple[str, ...]]]:
    """A template for a line, and the lines of the heading, which is wrapped if it is too wide."""
    widths = [max(len(name), _FIGURE_WIDTH) for name in names]
    if sum(widths) + 2 * (len(names) - 1) > LINE_WIDTH:
        widths = [_FIGURE_WIDTH if name == "Return" else _PAY_WIDTH for name in names]
    parts = [textwrap.wrap(name, width) for name, width in zip(names, widths, strict=True)]
    return "  ".join(f"%{width}s" for width in widths) + "\n", list(
        zip_longest(*parts, fillvalue="")
    )


def sweep_text(tables: SweptTables, format: str) -> Iterator[str]:
    if format not in ("csv", "json"):
        pays = {row: [round(pay, 4) for pay in each] for row, each in tables.pays.items()}
        # The files are too wide, and their names only repeat the pays.
        tables = replace(tables, pays=pays, files=None)
    names = _names(tables)
    if format == "csv":
        yield csv_lines([names])
        for rows in _cells(tables, "", _csv_cell):
            yield "\n".join(map(",".join, rows)) + "\n"
    elif format == "json":
        template = "  {" + ", ".join(f"{json.dumps(name)}: %s" for name in names) + "}"
        for number, rows in enumerate(_cells(tables, "null", json.dumps)):
            yield (",\n" if number else "[\n") + ",\n".join(map(template.__mod__, rows))
        yield "\n]\n" if tables else "[]\n"
    else:
        names[names.index("rtp")] = "Return"
        if format == "markdown":
            template = "| " + " | ".join(["%s"] * len(names)) + " |\n"
            headings = [tuple(names), ("---:",) * len(names)]
        else:
            template, headings = _plain_columns(names)
        yield "".join(map(template.__mod__, headings))
        for rows in _cells(tables, "", str, "{:.6%}"):
            yield "".join(map(template.__mod__, rows))
