"""The catalog."""

from typing import TYPE_CHECKING

from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.results import Listing

if TYPE_CHECKING:
    from vpanalyzer.api.games import CatalogEntry


def games_page(result: "Listing[CatalogEntry]") -> Page:
    rows = [[game.id, game.name, game.dash_string] for game in result]
    return [Grid(["Id", "Name", "Pays, lowest hand first"], rows, "<")]
