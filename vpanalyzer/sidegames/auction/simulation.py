"""How each personality fares in tournaments of Auction Poker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vpanalyzer.arguments import checked
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.machine import machine_for
from vpanalyzer.montecarlo.dealer import stream
from vpanalyzer.montecarlo.statistics import chosen_seed, share_error, standard_error
from vpanalyzer.quantities import Count, parse_count
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.sidegames.auction.personalities import REGULARS, Personality, personality_named
from vpanalyzer.sidegames.auction.rounds import Auctioneer
from vpanalyzer.sidegames.auction.rules import MOST_PLAYERS, NO_CARD, load_bonuses

_MOST_GAMES = 1_000_000
_GAMES_AT_ONCE = 1000  # a seed's results depend on it


@dataclass(frozen=True)
class AuctionPlayer:
    """How one personality fared, over all the seats that it had.

    Attributes:
        name: The personality.
        win_rate: The share of the tournaments that one of its seats won, on average.
        std_error: The standard error of `win_rate`.
        mean_chips: Its mean chips at the end of the rounds that it played.
        mean_chips_error: The standard error of `mean_chips`.
        unfinished_rate: The share of those rounds that it ended with fewer than five cards.
        unfinished_error: The standard error of `unfinished_rate`.
        seats: The number of seats that it had.
        wins: The tournaments won from each of those seats.
    """

    name: str
    win_rate: float
    std_error: float
    mean_chips: float
    mean_chips_error: float
    unfinished_rate: float
    unfinished_error: float
    seats: int
    wins: tuple[int, ...]


@dataclass(frozen=True)
class AuctionSimulation(Result):
    """Tournaments of Auction Poker, as `auction_simulate` returns them.

    Attributes:
        bonuses: The name of the table of bonuses.
        games: The number of tournaments played.
        seed: The seed that repeats this result.
        players: Each personality, in the order in which they were first named.
        notes: What was assumed or changed in reading the bonuses.
    """

    _listed = "players"
    _repeated = ("games", "seed")
    bonuses: str
    games: int
    seed: int
    players: tuple[AuctionPlayer, ...]
    notes: tuple[str, ...]


class _Totals:
    """What each seat did in each tournament: arrays of tournaments by seats."""

    def __init__(self, games: int, seats: int) -> None:
        self.chips = np.zeros((games, seats))
        self.rounds = np.zeros((games, seats), np.uint8)
        self.unfinished = np.zeros((games, seats), np.uint8)
        self.won = np.zeros((games, seats), bool)

    def play(self, auctioneer: Auctioneer, games: range, rng: np.random.Generator) -> None:
        rows = np.array(games)[:, None]
        for ledger in auctioneer.tournaments(len(games), rng):
            self.chips[rows, ledger.seats] += ledger.chips
            self.rounds[rows, ledger.seats] += 1
            self.unfinished[rows, ledger.seats] += ledger.hands[:, :, -1] == NO_CARD
            self.won[rows, ledger.seats] = ledger.stays

    def player(self, name: str, seats: list[int]) -> AuctionPlayer:
        games, all_seats = self.won.shape
        wins = self.won[:, seats].sum(axis=0)
        share = int(wins.sum()) / games
        rounds = self.rounds[:, seats]
        chips, chips_error = _per_round(self.chips[:, seats], rounds)
        unfinished, unfinished_error = _per_round(self.unfinished[:, seats], rounds)
        return AuctionPlayer(
            name=name,
            win_rate=share / len(seats),
            # A personality that has every seat is sure to win.
            std_error=share_error(share, games) / len(seats) if len(seats) < all_seats else 0.0,
            mean_chips=chips,
            mean_chips_error=chips_error,
            unfinished_rate=unfinished,
            unfinished_error=unfinished_error or share_error(unfinished, games),
            seats=len(seats),
            wins=tuple(wins.tolist()),
        )


def _per_round(totals: Array, rounds: Array) -> tuple[float, float]:
    """A mean and its standard error. Only whole tournaments are independent of each other."""
    totals, rounds = totals.sum(axis=1, dtype=float), rounds.sum(axis=1, dtype=float)
    mean = float(totals.sum() / rounds.sum())
    # The delta method for a ratio of two sums.
    residuals = (totals - mean * rounds) / rounds.mean()
    return mean, standard_error(0, float((residuals**2).sum()), len(residuals))


def _table(players: str | Sequence[str] | None) -> list[Personality]:
    if players is None:
        return list(REGULARS)
    names = players.replace(",", " ").split() if isinstance(players, str) else players
    if not isinstance(names, list | tuple):
        raise VpaError(say("{players=} is a list of personalities, not {}", quoted(players)))
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise VpaError(
            say("{players=} takes from 2 to {} personalities, ", MOST_PLAYERS)
            + f"one for each seat, not {len(names)}"
        )
    return [personality_named(name) for name in names]


@checked
def auction_simulate(
    *,
    games: Count = 1000,
    players: str | Sequence[str] | None = None,
    bonuses: Game | None = None,
    seed: Count | None = None,
    progress: Progress = no_progress,
) -> AuctionSimulation:
    """Play tournaments of Auction Poker, each until one player is left.

    Args:
        games: The number of tournaments, from 2 to 1,000,000.
        players: A personality for each of 2 to 6 seats, such as "steady, steady, random". The
            others are "thrifty", "hasty", "erratic", "matcher" and "chaser". None seats one of
            each but "random".
        bonuses: Any game, whose pays per coin are then the bonuses in chips. None keeps vpa's own.

    >>> steady, random = auction_simulate(games=100, players="steady, random", seed=1).players
    >>> steady.win_rate > random.win_rate
    True
    """
    games = parse_count(games, "games", 2, _MOST_GAMES)
    table, game, seed = _table(players), load_bonuses(bonuses), chosen_seed(seed)
    machine = machine_for(game.schedule)
    auctioneer, totals = Auctioneer(table, machine), _Totals(games, len(table))
    for number, start in enumerate(range(0, games, _GAMES_AT_ONCE)):
        batch = range(start, min(start + _GAMES_AT_ONCE, games))
        totals.play(auctioneer, batch, stream(seed, number))
        progress(batch.stop / games)
    seats: dict[str, list[int]] = {}
    for seat, personality in enumerate(table):
        seats.setdefault(personality.name, []).append(seat)
    return AuctionSimulation(
        bonuses=game.name,
        games=games,
        seed=seed,
        players=tuple(totals.player(name, own) for name, own in seats.items()),
        notes=game.notes + machine.notes,
    )
