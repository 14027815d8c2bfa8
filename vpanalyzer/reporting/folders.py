"""A folder of reports: a summary of all the games, and a subfolder for each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from vpanalyzer.analysis.best_plays import deal_blocks
from vpanalyzer.analysis.browsing import summarize
from vpanalyzer.analysis.machine import machine_for
from vpanalyzer.analysis.returns import rtp
from vpanalyzer.errors import VpaError
from vpanalyzer.output.files import refuse_overwriting, write_text
from vpanalyzer.output.formats import csv_text
from vpanalyzer.output.results import Listing
from vpanalyzer.reporting.plays import deals_csv
from vpanalyzer.rules import catalog
from vpanalyzer.rules.loading import Game, load_each
from vpanalyzer.rules.paytable import Paytable

_LONGEST_FOLDER = 120


@dataclass(frozen=True)
class ReportFile:
    path: str


def _with_own_folders(games: Iterable[Paytable]) -> list[Paytable]:
    """Each game once, under an id that no different game has, here or in the catalog."""
    built_in = {table.id: (family, table) for family, table in catalog.tables()}
    named: dict[str, Paytable] = {}
    for game in games:
        if game.id in built_in and game.id not in named:
            family, table = built_in[game.id]
            if family.paytable(table) != game:
                game = replace(game, id=f"{game.id}-edited")
        id, copy = game.id[:_LONGEST_FOLDER], 1
        while named.get(id, game) != game:
            copy += 1
            id = f"{game.id[:_LONGEST_FOLDER]}-{copy}"
        named[id] = replace(game, id=id)
    return list(named.values())


def _write_all(files: Mapping[Path, Iterable[str]], games: Iterable[Paytable]) -> None:
    sources = [game._source for game in games]
    for path in files:
        refuse_overwriting(path, sources)
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise VpaError(f"cannot make the folder {path.parent}: {error.strerror}") from None
        write_text(path, content)


def _deals_csv(game: Paytable) -> Iterable[str]:
    # A generator, so that each game is solved only when its file is written.
    yield from deals_csv(deal_blocks(machine_for(game)))


def report(
    games: Game | Iterable[Game],
    *,
    dir: str | PathLike[str] = "reports",
    deals: bool = False,
    coins: int | None = None,
) -> Listing[ReportFile]:
    """Write `summary.csv` and each game's `rtp.csv`, and with `deals` its `deals.csv`."""
    paytables = _with_own_folders(load_each(games, coins))
    summary = summarize(paytables)
    folder = Path(dir).expanduser()
    files: dict[Path, Iterable[str]] = {folder / "summary.csv": csv_text(summary.records())}
    for game in paytables:
        files[folder / game.id / "rtp.csv"] = csv_text(rtp(game).records())
        if deals:
            files[folder / game.id / "deals.csv"] = _deals_csv(game)
    _write_all(files, paytables)
    return Listing(tuple(ReportFile(str(path)) for path in files), summary.notes)
