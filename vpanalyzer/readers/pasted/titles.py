"""What the lines around a table say that it is: a game, some of its pays, a feature, a return."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.catalog import Family
from vpanalyzer.readers.names.family_names import Named, game_key, game_named, name_words
from vpanalyzer.readers.names.feature_names import (
    find_feature,
    kind_named,
    misspelt_feature,
    modelled,
)
from vpanalyzer.readers.names.name_parts import DEUCES_44, PERCENTAGE, NameParts, name_parts
from vpanalyzer.readers.pasted.rows import Line
from vpanalyzer.readers.plausibility import stated_percent

_BETWEEN_PHRASES = r"\s+[-–—]\s+|[|;,()\[\]\t#*]|:(?!\d)|\s+(?:at|by|on|with|for)\s+"
# 9/6 or 25-15-9, but not a date or a range of bets.
_NEXT_PAY = r"(?: ?/ ?|[-–:]| to )\d{1,4}"
_SHORTHAND = rf"(?i)(?<![\d/-])\d{{1,4}}(?:{_NEXT_PAY})+(?![\d/-]| ?(?:coin|credit|[ap]m))"
_YEAR = r"\b(?:19|20)\d\d\b"
_MOST_WORDS_IN_NAME = 7
_MOST_LINES_IN_NAME, _LONGEST_PART = 4, 40
_LONGEST_TITLE = 200
_TOTAL_RETURN = r"(?<![\d.,])[01][.,]\d{4,12}(?![\d%])"
_RETURN_WITH_NO_SIGN = r"(?i)(?:rtp|returns?|payback)\W{1,3}(?:of |is )?\d{2,3}\.\d+(?!\d| ?%)"
_LEAST_PERCENT, _MOST_PERCENT = 70, 130  # any other is no return


class Claim(NamedTuple):
    """A title's word on which game this is."""

    title: str
    named: Named | None
    shorthand: list[Fraction]
    is_whole: bool  # whether it has no other words, which might make it another game's name

    @property
    def families(self) -> tuple[Family, ...]:
        return (self.named.family, *self.named.namesakes) if self.named else ()

    def with_fifth_ace(self) -> "Claim":
        """A Five Aces machine names its games as the usual ones are named."""
        named = self.named and game_named(f"fiveaces{self.named.family.id}")
        return self._replace(named=named or self.named)


def with_titles_joined(lines: Sequence[Line]) -> list[Line]:
    """On the glass, a feature's name may run over several lines: SUPER, and then HOT ROLL."""
    joined: list[Line] = []
    for line in lines:
        joined.append(line)
        for count in range(2, _MOST_LINES_IN_NAME + 1) if _is_a_few_words(line) else ():
            last = joined[-count:]
            whole = " ".join(each.text for each in last)
            found = find_feature(whole) if all(map(_is_a_few_words, last)) else None
            parts = (find_feature(each.text) for each in last)
            if found and all(not part or part[0] != found[0] for part in parts):
                joined[-count:] = [last[0]._replace(cells=[whole])]
                break
    return joined


def _is_a_few_words(line: Line) -> bool:
    return not line.mark and len(line.text) < _LONGEST_PART and not re.search(r"\d", line.text)


def claims_in(titles: Sequence[Line]) -> list[Claim]:
    claims = []
    for title in titles:
        found = [_claim(title, phrase) for phrase in _phrases(title)]
        if len(found) > 1:
            with suppress(VpaError):  # Joker Poker (Aces or Better) is one name
                whole = _claim(title, " ".join(_phrases(title)))
                found = [whole] if whole.is_whole else found
        has_a_name = any(claim.named for claim in found)
        claims += [
            claim
            for claim in found
            if claim.named or (claim.shorthand and (claim.is_whole or has_a_name))
        ]
    return claims


def names_a_game(line: Line) -> bool:
    """Whether it speaks of a feature, or one of its phrases is just a game's name."""
    return bool(find_feature(line.text)) or any(c.is_whole and c.named for c in claims_in([line]))


def _phrases(title: Line) -> list[str]:
    text = re.sub(PERCENTAGE, " ", "|".join(title.cells)[:_LONGEST_TITLE])
    return [phrase for phrase in re.split(_BETWEEN_PHRASES, text) if phrase.strip()]


def _claim(title: Line, phrase: str) -> Claim:
    with located(title.place):
        parts = name_parts(phrase)
    text = re.sub(DEUCES_44, r"\1 4/4", parts.game)
    found = re.search(_SHORTHAND, text)
    if found and re.search(_YEAR, found[0]):
        found = None
    shorthand = list(map(Fraction, re.findall(r"\d+", found[0]))) if found else []
    words = name_words(text.replace(found[0], " ") if found else text)
    key = game_key(words[1:] if words[:1] == ["the"] else words)
    whole = game_named(key)
    if whole or key in ("", "fullpay", "fiveaces"):
        # Pick'em and Shockwave are families too.
        own_family = game_named(game_key(name_words(parts.feature))) if parts.feature else None
        return Claim(title.text, whole or own_family, shorthand, is_whole=True)
    named = next(_names_among(words), None)
    if named and not named.table and "fullpay" in key:
        named = Named(named.family, named.family.full_pay)
    return Claim(title.text, named, shorthand, is_whole=False)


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
        known = found[0] if found else misspelt_feature(line.text) if line in titles else None
        if known and not kind_named(parts.feature).has(known.kind):
            with located(line.place):
                modelled(known)
                raise VpaError(
                    f"{quoted(line.text)} speaks of something like {known.title}. If the game is "
                    "just that, write the name on a line of its own above the table. If the words "
                    "are not about this game, delete them"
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
        text = re.sub(r"(?i) ?per ?cent\b", "%", line.text)
        text = re.sub(_RETURN_WITH_NO_SIGN, r"\g<0>%", text)
        percents = list(map(stated_percent, re.findall(PERCENTAGE, text)))
        if re.search(r"(?i)edge|advantage|\bhold\b", text):
            percents += [100 - percent for percent in percents]
        if re.search(r"(?i)total|return|payback", line.text):
            shares = re.findall(_TOTAL_RETURN, line.text)
            percents += [Decimal(share.replace(",", ".")).scaleb(2) for share in shares]
        # The chances of all hands add up to 100%.
        stated += [
            f"{percent}%"
            for percent in percents
            if _LEAST_PERCENT < percent < _MOST_PERCENT and abs(percent - 100) > 0.0001
        ]
    return list(dict.fromkeys(stated))
