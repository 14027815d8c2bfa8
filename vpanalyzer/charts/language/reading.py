"""Reading a chart's text: its format, title, section headings and rules."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.conditions import amount
from vpanalyzer.charts.language.grammar import parse_rules
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.wording import WILD_WORD, is_remark, plain_words
from vpanalyzer.errors import Faults, VpaError, quoted

FORMAT = 2
ANY_WILDS = range(6)
_MOST_RULES = 2000
_LONGEST_HEADING = 59
_FEWEST_NUMBERED = 5  # lines in a row, to show that a bare number at their start counts them
_BULLET = r"^\|?\s*(?:\d+[.):](?=\s)|\d+\s*[\t|]|[-*•](?=\s))\s*"
_FORMAT_LINE = r"(?im)^[ \t]*format[ =]+(\d{1,9})[ \t]*(?:#.*)?$"
_TITLE_WORDS = r"(?i)\b(?:chart|strategy|my|poker|bonus)\b|\d/\d+ +[a-z]{3}"
_GAME_NAME = r"(?i)(?:jacks|tens|kings) or better|deuces wild|joker wild"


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


class _Written(NamedTuple):
    """A line that holds something, without its comment."""

    number: int
    text: str  # without its bullet
    follows_gap: bool
    wilds: range | None  # if its words could head a section
    is_marked: bool  # as a heading is and no rule could be


def _heading_wilds(text: str) -> range | None:
    words = plain_words(text).strip("()#:=_- ")
    words = re.sub(r"^(?:hands?|deals?|if|when) |^(?:dealt|holding) | (?:hands?|dealt)$", "", words)
    words = re.sub(r"\b(?:the|a) (?=joker|deuce|wild)", "", words)
    words = re.sub(r"^(with )?(?=joker$|deuce$|wild(?: card)?$)", "1 ", words)
    return amount(words, WILD_WORD)


def _written_lines(text: str, format: int, notes: list[str]) -> list[_Written]:
    found, sources = [], text.split("\n")
    for number, source in enumerate(sources, 1):
        may_be_heading = source.lstrip().startswith("#") and len(source) <= _LONGEST_HEADING
        is_heading = may_be_heading and _heading_wilds(source)
        if is_heading and format == 1:
            notes.append(
                f"Warning: line {number}: in format 1, {quoted(source)} is only a comment."
            )
        line = source.strip() if is_heading and format > 1 else source.partition("#")[0].strip()
        if not re.search(r"\w", line) or re.fullmatch(_FORMAT_LINE, line):
            continue
        rule = re.sub(_BULLET, "", line)
        has_mark = re.search(r"(?i)^(?:[#\[=_]|\*\*|with|hands? with)|:\W*$", rule)
        may_head = (has_mark or rule == line) and len(rule) <= _LONGEST_HEADING
        wilds = _heading_wilds(rule) if may_head else None
        is_marked = bool(has_mark) or (wilds is not None and (0 in wilds or len(wilds) > 1))
        follows_gap = number == 1 or not sources[number - 2].strip()
        found.append(_Written(number, rule, follows_gap, wilds, is_marked))
    return _without_numbering(found)


def _without_numbering(lines: list[_Written]) -> list[_Written]:
    """In `4 flush`, the 4 counts cards, unless the lines around it start with 3 and 5."""
    starts = [re.match(r"(\d{1,4})[\s,;]+(?=\S)", line.text) for line in lines]
    numbers = [int(start[1]) for start in starts if start]
    in_order = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    if in_order < max(_FEWEST_NUMBERED, len(lines) // 2):
        return lines
    return [
        line._replace(text=line.text[start.end() :]) if start and line.wilds is None else line
        for line, start in zip(lines, starts, strict=True)
    ]


def _heads_a_section(lines: Sequence[_Written], place: int, section: range, format: int) -> bool:
    """A bare `2 deuces` is also a rule, which holds just those cards."""
    line, below = lines[place], lines[place + 1 : place + 2]
    if line.wilds is None or line.is_marked:
        return line.wilds is not None
    headings = [other for other in lines if other.wilds is not None and other.is_marked]
    are_bare = all(re.fullmatch(r"[\w +-]+", other.text) for other in headings)
    is_set_apart = (
        line.follows_gap
        or are_bare
        or (line.text.isupper() and not below[0].text.isupper() if below else False)
    )
    is_inside = section != ANY_WILDS and line.wilds[0] in section
    has_rules = bool(below) and not (below[0].is_marked and below[0].wilds)
    return format > 1 and bool(headings) and is_set_apart and has_rules and not is_inside


def _is_title(text: str) -> bool:
    return bool(re.search(_TITLE_WORDS, text)) or is_remark(plain_words(text))


def _stated_format(text: str) -> int | None:
    versions = {int(version) for version in re.findall(_FORMAT_LINE, text)}
    if max(versions, default=0) > FORMAT:
        raise VpaError(f"this is format {max(versions)}; upgrade vpa, which reads up to {FORMAT}")
    if len(versions) > 1:
        raise VpaError("the chart states two formats; keep one")
    return max(1, versions.pop()) if versions else None


def _rules_on(line: _Written, types: HoldTypes, format: int, notes: list[str]) -> list[ChartRule]:
    if re.search(r"^\[.*\]$|:$", line.text):
        raise VpaError(f"{quoted(line.text)} is not a section; write it like '2 wild cards:'")
    remarks: list[str] = []
    # A semicolon inside a bracket belongs to the bracket.
    parts = [part for part in re.split(r";(?![^(]*\))", line.text) if plain_words(part)]
    rules = [rule for part in parts for rule in parse_rules(part, types, format, remarks)]
    notes += [f"line {line.number}: {remark}" for remark in remarks]
    return rules


def parse_chart(text: str, types: HoldTypes) -> ReadChart:
    stated = _stated_format(text)
    format, notes = stated or FORMAT, list[str]()
    if text.count(";") + len(re.findall(r"(?m)^[ \t]*[^#\s]", text)) > _MOST_RULES + len(ANY_WILDS):
        raise VpaError(f"a chart has at most {_MOST_RULES:,} rules")
    written = _written_lines(text, format, notes)
    lines: list[ChartLine] = []
    section = ANY_WILDS
    with Faults() as faults:
        for place, line in enumerate(written):
            if line.wilds is not None and _heads_a_section(written, place, section, format):
                section = line.wilds
                continue
            may_be_title = not lines and not faults
            names_game = format > 1 and written[1:] and re.fullmatch(_GAME_NAME, line.text)
            with faults.at(f"line {line.number}"):
                try:
                    rules = (
                        [] if place == 0 and names_game else _rules_on(line, types, format, notes)
                    )
                except VpaError:
                    if not (may_be_title and _is_title(line.text)):
                        raise
                    rules = []
                if rules:
                    lines.append(ChartLine(line.number, line.text, section, rules))
                else:
                    notes.append(f"line {line.number}: skipped {quoted(line.text)}")
    if not lines:
        raise VpaError("the chart has no rules; write one on each line, like '4 to a royal flush'")
    return ReadChart(lines, stated, notes)
