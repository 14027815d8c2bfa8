"""Games side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import percent_text
from vpanalyzer.readers.feature_names import feature_title
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import plus_minus, shortened

if TYPE_CHECKING:
    from vpanalyzer.api.compare import ComparedGame


_WIDEST_ID = 30
_WIDEST_NAME = 60


def _short_id(id: str) -> str:
    """Its end stays, since that is where changed copies of one game differ."""
    half = _WIDEST_ID // 2
    return id if len(id) <= _WIDEST_ID + 3 else f"{id[:half]}...{id[-half:]}"


def _title(game: "ComparedGame") -> str:
    feature = feature_title(game.feature or "")
    return game.name if feature in game.name else f"{game.name}, {feature}"


def compare_page(games: Sequence["ComparedGame"]) -> Page:
    strategy = games[0].strategy
    columns = {
        "Game": [_short_id(game.game) for game in games],
        "Return": [
            percent_text(game.rtp, 4) + plus_minus(game.rtp_error, percent=True) for game in games
        ],
    }
    if strategy:
        columns["Cost"] = [percent_text(game.strategy_cost or 0, 4) for game in games]
    columns["Variance"] = [
        f"{game.variance:,.2f}{plus_minus(game.variance_error)}" for game in games
    ]
    columns["Hits"] = [percent_text(game.hit_frequency, 2) for game in games]
    if any(game.lines for game in games):
        columns["Lines"] = [str(game.lines or 1) for game in games]
    stakes = {game.stake for game in games}
    columns["Name"] = [shortened(_title(game), _WIDEST_NAME) for game in games]
    rows = list(zip(*columns.values(), strict=True))
    return [
        (games[0].stake or "") if len(stakes) == 1 else "",
        f"Play: {strategy}. Its cost is against optimal play." if strategy else "",
        Grid(list(columns), rows, "<" + ">" * (len(columns) - 2) + "<"),
    ]
