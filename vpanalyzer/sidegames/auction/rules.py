"""The numbers of Auction Poker, and its bonuses."""

from vpanalyzer.errors import located
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.rules.paytable import Paytable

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
