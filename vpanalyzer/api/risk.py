"""Risk of ruin and bankroll, forever or on a trip, from the true distribution of pays."""

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Literal

from vpanalyzer.api.risk_outlook import ResultBand, RiskPoint, RiskQuestion, outlook
from vpanalyzer.api.session_summary import Percentile
from vpanalyzer.arguments import checked
from vpanalyzer.bankroll.endless_play import kelly_bankroll
from vpanalyzer.errors import VpaError, option
from vpanalyzer.model.features import FeatureName
from vpanalyzer.model.scenario import make_scenario
from vpanalyzer.model.stake import USUAL_SPEED
from vpanalyzer.model.strategy_sources import StrategyName
from vpanalyzer.quantities import (
    Count,
    Number,
    Rates,
    parse_count,
    parse_money,
    parse_positive,
    parse_rate,
)
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, Record, Result, no_progress

_MOST_HANDS = 1_000_000


@dataclass(frozen=True, kw_only=True)
class RiskResult(Result):
    """A bankroll's risk. Amounts are money.

    Attributes:
        game: The game's id.
        name: Its title.
        coins: The bet analysed.
        lines: The lines that share each deal.
        strategy: How it was played.
        stake: The bet and its terms, in words.
        bet: What a round costs.
        bankroll: The one given or the one needed. None if there is no limit, or if no amount is
            enough.
        risk_of_ruin: The chance of being unable to pay for a round.
        method: "exact", "bounds" or "simulation".
        error: Each chance is within this of the truth; by simulation, its standard error.
        rtp: The return, after any tax and tips and with any cash back.
        edge: The return less 1.
        std_dev: Of one round's pay, per unit bet.
        speed: Rounds an hour.
        per_hour: The mean result of an hour.
        hands_to_one_std_dev: The rounds after which the expected win is one standard deviation.
            None with no edge.
        kelly_bankroll: The bankroll that this bet makes grow fastest. None with no edge, or where
            rounds depend on each other.
        curve: The risk by bankroll, or on a trip by rounds played.
        notes: What was assumed, and any warnings.
        handpay_probability: With `handpay`, the chance that a round is one.
        hands: The rounds of a trip. The fields below are only for a trip.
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
    """

    game: str
    name: str
    coins: int
    lines: int
    strategy: str
    stake: str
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

    _last_columns = (
        *("feature", "rtp_error", "variance_error", "handpay_error", "mean_result_error"),
        "kelly_error",
    )

    def _first_records(self) -> list[Record]:
        columns = {f"percentile_{each.percent}": each.result for each in self.percentiles or ()}
        return [super()._first_records()[0] | columns]


@checked
def risk(
    game: Game,
    *,
    bankroll: Number | None = None,
    ruin: Number | None = None,
    hands: Count | None = None,
    hours: Number | None = None,
    goal: Number | None = None,
    speed: Number = USUAL_SPEED,
    coins: Count | None = None,
    lines: Count | None = None,
    strategy: StrategyName | None = None,
    feature: FeatureName | None = None,
    multi_strike: bool = False,
    free_ride: Rates | None = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
) -> RiskResult:
    """The risk of ruin for a bankroll, or the bankroll for a risk: forever, or on a trip.

    Args:
        game: A catalog name such as "job-9-6" or "8/5 bonus", a file, a dict of pays, or a
            `Paytable`.
        bankroll: Find the risk of losing this money.
        ruin: Find the bankroll for this risk, such as 0.05 or "5%".
        hands: A trip of this many rounds. By default, play goes on forever.
        hours: A trip of this many hours.
        goal: End the trip at this profit.
        speed: Rounds an hour.
        coins: The bet to analyse. By default, the largest.
        lines: The lines that share each deal, from 1 to 100.
        strategy: How to play: "simple", "basic" or "advanced" for a generated chart, a chart's
            file or text, or another game whose best holds to use. By default, optimally.
        feature: A feature's name, such as "ultimate-x" or "multi-strike". By default the game's
            own, if it has one.
        multi_strike: The same as `feature="multi-strike"`.
        free_ride: Multi-Strike's chances of a Free Ride on levels 1 to 3, such as
            "8.25%,7.8%,7.8%" or [0, 0, 0].
        denom: The value of a coin, such as 0.25 or "25c". By default, 1.
        cashback: The share of every bet that is given back, such as 0.005 or "0.5%".
        handpay: A round that pays this much money or more is a hand pay.
        tax: The share taken from each hand pay, such as 0.24 or "24%".
        tip: The money given away from each hand pay.
        seed: For a trip that has to be simulated. By default, one is chosen and reported.
        progress: Called with the share of the work done, from 0 to 1.

    Returns:
        A `RiskResult`.

    >>> round(risk("job-9-6", denom="25c", bankroll=200, hands=1600).risk_of_ruin, 4)
    0.0815
    """
    per_hour = parse_positive(speed, "the speed")
    question = _parse_question(bankroll, ruin, _trip_length(hands, hours, per_hour), goal, seed)
    scenario = make_scenario(
        game,
        coins=coins,
        strategy=strategy,
        lines=lines,
        feature=feature,
        multi_strike=multi_strike,
        free_ride=free_ride,
        denom=denom,
        cashback=cashback,
        handpay=handpay,
        tax=tax,
        tip=tip,
        progress=progress,
    )
    paytable, stake, solution = scenario.paytable, scenario.stake, scenario.solve()
    stake.check_bankroll(question.bankroll)
    payout = solution.payout
    edge, bet, hand_pay = payout.edge, float(stake.bet), payout.hand_pay_chance
    kelly = None
    if edge > 0 and not solution.graph.carries_over:
        kelly = kelly_bankroll(payout.net_pays, float(stake.cashback), edge)
    answer, notes = outlook(solution, payout, question, progress)
    return RiskResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        lines=stake.lines,
        strategy=solution.strategy_name,
        stake=str(stake),
        bet=bet,
        rtp=payout.rtp.value,
        edge=edge,
        std_dev=sqrt(payout.variance.value),
        speed=float(per_hour),
        per_hour=edge * bet * float(per_hour),
        hands_to_one_std_dev=payout.long_run_variance.value / edge**2 if edge > 0 else None,
        kelly_bankroll=bet * kelly.value if kelly else None,
        notes=(*scenario.notes, *notes),
        handpay_probability=hand_pay.value if hand_pay else None,
        handpay_error=hand_pay.error or None if hand_pay else None,
        rtp_error=payout.rtp.error or None,
        variance_error=payout.long_run_variance.error or None,
        kelly_error=bet * kelly.error or None if kelly else None,
        feature=scenario.feature.name,
        **answer,
    )


def _trip_length(hands: Count | None, hours: Number | None, speed: Fraction) -> int | None:
    if hours is None:
        return None if hands is None else parse_count(hands, "the hands of a trip", 1, _MOST_HANDS)
    if hands is not None:
        raise VpaError(f"give {option('hands')} or {option('hours')}, not both")
    length = max(1, round(parse_positive(hours, "hours") * speed))
    if length > _MOST_HANDS:
        raise VpaError(
            f"those hours make {length:,} hands, and a trip has at most {_MOST_HANDS:,}; "
            f"drop {option('hours')} to play forever"
        )
    return length


def _parse_question(
    bankroll: Number | None,
    ruin: Number | None,
    hands: int | None,
    goal: Number | None,
    seed: Count | None,
) -> RiskQuestion:
    either = f"give {option('bankroll')} to find the risk, or {option('ruin')} to find the bankroll"
    if bankroll is not None and ruin is not None:
        raise VpaError(f"{either}, not both")
    if hands is None and bankroll is None and ruin is None:
        raise VpaError(f"{either}, or the {option('hands')} of a trip")
    if hands is None and goal is not None:
        raise VpaError(
            f"{option('goal')} belongs to a trip; add {option('hands')} or {option('hours')}"
        )
    return RiskQuestion(
        bankroll=None if bankroll is None else parse_money(bankroll, "the bankroll"),
        risk=None if ruin is None else float(parse_rate(ruin, "the risk of ruin", open=True)),
        hands=hands,
        goal=None if goal is None else parse_money(goal, "the goal"),
        seed=seed,
    )
