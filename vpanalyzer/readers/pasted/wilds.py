"""Telling which cards are wild in a table that does not say."""

import re
from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from vpanalyzer.cards import RANK_PLURALS, RANKS
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.quantities import counted, parse_count
from vpanalyzer.readers import catalog
from vpanalyzer.readers.names.family_names import FIVE_ACES
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import MOST_COINS, Row, parse_wild
from vpanalyzer.rules.spelling import without_accents

_NEED_WILDS = (Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND, Category.FIVE_WILDS)
_ONE_EYED_JACKS = ("Jh", "Js")
_DEUCE = "2"

# What titles say.
_CARDS = r"(?:deuces?|jokers?)"
_NO_CARDS = rf"\b(?:no|without) (?:a |wild )?{_CARDS}"
_NOT_WILD = rf"{_CARDS} (?:are |is )?(?:not|aren.t|isn.t) wild"
_WILD_RANK = rf"\b({'|'.join(RANK_PLURALS)})(?: (?:and|&) jokers?)? (?:are )?wild"
_WILD_GAME = rf"{_WILD_RANK}|joker (?:wild|poker)|{_CARDS} (?:are|is) wild"
_ONE_EYED = r"one[\W_]*eyed"
_DEUCES_AND_JOKER = r"deuces(?: wild)? ?(?:and|&|\+|with) ?(?:\w+ )?joker|deuces joker"
_TWO_JOKERS = r"(?:double|two)[\W_]*joker|\b2[\W_]*jokers|\b2-joker"
# What a row's name says, as in `royal with deuces` or `royal, no deuces`.
_WITH_OR_WITHOUT_DEUCES = r"(?:with|no|w/|out)\W*deuce"


class Wilds(NamedTuple):
    wild: tuple[str, ...] = ()  # ranks, such as "2", or single cards, such as "Jh"
    jokers: int = 0
    fifth_ace: bool = False  # which is not wild, but is the other way to five of a kind

    def __str__(self) -> str:
        cards = [RANK_PLURALS[RANKS.index(card)] if _is_rank(card) else card for card in self.wild]
        parts = [*cards, counted(self.jokers, "joker")] if self.jokers else cards
        return f"{' and '.join(parts)} {'is' if parts == ['1 joker'] else 'are'} wild"


def _is_rank(card: str) -> bool:
    return len(card) == 1


def _has_row(rows: Sequence[Row], *categories: Category) -> bool:
    return any(row.rule.category in categories for row in rows)


def chosen_wilds(
    rows: Sequence[Row], inferred: Wilds | None, wild: object, jokers: object, notes: list[str]
) -> tuple[object, object, bool]:
    """The fields of `Wilds` as given, else as inferred. Any inference is added to `notes`."""
    gives_wilds = parse_count(jokers or 0, "jokers", 0) or parse_wild(wild or ())
    if inferred and inferred.fifth_ace and not gives_wilds:
        notes.append("read as Five Aces: the deck has a fifth ace, Ax, and no wild card.")
        return inferred
    if inferred is None and wild is None and jokers is None:
        ways = (("jokers", 1), ("jokers", 2), ("wild", "2"), ("wild", "Jh,Js"), ("wild", "none"))
        unclear = "this table does not make clear which cards are wild. "
        mend = say("Say it with {}, {}, {}, {} or {}", *starmap(term, ways))
        raise VpaError(unclear + mend + ". For Five Aces, write that name above the table")
    kept = inferred or Wilds()
    if wild is not None:
        # With the wild cards named, only a row for five of them still calls for a joker.
        kept = Wilds((), kept.jokers if _has_row(rows, Category.FIVE_WILDS) else 0)
    if jokers is not None:
        # Jokers may join a wild rank, but they take the place of single cards.
        kept = Wilds(kept.wild if all(map(_is_rank, kept.wild)) else ())
    if kept != Wilds():
        notes.append(say("inferred that {}; {wild=} and {jokers=} overrule this.", kept))
    return (kept.wild if wild is None else wild), (kept.jokers if jokers is None else jokers), False


def with_real_wild_quads(rows: Sequence[Row], wild: object) -> list[Row]:
    """Where sevens are wild, machines call the four real ones `natural four sevens`."""
    cards = parse_wild(wild)
    written = {row.rule for row in rows}
    meant = {}
    for rank in range(len(RANKS)):
        real = Rule(Category.FOUR_OF_A_KIND, frozenset({rank}))
        if cards.issuperset(range(4 * rank, 4 * rank + 4)) and real not in written:
            meant[real._replace(natural=True)] = real
    return [Row(meant.get(rule, rule), pay) for rule, pay in rows]


def infer_wilds(rows: Sequence[Row], *, titles: str, row_names: str) -> Wilds | None:
    """The wild cards that a table's words imply, or None where they could mean several things."""
    titles = re.sub(f"{_NO_CARDS}|{_NOT_WILD}", " ", without_accents(titles))
    # Tables of wild games may list the pairs that they do not pay.
    rows = [row for row in rows if row.per_coin(1) or row.rule.category > Category.TWO_PAIR]
    if re.search(FIVE_ACES, titles):
        return Wilds(fifth_ace=True)
    needing_wilds = [row.rule.name for row in rows if row.rule.category in _NEED_WILDS]
    if needing_wilds == ["five aces"] and not re.search(
        f"{_CARDS}|wild", titles + row_names.lower()
    ):
        return Wilds(fifth_ace=True)
    if not needing_wilds:
        if not re.search(_WILD_GAME, titles):
            return Wilds()
        if any(row.rule.name == "jacks or better" for row in rows):
            return None  # the rows and the title are of different games
    return _which_wilds(rows, titles, without_accents(row_names))


def _which_wilds(rows: Sequence[Row], titles: str, row_names: str) -> Wilds | None:
    """For a table that has wild cards of some sort."""
    if re.search(_ONE_EYED, titles):
        return Wilds(_ONE_EYED_JACKS)
    has_five_wilds = _has_row(rows, Category.FIVE_WILDS)
    # A page's menu names both; only a game's own name puts them side by side.
    is_menu = "deuce" in titles and "joker" in titles and not re.search(_DEUCES_AND_JOKER, titles)
    if is_menu and not has_five_wilds:
        return _from_catalog(rows)
    ranks = _wild_ranks(rows, titles, row_names)
    if re.search(_TWO_JOKERS, titles):
        return Wilds(ranks, jokers=2)
    if ranks:
        has_joker = has_five_wilds or "joker" in row_names or "joker" in titles
        return Wilds(ranks, jokers=int(has_joker))
    if has_five_wilds:
        return None
    return Wilds(jokers=1) if "joker" in titles else _from_catalog(rows)


def _wild_ranks(rows: Sequence[Row], titles: str, row_names: str) -> tuple[str, ...]:
    if "deuce" in titles or re.search(_WITH_OR_WITHOUT_DEUCES, row_names):
        return (_DEUCE,)
    if named := re.search(_WILD_RANK, titles):
        return (RANKS[RANK_PLURALS.index(named[1])],)
    # A game with a wild rank pays no pairs, and gives four of that rank a row of their own.
    if _has_row(rows, Category.PAIR, Category.TWO_PAIR):
        return ()
    ranks = {
        RANKS[min(rule.ranks)]
        for rule, _ in rows
        if rule.category is Category.FOUR_OF_A_KIND and len(rule.ranks) == 1 and not rule.natural
    }
    if _DEUCE in ranks:
        return (_DEUCE,)
    return tuple(ranks) if len(ranks) == 1 else ()


def _from_catalog(rows: Sequence[Row]) -> Wilds | None:
    """The wild cards of the one family that has these rows, or else a table with these pays."""
    pays = {row.rule.name.replace("natural ", ""): row.per_coin(MOST_COINS) for row in rows}
    with_these_rows, with_these_pays = set(), set()
    for family, table in catalog.tables():
        names = [name.replace("natural ", "") for name in family.rows]
        if set(names) == set(pays):
            wilds = Wilds(tuple(family.wild), family.jokers, family.fifth_ace)
            with_these_rows.add(wilds)
            if [pays[name] for name in names] == table.pays:
                with_these_pays.add(wilds)
    for candidates in (with_these_rows, with_these_pays):
        if len(candidates) == 1:
            return candidates.pop()
    return None
