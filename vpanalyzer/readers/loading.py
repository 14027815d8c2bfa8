"""From anything that can name a game to its Paytable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.quantities import Count
from vpanalyzer.readers import catalog, paytable_files, text_files
from vpanalyzer.readers.catalog import CatalogId
from vpanalyzer.readers.names.feature_names import find_feature, kind_named
from vpanalyzer.rules.paytable import Paytable, make_paytable, slug
from vpanalyzer.rules.row_doubts import pair_doubt
from vpanalyzer.rules.schedule import Wild, checked_jokers, checked_wild

Game = Paytable | str | PathLike[str] | Mapping[str, Any]

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_PAYS_SECTION = r"""\[[ \t]*["']?pays?["']?[ \t]*\]"""
# Programs also write `pays = {`, but only TOML goes on with `row = pay` on that line.
_OUR_FORMAT = (
    rf"(?mi)^[ \t]*(?:{_PAYS_SECTION}|(?:format|wild|jokers|fifth_ace)[ \t]*=|pays[ \t]*=.*=)"
)


def _from_text(text: str, id: str, wild: Wild, jokers: int | None, *, is_toml: bool) -> Paytable:
    if is_toml or re.search(_OUR_FORMAT, text):
        return _from_document(paytable_files.parse_toml(text), id, text)

    from vpanalyzer.readers.pasted.reader import Given, from_text

    return from_text(text, Given(id, wild, jokers))


def _from_workbook(data: bytes, id: str, wild: Wild, jokers: int | None) -> Paytable:
    from vpanalyzer.readers.pasted.reader import Given, from_lines
    from vpanalyzer.readers.pasted.workbooks import workbook_lines

    notes: list[str] = []
    return from_lines(workbook_lines(data, notes), Given(id, wild, jokers), notes)


def _from_file(source: text_files.FileName, wild: Wild, jokers: int | None) -> Paytable:
    data = text_files.read_small(source, "paytable")
    id = "pasted" if source == text_files.STANDARD_INPUT else slug(Path(source).stem)
    is_toml = Path(source).suffix.lower() == ".toml"
    with located(text_files.source_name(source)):
        if data.startswith(_XLS_SIGNATURE):
            raise VpaError("this is an old Excel workbook; save it as xlsx or CSV")
        if data.startswith(text_files.XLSX_SIGNATURE):
            game = _from_workbook(data, id, wild, jokers)
        else:
            game = _from_text(text_files.decode(data), id, wild, jokers, is_toml=is_toml)
    return game.with_origin(file=str(source))


def _from_name(typed: str) -> Paytable:
    if game := catalog.game_of_id(typed):
        return game

    from vpanalyzer.readers.names.game_names import find_game  # an id need not wait for it

    return find_game(typed)


def _from_name_or_file(typed: str, wild: Wild, jokers: int | None) -> Paytable:
    """For a name that a file in this folder has. An id means the same game in every folder."""
    if game := catalog.game_of_id(typed.lower()):
        note = f"{game.id} is the catalog's game. For the file of that name, write ./{typed}"
        return game.noting(note)
    try:
        game = _from_name(typed)
    except VpaError:
        return _from_file(typed, wild, jokers)
    raise VpaError(
        f"{quoted(typed)} names both a file and a game of the catalog. Write ./{typed} for the "
        f"file, or {game.id} for the game"
    )


def _from_document(document: Mapping[str, Any], id: str, text: str = "") -> Paytable:
    """A paytable file is its designer's own word, so only its [feature] gives it one."""
    game = paytable_files.from_document(document, id, text)
    found = find_feature(game.name)
    if found is None or kind_named(game.feature).has(found[0].kind):
        return game
    return game.noting(f"these figures are for the file's pays alone, with no {found[0].title}.")


def _from_pays(pays: Mapping[str, Any], wild: Wild, jokers: int | None) -> Paytable:
    from vpanalyzer.readers.pasted.wilds import Wilds, chosen_wilds, infer_wilds

    notes: list[str] = []
    rows = paytable_files.read_rows(pays, notes)
    for row in rows:
        if doubt := pair_doubt(row.rule, (other.rule for other in rows)):
            raise VpaError(doubt)
    inferred = infer_wilds(rows, titles="", row_names=" ".join(map(str, pays))) or Wilds()
    cards, count, fifth_ace = chosen_wilds(rows, inferred, wild, jokers, notes)
    game = make_paytable(
        rows, id="custom", name="custom", wild=cards, jokers=count, fifth_ace=fifth_ace
    )
    return game.noting(*notes)


def _is_path(text: str) -> bool:
    ending = r"(?i)\.(?:toml|csv|tsv|txt|json|md|xlsx?|html?)$"
    return text == text_files.STANDARD_INPUT or bool(re.search(rf"{ending}|^[.~]{{0,2}}/", text))


def _read(game: Game, wild: Wild, jokers: int | None) -> Paytable:
    """Only a table that does not state its own wild cards is read by the ones given."""
    if isinstance(game, Paytable):
        return game
    if isinstance(game, Mapping):
        with located("game"):
            is_document = "pays" in game
            return _from_document(game, "custom") if is_document else _from_pays(game, wild, jokers)
    if not isinstance(game, str | PathLike) or not isinstance(fspath(game), str):
        raise VpaError(f"game must be a name, a file or a dict of pays, not {quoted(game)}")
    if isinstance(game, CatalogId):
        return _from_name(game)
    if not isinstance(game, str) or _is_path(game):
        return _from_file(game, wild, jokers)
    return _from_name_or_file(game, wild, jokers) if text_files.is_file(game) else _from_name(game)


def load(
    game: Game, *, coins: Count | None = None, wild: Wild = None, jokers: Count | None = None
) -> Paytable:
    """A game from its name, a file, or a dict of pays.

    Args:
        game: A catalog id or nickname; a family with pays, like "8/5 JoB"; either with
            a feature's name, like "ultimate x 9/6 ddb"; the path of a paytable
            file or a saved table, or "-" for standard input; a dict of rows and their pays; a dict
            with the keys of a paytable file; or a `Paytable`.
        coins: The bet to analyse, from 1 to 100. None keeps the game's bet, which
            is the largest unless it was changed.
        wild: The wild ranks or single cards, like "2" or ["Jh", "Js"], or "none". None keeps the
            game's own, which are inferred for a table that does not state them.
        jokers: The jokers in the deck, from 0 to 2. None keeps the game's own.

    Returns:
        The game. Its `notes` say what was assumed in reading it.

    >>> load("8/5 JoB").id
    'job-8-5'
    >>> load("job-9-6", coins=1).pays["royal flush"]
    Fraction(250, 1)
    >>> load({"five of a kind": 15, "flush": 2}, wild="deuces").wild
    ('2',)
    >>> load(96)
    Traceback (most recent call last):
    vpanalyzer.errors.VpaError: game must be a name, a file or a dict of pays, not '96'
    """
    wild, jokers = checked_wild(wild), checked_jokers(jokers)
    return _with_wilds(_read(game, wild, jokers), wild, jokers).with_coins(coins)


def load_text(text: str, *, wild: Wild = None, jokers: Count | None = None) -> Paytable:
    """A table or a paytable file from its own text, as if it came on standard input."""
    wild, jokers = checked_wild(wild), checked_jokers(jokers)
    game = _from_text(text_files.tidied(text), "pasted", wild, jokers, is_toml=False)
    return _with_wilds(game, wild, jokers)


def load_each(
    games: Game | Iterable[Game],
    coins: Count | None,
    also: Iterable[Game] = (),
    *,
    may_be_none: bool = False,
) -> list[Paytable]:
    several = isinstance(games, Iterable) and not isinstance(games, str | bytes | Mapping)
    named: Any = games if several else [games]
    loaded = [load(game, coins=coins) for game in (*named, *also)]
    if not loaded and not may_be_none:
        raise VpaError("name at least one game")
    return loaded


def _with_wilds(game: Paytable, wild: object, jokers: object) -> Paytable:
    if wild is None and jokers is None:
        return game
    changed = make_paytable(
        game.schedule.rows,
        id=game.id,
        name=game.name,
        wild=game.wild if wild is None else wild,
        jokers=game.jokers if jokers is None else jokers,
        fifth_ace=game.fifth_ace,
    )
    if (changed.wild, changed.jokers) == (game.wild, game.jokers):
        return game
    label = f"{' '.join([*changed.wild, *['joker'] * changed.jokers]) or 'nothing'} wild"
    renamed = replace(game, id=f"{game.id}-{slug(label)}", name=f"{game.name}, {label}")
    return renamed.with_schedule(replace(changed.schedule, coins=game.coins))
