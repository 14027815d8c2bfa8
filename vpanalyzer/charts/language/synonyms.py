"""Players' other words for the words of the chart language."""

import re
from functools import cache

# A space also stands for a hyphen, or for nothing, as in `off-suit` and `offsuit`.
_SYNONYMS = {
    "high": ("hi",),
    "low": ("lo",),
    "high card": ("big card", "honor", "honour"),
    "high cards": ("big cards", "honors", "honours"),
    "pair": ("1p", "pr", "single pair"),
    "high pair": ("big pair", "one high pair"),
    "2 high cards": ("both high",),
    "low pair": ("lp", "smaller pair", "small pair", "little pair", "one low pair"),
    "full house": ("boat",),
    "straight": ("str8",),
    "straight flush": ("st fl", "str fl", "st flush", "str flush", "st. flush", "str. flush"),
    "joker": ("jkr",),
    "deuce": ("duck",),
    "deuces": ("ducks",),
    "naturals": (
        *("singleton", "singletons", "natural card", "natural cards", "non wild", "non wilds"),
        *("non wild card", "non wild cards", "non deuce", "non deuces", "non deuce cards"),
    ),
    "suited": (
        *("same suit", "the same suit", "of same suit", "of the same suit", "in the same suit"),
        *("of one suit", "in one suit", "of a suit"),
    ),
    "unsuited": (
        *("off suit", "off suited", "not suited", "non suited", "mixed suit", "mixed suits"),
        "of mixed suits",
    ),
    "outside": (
        *("open", "open end", "open ended", "double ended", "two ended", "up and down"),
        *("both ends", "either end", "open at both ends", "open on both ends"),
        *("open at either end", "open on either end"),
    ),
    "outside straight": ("open ender", "open ender straight"),
    "inside": ("gut shot", "belly buster"),
    "double-inside": ("double inside", "dbl inside", "di"),
    "consecutive": ("connected", "sequential", "in a row", "in sequence", "adjacent", "touching"),
    "gapped": ("non consecutive", "not consecutive", "non connected", "not connected"),
    "gap": ("hole",),
    "gaps": ("holes",),
    "1 way": ("4 outs",),
    "2 ways": ("8 outs", "both ways", "either way"),
    "alone": ("by itself", "by themselves"),
    "discard": ("dump", "ditch"),
    "except": ("other than", "but not", "excluding", "except for"),
    "except missing": ("not needing",),
    "no": ("zero",),
    "to": ("toward", "towards", "parts of", "parts to"),
    "without": ("w/o",),
}


def _squashed(phrase: str) -> str:
    return re.sub("[ -]", "", phrase)


@cache
def _lookup() -> tuple[re.Pattern[str], dict[str, str]]:
    plain = {phrase: word for word, phrases in _SYNONYMS.items() for phrase in phrases}
    longest_first = sorted(plain, key=len, reverse=True)
    pattern = "|".join("[ -]?".join(map(re.escape, phrase.split())) for phrase in longest_first)
    return re.compile(rf"\b(?:{pattern})\b"), {_squashed(each): plain[each] for each in plain}


def with_usual_words(words: str) -> str:
    pattern, plain = _lookup()
    return pattern.sub(lambda phrase: plain[_squashed(phrase[0])], words)
