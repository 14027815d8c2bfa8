"""A simulation's second strategy, and how ours did against it on the same cards."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vpanalyzer.api.session_summary import SessionSummary, money_results
from vpanalyzer.errors import VpaError, located, option
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solution import Solution
from vpanalyzer.model.strategy import OPTIMAL
from vpanalyzer.model.strategy_sources import StrategyName, StrategySource
from vpanalyzer.montecarlo.pairing import Gap, Standings
from vpanalyzer.montecarlo.runs import Run
from vpanalyzer.montecarlo.statistics import ENOUGH_HITS, share_error
from vpanalyzer.quantities import counted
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


RIVAL_COLUMNS = (
    *("strategy", "rtp", "std_error", "expected_rtp", "expected_rtp_error"),
    *("ours_ahead", "ours_ahead_error", "theirs_ahead", "theirs_ahead_error"),
    *("mean_lead", "mean_lead_error"),
)


def rival_scenario(scenario: Scenario, versus: StrategyName, progress: Progress) -> Scenario:
    feature, optimal = scenario.feature, scenario.played_by(OPTIMAL)
    if not feature.deals_five:
        raise VpaError(f"{feature.title} has no holds to compare; drop {option('versus')}")
    if optimal.solve().graph.carries_over and not feature.solver:
        # Such rounds are dealt cycle by cycle, and the holds decide where a cycle ends.
        raise VpaError(
            f"{feature.title} cannot deal two strategies the same cards; drop {option('versus')}"
        )
    with located(option("versus")):
        return optimal.following(StrategySource(versus), progress)


def rival_of(rival: Scenario, run: Run, sessions: SessionSummary | None) -> Rival:
    solution, tally = rival.solve(), run.score.tallies[1]
    expected = solution.payout.rtp
    alone = Rival(
        strategy=solution.strategy_name,
        rtp=tally.mean + float(rival.stake.cashback),
        std_error=tally.std_error,
        expected_rtp=expected.value,
        expected_rtp_error=expected.error or None,
    )
    if sessions is None:
        return alone
    leads = money_results([ours for ours, _ in run.sessions], rival.stake)
    leads -= money_results([theirs for _, theirs in run.sessions], rival.stake)
    count, ahead, behind = len(leads), float(np.mean(leads > 0)), float(np.mean(leads < 0))
    return replace(
        alone,
        ours_ahead=ahead,
        ours_ahead_error=share_error(ahead, count),
        theirs_ahead=behind,
        theirs_ahead_error=share_error(behind, count),
        mean_lead=float(leads.mean()),
        mean_lead_error=float(leads.std(ddof=1)) / count**0.5 if count > 1 else 0.0,
        sessions=sessions,
    )


def difference_fields(scenario: Scenario, rival: Scenario, gap: Gap) -> dict[str, Any]:
    ours, theirs = scenario.solve().payout.rtp, rival.solve().payout.rtp
    return {
        "difference": gap.mean,
        "difference_std_error": gap.std_error,
        "expected_difference": ours.value - theirs.value,
        "expected_difference_error": ours.error + theirs.error or None,
    }


def top_row(solution: Solution) -> int:
    """The row that pays most, of those that can come."""
    possible = [row for row, hits in enumerate(solution.row_hits) if hits]
    return max(possible, key=solution.machine.pays.__getitem__)


def rival_notes(scenario: Scenario, rival: Scenario, score: Standings) -> list[str]:
    ours, theirs, gap, said = scenario.solve(), rival.solve(), score.gap, scenario.notes
    notes = [f"{note} ({option('versus')})" for note in rival.notes if note not in said]
    top = top_row(ours)
    if not gap.unequal and list(ours.row_hits) == list(theirs.row_hits):
        notes.append(
            f"the two strategies were paid alike in every round; {option('strategy')} sets ours."
        )
    elif gap.unequal < ENOUGH_HITS:
        notes.append(
            f"Warning: the two strategies were paid differently in {counted(gap.unequal, 'round')}"
            ": too few to trust the error of the difference."
        )
    elif gap.split_tops < ENOUGH_HITS and ours.row_hits[top] != theirs.row_hits[top]:
        notes.append(
            f"Warning: the top award came to one strategy and not the other "
            f"{counted(gap.split_tops, 'time')}: too few to trust the error of the difference. "
            f"Play until that happens {ENOUGH_HITS} times or more."
        )
    if any(tally.rounds != gap.rounds for tally in score.tallies):
        notes.append(
            "a session may end sooner for one strategy, so the difference in return is over the "
            f"{counted(gap.rounds, 'round')} that both played."
        )
    if ours.machine.deck.ordered != theirs.machine.deck.ordered:
        notes.append(
            "only one of these strategies heeds the order of the cards, so a drawn card may take "
            "another place for it. The error of the difference is right, but larger."
        )
    return notes
