"""A PAR sheet's tables, once, for both the page and the workbook."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from vpanalyzer.api.compare import ComparedGame
from vpanalyzer.api.par_sheet import Bet, ParSheet
from vpanalyzer.quantities import decimal_text, percent_text, plain_number
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.rules.feature_spec import BET_ON, coins_bet


class NumberFormat(NamedTuple):
    excel: str
    decimals: int | None = None  # None: as many as a pay has
    percent: bool = False


class Cell(NamedTuple):
    value: float | None
    style: NumberFormat

    def __str__(self) -> str:
        if self.value is None:
            return "–"
        if self.style.decimals is None:
            return decimal_text(self.value)
        if self.style.percent:
            return percent_text(self.value, self.style.decimals)
        return f"{self.value:,.{self.style.decimals}f}"


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    notes: Sequence[str] = ()


def number(value: float | None, decimals: int = 0) -> Cell:
    return Cell(value, NumberFormat(f"#,##0.{'0' * decimals}".rstrip("."), decimals))


def percent(value: float | None, decimals: int = 4) -> Cell:
    return Cell(value, NumberFormat(f"0.{'0' * decimals}%", decimals, percent=True))


def _pay(value: float) -> Cell:
    return Cell(value, NumberFormat("#,##0" if value == int(value) else "#,##0.0###"))


def confidence_text(sheet: ParSheet) -> str:
    return f"{decimal_text(100 * sheet.confidence)}%"


def game_sheets(sheet: ParSheet) -> dict[str, Sheet]:
    result, top = sheet.result, sheet.top_award
    each = " a line" if result.lines else BET_ON.get(result.feature, "")
    figures: list[list[str | Cell]] = [
        ["Return", percent(result.rtp)],
        ["House edge", percent(result.house_edge)],
        ["Hit frequency", percent(result.hit_frequency, 2)],
        ["Variance", number(result.variance, 4)],
        ["Standard deviation", number(result.std_dev, 4)],
        [f"Volatility index at {confidence_text(sheet)}", number(sheet.volatility_index, 3)],
        [f"Top award ({top.row}), 1 in", number(top.one_in)],
        [f"Coins bet{each}", _pay(plain_number(coins_bet(result.coins, result.feature)))],
    ]
    if result.long_run_variance != result.variance:
        figures.insert(4, ["Long-run variance", number(result.long_run_variance, 4)])
    if result.lines:
        figures.append(["Lines", number(result.lines)])
    combinations: list[list[str | Cell]] = [
        [
            row.row,
            _pay(row.pay),
            number(row.combinations),
            percent(row.probability, 6),
            number(row.one_in, 1),
            percent(row.contribution),
            percent(sheet.one_more.get(row.row)),
        ]
        for row in result.rows
    ]
    counted_in_all = None if result.rows[0].combinations is None else result.combinations
    combinations.append(
        ["Total", "", number(counted_in_all), percent(1, 6), "", percent(result.rtp), ""]
    )
    bands = [
        [number(b.games), *(percent(end, 2) for end in (b.low, b.high, b.usual_low, b.usual_high))]
        for b in sheet.bands
    ]
    columns = ["Row", "Pay", "Combinations", "Probability", "1 in", "Return", "One more unit adds"]
    return {
        "figures": Sheet("Summary", ["Figure", "Value"], figures),
        "bets": _bets_sheet(sheet),
        "combinations": Sheet("Combinations", columns, combinations),
        "bands": Sheet("Return bands", ["Games", "Low", "High", "Index low", "Index high"], bands),
    } | _feature_sheet(sheet)


def _bets_sheet(sheet: ParSheet) -> Sheet:
    def paid(bet: Bet, row: str) -> Cell:
        return _pay(plain_number(bet.coins_paid[row])) if bet.coins_paid else number(None)

    rows: list[list[str | Cell]] = [
        [row, *(paid(bet, row) for bet in sheet.bets)] for row in sheet.game.pays
    ]
    rows.append(["Return", *(percent(bet.rtp, 2) for bet in sheet.bets)])
    notes = [
        f"No figures for {', '.join(bet.title for bet in bets)}: {why}."
        for why, bets in groupby(sheet.bets, lambda bet: bet.why_not)
        if why
    ]
    return Sheet("Pays and return by bet", ["Row", *(bet.title for bet in sheet.bets)], rows, notes)


def _feature_sheet(sheet: ParSheet) -> dict[str, Sheet]:
    spec = sheet.game.feature_spec
    if spec is None:
        return {}
    rows = [["feature", feature_title(spec.kind)]]
    rows += [["bet", sheet.result.stake]] if sheet.result.stake else []
    for key, value in spec.settings.items():
        if isinstance(value, Mapping):
            rows += [[f"{key}: {entry}", str(setting)] for entry, setting in value.items()]
        else:
            rows.append(
                [key, ", ".join(map(str, value)) if isinstance(value, list) else str(value)]
            )
    return {"feature": Sheet("Feature", ["Setting", "Value"], rows)}


def comparison(games: Iterable[ComparedGame]) -> Sheet:
    rows: list[list[str | Cell]] = [
        [
            game.name,
            percent(game.rtp),
            percent(game.house_edge),
            number(game.variance, 2),
            percent(game.hit_frequency, 2),
        ]
        for game in games
    ]
    return Sheet("Games", ["Game", "Return", "House edge", "Variance", "Hit frequency"], rows)
