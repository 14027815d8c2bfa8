"""Games side by side."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import percent_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.results import Listing

if TYPE_CHECKING:
    from vpanalyzer.api.compare import ComparedGame


def compare_page(result: "Listing[ComparedGame]") -> Page:
    rows = [
        [
            game.game,
            percent_text(game.rtp, 4),
            f"{game.variance:,.2f}",
            percent_text(game.hit_frequency, 2),
            game.name,
        ]
        for game in result
    ]
    return [Grid(["Game", "Return", "Variance", "Hits", "Name"], rows, "<>>><")]
