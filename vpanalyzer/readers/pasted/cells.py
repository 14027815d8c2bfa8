"""A line of cells, and what one cell may be: a number or a row's name."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.rules.row_names import known_row
from vpanalyzer.rules.rule import Rule

MOST_LINES = 2000
MOST_CELLS = 110  # on a line: one for each bet, and a few more
_LONGEST_CELL = 200
CURRENCY = "[$€£]"

_DIGITS = r"(?:\d[\d.,'’]*\d|\d|\.\d+)"  # 4,000.50, 4'000 or .5
# An ordinary space may also part two pays, but no pay starts with 0.
_SPACED_THOUSANDS = r"(?:[\xa0\u202f\u2009]\d{3}(?:[.,]\d+)?| 0\d\d\b)*"
_EXPONENT = r"(?:e[+-]?\d+)?"
_UNIT = r"(?: ?(?:[x×%$€£*]|coins?|credits?|-?(?:for|to|:)[ -]?1\b))?\*?"
NUMBER = rf"[-−+]?[x×$€£]?{_DIGITS}{_SPACED_THOUSANDS}{_EXPONENT}{_UNIT}"
_SPACE_IN_NUMBER = rf"(?<=\d) (?=\d{{3}}\b)|(?<={CURRENCY}) "

_SET_IN_DIGITS = r"^[45] \d(?:[-–]\d+|(?:[,/]\d){2})$"  # 4 2-4
_MOST_WORDS_IN_ROW = 20
MOST_WORDS_IN_NAME = 10
_AROUND_NAME = " \t\xa0.:=>…→–—-,\"'`*_"


class Line(NamedTuple):
    number: int
    cells: list[str]
    mark: str = ""  # that makes it a comment
    remarks: tuple[str, ...] = ()  # on a row's pay at another bet, which are not in its cells

    @property
    def place(self) -> str:
        """Line 0 is a name that came with the table, such as its file's."""
        return f"line {self.number}" if self.number else "its name"

    @property
    def text(self) -> str:
        return " ".join(cell for cell in self.cells if cell)


class RowLine(NamedTuple):
    """A line read as a row. `cells` holds the name too, so that a header lines up with it."""

    line: Line
    rule: Rule
    name_column: int
    cells: list[str]

    @property
    def name(self) -> str:
        """The row's name as it was written."""
        return self.cells[self.name_column]

    @property
    def place(self) -> str:
        return self.line.place

    @property
    def numbers(self) -> list[str]:
        return [self.cells[column] for column in range(len(self.cells)) if self.has_number(column)]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def has_number(self, column: int) -> bool:
        return column != self.name_column and is_number(self.cell(column))


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, re.sub(_SPACE_IN_NUMBER, "", cell), re.IGNORECASE))


def has_letter(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


@lru_cache(maxsize=4096)
def rule_of(cell: str) -> Rule | None:
    """The row that a cell names, if it clearly names one."""
    if not re.search(rf"(?i)[a-z(]|{_SET_IN_DIGITS}", cell) or is_number(cell):
        return None
    try:
        return known_row(cell.strip(_AROUND_NAME))
    except VpaError:
        return None


def rules_named_in(text: str) -> set[Rule]:
    """The rows that any run of its words is the name of, less runs inside a longer one."""
    words, rules, start = re.findall(r"[\w/+-]+", text)[:_MOST_WORDS_IN_ROW], set(), 0
    while start < len(words):
        ends = range(min(len(words), start + MOST_WORDS_IN_NAME), start, -1)
        end = next((end for end in ends if rule_of(" ".join(words[start:end]))), start + 1)
        rules.add(rule_of(" ".join(words[start:end])))
        start = end
    return {rule for rule in rules if rule}


def spaced(line: Line) -> Line:
    """A line with no separator, cut where columns are lined up with spaces."""
    return line if len(line.cells) > 1 else line._replace(cells=re.split(r"\s{2,}", line.text))


def as_cells(values: Iterable[object]) -> list[str]:
    """Values from JSON or a workbook as cells. A list among them gives a cell for each item."""
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    texts = ("" if item is None else str(item) for item in islice(items, MOST_CELLS))
    return [text[:_LONGEST_CELL].strip() for text in texts]


def clear_decimal(number: str) -> str:
    """A program's 1.234 is never thousands; a fourth decimal makes that plain."""
    return f"{number}0" if re.search(r"\.\d{3}$", number) else number
