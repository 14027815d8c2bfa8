"""From text or cells to a Paytable. Every word is used, noted or refused; none is dropped."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from vpanalyzer.errors import Faults, VpaError, printable, quoted, say, term
from vpanalyzer.readers.pasted import checking, unclear_rows
from vpanalyzer.readers.pasted.bet_remarks import check_full_royal_is_not_lost, with_remarks_apart
from vpanalyzer.readers.pasted.columns import is_our_own
from vpanalyzer.readers.pasted.comments import refuse_other_blocks, uncommented, without_blocks
from vpanalyzer.readers.pasted.json_tables import GAME_KEYS, json_lines, parse_json
from vpanalyzer.readers.pasted.lines import split_text, upright
from vpanalyzer.readers.pasted.other_lines import read_other_lines
from vpanalyzer.readers.pasted.pays import read_pays
from vpanalyzer.readers.pasted.rows import Line, find_rows
from vpanalyzer.readers.pasted.titles import claims_around, played_as, with_titles_joined
from vpanalyzer.readers.pasted.wilds import chosen_wilds, infer_wilds, with_real_wild_quads
from vpanalyzer.readers.paytable_files import from_document, read_flag
from vpanalyzer.rules.paytable import Paytable, make_paytable
from vpanalyzer.rules.rule import Category
from vpanalyzer.rules.schedule import MOST_ROWS, Row, make_schedule

_SHORT_COIN_ROYAL = 250
_LONGEST_TITLE = 80
_SAYS_WHAT_IS_WILD = r"(?i)\b(?:are|is) wild"


class Given(NamedTuple):
    """What is known of a game apart from its table. None is not known."""

    id: str
    wild: object
    jokers: object
    name: str | None = None
    fifth_ace: bool | None = None


def from_text(text: str, given: Given) -> Paytable:
    notes: list[str] = []
    live, comments = without_blocks(text)
    if data := parse_json(live, comments):
        return _from_json(data, live, comments, given)
    lines = split_text(live, comments, notes)
    if any(line.mark for line in lines) and not find_rows(upright(lines)):
        live, notes = uncommented(text), ["every row is marked as a comment, and is read anyway."]
        lines = split_text(live, [], notes)
    if numbers := [row.line.number for row in find_rows(upright(lines)).values()]:
        refuse_other_blocks(live, numbers[0], numbers[-1])
    game = from_lines(lines, given, notes)
    check_full_royal_is_not_lost(game.schedule.rows, text)
    return game


def _from_json(data: Any, text: str, comments: list[Line], given: Given) -> Paytable:
    notes = [line.note(f"skipped {quoted(line.text)}") for line in comments]
    if isinstance(data, dict) and "format" in data:
        return from_document(data, given.id).noting(*notes)
    lines, beside, unread = json_lines(data, text)
    if "wild" in beside or "jokers" in beside:  # then nothing is left to infer
        given = given._replace(
            wild=beside.get("wild", ()) if given.wild is None else given.wild,
            jokers=beside.get("jokers", 0) if given.jokers is None else given.jokers,
        )
    if "fifth_ace" in beside:
        given = given._replace(fifth_ace=read_flag(beside, "fifth_ace", usual=False))
    if isinstance(beside.get("name"), str):
        given = given._replace(name=beside["name"])
    if unread := [*(key for key in beside if key not in GAME_KEYS), *unread]:
        notes.append(f"keys left out: {', '.join(map(quoted, unread))}.")
    return from_lines(lines, given, notes)


def from_lines(lines: Sequence[Line], given: Given, notes: list[str]) -> Paytable:
    """`notes` says what was assumed on the way to these lines. A refusal shows what was read."""
    lines = upright(lines)
    try:
        lines = unclear_rows.with_kinds_spelled_out(with_titles_joined(lines), notes)
        lines = unclear_rows.with_short_rows_in_full(lines)
        lines = unclear_rows.with_titled_rows(with_remarks_apart(lines), notes)
        lines = unclear_rows.with_rows_named(lines, notes)
        return _game_in(lines, given, notes)
    except VpaError as error:
        raise error.adding(_as_read(lines, error)) from None


def _game_in(lines: Sequence[Line], given: Given, notes: list[str]) -> Paytable:
    found = find_rows(lines)
    rows = list(found.values())
    others = [line for index, line in enumerate(lines) if index not in found]
    with Faults() as faults:
        labels, header, titles = read_other_lines(lines, found, notes, faults)
        unclear_rows.check_rows(rows, faults)
        if not rows and not faults:
            raise VpaError(
                "found no paytable here; write a row and its pay on each line: Full house 9"
            )
        if rows:
            pays = read_pays(rows, labels, notes)

    name = given.name or (titles[0].text.strip("#/* ")[:_LONGEST_TITLE] if titles else given.id)
    titles = [*([Line(0, [given.name])] if given.name else []), *titles, *header]
    remarks = [line for line in lines if re.search(_SAYS_WHAT_IS_WILD, line.text)]
    if not is_our_own(labels):
        checking.check_no_row_hides_the_deck(pays.rows)
    inferred = infer_wilds(
        pays.rows,
        titles=" ".join(line.text for line in titles + remarks),
        row_names=" ".join(row.name for row in rows),
    )
    wild, jokers, fifth_ace = chosen_wilds(pays.rows, inferred, given.wild, given.jokers, notes)
    fifth_ace = fifth_ace if given.fifth_ace is None else given.fifth_ace
    paid = with_real_wild_quads(pays.rows, wild)
    game = make_paytable(
        paid, id=given.id, name=name, wild=wild, jokers=jokers, fifth_ace=fifth_ace
    )
    game = game.noting(*notes, *_short_royal_note(paid))
    game = game.with_origin(short_coin_known=pays.short_coin_known)

    # With no title, a file's name is all that can tell of a feature.
    headings = titles if name != given.id else [Line(0, [name.replace("-", " ")]), *titles]
    beside_names = [row.line._replace(cells=row.cells[row.name_column + 1 :]) for row in rows]
    played = played_as(headings, [*headings, *others, *beside_names])
    if is_our_own(labels):  # which may be of any game, and for any play
        return checking.as_played(game, played)
    claims = claims_around(titles, others)
    claims = [claim.with_fifth_ace() for claim in claims] if fifth_ace else claims
    written = make_schedule(paid, *inferred) if inferred else game.schedule
    if (written.wild, written.pack) != (game.schedule.wild, game.pack):
        checking.check_no_row_is_lost(written, game.schedule, claims)
        return checking.as_played(game, played)
    return checking.checked_game(game, claims, played, [*titles[:1], *others])


def _as_read(lines: Sequence[Line], error: VpaError) -> str:
    """Each row with its numbers, and each line at fault as it stands."""
    rows, faults = find_rows(lines), error.faults or [error]
    unread = {place for fault in faults for place in (fault.line, *fault.places) if place}
    listed = [
        (line.number, "?", printable(line.text)[:_LONGEST_TITLE])
        if line.place in unread
        else (line.number, " ", f"{rows[index].rule.name}: {' '.join(rows[index].numbers[:10])}")
        for index, line in enumerate(lines)
        if index in rows or line.place in unread
    ]
    if not rows or len(listed) > MOST_ROWS:
        return ""
    heading = "What was read, by line" + (", with ? where it failed:" if unread else ":")
    return "".join([f"\n{heading}", *(f"\n{mark} {at:>3}  {text}" for at, mark, text in listed)])


def _short_royal_note(rows: Sequence[Row]) -> list[str]:
    royal_pays = [row.pay for row in rows if row.rule.category is Category.ROYAL_FLUSH]
    if _SHORT_COIN_ROYAL not in royal_pays:
        return []
    change = term("pay", "royal=800", python='.with_pays({"royal": 800})')
    return [
        "the royal pays 250 a coin here. Casino royals pay 800 a coin at five coins: "
        + say("for that, add {}.", change)
    ]
