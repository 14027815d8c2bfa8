"""Tools for reading a row's name word by word, however it was spaced and punctuated.

People write `RoyalFlush`, `royal_flush` and `4oaK`, so spaces cannot tell where a word ends. The
name is squashed instead, and the parser asks a `Cursor` for the words that could come next.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import product

from vpanalyzer.cards import SUIT_NAMES, SUIT_SYMBOLS

FOOTNOTE_MARKS = "¹²³⁴⁵†‡"

Words = tuple[str, ...]

_JOINED_BY_HYPHEN = "of|a|kind|or|better|flush|house|pairs?|royal"
# In a program's name, such as `quads_2_4`. Any other two ranks, as in `a_8`, may be just those.
_USUAL_RANGES = "|".join(
    f"{low}s?_{high}s?" for low, high in ("a4", "24", "35", "5t", "5k", "6k", "jk")
)
# Each pattern and what replaces it, in order. The dashes that survive are ranges or separators.
_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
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


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


def squashed(name: str) -> str:
    """The name in lower case, without spaces or any punctuation that means nothing."""
    text = without_accents(re.sub(f"[{FOOTNOTE_MARKS}]", "", name))
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text.strip("-,")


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
        word = max(filter(self.rest.startswith, words), key=len, default="")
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
