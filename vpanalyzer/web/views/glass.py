"""The catalog as a player meets it: a family, and then the pays on the glass that vary."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from vpanalyzer.readers import catalog
from vpanalyzer.rules.schedule import USUAL_COINS

_COMMONEST = ("job", "bp", "ddb", "dw", "db", "tdb")  # on a casino's floor
_ALWAYS_SHOWN = ("full house", "flush")  # players look for these, even where they do not vary


class Glass(NamedTuple):
    name: str
    per_coin: str  # like `full house 7, flush 5`
    in_coins: str  # the same pays at the largest bet, like `35, 25`


def _tables(family: catalog.Family) -> list[Glass]:
    """Each shows the rows that most tables differ in, and any other in which it is unusual."""
    usual = {row: Counter(family.known_pays(row)).most_common(1)[0] for row in family.rows}
    telling = [
        row
        for row, (_, count) in usual.items()
        if row in _ALWAYS_SHOWN or 2 * count <= len(family.tables)
    ]
    shown: dict[str, catalog.Pays] = {}
    for table in sorted(family.tables, key=lambda table: table.pays, reverse=True):
        pays = family.pays_of(table).items()
        own = {row: pay for row, pay in pays if row in telling or pay != usual[row][0]}
        if own not in shown.values():
            shown[table.name] = own
    return [
        Glass(
            name,
            catalog.in_words(pays),
            catalog.pays_text((pay * USUAL_COINS for pay in pays.values()), ", "),
        )
        for name, pays in sorted(shown.items(), key=lambda each: len(each[1]))
    ]


@cache
def families_by_glass() -> dict[str, list[Glass]]:
    by_name = sorted(catalog.families(), key=lambda family: family.name)
    return {each.name: _tables(each) for each in (*map(catalog.family, _COMMONEST), *by_name)}
