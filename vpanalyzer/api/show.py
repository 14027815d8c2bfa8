"""A game's pays, its file, and what its rows mean."""

from dataclasses import dataclass

import numpy as np

from vpanalyzer.cards import card_names
from vpanalyzer.model.machine import Machine, class_kinds, machine_for
from vpanalyzer.quantities import plain_number
from vpanalyzer.readers import format1
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Result
from vpanalyzer.rules.explaining import meaning
from vpanalyzer.rules.paytable import Paytable, schedule_of


@dataclass(frozen=True)
class ShownRow:
    row: str
    pay: float


@dataclass(frozen=True)
class ExplainedRow(ShownRow):
    meaning: str
    example: tuple[str, ...]  # a hand that this row pays; empty if there is none


@dataclass(frozen=True)
class ShowResult(Result):
    _listed = "rows"
    game: str
    name: str
    coins: int
    wild: tuple[str, ...]
    jokers: int
    rows: tuple[ShownRow, ...]
    text: str  # the paytable file
    notes: tuple[str, ...]


def _example(game: Paytable, machine: Machine, row: int) -> tuple[str, ...]:
    """A typical hand that the row pays: mixed suits if possible, and few wild cards."""
    paid = np.flatnonzero(machine.table.outcomes == row)
    if len(paid) == 0:
        return ()
    deals = machine.table.index.deals
    wilds = schedule_of(game).kinds.wilds[class_kinds(machine.deck, schedule_of(game).kinds)[paid]]
    paid = paid[wilds == wilds.min()]
    paid = paid[deals.weights[paid] == deals.weights[paid].max()]
    return card_names(deals.cards[::-1, paid[2 * len(paid) // 3]].tolist())


def show(game: Game, *, coins: int | None = None, rows: bool = False) -> ShowResult:
    """A game's pays, and its paytable file as `text`. With `rows`, each row is explained."""
    paytable = load(game, coins=coins)
    machine = machine_for(schedule_of(paytable))
    shown = [ShownRow(row, plain_number(pay)) for row, pay in paytable.pays.items()]
    if rows:
        shown = [
            ExplainedRow(
                row.row,
                row.pay,
                meaning(rule, schedule_of(paytable).kinds),
                _example(paytable, machine, place),
            )
            for place, (row, rule) in enumerate(
                zip(shown, schedule_of(paytable).rules, strict=True)
            )
        ]
    return ShowResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        wild=paytable.wild,
        jokers=paytable.jokers,
        rows=tuple(shown),
        text=format1.to_text(paytable),
        notes=paytable.notes + machine.warnings,
    )
