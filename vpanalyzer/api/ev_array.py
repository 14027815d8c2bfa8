"""All 32 holds as arrays: of the hands given, or of every class of deal."""

import warnings
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from vpanalyzer.api.ev import notes_for_holds
from vpanalyzer.api.ev_deal import hand_reader
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.model.solving.every_hold import (
    LocatedHands,
    class_means,
    hold_values,
    require_every_hold,
)
from vpanalyzer.model.terms import ArrayTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.loading import Game
from vpanalyzer.readers.records.hand_arrays import ManyHands, hand_source


@dataclass(frozen=True, eq=False)
class HoldTable:
    """Every class of deal, as numpy arrays with a row for each. Cards are as in `ev_array`.

    Attributes:
        game: The game's id.
        hands: One deal of each class, its cards in ascending order. Shape (n, 5).
        weights: How many of the deck's deals the class stands for. Shape (n,).
        evs: The expected value of each hold per coin, by mask. Shape (n, 32).
        best: The mask of the best hold, with ties broken as `ev` breaks them. Shape (n,).
        notes: What was assumed.
    """

    game: str
    hands: Array
    weights: Array
    evs: Array
    best: Array
    notes: tuple[str, ...]


@takes_terms
def ev_array(hands: ManyHands, game: Game = DEFAULT_GAME, **terms: Unpack[ArrayTerms]) -> Array:
    """The exact expected value of all 32 holds of each of many hands, as a numpy array.

    A card is 4 × rank + suit. Ranks run from 0 for a deuce to 12 for an ace, and suits from 0 to 3
    for clubs, diamonds, hearts and spades. Jokers are 52 and 53, and the fifth ace is 52.
    Bit i of a mask keeps card i.

    Args:
        hands: An (n, 5) array of cards in screen order, or any other hands that `ev_many` takes.
        feature: A feature's name, such as "multi-strike". By default the game's own, if it has
            one. Ultimate X and Pick'em are refused.

    Returns:
        An (n, 32) array of floats, per coin: a row for each hand, and a column for each mask.

    >>> evs = ev_array([[50, 42, 34, 16, 10]])  # Ah Qh Th 6c 4h
    >>> evs.shape, bin(evs[0].argmax()), float(evs[0, 0b00111]) == 1391 / 1081
    ((1, 32), '0b111', True)
    """
    scenario = make_scenario(game, for_holds=True, **terms)
    solution = scenario.solve()
    require_every_hold(solution)
    notes: list[str] = []
    blocks = hand_source(hands, scenario.paytable.pack, hand_reader(scenario, notes), notes)
    cards = np.concatenate([np.empty((5, 0), np.uint8), *(each.cards for each in blocks)], axis=1)
    for note in notes:  # on how the hands were read; an array has nowhere to keep them
        warnings.warn(note, stacklevel=2)
    means_of = LocatedHands(solution.machine.table, cards).means
    return hold_values(means_of, solution.values_asked.values, solution.meters)


@takes_terms
def hold_table(game: Game = DEFAULT_GAME, **terms: Unpack[ArrayTerms]) -> HoldTable:
    """All 32 holds of every class of deal. Deals of a class differ only by renaming suits.

    Args:
        game: A catalog name such as "job-9-6" or "8/5 bonus", a file, a dict of pays, or a
            `Paytable`. A game that pays by the order of the cards is refused.
        feature: A feature's name, such as "multi-strike". By default the game's own, if it has
            one. Ultimate X and Pick'em are refused.

    >>> table = hold_table("job-9-6")
    >>> table.evs.shape, int(table.weights.sum())
    ((134459, 32), 2598960)
    """
    scenario = make_scenario(game, for_holds=True, **terms)
    solution = scenario.solve()
    require_every_hold(solution)
    for rule in scenario.paytable.schedule.rules:
        if rule.directions:
            raise VpaError(
                f"with a row for a {rule.name}, a hold's value depends on the order of the cards, "
                "which a class of deal lacks; give ev_array() the hands in screen order"
            )
    table, notes = solution.machine.table, notes_for_holds(scenario)
    if scenario.feature.name:
        notes += (
            f"weights count ordinary deals, and EVs are for one state of {scenario.feature.title}, "
            "so their mean is not its return; rtp() gives that.",
        )
    # The engine's own arrays are shared, and so narrow that a caller's arithmetic would overflow.
    return HoldTable(
        game=scenario.paytable.id,
        hands=table.deals.cards.T.astype(np.int64, order="C"),
        weights=table.deals.weights.astype(np.int64),
        evs=hold_values(partial(class_means, table), solution.values_asked.values, solution.meters),
        best=solution.play_asked.policy.holds.astype(np.int64),
        notes=notes,
    )
