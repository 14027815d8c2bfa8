"""A game's pays, its file, and what its rows mean."""

from dataclasses import dataclass
from typing import Unpack

import numpy as np

from vpanalyzer.api.game_results import game_fields
from vpanalyzer.api.scenarios import featured, make_scenario, takes_terms
from vpanalyzer.engine.index import subset_index
from vpanalyzer.errors import say
from vpanalyzer.machine import Machine, class_kinds, machine_for
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.quantities import plain_number
from vpanalyzer.readers import paytable_files
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import GameResult
from vpanalyzer.rules.explaining import meaning

_FIXED_METER = say(
    "a file has a meter as a fixed pay, which every hit is paid. To plan money, name the game "
    "without it and give {meter=}."
)


@dataclass(frozen=True)
class ShownRow:
    """One row of a paytable.

    Attributes:
        row: Its name.
        pay: Its pay per coin.
    """

    row: str
    pay: float


@dataclass(frozen=True)
class ExplainedRow(ShownRow):
    """A `ShownRow` with its explanation.

    Attributes:
        meaning: Its rule in plain words.
        example: A hand that it pays; empty if there is none.
    """

    meaning: str
    example: tuple[str, ...]


@dataclass(frozen=True)
class ShowResult(GameResult):
    """A game as vpa has read it.

    Attributes:
        wild: The wild ranks and single cards.
        jokers: The jokers in the deck.
        fifth_ace: Whether the deck has the fifth ace.
        rows: Its rows, highest hand first.
        text: Its paytable file.
        notes: What was assumed.
        feature: The feature's name, if there is one.
    """

    _listed = "rows"
    _repeated = ("game", "coins", "feature")
    wild: tuple[str, ...]
    jokers: int
    fifth_ace: bool
    rows: tuple[ShownRow, ...]
    text: str
    notes: tuple[str, ...]
    feature: str | None = None


def _example(machine: Machine, row: int) -> tuple[str, ...]:
    """A typical hand that the row pays: mixed suits if possible, and few wild cards."""
    deals, kinds = subset_index(machine.deck).deals, machine.schedule.kinds
    kind_of_class = class_kinds(machine.deck, kinds)
    paid = np.flatnonzero((machine.rows_by_play == row).any(axis=(0, 1))[kind_of_class])
    if len(paid) == 0:
        return ()
    wilds = kinds.wilds[kind_of_class[paid]]
    paid = paid[wilds == wilds.min()]
    paid = paid[deals.weights[paid] == deals.weights[paid].max()]
    ascending = deals.cards[:, paid[2 * len(paid) // 3]].tolist()
    return machine.pack.names(
        ascending if machine.schedule.rules[row].directions else ascending[::-1]
    )


@takes_terms
def show(game: Game, *, rows: bool = False, **terms: Unpack[MachineTerms]) -> ShowResult:
    """A game's pays, and its paytable file.

    Args:
        rows: Explain each row, with an example hand.
        lines: With a feature, the lines that its settings are for.
        feature: A feature's name, such as "ultimate-x". The file then has its settings.

    >>> show("job-9-6").rows[3]
    ShownRow(row='full house', pay=9)
    """
    paytable = featured(load(game, coins=terms.get("coins")), terms)
    schedule = paytable.schedule
    machine = machine_for(schedule)
    shown = [ShownRow(row, plain_number(pay)) for row, pay in paytable.pays.items()]
    if rows:
        shown = [
            ExplainedRow(row.row, row.pay, meaning(rule, schedule.kinds), _example(machine, place))
            for place, (row, rule) in enumerate(zip(shown, schedule.rules, strict=True))
        ]
    return ShowResult(
        **game_fields(paytable),
        wild=paytable.wild,
        jokers=paytable.jokers,
        fifth_ace=paytable.fifth_ace,
        rows=tuple(shown),
        text=paytable_files.to_text(paytable),
        notes=make_scenario(paytable, for_holds=True).hold_notes
        + (_FIXED_METER,) * bool(paytable.readings),
        feature=paytable.feature,
    )
