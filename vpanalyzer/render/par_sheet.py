"""A PAR sheet: its tables and plots, its page and workbook, and the index of several."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from vpanalyzer.api.compare import ComparedGame
from vpanalyzer.api.par_sheet import Bet, ParSheet
from vpanalyzer.plots.marks import BLUE, GREY, Curve, Level, Mark, NamedBars, Panel, Plot, Ribbon
from vpanalyzer.quantities import decimal_text, percent_text, plain_number, plus_minus
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.render.formats import Grid, NumberCell

if TYPE_CHECKING:
    from vpanalyzer.api.strategy import StrategyResult

About = Sequence[tuple[str, str]]  # who made the sheet, and how


def _number(value: float | None, decimals: int = 0) -> NumberCell:
    text = "–" if value is None else f"{value:,.{decimals}f}"
    return NumberCell(text, value, f"#,##0.{'0' * decimals}".rstrip("."))


def _percent(value: float | None, decimals: int = 4) -> NumberCell:
    text = "–" if value is None else percent_text(value, decimals)
    return NumberCell(text, value, f"0.{'0' * decimals}%")


def _pay(value: float) -> NumberCell:
    return NumberCell(decimal_text(value), value, "#,##0" if value == int(value) else "#,##0.0###")


def _confidence(sheet: ParSheet) -> str:
    return f"{decimal_text(100 * sheet.confidence)}%"


def game_sheets(sheet: ParSheet) -> dict[str, Grid]:
    result = sheet.result
    kind = kind_named(result.feature)
    each = " a line" if result.lines else f" a {kind.bet_on}" * bool(kind.bet_on)
    on_a_line = " on a line" * ((result.lines or 1) > 1)
    figures: list[list[str]] = [
        ["Return", _percent(result.rtp)],
        ["House edge", _percent(result.house_edge)],
        [f"Hit frequency{on_a_line}", _percent(result.hit_frequency, 2)],
        ["Variance", _number(result.variance, 4)],
        ["Standard deviation", _number(result.std_dev, 4)],
        [f"Volatility index at {_confidence(sheet)}", _number(sheet.volatility_index, 3)],
        [f"Top award ({sheet.top_award}){on_a_line}, 1 in", _number(sheet.top_one_in)],
        [f"Coins bet{each}", _pay(plain_number(kind.coins_bet(result.coins)))],
    ]
    if result.long_run_variance != result.variance:
        figures.insert(4, ["Long-run variance", _number(result.long_run_variance, 4)])
    if result.seed is not None and result.std_dev and (error := result.variance_error):
        errors = {"Variance": error, "Standard deviation": error / (2 * result.std_dev)}
        figures += [[f"{label}, error", _number(each, 4)] for label, each in errors.items()]
    if result.lines:
        figures.append(["Lines", _number(result.lines)])
    if by_round := sheet.top_by_round:
        figures += [
            ["Games with it on any, 1 in", _number(by_round.on_any_line)],
            ["Games with it on all, 1 in", _number(by_round.on_every_line)],
        ]
    combinations: list[list[str]] = [
        [
            row.row,
            _pay(row.pay),
            _number(row.combinations),
            _percent(row.probability, 6),
            _number(row.one_in, 1),
            _percent(row.contribution),
            _percent(sheet.one_more.get(row.row)),
        ]
        for row in result.rows
    ]
    counted_in_all = None if result.rows[0].combinations is None else result.combinations
    combinations.append(
        ["Total", "", _number(counted_in_all), _percent(1, 6), "", _percent(result.rtp), ""]
    )
    bands = [[_number(games), *(_percent(end, 2) for end in ends)] for games, *ends in sheet.bands]
    columns = ["Row", "Pay", "Combinations", "Probability", "1 in", "Return", "One more unit adds"]
    return {
        "figures": Grid(["Figure", "Value"], figures, title="Summary"),
        "bets": _bets_sheet(sheet),
        "combinations": Grid(columns, combinations, title="Combinations"),
        "bands": Grid(
            ["Games", "Low", "High", "Index low", "Index high"], bands, title="Return bands"
        ),
    } | _feature_sheet(sheet)


def _bets_sheet(sheet: ParSheet) -> Grid:
    def paid(bet: Bet, row: str) -> str:
        return _pay(plain_number(bet.coins_paid[row])) if bet.coins_paid else _number(None)

    rows: list[list[str]] = [
        [row, *(paid(bet, row) for bet in sheet.bets)] for row in sheet.game.pays
    ]
    rows.append(["Return", *(_percent(bet.rtp, 2) for bet in sheet.bets)])
    notes = [
        f"No figures for {', '.join(bet.title for bet in bets)}: {why}."
        for why, bets in groupby(sheet.bets, lambda bet: bet.why_not)
        if why
    ]
    header = ["Row", *(bet.title for bet in sheet.bets)]
    return Grid(header, rows, title="Pays and return by bet", notes=notes)


def _feature_sheet(sheet: ParSheet) -> dict[str, Grid]:
    spec = sheet.game.feature_spec
    if spec is None:
        return {}
    rows = [["feature", spec.about.title]]
    rows += [["bet", sheet.result.stake]] if sheet.result.stake else []
    for key, value in spec.settings.items():
        if isinstance(value, Mapping):
            rows += [[f"{key}: {entry}", str(setting)] for entry, setting in value.items()]
        else:
            rows.append(
                [key, ", ".join(map(str, value)) if isinstance(value, list) else str(value)]
            )
    return {"feature": Grid(["Setting", "Value"], rows, title="Feature")}


def comparison(games: Iterable[ComparedGame]) -> Grid:
    def variance(game: ComparedGame) -> NumberCell:
        text = f"{game.variance:,.2f}{plus_minus(game.variance_error, places=2)}"
        return NumberCell(text, game.variance, "#,##0.00")

    rows: list[list[str]] = [
        [
            game.name,
            _percent(game.rtp),
            _percent(game.house_edge),
            variance(game),
            _percent(game.hit_frequency, 2),
        ]
        for game in games
    ]
    return Grid(["Game", "Return", "House edge", "Variance", "Hit frequency"], rows, title="Games")


def sheets(grids: Iterable[Grid], about: About) -> dict[str, list[Sequence[str]]]:
    """The rows of each sheet of a workbook, by its title."""
    return {
        grid.title: [grid.header, *grid.rows, *[()] * bool(grid.notes), *zip(grid.notes)]
        for grid in (*grids, Grid(["What", "Value"], about, title="About"))
    }


def _bars(bars: Sequence[tuple[str, float]], x_label: str, figure_format: str) -> Plot:
    panel = Panel("", x_label, "", [NamedBars(bars, figure_format)])
    return Plot("", [panel], (4.6, 0.7 + 0.32 * len(bars)))


def _bands_plot(sheet: ParSheet) -> Plot:
    known = [
        (band.games, 100 * band.low, 100 * band.high)
        for band in sheet.bands
        if band.low is not None and band.high is not None
    ]
    lows = [(band.games, 100 * band.usual_low) for band in sheet.bands]
    highs = [(band.games, 100 * band.usual_high) for band in sheet.bands]
    marks: list[Mark] = [Ribbon(known, "Low to High")] if known else []
    marks += [Curve(points, GREY, "By the index", "dashed") for points in (lows, highs)]
    marks.append(Level(100 * sheet.result.rtp, BLUE))
    return Plot("", [Panel("", "Games", "Return, %", marks, log_x=True)], (5.2, 3.3))


def game_page(sheet: ParSheet, chart: "StrategyResult | str", about: About) -> str:
    """`chart` may be the reason that there is none."""
    from vpanalyzer.plots.drawing import as_svg
    from vpanalyzer.render.templating import TEMPLATES

    shares = [(row.row, 100 * row.contribution) for row in sheet.result.rows[:-1]]
    lines = () if isinstance(chart, str) else chart.lines or ()
    return TEMPLATES.get_template("game.html").render(
        sheet=sheet,
        game=sheet.game,
        tables=game_sheets(sheet),
        confidence=_confidence(sheet),
        shares=as_svg(_bars(shares, "Return, % of the bet", "%.1f"), "shares"),
        bands=as_svg(_bands_plot(sheet), "bands"),
        chart=chart,
        sections=[(wilds, list(own)) for wilds, own in groupby(lines, lambda line: line.wilds)],
        about=about,
    )


def index_page(games: Sequence[ComparedGame], with_pages: Collection[str], about: About) -> str:
    """`with_pages` has the ids of the games that have a page to link to."""
    from vpanalyzer.plots.drawing import as_svg
    from vpanalyzer.render.templating import TEMPLATES

    ranked = sorted(games, key=lambda game: game.rtp, reverse=True)
    edges = [(game.game[:32], -100 * game.house_edge) for game in ranked]
    return TEMPLATES.get_template("index.html").render(
        table=comparison(ranked),
        links=[f"{game.game}/report.html" if game.game in with_pages else None for game in ranked],
        picture=as_svg(_bars(edges, "Return less 100%", "%+.2f"), "returns"),
        about=about,
    )
