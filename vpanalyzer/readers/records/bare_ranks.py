"""A hand typed as ranks alone, such as AAKK5 or '5678' 9, and the suits to assume for it."""

import re
from collections.abc import Container, Sequence
from itertools import combinations, product
from typing import NamedTuple

from vpanalyzer.cards import (
    JOKER,
    JOKER_RANK,
    RANK_OF_WORD,
    RANK_PLURALS,
    SEPARATORS,
    STRAIGHTS,
    TEN,
    quoted_group,
    with_plain_quotes,
)
from vpanalyzer.errors import VpaError

_RANK = "10|[2-9tjqka]"
_ONLY_RANKS = re.compile(rf"(?:joker|{_RANK}|[\s{re.escape(SEPARATORS)}])++", re.I | re.ASCII)


class BareRanks(NamedTuple):
    ranks: list[int]
    suited: list[list[int]]  # the places of each group that was in quotes


def read_ranks(text: str, size: int) -> BareRanks | None:
    """The ranks, if the text has some and no suits. `size` is how many are expected."""
    text = with_plain_quotes(text)
    if not _ONLY_RANKS.fullmatch(text):
        return None
    words = list(re.finditer(f"Jk|(?i:joker|{_RANK})", text))
    # `Jk` is the joker. `JK` and `jk` are jack and king, unless that makes too many cards.
    if len(words) > size:
        fewer = list(re.finditer(f"(?i)joker|jk|{_RANK}", text))
        words = fewer if len(fewer) == size else words
    ranks = [RANK_OF_WORD.get(word[0].lower(), JOKER_RANK) for word in words]
    if not set(ranks) - {JOKER_RANK}:
        return None
    if len(ranks) != size:
        raise VpaError(f"a hand has {size} cards, not {len(ranks)}; give a rank for each")
    if text.count("'") % 2:
        raise VpaError("a quote has no partner; put suited cards between two, like '5678' 9")
    if re.search(r"\w\W*[(\[{]|[)\]}]\W*\w", text):
        raise VpaError("brackets may mean suited; put suited cards in quotes, like '5678' 9")
    groups = [quoted_group(text, word.start()) for word in words]
    return BareRanks(ranks, _suited_places(ranks, groups))


def _suited_places(ranks: list[int], groups: list[int]) -> list[list[int]]:
    places: dict[int, list[int]] = {}
    for place, group in enumerate(groups):
        if group and ranks[place] != JOKER_RANK:
            places.setdefault(group, []).append(place)
    for together in places.values():
        inside = [ranks[place] for place in together]
        if repeated := [rank for rank in inside if inside.count(rank) > 1]:
            if len(set(groups)) == 1:  # as in 'AAKK5', these quotes only wrap the hand
                return []
            raise VpaError(f"quotes mean suited, which two {RANK_PLURALS[repeated[0]]} cannot be")
    return [group for group in places.values() if len(group) > 1]


def suited_deals(hand: BareRanks) -> list[list[int]]:
    """Each way to give suits to a hand with quotes, the one with most suits first.

    A group has a suit to itself. Whether the other cards share any is left open.
    """
    suit_of = {place: suit for suit, group in enumerate(hand.suited) for place in group}
    loose = [at for at, rank in enumerate(hand.ranks) if at not in suit_of and rank != JOKER_RANK]
    others = list(range(len(hand.suited), 4))
    deals = []
    for suits in sorted(product(others, repeat=len(loose)), key=lambda each: -len(set(each))):
        used = list(dict.fromkeys(suits))
        given = suit_of | dict(zip(loose, suits, strict=True))
        cards = {place: 4 * hand.ranks[place] + suit for place, suit in given.items()}
        # Using the suits in their order leaves out deals that only rename them.
        if used == others[: len(used)] and len(set(cards.values())) == len(cards):
            deals.append([cards.get(place, JOKER) for place in range(len(hand.ranks))])
    return deals


def with_unlike_suits(ranks: Sequence[int], wild: Container[int]) -> list[int]:
    """Up to five cards of those ranks, as far from a flush as can be. Every joker is JOKER.

    Of five cards two must share a suit. They are the two that gain least by it.
    """
    places = [place for place, rank in enumerate(ranks) if rank != JOKER_RANK]
    suit_owner = {place: place for place in places}

    def gain(pair: tuple[int, int]) -> tuple[bool, int, int, int]:
        one, other = (ranks[place] for place in pair)
        are_natural = 4 * one not in wild and 4 * other not in wild
        straights = sum((straight >> one) & (straight >> other) & 1 for straight in STRAIGHTS)
        return are_natural, straights, (one >= TEN) + (other >= TEN), one + other

    if len(places) == 5:
        pairs = [pair for pair in combinations(places, 2) if ranks[pair[0]] != ranks[pair[1]]]
        if not pairs:
            raise VpaError(f"a deck has only four {RANK_PLURALS[ranks[0]]}")
        first, second = min(pairs, key=gain)
        suit_owner[second] = first
    owners = sorted(set(suit_owner.values()))
    return [
        4 * rank + owners.index(suit_owner[place]) if place in places else JOKER
        for place, rank in enumerate(ranks)
    ]
