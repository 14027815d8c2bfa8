"""What a round really brings a player: all its hands, less tax and tips, plus cash back."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from vpanalyzer.model.meters import NO_HITS
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.stake import FLOAT_SLACK
from vpanalyzer.quantities import Estimate

# Distributions are imported where they are used: most returns need none.
if TYPE_CHECKING:
    from vpanalyzer.bankroll.endless_play import RuinLaw
    from vpanalyzer.bankroll.pays import Bounds
    from vpanalyzer.model.money.deductions import Deductions


class VarianceParts(NamedTuple):
    deal: Fraction  # the variance of a deal's EV, which is also the covariance of two lines
    draw: Fraction


class Payout:
    """Per unit of a round's whole bet. Only the return counts the cash back."""

    seed: int | None = None  # where the deductions had to be sampled

    def __init__(self, solution: SolvedHands) -> None:
        self._solution, self._stake = solution, solution.stake
        # Tax on the total of several hands is known only from that total's distribution.
        self._taxes_a_total = solution.stake.deducts and not solution.nets_each_hand

    @property
    def notes(self) -> tuple[str, ...]:
        """Those that bear on the variance and the risk, and on no hold."""
        return ()

    @property
    def rtp_exact(self) -> Fraction | None:
        return None if self._taxes_a_total else self._solution.kept_rtp + self._stake.cashback

    @property
    def rtp(self) -> Estimate:
        if self.rtp_exact is not None:
            return Estimate(float(self.rtp_exact))
        taken = self._deductions.mean
        gross = float(self._solution.gross_rtp + self._stake.cashback)
        return Estimate(gross - taken.value, taken.error + FLOAT_SLACK)

    @property
    def edge(self) -> float:
        """The return less 1, rounded once. Its error is the return's."""
        return self.rtp.value - 1 if self.rtp_exact is None else float(self.rtp_exact - 1)

    @cached_property
    def variance(self) -> Estimate:
        as_held = self._variance_as_held
        if not self._taxes_a_total:
            return as_held
        gross, (_, taken, square, _) = float(self._solution.gross_rtp), self._deductions
        net = gross - taken.value
        value = max(0.0, as_held.value + gross**2 - square.value - net**2)
        error = square.error + (2 * abs(net) + taken.error) * taken.error
        return Estimate(value, as_held.error + error)

    @property
    def _variance_as_held(self) -> Estimate:
        one_line = self._solution.chain.variance / self._stake.bets**2
        return Estimate(float(one_line if self._stake.lines == 1 else sum(self._parts)))

    @property
    def long_run_variance(self) -> Estimate:
        if not self._solution.graph.carries_over:
            return self.variance
        return Estimate(float(self._solution.chain.long_run_variance / self._stake.bets**2))

    @property
    def variance_parts(self) -> VarianceParts | None:
        """None unless a round is one deal, whose lines are each paid for themselves."""
        is_one_deal = len(self._solution.graph.turns_at) == 1
        return self._parts if is_one_deal and not self._taxes_a_total else None

    @cached_property
    def _parts(self) -> VarianceParts:
        solution, stake = self._solution, self._stake
        if solution.meters and stake.lines > 1:
            from vpanalyzer.model.money.round_pays import mean_squares

            of_deal, of_round = map(Fraction, mean_squares(solution))
            return VarianceParts(of_deal - solution.gross_rtp**2, of_round - of_deal)
        mean_square = sum(
            (
                turn.chance * play.mean_of(lambda ev: ev * ev, turn.means(solution.kept))
                for turn, play in solution.plays.items()
            ),
            Fraction(0),
        )
        deal = mean_square - solution.chain.mean**2
        draw = (solution.chain.variance - deal) / stake.lines
        return VarianceParts(deal / stake.bets**2, draw / stake.bets**2)

    @property
    def hand_pay_chance(self) -> Estimate | None:
        return None if self._stake.handpay is None else self._deductions.chance

    @property
    def paid_by_hand(self) -> Estimate:
        """The part of the machine's return that comes as hand pays."""
        return self._deductions.paid

    @cached_property
    def net_pays(self) -> Bounds:
        from vpanalyzer.model.money.round_pays import round_pays

        return round_pays(self._solution).net(self._stake)

    def ruin_law(self, seed: int) -> RuinLaw:
        from vpanalyzer.bankroll.endless_play import dependent_ruin_law, ruin_law
        from vpanalyzer.model.money.round_pays import round_chain

        cashback = float(self._stake.cashback)
        if self._solution.graph.carries_over:
            return dependent_ruin_law(round_chain({NO_HITS: self._solution}), cashback, self.edge)
        return ruin_law(self.net_pays, cashback)

    @cached_property
    def _deductions(self) -> Deductions:
        from vpanalyzer.model.money.deductions import deductions

        return deductions(self._solution)
