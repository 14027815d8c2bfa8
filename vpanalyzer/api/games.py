"""The catalog of games."""

from dataclasses import dataclass

from vpanalyzer.errors import VpaError, quoted, say, suggestion
from vpanalyzer.readers import catalog
from vpanalyzer.readers.names.family_names import names_of, search_key
from vpanalyzer.results import Listing


@dataclass(frozen=True)
class CatalogEntry:
    """One paytable of the catalog.

    Attributes:
        id: Its id, which always means these pays.
        name: Its title.
        family: The name of the game that it is a paytable of.
        dash_string: The family's id and the pays, lowest hand first: another lasting name for it.
        aliases: Its nicknames, separated by commas.
        source: Where its pays are published.
    """

    id: str
    name: str
    family: str
    dash_string: str
    aliases: str
    source: str


def games(word: str = "") -> Listing[CatalogEntry]:
    """The games in the catalog.

    Args:
        word: Keep only the games whose names hold this phrase, or else all its words.

    >>> games("not so ugly")[0].id
    'nsud'
    """
    if not isinstance(word, str):
        raise VpaError(say("{word=} is text, like 'deuces', not {}", quoted(word)))
    found, as_phrase = [], []
    for family, table in catalog.tables("job"):
        keys = " ".join(map(search_key, [*names_of(table), *names_of(family)]))
        if all(search_key(part) in keys for part in word.split()):
            dashes, aliases = family.dash_string(table), ", ".join(table.aliases)
            found.append(
                CatalogEntry(table.id, table.name, family.name, dashes, aliases, table.source)
            )
            if search_key(word) in keys:
                as_phrase.append(found[-1])
    if not found:
        known = [name.lower() for family in catalog.families() for name in names_of(family)]
        raise VpaError(f"no game in the catalog matches {quoted(word)}.{suggestion(word, known)}")
    return Listing(tuple(as_phrase or found))
