"""The distribution of a sum over many games and stakes, from the product of their transforms."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil, floor, log, log2
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.endings import SLACK
from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.quantities import Estimate

_TAIL = 1e-13  # the chance of a sum outside its window
_DEAD = 1e-13  # a transform this small adds nothing that can be seen
_ROUNDING = 1e-15  # allowed for, in each round
_RATES = np.geomspace(1e-11, 1e3, 48)  # tried in Chernoff's bound
_FINEST = 1e-4  # of money
_FINE, _BATCH, _MOST_BATCHES = 16, 64, 64  # of frequencies
_CELLS_A_FREQUENCY = 64
_MARGIN = 0.005  # of a window, at each end, so that no blurred result wraps around
_CLOSE = 1e-3  # a chance with a wider error is worth a second method
_TAPER = 6  # standard deviations of a Gaussian, at the last frequency


class Gains:
    """What a round may add. Play begins at position 0, and independent rounds have no other."""

    def __init__(self, amounts: Array, chances: Array) -> None:
        """`chances` is (amounts, start, end): of that amount and end, given the start."""
        self.amounts, self.chances = amounts, chances
        self.is_independent = chances[0].size == 1
        self._batches: dict[tuple[float, int], Array] = {}

    @classmethod
    def independent(cls, amounts: Array, chances: Array) -> "Gains":
        return cls(amounts, chances.reshape(-1, 1, 1) / chances.sum())

    def played(self, rounds: int, times: int) -> "Runs":
        """So many runs of that many rounds. Independent rounds are each a run of their own."""
        if self.is_independent:
            rounds, times = 1, rounds * times
        return Counter({(self, rounds): times})

    def mean(self, rounds: int) -> float:
        if self.is_independent:
            return rounds * float(self.amounts @ self.chances.ravel())
        # A last position, which is never left, gathers each round's mean.
        matrix = np.pad(self.chances.sum(axis=0), (0, 1))
        matrix[:, -1] = [*self.amounts @ self.chances.sum(axis=2), 1]
        return float(np.linalg.matrix_power(matrix, rounds)[0, -1])

    @cached_property
    def growth(self) -> Array:
        """(2, rates): the most that log E[exp(± rate × amount)] can be, from any position."""
        by_start, sides = self.chances.sum(axis=2), []
        for amounts in (self.amounts, -self.amounts):
            means = np.exp(np.outer(_RATES, amounts - amounts.max())) @ by_start
            sides.append(np.log(means.max(axis=1)) + _RATES * amounts.max())
        return np.array(sides)

    @cached_property
    def step(self) -> float:
        return _common_step(self.amounts)

    @cached_property
    def usual(self) -> Array:
        """The likeliest amounts."""
        chances = self.chances.sum(axis=(1, 2))
        order = np.argsort(-chances, kind="stable")
        in_half = np.count_nonzero(chances[order].cumsum() < chances.sum() / 2)
        return self.amounts[order[: in_half + 2]]

    @cached_property
    def usual_step(self) -> float:
        """Sums bunch on it, even if a few odd amounts shift them."""
        return _common_step(self.usual - self.usual[0])

    def rounded(self, step: float, *, up: bool) -> "Gains":
        steps = self.amounts / step
        return Gains(
            step * (np.ceil(steps - SLACK) if up else np.floor(steps + SLACK)), self.chances
        )

    def means_of(self, factors: Array) -> Array:
        """(rows, start, end), where each row of `factors` has one for every amount."""
        by_move = factors @ self.chances.reshape(len(self.amounts), -1)
        return np.asarray(by_move.reshape(-1, *self.chances.shape[1:]))

    def batch(self, period: float, number: int) -> Array:
        """A round's Fourier transform, at some of the frequencies that repeat in that period."""
        if (period, number) not in self._batches:
            # An exp for every frequency is slow, so each factor is a coarse one times a fine one.
            angles = -2j * np.pi * self.amounts / period
            fine = np.vander(np.exp(angles), _FINE, increasing=True).T.copy()
            coarse = np.exp(np.outer(number * _BATCH + np.arange(0, _BATCH, _FINE), angles))
            factors = (coarse[:, None] * fine).reshape(_BATCH, -1)
            self._batches[period, number] = self.means_of(factors)
        return self._batches[period, number]


# How many runs there are of each length, on each game. Every run starts afresh.
Runs = Counter[tuple[Gains, int]]
_Lengths = Mapping[Gains, Mapping[int, int]]


def _common_step(amounts: Array) -> float:
    """The largest amount that divides them all, or 0."""
    units = amounts / _FINEST
    if np.abs(units).max() > 2**53 or not np.allclose(units, units.round(), 1e-13, 1e-4):
        return 0.0
    return float(np.gcd.reduce(units.round().astype(np.int64))) * _FINEST


class Total(NamedTuple):
    results: Distribution  # evenly spaced and ascending
    blur: float  # how far a result may be from its true place; 0 if it is exact
    error: float  # in any chance, besides that

    def chance_below(self, amount: float) -> Estimate:
        values, below = self.results.values, self.results.chances.cumsum()
        if self.blur:
            edges = values + (values[1] - values[0]) / 2
            found = Estimate.between(*np.interp(amount + self.blur * np.r_[-1, 1], edges, below))
        else:
            found = Estimate(np.r_[0, below][np.searchsorted(values, amount)])
        return Estimate(float(np.clip(found.value, 0, 1)), float(found.error + self.error))


def by_game(runs: Runs) -> _Lengths:
    lengths: dict[Gains, dict[int, int]] = defaultdict(dict)
    for (gains, length), times in runs.items():
        lengths[gains][length] = times
    return lengths


def _rounds_in(runs: Mapping[int, int]) -> int:
    return sum(length * times for length, times in runs.items())


def of_runs(matrices: Array, runs: Mapping[int, int]) -> Array:
    """The transform of the runs' sum, from a round's. Runs share the matrices' repeated squares."""
    if matrices[0].size == 1:
        return np.asarray(matrices[:, 0, 0] ** float(_rounds_in(runs)))
    lengths = np.array(list(runs))
    ends = np.zeros((len(matrices), len(lengths), matrices.shape[1]), complex)
    ends[:, :, 0] = 1
    for bit in range(int(lengths.max()).bit_length()):
        has_bit = ((lengths >> bit) & 1) == 1
        ends[:, has_bit] = ends[:, has_bit] @ matrices
        matrices = matrices @ matrices
    return np.asarray((ends.sum(axis=2) ** list(runs.values())).prod(axis=1))


def total_of(runs: Runs, effort: int = 0) -> Total:
    """Exact if all amounts fit one grid, whose points times its games are at most `effort`."""
    games = by_game(runs)
    if exact := _exact_total(games, effort):
        return exact
    low, high, error = _window(games)
    # Windows of a few widths let one game's frequencies serve many sums.
    period = 2.0 ** ceil(log2((high - low) / (1 - 2 * _MARGIN)))
    return Total(*_by_low_frequencies(games, low - _MARGIN * period, period), error)


def chances_below(runs: Runs, amounts: Sequence[float], effort: int) -> list[Estimate]:
    """Blur hides most of a short sum, so then its few odd amounts are rounded down and up."""
    found, games = list(map(total_of(runs, effort).chance_below, amounts)), by_game(runs)
    step = _common_step(np.concatenate([gains.usual for gains in games]))
    if not step or max(each.error for each in found) < _CLOSE:
        return found
    low, high = (
        _exact_total({gains.rounded(step, up=up): each for gains, each in games.items()}, effort)
        for up in (False, True)
    )
    if not (low and high):
        return found
    for at, amount in enumerate(amounts):
        value, error = Estimate.between(
            high.chance_below(amount).value, low.chance_below(amount).value
        )
        if error + low.error < found[at].error:
            found[at] = Estimate(value, error + low.error)
    return found


def _window(games: _Lengths) -> tuple[float, float, float]:
    """The least and the most that the sum is likely to be, and the error in any chance."""
    rounds = {gains: _rounds_in(each) for gains, each in games.items()}
    growth = sum(count * gains.growth for gains, count in rounds.items())
    high, low = ((growth - log(_TAIL)) / _RATES).min(axis=1) * [1, -1]
    return low, high, 4 * _TAIL + _ROUNDING * sum(rounds.values())


def _exact_total(games: _Lengths, effort: int) -> Total | None:
    steps = np.array([gains.step for gains in games])
    if not steps.all():
        return None
    step, (low, high, error) = _common_step(steps), _window(games)
    size = fast_length(ceil((high - low) / step) + 2)
    if size * sum(gains.chances[0].size * len(games[gains]) for gains in games) > effort:
        return None
    return Total(_on_grid(games, step, floor(low / step), size), 0.0, error)


def _on_grid(games: _Lengths, step: float, first: int, size: int) -> Distribution:
    product, alive = np.ones(size // 2 + 1, complex), np.arange(size // 2 + 1)
    for gains, runs in games.items():
        wrapped = np.zeros((size, *gains.chances.shape[1:]))
        np.add.at(wrapped, np.rint(gains.amounts / step).astype(np.int64) % size, gains.chances)
        product[alive] *= of_runs(np.fft.rfft(wrapped, axis=0)[alive], runs)
        alive = alive[np.abs(product[alive]) > _DEAD / size]
    places = first + np.arange(size, dtype=np.int64)
    return Distribution(places * step, np.fft.irfft(product, size)[places % size])


def _by_low_frequencies(games: _Lengths, low: float, period: float) -> tuple[Distribution, float]:
    """No amount is rounded, and a long sum's transform dies after a few dozen frequencies.

    That leaves out only how the chances bunch on a game's own steps, which is the blur. A transform
    that does not die is tapered, which is to add a little Gaussian noise.
    """
    product: Array = np.zeros(0, complex)
    blur = max(gains.usual_step for gains in games) / 2
    for number in range(_MOST_BATCHES):
        parts = [of_runs(gains.batch(period, number), runs) for gains, runs in games.items()]
        product = np.append(product, np.prod(parts, axis=0))
        if np.abs(product[-_BATCH // 2 :]).max() < _DEAD:
            break
    else:
        product *= np.exp(-(np.linspace(0, _TAPER, len(product)) ** 2) / 2)
        blur += 4 * _TAPER * period / (2 * np.pi * len(product))
    size, frequencies = _CELLS_A_FREQUENCY * len(product), np.arange(len(product))
    # The sinc turns a density at each point into the chance of the cell around it.
    product *= np.exp(2j * np.pi * frequencies * (low / period)) * np.sinc(frequencies / size)
    cell = period / size
    results = Distribution(low + cell * np.arange(size), np.fft.irfft(product, size))
    return results, blur + cell / 100  # for reading between cells
