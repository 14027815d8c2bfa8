"""The tables of a sweep that are on target."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import approximately, counted, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import heading

if TYPE_CHECKING:
    from vpanalyzer.api.sweep.sweep import SweepResult, SweptTable


def _listing(shown: Sequence["SweptTable"], found: int, rows: Sequence[str]) -> Page:
    cells = [
        [
            *map(decimal_text, table.pays.values()),
            percent_text(table.rtp),
            str(table.changes),
            approximately(table.variance or 0, table.variance_error, ",.2f"),
            percent_text(table.hit_frequency or 0, 2),
        ]
        for table in shown
    ]
    more = f"{len(shown)} of {counted(found, 'table')} in range; CSV lists them all."
    grid = Grid([*rows, "Return", "Changes", "Variance", "Hit freq."], cells, ">")
    return [grid, more if len(shown) < found else ""]


def sweep_page(result: "SweepResult") -> Page:
    """The tables that a sweep solved in full, target by target."""
    title = heading(result.game, result.name, result.coins, feature=result.feature)
    if not result:
        return [title, "No table was found."]
    tables, rows = result.items, list(result[0].pays)
    page: Page = [title]
    for name, entries in (tables.targets or {"": range(len(tables))}).items():
        shown = [tables[entry] for entry in tables.solved if entry in entries]
        page = [*page, name and f"Target {name}", *_listing(shown, len(entries), rows)]
    return page
