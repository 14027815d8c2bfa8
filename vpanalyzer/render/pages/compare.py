"""Games side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import percent_text
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.api.compare import ComparedGame


def compare_page(games: Sequence["ComparedGame"]) -> Page:
    strategy = games[0].strategy
    columns = {
        "Game": [game.game for game in games],
        "Return": [percent_text(game.rtp, 4) for game in games],
    }
    if strategy:
        columns["Cost"] = [percent_text(game.strategy_cost or 0, 4) for game in games]
    columns["Variance"] = [f"{game.variance:,.2f}" for game in games]
    columns["Hits"] = [percent_text(game.hit_frequency, 2) for game in games]
    columns["Name"] = [game.name for game in games]
    rows = list(zip(*columns.values(), strict=True))
    return [
        f"Play: {strategy}. Its cost is against optimal play." if strategy else "",
        Grid(list(columns), rows, "<" + ">" * (len(columns) - 2) + "<"),
    ]
