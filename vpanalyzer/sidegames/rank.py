"""Ranking poker hands against each other, kickers and all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import JOKER, RANKS, WHEEL, Hand, Pack, card_names, read_cards
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, located, quoted, say
from vpanalyzer.quantities import Count
from vpanalyzer.results import Result
from vpanalyzer.rules.schedule import Wild, checked_jokers, checked_wild, parse_wild
from vpanalyzer.sidegames.strengths import strengths

_MOST_PLAYERS = 23


@dataclass(frozen=True)
class RankedHand:
    """One player's hand, and its chances. At a showdown, `win` and `tie` are each 0 or 1.

    Attributes:
        hand: The player's own cards.
        best: The best five of those and the board's, sets before kickers. None before the flop.
        name: What those five make, such as "two pair". None before the flop.
        strength: Their place among all hands, from 1 for 7-5-4-3-2 to 7,462 for a royal flush.
            Five of a kind is above that. Hands that tie have the same strength. None before the
            flop.
        win: The chance of winning alone.
        tie: The chance of sharing the pot.
        equity: The mean share of the pot.
        plays_as: In a game with wild cards, the rank that each card of `best` stands for.
    """

    hand: tuple[str, ...]
    best: tuple[str, ...] | None
    name: str | None
    strength: int | None
    win: float
    tie: float
    equity: float
    plays_as: tuple[str, ...] | None = None


@dataclass(frozen=True)
class RankResult(Result):
    """A showdown, or the chances in a hand of Hold'em, as `rank` returns them.

    Attributes:
        board: The cards that every hand shares.
        boards: The number of ways to complete the board, which is 1 at a showdown.
        hands: Each player's hand, in the order given.
        winners: The numbers, from 1, of the hands that win or split the pot. It is empty while
            cards are to come.
        notes: Anything doubtful about the cards given.
    """

    _listed = "hands"
    board: tuple[str, ...]
    boards: int
    hands: tuple[RankedHand, ...]
    winners: tuple[int, ...]
    notes: tuple[str, ...]


class _Chances(NamedTuple):
    win: float
    tie: float
    equity: float


class _Deck(NamedTuple):
    wild: frozenset[int]  # JOKER among them, if there are jokers
    jokers: int

    def read(self, typed: Hand) -> list[int]:
        """Every joker is JOKER."""
        cards = read_cards(typed)
        if JOKER in cards and not self.jokers:
            raise VpaError(say("there is no joker in the deck; say how many with {jokers=}"))
        Pack(self.jokers).parse(card_names(cards))
        return cards

    def marked(self, cards: Iterable[int]) -> list[int]:
        return [JOKER if card in self.wild else card for card in cards]

    def strength(self, five: Sequence[int]) -> int:
        return strengths().of_five(self.marked(five))

    def without(self, cards: Sequence[int]) -> Counter[int]:
        """Negative for any card that is used too often."""
        left = Counter([*range(JOKER), *[JOKER] * self.jokers])
        left.subtract(cards)
        return left


def _parse(
    hands: Hand | Iterable[Hand], board: Hand | None, deck: _Deck
) -> tuple[list[list[int]], list[int]]:
    if not isinstance(hands, Iterable) or isinstance(hands, bytes | bytearray):
        raise VpaError(f"give the hands as a list, like ['As Ks', 'Qd Qh'], not {quoted(hands)}")
    typed = [hands] if isinstance(hands, str) else list(hands)
    held = []
    for number, hand in enumerate(typed, 1):
        with located(f"hand {number}"):
            held.append(deck.read(hand))
    if all(len(hand) == 1 for hand in held):  # one hand, typed as loose cards
        held = [deck.read(card_names(card for (card,) in held))]
    with located("the board"):
        says_none = isinstance(board, str) and board.strip().lower() == "none"
        shared = [] if board is None or says_none else deck.read(board)
        if len(shared) > 5:
            raise VpaError(f"it has at most 5 cards, not {len(shared)}")
    if len(held) > _MOST_PLAYERS:
        raise VpaError(f"at most {_MOST_PLAYERS} hands can be ranked at once")
    return held, shared


def _check_cards(
    held: list[list[int]], shared: list[int], deck: _Deck, *, to_come: bool
) -> tuple[str, ...]:
    """Refuse cards that cannot be ranked. Returns notes on those that can, but are doubtful."""
    for number, hand in enumerate(held, 1):
        if not to_come and not 5 <= len(hand) + len(shared) <= 7:
            raise VpaError(
                f"hand {number} has {len(hand) + len(shared)} cards, counting any board. A hand "
                "has 5 to 7; for chances in Hold'em, give two or more hands of 2"
            )
    every = [card for cards in (shared, *held) for card in cards]
    if shared or to_come:
        deck.read(card_names(every))  # these come from one deck, so no card may repeat
    elif min(deck.without(every).values()) < 0:
        return ("some hands share a card, so they cannot come from one deal.",)
    if shared and not to_come and any(len(hand) == 4 for hand in held):
        return ("any five cards may play here; Omaha's rule of exactly two is not applied.",)
    return ()


def _chances(blocks: Iterable[Array]) -> tuple[list[_Chances], int]:
    """From blocks of (hands, boards) strengths: each hand's chances, and the number of boards."""
    totals, boards = [], 0
    for block in blocks:
        leads = block == block.max(axis=0)
        sharers = leads.sum(axis=0)
        wins = (leads & (sharers == 1)).sum(axis=1)
        ties = (leads & (sharers > 1)).sum(axis=1)
        pots = (leads * (1 / sharers)).sum(axis=1)
        totals.append(np.column_stack([wins, ties, pots]))
        boards += block.shape[1]
    return [_Chances(*means) for means in (np.sum(totals, axis=0) / boards).tolist()], boards


def _in_order(five: Sequence[int], deck: _Deck) -> list[tuple[int, int]]:
    """Each card's rank as played, and the card: sets first, and the ace last in A-2-3-4-5."""
    ranks = strengths().ranks_played(deck.marked(five))
    cards = sorted(
        zip(ranks, five, strict=True),
        key=lambda pair: (ranks.count(pair[0]), pair[0], pair[1] not in deck.wild, pair[1]),
        reverse=True,
    )
    return [*cards[1:], cards[0]] if set(ranks) == WHEEL else cards


def _best_five(cards: list[int], deck: _Deck) -> tuple[int, ...]:
    """Nothing, if there are under five cards."""
    return max(combinations(cards, 5), key=deck.strength, default=())


def _ranked(hand: list[int], five: Sequence[int], chances: _Chances, deck: _Deck) -> RankedHand:
    if not five:
        return RankedHand(card_names(hand), None, None, None, *chances)
    ranks, best = zip(*_in_order(five, deck), strict=True)
    strength = deck.strength(five)
    return RankedHand(
        hand=card_names(hand),
        best=card_names(best),
        name=strengths().name(strength),
        strength=strength,
        **chances._asdict(),
        plays_as=tuple(RANKS[rank] for rank in ranks) if deck.wild else None,
    )


def rank(
    hands: Hand | Iterable[Hand],
    *,
    board: Hand | None = None,
    wild: Wild = None,
    jokers: Count | None = None,
) -> RankResult:
    """Rank poker hands against each other, kickers and all.

    Two or more hands of two cards, with fewer than five on the board, get their exact chances in
    Hold'em, from every way to complete the board.

    Args:
        hands: One hand, or a list of up to 23. A hand is text such as "As Kd", or a list of cards.
            Unless Hold'em cards are to come, each makes 5 to 7 cards with the board.
        board: Up to five cards that every hand shares.
        wild: The wild ranks or single cards, like "2" or ["Jh", "Js"]. A wild card stands for
            whichever card makes the best hand.
        jokers: The jokers in the deck, from 0 to 2. They are wild, and are written "Jk".

    >>> rank(["As 2d 3c 4h 5s", "2s 3d 4c 5h 6s"]).winners
    (2,)
    >>> rank("As Ad 2c 2h Ah", wild="2").hands[0].name
    'five of a kind'
    >>> [round(hand.win, 4) for hand in rank(["As Ks", "Qd Qh"], board="Qs 7s 2c").hands]
    [0.2556, 0.7444]
    """
    count = checked_jokers(jokers) or 0
    deck = _Deck(parse_wild(checked_wild(wild) or ()).union([JOKER] * count), count)
    held, shared = _parse(hands, board, deck)
    to_come = len(shared) < 5 and len(held) > 1 and all(len(hand) == 2 for hand in held)
    notes = _check_cards(held, shared, deck, to_come=to_come)
    fives = [_best_five(hand + shared, deck) for hand in held]
    if to_come:
        unseen = deck.marked(deck.without([*shared, *chain(*held)]).elements())
        holes = list(map(deck.marked, held))
        chances, boards = _chances(strengths().on_every_board(holes, deck.marked(shared), unseen))
        winners: tuple[int, ...] = ()
    else:
        showdown = np.array([[deck.strength(five)] for five in fives])
        chances, boards = _chances([showdown])
        winners = tuple(number for number, own in enumerate(chances, 1) if own.equity)
    return RankResult(
        board=card_names(shared),
        boards=boards,
        hands=tuple(_ranked(*each, deck) for each in zip(held, fives, chances, strict=True)),
        winners=winners,
        notes=notes,
    )
