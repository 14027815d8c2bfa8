"""The ways in which a round's lines draw their cards after the hold.

In each, any one line is a fair draw. So a way changes the risk, but not the return or the holds.
"""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import Caveat, VpaError, quoted
from vpanalyzer.montecarlo import dealer

_MOST_ROWS = 9  # which a pack can fill after the deal
_MOST_PAYLINES = 20


class OwnPacks(NamedTuple):
    """Ordinary multi-play: each line draws from its own copy of the pack."""

    lines: int

    def drawn(self, rng: np.random.Generator, deck_size: int, dealt: list[Array]) -> list[Array]:
        """For ascending deals, the card that waits behind each position, line after line."""
        return dealer.replacements(rng, deck_size, dealer.for_each_line(dealt, self.lines))


@dataclass(frozen=True)
class CardGrid:
    """Rows of five cells. A held card fills its column, and one pack fills every other cell.

    Attributes:
        rows: A capital letter for each row, from the top, such as "TMB". The deal shows in the
            middle one.
        paylines: The row that each line takes in each column, such as ["MMMMM", "TMBMT"]. Fewer
            lines play the first ones.
    """

    _public = ("rows", "paylines")

    rows: str
    paylines: Sequence[str]
    unconfirmed: tuple[str, ...] = ()  # paylines, which a result names if it rests on them

    def __post_init__(self) -> None:
        rows, typed = self.rows, self.paylines
        if not (isinstance(rows, str) and rows.isupper() and len(set(rows)) == len(rows)):
            raise VpaError(f'rows has a capital letter for each, like "TMB", not {quoted(rows)}')
        if not (typed and isinstance(typed, list | tuple)):
            raise VpaError(f'paylines is a list, like: paylines = ["{rows[0] * 5}"]')
        if len(rows) > _MOST_ROWS or len(typed) > _MOST_PAYLINES:
            raise VpaError(f"a grid has at most {_MOST_ROWS} rows and {_MOST_PAYLINES} paylines")
        paylines = tuple(str(line).upper() for line in typed)
        for line in paylines:
            if len(line) != 5 or not set(line) <= set(rows):
                raise VpaError(
                    "a payline is five letters, for the row that it takes in each column "
                    f"({', '.join(rows)}, from the top), not {quoted(line)}"
                )
            if paylines.count(line) > 1:
                raise VpaError(f"paylines lists {line} twice")
        object.__setattr__(self, "paylines", paylines)  # as a tuple, which can be hashed

    @property
    def lines(self) -> int:
        return len(self.paylines)

    @property
    def paths(self) -> Array:
        """(lines, 5): the number of the row that each line takes in each column."""
        return np.array([[self.rows.index(row) for row in line] for line in self.paylines])

    def drawn(self, rng: np.random.Generator, deck_size: int, dealt: list[Array]) -> list[Array]:
        cells = np.array(dealer.replacements(rng, deck_size, dealt, len(self.rows)))
        return list(cells[5 * self.paths.T + np.arange(5)[:, None]].reshape(5, -1))

    def doubts(self, what_rests: str) -> tuple[str, ...]:
        doubted = ", ".join(line for line in self.paylines if line in self.unconfirmed)
        return (Caveat(f"{what_rests} on unconfirmed paylines: {doubted}."),) if doubted else ()


Drawing = OwnPacks | CardGrid
