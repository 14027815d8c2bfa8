"""The numbers of Auction Poker, its bonuses and its kinds of player."""

from typing import NamedTuple

from vpanalyzer.errors import VpaError, choices, located, quoted
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.rule import SUITED, Category

MOST_PLAYERS = 6
STARTING_CHIPS = 200
BID_STEP = 5
LOT_SIZE = 10
HAND_SIZE = 5
PENALTY = 100  # for ending a round with fewer than five cards
NO_CARD = -1

# Only the royal's and three of a kind's are published. The rest are ours.
_BONUSES = {
    "royal flush": 320,
    "straight flush": 250,
    "four of a kind": 200,
    "full house": 160,
    "flush": 140,
    "straight": 120,
    "three of a kind": 100,
    "two pair": 50,
    "pair": 20,
}


def load_bonuses(bonuses: Game | None) -> Paytable:
    if bonuses is None:
        return load({"name": "vpa's own bonuses", "pays": _BONUSES})
    with located("the bonuses"):
        game = load(bonuses)
    game.refuse_feature("a hand of Auction Poker has only its five cards")
    return game


class Personality(NamedTuple):
    name: str
    highest_bid: int
    patience: float  # the higher, the later it starts to fear an unfinished hand
    unpredictability: float  # the standard deviation, in chips, of its whims about a card
    ignores: tuple[Category, ...] = ()  # rows that it counts as nothing, though it is paid for them


_RUNS = (Category.STRAIGHT, *SUITED)
_SMALL_SETS = (Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND)

# The players of the usual table.
REGULARS = (
    Personality("steady", highest_bid=20, patience=5, unpredictability=1),
    Personality("thrifty", highest_bid=10, patience=3, unpredictability=2),
    Personality("hasty", highest_bid=25, patience=2, unpredictability=1),
    Personality("erratic", highest_bid=20, patience=6, unpredictability=4),
    Personality("matcher", highest_bid=20, patience=6, unpredictability=1, ignores=_RUNS),
    Personality("chaser", highest_bid=15, patience=4, unpredictability=1, ignores=_SMALL_SETS),
)
# It never looks at the cards, so only its highest bid matters.
RANDOM = Personality("random", highest_bid=20, patience=0, unpredictability=0)
PERSONALITIES = {each.name: each for each in (*REGULARS, RANDOM)}


def personality_named(name: object) -> Personality:
    found = PERSONALITIES.get(name.strip().lower()) if isinstance(name, str) else None
    if found is None:
        raise VpaError(
            f"{quoted(name)} is not a personality; choose from "
            + choices(PERSONALITIES, ", ".join(PERSONALITIES))
        )
    return found
