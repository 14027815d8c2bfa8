"""Telling which cards are wild in a table that does not say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vpanalyzer.cards import RANK_PLURALS, RANKS
from vpanalyzer.quantities import counted
from vpanalyzer.rules import catalog
from vpanalyzer.rules.paytable import USUAL_COINS, Row
from vpanalyzer.rules.row_names import without_accents
from vpanalyzer.rules.rule import Category

_NEED_WILDS = (Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND, Category.FIVE_WILDS)
_ONE_EYED = ("Jh", "Js")


class Wilds(NamedTuple):
    wild: tuple[str, ...] = ()
    jokers: int = 0

    def __str__(self) -> str:
        ranks = [RANK_PLURALS[RANKS.index(w)] if len(w) == 1 else w for w in self.wild]
        parts = [*ranks, counted(self.jokers, "joker")] if self.jokers else ranks
        return f"{' and '.join(parts)} {'is' if parts == ['1 joker'] else 'are'} wild"


def needs_wilds(rows: Sequence[Row]) -> bool:
    return any(row.rule.category in _NEED_WILDS for row in rows)


def _from_catalog(rows: Sequence[Row]) -> Wilds | None:
    """The wild cards of the one family that has these rows, or else a table with these pays."""
    pays = {
        row.rule.name.replace("natural ", ""): row.per_coin(
            len(row.pay) if isinstance(row.pay, tuple) else USUAL_COINS
        )
        for row in rows
    }
    alike, same = set(), set()
    for family, table in catalog.tables():
        names = [name.replace("natural ", "") for name in family.rows]
        if set(names) == set(pays):
            alike.add(Wilds(tuple(family.wild), family.jokers))
            if [pays[name] for name in names] == table.pays:
                same.add(Wilds(tuple(family.wild), family.jokers))
    return next((found.pop() for found in (alike, same) if len(found) == 1), None)


def infer_wilds(rows: Sequence[Row], titles: str, row_names: str) -> Wilds | None:
    """The wild cards that a table's words imply, or None where they could mean several things."""
    titles, row_names = without_accents(titles), without_accents(row_names)
    if not needs_wilds(rows) and not re.search(r"deuces wild|joker (?:wild|poker)", titles):
        return Wilds()
    if re.search(r"one[\W_]*eyed", titles):
        return Wilds(_ONE_EYED)
    fours = {
        min(row.rule.ranks)
        for row in rows
        if row.rule.category is Category.FOUR_OF_A_KIND
        and len(row.rule.ranks) == 1
        and not row.rule.natural
    }
    has_five_wilds = any(row.rule.category is Category.FIVE_WILDS for row in rows)
    pays_pairs = any(row.rule.category <= Category.TWO_PAIR for row in rows)
    says_joker = "joker" in titles + row_names
    says_deuces = "deuce" in titles or re.search(r"(?:with|no|w/|out)\W*deuce", row_names)

    wild: tuple[str, ...] = ()
    if says_deuces or (0 in fours and not pays_pairs):
        wild = ("2",)
    elif len(fours) == 1 and not pays_pairs:
        wild = (RANKS[min(fours)],)
    if re.search(r"(?:double|two|\b2)[\W_]*jokers?", titles):
        return Wilds(wild, 2)
    if wild:
        return Wilds(wild, int(says_joker or has_five_wilds))
    if has_five_wilds:
        return None
    return Wilds((), 1) if "joker" in titles else _from_catalog(rows)
