"""Plain lists: the catalog, a paytable's rows, and the files that a report wrote."""

from typing import TYPE_CHECKING

from vpanalyzer.errors import command, say
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle, heading
from vpanalyzer.results import Listing

if TYPE_CHECKING:
    from vpanalyzer.api.games import CatalogEntry
    from vpanalyzer.api.show import ShowResult
    from vpanalyzer.render.report_folder import ReportFile

_MOST_WITH_PAYS = 50  # the whole catalog and its pays would not fit on a line each


def games_page(result: "Listing[CatalogEntry]") -> Page:
    if len(result) > _MOST_WITH_PAYS:
        return [
            Grid(["Id", "Name"], [[game.id, game.name] for game in result], "<"),
            say("Name a family to see its pays too, like {}.", command("games jacks")),
        ]
    rows = [[game.id, game.name, game.dash_string] for game in result]
    return [Grid(["Id", "Name", "Pays, lowest hand first"], rows, "<")]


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
    title += "\nThe deck has a fifth ace, Ax, in a suit of its own." * result.fifth_ace
    return [title, Grid(header, cells, "<><")]


def report_page(result: "Listing[ReportFile]") -> Page:
    return [Grid(["Wrote"], [[file.path] for file in result], "<")]
