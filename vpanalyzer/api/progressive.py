"""Progressive meters: today's worth, the break-even, and how play changes on the way."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from vpanalyzer.engine.policy import Policy
from vpanalyzer.errors import VpaError
from vpanalyzer.model.chart_sources import types_for
from vpanalyzer.model.hold_changes import HoldChange, changes, shortfall
from vpanalyzer.model.machine import machine_for, mean, variance
from vpanalyzer.model.meter_changes import MeterChange, meter_changes
from vpanalyzer.model.player import Player
from vpanalyzer.model.stake import USUAL_SPEED, Stake, parse_stake
from vpanalyzer.quantities import Number, money_text, parse_positive
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Result
from vpanalyzer.rules.paytable import (
    Paytable,
    at_reset,
    meters_of,
    row_named,
    schedule_of,
    with_schedule,
)
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN

_STEPS = 8
_MOST_ROUNDS = 100


@dataclass(frozen=True)
class MeterStep:
    meter: float  # money
    meter_coins: float
    rtp: float  # net of tax and tips, with cash back
    per_hour: float
    cycle: float | None  # hands to one hit
    cost_to_hit: float | None  # the mean loss over one cycle, before the hit itself
    variance: float
    base_strategy_cost: float  # of playing as if no meter had risen


@dataclass(frozen=True)
class ProgressiveResult(Result):
    _listed = "steps"
    _repeated = ("row", "break_even_coins", "break_even_money")
    game: str
    name: str
    coins: int
    stake: str
    speed: float
    row: str
    break_even_coins: float  # for the whole bet
    break_even_coins_exact: Fraction
    break_even_money: float
    steps: tuple[MeterStep, ...]
    meter_changes: tuple[MeterChange, ...]
    notes: tuple[str, ...]
    today: MeterStep | None = None
    changes: tuple[HoldChange, ...] | None = None  # today, from the base strategy
    handpay_probability: float | None = None  # today


class _Meter:
    """One row of a game, at any pay per coin."""

    def __init__(self, game: Paytable, rule: Rule, stake: Stake, speed: Fraction) -> None:
        self._game, self._rule, self._stake, self._speed = game, rule, stake, speed
        self.base_policy: Policy = Player(at_reset(game), stake=stake).policy

    def at(self, pay: Fraction) -> tuple[Player, int]:
        """The best player at that pay, and the row's place in that player's table."""
        player = Player(
            with_schedule(self._game, schedule_of(self._game).with_pay(self._rule, pay)),
            stake=self._stake,
        )
        return player, player.machine.rows.index(self._rule.name)

    def break_even(self, pay: Fraction) -> Fraction:
        """Newton's method, in fractions.

        One strategy's return is a straight line in the pay, and the best return is the upper edge
        of all such lines. So moving to where the present strategy breaks even, and solving again,
        ends on the exact point after a few rounds.
        """
        stake, name = self._stake, self._rule.name
        tried: set[Fraction] = set()
        while pay not in tried and len(tried) < _MOST_ROUNDS:
            tried.add(pay)
            player, row = self.at(pay)
            short = 1 - stake.cashback - mean(player.counts, player.values)
            chance = Fraction(player.counts[row], sum(player.counts))
            if not chance and short <= 0:
                return Fraction(0)
            if not chance:
                pay = Fraction(MOST_PER_COIN)
                continue
            needed = max(Fraction(0), player.values[row] + short / chance)
            if stake.tax == 1 and stake.is_hand_pay(needed):
                raise VpaError(f"{name} can never break even: the tax takes all of it")
            if stake.gross(needed) == pay:
                return pay
            pay = min(stake.gross(needed), Fraction(MOST_PER_COIN))
        if not chance:
            raise VpaError(f"{name} can never break even: no hand is ever paid by that row")
        raise VpaError(f"{name} cannot break even at any pay up to {MOST_PER_COIN:,} a coin")

    def step(self, pay: Fraction) -> MeterStep:
        player, row = self.at(pay)
        stake, counts, values = self._stake, player.counts, player.values
        net = mean(counts, values) + stake.cashback
        cycle = Fraction(sum(counts), counts[row]) if counts[row] else None
        unchanged = mean(player.machine.table.counts(self.base_policy.holds), values)
        return MeterStep(
            meter=float(pay * stake.bet),
            meter_coins=float(pay * stake.coins),
            rtp=float(net),
            per_hour=float((net - 1) * stake.bet * self._speed),
            cycle=None if cycle is None else float(cycle),
            cost_to_hit=None
            if cycle is None
            else float(((1 - net) * cycle + values[row]) * stake.bet),
            variance=float(variance(counts, values)),
            base_strategy_cost=float(net - stake.cashback - unchanged),
        )

    def changes(self, low: Fraction, high: Fraction) -> tuple[MeterChange, ...]:
        top, row = self.at(high)
        # Passing another row's pay can move hands between rows; the lines hold only above that.
        for other in sorted({pay for pay in top.machine.pays if low <= pay < high}, reverse=True):
            below = machine_for(
                schedule_of(self._game).with_pay(self._rule, max(low, other - Fraction(1, 10**4)))
            )
            names = [[m.rows[at] for at in m.row_of_kind.tolist()] for m in (below, top.machine)]
            if names[0] != names[1]:
                low = other
                break
        start = list(top.values)
        start[row] = min(self._stake.net(low), start[row])
        return meter_changes(
            top.machine,
            types_for(top.game),
            start,
            top.values,
            row,
            lambda net: float(self._stake.gross(Fraction(net), low) * self._stake.bet),
        )


def _past_the_tax(
    even: Fraction, base: Fraction, stake: Stake, row: str
) -> tuple[Fraction, tuple[str, ...]]:
    """The break-even that a meter starting at `base` can reach, and any note on it.

    A meter that breaks even under the hand pay's limit can fall behind again on passing it.
    """
    if stake.handpay is None or stake.is_hand_pay(even):
        return even, ()
    taxed_from = max(base, stake.handpay / stake.bet)
    if stake.net(taxed_from) >= even:
        return even, ()
    again = None if stake.tax == 1 else stake.gross(even, taxed_from)
    if taxed_from > base:
        until = "up" if again is None else f"to {float(again * stake.bet):,.2f}"
        return even, (
            f"from {money_text(stake.handpay)} {until}, what comes off the hand pay puts the "
            "return back under 100%.",
        )
    if again is None:
        raise VpaError(f"{row} can never break even: the tax takes all of it")
    return again, ()


def _round_pays(low: Fraction, high: Fraction, bet: Fraction) -> list[Fraction]:
    """`low`, and pays above it at round amounts of money, up to at least `high`."""
    sizes = (
        Fraction(lead) * Fraction(10) ** power
        for power in range(-4, 30)
        for lead in (1, 2, "2.5", 5)
    )
    step = next(size for size in sizes if size * _STEPS >= (high - low) * bet) / bet
    return [low, *(step * count for count in range(floor(low / step) + 1, ceil(high / step) + 1))]


def _metered_rule(game: Paytable, row: str | None) -> Rule:
    if row is not None:
        return row_named(game, row).rule
    meters = meters_of(game)
    rows = [
        each for each in schedule_of(game).rows if not meters or each.rule in dict(meters.base_pays)
    ]
    return max(rows, key=lambda each: each.per_coin(game.coins)).rule


def progressive(
    game: Game,
    *,
    row: str | None = None,
    coins: int | None = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    speed: Number = USUAL_SPEED,
) -> ProgressiveResult:
    """The break-even meter of a `row`: by default the highest metered row, or else the top award.

    For today's figures, pass a game made by `Paytable.with_meters`.
    """
    paytable = load(game, coins=coins)
    stake = parse_stake(paytable, denom, handpay, tax, tip, cashback)
    per_hour = parse_positive(speed, "the speed")
    rule = _metered_rule(paytable, row)
    now, base = (each.pays[rule.name] for each in (paytable, at_reset(paytable)))
    meter = _Meter(paytable, rule, stake, per_hour)
    even, tax_notes = _past_the_tax(meter.break_even(now), base, stake, rule.name)
    rounds = _round_pays(base, max(even * Fraction(5, 4), now, 2 * base, Fraction(1)), stake.bet)
    player = Player(paytable, stake=stake)
    notes = player.notes + tax_notes
    if even <= base:
        reach = "even with nothing on this row" if even == 0 else "at its base pay"
        notes += (
            f"the game is ahead {reach}; the meter starts at {money_text(base * stake.bet)}.",
        )
    changed = None
    if meters_of(paytable):
        best, old = player.policy.holds, meter.base_policy.holds
        lost = shortfall(player.machine, player.values, best, old)
        changed = changes(types_for(paytable), lost, best, old)
    return ProgressiveResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        stake=str(stake),
        speed=float(per_hour),
        row=rule.name,
        break_even_coins=float(even * stake.coins),
        break_even_coins_exact=even * stake.coins,
        break_even_money=float(even * stake.bet),
        steps=tuple(map(meter.step, sorted({*rounds, max(even, base)}))),
        meter_changes=meter.changes(base, rounds[-1]),
        notes=notes,
        today=meter.step(now) if meters_of(paytable) else None,
        changes=changed,
        handpay_probability=player.hand_pay_chance(stake) if stake.handpay else None,
    )
