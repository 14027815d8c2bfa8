"""The catalog."""

from typing import TYPE_CHECKING

from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.results import Listing

if TYPE_CHECKING:
    from vpanalyzer.api.games import CatalogEntry

_MOST_WITH_PAYS = 50  # the whole catalog and its pays would not fit on a line each


def games_page(result: "Listing[CatalogEntry]") -> Page:
    if len(result) > _MOST_WITH_PAYS:
        return [
            Grid(["Id", "Name"], [[game.id, game.name] for game in result], "<"),
            "Name a family to see its pays too, like `vpa games jacks`.",
        ]
    rows = [[game.id, game.name, game.dash_string] for game in result]
    return [Grid(["Id", "Name", "Pays, lowest hand first"], rows, "<")]
