"""One personality's bids in one position of Auction Poker, with its reasons."""

from dataclasses import dataclass

import numpy as np

from vpanalyzer.cards import CARD_NAMES, JOKER, Hand, card_names
from vpanalyzer.errors import VpaError, term
from vpanalyzer.machine import machine_for
from vpanalyzer.quantities import Count, counted, parse_count
from vpanalyzer.readers.loading import Game
from vpanalyzer.results import Result
from vpanalyzer.sidegames.affinity import held_and_offered
from vpanalyzer.sidegames.auction.bidding import Bidder, BidPlan, Positions
from vpanalyzer.sidegames.auction.personalities import RANDOM, personality_named
from vpanalyzer.sidegames.auction.rules import (
    BID_STEP,
    HAND_SIZE,
    LOT_SIZE,
    MOST_PLAYERS,
    NO_CARD,
    STARTING_CHIPS,
    load_bonuses,
)


@dataclass(frozen=True)
class AuctionBid:
    """The bid on one card.

    Attributes:
        card: The card on offer.
        bid: The chips to bid. 0 is a pass.
        gain: How much the card raises the hand's mean bonus, if the bids listed before it win. Rows
            that the personality ignores count as nothing. For a pass on a card that has no place
            left, it is the gain in the last place.
        reason: Why, in words.
    """

    card: str
    bid: int
    gain: float
    reason: str


@dataclass(frozen=True)
class AuctionAdvice(Result):
    """The bids for a position, as `auction_advise` returns them.

    Attributes:
        bonuses: The name of the table of bonuses.
        personality: Whose bids these are.
        have: The cards already owned.
        mean_bonus: The mean bonus of the hands that hold `have`, as the personality counts it.
        bids: Every card on offer: the bids in the order in which they were chosen, then the passes.
        notes: What was assumed or changed in reading the bonuses.
    """

    _listed = "bids"
    bonuses: str
    personality: str
    have: tuple[str, ...]
    mean_bonus: float
    bids: tuple[AuctionBid, ...]
    notes: tuple[str, ...]


def _position(
    have: Hand | None, offered: Hand, chips: Count, rivals: Count, remaining: Count, jokers: int
) -> Positions:
    held, on_offer = held_and_offered(have, offered, jokers, LOT_SIZE)
    chips = parse_count(chips, term("chips"), 0, STARTING_CHIPS)
    if chips % BID_STEP:
        raise VpaError(f"chips are spent in steps of {BID_STEP}, so nobody has {chips}")
    if chips > (most := STARTING_CHIPS - BID_STEP * len(held)):
        raise VpaError(
            f"a card costs at least {BID_STEP} of the {STARTING_CHIPS} chips, so a player with "
            f"{counted(len(held), 'card')} has at most {most}, not {chips}"
        )
    return Positions(
        hands=np.array([held + [NO_CARD] * (HAND_SIZE - len(held))]),
        chips=np.array([chips]),
        offered=np.array([on_offer]),
        rivals=parse_count(rivals, term("rivals"), 1, MOST_PLAYERS - 1),
        remaining=parse_count(
            remaining, term("remaining"), 0, JOKER + jokers - len(held + on_offer)
        ),
    )


def _reason(seen: Positions, bid: int, gain: float, earlier: list[str]) -> str:
    """`earlier` are the cards that were given bids before this one."""
    if not seen.can_finish[0]:
        lacking = "chips" if seen.chips[0] < BID_STEP * seen.room[0] else "cards"
        return f"too few {lacking} are left to finish the hand"
    if len(earlier) == seen.room[0]:
        return "the bids above would fill the hand"
    company = f"with {' '.join(earlier)}, " if earlier else ""
    if not bid:
        return f"{company}it would spoil the hand, and there is time to wait"
    if gain > 0:
        return f"{company}it improves the hand"
    return f"{company}it is no help, but an unfinished hand costs more"


def _explained(seen: Positions, plan: BidPlan) -> tuple[AuctionBid, ...]:
    bids, gains, weighed_with = (each[0].tolist() for each in plan)
    places = sorted(range(len(bids)), key=lambda at: (not bids[at], weighed_with[at], -gains[at]))
    explained: list[AuctionBid] = []
    for at in places:
        earlier = [each.card for each in explained if each.bid]
        reason = _reason(seen, bids[at], gains[at], earlier)
        explained.append(AuctionBid(CARD_NAMES[seen.offered[0, at]], bids[at], gains[at], reason))
    return tuple(explained)


def auction_advise(
    *,
    offered: Hand,
    chips: Count,
    remaining: Count,
    have: Hand | None = None,
    rivals: Count = MOST_PLAYERS - 1,
    personality: str = "steady",
    bonuses: Game | None = None,
) -> AuctionAdvice:
    """What a personality would bid in a position of Auction Poker, and why.

    These are the bids of `auction_simulate`'s players without their whims, and not optimal play.

    Args:
        offered: From 1 to 10 cards on offer, such as "Qs Jd 4s".
        chips: The chips that the player has left.
        remaining: The cards still in the deck, after those on offer.
        have: Up to four cards already owned.
        rivals: The other players in the round, from 1 to 5.
        personality: "steady", "thrifty", "hasty", "erratic", "matcher" or "chaser".
        bonuses: Any game, whose pays per coin are then the bonuses in chips. None keeps vpa's own.

    >>> advice = auction_advise(have="Ks Qs Js Ts", offered="2d As", chips=100, remaining=22)
    >>> [(each.card, each.bid) for each in advice.bids]
    [('As', 20), ('2d', 0)]
    """
    game, player = load_bonuses(bonuses), personality_named(personality)
    if player == RANDOM:
        raise VpaError("the random bidder has no advice to give; choose another personality")
    seen = _position(have, offered, chips, rivals, remaining, game.jokers)
    machine = machine_for(game.schedule)
    bidder, held = Bidder(player, machine), seen.hands[seen.hands != NO_CARD]
    return AuctionAdvice(
        bonuses=game.name,
        personality=player.name,
        have=card_names(held.tolist()),
        mean_bonus=float(bidder.affinity(held[:, None])[0]),
        bids=_explained(seen, bidder.plan(seen, whims=np.zeros(seen.offered.shape))),
        notes=game.notes + machine.notes,
    )
