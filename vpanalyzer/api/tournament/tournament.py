"""Holds for a tournament: the chance of a target score, or the expected prize against a field."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from string import ascii_uppercase
from typing import Unpack

import numpy as np

from vpanalyzer.api.ev import price_holds
from vpanalyzer.api.ev_deal import parse_deal
from vpanalyzer.api.game_results import game_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.api.strategy_mistakes import priced_lines
from vpanalyzer.api.tournament.contests import parse_contest
from vpanalyzer.api.tournament.results import (
    AimedHold,
    PlanChart,
    PlanStep,
    PrizeScore,
    TournamentResult,
)
from vpanalyzer.cards import Hand
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.errors import say
from vpanalyzer.model.aims.tournament import ChartPlan, PlannedChart, Tournament
from vpanalyzer.model.solving.hold_changes import shortfall
from vpanalyzer.model.terms import TournamentTerms
from vpanalyzer.quantities import Count, plain_number
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, no_progress

_COURSE = (0.05, 0.5, 0.95)
_COURSE_POINTS = 50


@takes_terms
def tournament(
    game: Game,
    *,
    hands: Count | None = None,
    deal: Hand | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[TournamentTerms],
) -> TournamentResult:
    """The best holds for a tournament, what they are worth, and a plan to carry.

    Bets are not taken off a score. The other players of a field play the usual holds.

    Args:
        hands: The hands left to play.
        deal: Rank the holds of these five cards, and make no plan.

    >>> tournament("job-9-6", hands=1, target=4000, deal="As Ks Qs Js 2s").holds[0].hold
    ('As', 'Ks', 'Qs', 'Js')
    """
    contest, per_hour = parse_contest(hands=hands, **terms)
    scenario = make_scenario(game, for_holds=True, **terms)
    solved = Tournament(scenario, contest)
    cards = None if deal is None else parse_deal(deal, scenario)[0]
    plan = None if cards else solved.plan(progress)
    faster = None if per_hour is None else _faster_value(solved)
    return TournamentResult(
        **game_fields(scenario.paytable),
        hands=contest.hands,
        score=plain_number(contest.score),
        value=max(solved.best(progress).value, plan.play.value if plan else 0),
        base_value=solved.usual.value,
        plan=plan and tuple(_steps(solved, plan)),
        plan_value=plan and plan.play.value,
        notes=(*scenario.notes, *_notes(solved, plan)),
        charts=plan
        and tuple(_chart(solved, plan.charts[at], name) for at, name in _names(plan).items()),
        target=plain_number(contest.target) if contest.target else None,
        field=contest.field,
        prizes=tuple(map(plain_number, contest.prizes)) or None,
        prize_scores=tuple(_prize_scores(solved)) or None,
        speed=plain_number(per_hour) if per_hour else None,
        faster_value=faster,
        hand=scenario.paytable.pack.names(cards) if cards else None,
        holds=tuple(_holds(solved, cards)) if cards else None,
        _course=tuple(_course(solved, plan)) if plan else (),
    )


def _faster_value(solved: Tournament) -> float:
    """With a tenth more hands. Part of a hand is the chance of fitting one more in."""
    hands, tenths = divmod(11 * solved.contest.hands, 10)
    value = solved.usual_value(hands)
    return value + tenths / 10 * (solved.usual_value(hands + 1) - value) if tenths else value


def _names(plan: ChartPlan) -> dict[int, str]:
    """Of the charts that its table uses."""
    used = sorted({chart for band in plan.bands for chart in band.charts})
    return dict(zip(used, ascii_uppercase, strict=False))


def _chart(solved: Tournament, chart: PlannedChart, name: str) -> PlanChart:
    machine, text = solved.machine, chart.strategy.chart
    assert text is not None
    top = chart.chances[machine.pays.index(max(machine.pays))]
    lines = priced_lines(text, hold_types_of(machine), shortfall(chart.subject, chart.strategy))
    rtp = float(chart.chances @ np.array(machine.pays, float))
    return PlanChart(name, text.text, rtp, float(1 / top) if top else None, lines)


def _steps(solved: Tournament, plan: ChartPlan) -> Iterable[PlanStep]:
    contest, unit, names = solved.contest, solved.unit, _names(plan)
    for band in plan.bands:
        places = pairwise((*band.starts, len(solved.aim.final)))
        for (start, end), chart in zip(places, band.charts, strict=True):
            low, high = contest.score + start * unit, contest.score + (end - 1) * unit
            is_open = contest.field and start == band.starts[-1]
            needed = (contest.target - high, contest.target - low) if contest.target else ()
            yield PlanStep(
                band.most_hands,
                band.least_hands,
                plain_number(low),
                None if is_open else plain_number(high),
                names[chart],
                *map(plain_number, needed),
            )


def _course(solved: Tournament, plan: ChartPlan) -> Iterable[tuple[float, ...]]:
    every = 1 + solved.contest.hands // _COURSE_POINTS
    for left, visits, _ in plan.play.course():
        if left % every == 0 or left in (1, solved.contest.hands):
            places = visits.cumsum().searchsorted(_COURSE).tolist()
            yield left, *(float(solved.contest.score + place * solved.unit) for place in places)


def _prize_scores(solved: Tournament) -> Iterable[PrizeScore]:
    place = 0
    for prize, alike in groupby(solved.contest.prizes):
        place += len(list(alike))
        score = solved.field.score_for(place) * solved.unit
        yield PrizeScore(place, plain_number(prize), plain_number(score))


def _holds(solved: Tournament, cards: list[int]) -> Iterable[AimedHold]:
    contest, solution = solved.contest, solved.scenario.solve()
    holds, _ = price_holds(solution, cards, solution.state_asked)
    outcomes = {bits: hold.outcomes for bits, hold in holds.items()}
    values = solved.hold_values(outcomes, contest.hands, contest.score)
    ordered = list(values.values())
    for bits, value in values.items():
        hold = holds[bits]
        yield AimedHold(ordered.index(value) + 1, hold.hold, value, ordered[0] - value, hold.ev)


def _notes(solved: Tournament, plan: ChartPlan | None) -> list[str]:
    contest, notes = solved.contest, list[str]()
    if contest.field:
        notes.append(
            say(
                "the other players are taken to play the usual holds, at your speed. To allow for "
                "a tougher field, give the score that you expect to need as {target=}."
            )
        )
    if contest.target and contest.target <= contest.score:
        notes.append("this score has already reached the target.")
    elif contest.target and contest.target > contest.score + contest.hands * max(solved.pays):
        notes.append("the target is out of reach, even with the top award on every hand.")
    if plan and plan.play.value < solved.usual.value:
        notes.append("short charts lose more here than the plan gains: keep to the usual holds.")
    return notes
