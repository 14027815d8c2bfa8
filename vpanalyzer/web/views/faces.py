"""How each playing card is drawn and spoken. A card is 100 wide and 140 high."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from vpanalyzer.cards import (
    CARD_NAMES,
    FIFTH_ACE,
    JOKER,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Pack,
    card_names,
)
from vpanalyzer.rules.paytable import Paytable

_COURT = {"J": "jack", "Q": "queen", "K": "king"}


class Face(NamedTuple):
    rank: str  # as printed in the corner
    suit: str  # the id of its symbol
    colour: str
    emblem: str  # the id of the large symbol
    spoken: str


@cache
def card_face(name: str) -> Face:
    if name == CARD_NAMES[JOKER]:
        return Face("JK", "star", "gold", "jester", "joker")
    if name == CARD_NAMES[FIFTH_ACE]:
        return Face("A", "star", "blue", "star", "ace of stars")
    rank, suit = name[0], SUIT_NAMES[SUITS.index(name[1])]
    return Face(
        rank="10" if rank == "T" else rank,
        suit=suit,
        colour="red" if suit in ("hearts", "diamonds") else "black",
        emblem=_COURT.get(rank, suit),
        spoken=f"{RANK_NAMES[RANKS.index(rank)]} of {suit}",
    )


def spoken(names: Sequence[str]) -> str:
    return ", ".join(card_face(name).spoken for name in names) or "nothing"


def wild_cards(game: Paytable) -> frozenset[str]:
    return frozenset(card_names([*game.schedule.wild, JOKER]))


def deck_rows(pack: Pack) -> list[list[str]]:
    """A row for each suit, with the colours in turn, and one for any other cards."""
    suits = [[rank + suit for rank in reversed(RANKS)] for suit in "shcd"]
    others = list(pack.every_name[JOKER:])
    return [*suits, others] if others else suits
