"""The lines that are not rows: a header, titles and remarks, or rows that could not be read.

Skipping a row would change the game, so any line that could be one is refused.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from vpanalyzer.errors import Faults, VpaError, quoted
from vpanalyzer.readers.names.name_parts import PERCENTAGE
from vpanalyzer.readers.pasted.columns import header_labels
from vpanalyzer.readers.pasted.comments import STRUCK_OUT, is_sure
from vpanalyzer.readers.pasted.rows import (
    MOST_WORDS_IN_NAME,
    NUMBER,
    Line,
    RowLine,
    is_number,
    peeled,
    rule_of,
    rules_named_in,
    spaced,
)
from vpanalyzer.readers.pasted.titles import names_a_game
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Rule

_NO_HEADER = -1  # as an index, above every line

_TOTALS = ("totals?", "sum", "overall")
_LOSERS = (
    *("nothing", "no ?(?:win|pay)", "losers?", "high ?card", "low ?pair"),
    "(?:all |any )?others?(?: hands?)?",
    *("(?:any|every)thing (?:else|less|lower)", "(?:less|lower|worse) than [a-z ]+"),
    "(?:non?[ -]?(?:winning|paying|winners?)|losing|loss|bust|garbage|junk)(?: hands?)?",
)
_ONLY_NUMBERS = "[^a-df-z]*"  # which may hold an e
_TOTAL_OR_LOSER = rf"(?i)(?:[\W\d]|(?<=\d)e)*(?:{'|'.join(_TOTALS + _LOSERS)})\b{_ONLY_NUMBERS}"

_REMARK_OPENINGS = (
    *("(?:pay ?)?table", "page", "figure", "source", "updated", "copyright", "version"),
    *(r"(?:play|bet|max bet|credits?)\b", "denom", "variance", "standard dev", "house edge"),
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# What stands around a table and holds numbers that are not pays.
_REMARKS = (
    rf"^\W*(?:{'|'.join(_REMARK_OPENINGS)})",
    r"\b(?:payback|rtp|return)\b",
    r"^\*+ ?\d",  # a footnote
    rf"\b{_MONTH} (?:\d\d?,? )?20\d\d$",
    "©",
)
_HAND_WORDS = (
    r"(?i)royal|flush|straight|kind|pair|house(?! edge)|quad|trips"
    r"|\b(?:four|five|fh|fl|sf|rf|\doak)\b"
)
_VENUE_WORDS = r"(?i)casino|hotel|poker"  # the Four Queens Casino is not a row
# What a narrow column leaves on a line of its own when a row's name wraps.
_PART_OF_A_NAME = r"(?i)natural|wild|sequential|reversible|(?:with\b|w/|or better\b).*"
_SHORTHAND = r"\d+(?:/\d+)+ [A-Za-z]"  # 9/6 Jacks
_NUMBER_ALONE = rf"(?i)(?<![^\s,;=:]){NUMBER}(?![^\s,;.)])"


class Surroundings(NamedTuple):
    labels: list[str]  # of the header, if there is one
    header: list[Line]  # its line, which may also name the game
    titles: list[Line]


class _Extent(NamedTuple):
    """Where the table stands, as indexes of lines."""

    header: int
    first_row: int
    last_row: int
    passed_over: set[int]  # comments and lines at fault, which do not part a line from the table

    def surrounds(self, index: int) -> bool:
        top = self.first_row if self.header == _NO_HEADER else self.header
        return top < index < self.last_row

    def touches(self, index: int) -> bool:
        gap = {*range(index + 1, self.first_row), *range(self.last_row + 1, index)}
        return self.surrounds(index) or gap <= self.passed_over


def read_other_lines(
    lines: Sequence[Line], rows: dict[int, RowLine], notes: list[str], faults: Faults
) -> Surroundings:
    """The header and titles. Every other line that is not in `rows` is noted or refused."""
    first_row = min(rows, default=0)
    header, labels = _find_header(lines[:first_row])
    comments = {index for index, line in enumerate(lines) if line.mark}
    extent = _Extent(header, first_row, max(rows, default=0), comments)
    rules = {row.rule for row in rows.values()}
    others = {
        index: line
        for index, line in enumerate(lines)
        if index not in rows and not (labels and line.cells == lines[header].cells)  # it may repeat
    }
    for line in others.values():
        why = ", which is a comment" if is_sure(line.mark) and re.search(r"\d", line.text) else ""
        notes.append(line.note(f"skipped {quoted(line.text)}{why}"))
    titles: list[Line] = []
    for index in sorted(
        others, key=lambda index: abs(index - first_row)
    ):  # from the table outwards
        with faults.at(lines[index].place):
            if _is_title(lines[index], index, extent, rules):
                titles.insert(0, lines[index])
        if lines[index].place in faults.places:
            extent.passed_over.add(index)
    return Surroundings(labels, [lines[header]] if labels else [], titles)


def _is_title(line: Line, index: int, extent: _Extent, rules: set[Rule]) -> bool:
    """Refuses a line that may be a row."""
    is_above = index < extent.first_row
    if is_sure(line.mark):
        return is_above and not _holds_a_row(line)
    if line.mark and _holds_a_row(line):
        problem = "is struck out or hidden" if line.mark == STRUCK_OUT else "may be commented out"
        raise VpaError(
            f"{quoted(line.text)} {problem}. Delete the row if it is not paid, or else its mark"
        )
    if is_total_or_loser(line):
        _check_loser_has_no_pay(line)
        return False
    if _pays_nothing(line):
        return False
    if not (is_above and _names_the_game(line, rules)):
        _check_is_no_row(line, index, extent, rules)
    return is_above and line.mark != STRUCK_OUT


def _holds_a_row(line: Line) -> bool:
    """Whether it has a hand's name and a number, as a row would."""
    text = re.sub(rf"<[^<>]*>|{PERCENTAGE}|\d+(?:/\d+)+", " ", line.text)
    return bool(re.search(r"\d", text) and rules_named_in(text))


def _pays_nothing(line: Line) -> bool:
    """A row that pays 0 changes nothing, whatever it is called. Statistics may follow the 0."""
    numbers = [word for word in re.split(r"[\s:=]+", line.text) if is_number(word)]
    is_zero = bool(numbers) and not numbers[0].strip("0.,$")
    may_be_pays = any(re.fullmatch(r"[1-9][\d,]{0,8}", number) for number in numbers)
    return is_zero and not may_be_pays and not rule_of(_likely_name(line))


def _find_header(above_rows: Sequence[Line]) -> tuple[int, list[str]]:
    """The index and labels of the header nearest to the rows."""
    for index in reversed(range(len(above_rows))):
        line = above_rows[index]
        if line.mark in ("", "#") and (labels := header_labels(line)):  # `#` may head a column
            return index, labels
    return _NO_HEADER, []


def is_total_or_loser(line: Line) -> bool:
    """Whether this is the line of a return table for losing hands or totals."""
    return any(re.fullmatch(_TOTAL_OR_LOSER, text) for text in (line.text, spaced(line).cells[0]))


def _check_loser_has_no_pay(line: Line) -> None:
    pay = next(filter(is_number, line.text.split()), "")
    is_total = re.search("|".join(_TOTALS), line.text, re.IGNORECASE)
    if re.fullmatch(r"[1-9]\d{0,2}", pay) and not is_total:
        raise VpaError("a losing hand cannot be given a pay")


def _names_the_game(line: Line, rules: set[Rule]) -> bool:
    """A title may be a row's name too, as JACKS OR BETTER is, or end in a pay that it boasts."""
    pairs = {rule for rule in rules if rule.is_or_better}
    pays_no_other = not _holds_a_row(line) or rules_named_in(line.text) <= pairs
    is_title = re.match(_SHORTHAND, line.text) or (pays_no_other and names_a_game(line))
    return bool(is_title) or _named_rule(line) in rules


def _check_is_no_row(line: Line, index: int, extent: _Extent, rules: set[Rule]) -> None:
    is_named = _named_rule(line)
    if not is_named and index <= extent.header and not _holds_a_row(line):
        return
    may_be_last_row = index > extent.last_row and "better" in line.text.lower()
    if is_named or _may_hold_a_pay(line, among_rows=extent.surrounds(index) or may_be_last_row):
        # Either its name is unknown, which `parse_row` explains, or else its pay is.
        _refuse_missing_pay(line, rule_of(",".join(line.cells)) or parse_row(_likely_name(line)))
    if rules and extent.touches(index):
        _check_is_no_piece_of_a_row(line, rules)


def _named_rule(line: Line) -> Rule | None:
    """The row that the line, or one of its cells, is the name of."""
    cells = spaced(line).cells
    is_menu = len(cells) > 2 and all(cells) and not re.search(r"\d", line.text)
    names = [re.sub(PERCENTAGE, "", line.text), *(cells[:1] if is_menu else cells)]
    return next(filter(None, map(rule_of, names)), None)


def _leading_rule(line: Line) -> Rule | None:
    """The row whose name the line starts with."""
    words = line.text.split()[:MOST_WORDS_IN_NAME]
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next(filter(None, map(rule_of, starts)), None)


def _may_hold_a_pay(line: Line, *, among_rows: bool) -> bool:
    """Among the rows or beside a hand's name, any number may be a pay. Elsewhere, a last one."""
    if among_rows or re.search(_HAND_WORDS, line.text):
        has_number = re.search(_NUMBER_ALONE, re.sub(PERCENTAGE, "", line.text))
        return bool(has_number) or _has_number_as_a_row_does(line)
    is_remark = any(re.search(remark, line.text, re.IGNORECASE) for remark in _REMARKS)
    has_digit = re.search(r"\d", re.sub(PERCENTAGE, "", line.text))
    return bool(has_digit) and not is_remark and _has_number_as_a_row_does(line)


def _has_number_as_a_row_does(line: Line) -> bool:
    ends_in_number = re.search(r"[,;]\d+$", line.text) or peeled(line.text)
    return bool(ends_in_number) or any(map(is_number, line.cells))


def _check_is_no_piece_of_a_row(line: Line, rules: set[Rule]) -> None:
    if re.fullmatch(_PART_OF_A_NAME, line.text):
        raise VpaError(
            f"{quoted(line.text)} looks like part of a row's name; put each row on one line"
        )
    named = rules_named_in(line.text) if _holds_a_row(line) else {_leading_rule(line)}
    for rule in sorted(filter(None, named), key=lambda rule: rule.name):
        is_listed = rule in rules or rule._replace(natural=True) in rules
        if not is_listed and not re.search(_VENUE_WORDS, line.text):
            _refuse_missing_pay(line, rule)


def _likely_name(line: Line) -> str:
    cells = spaced(line).cells
    if len(cells) == 1 and (ways := peeled(line.text)):
        name = ways[-1].before
    else:
        name = next((cell for cell in cells if cell and not is_number(cell)), line.text)
    return name.strip(" .:=–—-\"'")


def _refuse_missing_pay(line: Line, rule: Rule) -> NoReturn:
    raise VpaError(f"{rule.name} needs a pay that is a number, in {quoted(line.text)}")
