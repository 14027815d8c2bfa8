"""A table of any size that a person or another program saved, as CSV or as a workbook.

Its header may stand under titles, and its separator is whichever makes the best header.
"""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.text_files import MOST_TITLES, FileName, read_in_blocks, source_name, tidied

Blocks = Iterator[tuple[int, str]]  # the number of a first line, and whole lines from there
# How well some cells would serve as the header. 0 is not at all.
Merit = Callable[[Sequence[str]], int]

_SEPARATORS = ",;\t|"
_LEFT_BY_COPYING = "\0\x1b\xa0`"
_LONGEST_CELL = 10_000  # of those with line breaks
_BREAK_IN_CELL = "\v"  # stands for one, so that each row is one line
_COMMENT = r"#(?![\d,;|\t])"  # `#7` is a serial number, and `#` its heading
# A quoted cell up to its closing quote, and a line up to the end of one such cell.
OPEN_CELL = r'(?<![^,;|\t\n])"(?:[^"]++|"")*+'
_CELLS = rf'(?:[^"\n]*+{OPEN_CELL}"(?=[,;|\t\n]))'
_ROW_WITH_QUOTES = re.compile(rf"(?m)^(?!{_COMMENT}){_CELLS}++[^\n]*")
_UNFINISHED_ROW = re.compile(rf'(?m)^(?!{_COMMENT}){_CELLS}*+[^"\n]*+{OPEN_CELL}\Z')


def heading_key(heading: str) -> str:
    """In lower case, without spaces, marks or anything in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", heading.lower())


def column_headed(heading: str, columns: Mapping[str, Sequence[str]]) -> str | None:
    """The name of the column, where `columns` has the keys of each one's other headings."""
    key = heading_key(heading)
    return next((name for name, others in columns.items() if key in (name, *others)), None)


def cells_of(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise VpaError(f"cannot read {quoted(line)}: {error}") from None


def _typed_cells(line: str, separator: str) -> list[str]:
    return [cell.replace(_BREAK_IN_CELL, "\n").strip() for cell in cells_of(line, separator)]


def _lines(blocks: Blocks) -> Iterator[tuple[int, str]]:
    """Those with a word, a number or a picture of a card, each after its own number."""
    has_text = re.compile(r"[\w🂠-🃟]").search
    for first, text in blocks:
        yield from (each for each in enumerate(text.split("\n"), first) if has_text(each[1]))


class HeadedTable(NamedTuple):
    name: str  # of its file
    line: int  # of its header
    header: list[str]  # empty if it has none
    separator: str
    blocks: Blocks  # what follows the header and the titles

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's line and cells. Empty rows are left out, and the header if it comes again."""
        for number, line in _lines(self.blocks):
            if '"' in line:
                with located(self.name, number):
                    # Only a cell that is still open takes in the line's end.
                    if cells_of(f"{line}\n", self.separator)[-1].endswith("\n"):
                        raise VpaError("a quote opens a cell here, and none closes it")
            if (cells := _typed_cells(line, self.separator)) != self.header:
                yield number, cells

    def whole_columns(self, block: str) -> list[list[str]]:
        """The columns, quickly. There are none unless every line is just a cell for each."""
        width = len(self.header)
        if width < 2 or '"' in block or "#" in block:
            return []
        # With each line's end as one more cell, a column is a slice of them all.
        cells = block.replace("\n", f"{self.separator}\n{self.separator}").split(self.separator)
        if cells[width :: width + 1] != ["\n"] * block.count("\n"):
            return []
        return [cells[place : -1 : width + 1] for place in range(width)]


def _with_whole_cells(name: str, blocks: Blocks) -> Blocks:
    """A spreadsheet's cell may hold line breaks. Move them after its row, so that lines count."""

    def on_one_line(row: re.Match[str]) -> str:
        return row[0].replace("\n", _BREAK_IN_CELL) + "\n" * row[0].count("\n")

    held, number = "", 1
    for first, block in blocks:
        text, number, held = held + block, number if held else first, ""
        if any(mark in text for mark in _LEFT_BY_COPYING):
            with located(name):
                text = tidied(text)
        if '"' in text:
            text = _ROW_WITH_QUOTES.sub(on_one_line, text)
            if unfinished := _UNFINISHED_ROW.search(text, max(0, len(text) - _LONGEST_CELL)):
                text, held = text[: unfinished.start()], unfinished[0]
        yield number, text
        number += text.count("\n") if held else 0
    if held:
        yield number, held


def _top(blocks: Blocks) -> tuple[str, list[tuple[int, str]]]:
    """The first blocks as one text, and those of its lines among which the header must be."""
    read, top, room = "", [], MOST_TITLES + 1
    for first, text in blocks:
        read += text
        for number, line in _lines(iter([(first, text)])):
            top.append((number, line))
            room -= not re.match(_COMMENT, line)
            if not room:
                return read, top
    return read, top


def read_table(
    source: FileName,
    merit: Merit,
    notes: list[str],
    *,
    is_row: Callable[[str], bool] | None = None,
    picks_sheet: bool = False,
) -> HeadedTable:
    """The table under the line of most merit. Titles that are skipped are added to `notes`.

    Where `is_row` can tell a row by sight, the header is the nearest above the first row, and there
    need be none. With `picks_sheet`, a workbook may have other sheets, which have no such header.
    """
    name = source_name(source)
    blocks = _with_whole_cells(name, read_in_blocks(source, merit if picks_sheet else None))
    read, top = _top(blocks)

    def worth(table: HeadedTable) -> tuple[int, int, int]:
        # A title may be one word that is also a heading, such as `Games`.
        return merit(table.header), sum(map(bool, table.header)), len(table.header)

    def as_header(number: int, line: str) -> HeadedTable:
        with located(name, number):
            ways = [(_typed_cells(line, each), each) for each in _SEPARATORS]
        return max((HeadedTable(name, number, *way, blocks) for way in ways), key=worth)

    headed = {number: table for number, line in top if worth(table := as_header(number, line))[0]}
    no_header = HeadedTable(name, 0, [], "", blocks)
    if is_row:
        start = next((at for at, line in top if at not in headed and is_row(line)), 0)
        table = next((headed[at] for at in reversed(headed) if at < start), no_header)
    else:
        table = max(headed.values(), key=worth, default=no_header)
        start = table.line + 1 if table.header else 0
    if not start:
        return no_header._replace(blocks=iter(()))
    notes += [
        f"{name}, line {number}: skipped {quoted(line.rstrip(_SEPARATORS))}"
        for number, line in top
        if number < start and number != table.line and not re.match(_COMMENT, line.lstrip())
    ]
    return table._replace(blocks=chain([(start, read.split("\n", start - 1)[-1])], blocks))
