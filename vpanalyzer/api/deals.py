"""The best hold of every class of deal."""

from dataclasses import dataclass

from vpanalyzer.api.ev_many import Play
from vpanalyzer.model.best_plays import deal_blocks
from vpanalyzer.model.machine import machine_for
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Listing
from vpanalyzer.rules.paytable import schedule_of


@dataclass(frozen=True, slots=True)
class Deal(Play):
    weight: int  # how many deals this one stands for


def deals(game: Game, *, coins: int | None = None) -> Listing[Deal]:
    """One deal from each class of deals that play alike, with its best hold, EV and weight."""
    paytable = load(game, coins=coins)
    machine = machine_for(schedule_of(paytable))
    found = tuple(
        Deal(*play, weight)
        for block in deal_blocks(machine)
        for play, weight in zip(block.plays(), block.weights.tolist(), strict=True)
    )
    return Listing(found, paytable.notes + machine.warnings)
