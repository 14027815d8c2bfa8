"""What a hand costs, in money."""

from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import Number, counted, money_text, parse_money


class Stake(NamedTuple):
    coins: int
    denom: Fraction
    lines: int = 1
    levels: int = 1

    @property
    def bet(self) -> Fraction:
        return self.coins * self.denom * self.lines * self.levels

    def __str__(self) -> str:
        hands = counted(self.levels, "level") if self.levels > 1 else counted(self.lines, "line")
        return (
            f"{counted(self.coins, 'coin')} × {money_text(self.denom)} × {hands} "
            f"= {money_text(self.bet)} a hand"
        )

    def bankroll(self, typed: Number) -> Fraction:
        money = parse_money(typed, "the bankroll")
        if money < self.bet:
            raise VpaError(
                f"a bankroll of {money_text(money)} cannot pay for one hand ({self}). If you typed "
                "a $, the shell may have eaten it and a digit: type the amount bare"
            )
        return money


def parse_denom(typed: Number | None) -> Fraction:
    return Fraction(1) if typed is None else parse_money(typed, "the denomination")
