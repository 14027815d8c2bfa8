"""Poker Squares: 25 cards placed one at a time, each row and column scored as a hand."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal, get_args

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.cards import CARD_NAMES, JOKER, card_names
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, command, located, say
from vpanalyzer.machine import machine_for, mean
from vpanalyzer.montecarlo.dealer import stream
from vpanalyzer.montecarlo.statistics import chosen_seed, standard_error
from vpanalyzer.montecarlo.workers import parse_crew
from vpanalyzer.quantities import Count, parse_count, plain_number
from vpanalyzer.readers import data_file
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.sidegames.affinity import completions
from vpanalyzer.sidegames.squares import grids
from vpanalyzer.sidegames.squares.playouts import playouts_for

PointSystem = Literal["american", "british"]

_USUAL_SAMPLES = 1000
_MOST_SAMPLES = 1_000_000
_MOST_GAMES = 100_000
_MOST_SAMPLES_IN_ALL = 100_000_000


@dataclass(frozen=True)
class ScoredLine:
    """One row, column or diagonal of a grid.

    Attributes:
        line: Its name, such as "row 1", "column 5", "diagonal down" or "diagonal up".
        cards: The cards in it.
        row: The hand that it makes. An unfinished line makes the least that it is sure to make.
        points: The points for that hand.
        expected: Its mean points if its other cards came at random from the rest of a full deck,
            which includes the cards in other lines.
    """

    line: str
    cards: tuple[str, ...]
    row: str
    points: float
    expected: float


@dataclass(frozen=True)
class SquaresScore(Result):
    """The score of a grid, as `squares_score` returns it.

    Attributes:
        points: The name of the system of points.
        grid: The 25 cells, row by row, with None for a free one.
        score: The sum of the lines' points.
        finished: Whether every cell has a card.
        lines: The rows, then the columns, then the diagonals if they count.
        notes: What was assumed or changed in reading the points.
    """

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
    """One free cell, and how games end with the card placed there.

    Attributes:
        row: The cell's row, from 1 at the top.
        column: The cell's column, from 1 at the left.
        score: The mean final score of the play-outs.
        std_error: The standard error of `score`.
        behind: How far `score` is below the best cell's.
        behind_error: The standard error of `behind`. It is smaller than the two scores' errors
            suggest, because every cell is played out on the same cards.
    """

    row: int
    column: int
    score: float
    std_error: float
    behind: float
    behind_error: float


@dataclass(frozen=True)
class SquaresAdvice(Result):
    """Where to put a card, as `squares_advise` returns it.

    Attributes:
        points: The name of the system of points.
        grid: The 25 cells before the card is placed, row by row, with None for a free one.
        card: The card to place.
        samples: The number of play-outs for each cell.
        seed: The seed that repeats this result.
        cells: Every free cell, best first.
        notes: What was assumed or changed in reading the points.
    """

    _listed = "cells"
    _repeated = ("samples", "seed")
    points: str
    grid: tuple[str | None, ...]
    card: str
    samples: int
    seed: int
    cells: tuple[Placement, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class SquaresSimulation(Result):
    """The advisor's scores over whole games, as `squares_simulate` returns them.

    Attributes:
        points: The name of the system of points.
        games: The number of games played.
        samples: The number of play-outs for each cell, at each turn.
        seed: The seed that repeats this result.
        mean: The mean final score.
        std_error: The standard error of `mean`.
        scores: Each game's final score, in order.
        notes: What was assumed or changed in reading the points.
    """

    points: str
    games: int
    samples: int
    seed: int
    mean: float
    std_error: float
    scores: tuple[float, ...]
    notes: tuple[str, ...]


def _points(points: PointSystem | Game) -> Paytable:
    name = points.strip().lower() if isinstance(points, str) else ""
    if name in get_args(PointSystem):
        return load(data_file(f"sidegames/{name}"))
    with located("the points are not american, british or a paytable"):
        game = load(points)
    game.refuse_feature("a line of Poker Squares has only its five cards")
    game.refuse_fifth_ace()
    if game.schedule.kinds_key.has_kicker_cards:
        raise VpaError(
            "Poker Squares cannot score a row that names its kicker's suit, "
            "nor a natural row with a kicker"
        )
    return game


def _scored(grid: Array, game: Paytable, diagonals: bool) -> SquaresScore:
    machine = machine_for(game.schedule)
    lines, total = [], Fraction(0)
    for name, cells in grids.scored_lines(diagonals=diagonals).items():
        cards = [card for card in grid[cells].tolist() if card != grids.EMPTY]
        counts = completions(machine, cards)
        lowest_hand_first = reversed(np.flatnonzero(counts).tolist())
        assured = min(lowest_hand_first, key=machine.pays.__getitem__)
        total += machine.pays[assured]
        lines.append(
            ScoredLine(
                line=name,
                cards=card_names(cards),
                row=machine.rows[assured],
                points=plain_number(machine.pays[assured]),
                expected=float(mean(counts, machine.pays)),
            )
        )
    return SquaresScore(
        points=game.name,
        grid=grids.cell_names(grid),
        score=plain_number(total),
        finished=grids.EMPTY not in grid,
        lines=tuple(lines),
        notes=game.notes,
    )


@checked
def squares_score(
    grid: grids.Grid, *, points: PointSystem | Game = "american", diagonals: bool = False
) -> SquaresScore:
    """Score a Poker Squares grid, finished or not.

    Args:
        grid: Five rows of five cells. Give text, with "." for a free cell and "/" or a new line
            between rows; or a file of such text; or five lists, or one of 25, with None for a
            free cell.
        points: "american", "british", or any game, whose pays per coin are then the points.
        diagonals: Whether the two diagonals score too.

    >>> squares_score("As Ks Qs Js Ts / Ah . . . ." + " / . . . . ." * 3).score
    102
    """
    game = _points(points)
    cells, _ = grids.parse_grid(grid, game.jokers)
    return _scored(cells, game, diagonals)


def _error(scores: Array) -> float:
    return standard_error(float(scores.sum()), float((scores**2).sum()), len(scores))


def _placement(cell: int, scores: Array, best_scores: Array) -> Placement:
    row, column = divmod(cell, grids.SIDE)
    shortfalls = best_scores - scores
    return Placement(
        row=row + 1,
        column=column + 1,
        score=float(scores.mean()),
        std_error=_error(scores),
        behind=float(shortfalls.mean()),
        behind_error=_error(shortfalls),
    )


@checked
def squares_advise(
    grid: grids.Grid,
    *,
    card: str,
    points: PointSystem | Game = "american",
    diagonals: bool = False,
    samples: Count = _USUAL_SAMPLES,
    seed: Count | None = None,
) -> SquaresAdvice:
    """Rank every free cell for a card, by playing the game out many times from each.

    The play-outs follow a quick greedy rule, so taking this advice at every turn scores somewhat
    more than they do.

    Args:
        grid: The grid so far, in any form that `squares_score` takes.
        card: The card to place, such as "7h".
        points: "american", "british", or any game, whose pays per coin are then the points.
        diagonals: Whether the two diagonals score too.
        samples: The number of play-outs for each cell, from 2 to 1,000,000.

    >>> grid = "As Ks Qs Js ." + " / . . . . ." * 4
    >>> best = squares_advise(grid, card="Ts", samples=100, seed=1).cells[0]
    >>> best.row, best.column
    (1, 5)
    """
    game, seed = _points(points), chosen_seed(seed)
    samples = parse_count(samples, "samples", 2, _MOST_SAMPLES)
    cells, cards = grids.parse_grid(grid, game.jokers, card)
    if len(cards) != 1:
        raise VpaError(f"give one card to place, not {len(cards)}")
    if grids.EMPTY not in cells:
        raise VpaError(say("the grid is full; {} scores it", command("squares score")))
    scores = playouts_for(game, diagonals).scores_by_cell(cells, cards[0], samples, stream(seed, 0))
    best_scores = scores[scores.mean(axis=1).argmax()]
    placements = [
        _placement(cell, own_scores, best_scores)
        for cell, own_scores in zip(grids.free_cells(cells).tolist(), scores, strict=True)
    ]
    return SquaresAdvice(
        points=game.name,
        grid=grids.cell_names(cells),
        card=CARD_NAMES[cards[0]],
        samples=samples,
        seed=seed,
        cells=tuple(sorted(placements, key=lambda placement: -placement.score)),
        notes=game.notes,
    )


def _play_game(game: Paytable, diagonals: bool, samples: int, seed: int, number: int) -> float:
    rng, playouts = stream(seed, number), playouts_for(game, diagonals)
    grid = np.full(grids.CELL_COUNT, grids.EMPTY)
    for card in rng.permutation(JOKER + game.jokers)[: grids.CELL_COUNT].tolist():
        scores = playouts.scores_by_cell(grid, card, samples, rng)
        grid[grids.free_cells(grid)[scores.sum(axis=1).argmax()]] = card
    return _scored(grid, game, diagonals).score


@checked
def squares_simulate(
    *,
    games: Count = 20,
    points: PointSystem | Game = "american",
    diagonals: bool = False,
    samples: Count = _USUAL_SAMPLES,
    seed: Count | None = None,
    jobs: Count = 1,
    progress: Progress = no_progress,
) -> SquaresSimulation:
    """Play whole games of Poker Squares, placing every card as `squares_advise` would.

    Args:
        games: The number of games, from 2 to 100,000. Times `samples`, it is at most 1e8.
        points: "american", "british", or any game, whose pays per coin are then the points.
        diagonals: Whether the two diagonals score too.
        samples: The number of play-outs for each cell at each turn, from 2 to 1,000,000.
        jobs: The number of processes to play on. It does not change the result.

    >>> len(squares_simulate(games=2, samples=10, seed=1).scores)
    2
    """
    game, seed = _points(points), chosen_seed(seed)
    games = parse_count(games, "games", 2, _MOST_GAMES)
    samples = parse_count(samples, "samples", 2, _MOST_SAMPLES)
    if games * samples > _MOST_SAMPLES_IN_ALL:
        raise VpaError(f"games times samples must be at most {_MOST_SAMPLES_IN_ALL:,}")
    plays = (partial(_play_game, game, diagonals, samples, seed, number) for number in range(games))
    scores = []
    with parse_crew(jobs).hired(games) as pool:
        for score in pool.in_order(plays):
            scores.append(score)
            progress(len(scores) / games)
    return SquaresSimulation(
        points=game.name,
        games=games,
        samples=samples,
        seed=seed,
        mean=float(np.mean(scores)),
        std_error=_error(np.array(scores)),
        scores=tuple(scores),
        notes=game.notes,
    )
