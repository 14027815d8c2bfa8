"""A chart's own key to its words, and which cards it counts as high."""

import re
from collections.abc import Sequence

from vpanalyzer.cards import ACE, JACK, RANK_OF_WORD, RANK_PLURALS, RANKS
from vpanalyzer.charts.language.layout import WrittenLine
from vpanalyzer.charts.language.wording import RANK, plain_words
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rule import Category, Rule, ranks_text
from vpanalyzer.rules.spelling import any_of

USUAL_HIGH = frozenset(range(JACK, ACE + 1))
_HEADING = r"(?i)\W*(?:terms|terminology|key|legend|definitions|glossary|abbreviations|notes?)\W*"
_TERM = any_of(
    r"(?P<high>high (?:cards?|pairs?)|h|hc)",
    r"low (?:cards?|pairs?)|gaps?|(?:un)?suited|kickers?|pat(?: hand)?",
    r"(?:outside|(?:double-)?inside)(?: straight)?(?: flush)?(?: draw)?",
    r"(?:(?:straight |flush )*|high card )penalty(?: cards?)?",
    r"(?:[a-z0-9 ]+ \(?)?type (?P<type>[123])\)?",
    r"[iostuxw]|rf|sf|fl|st|fh",
)
_DEFINITION = (
    rf"(?:notes?: )?(?:an? |the )?{_TERM}(?P<link> ?[=:,] ?| (?:is|are|means?) )(?P<meaning>.+)"
)
_OF_PLAY = r"^(?:keep|hold|draw|discard)\b|\b(?:except|unless|instead)\b"
# What a key must say of these, for vpa's own meaning to be the chart's.
_TYPES = {"1": r"minus gaps >= 0", "2": "", "3": r"(?:two|2) gaps.* no high"}


def _defined(line: WrittenLine, *, is_in_key: bool) -> re.Match[str] | None:
    """Outside a key, `High card: J, Q, K or A` is a rule."""
    found = re.fullmatch(_DEFINITION, plain_words(line.text))
    if not found or re.search(_OF_PLAY, found["meaning"]):
        return None
    return (
        found
        if is_in_key or found[0].startswith("type") or found["link"].strip() not in ":,"
        else None
    )


def without_key(
    lines: list[WrittenLine], notes: list[str]
) -> tuple[list[WrittenLine], frozenset[int] | None]:
    """The other lines, and the high ranks if the key gives them."""
    rules, high, is_in_key = [], None, False
    for line in lines:
        is_heading = bool(re.fullmatch(_HEADING, line.text))
        is_in_key |= is_heading
        defined = _defined(line, is_in_key=is_in_key)
        if not (is_heading or defined):
            rules.append(line)
            continue
        notes.append(f"line {line.number}: {quoted(line.text)} is taken for part of a key.")
        if defined and defined["high"]:
            high = _ranks_from_lowest(defined["meaning"], line)
        if defined and defined["type"] and not re.search(_TYPES[defined["type"]], defined[0]):
            raise VpaError(
                "vpa's own types go by high cards less gaps, and this one may not. If it does, "
                "put # before it; if not, write its conditions in the rule",
                line=line.number,
            )
    return rules, high


def _ranks_from_lowest(meaning: str, line: WrittenLine) -> frozenset[int]:
    words = re.sub(
        r"\ba (?=[a-z]{3}|10)",
        "",
        re.split(r"[.;]|\bnot | but |\(an? ", meaning.replace("(a, ", "(ace, "))[0],
    )
    words = re.sub(r"\b[tjqka]{2,5}\b", lambda run: " ".join(run[0]), words)
    lowest = min(map(RANK_OF_WORD.__getitem__, re.findall(rf"\b({RANK})s?\b", words)), default=0)
    lowest += bool(re.search(r"(?:above|over|than) (?:10|t|q)", words))
    if lowest < RANKS.index("T"):
        raise VpaError("give the high cards by rank, like 'high cards = K-A'", line=line.number)
    return frozenset(range(lowest, ACE + 1))


def high_ranks(lines: list[WrittenLine], paid: Sequence[Rule]) -> frozenset[int]:
    """With no key, a chart that is plainly for this game calls those ranks high whose pair pays."""
    paying = frozenset[int]().union(*(row.ranks for row in paid if row.category is Category.PAIR))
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
