"""From lines of cells to a Paytable. Every line is used, noted or refused; none is dropped."""

import re
from collections.abc import Sequence

from vpanalyzer.errors import VpaError, as_typed, quoted
from vpanalyzer.readers.pasted.cells import Line, RowLine, rule_of
from vpanalyzer.readers.pasted.lines import upright
from vpanalyzer.readers.pasted.other_lines import read_other_lines
from vpanalyzer.readers.pasted.pays import read_pays
from vpanalyzer.readers.pasted.rows import find_rows
from vpanalyzer.readers.pasted.wilds import chosen_wilds, infer_wilds
from vpanalyzer.rules.paytable import Origin, Paytable, make_paytable, noting, with_origin
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import Row, check_row_count

_SHORT_COIN_ROYAL = 250
_LONGEST_TITLE = 80
_SAYS_WHAT_IS_WILD = r"(?i)\b(?:are|is) wild"


def from_lines(
    lines: Sequence[Line], *, id: str, name: str | None, wild: object, jokers: object
) -> Paytable:
    notes: list[str] = []
    lines = upright(lines)
    found = find_rows(lines)
    labels, titles = read_other_lines(lines, found, notes)
    rows = list(found.values())
    _check_rows(rows)
    pays = read_pays(rows, labels, notes)

    remarks = [line for line in lines if re.search(_SAYS_WHAT_IS_WILD, line.text)]
    inferred = infer_wilds(
        pays.rows,
        titles=" ".join([name or "", *(line.text for line in titles + remarks)]),
        row_names=" ".join(row.name for row in rows),
    )
    wild, jokers = chosen_wilds(pays.rows, inferred, wild, jokers, notes)

    title = name or (titles[0].text.strip("# ")[:_LONGEST_TITLE] if titles else id)
    game = make_paytable(pays.rows, id=id, name=title, wild=wild, jokers=jokers)
    game = noting(game, *notes, *_short_royal_note(pays.rows))
    return with_origin(game, Origin(short_coin_known=pays.short_coin_known))


def _check_rows(rows: Sequence[RowLine]) -> None:
    """There must be some, each with a line to itself."""
    if not rows:
        raise VpaError("found no paytable here; write a row and its pay on each line: Full house 9")
    check_row_count(len(rows))
    seen: dict[Rule, RowLine] = {}
    for row in rows:
        if row.rule in seen:
            raise VpaError(
                f"{row.place}: {row.rule.name} is listed twice, here and on {seen[row.rule].place}"
            )
        seen[row.rule] = row
        for cell in row.cells[row.name_column + 1 :]:
            if len(row.numbers) > 1 and rule_of(cell) not in (None, row.rule):
                raise VpaError(f"{row.place}: {quoted(cell)} needs a line of its own")


def _short_royal_note(rows: Sequence[Row]) -> list[str]:
    royal_pays = [row.pay for row in rows if row.rule.category is Category.ROYAL_FLUSH]
    if _SHORT_COIN_ROYAL not in royal_pays:
        return []
    change = as_typed('--pay "royal=800"', '.with_pays({"royal": 800})')
    return [
        "the royal pays 250 a coin here. Casino royals pay 800 a coin at five coins: "
        f"for that, add {change}."
    ]
