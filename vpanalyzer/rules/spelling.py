"""Reading a row's name word by word, and the ranks in it: `2s, 3s or 4s`, `5 thru K`, `JQK`.

People write `RoyalFlush`, `royal_flush` and `4oaK`, so spaces cannot tell where a word ends. The
name is squashed instead, and the parser asks a `Cursor` for the words that could come next.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise, product
from typing import NamedTuple

from vpanalyzer.cards import ACE, KING, RANK_OF_WORD, SUIT_NAMES, SUIT_SYMBOLS
from vpanalyzer.errors import VpaError

FOOTNOTE_MARKS = "¹²³⁴⁵†‡"

Words = tuple[str, ...]
# Each pattern and what replaces it, in order.
Rewrites = Sequence[tuple[str, str | Callable[[re.Match[str]], str]]]

_JOINED_BY_HYPHEN = "of|a|kind|or|better|flush|house|pairs?|royal"
# In a program's name, such as `quads_2_4`. Any other two ranks, as in `a_8`, may be just those.
_USUAL_RANGES = "|".join(
    f"{low}s?_{high}s?" for low, high in ("a4", "24", "35", "5t", "5k", "6k", "jk")
)
# The dashes that survive are ranges or separators.
_REWRITES: Rewrites = (
    ("[‐-―−]", "-"),
    (r"face(?:s|[ _]?cards?)?\b", "j-k"),
    *zip(SUIT_SYMBOLS, SUIT_NAMES, strict=True),
    (rf"(?<=[a-z]{{2}})-(?=(?:{_JOINED_BY_HYPHEN})\b)", ""),  # full-house
    (r"(?<=\d)-(?=of|pair)", ""),  # 2-pair
    (r"(of-?a|of)-", r"\1"),  # of-a-kind
    (r"\.\.", "-"),  # 2..4
    (rf"(?<![^\W_])(?:{_USUAL_RANGES})(?![^\W_])", lambda found: found[0].replace("_", "-")),
    (r"[\s_.()\[\]'’*:\ufe0f]", ""),
)

_S_RANKS = ("six", "seven")
_LOW_ACE = -1  # just under the deuce
_RANGE_LINKS = ("-", "to", "thru", "through")
_LIST_LINKS = (",", "/", "&", "and", "or", ",and", ",or")

UNCLEAR_KICKERS = (
    "it is unclear which ranks are kickers; write 'four aces with 2-4' for kickers, "
    "or 'four A-4' for quads of each rank"
)


_A_HAND = r"(?i)^\W*(?:a|the)\s+(?=full.?house|flush|straight|royal|natural|wild)"
_A_CARD = r"(?i)(?<![^\W_])an?[\s_]+(?=red|black|club|diamond|heart|spade|face)"
_ARTICLE = r"(?:(?i:\bwith|\bw/|\bplus)|\+)\s*(?P<article>a)\s+(?P<rest>(?:10|[2-9TJQK])\b.*)"


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


def any_of(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def rewritten(text: str, rewrites: Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def squashed(name: str) -> str:
    """The name in lower case, without spaces or any punctuation that means nothing."""
    text = without_accents(re.sub(f"[{FOOTNOTE_MARKS}]", "", name))
    return rewritten(text, _REWRITES).strip("-,")


def maybe(*words: str) -> Words:
    """A part of a phrase that may be left out."""
    return ("", *words)


def phrases(*parts: str | Words) -> Words:
    """Every squashed phrase that takes one word from each part, in order.

    >>> phrases(("two", "2"), "pair", maybe("s"))
    ('twopair', 'twopairs', '2pair', '2pairs')
    """
    choices = [(part,) if isinstance(part, str) else part for part in parts]
    return tuple(map("".join, product(*choices)))


class Cursor:
    """What is still unread of a squashed name. A name is understood only if nothing is left.

    Each `take` removes the longest of the words that fits, and returns it; or "" if none fits.
    """

    def __init__(self, text: str) -> None:
        self.rest = text

    def sees(self, words: str | Words) -> bool:
        """Whether one of the words comes next."""
        return self.rest.startswith(words)

    def take(self, words: Iterable[str]) -> str:
        fitting = filter(self.rest.startswith, words)
        # The s of `two pair sixes` or `quad sevens` makes no plural of the word before.
        whole = (word for word in fitting if not self.rest.startswith(_S_RANKS, len(word) - 1))
        word = max(whole, key=len, default="")
        self.rest = self.rest.removeprefix(word)
        return word

    def take_last(self, words: Iterable[str]) -> str:
        word = max(filter(self.rest.endswith, words), key=len, default="")
        self.rest = self.rest.removesuffix(word)
        return word

    def take_anywhere(self, words: Iterable[str]) -> str:
        """Of several words in the name, this takes the first."""
        present = [word for word in words if word in self.rest]
        if not present:
            return ""
        word = min(present, key=lambda word: (self.rest.index(word), -len(word)))
        self.rest = self.rest.replace(word, "", 1).strip(",-")
        return word


def without_article(name: str) -> str:
    """In `with a 2`, the small letter is no ace. Before a list of ranks it could be either."""
    name = re.sub(_A_CARD, "", re.sub(_A_HAND, "", name))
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
