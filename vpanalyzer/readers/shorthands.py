"""A family's game from some or all of its pays.

A dash string gives every pay, lowest hand first: `job 1-2-3-4-6-9-25-50-800`. A shorthand gives a
few. In most families it fills set rows, as `9/6` does the full house and the flush. A family that
sets none takes it as a run of neighbouring pays from one of its tables.
"""

from fractions import Fraction
from itertools import permutations

from vpanalyzer.errors import VpaError, as_typed
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.whole_bets import whole_bet_warning
from vpanalyzer.rules.paytable import Paytable, noting, slug
from vpanalyzer.rules.schedule import parse_pay


def _listing(tables: list[Table]) -> str:
    width = max(len(table.id) for table in tables)
    return "".join(f"\n  {table.id:<{width}}  {table.name}" for table in tables)


def _pays(table: Table) -> list[Fraction]:
    return [Fraction(pay) for pay in table.pays]


def _joined(pays: list[Fraction], separator: str) -> str:
    return separator.join(decimal_text(pay, grouped=False) for pay in pays)


def _with_pays(family: Family, pays: list[Fraction], label: str) -> Paytable:
    """The family's table with these pays, made up if the catalog has none."""
    for table in family.tables:
        if _pays(table) == pays:
            return family.paytable(table)
    usual = family.tables[0]
    royal = next(place for place, row in enumerate(family.rows) if "royal" in row)
    made = usual._replace(
        id=slug(f"{family.id} {label}"),
        name=f"{label} {family.name}",
        pays=list(pays),
        short_coin_royal=usual.short_coin_royal if pays[royal] == usual.pays[royal] else None,
    )
    return family.paytable(made)


def _from_dash_string(family: Family, numbers: list[Fraction]) -> Paytable:
    pays = numbers[::-1]
    game = _with_pays(family, pays, _joined(numbers, "-"))
    same_pays = [table for table in family.tables if sorted(_pays(table)) == sorted(pays)]
    if same_pays and all(_pays(table) != pays for table in same_pays):
        return noting(
            game,
            f"Warning: these are the pays of {same_pays[0].id} in another order. That game is "
            f"{family.id} {_joined(_pays(same_pays[0])[::-1], '-')}, "
            f"from {family.rows[-1]} up to {family.rows[0]}.",
        )
    if numbers[0] > numbers[-1]:
        return noting(
            game,
            f"Warning: a dash string runs from {family.rows[-1]} up to {family.rows[0]}; "
            "this one looks reversed.",
        )
    return noting(game, *whole_bet_warning(game.pays))


def _has_run(table: Table, run: list[Fraction]) -> bool:
    pays = _pays(table)
    return any(pays[start : start + len(run)] == run for start in range(len(pays)))


def _from_run(family: Family, numbers: list[Fraction]) -> Paytable:
    fitting = [table for table in family.tables if table.pinned and _has_run(table, numbers)]
    if len(fitting) == 1:
        return family.paytable(fitting[0])
    run = _joined(numbers, "/")
    if fitting:
        raise VpaError(f"{run} fits several {family.name} tables; name one:{_listing(fitting)}")
    raise VpaError(
        f"no {family.name} table has the pays {run} in a row. {_dash_help(family)}, or change "
        f"one of these with {as_typed('--pay', 'with_pays()')}:{_listing(family.tables)}"
    )


def _dash_help(family: Family) -> str:
    example = _joined(_pays(family.tables[0])[::-1], "-")
    return f"Give all {len(family.rows)} pays, lowest hand first, like {family.id} {example}"


def in_family(family: Family, typed: list[str]) -> Paytable:
    """The family's game that the typed pays mean."""
    numbers = [parse_pay(number) for number in typed]
    if not numbers:
        raise VpaError(f"{family.name} is a family of games; name one:{_listing(family.tables)}")
    if len(numbers) == len(family.rows):
        return _from_dash_string(family, numbers)
    if not family.shorthands:
        return _from_run(family, numbers)
    for rows in family.shorthands:
        if len(rows) == len(numbers):
            return _from_shorthand(family, dict(zip(rows, numbers, strict=True)))
    raise VpaError(
        f"{family.name} has {len(family.rows)} rows, but you gave {counted(len(numbers), 'pay')}. "
        f"{_dash_help(family)}, or a shorthand for {'/'.join(family.shorthands[0])}"
    )


def _from_shorthand(family: Family, filled: dict[str, Fraction]) -> Paytable:
    usual = dict(zip(family.rows, _pays(family.tables[0]), strict=True))
    pays = usual | filled
    game = _with_pays(family, list(pays.values()), _joined(list(filled.values()), "/"))
    if any(table.id == game.id for table in family.tables):
        return game
    reading = ", ".join(f"{row} {decimal_text(pay)}" for row, pay in filled.items())
    note = f"read as {reading}; the other rows pay as in {family.tables[0].id}."
    namesakes = [
        table.id
        for table in family.tables
        if filled.items() <= set(zip(family.rows, _pays(table), strict=True))
    ]
    pairs_of_rows = permutations(family.rows, 2)
    if namesakes:
        note = f"Warning: {note} Those rows differ in {' and '.join(namesakes)}."
    elif any(usual[high] > usual[low] and pays[high] <= pays[low] for high, low in pairs_of_rows):
        note = f"Warning: {note} That pays a lower hand as much as a higher one, or more."
    return noting(game, note)
