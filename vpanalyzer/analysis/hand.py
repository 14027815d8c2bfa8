"""Every hold of one dealt hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress

import numpy as np

from vpanalyzer.analysis.machine import Machine, machine_for
from vpanalyzer.cards import Hand, card_names, parse_hand, parse_hold
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.engine.solver import PREFERENCE
from vpanalyzer.output.results import Result
from vpanalyzer.quantities import plain_number
from vpanalyzer.rules.loading import DEFAULT_GAME, Game, load

_KEPT = [[hold >> place & 1 for place in range(5)] for hold in range(HOLDS)]
_KEPT_ARRAY = np.array(_KEPT)
_PREFERRED = np.argsort(PREFERENCE)


@dataclass(frozen=True)
class Hold:
    """One way to play a hand. Values are per unit bet."""

    rank: int  # 1 is best; holds of equal EV share a rank
    hold: tuple[str, ...]
    ev: float
    ev_exact: Fraction
    cost: float
    variance: float
    draws: int
    outcomes: dict[str, int]


@dataclass(frozen=True)
class EvResult(Result):
    _listed = "holds"
    game: str
    name: str
    coins: int
    hand: tuple[str, ...]
    dealt_row: str
    dealt_pay: float
    holds: tuple[Hold, ...]  # all 32, best first
    chosen: Hold | None  # the hold that was asked about
    notes: tuple[str, ...]

    @property
    def best(self) -> Hold:
        return self.holds[0]


def price_holds(
    machine: Machine, cards: Sequence[int], values: Sequence[int], unit: Fraction
) -> tuple[dict[int, Hold], int]:
    """The holds by their bits, best first, and the row dealt. Row i is worth values[i] * unit."""
    table = machine.table
    deal, places = table.index.deals.locate_one(cards)
    standard = _KEPT_ARRAY @ [1 << place for place in places]
    by_hold = table.hold_outcomes(np.array([deal]))[standard, 0]
    draws, common = machine.deck.draws, machine.deck.common_draws
    totals, seconds = (
        (by_hold @ table.exact(powers) * machine.deck.scales).tolist()
        for powers in (values, [value * value for value in values])
    )
    counts = by_hold.tolist()
    preferred = _PREFERRED[standard].tolist()
    order = sorted(range(HOLDS), key=lambda bits: (-totals[bits], seconds[bits], preferred[bits]))

    names = card_names(cards)
    ranked = [totals[bits] for bits in order]
    numerator, denominator = unit.numerator, unit.denominator * common
    holds = {
        bits: Hold(
            ranked.index(total) + 1,
            tuple(compress(names, _KEPT[bits])),
            total * numerator / denominator,
            Fraction(total * numerator, denominator),
            (ranked[0] - total) * numerator / denominator,
            (seconds[bits] * common - total * total) * numerator**2 / denominator**2,
            draws[bits],
            dict(zip(machine.rows, counts[bits], strict=True)),
        )
        for bits, total in zip(order, ranked, strict=True)
    }
    return holds, counts[HOLD_ALL].index(1)


def ev(
    hand: Hand, game: Game = DEFAULT_GAME, *, hold: Hand | None = None, coins: int | None = None
) -> EvResult:
    """The exact expected value of all 32 holds, best first. `hold` picks one out as `chosen`.

    >>> ev("Ah Qh Th 6c 4h").best.ev_exact
    Fraction(1391, 1081)
    """
    paytable = load(game, coins=coins)
    cards = parse_hand(hand, paytable.jokers)
    chosen = None if hold is None else parse_hold(hold, cards)
    machine = machine_for(paytable)
    holds, dealt = price_holds(machine, cards, machine.whole_pays, machine.pay_unit)
    return EvResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        hand=card_names(cards),
        dealt_row=machine.rows[dealt],
        dealt_pay=plain_number(machine.pays[dealt]),
        holds=tuple(holds.values()),
        chosen=None if chosen is None else holds[chosen],
        notes=paytable.notes + machine.warnings,
    )
