"""The words of the chart language, to tell a remark from a rule and to mend a misspelling."""

import re

from vpanalyzer.cards import RANK_NAMES, RANK_OF_WORD, RANK_PLURALS, SUIT_NAMES
from vpanalyzer.rules.rule import COUNT_WORDS

# A bracket with none of these holds a remark, and is left out.
_CHART_WORDS = {
    *("royal", "flush", "straight", "pair", "pairs", "kind", "house", "trips", "quads", "gap"),
    *("gaps", "high", "highest", "low", "lowest", "suited", "unsuited", "inside", "outside"),
    *("consecutive", "penalty", "penalties", "wild", "joker", "natural", "end", "ended"),
    *("kicker", "type", "only", "if", "when", "unless", "except", "not", "without", "from"),
    "fifth",
    *COUNT_WORDS,
    *SUIT_NAMES,
}
_SPELLINGS = _CHART_WORDS | {
    *("discard", "everything", "better", "higher", "lower", "card", "cards", "deuce", "deuces"),
    *("naturals", "ways", "with", "keep", "hold", "draw", "full", "even", "most", "least", "hand"),
    *RANK_NAMES,
    *RANK_PLURALS,
}
_VERDICT = r"discard|toss|avoid|never|(?:never|don't) (?:keep|hold|play)"
_IDLE_WORDS = {
    *("a", "the", "any", "all", "other", "others", "rest", "else", "always", "keep", "hold", "it"),
    *("them", "of", "course", "obviously", "sure", "thing", "last", "resort", "made", "pat"),
    *("dealt", "hand", "never", "break", "see", "below", "above", "note", "pays", "coins", "ev"),
    *("yes", "really", "rare", "common", "important", "draw", "for", "new", "cards", "card"),
    *("win", "guaranteed", "money", "back", "push", "bet", "returns", "your"),
}
_OF_CHOICE = r"\b(?:split|sometimes|optional|usually|prefer\w*|instead|break\w*)\b"
_LONGEST_QUALIFIER = 3  # in words
_NEEDS_NO_QUALIFIER = r"(?!.* to ).*(?:royal|flush|house|kind|trips|quads|discard|deuce|joker)"
_EXAMPLE = r"(?:e\.? ?g\b|ex\b|example|like\b|such as\b)"


def is_remark(words: str) -> bool:
    """Whether these plain words say nothing of which cards to hold."""
    from difflib import get_close_matches

    if re.match(_EXAMPLE, words):
        return True
    return not re.fullmatch(_VERDICT, words) and not any(
        re.fullmatch(r"[0-9tjqka]+s?", word)
        or word.rstrip("s") in RANK_OF_WORD
        or get_close_matches(word, _CHART_WORDS, n=1, cutoff=0.8)
        for word in re.findall(r"\w+", re.sub(r"\ba(?= [a-z]{3})", "", words))
    )


def may_qualify(remark: str, rule: str) -> bool:
    """Whether a remark might say which holds are meant, as `(weak)` and `(broken)` may."""
    words = re.findall(r"[a-z]+", remark)
    if re.match(_EXAMPLE, remark) or set(words) <= _IDLE_WORDS:
        return False
    if re.search(_OF_CHOICE, remark):
        return True
    return len(words) <= _LONGEST_QUALIFIER and not re.match(_NEEDS_NO_QUALIFIER, rule)


def respelled(words: str) -> str:
    """With each misspelt word put right, where it is like only one word of the language."""
    from difflib import get_close_matches

    def nearest(typed: re.Match[str]) -> str:
        word = typed[0]
        like = [] if word in _SPELLINGS else get_close_matches(word, _SPELLINGS, cutoff=0.8)
        is_one_word = len({each.removesuffix("s") for each in like}) == 1
        loses_denial = word.startswith(("un", "non")) and not any("un" in each for each in like)
        return like[0] if is_one_word and not loses_denial else word

    return re.sub(r"[a-z]{3,}", nearest, words)
