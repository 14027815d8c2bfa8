"""How vpa itself words things in a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from vpanalyzer.cards import JOKER, RANKS
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array, positions


class Phrase(NamedTuple):
    """Some words that were understood."""

    words: str  # in vpa's own wording
    types: Array  # (types,) bools: the types of hold that fit
    sort: str = ""  # what it is about, such as "gaps"


def some(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def either(options: Sequence[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}" if options[1:] else options[0]


def with_article(words: str) -> str:
    if " of " in words or "pair" in words or words.startswith(("four", "five")):
        return words
    return f"{'an' if words[0] in 'aeiouA8' else 'a'} {words}"


def rank_letters(ranks: int) -> str:
    """From high to low, as in KQJ or A43."""
    return "".join(RANKS[rank] for rank in reversed(positions(ranks)))


def wild_word(types: HoldTypes) -> str:
    wild = types.kinds.is_wild
    if types.kinds.wild_ranks == [0] and wild.sum() == 4:
        return "deuce"
    return "joker" if wild.any() and not wild[:JOKER].any() else "wild card"


def amount_text(numbers: range, noun: str, most: int) -> str:
    """Such as `no gaps`, `1-2 gaps`, `at most 1 gap` or `2+ gaps`, where `most` is the limit."""
    low, high = numbers[0], numbers[-1]
    if low == high:
        return some(low, noun)
    if high >= most:
        return f"{low}+ {noun}s"
    return f"{low}-{high} {noun}s" if low else f"at most {some(high, noun)}"
