"""The distribution of a round's whole pay, per unit of its whole bet."""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Hashable
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import RoundChain
from vpanalyzer.bankroll.pays import Bounds, Distribution, multi_line
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.solving.chain import Position
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import Turn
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

    def only(self, wanted: Array, lines: int) -> LineChances:
        """The same, given that every line makes one of the pays flagged."""
        draws = self.draws[:, wanted]
        chances = draws.sum(axis=1)
        possible = chances > 0
        weights = (self.weights * chances**lines)[possible]
        pays = list(compress(self.pays, wanted))
        return LineChances(draws[possible] / chances[possible, None], weights / weights.sum(), pays)


def round_pays(solution: SolvedHands) -> RoundPays:
    """Before tax and tips, in the long run."""
    if solution.stake.lines > 1:
        return _on_several_lines(solution)
    parts = [
        Distribution(ending.values, float(share) * ending.chances)
        for start, share in solution.gross_chain.starts.items()
        if share
        for ending in _endings(solution, start).values()
    ]
    pays = _merged(parts)
    return RoundPays(Bounds(pays, pays), 0.0)


def round_chain(solution: SolvedHands) -> RoundChain:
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


def _endings(solution: SolvedHands, start: Position) -> dict[Position, Distribution]:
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


def line_chances(solution: SolvedHands, turn: Turn) -> LineChances:
    draws, weights = solution.plays[turn].sorts
    rows, steps = zip(*turn.outcomes, strict=True)
    chances = draws.take(rows, axis=1) * [float(step.chance) for step in steps]
    return LineChances(chances, weights, [step.pay for step in steps])


def sample_rounds(solution: SolvedHands, rng: np.random.Generator, count: int) -> Array:
    """The net pays of that many rounds on several lines, with no pay rounded."""
    turns = solution.graph.turns
    sizes = rng.multinomial(count, [float(turn.chance) for turn in turns])
    pays = [
        line_chances(solution, turn).sample(solution.stake, rng, size)
        for turn, size in zip(turns, sizes.tolist(), strict=True)
    ]
    return rng.permutation(np.concatenate(pays))


def _on_several_lines(solution: SolvedHands) -> RoundPays:
    """All lines share a state, so the distribution is a mixture of those of the states."""
    stake, turns = solution.stake, solution.graph.turns
    if len(turns) == 1:
        return line_chances(solution, turns[0]).totals(stake)
    known: dict[Hashable, RoundPays] = {}
    lows: list[Distribution] = []
    highs: list[Distribution] = []
    rounding = 0.0
    for turn in turns:
        draws, weights, pays = line_chances(solution, turn)
        # A pat hand needs no transform. The rest often differ between states only in scale.
        is_pat = draws.max(axis=1) == 1
        drawn = LineChances(draws[~is_pat], weights[~is_pat], pays)
        drawn = drawn.only(drawn.draws.sum(axis=0) > 0, stake.lines)
        scale = min((pay for pay in drawn.pays if pay), default=Fraction(1))
        scaled = [pay / scale for pay in drawn.pays]
        key = solution.plays[turn], *scaled, *((row, step.chance) for row, step in turn.outcomes)
        if key not in known:
            known[key] = drawn._replace(pays=scaled).totals(stake)
        rounding = max(rounding, known[key].rounding * float(scale))
        pat_pays = draws[is_pat] @ np.array(pays, float) / float(stake.bets)
        share = float(turn.chance) * weights[~is_pat].sum()
        for parts, side in zip((lows, highs), known[key].bounds, strict=True):
            parts.append(Distribution(pat_pays, float(turn.chance) * weights[is_pat]))
            parts.append(Distribution(side.values * float(scale), side.chances * share))
    low = _merged(lows)
    return RoundPays(Bounds(low, _merged(highs) if rounding else low), rounding)
