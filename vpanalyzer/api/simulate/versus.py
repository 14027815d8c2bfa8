"""A simulation's second strategy, and how ours did against it on the same cards."""

from dataclasses import dataclass, fields, replace
from math import sqrt
from typing import Any

import numpy as np

from vpanalyzer.api.simulate.expected import Expected
from vpanalyzer.api.simulate.session_summary import SessionSummary, money_results
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, say, term
from vpanalyzer.model.feature import require_five_card_draw
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.solving.state_graph import Turn
from vpanalyzer.model.strategies.sources import StrategyName, StrategySource
from vpanalyzer.model.strategy import OPTIMAL
from vpanalyzer.montecarlo.runs import Run
from vpanalyzer.montecarlo.spread import Splits
from vpanalyzer.montecarlo.statistics import share_error
from vpanalyzer.quantities import Estimate, counted
from vpanalyzer.results import Progress


@dataclass(frozen=True)
class Rival:
    """How the strategy given as `versus` did.

    Attributes:
        strategy: Its name.
        rtp: The return that it saw.
        std_error: The standard error of that return alone.
        expected_rtp: The return that `rtp()` gives it.
        expected_rtp_error: Where that is not exact, the truth is within this.
        ours_ahead: With `sessions`, the share in which we ended with more money than it did.
        ours_ahead_error: Its standard error.
        theirs_ahead: The share in which it ended with more. The rest were ties.
        theirs_ahead_error: Its standard error.
        mean_lead: The mean of our result less its result, in money.
        mean_lead_error: Its standard error.
        sessions: How its own sessions went.
    """

    strategy: str
    rtp: float
    std_error: float
    expected_rtp: float
    expected_rtp_error: float | None = None
    ours_ahead: float | None = None
    ours_ahead_error: float | None = None
    theirs_ahead: float | None = None
    theirs_ahead_error: float | None = None
    mean_lead: float | None = None
    mean_lead_error: float | None = None
    sessions: SessionSummary | None = None


RIVAL_COLUMNS = [each.name for each in fields(Rival) if each.name != "sessions"]


def rival_scenario(scenario: Scenario, versus: StrategyName, progress: Progress) -> Scenario:
    feature, optimal = scenario.feature, scenario.played_by(OPTIMAL)
    require_five_card_draw(feature, say("has no holds to compare; drop {versus=}"))
    if optimal.solve().graph.carries_over and optimal.solve().is_exact:
        # Such rounds are dealt cycle by cycle, and the holds decide where a cycle ends.
        raise VpaError(
            say("{} cannot deal two strategies the same cards; drop {versus=}", feature.title)
        )
    with located(term("versus")):
        return optimal.following(StrategySource(versus), progress)


def splits_of(ours: Solution, theirs: Solution) -> Splits:
    lines = ours.stake.lines
    hits, squares = np.zeros((2, len(ours.machine.rows)))
    if list(ours.row_hits) == list(theirs.row_hits):
        return Splits(hits, squares)
    for side, other in (ours, theirs), (theirs, ours):
        if not ours.is_exact or ours.machine.deck != theirs.machine.deck:
            # The deals that are held differently cannot be listed, so any deal may be one.
            chances = np.array(side.row_hits, float)
            returns = np.array([side.contribution(row) for row in range(len(hits))], float)
            hits += chances
            squares += returns**2 / np.where(chances, chances, 1)
            continue
        for turn, play in side.plays.items():
            holds = play.policy.holds
            weights = play.weights * (holds != other.play_in(turn.seen).policy.holds)
            counts = np.array(side.machine.table.counts(holds, weights), float)
            hands = float(sum(side.hits[turn])) * weights.sum() / play.weights.sum()
            chances = hands * counts / (counts.sum() or 1)
            hits += chances
            squares += chances * _mean_squares(side, turn)
    # Where lines share their cards, one rare award may come on all of them at once.
    return Splits(hits * lines, squares if ours.lines_share_cards else squares / lines)


def _mean_squares(solution: Solution, turn: Turn) -> Array:
    """Of each row's pay, per unit of a line's whole bet."""
    bets = solution.stake.bets
    return np.array(turn.means(lambda step: (solution.kept(step) / bets) ** 2), float)


def rival_of(rival: Expected, run: Run, sessions: SessionSummary | None) -> Rival:
    solution, tally, expected = rival.today, run.score.tallies[1], rival.rtp
    alone = Rival(
        strategy=solution.strategy_name,
        rtp=tally.mean + float(solution.stake.cashback),
        std_error=run.spread.error(run.score, side=1),
        expected_rtp=expected.value,
        expected_rtp_error=expected.error or None,
    )
    if sessions is None:
        return alone
    leads = money_results([ours for ours, _ in run.sessions], solution.stake)
    leads -= money_results([theirs for _, theirs in run.sessions], solution.stake)
    count, ahead, behind = len(leads), float(np.mean(leads > 0)), float(np.mean(leads < 0))
    unseen = run.spread.unseen_squares(run.score.gap) * float(solution.stake.bet) ** 2
    return replace(
        alone,
        ours_ahead=ahead,
        ours_ahead_error=share_error(ahead, count),
        theirs_ahead=behind,
        theirs_ahead_error=share_error(behind, count),
        mean_lead=float(leads.mean()),
        mean_lead_error=sqrt(leads.var() / max(count - 1, 1) + unseen / count**2),
        sessions=sessions,
    )


def difference_fields(ours: Estimate, theirs: Estimate, run: Run) -> dict[str, Any]:
    return {
        "difference": run.score.gap.mean,
        "difference_std_error": run.spread.gap_error(run.score.gap),
        "expected_difference": ours.value - theirs.value,
        "expected_difference_error": ours.error + theirs.error or None,
    }


def rival_notes(scenario: Scenario, rival: Scenario, run: Run) -> list[str]:
    ours, theirs, gap, said = scenario.solve(), rival.solve(), run.score.gap, scenario.notes
    notes: list[str] = [say("{} ({versus=})", note) for note in rival.notes if note not in said]
    if not gap.unequal and list(ours.row_hits) == list(theirs.row_hits):
        notes.append(
            say("the two strategies were paid alike in every round; {strategy=} sets ours.")
        )
    if any(tally.rounds != gap.rounds for tally in run.score.tallies):
        notes.append(
            "a session may end sooner for one strategy, so the difference in return is over the "
            f"{counted(gap.rounds, 'round')} that both played."
        )
    if ours.machine.deck.ordered != theirs.machine.deck.ordered:
        notes.append(
            "only one of these strategies heeds the order of the cards, so a drawn card may take "
            "another place for it. That adds to the error of the difference."
        )
    return notes
