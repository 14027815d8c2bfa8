"""What the lines around a table say that it is: a game, some of its pays, a feature, a return."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.names.family_names import Named, game_key, game_named, in_digits, name_words
from vpanalyzer.readers.names.feature_names import (
    find_feature,
    kind_named,
    misspelt_feature,
    modelled,
)
from vpanalyzer.readers.names.game_names import take_pays
from vpanalyzer.readers.names.name_parts import (
    DEUCES_44,
    PERCENTAGE,
    NameParts,
    lines_named,
    name_parts,
)
from vpanalyzer.readers.names.shorthands import parted
from vpanalyzer.readers.pasted.rows import Line
from vpanalyzer.readers.plausibility import stated_percent
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.spelling import without_accents

_BETWEEN_PHRASES = r"\s+[-–—]\s+|[|;,()\[\]\t#*]|:(?!\d)|\s+(?:at|by|on|with|for)\s+"
_BETWEEN_PAYS = r"(?<![\d/])(\d\d?)(?: [-–] (?=\d\d?(?![\d/]))|, (?=\d\d?(?:[,)]|$)))"  # 9 - 6
# Runs of pays, the plainest first: 9/6, then `9 6` and `9 over 6`, then 96 and 9.6.
_RUNS = (
    r"\d+(?: ?[^\w\s.,] ?\d+)+",
    r"\d+(?:(?:[ _x]| (?:and|over|to) )\d+)+",
    r"\d\.?\d+",
)
_NOT_PAYS = (
    r"(?:\d+(?:[-–/:]| to )){0,5}\d+[ -]?(?:coin|credit|cent|[ap]m\b|¢)s?"
    r"|(?:\d+[-/]){0,2}\b(?:19|20)\d\d\b(?:[-/]\d+)*"  # a date
    r"|\b24/7\b(?!/)"
    r"|\b(?:1\s+2|5\s+4)\s+3(?:\s+\d+)*"  # a header's bets
)
_MOST_WORDS_IN_NAME = 7
_MOST_LINES_IN_NAME, _LONGEST_PART = 4, 40
_LONGEST_TITLE = 200
_TOTAL_RETURN = r"(?<![\d.,])[01][.,]\d{4,12}(?![\d%])"
_RETURN_WITH_NO_SIGN = (
    r"(?i)(?:(?:rtp|returns?|payback)\W{1,3}(?:of |is )?|\()\d{2,3}\.\d+(?!\d| ?%)"
)
_LEAST_PERCENT, _MOST_PERCENT = 70, 130  # any other is no return


class Claim(NamedTuple):
    """A title's word on which game this is."""

    title: str
    named: Named | None
    shorthand: list[Fraction]
    is_whole: bool  # whether it has no other words, which might make it another game's name
    is_sure: bool = False  # whether its numbers can be nothing but pays
    says_full_pay: bool = False

    @property
    def families(self) -> tuple[Family, ...]:
        return (self.named.family, *self.named.namesakes) if self.named else ()

    def table_of(self, family: Family) -> Table | None:
        """The one that it names in words."""
        table = self.named.table if self.named else None
        return table or (family.full_pay if self.says_full_pay else None)

    def may_be_of(self, families: Sequence[Family]) -> bool:
        if not (self.named and families):
            return True
        return any(family in (self.named.family, *self.named.loosely) for family in families)

    def with_fifth_ace(self) -> "Claim":
        """A Five Aces machine names its games as the usual ones are named."""
        named = self.named and game_named(f"fiveaces{self.named.family.id}")
        return self._replace(named=named or self.named)


def with_titles_joined(lines: Sequence[Line]) -> list[Line]:
    """On the glass, a name may run over several lines: SUPER, and then HOT ROLL."""
    joined: list[Line] = []
    for line in lines:
        joined.append(line)
        count = 2
        while count <= min(len(joined), _MOST_LINES_IN_NAME) and _is_a_few_words(line):
            last = joined[-count:]
            if all(map(_is_a_few_words, last)) and _is_one_name([each.text for each in last]):
                joined[-count:] = [last[0]._replace(cells=[" ".join(each.text for each in last)])]
                count = 1  # the line above may start a longer name
            count += 1
    return joined


def _is_one_name(parts: list[str]) -> bool:
    if found := find_feature(" ".join(parts)):
        return all(not part or part[0] != found[0] for part in map(find_feature, parts))
    whole, *each = (game_named(game_key(name_words(text))) for text in (" ".join(parts), *parts))
    return bool(whole) and whole not in each and not all(each)  # a menu's are all names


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
        claims += [
            claim for claim in found if claim.named or claim.shorthand or claim.says_full_pay
        ]
    return claims


def claims_around(titles: Sequence[Line], others: Sequence[Line]) -> list[Claim]:
    """The titles' claims. What they leave unsaid may be in a caption below the table."""
    claims = claims_in(titles)
    if any(claim.is_sure or (claim.named and claim.named.table) for claim in claims):
        return claims
    families = [family for claim in claims for family in claim.families]
    below = claims_in([line for line in others if line not in titles and not line.mark])
    return claims + [
        claim
        for claim in below
        if claim.may_be_of(families) and (claim.shorthand or claim.is_whole)
    ]


def names_a_game(line: Line) -> bool:
    """Whether it speaks of a feature, or one of its phrases is just a game's name."""
    return bool(find_feature(line.text)) or any(c.is_whole and c.named for c in claims_in([line]))


def _phrases(title: Line) -> list[str]:
    text = re.sub(PERCENTAGE, " ", "|".join(title.cells)[:_LONGEST_TITLE])
    text = re.sub(_BETWEEN_PAYS, r"\1-", in_digits(text))
    return [phrase for phrase in re.split(_BETWEEN_PHRASES, text) if phrase.strip()]


def _claim(title: Line, phrase: str) -> Claim:
    if ids := [Named(*pair) for pair in catalog.tables() if pair[1].id == phrase.strip()]:
        return Claim(title.text, ids[0], [], is_whole=True)
    with located(title.place):
        parts = name_parts(phrase)
    text = re.sub(DEUCES_44, r"\1 4/4", without_accents(parts.game))
    text = re.sub(_NOT_PAYS, " ", text)
    runs = (re.search(rf"(?<![\d.$]){run}(?!\.?\d)", text) for run in _RUNS)
    run = next((found[0] for found in runs if found), "")
    words = name_words(text.replace(run, " ", 1))
    key = game_key(words[1:] if words[:1] == ["the"] else words)
    named = game_named(key)
    is_whole = bool(named) or key in ("", "fullpay", "fiveaces")
    if not is_whole:
        named = next(_names_among(words), None)
    elif parts.feature and not named:  # Pick'em and Shockwave are families too
        named = game_named(game_key(name_words(parts.feature)))
    are_apart = not re.fullmatch(r"[\d.]*", run)
    shorthand = list(map(Fraction, re.findall(r"\d+", run))) if are_apart else []
    if named and is_whole and not are_apart:
        shorthand = parted(run)
    says_full_pay = "fullpay" in key and (is_whole or bool(named))
    return Claim(title.text, named, shorthand, is_whole, are_apart and bool(named), says_full_pay)


def _names_among(words: list[str]) -> Iterator[Named]:
    """The longest first. One word, such as `bonus`, may mean anything, unless it is like `NSUD`."""
    for length in range(min(len(words), _MOST_WORDS_IN_NAME), 0, -1):
        for start in range(len(words) - length + 1):
            name = words[start : start + length]
            if name[0] not in ("video", "poker") and (named := game_named(game_key(name))):
                is_id = name[0] == (named.table or named.family).id
                if name[1:] or (is_id and len(name[0]) > 2 and name[0] != "job"):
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
    # A caption may give the lines too. In one, `50 hands` is more likely a count of deals.
    captions = [line for line in lines if re.search("(?i)play|line", line.text)]
    said = {parts.lines or 0, *(lines_named(each) for line in captions for each in _opening(line))}
    if len(counts := sorted(said - {0})) > 1:
        raise VpaError(f"this speaks of {counts[0]} lines and of {counts[1]}; keep one")
    return parts._replace(lines=max(said) or None)


def _opening(title: Line) -> Iterator[str]:
    """A title's phrases, for as long as every word of them is understood."""
    for phrase in _phrases(title):
        if not _claim(title, phrase).is_whole:
            return
        yield phrase


def pays_named_in(line: Line) -> list[tuple[Rule, Fraction]]:
    """Each row that a line gives a pay in words. With digits, it would be refused as a row."""
    text = in_digits(line.text[:_LONGEST_TITLE])
    if line.mark or text == line.text:
        return []
    return take_pays(name_words(re.sub(_NOT_PAYS, " ", text.lower())), 1, min)[1]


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
