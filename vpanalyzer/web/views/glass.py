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
    also: str  # usual pays that other tables of the family differ in


def _tables(family: catalog.Family) -> list[Glass]:
    """The usual tables come first. No label fits another table of the family as well."""
    usual = {row: Counter(family.known_pays(row)).most_common(1)[0] for row in family.rows}
    varied = [row for row, (_, count) in usual.items() if count < len(family.tables)]
    telling = {*_ALWAYS_SHOWN, *(row for row in varied if row in catalog.VARIED_ROWS)}
    telling |= {row for row in varied if 2 * usual[row][1] <= len(family.tables)}
    every = {tuple(table.pays): table for table in reversed(family.tables)}  # the first of a kind

    def oddities(table: catalog.Table) -> set[str]:
        return {row for row, pay in family.pays_of(table).items() if pay != usual[row][0]} - telling

    def glass(table: catalog.Table) -> Glass:
        pays = family.pays_of(table)
        told = {row: pay for row, pay in pays.items() if row in telling}
        alike = [other for other in every.values() if family.has(other, told)]
        rivalled = {row for row in varied if not family.is_settled(row)}.union(
            *map(oddities, alike)
        )
        shown = {row: pay for row, pay in pays.items() if row in telling | oddities(table)}
        also = {row: pay for row, pay in pays.items() if row in rivalled and row not in shown}
        in_coins = catalog.pays_text((pay * USUAL_COINS for pay in shown.values()), ", ")
        return Glass(table.name, catalog.in_words(shown), in_coins, catalog.in_words(also))

    richest_first = [every[pays] for pays in sorted(every, reverse=True)]
    return list(map(glass, sorted(richest_first, key=lambda table: bool(oddities(table)))))


@cache
def families_by_glass() -> dict[str, list[Glass]]:
    by_name = sorted(catalog.families(), key=lambda family: family.name)
    return {each.name: _tables(each) for each in (*map(catalog.family, _COMMONEST), *by_name)}
