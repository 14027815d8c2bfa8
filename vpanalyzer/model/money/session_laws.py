"""What a session of any length may bring: after tax and tips on hand pays, and before cash back."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import DependentRounds, RoundChain
from vpanalyzer.bankroll.pays import Bounds, Distribution
from vpanalyzer.bankroll.totals import Gains, Runs
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.meters import NO_HITS
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import Estimate

_BLOCK, _BLOCKS = 32, 4  # rounds in a block, and blocks in each sampled trip
_HALF_SAMPLES = 8
_TILTS = 8  # steps of Newton's method


class SessionLaw:
    """Its version 0 is the best. How far the other versions' figures stray is their error."""

    seed: int | None = None  # if it was sampled

    def __init__(self, versions: Sequence[Gains], edge: Estimate | None = None) -> None:
        """The gains are in bets. `edge` is given where every round has that mean."""
        self.doubts, self._edge, self._versions = len(versions) - 1, edge, versions
        self._in_money = cache(lambda gains, bet: Gains(gains.amounts * bet, gains.chances))

    def mean(self, rounds: int) -> Estimate:
        """In bets."""
        if self._edge:
            return Estimate(rounds * self._edge.value, rounds * self._edge.error)
        means = [gains.mean(rounds) for gains in self._versions]
        return Estimate.between(min(means), max(means))

    def runs(self, bet: float, rounds: int, sessions: int, version: int) -> Runs:
        version = 1 + (version - 1) % self.doubts if version and self.doubts else 0
        runs: Runs = Counter()
        for gains, count in self._parts(rounds, version):
            runs.update(self._in_money(gains, bet).played(count, sessions))
        return runs

    def _parts(self, rounds: int, version: int) -> list[tuple[Gains, int]]:
        return [(self._versions[version], rounds)]


class _SampledLaw(SessionLaw):
    """For rounds that can only be dealt. Dealing a whole log many times over would take hours.

    A block of rounds, counted with the worth that it leaves less the worth that it found, is
    uncorrelated with its neighbours. So a session is a short one of its own, which starts afresh
    and gives up what it leaves, with such blocks and single rounds put in. A random half of a
    sample differs from the whole by one standard error, and those halves are the other versions.
    """

    def __init__(self, source: DependentRounds, edge: Estimate, per_bet: int, seed: int) -> None:
        super().__init__(())
        self.seed, self.doubts, self._long_run, self._per_bet = seed, _HALF_SAMPLES, edge, per_bet
        trips, length = int(source.budget) // (_BLOCK * _BLOCKS), _BLOCK * _BLOCKS
        pays, worths = np.zeros((2, length, trips))
        for number, dealt in zip(range(length), source.rounds(trips, seed), strict=False):
            pays[number], worths[number], _ = dealt
        profits = (pays - 1).cumsum(axis=0)
        with_worth = profits + worths
        self._openings, self._left = profits[:_BLOCK].copy(), worths[:_BLOCK].copy()
        self._blocks = np.diff(with_worth[_BLOCK - 1 :: _BLOCK], axis=0)
        self._singles = np.diff(with_worth[-_BLOCK:], axis=0)
        halves = np.random.default_rng(seed).random((_HALF_SAMPLES, trips)) < 0.5
        self._chosen = [np.ones(trips, bool), *halves]
        self._opening, self._middle = cache(self._make_opening), cache(self._make_middle)

    def mean(self, rounds: int) -> Estimate:
        left, (edge, error) = self._left[min(rounds, _BLOCK) - 1], self._long_run
        doubt = float(left.std()) / len(left) ** 0.5
        return Estimate(rounds * edge - float(left.mean()), rounds * error + doubt)

    def _parts(self, rounds: int, version: int) -> list[tuple[Gains, int]]:
        opening = min(rounds, _BLOCK)
        middle = zip(self._middle(version), divmod(rounds - opening, _BLOCK), strict=True)
        return [(self._opening(opening, version), 1), *(part for part in middle if part[1])]

    def _make_opening(self, rounds: int, version: int) -> Gains:
        return self._tilted(self._openings[rounds - 1], version, self.mean(rounds).value)

    def _make_middle(self, version: int) -> tuple[Gains, Gains]:
        edge = self._long_run.value
        blocks = self._tilted(self._blocks, version, _BLOCK * edge)
        return blocks, self._tilted(self._singles, version, edge)

    def _tilted(self, sample: Array, version: int, mean: float) -> Gains:
        """Weighted to have the mean that is known, so that its luck in royals is not multiplied."""
        steps = np.rint(sample[..., self._chosen[version]] * self._per_bet)
        steps, counts = np.unique(steps, return_counts=True)
        amounts, chances = steps / self._per_bet, counts / counts.sum()
        gaps = amounts - mean
        for _ in range(_TILTS):
            chances *= np.exp((-gaps * (chances @ gaps) / (chances @ gaps**2)).clip(-1, 1))
        return Gains.independent(amounts, chances)


def session_law(solution: Solution, seed: int) -> SessionLaw:
    payout, stake = solution.payout, solution.stake
    is_dependent = solution.graph.carries_over
    rounds = solution.dependent_rounds({NO_HITS: solution}) if is_dependent else payout.net_pays
    edge = Estimate(payout.edge - float(stake.cashback), payout.rtp.error)
    if isinstance(rounds, Bounds):
        sides = [rounds.low] if rounds.exact else [Distribution(*np.hstack(rounds)), *rounds]
        return SessionLaw([Gains.independent(pays - 1, chances) for pays, chances in sides], edge)
    if isinstance(rounds, RoundChain):
        pays, places = np.unique(rounds.pays, return_inverse=True)
        chances = np.zeros((len(pays), len(rounds.worths), len(rounds.worths)))
        np.add.at(chances, (places, rounds.starts, rounds.ends), rounds.chances)
        return SessionLaw([Gains(pays - 1, chances)])
    return _SampledLaw(rounds, edge, stake.steps_per_bet, seed)


def hits_of(solution: Solution, rows: Sequence[int]) -> Gains:
    """How many lines of a round end in those rows: its generating function's coefficients."""
    size = solution.stake.lines * solution.graph.most_hands + 1
    roots = np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size)
    is_counted, anyhow = (
        np.isin(range(len(solution.machine.rows)), rows),
        solution.meters.missing(()),
    )
    transform = [solution.round_transform(np.where(is_counted, z, 1), anyhow) for z in roots]
    return Gains(np.arange(size), np.fft.irfft(transform, size, axis=0))
