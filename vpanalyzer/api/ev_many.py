"""The best hold of each of many hands."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike

import numpy as np

from vpanalyzer.cards import Hand, parse_hand
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import located
from vpanalyzer.model.best_plays import BLOCK, play_blocks
from vpanalyzer.model.machine import machine_for
from vpanalyzer.readers.hand_files import read_hands
from vpanalyzer.readers.loading import DEFAULT_GAME, Game, load
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.rules.paytable import schedule_of


@dataclass(frozen=True, slots=True)
class Play:
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    ev: float


def _parsed(hands: Iterable[Hand], jokers: int) -> Iterator[Array]:
    numbered = enumerate(hands, 1)
    while block := list(islice(numbered, BLOCK)):
        cards = []
        for number, hand in block:
            with located(f"hand {number}"):
                cards.append(parse_hand(hand, jokers))
        yield np.array(cards, np.uint8).T


def ev_many(
    hands: FileName | Iterable[Hand], game: Game = DEFAULT_GAME, *, coins: int | None = None
) -> Iterator[Play]:
    """The best hold and its EV for each hand of a file or an iterable, lazily, in flat memory.

    >>> next(ev_many(["Ks Jh Th 7s 5c"])).hold
    ('Jh', 'Th')
    """
    paytable = load(game, coins=coins)
    if isinstance(hands, str | PathLike):
        cards = read_hands(hands, paytable.jokers, [])
    else:
        cards = _parsed(hands, paytable.jokers)
    blocks = play_blocks(machine_for(schedule_of(paytable)), cards)
    return (Play(*play) for block in blocks for play in block.plays())
