"""The pays to try for a row, and the returns wanted, as people type them."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, as_typed, quoted
from vpanalyzer.quantities import Number, parse_number
from vpanalyzer.rules.schedule import parse_pay

Values = Number | Iterable[Number]
_LEAST_BARE_PERCENT = 10  # as a fraction it would be a return of 1,000%


class Steps(NamedTuple):
    """Pays that are not listed until their number is known to be bearable."""

    size: int
    pays: Iterable[Fraction]


class Target(NamedTuple):
    """The returns wanted, as shares of the bet. For a single return, the two are equal."""

    low: float
    high: float


def _items(typed: object) -> Iterable[object]:
    """One value or several. Bytes count as one, and a bad one, rather than as their codes."""
    if isinstance(typed, Iterable) and not isinstance(typed, bytes | bytearray):
        return typed
    return [typed]


def _listed(typed: str) -> list[Fraction]:
    """Commas separate pays, so refuse those that seem to mark thousands: 1,000 or 800,1,200."""
    pays = [parse_pay(item) for item in typed.split(",")]
    may_be_grouped = re.search(r"(?<![\d.])\d\d?,\d{3}(?!\d)", typed)
    if re.search(r",0\d", typed) or (may_be_grouped and pays != sorted(pays)):
        raise VpaError(
            f"in the list {quoted(typed)}, commas separate pays; "
            "write 1000, not 1,000, and the lowest pay first"
        )
    return pays


def parse_steps(typed: Values) -> Steps:
    if isinstance(typed, range) and typed:
        return Steps(len(typed), map(parse_pay, typed if typed.step > 0 else reversed(typed)))
    if isinstance(typed, str) and re.search(r"\.\.|\d\s*(?:[-–:]|to)\s*\d", typed):
        match = re.fullmatch(r"([^:]+?)\.\.(?!\.)([^:]+)(?::(.+))?", typed)
        if not match:
            raise VpaError(f"write a range like 6..10 or 250..2000:50, not {quoted(typed)}")
        low, high, step = (parse_pay(part or 1) for part in match.groups())
        if step == 0 or high < low:
            raise VpaError(f"the range {quoted(typed)} must ascend, by a step above 0")
        count = (high - low) // step + 1
        return Steps(count, (low + step * place for place in range(count)))
    items = _listed(typed) if isinstance(typed, str) else typed
    pays = sorted(set(map(parse_pay, _items(items))))
    if not pays:
        raise VpaError("give at least one pay")
    return Steps(len(pays), pays)


def parse_target(typed: Values) -> Target:
    """One return or two, each a fraction or a percentage with its sign."""
    ends = typed.split("..") if isinstance(typed, str) else typed
    texts = [str(end).strip() for end in _items(ends)]
    example = as_typed("98.5..99", "'98.5%..99%'")
    if not 1 <= len(texts) <= 2:
        raise VpaError(f"the target is one return or a range, like {example}")
    in_percent = any(text.endswith("%") for text in texts)
    returns = [
        parse_number(text.rstrip("%"), "the target") / (100 if in_percent else 1) for text in texts
    ]
    if not in_percent and returns[-1] >= _LEAST_BARE_PERCENT:
        raise VpaError("the target is a fraction or has a percent sign: write 0.99 or '99%'")
    if not 0 <= returns[0] <= returns[-1]:
        raise VpaError(f"the target's range must ascend from 0 or more, like {example}")
    return Target(float(returns[0]), float(returns[-1]))
