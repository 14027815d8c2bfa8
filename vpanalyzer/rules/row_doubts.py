"""Why a row's name is unclear, or is not known."""

import re
from collections.abc import Iterable

from vpanalyzer.cards import RANK_PATTERN, RANK_PLURALS
from vpanalyzer.errors import quoted
from vpanalyzer.rules.rule import Category, Rule

_PLURAL = rf"\b(?:{RANK_PATTERN})['’]?e?s\b"
_ONE_RANK = rf"(?:{RANK_PATTERN})\b(?!['’]s)"
_SET = r"^(?!.*(?:\bw\b|with|plus|\+|kicker|pair|full)).*"  # with no word of a kicker
# Names that have a literal reading, but may well mean another.
_DOUBTS = {
    r"(?:\+|\bw/?)\s*k\W*$": "K may mean a kicker or a king. Name the kicker's ranks, like "
    "'four aces with 2-4', or write 'king' to have it read as a king",
    r"(?:with|w/|plus|\+) ?a kicker": "'a' may be an ace. Name the kicker's ranks, like "
    "'four 2-4 with A-4' or 'four 2-4 with ace'",
    rf"{_SET}(?:{_PLURAL}[\s(]+(?:and |& )?{_ONE_RANK}|(?:\band|&) a(?:ce)?\W*$)": "the last "
    "ranks may be kickers. Write 'four aces with king', or 'four aces, kings' for quads of each",
    rf"(?:two|2) pairs?\W+(?:{_PLURAL} or|with {_PLURAL} and) {_PLURAL}": "one pair or both may "
    "be meant. Write 'two pair with aces, kings' for one, or 'two pair aces and kings' for both",
    rf"full house\W+{_PLURAL} ?[&/]": "the last rank may be the pair. Write 'aces full of kings', "
    "or 'K-A full' for three of either",
}
NO_KICKER_RANKS = r"(?i)(?:\+|\bw/?|\bwith|\bplus)\s*(?:any |(?-i:a) )?kickers?\W*$"
_COUNT_AND_K = r"(?i)\W*[345] ?k\W*"
_HAND_WORDS = r"(?i)royal|flush|straight|kind|pair|house|quad|trips|\b(?:three|four|five|[345])\b"
_ALIKE = 0.75  # of a word and its misspelling


def name_doubt(typed: str) -> str | None:
    doubts = (doubt for words, doubt in _DOUBTS.items() if re.search(words, typed.lower()))
    return next((f"in {quoted(typed)}, {doubt}" for doubt in doubts), None)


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
    if re.search(NO_KICKER_RANKS, typed):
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
