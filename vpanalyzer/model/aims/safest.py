"""The one strategy with the least risk of ruin, for a game with an edge.

The risk from a bankroll B is about exp(-r B), so the safest holds are those with the largest
adjustment coefficient r. They make the mean of exp(-r × pay) the least, which is to play for the
worths -exp(-r × pay). Solving for those raises r, and so on to a fixed point.
"""

from fractions import Fraction
from math import expm1, isfinite
from typing import NamedTuple

from vpanalyzer.engine.solver import best_holds
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.feature import Step
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategy import Strategy
from vpanalyzer.quantities import percent_text

_STEPS = 10**6  # to a coin, in what a row is worth
_MOST_PASSES = 20
_NAME = "the safest strategy"


class Safest(NamedTuple):
    strategy: Strategy
    values: list[Fraction]  # of each row. A small pay is worth nearly itself, and a large one less
    usual_rate: float  # r, by the holds with the highest average
    rate: float


def safest(solution: Solution) -> Safest:
    """`solution` is by optimal play."""
    _refuse_unsolved(solution)
    stake, rates = solution.stake, [solution.payout.ruin_law(0).least_rate]
    if not isfinite(rates[0]):
        raise VpaError("no round of this game loses, so every strategy is safe")

    def worth(step: Step) -> Fraction:
        rate = rates[-1] / float(stake.lines * stake.bets)
        return Fraction(round(-expm1(-rate * float(solution.kept(step))) / rate * _STEPS), _STEPS)

    while True:
        values = solution.graph.turns[0].means(worth)
        machine = solution.machine
        strategy = Strategy(_NAME, best_holds(machine.table, values), machine.deck)
        rates.append(solution.with_chart(strategy).payout.ruin_law(0).least_rate)
        if rates[-1] <= rates[-2] or len(rates) > _MOST_PASSES:
            return Safest(strategy, values, rates[0], rates[-1])


def _refuse_unsolved(solution: Solution) -> None:
    stake = solution.stake
    if stake.meters:
        raise VpaError(
            say("{} is for playing forever, and a meter pays once; drop {meter=}", _NAME)
        )
    if len(solution.graph.turns) > 1 or not solution.has_round_pays:
        raise VpaError(f"{_NAME} is not solved for {solution.feature.title}")
    if solution.machine.is_ordered:
        raise VpaError(f"{_NAME} is not solved for a game that pays by the order of the cards")
    if stake.deducts and not solution.nets_each_hand:
        raise VpaError(say("on several lines, {} is not solved with {tax=} or {tip=}", _NAME))
    if solution.payout.edge <= 0:
        raise VpaError(
            say(
                "this game returns {} at best. With no edge, ruin is certain in the end by any "
                "holds, so none are safest; count any {cashback=}",
                percent_text(solution.payout.rtp.value, 4),
            )
        )
