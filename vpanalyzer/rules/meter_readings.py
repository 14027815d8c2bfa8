"""Progressive meters as people read them off a machine."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, hint, quoted, say
from vpanalyzer.quantities import money_text, parse_money
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_PER_COIN
from vpanalyzer.rules.typed_pays import split_pay

MOST_METERS = 10


class Reading(NamedTuple):
    """The meters of one row. Pays are per coin."""

    rule: Rule
    base: Fraction
    pays: tuple[Fraction, ...]  # one that the lines share, or a bank with one for each line

    @property
    def mean_pay(self) -> Fraction:
        return sum(self.pays, Fraction(0)) / len(self.pays)


def parse_reading(
    typed: object, rule: Rule, base: Fraction, coins: int, denom: Fraction
) -> Reading:
    what, least = f"the meter for {rule.name}", base * coins * denom
    if isinstance(typed, str):
        typed = _listed(typed.strip(), least, what)
    amounts = typed if isinstance(typed, list | tuple) and typed else [typed]
    pays = []
    for number, form in map(split_pay, amounts):
        if isinstance(number, str) and (form.bonus or form.unit == "/coin"):
            raise VpaError(f"{what} is the whole amount that it shows, like 1250 or '5000 coins'")
        money = parse_money(number, what) * (denom if form.unit == "coins" else 1)
        if money < least:
            raise _under_base(f"{what}, {money_text(money)},", least, denom)
        if money > MOST_PER_COIN * coins * denom:
            raise VpaError(f"a meter cannot be over {MOST_PER_COIN:,} per coin")
        pays.append(money / (coins * denom))
    return Reading(rule, base, tuple(pays))


def _listed(text: str, least: Fraction, what: str) -> Sequence[str]:
    """The amounts in 1200,1850,2900 or 1,200 / 1,850. Commas may also group one number's digits."""
    if len(parts := re.split(r"(?:,\s|[/;])\s*", text)) > 1:
        return [part.strip() for part in parts]
    parts = text.split(",")
    try:
        parse_money(split_pay(text)[0], what)
    except VpaError:
        has_decimal_comma = len(parts) == 2 and len(parts[1]) < 3
        return [text] if has_decimal_comma or not all(parts) else parts
    with suppress(VpaError):
        if any(parse_money(split_pay(part)[0], what) < least for part in parts):
            return [text]
    if len(parts) == 2 and not parts[1].startswith("0"):
        raise VpaError(
            f"{what}, {quoted(text)}, may be one amount or two; "
            f"write {''.join(parts)} or {'/'.join(parts)}"
        )
    return [text] if any(part.startswith("0") for part in parts) else parts


def _under_base(meter: str, least: Fraction, denom: Fraction) -> VpaError:
    doubt = say("{denom=} is not {}", money_text(denom))
    eaten = say(
        "Either {}, or the shell ate a $ and the digit after it: type the amount bare", doubt
    )
    cause = hint(shell=eaten, python="Perhaps " + doubt, page="Perhaps " + doubt)
    under = f"{meter} is under its base pay of {money_text(least)}. "
    return VpaError(under + cause, blame="denom")


def bank_size(readings: Sequence[Reading]) -> int | None:
    """The lines of the machine, if a row has a meter for each."""
    if sum(len(reading.pays) for reading in readings) > MOST_METERS:
        raise VpaError(f"a machine has at most {MOST_METERS} meters in all")
    sizes = sorted({len(reading.pays) for reading in readings} - {1})
    if len(sizes) > 1:
        raise VpaError(
            f"one list has {sizes[0]} meters and another {sizes[1]}; give a row one meter, or one "
            "for each line"
        )
    return sizes[0] if sizes else None
