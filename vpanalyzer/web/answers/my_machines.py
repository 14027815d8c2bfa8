"""My machines: a player's own list, ranked. It is the list that `compare --file` reads."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from vpanalyzer.api.compare import PricedMachine, TripLength, rank_entrants
from vpanalyzer.api.compare_list import Entrant, from_each_row, listed_scenario
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.terms import ListTerms, terms_in
from vpanalyzer.quantities import counted
from vpanalyzer.readers import catalog
from vpanalyzer.readers.records.machine_lists import MOST_MACHINES, KeptMachine, ListedMachine
from vpanalyzer.readers.text_files import XLSX_SIGNATURE
from vpanalyzer.render.formats import csv_text, inert
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.schedule import USUAL_COINS
from vpanalyzer.web.events import Document, Events, Summary
from vpanalyzer.web.fields import FIELDS as EVERY_FIELD
from vpanalyzer.web.machine import (
    MACHINE_FIELDS,
    chosen_machine,
    meter_row,
    requested_game,
    with_meter,
)
from vpanalyzer.web.parts import part, sentence
from vpanalyzer.web.query import Query, blaming
from vpanalyzer.web.sitting import Move, Sitting
from vpanalyzer.web.views.key_figures import machine_figures

_TERMS = tuple(terms_in(ListTerms))
FIELDS = ("casino", "row", *(name for name in _TERMS if name not in MACHINE_FIELDS))
# With their notes, by their terms. A browser keeps them from visit to visit.
priced_machines: dict[str, tuple[PricedMachine, tuple[str, ...]]] = {}


class Listed(NamedTuple):
    id: int
    kept: KeptMachine
    priced: PricedMachine | None
    notes: tuple[str, ...]  # or why it cannot be priced
    query: Query | None  # of its Game page, if that can show its pays


def _entrant(terms: dict[str, str]) -> Entrant:
    """It is quick, so a move is made before the player can leave. No cell is taken for a file."""
    game = catalog.CatalogId(terms.get("game", ""))
    scenario, speed = listed_scenario(terms | {"game": game}, {})
    strategy = None
    if "strategy" in terms:
        strategy = StrategySource(str(EVERY_FIELD["strategy"].read(terms["strategy"])))
        if not strategy.is_generated:
            scenario.following(strategy, no_progress)
    return Entrant(scenario, strategy, speed, place="")


def _priced(terms: dict[str, str]) -> tuple[PricedMachine, tuple[str, ...]]:
    if (key := repr(sorted(terms.items()))) not in priced_machines:
        ranking = rank_entrants([_entrant(terms)], None, TripLength(), no_progress, in_money=True)
        assert isinstance(ranking[0], PricedMachine)
        if len(priced_machines) > 2 * MOST_MACHINES:
            priced_machines.clear()
        priced_machines[key] = ranking[0], tuple(map(sentence, ranking.notes))
    return priced_machines[key]


def _game_cells(query: Query) -> dict[str, str]:
    """A list has no place for a table, so edited or pasted pays go by their dash string."""
    game = requested_game(query.without("coins"))
    if catalog.game_of_id(game.id) == game and not game.origin.lines:
        return {"game": game.id}
    if not query.cells and not any(name in query for name in ("table", "wild", "jokers")):
        return {"game": query.text("game")}
    family = catalog.family(game.origin.family) if game.origin.family else None
    if family is None or set(family.rows) != set(game.pays):
        raise VpaError("only a machine with the rows and the deck of a known game can be kept")
    pays = catalog.pays_text((game.pays[row] for row in reversed(family.rows)), "-")
    cells = {"game": f"{family.id} {pays}", "feature": game.feature or ""}
    coins = game.max_coins if game.max_coins != USUAL_COINS else ""
    return cells | {"lines": str(game.origin.lines or ""), "coins": str(coins)}


def _essence(scenario: Scenario, game: Paytable) -> tuple[object, ...]:
    return game.pays, game.wild, game.pack, game.coins, scenario.feature, scenario.stake.lines


def _on_the_form(query: Query) -> KeptMachine:
    chosen = chosen_machine(query)
    metered = with_meter(chosen.game, query)
    cells = _game_cells(query) | {name: query.text(name) for name in _TERMS if name in query}
    if "meter" in query:
        row = f"{meter_row(chosen.game, query)}=" if "row" in query else ""
        cells["meter"] = row + query.text("meter")
    cells = {name: text for name, text in cells.items() if text}
    with blaming("denom" if "denom" not in query else "game"):
        listed = _entrant(cells).scenario
    # Its row must mean this very machine.
    if _essence(listed, listed.paytable) != _essence(chosen.scenario, metered):
        raise VpaError("a list has no place for this machine's own deck, bets or settings")
    return KeptMachine(cells, query.terms("casino"))


def _as_typed(cell: str) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    return cell[1:] if inert(cell[1:]) == cell else cell


def _from_row(row: ListedMachine) -> KeptMachine:
    _entrant(row.terms)
    others = {
        "casino" if heading.lower() == "casino" else heading: _as_typed(cell)
        for heading, cell in row.others.items()
        if cell
    }
    return KeptMachine(row.terms, others)


def _in_file(move: Move, notes: list[str]) -> list[KeptMachine]:
    if move.content.startswith(XLSX_SIGNATURE):
        raise VpaError("this is a workbook; save it as CSV first")
    with move.as_file() as file:
        return from_each_row(file, notes, _from_row)


def _set_meter(sitting: Sitting, id: int, meter: str) -> None:
    machine = sitting.kept().machines().get(id)
    if machine is None:
        raise VpaError("that machine has been removed")
    terms = {name: cell for name, cell in (machine.terms | {"meter": meter}).items() if cell}
    _entrant(terms)
    sitting.kept().change(id, machine._replace(terms=terms))


def _moved(query: Query, sitting: Sitting, move: Move) -> list[str]:
    """What was done, in words."""
    if move.text == "keep":
        return ["Kept." if sitting.kept().keep([_on_the_form(query)]) else "It is kept already."]
    if move.text == "add":
        notes: list[str] = []
        with located("nothing was added"):
            machines = _in_file(move, notes)
        added = sitting.kept().keep(machines)
        return [f"Added {counted(added, 'new machine')} of the file's {len(machines)}.", *notes]
    if removal := re.fullmatch(r"remove (\d{1,9})", move.text):
        sitting.kept().forget(int(removal[1]))
        return ["Removed."]
    if change := re.fullmatch(r"meter (\d{1,9}) (.*)", move.text):
        with located("the meter is as it was"):
            _set_meter(sitting, int(change[1]), unquote(change[2]).strip())
        return ["The meter is noted."]
    raise VpaError(f"this page has no move {quoted(move.text)}")


def _listed(id: int, machine: KeptMachine) -> Listed:
    try:
        priced, notes = _priced(machine.terms)
    except VpaError as error:  # it stays on the list, where it can be seen and removed
        return Listed(id, machine, None, (sentence(error),), None)
    query = Query(each for each in machine.terms.items() if each[0] in MACHINE_FIELDS)
    query = query if priced.feature else query.without("feature")  # a list may say `none`
    return Listed(id, machine, priced, notes, None if "pay" in machine.terms else query)


def answer(query: Query, progress: Progress, sitting: Sitting) -> Events:
    done, fault = [], None
    try:
        yield part("rows", "row_list.html", rows=chosen_machine(query).game.pays)
        done = _moved(query, sitting, sitting.move) if sitting.move else []
    except VpaError as error:
        fault = error
    machines, ranked = sitting.kept().machines(), []
    for id, machine in machines.items():
        ranked.append(_listed(id, machine))
        progress(len(ranked) / len(machines))
    ranked.sort(key=lambda each: (1, each.priced.per_hour) if each.priced else (0, 0), reverse=True)
    yield part("kept", "my_machines.html", ranked=ranked, done=done, figures=machine_figures)
    if fault:
        raise fault
    yield Summary(" ".join([*done[:1], f"You have {counted(len(ranked), 'machine')}."]))


def csv_file(query: Query, progress: Progress, sitting: Sitting) -> Events:
    text = csv_text([each.others | each.terms for each in sitting.kept().machines().values()])
    # Without this mark, Excel garbles a casino's name that is not ASCII.
    yield Document("\ufeff" * (not text.isascii()) + text, "text/csv", "my-machines.csv")
