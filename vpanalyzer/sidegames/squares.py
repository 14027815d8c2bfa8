"""Poker Squares: 25 cards placed one at a time, each row and column scored as a hand."""

import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import isnan
from os import PathLike

import numpy as np

from vpanalyzer.cards import CARD_NAMES, card_names, parse_cards, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located
from vpanalyzer.model.machine import machine_for, mean
from vpanalyzer.montecarlo.dealer import stream
from vpanalyzer.montecarlo.statistics import chosen_seed, standard_error
from vpanalyzer.montecarlo.workers import in_order, workers
from vpanalyzer.quantities import parse_count, plain_number
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.text_files import FileName, decode, is_file, read_small
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.paytable import Paytable, schedule_of
from vpanalyzer.sidegames.completions import completions
from vpanalyzer.sidegames.playouts import EMPTY, LINES, playouts_for

Grid = FileName | Iterable[str | Iterable[str | None] | None]
_HANDS = ("royal", "sf", "quads", "full house", "flush", "straight", "trips", "two pair", "pair")
# As Wikipedia gives them.
_SYSTEMS = {
    "american": (100, 75, 50, 25, 20, 15, 10, 5, 2),
    "british": (30, 30, 16, 10, 5, 12, 6, 3, 1),
}
_LINE_NAMES = (
    *(f"{kind} {number}" for kind in ("row", "column") for number in range(1, 6)),
    *("diagonal down", "diagonal up"),
)
_BLANK = r"[-._?*]+|[xX]{1,2}"
_USUAL_SAMPLES = 1000
_MOST_SAMPLES = 1_000_000


@dataclass(frozen=True)
class ScoredLine:
    line: str
    cards: tuple[str, ...]
    row: str  # for an unfinished line, what it makes whatever comes
    points: float
    expected: float  # if its other cards came at random from the rest of a full deck


@dataclass(frozen=True)
class SquaresScore(Result):
    _listed = "lines"
    _repeated = ("score",)
    points: str
    grid: tuple[str | None, ...]
    score: float
    finished: bool
    lines: tuple[ScoredLine, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Placement:
    row: int
    column: int
    score: float  # the mean final score of the play-outs
    std_error: float
    behind: float
    behind_error: float  # smaller than the two scores' errors suggest, since they share cards


@dataclass(frozen=True)
class SquaresAdvice(Result):
    _listed = "cells"
    _repeated = ("samples", "seed")
    points: str
    grid: tuple[str | None, ...]
    card: str
    samples: int
    seed: int
    cells: tuple[Placement, ...]  # best first
    notes: tuple[str, ...]


@dataclass(frozen=True)
class SquaresSimulation(Result):
    points: str
    games: int
    samples: int
    seed: int
    mean: float
    std_error: float
    scores: tuple[float, ...]
    notes: tuple[str, ...]


def _points(points: Game) -> Paytable:
    name = points.strip().lower() if isinstance(points, str) else ""
    if name not in _SYSTEMS:
        with located("the points are not american, british or a paytable"):
            return load(points)
    pays = dict(zip(_HANDS, _SYSTEMS[name], strict=True))
    return load({"name": f"{name.title()} points", "pays": pays})


def _names_a_file(text: str) -> bool:
    """Even a missing one: by its extension, or as one word that is too short for 25 cells."""
    return is_file(text) or bool(re.search(r"\.(?:txt|csv|tsv)$|^\S{1,24}$", text))


def _cells_text(cells: object) -> str:
    if isinstance(cells, Iterable) and not isinstance(cells, str):
        return " ".join(map(_cells_text, cells))
    # pandas holds NaN where a cell is empty.
    is_free = not cells or (isinstance(cells, float) and isnan(cells))
    return "." if is_free else str(cells)


def _grid_text(typed: Grid) -> str:
    if isinstance(typed, str) and not _names_a_file(typed):
        return typed
    if isinstance(typed, str | PathLike):
        return decode(read_small(typed, "grid"))
    rows = [_cells_text(item) for item in typed]
    return (" " if len(rows) == 25 else "\n").join(rows)


def _row_cells(row: str) -> list[int]:
    # A spreadsheet leaves a free cell empty between its separators.
    parts = re.split(r"[,;\t]", row)
    words = [word for part in parts for word in part.split() or ["."] * (len(parts) == 5)]
    return [
        card
        for word in words
        for card in ([EMPTY] if re.fullmatch(_BLANK, word) else read_cards(word))
    ]


def _parse_grid(typed: Grid, jokers: int, extra: str = "") -> tuple[Array, list[int]]:
    """The 25 cells, and any `extra` cards, all from one deck."""
    lines = (line.partition("#")[0] for line in re.split(r"[\n/]", _grid_text(typed)))
    rows = [line.replace("|", " ") for line in lines if line.strip(" ")]
    cells = []
    for number, row in enumerate(rows, 1):
        with located(f"grid row {number}"):
            found = _row_cells(row)
            if len(rows) > 1 and len(found) != 5:
                raise VpaError(f"a row has 5 cells, not {len(found)}; write . for a free one")
        cells += found
    if len(cells) != 25:
        raise VpaError(
            f"a grid has 25 cells, not {len(cells)}; write . for a free one, / between rows"
        )
    grid = np.array(cells)
    placed = int((grid != EMPTY).sum())
    cards = parse_cards([*card_names(grid[grid != EMPTY]), *card_names(read_cards(extra))], jokers)
    grid[grid != EMPTY] = cards[:placed]
    return grid, cards[placed:]


def _names(grid: Array) -> tuple[str | None, ...]:
    return tuple(None if card == EMPTY else CARD_NAMES[card] for card in grid)


def _scored(grid: Array, game: Paytable, diagonals: bool) -> SquaresScore:
    machine = machine_for(schedule_of(game))
    lines, total = [], []
    for name, cells in zip(_LINE_NAMES, LINES[: 12 if diagonals else 10], strict=False):
        cards = [card for card in grid[cells].tolist() if card != EMPTY]
        counts = completions(machine, cards)
        row = min(np.flatnonzero(counts)[::-1].tolist(), key=machine.pays.__getitem__)
        total.append(machine.pays[row])
        expected = float(mean(counts, machine.pays))
        lines.append(
            ScoredLine(
                name, card_names(cards), machine.rows[row], plain_number(total[-1]), expected
            )
        )
    score = plain_number(Fraction(sum(total)))
    return SquaresScore(game.name, _names(grid), score, EMPTY not in grid, tuple(lines), game.notes)


def squares_score(
    grid: Grid, *, points: Game = "american", diagonals: bool = False
) -> SquaresScore:
    """Score a grid, finished or not: five rows of five cards, with . or None for a free cell."""
    game = _points(points)
    return _scored(_parse_grid(grid, game.jokers)[0], game, diagonals)


def _error(scores: Array) -> float:
    return standard_error(float(scores.sum()), float((scores**2).sum()), len(scores))


def squares_advise(
    grid: Grid,
    *,
    card: str,
    points: Game = "american",
    diagonals: bool = False,
    samples: int = _USUAL_SAMPLES,
    seed: int | None = None,
) -> SquaresAdvice:
    """Every free cell for `card`, ranked by the mean score of `samples` play-outs."""
    game, seed = _points(points), chosen_seed(seed)
    samples = parse_count(samples, "samples", 2, _MOST_SAMPLES)
    cells, cards = _parse_grid(grid, game.jokers, card)
    if len(cards) != 1:
        raise VpaError(f"give one card to place, not {len(cards)}")
    if EMPTY not in cells:
        raise VpaError("the grid is full; `vpa squares score` scores it")
    scores = playouts_for(game, diagonals).scores_by_cell(cells, cards[0], samples, stream(seed, 0))
    best = scores[scores.mean(axis=1).argmax()]
    ranked = [
        Placement(
            cell // 5 + 1,
            cell % 5 + 1,
            float(own.mean()),
            _error(own),
            float((best - own).mean()),
            _error(best - own),
        )
        for cell, own in zip(np.flatnonzero(cells == EMPTY).tolist(), scores, strict=True)
    ]
    ranked.sort(key=lambda placement: -placement.score)
    return SquaresAdvice(
        game.name, _names(cells), CARD_NAMES[cards[0]], samples, seed, tuple(ranked), game.notes
    )


def _play_game(game: Paytable, diagonals: bool, samples: int, seed: int, number: int) -> float:
    rng, playouts = stream(seed, number), playouts_for(game, diagonals)
    grid = np.full(25, EMPTY)
    for card in rng.permutation(52 + game.jokers)[:25].tolist():
        scores = playouts.scores_by_cell(grid, card, samples, rng)
        grid[np.flatnonzero(grid == EMPTY)[scores.sum(axis=1).argmax()]] = card
    return _scored(grid, game, diagonals).score


def squares_simulate(
    *,
    games: int = 20,
    points: Game = "american",
    diagonals: bool = False,
    samples: int = _USUAL_SAMPLES,
    seed: int | None = None,
    jobs: int = 1,
    progress: Progress = no_progress,
) -> SquaresSimulation:
    """The advisor's mean score over seeded games, whatever the number of `jobs`."""
    game, seed = _points(points), chosen_seed(seed)
    games, samples = (
        parse_count(games, "games", 2),
        parse_count(samples, "samples", 2, _MOST_SAMPLES),
    )
    plays = (partial(_play_game, game, diagonals, samples, seed, number) for number in range(games))
    scores = []
    with (
        workers(parse_count(jobs, "jobs", 1, 1024), None) as pool,
        closing(in_order(plays, *pool)) as played,
    ):
        for score in played:
            scores.append(score)
            progress(len(scores) / games)
    error = _error(np.array(scores))
    return SquaresSimulation(
        game.name, games, samples, seed, float(np.mean(scores)), error, tuple(scores), game.notes
    )
