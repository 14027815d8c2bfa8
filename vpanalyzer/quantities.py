"""Numbers as people type and read them. Nothing typed passes through a float."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from math import ceil, floor, gcd, lcm, log10
from numbers import Integral
from typing import NamedTuple, cast

from vpanalyzer.errors import VpaError, hint, quoted, say

Number = int | float | str | Decimal | Fraction
Multipliers = str | int | Iterable[int]
Rates = str | Iterable[Number]  # several shares: "8%,7.5%" or [0.08, 0.075]
Cashbacks = Number | Sequence[Number]  # several add up
Count = int | float | str  # a whole number, written in any of these ways: 1_000_000, 1e6, "1e6"

DOTTED_THOUSANDS = r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?!\d)"  # a thousand, in much of Europe


class Estimate(NamedTuple):
    value: float
    error: float = 0.0  # the truth is within this

    @classmethod
    def between(cls, low: float, high: float) -> "Estimate":
        return cls((low + high) / 2, abs(high - low) / 2)


_GROUPED = r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?"
_LARGEST_EXPONENT = 40
_LONGEST_TEXT = 200
_LEAST_MONEY = Fraction(1, 10_000)
_COIN_NAMES = {"penn": "1c", "nickel": "5c", "dime": "10c", "quarter": "25c", "dollar": "1"}

_PER_COIN_IN = r"\s+(?:per|for(?: every| each)?)\s+(?P<played>.+?)"  # per 500
_TIMES_NUMBER = r"\s*[,(]?\s*[x×*]\s*(?P<times>[\d.]+)\)?"  # x5
_NUMBER_TIMES = r"\s*[ ,(]\s*(?P<times_first>[\d.]+)\s?[x×]\)?"  # 5x
_PLUS = r"(?i)(?<=[^\se])\s*\+|(?<=e)\s+\+|;|\s(?:plus|and)\s"  # but not in +1 or 1e+2
_CASHBACK = rf"(?i)\s*(?P<back>.+?)(?:{_PER_COIN_IN})?(?:{_TIMES_NUMBER}|{_NUMBER_TIMES})?\s*"


def parse_number(typed: object, what: str) -> Fraction:
    """A finite number, exactly as written: 47.8, 1e6 or 1,000,000."""
    if isinstance(typed, Fraction):
        return typed
    if isinstance(typed, Integral) and not isinstance(typed, bool):
        typed = Decimal(int(typed))
    text = str(typed).strip()
    try:
        number = Decimal(text.replace(",", "") if re.fullmatch(_GROUPED, text) else text)
    except InvalidOperation:
        raise VpaError(what + f" must be a number, like 25 or 47.8, not {quoted(text)}") from None
    if not number.is_finite():
        raise VpaError(what + f" must be a finite number, not {quoted(text)}")
    if abs(number.adjusted()) > _LARGEST_EXPONENT or len(text) > _LONGEST_TEXT:
        raise VpaError(what + f" is out of range: {quoted(text)}")
    return Fraction(number)


def parse_positive(typed: Number, what: str) -> Fraction:
    number = parse_number(typed, what)
    if number <= 0:
        raise VpaError(what + " must be above 0")
    return number


def parse_count(typed: object, what: str, least: int = 1, most: int = 10**15) -> int:
    number = parse_number(typed, what)
    if number.denominator != 1 or not least <= number <= most:
        raise VpaError(
            what + f" must be a whole number from {least} to {most:,}, not {quoted(typed)}"
        )
    return int(number)


def parse_rate(typed: object, what: str, *, open: bool = False) -> Fraction:
    """A share from 0 to 1, as a fraction or as "5%". If `open`, neither end is allowed."""
    text = str(typed).strip()
    rate = parse_number(text[:-1], what) / 100 if text.endswith("%") else parse_number(typed, what)
    if not 0 <= rate <= 1 or (open and rate in (0, 1)):
        span = "above 0% and below 100%" if open else "from 0% to 100%"
        raise VpaError(what + f" must be {span}, not {decimal_text(100 * rate)}%")
    return rate


def typed_cashbacks(texts: Iterable[str]) -> list[str]:
    """For cash back where percentages are typed bare, as in `0.1` or `0.1 x5 + 0.25`."""
    return [_with_percent_sign(part) for text in texts for part in re.split(_PLUS, text)]


def _with_percent_sign(text: str) -> str:
    if re.search(r"(?i)%|per|for", text):
        return text
    return re.sub(r"(?i)^\s*[-+]?[\d.]+(?:e-?\d+)?(?=$|[\s(x×*]|,\D)", r"\g<0>%", text)


def parse_cashback(typed: object) -> Fraction:
    """The sum of one cash back or several, as a list or as in "0.25% + 1 per 500"."""
    if isinstance(typed, str):
        typed = re.split(_PLUS, typed)
    is_several = isinstance(typed, Sequence) and not isinstance(typed, bytes)
    parts = cast(Sequence[object], typed) if is_several else [typed]
    if any(isinstance(part, str) and not part.strip() for part in parts):
        raise VpaError("a cash back is missing; write it like 0.2%, or several like '0.2% + 0.5%'")
    return parse_rate(sum(map(_one_cashback, parts), Fraction(0)), "the cash back")


def _one_cashback(typed: object) -> Fraction:
    """A share, or a slot club's terms: "1 per 500", and "0.1% x5" on a multiplier day."""
    if not isinstance(typed, str):
        return parse_rate(typed, "the cash back")
    terms = re.fullmatch(_CASHBACK, typed) if len(typed) <= _LONGEST_TEXT else None
    if not terms or re.search(r"(?i)point|[x×*]", terms["back"] + (terms["played"] or "")):
        raise VpaError(
            f"the cash back reads {quoted(typed)}; write it like 0.2%, '1 per 500' or '0.1% x5', "
            "with points turned into money"
        )
    if dotted := re.search(DOTTED_THOUSANDS, terms["played"] or ""):
        raise VpaError(f"{quoted(dotted[0])} is unclear; write thousands with no point")
    if terms["played"]:
        back = parse_money(terms["back"], "the cash back")
        share = back / parse_money(terms["played"], "the coin-in")
    else:
        share = parse_rate(terms["back"], "the cash back")
    times = parse_positive(terms["times"] or terms["times_first"] or 1, "the multiplier")
    return parse_rate(share * times, "the cash back")


def parse_profit(typed: object, what: str) -> Fraction:
    """An amount of money that may be 0 or a loss."""
    loss = re.fullmatch(r"\s*([$€£¥]?)[-−](.*)", str(typed))
    if loss:
        return -parse_money(loss[1] + loss[2], what, may_be_zero=True)
    return parse_money(typed, what, may_be_zero=True)


def parse_money(typed: object, what: str, *, may_be_zero: bool = False) -> Fraction:
    """An amount such as 2500, $2,500.50, 25c or quarters."""
    text = re.sub(r"^[$€£¥]\s*|\s*[$€£¥]$", "", str(typed).strip())
    text = _COIN_NAMES.get(re.sub("(ies|y|s)$", "", text.lower()), text)
    if re.fullmatch(r"[\d.]*,\d\d?", text):
        raise VpaError(
            what + f" reads {quoted(text)}, but the decimal mark is a point: "
            f"write {text.replace('.', '').replace(',', '.')}"
        )
    if not text or text[0] == "," or re.fullmatch(r"0[\d,]+(?:\.\d*)?", text):
        # 0,125 may be an eighth, or what a shell leaves of $10,125.
        also = ", with a point as its decimal mark" if text.startswith("0,") else ""
        eaten = "the shell may have eaten a $ and the digit after it. Type the amount bare"
        mend = hint(shell=eaten, python="write it like 2500", page="write it like 2500")
        raise VpaError(say("{} reads {}: {}{}", what, quoted(text), mend, also))
    cents = re.fullmatch(r"(?i)(.*\d) ?(?:c|¢|cents?)", text)
    if cents:
        money = parse_number(cents[1], what) / 100
    else:
        money = parse_number(typed if isinstance(typed, Fraction) else text, what)
    if money < 0 or money > 10**15 or not (money >= _LEAST_MONEY or may_be_zero):
        raise VpaError(what + f" must be an amount of money above 0, not {quoted(typed)}")
    return money


def whole_numbers(values: Iterable[Fraction]) -> tuple[list[int], Fraction]:
    """The smallest whole numbers in the proportions of `values`, and what 1 of them is worth."""
    fractions = list(values)
    denominator = lcm(*(value.denominator for value in fractions))
    scaled = [int(value * denominator) for value in fractions]
    divisor = gcd(*scaled) or 1
    return [value // divisor for value in scaled], Fraction(divisor, denominator)


def plain_number(value: Fraction) -> float:
    """A float, or an int where the value is whole, so that a pay of 800 prints as 800."""
    return int(value) if value.denominator == 1 else float(value)


def decimal_text(value: Fraction | float, *, grouped: bool = True) -> str:
    """Up to four decimals, the most that a pay may have, without trailing zeros."""
    if isinstance(value, int | Fraction) and value.denominator == 1:
        return f"{value.numerator:{',' if grouped else 'd'}}"
    whole, part = divmod(round(abs(Fraction(value)) * 10_000), 10_000)
    text = f"{whole:{',' if grouped else ''}}.{part:04}".rstrip("0").rstrip(".")
    return f"-{text}" if value < 0 and text != "0" else text


def money_text(money: Fraction | float) -> str:
    """Whole amounts bare, and others with at least two decimals."""
    text = decimal_text(money)
    return f"{text}0" if re.search(r"\.\d$", text) else text


def percent_text(fraction: float, decimals: int = 6) -> str:
    return f"{100 * fraction:,.{decimals}f}%"


def plus_minus(error: float | None, *, percent: bool = False, places: int | None = None) -> str:
    """What follows an approximate figure: its error to two digits, rounded up.

    Given the figure's decimal `places`, an error too small to move the last of them is left out.
    """
    shown = (100 if percent else 1) * (error or 0)
    if not shown or (places is not None and shown < 10 ** -(places + 1)):
        return ""
    unit = 10.0 ** (floor(log10(shown)) - 1)
    rounded = ceil(shown / unit - 1e-6) * unit
    text = f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:.2g}"
    return f" ± {text}{'%' * percent}"


def approximately(figure: float | None, error: float | None, style: str) -> str:
    """A figure in a style such as "+,.2f" or ".4%", and its error if that could change it."""
    places = int(style.rpartition(".")[2][:-1])
    return f"{figure:{style}}{plus_minus(error, percent=style.endswith('%'), places=places)}"


def counted(count: float | Fraction, noun: str) -> str:
    return f"{decimal_text(count)} {noun}{'' if count == 1 else 's'}"
