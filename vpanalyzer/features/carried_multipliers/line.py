"""One line's multipliers, and the best holds that take no notice of them."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders


class LineRules(NamedTuple):
    """A line's *turn* is all that it has been promised. At turn 0 that is nothing."""

    sizes: Array  # for each turn, the multiplier in force
    then: Array  # (turns, rows): the next turn

    @property
    def moves(self) -> Array:
        """(turns, rows, turns): 1 where that row leads from the one turn to the other."""
        return np.asarray(np.eye(len(self.sizes))[self.then])

    def long_run(self, chances: Array) -> tuple[Array, Array]:
        """With those chances of each row: each turn's share, and its worth in multipliers."""
        return long_run(chances @ self.moves, self.sizes)


def long_run(moves: Array, gains: Array) -> tuple[Array, Array]:
    """Of a Markov chain: each state's share, and its worth h over the first.

    h + the mean gain = the gain + E[h(next)]. As h is 0 at first, the mean takes its column.
    """
    equations = np.eye(len(moves)) - moves
    equations[:, 0] = 1
    worths = np.linalg.solve(equations, gains)
    worths[0] = 0
    return np.linalg.solve(equations.T, np.eye(len(moves))[0]).clip(0), worths


class SingleStrategy(NamedTuple):
    """Holds that ignore the multipliers. A line's mean pay is `ev` × `multiplier` + `rise`."""

    ev: float
    multiplier: float
    rise: float  # its share of any meters
    earns: Array  # for each row, what it adds to all later multipliers
    choices: Array  # for each group of deals, the place of its hold among its contenders

    @property
    def mean(self) -> float:
        return self.ev * self.multiplier + self.rise


def best_single_strategy(
    contenders: Contenders, pays: Array, rises: Array, line: LineRules, shares: Array
) -> SingleStrategy:
    """From holds that draw to each vector with those `shares`. `rises` are for each vector too.

    Each hold's pay is weighed against what it earns at the present means, until those settle.
    """
    vectors, options, weights = contenders.vectors, contenders.options, contenders.weights
    tried: dict[bytes, SingleStrategy] = {}
    choices = None
    while choices is None or choices.tobytes() not in tried:
        chances = shares @ vectors
        turns, worths = line.long_run(chances)
        ev, multiplier, earns = chances @ pays, turns @ line.sizes, turns @ worths[line.then]
        if choices is not None:
            tried[choices.tobytes()] = SingleStrategy(
                ev, float(multiplier), float(shares @ rises), earns, choices
            )
        choices = (vectors @ (multiplier * pays + ev * earns) + rises)[options].argmax(axis=1)
        shares = np.bincount(options[np.arange(len(options)), choices], weights, len(vectors))
    return max(tried.values(), key=lambda each: each.mean)
