"""The auctioneer: rounds and tournaments of Auction Poker, at many tables at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.machine import Machine
from vpanalyzer.sidegames.auction.bidding import Affinities, Bidder, Positions
from vpanalyzer.sidegames.auction.personalities import Personality
from vpanalyzer.sidegames.auction.rules import HAND_SIZE, LOT_SIZE, NO_CARD, PENALTY, STARTING_CHIPS


class Ledger(NamedTuple):
    """One round. Each array has a row for each table, and then one for each player still in."""

    seats: Array  # the seat of each of those players
    deck: Array  # by table and place in the deck
    bids: Array  # by table, player and place in the deck
    hands: Array  # five places, with NO_CARD in any left empty
    chips: Array  # after the bonus or the penalty
    stays: Array  # False for the player who is out


class Auctioneer:
    def __init__(self, players: Sequence[Personality], machine: Machine) -> None:
        self._players = players
        self._deck_size = machine.deck.size
        self._bonus = Affinities(machine)
        self._bidders = [Bidder(each, machine) for each in dict.fromkeys(players)]

    def tournaments(self, tables: int, rng: np.random.Generator) -> Iterator[Ledger]:
        """Each round in turn, until every table has one player left."""
        seats = np.tile(np.arange(len(self._players)), (tables, 1))
        while seats.shape[1] > 1:
            ledger = self._round(seats, rng)
            yield ledger
            seats = seats[ledger.stays].reshape(tables, -1)

    def _round(self, seats: Array, rng: np.random.Generator) -> Ledger:
        tables, players = seats.shape
        deck = rng.permuted(np.tile(np.arange(self._deck_size), (tables, 1)), axis=1)
        hands = np.full((tables, players, HAND_SIZE), NO_CARD)
        chips = np.full(seats.shape, STARTING_CHIPS)
        bids = np.zeros((tables, players, self._deck_size), int)
        for start in range(0, self._deck_size, LOT_SIZE):
            lot = slice(start, min(start + LOT_SIZE, self._deck_size))
            for bidder in self._bidders:
                is_its_seat = np.array([each == bidder.personality for each in self._players])
                table, player = np.nonzero(is_its_seat[seats])
                seen = Positions(
                    hands=hands[table, player],
                    chips=chips[table, player],
                    offered=deck[table, lot],
                    rivals=players - 1,
                    remaining=self._deck_size - lot.stop,
                )
                bids[table, player, lot] = bidder.bids(seen, rng)
            for place in range(lot.start, lot.stop):
                _sell(deck[:, place], bids[:, :, place], hands, chips, rng)

        is_finished = hands[:, :, -1] != NO_CARD
        bonuses = np.full(seats.shape, -PENALTY, float)
        bonuses[is_finished] = self._bonus(hands[is_finished].T)
        final = chips + bonuses
        stays = np.arange(players) != _highest(-final, rng)[:, None]
        return Ledger(seats, deck, bids, hands, final, stays)


def _sell(cards: Array, bids: Array, hands: Array, chips: Array, rng: np.random.Generator) -> None:
    """Sell one card at each table that bids for it, changing `hands` and `chips`."""
    table = np.flatnonzero(bids.any(axis=1))
    buyer = _highest(bids[table], rng)
    first_empty = (hands[table, buyer] != NO_CARD).sum(axis=1)
    hands[table, buyer, first_empty] = cards[table]
    chips[table, buyer] -= bids[table, buyer]


def _highest(values: Array, rng: np.random.Generator) -> Array:
    """The place of each row's highest value. Ties are drawn by lot, so that no seat is favoured."""
    is_highest = values == values.max(axis=1, keepdims=True)
    return np.asarray((is_highest + rng.random(values.shape)).argmax(axis=1))
