"""Risk of ruin and bankroll, forever or on a trip, from the true distribution of pays."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, sqrt
from typing import Any, Literal, Unpack

from vpanalyzer.api.game_results import PlayedResult, played_fields
from vpanalyzer.api.risk.outlook import (
    A_LENGTH,
    HitCount,
    ResultBand,
    RiskPoint,
    RiskQuestion,
    outlook,
)
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.api.simulate.session_summary import Percentile
from vpanalyzer.bankroll.endless_play import kelly_bankroll
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.strategies.sources import StrategySource
from vpanalyzer.model.terms import HourlyTerms, speed_in
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import BLUE, GREEN, RED, Curve, Dot, Histogram, Level, Panel, Plot
from vpanalyzer.quantities import (
    Count,
    Number,
    counted,
    parse_count,
    parse_money,
    parse_positive,
    parse_profit,
    parse_rate,
)
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, Record, as_record, no_progress

_MOST_HANDS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class RiskResult(PlayedResult, Plotted):
    """A bankroll's risk. Amounts are money.

    Attributes:
        bet: What a round costs.
        bankroll: The one given or the one needed. None if there is no limit, or if no amount is
            enough.
        risk_of_ruin: The chance of being unable to pay for a round.
        method: "exact", "bounds" or "simulation".
        error: Each chance is within this of the truth; by simulation, its standard error.
        rtp: The return today, after any tax and tips and with any cash back.
        edge: The return less 1.
        std_dev: Of one round's pay, per unit bet.
        speed: Rounds an hour.
        per_hour: The mean result of an hour at that return.
        hands_to_one_std_dev: The rounds after which the expected win is one standard deviation.
            None with no edge, or with a meter.
        kelly_bankroll: The bankroll that this bet makes grow fastest. None with no edge, with a
            meter, or where rounds depend on each other.
        curve: The risk by bankroll, or on a trip by rounds played.
        notes: What was assumed.
        handpay_probability: With `handpay`, the chance that a round is one.
        hands: The rounds of a trip. The fields below are only for a trip, but the means are also
            for playing until a meter is hit.
        goal: The profit at which it ends.
        chance_goal: The chance of reaching that.
        chance_ahead: The chance of ending with a profit.
        mean_result: The mean profit.
        percentile_error: An estimate of how far each of `percentiles` may be out.
        seed: By simulation, the seed.
        percentiles: Of the profit.
        distribution: The likely profits, in bands.
        feature: The feature's name, if there is one.
        rtp_error: Where the return is not exact, it and `edge` are within this of the truth.
        variance_error: Where pays had to be rounded, the square of `std_dev` is within this.
        handpay_error: Where pays had to be rounded, the true chance is within this.
        mean_result_error: Where `mean_result` is not exact, the truth is within this; by
            simulation, its standard error.
        kelly_error: Where pays had to be rounded, an estimate of how far `kelly_bankroll` is out.
        coin_in: All that is bet on a trip that plays every hand.
        mean_coin_in: Its mean over all trips, some of which may stop early.
        mean_handpays: With `handpay`, the mean number of them on a trip.
        mean_handpay_total: Their mean total, before tax and tips.
        result: The profit that was asked about.
        chance_at_most: The chance of that result or a worse one.
        counted: The row whose hits were counted.
        counts: The chance of no hit, and of every number whose chance is over 1e-12.
        mean_coin_in_error: Where `mean_coin_in` is not exact, how far it may be out.
        mean_handpays_error: The same for `mean_handpays`.
        mean_handpay_total_error: The same for `mean_handpay_total`.
        chance_at_most_error: The same for `chance_at_most`; by simulation, its standard error.
        meter: The highest meter, in words. With no `hands`, play ends when it is hit.
        chance_hit: The chance of hitting it before play ends.
        chance_hit_error: Where that is not exact, how far it may be out.
        base_chance_goal: With the strategy "goal", its chance by the usual holds.
    """

    bet: float
    bankroll: float | None
    risk_of_ruin: float
    method: Literal["exact", "bounds", "simulation"]
    error: float
    rtp: float
    edge: float
    std_dev: float
    speed: float
    per_hour: float
    hands_to_one_std_dev: float | None
    kelly_bankroll: float | None
    curve: tuple[RiskPoint, ...]
    notes: tuple[str, ...]
    handpay_probability: float | None = None
    hands: int | None = None
    goal: float | None = None
    chance_goal: float | None = None
    chance_ahead: float | None = None
    mean_result: float | None = None
    percentile_error: float | None = None
    seed: int | None = None
    percentiles: tuple[Percentile, ...] | None = None
    distribution: tuple[ResultBand, ...] | None = None
    feature: str | None = None
    rtp_error: float | None = None
    variance_error: float | None = None
    handpay_error: float | None = None
    mean_result_error: float | None = None
    kelly_error: float | None = None
    coin_in: float | None = None
    mean_coin_in: float | None = None
    mean_handpays: float | None = None
    mean_handpay_total: float | None = None
    result: float | None = None
    chance_at_most: float | None = None
    counted: str | None = None
    counts: tuple[HitCount, ...] | None = None
    mean_coin_in_error: float | None = None
    mean_handpays_error: float | None = None
    mean_handpay_total_error: float | None = None
    chance_at_most_error: float | None = None
    meter: str | None = None
    chance_hit: float | None = None
    chance_hit_error: float | None = None
    base_chance_goal: float | None = None

    def _own_records(self) -> list[Record]:
        columns = {f"percentile_{each.percent}": each.result for each in self.percentiles or ()}
        first = super()._own_records()[0] | columns
        return [first | as_record(each) for each in self.counts or ()] or [first]

    def _plot(self) -> Plot:
        panels = self._trip_panels() if self.distribution else [self._forever_panel()]
        return Plot(f"{self.name}\n{self.stake}", panels, (11 if self.distribution else 8, 4.8))

    def _forever_panel(self) -> Panel:
        length = f"until the {self.meter} is hit" if self.meter else "forever"
        title, risk = f"The risk of ruin, playing {length}", 100 * self.risk_of_ruin
        if not self.curve or not self.bankroll:
            title += f": {'ruin is certain' if risk else 'no hand loses'}, whatever the bankroll"
            return Panel(title, "", "Risk of ruin, %", [Level(risk, RED)], y_range=(-2, 102))
        curve = Curve([(point.bankroll or 0, 100 * point.risk_of_ruin) for point in self.curve])
        yours = Dot((self.bankroll, risk), RED, "yours")
        return Panel(title, "Bankroll", "Risk of ruin, %", [curve, yours], (0, None), (0, None))

    def _trip_panels(self) -> list[Panel]:
        bars = [
            (band.low, band.high, 100 * band.probability, GREEN if band.low > -band.high else BLUE)
            for band in self.distribution or ()
        ]
        after = f"after {counted(self.hands, 'hand')}" if self.hands else "at the goal or ruin"
        title = f"The chance of each result {after}"
        results = Panel(title, "Result", "Chance, %", [Histogram(bars)], y_range=(0, None))
        if not any(point.risk_of_ruin for point in self.curve):
            return [results]
        broke = Curve([(point.hands or 0, 100 * point.risk_of_ruin) for point in self.curve], RED)
        title = f"The chance of having gone broke from {self.bankroll:,.2f}"
        return [results, Panel(title, "Hands", "Chance, %", [broke], (0, None), (0, None))]


@takes_terms
def risk(
    game: Game,
    *,
    bankroll: Number | None = None,
    ruin: Number | None = None,
    hands: Count | None = None,
    hours: Number | None = None,
    coin_in: Number | None = None,
    goal: Number | None = None,
    result: Number | None = None,
    count: str | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[HourlyTerms],
) -> RiskResult:
    """The risk of ruin for a bankroll, or the bankroll for a risk: forever, or on a trip.

    Args:
        bankroll: Find the risk of losing this money.
        ruin: Find the bankroll for this risk, such as 0.05 or "5%".
        hands: A trip of this many rounds. By default, play goes on forever, or until the
            game's highest meter is hit.
        hours: A trip of this many hours.
        coin_in: A trip of as many rounds as it takes to bet this much in all.
        goal: End play at this profit. It needs no length.
        result: Find the chance of this profit or less. A loss is negative.
        count: Find the chance of each number of hits of this row.
        seed: For a trip that has to be simulated. By default, one is chosen and reported.

    >>> round(risk("job-9-6", denom="25c", bankroll=200, hands=1600).risk_of_ruin, 4)
    0.0815
    """
    per_hour = speed_in(terms)
    length = trip_length(hands, hours, per_hour)
    if coin_in is not None and length is not None:
        raise VpaError(say("{coin_in=} sets the length of a trip; drop its hands or hours"))
    length = length if coin_in is None else 1  # until the bet is known
    for keyword, value in (("result", result), ("count", count)):
        if value is not None and length is None:
            raise VpaError(say("{} belongs to a trip; add {}", term(keyword), A_LENGTH))
    question = parse_question(bankroll, ruin, length, goal, seed)._replace(counted=count)
    if result is not None:
        question = question._replace(result=parse_profit(result, "the result"))
    if StrategySource(terms.get("strategy")).is_for_goal:
        if goal is None or (ruin, count) != (None, None):
            raise VpaError(say("the holds for a goal need a {goal=}, and no {ruin=} or {count=}"))
        terms["strategy"], question = None, question._replace(holds_for_goal=True)
    scenario = make_scenario(game, progress=progress, **terms)
    if coin_in is not None:
        length = hands_for(parse_money(coin_in, "the coin-in"), scenario.stake.bet)
        question = question._replace(hands=length)
    return risk_of(scenario, question, per_hour, progress)


def risk_of(
    scenario: Scenario, question: RiskQuestion, per_hour: Fraction, progress: Progress
) -> RiskResult:
    stake, solution = scenario.stake, scenario.solve()
    stake.check_bankroll(question.bankroll)
    payout = solution.payout
    edge, bet, hand_pay = payout.edge, float(stake.bet), payout.hand_pay_chance
    kelly = None
    has_lasting_edge = edge > 0 and not stake.meters
    if has_lasting_edge and solution.has_round_pays:
        kelly = kelly_bankroll(payout.net_pays, float(stake.cashback), edge)
    answer, notes = outlook(scenario, question, progress)
    fields: dict[str, Any] = dict(
        **played_fields(scenario),
        bet=bet,
        rtp=payout.rtp.value,
        edge=edge,
        std_dev=sqrt(payout.variance.value),
        speed=float(per_hour),
        hands_to_one_std_dev=payout.long_run_variance.value / edge**2 if has_lasting_edge else None,
        kelly_bankroll=bet * kelly.value if kelly else None,
        notes=(*scenario.notes, *notes),
        handpay_probability=hand_pay.value if hand_pay else None,
        handpay_error=hand_pay.error or None if hand_pay else None,
        rtp_error=payout.rtp.error or None,
        variance_error=payout.long_run_variance.error or None,
        kelly_error=bet * kelly.error or None if kelly else None,
    )
    fields |= answer
    return RiskResult(**fields, per_hour=fields["edge"] * bet * float(per_hour))


def hands_for(coin_in: Fraction, bet: Fraction) -> int:
    if coin_in > _MOST_HANDS * bet:
        raise VpaError(
            f"that coin-in takes {ceil(coin_in / bet):,} hands, "
            f"and a trip has at most {_MOST_HANDS:,}"
        )
    return ceil(coin_in / bet)


def trip_length(hands: Count | None, hours: Number | None, speed: Fraction) -> int | None:
    if hours is None:
        return None if hands is None else parse_count(hands, "the hands of a trip", 1, _MOST_HANDS)
    if hands is not None:
        raise VpaError(say("give {hands=} or {hours=}, not both"))
    length = max(1, round(parse_positive(hours, "hours") * speed))
    if length > _MOST_HANDS:
        raise VpaError(
            say(
                "those hours make {:,} hands, and a trip has at most {:,}; drop {hours=} to play "
                "forever",
                length,
                _MOST_HANDS,
            )
        )
    return length


def parse_question(
    bankroll: Number | None,
    ruin: Number | None,
    hands: int | None,
    goal: Number | None,
    seed: Count | None,
) -> RiskQuestion:
    either = say("give {bankroll=} to find the risk, or {ruin=} to find the bankroll")
    if bankroll is not None and ruin is not None:
        raise VpaError(say("{}, not both", either))
    if hands is None and bankroll is None and ruin is None:
        raise VpaError(say("{}, or the {hands=} of a trip", either))
    if hands is None and goal is not None and bankroll is None:
        raise VpaError(say("for the chance of a {goal=}, give {bankroll=}, or else {}", A_LENGTH))
    return RiskQuestion(
        bankroll=None if bankroll is None else parse_money(bankroll, "the bankroll"),
        risk=None if ruin is None else float(parse_rate(ruin, "the risk of ruin", open=True)),
        hands=hands,
        goal=None if goal is None else parse_money(goal, "the goal"),
        seed=seed,
    )
