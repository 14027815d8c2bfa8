"""A sweep as CSV, JSON or a table, a block at a time, fast enough for millions of tables.

A stream cannot know its widths before it ends, so its columns are fixed here, not by tabulate.
"""

import json
from collections.abc import Iterator, Sequence

import numpy as np

from vpanalyzer.api.sweep import SweptTables
from vpanalyzer.render.formats import csv_lines

_BLOCK = 1 << 15


def _cells(
    tables: SweptTables, missing: str, rtp: str = "{!r}"
) -> Iterator[Iterator[tuple[str, ...]]]:
    texts = [np.array(list(map(str, pays)), object) for pays in tables.axes.values()]
    for start in range(0, len(tables), _BLOCK):
        places = tables.places[start : start + _BLOCK]
        points = np.unravel_index(places, tables.returns.shape)
        columns = [text[at].tolist() for text, at in zip(texts, points, strict=True)]
        columns.append(list(map(rtp.format, tables.returns.ravel()[places].tolist())))
        if tables.changes is not None:
            columns.append(list(map(str, tables.changes[start : start + _BLOCK].tolist())))
            known = tables.details[start : start + _BLOCK]
            rest = [missing] * (len(places) - len(known))
            columns += [[repr(pair[side]) for pair in known] + rest for side in (0, 1)]
        yield zip(*columns, strict=True)


def _names(tables: SweptTables) -> list[str]:
    details = [] if tables.changes is None else ["changes", "variance", "hit_frequency"]
    return [*tables.axes, "rtp", *details]


def sweep_rows(tables: SweptTables) -> Iterator[Sequence[object]]:
    """The CSV's header and rows, for a workbook."""
    from vpanalyzer.render.xlsx_tables import check_row_count

    check_row_count(len(tables))
    yield _names(tables)
    for rows in _cells(tables, ""):
        for row in rows:
            yield [float(cell) if cell else None for cell in row]


def sweep_text(tables: SweptTables, format: str) -> Iterator[str]:
    names = _names(tables)
    if format == "csv":
        yield csv_lines([names])
        for rows in _cells(tables, ""):
            yield "\n".join(map(",".join, rows)) + "\n"
    elif format == "json":
        template = "  {" + ", ".join(f"{json.dumps(name)}: %s" for name in names) + "}"
        for number, rows in enumerate(_cells(tables, "null")):
            yield (",\n" if number else "[\n") + ",\n".join(map(template.__mod__, rows))
        yield "\n]\n"
    else:
        names[len(tables.axes)] = "Return"
        template = "  ".join(f"%{max(len(name), 11)}s" for name in names) + "\n"
        if format == "markdown":
            template = "| " + " | ".join(["%s"] * len(names)) + " |\n"
        yield template % tuple(names)
        yield template % (("---:",) * len(names)) if format == "markdown" else ""
        for rows in _cells(tables, "", "{:.6%}"):
            yield "".join(map(template.__mod__, rows))
