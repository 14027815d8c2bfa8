"""A family's game from a few of its pays, like `9/6` or `25/16/10/4/4/3`.

A *reading* puts each number on a row. The family's set rows are tried first, as `9/6` is the full
house and the flush, and then the other ways in which players write pays. Each time a catalog table
is preferred to a made-up game, and a game is made up only from the one reading that makes sense.
"""

from fractions import Fraction

from vpanalyzer.errors import VpaError, as_typed
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.family_pays import (
    Pays,
    catalog_pays,
    dash_string,
    game_with,
    in_words,
    inversion,
    is_near_catalog,
    is_settled,
    joined,
    listing,
    pays_of,
    royal_row,
    tie,
    usual_pays,
)
from vpanalyzer.rules.paytable import Paytable, noting

# How far a pay may be from the catalog's for its row. Five-coin pays are beyond both.
_LIKELY = Fraction(3, 2)
_POSSIBLE = Fraction(2)


def from_shorthand(family: Family, numbers: list[Fraction]) -> Paytable:
    label = joined(numbers, "/")
    on_set_rows, on_other_rows = _set_readings(family, numbers), _other_readings(family, numbers)
    if game := _catalog_game(family, on_set_rows, label):
        return game
    if likely := [reading for reading in on_set_rows if _is_likely(family, reading)]:
        return _made_up_game(family, likely, label)
    if game := _catalog_game(family, on_other_rows, label):
        return game
    sensible = [reading for reading in on_set_rows if _is_possible(family, reading)]
    sensible += [reading for reading in on_other_rows if _is_likely(family, reading)]
    if sensible:
        return _made_up_game(family, sensible, label)
    raise _no_reading(family, numbers)


def tables_that_fit(family: Family, numbers: list[Fraction]) -> list[Table]:
    """The tables that have these pays, in any reading."""
    return _fitting(family, _set_readings(family, numbers) + _other_readings(family, numbers))


def _set_readings(family: Family, numbers: list[Fraction]) -> list[Pays]:
    return _readings(family.shorthands, numbers)


def _other_readings(family: Family, numbers: list[Fraction]) -> list[Pays]:
    """Neighbouring rows from the top down, or the set rows with one more pay at either end."""
    layouts = [family.rows[start : start + len(numbers)] for start in range(len(family.rows))]
    if family.shorthands:
        # Or else `8/6` could be a table's flush and straight.
        layouts = [rows for rows in layouts if "full house" in rows and len(rows) > 1]
    for rows in family.shorthands:
        for extra in family.rows[: family.rows.index(rows[0])]:
            if extra == royal_row(family) or len(set(catalog_pays(family, extra))) > 1:
                layouts += [[extra, *rows], [*rows, extra]]
    return _readings([rows for rows in layouts if rows not in family.shorthands], numbers)


def _readings(layouts: list[list[str]], numbers: list[Fraction]) -> list[Pays]:
    distinct = dict.fromkeys(tuple(rows) for rows in layouts if len(rows) == len(numbers))
    return [dict(zip(rows, numbers, strict=True)) for rows in distinct]


def _naming_rows(family: Family) -> list[str]:
    """The rows by which players tell the family's machines apart."""
    in_shorthands = {row for rows in family.shorthands for row in rows}
    return [row for row in family.rows if row in in_shorthands] or family.rows


def _has(family: Family, table: Table, reading: Pays) -> bool:
    return reading.items() <= pays_of(family, table).items()


def _fitting(family: Family, readings: list[Pays]) -> list[Table]:
    return [
        table
        for table in family.tables
        if any(_has(family, table, reading) for reading in readings)
    ]


def _catalog_game(family: Family, readings: list[Pays], label: str) -> Paytable | None:
    """The table that the numbers name, if any. An error if they could name several."""
    fitting = _fitting(family, readings)
    if not fitting:
        return None
    claimants = [table for table in fitting if table.pinned or label in table.called]
    table = claimants[0] if len(claimants) == 1 else fitting[0]
    reading = next(reading for reading in readings if _has(family, table, reading))
    pays, game = pays_of(family, table), family.paytable(table)
    naming = {row: pays[row] for row in _naming_rows(family)}
    rivals = [other.id for other in fitting if not _has(family, other, naming)]
    if rivals and len(claimants) != 1:
        raise VpaError(f"{label} fits several {family.name} tables; name one:{listing(fitting)}")
    if rivals:
        return noting(
            game, f"Warning: {label} is read as {table.id}, but also fits {' and '.join(rivals)}."
        )
    if not family.shorthands:
        return game if len(reading) > 1 else noting(game, f"read as {in_words(reading)}.")

    assumed = usual_pays(family) | reading
    unusual = {row: pay for row, pay in pays.items() if pay != assumed[row]}
    if list(unusual) == [royal_row(family)]:
        return None  # players say so when the royal is not the usual one
    if unusual:
        return noting(
            game, f"read as {in_words(reading)}. That is {table.id}, with {in_words(unusual)}."
        )
    if list(reading) not in family.shorthands:
        return noting(game, f"read as {in_words(reading)}.")
    return game


def _base_table(family: Family, reading: Pays) -> Table:
    """The table that gives the other rows: the first, unless its straight must give way."""
    usual = usual_pays(family) | reading
    faults_of = {}
    for place, table in enumerate(family.tables):
        pays = pays_of(family, table) | reading
        if pays == usual | {"straight": pays["straight"]}:
            faults_of[place] = (bool(inversion(family, pays)), bool(tie(family, pays)))
    return family.tables[min(faults_of, key=faults_of.__getitem__)]


def _filled(family: Family, reading: Pays) -> Pays:
    return pays_of(family, _base_table(family, reading)) | reading


def _unsaid_rows(family: Family, reading: Pays) -> list[str]:
    """The rows that vary from machine to machine, and that the reading leaves out."""
    rows = _naming_rows(family)
    return [row for row in rows if row not in reading and not is_settled(family, row)]


def _is_possible(family: Family, reading: Pays) -> bool:
    is_near = is_near_catalog(family, reading, _POSSIBLE)
    return is_near and not inversion(family, _filled(family, reading))


def _is_likely(family: Family, reading: Pays) -> bool:
    if not is_near_catalog(family, reading, _LIKELY):
        return False
    if list(reading) not in family.shorthands:
        # The low rows come up most often, so a guess at one moves the return by whole points.
        rows_below = family.rows[max(map(family.rows.index, reading)) :]
        is_cut_short = any(row in rows_below for row in _unsaid_rows(family, reading))
        may_be_a_return = any(pay.denominator > 1 for pay in reading.values())
        if is_cut_short or may_be_a_return or len(reading) == 1:
            return False
    return _is_possible(family, reading) and not tie(family, _filled(family, reading))


def _made_up_game(family: Family, readings: list[Pays], label: str) -> Paytable:
    if len(readings) > 1:
        raise VpaError(
            f"{label} could mean {'; or '.join(map(in_words, readings))}. {_dash_help(family)}"
        )
    (reading,) = readings
    pays = _filled(family, reading)
    doubts = []
    if family.shorthands and list(reading) not in family.shorthands:
        doubts.append("The rows were chosen by the size of the pays.")
    if namesakes := [table.id for table in _fitting(family, readings)]:
        doubts.append(f"Those rows differ in {' and '.join(namesakes)}.")
    if unsaid := {row: pays[row] for row in _unsaid_rows(family, reading)}:
        doubts.append(f"Machines differ in some of them, so check {in_words(unsaid)}.")
    if not is_near_catalog(family, reading, _LIKELY):
        doubts.append("No catalog table is near these pays.")
    if fault := tie(family, pays):
        doubts.append(f"A lower hand ties with a higher one: {fault}.")
    base = _base_table(family, reading)
    note = f"read as {in_words(reading)}; the other rows pay as in {base.id}."
    game = game_with(family, pays, label)
    return noting(game, " ".join(["Warning:", note, *doubts]) if doubts else note)


def _dash_help(family: Family) -> str:
    example = dash_string(family, family.tables[0])
    return f"Give all {len(family.rows)} pays, lowest hand first, like {example}"


def _no_reading(family: Family, numbers: list[Fraction]) -> VpaError:
    label = joined(numbers, "/")
    if len(numbers) > len(family.rows):
        cause = f"{family.name} has {len(family.rows)} rows, but you gave {len(numbers)} pays"
    elif readings := _set_readings(family, numbers):
        fault = inversion(family, _filled(family, readings[0]))
        cause = f"{label} would be {in_words(readings[0])} for each coin, " + (
            f"so that {fault}" if fault else f"far from any {family.name} table"
        )
    else:
        cause = f"no {family.name} table has {label}, which does not settle what every row pays"
    return VpaError(
        f"{cause}. {_dash_help(family)}, or change one of these with "
        f"{as_typed('--pay', 'with_pays()')}:{listing(family.tables)}"
    )
