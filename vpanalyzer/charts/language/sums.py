"""The many ways to compare high cards with gaps, all put as `high cards minus gaps >= 0`."""

import re

# The patterns below are slow to compile, and few rules need them.
MAY_HOLD_A_SUM = (
    r"^.*(?:[<>=≥≤]|minus|less|than| as |exceed|outnumber|equal|- ?g|s ?- ?h|s (?:are )?at ).*"
)
_HIGHS = r"(?:(?:the )?(?:number|no\.) of )?(?:high cards?|highs?|hc|h)"
_GAPS = r"(?:(?:the )?(?:number|no\.) of )?(?:gaps?|insides|g)"
_COMPARISONS = {
    ">=": r">=|=>|≥|at least(?: as many)?|equals? or exceeds?"
    r"|(?:greater|more) than or equal to|equal to or (?:greater|more) than|no fewer(?: than)?",
    "<=": r"<=|=<|≤|at most|(?:less|fewer) than or equal to|no more(?: than)?|do(?:es)? not exceed",
    ">": r">|exceeds?|outnumbers?|(?:greater|more)(?: than)?",
    "<": r"<|less than|fewer(?: than)?",
    "=": r"==?|equal to|equals?|exactly",
}
_COMPARED = rf" ?(?:(?:is|are) )?({'|'.join(_COMPARISONS.values())}|is|of|:) ?"
_BALANCE = "high cards minus gaps"


def _sign(words: str, *, is_reversed: bool = False) -> str:
    sign = next((sign for sign, said in _COMPARISONS.items() if re.fullmatch(said, words)), "=")
    return sign.translate(str.maketrans("<>", "><")) if is_reversed else sign


def _balance_from_gaps(said: re.Match[str]) -> str:
    """Such as `gaps - high cards <= 1`."""
    return f"{_BALANCE} {_sign(said[1], is_reversed=True)} {-int(said[2])}"


def _balance_from_words(said: re.Match[str]) -> str:
    """Such as `at least as many high cards as gaps`."""
    return f"{_BALANCE} {_sign(said[1], is_reversed=not re.fullmatch(_HIGHS, said[2]))} 0"


_REWRITES = (
    (rf"\b{_HIGHS} ?(?:-|minus) ?{_GAPS}\b", _BALANCE),
    (rf"\b{_HIGHS} less {_GAPS}\b(?! [+-]?\d(?! or))", _BALANCE),
    (rf"\b{_GAPS} ?(?:-|minus) ?{_HIGHS}{_COMPARED}([+-]?\d)\b(?! or)", _balance_from_gaps),
    (rf"{_BALANCE}{_COMPARED}", lambda said: f"{_BALANCE} {_sign(said[1])} "),
    (rf"\b{_HIGHS}{_COMPARED}{_GAPS}\b", lambda said: f"{_BALANCE} {_sign(said[1])} 0"),
    (
        rf"\b{_GAPS}{_COMPARED}{_HIGHS}\b",
        lambda said: f"{_BALANCE} {_sign(said[1], is_reversed=True)} 0",
    ),
    (
        r"(?<!one )(?<!two )(?<!\d )(?<!not )\b((?:at least )?as many|(?:no )?(?:more|fewer)) "
        rf"({_HIGHS}|{_GAPS}) (?:as|than) (?!\2)(?:{_HIGHS}|{_GAPS})\b",
        _balance_from_words,
    ),
)


def plain_sums(rule: re.Match[str]) -> str:
    words = rule[0]
    for pattern, replacement in _REWRITES:
        words = re.sub(pattern, replacement, words)
    return words
