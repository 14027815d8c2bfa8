"""Telling a chart's title from a first rule that was not understood."""

import re

import numpy as np

from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.wording import is_remark, plain_words

GAME_NAME = r"(?i)(?:jacks|tens|kings) or better"
_SAYS_SO = r"\b(?:chart|strategy|cheat ?sheet|guide|my card)\b"
_GAME = (
    r"(?:jacks|tens|kings) or better|(?:deuces|jokers?) wild|(?:video |joker )?poker|full[ -]pay"
    r"|\b(?:double|triple|super aces) bonus|\bbonus deuces|\b(?:job|ddb|nsud|fpdw)\b"
)
_PAYS = r"\d+(?:/\d+)+(?= [a-z]{3})|\d+(?:/\d+)+$"
_COLUMNS = frozenset(
    (
        *("rank", "no", "order", "priority", "step", "rule", "hand", "hands", "dealt", "type"),
        *(
            "cards",
            "hold",
            "held",
            "keep",
            "play",
            "action",
            "what",
            "to",
            "do",
            "this",
            "then",
            "how",
            "best",
            "your",
            "description",
            "if",
            "you",
        ),
        *("have", "expected", "value", "return", "ev", "example", "note", "notes", "draw"),
    )
)
_OF_PLAY = r"\b(?:any\w*|hands?|keep|hold|pat|made|dealt|draw|win\w*|pay\w*|better|quints?)\b"


def is_title(text: str, *, is_set_apart: bool) -> bool:
    """Words that mean nothing to vpa may be a rule all the same, unless the layout says not."""
    words = plain_words(text)
    each = re.findall(r"\w+", words)
    is_header = len(each) > 1 and set(each) <= _COLUMNS and re.search(r"[\t|,;]|  ", text)
    if is_header or re.search(_SAYS_SO, words):
        return True
    rest = re.sub(_GAME, " ", re.sub(_PAYS, " ", words))
    names_game = rest != words
    if re.search(_OF_PLAY, rest):
        return False
    if is_set_apart and (names_game or re.search(r"\b(?:my|bonus)\b", words)):
        return True
    if names_game:
        return is_remark(re.sub(r"\d", " ", rest))
    return is_set_apart and is_remark(words)


def is_name_of_game(text: str, rule: ChartRule, later: list[ChartRule]) -> bool:
    """At the top, `Jacks or Better` is a title if the chart has another line for that pair."""
    left_out = [rule.types & ~other.types for other in later]
    if any(np.array_equal(rule.types, other.types) for other in later):
        return True
    return not text.islower() and not np.all(left_out, axis=0).any()
