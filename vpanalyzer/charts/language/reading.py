"""From a chart's text to its rules, each with its line and section."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language import context, definitions, informal
from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.idioms import without_idioms
from vpanalyzer.charts.language.layout import (
    ANY_WILDS,
    FORMAT_LINE,
    WrittenLine,
    heading_and_rules,
    heads_a_section,
    is_chatter,
    is_title,
    written_lines,
)
from vpanalyzer.charts.language.made_hands import USUAL_HIGH
from vpanalyzer.charts.language.rule_reading import parse_rules
from vpanalyzer.errors import Faults, VpaError, quoted
from vpanalyzer.rules.rule import Rule, rank_bits, ranks_text
from vpanalyzer.rules.spelling import Rewrites, rewritten

FORMAT = 2
_MOST_RULES = 2000
_GAME_NAME = r"(?i)(?:jacks|tens|kings) or better"


class ChartLine(NamedTuple):
    number: int  # in the text
    text: str
    wilds: range  # its section
    rules: list[ChartRule]

    @property
    def section(self) -> str:
        """The numbers of wild cards that it is for, such as `1` or `3-5`; empty for any."""
        if self.wilds == ANY_WILDS:
            return ""
        fewest, most = self.wilds[0], min(self.wilds[-1], 5)
        return str(fewest) if fewest == most else f"{fewest}-{most}"

    @property
    def understood(self) -> str:
        return "; ".join(rule.text for rule in self.rules)


class ReadChart(NamedTuple):
    lines: list[ChartLine]
    format: int | None  # None if the text does not say
    notes: list[str]
    types: HoldTypes  # with the chart's own high cards


def _stated_format(text: str) -> int | None:
    versions = {int(version) for version in re.findall(FORMAT_LINE, text)}
    if max(versions, default=0) > FORMAT:
        raise VpaError(f"this is format {max(versions)}; upgrade vpa, which reads up to {FORMAT}")
    if len(versions) > 1:
        raise VpaError("the chart states two formats; keep one")
    return max(1, versions.pop()) if versions else None


class _RuleReader(NamedTuple):
    types: HoldTypes
    paid: Sequence[Rule]
    format: int | None
    counts_wilds: bool | None
    own_meanings: Rewrites
    notes: list[str]

    def line(self, line: WrittenLine, section: range) -> tuple[range, list[ChartRule]]:
        """Its rules, and their section, which a heading at its start changes."""
        if re.search(r"^\[.*\]$|:$", line.text):
            raise VpaError(f"{quoted(line.text)} is not a section; write it like '2 wild cards:'")
        if informal.is_advice(line.text):
            return section, []
        headed = heading_and_rules(line.text) if self.format is None else None
        if not headed:
            return section, self._rules(line, section)
        wilds, listed = headed
        if re.match("(?i)keep|hold|draw|stand|discard", listed):
            with suppress(VpaError):  # `4 deuces: keep them` is one rule
                return section if wilds[0] in section else wilds, self._rules(line, section)
        listed = re.sub(
            r"(?i)[,.]? (?:and |or )?(?:otherwise|(?<!thing )else|then)\b,?", ";", listed
        )
        return wilds, self._rules(line._replace(text=listed), wilds, in_order=True)

    def _rules(
        self, line: WrittenLine, section: range, *, in_order: bool = False
    ) -> list[ChartRule]:
        text, rules, remarks = line.text, [], list[str]()
        if self.format is None:
            text = informal.checked(text)
        elif re.search(informal.A_PENALTY, text):
            remarks.append(f"in format {self.format}, 'a penalty' is an ace thrown away.")
        for part in context.rule_texts(text, self.format):
            meant = part if self.format == 1 else without_idioms(part, section)
            if self.format is None:
                if (own := rewritten(meant, self.own_meanings)) != meant:
                    remarks.append(f"from the other lines, {quoted(meant)} means {quoted(own)}.")
                meant = informal.as_meant(own, section)
            meant = context.with_wilds_counted(meant, section, self.counts_wilds)
            meant = context.with_kickers_named(meant, self.paid)
            for words in context.with_paying_hands(meant, self.paid):
                rules += parse_rules(words, self.types, self.format, remarks, in_order=in_order)
        self.notes.extend(f"line {line.number}: {remark}" for remark in remarks)
        return rules


def parse_chart(text: str, types: HoldTypes, paid: Sequence[Rule]) -> ReadChart:
    format, notes = _stated_format(text), list[str]()
    written = written_lines(text, format, notes)
    if sum(len(re.split(";| > ", line.text)) for line in written) > _MOST_RULES + len(ANY_WILDS):
        raise VpaError(f"a chart has at most {_MOST_RULES:,} rules")
    own: Rewrites = ()
    if format is None:
        written, stated = definitions.without_key(written, notes)
        if (high := stated or definitions.high_ranks(written, paid)) != USUAL_HIGH:
            types = types.with_high_ranks(rank_bits(high))
            notes.append(f"the high cards of this chart are {ranks_text(high)}.")
        texts = (line.text for line in written)
        own = informal.own_meanings(texts, has_usual_highs=high == USUAL_HIGH)
    counts_wilds = context.counts_wilds(line.text for line in written)

    reader = _RuleReader(types, paid, format, counts_wilds, own, notes)
    lines: list[ChartLine] = []
    section = ANY_WILDS
    last_marked = max(
        (place for place, line in enumerate(written) if line.has_bullet or line.wilds), default=0
    )
    with Faults() as faults:
        for place, line in enumerate(written):
            if line.wilds is not None and heads_a_section(written, place, section, format):
                section = line.wilds
                continue
            with faults.at(line.number):
                try:
                    section, rules = reader.line(line, section)
                except VpaError:
                    is_title_here = not (lines or faults) and is_title(written, place, format)
                    is_last = bool(lines) and place > last_marked
                    has_ended = is_last and not types.ranks[lines[-1].rules[-1].types].any()
                    if not (is_title_here or is_chatter(line, is_past_the_end=has_ended)):
                        raise
                    rules = []
                if rules:
                    lines.append(ChartLine(line.number, line.text, section, rules))
                else:
                    notes.append(f"line {line.number}: skipped {quoted(line.text)}")
    if not lines:
        raise VpaError("the chart has no rules; write one on each line, like '4 to a royal flush'")
    if lines[0].number == written[0].number and _starts_with_game(lines, format):
        notes.insert(0, f"line {lines[0].number}: skipped {quoted(lines.pop(0).text)}")
    if format is None:
        _refuse_unclear_reach(lines)
    return ReadChart(lines, format, notes, types)


def _refuse_unclear_reach(lines: list[ChartLine]) -> None:
    """Below `2 deuces: quads`, a plain rule may be for two deuces, or for every deal."""
    if any(line.wilds == range(1) for line in lines):
        return
    for above, line in pairwise(lines):
        follows_heading = above.section and heading_and_rules(above.text)
        if follows_heading and above.wilds == line.wilds and not heading_and_rules(line.text):
            raise VpaError(
                "this may or may not be under the heading above. Give every section a heading, "
                "'0 deuces:' too",
                line=line.number,
            )


def _starts_with_game(lines: list[ChartLine], format: int | None) -> bool:
    """At the top, `Jacks or Better` is a title if the chart has another line for that pair."""
    first, later = lines[0], [rule for line in lines[1:] for rule in line.rules]
    if format == 1 or not later or not re.fullmatch(_GAME_NAME, first.text):
        return False
    pair = first.rules[0].types
    if format is not None or any(np.array_equal(pair, other.types) for other in later):
        return True
    is_covered = not np.all([pair & ~other.types for other in later], axis=0).any()
    return is_covered and not first.text.islower()
