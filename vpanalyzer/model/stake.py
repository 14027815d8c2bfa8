"""What a hand costs in money, and what is taken from or added to its pays."""

from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import (
    Number,
    counted,
    decimal_text,
    money_text,
    parse_money,
    parse_rate,
)
from vpanalyzer.rules.paytable import Paytable, meters_of

USUAL_SPEED = 600


class Stake(NamedTuple):
    coins: int
    denom: Fraction
    lines: int = 1
    levels: int = 1
    handpay: Fraction | None = None  # a deal that pays this much in all is paid by hand
    tax: Fraction = Fraction(0)
    tip: Fraction = Fraction(0)
    cashback: Fraction = Fraction(0)

    @property
    def bet(self) -> Fraction:
        return self.coins * self.denom * self.lines * self.levels

    @property
    def deducts(self) -> bool:
        return bool(self.tax or self.tip)

    def __str__(self) -> str:
        hands = counted(self.levels, "level") if self.levels > 1 else counted(self.lines, "line")
        parts = [
            f"{counted(self.coins, 'coin')} × {money_text(self.denom)} × {hands} "
            f"= {money_text(self.bet)} a hand"
        ]
        if self.handpay:
            parts.append(f"hand pay from {money_text(self.handpay)}")
        for name, rate in (("tax", self.tax), ("cash back", self.cashback)):
            parts += [f"{name} {decimal_text(100 * rate)}%"] if rate else []
        return "; ".join([*parts, f"tip {money_text(self.tip)}"] if self.tip else parts)

    def is_hand_pay(self, pay: Fraction) -> bool:
        return self.handpay is not None and pay * self.bet >= self.handpay

    def net(self, pay: Fraction) -> Fraction:
        """What is left of a deal's whole pay, both per unit bet. Cash back is not in it."""
        if not self.is_hand_pay(pay):
            return pay
        return max(Fraction(0), pay * (1 - self.tax) - self.tip / self.bet)

    def gross(self, net: Fraction, start: Fraction = Fraction(0)) -> Fraction:
        """The least pay from `start` up that leaves `net` or more. The tax must be under 100%."""
        if not self.is_hand_pay(max(net, start)):
            return max(net, start)
        return max(start, (net + self.tip / self.bet) / (1 - self.tax))

    def bankroll(self, typed: Number) -> Fraction:
        money = parse_money(typed, "the bankroll")
        if money < self.bet:
            raise VpaError(
                f"a bankroll of {money_text(money)} cannot pay for one hand ({self}). If you typed "
                "a $, the shell may have eaten it and a digit: type the amount bare"
            )
        return money


def parse_stake(
    game: Paytable,
    denom: Number | None,
    handpay: Number | None,
    tax: Number | None,
    tip: Number | None,
    cashback: Number | None,
    *,
    lines: int = 1,
    levels: int = 1,
) -> Stake:
    if handpay is None and (tax is not None or tip is not None):
        raise VpaError("--tax and --tip come off hand pays; say where those start with --handpay")
    if handpay is not None and levels > 1:
        raise VpaError("hand pays are not solved for Multi-Strike; drop --handpay")
    meters = meters_of(game)
    coin = (meters and meters.denom) if denom is None else parse_money(denom, "the denomination")
    if meters and meters.denom != coin:
        raise VpaError("the game's meters were set at another denomination")
    return Stake(
        game.coins,
        coin or Fraction(1),
        lines,
        levels,
        None if handpay is None else parse_money(handpay, "the hand pay"),
        parse_rate(tax or 0, "the tax"),
        parse_money(tip or 0, "the tip", may_be_zero=True),
        parse_rate(cashback or 0, "the cash back"),
    )
