"""What a round costs in money, and the one rule for what is taken from or added to its pay."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, hint, say
from vpanalyzer.model.feature import Feature
from vpanalyzer.model.meters import Meter
from vpanalyzer.quantities import (
    counted,
    decimal_text,
    money_text,
)
from vpanalyzer.readers.names.feature_names import kind_named
from vpanalyzer.rules.feature_spec import FeatureKind
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import Rule

if TYPE_CHECKING:
    from vpanalyzer.montecarlo.lines import CardGrid

FLOAT_SLACK = 1e-9  # sums of decimal pays are not exact in floats
_ZERO, _ONE = Fraction(0), Fraction(1)

# A round's whole pay per unit of its whole bet: one exact pay, or an array of floats.
RoundPay = TypeVar("RoundPay", Fraction, Array)


class Stake(NamedTuple):
    coins: int
    denom: Fraction = _ONE
    lines: int = 1
    bets: int | Fraction = 1  # on each line, as the feature says
    bet_words: tuple[str, str] = ("", "")  # the coins on each hand of a round, and those hands
    handpay: Fraction | None = None  # a round that pays this much money is paid by hand
    tax: Fraction = _ZERO
    tip: Fraction = _ZERO
    cashback: Fraction = _ZERO
    meters: tuple[Meter, ...] = ()  # whose rises are in the paytable's pays
    grid: "CardGrid | None" = None  # the feature's, with just the lines that are bet on

    @property
    def line_bet(self) -> Fraction:
        """The money that a pay of 1 a coin brings on one line."""
        return self.coins * self.denom

    @property
    def bet(self) -> Fraction:
        """The money that a round costs."""
        return self.line_bet * self.lines * self.bets

    @property
    def steps_per_bet(self) -> int:
        """Whole pays per coin move a bankroll in steps of a round's bet divided by this."""
        return (self.bet / self.line_bet).numerator

    @property
    def deducts(self) -> bool:
        return bool(self.tax or self.tip)

    def __str__(self) -> str:
        parts = [
            f"{self.bet_words[0]} × {money_text(self.denom)} × {self.bet_words[1]} "
            f"= {money_text(self.bet)} a hand"
        ]
        if self.handpay:
            parts.append(f"hand pay from {money_text(self.handpay)}")
        for name, rate in (("tax", self.tax), ("cash back", self.cashback)):
            parts += [f"{name} {decimal_text(100 * rate)}%"] if rate else []
        return "; ".join([*parts, f"tip {money_text(self.tip)}"] if self.tip else parts)

    def is_hand_pay(self, pay: RoundPay) -> Any:
        if self.handpay is None:
            return pay >= np.inf
        limit = self.handpay / self.bet
        return pay >= (limit if isinstance(pay, Fraction) else float(limit) - FLOAT_SLACK)

    def net(self, pay: RoundPay) -> RoundPay:
        """What is left after tax and tip. Cash back is not in it."""
        if not self.deducts:
            return pay
        number: Any = Fraction if isinstance(pay, Fraction) else float
        due: Any = pay * number(self.tax) + number(self.tip / self.bet)
        taken = np.minimum(due, np.asarray(pay))
        left: RoundPay = pay - self.is_hand_pay(pay) * taken
        return left

    def gross(self, net: Fraction, start: Fraction = _ZERO) -> Fraction:
        """The least pay from `start` up that leaves `net` or more. The tax must be under 100%."""
        if not self.is_hand_pay(max(net, start)):
            return max(net, start)
        return max(start, (net + self.tip / self.bet) / (1 - self.tax))

    def in_bets(self, money: Fraction | None) -> float:
        """A limit on a session's money, where None is no limit."""
        return np.inf if money is None else float(money / self.bet)

    def on_all_lines(self, value: Fraction | float) -> float:
        """A hold's value per coin, in money."""
        return float(value * self.line_bet * self.lines)

    def rises(self, meters: Iterable[Meter]) -> float:
        """What those meters have risen by, in bets."""
        return float(sum(meter.rise for meter in meters) * self.line_bet / self.bet)

    def before_tax(self) -> "Stake":
        return self._replace(handpay=None, tax=_ZERO, tip=_ZERO)

    def idle_handpay_notes(self, unchanged: str) -> tuple[str, ...]:
        """For a command that reports no hand pays. `unchanged` ends the sentence."""
        if self.handpay and not self.deducts:
            return (say("with no tax or tip, {handpay=} changes {}.", unchanged),)
        return ()

    def check_bankroll(self, money: Fraction | None) -> None:
        if money is not None and money < self.bet:
            eaten = (
                ". If you typed a $, the shell may have eaten it and a digit: type the amount bare"
            )
            short = f"a bankroll of {money_text(money)} cannot pay for one hand ({self})"
            raise VpaError(short + hint(shell=eaten), blame="bankroll")


def make_stake(game: Paytable, feature: Feature, lines: int, money: Mapping[str, Any]) -> Stake:
    """`money` has the terms that were given, under the names of their fields."""
    if "handpay" not in money and ("tax" in money or "tip" in money):
        raise VpaError(
            say("{tax=} and {tip=} come off hand pays; say where those start with {handpay=}")
        )
    set_at = [each.denom for each in (game.meters, game.money_pays) if each]
    coin = money.get("denom", set_at[0] if set_at else _ONE)
    if any(denom != coin for denom in set_at):
        raise VpaError("the game's meters or pays in money were set at another denomination")
    if (meters := game.meters) and meters.lines not in (None, lines):
        raise VpaError(
            f"a list of {meters.lines} meters is one for each line, but "
            + say("{lines=} is {}; give one meter if the lines share it", lines)
        )
    if (grid := feature.grid) and lines > grid.lines:
        has = counted(grid.lines, "payline")
        raise VpaError(say("this grid has {}, so {lines=} cannot be {}", has, lines))
    return Stake(
        meters=_meters_of(game),
        coins=game.coins,
        lines=lines,
        grid=grid and replace(grid, paylines=grid.paylines[:lines]),
        bets=feature.bets,
        bet_words=_bet_words(kind_named(feature.name), game.coins, lines),
        **{**money, "denom": coin},
    )


def _meters_of(game: Paytable) -> tuple[Meter, ...]:
    return tuple(
        Meter(meter_rows(game, rule), pay - base, line if len(pays) > 1 else None)
        for rule, base, pays in game.readings
        for line, pay in enumerate(pays)
    )


def meter_rows(game: Paytable, rule: Rule) -> tuple[str, ...]:
    """The row, and any in which a feature may keep its dealt hands apart."""
    dealt = rule._replace(dealt=True).name
    return (rule.name,) if dealt in game.pays else (rule.name, dealt)


def _bet_words(kind: FeatureKind, coins: int, lines: int) -> tuple[str, str]:
    hands = counted(kind.bets, kind.bet_on) if kind.bet_on else counted(lines, "line")
    if kind.bet_on and lines > 1:
        hands += f" × {lines} lines"
    return counted(kind.coins_bet(coins), "coin"), hands
