"""Splitting lines of text into a row's name and the cells around it."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.readers.pasted.markup import without_markup, without_syntax
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Rule

MOST_LINES = 2000
_LONGEST_LINE = 2000
_MOST_WORDS = 15_000
_LONGEST_NUMBER = 80  # with the gap before it
_LONGEST_NAME = 8  # in cells, where a name holds the separator
_DIGITS = (
    r"(?:\d[\d.,'’]*\d|\d|\.\d+)(?:[\xa0\u202f\u2009]\d{3}(?:[.,]\d+)?| 0\d\d\b)*(?:e[+-]?\d+)?"
)
_UNIT = r"(?: ?(?:[x×%$€£*]|coins?|credits?|(?:for|to|:) ?1\b))?"
NUMBER = rf"[-−+]?[x×$€£]?{_DIGITS}{_UNIT}"
_LAST_NUMBER = re.compile(
    rf"(?i)(.*?)(?:[\s:=>…→–—]+|\.{{2,}}|(?<=[a-z\"'])[,-]|,\s+)\[?({NUMBER})[\s,;\]]*"
)
_BETWEEN_ROWS = r"""(?i)(?<=[\d\])}])[,;] *(?=[({]?["']|(?:\d ?)?[a-z])"""
_AROUND_NAME = " \t\xa0.:=>…→–—-,\"'`*_"


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)


class Split(NamedTuple):
    """A line read as a row. `cells` holds the name too, so that a header lines up with it."""

    line: Line
    rule: Rule
    place: int
    cells: list[str]

    @property
    def numbers(self) -> list[str]:
        return [cell for at, cell in enumerate(self.cells) if at != self.place and is_number(cell)]


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return bool(
        re.fullmatch(rf"(?i){NUMBER}", re.sub(r"(?<=\d) (?=\d{3}\b)|(?<=[$€£]) ", "", cell))
    )


@lru_cache(maxsize=4096)
def rule_of(name: str) -> Rule | None:
    if not re.search(r"(?i)[a-z(]", name) or is_number(name):
        return None
    try:
        return known_row(name.strip(_AROUND_NAME))
    except VpaError:
        return None


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip("*`").strip() for cell in cells]


def _rows_in(line: str) -> list[str]:
    """The rows of a table written out on one line, or else just that line."""
    inside = re.sub(r"^[\w ]*=? *\{|\};?$", "", line.strip())
    parts = [without_syntax(part) for part in re.split(_BETWEEN_ROWS, inside)]
    if len(parts) > 2 and sum(bool(_by_peeling(Line(0, [part]))) for part in parts) > 2:
        return parts
    return [without_syntax(line)]


def split_text(text: str) -> list[Line]:
    """The lines that hold anything, cut at whichever separator each uses."""
    filled = [(n, line) for n, line in without_markup(text) if re.search(r"[^\W_]", line)]
    if (
        len(filled) > MOST_LINES
        or any(len(line) > _LONGEST_LINE for _, line in filled)
        or sum(len(re.findall(r"\w+", line)) for _, line in filled) > _MOST_WORDS
    ):
        raise VpaError("this is too long to be a paytable, which has a short line for each row")
    filled = [(n, row) for n, line in filled for row in _rows_in(line)]
    # Commas also stand inside names and numbers, so they separate only if most rows say so.
    by_comma = sum(bool(_by_cells(Line(n, _cells(line, ",")))) for n, line in filled if "," in line)
    by_space = sum(bool(_by_peeling(Line(n, [line]))) for n, line in filled)
    delimiters = "|\t;," if by_comma and 2 * by_comma > by_space else "|\t;"
    lines = []
    for number, line in filled:
        delimiter = next((mark for mark in delimiters if mark in line), None)
        lines.append(Line(number, _cells(line, delimiter) if delimiter else [line.strip()]))
    return lines


def _by_cells(line: Line) -> list[Split]:
    splits = []
    cells = line.cells
    for start in (at for at, cell in enumerate(cells) if cell):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(cells)) + 1):
            name = ",".join(cells[start:end])
            if cells[end - 1] and (rule := rule_of(name)):
                splits.append(Split(line, rule, start, [*cells[:start], name, *cells[end:]]))
        # A name that starts in a cell of digits may only be borrowing the row's serial number.
        if splits and not is_number(cells[start]):
            break
    return [split for split in splits if split.numbers]


def peeled(text: str) -> list[tuple[str, list[str]]]:
    """Each way to take numbers off the end of a line: what is left, and the numbers."""
    ways = []
    numbers: list[str] = []
    while len(numbers) <= 100:
        match = _LAST_NUMBER.fullmatch(text, max(0, len(text) - _LONGEST_NUMBER))
        if not match:
            break
        text, numbers = text[: match.end(1)], [match[2], *numbers]
        ways.append((text, numbers))
    return ways


def _by_peeling(line: Line) -> list[Split]:
    text = re.sub(r"^(?:[-*•·]|\d+[.)])\s+", "", line.text).strip()
    text = re.sub(
        r"(?i)\bpays?\b|\bper (?:coin|credit)$", " ", re.sub(r"([ .])\1{3,}", r"\1\1", text)
    ).replace("**", "")
    splits = [
        Split(line, rule, 0, [name, *numbers])
        for name, numbers in peeled(text)
        if (rule := rule_of(name))
    ]
    pay_first = re.fullmatch(rf"(?i)({NUMBER})[\s:=.…–—-]+(.+)", text)
    if not splits and not rule_of(text) and pay_first and (rule := rule_of(pay_first[2])):
        splits.append(Split(line, rule, 1, [pay_first[1], pay_first[2]]))
    return splits


def spaced(line: Line) -> Line:
    """A line with no separator, cut where columns are lined up with spaces."""
    return line if len(line.cells) > 1 else Line(line.number, re.split(r"\s{2,}", line.text))


def _readings(line: Line) -> list[Split]:
    """Each way to read the line as a row with pays."""
    if re.search(r"(?:2s?\W+3s?\W+4|3s?\W+4s?\W+5)$", line.text) and rule_of(",".join(line.cells)):
        return []  # the last rank of `4 aces w/ 2,3,4` is not its pay
    splits = (
        (_by_cells(line) if len(line.cells) > 1 else [])
        or _by_peeling(line)
        or _by_cells(spaced(line))
    )
    # `Jacks or Better 99.54%` is a title.
    return [split for split in splits if not all("%" in number for number in split.numbers)]


def find_rows(lines: Sequence[Line]) -> dict[int, Split]:
    """The lines that are rows with pays, by their place in `lines`.

    A name may end in digits (`4 aces w/ 2,3,4`). The clear rows show how many cells a row has.
    """
    readings = [_readings(line) for line in lines]
    widths = Counter(len(ways[0].cells) for ways in readings if len(ways) == 1)
    usual = widths.most_common(1)[0][0] if widths else 2
    return {
        place: min(ways, key=lambda split: abs(len(split.cells) - usual))
        for place, ways in enumerate(readings)
        if ways
    }


def upright(lines: Sequence[Line]) -> Sequence[Line]:
    """A table that runs across the page, or has one cell to the line, as a row to the line."""
    for place, line in enumerate(lines[:-1]):
        if sum(rule_of(cell) is not None for cell in line.cells) >= 3:
            below = lines[place:]
            if any(len(other.cells) != len(line.cells) for other in below):
                raise VpaError(f"line {line.number}: each row named here needs a pay below it")
            columns = zip(*(other.cells for other in below), strict=True)
            return [*lines[:place], *(Line(line.number, list(cells)) for cells in columns)]
    if len(find_rows(lines)) >= sum(not re.search(r"[^\W\d]", line.text) for line in lines):
        return lines
    joined: list[Line] = []
    for line in lines:
        words = [line.text] if is_number(line.text) else line.text.split()
        if joined and all(map(is_number, words)) and re.search(r"[^\W\d]", joined[-1].text):
            joined[-1].cells.extend(words)
        else:
            joined.append(Line(line.number, list(line.cells)))
    return joined
