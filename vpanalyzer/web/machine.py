"""The machine that a request describes. It is never read from a file."""

import re
from collections.abc import Collection, Generator
from typing import Any, NamedTuple

from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.features import at_base_bet, options_of
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.terms import EveryTerm, terms_in
from vpanalyzer.quantities import Number
from vpanalyzer.readers.catalog import DEFAULT_GAME, CatalogId, in_words, tables
from vpanalyzer.readers.loading import load, load_text
from vpanalyzer.readers.typed_options import terms_of_features
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.web.events import Address, Event
from vpanalyzer.web.parts import part
from vpanalyzer.web.query import CELL, Pairs, Query, blaming


def state_fields(taken: type) -> tuple[str, ...]:
    """Those of a class of terms that say where a feature game stands."""
    return tuple(name for name, term in terms_in(taken).items() if term.asked_by)


FEATURE_FIELDS = tuple(terms_of_features())
STATE_FIELDS = state_fields(EveryTerm)
SETTING_FIELDS = tuple(name for name in FEATURE_FIELDS if name not in STATE_FIELDS)
PLAY_FIELDS = ("lines", "feature", *SETTING_FIELDS)
PAY_FIELDS = ("meter", "row", "pay", "denom")  # pays in money, which change the holds too
MACHINE_FIELDS = ("game", "table", "wild", "jokers", "coins", *PLAY_FIELDS)


class ChosenMachine(NamedTuple):
    game: Paytable  # with its edits
    terms: dict[str, Any]  # the keywords that say how it is played
    scenario: Scenario


def named_game(name: str, **changes: Any) -> Paytable:
    return load(CatalogId(name), **changes)


def shorthand_in_words(id: str) -> str:
    """What the numbers in a catalog game's name stand for, like `full house 7, flush 5`."""
    family, table = next(each for each in tables(id.partition("-")[0]) if each[1].id == id)
    shorthand = re.search(r"\d+(/\d+)+", table.name)
    if shorthand is None:
        return ""
    numbers, pays = [int(each) for each in shorthand[0].split("/")], family.pays_of(table)
    runs = [family.rows[start : start + len(numbers)] for start in range(len(family.rows))]
    for rows in (*family.shorthands, *runs):
        if [pays[row] for row in rows] == numbers:
            return in_words({row: pays[row] for row in rows}) + ", for each coin"
    return ""


def known_game(query: Query) -> Paytable | None:
    """The one whose holds the player brings to this machine."""
    with blaming("versus", only=True):
        return named_game(query.text("versus")) if "versus" in query else None


def unedited_game(query: Query) -> Paytable:
    deck = query.terms("wild", "jokers")
    with blaming("table" if "table" in query else "game", only=True):
        if "table" not in query:
            game = named_game(query.text("game") or DEFAULT_GAME, **deck)
        elif "game" in query:
            raise VpaError("give a game's name or a table, not both")
        else:
            game = load_text(query.text("table"), **deck)
    with blaming("coins"):
        game = game.with_coins(query.value("coins"))
    with blaming("feature"):
        return at_base_bet(game, query.text("feature"))


def standing_edits(game: Paytable, cells: Pairs) -> Pairs:
    """The last edit of each pay. Where a row pays the same per coin at every bet, it has one."""
    latest: dict[object, tuple[str, str]] = {}
    for name, text in cells:
        key: object = name
        try:
            row, bet = _cell(game, name)
            own = game.row_named(row)
            if own in game.unknown_short_rows:  # one pay for the largest bet, one for the rest
                key = (row, bet == game.max_coins)
            else:
                key = (row, None if own.is_in_proportion else bet)
            changes_nothing = game.with_pay_for_bet(row, bet, text) == game
        except VpaError:
            changes_nothing = False  # it stays, to be shown with its message
        latest.pop(key, None)
        if not changes_nothing:
            latest[key] = name, text
    return list(latest.values())


def _cell(game: Paytable, name: str) -> tuple[str, int]:
    cell = CELL.fullmatch(name)
    names = [row.rule.name for row in game.rows]
    if cell is None or cell["row"] not in names or int(cell["bet"]) > game.max_coins:
        raise VpaError(f"the pays of {game.name} have no cell {quoted(name)}")
    return cell["row"], int(cell["bet"])


def edited(game: Paytable, edits: Pairs) -> tuple[Paytable, dict[str, VpaError]]:
    """The game with every sound edit, and what is wrong with each other cell."""
    faults = {}
    for name, text in edits:
        try:
            with blaming(name, only=True):
                game = game.with_pay_for_bet(*_cell(game, name), text)
        except VpaError as error:
            faults[name] = error
    return game, faults


def requested_game(query: Query) -> Paytable:
    base = unedited_game(query)
    game, faults = edited(base, standing_edits(base, query.cells))
    for fault in faults.values():
        raise fault
    return game


def promoted(game: Paytable, query: Query, denom: Number | None) -> Paytable:
    """With the changes in the field `pay`. An empty coin value shows as 1."""
    with blaming("pay", only=True):
        return game.with_pays(query.value("pay"), denom=denom or 1) if "pay" in query else game


def meter_row(game: Paytable, query: Query) -> str:
    with blaming("row", only=True):
        return game.row_named(query.text("row") or game.top_award).rule.name


def with_meter(game: Paytable, query: Query) -> Paytable:
    row = meter_row(game, query)
    if "meter" not in query:
        if "row" in query:
            raise VpaError("give this row's meter too", blame="meter")
        return game
    with blaming("meter", only=True):
        return game.with_meters({row: query.value("meter")}, denom=query.value("denom") or 1)


def chosen_machine(query: Query) -> ChosenMachine:
    game = promoted(requested_game(query), query, query.value("denom"))
    with blaming(["feature", *query.terms(*SETTING_FIELDS)][-1]):
        scenario = make_scenario(game, for_holds=True, **query.terms(*PLAY_FIELDS))
    for name in query.terms(*STATE_FIELDS):
        with blaming(name, only=True):
            make_scenario(game, for_holds=True, **query.terms(*PLAY_FIELDS, name))
    return ChosenMachine(game, query.terms(*PLAY_FIELDS, *STATE_FIELDS), scenario)


def machine_bar(query: Query, fields: Collection[str]) -> Generator[Event, None, Query]:
    """Brings the machine above a page up to date, and returns the query without idle edits."""

    def with_fields(offered: Collection[str]) -> Event:
        wanted = [name for name in FEATURE_FIELDS if name in offered or name in query]
        shown = [name for name in wanted if name in fields]
        return part("machine-more", "machine_more.html", query=query, shown=shown)

    try:
        query.refuse_others(fields)
        base = unedited_game(query)
        query = query.with_cells(standing_edits(base, query.cells))
        with blaming("feature"):
            offered = options_of(base, query.text("feature"))
    except VpaError:
        yield with_fields(())  # the fault may be in one of them
        raise
    yield Address(str(query))
    yield with_fields(offered)
    return query
