"""A paytable's rows."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.api.show import ShowResult


def show_page(result: "ShowResult", style: PageStyle, *, rows: bool = False) -> Page:
    """`rows` adds examples and meanings, which `show(rows=True)` puts in its result."""
    cells = [
        [record["row"], decimal_text(record["pay"])]
        + ([style.cards(record["example"].split()), record["meaning"]] if rows else [])
        for record in result.records()
    ]
    header = ["Row", "Pay", "Example", "Meaning"] if rows else ["Row", "Pay"]
    title = heading(result.game, result.name, result.coins, feature=result.feature)
    wilds = [*result.wild, *[counted(result.jokers, "joker")] * bool(result.jokers)]
    title += f"\nWild: {', '.join(wilds)}" if wilds else ""
    return [title, Grid(header, cells, "<><")]
