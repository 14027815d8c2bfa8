"""A family's game from all of its pays.

A dash string gives them lowest hand first, `job 1-2-3-4-6-9-25-50-800`. Pays that are copied from a
machine run the other way.
"""

from fractions import Fraction
from itertools import pairwise

from vpanalyzer.errors import VpaError, as_typed
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.names.family_pays import (
    Pays,
    dash_string,
    inversion,
    is_near_catalog,
    joined,
    pays_of,
    usual_pays,
)
from vpanalyzer.readers.whole_bets import award_per_coin, bet_behind


def from_every_pay(family: Family, numbers: list[Fraction], notes: list[str]) -> Pays:
    falls = sum(first > second for first, second in pairwise(numbers))
    is_top_down = numbers[0] > numbers[-1] and 2 * falls >= len(numbers)
    top_down = _per_coin(family, numbers if is_top_down else numbers[::-1], notes)
    if table := _in_another_order(family, top_down):
        notes.append(f"these are the pays of {table.id}, in another order.")
        return pays_of(family, table)
    pays = dict(zip(family.rows, top_down, strict=True))
    if fault := inversion(family, pays):
        raise VpaError(
            f"read from the {'top down' if is_top_down else 'lowest hand up'}, {fault}. The rows "
            f"of {family.name} are, from the lowest: {'; '.join(reversed(family.rows))}. Give the "
            f"pays in that order, like {dash_string(family, family.tables[0])}, or change a "
            f"catalog game with {as_typed('--pay', 'with_pays()')}"
        )
    if family.feature and not is_near_catalog(family, pays, Fraction(2)):
        raise VpaError(
            f"these pays are far from any {family.name} table's. Give them for one coin, like "
            f"{dash_string(family, family.tables[0])}"
        )
    if is_top_down:
        notes.append(f"read from the top down, as {family.id} {joined(reversed(top_down), '-')}.")
    return pays


def _per_coin(family: Family, numbers: list[Fraction], notes: list[str]) -> list[Fraction]:
    bet = bet_behind(numbers)
    if bet != 1 and numbers[-1] != usual_pays(family)[family.rows[-1]]:
        notes.append(f"read as pays for a bet of {decimal_text(bet)} coins.")
        return [number / bet for number in numbers]
    return [award_per_coin(number, notes) for number in numbers]


def _in_another_order(family: Family, top_down: list[Fraction]) -> Table | None:
    """Machines list the hands above a full house in several orders, and the rest in one."""
    low_rows = slice(family.rows.index("full house"), None)
    same_pays = [
        table
        for table in family.tables
        if sorted(table.pays) == sorted(top_down) and table.pays[low_rows] == top_down[low_rows]
    ]
    return same_pays[0] if len(same_pays) == 1 and same_pays[0].pays != top_down else None
