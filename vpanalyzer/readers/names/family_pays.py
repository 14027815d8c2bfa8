"""What a family's catalog tables say about its pays, and a game made from other pays."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import permutations

from vpanalyzer.errors import choices
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.rule import Rule

Pays = dict[str, Fraction]  # per coin, for some or all of a family's rows

VARIED_ROWS = ("full house", "flush", "straight")  # by casinos, from machine to machine
_SETTLED_SHARE = Fraction(3, 4)


def pays_of(family: Family, table: Table) -> Pays:
    return {row: Fraction(pay) for row, pay in zip(family.rows, table.pays, strict=True)}


def usual_pays(family: Family) -> Pays:
    return pays_of(family, family.tables[0])


def royal_row(family: Family) -> str:
    return next(row for row in family.rows if "royal" in row)


def family_row(family: Family, rule: Rule) -> str | None:
    """The family's row of that name. Tables often leave out the `natural` of a natural royal."""
    name = rule._replace(natural=False).name
    return next((row for row in family.rows if row.removeprefix("natural ") == name), None)


def catalog_pays(family: Family, row: str) -> list[Fraction]:
    """What each of the family's tables pays for the row."""
    place = family.rows.index(row)
    return [Fraction(table.pays[place]) for table in family.tables]


def is_near_catalog(family: Family, pays: Pays, factor: Fraction) -> bool:
    """Whether each pay is within this factor of the range that its row has in the catalog."""
    for row, pay in pays.items():
        known = catalog_pays(family, row)
        if not min(known) / factor <= pay <= max(known) * factor:
            return False
    return True


def is_settled(family: Family, row: str) -> bool:
    """Whether so many tables have the row's usual pay that it can go without saying."""
    known = catalog_pays(family, row)
    return known.count(known[0]) >= _SETTLED_SHARE * len(known)


def inversion(family: Family, pays: Pays) -> str:
    """In words, a hand that pays more than another, as it does in no table; or else nothing."""
    for high, low in permutations(pays, 2):
        if pays[low] > pays[high] and _ranks_above(family, high, low):
            return f"{low} pays more than {high}"
    return ""


def _ranks_above(family: Family, high: str, low: str) -> bool:
    """Of two hands that pay the same in every table, the one that is listed first does."""
    margins = _margins(family, high, low)
    return min(margins) >= 0 and (any(margins) or family.rows.index(high) < family.rows.index(low))


def tie(family: Family, pays: Pays) -> str:
    """In words, a hand that pays as much as one that beats it in every table; or else nothing."""
    for high, low in permutations(family.rows, 2):
        if pays[low] == pays[high] and min(_margins(family, high, low)) > 0:
            return f"{low} pays as much as {high}"
    return ""


def _margins(family: Family, high: str, low: str) -> list[Fraction]:
    pairs = zip(catalog_pays(family, high), catalog_pays(family, low), strict=True)
    return [high_pay - low_pay for high_pay, low_pay in pairs]


def game_with(family: Family, pays: Pays, label: str) -> Paytable:
    """The family's table with these pays, made up if the catalog has none."""
    for table in family.tables:
        if pays_of(family, table) == pays:
            return family.paytable(table)
    usual = family.tables[0]
    top_rows = [royal_row(family), *(usual.short_coin_pays or ())]
    has_usual_top = all(pays[row] == usual_pays(family)[row] for row in top_rows)
    made = usual._replace(
        id=slug(f"{family.id} {label}"),
        name=f"{label} {family.name}",
        pays=[pays[row] for row in family.rows],
        short_coin_pays=usual.short_coin_pays if has_usual_top else None,
    )
    return family.paytable(made)


def joined(pays: Iterable[Fraction], separator: str) -> str:
    return separator.join(decimal_text(pay, grouped=False) for pay in pays)


def in_words(pays: Pays) -> str:
    return ", ".join(f"{row} {decimal_text(pay)}" for row, pay in pays.items())


def dash_string(family: Family, table: Table) -> str:
    return f"{family.id} {joined(reversed(pays_of(family, table).values()), '-')}"


def listing(tables: list[Table]) -> str:
    width = max(len(table.id) for table in tables)
    lines = "".join(f"\n  {table.id:<{width}}  {table.name}" for table in tables)
    return choices((table.id for table in tables), lines)
