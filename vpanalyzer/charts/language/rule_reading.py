"""From the words of one rule to what it holds, or else to why it is refused."""

import re
from contextlib import suppress

import numpy as np

from vpanalyzer.charts.language import vocabulary, wording
from vpanalyzer.charts.language.chart_rule import (
    ChartRule,
)
from vpanalyzer.charts.language.clauses import Clause
from vpanalyzer.charts.language.context import LONGEST_RULE
from vpanalyzer.charts.language.grammar import LINKS, Parser
from vpanalyzer.charts.language.held_cards import held_cards
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.errors import VpaError, quoted

_UNLESS_DEALT = (
    r"([^()]+?)[ ,(]+(?:unless|except (?:when|if)) (?:you (?:also )?have |it (?:contains|has) )?"
    r"((?=.*(?:royal|flush|straight|pair|three|trips))[^()]+?)[ ).]*"
)
# Why a rule with these words is refused.
_CAUSES = {
    r"\bfaces?\b": "A face card may or may not include the ace; write 'high card' or the ranks.",
    r"\bmade hand": "Players differ on what is made; write 'any paying hand' or 'pat hand'.",
    r"\b(?:break|over)\b|>": "Only order says what beats what: put the better hold above.",
    "with kicker": "Name the kicker's ranks, like 'three aces with 2-4'.",
}


def parse_rules(
    text: str, types: HoldTypes, format: int | None, notes: list[str], *, in_order: bool = False
) -> list[ChartRule]:
    """Most often one rule. Words that have no effect, such as a remark, get one of `notes`.

    With `in_order`, a comma between holds ranks them, and does not offer a choice.
    """
    if len(text) > LONGEST_RULE:
        raise VpaError(f"a rule is at most {LONGEST_RULE} characters long")

    def unless_remark(bracket: re.Match[str]) -> str:
        remark = bracket[1].strip()
        if not vocabulary.is_remark(remark):
            return bracket[0]
        if format is None and vocabulary.may_qualify(remark, bracket.string):
            raise VpaError(
                f"{quoted(bracket[0])} may say which cards to hold, but not in words that vpa "
                "knows. Reword it, or put # before it if it is only a remark"
            )
        if re.search("[a-z]", bracket[1]):
            notes.append(f"{quoted(bracket[0])} is taken for a remark.")
        return " "

    plain = re.sub(r"\(([^()]*)\)", unless_remark, wording.plain_words(text))
    words = wording.tokens(plain)
    parser = Parser(words, types, format, in_order=in_order)
    clauses = parser.clauses(0, Clause())
    if clauses is None:
        if (both := re.fullmatch(_UNLESS_DEALT, plain)) and "penalt" not in plain:
            usual, better = (parse_rules(each, types, format, notes) for each in both.groups())
            if exception := _in_place_of(usual, better):
                return [exception, *usual]
        phrase = _phrase_around(words, parser.furthest) or text
        hint = _hint(plain, phrase, types, format)
        raise VpaError(f"{quoted(phrase)} is not a phrase that can stand here.{hint}")
    for clause in clauses if format != 1 else ():
        if format is None and clause.tests and not clause.fits(clause.tests[0]):
            raise VpaError(f"no cards fit {quoted(clause.rule(types).text, 100)}, as vpa reads it")
        _check_sense(clause, plain, types, is_alone=len(clauses) == 1)
    if "high cards minus gaps" in plain:
        notes.append("as in the types of draw, 2-3-4 counts one gap, and A-2-4 or A-3-4 two.")
    if format is None and "3 to an inside straight flush" in plain:
        notes.append("'inside' is one gap. For any number, write '1+ gaps'.")
    notes += [f"part of this rule has no effect: {each}." for each in dict.fromkeys(parser.doubts)]
    return [clause.rule(types) for clause in clauses]


def _in_place_of(usual: list[ChartRule], better: list[ChartRule]) -> ChartRule | None:
    """In `flush, unless you have 4 to a royal`, the second is held where both are offered."""
    if len(usual) > 1 or len(better) > 1 or (usual[0].types & better[0].types).any():
        return None
    (rule,), (exception,) = usual, better
    return exception._replace(
        holds=f"{exception.holds}, in place of {rule.holds}",
        types=exception.types | exception.breaks,
        rivals=rule.types,
    )


def _check_sense(clause: Clause, words: str, types: HoldTypes, *, is_alone: bool) -> None:
    """Refuse a reading that the grammar allows, but that no player can have meant."""
    names_rank = any(re.match(r"with an? (?!joker|deuce$)", test.words) for test in clause.tests)
    if names_rank and clause.holds_only((types.made > 0) & (np.bitwise_count(types.ranks) < 2)):
        raise VpaError("name a kicker straight after its set, like 'three aces with 2-4'")
    if "penalt" in words:
        return
    is_bare = re.fullmatch(r"(?:an? |single |lone )?[2-5](?: only| alone)?", words)
    if {held.words for held in clause.held} & set("2345") and not is_bare:
        raise VpaError(
            "the number could be a count of cards, or a rank. Name the hand to keep, like "
            "'4 to a flush' or 'pat hand'"
        )
    said = words if is_alone else " ".join(test.words for test in clause.tests)
    counts_highs = any("high card" in test.words and test.sort for test in clause.tests)
    if (counts_highs or re.search("suited|gap|consecutive", said)) and clause.holds_only(
        types.size - types.wilds < 2
    ):
        raise VpaError(
            "this reads as single cards, which share no suit or run. Write each hold whole, like "
            "'suited KQ or KJ'"
        )


def _hint(words: str, phrase: str, types: HoldTypes, format: int | None) -> str:
    """The same rule better spelt, or else why it is unclear."""
    with suppress(VpaError):
        if held_cards(phrase, types, format):
            return " If it starts another choice, give that a rule of its own."
        mended = vocabulary.respelled(words)
        if mended != words and Parser(wording.tokens(mended), types, format).clauses(0, Clause()):
            return f" Did you mean {quoted(mended.strip(), 100)}?"
    return "".join(f" {cause}" for said, cause in _CAUSES.items() if re.search(said, words))


def _phrase_around(words: list[str], place: int) -> str:
    marks = [at for at, word in enumerate(words) if word in LINKS]
    start = max((at + 1 for at in marks if at < place), default=0)
    end = min((at for at in marks if at > place), default=len(words))
    return wording.joined(words[start:end])
