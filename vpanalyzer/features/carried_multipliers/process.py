"""Lines that share a deal and a hold, and that each carry multipliers to the next.

A round's mean pay is the sum s of the multipliers in force times the hold's EV. A hold is then
worth s × EV + E[h(next state)], where h is what starting a round in a state adds to all that is
ever won. Pays here are per coin on one line, added over the lines. `turns` has a row for each line.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.pays import Endings
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders
from vpanalyzer.features.carried_multipliers.line import (
    LineRules,
    SingleStrategy,
    best_single_strategy,
)
from vpanalyzer.model.meters import RoundMeters

ROUNDING = 1e-12  # relative
_STATES = 256  # at a time
_CELLS = 1 << 15  # groups × states at a time, so that they stay in cache


class Process(ABC):
    """A state is as much of the lines' turns as the holds depend on."""

    turn_keys: Array  # their sum over the lines is a state's key
    state_keys: Array  # ascending
    choices: Array  # (states, groups): the place of each group's hold among its contenders
    mean: float
    mean_error: float
    mean_worth: float  # of h
    vector_shares: Array  # how often each vector is drawn to, in the long run
    multiplied_shares: Array  # the same, counting a round by the sum of its multipliers

    def __init__(
        self, contenders: Contenders, pays: Array, line: LineRules, meters: RoundMeters
    ) -> None:
        """`pays` are for each row, less any meter's rise."""
        self.contenders, self.pays, self.line, self.meters = contenders, pays, line, meters
        self.vectors, self.lines = contenders.vectors, meters.lines
        self.evs, self.rises = self.vectors @ pays, meters.mean(self.vectors)
        self.draw_variances = self.vectors @ pays**2 - self.evs**2

    @abstractmethod
    def worths_of(self, turns: Array) -> Array:
        """h, which is 0 with no multipliers."""

    @abstractmethod
    def later(self, turns: Array, vectors: Array) -> Array:
        """What drawing to each of these vectors is worth to the rounds after this one."""

    @property
    @abstractmethod
    def mean_square(self) -> float:
        """Of a round's pay, less the meters: s² × EV² + Σ multiplier² × the draw's variance."""

    @property
    @abstractmethod
    def with_worth_left(self) -> float:
        """The mean of a round's pay times the h that it leaves."""

    @property
    @abstractmethod
    def with_worth_found(self) -> float:
        """The same with the h that it found."""

    def states_of(self, turns: Array) -> Array:
        return np.asarray(self.state_keys.searchsorted(self.turn_keys.take(turns).sum(axis=0)))

    def worths_now(self, turns: Array) -> Array:
        """For each vector, its pay in this round and its worth to later ones."""
        paid = self.line.sizes[turns].sum() * self.evs + self.rises
        return np.asarray(paid + self.later(turns, self.vectors))

    def best_places(self, turns: Array) -> Array:
        """For each group, the place of its best hold."""
        return np.asarray(self.choices[self.states_of(turns)])

    def round_transform(self, factors: Array, endings: Endings) -> Array | None:
        """As a solution's; None if the states are too many."""
        if (self.choices != self.choices[0]).any():
            return None
        lines = [(self.vectors @ (factors * rows)) ** count for rows, count in endings.items()]
        return np.array([[self.vector_shares @ np.prod(lines, axis=0)]])

    @property
    def row_chances(self) -> Array:
        return np.asarray(self.vector_shares @ self.vectors)

    @property
    def multiplied_hits(self) -> Array:
        """For each row, how often a round has it, counting each line by its multiplier."""
        return np.asarray(self.multiplied_shares @ self.vectors)

    @cached_property
    def variance(self) -> float:
        by_meters = 2 * self.multiplied_shares @ self.meters.mean_times(self.vectors, self.pays)
        by_meters += self.vector_shares @ self.meters.mean_square(self.vectors)
        return float(self.mean_square + by_meters - self.mean**2)

    @cached_property
    def long_run_variance(self) -> float:
        """Of pay + h(next state) - h(state), whose terms from round to round are uncorrelated."""
        return self.variance + 2 * (self.with_worth_left - self.mean * self.mean_worth)

    @cached_property
    def single(self) -> SingleStrategy:
        rises = self.rises / self.lines
        return best_single_strategy(
            self.contenders, self.pays, rises, self.line, self.vector_shares
        )


class ListedProcess(Process):
    """Policy iteration over every state. Arrays over states are in the order of their keys."""

    sums: Array  # of the multipliers in force
    worths: Array  # h
    shares: Array
    tolerance = ROUNDING  # of the mean, within which it is settled

    @abstractmethod
    def _later_by_state(self, states: slice) -> Array:
        """(vectors, states): E[h(next state)]."""

    @abstractmethod
    def _evaluate(self, tolerance: float) -> None:
        """Set `mean` and `worths` for the present choices, to within that."""

    def _solve(self) -> None:
        """From the first guess in `worths`."""
        options, weights = self.contenders.options, self.contenders.weights
        usual = self._values(slice(_STATES)).mean(axis=1)[options].argmax(axis=1)
        self._places = usual.astype(np.uint8)[:, None].repeat(len(self.sums), axis=1)
        self.choices = self._places.T
        # (states, vectors): the chance that a round in each state draws to each vector.
        chosen = options[np.arange(len(options)), usual]
        self.usage = np.tile(np.bincount(chosen, weights, len(self.evs)), (len(self.sums), 1))
        while True:
            doubt = self._doubt(self._improve())
            settled = self.tolerance * self.mean_pays.max() / self.sums.max() * self.lines
            self._evaluate(max(settled / 10, min(doubt / 100, doubt**2)))
            if doubt <= settled:
                break
        self.usage.clip(0, out=self.usage)
        self.mean_error = doubt + ROUNDING * self.mean

    def _doubt(self, best: Array) -> float:
        """No policy beats the largest step of value iteration, and ours makes the smallest."""
        return float(np.ptp(best - self.worths))

    def _values(self, states: slice) -> Array:
        """(vectors, states): the pay of this round, and the worth of the next state."""
        values = np.outer(self.evs, self.sums[states])
        values += self._later_by_state(states)
        values += self.rises[:, None]
        return values

    def _improve(self) -> Array:
        """Give each state and group its best option. Returns what each state is then worth."""
        options, weights = self.contenders.options, self.contenders.weights
        counts, found = 1 + (options != options[:, :1]).sum(axis=1), np.zeros(len(self.sums))
        # Groups with equally many options are taken together, a few at a time.
        batches = [
            (groups, options[groups, :count].T)
            for count in np.unique(counts)
            for alike in [np.flatnonzero(counts == count)]
            for groups in np.array_split(alike, 1 + len(alike) * min(len(found), _STATES) // _CELLS)
        ]
        for states in (slice(start, start + _STATES) for start in range(0, len(found), _STATES)):
            values = self._values(states)
            for groups, (first, *others) in batches:
                best = values.take(first, axis=0)
                places = np.zeros(best.shape, np.uint8)
                for place, vectors in enumerate(others, 1):
                    offered = values.take(vectors, axis=0)
                    np.maximum(places, (offered > best).view(np.uint8) * place, out=places)
                    np.maximum(best, offered, out=best)
                found[states] += weights[groups] @ best
                self._choose(groups, states, places)
        self.mean_pays = self.sums * (self.usage @ self.evs) + self.usage @ self.rises
        return found

    def _choose(self, groups: Array, states: slice, places: Array) -> None:
        before, usage = self._places[groups, states], self.usage[states].ravel()
        changed = np.flatnonzero(places != before)
        group, state = np.divmod(changed, places.shape[1])
        options, weights = self.contenders.options[groups], self.contenders.weights[groups][group]
        for chosen, moved in ((before, -weights), (places, weights)):
            vectors = options.take(group * options.shape[1] + chosen.take(changed))
            np.add.at(usage, state * len(self.evs) + vectors, moved)
        self._places[groups, states] = places

    def worths_of(self, turns: Array) -> Array:
        return np.asarray(self.worths[self.states_of(turns)])

    def _settle(self, shares: Array) -> None:
        self.shares, self.mean_worth = shares, float(shares @ self.worths)
        self.vector_shares, self.multiplied_shares = [shares, shares * self.sums] @ self.usage

    @property
    def with_worth_found(self) -> float:
        return float(self.shares * self.mean_pays @ self.worths)
