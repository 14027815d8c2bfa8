"""What a rebate on a loss is worth, and when to quit."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import ceil, inf, isfinite
from typing import Unpack

import numpy as np

from vpanalyzer.api.game_results import PlayedResult, played_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.bankroll import quitting
from vpanalyzer.bankroll.lattice import SLACK, on_lattice
from vpanalyzer.bankroll.pays import Bounds, Distribution
from vpanalyzer.bankroll.quitting import LimitedPlay, QuittingPlan, RebateOffer, TooWide
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.terms import Terms
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import GREEN, RED, Curve, Dot, Level, Mark, Panel, Plot
from vpanalyzer.quantities import (
    Count,
    Estimate,
    Number,
    counted,
    decimal_text,
    money_text,
    parse_count,
    parse_money,
    parse_rate,
    plus_minus,
)
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, no_progress

_MOST_HANDS = 100_000
_FINENESS = (1, 2, 4, 5, 10, 20)
_SLIGHT = 2e-6  # of a bet: rounding that moves the mean pay less than this needs no finer steps
_FINEST = 100  # steps to a bet, unless the lines need more
_CURVE_POINTS = 100
_CURVE_POINTS_WITH_LIMIT = 12  # each is a whole solution
_CURVE_REACH = 3  # times the best point


@dataclass(frozen=True)
class QuittingPoint:
    """The worth of one rule for quitting.

    Attributes:
        quit_at: The profit at which to quit.
        value: The mean result of that rule.
    """

    quit_at: float
    value: float


@dataclass(frozen=True)
class QuittingLimits:
    """When to quit, at one point of a session with a limit on hands.

    Attributes:
        hands_left: The rounds that may still be played.
        quit_at: The profit at which to quit. None if no profit is high enough.
        stop_loss: The loss at which to quit. None where that is only on going broke.
    """

    hands_left: int
    quit_at: float | None
    stop_loss: float | None


@dataclass(frozen=True, kw_only=True)
class RebateResult(PlayedResult, Plotted):
    """A rebate played to the best moment. Amounts are money; profits are before any cash back.

    Attributes:
        bet: What a round costs.
        rtp: The game's return, after any tax and tips and with any cash back.
        rate: The share of a loss that is given back.
        bankroll: The most that can be lost.
        value: The mean result, with the rebate and any cash back. 0 if it is best not to start.
        quit_at: The profit at which to quit; with `hands`, at the start. 0 if it is best not to
            start, and None if no profit is high enough.
        stop_loss: Likewise the loss. None where it is best to play until broke.
        chance_of_quitting_ahead: The chance that the session ends with a profit.
        mean_hands: The rounds that it lasts, on average.
        notes: What was assumed.
        cap: The most that is given back, if there is a limit.
        hands: The limit on rounds, if there is one.
        limits: With `hands`, how the points at which to quit close in.
        curve: With `curve`, the value of quitting at other profits.
        feature: The feature's name, if there is one.
        rtp_error: Where the return is not exact, the truth is within this.
        value_error: Where pays had to be rounded, the true value is within this.
        quit_at_error: There, an estimate of how far `quit_at` and `stop_loss` are out.
        chance_error: The same for `chance_of_quitting_ahead`.
        mean_hands_error: The same for `mean_hands`.
    """

    bet: float
    rtp: float
    rate: float
    bankroll: float
    value: float
    quit_at: float | None
    stop_loss: float | None
    chance_of_quitting_ahead: float
    mean_hands: float
    notes: tuple[str, ...]
    cap: float | None = None
    hands: int | None = None
    limits: tuple[QuittingLimits, ...] | None = None
    curve: tuple[QuittingPoint, ...] | None = None
    feature: str | None = None
    rtp_error: float | None = None
    value_error: float | None = None
    quit_at_error: float | None = None
    chance_error: float | None = None
    mean_hands_error: float | None = None

    def _plot(self) -> Plot:
        if self.curve is None:
            raise VpaError(say("a rebate's plot needs {}", term("curve", True)))
        best = f"{self.value:+,.2f}{plus_minus(self.value_error)}"
        mark: Mark = Dot((0, 0), RED, "the best play is not to start")
        if self.hands:
            mark = Level(self.value, GREEN, f"the best play: {best}", dashed=True)
        elif self.quit_at:
            mark = Dot((self.quit_at, self.value), GREEN, f"{best} at {self.quit_at:,.2f}")
        label = "the same point throughout" if self.hands else ""
        curve = Curve([(point.quit_at, point.value) for point in self.curve], label=label)
        title, marks = f"Rebate: {offer_text(self)}", (curve, Level(0), mark)
        panel = Panel(title, "Quit when ahead by", "Value", marks, (0, None))
        return Plot(f"{self.name}\n{self.stake}", [panel], (8, 4.8))


def offer_text(result: RebateResult) -> str:
    cap = f", up to {money_text(result.cap)}" if result.cap else ""
    limit = f", in at most {counted(result.hands, 'hand')}" if result.hands else ""
    rate, bankroll = decimal_text(100 * result.rate), money_text(result.bankroll)
    return f"{rate}% of a loss{cap}, on a bankroll of {bankroll}{limit}"


@takes_terms
def rebate(
    game: Game,
    *,
    rate: Number,
    bankroll: Number,
    cap: Number | None = None,
    hands: Count | None = None,
    curve: bool = False,
    progress: Progress = no_progress,
    **terms: Unpack[Terms],
) -> RebateResult:
    """What a rebate on a session's loss is worth to a player who quits at the best moment.

    Args:
        rate: The share of a loss that is given back, such as 0.2 or "20%".
        bankroll: The most that can be lost.
        cap: The most that is given back.
        hands: The most rounds that can be played, up to 100,000. Needed where the game has an edge.
        curve: Also find the value of quitting at other profits.

    >>> offer = rebate("job-9-6", rate="20%", bankroll=1000)
    >>> round(offer.value, 2), offer.quit_at
    (27.05, 370.0)
    """
    share, money = parse_rate(rate, "the rate"), parse_money(bankroll, "the bankroll")
    most = None if cap is None else parse_money(cap, "the cap")
    limit = None if hands is None else parse_count(hands, "the hands of a rebate", 1, _MOST_HANDS)
    scenario = make_scenario(game, progress=progress, **terms)
    stake, solution = scenario.stake, scenario.solve()
    stake.check_bankroll(money)
    if solution.graph.carries_over:
        raise VpaError(
            f"a rebate is not solved for {scenario.feature.title}, where the time to quit also "
            "depends on what is left on the screen"
        )
    payout = solution.payout
    per_bet, offers = _offers(payout.net_pays, stake, share, most, money)
    if limit is None and max(payout.edge, offers[-1].edge) >= 0:
        raise VpaError(
            say(
                "with a return of {:.4%} there is no reason ever to stop; say how long you can "
                "play with {hands=}",
                payout.rtp.value,
            )
        )
    try:
        if limit:
            plays = [LimitedPlay(offer, limit, _CURVE_REACH if curve else 1) for offer in offers]
            limited, plans = plays[0], [play.plan(progress) for play in plays]
        else:
            limited, plans = None, [quitting.plan_without_limit(offer) for offer in offers]
    except TooWide:
        raise VpaError(
            say(
                "this play is too long to solve; lower {bankroll=} or {lines=}, or give {}{hands=}",
                "fewer " * bool(limit),
            )
        ) from None

    step, plan, broke = float(stake.bet / per_bet), plans[0], offers[0].broke
    value = Estimate.between(plan.value * step, plans[-1].value * step)
    points = _curve(offers[0], plan, limited) if curve else ()
    now = _limits(0, plan.low, plan.high, step, broke)
    other = plans[-1]  # with pays rounded up, where they had to be rounded
    limit_gaps = _gap(plan.low, other.low), _gap(plan.high, other.high)
    return RebateResult(
        **played_fields(scenario),
        bet=float(stake.bet),
        rtp=payout.rtp.value,
        rate=float(share),
        bankroll=float(money),
        value=value.value,
        quit_at=now.quit_at,
        stop_loss=now.stop_loss,
        chance_of_quitting_ahead=plan.chance_ahead,
        mean_hands=plan.mean_hands,
        notes=scenario.notes + _notes(plan, stake, most, share * money),
        cap=None if most is None else float(most),
        hands=limit,
        limits=tuple(_limits(*each, step, broke) for each in plan.later) or None,
        curve=tuple(QuittingPoint(at * step, worth * step) for at, worth in points)
        if curve
        else None,
        rtp_error=payout.rtp.error or None,
        value_error=value.error or None,
        quit_at_error=step * max(filter(isfinite, limit_gaps), default=0) or None,
        chance_error=_gap(plan.chance_ahead, other.chance_ahead) or None,
        mean_hands_error=_gap(plan.mean_hands, other.mean_hands) or None,
    )


def _gap(one: float, other: float) -> float:
    """Two infinite limits agree."""
    return abs(one - other) if one != other else 0.0


def _offers(
    pays: Bounds, stake: Stake, rate: Fraction, cap: Fraction | None, bankroll: Fraction
) -> tuple[int, list[RebateOffer]]:
    """The steps to a bet, and the offer on them: twice, if pays must be rounded down and up."""

    def rounded(per_bet: int) -> list[Distribution]:
        sides = []
        for side, up in zip(pays, (False, True), strict=True):
            gains, which = np.unique(
                on_lattice(side, per_bet, up=up) - per_bet, return_inverse=True
            )
            sides.append(Distribution(gains, np.bincount(which, side.chances)))
        return sides

    def rounding(per_bet: int) -> float:
        low, high = rounded(per_bet)
        return max(_SLIGHT, (high.mean - low.mean) / per_bet)

    whole = stake.steps_per_bet
    per_bet = min((whole * n for n in _FINENESS if n == 1 or whole * n <= _FINEST), key=rounding)
    low, high = rounded(per_bet)
    is_exact = pays.exact and np.array_equal(low.values, high.values) and low.mean == high.mean
    broke = ceil((1 - stake.in_bets(bankroll)) * per_bet - SLACK)
    terms = float(stake.cashback * per_bet), float(rate), stake.in_bets(cap) * per_bet, broke
    return per_bet, [RebateOffer(gains, *terms) for gains in ([low] if is_exact else [low, high])]


def _limits(hands_left: int, low: float, high: float, step: float, broke: int) -> QuittingLimits:
    stop_loss = round(0 - low * step, 8) if low >= broke else None
    return QuittingLimits(hands_left, round(high * step, 8) if high < inf else None, stop_loss)


def _curve(
    offer: RebateOffer, plan: QuittingPlan, limited: LimitedPlay | None
) -> tuple[tuple[float, float], ...]:
    """In steps."""
    best = plan.high if 0 < plan.high < inf else 1 - offer.broke
    if limited:
        top = min(_CURVE_REACH * best, limited.highest)
        points = {
            *np.linspace(top / _CURVE_POINTS_WITH_LIMIT, top, _CURVE_POINTS_WITH_LIMIT).round()
        }
        return tuple((float(at), limited.value(at)) for at in sorted(points) if at)
    low = int(plan.low) if plan.mean_hands else offer.broke - 1
    values = islice(quitting.values_without_limit(offer, low), int(_CURVE_REACH * best))
    every = max(1, int(_CURVE_REACH * best) // _CURVE_POINTS)
    return tuple((at, value) for at, value in values if at % every == 0 or at == plan.high)


def _notes(
    plan: QuittingPlan, stake: Stake, cap: Fraction | None, most_owed: Fraction
) -> tuple[str, ...]:
    notes = []
    if not plan.mean_hands:
        notes.append("the best play is not to start: this offer is worth nothing.")
    if cap is not None and cap > most_owed:
        notes.append(say("this bankroll cannot lose enough to reach {cap=}."))
    return (*notes, *stake.idle_handpay_notes("nothing here"))
