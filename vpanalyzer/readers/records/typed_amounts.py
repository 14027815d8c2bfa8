"""Money and hours as people type them in a spreadsheet, or as it shows them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.quantities import DOTTED_THOUSANDS, parse_number

_CURRENCY = r"(?:\b(?:us|ca?|au?))?\$|[€£¥]|usd|eur|gbp|cad|aud"
_MINUS = "[-−–—‒－]"
_LOSS = rf"\((.*)\)|(?:{_MINUS}|lost|loss|down)(.+)|(.+)(?:{_MINUS}|loss)"
_WIN = r"^(?:\+|won|win|up)|win$"
_SPACED_THOUSANDS = r"(?<=\d)[\s'’](?=\d{3}(?!\d))"
_WITH_DECIMAL_COMMA = r"(?:\d+|\d{1,3}(?:\.\d{3})+),(?:\d\d?|\d{4,})|0,\d+|\d{1,3}(?:\.\d{3}){2,}"
_HOURS_AND_MINUTES = r"(?:(\d+) ?(?::|h[a-z]*))? ?(?:(\d+) ?(?:m[a-z]*|:\d\d)?)?"


def _bare(text: str) -> str:
    """Without its currency, the spaces between its thousands, or a spreadsheet's mark of text."""
    return re.sub(f"{_CURRENCY}|{_SPACED_THOUSANDS}|^'", "", text.lower()).strip()


class Amounts:
    """1.200 is unclear, unless some other cell shows that the decimal mark is a comma."""

    def __init__(self, cells: Iterable[str]) -> None:
        texts = set(cells)
        signs = sorted({sign for text in texts for sign in re.findall("[$€£¥]", text)})
        if len(signs) > 1:
            raise VpaError(f"the log has both {signs[0]} and {signs[1]}; keep it in one currency")
        digits = (re.sub(r"[^\d.,]", "", text) for text in texts)
        self._has_decimal_commas = any(re.fullmatch(_WITH_DECIMAL_COMMA, each) for each in digits)

    def signed(self, text: str, what: str) -> Fraction:
        bare = _bare(text)
        # An accountant's format shows 0 as a currency sign and a dash.
        if bare == "even" or (re.fullmatch(_MINUS, bare) and bare != text):
            return Fraction(0)
        if loss := re.fullmatch(_LOSS, bare):
            return -self._number(loss[loss.lastindex or 0].strip(), text, what)
        return self._number(re.sub(_WIN, "", bare).strip(), text, what)

    def unsigned(self, text: str, what: str) -> Fraction:
        if (number := self.signed(text, what)) < 0:
            raise VpaError(f"{what} cannot be below 0, and reads {quoted(text)}")
        return number

    def hours(self, text: str) -> Fraction:
        """Like 2.5, 2:30, 2h 30m or 150 min."""
        clock = re.fullmatch(_HOURS_AND_MINUTES, text.lower())
        if clock and not text.isdigit():
            hours, minutes = (parse_number(part or 0, "the hours") for part in clock.groups())
            return hours + minutes / 60
        return self.unsigned(re.sub(r"(?i) ?h(?:ou)?r?s?$", "", text), "the hours")

    def _number(self, digits: str, text: str, what: str) -> Fraction:
        times, digits = 1000 if digits.endswith("k") else 1, digits.removesuffix("k")
        is_dotted = re.fullmatch(DOTTED_THOUSANDS, digits)
        if re.fullmatch(_WITH_DECIMAL_COMMA, digits) or (is_dotted and self._has_decimal_commas):
            digits = digits.replace(".", "").replace(",", ".")
        elif is_dotted or (self._has_decimal_commas and re.fullmatch(r"\d+,\d{3}", digits)):
            raise VpaError(f"{what} {quoted(text)} is unclear; write thousands with no mark")
        if not re.fullmatch(r"[\d.][\d.,]*(?:e[-+]?\d+)?", digits):
            raise VpaError(f"cannot read {what} {quoted(text)}; write a number, like 1200.50")
        return times * parse_number(digits, what)
