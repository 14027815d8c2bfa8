"""Pays that a game's name gives along with their rows: `bonus poker full house 7 flush 5`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product

from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers import catalog
from vpanalyzer.readers.catalog import Family
from vpanalyzer.readers.names.family_pays import Pays, catalog_pays, family_row, royal_row
from vpanalyzer.readers.names.name_keys import is_number
from vpanalyzer.readers.whole_bets import award_per_coin, check_royal_beside_five_coin_pays
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import USUAL_COINS, parse_pay

NamedPays = list[tuple[Rule, Fraction]]

_MOST_WORDS_IN_ROW = 5
_LINKS = ("with", "and", "a", "pays", "paying", "for", "at")


def without_named_pays(words: list[str]) -> Iterator[tuple[list[str], NamedPays]]:
    """Each way to part the words into such pays and the rest.

    A row may stand before its pay or after it, and `joker royal` may be one row or end a name.
    """
    for direction, choose in product((1, -1), (min, max)):
        rest, named = _take_pays(words[::direction], direction, choose)
        if named:
            yield rest[::direction], named


def _take_pays(
    words: list[str], direction: int, choose: Callable[[list[int]], int]
) -> tuple[list[str], NamedPays]:
    """Each number that has a row's name before it. `choose` picks where that name starts."""
    rest: list[str] = []
    waiting: list[str] = []  # the words since the last pay
    named: NamedPays = []
    for word in words:
        before = _without_last_links(waiting) if is_number(word) else []
        starts = range(max(0, len(before) - _MOST_WORDS_IN_ROW), len(before))
        rules = {start: rule for start in starts if (rule := _row(before[start:][::direction]))}
        if rules:
            start = choose(list(rules))
            named.append((rules[start], parse_pay(word)))
            rest, waiting = rest + _without_last_links(before[:start]), []
        elif waiting or not named or word not in _LINKS:
            waiting.append(word)
    return rest + waiting, named


def _without_last_links(words: list[str]) -> list[str]:
    return _without_last_links(words[:-1]) if words and words[-1] in _LINKS else words


def _row(words: list[str]) -> Rule | None:
    """A row that some family has. A pair is left out, since `jacks or better` names the game."""
    with suppress(VpaError):
        rule = known_row(" ".join(words))
        if rule and rule.category is not Category.PAIR:
            return rule if any(family_row(each, rule) for each in catalog.families()) else None
    return None


def on_rows_of(family: Family, named: NamedPays, notes: list[str]) -> Pays:
    """Per coin. A pay of over twice any that its row has in the catalog is for five coins."""
    pays: Pays = {}
    has_five_coin_pays = False
    for rule, pay in named:
        row = family_row(family, rule)
        if row is None:
            raise VpaError(f"{family.name} has no row {rule.name}, but: {'; '.join(family.rows)}")
        if row in pays:
            raise VpaError(f"{row} is given two pays")
        if row == royal_row(family):
            pay = award_per_coin(pay, notes)
        elif pay > 2 * max(catalog_pays(family, row)) and pay % USUAL_COINS == 0:
            notes.append(f"{row} {decimal_text(pay)} is read as a pay for five coins.")
            pay, has_five_coin_pays = pay / USUAL_COINS, True
        pays[row] = pay
    if has_five_coin_pays:
        check_royal_beside_five_coin_pays(pays.get(royal_row(family)))
    return pays
