"""A tournament's scores and prizes, as people type them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import Number, parse_count, parse_money

Prizes = str | Number | Iterable[Number]

_MOST_PRIZES = 1000


def parse_coins(typed: Number, what: str, *, may_be_zero: bool = False) -> Fraction:
    if re.search(r"(?i)[$€£¥¢]|\dc$|cents?$", str(typed)):
        raise VpaError(f"{what} is in coins, and not in money: {quoted(typed)}")
    number = (
        re.sub(r"(?i)\s*(?:coins?|credits?|points?)$", "", typed)
        if isinstance(typed, str)
        else typed
    )
    return parse_money(number, what, may_be_zero=may_be_zero)


def parse_prizes(typed: Prizes) -> tuple[Fraction, ...]:
    """Like "1000,500,50x7". A comma before three digits that start with 0 groups thousands."""
    if isinstance(typed, str):
        text = re.sub(r"\s*([x×*])\s*", r"\1", typed.strip(), flags=re.IGNORECASE)
        has_spaces = re.search(r"[\s;/]", text)
        typed = re.split(r",?[\s;/]+" if has_spaces else r",(?!0\d\d\b)", text)
    prizes: list[Fraction] = []
    for each in typed if isinstance(typed, Iterable) and not isinstance(typed, bytes) else [typed]:
        amount, *times = (
            re.split(r"(?i)[x×*]", each, maxsplit=1) if isinstance(each, str) else [each]
        )
        count = parse_count(times[0], "the number of a prize", 1, _MOST_PRIZES) if times else 1
        prizes += [parse_money(amount, "a prize")] * count
        if len(prizes) > _MOST_PRIZES:
            raise VpaError(f"a tournament has at most {_MOST_PRIZES:,} prizes")
    if not prizes or prizes != sorted(prizes, reverse=True):
        raise VpaError(
            "list the prizes from the first down, each before any count, and with no comma inside "
            "one: 2500,1000,50x7"
        )
    return tuple(prizes)
