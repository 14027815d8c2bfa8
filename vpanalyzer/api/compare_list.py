"""From a list of machines to the scenario of each."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.errors import Faults, VpaError, located, option, quoted
from vpanalyzer.features import at_base_bet
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import LEVEL_NAMES, StrategySource
from vpanalyzer.quantities import Number, parse_positive, with_percent_sign
from vpanalyzer.readers.loading import load
from vpanalyzer.readers.records.machine_lists import ListedMachine, read_machines
from vpanalyzer.readers.text_files import FileName, source_name
from vpanalyzer.readers.typed_options import typed_percent
from vpanalyzer.results import no_progress
from vpanalyzer.rules.paytable import Paytable

_NO_FEATURE = ("none", "no", "plain")

# As on the command line, these are typed with or without their signs.
_PERCENTAGES: dict[str, Callable[[str], str]] = {
    "cashback": with_percent_sign,
    "tax": lambda cell: typed_percent(cell, "the tax", refuse_small=True),
    "free_ride": lambda cell: ",".join(map(with_percent_sign, cell.split(","))),
}


class Entrant(NamedTuple):
    """One machine to be compared."""

    scenario: Scenario  # played optimally
    strategy: StrategySource | None
    speed: Fraction
    place: str  # for messages
    columns: dict[str, str] | None = None


class Defaults(NamedTuple):
    """What fills a row's empty cells."""

    terms: dict[str, Any]  # keywords of make_scenario
    strategy: StrategySource | None
    speed: Fraction
    pay: Mapping[str, Number]
    meter: Mapping[str, Number]


def listed_entrants(file: FileName, defaults: Defaults, notes: list[str]) -> list[Entrant]:
    entrants = []
    sources: dict[str, StrategySource] = {}
    machines = read_machines(file, notes)
    with located(source_name(file)), Faults() as faults:
        for machine in machines:
            with faults.at(f"line {machine.line}"):
                entrants.append(_entrant(machine, defaults, sources))
    return entrants


def _entrant(
    machine: ListedMachine, defaults: Defaults, sources: dict[str, StrategySource]
) -> Entrant:
    if machine.fault:
        raise VpaError(machine.fault)
    cells = {name: _PERCENTAGES.get(name, str)(cell) for name, cell in machine.terms.items()}
    terms: dict[str, Any] = defaults.terms | {
        name: cells[name] for name in defaults.terms if name in cells
    }
    if cells.get("feature", "").lower() in _NO_FEATURE:
        terms["feature"] = None
    if "feature" in cells:
        terms["multi_strike"] = False
    game = at_base_bet(load(cells["game"], coins=terms.pop("coins")), terms["feature"])
    game = game.with_pays(_by_row(cells["pay"], None) if "pay" in cells else defaults.pay)
    if meters := _by_row(cells["meter"], game) if "meter" in cells else defaults.meter:
        if terms["denom"] is None:
            raise VpaError(
                f"a meter is in money, so it needs a denom, here or as {option('denom')}"
            )
        game = game.with_meters(meters, denom=terms["denom"])
    scenario, source = make_scenario(game, **terms), defaults.strategy
    if "strategy" in cells:
        source = sources.setdefault(cells["strategy"], StrategySource(cells["strategy"]))
        if cells["strategy"].lower() not in LEVEL_NAMES:  # those take time, and are never wrong
            scenario.following(source, no_progress)
    speed = parse_positive(cells["speed"], "the speed") if "speed" in cells else defaults.speed
    return Entrant(scenario, source, speed, f"line {machine.line}", machine.others)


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
