"""One row of a scenario at any pay per coin, and the pay at which the game breaks even."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.model.meters import MeteredRow
from vpanalyzer.model.money.payout import Payout
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake
from vpanalyzer.quantities import money_text
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN

_MOST_ROUNDS = 100
_DECIMALS = 6  # of a pay, where the solution is in floats
_CENT = Fraction(1, 100)


class BreakEven(NamedTuple):
    pay: Fraction  # per coin
    error: float | None = None  # in money; None where the pay is exact
    notes: tuple[str, ...] = ()


class RisingMeter:
    def __init__(self, scenario: Scenario, rule: Rule) -> None:
        self._scenario, self._rule, self._stake = scenario, rule, scenario.stake

    def at(self, pay: Fraction) -> Solution:
        return self._scenario.with_meter(self._rule, pay).solve()

    def row_in(self, solution: Solution) -> MeteredRow:
        """Rows of equal standing are listed by pay, so the row's place can move with the meter."""
        return solution.meters.row_named(self._rule.name)

    def gain_per_unit(self, solution: Solution) -> Fraction:
        return solution.gain_per_unit(self.row_in(solution))

    def break_even(self, now: Fraction, base: Fraction) -> BreakEven:
        """The search starts at `now`. The meter cannot be under `base`."""
        solution, feature = self._scenario.solve(), self._scenario.feature
        if self._scenario.is_set_by_feature(self._rule):
            raise VpaError(f"{feature.title} sets the pay of {self._rule.name}, so it has no meter")
        if not self._stake.deducts and not solution.is_exact:
            return BreakEven(self._exact_break_even(now), error=float(_CENT))
        if not self._stake.deducts or solution.is_plain_hand:
            return self._past_the_tax(self._exact_break_even(now), base)
        untaxed = RisingMeter(self._scenario.before_tax(), self._rule)
        return self._searched_break_even(untaxed._exact_break_even(now), base)

    def _exact_break_even(self, pay: Fraction) -> Fraction:
        """Newton's method, in fractions.

        With fixed holds the return is a straight line in what the row nets, and the best return is
        the upper edge of all such lines. So moving to where the present holds break even, and
        solving again, ends on the exact point after a few rounds.
        """
        stake, name = self._stake, self._rule.name
        tried: set[Fraction] = set()
        while pay not in tried and len(tried) < _MOST_ROUNDS:
            tried.add(pay)
            solution = self.at(pay)
            short = 1 - stake.cashback - solution.kept_rtp
            slope = self.gain_per_unit(solution)
            if not slope and short <= 0:
                return Fraction(0)
            if not slope:
                pay = Fraction(MOST_PER_COIN)
                continue
            needed = max(Fraction(0), stake.net(pay) + short / slope)
            if not solution.is_exact:
                needed = round(needed, _DECIMALS)
            if stake.tax == 1 and stake.is_hand_pay(needed):
                raise self._all_taxed()
            # A feature may reward any win, so that the least pay above 0 is enough and 0 is not.
            if stake.gross(needed) == pay or (needed == 0 and 0 in tried):
                return stake.gross(needed)
            pay = min(stake.gross(needed), Fraction(MOST_PER_COIN))
        if not slope:
            raise VpaError(f"{name} can never break even: no hand is ever paid by that row")
        raise self._out_of_reach()

    def _past_the_tax(self, even: Fraction, base: Fraction) -> BreakEven:
        """A meter that breaks even under the hand pay's limit can fall behind on passing it."""
        stake = self._stake
        if stake.handpay is None or not stake.deducts or stake.is_hand_pay(even):
            return BreakEven(even)
        taxed_from = max(base, stake.handpay / stake.bet)
        if stake.net(taxed_from) >= even:
            return BreakEven(even)
        again = None if stake.tax == 1 else stake.gross(even, taxed_from)
        if taxed_from > base:
            until = "up" if again is None else f"to {float(again * stake.bet):,.2f}"
            note = (
                f"from {money_text(stake.handpay)} {until}, what comes off the hand pay puts the "
                "return back under 100%."
            )
            return BreakEven(even, notes=(note,))
        if again is None:
            raise self._all_taxed()
        return BreakEven(again)

    def _searched_break_even(self, untaxed: Fraction, base: Fraction) -> BreakEven:
        """Where tax comes off a total, the return has no formula: search for the meter in cents.

        The return drops wherever another sort of hit becomes a hand pay, so it can cross 100%
        several times. Climbing from below, in steps too short to jump a crossing, finds the first.
        """
        stake, search = self._stake, _CentSearch(self, self._stake)
        cents, reset = (ceil(pay * stake.line_bet / _CENT) for pay in (untaxed, base))
        if cents < reset and search.edge(reset) < 0:
            cents = reset
        behind = cents
        while search.edge(cents) < 0:
            if stake.tax == 1 and search.is_always_taxed(cents):
                raise self._all_taxed()
            behind, cents = cents, search.next_try(cents)
            if search.pay(cents) > MOST_PER_COIN:
                raise self._out_of_reach()
        cents = search.least_ahead(behind, cents)
        note = (
            "as the meter rises further, more of its hits become hand pays, which can put the "
            "return back under 100% for a while."
        )
        notes = () if search.is_always_taxed(max(cents, reset)) else (note,)
        return BreakEven(search.pay(cents), search.error(cents), notes)

    def _all_taxed(self) -> VpaError:
        return VpaError(f"{self._rule.name} can never break even: the tax takes all of it")

    def _out_of_reach(self) -> VpaError:
        name = self._rule.name
        return VpaError(f"{name} cannot break even at any pay up to {MOST_PER_COIN:,} a coin")


class _CentSearch:
    """The edge at meters of whole cents. Each costs a whole distribution, so few are tried."""

    def __init__(self, meter: RisingMeter, stake: Stake) -> None:
        self._meter, self._stake = meter, stake
        self._payouts: dict[int, Payout] = {}

    def pay(self, cents: int) -> Fraction:
        return cents * _CENT / self._stake.line_bet

    def _payout(self, cents: int) -> Payout:
        if cents not in self._payouts:
            self._payouts[cents] = self._meter.at(self.pay(cents)).payout
        return self._payouts[cents]

    def edge(self, cents: int) -> float:
        return self._payout(cents).edge

    def is_always_taxed(self, cents: int) -> bool:
        return self._stake.handpay is not None and cents * _CENT >= self._stake.handpay

    def _gain_per_cent(self, cents: int, *, taxed: bool) -> float:
        solution = self._meter.at(self.pay(cents))
        gain = self._meter.gain_per_unit(solution) * self.pay(1)
        return float(gain * (1 - self._stake.tax) if taxed else gain)

    def next_try(self, cents: int) -> int:
        """Where the game would break even if the return rose as fast as it can from here."""
        gain = self._gain_per_cent(cents, taxed=self.is_always_taxed(cents))
        return cents + max(1, ceil(-self.edge(cents) / gain) if gain else cents)

    def least_ahead(self, behind: int, ahead: int) -> int:
        """False position, which needs few steps because the return is nearly a straight line."""
        if self.edge(behind) >= 0:
            return behind
        steps = 0
        while ahead - behind > 1 and self.edge(ahead) > self._payout(ahead).rtp.error:
            steps += 1
            share = self.edge(behind) / (self.edge(behind) - self.edge(ahead))
            # A jump inside the bracket would stall it, so every third step halves instead.
            guess = behind + round((ahead - behind) * (share if steps % 3 else 0.5))
            guess = min(max(guess, behind + 1), ahead - 1)
            behind, ahead = (guess, ahead) if self.edge(guess) < 0 else (behind, guess)
        return ahead

    def error(self, cents: int) -> float:
        """In money: one cent, and what the error of any return tried could move the meter by."""
        gain = self._gain_per_cent(cents, taxed=self._stake.tax < 1)
        doubt = max(payout.rtp.error for payout in self._payouts.values())
        return float(_CENT) * (1 + (2 * doubt / gain if gain else 0))
