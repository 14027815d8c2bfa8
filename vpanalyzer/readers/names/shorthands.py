"""A family's game from a few of its pays, like `9/6`, or from all of them.

A *reading* puts each number on a row. The family's set rows are tried first, as `9/6` is the full
house and the flush, and then the other ways in which players write pays. Each time a catalog table
is preferred to a made-up game, and a game is made up only from the one reading that makes sense.

A *dash string* gives every pay, lowest hand first: `job 1-2-3-4-6-9-25-50-800`. Pays that are
copied from a machine run the other way.
"""

import re
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from vpanalyzer.errors import PAY, VpaError, say
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers import catalog, plausibility
from vpanalyzer.readers.catalog import Family, Pays, Table, in_words, listing, pays_text
from vpanalyzer.rules.schedule import USUAL_COINS

# How far a pay may be from the catalog's for its row. Five-coin pays are beyond both.
_LIKELY = Fraction(3, 2)
_POSSIBLE = Fraction(2)
_MOST_PAGES = 3


class SeveralTablesError(VpaError):
    """Its `choices` all fit what was typed, so a stated return may choose between them."""


def parted(digits: str) -> list[Fraction]:
    """Pays that are run together, as in `DB1075`. None starts with 0, or with a lone 1, 2 or 3."""
    return list(map(Fraction, re.findall(r"[1-3]\d|\d0|\d", digits)))


def from_shorthand(family: Family, numbers: list[Fraction], given: Pays, notes: list[str]) -> Pays:
    """Every pay of the game. The pays that are `given` came with their rows' names."""
    if not numbers:
        label = in_words(given)
        may_name_a_table = not (family.shorthands and _unsaid_rows(family, given))
        found = may_name_a_table and _catalog_pays(family, [given], label, notes)
        return found or _made_up_pays(family, [given], label, notes)
    family = _family_with(family, given)
    for per_coin, assumed in _ways_per_coin(numbers):
        if pays := _pays_per_coin(family, per_coin, assumed):
            if per_coin != numbers:
                plausibility.check_royal_beside_five_coin_pays(given.get(family.royal_row))
            notes += assumed
            return pays
    raise _no_reading(family, numbers)


def tables_that_fit(family: Family, numbers: list[Fraction]) -> list[Table]:
    """The tables that have these pays, in any reading."""
    return _fitting(family, all_readings(family, numbers))


def tables_with_every_pay(numbers: list[Fraction]) -> list[tuple[Family, Table]]:
    """Those of any family that have just these pays, from the top down or from the lowest up."""
    ways = [way[::step] for way, _ in _ways_per_coin(numbers) for step in (1, -1)]
    return [(family, table) for family, table in catalog.tables() if table.pays in ways]


def all_readings(family: Family, numbers: list[Fraction]) -> list[Pays]:
    layouts = [*family.shorthands, family.rows, family.rows[::-1]]
    return [
        reading
        for per_coin, _ in _ways_per_coin(numbers)
        for reading in _readings(layouts, per_coin) + _other_readings(family, per_coin)
    ]


def reads_as_pays(family: Family, numbers: list[Fraction]) -> bool:
    """Whether they are like the family's shorthands, as page 2/3 or a date of 3/15 is not."""
    readings = all_readings(family, numbers) if numbers[1:] and max(numbers) > _MOST_PAGES else []
    return any(family.is_near(way, _POSSIBLE) and not family.inversion(way) for way in readings)


def _family_with(family: Family, given: Pays) -> Family:
    """Only the tables that have those pays, or else every table changed to have them."""
    tables = [table for table in family.tables if family.has(table, given)]
    if not tables or family.royal_row in given:
        tables = [
            table._replace(pays=list((family.pays_of(table) | given).values()))
            for table in family.tables
        ]
    return family._replace(tables=tables)


def _ways_per_coin(numbers: list[Fraction]) -> list[tuple[list[Fraction], list[str]]]:
    """As they stand, or else with one or all of them for five coins; and the notes that say so."""
    ways: list[tuple[list[Fraction], list[str]]] = [(numbers, [])]
    if all(number % USUAL_COINS == 0 for number in numbers):
        per_coin = [number / USUAL_COINS for number in numbers]
        ways.append(
            (per_coin, [f"read as pays for five coins: {pays_text(per_coin, '/')} a coin."])
        )
    with suppress(VpaError):
        notes: list[str] = []
        ways.append(([plausibility.award_per_coin(number, notes) for number in numbers], notes))
    return ways


def _pays_per_coin(family: Family, numbers: list[Fraction], notes: list[str]) -> Pays | None:
    label = pays_text(numbers, "/")
    on_set_rows, on_other_rows = (
        _readings(family.shorthands, numbers),
        _other_readings(family, numbers),
    )
    if pays := _catalog_pays(family, on_set_rows, label, notes):
        return pays
    if likely := [reading for reading in on_set_rows if _is_likely(family, reading)]:
        return _made_up_pays(family, likely, label, notes)
    if pays := _catalog_pays(family, on_other_rows, label, notes):
        return pays
    sensible = [reading for reading in on_set_rows if _is_possible(family, reading)]
    sensible += [reading for reading in on_other_rows if _is_likely(family, reading)]
    return _made_up_pays(family, sensible, label, notes) if sensible else None


def _other_readings(family: Family, numbers: list[Fraction]) -> list[Pays]:
    """Neighbouring rows from the top down, or the set rows with one more pay at either end."""
    layouts = [family.rows[start : start + len(numbers)] for start in range(len(family.rows))]
    if family.shorthands:
        # Or else `8/6` could be a table's flush and straight.
        layouts = [rows for rows in layouts if "full house" in rows and len(rows) > 1]
    for rows in family.shorthands:
        for extra in family.rows[: family.rows.index(rows[0])]:
            if extra == family.royal_row or len(set(family.known_pays(extra))) > 1:
                layouts += [[extra, *rows], [*rows, extra]]
    return _readings([rows for rows in layouts if rows not in family.shorthands], numbers)


def _readings(layouts: list[list[str]], numbers: list[Fraction]) -> list[Pays]:
    distinct = dict.fromkeys(tuple(rows) for rows in layouts if len(rows) == len(numbers))
    return [dict(zip(rows, numbers, strict=True)) for rows in distinct]


def _naming_rows(family: Family) -> list[str]:
    """The rows by which players tell the family's machines apart."""
    in_shorthands = {row for rows in family.shorthands for row in rows}
    return [row for row in family.rows if row in in_shorthands] or family.rows


def _fitting(family: Family, readings: list[Pays]) -> list[Table]:
    return [table for table in family.tables if any(family.has(table, way) for way in readings)]


def _catalog_pays(
    family: Family, readings: list[Pays], label: str, notes: list[str]
) -> Pays | None:
    """Those of the table that the numbers name, if any. An error if they could name several."""
    fitting = _fitting(family, readings)
    if not fitting:
        return None
    table, pays = fitting[0], family.pays_of(fitting[0])
    reading = next(reading for reading in readings if family.has(table, reading))
    naming = {row: pays[row] for row in _naming_rows(family)}
    if not all(family.has(other, naming) for other in fitting):
        cause = f"{label} fits several {family.name} tables; name one:"
        raise SeveralTablesError(cause + listing(fitting))
    assumed = family.usual_pays | reading
    unusual = {row: pay for row, pay in pays.items() if pay != assumed[row]}
    if family.shorthands and list(unusual) == [family.royal_row]:
        royal = f"{label} {family.id} royal {assumed[family.royal_row]}"
        raise VpaError(
            f"machines that pay {label} differ in the royal. Give it, like '{royal}', or name "
            f"one:" + listing(fitting)
        )
    if family.shorthands and unusual:
        notes.append(f"read as {in_words(reading)}. That is {table.id}, with {in_words(unusual)}.")
    elif list(reading) not in family.shorthands and (family.shorthands or len(reading) == 1):
        notes.append(f"read as {in_words(reading)}.")
    return pays


def _base_table(family: Family, reading: Pays) -> Table:
    """The table that gives the other rows: the first, unless its straight must give way."""
    usual = family.usual_pays | reading
    faults_of = {}
    for place, table in enumerate(family.tables):
        pays = family.pays_of(table) | reading
        if pays == usual | {"straight": pays["straight"]}:
            faults_of[place] = (bool(family.inversion(pays)), bool(family.tie(pays)))
    return family.tables[min(faults_of, key=faults_of.__getitem__)]


def _filled(family: Family, reading: Pays) -> Pays:
    return family.pays_of(_base_table(family, reading)) | reading


def _unsaid_rows(family: Family, reading: Pays) -> list[str]:
    """The rows that vary from machine to machine, and that the reading leaves out."""
    rows = _naming_rows(family)
    return [row for row in rows if row not in reading and not family.is_settled(row)]


def _possible_pays(family: Family, reading: Pays, row: str) -> list[Fraction]:
    """The row's pays in the catalog that keep the hands in order beside the reading."""
    tables = {pay: _filled(family, reading) | {row: pay} for pay in family.known_pays(row)}
    return sorted(
        pay for pay, pays in tables.items() if not (family.inversion(pays) or family.tie(pays))
    )


def _is_possible(family: Family, reading: Pays) -> bool:
    is_near = family.is_near(reading, _POSSIBLE)
    return is_near and not family.inversion(_filled(family, reading))


def _is_likely(family: Family, reading: Pays) -> bool:
    if not family.is_near(reading, _LIKELY):
        return False
    if list(reading) not in family.shorthands:
        # The low rows come up most often, so a guess at one moves the return by whole points.
        rows_below = family.rows[max(map(family.rows.index, reading)) :]
        is_cut_short = any(row in rows_below for row in _unsaid_rows(family, reading))
        may_be_a_return = any(pay.denominator > 1 for pay in reading.values())
        if is_cut_short or may_be_a_return or len(reading) == 1:
            return False
    return _is_possible(family, reading) and not family.tie(_filled(family, reading))


def _made_up_pays(family: Family, readings: list[Pays], label: str, notes: list[str]) -> Pays:
    if len(readings) > 1:
        raise VpaError(
            f"{label} could mean {'; or '.join(map(in_words, readings))}. {_dash_help(family)}"
        )
    (reading,) = readings
    pays = _filled(family, reading)
    for row in _unsaid_rows(family, reading):
        if _possible_pays(family, reading, row) != [pays[row]]:
            raise VpaError(
                f"{label} does not say what {row} pays, and machines differ in that. Add it, like "
                f"'{row} {pays[row]}'. Or else: {_dash_help(family)}"
            )
    # A third number that ties two rows is more likely the lower one's: 9/6/2 Triple Double.
    if fault := family.inversion(pays) or (len(reading) > 2 and family.tie(pays)):
        raise VpaError(f"with {in_words(reading)}, {fault}. {_dash_help(family)}")
    base = _base_table(family, reading)
    notes.append(f"read as {in_words(reading)}; the other rows pay as in {base.id}.")
    return pays


def _dash_help(family: Family) -> str:
    example = family.dash_string(family.tables[0])
    return f"Give all {len(family.rows)} pays, lowest hand first, like {example}"


def _no_reading(family: Family, numbers: list[Fraction]) -> VpaError:
    label = pays_text(numbers, "/")
    if len(numbers) > len(family.rows):
        cause = f"{family.name} has {len(family.rows)} rows, but you gave {len(numbers)} pays"
    elif readings := _readings(family.shorthands, numbers):
        fault = family.inversion(_filled(family, readings[0]))
        cause = f"{label} would be {in_words(readings[0])} for each coin, " + (
            f"so that {fault}" if fault else f"far from any {family.name} table"
        )
    else:
        cause = f"no {family.name} table has {label}, which does not settle what every row pays"
    return VpaError(
        f"{cause}. {_dash_help(family)}, or change one of these with "
        + say("{}:{}", PAY, listing(family.tables))
    )


def from_every_pay(family: Family, numbers: list[Fraction], notes: list[str]) -> Pays:
    falls = sum(first > second for first, second in pairwise(numbers))
    is_top_down = numbers[0] > numbers[-1] and 2 * falls >= len(numbers)
    top_down = _per_coin(family, numbers if is_top_down else numbers[::-1], notes)
    if table := _in_another_order(family, top_down):
        notes.append(f"these are the pays of {table.id}, in another order.")
        return family.pays_of(table)
    pays = dict(zip(family.rows, top_down, strict=True))
    if fault := family.inversion(pays):
        raise VpaError(
            f"read from the {'top down' if is_top_down else 'lowest hand up'}, {fault}. The rows "
            f"of {family.name} are, from the lowest: {'; '.join(reversed(family.rows))}. Give the "
            f"pays in that order, like {family.dash_string(family.tables[0])}, or change a "
            "catalog game with " + PAY
        )
    if family.feature and not family.is_near(pays, Fraction(2)):
        raise VpaError(
            f"these pays are far from any {family.name} table's. Give them for one coin, like "
            f"{family.dash_string(family.tables[0])}"
        )
    if is_top_down:
        notes.append(
            f"read from the top down, as {family.id} {pays_text(reversed(top_down), '-')}."
        )
    return pays


def _per_coin(family: Family, numbers: list[Fraction], notes: list[str]) -> list[Fraction]:
    bet = plausibility.bet_behind(numbers)
    if bet != 1 and numbers[-1] != family.usual_pays[family.rows[-1]]:
        notes.append(f"read as pays for a bet of {decimal_text(bet)} coins.")
        royal = family.rows.index(family.royal_row)
        return [
            (plausibility.royal_for_bet(number, bet, notes) if at == royal else number) / bet
            for at, number in enumerate(numbers)
        ]
    return [plausibility.award_per_coin(number, notes) for number in numbers]


def _in_another_order(family: Family, top_down: list[Fraction]) -> Table | None:
    """Machines list the hands above a full house in several orders, and the rest in one."""
    low_rows = slice(family.rows.index("full house"), None)
    same_pays = [
        table
        for table in family.tables
        if sorted(table.pays) == sorted(top_down) and table.pays[low_rows] == top_down[low_rows]
    ]
    return same_pays[0] if len(same_pays) == 1 and same_pays[0].pays != top_down else None
