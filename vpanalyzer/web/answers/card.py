"""The Card pages: a strategy card to print, and the price of your own chart."""

from vpanalyzer.api.strategy import StrategyResult, strategy
from vpanalyzer.errors import VpaError
from vpanalyzer.model.terms import ChartingTerms
from vpanalyzer.quantities import percent_text
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.render.pages.strategy import strategy_page
from vpanalyzer.render.strategy_card import card_page
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import (
    PAY_FIELDS,
    ChosenMachine,
    chosen_machine,
    known_game,
    state_fields,
    with_meter,
)
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.views.key_figures import chart_figures, spoken_figures

FIELDS = ("level", "strategy", "cashback", *PAY_FIELDS, *state_fields(ChartingTerms))
CHANGES_FIELDS = ("versus", *PAY_FIELDS, *state_fields(ChartingTerms))
CHART_FIELDS = ("chart", *PAY_FIELDS, *state_fields(ChartingTerms))


def _machine(query: Query) -> ChosenMachine:
    machine = chosen_machine(query)
    return machine._replace(game=with_meter(machine.game, query))


def _priced(query: Query, machine: ChosenMachine, progress: Progress) -> StrategyResult:
    if "level" in query and "chart" in query:
        raise VpaError("give a level or a chart, not both")
    at_fault = next((name for name in ("chart", "strategy", "versus") if name in query), "feature")
    with blaming(at_fault, only=True):
        return strategy(
            machine.game,
            level=query.value("level"),
            check=query.value("chart"),
            versus=known_game(query),
            progress=progress,
            **machine.terms,
            **query.terms("strategy", "cashback"),
        )


def _summary(result: StrategyResult) -> Summary:
    others = f", with {result.assumes}," if result.assumes else ""
    return Summary(f"Playing by {result.strategy}{others} returns {percent_text(result.rtp, 4)}.")


def answer(query: Query, progress: Progress) -> Events:
    result = _priced(query, _machine(query), progress)
    yield part("answer", "card.html", result=result, figures=chart_figures(result), query=query)
    yield _summary(result)


def chart_answer(query: Query, progress: Progress) -> Events:
    machine = _machine(query)
    if "chart" not in query:
        yield part("answer", "no_chart.html")
        return
    result = _priced(query, machine, progress)
    _heading, _price, *page = strategy_page(result, PageStyle(symbols=True))
    figures = chart_figures(result)
    yield part("answer", "chart.html", result=result, figures=figures, page=page, query=query)
    yield _summary(result)


def changes_answer(query: Query, progress: Progress) -> Events:
    machine = _machine(query)
    if "versus" not in query:
        yield part("answer", "no_known_game.html")
        return
    result = _priced(query, machine, progress)
    can_drill = bool(result.changes) and machine.scenario.solve().has_one_strategy
    can_drill &= not query.terms(*PAY_FIELDS)  # the practice machine has no money
    figures = chart_figures(result)
    yield part("answer", "card.html", result=result, figures=figures, query=query, drill=can_drill)
    yield Summary(spoken_figures(figures))


def printable(query: Query, progress: Progress) -> Events:
    machine = _machine(query)
    yield Document(card_page(machine.game, _priced(query, machine, progress)), "text/html")
