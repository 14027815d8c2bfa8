"""Finding the lines that are rows, and where each one's name ends and its pays begin.

A name may hold digits and commas (`4 aces w/ 2,3,4`), so a line can have several readings. All are
listed, and the rows that have only one show which to choose.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from vpanalyzer.readers.pasted.cells import NUMBER, Line, RowLine, is_number, rule_of, spaced
from vpanalyzer.rules.schedule import MOST_COINS

_LONGEST_NUMBER = 80  # with the gap before it
_MOST_CELLS_IN_NAME = 8
_NAME_AND_PAY = 2  # the cells of the simplest row

_GAPS = (r"[\s:=>…→–—]+", r"\.{2,}", r"(?<=[a-z\"'])[,-]", r",\s+", r"\s+[x×]\s+")
_LAST_NUMBER = re.compile(
    rf"(?P<before>.*?)(?:{'|'.join(_GAPS)})\[?(?P<number>{NUMBER})[\s,;\]]*", re.IGNORECASE
)
_PAY_FIRST = re.compile(rf"(?P<pay>{NUMBER})[\s:=.…–—-]+(?P<name>.+)", re.IGNORECASE)
_BULLET = r"^(?:[-*•·]|\d+[.)])\s+"
_LEADER = r"([ .])\1{3,}"  # the dots or spaces that lead the eye to a pay
# The words of a row that is written as a sentence: `A flush returns 6 coins for each coin bet.`
_VERB = r"(?:will |is )?(?:pays?|paid|returns?|wins?|awards?|earns?|gets?|gives?|worth)"
_PER_COIN = r"(?:per|for each|for every) (?:coin|credit|unit)(?: bet| wagered| played)?"
_TIMES_THE_BET = r"(?:times |x )?(?:the|your) (?:bet|wager|stake)"
_FILLER = (
    rf"(?i)^(?:an?|the) (?=\w\w)|\b{_VERB}\b(?: out| you)?|\b(?:{_PER_COIN}|{_TIMES_THE_BET})?\.?$"
)
_ENDS_IN_RANKS = r"(?:2s?\W+3s?\W+4|3s?\W+4s?\W+5)$"


class Peeled(NamedTuple):
    before: str
    numbers: list[str]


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
            name = ",".join(cells[start:end])
            if cells[end - 1] and (rule := rule_of(name)):
                reading = RowLine(line, rule, start, [*cells[:start], name, *cells[end:]])
                lacks_pay = re.search(_ENDS_IN_RANKS, name) or re.search(
                    r"\d", "".join(cells[end:])
                )
                ends_in_a_rank = readings and re.search(r"\ds?$", readings[-1].name)
                if ends_in_a_rank and lacks_pay and not reading.numbers:
                    return []  # its pay is unreadable, and its last rank must not stand in for it
                readings.append(reading)
        # A name that starts in a cell of digits may only be borrowing the row's serial number.
        if readings and not is_number(cells[start]):
            break
    return [reading for reading in readings if reading.numbers]


def readings_of_text(line: Line) -> list[RowLine]:
    """Each reading of the line as a name and then numbers, or else as a pay and then a name."""
    text = re.sub(_BULLET, "", line.text).strip()
    text = re.sub(_LEADER, r"\1\1", text)
    text = re.sub(_FILLER, " ", text.replace("**", "")).strip()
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
    clear_widths = Counter(len(ways[0].cells) for ways in readings if len(ways) == 1)
    usual = max(clear_widths, key=clear_widths.__getitem__, default=_NAME_AND_PAY)
    return {
        index: min(ways, key=lambda row: abs(len(row.cells) - usual))
        for index, ways in enumerate(readings)
        if ways
    }
