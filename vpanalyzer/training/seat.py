"""All that a practice machine remembers between one press of a button and the next."""

from fractions import Fraction
from typing import NamedTuple

from vpanalyzer.model.feature import FRESH, Position, State
from vpanalyzer.training.coach import Verdict

Coins = int | Fraction


class SeatLine(NamedTuple):
    cards: tuple[str, ...] = ()  # empty until drawn
    row: str | None = None
    win: Coins = 0
    prize: Coins = 0  # the part of that which chance added after the draw
    has_spun: bool = False  # for a prize, which may have been 0
    multiplier: int | None = None  # None for 1, except where each line earns its own
    next_multiplier: int | None = None  # only there
    queued: tuple[int, ...] = ()  # its multipliers for the deals after those


class Seat(NamedTuple):
    """It goes to a worker with every request. Holds are bits: bit i keeps card i."""

    seed: int
    credits: Coins
    game: str  # its name in the history
    coins: int  # on each line, before any feature's fee
    wild: tuple[str, ...]  # every wild card in the deck
    fixed: int  # the cards that cannot be let go
    lines: tuple[SeatLine, ...]

    # The hand on the screen.
    cards: tuple[str, ...] = ()  # as dealt
    held: int = 0
    grid: tuple[tuple[str, ...], ...] = ()  # its rows after the draw, where the lines cross one
    dealt_row: str | None = None
    state_text: str = ""
    next_text: str = ""  # what the next deal is known to bring, such as "on level 2"
    is_waiting: bool = False  # for a hold
    is_review: bool = False
    verdict: Verdict | None = None
    warned: bool = False  # and so already counted as a mistake
    win: Coins = 0

    # The sitting.
    hands: int = 0
    mistakes: int = 0
    cost: float = 0.0  # in coins, on average

    # Not for the player's eyes.
    deals: int = 0  # so far; with the seed, this decides the shuffle
    positions: tuple[Position, ...] = ()  # what each line carries to the next deal
    goes_on: bool = False  # whether that deal is already paid for
    state: State = FRESH  # as the player sees it
    final_state: State = FRESH  # with whatever chance adds on the draw

    @property
    def in_round(self) -> bool:
        """Whether the bet must stay as it is."""
        return self.is_waiting or self.goes_on
