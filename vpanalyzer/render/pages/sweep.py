"""A sweep: a page of the tables on target, or a stream of them all."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import heading

if TYPE_CHECKING:
    from vpanalyzer.api.sweep.sweep import SweepResult, SweptTable


def _title(result: "SweepResult") -> str:
    return heading(result.game, result.name, result.coins)


def _listing(shown: Sequence["SweptTable"], found: int, rows: Sequence[str]) -> Page:
    cells = [
        [
            *map(decimal_text, table.pays.values()),
            percent_text(table.rtp),
            str(table.changes),
            f"{table.variance:,.2f}",
            percent_text(table.hit_frequency or 0, 2),
        ]
        for table in shown
    ]
    more = f"{len(shown)} of {counted(found, 'table')} in range; CSV lists them all."
    grid = Grid([*rows, "Return", "Changes", "Variance", "Hit freq."], cells, ">")
    return [grid, more if len(shown) < found else ""]


def sweep_page(result: "SweepResult") -> Page:
    """The tables that a sweep solved in full, target by target."""
    if not result:
        return [_title(result), "No table was found."]
    tables, rows = result.items, list(result[0].pays)
    page: Page = [_title(result)]
    for name, entries in (tables.targets or {"": range(len(tables))}).items():
        shown = [tables[entry] for entry in tables.solved if entry in entries]
        page = [*page, name and f"Target {name}", *_listing(shown, len(entries), rows)]
    return page


def sweep_stream(result: "SweepResult", format: str) -> Iterator[str]:
    """Every table, as text: there may be too many for a page."""
    from vpanalyzer.render.sweep_text import sweep_text

    if format == "table":
        yield f"{_title(result)}\n\n"
    yield from sweep_text(result.items, format)


def stream_notes(result: "SweepResult", format: str) -> list[str]:
    """The notes to go with a stream. They name the game where the format has no title."""
    return [*result.notes] if format == "table" else [*result.notes, f"swept {_title(result)}."]
