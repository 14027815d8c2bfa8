"""From anything that can name a game to its Paytable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.rules import format1
from vpanalyzer.rules.game_names import find_game
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.text_files import (
    STANDARD_INPUT,
    FileName,
    decode,
    is_file,
    read_small,
    source_name,
)

Game = Paytable | str | PathLike[str] | Mapping[str, Any]
DEFAULT_GAME = "job-9-6"


def _from_file(source: FileName) -> Paytable:
    data = read_small(source, "paytable")
    id = "pasted" if source == STANDARD_INPUT else slug(Path(source).stem)
    with located(source_name(source)):
        text = decode(data)
        game = format1.from_document(format1.parse_toml(text), id, text)
    return replace(game, _source=str(source))


def _names_a_file(text: str) -> bool:
    looks_like_path = re.search(r"(?i)\.(?:toml|csv|tsv|txt|json|md|xlsx?)$|^[.~]{0,2}/", text)
    return text == STANDARD_INPUT or bool(looks_like_path) or is_file(text)


def load(game: Game, *, coins: int | None = None) -> Paytable:
    """A game from its name, a file, or a dict of pays.

    >>> load("8/5 JoB").id
    'job-8-5'
    """
    if isinstance(game, Paytable):
        table = game
    elif isinstance(game, Mapping):
        table = format1.from_document(game if "pays" in game else {"pays": game}, "custom")
    elif not isinstance(game, str | PathLike):
        raise VpaError(f"a game is a name, a file or a dict of pays, not {quoted(game)}")
    elif isinstance(game, str) and not _names_a_file(game):
        table = find_game(game)
    else:
        table = _from_file(game)
    return table.with_coins(coins)


def load_each(games: Game | Iterable[Game], coins: int | None) -> list[Paytable]:
    several = isinstance(games, Iterable) and not isinstance(games, str | Mapping)
    listed: list[Any] = list(games) if several and isinstance(games, Iterable) else [games]
    if not listed:
        raise VpaError("name at least one game")
    return [load(game, coins=coins) for game in listed]
