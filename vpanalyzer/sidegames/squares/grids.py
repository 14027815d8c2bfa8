"""The Poker Squares grid: its cells and lines, and reading one as people write it.

Inside the package a grid is (25,) ints, row by row: a card, or EMPTY for a free cell.
"""

import re
from collections.abc import Iterable
from math import isnan
from os import PathLike

import numpy as np

from vpanalyzer.cards import CARD_NAMES, Pack, card_names, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.readers.text_files import FileName, decode, is_file, read_small

Grid = FileName | Iterable[str | Iterable[str | None] | None]

SIDE = 5
CELL_COUNT = SIDE * SIDE
EMPTY = -1
_BLANK = r"[-._?*]+|[xX]{1,2}"


def scored_lines(*, diagonals: bool) -> dict[str, Array]:
    """The name and the five cells of each line: rows, then columns, then any diagonals."""
    cells = np.arange(CELL_COUNT).reshape(SIDE, SIDE)
    lines = {f"row {number}": row for number, row in enumerate(cells, 1)}
    lines |= {f"column {number}": column for number, column in enumerate(cells.T, 1)}
    if diagonals:
        lines |= {"diagonal down": cells.diagonal(), "diagonal up": np.fliplr(cells).diagonal()}
    return lines


def free_cells(grid: Array) -> Array:
    return np.flatnonzero(grid == EMPTY)


def cell_names(grid: Array) -> tuple[str | None, ...]:
    return tuple(None if card == EMPTY else CARD_NAMES[card] for card in grid)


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
    if not isinstance(typed, Iterable) or isinstance(typed, bytes | bytearray):
        raise VpaError(f"a grid is text, a file, or a list of rows or cells, not {quoted(typed)}")
    rows = [_cells_text(item) for item in typed]
    return (" " if len(rows) == CELL_COUNT else "\n").join(rows)


def _row_cells(row: str) -> list[int]:
    parts = re.split(r"[,;\t]", row)
    cells = []
    for part in parts:
        # A spreadsheet leaves a free cell empty between its separators.
        if len(parts) == SIDE and not part.strip():
            cells.append(EMPTY)
        for word in part.split():
            cells += [EMPTY] if re.fullmatch(_BLANK, word) else read_cards(word)
    return cells


def parse_grid(typed: Grid, jokers: int, extra: str = "") -> tuple[Array, list[int]]:
    """The grid, and any `extra` cards, all from one deck."""
    lines = (line.partition("#")[0] for line in re.split(r"[\n/]", _grid_text(typed)))
    rows = [line.replace("|", " ") for line in lines if line.strip(" ")]
    cells = []
    for number, row in enumerate(rows, 1):
        with located(f"grid row {number}"):
            found = _row_cells(row)
            if len(rows) > 1 and len(found) != SIDE:
                raise VpaError(f"a row has 5 cells, not {len(found)}; write . for a free one")
        cells += found
    if len(cells) != CELL_COUNT:
        raise VpaError(
            f"a grid has 25 cells, not {len(cells)}; write . for a free one, / between rows"
        )
    grid = np.array(cells)
    placed = card_names(grid[grid != EMPTY])
    # Reading them all together finds any repeats, and tells two jokers apart.
    cards = Pack(jokers).parse([*placed, *card_names(read_cards(extra))])
    grid[grid != EMPTY] = cards[: len(placed)]
    return grid, cards[len(placed) :]
