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

_COMMENT = r"(?<=[\d,;\])}])\s+(?:#|//)"
_KEYWORDS = r"^(?:(?:#define|export|public|private|static|final|const|let|var|val|int|case) +)+"
_ENUM_TYPE = r"^\[?(?:Poker)?Hand(?:Rank|Type)?s?(?:::|\.)(\w+)\]?"
_RECORD = re.compile(
    r"""[({\[] ?(?:\w+ ?[:=] ?)?(["'])(?P<name>[^"']+)\1, ?"""
    r"(?:pay\w* ?[:=] ?)?(?P<pays>[\d.]+|\[[\d., ]+\]) ?[)}\]],?"
)


def without_markup(text: str) -> list[tuple[int, str]]:
    """Each line as a browser would show it, with the number of the line that it stands on."""
    lines = []
    for number, source in enumerate(re.sub(_BETWEEN_CELLS, "\t", text).split("\n"), 1):
        for line in re.split(_LINE_BREAK, source) if source else ():
            shown = re.sub(_FOOTNOTE, "", re.sub(_TAG, "", re.sub(_SUPERSCRIPT, "", line)))
            lines.append((number, html.unescape(shown).translate(_PLAIN_CHARACTERS)))
    return lines


def without_syntax(line: str) -> str:
    """A row as a program states it, as `name: pays`. Any other line is left as it is."""
    code, *comment = re.split(_COMMENT, line.strip(), maxsplit=1)
    if comment and re.search(r"(?i)[a-z][ :=]+\d+$", comment[0]):
        return line  # not a comment, perhaps, but the next row
    if comment and not re.search(r"[^\W\d]", code):
        code = f"{comment[0].strip()}: {code}"  # an array whose comments name its rows
    if record := _RECORD.fullmatch(code):
        code = f"{record['name']}: {record['pays']}"
    code = re.sub(_ENUM_TYPE, r"\1", re.sub(_KEYWORDS, "", code))
    code = re.sub(r": +return\b", ":", code)
    code = re.sub(r"(?<=[a-zA-Z]) ?\((\d+)\)[,;]?$", r": \1", code)
    # In a list, commas never mark thousands.
    code = re.sub(r"\[[\d.,]+\]", lambda found: found[0].replace(",", ", "), code)
    return line if code == line.strip() else code
