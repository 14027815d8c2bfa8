"""A family's game from all of its pays.

A dash string gives them lowest hand first, `job 1-2-3-4-6-9-25-50-800`, and is always taken as it
stands. Pays copied from a machine run the other way, and their rows are checked.
"""

from fractions import Fraction
from itertools import pairwise

from vpanalyzer.errors import VpaError
from vpanalyzer.readers.catalog import Family, Table
from vpanalyzer.readers.family_pays import dash_string, game_with, inversion, joined, pays_of
from vpanalyzer.readers.whole_bets import whole_bet_warning
from vpanalyzer.rules.paytable import Paytable, noting
from vpanalyzer.rules.schedule import USUAL_COINS


def from_every_pay(family: Family, numbers: list[Fraction], *, dashed: bool) -> Paytable:
    falls = sum(first > second for first, second in pairwise(numbers))
    if numbers[0] > numbers[-1] and 2 * falls >= len(numbers):
        return _from_the_top(family, numbers, dashed=dashed)
    return _from_the_bottom(family, numbers)


def _from_the_bottom(family: Family, numbers: list[Fraction]) -> Paytable:
    pays = dict(zip(family.rows, reversed(numbers), strict=True))
    game = game_with(family, pays, joined(numbers, "-"))
    order = f"from {family.rows[-1]} up to {family.rows[0]}"
    if table := _in_another_order(family, numbers[::-1]):
        return noting(
            game,
            f"Warning: these are the pays of {table.id} in another order. That game is "
            f"{dash_string(family, table)}, {order}.",
        )
    if fault := inversion(family, pays):
        return noting(
            game,
            f"Warning: as read, {fault}. A dash string runs {order}, like "
            f"{dash_string(family, family.tables[0])}.",
            *whole_bet_warning(game.pays),
        )
    return noting(game, *whole_bet_warning(game.pays))


def _from_the_top(family: Family, numbers: list[Fraction], *, dashed: bool) -> Paytable:
    note = f"read from the top down, {family.rows[0]} first"
    if dashed:
        note = f"Warning: a dash string starts at the lowest hand, but these pays are {note}"
    if numbers[-1] == USUAL_COINS:
        numbers = [number / USUAL_COINS for number in numbers]
        note += ", as five-coin pays"
    # Machines do not all list their rows in one order.
    if table := _in_another_order(family, numbers):
        return noting(
            family.paytable(table),
            f"Warning: read as {table.id}, which has these pays in another order: "
            f"{joined(pays_of(family, table).values(), '/')}.",
        )
    pays = dict(zip(family.rows, numbers, strict=True))
    if fault := inversion(family, pays):
        raise VpaError(
            f"read from the top down, {fault}. The rows of {family.name} are, in order: "
            f"{'; '.join(family.rows)}. If that is right, give the pays lowest hand first: "
            f"{family.id} {joined(reversed(numbers), '-')}"
        )
    game = game_with(family, pays, joined(reversed(numbers), "-"))
    return noting(game, f"{note}. That is {game.id}.", *whole_bet_warning(game.pays))


def _in_another_order(family: Family, top_down: list[Fraction]) -> Table | None:
    """A table that has these pays, if none has them in this order."""
    same_pays = [table for table in family.tables if sorted(table.pays) == sorted(top_down)]
    if same_pays and all(table.pays != top_down for table in same_pays):
        return same_pays[0]
    return None
