"""The family, or the one table, that some words name, however they were spelt."""

import re
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.rules.spelling import without_accents

_THOUSANDS_COMMA = r"(?<=\d),(?=000\b)|(?<=[ /-]\d),(?=\d{3}\b)"
_DECIMAL = r"\d+\.\d+(?![.\d])"  # but the points of 9.6.4 only separate
_WORD = rf"{_DECIMAL}|\d+|[^\W\d_]+"
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBER_OF_WORD = {word: number for number, word in enumerate(_UNITS.split(), 1)}
_NUMBER_OF_WORD |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_NUMBER_WORD = "|".join(_NUMBER_OF_WORD)
_NUMBER_IN_WORDS = re.compile(
    rf"""(?<![a-z])
        (?! five.?aces(?!\ ?(?:and|&|\+)) | one.?eyed | two.?(?:pair|joker) | [a-z]+.of.a.kind )
        (?:one.?(?=hundred))?  (?P<first>{_NUMBER_WORD})
        (?:(?<=ty)[ -]? (?P<unit>{"|".join(_UNITS.split()[:9])}))?
        (?=play|hand|line|[^a-z]|$)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)

_POKER = re.compile(r"(?:video|draw)?poker")  # which tells no game from another
_FULL_PAY = "fullpay|^fp"
FIVE_ACES = r"(?i)\bfive[ _-]?aces\b"  # the name of several families, and of a row
_JACKS = "jacks or better"
_SAYS_JACKS = "^jacksorbetter|jacksorbetter$|job$"


def name_words(text: str) -> list[str]:
    """The numbers and the runs of letters, in lower case."""
    plain = without_accents(text).replace("&", " and ").replace("+", " and ")
    plain = re.sub(r"\bdlx\b", "deluxe", re.sub(r"\bdbl\b", "double", plain))
    return re.findall(_WORD, re.sub(_THOUSANDS_COMMA, "", plain))


def in_digits(text: str) -> str:
    """`Nine-six` as `9-6`. A number that is part of a catalog name stays a word."""

    def digits(found: re.Match[str]) -> str:
        return str(sum(_NUMBER_OF_WORD[word.lower()] for word in found.groups() if word))

    return _NUMBER_IN_WORDS.sub(digits, text)


def is_number(word: str) -> bool:
    return word[0].isdigit()


def _name_key(words: list[str]) -> str:
    """A name with case, accents and separators gone, but numbers kept apart."""
    runs = groupby(words, key=is_number)
    return "".join(("-" if are_numbers else "").join(run) for are_numbers, run in runs)


def search_key(text: str) -> str:
    return _name_key(name_words(text))


class Named(NamedTuple):
    family: Family
    table: Table | None = None
    namesakes: tuple[Family, ...] = ()  # other families that players also call so

    @property
    def loosely(self) -> list[Family]:
        """The namesakes. `Deuces Wild` is also said of any other game with deuces wild."""
        if self.family.id == "dw" and not self.table:
            return [family for family in catalog.families() if "2" in family.wild]
        return list(self.namesakes)


def game_key(words: list[str]) -> str:
    return _POKER.sub("", _name_key(words))


@cache
def _key_of(name: str) -> str:
    return game_key(name_words(in_digits(name)))


def names_of(entry: Family | Table) -> list[str]:
    return [entry.id, entry.name, *entry.aliases]


def _keys(entry: Family | Table) -> list[str]:
    return list(map(_key_of, names_of(entry)))


def table_named(key: str) -> Named | None:
    """By an id, a title or a nickname, with nothing added."""
    return next((Named(*pair) for pair in catalog.tables() if key in _keys(pair[1])), None)


def game_named(key: str) -> Named | None:
    """By a name with no pays in it."""
    if found := _family_named(key):
        return found
    if any(map(str.isdigit, key)):
        return None  # or the numbers in an id would pass for part of a nickname
    if found := _family_named(re.sub(_FULL_PAY, "", key)):
        return Named(found.family, found.family.full_pay)
    return _nicknamed(key)


@cache
def _families_by_key() -> dict[str, Family]:
    return {key: family for family in catalog.families() for key in _keys(family)}


def _family_named(key: str) -> Named | None:
    if family := _families_by_key().get(key):
        namesakes = (each for each in catalog.families() if key in map(_key_of, each.loose_names))
        return Named(family, None, tuple(namesakes))
    # `JoB` may go with any family whose lowest row is jacks.
    family = _families_by_key().get(re.sub(_SAYS_JACKS, "", key, count=1))
    return Named(family) if family and family.rows[-1] == _JACKS else None


@lru_cache(maxsize=256)
def _nicknamed(key: str) -> Named | None:
    """The table of a nickname, with any name of its family before or after: `DW airport`."""
    for family in catalog.families():
        names = _keys(family)
        nicknames = {key.removeprefix(name) for name in names}
        nicknames |= {key.removesuffix(name) for name in names}
        spellings = nicknames | {short + name for short in nicknames - {key} for name in names}
        for table in family.tables:
            if spellings.intersection(_keys(table)):
                return Named(family, table)
    return None
