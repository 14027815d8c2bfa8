"""The distribution of a round's whole pay, per unit of its whole bet."""

from fractions import Fraction
from itertools import compress
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import RoundChain
from vpanalyzer.bankroll.pays import Bounds, Distribution, multi_line
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import BLOCK, DrawTable
from vpanalyzer.model.chain import Position
from vpanalyzer.model.solution import Solution
from vpanalyzer.model.stake import Stake

_DECIMALS = 9  # totals that agree this far differ only by the rounding of floats


class RoundPays(NamedTuple):
    bounds: Bounds
    rounding: float  # the most by which a bound differs from the true pay


class LineChances(NamedTuple):
    """What one of several lines can make, once the deal and the hold are known."""

    draws: Array  # a row for each sort of deal: the chance of each pay
    weights: Array  # the chance of each sort
    pays: list[Fraction]  # per coin

    def totals(self, stake: Stake, *, quickly: bool = False) -> RoundPays:
        bounds, rounding = multi_line(*self, stake.lines, quickly=quickly)
        bets = float(stake.bets)
        low, high = (Distribution(side.values / bets, side.chances) for side in bounds)
        return RoundPays(Bounds(low, low if bounds.exact else high), rounding / bets)

    def sample(self, stake: Stake, rng: np.random.Generator, count: int) -> Array:
        """The net pays of that many rounds, with no pay rounded."""
        sorts = rng.choice(len(self.weights), count, p=self.weights / self.weights.sum())
        totals = rng.multinomial(stake.lines, self.draws[sorts]) @ np.array(self.pays, float)
        return stake.net(np.asarray(totals / float(stake.bet / stake.line_bet)))

    def only(self, wanted: Array, lines: int) -> "LineChances":
        """The same, given that every line makes one of the pays flagged."""
        draws = self.draws[:, wanted]
        chances = draws.sum(axis=1)
        possible = chances > 0
        weights = (self.weights * chances**lines)[possible]
        pays = list(compress(self.pays, wanted))
        return LineChances(draws[possible] / chances[possible, None], weights / weights.sum(), pays)


def round_pays(solution: Solution) -> RoundPays:
    """Before tax and tips, in the long run."""
    if solution.stake.lines > 1:
        return line_chances(solution).totals(solution.stake)
    parts = [
        Distribution(ending.values, float(share) * ending.chances)
        for start, share in solution.gross_chain.starts.items()
        if share
        for ending in _endings(solution, start).values()
    ]
    pays = _merged(parts)
    return RoundPays(Bounds(pays, pays), 0.0)


def round_chain(solution: Solution) -> RoundChain:
    """Each way that a round on one line can go, after tax and tips, with what it carries over."""
    chain, stake = solution.chain, solution.stake
    numbers = {position: number for number, position in enumerate(chain.moves)}
    ways = [
        (numbers[start], numbers[end], pay, chance)
        for start in chain.moves
        for end, ending in _endings(solution, start).items()
        for pay, chance in zip(stake.net(ending.values), ending.chances, strict=True)
    ]
    starts, ends, pays, chances = map(np.array, zip(*ways, strict=True))
    worths = [worth / stake.bets for worth in chain.carried_worths.values()]
    return RoundChain(starts, ends, pays, chances, np.array(worths, float))


def _endings(solution: Solution, start: Position) -> dict[Position, Distribution]:
    """For each position at which a round from `start` can end, its pays and their chances."""
    reaching = {start: [Distribution(np.zeros(1), np.ones(1))]}
    ending: dict[Position, list[Distribution]] = {}
    for position, moves in solution.gross_chain.moves.items():
        if position not in reaching:
            continue
        so_far = _merged(reaching[position])
        for move in moves:
            if move.chance:
                pay = float(move.pay / solution.stake.bets)
                after = Distribution(so_far.values + pay, so_far.chances * float(move.chance))
                (reaching if move.same_round else ending).setdefault(move.then, []).append(after)
    return {position: _merged(parts) for position, parts in ending.items()}


def _merged(parts: list[Distribution]) -> Distribution:
    values, chances = map(np.concatenate, zip(*parts, strict=True))
    _, first, which = np.unique(values.round(_DECIMALS), return_index=True, return_inverse=True)
    return Distribution(values[first], np.bincount(which, chances))


def line_chances(solution: Solution) -> LineChances:
    """All lines share a state, so each state adds its own sorts of deal, with its own pays."""
    turns, rows = solution.graph.turns, len(solution.machine.rows)
    draws, weights = [], []
    for place, turn in enumerate(turns):
        chances, shares = _draw_chances(solution.machine.table, solution.plays[turn].policy.holds)
        draws.append(np.pad(chances, ((0, 0), (place * rows, (len(turns) - place - 1) * rows))))
        weights.append(shares * float(turn.chance))
    pays = [step.pay for turn in turns for step in turn.steps]
    return LineChances(np.concatenate(draws), np.concatenate(weights), pays)


def _draw_chances(table: DrawTable, holds: Array) -> tuple[Array, Array]:
    """The different sets of chances that one line has after the hold, and how often each comes."""
    blocks = np.array_split(np.arange(len(holds)), -(-len(holds) // BLOCK))
    counts = np.concatenate(
        [table.hold_outcomes(deals)[holds[deals], np.arange(len(deals))] for deals in blocks]
    )
    rows = counts.view(f"V{counts.itemsize * counts.shape[1]}").ravel()
    _, first, which = np.unique(rows, return_index=True, return_inverse=True)
    weights = np.bincount(which, table.index.deals.weights) / table.deck.deals
    return counts[first] / counts[first].sum(axis=1, keepdims=True), weights
