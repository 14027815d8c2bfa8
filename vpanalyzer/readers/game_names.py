"""Finding a catalog game from an id, a nickname, or a family's name and some pays."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.shorthands import in_family
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.spelling import without_accents

_LONGEST_NAME = 400
_THOUSANDS_COMMA = r"(?<=\d),(?=000\b)"
_DECIMAL = r"\d+\.\d+(?![.\d])"  # but the points of 9.6.4 only separate
_WORD = rf"{_DECIMAL}|\d+|[^\W\d_]+"


def _words(text: str) -> list[str]:
    """The numbers and the runs of letters, in lower case."""
    plain = without_accents(text).replace("&", " and ").replace("+", " and ")
    return re.findall(_WORD, re.sub(_THOUSANDS_COMMA, "", plain))


def _is_number(word: str) -> bool:
    return word[0].isdigit()


def _key(words: list[str]) -> str:
    """A name with case, accents and separators gone, but numbers kept apart."""
    runs = groupby(words, key=_is_number)
    return "".join(("-" if are_numbers else "").join(run) for are_numbers, run in runs)


def search_key(text: str) -> str:
    return _key(_words(text))


def _names(entry: Family | Table) -> list[str]:
    return [entry.id, entry.name, *entry.aliases]


@lru_cache(maxsize=256)
def find_game(typed: str) -> Paytable:
    if "%" in typed:
        raise VpaError(f"{quoted(typed)}: name a game by its pays, without the percentage")
    words = _words(typed[:_LONGEST_NAME])
    if "video" in words:  # no game's name holds it
        words = _words(re.sub(r"(?i)video[\W_]*poker", " ", typed[:_LONGEST_NAME]))
    game = _named_table(typed, words) or _family_with_pays(typed, words)
    if game is None:
        raise _unknown(typed, words)
    return game


def _named_table(typed: str, words: list[str]) -> Paytable | None:
    likely_family = words[0] if words else ""
    for family, table in catalog.tables(likely_family):
        if typed == table.id:
            return family.paytable(table)
    key = _key(words)
    for family, table in catalog.tables(likely_family):
        if key in map(search_key, _names(table)):
            return family.paytable(table)
    return None


def _family_with_pays(typed: str, words: list[str]) -> Paytable | None:
    by_key = {search_key(name): family for family in catalog.families() for name in _names(family)}
    for name, pays in _names_and_pays(typed, words):
        if family := by_key.get(_key(name)):
            return in_family(family, pays)
    return None


def _names_and_pays(typed: str, words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to cut the words into a name and pays: `job 9 6` first, and then `9 6 job`."""
    for cut in range(len(words), 0, -1):
        name, pays = words[:cut], words[cut:]
        if all(map(_is_number, pays)) and _may_end_a_name(name[-1], typed):
            yield name, pays
    for cut in range(1, len(words)):
        pays, name = words[:cut], words[cut:]
        if all(map(_is_number, pays)):
            yield name, pays


def _may_end_a_name(word: str, typed: str) -> bool:
    """A family's own name may end in a digit (jw2, a8), but not after a separator."""
    return not _is_number(word) or bool(re.search(rf"[a-z+&]{word}\b", typed.lower()))


def _unknown(typed: str, words: list[str]) -> VpaError:
    letters = " ".join(word for word in words if not _is_number(word))
    if words and not letters:
        return VpaError(
            f"{quoted(typed)} names no family of games; add one, like '{'/'.join(words[:3])} JoB'"
        )
    known = [name.lower() for family in catalog.families() for name in _names(family)]
    known += [name for _, table in catalog.tables() for name in (table.id, *table.aliases)]
    hint = suggestion(letters, dict.fromkeys(known), 2) or suggestion(typed, known, 2)
    return VpaError(f"no game or file is named {quoted(typed)}.{hint} `vpa games` lists the games.")
