"""My machines: a player's own list, ranked. It is the list that `compare --file` reads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vpanalyzer.api.compare import PricedMachine, TripLength, rank_entrants
from vpanalyzer.api.compare_list import Entrant, listed_scenario
from vpanalyzer.errors import Faults, VpaError, located, quoted
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.terms import ListTerms, terms_in
from vpanalyzer.quantities import counted
from vpanalyzer.readers import catalog
from vpanalyzer.readers.records.headed_tables import heading_key
from vpanalyzer.readers.records.machine_lists import KeptMachine, read_machines
from vpanalyzer.render.formats import csv_text, inert
from vpanalyzer.results import Progress, no_progress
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


class Listed(NamedTuple):
    id: int
    kept: KeptMachine
    priced: PricedMachine | None
    notes: tuple[str, ...]  # or why it cannot be priced
    query: Query | None  # None where the form cannot say it all


def _entrant(terms: dict[str, str]) -> Entrant:
    """No cell is taken for a file's name."""
    game = catalog.CatalogId(terms.get("game", ""))
    scenario, speed = listed_scenario(terms | {"game": game}, {})
    strategy = None
    if "strategy" in terms:
        strategy = StrategySource(str(EVERY_FIELD["strategy"].read(terms["strategy"])))
    return Entrant(scenario, strategy, speed, place="")


@lru_cache(maxsize=1000)
def _priced(terms: tuple[tuple[str, str], ...]) -> tuple[PricedMachine, tuple[str, ...]]:
    ranking = rank_entrants([_entrant(dict(terms))], None, TripLength(), no_progress, in_money=True)
    assert isinstance(ranking[0], PricedMachine)
    return ranking[0], ranking.notes


def _game_cells(query: Query) -> dict[str, str]:
    """A list has no place for a table, so edited or pasted pays go by their dash string."""
    game = requested_game(query.without("coins"))
    if catalog.game_of_id(game.id) == game:
        return {"game": game.id}
    if not query.cells and not any(name in query for name in ("table", "wild", "jokers")):
        return {"game": query.text("game")}
    family = catalog.family(game.origin.family) if game.origin.family else None
    if family is None or set(family.rows) != set(game.pays):
        raise VpaError("only a machine with the rows and the deck of a known game can be kept")
    pays = catalog.pays_text((game.pays[row] for row in reversed(family.rows)), "-")
    cells = {"game": f"{family.id} {pays}", "feature": game.feature or ""}
    return cells | {"lines": str(game.origin.lines or "")}


def _on_the_form(query: Query) -> KeptMachine:
    chosen = chosen_machine(query)
    metered = with_meter(chosen.game, query)
    cells = _game_cells(query) | {name: query.text(name) for name in _TERMS if name in query}
    if "meter" in query:
        cells["meter"] = f"{meter_row(chosen.game, query)}={query.text('meter')}"
    cells = {name: text for name, text in cells.items() if text}
    with blaming("denom" if "denom" not in query else "game"):
        listed = _entrant(cells).scenario
    # Its row must mean this very machine.
    asked, game = chosen.scenario, listed.paytable
    if (game.pays, game.wild, game.pack) != (metered.pays, metered.wild, metered.pack) or (
        (listed.feature, listed.stake.lines) != (asked.feature, asked.stake.lines)
    ):
        raise VpaError("a list has no place for this machine's own deck or settings")
    _priced(tuple(sorted(cells.items())))  # to refuse it now, if at all
    return KeptMachine(cells, query.terms("casino"))


def _as_typed(cell: str) -> str:
    """Without the mark that kept a spreadsheet from running it."""
    return cell[1:] if inert(cell[1:]) == cell else cell


def _in_file(move: Move, notes: list[str]) -> Iterator[KeptMachine]:
    with move.as_file() as file:
        rows = read_machines(file, terms_in(ListTerms), notes)
    with located(str(file)), Faults() as faults:
        for row in rows:
            with faults.at(row.line):
                if row.fault:
                    raise VpaError(row.fault)
                _entrant(row.terms)
                others = {
                    "casino" if heading_key(heading) == "casino" else heading: _as_typed(cell)
                    for heading, cell in row.others.items()
                    if cell
                }
                yield KeptMachine(row.terms, others)


def _moved(query: Query, sitting: Sitting, move: Move) -> list[str]:
    """What was done, in words."""
    if move.text == "keep":
        return ["Kept." if sitting.kept().keep([_on_the_form(query)]) else "It is kept already."]
    if move.text == "add":
        notes: list[str] = []
        machines = list(_in_file(move, notes))
        added = sitting.kept().keep(machines)
        return [f"Added {counted(added, 'new machine')} of the file's {len(machines)}.", *notes]
    if removal := re.fullmatch(r"remove (\d{1,9})", move.text):
        sitting.kept().forget(int(removal[1]))
        return ["Removed."]
    raise VpaError(f"this page has no move {quoted(move.text)}")


def _as_query(machine: KeptMachine) -> Query | None:
    row, _, meter = machine.terms.get("meter", "").rpartition("=")
    if ";" in row + meter or "=" in row:
        return None
    fields = machine.terms | {"meter": meter, "row": row}
    return Query([*fields.items(), ("casino", machine.others.get("casino", ""))])


def _listed(id: int, machine: KeptMachine) -> Listed:
    try:
        priced, notes = _priced(tuple(sorted(machine.terms.items())))
    except VpaError as error:  # it stays on the list, where it can be seen and removed
        return Listed(id, machine, None, (sentence(error),), _as_query(machine))
    return Listed(id, machine, priced, notes, _as_query(machine))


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
