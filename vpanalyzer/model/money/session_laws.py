"""What a session of any length may bring: after tax and tips on hand pays, and before cash back."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import ceil

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import DependentRounds, RoundChain
from vpanalyzer.bankroll.totals import Gains, Runs
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.model.money.meter_stages import MeterStages
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import Estimate

_BLOCK, _LONGEST_OPENING = 128, 384  # rounds
_HALF_SAMPLES = 8
_TILTS = 8  # steps of Newton's method
_FEWEST_TRIPS, _MOST_TRIPS, _LONGEST_DEALT = 400, 100_000, 50_000
_MOST_POSITIONS, _MOST_CHANCES = 128, 10**7


class SessionLaw:
    """Its version 0 is the best. How far the other versions' figures stray is their error."""

    seed: int | None = None  # if it was sampled
    unseen = 0.0  # a chance so small that its sample may have missed it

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

    A short session is dealt whole, as is one with a meter. A longer one is such an opening with
    blocks put in, each counted with the worth that it leaves less the worth that it found. That
    makes them uncorrelated but not independent: only after a win is there worth to lose. Each seam
    so drops a little skew, and blocks are long to keep that well under the sample's error.

    A random half of a sample differs from the whole by one standard error, and those halves are the
    other versions.
    """

    def __init__(
        self,
        source: DependentRounds,
        today: Solution,
        edges: list[Estimate],
        longest: int,
        seed: int,
    ) -> None:
        """`edges` has one for each stage."""
        super().__init__(())
        stake, per_bet = today.stake, today.stake.steps_per_bet
        # Each row's pay on one line, in bets, and how often a round has it.
        line_share = float(stake.line_bet / stake.bet)
        self._prizes = stake.net(line_share * np.array(today.machine.pays, float))
        self._prize_rates = stake.lines * np.array(today.row_hits, float)
        self.seed, self.doubts, self._edges, self._per_bet = seed, _HALF_SAMPLES, edges, per_bet
        length = min(longest, _LONGEST_OPENING) if len(edges) == 1 else longest
        if length > _LONGEST_DEALT:
            raise VpaError(
                f"with a meter, a session of this game has at most {_LONGEST_DEALT:,} hands"
            )
        trips = int(np.clip(source.budget // length, _FEWEST_TRIPS, _MOST_TRIPS))
        self.unseen = 1 / trips
        self._openings, self._means = np.zeros((length, trips), np.float32), list[Estimate]()
        (profit, due), with_worth = np.zeros((2, trips)), []
        edge_in, doubt = np.array(edges)[:, 0], max(edge.error for edge in edges)
        for number, dealt in zip(range(length), source.rounds(trips, seed), strict=False):
            profit += dealt.pays - 1
            # By Wald's identity, which a sample's luck in royals hardly moves.
            due += edge_in[dealt.stages]
            kept = due - dealt.worths
            error = (number + 1) * doubt + float(kept.std()) / trips**0.5
            self._means.append(Estimate(float(kept.mean()), error))
            self._openings[number] = (profit * per_bet).round(6)
            if (number + 1) % _BLOCK == 0 and longest > length:
                with_worth.append(profit + dealt.worths)
        # A block is so spread out that rounding it to the nearest step does no harm.
        self._blocks = np.rint(np.diff(with_worth, axis=0) * per_bet)
        halves = np.random.default_rng(seed).random((_HALF_SAMPLES, trips)) < 0.5
        self._chosen = [np.ones(trips, bool), *halves]
        self._opening, self._block = cache(self._make_opening), cache(self._make_block)

    def mean(self, rounds: int) -> Estimate:
        opening = min(rounds, len(self._openings))
        (mean, error), (edge, doubt) = self._means[opening - 1], self._edges[0]
        return Estimate(mean + (rounds - opening) * edge, error + (rounds - opening) * doubt)

    def _parts(self, rounds: int, version: int) -> list[tuple[Gains, int]]:
        blocks = max(0, ceil((rounds - len(self._openings)) / _BLOCK))
        opening = self._opening(rounds - blocks * _BLOCK, version), 1
        return [opening, (self._block(version), blocks)] if blocks else [opening]

    def _make_opening(self, rounds: int, version: int) -> Gains:
        return self._tilted(self._openings[rounds - 1], rounds, version, *self.mean(rounds))

    def _make_block(self, version: int) -> Gains:
        edge, doubt = self._edges[0]
        return self._tilted(self._blocks, _BLOCK, version, _BLOCK * edge, _BLOCK * doubt)

    def _tilted(self, sample: Array, rounds: int, version: int, mean: float, error: float) -> Gains:
        """Weighted to have the mean that is known, so that its luck in royals is not multiplied.

        `sample` is in steps, which tax or a meter may split. The other versions stray in turn down
        and up, both in rounding those and by the error of the mean.
        """
        exact = sample[..., self._chosen[version]].astype(float)
        steps = np.rint(exact)
        if version:
            steps, sign = (np.floor(exact), -1) if version % 2 else (np.ceil(exact), 1)
            mean += sign * error + (steps - exact).mean() / self._per_bet
        steps, counts = np.unique(steps, return_counts=True)
        # A jackpot that the sample missed is put in, or its worth would be spread over small wins.
        missed = (self._prizes - rounds > steps[-1] / self._per_bet + 1) & (self._prize_rates > 0)
        steps = np.append(steps, np.rint((self._prizes[missed] + mean) * self._per_bet))
        chances = np.append(counts / counts.sum(), rounds * self._prize_rates[missed])
        amounts = steps / self._per_bet
        gaps = amounts - mean
        for _ in range(_TILTS):
            chances *= np.exp((-gaps * (chances @ gaps) / (chances @ gaps**2)).clip(-1, 1))
        return Gains.independent(amounts, chances)


def session_law(scenario: Scenario, longest: int, seed: int) -> SessionLaw:
    """For sessions of up to `longest` rounds, in each of which a meter pays once."""
    stages, stake = MeterStages(scenario), scenario.stake
    rounds = stages.trip_rounds()
    payouts = [solution.payout for solution in stages.solutions.values()]
    edges = [Estimate(each.edge - float(stake.cashback), each.rtp.error) for each in payouts]
    if isinstance(rounds, RoundChain):
        return SessionLaw([_gains_of([rounds])])
    if isinstance(rounds, DependentRounds):
        return _SampledLaw(rounds, scenario.solve(), edges, longest, seed)
    sides = list(map(RoundChain.of, rounds))
    bounds = [_gains_of([side]) for side in sides if len(sides) > 1]
    return SessionLaw([_gains_of(sides), *bounds], None if stake.meters else edges[0])


def _gains_of(chains: Sequence[RoundChain]) -> Gains:
    """An even mixture of them."""
    starts, ends, pays, shares, *_ = map(np.concatenate, zip(*chains, strict=True))
    pays, places = np.unique(pays, return_inverse=True)
    size = len(chains[0].worths)
    if size > _MOST_POSITIONS or len(pays) * size**2 > _MOST_CHANCES:
        raise VpaError("a log cannot follow so many meters on this game; leave out the smallest")
    chances = np.zeros((len(pays), size, size))
    np.add.at(chances, (places, starts, ends), shares)
    return Gains(pays - 1, chances / chances.sum(axis=(0, 2), keepdims=True))


def hits_of(scenario: Scenario, rows: Sequence[str]) -> Gains:
    """How many lines of a round end in those rows: its generating function's coefficients."""
    size = scenario.stake.lines * scenario.solve().graph.most_hands + 1
    stages, roots = MeterStages(scenario), np.exp(-2j * np.pi * np.arange(size // 2 + 1) / size)
    transform = [stages.round_transform(rows, root) for root in roots]
    return Gains(np.arange(size), np.fft.irfft(transform, size, axis=0))
