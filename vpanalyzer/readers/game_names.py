"""Finding a catalog game from an id, a nickname, or a family's name and some pays."""

import re
from collections.abc import Iterator
from functools import lru_cache

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.name_keys import is_number, name_key, name_words, search_key
from vpanalyzer.readers.shorthands import in_family
from vpanalyzer.rules.paytable import Paytable

_LONGEST_NAME = 400


def _names(entry: Family | Table) -> list[str]:
    return [entry.id, entry.name, *entry.aliases]


@lru_cache(maxsize=256)
def find_game(typed: str) -> Paytable:
    if "%" in typed:
        raise VpaError(f"{quoted(typed)}: name a game by its pays, without the percentage")
    words = name_words(typed[:_LONGEST_NAME])
    if "video" in words:  # no game's name holds it
        words = name_words(re.sub(r"(?i)video[\W_]*poker", " ", typed[:_LONGEST_NAME]))
    game = _named_table(typed, words) or _family_with_pays(typed, words)
    if game is None:
        raise _unknown(typed, words)
    return game


def _named_table(typed: str, words: list[str]) -> Paytable | None:
    likely_family = words[0] if words else ""
    for family, table in catalog.tables(likely_family):
        if typed == table.id:
            return family.paytable(table)
    key = name_key(words)
    for family, table in catalog.tables(likely_family):
        if key in map(search_key, _names(table)):
            return family.paytable(table)
    return None


def _family_with_pays(typed: str, words: list[str]) -> Paytable | None:
    by_key = {search_key(name): family for family in catalog.families() for name in _names(family)}
    for name, pays in _names_and_pays(typed, words):
        if family := by_key.get(name_key(name)):
            return in_family(family, pays)
    return None


def _names_and_pays(typed: str, words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to cut the words into a name and pays: `job 9 6` first, and then `9 6 job`."""
    for cut in range(len(words), 0, -1):
        name, pays = words[:cut], words[cut:]
        if all(map(is_number, pays)) and _may_end_a_name(name[-1], typed):
            yield name, pays
    for cut in range(1, len(words)):
        pays, name = words[:cut], words[cut:]
        if all(map(is_number, pays)):
            yield name, pays


def _may_end_a_name(word: str, typed: str) -> bool:
    """A family's own name may end in a digit (jw2, a8), but not after a separator."""
    return not is_number(word) or bool(re.search(rf"[a-z+&]{word}\b", typed.lower()))


def _unknown(typed: str, words: list[str]) -> VpaError:
    letters = " ".join(word for word in words if not is_number(word))
    if words and not letters:
        return VpaError(
            f"{quoted(typed)} names no family of games; add one, like '{'/'.join(words[:3])} JoB'"
        )
    known = [name.lower() for family in catalog.families() for name in _names(family)]
    known += [name for _, table in catalog.tables() for name in (table.id, *table.aliases)]
    hint = suggestion(letters, dict.fromkeys(known), 2) or suggestion(typed, known, 2)
    return VpaError(f"no game or file is named {quoted(typed)}.{hint} `vpa games` lists the games.")
