"""A sweep: a page of the tables on target, or a stream of them all."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import heading

if TYPE_CHECKING:
    from vpanalyzer.api.sweep import SweepResult


def _title(result: "SweepResult") -> str:
    return heading(result.game, result.name, result.coins)


def sweep_page(result: "SweepResult") -> Page:
    """The tables that a sweep with a target solved in full."""
    shown = result[: len(result.items.details)]
    rows = [
        [
            *map(decimal_text, table.pays.values()),
            percent_text(table.rtp),
            str(table.changes),
            f"{table.variance:,.2f}",
            percent_text(table.hit_frequency or 0, 2),
        ]
        for table in shown
    ]
    more = f"{len(shown)} of {counted(len(result), 'table')} in range; CSV lists them all."
    grid = Grid([*result.items.axes, "Return", "Changes", "Variance", "Hits"], rows, ">")
    return [_title(result), grid, more if len(shown) < len(result) else ""]


def sweep_stream(result: "SweepResult", format: str) -> Iterator[str]:
    """Every table, as text: there may be too many for a page."""
    from vpanalyzer.render.sweep_text import sweep_text

    if format == "table":
        yield f"{_title(result)}\n\n"
    yield from sweep_text(result.items, format)


def stream_notes(result: "SweepResult", format: str) -> list[str]:
    """The notes to go with a stream. They name the game where the format has no title."""
    return [*result.notes] if format == "table" else [*result.notes, f"swept {_title(result)}."]
