"""The holds that a player brings from another game, and the deals on which they are now wrong."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.errors import VpaError
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.hand_values import standard_holds
from vpanalyzer.model.solving.hold_changes import Shortfall, shortfall
from vpanalyzer.model.strategies.sources import optimal_for
from vpanalyzer.rules.paytable import Paytable


class Habits(NamedTuple):
    game: str  # the name of the one that they come from
    deck: Deck  # tells apart any suits that either game does
    lost: Shortfall
    chances: Array  # with which a drill deals each class
    notes: tuple[str, ...]

    def wrong_hold(self, cards: Sequence[int]) -> int | None:
        """The other game's hold as bits over these cards, unless it is as good as any here."""
        deal, places = self.lost.deals.locate_one(cards)
        if not self.chances[deal]:
            return None
        return int((standard_holds(places) == self.lost.played[deal]).argmax())

    def standard_deal(self, rng: np.random.Generator) -> Array:
        return self.lost.deals.cards[:, rng.choice(len(self.chances), p=self.chances)]


@lru_cache(maxsize=2)  # a server asks again at every move
def habits_from(other: Paytable, scenario: Scenario) -> Habits:
    game, solution = scenario.paytable, scenario.solve()
    if not solution.has_one_strategy:
        here = (
            "a game that pays by order" if solution.machine.is_ordered else scenario.feature.title
        )
        raise VpaError(
            f"in {here} five cards alone do not decide the best hold, so it has no one list of "
            "changed plays to drill"
        )
    theirs = optimal_for(other, game)
    best = scenario.played_by(theirs).solve().played_optimally()
    lost = shortfall(best, theirs)
    is_wrong = lost.overall > 0
    if not is_wrong.any():
        raise VpaError(
            f"every best play of {other.name} is best in {game.name} too, so there is nothing "
            "to drill"
        )
    # A deal comes as often as it really does, times the root of its cost. So the costly changes
    # come most, and the others still come.
    chances = np.zeros(len(is_wrong))
    chances[is_wrong] = lost.overall[is_wrong] / np.sqrt(lost.per_hand[is_wrong])
    return Habits(other.name, best.machine.deck, lost, chances / chances.sum(), theirs.notes)
