"""The most that a line can win: the paytable's top row, or a hand with a prize drawn after it."""

from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.model.solving.solved_hands import SolvedHands


class TopAward(NamedTuple):
    name: str
    hits: Fraction  # on a line, in an average round
    contribution: Fraction  # to the return


def top_prize(solution: SolvedHands) -> Fraction | None:
    """The most that a hand and its prize pay per coin. None unless that beats every row."""
    prizes = (
        max(pays)
        for turn in solution.graph.turns
        for row, steps in enumerate(turn.steps)
        if len(pays := {step.pay for step in steps}) > 1 and solution.hits[turn][row]
    )
    best = max(prizes, default=None)
    return best if best and best > solution.machine.pays[_top_row(solution)] else None


def _top_row(solution: SolvedHands) -> int:
    possible = (row for row, hits in enumerate(solution.row_hits) if hits)
    return max(possible, key=solution.machine.pays.__getitem__)


def top_awards(solution: SolvedHands) -> list[TopAward]:
    """The highest first: any prize that beats the paytable, and then its top row."""
    names, top = solution.machine.rows, _top_row(solution)
    awards = [TopAward(names[top], solution.row_hits[top], solution.contribution(top))]
    if (prize := top_prize(solution)) is None:
        return awards
    wins = [
        (row, step, hits[row] * step.chance)
        for turn, hits in solution.hits.items()
        for row, step in turn.outcomes
        if step.pay == prize
    ]
    hands = " or ".join(dict.fromkeys(names[row] for row, _, _ in wins))
    hits = sum((chance for _, _, chance in wins), Fraction(0))
    share = hits * solution.kept(wins[0][1]) / solution.stake.bets
    return [TopAward(f"{hands} and the top prize", hits, share), *awards]
