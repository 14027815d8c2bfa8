"""The rows of format 2 against their slow twin."""

import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

import vpanalyzer as vpa
from tests.common import twin_of
from tests.reference.twin import JOKER
from tests.reference.twin_rows import BY_CARDS, BY_PLAY, DECK, chance

# A hand that makes each row. The tests also play hands a card or two away from it.
MAKES = {
    "pair of eights": "8c 8d Ks 4h 3c",
    "pair of 3-T": "Tc Td Js Jh 3c",
    "three aces": "Ac Ad As 8h 8c",
    "three 3-5": "5c 5d 5s 6h 6c",
    "two pair aces and eights": "Ac Ad 8s 8h Kc",
    "two pair with aces": "Ac Ad 4s 4h Kc",
    "two pair J-A": "Jc Jd Ks Kh Tc",
    "aces full": "Ac Ad As 8h 8c",
    "J-K full of aces": "Qc Qd Qs Ah Ac",
    "straight T-A": "Tc Jd Qs Kh Ac",
    "straight flush A-5": "Ah 2h 3h 4h 5h",
    "straight flush 3-9": "5s 6s 7s 8s 9s",
    "king high flush": "Kd 9d 7d 4d 3d",
    "red flush": "Kd 9d 7d 4d 3d",
    "black royal flush": "Kc Qc Ac Tc Jc",
    "four aces with a black jack": "Ac Ad Ah As Jc",
    "four eights with a red J-A": "8c 8d 8h 8s Qh",
    "four jacks with the ace of spades": "Jc Jd Jh Js As",
    "sequential royal flush": "Th Jh Qh Kh Ah",
    "reversible royal flush": "Ad Kd Qd Jd Td",
    "sequential royal flush in spades": "Ts Js Qs Ks As",
    "dealt sequential royal flush": "Tc Jc Qc Kc Ac",
    "dealt natural flush": "Kd 9d 7d 4d 3d",
    "dealt natural three aces": "Ac Ad As 8h 4c",
}


def near(hand, rng, deck):
    """The hand with up to two cards replaced, and perhaps two swapped."""
    hand = hand.split()
    for place in rng.sample(range(5), rng.choice([1, 1, 2])):
        same_rank = [card for card in deck if card[0] == hand[place][0]]
        choices = rng.choice([deck, same_rank, deck[-1:] + same_rank])
        hand[place] = rng.choice([card for card in choices if card not in hand] or [hand[place]])
    if rng.random() < 0.3:
        hand[1], hand[3] = hand[3], hand[1]
    return hand


@pytest.mark.parametrize("jokers", [0, 1])
@pytest.mark.parametrize("row", [*BY_CARDS, *BY_PLAY])
def test_the_chance_of_each_row(row, jokers):
    game = vpa.load({"format": 2, "pays": {row: 1}, "jokers": jokers})
    assert list(game.pays) == [row]
    rng, deck = random.Random(row), DECK + [JOKER] * jokers
    hands = [MAKES[row].split(), *(near(MAKES[row], rng, deck) for _ in range(5))]
    assert vpa.ev(hands[0], game).dealt_row == row
    for hand in hands:
        ours = {hold.hold: hold.ev_exact for hold in vpa.ev(hand, game).holds}
        threes = rng.sample(list(combinations(range(5), 3)), 0 if jokers else 2)
        for held in [range(5), *combinations(range(5), 4), *threes]:
            expected = Fraction(*chance(row, hand, held, deck, {JOKER}))
            assert ours[tuple(hand[place] for place in held)] == expected, (hand, held)


@pytest.mark.parametrize(
    ("row", "hand"),
    [
        ("four aces with a black jack", "Ac Ad 2h 2s Jh"),
        ("two pair aces and eights", "Ac 2d 2h 9s Jh"),
        ("straight flush 3-9", "2c 2d 4h 8h Jh"),
        ("king high flush", "2c 2d 4h 8h As"),
    ],
)
def test_rows_with_two_wild_cards(row, hand):
    game, deuces = vpa.load({"format": 2, "pays": {row: 1}, "wild": ["2"]}), set(DECK[:4])
    expected = Fraction(*chance(row, hand.split(), range(4), DECK, deuces))
    assert vpa.ev(hand, game, hold=hand.split()[:4]).chosen.ev_exact == expected


@pytest.mark.parametrize(
    ("row", "wild", "kickers"),
    [
        ("natural four aces with 2-4", "2", "2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s"),
        ("natural four aces with king", "2", "Kc Kd Kh Ks"),
        ("natural four aces with jack", "Jh,Qs", "Jc Jd Jh Js"),
        ("natural four aces with a black deuce", "2", "2c 2s"),
    ],
)
def test_a_wild_kicker_of_a_natural_row_is_only_itself(row, wild, kickers):
    game = vpa.load({"pays": {row: 1}, "wild": wild, "jokers": 1})
    fifths = [*DECK[:-4], JOKER]
    paid = [card for card in fifths if vpa.ev([*DECK[-4:], card], game).dealt_row == row]
    assert paid == kickers.split()
    drawing = vpa.ev("Ac Ad Ah As 9c", game, hold="Ac Ad Ah As").chosen
    assert drawing.ev_exact == Fraction(len(paid), 48)


def test_the_twin_pays_a_wild_kicker_of_a_natural_row():
    row = "natural four aces with 2-4"
    twin = twin_of({"pays": {row: 1}, "wild": "2"})
    assert list(twin.outcomes(["Ac", "Ad", "Ah", "As", "2s"], (0, 1, 2, 3, 4))) == [row]


def test_the_best_hold_depends_on_the_order_and_many_hands_agree_with_one():
    game = vpa.load("job-9-6").with_pays({"reversible royal flush": 10_000})
    hands = list(permutations(["Th", "Qh", "Kh", "Ks", "4c"]))
    plays = list(vpa.ev_many(hands, game))
    for hand, play in zip(hands, plays, strict=True):
        best = vpa.ev(hand, game).best
        assert (play.hold, play.ev) == (best.hold, best.ev)
        places = [hand.index(card) for card in ("Th", "Qh", "Kh")]
        assert (len(play.hold) == 3) == (places in ([0, 2, 3], [4, 2, 1])), hand
