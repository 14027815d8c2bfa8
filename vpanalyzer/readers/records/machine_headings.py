"""What each column of a list of machines is. One that names a term is used, or else refused."""

import re
from itertools import pairwise
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.readers.names.feature_names import find_feature
from vpanalyzer.readers.records.headed_tables import column_headed, heading_key
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import NOTHING

# Each term, and its other headings in lower case, without spaces, marks or _FILLERS.
TERMS = {
    "game": ("games", "paytable", "gamename"),
    "denom": ("denoms", "denomination", "denominations", "coinsize", "coinvalue", "creditvalue"),
    "lines": ("line", "plays", "multiplay", "multiline", "paylines", "handsperdeal"),
    "coins": ("coin", "coinsbet", "creditsbet", "coinsperhand", "coinsperline", "maxcoins"),
    "feature": ("features",),
    "free_ride": ("freeride", "freerides"),
    "cashback": ("cb", "clubcashback", "slotclubcashback"),
    "meter": ("meters", "jackpot", "jackpots", "jp", "progressive", "progressives", "prog"),
    "pay": ("pays", "payout"),
    "strategy": ("chart", "strategychart"),
    "speed": (
        "handsperhour",
        "handsanhour",
        "handshour",
        "handsperhr",
        "handshr",
        "hph",
        "roundsperhour",
    ),
    "handpay": ("handpaythreshold", "handpaylimit"),
    "tax": ("taxes",),
    "tip": (),
}
NUMBER_TERMS = ("denom", "cashback", "meter", "pay", "speed", "handpay", "tax", "tip")
_ROW_TERMS = ("meter", "pay")  # their headings may name a row
_FILLERS = (
    *("current", "currently", "now", "today", "todays", "latest", "my", "the", "s", "of"),
    *("amount", "amt", "value", "level", "reading", "played", "used", "type"),
)
# These add nothing to `lines` or `cashback`, but a `meter rate` is not a meter.
_MEASURES = ("number", "num", "no", "nr", "count", "rate", "pct", "percent", "percentage")
# Words that point to a term, but not to how the cells are meant.
_LOOSE_WORDS = {
    "denom": ("bet", "bets", "stake", "stakes", "wager", "credit", "credits", "coinin"),
    "lines": ("hands", "hand", "play", "ways"),
    "cashback": (
        *("multiplier", "points", "point", "club", "comp", "comps", "cash", "rebate", "rewards"),
        *("freeplay", "bounceback", "mailer", "mailers", "promo", "promotion"),
    ),
    "meter": ("royal", "rf"),
    "pay": ("payouts", "schedule", "fh", "fl"),
    "speed": ("pace", "hour", "hr"),
    "handpay": ("handpays",),
    "tip": ("tips",),
}
_OPTIONS = ("wild", "wilds", "joker", "jokers", "hours", "bankroll")
_TEXT_WORDS = ("note", "notes", "comment", "comments", "remark", "remarks")
# A heading may state a unit only if it is the one in which its cells are read anyway.
_PER_HOUR = r"(?:hands)? ?(?:per |an |/)h(?:our|r)?"
_USUAL_UNIT = rf"[$€£%]?|money|dollars?|usd|euros?|pounds?|percent|{_PER_HOUR}"


class Column(NamedTuple):
    name: str  # one of TERMS, or else the heading of a column of text
    row: str = ""  # whose meter or pay it holds


def term_headed(heading: str) -> str | None:
    """The term, where the heading names one and nothing else."""
    words = _words(heading)
    plain = "".join(word for word in words if word not in (*_FILLERS, *_MEASURES))
    term = column_headed("".join(words), TERMS) or column_headed(plain, TERMS)
    if term in _ROW_TERMS and any(word in _MEASURES for word in words):
        return None
    # `Game no.` and `Game type` stand beside the game, and are not it.
    return column_headed(heading, TERMS) if term == "game" else term


def read_heading(heading: str) -> Column:
    words = _words(heading)
    in_brackets = _row_column(_words(re.sub("[()]", " ", heading)))  # like `meter (royal)`
    if "(" in heading and in_brackets:
        return in_brackets
    if term := term_headed(heading):
        _refuse_other_unit(heading, term)
        return Column(term)
    if any(word in _TEXT_WORDS for word in re.findall(r"\w+", heading.lower())):
        return Column(heading)
    if column := _row_column(words):
        _refuse_other_unit(heading, column.name)
        return column
    if mend := _how_to_count(heading, words):
        raise VpaError(
            f"the column {quoted(heading)} may change the figures, but vpa cannot tell how. {mend} "
            f"To keep it as text, head it {quoted(f'{heading} note')}"
        )
    return Column(heading)


def _words(heading: str) -> list[str]:
    """Without anything in brackets. `royalMeter` is two words."""
    spaced = re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z][a-z])", " ", heading).replace("%", " percent ")
    return re.findall(r"[^\W_]+(?:-\d\w*)?", spaced.lower())


def _row_column(words: list[str]) -> Column | None:
    """Like `royal meter`, `jackpot for four aces` or `flush pays`. A bare meter is `meter`."""
    terms = {column_headed(word, TERMS) for word in words} & set(_ROW_TERMS)
    rest = [word for word in words if column_headed(word, TERMS) not in terms]
    for spare in ("for", "on"), ("for", "on", *_FILLERS):  # `of` may belong to the row
        row = " ".join(word for word in rest if word not in spare)
        if len(terms) == 1 and (not row or _is_row(row)):
            return Column(str(terms.pop()), row)
    return None


def _is_row(name: str) -> bool:
    return heading_key(name) != NOTHING and known_row(name) is not None


def _how_to_count(heading: str, words: list[str]) -> str | None:
    """None for a heading that has nothing to do with any term."""
    if _is_row(name := " ".join(words)):
        return f"Head it '{name} meter' for money, or '{name} pay' for a pay per coin."
    if find_feature(heading):
        return "Name the feature in a column headed 'feature'."
    words = re.findall(r"[^\W\d_]+", f"{name} {heading.lower()}")
    pairs = [first + second for first, second in pairwise(words)]
    for word in (*pairs, *words):
        loose = (term for term, others in _LOOSE_WORDS.items() if word in others)
        term = column_headed(word, TERMS) or next(loose, None)
        if term and term != "game":
            return f"To have it counted, use a column headed '{term}'."
        if word in _OPTIONS:
            return "The hours and the bankroll are options, and wild cards belong to the game."
    spellings = [each for term in TERMS if term != "game" for each in (term, *TERMS[term])]
    long_spellings = [each for each in spellings if len(each) > 4]
    hints = (suggestion(word, long_spellings, cutoff=0.8) for word in words if len(word) > 3)
    return next(filter(None, hints), "").strip() or None


def _refuse_other_unit(heading: str, term: str) -> None:
    units = re.findall(r"(?<=\().*(?=\))|¢", heading.lower()) if term in NUMBER_TERMS else []
    is_share = term in _ROW_TERMS and "%" in heading
    if is_share or not all(re.fullmatch(_USUAL_UNIT, unit.strip()) for unit in units):
        raise VpaError(
            f"the heading {quoted(heading)} has a unit that vpa does not apply; leave it out, "
            "and write each cell in full, like 25c, 2310.50 or '1 per 500'"
        )
