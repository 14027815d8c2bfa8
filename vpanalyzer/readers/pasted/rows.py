"""Lines of cells: which of them are rows, and where each one's name ends and its pays begin.

A name may hold digits and commas (`4 aces w/ 2,3,4`), so a line can have several readings. All are
listed, and the rows that have only one show which to choose.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from statistics import mode
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.rules.row_names import clear_row
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import MOST_COINS

MOST_LINES = 2000
MOST_CELLS = 110  # on a line: one for each bet, and a few more
_LONGEST_CELL = 200
CURRENCY = "[$€£]"

_DIGITS = r"(?:\d[\d.,'’]*\d|\d|\.\d+)"  # 4,000.50, 4'000 or .5
# An ordinary space may also part two pays, but no pay starts with 0.
_SPACED_THOUSANDS = r"(?:[\xa0\u202f\u2009]\d{3}(?:[.,]\d+)?| 0\d\d\b)*"
_EXPONENT = r"(?:e[+-]?\d+)?"
FOR_ONE = r"(?:-?(?:for|to|:)[ -]?|(?<=\d)[-/])1\b"  # 6 for 1, 6:1 or 6/1
_UNIT = rf"(?: ?(?:[x×%$€£*]|coins?|credits?|{FOR_ONE}))?\*?"
NUMBER = rf"[-−+]?[x×$€£]?{_DIGITS}{_SPACED_THOUSANDS}{_EXPONENT}{_UNIT}"
_SPACE_IN_NUMBER = rf"(?<=\d) (?=\d{{3}}\b)|(?<={CURRENCY}) "

_SET_IN_DIGITS = r"^[45] \d(?:[-–]\d+|(?:[,/]\d){2})$"  # 4 2-4
_MOST_WORDS_IN_ROW = 20
MOST_WORDS_IN_NAME = 10
_AROUND_NAME = " \t\xa0.:=>…→–—-,\"'`*_"

_LONGEST_NUMBER = 80  # with the gap before it
_MOST_CELLS_IN_NAME = 8
_NAME_AND_PAY = 2  # the cells of the simplest row

_GAPS = (r"[\s:=>…→–—]+", r"\.{2,}", r"(?<=[a-z\"'])[,-]", r",\s+", r"\s+[x×]\s+")
_LAST_NUMBER = re.compile(
    rf"(?P<before>.*?)(?:{'|'.join(_GAPS)})\[?(?P<number>{NUMBER})[\s,;\]]*", re.IGNORECASE
)
_PAY_FIRST = re.compile(rf"(?P<pay>{NUMBER})[\s:=.…–—-]+(?:for )?(?P<name>.+)", re.IGNORECASE)
_BULLET = r"^(?:[-*•·]|\d+[.)])\s+"
_LEADER = r"([ .])\1{3,}"  # the dots or spaces that lead the eye to a pay
# The words of a row that is written as a sentence: `A flush returns 6 coins for each coin bet.`
_VERB = r"(?:will |is |are |you )?(?:pays?|paid|returns?|wins?|awards?|earns?|gets?|gives?|worth)"
_PER_COIN = r"(?:per|for each|for every) (?:coin|credit|unit)(?: bet| wagered| played)?"
_TIMES_THE_BET = r"(?:times |x )?(?:the|your) (?:bet|wager|stake)|(?<=x )bet|points|pts|chips"
_FILLER = (
    rf"(?i)^(?:an?|the) (?=\w\w)|\b{_VERB}\b(?: out| you)?|\b(?:{_PER_COIN}|{_TIMES_THE_BET})?\.?$"
)
_ENDS_IN_RANKS = r"(?:2s?\W+3s?\W+4|3s?\W+4s?\W+5)$"


class Line(NamedTuple):
    number: int
    cells: list[str]
    mark: str = ""  # that makes it a comment
    remarks: tuple[str, ...] = ()  # on a row's pay at another bet, which are not in its cells

    @property
    def place(self) -> int | str:
        """Line 0 is a name that came with the table, such as its file's."""
        return self.number or "its name"

    def note(self, words: str) -> str:
        return f"line {self.number}: {words}" if self.number else f"{self.place}: {words}"

    def renamed(self, name: str, row: str) -> "Line":
        return self._replace(cells=[cell.replace(name, row, 1) for cell in self.cells])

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
    def numbers(self) -> list[str]:
        return [self.cells[column] for column in range(len(self.cells)) if self.has_number(column)]

    def fault(self, message: str) -> VpaError:
        return VpaError(message, line=self.line.number)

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
    return clear_row(cell.strip(_AROUND_NAME))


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


class Peeled(NamedTuple):
    before: str
    numbers: list[str]


@lru_cache(maxsize=4096)
def peeled(text: str) -> list[Peeled]:
    """Each way to take numbers off the end of a line: the last, the last two, and so on."""
    ways = []
    numbers: list[str] = []
    while len(numbers) <= MOST_COINS:
        match = _LAST_NUMBER.fullmatch(text, max(0, len(text) - _LONGEST_NUMBER))
        if not match:
            break
        text, numbers = text[: match.end("before")], [match["number"], *numbers]
        ways.append(Peeled(text, numbers))
    return ways


def readings_of_cells(line: Line) -> list[RowLine]:
    """Each reading in which the name is one cell, or several that its own commas cut apart."""
    readings: list[RowLine] = []
    cells = line.cells
    for start in (column for column, cell in enumerate(cells) if cell):
        for end in range(start + 1, min(start + _MOST_CELLS_IN_NAME, len(cells)) + 1):
            name, after = ",".join(cells[start:end]), cells[end:]
            if cells[end - 1] and (rule := rule_of(name)):
                reading = RowLine(line, rule, start, [*cells[:start], name, *after])
                lacks_pay = re.search(_ENDS_IN_RANKS, name) or re.search(r"\d", "".join(after))
                ends_in_a_rank = readings and re.search(r"\ds?$", readings[-1].name)
                if ends_in_a_rank and lacks_pay and not reading.numbers:
                    return []  # its pay is unreadable, and its last rank must not stand in for it
                readings.append(reading)
        # A name that starts in a cell of digits may only be borrowing the row's serial number.
        if readings and not is_number(cells[start]):
            break
    return [reading for reading in readings if reading.numbers]


@lru_cache(maxsize=4096)
def _without_filler(text: str) -> str:
    text = re.sub(_LEADER, r"\1\1", re.sub(_BULLET, "", text).strip())
    return re.sub(_FILLER, " ", text.replace("**", "")).strip()


def readings_of_text(line: Line) -> list[RowLine]:
    """Each reading of the line as a name and then numbers, or else as a pay and then a name."""
    text = _without_filler(line.text)
    readings = [
        RowLine(line, rule, 0, [name, *numbers])
        for name, numbers in peeled(text)
        if (rule := rule_of(name))
    ]
    if readings or rule_of(text):
        return readings
    match = _PAY_FIRST.fullmatch(text)
    if match and (rule := rule_of(match["name"])):
        return [RowLine(line, rule, 1, [match["pay"], match["name"]])]
    return []


def readings_of(line: Line) -> list[RowLine]:
    if line.mark:
        return []
    if re.search(_ENDS_IN_RANKS, line.text) and rule_of(",".join(line.cells)):
        return []  # the last rank of `4 aces w/ 2,3,4` is not its pay
    readings = readings_of_cells(line) if len(line.cells) > 1 else []
    readings = readings or readings_of_text(line) or readings_of_cells(spaced(line))
    # `Jacks or Better 99.54%` is a title.
    return [row for row in readings if not all("%" in number for number in row.numbers)]


def find_rows(lines: Sequence[Line]) -> dict[int, RowLine]:
    """The lines that are rows with pays, by their index in `lines`."""
    readings = [readings_of(line) for line in lines]
    usual = mode([len(ways[0].cells) for ways in readings if len(ways) == 1] or [_NAME_AND_PAY])
    return {
        index: min(ways, key=lambda row: abs(len(row.cells) - usual))
        for index, ways in enumerate(readings)
        if ways
    }
