"""From a list of machines to the scenario of each."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, TypeVar

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.errors import Faults, VpaError, located, quoted, say
from vpanalyzer.features import at_base_bet
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import LEVEL_NAMES, StrategySource
from vpanalyzer.model.terms import ListTerms, speed_in, terms_in
from vpanalyzer.readers.loading import load
from vpanalyzer.readers.records.machine_lists import ListedMachine, read_machines
from vpanalyzer.readers.text_files import FileName, source_name
from vpanalyzer.results import no_progress
from vpanalyzer.rules.paytable import Paytable

_NO_FEATURE = ("none", "no", "plain")
_Made = TypeVar("_Made")


class Entrant(NamedTuple):
    """One machine to be compared."""

    scenario: Scenario  # played optimally
    strategy: StrategySource | None
    speed: Fraction
    place: str  # for messages
    columns: dict[str, str] | None = None
    line: int | None = None  # of a list of machines


def from_each_row(
    file: FileName, notes: list[str], make: Callable[[ListedMachine], _Made]
) -> list[_Made]:
    """One error names every row that cannot be read, or that `make` refuses."""
    made, machines = [], read_machines(file, terms_in(ListTerms), notes)
    with located(source_name(file)), Faults() as faults:
        for machine in machines:
            with faults.at(machine.line):
                if machine.fault:
                    raise VpaError(machine.fault)
                made.append(make(machine))
    return made


def listed_entrants(
    file: FileName, defaults: Mapping[str, Any], strategy: StrategySource | None, notes: list[str]
) -> list[Entrant]:
    """`defaults` and `strategy` fill a row's empty cells."""
    sources = cache(StrategySource)

    def entrant(machine: ListedMachine) -> Entrant:
        scenario, speed = listed_scenario(machine.terms, defaults)
        named = machine.terms.get("strategy")
        source = sources(named) if named else strategy
        if named and named.lower() not in LEVEL_NAMES:  # those are slow, and never wrong
            scenario.following(sources(named), no_progress)
        place = f"line {machine.line}"
        return Entrant(scenario, source, speed, place, machine.others, machine.line)

    return from_each_row(file, notes, entrant)


def listed_scenario(
    cells: Mapping[str, str], defaults: Mapping[str, Any]
) -> tuple[Scenario, Fraction]:
    """Played optimally, and its speed."""
    terms = dict(defaults)
    for name, term in terms_in(ListTerms).items():
        if name in cells and name not in ("pay", "meter", "strategy"):
            terms[name] = term.from_texts([cells[name]])
    if cells.get("feature", "").lower() in _NO_FEATURE:
        terms["feature"] = None
    game = at_base_bet(load(cells["game"], coins=terms.pop("coins", None)), terms.get("feature"))
    pays = _by_row(cells["pay"], None) if "pay" in cells else terms.get("pay") or {}
    game = game.with_pays(pays, denom=terms.get("denom"))
    if meters := _by_row(cells["meter"], game) if "meter" in cells else terms.get("meter"):
        if "denom" not in terms:
            raise VpaError(say("a meter is in money, so it needs a denom, here or as {denom=}"))
        game = game.with_meters(meters, denom=terms["denom"])
    return make_scenario(game, for_holds=True, **terms), speed_in(terms)


def _by_row(cell: str, metered: Paytable | None) -> dict[str, str]:
    """Like `royal=2310.50; four aces=300`. A meter with no row is on the top award."""
    if metered:
        parts = (
            part if "=" in part else f"{metered.top_award}={part}"
            for part in cell.split(";")
            if part.strip()
        )
        cell = ";".join(parts)
    found: dict[str, str] = {}
    for match in re.finditer(r"\s*([^=]+?)\s*=\s*((?:\d,\d|[^,;\n])+)[,;\n]*|(.+)", cell):
        if match[3] or match[1] in found:
            raise VpaError(
                f"cannot read {quoted(cell)}; give each row once, like 'royal=976; flush=7'"
            )
        found[match[1]] = match[2].strip()
    return found
