"""The distribution of a round's whole pay, per unit of its whole bet."""

from __future__ import annotations  # so that naming np.random does not load it

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import RoundChain
from vpanalyzer.bankroll.pays import Bounds, Distribution, merged
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.meters import NO_HITS, Hits
from vpanalyzer.model.money.line_chances import RoundPays, line_chances, together
from vpanalyzer.model.solving.chain import Position
from vpanalyzer.model.solving.solved_hands import SolvedHands


def round_pays(solution: SolvedHands) -> RoundPays:
    """Before tax and tips, in the long run, with the meters as they stand."""
    rises, by_hits = solution.stake.rises, pays_by_hits(solution)
    return together([pays.scaled(plus=rises(hits)) for hits, pays in by_hits.items()])


def pays_by_hits(solution: SolvedHands) -> dict[Hits, RoundPays]:
    """The same for the rounds that hit just each set of meters, less the rises of those."""
    if solution.stake.lines > 1:
        parts = _on_several_lines(solution)
    else:
        parts = defaultdict(list)
        for start, share in solution.gross_chain.starts.items():
            for (_, hits), pays in _endings(solution, start).items() if share else ():
                parts[hits].append(RoundPays(Bounds(pays, pays)).scaled(share=float(share)))
    return {hits: together(pays) for hits, pays in parts.items()}


def round_chain(stages: Mapping[Hits, SolvedHands]) -> RoundChain:
    """Each way that a round on one line can go, after tax and tips, with what it carries over.

    `stages` has the game after each set of meters has been hit, starting with none.
    """
    stake, moves = stages[NO_HITS].stake, {}
    worths = {
        (spent, position): float(worth / stake.bets)
        for spent, solution in stages.items()
        for position, worth in solution.chain.carried_worths.items()
    }
    numbers = {place: number for number, place in enumerate(worths)}
    for (spent, position), start in numbers.items():
        for (end, hits), pays in _endings(stages[spent], position).items():
            net = stake.net(pays.values + stake.rises(hits))
            moves[start, numbers[spent | hits, end]] = Distribution(net, pays.chances)
    stage_of = np.array([list(stages).index(spent) for spent, _ in numbers])
    return RoundChain.joining(moves, np.array(list(worths.values())), stage_of)


def _endings(solution: SolvedHands, start: Position) -> dict[tuple[Position, Hits], Distribution]:
    """For a round on one line, by where it ends and what it hits: its pays, less the rises."""
    reaching = {(start, NO_HITS): [Distribution(np.zeros(1), np.ones(1))]}
    ending: dict[tuple[Position, Hits], list[Distribution]] = {}
    for turn, play in solution.plays.items():
        for before in [hits for position, hits in reaching if position == turn.position]:
            so_far = merged(reaching[turn.position, before])
            for row, step in turn.outcomes:
                if chance := turn.chance * step.chance * play.counts[row] / sum(play.counts):
                    pay = float((step.pay - turn.rises[row]) / solution.stake.bets)
                    after = Distribution(so_far.values + pay, so_far.chances * float(chance))
                    place = step.then, before | solution.meters.on_row(row)
                    (reaching if step.same_round else ending).setdefault(place, []).append(after)
    return {place: merged(parts) for place, parts in ending.items()}


def mean_squares(solution: SolvedHands) -> Array:
    """On several lines: of a round's mean pay given the deal, and of its pay."""
    stake, turns = solution.stake, solution.graph.turns
    squares = sum(
        float(turn.chance) * line_chances(solution, turn).mean_squares() for turn in turns
    )
    return np.asarray(squares / float(stake.bet / stake.line_bet) ** 2)


def sample_rounds(solution: SolvedHands, rng: np.random.Generator, count: int) -> Array:
    """The net pays of that many rounds on several lines, with no pay rounded."""
    turns = solution.graph.turns
    sizes = rng.multinomial(count, [float(turn.chance) for turn in turns])
    pays = [
        line_chances(solution, turn).sample(solution.stake, rng, size)
        for turn, size in zip(turns, sizes.tolist(), strict=True)
    ]
    return rng.permutation(np.concatenate(pays))


def _on_several_lines(solution: SolvedHands) -> dict[Hits, list[RoundPays]]:
    """All lines share a state, so the distribution is a mixture of those of the states."""
    stake, turns = solution.stake, solution.graph.turns
    if len(turns) == 1:
        totals = line_chances(solution, turns[0]).totals(stake)
        return {hits: [pays] for hits, pays in totals.items()}
    known: dict[Hashable, dict[Hits, RoundPays]] = {}
    parts: dict[Hits, list[RoundPays]] = defaultdict(list)
    for turn in turns:
        line = line_chances(solution, turn)
        # A pat hand needs no transform. The rest often differ between states only in scale.
        is_pat = line.draws.max(axis=1) == 1
        pat_chances = float(turn.chance) * line.weights[is_pat] @ line.draws[is_pat]
        for place in np.flatnonzero(pat_chances).tolist():
            pat = Distribution(
                np.array([float(line.pays[place] / stake.bets)]), pat_chances[[place]]
            )
            parts[line.meters.on_row(place)].append(RoundPays(Bounds(pat, pat)))
        drawn = line._replace(draws=line.draws[~is_pat], weights=line.weights[~is_pat])
        drawn = drawn.only(drawn.draws.sum(axis=0) > 0)
        scale = min((pay for pay in drawn.pays if pay), default=Fraction(1))
        scaled = [pay / scale for pay in drawn.pays]
        key = solution.plays[turn], *scaled, *((row, step.chance) for row, step in turn.outcomes)
        if key not in known:
            known[key] = drawn._replace(pays=scaled).totals(stake)
        share = float(turn.chance) * line.weights[~is_pat].sum()
        for hits, pays in known[key].items():
            parts[hits].append(pays.scaled(times=float(scale), share=share))
    return parts
