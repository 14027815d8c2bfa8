"""Self-contained HTML pages: a PAR sheet for each game, and an index of them."""

from collections.abc import Collection, Sequence
from itertools import groupby

from vpanalyzer.api.compare import ComparedGame
from vpanalyzer.api.par_sheet import ParSheet
from vpanalyzer.api.strategy import StrategyResult
from vpanalyzer.render import par_sheet_tables, plots
from vpanalyzer.render.templating import TEMPLATES

PAGE_NAME = "report.html"


def game_page(
    sheet: ParSheet, chart: StrategyResult | str, about: Sequence[tuple[str, str]]
) -> str:
    """`chart` may be the reason that there is none."""
    sections = groupby(
        () if isinstance(chart, str) else chart.lines or (), key=lambda line: line.wilds
    )
    return TEMPLATES.get_template("game.html").render(
        sheet=sheet,
        game=sheet.game,
        tables=par_sheet_tables.game_sheets(sheet),
        confidence=par_sheet_tables.confidence_text(sheet),
        shares=plots.as_svg(plots.shares_of_return(sheet.result), "shares"),
        bands=plots.as_svg(plots.return_bands(sheet), "bands"),
        chart=chart,
        sections=[(wilds, list(lines)) for wilds, lines in sections],
        about=about,
    )


def index_page(
    games: Sequence[ComparedGame], with_pages: Collection[str], about: Sequence[tuple[str, str]]
) -> str:
    """`with_pages` has the ids of the games that have a page to link to."""
    ranked = sorted(games, key=lambda game: game.rtp, reverse=True)
    return TEMPLATES.get_template("index.html").render(
        table=par_sheet_tables.comparison(ranked),
        links=[f"{game.game}/{PAGE_NAME}" if game.game in with_pages else None for game in ranked],
        picture=plots.as_svg(plots.returns_compared(ranked), "returns"),
        about=about,
    )
