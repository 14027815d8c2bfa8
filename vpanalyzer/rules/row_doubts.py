"""Why a row's name is unclear, or is not known."""

import re
from collections.abc import Iterable

from vpanalyzer.cards import RANK_PLURALS
from vpanalyzer.errors import quoted
from vpanalyzer.rules.rule import Category, Rule

_BARE_K = r"(?i)(?:\+|\bw/?)\s*k\W*$"
_NO_KICKER_RANKS = r"(?i)(?:\+|\bw/?|\bwith|\bplus)\s*(?:an?y? )?kickers?\W*$"
_COUNT_AND_K = r"(?i)\W*[345] ?k\W*"
_HAND_WORDS = r"(?i)royal|flush|straight|kind|pair|house|quad|trips|\b(?:three|four|five|[345])\b"
_ALIKE = 0.75  # of a word and its misspelling


def kicker_doubt(typed: str) -> str | None:
    if not re.search(_BARE_K, typed):
        return None
    return (
        f"in {quoted(typed)}, K may mean a kicker or a king. Name the kicker's ranks, "
        "like 'four aces with 2-4' or 'four aces with king'"
    )


def pair_doubt(rule: Rule, table: Iterable[Rule]) -> str | None:
    """Tables often shorten `jacks or better` to `pair of jacks`."""
    if rule.category is not Category.PAIR or any(other.is_or_better for other in table):
        return None
    return (
        f"'{rule.name}' pays no higher pair, and nor does another row. Write "
        f"'{RANK_PLURALS[min(rule.ranks)]} or better', or else use a paytable file of format 2"
    )


def why_unknown(typed: str, examples: Iterable[str]) -> str:
    """Only a misspelling gets a suggestion: a name with other words means another hand."""
    if re.fullmatch(_COUNT_AND_K, typed):
        return f"{quoted(typed)} may mean 'of a kind' or 'kings'; write out which"
    if re.search(_NO_KICKER_RANKS, typed):
        return f"{quoted(typed)} must name the kicker's ranks, like 'four aces with 2-4'"
    unknown = f"{quoted(typed)} is not a paying hand that vpa knows."
    if meant := next((name for name in examples if _is_misspelling(typed, name)), None):
        return f"{unknown} Did you mean {meant!r}?"
    if re.search(_HAND_WORDS, typed):
        return f"{unknown} If it is spelled right, vpa cannot express this rule."
    return f"{unknown} Rows are named in English, like 'full house' or 'four 2-4'."


def _is_misspelling(typed: str, name: str) -> bool:
    from difflib import SequenceMatcher

    words, meant = re.findall(r"[^\W_]+", typed[:80].lower()), re.findall(r"\w+", name)
    if len(words) == 1:
        meant = ["".join(meant)]
    return len(words) == len(meant) and all(
        SequenceMatcher(None, word, other).ratio() >= _ALIKE
        for word, other in zip(words, meant, strict=True)
    )
