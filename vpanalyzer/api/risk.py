"""Risk of ruin and bankroll, forever or on a trip, from the true distribution of pays."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, exp, floor, inf, isfinite, log, sqrt

import numpy as np

from vpanalyzer.api.session_summary import PERCENTILES, Percentile
from vpanalyzer.bankroll import endless_play
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.errors import VpaError
from vpanalyzer.model.payouts import Payout, payout
from vpanalyzer.model.player import Player, Strategy
from vpanalyzer.model.stake import USUAL_SPEED, Stake, parse_stake
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import (
    Number,
    parse_count,
    parse_lines,
    parse_money,
    parse_positive,
    parse_rate,
)
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Record, Result, no_progress

_MOST_HANDS = 1_000_000
_CURVE_POINTS = 60
_BINS = 80
_CLEAR_RISK = 3  # a risk under this many errors does not pin its bankroll down


@dataclass(frozen=True)
class RiskPoint:
    bankroll: float | None
    hands: int | None
    risk_of_ruin: float


@dataclass(frozen=True)
class ResultBand:
    low: float
    high: float
    probability: float


@dataclass(frozen=True)
class RiskResult(Result):
    """Amounts are money. `error` bounds each chance, or if sampled is its standard error."""

    game: str
    name: str
    coins: int
    lines: int
    strategy: str
    stake: str
    bet: float
    bankroll: float | None  # None if there is no limit, or if no amount is enough
    risk_of_ruin: float
    method: str  # exact, bounds or simulation
    error: float
    rtp: float  # net of tax and tips, with cash back
    edge: float
    std_dev: float  # per unit bet
    speed: float
    per_hour: float
    hands_to_one_std_dev: float | None  # None, like the next, with no edge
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

    def records(self) -> list[Record]:
        columns = {f"percentile_{each.percent}": each.result for each in self.percentiles or ()}
        return [super().records()[0] | columns]


def _gains(pays: Distribution, stake: Stake) -> Distribution:
    return pays._replace(values=pays.values + float(stake.cashback) - 1)


def _kelly_bankroll(paid: Payout, stake: Stake, edge: float) -> float:
    # The answer goes as 1 / edge, so what rounding the pays took from the edge is put back.
    gains = _gains(paid.pays.low, stake)
    if not paid.pays.exact:
        scale = paid.pays.low.values / (paid.pays.low.mean or 1)
        gains = gains._replace(values=gains.values + (edge - gains.mean) * scale)
    return float(stake.bet) * endless_play.kelly_bankroll(gains)


def _forever(
    result: RiskResult, paid: Payout, stake: Stake, bankroll: Fraction | None, risk: float | None
) -> RiskResult:
    slow, fast = (endless_play.adjustment_coefficient(_gains(side, stake)) for side in paid.pays)
    if not isfinite(slow):
        return replace(result, bankroll=float(bankroll or stake.bet), risk_of_ruin=0.0)
    if result.edge <= 0:
        note = "with no edge, ruin is certain if you play forever, whatever the bankroll."
        return replace(result, notes=(*result.notes, f"{note} Try --hands or --hours."))
    if slow == 0:
        raise VpaError("the edge is smaller than the rounding of these pays; try fewer --lines")
    # With whole pays a ruined player has exactly nothing left, which makes the formula exact.
    is_whole = paid.pays.exact and not stake.cashback and not (paid.pays.low.values % 1).any()
    bets = float(bankroll / stake.bet) if bankroll else max(1, -log(risk or 1) / slow)
    if is_whole:
        bets = floor(bankroll / stake.bet) if bankroll else ceil(bets)
    ruin = exp(-slow * bets)
    error = 0 if is_whole else max(exp(-slow * (bets - 1)) - ruin, ruin - exp(-fast * bets))
    reach = np.linspace(1, max(1.2 * bets, log(1000) / slow), _CURVE_POINTS).tolist()
    return replace(
        result,
        bankroll=float(bankroll or bets * stake.bet),
        risk_of_ruin=ruin,
        method="exact" if is_whole else "bounds",
        error=float(error),
        curve=tuple(RiskPoint(size * result.bet, None, exp(-slow * size)) for size in reach),
    )


def _quantiles(results: Distribution, shares: list[float]) -> list[float]:
    places = np.searchsorted(results.chances.cumsum(), shares)
    return list(results.values.take(places, mode="clip").tolist())


def _bands(results: Distribution, bet: float, step: float) -> tuple[ResultBand, ...]:
    """The likely results in equal bands, each a whole number of the steps that results move in."""
    low, high = _quantiles(results, [0.0005, 0.998])
    width = step * max(1, ceil((high - low) / _BINS / step))
    # One edge falls just above 0, so that no band mixes wins and losses.
    edges = step / 2 + width * np.arange(ceil(low / width) - 1, ceil(high / width) + 1)
    chances, _ = np.histogram(results.values, edges, weights=results.chances)
    return tuple(
        map(ResultBand, (edges * bet).tolist(), (edges[1:] * bet).tolist(), chances.tolist())
    )


def _trip(
    result: RiskResult,
    paid: Payout,
    stake: Stake,
    hands: int,
    goal: Fraction | None,
    risk: float | None,
    seed: int,
    progress: Progress,
) -> RiskResult:
    from vpanalyzer.bankroll.lattice import Trip
    from vpanalyzer.bankroll.trips import solve_trip

    bet = result.bet
    limits = (float(money) / bet if money else inf for money in (result.bankroll, goal))
    trip = Trip(hands, next(limits), next(limits), float(stake.cashback))
    method, bets, endings = solve_trip(paid.pays, stake.lines, trip, risk, seed, progress)
    chances = np.array([ending[:3] for ending in endings])
    ruin, reached, ahead = chances.mean(axis=0).tolist()
    shares = [percent / 100 for percent in PERCENTILES]
    quantiles = bet * np.array([_quantiles(ending.results, shares) for ending in endings])
    uncertainty = np.ptp(quantiles, axis=0).max() / 2 + bet * endings[0].result_error
    if method == "simulation":
        count = len(endings[0].results.values)
        ends = [
            [share + side * sqrt(share * (1 - share) / count) for share in shares]
            for side in (-1, 1)
        ]
        uncertainty += (
            bet * np.ptp([_quantiles(endings[0].results, end) for end in ends], axis=0).max() / 2
        )
    bankroll = round(bets * bet, 8) if isfinite(bets) else None
    error = float(np.ptp(chances, axis=0).max() / 2 + max(ending.error for ending in endings))
    notes = result.notes
    if risk is not None and risk < _CLEAR_RISK * error:
        notes += (
            f"Warning: a risk of {100 * risk:.2g}% is small beside this method's error of "
            f"{100 * error:.2g}%, so the bankroll is only rough.",
        )
    if risk is not None and goal:
        notes += ("the bankroll is sized for playing every hand; stopping at the goal is safer.",)
    return replace(
        result,
        bankroll=bankroll,
        risk_of_ruin=ruin,
        method=method,
        error=error,
        curve=tuple(
            RiskPoint(bankroll, mark, chance)
            for mark, chance in zip(trip.marks, endings[0].ruin_by_mark, strict=True)
        ),
        notes=notes,
        hands=hands,
        goal=float(goal) if goal else None,
        chance_goal=reached if goal else None,
        chance_ahead=ahead,
        # Wald's identity, which neither rounded pays nor the luck of sampled royals can move.
        mean_result=bet * result.edge * float(np.mean([ending.mean_hands for ending in endings])),
        percentile_error=float(uncertainty),
        seed=seed if method == "simulation" else None,
        percentiles=tuple(map(Percentile, PERCENTILES, quantiles.mean(axis=0).round(6).tolist())),
        distribution=_bands(endings[0].results, bet, 1 / stake.lines),
    )


def risk(
    game: Game,
    *,
    bankroll: Number | None = None,
    ruin: Number | None = None,
    hands: int | None = None,
    hours: Number | None = None,
    goal: Number | None = None,
    speed: Number = USUAL_SPEED,
    coins: int | None = None,
    lines: int | None = None,
    strategy: Strategy = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    seed: int | None = None,
    progress: Progress = no_progress,
) -> RiskResult:
    """The risk of ruin for a `bankroll`, or the bankroll for a risk of `ruin`.

    Play goes on forever, or for a trip of `hands` or `hours`.
    """
    per_hour = parse_positive(speed, "the speed")
    if hours is not None and hands is not None:
        raise VpaError("give --hands or --hours, not both")
    if hours is not None:
        hands = max(1, round(parse_positive(hours, "hours") * per_hour))
        if hands > _MOST_HANDS:
            raise VpaError(
                f"those hours make {hands:,} hands, and a trip has at most {_MOST_HANDS:,}; "
                "drop --hours to play forever"
            )
    if hands is not None:
        hands = parse_count(hands, "the hands of a trip", 1, _MOST_HANDS)
    if bankroll is not None and ruin is not None:
        raise VpaError("give --bankroll to find the risk, or --ruin to find the bankroll, not both")
    if hands is None and bankroll is None and ruin is None:
        raise VpaError("give --bankroll MONEY or --ruin PCT, or the --hands of a trip")
    if hands is None and goal is not None:
        raise VpaError("--goal belongs to a trip; add --hands or --hours")
    wanted = None if ruin is None else float(parse_rate(ruin, "the risk of ruin", open=True))
    target = None if goal is None else parse_money(goal, "the goal")
    seed = chosen_seed(seed)
    paytable = load(game, coins=coins)
    stake = parse_stake(paytable, denom, handpay, tax, tip, cashback, lines=parse_lines(lines))
    money = None if bankroll is None else stake.bankroll(bankroll)
    player = Player(paytable, strategy, progress, stake)
    paid = payout(player, stake)

    edge, bet = float((paid.rtp_exact or paid.rtp) - 1), float(stake.bet)
    result = RiskResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        lines=stake.lines,
        strategy=player.strategy,
        stake=str(stake),
        bet=bet,
        bankroll=None if money is None else float(money),
        risk_of_ruin=1.0,
        method="exact",
        error=0.0,
        rtp=paid.rtp,
        edge=edge,
        std_dev=sqrt(paid.variance),
        speed=float(per_hour),
        per_hour=edge * bet * float(per_hour),
        hands_to_one_std_dev=paid.variance / edge**2 if edge > 0 else None,
        kelly_bankroll=_kelly_bankroll(paid, stake, edge) if edge > 0 else None,
        curve=(),
        notes=player.notes,
        handpay_probability=paid.hand_pay if stake.handpay else None,
    )
    if hands is None:
        return _forever(result, paid, stake, money, wanted)
    return _trip(result, paid, stake, hands, target, wanted, seed, progress)
