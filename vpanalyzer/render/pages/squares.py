"""Poker Squares: a score, advice on a move, and the advisor's record."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from vpanalyzer.quantities import decimal_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import PageStyle

if TYPE_CHECKING:
    from vpanalyzer.sidegames.squares.squares import SquaresAdvice, SquaresScore, SquaresSimulation


def _picture(grid: Sequence[str | None], style: PageStyle, marks: Mapping[int, str]) -> Grid:
    cells = [
        marks.get(at) or (style.cards([card]) if card else ".") for at, card in enumerate(grid)
    ]
    return Grid(
        ["", *"12345"], [[str(row + 1), *cells[5 * row : 5 * row + 5]] for row in range(5)], ">"
    )


def score_page(result: "SquaresScore", style: PageStyle) -> Page:
    width = 4 if result.finished else 5
    rows = [
        [
            line.line,
            style.cards(line.cards),
            line.row,
            decimal_text(line.points),
            f"{line.expected:.2f}",
        ][:width]
        for line in result.lines
    ]
    so_far = "" if result.finished else " so far"
    total = f"Score{so_far}: {decimal_text(result.score)} ({result.points})"
    header = ["Line", "Cards", "Makes", "Points", "If filled at random"][:width]
    page: Page = [Grid(header, rows, "<<<>"), total]
    if not result.finished:
        page.append("Each line is filled as if alone: the cards in other lines may come again.")
    return page


def advice_page(result: "SquaresAdvice", style: PageStyle) -> Page:
    best, card = result.cells[0], style.cards([result.card])
    rows = [
        [
            str(cell.row),
            str(cell.column),
            f"{cell.score:.2f} ± {cell.std_error:.2f}",
            "best" if cell is best else f"{cell.behind:.2f} ± {cell.behind_error:.2f}",
        ]
        for cell in result.cells
    ]
    return [
        f"Put {card} in row {best.row}, column {best.column}.",
        _picture(result.grid, style, {5 * best.row + best.column - 6: f"[{card}]"}),
        Grid(["Row", "Column", "Final score", "Behind"], rows, ">"),
        f"{result.points}; {result.samples:,} play-outs each, seed {result.seed}.\n"
        "Each ± is one standard error.",
    ]


def simulation_page(result: "SquaresSimulation") -> Page:
    figures = facts(
        ("Mean score", f"{result.mean:.2f} ± {result.std_error:.2f} (one standard error)"),
        ("Range", f"{decimal_text(min(result.scores))} to {decimal_text(max(result.scores))}"),
        ("Games", f"{result.games:,}, {result.points}"),
        ("Play-outs", f"{result.samples:,} for each cell"),
        ("Seed", str(result.seed)),
    )
    return [figures]
