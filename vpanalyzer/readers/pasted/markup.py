"""Taking a web page's markup and a program's syntax off the lines of a table."""

import html
import re

from vpanalyzer.rules.spelling import FOOTNOTE_MARKS

_BETWEEN_CELLS = r"(?i)</t[dh]>\s*<t[dh]\b[^<>]*>"
_LINE_BREAK = r"(?i)</(?:tr|li|p|div|caption|h\d)>|<tr\b[^<>]*>|<br ?/?>"
_TAG = r"(?i)</?[a-z][^<>]*>"
_SUPERSCRIPT = r"(?i)<sup\b[^<>]*>[^<>]*</sup>"
_FOOTNOTE = rf"(?i)[{FOOTNOTE_MARKS}]|(?<=\d)\[\w\]|(?<=[a-z])\[\w\](?=.)"
_PLAIN_CHARACTERS = str.maketrans("│┃║", "|||", "\u200b\ufeff\xad")


def without_markup(text: str) -> list[tuple[int, str]]:
    """Each line as a browser would show it, with the number of the line that it stands on."""
    lines = []
    for number, source in enumerate(re.sub(_BETWEEN_CELLS, "\t", text).split("\n"), 1):
        for line in re.split(_LINE_BREAK, source) if source else ():
            shown = re.sub(_FOOTNOTE, "", re.sub(_TAG, "", re.sub(_SUPERSCRIPT, "", line)))
            lines.append((number, html.unescape(shown).translate(_PLAIN_CHARACTERS)))
    return lines
