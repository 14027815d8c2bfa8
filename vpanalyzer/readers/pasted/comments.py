"""Comments in a pasted table. A row that is commented out is never paid."""

import re

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers.pasted.rows import Line

STRUCK_OUT = "~~"  # as in Markdown; HTML that is struck out or hidden is given this mark too
_BLOCK_MARK = "/*"
_BLOCK = r"(?s)/\*(.*?)(?:\*/|\Z)"
_SURE_MARKS = ("//", "#", _BLOCK_MARK)
# These start a comment in some languages, but may also be a bullet or a slip of the hand.
_DOUBTFUL_MARKS = (r"--(?![->])", r";+(?!.*;.)", "%", "!", r"'(?=\s)", "(?i:rem )")
_LINE_MARK = rf"\s*(//|#(?!define)|{'|'.join(_DOUBTFUL_MARKS)})"
# Ways to switch off several lines that vpa does not follow.
_OTHER_BLOCKS = (
    *('"""', "'''", r"^\s*#\s*(?:if|ifdef|ifndef|else|endif)\b", r"^=(?:begin|end)\b"),
    *(r"--\[\[", r"^\s*\]\]", r"\(\*(?!\))", r"(?<!\()\*\)", r"\{-", r"-\}", "<#", "#>"),
    r"(?i:\bif\s*\(?\s*(?:false|0)\b)",
)


def comment_mark(line: str) -> str:
    """The mark that switches this line off, if it has one."""
    if STRUCK_OUT in line:
        return STRUCK_OUT
    found = re.match(_LINE_MARK, line)
    return found[1] if found else ""


def is_sure(mark: str) -> bool:
    return mark in _SURE_MARKS


def without_blocks(text: str) -> tuple[str, list[Line]]:
    """The text less each /* ... */, with its line numbers kept; and the lines that were in them."""
    comments: list[Line] = []
    number, counted_to = 1, 0

    def blank(block: re.Match[str]) -> str:
        nonlocal number, counted_to
        number, counted_to = number + text.count("\n", counted_to, block.start()), block.start()
        comments.extend(comment_lines(block[1], number))
        return "\n" * block[0].count("\n") or " "

    return re.sub(_BLOCK, blank, text), comments


def comment_lines(comment: str, first_number: int) -> list[Line]:
    return [
        Line(number, [line.strip()], _BLOCK_MARK)
        for number, line in enumerate(comment.split("\n"), first_number)
        if re.search(r"[^\W_]", line)
    ]


def uncommented(text: str) -> str:
    """For a table that stands wholly inside a comment."""
    return re.sub(rf"(?m)/\*+|\*/|^(?!\n){_LINE_MARK}", "", text)


def refuse_other_blocks(text: str, first_row: int, last_row: int) -> None:
    """Between those line numbers, such a mark may switch off some of the rows."""
    for number, line in enumerate(text.split("\n")[first_row - 1 : last_row], first_row):
        if found := re.search("|".join(_OTHER_BLOCKS), line):
            raise VpaError(
                f"vpa does not follow program code such as {quoted(found[0])}. "
                "Delete it, along with any rows that it switches off",
                line=number,
            )
