"""How a chart is set out: its comments, bullets, columns, title and section headings."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from vpanalyzer.charts.language.columns import as_rules
from vpanalyzer.charts.language.conditions import amount
from vpanalyzer.charts.language.context import LONGEST_RULE
from vpanalyzer.charts.language.vocabulary import is_remark
from vpanalyzer.charts.language.wording import WILD_WORD, plain_words
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.spelling import any_of

ANY_WILDS = range(6)
_LONGEST_LINE = 5000  # without its comment
_LONGEST_HEADING = 59
_FEWEST_NUMBERED = 5  # lines in a row, to show that a bare number at their start counts them
_MARK = any_of(
    r"[-*+>|–—]\s|[•◦▪●○·☐☑☒□■✓✔✅⬜➤►①-⑳]\ufe0f?",
    r"\d\ufe0f?\u20e3",  # a keycap
    r"\[[ x✓✔]?\]|\( \)",  # a check box
)
_MARKS = rf"(?:{_MARK}\s*)*"
_NUMBERS = (
    r"(?:(?:step|rule|no\.) ?)?\d+(?:(?:[.):]|\.\))\**(?=\s)|[.)](?=[a-z]{3})|\s*[\t|])",
    r"(?:step|rule) \d+(?: [-–—])?(?=\s)|\d*(?:1st|2nd|3rd|\dth)[.):]?(?=\s)",
    r"[(\[]\d+[)\]](?=\s)|\(?(?:[a-z]|[ivx]+)[.)](?=\s+\w)",
)
_BULLET = rf"(?i)^\|?\s*{_MARKS}(?:\**(?:{'|'.join(_NUMBERS)})\s*{_MARKS})?"
_HASH_NUMBER = rf"^\s*{_MARKS}#(\d+)[.):]?\s+"
_BARE_NUMBER = r"(\d{1,4})[\s,;]+([-–—] )?(?=\S)"
FORMAT_LINE = r"(?im)^[ \t]*format[ =]+(\d{1,9})[ \t]*(?:#.*)?$"
_HEADING_MARK = r"(?i)^(?:[#\[=_]|\*\*|with|hands? with)|(?::|->|→)\W*$"
_AROUND_HEADING = any_of(
    r"^(?:(?:hands?|deals?|if|when|dealt|holding|containing|got) )+",
    r" (?:(?:in )?hands?|dealt)$",
)
_SAYS_SO = (
    r"\b(?:chart|strategy|cheat ?sheet|made easy|guide|what to hold|my card|notes|level \d)\b"
)
_GAME = any_of(
    r"(?:jacks|tens|kings) or better|(?:deuces|jokers?) wild|(?:video |joker )?poker|full[ -]pay",
    r"\b(?:double |triple )?(?:double|triple|super aces) bonus",
    r"\b(?:bonus|loose|not so ugly) deuces|\b(?:job|ddb|tdb|nsud|fpdw)\b",
)
_PAYS = r"\d+(?:/\d+)+(?= [a-z]{3}| db| bp)|\d+(?:/\d+)+$"
_COLUMNS = {
    *("rank", "no", "order", "priority", "step", "rule", "hand", "hands", "dealt", "type", "cards"),
    *("hold", "held", "keep", "play", "action", "draw", "description", "example", "note", "notes"),
    *("what", "to", "do", "this", "then", "how", "best", "your", "if", "you", "have"),
    *("expected", "value", "return", "ev", "are", "i", "should", "get", "holding", "deal"),
    *("starting", "initial", "situation", "discard", "strength", "examples", "it", "with", "the"),
    *("sample", "avg", "average", "win", "payout", "coin", "coins", "per", "name", "number"),
}
_ABOUT_THE_CHART = any_of(
    r"\b(?:list|top|(?:first|highest) (?:line|rule|match|entry|one))\b",
    r"\b(?:return|payback|house edge|rtp|good luck)\b",
    r"\b(?:max(?:imum)? (?:coins|bet|credits)|source|copyright|https?|www)\b|©",
)
_OF_CARDS_OR_ORDER = any_of(
    r"royal|flush|straight|pair|kind|full house|trips|quads|suit|deuce|joker|wild|kicker",
    r"\b(?:(?:card|ace|king|queen|jack|ten|winner)s?|pat|made|paying|winning)\b",
    r"\b(?:discard|break|except\w*|unless)\b",
    r"bottom|last|lowest|worst|revers|ascend|upward",
)
_IN_CAPITALS = r"\b(?:[TJQKA]{2,5}[so]?|FH|SF|RF|FL)\d?\b"
_OF_PLAY = r"\b(?:any\w*|hands?|keep|hold|pat|made|dealt|draw|win\w*|pay\w*|better|quints?)\b"


class WrittenLine(NamedTuple):
    """A line that holds something, without its comment."""

    number: int
    text: str  # without its bullet
    has_bullet: bool
    follows_gap: bool
    wilds: range | None  # if its words could head a section
    is_marked: bool  # as a heading is and no rule could be


def _heading_wilds(text: str) -> range | None:
    words = plain_words(text).strip("()#:=_->→ ")
    words = re.sub(_AROUND_HEADING, "", words)
    words = re.sub(r"^you (?:don['’]t|do not) (?:have|hold) ", "without ", words)
    words = re.sub(r"\b(?:the|a) (?=joker|deuce|wild)", "", words)
    words = re.sub(r"^(with )?(?=joker$|deuce$|wild(?: card)?$)", "1 ", words)
    return amount(words, WILD_WORD)


def heading_and_rules(text: str) -> tuple[range, str] | None:
    """The parts of `With one deuce: flush, 4 to a royal`."""
    parts = re.fullmatch(r"(.+?)\**(?::|\t| [-–—|→] | -> )\W*(\w.*)", text)
    wilds = parts and len(parts[1]) <= _LONGEST_HEADING and _heading_wilds(parts[1])
    return (wilds, parts[2]) if parts and wilds else None


def _without_comment(source: str) -> str:
    """In `(# high cards >= # gaps)`, the mark stands for a word."""
    before = source.partition("#")[0]
    if "(" in before or re.search(r"(?i)\b(?:where|if|when|with)(?: the)? $", before):
        source = re.sub(r"(?i)(?:(?<=[(<>=≥≤-]) ?|(?<=\w) )# ?(?:of )?(?=high|gap)", " ", source)
    return source.partition("#")[0].strip()


def _is_numbered_by_hashes(sources: list[str]) -> bool:
    """`#1 Royal Flush` is a comment, unless most of the chart is like it."""
    numbered = sum(bool(re.match(_HASH_NUMBER, source)) for source in sources)
    others = sum(bool(re.search(r"\w\w", _without_comment(source))) for source in sources)
    return numbered > max(_FEWEST_NUMBERED, others)


def written_lines(text: str, format: int | None, notes: list[str]) -> list[WrittenLine]:
    found, sources = [], text.split("\n")
    if max(map(len, sources)) <= _LONGEST_LINE:
        sources = as_rules(sources, notes)
    if format is None and _is_numbered_by_hashes(sources):
        sources = [re.sub(_HASH_NUMBER, r"\1. ", source) for source in sources]
    # Format 1 had only these headings. Beside them, `# 2 deuces` is a comment as it was there.
    has_old_headings = any(
        re.fullmatch(r"[^#]*:|\[.*\]", source.strip()) and _heading_wilds(source)
        for source in sources
        if len(source) <= _LONGEST_HEADING
    )
    old_comments = format is None and has_old_headings
    for number, source in enumerate(sources, 1):
        may_be_heading = source.lstrip().startswith("#") and len(source) <= _LONGEST_HEADING
        is_comment = old_comments and "##" not in source and not source.rstrip().endswith(":")
        is_heading = may_be_heading and not is_comment and _heading_wilds(source)
        if is_heading and format == 1:
            notes.append(f"line {number}: in format 1, {quoted(source)} is only a comment.")
        line = source.strip() if is_heading and format != 1 else _without_comment(source)
        if len(line) > _LONGEST_LINE:
            too_long = f"this has {len(line):,} characters, and the limit is {_LONGEST_LINE:,}"
            raise VpaError(too_long, line=number)
        if not re.search(r"\w", line) or re.fullmatch(FORMAT_LINE, line):
            continue
        rule = re.sub(_BULLET, "", line)
        has_mark = len(rule) <= _LONGEST_HEADING and re.search(_HEADING_MARK, rule)
        may_head = (has_mark or rule == line or re.match(r"[A-F][.)] ", line)) and len(
            rule
        ) <= _LONGEST_HEADING
        wilds = _heading_wilds(rule) if may_head else None
        is_marked = bool(has_mark) or (wilds is not None and (0 in wilds or len(wilds) > 1))
        follows_gap = number == 1 or not sources[number - 2].strip()
        has_bullet = rule != line.lstrip("| \t")
        found.append(WrittenLine(number, rule, has_bullet, follows_gap, wilds, is_marked))
    return _without_numbering(found)


def _without_numbering(lines: list[WrittenLine]) -> list[WrittenLine]:
    """In `4 flush`, the 4 counts cards, unless the lines around it start with 3 and 5."""
    starts = [re.match(_BARE_NUMBER, line.text) if line.wilds is None else None for line in lines]
    numbers = [int(start[1]) for start in starts if start]
    in_order = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    dashed = sum(bool(start[2]) for start in starts if start)
    is_numbered = (
        in_order >= max(_FEWEST_NUMBERED, len(lines) // 2)
        or (in_order > 0 and dashed > len(lines) // 2)
        or (len(lines) > 2 and numbers == list(range(1, len(lines) + 1)))
    )
    return [
        line._replace(text=line.text[start.end() :], has_bullet=True)
        if start and is_numbered
        else line
        for line, start in zip(lines, starts, strict=True)
    ]


def heads_a_section(
    lines: Sequence[WrittenLine], place: int, section: range, format: int | None
) -> bool:
    """A bare `2 deuces` is also a rule, which holds just those cards."""
    line, below = lines[place], lines[place + 1 : place + 2]
    if line.wilds is None or line.is_marked:
        return line.wilds is not None
    headings = [other for other in lines if other.wilds is not None and other.is_marked]
    are_bare = all(re.fullmatch(r"[\w +-]+", other.text) for other in headings)
    is_set_apart = (
        line.follows_gap
        or are_bare
        or (line.text.isupper() and not below[0].text.isupper() if below else False)
    )
    is_inside = section != ANY_WILDS and line.wilds[0] in section
    has_rules = bool(below) and not (below[0].is_marked and below[0].wilds)
    return format != 1 and bool(headings) and is_set_apart and has_rules and not is_inside


def is_chatter(line: WrittenLine, *, is_past_the_end: bool) -> bool:
    """A line with no word of any cards: on how to use the chart, or below its last resort."""
    words = plain_words(line.text[:LONGEST_RULE])
    is_aside = is_past_the_end or re.search(_ABOUT_THE_CHART, words)
    names_cards = re.search(_OF_CARDS_OR_ORDER, words) or re.search(_IN_CAPITALS, line.text)
    return bool(is_aside) and not names_cards


def is_title(lines: Sequence[WrittenLine], place: int, format: int | None) -> bool:
    """Words that mean nothing to vpa may be a rule all the same, unless the layout says not."""
    line, below = lines[place], lines[place + 1 :]
    if line.has_bullet or len(line.text) > LONGEST_RULE:
        return False
    gaps = [other.follows_gap for other in below]
    is_above_a_list = bool(below) and (below[0].has_bullet or below[0].wilds is not None)
    is_set_apart = format is not None or is_above_a_list or (any(gaps[:1]) and not all(gaps))

    words = plain_words(line.text)
    each = re.findall(r"\w+", re.sub(r"\(.*?\)", "", words))
    is_header = len(each) > 1 and set(each) <= _COLUMNS and re.search(r"[\t|,;]|  ", line.text)
    if is_header or re.search(_SAYS_SO, words):
        return True
    rest = re.sub(_GAME, " ", re.sub(_PAYS, " ", words))
    names_game = rest != words
    if re.search(_OF_PLAY, rest):
        return False
    if is_set_apart and (names_game or re.search(r"\b(?:my|bonus)\b", words)):
        return True
    if names_game:
        return is_remark(re.sub(r"\d", " ", rest))
    return is_set_apart and is_remark(words)
