"""A pay as people type it: per coin, for the whole bet, in money, or as a bonus."""

import re
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, hint, quoted, say
from vpanalyzer.quantities import (
    DOTTED_THOUSANDS,
    Number,
    counted,
    decimal_text,
    money_text,
    parse_money,
)
from vpanalyzer.rules.schedule import MOST_PER_COIN, USUAL_COINS, parse_pay
from vpanalyzer.rules.spelling import Rewrites, rewritten

_LEAST_JACKPOT = 100  # pays per coin from which people quote the whole bet's pay by mistake
_CURRENCY = r"[$€£¥]|usd|eur|gbp|cad|aud|dollars?|euros?|pounds?"
_CENTS = r".*\d ?(?:¢|cents?)|[\d.]{1,3} ?c"  # 4000c may be coins
_UNITS = {
    "x": r"(.+?)\s*[x×]|[x×*]\s*(.+)",  # 2x or x2
    "/coin": r"(.+?)\s*(?:/|\ba |\bper )\s*(?:coin|credit)",  # 4000/coin or 4000 a coin
    "coins": r"(.*?)\s*(?:coins?|credits?|cr)",  # 4000 coins, for the whole bet
    # $25, +$25, 25 dollars or 50c, for the whole bet
    "money": rf"\+?\s*(?:{_CURRENCY})\s*(.+)|\+?(.*\d)\s*(?:{_CURRENCY})|\+?({_CENTS})",
}
_THOUSANDS = r"(?i)(?<![\d.,])(\d{1,9}(?:\.\d{1,3})?)k(?=\b|c)"  # 5.2k or 5.2kcoins
_PLAINER: Rewrites = (
    (_THOUSANDS, lambda found: str(Fraction(found[1]) * 1000)),
    (r"^\+(\d{1,4}) ?%$", lambda found: f"{(100 + int(found[1])) / 100}x"),
    (r"(?i) for 1$", "/coin"),
)
_PAY_LIKE_FACTOR, _MOST_FACTOR = 5, 10


class PayForm(NamedTuple):
    """What stands around a typed pay's number: a plus sign, a unit, both or neither."""

    is_added: bool = False
    unit: str = ""  # a key of _UNITS

    @property
    def bonus(self) -> str:
        """The word for what it does to the old pay; empty if it replaces that."""
        return "times" if self.unit == "x" else "plus" if self.is_added else ""

    def amount(self, number: object, coins: int) -> Fraction:
        """The typed number, in its own unit."""
        dotted = re.search(DOTTED_THOUSANDS, str(number))
        # 47.125 is a pay, but nobody ends its decimals with a 0.
        if dotted and isinstance(number, str) and (self.unit == "money" or dotted[0][-1] == "0"):
            raise VpaError(f"{quoted(dotted[0])} is unclear; write thousands with no point")
        if self.unit != "money":
            return parse_pay(number, coins if self.unit == "coins" else 1)
        return parse_money(number, "the pay", may_be_zero=True)

    def per_coin(self, amount: Fraction, coins: int, denom: Fraction | None) -> Fraction:
        if self.unit != "money":
            return amount / coins if self.unit == "coins" else amount
        if denom is None:
            raise VpaError(say("this pay is in money, so it needs {denom=}, the value of a coin"))
        if amount > MOST_PER_COIN * coins * denom:
            raise VpaError(f"a pay cannot be over {MOST_PER_COIN:,} per coin")
        return amount / (coins * denom)

    def applied(self, amount: Fraction, old: Fraction) -> Fraction:
        """The new pay per coin, from an amount per coin or a factor."""
        return {"times": old * amount, "plus": old + amount, "": amount}[self.bonus]


PER_COIN = PayForm(unit="/coin")


def split_pay(typed: object) -> tuple[object, PayForm]:
    """The number and the form of a pay such as 976, "4000coins", "+100", "+$25" or "2x"."""
    if not isinstance(typed, str):  # a program's number, such as a pay from another table
        return typed, PER_COIN
    text = rewritten(typed.strip(), _PLAINER)
    for unit, pattern in _UNITS.items():
        if found := re.fullmatch(pattern, text, re.IGNORECASE):
            number = found[found.lastindex or 0]
            return number, PayForm("+" in (text[:1], number[:1]), unit)
    return text, PayForm(text.startswith("+"))


def read_pay(
    typed: Number, coins: int, denom: Fraction | None
) -> tuple[Fraction, PayForm, tuple[str, ...]]:
    """The amount per coin or the factor, its form, and how any money was counted."""
    number, form = split_pay(typed)
    amount = form.amount(number, coins)
    per_coin = form.per_coin(amount, coins, denom)
    if denom is None or (form.unit != "money" and form != PayForm(is_added=True)):
        return per_coin, form, ()
    money = money_text(per_coin * coins * denom)
    bet = f"a line's bet of {counted(coins, 'coin')} of {money_text(denom)}"
    if form.unit:
        return per_coin, form, (f"{money} in money is {decimal_text(per_coin)} a coin, on {bet}.",)
    # A shell makes +5 of "+$25", and leaves no trace.
    eaten = hint(shell=" For money, write it like +25usd: a shell eats a $ and a digit.")
    return per_coin, form, (f"{typed} is for each coin, and so {money} on {bet}." + eaten,)


def needs_unit(pay: Fraction, usual: Fraction, coins: int) -> bool:
    """Whether it may be meant for the whole bet: a player's royal of 4000 is 800 a coin."""
    if usual >= _LEAST_JACKPOT:
        return coins > 1 and pay >= usual * coins
    # A full house of 40 is the 8 of another machine's glass, but quads of 80 are a real pay.
    return pay % coins == 0 and usual * 10 / 3 <= pay <= usual * coins * 3 / 2 and pay > 0


def refuse_other_reach(name: str, *, has_wilds: bool) -> None:
    """For a bonus. These words do not change a row, but would change which hands get it."""
    words = r"\bothers?\b|(?:no|without|w/o) kicker" + r"|any royal" * has_wilds
    if found := re.search(words, name.lower()):
        raise VpaError(f"a bonus cannot follow {quoted(found[0])}; give each row's whole new pay")


def refuse_unclear_unit(amount: Fraction, form: PayForm, usual: Fraction, coins: int) -> None:
    """Players also write a flush's pay of 7 a coin as `7x`, or as `7 coins`."""
    number = amount * coins if form.unit == "coins" else amount
    is_like_pay = usual / 2 <= number <= usual * 3 / 2 and number >= _PAY_LIKE_FACTOR
    is_odd_factor = form.unit == "x" and (is_like_pay or number > _MOST_FACTOR or form.is_added)
    is_odd_total = form == PayForm(unit="coins") and coins == USUAL_COINS and number % coins
    if is_odd_factor or (is_odd_total and is_like_pay):
        text = decimal_text(number, grouped=False)
        raise VpaError(f"{text} may be its pay for each coin. Give the new pay, like '{text}/coin'")


def refuse_unclear_pay(typed: object, pay: Fraction, usual: Fraction, coins: int) -> None:
    if needs_unit(pay, usual, coins):
        text = str(typed).strip()
        raise VpaError(
            f"{decimal_text(pay)} may be the pay for all {coins} coins or for each. "
            f"Write {quoted(f'{text}coins')} for the whole bet, or {quoted(f'{text}/coin')}"
        )
