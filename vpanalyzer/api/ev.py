"""Every hold of one dealt hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from math import sqrt

import numpy as np

from vpanalyzer.cards import Hand, card_names, parse_hand, parse_hold
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.engine.solver import PREFERENCE
from vpanalyzer.errors import VpaError
from vpanalyzer.model.machine import Machine, machine_for, mean
from vpanalyzer.model.multi_strike import (
    MULTIPLIERS,
    FreeRide,
    parse_free_ride,
    solve_levels,
    worth,
)
from vpanalyzer.model.player import Player
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import parse_count, plain_number, whole_numbers
from vpanalyzer.readers.loading import DEFAULT_GAME, Game, load
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.paytable import Paytable, schedule_of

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
    # When sampled, `ev`, `draws` and `outcomes` are the sample's; all else stays exact.
    std_error: float | None = None


@dataclass(frozen=True)
class EvResult(Result):
    _listed = "holds"
    _repeated = ("seed",)
    game: str
    name: str
    coins: int
    hand: tuple[str, ...]
    dealt_row: str
    dealt_pay: float
    holds: tuple[Hold, ...]  # all 32, best first
    chosen: Hold | None  # the hold that was asked about
    notes: tuple[str, ...]
    seed: int | None = None
    strike_level: int | None = None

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


def _level_values(
    game: Paytable, level: int | None, free_ride: FreeRide
) -> tuple[list[Fraction], int, str]:
    """What each row is worth on a level of Multi-Strike, the level, and a note on it."""
    if level is None:
        raise VpaError("--multi-strike needs --strike-level, from 1 to 4")
    level = parse_count(level, "the strike level", 1, len(MULTIPLIERS))
    # Only the rates of the levels above matter, and the top level has none.
    needed = level < len(MULTIPLIERS) - 1 or free_ride is not None
    rates = parse_free_ride(free_ride if needed else (0, 0, 0), multi_strike=True) or []
    player = Player(game)
    above = [*(solved.value for solved in solve_levels(player, rates)), Fraction(0)][level]
    multiplier = MULTIPLIERS[level - 1]
    note = f"on level {level}, EV counts pays at {multiplier}×"
    if above:
        note += (
            f", and {float(above):.4f} for any win, the value of moving up. "
            "With a Free Ride showing, play as on level 4"
        )
    return worth(player.machine.pays, multiplier, above), level, f"{note}."


def _sampled(
    exact: Hold,
    bits: int,
    cards: list[int],
    game: Paytable,
    values: list[Fraction],
    samples: int,
    seed: int,
) -> Hold:
    from vpanalyzer.montecarlo.tally import sample_hold

    machine = machine_for(schedule_of(game))
    seen = sample_hold(cards, bits, machine.deck.size, schedule_of(game).kinds, samples, seed)
    counts = np.bincount(machine.row_of_kind, seen, len(values)).astype(np.int64).tolist()
    return replace(
        exact,
        ev=float(mean(counts, values)),
        draws=samples,
        outcomes=dict(zip(machine.rows, counts, strict=True)),
        # From the exact variance: a sample that misses a rare royal would understate its own.
        std_error=sqrt(exact.variance / samples),
    )


def ev(
    hand: Hand,
    game: Game = DEFAULT_GAME,
    *,
    hold: Hand | None = None,
    coins: int | None = None,
    samples: int | None = None,
    seed: int | None = None,
    multi_strike: bool = False,
    strike_level: int | None = None,
    free_ride: FreeRide = None,
    progress: Progress = no_progress,
) -> EvResult:
    """The exact expected value of all 32 holds, best first. `hold` picks one out as `chosen`.

    >>> ev("Ah Qh Th 6c 4h").best.ev_exact
    Fraction(1391, 1081)
    """
    paytable = load(game, coins=coins)
    cards = parse_hand(hand, paytable.jokers)
    chosen = None if hold is None else parse_hold(hold, cards)
    machine = machine_for(schedule_of(paytable))
    notes = paytable.notes + machine.warnings
    values, whole = machine.pays, (machine.whole_pays, machine.pay_unit)
    if multi_strike:
        values, strike_level, note = _level_values(paytable, strike_level, free_ride)
        whole, notes = whole_numbers(values), (*notes, note)
    elif strike_level is not None or free_ride is not None:
        raise VpaError("--strike-level and --free-ride belong to --multi-strike; add that")
    holds, dealt = price_holds(machine, cards, *whole)
    if samples is not None:
        samples, seed = parse_count(samples, "samples"), chosen_seed(seed)
        for done, (bits, exact) in enumerate(holds.items(), 1):
            holds[bits] = _sampled(exact, bits, cards, paytable, values, samples, seed)
            progress(done / HOLDS)
    elif seed is not None:
        raise VpaError("--seed belongs to --samples; exact values need none")
    return EvResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        hand=card_names(cards),
        dealt_row=machine.rows[dealt],
        dealt_pay=plain_number(machine.pays[dealt]),
        holds=tuple(holds.values()),
        chosen=None if chosen is None else holds[chosen],
        notes=notes,
        seed=seed,
        strike_level=strike_level,
    )
