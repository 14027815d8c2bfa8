"""Taking a program's syntax off the rows of a table."""

import re

from vpanalyzer.readers.pasted.cells import has_letter, rule_of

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
_KEYWORDS = (
    *("#define", "export", "public", "private", "static", "final"),
    *("const", "let", "var", "val", "int", "case"),
)
# Each pattern and what replaces it, in order.
_REWRITES = (
    (rf"^(?:(?:{'|'.join(_KEYWORDS)}) +)+", ""),  # static int FLUSH = 6
    (r"^\[?(?:Poker)?Hand(?:Rank|Type)?s?(?:::|\.)(\w+)\]?", r"\1"),  # Hand::Flush => 6
    (r": +return\b", ":"),  # FLUSH: return 6
    (r"(?<=[a-zA-Z]) ?\((\d+)\)[,;]?$", r": \1"),  # FLUSH(6),
)
_LIST_OF_NUMBERS = r"\[[\d.,]+\]"


def entries(line: str) -> list[str]:
    """The line cut wherever a new entry of a dict or a list could start."""
    return re.split(_BETWEEN_ENTRIES, re.sub(_BRACES, "", line.strip()))


def without_syntax(line: str) -> str:
    """A row as a program states it, as `name: pays`. Any other line is left as it is."""
    code = _without_comment(line.strip())
    if code is None:
        return line
    if record := _RECORD.fullmatch(code):
        code = f"{record['name']}: {record['pays']}"
    for pattern, replacement in _REWRITES:
        code = re.sub(pattern, replacement, code)
    # In a list, commas never mark thousands.
    code = re.sub(_LIST_OF_NUMBERS, lambda found: found[0].replace(",", ", "), code)
    return line if code == line.strip() else code


def ends_in_a_comment(line: str) -> bool:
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
