"""What progressive meters add to one round.

A meter's rise over its row's base pay is paid once, however many of its lines hit it, and no
feature multiplies it. Once the deal and the hold are known the lines are independent, so the chance
that a meter is missed is a product over its lines.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable


class Meter(NamedTuple):
    rows: tuple[str, ...]  # its own, and then any in which a feature keeps its dealt hands apart
    rise: Fraction  # per coin of one line's plain bet, like a pay
    line: int | None = None  # in a bank with a meter for each line; None if the lines share it


Hits = frozenset[Meter]
NO_HITS: Hits = frozenset()
Part = TypeVar("Part")


def subsets(meters: Sequence[Meter]) -> Iterator[Hits]:
    """The smaller ones first."""
    for size in range(len(meters) + 1):
        yield from map(frozenset, combinations(meters, size))


def exactly(within: Mapping[Hits, Part], less: Callable[[Part, Part], Part]) -> dict[Hits, Part]:
    """From the rounds that hit no meter outside each set to those that hit just that set.

    This is inclusion-exclusion, a meter at a time.
    """
    found = dict(within)
    for meter in sorted(NO_HITS.union(*found), key=repr):
        for hits in (each for each in found if meter in each):
            found[hits] = less(found[hits], found[hits - {meter}])
    return found


def mean_rise(meters: Iterable[Meter], lines: int) -> Fraction:
    """What a row's meters add to its pay on an average line."""
    return sum((each.rise / (1 if each.line is None else lines) for each in meters), Fraction(0))


class MeteredRow(NamedTuple):
    """A row with its one meter, or its bank."""

    places: tuple[int, ...]  # those of `Meter.rows` that the machine has
    rise: Fraction  # for a bank, the mean over the lines
    is_shared: bool  # by several lines


class RoundMeters:
    def __init__(self, meters: Sequence[Meter], rows: Sequence[str], lines: int) -> None:
        """`rows` names the row of each way in which a line can end."""
        self.each, self.lines, self._rows = tuple(meters), lines, rows
        by_row: dict[tuple[str, ...], list[Meter]] = {}
        for meter in meters:
            by_row.setdefault(meter.rows, []).append(meter)
        self.rows = tuple(
            MeteredRow(
                tuple(at for at, row in enumerate(rows) if row in names),
                mean_rise(own, lines),
                is_shared=own[0].line is None and lines > 1,
            )
            for names, own in by_row.items()
        )
        self.shared = tuple(row for row in self.rows if row.is_shared and row.rise)
        # For each row, what a line gets over the base pay if no other line hits it.
        self.rises = [Fraction(0)] * len(rows)
        for row in self.rows:
            for place in row.places:
                self.rises[place] = row.rise

    def __bool__(self) -> bool:
        return bool(self.each)

    def over(self, places: Iterable[int]) -> "RoundMeters":
        """The same for ways of ending that are in those rows."""
        return RoundMeters(self.each, [self._rows[place] for place in places], self.lines)

    def row_named(self, name: str) -> MeteredRow:
        return next(row for row in self.rows if self._rows.index(name) in row.places)

    def on_row(self, row: int) -> Hits:
        return frozenset(meter for meter in self.each if self._rows[row] in meter.rows)

    def repeats(self, chance: Any) -> Any:
        """A line's chance of a row, less its share of the chance that any line makes it."""
        return chance - (1 - (1 - chance) ** self.lines) / self.lines

    def overlap(self, chances: Sequence[Any] | Array) -> Any:
        """From a line's chance of each row: what `rises` overstate, since lines share a meter."""
        number: Any = Fraction if isinstance(chances[0], Fraction) else float
        return sum(
            number(row.rise) * self.repeats(sum(chances[at] for at in row.places))
            for row in self.shared
        )

    def overlaps_of_holds(self, table: DrawTable) -> Iterator[Array | float]:
        """The same for every hold, in the blocks of `table.hold_totals`."""
        if not self.shared:
            yield from repeat(0.0)
        draws = np.array(table.deck.draws)[:, None]
        marks = [np.isin(range(len(self._rows)), row.places).astype(float) for row in self.shared]
        for blocks in zip(*map(table.hold_totals, marks), strict=True):
            # Powers are slow, and most holds cannot make the row.
            some = (np.piecewise(hits / draws, [hits > 0], [self.repeats]) for _, hits in blocks)
            yield sum(float(row.rise) * each for row, each in zip(self.shared, some, strict=True))

    @cached_property
    def _hits(self) -> dict[Meter, Array]:
        """For each meter, (lines, rows): whether that line hits it by ending in that row."""
        return {
            meter: np.outer(
                [meter.line in (None, line) for line in range(self.lines)],
                [row in meter.rows for row in self._rows],
            )
            for meter in self.each
        }

    def missing(self, meters: Collection[Meter]) -> dict[tuple[bool, ...], int]:
        """For each set of rows, how many lines miss all these meters just if they end in it."""
        hits = np.zeros((self.lines, len(self._rows)), np.bool_)
        for meter in meters:
            hits |= self._hits[meter]
        return dict(sorted(Counter(map(tuple, (~hits).tolist())).items()))

    def _chance_missed(self, draws: Array, *meters: Meter) -> Array:
        chances = [(draws @ rows) ** lines for rows, lines in self.missing(meters).items()]
        return np.asarray(np.prod(chances, axis=0))

    def paid(self, rows: Array) -> Array:
        """What they add to each round, given the row of each line: (lines, rounds)."""
        lines, paid = np.arange(self.lines)[:, None], np.zeros(rows.shape[1])
        for meter, hits in self._hits.items():
            paid += float(meter.rise) * hits[lines, rows].any(axis=0)
        return paid

    # The rest take a row of `draws` for each sort of deal, with a line's chance of each row.

    def mean(self, draws: Array) -> Array:
        """Of what they add to the round."""
        return np.asarray(
            self.lines * (draws @ np.array(self.rises, float) - self.overlap(draws.T))
        )

    def mean_square(self, draws: Array) -> Array:
        total = np.zeros(len(draws))
        missed = {meter: self._chance_missed(draws, meter) for meter in self.each}
        for one, other in product(self.each, repeat=2):
            both = 1 - missed[one] - missed[other] + self._chance_missed(draws, one, other)
            total += float(one.rise * other.rise) * both
        return total

    def mean_times(self, draws: Array, pays: Array) -> Array:
        """The mean of what they add, times the pay of a line picked at random."""
        total, mean_pay = np.zeros(len(draws)), draws @ pays
        for meter in self.each:
            own = self.lines if meter.line is None else 1
            misses = draws * [row not in meter.rows for row in self._rows]
            chance = misses.sum(axis=1)
            on_own_line = mean_pay - misses @ pays * chance ** (own - 1)
            on_another = mean_pay * (1 - chance**own)
            total += float(meter.rise) * (own * on_own_line + (self.lines - own) * on_another)
        return total / self.lines


NO_METERS = RoundMeters((), (), 1)
