"""The holds with the best chance of a goal before ruin. Amounts are in bets."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.endings import SLACK, Ending, Trip
from vpanalyzer.bankroll.pays import Distribution, merged
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.aims.aim import MOST_STATES, AimedPlay, ScoreAim, best_play
from vpanalyzer.model.aims.ways import WayFinder, require_plain_hands
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.quantities import whole_numbers
from vpanalyzer.results import Progress

_MOST_PROFITS = 4000  # with no limit on hands, when each pass solves an equation for each
_SOLVED = 400  # of those, in a pass
_MOST_PASSES = 8
_CLOSE = 1e-8
_ROUNDING = 1e-12


class GoalPlay(NamedTuple):
    ending: Ending  # its `rounds` are by the row that they end in
    usual_chance: float  # of the goal, by the holds with the highest average
    pays: Array  # of each row, after tax and tips


def play_for_goal(scenario: Scenario, trip: Trip, progress: Progress) -> GoalPlay:
    """A trip of 0 hands has no limit on them."""
    require_plain_hands(scenario, "playing for a goal")
    solution = scenario.solve()
    net = solution.values_asked.values
    (*steps, per_bet), _ = whole_numbers([*net, Fraction(1)])
    gains = np.array(steps) - per_bet
    finder = WayFinder(solution.machine, gains, solution.play_asked.policy.holds)
    if trip.hands:
        ending, usual = _within_hands(trip, gains, per_bet, finder, progress)
    else:
        ending, usual = _without_limit(trip, gains, per_bet, finder, progress)
    return GoalPlay(ending, usual, np.array(net, float))


def _limits(trip: Trip, per_bet: int) -> tuple[Array, Array]:
    """After each hand, in steps and before cash back: the least profit to play on, and to win."""
    credit = trip.cashback * np.arange(trip.hands + 1) * per_bet + SLACK
    bankroll = min(trip.bankroll, trip.hands + 1) if trip.hands else trip.bankroll
    lows, highs = (
        np.ceil(each * per_bet - credit).astype(np.int64) for each in (1 - bankroll, trip.goal)
    )
    return lows, highs


def _too_many(profits: int, mend: str) -> VpaError:
    return VpaError(
        say("the holds for a goal cannot follow {:,} different profits{}", profits, mend)
    )


def _within_hands(
    trip: Trip, gains: Array, per_bet: int, finder: WayFinder, progress: Progress
) -> tuple[Ending, float]:
    lows, highs = _limits(trip, per_bet)
    least, width = int(lows[-1]), int(highs[0] - lows[-1])
    if width * trip.hands > MOST_STATES:
        raise _too_many(
            width, f" for {trip.hands:,} hands: the product is at most {MOST_STATES:,.0f}"
        )
    aim = ScoreAim(
        trip.hands, -least, gains, np.zeros(width), 1.0, lows[::-1] - least, highs[::-1] - least
    )
    usual = AimedPlay(aim, finder.usual[None])
    ended, hits, ruin = [], np.zeros(len(gains)), np.zeros(trip.hands + 1)
    play = best_play(aim, finder, usual, progress)
    for played, (_, _, with_rows) in enumerate(play.course(), 1):
        profits = np.add.outer(np.arange(lows[played - 1], highs[played - 1]), gains)
        is_over = (profits < lows[played]) | (profits >= highs[played]) | (played == trip.hands)
        hits += with_rows.sum(axis=0)
        ruin[played] = with_rows[profits < lows[played]].sum()
        credit = round(trip.cashback * played * per_bet)
        ended.append(Distribution((profits[is_over] + credit) / per_bet, with_rows[is_over]))
        ended = [merged(ended)] if len(ended) > 100 else ended
    ahead = (
        play.value
        + with_rows[
            (profits < highs[-1]) & (profits / per_bet + trip.cashback * trip.hands > SLACK)
        ].sum()
    )
    ending = Ending(
        ruin=float(ruin.sum()),
        goal=play.value,
        ahead=float(ahead),
        results=merged(ended),
        ruin_by_mark=ruin.cumsum()[trip.marks].tolist(),
        error=_ROUNDING,
        rounds=hits[None],
        result_error=0.5 / per_bet * bool(trip.cashback),
    )
    return ending, usual.value


def _without_limit(
    trip: Trip, gains: Array, per_bet: int, finder: WayFinder, progress: Progress
) -> tuple[Ending, float]:
    """Policy iteration, on the chance of the goal from each profit."""
    if trip.cashback:
        raise VpaError(say("with {cashback=}, the holds for a goal need the {hours=} of a trip"))
    (low,), (high,) = _limits(trip, per_bet)
    if (width := high - low) > _MOST_PROFITS:
        raise _too_many(width, say(" with no {hours=}; the limit is {:,}", _MOST_PROFITS))
    after = np.add.outer(np.arange(width), gains)
    places, values = after.clip(-1, width), []  # two more stand for the goal and for ruin
    chances = np.tile(finder.usual, (width, 1))
    for done in range(_MOST_PASSES):
        moves = np.zeros((width, width + 2))
        np.add.at(moves, (np.arange(width)[:, None], places), chances)
        equations = np.eye(width) - moves[:, :width]
        worths = np.append(np.linalg.solve(equations, moves[:, width]), [1, 0])
        values.append(float(worths[-low]))
        progress(done / _MOST_PASSES)
        if done == _MOST_PASSES - 1 or (done and values[-1] - values[-2] < _CLOSE):
            break
        rows = worths[places]
        # The last few profits under the goal each have holds of their own, so more are drawn there.
        drawn = rows[width - np.unique(np.geomspace(1, width, _SOLVED * 2).astype(int))]
        finder.prepare_for(drawn)
        ways = finder.best(rows if width <= _SOLVED else drawn)
        offered = ways[(rows @ ways.T).argmax(axis=1)]
        is_better = ((offered - chances) * rows).sum(axis=1) > 0
        chances[is_better] = offered[is_better]
    with_rows = np.linalg.solve(equations.T, np.eye(1, width, -low)[0])[:, None] * chances
    is_over = (after < 0) | (after >= width)
    results = merged([Distribution((after[is_over] + low) / per_bet, with_rows[is_over])])
    goal = values[-1]
    return Ending(
        1 - goal, goal, goal, results, [], _ROUNDING, with_rows.sum(axis=0)[None]
    ), values[0]
