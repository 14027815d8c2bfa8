"""The Markov chain that a way of playing makes of a game, and its exact long-run figures.

Each move is one hand: a Step, with its whole chance. A round is the hands that one bet buys. One
that ends anywhere but at FRESH carries something over, and rounds then depend on each other.
"""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from vpanalyzer.errors import VpaError

Position = Hashable
FRESH: Position = "fresh"  # before a round, with nothing carried over
ByPosition = dict[Position, Fraction]


class Step(NamedTuple):
    """What follows a final hand.

    Attributes:
        pay: All that the line wins, per coin of the plain game's bet, like a paytable's pay.
        then: The position before the next hand.
        same_round: Whether that hand is dealt without a new bet.
        chance: Where one of several steps is drawn after the hold, the chance of this one.
    """

    pay: Fraction
    then: Position = FRESH
    same_round: bool = False
    chance: Fraction = Fraction(1)


class HandChain:
    def __init__(self, moves: Mapping[Position, Sequence[Step]]) -> None:
        """`moves` starts with FRESH, and a move within a round leads to a later position."""
        self.moves = moves

    @cached_property
    def worths(self) -> ByPosition:
        """The mean pay of the rest of the round, plus the worth of what it carries over.

        These are the relative values of policy iteration. Being at FRESH is worth one average
        round, so carrying a position over is worth the amount by which it beats FRESH.
        """
        equations = []
        for position, moves in self.moves.items():
            terms = dict.fromkeys(self.moves, Fraction(0)) | {position: Fraction(1)}
            for move in moves:
                if move.same_round or move.then != FRESH:
                    terms[move.then] -= move.chance
                    terms[FRESH] += 0 if move.same_round else move.chance
            mean_pay = sum((move.chance * move.pay for move in moves), Fraction(0))
            equations.append([*terms.values(), mean_pay])
        return dict(zip(self.moves, _solve(equations), strict=True))

    @property
    def mean(self) -> Fraction:
        """The pay of a round, in the long run."""
        return self.worths[FRESH]

    @cached_property
    def carried_worths(self) -> ByPosition:
        """What starting a round at each position adds to all that is ever won."""
        return {position: worth - self.mean for position, worth in self.worths.items()}

    @cached_property
    def visits(self) -> ByPosition:
        """The hands that are played at each position in an average round."""
        # As many hands lead to a position as leave it. For FRESH that follows from the others,
        # so its equation says instead that one hand ends the round.
        balance = {target: dict.fromkeys(self.moves, Fraction(0)) for target in self.moves}
        ending = dict.fromkeys(self.moves, Fraction(0))
        for position, moves in self.moves.items():
            balance[position][position] -= 1
            for move in moves:
                balance[move.then][position] += move.chance
                ending[position] += 0 if move.same_round else move.chance
        del balance[FRESH]
        equations = [[*terms.values(), Fraction(0)] for terms in balance.values()]
        equations.append([*ending.values(), Fraction(1)])
        return dict(zip(self.moves, _solve(equations), strict=True))

    @cached_property
    def starts(self) -> ByPosition:
        """The share of rounds that start at each position."""
        starts = dict(self.visits)
        for position, moves in self.moves.items():
            for move in moves:
                if move.same_round:
                    starts[move.then] -= self.visits[position] * move.chance
        return starts

    @cached_property
    def variance(self) -> Fraction:
        """Of one round's pay."""
        _, squares = self._round_moments(dict.fromkeys(self.moves, Fraction(0)))
        return self._at_start(squares) - self.mean**2

    @cached_property
    def long_run_variance(self) -> Fraction:
        """The variance of the total of n rounds, over n, as n grows.

        A round's pay, plus the worth that it carries out, less the worth that it found, is a
        martingale difference: such terms are uncorrelated, so their variances simply add.
        """
        means, squares = self._round_moments(self.carried_worths)
        return self._at_start({each: squares[each] - means[each] ** 2 for each in self.moves})

    @property
    def hit_frequency(self) -> Fraction:
        """The chance that a round pays anything."""
        blank: ByPosition = {}
        for position in reversed(list(self.moves)):
            losses = (move for move in self.moves[position] if move.pay == 0)
            blank[position] = sum(
                (move.chance * (blank[move.then] if move.same_round else 1) for move in losses),
                Fraction(0),
            )
        return 1 - self._at_start(blank)

    def _at_start(self, values: ByPosition) -> Fraction:
        return sum((share * values[each] for each, share in self.starts.items()), Fraction(0))

    def _round_moments(self, bonus: ByPosition) -> tuple[ByPosition, ByPosition]:
        """The mean and mean square of the rest of a round's pay, plus a bonus for where it ends."""
        means: ByPosition = {}
        squares: ByPosition = {}
        for position in reversed(list(self.moves)):
            mean = square = Fraction(0)
            for pay, then, same_round, chance in self.moves[position]:
                if same_round:
                    mean += chance * (pay + means[then])
                    square += chance * (pay * pay + 2 * pay * means[then] + squares[then])
                else:
                    mean += chance * (total := pay + bonus[then])
                    square += chance * total * total
            means[position], squares[position] = mean, square
        return means, squares


def _solve(equations: list[list[Fraction]]) -> list[Fraction]:
    """Gauss-Jordan elimination in fractions. Each row is its coefficients, then its constant."""
    for column in range(len(equations)):
        pivot = next((row for row in range(column, len(equations)) if equations[row][column]), None)
        if pivot is None:
            raise VpaError(
                "this feature has no one long-run return: play can settle for ever in either of "
                "two sets of positions"
            )
        leading = [term / equations[pivot][column] for term in equations[pivot]]
        equations[pivot], equations[column] = equations[column], leading
        for row in equations:
            if row is not leading and (factor := row[column]):
                row[:] = [term - factor * other for term, other in zip(row, leading, strict=True)]
    return [row[-1] for row in equations]
