"""Telling which cards are wild in a table that does not say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vpanalyzer.cards import RANK_PLURALS, RANKS
from vpanalyzer.quantities import counted
from vpanalyzer.readers import catalog
from vpanalyzer.rules.row_names import without_accents
from vpanalyzer.rules.rule import Category
from vpanalyzer.rules.schedule import USUAL_COINS, Row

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


def _affirmed(titles: str) -> str:
    """The titles, less what they deny: `no jokers`, `deuces are not wild`."""
    cards = r"(?:deuces?|jokers?)"
    denial = (
        rf"\b(?:no|without) (?:a |wild )?{cards}|{cards} (?:are |is )?(?:not|aren.t|isn.t) wild"
    )
    return re.sub(denial, " ", without_accents(titles))


def _named_fours(rows: Sequence[Row]) -> set[int]:
    """The ranks whose quads have a row to themselves, as a wild rank's do."""
    return {
        min(row.rule.ranks)
        for row in rows
        if row.rule.category is Category.FOUR_OF_A_KIND
        and len(row.rule.ranks) == 1
        and not row.rule.natural
    }


def infer_wilds(rows: Sequence[Row], titles: str, row_names: str) -> Wilds | None:
    """The wild cards that a table's words imply, or None where they could mean several things."""
    titles, row_names = _affirmed(titles), without_accents(row_names)
    paid = [row for row in rows if row.per_coin(1) or row.rule.category > Category.TWO_PAIR]
    pays_pairs = any(row.rule.category <= Category.TWO_PAIR for row in paid)
    if not needs_wilds(rows):
        if not re.search(
            r"deuces wild|joker (?:wild|poker)|(?:deuce|joker)s? (?:are|is) wild", titles
        ):
            return Wilds()
        if any(row.rule.name == "jacks or better" for row in paid):
            return None  # the rows and the title are of different games
    if re.search(r"one[\W_]*eyed", titles):
        return Wilds(_ONE_EYED)
    fours = _named_fours(rows)
    has_five_wilds = any(row.rule.category is Category.FIVE_WILDS for row in rows)
    rows_say_deuces = re.search(r"(?:with|no|w/|out)\W*deuce", row_names)
    rows_say_joker = has_five_wilds or "joker" in row_names
    # A page's menu names both; only a game's own name puts them side by side.
    names_both = re.search(
        r"deuces(?: wild)? ?(?:and|&|\+|with) ?(?:\w+ )?joker|deuces joker", titles
    )
    if "deuce" in titles and "joker" in titles and not (names_both or has_five_wilds):
        return _from_catalog(paid)

    wild: tuple[str, ...] = ()
    if "deuce" in titles or rows_say_deuces or (0 in fours and not pays_pairs):
        wild = ("2",)
    elif len(fours) == 1 and not pays_pairs:
        wild = (RANKS[min(fours)],)
    if re.search(r"(?:double|two)[\W_]*joker|\b2[\W_]*jokers|\b2-joker", titles):
        return Wilds(wild, 2)
    if wild:
        return Wilds(wild, int(rows_say_joker or "joker" in titles))
    if has_five_wilds:
        return None
    return Wilds((), 1) if "joker" in titles else _from_catalog(paid)
