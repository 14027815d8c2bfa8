"""The catalog of games."""

from dataclasses import dataclass
from fractions import Fraction

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers import catalog
from vpanalyzer.readers.game_names import search_key
from vpanalyzer.results import Listing


@dataclass(frozen=True)
class CatalogEntry:
    id: str
    name: str
    family: str
    dash_string: str
    aliases: str
    source: str


def games(word: str = "") -> Listing[CatalogEntry]:
    """The catalog, or the games in it whose names hold `word`, or else all its parts."""
    found, as_phrase = [], []
    for family, table in catalog.tables("job"):
        names = [table.id, table.name, *table.aliases, family.id, family.name, *family.aliases]
        keys = " ".join(map(search_key, names))
        if all(search_key(part) in keys for part in word.split()):
            pays = (decimal_text(Fraction(pay), grouped=False) for pay in reversed(table.pays))
            dashes = f"{family.id} {'-'.join(pays)}"
            aliases = ", ".join(table.aliases)
            found.append(
                CatalogEntry(table.id, table.name, family.name, dashes, aliases, table.source)
            )
            if search_key(word) in keys:
                as_phrase.append(found[-1])
    if not found:
        known = [name.lower() for f in catalog.families() for name in (f.id, f.name, *f.aliases)]
        raise VpaError(f"no game in the catalog matches {quoted(word)}.{suggestion(word, known)}")
    return Listing(tuple(as_phrase or found))
