"""Taking a web page's markup off the lines of a table. Any footnote's mark becomes a star."""

import re
from html.parser import HTMLParser

from vpanalyzer.errors import VpaError
from vpanalyzer.readers.pasted.comments import STRUCK_OUT, comment_lines
from vpanalyzer.readers.pasted.rows import Line
from vpanalyzer.rules.spelling import FOOTNOTE_MARKS

_SIGNS_OF_HTML = ("</", "<!--", "<tr", "<td", "<li>", "<br")
_CELL_TAGS = ("td", "th")
_ROW_TAGS = ("tr", "li")
_TAGS_AROUND_ROWS = ("table", "thead", "tbody", "tfoot", "ul", "ol")
_STRIKING_TAGS = ("s", "del", "strike")
_STYLED_OFF = (
    r"(?i)line-through|display:\s*none|visibility:\s*(?:hidden|collapse)"
    r"|(?<!line-)(?<!min-)(?:height|opacity):\s*0(?![.\d])"
)
_TAGS_THAT_START_A_LINE = ("tr", "li", "br")
_TAGS_THAT_END_A_LINE = (*_ROW_TAGS, "p", "div", "table", "caption", *(f"h{n}" for n in "123456"))

_FOOTNOTE = rf"(?i)(?:[{FOOTNOTE_MARKS}]|(?<=\d)\[\w\]|(?<=[a-z])\[\w\](?=.))+"
_PLAIN_CHARACTERS = str.maketrans("│┃║", "|||", "\u200b\ufeff\xad\r")


class _PageText(HTMLParser):
    """Collects a page's text, with a tab between cells and without superscripts.

    Line breaks in the source are kept, since plain text and Markdown may hold a few tags too.
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self.comments: list[Line] = []
        self._row_is_off = False
        self._hiding_tag = ""  # an open one, whose rows are all hidden
        self._text = ""
        self._line_number = 1
        self._row_has_a_cell = False
        self._between_cells = False
        self._in_superscript = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._between_cells = False
        if tag in _TAGS_THAT_START_A_LINE:
            self._end_line()
        if tag in _ROW_TAGS:
            self._row_is_off = bool(self._hiding_tag) or _is_switched_off(attrs)
        elif tag == "template" or (tag in _TAGS_AROUND_ROWS and _is_switched_off(attrs)):
            self._hiding_tag = self._hiding_tag or tag
        elif tag in _STRIKING_TAGS or _is_switched_off(attrs):
            self._text += STRUCK_OUT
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
        if tag == self._hiding_tag:
            self._hiding_tag = ""
        if tag in (*_ROW_TAGS, "table"):
            self._row_is_off = False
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

    def handle_comment(self, data: str) -> None:
        self.comments += comment_lines(data, self.getpos()[0])

    def close(self) -> None:
        super().close()
        self._end_line()

    def _end_line(self) -> None:
        if self._text:
            self.lines.append((self._line_number, STRUCK_OUT * self._row_is_off + self._text))
        self._text = ""
        self._in_superscript = False  # one left open must not hide the rows below


def _is_switched_off(attributes: list[tuple[str, str | None]]) -> bool:
    named = dict(attributes)
    is_hidden = "hidden" in (*named, *(named.get("class") or "").lower().split())
    return is_hidden or bool(re.search(_STYLED_OFF, named.get("style") or ""))


def without_markup(text: str) -> tuple[list[tuple[int, str]], list[Line]]:
    """The lines that a reader sees, each with the number of its first line; and the comments."""
    comments: list[Line] = []
    if any(sign in text.lower() for sign in _SIGNS_OF_HTML):
        page = _parsed(text)
        lines, comments = page.lines, page.comments
    else:  # line by line, or a program's `i<n` would open a tag that swallows the rows below it
        sources = enumerate(text.split("\n"), 1)
        lines = [(number, line) for number, source in sources for _, line in _parsed(source).lines]
    plain = [(at, re.sub(_FOOTNOTE, "*", line).translate(_PLAIN_CHARACTERS)) for at, line in lines]
    return plain, comments


def _parsed(source: str) -> _PageText:
    # A `<` that is never closed is text, which some versions of the parser would drop.
    end = source.rfind(">") + 1
    page = _PageText()
    try:
        page.feed(source[:end] + source[end:].replace("<", "&lt;"))
        page.close()
    except (AssertionError, ValueError):  # how the parser rejects `<![x]>` and endless entities
        raise VpaError("cannot read this HTML; copy the table as the browser shows it") from None
    return page
