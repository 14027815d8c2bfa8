"""The part of `risk`'s result that depends on the bankroll and on how long play goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, inf, isfinite, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.api.risk.totals import RoundRates, stage_rates, totals
from vpanalyzer.api.simulate.session_summary import PERCENTILES, Percentile
from vpanalyzer.bankroll.chase import Chase
from vpanalyzer.bankroll.endings import Trip
from vpanalyzer.bankroll.endless_play import RuinLaw
from vpanalyzer.bankroll.fourier import hit_chances
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.trips import SolvedTrip, enough_hands, solve_trip
from vpanalyzer.errors import VpaError, hint, say, term
from vpanalyzer.model.aims.goal import play_for_goal
from vpanalyzer.model.money.meter_stages import MeterStages
from vpanalyzer.model.named_rows import finer_rows, rows_named
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake
from vpanalyzer.montecarlo.statistics import chosen_seed
from vpanalyzer.quantities import Count, Estimate
from vpanalyzer.results import Progress, no_progress, parts_of

_CURVE_POINTS = 60
_CURVE_END = 0.001  # the curve goes at least as far as this risk
_BANDS = 80
_LIKELY = (0.0005, 0.998)  # the shares of trips between which the bands run
_CLEAR_RISK = 10  # times the least chance that a method can see
A_LENGTH = hint(say("{hands=} or "), page="") + term("hours")  # a page has no field for hands


@dataclass(frozen=True)
class RiskPoint:
    """One point of a curve of risk.

    Attributes:
        bankroll: The money at the start.
        hands: On a trip, the rounds played so far.
        risk_of_ruin: The chance of having gone broke.
    """

    bankroll: float | None
    hands: int | None
    risk_of_ruin: float


@dataclass(frozen=True)
class ResultBand:
    """A range of a trip's results.

    Attributes:
        low: The least profit in it, in money.
        high: The most.
        probability: The chance that the trip ends in it.
    """

    low: float
    high: float
    probability: float


class RiskQuestion(NamedTuple):
    bankroll: Fraction | None
    risk: float | None
    hands: int | None  # None to play forever
    goal: Fraction | None
    seed: Count | None
    result: Fraction | None = None
    counted: str | None = None  # the row whose hits are wanted
    holds_for_goal: bool = False


class Outlook(NamedTuple):
    fields: dict[str, Any]  # of RiskResult
    notes: list[str]


def outlook(scenario: Scenario, question: RiskQuestion, progress: Progress) -> Outlook:
    solution, seed = scenario.solve(), chosen_seed(question.seed)
    counts = _hit_counts(scenario, question)  # first, as its row may be refused
    if question.holds_for_goal:
        fields, notes = _for_goal(scenario, question, progress)
    elif question.hands or question.goal:
        fields, notes = _trip(scenario, question, seed, progress)
    elif scenario.stake.meters:
        fields, notes = _chase(scenario, question, progress)
    else:
        fields, notes = _forever(solution, question, seed)
    notes += assumptions(scenario, question)
    if question.seed is not None and fields["method"] != "simulation":
        notes.append(say("nothing had to be simulated, so {seed=} was not used."))
    return Outlook(fields | counts.fields, notes + counts.notes)


def assumptions(scenario: Scenario, question: RiskQuestion) -> list[str]:
    """Why the play does not come to its hours at today's rate."""
    notes, meters = [], scenario.stake.meters
    if (question.hands or question.goal) and scenario.solve().graph.carries_over:
        notes.append(
            "the trip starts with nothing left by an earlier hand, and gives up what its last hand "
            "leaves, so it is worth a little less than its hours suggest."
        )
    if meters and not (question.hands or question.goal):
        notes.append(f"play ends when the {scenario.meter_text(scenario.highest_meter)} is hit.")
    if meters and (question.hands or question.goal or len(meters) > 1):
        notes.append("each meter pays once, and then its row's base pay.")
    return notes


def _forever(solution: Solution, question: RiskQuestion, seed: int) -> Outlook:
    stake, bankroll = solution.stake, question.bankroll
    law = solution.payout.ruin_law(seed)
    if not isfinite(law.least_rate):
        return Outlook(_certain(bankroll or stake.bet, risk=0.0), [])
    if solution.payout.edge <= 0:
        note = say(
            "with no edge, ruin is certain if you play forever, whatever the bankroll. Try {}.",
            A_LENGTH,
        )
        return Outlook(_certain(bankroll, risk=1.0), [note])
    if law.least_rate == 0:
        raise VpaError(say("the edge is smaller than the rounding of these pays; lower {lines=}"))
    return Outlook(_by_law(law, stake, question, seed)[0], [])


def _by_law(
    law: RuinLaw | Chase, stake: Stake, question: RiskQuestion, seed: int | None = None
) -> tuple[dict[str, Any], float]:
    """The fields, and the bankroll in bets."""
    bankroll = question.bankroll
    if question.risk is None:
        bets = law.playable(stake.in_bets(bankroll))
    else:
        bets = law.bets_for(question.risk)
    farthest = max(1.2 * bets, -log(_CURVE_END) / law.least_rate)
    sizes = np.linspace(1, farthest, _CURVE_POINTS).tolist()
    fields = {
        "bankroll": float(bankroll or bets * stake.bet),
        "risk_of_ruin": law.risk(bets),
        "method": "simulation" if law.rate_error else "exact" if law.is_exact else "bounds",
        "seed": seed if law.rate_error else None,
        "error": law.error(bets),
        "curve": tuple(RiskPoint(size * float(stake.bet), None, law.risk(size)) for size in sizes),
    }
    return fields, bets


def _chase(scenario: Scenario, question: RiskQuestion, progress: Progress) -> Outlook:
    """Play goes on until the highest meter is hit."""
    stake, meter = scenario.stake, scenario.highest_meter
    if scenario.solve().graph.carries_over:
        unsolved = "so playing until a meter is hit is not solved"
        cause = f"in {scenario.feature.title} one round changes the pays of the next"
        raise VpaError(say("{}, {}; give the {} of a trip", cause, unsolved, A_LENGTH))
    stages = MeterStages(scenario, until=meter)
    if not stages.hit_chances(meter)[-1]:
        raise VpaError(say("{} is never paid, so give the {} of a trip", meter.rows[0], A_LENGTH))
    law = Chase(stages.pays(progress), float(stake.cashback))
    if isfinite(law.least_rate):
        fields, bets = _by_law(law, stake, question)
    else:
        fields, bets = _certain(question.bankroll or stake.bet, risk=0.0), inf

    def total(rates: Sequence[Estimate], *, less_left_behind: bool = False) -> Estimate:
        rounds, (values, errors) = law.rounds(bets), np.array(rates).T
        shown, *limits = rounds @ values
        error = max((abs(limit - shown) for limit in limits), default=0) + rounds[0] @ errors
        return Estimate(float(shown), float(error))

    fields |= totals(scenario, stage_rates(scenario, stages), total)
    return Outlook(fields, [])


def _certain(bankroll: Fraction | None, *, risk: float) -> dict[str, Any]:
    money = None if bankroll is None else float(bankroll)
    return {"bankroll": money, "risk_of_ruin": risk, "method": "exact", "error": 0.0, "curve": ()}


def _trip_of(stake: Stake, question: RiskQuestion) -> Trip:
    bankroll, goal = stake.in_bets(question.bankroll), stake.in_bets(question.goal)
    return Trip(question.hands or 0, bankroll, goal, float(stake.cashback))


def _trip(scenario: Scenario, question: RiskQuestion, seed: int, progress: Progress) -> Outlook:
    stake, solution, stages = scenario.stake, scenario.solve(), MeterStages(scenario)
    solving, following = parts_of(progress, 2) if stake.meters else (no_progress, progress)
    trip, rounds = _trip_of(stake, question), stages.trip_rounds(solving)
    if not trip.hands:
        variance = solution.payout.variance.value
        trip = trip._replace(hands=enough_hands(rounds, trip, solution.payout.edge, variance))
    unrounded = solution.unrounded_rounds
    solved = solve_trip(
        rounds, stake.steps_per_bet, trip, question.risk, seed, following, unrounded
    )
    if solved.method != "exact" and solved.ruin and solution.payout.edge > 0 and not stake.meters:
        law = solution.payout.ruin_law(seed)
        solved = solved._replace(most_ruin=law.risk(law.playable(solved.bankroll)))
    fields, notes = _ending(stake, question, trip, solved, seed)
    fields |= totals(scenario, stage_rates(scenario, stages), solved.total)
    if len(stake.meters) > 1:
        notes.append(f"the chance of a hit is for the highest meter, the {fields['meter']}.")
    return Outlook(fields, notes)


def _for_goal(scenario: Scenario, question: RiskQuestion, progress: Progress) -> Outlook:
    stake, trip = scenario.stake, _trip_of(scenario.stake, question)
    ending, usual_chance, pays = play_for_goal(scenario, trip, progress)
    solved = SolvedTrip("exact", trip.bankroll, [ending])
    gross = np.array(scenario.solve().machine.pays, float)
    by_hand, shares = stake.is_hand_pay(gross), ending.rounds[0] / ending.rounds.sum()
    gains = trip.gains(pays)
    by_row = zip(gains, by_hand.astype(float), by_hand * gross, strict=True)
    rates = [RoundRates(*map(Estimate, each)) for each in by_row]
    fields, notes = _ending(stake, question, trip, solved, 0)
    edge = float(shares @ gains)
    fields |= totals(scenario, rates, solved.total) | {
        "strategy": "the holds for the goal",
        "base_chance_goal": usual_chance,
        "rtp": 1 + edge,
        "edge": edge,
        "std_dev": sqrt(Distribution(pays, shares).variance),
        "handpay_probability": float(shares @ by_hand) if stake.handpay else None,
        "hands_to_one_std_dev": None,
        "kelly_bankroll": None,
    }
    notes.append("these holds change with the bankroll, so the edge is a mean over all the play.")
    return Outlook(fields, notes)


def _ending(
    stake: Stake, question: RiskQuestion, trip: Trip, solved: SolvedTrip, seed: int
) -> Outlook:
    goal, hands, bet = question.goal, question.hands, float(stake.bet)
    if question.risk is not None:
        _refuse_unseen_risk(question.risk, solved)
    bankroll = round(solved.bankroll * bet, 8) if isfinite(solved.bankroll) else None
    quantiles, quantile_error = solved.quantiles([percent / 100 for percent in PERCENTILES])
    curve = zip(trip.marks, solved.ruin_by_mark, strict=True) if hands else ()
    unfinished = 0.0 if hands else max(0.0, 1 - solved.ruin - solved.goal)
    fields = {
        "bankroll": bankroll,
        "risk_of_ruin": solved.ruin,
        "method": solved.method,
        "error": solved.error + unfinished,
        "curve": tuple(RiskPoint(bankroll, mark, chance) for mark, chance in curve),
        "hands": hands,
        "goal": float(goal) if goal else None,
        "chance_goal": solved.goal if goal else None,
        "chance_ahead": solved.ahead,
        "coin_in": float(hands * stake.bet) if hands else None,
        "percentile_error": bet * quantile_error,
        "seed": seed if solved.method == "simulation" else None,
        "percentiles": tuple(map(Percentile, PERCENTILES, (round(bet * q, 6) for q in quantiles))),
        "distribution": _bands(solved.endings[0].results, bet, 1 / stake.steps_per_bet),
    }
    notes = []
    if question.risk is not None and goal:
        notes.append("the bankroll is sized for playing every hand; stopping at the goal is safer.")
    if question.result is not None:
        chance = solved.chance_at_most(stake.in_bets(question.result))
        fields["result"] = float(question.result)
        fields["chance_at_most"], fields["chance_at_most_error"] = chance
        if stake.cashback:
            notes.append(say("{result=} is compared with the result after cash back."))
        if (rounding := bet * solved.endings[0].result_error) and chance.error > 2 * solved.error:
            notes.append(
                say(
                    "the results of trips that stop early are known only to within {:,.2f}, so the "
                    "chance for {result=} has a wider error than the others.",
                    rounding,
                )
            )
    return Outlook(fields, notes)


def _refuse_unseen_risk(risk: float, solved: SolvedTrip) -> None:
    """A bankroll must rest on several simulated ruins, or on chances above the rounding error."""
    ending = solved.endings[0]
    finest = 1 / len(ending.results.values) if solved.method == "simulation" else ending.error
    if risk < (least := float(f"{_CLEAR_RISK * finest:.2g}")):
        raise VpaError(
            say(
                "on this trip, vpa cannot find the bankroll for so small a risk; raise {ruin=} to "
                "{:g}% or more",
                100 * least,
            )
        )


def _bands(results: Distribution, bet: float, step: float) -> tuple[ResultBand, ...]:
    """The likely results in equal bands, each a whole number of the steps that results move in."""
    low, high = results.quantiles(_LIKELY)
    width = step * max(1, ceil((high - low) / _BANDS / step))
    # One edge falls just above 0, so that no band mixes wins and losses.
    edges = step / 2 + width * np.arange(ceil(low / width) - 1, ceil(high / width) + 1)
    chances, _ = np.histogram(results.values, edges, weights=results.chances)
    money = (edges * bet).tolist()
    return tuple(map(ResultBand, money, money[1:], chances.tolist()))


@dataclass(frozen=True)
class HitCount:
    """One number of times that a row may come on a trip.

    Attributes:
        hits: The number, over all the lines.
        probability: The chance of exactly that many, to within 1e-9.
    """

    hits: int
    probability: float


def _hit_counts(scenario: Scenario, question: RiskQuestion) -> Outlook:
    typed, hands = question.counted, question.hands
    if typed is None or hands is None:
        return Outlook({}, [])
    solution, table = scenario.solve(), scenario.paytable.schedule
    rows, lines = rows_named(solution.machine, table, typed), scenario.stake.lines
    stages, names = MeterStages(scenario), [solution.machine.rows[row] for row in rows]

    def generating(z: complex) -> complex:
        return complex(np.linalg.matrix_power(stages.round_transform(names, z), hands)[0].sum())

    means = [
        float(sum(each.row_hits[each.machine.rows.index(name)] for name in names)) * lines * hands
        for each in stages.solutions.values()
    ]
    # What one round leaves for the next may bring a second hit with it.
    together = lines * solution.graph.most_hands * (1 + solution.graph.carries_over)
    chances = hit_chances(generating, min(means), max(means), together)
    counted = " or ".join(name for name in names if name in table.pays)
    notes = [
        f"the count leaves out {name}, which has a row of its own."
        for name in finer_rows(solution.machine, rows)
    ]
    if (question.bankroll, question.risk, question.goal) != (None, None, None):
        notes.append("the counts are for playing every hand, whatever the bankroll or the goal.")
    counts = tuple(map(HitCount, chances, chances.values()))
    return Outlook({"counted": counted, "counts": counts}, notes)
