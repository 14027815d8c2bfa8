"""The ranks in a row's name: `aces`, `2s, 3s or 4s`, `5 thru K`, `JQK`."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from vpanalyzer.cards import ACE, RANK_OF_WORD
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.spelling import Cursor

KING = ACE - 1
_LOW_ACE = -1  # just under the deuce
_RANGE_LINKS = ("-", "to", "thru", "through")
_LIST_LINKS = (",", "/", "&", "and", "or", ",and", ",or")

UNCLEAR_KICKERS = (
    "it is unclear which ranks are kickers; write 'four aces with 2-4' for kickers, "
    "or 'four A-4' for quads of each rank"
)


_ARTICLE = r"(?:(?i:\bwith|\bw/|\bplus)|\+)\s*(?P<article>a)\s+(?P<rest>(?:10|[2-9TJQK])\b.*)"


def without_article(name: str) -> str:
    """In `with a 2`, the small letter is no ace. Before a list of ranks it could be either."""
    name = re.sub(r"(?i)(?<![^\W_])an?[\s_]+(?=red|black|club|diamond|heart|spade)", "", name)
    found = re.search(_ARTICLE, name)
    if not found:
        return name
    is_one_rank = re.fullmatch(r"(?i)\w+(?: kicker)?\W*", found["rest"])
    if is_one_rank or re.fullmatch(
        r"(?i)\W*(?:4|four|quad)\W*a(?:ces|s)?\W*", name[: found.start()]
    ):
        return name[: found.start("article")] + found["rest"]
    raise VpaError("'a' may be an ace here; write a capital A for an ace, or leave the word out")


class ListedRank(NamedTuple):
    link: str  # the word that joins it to the rank before, if any
    word: str

    @property
    def rank(self) -> int:
        return RANK_OF_WORD[self.word]

    @property
    def ends_a_range(self) -> bool:
        return self.link in _RANGE_LINKS


@cache
def _listed_ranks() -> dict[str, ListedRank]:
    """A link is read along with its rank, or else the `tor` of `9 T or J` would start with `to`."""
    links = ("", *_RANGE_LINKS, *_LIST_LINKS)
    return {link + word: ListedRank(link, word) for link in links for word in RANK_OF_WORD}


def _take_plural(name: Cursor, word: str) -> None:
    if not name.sees(("six", "seven")):
        name.take(("s", "es") if word == "six" else ("s",))


def take_rank(name: Cursor) -> str:
    """Take one rank, singular or plural, and return its singular."""
    if word := name.take(RANK_OF_WORD):
        _take_plural(name, word)
    return word


def take_rank_list(name: Cursor) -> list[ListedRank]:
    """Take as many ranks as come next."""
    listed = []
    while text := name.take(_listed_ranks()):
        listed.append(_listed_ranks()[text])
        _take_plural(name, listed[-1].word)
    return listed


def ranks_in(listed: Sequence[ListedRank]) -> frozenset[int] | None:
    """The ranks that a list means, or None if it has no first rank."""
    if not listed or listed[0].ends_a_range:
        return None
    ranks = {item.rank for item in listed}
    if len(ranks) < len(listed):  # as in `4 2-4 and A-4`
        raise VpaError(UNCLEAR_KICKERS)
    for before, item in pairwise(listed):
        low = _LOW_ACE if before.rank == ACE else before.rank
        if item.ends_a_range:
            ranks.update(_between(low, item.rank))
        elif not item.link and len(listed) == 2 and item.rank != low + 1:  # as in `four_2_4`
            raise VpaError("put a dash between two ranks for a range, or a comma for just the two")
    return frozenset(ranks)


def _between(low: int, high: int) -> range:
    if (low, high) == (_LOW_ACE, KING):
        raise VpaError("the range A-K is unclear; write K-A for kings and aces, or 2-A for all")
    if low >= high:
        raise VpaError("a range of ranks must ascend, like 2-4, A-4 or J-A")
    return range(low + 1, high)
