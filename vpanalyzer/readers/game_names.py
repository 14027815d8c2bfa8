"""Finding a catalog game from an id, a nickname, or a family's name and some pays.

Every word must be part of a known name, and every number a pay. Anything left over is an error.
"""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.dash_strings import from_every_pay
from vpanalyzer.readers.family_pays import dash_string, joined, listing
from vpanalyzer.readers.name_keys import is_number, name_key, name_words
from vpanalyzer.readers.shorthands import from_shorthand, tables_that_fit
from vpanalyzer.rules.paytable import Paytable, noting
from vpanalyzer.rules.schedule import parse_pay

_Cut = tuple[str, list[str]]  # a name's key, and the numbers taken as pays

LONGEST_NAME = 400
# These tell no game from another.
_POKER = re.compile(r"(?:video|draw)?poker")
# Unlike a separator, these give a number a meaning other than a pay. So do currency signs.
_SIGNS = "#@*×<>"


@lru_cache(maxsize=256)
def find_game(typed: str) -> Paytable:
    for family, table in catalog.tables(typed.partition("-")[0]):
        if typed == table.id:
            return family.paytable(table)
    _check_characters(typed)
    words = name_words(typed)
    key = _key(words)
    for family, table in catalog.tables():
        if key in _keys(table):
            return family.paytable(table)
    cuts = [(_key(name), pays) for name, pays in _names_and_pays(typed, words)]
    if game := _family_with_pays(typed, cuts) or _nickname_with_pays(cuts):
        return game
    raise _unknown(typed, words)


def _check_characters(typed: str) -> None:
    if len(typed) > LONGEST_NAME:
        raise VpaError(f"no game or file is named {quoted(typed)}: it is too long for a name")
    if "%" in typed:
        raise VpaError(f"{quoted(typed)}: name a game by its pays, without the percentage")
    for char in typed:
        if char in _SIGNS or unicodedata.category(char) == "Sc":
            raise VpaError(
                f"no game or file is named {quoted(typed)}. A game's name holds only words and "
                f"pays in coins, so {quoted(char)} has no place in it."
            )


def _key(words: list[str]) -> str:
    return _POKER.sub("", name_key(words))


@cache
def _key_of(name: str) -> str:
    return _key(name_words(name))


def _names(entry: Family | Table) -> list[str]:
    return [entry.id, entry.name, *entry.aliases]


def _keys(entry: Family | Table) -> list[str]:
    return list(map(_key_of, _names(entry)))


def _names_and_pays(typed: str, words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to take one run of numbers, or none, out of the words: the rest is the name."""
    yield words, []
    for start in reversed(range(len(words))):  # the longest name first: jw2 is not jw with a 2
        if start and not _may_end_a_name(words[start - 1], typed):
            continue
        for end in range(start + 1, len(words) + 1):
            if not is_number(words[end - 1]):
                break
            yield words[:start] + words[end:], words[start:end]


def _may_end_a_name(word: str, typed: str) -> bool:
    """A family's own name may end in a digit (jw2, a8), but not after a separator."""
    return not is_number(word) or bool(re.search(rf"[a-z+&]{word}\b", typed.lower()))


def _family_with_pays(typed: str, cuts: list[_Cut]) -> Paytable | None:
    by_key = {key: family for family in catalog.families() for key in _keys(family)}
    for key, pays in cuts:
        if family := by_key.get(key):
            numbers = list(map(parse_pay, pays))
            if len(numbers) == len(family.rows):
                return from_every_pay(family, numbers, dashed=bool(re.search(r"\d-\d", typed)))
            return _from_some_pays(family, key, numbers)
    return None


def _nickname_with_pays(cuts: list[_Cut]) -> Paytable | None:
    for key, pays in cuts:
        if any(map(str.isdigit, key)):
            continue  # or the numbers in an id would pass for part of a nickname
        for family in catalog.families():
            if table := _nicknamed(family, key):
                _check_pays(family, table, list(map(parse_pay, pays)))
                return family.paytable(table)
    return None


def _nicknamed(family: Family, key: str) -> Table | None:
    """The table of a nickname, with any name of its family before or after: `DW full pay`."""
    names = _keys(family)
    nicknames = {key.removeprefix(name) for name in names}
    nicknames |= {key.removesuffix(name) for name in names}
    spellings = nicknames | {short + name for short in nicknames - {key} for name in names}
    for table in family.tables:
        if spellings.intersection(_keys(table)):
            return table
    return None


def _check_pays(family: Family, table: Table, numbers: list[Fraction]) -> None:
    """Pays beside a nickname must be its table's."""
    is_whole = table.pays in (numbers, numbers[::-1])
    if numbers and not is_whole and table not in tables_that_fit(family, numbers):
        raise VpaError(
            f"that is a name of {table.id} ({dash_string(family, table)}), which does not pay "
            f"{joined(numbers, '/')}. Give either the name, or '{family.id}' and the pays."
        )


def _from_some_pays(family: Family, key: str, numbers: list[Fraction]) -> Paytable:
    if not numbers:
        raise VpaError(f"{family.name} is a family of games; name one:{listing(family.tables)}")
    label = joined(numbers, "/")
    # `joker poker` is the kings game, but players also say it of the aces and two-pair games.
    namesakes = [
        (other, table)
        for other in catalog.families()
        if key in map(_key_of, other.loose_names)
        for table in tables_that_fit(other, numbers)
    ]
    for other, table in namesakes:
        if label in table.called:
            return noting(
                other.paytable(table),
                f"Warning: {label} is read as {table.id}, a table of {other.name}. For "
                f"{family.name}, write '{family.id} {label}'.",
            )
    game = from_shorthand(family, numbers)
    if namesakes and not tables_that_fit(family, numbers):
        others = " and ".join(f"{table.id} ({table.name})" for _, table in namesakes)
        return noting(game, f"Warning: this is {family.name}, but {label} also fits {others}.")
    return game


def _unknown(typed: str, words: list[str]) -> VpaError:
    if words and not _key([word for word in words if not is_number(word)]):
        example = "/".join(list(filter(is_number, words))[:3]) or "9/6"
        return VpaError(f"{quoted(typed)} names no family of games; add one, like '{example} JoB'")
    letters = " ".join(word for word in words if not is_number(word))
    known = [name.lower() for family in catalog.families() for name in _names(family)]
    known += [name for _, table in catalog.tables() for name in (table.id, *table.aliases)]
    hint = suggestion(letters, dict.fromkeys(known), 2) or suggestion(typed, known, 2)
    known_words = {word for name in known for word in name_words(name)} | {"video", "draw"}
    if strange := [word for word in letters.split() if word not in known_words]:
        hint = f" No game's name holds {quoted(' '.join(strange))}.{hint}"
    return VpaError(f"no game or file is named {quoted(typed)}.{hint} `vpa games` lists the games.")
