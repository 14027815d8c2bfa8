"""The pays to try for a row, and the returns and variances wanted, as people type them."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, NamedTuple

from vpanalyzer.errors import VpaError, hint, quoted, say, term
from vpanalyzer.quantities import Number, parse_number
from vpanalyzer.rules.schedule import parse_pay
from vpanalyzer.rules.typed_pays import PER_COIN, PayForm, split_pay

Values = Number | Iterable[Number]
_MOST_TARGETS = 100
_LEAST_BARE_PERCENT = 10  # as a fraction it would be a return of 1,000%


class Steps(NamedTuple):
    """Pays that are not listed until their number is known to be bearable."""

    size: int
    amounts: Iterable[Fraction]  # ascending, as typed: what they mean is up to `form`
    form: PayForm = PER_COIN


class WantedRange(NamedTuple):
    """The returns or the variances wanted. For a single return, the two ends are equal."""

    low: float
    high: float


def _items(typed: object) -> Iterable[object]:
    """One value or several. Bytes count as one, and a bad one, rather than as their codes."""
    if isinstance(typed, Iterable) and not isinstance(typed, bytes | bytearray):
        return typed
    return [typed]


def _listed(typed: Values, coins: int) -> Steps:
    items = typed.split(",") if isinstance(typed, str) else _items(typed)
    split = [split_pay(item) for item in items]
    amounts = [form.amount(number, coins) for number, form in split]
    forms = {form for _, form in split}
    if PER_COIN in forms:
        forms.discard(PayForm())
    if isinstance(typed, str):  # refuse commas that seem to mark thousands: 1,000 or 800,1,200
        may_be_grouped = re.search(r"(?<![\d.])\d\d?,\d{3}(?!\d)", typed)
        is_odd = amounts != sorted(amounts) or len(forms) > 1
        if re.search(r",0\d", typed) or (may_be_grouped and is_odd):
            raise VpaError(
                f"in the list {quoted(typed)}, commas separate pays; "
                "write 1000, not 1,000, and the lowest pay first"
            )
    if not forms:
        raise VpaError("give at least one pay")
    if len(forms) > 1:
        raise VpaError("write every pay of a list alike, as in 4000coins,4700coins or +0,+50")
    return Steps(len(set(amounts)), sorted(set(amounts)), forms.pop())


def _ranged(typed: str, coins: int) -> Steps:
    """A unit after any of its numbers is for them all, and so is a plus before the first."""
    dotted = re.sub(r"(?<=\d)\s*(?:[-–]|to)\s*(?=\d)", "..", typed)
    match = re.fullmatch(r"([^:]+?)\.\.(?!\.)([^:]+)(?::(.+))?", dotted)
    if not match:
        raise VpaError(f"write a range like 6..10 or 250..2000:50, not {quoted(typed)}")
    numbers, forms = zip(*(split_pay(part or "1") for part in match.groups()), strict=True)
    units = {form.unit for form in forms} - {""}
    if len(units) > 1 or (forms[1].is_added and not forms[0].is_added):
        raise VpaError(f"write both ends of {quoted(typed)} alike, as in +0..+100 or 1x..3x")
    form = PayForm(forms[0].is_added, *units)
    low, high, step = (form.amount(number, coins) for number in numbers)
    if step == 0 or high < low:
        raise VpaError(f"the range {quoted(typed)} must ascend, by a step above 0")
    count = (high - low) // step + 1
    return Steps(count, (low + step * place for place in range(count)), form)


def parse_steps(typed: Values, coins: int) -> Steps:
    """Pays in any form that `Paytable.with_pays` takes, for a bet of `coins`."""
    if isinstance(typed, range) and typed:
        return Steps(len(typed), map(parse_pay, typed if typed.step > 0 else reversed(typed)))
    if isinstance(typed, str) and re.search(r"\.\.|\d\s*(?:[-–:]|to)\s*\d", typed):
        return _ranged(typed, coins)
    return _listed(typed, coins)


def parse_target(typed: Values) -> WantedRange:
    """One return or two, each a fraction or a percentage with its sign."""
    ends = typed.split("..") if isinstance(typed, str) else typed
    items = list(_items(ends))
    texts = [str(end).strip() for end in items]
    example = hint(shell="98.5..99", python="'98.5%..99%'", page="98.5%..99%")
    has_ranges = any(isinstance(item, list | tuple) or ".." in str(item) for item in items)
    if has_ranges or not 1 <= len(texts) <= 2:
        several = hint(
            shell="; for several, repeat " + term("target"), python="; for several, use targets="
        )
        raise VpaError(say("the target is one return or a range, like {}{}", example, several))
    in_percent = any(text.endswith("%") for text in texts)
    returns = [
        parse_number(text.rstrip("%"), "the target") / (100 if in_percent else 1) for text in texts
    ]
    if not in_percent and returns[-1] >= _LEAST_BARE_PERCENT:
        raise VpaError("the target is a fraction or has a percent sign: write 0.99 or '99%'")
    if not 0 <= returns[0] <= returns[-1]:
        raise VpaError("the target's range must ascend from 0 or more, like " + example)
    return WantedRange(float(returns[0]), float(returns[-1]))


def parse_targets(typed: Iterable[Values]) -> dict[str, WantedRange]:
    """Several targets, each under a name such as "98%..99%"."""
    items: list[Any] = [] if isinstance(typed, str) else list(_items(typed))
    if not isinstance(typed, Iterable) or not 1 <= len(items) <= _MOST_TARGETS:
        flags = say("{} {}", term("target", "95"), term("target", "97..98"))
        example = hint(shell=flags, python=term("targets", ["95%", "97%..98%"]))
        raise VpaError(f"give from 1 to {_MOST_TARGETS} targets, like " + example)
    targets: dict[str, WantedRange] = {}
    for bounds in map(parse_target, items):
        name = "..".join(f"{100 * end:.14g}%" for end in dict.fromkeys(bounds))
        if name in targets:
            raise VpaError(f"the target {name} is given twice")
        targets[name] = bounds
    return targets


def parse_variance(typed: Values) -> WantedRange:
    """A range, of which either end may be left out."""
    ends = list(_items(typed.split("..") if isinstance(typed, str) else typed))
    texts = ["" if end is None else str(end).strip() for end in ends]
    if len(texts) != 2 or not any(texts) or "..." in str(typed):
        raise VpaError(
            say("{variance=} is a range, like 15..25, ..25 or 40.., not {}", quoted(typed))
        )
    low = float(parse_number(texts[0] or 0, "the variance"))
    high = float(parse_number(texts[1], "the variance")) if texts[1] else math.inf
    if not 0 <= low < high:
        raise VpaError(f"the variance's range must ascend from 0 or more, not {quoted(typed)}")
    return WantedRange(low, high)
