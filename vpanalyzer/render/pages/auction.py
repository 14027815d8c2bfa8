"""Auction Poker: the bids for a position, and how the personalities fare."""

from math import ceil
from typing import TYPE_CHECKING

from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle

if TYPE_CHECKING:
    from vpanalyzer.sidegames.auction.advice import AuctionAdvice
    from vpanalyzer.sidegames.auction.simulation import AuctionSimulation


def _measured(value: float, error: float, unit: str = "") -> str:
    """The error is rounded up, so that it never reads as 0."""
    return f"{value:.1f}{unit} ± {ceil(10 * error) / 10:.1f}{unit}"


def advice_page(result: "AuctionAdvice", style: PageStyle) -> Page:
    rows = [
        [style.cards([each.card]), str(each.bid or "pass"), f"{each.gain:+.1f}", each.reason]
        for each in result.bids
    ]
    return [
        f"Having {style.cards(result.have) if result.have else 'no cards'}: "
        f"mean bonus {result.mean_bonus:.1f} ({result.bonuses})",
        Grid(["Card", "Bid", "Gain", "Why"], rows, "<>><"),
        f"The {result.personality} player bids {sum(each.bid for each in result.bids)} chips in "
        "all. A gain is the change in the mean bonus.",
    ]


def simulation_page(result: "AuctionSimulation") -> Page:
    rows = [
        [
            player.name,
            str(player.seats),
            _measured(100 * player.win_rate, 100 * player.std_error, "%"),
            _measured(player.mean_chips, player.mean_chips_error),
            _measured(100 * player.unfinished_rate, 100 * player.unfinished_error, "%"),
        ]
        for player in sorted(result.players, key=lambda player: -player.win_rate)
    ]
    return [
        Grid(["Player", "Seats", "Wins per seat", "Mean chips", "Unfinished hands"], rows, "<>"),
        f"{result.games:,} tournaments, seed {result.seed}; {result.bonuses}.\n"
        "Each ± is one standard error.",
    ]
