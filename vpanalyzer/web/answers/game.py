"""The Game page: the pay grid and the return, and its two downloads."""

from contextlib import suppress

from vpanalyzer.api.rtp import RtpResult, rtp
from vpanalyzer.api.show import show
from vpanalyzer.errors import VpaError
from vpanalyzer.model.terms import ReturnTerms
from vpanalyzer.quantities import percent_text
from vpanalyzer.render.formats import csv_text
from vpanalyzer.render.pages.rtp import rtp_page
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import (
    ChosenMachine,
    chosen_machine,
    edited,
    state_fields,
    unedited_game,
)
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.views.key_figures import return_figures
from vpanalyzer.web.views.pay_grid import pay_grid, with_feature_bet
from vpanalyzer.web.views.verdict import verdict_on

FIELDS = state_fields(ReturnTerms)
_LONGEST_FILE_NAME = 100


def _solved(machine: ChosenMachine, progress: Progress) -> RtpResult:
    with blaming("feature"):
        return rtp(machine.game, progress=progress, **machine.terms)


def answer(query: Query, progress: Progress) -> Events:
    base = unedited_game(query)
    game, mistyped = edited(base, query.cells)
    grid = pay_grid(game, base)
    with suppress(VpaError):  # the feature's settings may not be known
        full = chosen_machine(query.without("coins", *FIELDS)).scenario
        is_bought = "coins" not in query or int(query.value("coins")) > game.max_coins
        grid = with_feature_bet(grid, full, is_lit=is_bought)
    # The grid comes before any refusal, since an edit may be the cause.
    yield part("pays", "pay_grid.html", grid=grid, mistyped=mistyped, query=query)
    machine = chosen_machine(query)
    result = _solved(machine, progress)
    _heading, facts, *tables = rtp_page(result)
    figures = return_figures(result)
    verdict = verdict_on(machine.game, result)
    yield part("headline", "return.html", result=result, figures=figures, verdict=verdict)
    yield part("answer", "game.html", result=result, facts=facts, tables=tables, query=query)
    yield Summary(f"{result.name} returns {percent_text(result.rtp, 4)}.")


def paytable_file(query: Query, progress: Progress) -> Events:
    machine = chosen_machine(query.without(*FIELDS))
    # A file records lines only as part of a feature's settings.
    shown = show(machine.game, **machine.terms if machine.scenario.feature.name else {})
    yield Document(shown.text, "text/plain", f"{shown.game[:_LONGEST_FILE_NAME]}.toml")


def csv_file(query: Query, progress: Progress) -> Events:
    result = _solved(chosen_machine(query), progress)
    name = f"{result.game[:_LONGEST_FILE_NAME]}.csv"
    yield Document(csv_text(result.records()), "text/csv", name)
