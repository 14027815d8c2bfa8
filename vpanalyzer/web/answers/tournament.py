"""The Tournament page: what an entry is worth, and the plan."""

from vpanalyzer.api.ev_deal import parse_deal
from vpanalyzer.api.tournament.results import TournamentResult, contest_text
from vpanalyzer.api.tournament.tournament import tournament
from vpanalyzer.model.terms import ContestTerms, terms_in
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.render.pages.tournament import holds_grid, prizes_grid
from vpanalyzer.render.plan_card import plan_page
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import ChosenMachine, chosen_machine
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.views.key_figures import spoken_figures, tournament_figures
from vpanalyzer.web.views.svg_plots import svg_plots

CONTEST_FIELDS = ("hands", *terms_in(ContestTerms))
FIELDS = (*CONTEST_FIELDS, "deal")

_last_solved: dict[str, TournamentResult] = {}  # a page asks for its card straight afterwards


def _solved(query: Query, machine: ChosenMachine, progress: Progress) -> TournamentResult:
    if "deal" in query:
        with blaming("deal", only=True):
            parse_deal(query.text("deal"), machine.scenario)
    if str(query) not in _last_solved:
        _last_solved.clear()
        _last_solved[str(query)] = tournament(
            machine.game, progress=progress, **machine.terms, **query.terms(*FIELDS)
        )
    return _last_solved[str(query)]


def answer(query: Query, progress: Progress) -> Events:
    result = _solved(query, chosen_machine(query), progress)
    figures = tournament_figures(result)
    yield part(
        "answer",
        "tournament.html",
        result=result,
        contest=contest_text(result),
        figures=figures,
        plots=svg_plots(result) if result.plan else [],
        tables=[prizes_grid(result), holds_grid(result, PageStyle(symbols=True))],
        query=query.without("deal"),
    )
    yield Summary(spoken_figures(figures))


def printable(query: Query, progress: Progress) -> Events:
    machine = chosen_machine(query)
    yield Document(plan_page(machine.game, _solved(query, machine, progress)), "text/html")
