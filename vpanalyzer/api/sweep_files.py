"""A sweep's chosen tables as paytable files. A file is only ever created, never replaced."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from vpanalyzer.api.sweep_grid import PayGrid
from vpanalyzer.errors import VpaError, option, quoted
from vpanalyzer.quantities import decimal_text
from vpanalyzer.readers.paytable_files import from_document, parse_toml, to_text
from vpanalyzer.rules.paytable import Paytable, schedule_of, slug, with_schedule
from vpanalyzer.rules.schedule import Row

_LONGEST_STEM = 120
_LONGEST_NAME_SHOWN = 200


class SavedFiles(NamedTuple):
    paths: dict[int, str]  # by each table's place in the grid
    warnings: list[str]


@contextmanager
def _explaining(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise VpaError(f"cannot save in {quoted(folder, _LONGEST_NAME_SHOWN)}: {cause}") from None


def checked_folder(typed: object, grid: PayGrid) -> Path:
    """Refuse now what `save_tables` would refuse after the work. This leaves nothing behind."""
    name = os.fspath(typed) if isinstance(typed, os.PathLike) else typed
    if not isinstance(name, str) or name in ("", "-"):
        raise VpaError(f"{option('save')} needs the name of a folder, not {quoted(typed)}")
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on ~nobody)
    with _explaining(folder):
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise VpaError(f"{quoted(nearest, _LONGEST_NAME_SHOWN)} is not a folder")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise VpaError("it is read-only")
    _file_text(grid.table_at(0))
    return folder


def _at_largest_bet(game: Paytable) -> Paytable:
    """A file is read at its largest bet, so make that the bet that was swept."""
    if game.coins == game.max_coins:
        return game
    schedule, bets = schedule_of(game), range(1, game.coins + 1)
    rows = (Row(row.rule, tuple(bet * row.per_coin(bet) for bet in bets)) for row in schedule.rows)
    return with_schedule(game, replace(schedule, rows=tuple(rows)))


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


def _create(path: Path, content: bytes) -> bool:
    """Whether `path` now holds `content`. Whatever was there already is left as it is."""
    try:
        file = path.open("xb")
    except FileExistsError:
        may_match = path.is_file() and path.stat().st_size == len(content)
        return may_match and os.access(path, os.R_OK) and path.read_bytes() == content
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a file could load as a game with fewer rows
        raise
    return True


def save_tables(grid: PayGrid, places: Iterable[int], folder: Path) -> SavedFiles:
    saved = SavedFiles({}, [])
    for place in dict.fromkeys(places):
        table = _named_table(grid, place)
        content = _file_text(table).encode(errors="replace")
        path = usual = folder / f"{table.id}.toml"
        # No id has an underscore, so a number after one is never taken for a pay.
        others = (folder / f"{table.id}_{number}.toml" for number in count(2))
        with _explaining(folder):
            folder.mkdir(parents=True, exist_ok=True)
            while not _create(path, content):
                path = next(others)
        saved.paths[place] = str(path)
        if path != usual:
            saved.warnings.append(
                f"Warning: {usual} holds something else and was kept; that table is in {path.name}."
            )
    return saved
