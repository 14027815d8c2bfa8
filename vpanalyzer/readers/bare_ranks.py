"""A hand typed as ranks alone, such as AAKK5, and the suits to assume for it."""

import re
from collections.abc import Container, Sequence
from itertools import combinations

from vpanalyzer.cards import (
    JOKER,
    JOKER_RANK,
    RANK_OF_WORD,
    RANK_PLURALS,
    SEPARATORS,
    STRAIGHTS,
    TEN,
)
from vpanalyzer.errors import VpaError

_RANK = "10|[2-9tjqka]"
_ONLY_RANKS = re.compile(rf"(?:joker|{_RANK}|[\s{re.escape(SEPARATORS)}])++", re.I | re.ASCII)


def read_ranks(text: str, size: int) -> list[int] | None:
    """The ranks, if the text has some and no suits. `size` is how many are expected."""
    if not _ONLY_RANKS.fullmatch(text):
        return None
    words = re.findall(f"Jk|(?i:joker|{_RANK})", text)
    # `Jk` is the joker. `JK` and `jk` are jack and king, unless that makes too many cards.
    if len(words) > size:
        fewer = re.findall(f"(?i)joker|jk|{_RANK}", text)
        words = fewer if len(fewer) == size else words
    ranks = [RANK_OF_WORD.get(word.lower(), JOKER_RANK) for word in words]
    return ranks if set(ranks) - {JOKER_RANK} else None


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
