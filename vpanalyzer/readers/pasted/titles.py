"""What the lines around a table say that it is: a game, some of its pays, a feature, a return."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.catalog import Family
from vpanalyzer.readers.family_names import Named, game_key, game_named
from vpanalyzer.readers.feature_names import feature_title, find_feature
from vpanalyzer.readers.name_keys import name_words
from vpanalyzer.readers.name_parts import PERCENTAGE, NameParts, name_parts
from vpanalyzer.readers.pasted.cells import Line
from vpanalyzer.readers.returns import stated_percent

_BETWEEN_PHRASES = r"\s+[-–—]\s+|[|:;,()\[\]\t#*]|\s+(?:at|by|on|with|for)\s+"
# 9/6 or 25-15-9, but not a date or a range of bets.
_SHORTHAND = r"(?i)(?<![\d/-])\d{1,4}(?: ?/ ?\d{1,4}|-\d{1,4})+(?![\d/-]| ?(?:coin|credit))"
_YEAR = r"\b(?:19|20)\d\d\b"
_MOST_WORDS_IN_NAME = 7
_LONGEST_TITLE = 200
_TOTAL_RETURN = r"(?<![\d.,])[01][.,]\d{4,12}(?![\d%])"
_LIKELY_RETURN = (70, 130)  # in percent; any other is something else


class Claim(NamedTuple):
    """A title's word on which game this is."""

    title: str
    named: Named | None
    shorthand: list[Fraction]
    is_whole: bool  # whether it has no other words, which might make it another game's name

    @property
    def families(self) -> tuple[Family, ...]:
        return (self.named.family, *self.named.namesakes) if self.named else ()


def claims_in(titles: Sequence[Line]) -> list[Claim]:
    claims = []
    for title in titles:
        found = [_claim(title, phrase) for phrase in _phrases(title)]
        names_a_game = any(claim.named for claim in found)
        claims += [
            claim
            for claim in found
            if claim.named or (claim.shorthand and (claim.is_whole or names_a_game))
        ]
    return claims


def _phrases(title: Line) -> list[str]:
    text = re.sub(PERCENTAGE, " ", "|".join(title.cells)[:_LONGEST_TITLE])
    return [phrase for phrase in re.split(_BETWEEN_PHRASES, text) if phrase.strip()]


def _claim(title: Line, phrase: str) -> Claim:
    with located(title.place):
        text = name_parts(phrase).game
    found = re.search(_SHORTHAND, text)
    if found and re.search(_YEAR, found[0]):
        found = None
    shorthand = list(map(Fraction, re.findall(r"\d+", found[0]))) if found else []
    words = name_words(text.replace(found[0], " ") if found else text)
    whole = game_named(game_key(words))
    if whole or game_key(words) in ("", "fullpay"):
        return Claim(title.text, whole, shorthand, is_whole=True)
    return Claim(title.text, next(_names_among(words), None), shorthand, is_whole=False)


def _names_among(words: list[str]) -> Iterator[Named]:
    """The longest first. One word, such as `bonus` or `airport`, may mean anything."""
    for length in range(min(len(words), _MOST_WORDS_IN_NAME), 1, -1):
        for start in range(len(words) - length + 1):
            name = words[start : start + length]
            if name[0] not in ("video", "poker") and (named := game_named(game_key(name))):
                yield named


def played_as(titles: Sequence[Line], lines: Sequence[Line]) -> NameParts:
    """The feature and the lines that the titles give. Any other talk of a feature is refused."""
    phrases = [phrase for title in titles for phrase in _opening(title)]
    parts = name_parts(", ".join(phrases))
    for line in lines:
        found = find_feature(line.text)
        if found and (found[0].kind is None or found[0].kind != parts.feature):
            with located(line.place):
                kind = str(name_parts(found[0].title).feature)
                raise VpaError(
                    f"{quoted(line.text)} speaks of {feature_title(kind)}. If that is the game, "
                    "put its name on a line of its own above the table; if not, delete the words"
                )
    return parts


def _opening(title: Line) -> Iterator[str]:
    """A title's phrases, for as long as every word of them is understood."""
    for phrase in _phrases(title):
        if not _claim(title, phrase).is_whole:
            return
        yield phrase


def stated_returns(lines: Sequence[Line]) -> list[str]:
    """As percentages: those so written, 100 less a house edge, and the total of a return table."""
    stated = []
    for line in lines:
        percents = list(map(stated_percent, re.findall(PERCENTAGE, line.text)))
        if re.search(r"(?i)house (?:edge|adv)", line.text):
            percents += [100 - percent for percent in percents]
        if re.search(r"(?i)total|return|payback", line.text):
            shares = re.findall(_TOTAL_RETURN, line.text)
            percents += [Decimal(share.replace(",", ".")).scaleb(2) for share in shares]
        # The chances of all hands add up to 100%.
        stated += [
            f"{percent}%"
            for percent in percents
            if _LIKELY_RETURN[0] < percent < _LIKELY_RETURN[1] and abs(percent - 100) > 0.0001
        ]
    return stated
