"""The kinds of player in Auction Poker. Its help lists them, so this loads no numpy."""

from typing import NamedTuple

from vpanalyzer.errors import VpaError, choices, quoted
from vpanalyzer.rules.rule import SUITED, Category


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
