"""From text or cells to a Paytable. Every word is used, noted or refused; none is dropped."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from vpanalyzer.errors import Faults, VpaError, as_typed, quoted
from vpanalyzer.readers.pasted.cells import Line, RowLine
from vpanalyzer.readers.pasted.comments import refuse_other_blocks, uncommented, without_blocks
from vpanalyzer.readers.pasted.json_tables import GAME_KEYS, json_lines, parse_json
from vpanalyzer.readers.pasted.lines import split_text, upright
from vpanalyzer.readers.pasted.other_lines import read_other_lines
from vpanalyzer.readers.pasted.pays import read_pays
from vpanalyzer.readers.pasted.row_checks import check_rows, with_kinds_spelled_out
from vpanalyzer.readers.pasted.rows import find_rows
from vpanalyzer.readers.pasted.wilds import chosen_wilds, infer_wilds, with_real_wild_quads
from vpanalyzer.readers.paytable_files import from_document
from vpanalyzer.readers.wild_changes import with_wilds
from vpanalyzer.rules.paytable import Origin, Paytable, make_paytable, noting, with_origin
from vpanalyzer.rules.rule import Category
from vpanalyzer.rules.schedule import Row

_SHORT_COIN_ROYAL = 250
_LONGEST_TITLE = 80
_SAYS_WHAT_IS_WILD = r"(?i)\b(?:are|is) wild"


class Given(NamedTuple):
    """What is known of a game apart from its table. None is not known."""

    id: str
    wild: object
    jokers: object
    name: str | None = None


def from_text(text: str, given: Given) -> Paytable:
    notes: list[str] = []
    live, comments = without_blocks(text)
    if data := parse_json(live, comments):
        return _from_json(data, live, comments, given)
    lines = split_text(live, comments, notes)
    rows = _rows_of(lines)
    if not rows and any(line.mark for line in lines):
        live, notes = uncommented(text), ["every row is marked as a comment, and is read anyway."]
        lines = split_text(live, [], notes)
        rows = _rows_of(lines)
    if rows:
        refuse_other_blocks(live, rows[0].line.number, rows[-1].line.number)
    return from_lines(lines, given, notes)


def _rows_of(lines: Sequence[Line]) -> list[RowLine]:
    return list(find_rows(upright(lines)).values())


def _from_json(data: Any, text: str, comments: list[Line], given: Given) -> Paytable:
    notes = [f"line {line.number}: skipped {quoted(line.text)}" for line in comments]
    if isinstance(data, dict) and "format" in data:
        return noting(with_wilds(from_document(data, given.id), given.wild, given.jokers), *notes)
    lines, beside, unread = json_lines(data, text)
    if "wild" in beside or "jokers" in beside:  # then nothing is left to infer
        given = given._replace(
            wild=beside.get("wild", ()) if given.wild is None else given.wild,
            jokers=beside.get("jokers", 0) if given.jokers is None else given.jokers,
        )
    if isinstance(beside.get("name"), str):
        given = given._replace(name=beside["name"])
    if unread := [*(key for key in beside if key not in GAME_KEYS), *unread]:
        notes.append(f"keys left out: {', '.join(map(quoted, unread))}.")
    return from_lines(lines, given, notes)


def from_lines(lines: Sequence[Line], given: Given, notes: list[str]) -> Paytable:
    """`notes` says what was assumed on the way to these lines."""
    lines = with_kinds_spelled_out(upright(lines), notes)
    found = find_rows(lines)
    rows = list(found.values())
    with Faults() as faults:
        labels, titles = read_other_lines(lines, found, notes, faults)
        check_rows(rows, faults)
        if not rows and not faults:
            raise VpaError(
                "found no paytable here; write a row and its pay on each line: Full house 9"
            )
        if rows:
            pays = read_pays(rows, labels, notes)

    remarks = [line for line in lines if re.search(_SAYS_WHAT_IS_WILD, line.text)]
    inferred = infer_wilds(
        pays.rows,
        titles=" ".join([given.name or "", *(line.text for line in titles + remarks)]),
        row_names=" ".join(row.name for row in rows),
    )
    wild, jokers = chosen_wilds(pays.rows, inferred, given.wild, given.jokers, notes)

    title = given.name or (titles[0].text.strip("#/* ")[:_LONGEST_TITLE] if titles else given.id)
    paid = with_real_wild_quads(pays.rows, wild)
    game = make_paytable(paid, id=given.id, name=title, wild=wild, jokers=jokers)
    game = noting(game, *notes, *_short_royal_note(paid))
    return with_origin(game, Origin(short_coin_known=pays.short_coin_known))


def _short_royal_note(rows: Sequence[Row]) -> list[str]:
    royal_pays = [row.pay for row in rows if row.rule.category is Category.ROYAL_FLUSH]
    if _SHORT_COIN_ROYAL not in royal_pays:
        return []
    change = as_typed('--pay "royal=800"', '.with_pays({"royal": 800})')
    return [
        "the royal pays 250 a coin here. Casino royals pay 800 a coin at five coins: "
        f"for that, add {change}."
    ]
