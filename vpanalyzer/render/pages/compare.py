"""Games side by side."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from vpanalyzer.errors import printable
from vpanalyzer.quantities import approximately, percent_text, plus_minus
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.render.formats import Grid, Page, by_columns
from vpanalyzer.render.pages.parts import shortened

if TYPE_CHECKING:
    from vpanalyzer.api.compare import ComparedGame, PricedMachine


_WIDEST_ID = 30
_WIDEST_CELL = 32
_WIDEST_NAME = 60
_WHOLE_BET = "A variance is per unit of the whole bet, which is larger with lines or a feature."


def _short_id(id: str) -> str:
    """Its end stays, since that is where changed copies of one game differ."""
    half = _WIDEST_ID // 2
    return id if len(id) <= _WIDEST_ID + 3 else f"{id[:half]}...{id[-half:]}"


def _title(game: "ComparedGame") -> str:
    feature = feature_title(game.feature or "")
    return shortened(game.name if feature in game.name else f"{game.name}, {feature}", _WIDEST_NAME)


def _hourly(machine: "PricedMachine") -> str:
    error = (machine.rtp_error or 0) * machine.coin_in_per_hour
    return approximately(machine.per_hour, error, "+,.2f")


def _chance(chance: float | None, machine: "PricedMachine") -> str:
    text = "under 0.1%" if 0 < (chance or 0) < 5e-4 else percent_text(chance or 0, 1)
    return text + plus_minus(machine.error, percent=True, places=1)


def _trip_columns(machines: Sequence["PricedMachine"]) -> dict[str, list[str]]:
    columns = {}
    if machines[0].hands:
        if len({each.hours for each in machines}) > 1:
            columns["Hours"] = [f"{each.hours:,.1f}" for each in machines]
        columns["Mean result"] = [
            approximately(each.mean_result, each.mean_result_error, "+,.2f") for each in machines
        ]
        columns["Worst 5%"] = [
            approximately(each.percentile_5, each.percentile_error, "+,.2f") for each in machines
        ]
        columns["End ahead"] = [_chance(each.chance_ahead, each) for each in machines]
    if machines[0].risk_of_ruin is not None:
        columns["Bankroll"] = [
            f"{each.bankroll:,.2f}" if each.bankroll else "none is enough" for each in machines
        ]
        columns["Risk of ruin"] = [_chance(each.risk_of_ruin, each) for each in machines]
    return columns


def _grid(columns: dict[str, list[str]], text_columns: int) -> Grid:
    return by_columns(columns, ">" + "<" * text_columns + ">", _WIDEST_CELL)


def _machines_page(machines: Sequence["PricedMachine"]) -> Page:
    names = {"#": [str(place + 1) for place in range(len(machines))]}
    for heading in dict.fromkeys(name for each in machines for name in each.columns or ()):
        cells = [(each.columns or {}).get(heading, "") for each in machines]
        names[f"{printable(heading)} "] = [printable(cell) for cell in cells]
    names["Game"] = [
        _title(each) + f", {each.lines} lines" * ((each.lines or 1) > 1) for each in machines
    ]
    hourly = {
        "Bet": [f"{each.bet:,.2f}" for each in machines],
        "Return": [approximately(each.rtp, each.rtp_error, ",.3%") for each in machines],
        "Coin-in/h": [f"{each.coin_in_per_hour:,.0f}" for each in machines],
        "An hour": list(map(_hourly, machines)),
    }
    if any(each.strategy for each in machines):
        hourly["Chart costs"] = [percent_text(each.strategy_cost or 0, 3) for each in machines]
    page: Page = [_grid(names | hourly, len(names) - 1)]
    if trip := _trip_columns(machines):
        page.append(_grid({"#": names["#"], "Game": names["Game"]} | trip, 1))
    sampled = [
        f"#{at} with seed {each.seed}"
        for at, each in enumerate(machines, 1)
        if each.seed is not None
    ]
    return [*page, f"Sampled: {', '.join(sampled)}." if sampled else ""]


def compare_page(games: Sequence["ComparedGame"]) -> Page:
    if hasattr(games[0], "per_hour"):
        return _machines_page(cast(Sequence["PricedMachine"], games))
    strategy = games[0].strategy
    columns = {
        "Game": [_short_id(game.game) for game in games],
        "Return": [approximately(game.rtp, game.rtp_error, ",.4%") for game in games],
    }
    if strategy:
        columns["Cost"] = [percent_text(game.strategy_cost or 0, 4) for game in games]
    columns["Variance"] = [
        "–" if game.variance is None else approximately(game.variance, game.variance_error, ",.2f")
        for game in games
    ]
    columns["Hit freq."] = [
        "–" if game.hit_frequency is None else percent_text(game.hit_frequency, 2) for game in games
    ]
    if any(game.lines for game in games):
        columns["Lines"] = [str(game.lines or 1) for game in games]
    stakes = {game.stake for game in games}
    columns["Name"] = [_title(game) for game in games]
    return [
        (games[0].stake or "") if len(stakes) == 1 else "",
        f"Play: {strategy}. Its cost is against optimal play." if strategy else "",
        by_columns(columns, "<" + ">" * (len(columns) - 2) + "<"),
        _WHOLE_BET if any(game.feature or (game.lines or 1) > 1 for game in games) else "",
    ]
