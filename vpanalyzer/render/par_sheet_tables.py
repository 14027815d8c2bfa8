"""A PAR sheet's tables, once, for both the page and the workbook."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from vpanalyzer.api.compare import ComparedGame
from vpanalyzer.api.par_sheet import ParSheet
from vpanalyzer.quantities import counted, decimal_text, percent_text, plain_number
from vpanalyzer.readers.feature_names import feature_title
from vpanalyzer.rules.paytable import feature_of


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
    figures: list[list[str | Cell]] = [
        ["Return", percent(result.rtp)],
        ["House edge", percent(result.house_edge)],
        ["Hit frequency", percent(result.hit_frequency, 2)],
        ["Variance", number(result.variance, 4)],
        ["Standard deviation", number(result.std_dev, 4)],
        [f"Volatility index at {confidence_text(sheet)}", number(sheet.volatility_index, 3)],
        [f"Top award ({top.row}), 1 in", number(top.one_in)],
        ["Coins bet", number(result.coins)],
    ]
    if result.long_run_variance != result.variance:
        figures.insert(4, ["Long-run variance", number(result.long_run_variance, 4)])
    if result.feature:
        figures[-1] = ["Lines", number(result.lines or 1)]
    by_bet: list[list[str | Cell]] = [
        [
            row,
            *(_pay(plain_number(game.pays[row] * bet)) for bet, (game, _) in sheet.by_bet.items()),
        ]
        for row in sheet.game.pays
    ]
    by_bet.append(["Return", *(percent(solved.rtp, 2) for _, solved in sheet.by_bet.values())])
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
        "bets": Sheet(
            "Pays and return by bet", ["Row", *(counted(b, "coin") for b in sheet.by_bet)], by_bet
        ),
        "combinations": Sheet("Combinations", columns, combinations),
        "bands": Sheet("Return bands", ["Games", "Low", "High", "Index low", "Index high"], bands),
    } | _feature_sheet(sheet)


def _feature_sheet(sheet: ParSheet) -> dict[str, Sheet]:
    spec = feature_of(sheet.game)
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
