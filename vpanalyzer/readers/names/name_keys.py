"""A game's name as words, and as a key that ignores how it was spelt."""

import re
from itertools import groupby

from vpanalyzer.rules.spelling import without_accents

_THOUSANDS_COMMA = r"(?<=\d),(?=000\b)"
_DECIMAL = r"\d+\.\d+(?![.\d])"  # but the points of 9.6.4 only separate
_WORD = rf"{_DECIMAL}|\d+|[^\W\d_]+"


def name_words(text: str) -> list[str]:
    """The numbers and the runs of letters, in lower case."""
    plain = without_accents(text).replace("&", " and ").replace("+", " and ")
    return re.findall(_WORD, re.sub(_THOUSANDS_COMMA, "", plain))


def is_number(word: str) -> bool:
    return word[0].isdigit()


def name_key(words: list[str]) -> str:
    """A name with case, accents and separators gone, but numbers kept apart."""
    runs = groupby(words, key=is_number)
    return "".join(("-" if are_numbers else "").join(run) for are_numbers, run in runs)


def search_key(text: str) -> str:
    return name_key(name_words(text))
