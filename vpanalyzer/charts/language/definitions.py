"""A chart's own key to its words, and which cards it counts as high."""

import re
from collections.abc import Sequence
from contextlib import suppress

from vpanalyzer.cards import ACE, JACK, RANK_PLURALS, TEN
from vpanalyzer.charts.language.context import paying_pairs
from vpanalyzer.charts.language.layout import WrittenLine, is_chatter, is_title
from vpanalyzer.charts.language.made_hands import USUAL_HIGH, set_ranks
from vpanalyzer.charts.language.wording import plain_words
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import ALL_RANKS, Rule, ranks_text
from vpanalyzer.rules.spelling import Rewrites, rewritten

_HEADING = r"(?i)\W*(?:terms|terminology|key|legend|definitions|glossary|abbreviations|notes?)\W*"
_HIGH, _LOW = r"high (?:cards?|pairs?)|h|hc", r"low (?:cards?|pairs?)"
_TYPE = r"(?:[a-z0-9 ]+ \(?)?type"
_OF_A_DRAW = r"(?: straight)?(?: flush)?(?: draw)?"
# Each other term, and what its definition must hold to be vpa's own.
_GISTS = {
    r"gaps?": "missing|between|skip|gap",
    r"(?:un)?suited|[osu]": "suit",
    f"outside{_OF_A_DRAW}": "outside|consecutive|(?:two|2) (?:ways|ranks)",
    f"(?:inside|i){_OF_A_DRAW}": "^(?!.*(?:two|2|any) gaps).*(?:gap|missing|inside|middle|one|1)",
    f"double-inside{_OF_A_DRAW}": "two|2",
    r"(?:(?:straight |flush )*|high card )penalty(?: cards?)?": "discard|throw",
    rf"{_TYPE} 1\)?": "minus gaps >= 0",
    rf"{_TYPE} 2\)?": "(?:one|1) gap.* no high|minus gaps = -1",
    rf"{_TYPE} 3\)?": "(?:two|2) gaps.* no high|minus gaps = -2",
    "t": "ten|10",
    "w": "deuce|wild|joker",
    "x": "low|small|2-9",
    r"rf|sf|fl|st|fh|kickers?|pat(?: hand)?": ".",
}
_TERM = "|".join((_HIGH, _LOW, *_GISTS))
_LINK = r" ?[=:,] ?| (?:is|are|means?) "
_DEFINITION = rf"(?:notes?: )?(?:an? |the )?(?P<term>{_TERM})(?P<link>{_LINK})(?P<meaning>.+)"
_ADVICE = r"^(?:always|only|keep|hold|draw)\b|\b(?:except|unless|instead|better than)\b"
_LAST_RESORT = r"discard|draw|toss|nothing|only|alone|just"
_TO_RANKS: Rewrites = (
    (r"\. .*| only$", ""),
    (r"^high card \((.*)\)$", r"\1"),
    (r" ?\(.*\)$", ""),
    (r"^(?:an? |any )?(?:pairs? of |cards? )?(?=[a-z]{3}|\w,|10)", ""),
)


def _defined(line: WrittenLine, *, is_in_key: bool) -> re.Match[str] | None:
    """Outside a key, `High card: J, Q, K or A` is a rule."""
    found = re.fullmatch(_DEFINITION, plain_words(line.text))
    if not found or re.search(_ADVICE, found["meaning"]):
        return None
    is_plain = is_in_key or found["term"].startswith("type") or found["link"].strip() not in ":,"
    return found if is_plain else None


def _key_places(lines: list[WrittenLine]) -> list[int]:
    """A key stands above the rules or below them. Among them, `High pair = JJ-AA` is a rule."""
    headings = [bool(re.fullmatch(_HEADING, line.text)) for line in lines]
    under = headings.index(True) if any(headings) else len(lines)
    of_key = [
        headings[place] or bool(_defined(line, is_in_key=place > under))
        for place, line in enumerate(lines)
    ]
    first, end = 0, len(lines)
    while first < end and (of_key[first] or is_title(lines, first, None)):
        first += 1
    while end > first and (of_key[end - 1] or is_chatter(lines[end - 1], is_past_the_end=True)):
        end -= 1
    while first < end < len(lines) and not (
        headings[end]
        or lines[end].follows_gap
        or re.search(_LAST_RESORT, plain_words(lines[end - 1].text))
    ):
        end += 1
    return [place for place in (*range(first), *range(end, len(lines))) if of_key[place]]


def without_key(
    lines: list[WrittenLine], notes: list[str]
) -> tuple[list[WrittenLine], frozenset[int] | None]:
    """The other lines, and the high ranks if the key gives them."""
    places, high = _key_places(lines), None
    for line in (lines[place] for place in places):
        notes.append(f"line {line.number}: {quoted(line.text)} is taken for part of a key.")
        if not (defined := _defined(line, is_in_key=True)):
            continue
        term, meaning = defined["term"], defined["meaning"]
        if re.fullmatch(f"{_HIGH}|{_LOW}", term):
            high = _high_ranks_in(term, meaning, line.number, high)
        elif not any(
            re.fullmatch(each, term) and re.search(gist, meaning) for each, gist in _GISTS.items()
        ):
            raise VpaError(
                f"vpa has its own meaning of {quoted(term)}, and cannot tell that this is the "
                "same. If it is, put # before it; if not, write its conditions in the rules",
                line=line.number,
            )
    return [line for place, line in enumerate(lines) if place not in places], high


def _high_ranks_in(
    term: str, meaning: str, line: int, so_far: frozenset[int] | None
) -> frozenset[int]:
    like = None
    with suppress(VpaError):
        like = set_ranks(rewritten(meaning, _TO_RANKS))
    ranks = like.ranks if like and not like.kickers else ALL_RANKS
    high = ALL_RANKS - ranks if term.startswith("low") else ranks
    is_a_run = bool(high) and min(high) >= TEN and high == frozenset(range(min(high), ACE + 1))
    if not is_a_run or so_far not in (None, high):
        raise VpaError(
            "give the high cards once, as ranks up to the ace: 'high cards = K-A'", line=line
        )
    return high


def high_ranks(lines: list[WrittenLine], paid: Sequence[Rule]) -> frozenset[int]:
    """With no key, a chart that is plainly for this game calls those ranks high whose pair pays."""
    paying = paying_pairs(paid)
    if min(paying, default=JACK) == JACK:
        return USUAL_HIGH
    text = "\n".join(plain_words(line.text) for line in lines)
    if re.search(f"joker|wild|{RANK_PLURALS[min(paying)]} or better", text):
        return paying
    if not re.search(r"high(?: cards?|s)\b|(?:high|low) pair\b(?! \()|\btype \d", text):
        return USUAL_HIGH
    ranks = ranks_text(paying)
    raise VpaError(
        f"the pairs that pay here are {ranks}, and the chart does not say which cards are "
        f"high. Add the line 'high cards = {ranks}', or 'high cards = J-A'"
    )
