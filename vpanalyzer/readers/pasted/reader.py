"""From lines of cells to a Paytable. Every line is used, noted or refused; none is dropped."""

import re
from collections.abc import Sequence

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.pasted.columns import header_labels, read_pays
from vpanalyzer.readers.pasted.lines import (
    NUMBER,
    Line,
    Split,
    find_rows,
    is_number,
    peeled,
    rule_of,
    spaced,
    upright,
)
from vpanalyzer.readers.pasted.wilds import Wilds, infer_wilds
from vpanalyzer.rules.paytable import Origin, Paytable, make_paytable, noting, with_origin
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import Row, check_row_count

_NO_ROW = (
    r"(?i)[\W\d]*(?:nothing|totals?|sum|no ?(?:win|pay)|losers?|high ?card|low ?pair|"
    r"(?:all )?others?(?: hands)?)\b"
    r"[^a-df-z]*"  # then only numbers, which may hold an e
)
_HAND_WORDS = r"(?i)royal|flush|straight|kind|pair|house(?! edge)|quad|trips|\b(?:four|five)\b"
# What stands around a table and holds numbers that are not pays.
_REMARK = re.compile(
    r"""(?ix) ^\W*(?:
        (?:pay\ ?)?table | page | figure | source | updated | copyright | version
        | (?:play|bet|max\ bet)\b | credits?\b | denom | variance | standard\ dev | house\ edge
    )
    | © | \b(?:payback|rtp|return)\b | ^\*+\ ?\d
    | \b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?\ (?:\d\d?,?\ )?20\d\d$"""
)
# What a narrow column leaves on a line of its own when a row's name wraps.
_PART_OF_A_NAME = r"(?i)natural|wild|sequential|reversible|(?:with\b|w/|or better\b).*"
_SHORTHAND = r"\d+(?:/\d+)+ [A-Za-z]"
_PERCENTAGE = r"[\d.,]{1,12} ?%"
_SHORT_COIN_ROYAL = 250


def _leading_rule(line: Line) -> Rule | None:
    """The row whose name the line starts with."""
    words = line.text.split()[:10]
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next(filter(None, map(rule_of, starts)), None)


def _named_rule(line: Line) -> Rule | None:
    """The row that the line, or one of its cells, is the name of."""
    cells = spaced(line).cells
    is_menu = len(cells) > 2 and all(cells) and not re.search(r"\d", line.text)
    names = [re.sub(_PERCENTAGE, "", line.text), *(cells[:1] if is_menu else cells)]
    return next(filter(None, map(rule_of, names)), None)


def _refuse_row(line: Line) -> None:
    """Say why a line that looks like a row is not one."""
    cells = spaced(line).cells
    words = [cell for cell in cells if cell and not is_number(cell)]
    ways = peeled(line.text)
    name = ways[-1][0] if ways and len(cells) == 1 else (words or [line.text])[0]
    with located(f"line {line.number}"):
        rule = rule_of(",".join(line.cells)) or parse_row(name.strip(" .:=–—-\"'"))
        raise VpaError(f"{rule.name} needs a pay that is a number, in {quoted(line.text)}")


def _is_no_row(line: Line) -> bool:
    """Whether this is the line of a return table for losing hands or totals."""
    if not any(re.fullmatch(_NO_ROW, text) for text in (line.text, spaced(line).cells[0])):
        return False
    pay = next(filter(is_number, line.text.split()), "")
    if re.fullmatch(r"[1-9]\d{0,2}", pay) and not re.search(r"(?i)total|sum", line.text):
        raise VpaError(f"line {line.number}: a losing hand cannot be given a pay")
    return True


def _may_hold_a_pay(line: Line, *, among_rows: bool) -> bool:
    about_a_hand = re.search(_HAND_WORDS, line.text)
    if not among_rows and not about_a_hand and _REMARK.search(line.text):
        return False
    if not (among_rows or about_a_hand or re.search(r"\d", re.sub(_PERCENTAGE, "", line.text))):
        return False
    if re.search(r"[,;]\d+$", line.text) or peeled(line.text) or any(map(is_number, line.cells)):
        return True
    has_number = re.search(rf"(?i)(?<![^\s,;=:]){NUMBER}(?![^\s,;.)])", line.text)
    return bool(has_number and (about_a_hand or among_rows))


def _check_neighbour(line: Line, rules: set[Rule]) -> None:
    """Refuse a line that touches the rows and is a piece of one, though it holds no number."""
    if re.fullmatch(_PART_OF_A_NAME, line.text):
        raise VpaError(
            f"line {line.number}: {quoted(line.text)} looks like part of a row's name; "
            "put each row on one line"
        )
    rule = _leading_rule(line)
    is_listed = rule is None or rule in rules or rule._replace(natural=True) in rules
    if rule and not is_listed and not re.search(r"(?i)casino|hotel|poker", line.text):
        raise VpaError(
            f"line {line.number}: {rule.name} needs a pay that is a number, in {quoted(line.text)}"
        )


def _other_lines(
    lines: Sequence[Line], rows: dict[int, Split]
) -> tuple[list[str] | None, list[Line], list[str]]:
    """The header's labels, the titles, and notes on the lines that are not rows."""
    first, last = min(rows, default=0), max(rows, default=0)
    rules = {row.rule for row in rows.values()}
    others = {place: line for place, line in enumerate(lines) if place not in rows}
    headers = [(place, header_labels(line)) for place, line in others.items() if place < first]
    header, labels = next((pair for pair in reversed(headers) if pair[1]), (-1, None))
    titles, notes = [], []
    for place, line in others.items():
        if labels and line.cells == lines[header].cells:
            continue
        notes.append(f"line {line.number}: skipped {quoted(line.text)}")
        if _is_no_row(line):
            continue
        named = _named_rule(line)
        among_rows = (header if labels else first) < place < last
        # A title may be a row's name too, as JACKS OR BETTER is, or end in a pay that it boasts.
        if place < first and (named in rules or re.match(_SHORTHAND, line.text)):
            titles.append(line)
            continue
        if named or (place > header and _may_hold_a_pay(line, among_rows=among_rows)):
            _refuse_row(line)
        if rows and place > header and (among_rows or first - 1 <= place <= last + 1):
            _check_neighbour(line, rules)
        if place < first:
            titles.append(line)
    return labels, titles, notes


def _check_one_row_each(splits: Sequence[Split]) -> None:
    lines_of: dict[Rule, int] = {}
    for split in splits:
        number = split.line.number
        if split.rule in lines_of:
            raise VpaError(
                f"line {number}: {split.rule.name} is listed twice, "
                f"here and on line {lines_of[split.rule]}"
            )
        lines_of[split.rule] = number
        for cell in split.cells[split.place + 1 :]:
            if len(split.numbers) > 1 and rule_of(cell) not in (None, split.rule):
                raise VpaError(f"line {number}: {quoted(cell)} needs a line of its own")


def chosen_wilds(
    rows: Sequence[Row], inferred: Wilds | None, wild: object, jokers: object
) -> tuple[object, object, list[str]]:
    """The wild cards and jokers given, else those inferred, with a note on any inference."""
    if inferred is None and wild is None and jokers is None:
        raise VpaError(
            "this table does not make clear which cards are wild. "
            "Say it with --jokers 1, --jokers 2, --wild 2, --wild Jh,Js or --wild none"
        )
    found = inferred or Wilds()
    if wild is not None:
        # With the wild cards named, only a row for five of them still calls for a joker.
        has_five = any(row.rule.category is Category.FIVE_WILDS for row in rows)
        found = Wilds((), found.jokers if has_five else 0)
    if jokers is not None:
        found = Wilds(found.wild if all(len(card) == 1 for card in found.wild) else ())
    notes = [f"inferred that {found}; --wild and --jokers overrule this."] if any(found) else []
    return found.wild if wild is None else wild, found.jokers if jokers is None else jokers, notes


def from_lines(
    lines: Sequence[Line], *, id: str, name: str | None, wild: object, jokers: object
) -> Paytable:
    lines = upright(lines)
    found = find_rows(lines)
    labels, titles, notes = _other_lines(lines, found)
    splits = list(found.values())
    if not splits:
        raise VpaError("found no paytable here; write a row and its pay on each line: Full house 9")
    check_row_count(len(splits))
    _check_one_row_each(splits)
    pays = read_pays(splits, labels)
    remarks = [line for line in lines if re.search(r"(?i)\b(?:are|is) wild", line.text)]
    inferred = infer_wilds(
        pays.rows,
        " ".join([name or "", *(line.text for line in titles + remarks)]),
        " ".join(split.cells[split.place] for split in splits),
    )
    wild, jokers, wild_notes = chosen_wilds(pays.rows, inferred, wild, jokers)
    title = name or (titles[0].text.strip("# ")[:80] if titles else id)
    game = make_paytable(pays.rows, id=id, name=title, wild=wild, jokers=jokers)
    notes += pays.notes + wild_notes
    if any(
        r.rule.category is Category.ROYAL_FLUSH and r.pay == _SHORT_COIN_ROYAL for r in pays.rows
    ):
        notes.append(
            "the royal pays 250 a coin here. Casino royals pay 800 a coin at five coins: "
            'for that, add --pay "royal=800".'
        )
    return with_origin(noting(game, *notes), Origin(short_coin_known=pays.short_coin_known))
