"""Hand pays and ruin, where the distribution of a round's pay can only be sampled."""

from collections.abc import Callable
from functools import cached_property
from math import inf

from vpanalyzer.bankroll.endless_play import RuinLaw, sampled_ruin_law
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.money.deductions import Deductions
from vpanalyzer.model.money.payout import Payout
from vpanalyzer.quantities import Estimate

SEED = 1  # fixed, so that every command gives the same figure for the same game
STANDARD_ERRORS = 4  # in the bound on a sampled figure

Figure = Callable[[Array], Array]
MeanOf = Callable[[Figure], tuple[float, float]]  # a figure's mean, and its standard error


class SampledPayout(Payout):
    variance_parts = None

    def _over_pays(self) -> MeanOf:
        """For figures of a round's gross pay."""
        raise NotImplementedError

    def _over_gains(self, seed: int) -> MeanOf:
        """For figures of what a round adds to the bankroll."""
        raise NotImplementedError

    @cached_property
    def _deductions(self) -> Deductions:
        net, by_hand = self._stake.net, self._stake.is_hand_pay
        figures: tuple[Figure, ...] = (
            by_hand,
            lambda gross: gross - net(gross),
            lambda gross: gross**2 - net(gross) ** 2,
            lambda gross: by_hand(gross) * gross,
        )
        means = map(self._over_pays(), figures)
        return Deductions(*(Estimate(mean, STANDARD_ERRORS * error) for mean, error in means))

    def ruin_law(self, seed: int) -> RuinLaw:
        if self.edge <= 0 or self._stake.cashback >= 1:
            rate = 0.0 if self.edge <= 0 else inf
            return RuinLaw(rate, rate, is_exact=True)
        variance = self.long_run_variance
        return sampled_ruin_law(
            Estimate(self.edge, self.rtp.error / STANDARD_ERRORS),
            Estimate(variance.value, variance.error / STANDARD_ERRORS),
            self._over_gains(seed),
        )
