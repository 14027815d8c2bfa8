"""Taking a web page's markup and its footnote marks off the lines of a table."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from vpanalyzer.errors import VpaError
from vpanalyzer.rules.spelling import FOOTNOTE_MARKS

_SIGNS_OF_HTML = ("</", "<!--", "<tr", "<td", "<li>", "<br")
_CELL_TAGS = ("td", "th")
_TAGS_THAT_START_A_LINE = ("tr", "li", "br")
_TAGS_THAT_END_A_LINE = (
    *("tr", "li", "p", "div", "table", "caption"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
)

_FOOTNOTE = rf"(?i)[{FOOTNOTE_MARKS}]|(?<=\d)\[\w\]|(?<=[a-z])\[\w\](?=.)"
_PLAIN_CHARACTERS = str.maketrans("│┃║", "|||", "\u200b\ufeff\xad\r")


class _PageText(HTMLParser):
    """Collects a page's text, with a tab between cells and without comments or superscripts.

    Line breaks in the source are kept, since plain text and Markdown may hold a few tags too.
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._text = ""
        self._line_number = 1
        self._row_has_a_cell = False
        self._between_cells = False
        self._in_superscript = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._between_cells = False
        if tag in _TAGS_THAT_START_A_LINE:
            self._end_line()
        if tag == "tr":
            self._row_has_a_cell = False
        elif tag == "sup":
            self._in_superscript = True
        elif tag in _CELL_TAGS:
            self._text += "\t" if self._row_has_a_cell else ""
            self._row_has_a_cell = True
            self._in_superscript = False

    def handle_endtag(self, tag: str) -> None:
        self._between_cells = tag in _CELL_TAGS
        if tag in _TAGS_THAT_END_A_LINE:
            self._end_line()
        if tag == "tr":
            self._row_has_a_cell = False
        elif tag == "sup":
            self._in_superscript = False
        elif tag in _CELL_TAGS:
            self._row_has_a_cell = True  # a copy may start inside the first cell

    def handle_data(self, data: str) -> None:
        if self._between_cells and data.isspace():
            return
        first_number, _ = self.getpos()
        for number, piece in enumerate(data.split("\n"), first_number):
            if number > first_number:
                self._end_line()
            if not self._text.strip():
                self._line_number = number
            if not self._in_superscript:
                self._text += piece

    def close(self) -> None:
        super().close()
        self._end_line()

    def _end_line(self) -> None:
        if self._text:
            self.lines.append((self._line_number, self._text))
        self._text = ""
        self._in_superscript = False  # one left open must not hide the rows below


def without_markup(text: str) -> list[tuple[int, str]]:
    """Each line of the text that a reader sees, with the number of the line that it starts on."""
    return [
        (number, re.sub(_FOOTNOTE, "", line).translate(_PLAIN_CHARACTERS))
        for number, line in _without_tags(text)
    ]


def _without_tags(text: str) -> Iterator[tuple[int, str]]:
    if any(sign in text.lower() for sign in _SIGNS_OF_HTML):
        yield from _parsed(text)
        return
    # Line by line, or a program's `i<n` would open a tag that swallows the rows below it.
    for number, source in enumerate(text.split("\n"), 1):
        yield from ((number, line) for _, line in _parsed(source))


def _parsed(source: str) -> list[tuple[int, str]]:
    # A `<` that is never closed is text, which some versions of the parser would drop.
    end = source.rfind(">") + 1
    page = _PageText()
    try:
        page.feed(source[:end] + source[end:].replace("<", "&lt;"))
        page.close()
    except (AssertionError, ValueError):  # how the parser rejects `<![x]>` and endless entities
        raise VpaError("cannot read this HTML; copy the table as the browser shows it") from None
    return page.lines
