"""The slow twin of the rows of format 2: a plain test of five real cards for each row.

A wild card is tried as every card of the deck, and draws are listed one by one, in every order
for a row that looks at the order.
"""

from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

from tests.reference.twin import JOKER, RANKS, STRAIGHTS

DECK = [rank + suit for rank in RANKS for suit in "cdhs"]


def ranks(cards):
    return "".join(cards)[::2]


def has(cards, *sets):
    return all(ranks(cards).count(each[0]) >= len(each) for each in sets)


def is_flush(cards, suits="cdhs"):
    return cards[0][1] in suits and "".join(cards)[1::2] == cards[0][1] * 5


def is_straight(cards, among=RANKS):
    return set(ranks(cards)) in STRAIGHTS and set(ranks(cards)) <= set(among)


def has_sets(cards, size, firsts, pairs=RANKS):
    held = ranks(cards)
    sets = [rank for rank in firsts if held.count(rank) >= size]
    return any(held.count(pair) >= 2 for first in sets for pair in pairs if pair != first)


# Rows that the five cards decide, with wild cards taken for what suits them.
BY_CARDS = {
    "pair of eights": lambda cards: has(cards, "88"),
    "pair of 3-T": lambda cards: any(has(cards, rank * 2) for rank in "3456789T"),
    "three aces": lambda cards: has(cards, "AAA"),
    "three 3-5": lambda cards: any(has(cards, rank * 3) for rank in "345"),
    "two pair aces and eights": lambda cards: has(cards, "AA", "88"),
    "two pair with aces": lambda cards: has_sets(cards, 2, "A"),
    "two pair J-A": lambda cards: has_sets(cards, 2, "JQKA", "JQKA"),
    "aces full": lambda cards: has_sets(cards, 3, "A"),
    "J-K full of aces": lambda cards: has_sets(cards, 3, "JQK", "A"),
    "straight T-A": lambda cards: is_straight(cards, "TJQKA"),
    "straight flush A-5": lambda cards: is_flush(cards) and is_straight(cards, "A2345"),
    "straight flush 3-9": lambda cards: is_flush(cards) and is_straight(cards, "3456789"),
    "king high flush": lambda cards: is_flush(cards) and has(cards, "K") and not has(cards, "A"),
    "red flush": lambda cards: is_flush(cards, "dh"),
    "black royal flush": lambda cards: is_flush(cards, "cs") and is_straight(cards, "TJQKA"),
    "four aces with a black jack": lambda cards: has(cards, "AAAA") and {"Jc", "Js"} & set(cards),
    "four eights with a red J-A": lambda cards: (
        has(cards, "8888") and any(card[0] in "JQKA" and card[1] in "dh" for card in cards)
    ),
    "four jacks with the ace of spades": lambda cards: has(cards, "JJJJ") and "As" in cards,
}
# Rows that also look at the screen, and at whether all five were dealt.
BY_PLAY = {
    "sequential royal flush": lambda cards, dealt: is_flush(cards) and ranks(cards) == "TJQKA",
    "reversible royal flush": lambda cards, dealt: (
        is_flush(cards) and ranks(cards) in ("TJQKA", "AKQJT")
    ),
    "sequential royal flush in spades": lambda cards, dealt: " ".join(cards) == "Ts Js Qs Ks As",
    "dealt sequential royal flush": lambda cards, dealt: (
        dealt and is_flush(cards) and ranks(cards) == "TJQKA"
    ),
    "dealt natural flush": lambda cards, dealt: dealt and is_flush(cards),
    "dealt natural three aces": lambda cards, dealt: dealt and has(cards, "AAA"),
}


@cache
def can_meet(row, naturals, wilds):
    return any(BY_CARDS[row]((*naturals, *extra)) for extra in product(DECK, repeat=wilds))


def meets(row, cards, wild_cards, *, dealt):
    if row in BY_PLAY:
        return bool(BY_PLAY[row]([card if card != JOKER else "--" for card in cards], dealt))
    naturals = tuple(sorted(card for card in cards if card not in wild_cards))
    return can_meet(row, naturals, 5 - len(naturals))


def chance(row, hand, held, deck, wild_cards):
    """Of ending in the row when the cards at these places are held: hits, and draws."""
    unseen = list((Counter(deck) - Counter(hand)).elements())
    results, listed = [], permutations if row in BY_PLAY else combinations
    for drawn in map(iter, listed(unseen, 5 - len(held))):
        cards = [card if place in held else next(drawn) for place, card in enumerate(hand)]
        results.append(meets(row, cards, wild_cards, dealt=len(held) == 5))
    return sum(results), len(results)
