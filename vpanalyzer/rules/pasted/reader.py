"""From lines of cells to a Paytable. Every line is used, noted or refused; none is dropped."""

import re
from collections.abc import Sequence
from dataclasses import replace

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.rules.pasted.columns import header_labels, read_pays
from vpanalyzer.rules.pasted.lines import (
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
from vpanalyzer.rules.pasted.wilds import Wilds, infer_wilds
from vpanalyzer.rules.paytable import Paytable, Row, check_row_count, make_paytable
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Category

_NO_ROW = (
    r"(?i)[\W\d]*(?:nothing|totals?|sum|no ?(?:win|pay)|losers?|(?:all )?others?(?: hands)?)\b"
    r"[^a-df-z]*"  # then only numbers, which may hold an e
)
_HAND_WORDS = r"(?i)royal|flush|straight|kind|pair|house|quad|trips|\b(?:four|five)\b"
_SHORT_COIN_ROYAL = 250


def _refuse_row(line: Line) -> None:
    """Say why a line that looks like a row is not one."""
    cells = spaced(line).cells
    words = [cell for cell in cells if cell and not is_number(cell)]
    ways = peeled(line.text)
    name = ways[-1][0] if ways and len(cells) == 1 else (words or [line.text])[0]
    with located(f"line {line.number}"):
        rule = parse_row(name.strip(" .:=–—-\"'"))
        raise VpaError(f"{rule.name} needs a pay that is a number, in {quoted(line.text)}")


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
        named = next(filter(None, map(rule_of, [line.text, *spaced(line).cells])), None)
        ends_in_number = (
            re.search(r"[,;]\d+$", line.text)
            or peeled(line.text)
            or any(map(is_number, line.cells))
        )
        has_number = re.search(rf"(?i)(?<![^\s,;=:]){NUMBER}(?![^\s,;.)])", line.text)
        about_a_hand = has_number and re.search(_HAND_WORDS, line.text)
        among_rows = (header if labels else first) < place < last
        if re.fullmatch(_NO_ROW, line.text) or re.fullmatch(_NO_ROW, spaced(line).cells[0]):
            pay = [cell for cell in re.split(r"\s+", line.text) if is_number(cell)][:1]
            if (
                pay
                and re.fullmatch(r"[1-9]\d{0,2}", pay[0])
                and not re.search(r"(?i)total|sum", line.text)
            ):
                raise VpaError(f"line {line.number}: a losing hand cannot be given a pay")
        elif (place < first and named in rules) or (place < header and not named):
            titles.append(line)  # which may be a row's name too, as JACKS OR BETTER is
        elif named or ends_in_number or about_a_hand or (has_number and among_rows):
            _refuse_row(line)
        elif place < first:
            titles.append(line)
        notes.append(f"line {line.number}: skipped {quoted(line.text)}")
    return labels, titles, notes


def chosen_wilds(
    rows: Sequence[Row], inferred: Wilds | None, wild: object, jokers: object
) -> tuple[object, object, list[str]]:
    """The wild cards and jokers given, else those inferred, with a note on any inference."""
    if inferred is None and wild is None and jokers is None:
        raise VpaError(
            "these rows need wild cards, but do not show which. "
            "Say it with --jokers 1, --jokers 2, --wild 2 or --wild Jh,Js"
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
    for split in splits:
        earlier = next(other for other in splits if other.rule == split.rule)
        if earlier is not split:
            raise VpaError(
                f"line {split.line.number}: {split.rule.name} is listed twice, "
                f"here and on line {earlier.line.number}"
            )
        again = next(
            (
                cell
                for cell in split.cells[split.place + 1 :]
                if rule_of(cell) not in (None, split.rule)
            ),
            None,
        )
        if again and len(split.numbers) > 1:
            raise VpaError(f"line {split.line.number}: {quoted(again)} needs a line of its own")
    pays = read_pays(splits, labels)
    inferred = infer_wilds(
        pays.rows,
        " ".join([name or "", *(line.text for line in titles)]),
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
    return replace(game, notes=tuple(notes), _short_coin_known=pays.short_coin_known)
