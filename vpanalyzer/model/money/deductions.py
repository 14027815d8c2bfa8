"""What hand pays take from a round, between bounds. Amounts are per unit of its whole bet.

What is taken never falls as the pay rises. So pays rounded down and up bound it, and rounding
touches only the rare rounds that are hand pays: the rest of the return stays exact.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.meters import NO_HITS
from vpanalyzer.model.money.line_chances import LineChances, line_chances
from vpanalyzer.model.money.round_pays import round_pays
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.stake import Stake
from vpanalyzer.quantities import Estimate


class Deductions(NamedTuple):
    chance: Estimate  # of a hand pay
    mean: Estimate  # of the gross pay less the net
    square: Estimate  # the mean of the gross pay's square less the net's
    paid: Estimate  # the mean gross pay, counting only hand pays


def deductions(solution: SolvedHands) -> Deductions:
    stake, turns = solution.stake, solution.graph.turns
    if stake.lines == 1 or len(turns) > 1 or solution.meters:
        fewest, most = (_taken(side, stake) for side in round_pays(solution).bounds)
    else:
        fewest, most = _on_several_lines(line_chances(solution, turns[0]), stake)
    return Deductions(*map(Estimate.between, fewest.tolist(), most.tolist()))


def _taken(pays: Distribution, stake: Stake) -> Array:
    """The figures of Deductions, for one distribution."""
    gross, net = pays.values, stake.net(pays.values)
    by_hand = stake.is_hand_pay(gross)
    return np.asarray([by_hand, gross - net, gross**2 - net**2, by_hand * gross] @ pays.chances)


def _on_several_lines(line: LineChances, stake: Stake) -> tuple[Array, Array]:
    """A jackpot would stretch the grid of totals to millions of steps, but it needs no grid.

    A round in which some line wins one is surely a hand pay, and its net pay is a straight line in
    its total. So only the first two moments of those rounds matter.
    """
    assert stake.handpay is not None
    limit, per_coin = stake.handpay / stake.bet, stake.line_bet / stake.bet
    if max(line.pays) * stake.lines * per_coin < limit:
        return np.zeros(4), np.zeros(4)
    # From here up, the tip no longer takes all that the tax leaves.
    straight_from = limit if stake.tax == 1 else stake.gross(Fraction(0), limit)
    is_small = np.array([pay * per_coin < straight_from for pay in line.pays])
    values = np.array([pay * per_coin for pay in line.pays], float)
    every_round = _moments(line.draws, line.weights, values, stake.lines)
    no_jackpot = _moments(line.draws * is_small, line.weights, values, stake.lines)
    chance, total, square = every_round - no_jackpot

    slope = stake.net(straight_from + 1) - stake.net(straight_from)
    kept, fixed = float(slope), float(stake.net(straight_from) - slope * straight_from)
    net_total = kept * total + fixed * chance
    net_square = kept**2 * square + 2 * kept * fixed * total + fixed**2 * chance
    with_jackpot = np.array([chance, total - net_total, square - net_square, total])
    if no_jackpot[0] == 0:
        return with_jackpot, with_jackpot
    low, high = line.only(is_small).totals(stake, quickly=True)[NO_HITS].bounds
    return (
        with_jackpot + no_jackpot[0] * _taken(low, stake),
        with_jackpot + no_jackpot[0] * _taken(high, stake),
    )


def _moments(draws: Array, weights: Array, values: Array, lines: int) -> Array:
    """The chance that every line ends in a row that `draws` has, and the total and its square
    summed over just those rounds. Given the deal, lines are independent.
    """
    chance, mean, square = draws.sum(axis=1), draws @ values, draws @ values**2
    others = chance ** (lines - 1)
    pairs = lines * (lines - 1) * mean**2 * chance ** (lines - 2)
    by_sort = [chance * others, lines * mean * others, lines * square * others + pairs]
    return np.asarray(by_sort @ weights)
