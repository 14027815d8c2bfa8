"""The many ways to compare high cards with gaps, all put as `high cards minus gaps >= 0`."""

import re

from vpanalyzer.rules.spelling import Rewrites, any_of, rewritten

_SIGN_OF_A_SUM = r"[<>=≥≤]|minus|less|than| as |exceed|outnumber|equal|- ?g|s ?- ?h|s (?:are )?at "
_NUMBER_OF = r"(?:(?:the )?(?:number|no\.) of )?"
_HIGHS = rf"{_NUMBER_OF}(?:high cards?|highs?|hc|h)"
_GAPS = rf"{_NUMBER_OF}(?:gaps?|insides|g)"
_COMPARISONS = {
    ">=": any_of(
        *(">=", "=>", "≥", "at least(?: as many)?", "equals? or exceeds?", "no fewer(?: than)?"),
        *("(?:greater|more) than or equal to", "equal to or (?:greater|more) than"),
    ),
    "<=": r"<=|=<|≤|at most|(?:less|fewer) than or equal to|no more(?: than)?|do(?:es)? not exceed",
    ">": r">|exceeds?|outnumbers?|(?:greater|more)(?: than)?",
    "<": r"<|less than|fewer(?: than)?",
    "=": r"==?|equal to|equals?|exactly",
}
_COMPARED = rf" ?(?:(?:is|are) )?({'|'.join(_COMPARISONS.values())}|is|of|:) ?"
_AS_MANY = r"(?<!one )(?<!two )(?<!\d )(?<!not )\b((?:at least )?as many|(?:no )?(?:more|fewer))"
_EITHER = f"{_HIGHS}|{_GAPS}"
_BALANCE = "high cards minus gaps"


def _balance(compared: str, number: int | str = 0, *, gaps_first: bool = False) -> str:
    sign = next((sign for sign, said in _COMPARISONS.items() if re.fullmatch(said, compared)), "=")
    return (
        f"{_BALANCE} {sign.translate(str.maketrans('<>', '><')) if gaps_first else sign} {number}"
    )


def _ahead_by(said: re.Match[str]) -> str:
    """`one more gap than high cards` is a balance of -1."""
    lead = 1 if said[1] in ("one", "1") else 2
    return _balance("=", lead if re.fullmatch(_HIGHS, said[2]) else -lead)


_REWRITES: Rewrites = (
    (rf"\b{_HIGHS} ?(?:-|minus) ?{_GAPS}\b", _BALANCE),
    (rf"\b{_HIGHS} less {_GAPS}\b(?! [+-]?\d(?! or))", _BALANCE),
    (
        rf"\b{_GAPS} ?(?:-|minus) ?{_HIGHS}{_COMPARED}([+-]?\d)\b(?! or)",  # gaps - highs <= 1
        lambda said: _balance(said[1], -int(said[2]), gaps_first=True),
    ),
    (rf"(?:with )?\b(one|two|[12]) more ({_EITHER}) than (?!\2)(?:{_EITHER})\b", _ahead_by),
    (rf"{_BALANCE}{_COMPARED}", lambda said: _balance(said[1], number="")),
    (rf"\b{_HIGHS}{_COMPARED}{_GAPS}\b", lambda said: _balance(said[1])),
    (rf"\b{_GAPS}{_COMPARED}{_HIGHS}\b", lambda said: _balance(said[1], gaps_first=True)),
    (
        rf"{_AS_MANY} ({_EITHER}) (?:as|than) (?!\2)(?:{_EITHER})\b",  # more highs than gaps
        lambda said: _balance(said[1], gaps_first=not re.fullmatch(_HIGHS, said[2])),
    ),
)


def with_plain_comparison(words: str) -> str:
    # The patterns are slow to compile, and few rules need them.
    return rewritten(words, _REWRITES) if re.search(_SIGN_OF_A_SUM, words) else words
