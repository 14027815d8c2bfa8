"""The Game page: the pay grid and the return, and its two downloads."""

from contextlib import suppress

from vpanalyzer.api.rtp import RtpResult, rtp
from vpanalyzer.api.show import show
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import percent_text
from vpanalyzer.render.formats import csv_text
from vpanalyzer.render.pages.rtp import rtp_page
from vpanalyzer.results import Progress
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.machine import (
    MACHINE_FIELDS,
    ChosenMachine,
    chosen_machine,
    edited,
    machine_bar,
    requested_game,
    unedited_game,
)
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import FieldError, Query
from vpanalyzer.web.views.key_figures import return_figures
from vpanalyzer.web.views.pay_grid import pay_grid, with_feature_bet

FIELDS = ("multipliers",)
_LONGEST_FILE_NAME = 100


def _solved(query: Query, machine: ChosenMachine, progress: Progress) -> RtpResult:
    with query.blaming("feature"):
        return rtp(machine.game, progress=progress, **machine.terms)


def answer(query: Query, progress: Progress) -> Events:
    query = yield from machine_bar(query, FIELDS)
    base = unedited_game(query)
    game, faults = edited(base, query.cells)
    mistyped = {fault.field: query.text(fault.field) for fault in faults}
    grid = pay_grid(game, base)
    try:
        machine = chosen_machine(query, game, FIELDS)
    except FieldError as fault:  # the grid is shown all the same, since an edit may be the cause
        faults.append(fault)
    with suppress(VpaError):  # the feature's settings may not be known
        at_full_bet = query.without("coins")
        full = chosen_machine(at_full_bet, requested_game(at_full_bet)).scenario
        is_bought = "coins" not in query or int(query.value("coins")) > game.max_coins
        grid = with_feature_bet(grid, full, is_lit=is_bought)
    yield part("pays", "pay_grid.html", grid=grid, mistyped=mistyped)
    if faults:
        raise faults[0]
    result = _solved(query, machine, progress)
    _heading, facts, *tables = rtp_page(result)
    figures = return_figures(result)
    yield part("headline", "return.html", result=result, figures=figures)
    yield part("answer", "game.html", result=result, facts=facts, tables=tables, query=query)
    yield Summary(f"{result.name} returns {percent_text(result.rtp, 4)}.")


def _machine(query: Query) -> ChosenMachine:
    query.refuse_others((*MACHINE_FIELDS, *FIELDS))
    return chosen_machine(query, requested_game(query), FIELDS)


def paytable_file(query: Query, progress: Progress) -> Events:
    machine = _machine(query.without(*FIELDS))
    # A file records lines only as part of a feature's settings.
    shown = show(machine.game, **machine.terms if machine.scenario.feature.name else {})
    yield Document(shown.text, "text/plain", f"{shown.game[:_LONGEST_FILE_NAME]}.toml")


def csv_file(query: Query, progress: Progress) -> Events:
    result = _solved(query, _machine(query), progress)
    yield Document(
        csv_text(result.records()), "text/csv", f"{result.game[:_LONGEST_FILE_NAME]}.csv"
    )
