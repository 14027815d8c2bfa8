"""A sweep's chosen tables as paytable files. A file is only ever created, never replaced."""

import os
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from vpanalyzer.api.sweep.grid import PayGrid
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.output_files import check_can_save_in, output_path, save_without_replacing
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.paytable_files import from_document, parse_toml, to_text
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.schedule import Row

_LONGEST_STEM = 120


def checked_folder(typed: object, grid: PayGrid) -> Path:
    """Refuse now what `save_table` would refuse after the work. This leaves nothing behind."""
    name = os.fspath(typed) if isinstance(typed, os.PathLike) else typed
    if not isinstance(name, str) or name in ("", "-"):
        raise VpaError(say("{save=} needs the name of a folder, not {}", quoted(typed)))
    folder = output_path(name)
    check_can_save_in(folder)
    if grid.game.feature and grid.game.readings:
        raise VpaError(
            say("a file would hold a meter as a pay, which a feature may change; drop {meter=}")
        )
    _file_text(grid.table_at(0))
    return folder


def _at_largest_bet(game: Paytable) -> Paytable:
    """A file is read at its largest bet, so make that the bet that was swept."""
    if game.coins == game.max_coins:
        return game
    schedule, bets = game.schedule, range(1, game.coins + 1)
    rows = (Row(row.rule, tuple(bet * row.per_coin(bet) for bet in bets)) for row in schedule.rows)
    return game.with_schedule(replace(schedule, rows=tuple(rows)))


def _file_text(game: Paytable) -> str:
    text = to_text(_at_largest_bet(game))
    read_back = from_document(parse_toml(text), game.id).pays
    for row, pay in game.pays.items():
        if read_back[row] != pay:  # a meter can leave such a pay
            raise VpaError(f"cannot save these tables: the pay for {row} has over four decimals")
    return text


def _named_table(grid: PayGrid, place: int) -> Paytable:
    """The table with an id and a name that say what was changed."""
    changed = [
        f"{row} {decimal_text(pay, grouped=False)}"
        for row, pay in grid.pays_at(place).items()
        if pay != grid.usual.get(row)
    ]
    stem = slug(" ".join([grid.game.id, *changed]).lower())
    if len(stem) > _LONGEST_STEM:
        stem = f"{stem[:_LONGEST_STEM]}-{crc32(stem.encode()):08x}"
    return replace(grid.table_at(place), id=stem, name=", ".join([grid.game.name, *changed]))


def save_table(grid: PayGrid, place: int, folder: Path, notes: list[str]) -> str:
    table = _named_table(grid, place)
    usual = folder / f"{table.id}.toml"
    path = save_without_replacing(usual, _file_text(table).encode(errors="replace"))
    if path != usual:
        notes.append(f"{usual} holds something else and was kept; that table is in {path.name}.")
    return str(path)
