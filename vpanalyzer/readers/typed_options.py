"""Options as they are typed, on the command line or in a web address."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import decimal_text, parse_number

if TYPE_CHECKING:
    from vpanalyzer.rules.paytable import Paytable


def assignments(typed: Sequence[str], option: str, example: str) -> dict[str, str]:
    """Repeated ROW=VALUE options as a dict."""
    found: dict[str, str] = {}
    for text in typed:
        row, equals, value = (part.strip() for part in text.rpartition("="))
        if not equals or not row:
            raise VpaError(f'{option} {quoted(text)} needs a row and a value, like "{example}"')
        if row in found:
            raise VpaError(f"{option} gives {quoted(row)} twice; give each row once")
        found[row] = value
    return found


def typed_pays(typed: Sequence[str]) -> dict[str, str]:
    return assignments(typed, "--pay", "royal flush=976")


def typed_meters(typed: Sequence[str]) -> dict[str, str]:
    return assignments(typed, "--meter", "royal flush=1250.75")


def metered(game: "Paytable", meters: Mapping[str, str], denom: str | None) -> "Paytable":
    if denom is not None:
        return game.with_meters(meters, denom=denom)
    if meters:
        raise VpaError("--meter is in money, so it needs --denom, the value of a coin")
    return game


def typed_percent(text: str, option: str, *, refuse_small: bool = False) -> str:
    """With the sign that the library needs. `refuse_small` is for where 0.05 may well mean 5%."""
    text = text.strip()
    if text.endswith("%"):
        return text
    if refuse_small and 0 < (number := parse_number(text, option)) < 1:
        raise VpaError(
            f"{option} {text} is unclear: write {decimal_text(100 * number)}% or {text}%"
        )
    return f"{text}%"
