"""The Card pages: a strategy card to print, and the price of your own chart."""

from vpanalyzer.api.strategy import StrategyResult, strategy
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import percent_text
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.render.pages.strategy import strategy_page
from vpanalyzer.render.strategy_card import card_page
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import (
    MACHINE_FIELDS,
    ChosenMachine,
    chosen_machine,
    page_machine,
    requested_game,
)
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query
from vpanalyzer.web.views.key_figures import chart_figures

_STATE_FIELDS = ("strike_level",)
FIELDS = ("level", *_STATE_FIELDS)
CHART_FIELDS = ("chart", *_STATE_FIELDS)


def _priced(query: Query, machine: ChosenMachine, progress: Progress) -> StrategyResult:
    if "level" in query and "chart" in query:
        raise VpaError("give a level or a chart, not both")
    with query.blaming("chart" if "chart" in query else "feature", only=True):
        return strategy(
            machine.game,
            level=query.value("level"),
            check=query.value("chart"),
            progress=progress,
            **machine.terms,
        )


def _summary(result: StrategyResult) -> Summary:
    others = f", with {result.assumes}," if result.assumes else ""
    return Summary(f"Playing by {result.strategy}{others} returns {percent_text(result.rtp, 4)}.")


def answer(query: Query, progress: Progress) -> Events:
    machine = yield from page_machine(query, _STATE_FIELDS)
    result = _priced(query, machine, progress)
    yield part("answer", "card.html", result=result, figures=chart_figures(result), query=query)
    yield _summary(result)


def chart_answer(query: Query, progress: Progress) -> Events:
    machine = yield from page_machine(query, _STATE_FIELDS)
    if "chart" not in query:
        yield part("answer", "no_chart.html")
        return
    result = _priced(query, machine, progress)
    _heading, _price, *page = strategy_page(result, PageStyle(symbols=True))
    figures = chart_figures(result)
    yield part("answer", "chart.html", result=result, figures=figures, page=page, query=query)
    yield _summary(result)


def printable(query: Query, progress: Progress) -> Events:
    query.refuse_others((*MACHINE_FIELDS, *FIELDS, *CHART_FIELDS))
    machine = chosen_machine(query, requested_game(query), _STATE_FIELDS)
    yield Document(card_page(machine.game, _priced(query, machine, progress)), "text/html")
