"""A folder of reports: a summary of all the games, and a subfolder for each."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from vpanalyzer import __version__, output_files
from vpanalyzer.api.compare import ComparedGame, summarize
from vpanalyzer.api.games import games as listed_games
from vpanalyzer.api.par_sheet import par_sheet
from vpanalyzer.api.rtp import rtp
from vpanalyzer.api.scenarios import featured, make_scenario, takes_terms
from vpanalyzer.errors import VpaError, hint, in_shell, located, printable, quoted, say, worded
from vpanalyzer.model.solving.best_plays import deal_blocks, require_one_strategy
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.quantities import Count, Number, parse_count, parse_rate
from vpanalyzer.readers import catalog
from vpanalyzer.readers.loading import Game, load_each
from vpanalyzer.render.earlier_report import ID_LETTER, SIGNATURE, earlier_games, made_by_vpa
from vpanalyzer.render.formats import Grid, check_can_write, csv_text
from vpanalyzer.render.par_sheet import (
    About,
    comparison,
    game_page,
    game_sheets,
    index_page,
    sheets,
)
from vpanalyzer.render.streamed_tables import deals_table
from vpanalyzer.render.streams import stream_text
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.paytable import Paytable, slug
from vpanalyzer.rules.spelling import without_accents

if TYPE_CHECKING:
    from vpanalyzer.api.strategy import StrategyResult

SUMMARY = "summary.csv"
_LONGEST_FOLDER = 120  # bytes
_BAND_GAMES = (10**3, 10**4, 10**5, 10**6, 10**7)
# Made only when its file is written, so that many games take no more memory than one.
Content = Callable[[], bytes | Iterable[str]]


@dataclass(frozen=True)
class ReportFile:
    """A file that `report` wrote.

    Attributes:
        path: Where it is, starting with the report's folder.
    """

    path: str


def _as_played(game: Paytable, terms: MachineTerms) -> Paytable:
    """The game with its feature or its lines made part of it, and of its id."""
    scenario = make_scenario(game, **terms)
    if scenario.feature.name:
        return featured(game, terms)
    game, lines = featured(game, {**terms, "lines": None}), scenario.stake.lines
    return game.named_for_lines(lines).with_origin(lines=lines) if lines > 1 else game


def _with_letters_of_file(game: Paytable) -> Paytable:
    """An id keeps only Latin letters, and so is the same for `日本.toml` and `中国.toml`."""
    stem = Path(game.origin.file or "").stem
    if without_accents(stem).isascii() or not game.id.startswith(slug(stem)):
        return game
    words = re.findall(f"{ID_LETTER}+", unicodedata.normalize("NFC", printable(stem)).lower())
    return replace(game, id=("-".join(words) or slug(stem)) + game.id.removeprefix(slug(stem)))


def _clipped(id: str) -> str:
    return id.encode()[:_LONGEST_FOLDER].decode(errors="ignore")


def _with_own_folders(games: Iterable[Paytable]) -> list[Paytable]:
    """Each game once, under an id that no different game has, here or in the catalog."""
    built_in = {table.id: (family, table) for family, table in catalog.tables()}
    named: dict[str, Paytable] = {}
    for game in map(_with_letters_of_file, games):
        if game.id in built_in and game.id not in named:
            family, table = built_in[game.id]
            if family.paytable(table) != game:
                game = replace(game, id=f"{game.id}-edited")
        id, copy = _clipped(game.id), 1
        while named.get(id, game) != game:
            copy += 1
            id = f"{_clipped(game.id)}-{copy}"
        named[id] = replace(game, id=id)
    return list(named.values())


def _protect_sources(paths: Iterable[Path], games: Iterable[Paytable]) -> None:
    sources = [game.origin.file for game in games]
    for path in paths:
        output_files.refuse_overwriting(path, sources)


def _draft(files: Mapping[Path, Content], drafts: ExitStack, progress: Progress) -> None:
    """Write each beside its place. All take their names when `drafts` closes without an error."""
    for done, (path, make) in enumerate(files.items(), 1):
        content = make()
        chunks = [content] if isinstance(content, bytes) else output_files.encoded(content)
        with drafts.enter_context(output_files.writing(path)) as file:
            file.writelines(chunks)
        progress(done / len(files))


def _about(command: str) -> list[tuple[str, str]]:
    status = "Calculated from the paytable; not approved by any regulator or test laboratory"
    return [
        ("Made by", f"vpa {__version__}, {SIGNATURE}"),
        ("Command", command),
        ("Ties", "Equal holds go to the lower variance, then more cards held, then higher cards"),
        ("Status", status),
    ]


def _chart(game: Paytable) -> "StrategyResult | str":
    """The basic chart, or the reason that this game has none."""
    from vpanalyzer.api.strategy import strategy

    try:
        return strategy(game)
    except VpaError as error:
        return worded(error, in_shell)


def _check_forms(forms: Collection[str]) -> None:
    for form in sorted(forms):
        check_can_write(form)
    if "html" in forms:
        import_module("vpanalyzer.plots.drawing")  # fails now if matplotlib is missing


def _workbook(grids: Iterable[Grid], about: About) -> bytes:
    from vpanalyzer.render.workbooks import workbook

    return workbook(sheets(grids, about))


def _game_files(
    game: Paytable, wanted: Collection[str], confidence: float, lengths: list[int], command: str
) -> dict[str, Content]:
    _check_forms(wanted)
    sheet, about = cache(lambda: par_sheet(game, confidence, lengths)), _about(command)
    files: dict[str, Content] = {"rtp.csv": lambda: csv_text(rtp(game).records())}
    if "deals" in wanted:
        require_one_strategy(make_scenario(game).solve())
        files["deals.csv"] = lambda: stream_text(
            deals_table(deal_blocks(make_scenario(game).solve())), "csv"
        )
    if "html" in wanted:
        files["report.html"] = lambda: game_page(sheet(), _chart(game), about)
    if "xlsx" in wanted:
        remarks = [("Game", f"{game.name} ({game.id})"), *about]
        files["report.xlsx"] = lambda: _workbook(game_sheets(sheet()).values(), remarks)
    return files


def _summary_files(
    folder: Path,
    games: Callable[[], list[ComparedGame]],
    asked: Collection[str],
    ids: Collection[str],
    command: str,
) -> dict[Path, Content]:
    """The summary in each form that is `asked` for, or that an earlier report left."""

    def index() -> str:
        earlier = {path.parent.name for path in folder.glob("*/report.html")}
        return index_page(games(), earlier.union(ids if "html" in asked else ()), _about(command))

    def book() -> bytes:
        return _workbook([comparison(games())], _about(command))

    files: dict[Path, Content] = {folder / SUMMARY: lambda: csv_text(Listing(games()).records())}
    for path, make in ((folder / "index.html", index), (folder / "summary.xlsx", book)):
        form = path.suffix[1:]
        if form in asked or made_by_vpa(path):
            with located("" if form in asked else f"cannot update {path}"):
                _check_forms([form])
            files[path] = make
    return files


def _changed(earlier: Mapping[str, ComparedGame], games: Iterable[ComparedGame]) -> list[str]:
    def figures(game: ComparedGame) -> tuple[float, ...]:
        return game.coins, round(game.rtp, 12), round(game.variance or 0, 9)

    return [game.game for game in games if figures(earlier.get(game.game, game)) != figures(game)]


def _left_over(folder: Path) -> set[str]:
    """The forms, besides rtp.csv, that an earlier report left in a game's folder."""
    forms = {form for form in ("html", "xlsx") if made_by_vpa(folder / f"report.{form}")}
    return forms | {"deals" for _ in folder.glob("deals.csv")}


def _band_lengths(typed: Count | Iterable[Count]) -> list[int]:
    several = isinstance(typed, Iterable) and not isinstance(typed, str | bytes | Mapping)
    counts: Any = typed if several else [typed]
    what = hint(shell="games", python="band_games")
    return sorted({parse_count(count, what, 1, 10**9) for count in counts} or _BAND_GAMES)


def _folder(typed: object) -> Path:
    name = fspath(typed) if isinstance(typed, PathLike) else typed
    if not isinstance(name, str) or "\0" in name:
        raise VpaError(say("{dir=} must be a folder's name or path, not {}", quoted(typed)))
    try:
        return Path(name).expanduser()
    except RuntimeError:
        raise VpaError(f"cannot find the home folder in {quoted(name)}") from None


@takes_terms
def report(
    games: Game | Iterable[Game],
    *,
    all: bool = False,
    dir: str | PathLike[str] = "reports",
    deals: bool = False,
    html: bool = False,
    xlsx: bool = False,
    confidence: Number = 0.9,
    band_games: Count | Iterable[Count] = _BAND_GAMES,
    command: str = "vpanalyzer.report(), from Python",
    progress: Progress = no_progress,
    **terms: Unpack[MachineTerms],
) -> Listing[ReportFile]:
    """Write `summary.csv`, and a folder for each game with its `rtp.csv` and whatever is asked.

    The summary keeps the games of earlier reports in the folder. A game that is reported again
    replaces its row. A report that fails changes no file.

    Args:
        games: A game or several, each in any form that `load` takes.
        all: Add every game in the catalog. `games` may then be `[]`.
        dir: The folder to write in, made if missing. A game's files there are replaced.
        deals: Add `deals.csv`: the best hold, EV and weight of every class of deal.
        html: Add each game's PAR sheet as `report.html`, and `index.html` if the summary has
            several games. Needs the `report` extra.
        xlsx: Add the PAR sheet's tables as `report.xlsx`, and `summary.xlsx` if the summary has
            several games. Needs the `report` extra.
        confidence: The chance that a return falls in its band: 0.5 to 0.9999, or like "95%".
        band_games: The number of games played in each return band, from 1 to 1e9.
        coins: The bet to analyse. None keeps each game's own.
        lines: The lines that share each deal. They become part of the game's id.
        command: What pages and workbooks give as the command that made them.
        progress: Called with the share of the files written, from 0 to 1.

    Returns:
        A `ReportFile` for each file.
    """
    folder = _folder(dir)
    if not isinstance(command, str):
        raise VpaError(say("{command=} must be text, not {}", quoted(command)))
    level = float(parse_rate(confidence, "the confidence", open=True))
    if not 0.5 <= level <= 0.9999:
        raise VpaError("the confidence must be from 50% to 99.99%")
    lengths = _band_lengths(band_games)
    built_in = [catalog.CatalogId(game.id) for game in listed_games()] if all else []
    paytables = _with_own_folders(
        _as_played(game, terms) for game in load_each(games, terms.get("coins"), also=built_in)
    )
    scenarios = [make_scenario(game) for game in paytables]
    _protect_sources([folder / SUMMARY], paytables)
    earlier = earlier_games(folder / SUMMARY)
    solved = cache(lambda: summarize(scenarios))  # not until it must be, as it takes time
    ids = [game.id for game in paytables]
    changed = [] if earlier.keys().isdisjoint(ids) else _changed(earlier, solved())
    wanted = {form for form, is_on in {"deals": deals, "html": html, "xlsx": xlsx}.items() if is_on}
    game_files: dict[Path, Content] = {}
    for game in paytables:
        stale = _left_over(folder / game.id) - wanted if game.id in changed else set()
        with located(f"cannot update the files in {folder / game.id}" if stale else ""):
            own = _game_files(game, wanted | stale, level, lengths, command)
        game_files |= {folder / game.id / name: content for name, content in own.items()}

    def summary_files() -> dict[Path, Content]:
        before = earlier_games(folder / SUMMARY)

        def every_game() -> list[ComparedGame]:
            return list((before | {game.game: game for game in solved()}).values())

        asked = wanted if len(before.keys() | ids) > 1 else ()
        files = _summary_files(folder, every_game, asked, ids, command)
        _protect_sources(files, paytables)
        return files

    _protect_sources(game_files, paytables)
    for path in summary_files() | game_files:
        output_files.make_folder(path.parent)
        output_files.check_writable(path)
    notes = [f"{id} has changed since its last report, which this one replaces." for id in changed]
    notes += solved().notes
    with ExitStack() as drafts:
        _draft(game_files, drafts, progress)
        with output_files.locked(folder):  # another run may have added to the summary meanwhile
            summaries = summary_files()
            _draft(summaries, drafts, no_progress)
            drafts.close()
    return Listing(tuple(ReportFile(str(path)) for path in summaries | game_files), tuple(notes))
