"""Reading a chart's text, and finding the holds that it allows."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import highest_of_each
from vpanalyzer.charts.language import vocabulary
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.penalties import Penalty, parse_penalty, penalty_flags
from vpanalyzer.charts.language.vocabulary import COUNT, SUITS_WORD, WILD_WORD, Head
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted, suggestion

FORMAT = 1
ANY_WILDS = range(6)
_MOST_RULES = 2000
_LONGEST_RULE = 400
_LONGEST_PHRASE = 8  # in pieces, since a phrase may hold commas and "or"
_EXAMPLES = (
    *("4 to a royal flush", "3 to a straight flush", "4 to a flush", "4 to an outside straight"),
    *("4 to an inside straight", "high pair", "low pair", "two pair", "three of a kind"),
    *("full house", "2 suited high cards", "one high card", "discard everything", "1 gap"),
    *("wild cards only", "1 high card", "no flush penalty", "no straight penalty", "suited QT"),
)


class ChartRule(NamedTuple):
    text: str
    types: Array  # (types,) bools: the types of hold that it names
    prefers: int = 0  # among several holds: -1 the lowest cards, 1 the highest
    requires: tuple[Penalty, ...] = ()
    unless: tuple[tuple[Penalty, ...], ...] = ()

    def plays(self, types: HoldTypes, open_deals: Array) -> Array:
        """The plays that the rule allows on `open_deals`, which is (deals,) bools."""
        plays = types.plays(self.types)
        plays = plays[open_deals[types.play_deals[plays]]]
        if self.requires or self.unless:
            flags = penalty_flags(types, plays)

            def all_hold(penalties: tuple[Penalty, ...]) -> Array:
                result = np.ones(len(flags), np.bool_)
                for penalty in penalties:
                    result &= penalty.holds_for(flags)
                return result

            allowed = all_hold(self.requires)
            for exception in self.unless:
                allowed &= ~all_hold(exception)
            plays = plays[allowed]
        if self.prefers:
            order = self.prefers * types.ranks[types.types_of(plays)]
            plays = plays[highest_of_each(types.play_deals[plays], order, len(open_deals))]
        return np.asarray(plays)


class ChartLine(NamedTuple):
    number: int  # in the text
    text: str
    wilds: range  # its section
    rules: list[ChartRule]


class _RuleReader:
    """Takes a rule's phrases one at a time: first what it holds, then the conditions."""

    def __init__(self, types: HoldTypes) -> None:
        self._types = types
        self._heads: list[Head] = []
        self._suits_word = ""
        self._bare: dict[int, str] = {}  # ranks with no word on their suits yet, by place in _heads
        self._tests = np.ones(types.count, np.bool_)
        self._made_context = types.is_best
        self._rule = ChartRule("", self._tests)
        self._has_conditions = False

    def take(self, words: str, *, after_or: bool) -> bool:
        if self._heads and not after_or and self._take_condition(words):
            self._has_conditions = True
            return True
        if self._has_conditions:
            return False
        return self._take_head(words)

    def _take_head(self, words: str) -> bool:
        """In "suited AK, AQ or AJ" and "AK, AQ or AJ suited", one word covers all three."""
        is_bare = len(vocabulary.listed_ranks(words)) > 1
        carried = is_bare and self._suits_word
        head = vocabulary.head(f"{self._suits_word} {words}" if carried else words, self._types)
        if head is None:
            return False
        suits = re.search(SUITS_WORD, words)
        if suits and suits.end() == len(words):
            for place, ranks in self._bare.items():
                self._heads[place] = vocabulary.head(f"{ranks} {suits[0]}", self._types) or head
        if is_bare and not carried:
            self._bare[len(self._heads)] = words
        elif not re.fullmatch(r"[2-9tjqka]|10", words) and not carried:
            self._bare.clear()
            self._suits_word = suits[0] if suits and suits.start() == 0 else ""
        self._heads.append(head)
        return True

    def _take_condition(self, words: str) -> bool:
        rule = self._rule
        unless = words.startswith("unless ")
        parts = words.removeprefix("unless ").split(" and ")
        penalties = tuple(filter(None, map(parse_penalty, parts)))
        if len(penalties) == len(parts):
            if unless:
                self._rule = rule._replace(unless=(*rule.unless, penalties))
            else:
                self._rule = rule._replace(requires=rule.requires + penalties)
        elif match := re.fullmatch(rf"(?:the )?(low|high)est(?: {COUNT})?(?: first)?", words):
            self._rule = rule._replace(prefers=1 if match[1] == "high" else -1)
        elif (context := vocabulary.broken_hand(words, self._types)) is not None:
            if not any(head.is_made for head in self._heads):
                raise VpaError(f"{quoted(words)} can only follow a made hand, such as a pair")
            self._made_context = context
        elif (test := vocabulary.qualifier(words, self._types)) is not None:
            self._tests = self._tests & test
        elif len(parts) > 1 and not unless:
            return self._take_all(parts)
        else:
            return False
        return True

    def _take_all(self, parts: list[str]) -> bool:
        """Conditions joined by "and": all of them, or none."""
        # In "no ace and ten", the "no" may or may not reach the second.
        if re.match("no |without ", parts[0]) and not all(p.startswith("no ") for p in parts[1:]):
            return False
        before = self._rule, self._tests, self._made_context
        if all(map(self._take_condition, parts)):
            return True
        self._rule, self._tests, self._made_context = before
        return False

    def rule(self, text: str) -> ChartRule:
        held = [
            head.types
            & (self._made_context | (not head.is_made))
            & (~self._types.drops_wilds | head.may_drop_wilds)
            for head in self._heads
        ]
        return self._rule._replace(text=text, types=np.any(held, axis=0) & self._tests)


def parse_rule(text: str, types: HoldTypes) -> ChartRule:
    if len(text) > _LONGEST_RULE:
        raise VpaError(f"a rule is at most {_LONGEST_RULE} characters long")
    words = " ".join(re.sub("[–—]", "-", re.sub(r"[()]", ",", text.lower())).split())
    words = re.sub(r"^(?:hold|keep) ", "", words).strip(" ,.")
    # Even places hold the pieces of text, and odd places what stood between them.
    pieces = re.split(
        r"(\s*,[\s,]*(?:or )?| or | (?=with |without |unless |even |(?<!even )from |in ))", words
    )
    reader = _RuleReader(types)
    start = 0
    while start < len(pieces):
        after_or = start > 0 and "or" in pieces[start - 1]
        # The longest run of pieces that reads as one phrase wins.
        ends = range(min(len(pieces), start + 2 * _LONGEST_PHRASE - 1), start, -2)
        end = next(
            (end for end in ends if reader.take("".join(pieces[start:end]), after_or=after_or)), 0
        )
        if not end:
            hint = suggestion(pieces[start], _EXAMPLES)
            raise VpaError(f"{quoted(pieces[start])} is not a phrase that can stand here.{hint}")
        start = end + 1
    return reader.rule(text)


def _section(line: str) -> range | None:
    words = line.lower().strip("[]: ")
    if not (line.endswith(":") or line.startswith("[")):
        return None
    wilds = vocabulary.amount(re.sub(r"^(?=joker|deuce)", "1 ", words), WILD_WORD)
    if wilds is None:
        raise VpaError(f"{quoted(line)} is not a section; write it like '2 wild cards:'")
    return wilds


def parse_chart(text: str, types: HoldTypes) -> list[ChartLine]:
    lines: list[ChartLine] = []
    wilds = ANY_WILDS
    rule_count = 0
    for number, written in enumerate(text.split("\n"), 1):
        line = re.sub(r"^\s*(?:\d+[.):]|[-*•])\s+", "", written.partition("#")[0]).strip()
        with located(f"line {number}"):
            if version := re.fullmatch(r"(?i)format[ =]+(\d{1,9})", line):
                if int(version[1]) > FORMAT:
                    raise VpaError(
                        f"this is format {version[1]}; upgrade vpa, which reads up to {FORMAT}"
                    )
            elif (section := _section(line)) is not None:
                wilds = section
            elif parts := [part.strip() for part in line.split(";") if part.strip()]:
                rule_count += len(parts)
                if rule_count > _MOST_RULES:
                    raise VpaError(f"a chart has at most {_MOST_RULES:,} rules")
                lines.append(ChartLine(number, line, wilds, [parse_rule(p, types) for p in parts]))
    if not lines:
        raise VpaError("the chart has no rules; write one on each line, like '4 to a royal flush'")
    return lines
