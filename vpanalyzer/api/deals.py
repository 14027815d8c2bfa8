"""The best hold of every class of deal."""

from dataclasses import dataclass

from vpanalyzer.api.ev_many import Play
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.model.solving.best_plays import deal_blocks
from vpanalyzer.quantities import Count
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Listing


@dataclass(frozen=True, slots=True)
class Deal(Play):
    """A `Play` that stands for all the deals that differ from it only by renaming suits.

    Attributes:
        weight: How many deals those are.
    """

    weight: int


def deals(game: Game, *, coins: Count | None = None) -> Listing[Deal]:
    """One deal from each class of deals that play alike, with its best hold, EV and weight.

    Args:
        game: A catalog name such as "job-9-6" or "8/5 bonus", a file, a dict of pays, or a
            `Paytable`.
        coins: The bet to analyse. By default, the largest.

    Returns:
        A `Listing` of `Deal`, high cards first.
    """
    scenario = make_scenario(game, coins=coins)
    found = tuple(
        Deal(hand, hold, block.evs[at], weight)
        for block in deal_blocks(scenario.solve())
        for (hand, hold, at), weight in zip(block.plays(), block.weights.tolist(), strict=True)
    )
    return Listing(found, scenario.notes)
