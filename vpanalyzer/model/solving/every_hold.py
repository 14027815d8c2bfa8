"""The values of all 32 holds of many hands at once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np

from vpanalyzer.combinatorics import Array, held_flags
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.draws import BLOCK, DrawTable
from vpanalyzer.engine.solver import PLACE_IN_PREFERENCE
from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import require_five_card_draw
from vpanalyzer.model.meters import RoundMeters
from vpanalyzer.model.solving.best_plays import PlayBlock, coded_values
from vpanalyzer.model.solving.hand_values import standard_holds
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import whole_numbers

_HANDS_LISTED = 1 << 10  # at a time; each becomes 32 lines
_PLACE_VALUES = 5 ** np.arange(5)  # an order of five cards is numbered as five digits in base 5


def require_every_hold(solution: Solution) -> None:
    title = solution.feature.title
    require_five_card_draw(
        solution.feature, "does not deal five cards, so it has no 32 holds to list"
    )
    if not solution.is_exact:
        raise VpaError(
            f"in {title} all 32 holds are priced only one hand at a time; "
            "for many hands, ask for just the best hold"
        )


def class_means(table: DrawTable, values: Sequence[Fraction], deals: Array | None = None) -> Array:
    """The mean value of each hold: a row for each of `deals` (all by default), in standard form.

    Whole numbers are divided last, so each float is the nearest to the truth, and ties are equal.
    """
    whole, unit = whole_numbers(values)
    whole = [value * unit.numerator for value in whole]
    divisors = [draws * unit.denominator for draws in table.deck.draws]
    exact = table.exact(whole)
    # numpy divides as floats, which hold 53 bits. Python's own integers have no such limit.
    if max(*map(abs, whole), unit.denominator) * max(table.deck.draws) >= 2**53:
        exact = exact.astype(object)
    divisor_row = np.array(divisors, exact.dtype)
    means = np.empty((table.deals.count if deals is None else len(deals), HOLDS))
    for block, totals in table.hold_totals(exact, deals):
        np.divide(totals.T, divisor_row, out=means[block], casting="unsafe")
    return means


def hold_values(
    means_of: Callable[[Sequence[Fraction]], Array], values: Sequence[Fraction], meters: RoundMeters
) -> Array:
    """The means of the rows' values, less what they overstate where lines share a meter."""
    means = means_of(values)
    for row in meters.shared:
        chances = means_of([Fraction(at in row.places) for at in range(len(values))])
        means -= float(row.rise) * meters.repeats(chances)
    return means


@cache
def _holds_by_order() -> Array:
    """For each order of a deal's cards, by its number: each hold's bits in the standard form."""
    orders = np.array(list(permutations(range(5))))
    holds = np.zeros((5**5, HOLDS), np.uint8)
    holds[orders @ _PLACE_VALUES] = standard_holds(orders)
    return holds


class LocatedHands:
    """Hands matched to their classes, so that each class is priced only once."""

    def __init__(self, table: DrawTable, cards: Array) -> None:
        """`cards` has a row for each position."""
        self._table = table
        classes, self._orders = np.empty((2, cards.shape[1]), np.intp)
        for block in _blocks(cards.shape[1], 4 * BLOCK):
            classes[block], places = table.deals.locate(cards[:, block])
            self._orders[block] = _PLACE_VALUES @ places
        is_dealt = np.zeros(table.deals.count, np.bool_)
        is_dealt[classes] = True
        self._deals = np.flatnonzero(is_dealt)
        row_of_class = np.empty(table.deals.count, np.intp)
        row_of_class[self._deals] = np.arange(len(self._deals))
        self._rows = row_of_class.take(classes)

    def means(self, values: Sequence[Fraction]) -> Array:
        """A row for each hand, and a column for each hold as bits over its cards as dealt."""
        by_class = class_means(self._table, values, self._deals)
        means = np.empty((len(self._rows), HOLDS))
        for block in _blocks(len(means), BLOCK):
            holds = _holds_by_order().take(self._orders[block], axis=0)
            by_class.take(HOLDS * self._rows[block, None] + holds, out=means[block], mode="clip")
        return means

    def best_first(self, values: Sequence[Fraction], meters: RoundMeters) -> tuple[Array, Array]:
        """Each hand's holds and their means, with ties in the order that the engine gives them."""
        means = hold_values(self.means, values, meters)
        squares = self.means([value * value for value in values])
        preferred = PLACE_IN_PREFERENCE[_holds_by_order()[self._orders]]
        holds = np.lexsort((preferred, squares, -means))
        return holds, np.take_along_axis(means, holds, axis=1)


def _blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def every_hold_blocks(
    solution: Solution, blocks: Iterable[Array], *, in_money: bool = False
) -> Iterator[PlayBlock]:
    """Each hand 32 times over, with its holds from best to worst."""
    table, values = solution.machine.table, solution.values_asked.values
    parts = (cards[:, part] for cards in blocks for part in _blocks(cards.shape[1], _HANDS_LISTED))
    for cards in parts:
        holds, means = LocatedHands(table, cards).best_first(values, solution.meters)
        ranks = 1 + (means[:, None, :] > means[:, :, None]).sum(axis=2)
        evs = coded_values(means.ravel(), solution.stake if in_money else None)
        repeated, held = cards.repeat(HOLDS, axis=1), held_flags(holds.ravel())
        weights = np.ones_like(evs.places)
        yield PlayBlock(solution.machine.pack, repeated, held, evs, weights, ranks.ravel())
