"""The phrases that say what to do with a hand: `keep both pairs`, `lowest two if there are 3`."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.chart_rule import HIGHEST, LOWEST
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.rank_sets import HIGH_RANKS, NO_STRAIGHT, ROYAL_RANKS, lie_within
from vpanalyzer.charts.language.wording import COUNT, NUMBER, count_of
from vpanalyzer.combinatorics import Array

_SORTS = r"suited|unsuited|matching|paying|winning|high|royal|flush|straight"
_CARDS = rf"(?: (?:{_SORTS}))*(?: cards?| ones?)?"
_KEEP = r"(?:always |just |then )?(?:keep|hold|pick|take|choose|play|prefer|use)"
_DROP = r"(?:then )?(?:draw|discard|toss|drop|replace|throw(?: away)?)"
_GOAL = r"(?:the|a) (?:royal|straight|flush)(?: flush)?"
_YOU_HAVE = r"(?: (?:there (?:are|is)|you (?:have|hold)|(?:you are )?dealt|holding))?"
_SEVERAL = (
    rf"(?:if|when|where|with|(?:out )?of(?: the)?){_YOU_HAVE} (?:"
    rf"more than {NUMBER}|{NUMBER}(?:\+| or more| or {NUMBER})?"
    rf"|more|several|a choice){_CARDS}(?: (?:are )?(?:dealt|present|available))?"
)
_PREFERENCE = (
    rf"(?:(?:(?P<drop>{_DROP})|{_KEEP}) )?(?:only )?(?:the )?(?:(?P<early>{NUMBER}) )?"
    rf"(?P<end>low|high)(?:est|er)(?: (?P<late>{COUNT}))?{_CARDS}(?: first)?"
)
# Each action that says how many cards stay, and that number; None where the words give it.
_KEEPING = (
    (rf"{_KEEP} (?:them |it )?(?:all|everything)(?: (?:the )?cards)?|(?:stand|stay)(?: pat)?", 5),
    (rf"{_DROP} (?:nothing|none|no cards)|no draw|(?:don't|do not) draw", 5),
    (rf"{_KEEP} (?:both|the two|the 2|two|2) pairs?", 4),
    (rf"{_KEEP} both(?= ){_CARDS}", 2),
    (rf"{_KEEP} (?:the|that){_CARDS}(?<= card)", 1),
    (rf"{_KEEP} (?:nothing|none)|(?:re|{_DROP} )(?:draw|everything|all(?: cards)?)", 0),
    (rf"{_KEEP} (?:only |just )?(?:all )?(?:the |those |these )?({NUMBER}){_CARDS}", None),
)
_DROPPING = rf"{_DROP} (?:all |the )?({COUNT})(?: new| odd)?(?: cards?)?(?: to {_GOAL})?"
_ANY_NUMBER = (
    rf"{_KEEP}(?: it| them| both| (?:the|that|those)(?= ){_CARDS}| the (?:hand|draw|set))?",
    rf"{_DROP} (?:the )?(?:rest|others)",
    rf"(?:no|{_DROP} (?:the|any)) kickers?",
)


class Preference(NamedTuple):
    prefers: int
    cards: str | None  # how many to keep, as written
    among_more_than: int | None  # the 2 of `if there are 3`


class Action(NamedTuple):
    cards: int | None = None  # how many to keep
    held: str = ""  # or the words for them


def preference(words: str) -> Preference | None:
    if not re.search("(?:low|high)e", words):
        return None
    several = re.search(rf"^{_SEVERAL}[,:]? |,? {_SEVERAL}$", words)
    match = re.fullmatch(_PREFERENCE, words.replace(several[0], "") if several else words)
    if not match:
        return None
    among = several and re.search(rf"(than )?\b({NUMBER})\b", several[0])
    more_than = count_of(among[2]) - (not among[1]) if among else None
    prefers, count = HIGHEST if match["end"] == "high" else LOWEST, match["early"] or match["late"]
    if match["drop"]:  # of three, dropping the highest keeps the lowest two
        return Preference(-prefers, None, more_than) if among and not count else None
    return Preference(prefers, count, more_than)


def action(words: str) -> Action | None:
    if not re.match(rf"{_KEEP}|{_DROP}|st|no (?:draw|kick)|do|redraw", words):
        return None  # at once, since the patterns below are slow to compile
    for pattern, count in _KEEPING:
        if match := re.fullmatch(pattern, words):
            return Action(count_of(match[1]) if count is None else count)
    if match := re.fullmatch(_DROPPING, words):
        return Action(5 - count_of(match[1]))
    if re.fullmatch(rf"{_DROP} the (?:fifth|odd) card", words):
        return Action(4)
    if any(re.fullmatch(pattern, words) for pattern in _ANY_NUMBER):
        return Action()
    named = re.fullmatch(rf"{_KEEP} (?:only |just )?(.+?)(?: only)?", words)
    return named and Action(held=named[1])


def described(words: str, types: HoldTypes) -> Array:
    """Flags for the types of hold that fit the adjectives of `keep the two high cards`."""
    meanings = {
        "suited|flush": types.suited,
        "unsuited": ~types.suited,
        "matching|paying|winning|kickers?": types.made > 0,
        "high": lie_within(types.ranks, HIGH_RANKS),
        "royal": lie_within(types.ranks, ROYAL_RANKS),
        "straight": types.gaps != NO_STRAIGHT,
    }
    said = [fits for word, fits in meanings.items() if re.search(rf"\b(?:{word})\b", words)]
    return np.asarray(np.all([np.ones(types.count, np.bool_), *said], axis=0))
