"""The numbers of Auction Poker, and its bonuses."""

from vpanalyzer.errors import located
from vpanalyzer.readers import data_file
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.rules.paytable import Paytable

MOST_PLAYERS = 6
STARTING_CHIPS = 200
BID_STEP = 5
LOT_SIZE = 10
HAND_SIZE = 5
PENALTY = 100  # for ending a round with fewer than five cards
NO_CARD = -1


def load_bonuses(bonuses: Game | None) -> Paytable:
    if bonuses is None:
        return load(data_file("sidegames/auction"))
    with located("the bonuses"):
        game = load(bonuses)
    game.refuse_feature("a hand of Auction Poker has only its five cards")
    game.refuse_fifth_ace()
    return game
