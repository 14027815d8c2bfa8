"""What a rebate on a loss is worth, and when to quit."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import inf, isfinite
from typing import Unpack

import numpy as np

from vpanalyzer.api.game_results import PlayedResult, played_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.bankroll.quitting.limited import LimitedPlay
from vpanalyzer.bankroll.quitting.offer import WORTH, Limits, QuittingPlan, RebateOffer, TooWide
from vpanalyzer.bankroll.quitting.unlimited import UnlimitedPlay, credited
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.meters import Hits
from vpanalyzer.model.money.meter_stages import MeterStages
from vpanalyzer.model.money.rebate_terms import RebateTerms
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
_MOST_METERS = 5
_SHORT_SESSION = 10_000  # hands; one that is sure to end within them is followed hand by hand
_QUICK_CELLS = 2e7  # unless its hands × steps × stages are more than this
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
    """When to quit, at one point of a session.

    Attributes:
        hands_left: The rounds that may still be played. None if there is no limit.
        quit_at: The profit at which to quit. None if no profit is high enough.
        stop_loss: The loss at which to quit. None where that is only on going broke.
        meters_hit: With meters, those that have been paid by then, in words. Empty at the start.
    """

    hands_left: int | None
    quit_at: float | None
    stop_loss: float | None
    meters_hit: str | None = None


@dataclass(frozen=True, kw_only=True)
class RebateResult(PlayedResult, Plotted):
    """A rebate played to the best moment. Amounts are money; profits count the cash back.

    Attributes:
        bet: What a round costs.
        rtp: The game's return today, after any tax and tips and with any cash back.
        rate: The share of a loss that is given back.
        bankroll: The most that can be lost.
        value: The mean result, with the rebate and any cash back. 0 if it is best not to start.
        quit_at: The profit at which to quit; with `hands` or meters, at the start. 0 if it is
            best not to start, and None if no profit is high enough.
        stop_loss: Likewise the loss. None where it is best to play until broke.
        chance_of_quitting_ahead: The chance that the session ends with a profit.
        mean_hands: The rounds that it lasts, on average.
        notes: What was assumed.
        cap: The most that is given back, if there is a limit.
        hands: The limit on rounds, if there is one.
        limits: With `hands`, how the points at which to quit close in; with meters, how each hit
            moves them.
        curve: With `curve`, the value of quitting at other profits.
        feature: The feature's name, if there is one.
        rtp_error: Where the return is not exact, the truth is within this.
        value_error: Where pays or cash back had to be rounded, the true value is within this.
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
        if self.hands or self.quit_at is None:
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
        hands: The most rounds that can be played, up to 100,000. Needed where the game has an edge
            with no meter.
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
    solution.require_separate_lines("a rebate")
    if solution.graph.carries_over:
        raise VpaError(
            f"a rebate is not solved for {scenario.feature.title}, where the time to quit also "
            "depends on what is left on the screen"
        )
    if len(stake.meters) > _MOST_METERS:
        raise VpaError(
            f"a rebate can follow {_MOST_METERS} meters, and this has {len(stake.meters)}; each "
            "doubles the games to solve. Leave out those that have risen least"
        )
    payout, stages = solution.payout, MeterStages(scenario)
    at_reset = stages.solutions[frozenset(stake.meters)].payout
    offered = RebateTerms(stages.pays(), stake, share, most, money)
    per_bet = offered.coarsest_steps()
    offers = offered.on_steps(per_bet)
    if limit is None and max(at_reset.edge, offers[-1].reward(-1)[WORTH]) >= 0:
        raise VpaError(
            say(
                "with a return of {:.4%}{} there is no reason ever to stop; say how long you can "
                "play with {hands=}",
                at_reset.rtp.value,
                " at the reset" * bool(stake.meters),
            )
        )
    try:
        plays = _plays(offers, limit, progress, _CURVE_REACH if curve else 1)
    except TooWide:
        raise VpaError(
            say(
                "this play is too long to solve; lower {bankroll=} or {lines=}, or give {}{hands=}",
                "fewer " * bool(limit),
            )
        ) from None

    step = float(stake.bet / per_bet)
    # The first has the lower pays. Where only the other would start, it shows how to play.
    play, other = (plays[0], plays[-1]) if plays[0].plan.mean_hands else (plays[-1], plays[0])
    plan, bankroll_steps = play.plan, float(money) / step
    value = Estimate.between(plan.value * step, other.plan.value * step)
    names = [_names(spent) if stake.meters else None for spent in stages.solutions]
    limits = [
        _limits(each, step, names[each.stage], has_hands=bool(limit))
        for each in _shown(plan, limit)
    ]
    # With no count of hands, a rule cannot say where between two steps cash back has put a profit.
    is_blurred = not limit and bool(offers[0].cashback % 1)
    limit_error = max(_limit_gap(plan, other.plan, limit), is_blurred)
    # Stopping a step sooner or later changes the chance and the length by about this share.
    doubt = (is_blurred and play is not other) / max(1, min(plan.limits[0].high, bankroll_steps))
    chance_error = abs(plan.chance_ahead - other.plan.chance_ahead) + doubt * plan.chance_ahead
    hands_error = abs(plan.mean_hands - other.plan.mean_hands) + doubt * plan.mean_hands
    steps = _curve(play, bankroll_steps) if curve else ()
    points = tuple(QuittingPoint(at * step, worth * step) for at, worth in steps)
    return RebateResult(
        **played_fields(scenario),
        bet=float(stake.bet),
        rtp=payout.rtp.value,
        rate=float(share),
        bankroll=float(money),
        value=value.value,
        quit_at=limits[0].quit_at,
        stop_loss=limits[0].stop_loss,
        chance_of_quitting_ahead=plan.chance_ahead,
        mean_hands=plan.mean_hands,
        notes=scenario.notes + _notes(plan, stake, most, share * money),
        cap=None if most is None else float(most),
        hands=limit,
        limits=tuple(limits) if (limit or stake.meters) and plan.mean_hands else None,
        curve=points if curve else None,
        rtp_error=payout.rtp.error or None,
        value_error=value.error or None,
        quit_at_error=step * limit_error or None,
        chance_error=chance_error or None,
        mean_hands_error=hands_error or None,
    )


def _limit_gap(one: QuittingPlan, other: QuittingPlan, hands: int | None) -> float:
    """The most by which their finite points for quitting differ."""
    pairs = zip(_shown(one, hands), _shown(other, hands), strict=True)
    gaps = (abs(gap) for a, b in pairs for gap in (a.low - b.low, a.high - b.high))
    return max(filter(isfinite, gaps), default=0)


def _plays(
    offers: list[RebateOffer], hands: int | None, progress: Progress, reach: int
) -> Sequence[LimitedPlay | UnlimitedPlay]:
    """One, or two between which the truth lies."""
    if hands is None:
        in_parts = bool(offers[0].cashback % 1)
        sides = [offers[0], offers[-1]] if in_parts else offers
        plays = [UnlimitedPlay(credited(each, generously=at > 0)) for at, each in enumerate(sides)]
        hands = max(play.enough_hands for play in plays)
        # In a short session, a part of a bet can decide whether one more hand can be paid for.
        cells = hands * (plays[-1].high - plays[-1].low) * len(offers[0].stages)
        is_short = hands <= _SHORT_SESSION and cells <= _QUICK_CELLS
        if not (is_short and (in_parts or offers[0].worst_loss > 1)):
            return plays
    return [LimitedPlay(offer, hands, progress, reach) for offer in offers]


def _names(meters: Hits) -> str:
    names = (
        each.rows[0] if each.line is None else f"{each.rows[0]} on line {each.line + 1}"
        for each in meters
    )
    return ", ".join(sorted(names))


def _shown(plan: QuittingPlan, hands: int | None) -> list[Limits]:
    """With no limit on hands, only those for the start of each stage."""
    return [each for each in plan.limits if hands or each.hands_left == plan.limits[0].hands_left]


def _limits(
    limits: Limits, step: float, meters_hit: str | None, *, has_hands: bool
) -> QuittingLimits:
    quit_at, stop_loss = (
        round(each * step, 8) if isfinite(each) else None for each in (limits.high, 0 - limits.low)
    )
    return QuittingLimits(limits.hands_left if has_hands else None, quit_at, stop_loss, meters_hit)


def _curve(play: LimitedPlay | UnlimitedPlay, bankroll: float) -> tuple[tuple[float, float], ...]:
    """In steps."""
    quit_at = play.plan.limits[0].high
    farthest = _CURVE_REACH * (quit_at if 0 < quit_at < inf else bankroll)
    if isinstance(play, LimitedPlay):
        top = min(farthest, play.highest)
        points = {*np.linspace(0, top, _CURVE_POINTS_WITH_LIMIT + 1).round()}
        return tuple((float(at), play.value(at)) for at in sorted(points) if at)
    values, every = islice(play.values(), int(farthest)), max(1, int(farthest) // _CURVE_POINTS)
    return tuple((at, value) for at, value in values if at % every == 0 or at == quit_at)


def _notes(
    plan: QuittingPlan, stake: Stake, cap: Fraction | None, most_owed: Fraction
) -> tuple[str, ...]:
    notes = []
    if stake.meters:
        notes.append("each meter pays once, and then its row's base pay. The return is today's.")
    if not plan.mean_hands:
        notes.append("the best play is not to start: this offer is worth nothing.")
    if cap is not None and cap > most_owed:
        notes.append(say("this bankroll cannot lose enough to reach {cap=}."))
    return (*notes, *stake.idle_handpay_notes("nothing here"))
