"""What a game of carried multipliers brings after tax, and the risk of playing it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import PlayedRounds
from vpanalyzer.combinatorics import Array
from vpanalyzer.features.carried_multipliers.cabinet import MultiplierSetup
from vpanalyzer.features.carried_multipliers.process import Process
from vpanalyzer.features.carried_multipliers.sampling import SampledRounds, sample_paying_rounds
from vpanalyzer.model.money.sampled_payout import SEED, MeanOf, SampledPayout
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Setup
from vpanalyzer.montecarlo.staged_cabinet import staged
from vpanalyzer.quantities import Estimate

_COVARIANCE_DOUBT = 0.1  # of what tax does to it, which is estimated by a straight line
_LINES_IN_BUDGET = 6e7


class MultiplierPayout(SampledPayout):
    def __init__(self, solution: SolvedHands, process: Process) -> None:
        super().__init__(solution)
        self._process, self._bet = process, float(solution.stake.lines * solution.stake.bets)
        self.seed = None if solution.stake.handpay is None else SEED

    @property
    def rtp_exact(self) -> Fraction | None:
        return None

    @cached_property
    def rtp(self) -> Estimate:
        taken = self._deductions.mean if self._taxes_a_total else Estimate(0.0)
        gross = self._process.mean / self._bet + float(self._stake.cashback)
        return Estimate(gross - taken.value, taken.error + self._process.mean_error / self._bet)

    @property
    def _variance_as_held(self) -> Estimate:
        return Estimate(self._process.variance / self._bet**2)

    @cached_property
    def long_run_variance(self) -> Estimate:
        """A round's variance, and twice its covariance with the worth that it leaves."""
        gross = self._process.long_run_variance - self._process.variance
        net = gross
        if self._taxes_a_total:
            taken, _ = self._sample.mean(self._taken(self._sample) * self._sample.worths_left)
            net = self._kept_share_of_worth * (gross - 2 * taken)
        error = self.variance.error + _COVARIANCE_DOUBT * abs(gross - net) / self._bet**2
        return Estimate(self.variance.value + net / self._bet**2, error)

    @cached_property
    def _kept_share_of_worth(self) -> float:
        """Tax also takes from what multipliers bring: the regression slope of net on gross."""
        process = self._process
        brought = process.with_worth_found - process.mean * process.mean_worth
        if not (self._taxes_a_total and brought):
            return 1.0
        taken, _ = self._sample.mean(self._taken(self._sample) * self._sample.worths_found)
        return 1 - taken / brought

    @cached_property
    def kept_of_first_worth(self) -> float:
        """A first round pays less than the mean. This share of that gap is left after tax."""
        if not (self._taxes_a_total and self._process.mean_worth):
            return 1.0
        first = sample_paying_rounds(self._process, SEED, afresh=True)
        short = self._process.mean - first.mean(first.pays)[0]
        spared = self._bet * self._deductions.mean.value - first.mean(self._taken(first))[0]
        return 1 - spared / short

    @cached_property
    def _sample(self) -> SampledRounds:
        return sample_paying_rounds(self._process, SEED)

    def _taken(self, sample: SampledRounds) -> Array:
        return np.asarray(sample.pays - self._bet * self._stake.net(sample.pays / self._bet))

    def _over_pays(self) -> MeanOf:
        return lambda figure: self._sample.mean(figure(self._sample.pays / self._bet))

    def _over_gains(self, seed: int) -> MeanOf:
        """A round's gain is counted with the worth that it carries."""
        stake, sample = self._stake, sample_paying_rounds(self._process, seed)
        carried = self._kept_share_of_worth * (sample.worths_left - sample.worths_found)
        gains = stake.net(sample.pays / self._bet) + carried / self._bet
        gains += float(stake.cashback) - 1
        return lambda figure: sample.mean(figure(gains))


class DealtRounds(NamedTuple):
    """Rounds for `risk`, played with real cards."""

    setup: MultiplierSetup
    later_stages: tuple[Setup, ...]  # as meters are hit
    process: Process
    kept_of_worth: float  # after tax and tips, as the pays are

    @property
    def stage_count(self) -> int:
        return 1 + len(self.later_stages)

    @property
    def budget(self) -> float:
        return _LINES_IN_BUDGET / (self.setup.lines + 3)  # a deal costs about three lines

    def rounds(self, trips: int, seed: int) -> Iterator[PlayedRounds]:
        cabinet, rng = staged([self.setup, *self.later_stages]).cabinet(), dealer.stream(seed, 0)
        positions, length = np.full(trips, FRESH), max(1, BLOCK // self.setup.lines // trips)
        first = self.setup.cabinet()  # every stage has its codes
        while True:
            codes = cabinet.play(rng, positions, length)
            positions = cabinet.carried(codes[:, length - 1 :: length])
            pays = self.setup.hand_pays.net(cabinet.paid(codes))
            stages, own = np.divmod(codes, len(first.hand_of))
            worths = self.kept_of_worth * self.process.worths_of(first.next_turns(own))
            figures = pays, worths / self.setup.bet, stages[0]
            yield from map(PlayedRounds, *(each.reshape(trips, length).T for each in figures))
