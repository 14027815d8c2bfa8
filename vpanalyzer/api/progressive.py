"""Progressive meters: today's worth, the break-even, and how play changes on the way."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Unpack

from vpanalyzer.api.game_results import PlayedResult, played_fields
from vpanalyzer.api.scenarios import make_scenario, overtaken_row, refuse_overtaking, takes_terms
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.money.break_even import RisingMeter
from vpanalyzer.model.money.meter_changes import MeterChange, meter_changes
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.hold_changes import HoldChange, hold_changes, shortfall
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.model.terms import HourlyTerms, speed_in
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import GREEN, RED, Curve, Dot, Panel, Plot
from vpanalyzer.quantities import Number, decimal_text, money_text, parse_rate
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, Record, no_progress, prefixed
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import Rule

_STEPS = 8
_PAST_BREAK_EVEN = Fraction(5, 4)  # how far the steps go


@dataclass(frozen=True)
class MeterStep:
    """The game at one reading of the meter.

    Attributes:
        meter: The reading in money: what the first line to hit it is paid.
        meter_coins: The same in coins.
        rtp: The return, after any tax and tips and with any cash back.
        per_hour: The mean result of an hour, in money.
        cycle: The mean wait for a round that hits it, on however many lines.
            None if the row never comes.
        cost_to_hit: The mean loss over one cycle, before the hit itself. None where tax on the
            total of several hands leaves no telling what the hit brought.
        variance: Of one round's pay, per unit bet.
        base_strategy_cost: What playing as if no meter had risen takes from the return. It is 0
            with a `strategy`, which is the same at every meter.
        strategy_cost: With a `strategy`, what it takes from the optimal return at this meter.
        rtp_error: Where the return is not exact, the truth is within this.
        variance_error: Where pays had to be rounded, the true variance is within this.
    """

    meter: float
    meter_coins: float
    rtp: float
    per_hour: float
    cycle: float | None
    cost_to_hit: float | None
    variance: float
    base_strategy_cost: float
    strategy_cost: float | None = None
    rtp_error: float | None = None
    variance_error: float | None = None


@dataclass(frozen=True, kw_only=True)
class ProgressiveResult(PlayedResult, Plotted):
    """What a meter is worth as it rises.

    Attributes:
        speed: Rounds an hour.
        row: The row that the meter pays.
        break_even_coins: The meter at which the return is 100%, in coins.
        break_even_coins_exact: The same as a fraction. None where it had to be searched for.
        break_even_money: The same in money.
        steps: The game at the base pay, the break-even and round amounts above the base.
        meter_changes: The readings at which holds change, most valuable first. None with a
            `strategy`, with a feature that changes the holds, or where they depend on order.
        notes: What was assumed.
        feature: The feature's name, if there is one.
        break_even_error: Where it had to be searched for, the truth is within this money.
        today: The game at its present meters, if it has any.
        changes: The holds that differ today from the base game's, where `meter_changes` are known.
        handpay_probability: With `handpay`, the chance today that a round is one.
        handpay_error: Where pays had to be rounded, the true chance is within this.
        rise: The share of all bets that feeds the meter, if the returns count it.
    """

    _listed = "steps"
    _repeated = (
        *("game", "strategy", "stake", "row", "break_even_coins", "break_even_money", "feature"),
        "break_even_error",
    )
    speed: float
    row: str
    break_even_coins: float
    break_even_coins_exact: Fraction | None
    break_even_money: float
    steps: tuple[MeterStep, ...]
    meter_changes: tuple[MeterChange, ...] | None
    notes: tuple[str, ...]
    feature: str | None = None
    break_even_error: float | None = None
    today: MeterStep | None = None
    changes: tuple[HoldChange, ...] | None = None
    handpay_probability: float | None = None
    handpay_error: float | None = None
    rise: float | None = None

    def _more_columns(self) -> Record:
        return prefixed("today", self.today, ("meter", "rtp", "rtp_error", "per_hour"))

    def _plot(self) -> Plot:
        points = [(step.meter, 100 * step.rtp) for step in self.steps]
        even = [point for point in points if abs(point[0] - self.break_even_money) < 0.01]
        dots = [Dot(point, GREEN, "break-even") for point in even[:1]]
        if self.today:
            dots.append(Dot((self.today.meter, 100 * self.today.rtp), RED, "today"))
        panel = Panel(
            "The return as the meter climbs", "Meter", "Return, %", [Curve(points), *dots]
        )
        return Plot(f"{self.name}\n{self.stake}", [panel], (8, 4.8))


@takes_terms
def progressive(
    game: Game,
    *,
    row: str | None = None,
    rise: Number | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[HourlyTerms],
) -> ProgressiveResult:
    """Where a progressive breaks even, what it is worth on the way, and which holds change.

    Args:
        game: A catalog name, a file, a dict of pays or a `Paytable`. For today's figures, pass
            one made by `Paytable.with_meters`.
        row: The row whose meter rises. By default the highest metered row, or else the top award.
        rise: The share of all bets that feeds the meter, such as 0.01 or "1%". Every return then
            counts your own contribution, which comes back if you play until the meter is hit.

    >>> round(progressive("job-9-6").break_even_coins)
    4880
    """
    per_hour = speed_in(terms)
    source = StrategySource(terms.pop("strategy", None))
    scenario = make_scenario(game, **terms)
    if scenario.paytable.coins < (most := scenario.paytable.max_coins):
        raise VpaError(
            say(
                "a meter is paid only on the largest bet, {} coins; drop {coins=}. For a machine "
                "that takes fewer, give a paytable file with a pay for each bet",
                most,
            )
        )
    stake_text, share = str(scenario.stake), None if rise is None else parse_rate(rise, "the rise")
    if share is not None:
        # It comes back on every bet, as cash back does, but inside a pay that may be taxed.
        back = scenario.stake.cashback + share * (1 - scenario.stake.tax)
        scenario = replace(scenario, stake=scenario.stake._replace(cashback=back))
        stake_text += f"; the meter rises by {decimal_text(100 * share)}%"
    paytable, stake = scenario.paytable, scenario.stake
    fed, rule = (share or 0) * (1 - stake.tax), _metered_rule(paytable, row)
    paytable.check_takes_meter(rule)
    now, base = paytable.pays[rule.name], paytable.at_reset().pays[rule.name]
    scenario = scenario.played_by(_one_strategy(scenario, rule, base, source, progress))
    today, base_solution = scenario.solve(), scenario.after(frozenset(stake.meters)).solve()
    meter = RisingMeter(scenario, rule)
    even = meter.break_even(now, base)
    refuse_overtaking(scenario, rule, even.pay)
    highest = max(even.pay * _PAST_BREAK_EVEN, now, 2 * base, Fraction(1))
    round_pays = _round_pays(base, highest, stake.line_bet)
    round_pays = [pay for pay in round_pays if not overtaken_row(scenario, rule, pay)]
    pays = sorted({*round_pays, max(even.pay, base)})
    steps = []
    for done, pay in enumerate(pays, 1):
        steps.append(_step(scenario, rule, pay, base_solution, per_hour, fed))
        progress(done / len(pays))

    has_meters, hand_pay = bool(stake.meters), today.payout.hand_pay_chance
    lists_holds = scenario.strategy is OPTIMAL and today.graph.is_plain and today.has_one_strategy
    return ProgressiveResult(
        **{**played_fields(scenario), "stake": stake_text},
        rise=None if share is None else float(share),
        speed=float(per_hour),
        row=rule.name,
        break_even_coins=float(even.pay * stake.coins),
        break_even_coins_exact=even.pay * stake.coins if even.error is None else None,
        break_even_money=float(even.pay * stake.line_bet),
        steps=tuple(steps),
        meter_changes=meter_changes(meter, base, round_pays[-1]) if lists_holds else None,
        notes=(*scenario.notes, *even.notes, *_notes(scenario, rule, even.pay, base, share)),
        break_even_error=even.error,
        today=_step(scenario, rule, now, base_solution, per_hour, fed) if has_meters else None,
        changes=_changes(today, base_solution) if has_meters and lists_holds else None,
        handpay_probability=hand_pay.value if hand_pay else None,
        handpay_error=hand_pay.error or None if hand_pay else None,
    )


def _metered_rule(game: Paytable, row: str | None) -> Rule:
    if row is None and game.readings:
        return max(game.readings, key=lambda reading: reading.mean_pay).rule
    return game.row_named(game.top_award if row is None else row).rule


def _one_strategy(
    optimal: Scenario, rule: Rule, base: Fraction, source: StrategySource, progress: Progress
) -> Strategy:
    """A generated chart is made for today's meter, or else for where perfect play breaks even."""
    if source.is_generated and not optimal.meters_on(rule):
        even, line_bet = RisingMeter(optimal, rule).break_even(base, base), optimal.stake.line_bet
        if even.pay > base:
            optimal = optimal.with_meter(rule, Fraction(ceil(even.pay * line_bet)) / line_bet)
    return optimal.following(source, progress).strategy


def _round_pays(low: Fraction, high: Fraction, bet: Fraction) -> list[Fraction]:
    """`low`, and pays above it at round amounts of money, up to at least `high`."""
    sizes = (
        Fraction(lead) * Fraction(10) ** power
        for power in range(-4, 30)
        for lead in (1, 2, "2.5", 5)
    )
    step = next(size for size in sizes if size * _STEPS >= (high - low) * bet) / bet
    return [low, *(step * count for count in range(floor(low / step) + 1, ceil(high / step) + 1))]


def _step(
    scenario: Scenario, rule: Rule, pay: Fraction, base: Solution, speed: Fraction, fed: Fraction
) -> MeterStep:
    stake, solution = scenario.stake, scenario.with_meter(rule, pay).solve()
    payout, row = solution.payout, solution.meters.row_named(rule.name)
    hits, rows = solution.hit_chance(row), row.places
    cost_to_hit = None
    if hits and (solution.nets_each_hand or not stake.deducts):
        net = solution.kept_rtp + stake.cashback - fed
        cost_to_hit = float((1 - net + sum(map(solution.contribution, rows))) * stake.bet / hits)
    base_cost, strategy_cost = 0.0, None
    if scenario.strategy is OPTIMAL:
        base_cost = float(solution.kept_rtp - solution.kept_rtp_held_as(base))
    else:
        strategy_cost = float(solution.played_optimally().kept_rtp - solution.kept_rtp)
    return MeterStep(
        meter=float(pay * stake.line_bet),
        meter_coins=float(pay * stake.coins),
        rtp=payout.rtp.value,
        per_hour=payout.edge * float(stake.bet * speed),
        cycle=float(1 / hits) if hits else None,
        cost_to_hit=cost_to_hit,
        variance=payout.variance.value,
        base_strategy_cost=base_cost,
        strategy_cost=strategy_cost,
        rtp_error=payout.rtp.error or None,
        variance_error=payout.variance.error or None,
    )


def _changes(today: Solution, base: Solution) -> tuple[HoldChange, ...]:
    as_at_reset = Strategy("the base game's", fixed=base.play_asked)
    return hold_changes(hold_types_of(today.machine), shortfall(today, as_at_reset))


def _notes(
    scenario: Scenario, rule: Rule, even: Fraction, base: Fraction, rise: Fraction | None
) -> list[str]:
    stake, solution, notes = scenario.stake, scenario.solve(), []
    if even <= base:
        reach = "even with nothing on this row" if even == 0 else "at its base pay"
        start = money_text(base * stake.line_bet)
        notes.append(f"the game is ahead {reach}; the meter starts at {start}.")
    if any(meter.line is not None for meter in scenario.meters_on(rule)):
        notes.append("each line has its own meter, so a reading here is the mean of them.")
    elif stake.lines > 1:
        notes.append("the lines share one meter. In a round, a second hit gets the base pay.")
    if not solution.graph.is_plain:
        notes.append(f"{scenario.feature.title} acts on the base pay, and not on the meter's rise.")
    if stake.deducts and not solution.nets_each_hand:
        notes.append("what a strategy costs is counted before tax and tips.")
    if rise is not None:
        taxed = " The meter is taken to be a hand pay, so that is taxed." if stake.tax else ""
        notes.append(
            f"the returns count your own {decimal_text(100 * rise)}% of the meter's rise, which "
            f"you get back only if you play until it is hit.{taxed}"
        )
    return notes
