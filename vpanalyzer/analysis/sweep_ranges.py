"""The pays to try for a row, and the returns wanted, as people type them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import Number, parse_number
from vpanalyzer.rules.paytable import parse_pay

Values = Number | Iterable[Number]


class Steps(NamedTuple):
    """Pays that are not listed until their number is known to be bearable."""

    size: int
    pays: Iterable[Fraction]


def parse_steps(typed: Values) -> Steps:
    if isinstance(typed, range):
        return Steps(len(typed), map(parse_pay, typed if typed.step > 0 else reversed(typed)))
    if isinstance(typed, str) and ".." in typed:
        match = re.fullmatch(r"([^:]+?)\.\.([^:]+)(?::(.+))?", typed)
        if not match:
            raise VpaError(f"write a range like 6..10 or 250..2000:50, not {quoted(typed)}")
        low, high, step = (parse_pay(part or 1) for part in match.groups())
        if step == 0 or high < low:
            raise VpaError(f"the range {quoted(typed)} must ascend, by a step above 0")
        count = (high - low) // step + 1
        return Steps(count, (low + step * place for place in range(count)))
    if isinstance(typed, str) and re.search(r",0\d", typed):
        raise VpaError(f"in the list {quoted(typed)}, commas separate pays; write 1000, not 1,000")
    items = typed.split(",") if isinstance(typed, str) else typed
    pays = sorted(set(map(parse_pay, items if isinstance(items, Iterable) else [items])))
    if not pays:
        raise VpaError("give at least one pay")
    return Steps(len(pays), pays)


def parse_target(typed: Values) -> tuple[float, float]:
    """One return or two, each a fraction or a percentage with its sign."""
    ends = typed.split("..") if isinstance(typed, str) else typed
    texts = [str(end).strip() for end in (ends if isinstance(ends, Iterable) else [ends])]
    if not 1 <= len(texts) <= 2:
        raise VpaError("the target is one return or a range, like 98.5..99")
    in_percent = texts[-1].endswith("%")
    returns = [
        parse_number(text.rstrip("%"), "the target") / (100 if in_percent else 1) for text in texts
    ]
    if not 0 <= returns[0] <= returns[-1]:
        raise VpaError("the target's range must ascend from 0 or more, like 98.5..99")
    return float(returns[0]), float(returns[-1])
