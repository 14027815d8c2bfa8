"""Cutting text or a program's code into lines of cells, with one row of the table to a line."""

import csv
import re
from collections.abc import Sequence
from functools import cache
from itertools import chain
from operator import attrgetter

from vpanalyzer.errors import VpaError
from vpanalyzer.readers.pasted.comments import comment_mark
from vpanalyzer.readers.pasted.markup import without_markup
from vpanalyzer.readers.pasted.rows import (
    MOST_LINES,
    Line,
    find_rows,
    has_letter,
    is_number,
    readings_of,
    readings_of_cells,
    readings_of_text,
    rule_of,
    spaced,
)
from vpanalyzer.rules.spelling import Rewrites, rewritten

_LONGEST_LINE = 2000
_MOST_WORDS = 15_000
_FEWEST_ROWS_ACROSS = 3  # on one line, to show that it holds a whole table
_MOST_PARTS_IN_ROW = 16  # words or cells
_MOST_WORDS_ON_GLASS = 500
_EMPHASIS = r"^([*`]+)(.*?)\1"  # a star that is left is a footnote's mark
_SEPARATORS = "|\t;"  # a line is cut at the first of these that it holds

_BRACES = r"^[\w ]*=? *\{|\};?$"  # pays = { ... };
_ENTRY_START = r"""[({]?["']|(?:\d ?)?[a-z]"""
_BETWEEN_ENTRIES = rf"(?i)(?<=[\d\])}}])[,;] *(?={_ENTRY_START})"

_COMMENT_MARK = r"(?<=[\d,;\])}])\s+(?:#|//)"
_ENDS_IN_A_PAY = r"(?i)[a-z][ :=]+\d+$"

# ("Flush", 6), or { name: "Flush", pays: [6, 12] },
_RECORD = re.compile(
    r"""[({\[] \ *
        (?:\w+ \ *[:=]\ *)?     (?P<quote>["']) (?P<name>[^"']+) (?P=quote) ,\ *
        (?:pay\w* \ *[:=]\ *)?  (?P<pays> [\d.]+ | \[[\d.,\ ]+\] )
        \ * [)}\]] ,?""",
    re.VERBOSE,
)
_KEYWORDS = "#define|export|public|private|static|final|const|let|var|val|int|case"
_REWRITES: Rewrites = (
    (rf"^(?:(?:{_KEYWORDS}) +)+", ""),  # static int FLUSH = 6
    (r"^\[?(?:Poker)?Hand(?:Rank|Type)?s?(?:::|\.)(\w+)\]?", r"\1"),  # Hand::Flush => 6
    (r": +return\b", ":"),  # FLUSH: return 6
    (r"(?<=[a-zA-Z]) ?\((\d+)\)[,;]?$", r": \1"),  # FLUSH(6),
    (r"\[[\d.,]+\]", lambda pays: pays[0].replace(",", ", ")),  # these commas mark no thousands
)


def split_text(text: str, comments: Sequence[Line], notes: list[str]) -> list[Line]:
    """The lines that hold anything, cut at whichever separator each uses, among the `comments`."""
    shown, html_comments = without_markup(text)
    filled = [(number, line) for number, line in shown if re.search(r"[^\W_]", line)]
    comments = [*comments, *html_comments]
    _check_size([*(line for _, line in filled), *(line.text for line in comments)])
    marked = [(number, line) for number, line in filled if comment_mark(line)]
    live = [(number, line) for number, line in filled if not comment_mark(line)]
    if numbers := [str(number) for number, line in live if _ends_in_a_comment(line)]:
        notes.append(f"comments are left out at the end of line {', '.join(numbers)}.")
    live = _with_dashes_spaced([(number, row) for number, line in live for row in _rows_in(line)])
    separators = _SEPARATORS + ("," if _commas_separate([line for _, line in live]) else "")
    lines = [
        *comments,
        *(Line(number, _cells(line, separators), comment_mark(line)) for number, line in marked),
        *(Line(number, _cells(line, separators)) for number, line in live),
    ]
    return sorted(lines, key=attrgetter("number"))


def _with_dashes_spaced(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Where dashes part most names from their pays, `Flush -6` is no negative pay."""
    dashed = sum(bool(re.search(r"[^\s-]\s+-\s*\d", line)) for _, line in lines)
    if dashed < _FEWEST_ROWS_ACROSS or 2 * dashed <= len(lines):
        return lines
    return [(number, re.sub(r"(?<=[^\s-])(\s+-)(?=\d)", r"\1 ", line)) for number, line in lines]


def _check_size(lines: Sequence[str]) -> None:
    if (
        len(lines) > MOST_LINES
        or any(len(line) > _LONGEST_LINE for line in lines)
        or sum(len(re.findall(r"\w+", line)) for line in lines) > _MOST_WORDS
    ):
        raise VpaError("this is too long to be a paytable, which has a short line for each row")


def _cells(line: str, separators: str) -> list[str]:
    separator = next((mark for mark in separators if mark in line), None)
    if separator is None:
        return [line.strip()]
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [re.sub(_EMPHASIS, r"\2", cell.strip()).strip() for cell in cells]


def _count_uncut_rows(lines: Sequence[str]) -> int:
    return sum(bool(readings_of_text(Line(0, [line]))) for line in lines)


def _rows_in(line: str) -> list[str]:
    """The rows of a table written out on one line, or else just that line."""
    parts = [_without_syntax(entry) for entry in _entries(line)]
    if len(parts) >= _FEWEST_ROWS_ACROSS and _count_uncut_rows(parts) >= _FEWEST_ROWS_ACROSS:
        return parts
    return [_without_syntax(line)]


def _commas_separate(lines: Sequence[str]) -> bool:
    """Commas also stand inside names and numbers, so they separate only if most rows say so."""
    cut = [Line(0, _cells(line, ",")) for line in lines if "," in line]
    cut_rows = sum(bool(readings_of_cells(line)) for line in cut)
    return 2 * cut_rows > _count_uncut_rows(lines)


def upright(lines: Sequence[Line]) -> Sequence[Line]:
    """A table that runs across the page, or has one cell to the line, as a row to the line."""
    live = _upright(_in_one_column([line for line in lines if not line.mark]))
    return sorted([*(line for line in lines if line.mark), *live], key=attrgetter("number"))


def _in_one_column(lines: list[Line]) -> list[Line]:
    """The glass may have its rows in two or three columns, each with the same header."""
    is_short = sum(len(line.text.split()) for line in lines) <= _MOST_WORDS_ON_GLASS
    parted = [_side_by_side(line) for line in lines if is_short]
    if sum(len(rows) - 1 for rows in parted) < _FEWEST_ROWS_ACROSS:
        return lines
    across = max(map(len, parted))
    single = []
    for line in chain(*parted):
        cells = list(filter(None, spaced(line).cells))
        first = cells[: len(cells) // across]
        single.append(line._replace(cells=first) if first * across == cells else line)
    return single


def _side_by_side(line: Line) -> list[Line]:
    """The line as several rows of one shape, if it can be cut so in just one way."""
    if len(re.findall(r"\d+", line.text)) < 2:  # each row has a pay
        return [line]
    has_cells = len(line.cells) > 1
    parts = list(filter(None, line.cells)) if has_cells else line.text.split()

    @cache
    def ways(start: int, shape: tuple[int, int] | None) -> list[list[Line]]:
        """Up to two. A shape is the column of a row's name, and the count of its numbers."""
        found: list[list[Line]] = [[]] if start == len(parts) else []
        for end in range(start + 1, min(start + _MOST_PARTS_IN_ROW, len(parts)) + 1):
            row = line._replace(
                cells=parts[start:end] if has_cells else [" ".join(parts[start:end])]
            )
            alone = (each for each in readings_of(row) if len(each.cells) == len(each.numbers) + 1)
            for own in {(each.name_column, len(each.numbers)) for each in alone}:
                found += [[row, *rest] for rest in ways(end, own)] if shape in (None, own) else []
        return found[:2]

    cuts = ways(0, None)
    return cuts[0] if len(cuts) == 1 and cuts[0][1:] else [line]


def _upright(lines: Sequence[Line]) -> Sequence[Line]:
    for index, line in enumerate(lines[:-1]):
        if sum(rule_of(cell) is not None for cell in line.cells) >= _FEWEST_ROWS_ACROSS:
            return [*lines[:index], *_transposed(lines[index:])]
    lines_of_numbers = sum(not has_letter(line.text) for line in lines)
    return _pays_joined_to_names(lines) if lines_of_numbers > len(find_rows(lines)) else lines


def _transposed(lines: Sequence[Line]) -> list[Line]:
    names = lines[0]
    if any(len(line.cells) != len(names.cells) for line in lines):
        raise VpaError("each row named here needs a pay below it", line=names.number)
    columns = zip(*(line.cells for line in lines), strict=True)
    return [Line(names.number, list(cells)) for cells in columns]


def _pays_joined_to_names(lines: Sequence[Line]) -> list[Line]:
    joined: list[Line] = []
    for line in lines:
        words = [line.text] if is_number(line.text) else line.text.split()
        if joined and all(map(is_number, words)) and has_letter(joined[-1].text):
            joined[-1].cells.extend(words)
        else:
            joined.append(Line(line.number, list(line.cells)))
    return joined


def _entries(line: str) -> list[str]:
    """The line cut wherever a new entry of a dict or a list could start."""
    return re.split(_BETWEEN_ENTRIES, re.sub(_BRACES, "", line.strip()))


def _without_syntax(line: str) -> str:
    """A row as a program states it, as `name: pays`. Any other line is left as it is."""
    code = _without_comment(line.strip())
    if code is None:
        return line
    if record := _RECORD.fullmatch(code):
        code = f"{record['name']}: {record['pays']}"
    code = rewritten(code, _REWRITES)
    return line if code == line.strip() else code


def _ends_in_a_comment(line: str) -> bool:
    """One that is not the name of the line's row."""
    mark = re.search(_COMMENT_MARK, line)
    return bool(mark and not _names_the_row(line[: mark.start()], line[mark.end() :]))


def _names_the_row(code: str, comment: str) -> bool:
    """In an array of pays, the comments name the rows."""
    has_own_name = re.search(r"(?i)[a-z].*\d", code)
    return not has_letter(code) or bool(rule_of(comment) and not has_own_name)


def _without_comment(line: str) -> str | None:
    """The code of a line, or None if what looks like a comment may be the next row."""
    mark = re.search(_COMMENT_MARK, line)
    if mark is None:
        return line
    code, comment = line[: mark.start()], line[mark.end() :]
    if re.search(_ENDS_IN_A_PAY, comment):
        return None
    return f"{comment.strip()}: {code}" if _names_the_row(code, comment) else code
