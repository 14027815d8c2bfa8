"""What each column of a list of machines is. One that names a term is used, or else refused."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.readers.catalog import VARIED_ROWS
from vpanalyzer.readers.names.feature_names import find_feature
from vpanalyzer.readers.records.headed_tables import column_headed, heading_key
from vpanalyzer.readers.typed_options import Term
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import NOTHING

_GAME_HEADINGS = ("games", "paytable", "gamename", "machinegame", "pokergame", "vpgame")
PLACES = ("casino", "casinos", "casinoname", "venue", "location", "place", "property", "where")
ROYAL = "natural royal flush"  # after `Deuces Wild`, a bare royal would be a wild one
_ROW_TERMS = ("meter", "pay")  # their headings may name a row
_FILLERS = (
    *("current", "currently", "now", "today", "todays", "latest", "my", "the", "s", "of"),
    *("amount", "amt", "value", "level", "reading", "played", "used", "type"),
)
# These add nothing to `lines` or `cashback`, but a `meter rate` is not a meter.
_MEASURES = ("number", "num", "no", "nr", "count", "rate", "pct", "percent", "percentage")
_OPTIONS = ("wild", "wilds", "joker", "jokers", "hours", "bankroll")
_TEXT_WORDS = ("note", "notes", "comment", "comments", "remark", "remarks")
# A heading may state a unit only if it is the one in which its cells are read anyway.
_IN_MONEY = r"[$€£¥]|money|dollars?|usd|euros?|pounds?"
_IN_PERCENT = r"%|percent|pct|rate"
_PER_HOUR = r"(?:hands)? ?(?:per |an |/)h(?:our|r)?"
_ANY_UNIT = rf"[$€£¥¢%]|\b(?:percent|pct|rate|{_PER_HOUR})\b"
_UNIT_OF_TERM = {"cashback": _IN_PERCENT, "tax": _IN_PERCENT, "speed": f"{_PER_HOUR}|rate"}
_UNIT_OF_TERM |= dict.fromkeys(("pay", "lines", "coins"), "")  # the rest are in money
_COIN_VALUE = r"(?i)coin (?:amount|type|\(?[$€£]\)?)|value of (?:a )?coin"
_LINE_NUMBER = r"(?i)line ?(?:no\.?|number|#)"  # of the list
_DATED = r"(?i)date|\b(?:day|when|as of|seen|checked|verified|visit(?:ed)?|trip)\b"
_OTHER_PERKS = ("loyalty", "perks", "kickback", "rakeback", "pts", "mult")


class Column(NamedTuple):
    name: str  # "game", a term, or else the heading of a column of text
    row: str = ""  # whose meter or pay it holds; for the game, as a part of its name
    number: str = ""  # of one of several columns of its term


class MachineHeadings:
    def __init__(self, terms: Mapping[str, Term]) -> None:
        self.terms = terms
        self.spellings = {"game": _GAME_HEADINGS} | {
            name: (heading_key(name), *term.headings) for name, term in terms.items()
        }
        self.amounts = [name for name, term in terms.items() if term.is_amount]

    def term_headed(self, heading: str) -> str | None:
        """The term, where the heading names one and nothing else."""
        if re.fullmatch(_COIN_VALUE, heading):
            return "denom"
        words = words_of(heading)
        plain = "".join(word for word in words if word not in (*_FILLERS, *_MEASURES))
        term = column_headed("".join(words), self.spellings) or column_headed(plain, self.spellings)
        if term in _ROW_TERMS and any(word in _MEASURES for word in words):
            return None
        # `Game no.` and `Game type` stand beside the game, and are not it.
        return column_headed(heading, self.spellings) if term == "game" else term

    def has_own_numbers(self, heading: str) -> bool:
        """Whether 8/5 under it is no pays, and $5 no coin."""
        return bool(re.search(_DATED, heading))

    def read_heading(self, heading: str) -> Column:
        words = words_of(heading)
        in_brackets = self._row_column(
            words_of(re.sub("[()]", " ", heading))
        )  # like `meter (royal)`
        if "(" in heading and in_brackets:
            self._refuse_other_unit(re.sub("[()]", " ", heading), in_brackets.name)
            return in_brackets
        if re.fullmatch(_LINE_NUMBER, heading):
            return Column(heading)
        if term := self.term_headed(heading):
            self._refuse_other_unit(heading, term)
            return Column(term)
        if words and words[-1].isdigit() and self.term_headed(" ".join(words[:-1])) == "cashback":
            self._refuse_other_unit(heading, "cashback")
            return Column("cashback", number=words[-1])
        if is_note(heading):
            return Column(heading)
        if words[1:] and words[0] in ("comp", "comps") and re.fullmatch(_IN_PERCENT, words[-1]):
            return Column("cashback", number="comps")
        rule = known_row(heading) if _is_row(heading) else None
        if rule and rule.name in (*VARIED_ROWS, "royal flush"):
            return Column("game", rule.name if rule.name in VARIED_ROWS else ROYAL)
        if column := self._row_column(words):
            self._refuse_other_unit(heading, column.name)
            return column
        if mend := self._how_to_count(heading, words):
            raise VpaError(
                f"the column {quoted(heading)} may change the figures, but vpa cannot tell how. "
                f"{mend} To keep it as text, head it {quoted(f'{heading} note')}"
            )
        return Column(heading)

    def _row_column(self, words: list[str]) -> Column | None:
        """Like `royal meter`, `jackpot for four aces` or `flush pays`. A bare meter is `meter`."""
        terms = {column_headed(word, self.spellings) for word in words} & set(_ROW_TERMS)
        rest = [word for word in words if column_headed(word, self.spellings) not in terms]
        for spare in ("for", "on"), ("for", "on", *_FILLERS):  # `of` may belong to the row
            row = " ".join(word for word in rest if word not in spare)
            if len(terms) == 1 and (not row or _is_row(row)):
                return Column(str(terms.pop()), row)
        return None

    def _how_to_count(self, heading: str, words: list[str]) -> str | None:
        """None for a heading that has nothing to do with any term."""
        if _is_row(name := " ".join(words)) or name in ("aces", "deuces", "awak"):
            return f"Head it '{name} meter' for money, or '{name} pay' for a pay per coin."
        if find_feature(heading):
            return "Name the feature in a column headed 'feature'."
        words = re.findall(r"[^\W\d_]+", f"{name} {heading.lower()}")
        pairs = [first + second for first, second in pairwise(words)]
        for word in (*pairs, *words):
            loose = (name for name, term in self.terms.items() if word in term.loose_words)
            perk = "cashback" if word in _OTHER_PERKS else None
            term = column_headed(word, self.spellings) or next(loose, perk)
            if term and term != "game":
                return f"To have it counted, use a column headed '{term}'."
            if word in _OPTIONS:
                return "The hours and the bankroll are options, and wild cards belong to the game."
        spellings = [each for name in self.terms for each in self.spellings[name]]
        long_spellings = [each for each in spellings if len(each) > 4]
        hints = (suggestion(word, long_spellings, cutoff=0.8) for word in words if len(word) > 3)
        return next(filter(None, hints), "").strip() or None

    def _refuse_other_unit(self, heading: str, term: str) -> None:
        units = re.findall(_ANY_UNIT, heading.lower()) if term in self.terms else []
        units += re.findall(r"\( *(\S.*?) *\)", heading.lower()) if term in self.amounts else []
        if not all(re.fullmatch(_UNIT_OF_TERM.get(term, _IN_MONEY), unit) for unit in units):
            raise VpaError(
                f"the heading {quoted(heading)} has a unit that vpa does not apply; leave it "
                "out, and write each cell in full, like 25c, $500, 2310.50 or '1 per 500'"
            )


def is_note(heading: str) -> bool:
    return any(word in _TEXT_WORDS for word in re.findall(r"\w+", heading.lower()))


def words_of(heading: str) -> list[str]:
    """Without anything in brackets. `royalMeter` is two words."""
    spaced = re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z][a-z])", " ", heading).replace("%", " percent ")
    return re.findall(r"[^\W_]+(?:-\d\w*)?", re.sub(r"(?<=[a-z])(?=\d$)", " ", spaced.lower()))


def _is_row(name: str) -> bool:
    return heading_key(name) != NOTHING and known_row(name) is not None
