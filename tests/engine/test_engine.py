"""Laws that the engine must keep, whatever the paytable."""

import random
from fractions import Fraction
from itertools import permutations
from math import comb

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CARDS, JACKS
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck

DECKS = [Deck(), Deck(1), Deck(2, (0, 0, 2, 2)), Deck(0, (0, 0, 0, 3)), Deck(1, (0, 1, 0, 3))]


def test_class_counts_are_the_known_ones():
    # Waugh, A Fast and Optimal Hand Isomorphism Algorithm.
    assert [SuitClasses(Deck(), n).count for n in range(6)] == [1, 13, 169, 1755, 16432, 134459]


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("size", range(1, 6))
def test_classes_cover_every_set_once(deck, size):
    classes = SuitClasses(deck, size)
    assert classes.weights.sum(dtype=int) == comb(deck.size, size)
    assert (classes.locate_sorted(classes.cards)[0] == np.arange(classes.count)).all()


@pytest.mark.parametrize("deck", DECKS)
def test_a_hand_is_its_standard_deal_with_suits_renamed(deck):
    classes = SuitClasses(deck, 5)
    groups = deck.suit_groups
    renamings = [
        p for p in permutations(range(4)) if all(groups[s] == groups[p[s]] for s in range(4))
    ]
    rng = random.Random(1)
    hands = [rng.sample(range(rng.choice([0, 36]), deck.size), 5) for _ in range(400)]
    numbers, places = classes.locate(np.array(hands, np.uint8).T)
    for hand, number, place in zip(hands, numbers, places.T, strict=True):
        standard = [min(card, 52) for card in classes.cards[place, number].tolist()]
        renamed = [[c - c % 4 + p[c % 4] if c < 52 else 52 for c in hand] for p in renamings]
        assert standard in renamed, hand
        assert classes.locate_one(hand) == (number, place.tolist())


def test_a_game_small_enough_for_paper():
    # Only the spade royal pays, so hold its cards: with k of them dealt, 1 in C(47, 5 - k) draws.
    chance = sum(Fraction(comb(5, k) * comb(47, 5 - k), comb(47, 5 - k)) for k in range(6))
    assert vpa.rtp({"royal flush in spades": 1}).rtp_exact == chance / comb(52, 5)


@pytest.mark.parametrize("factor", ["0.0001", "47.8", "12500"])
def test_scaling_every_pay_scales_the_return_and_keeps_the_counts(factor):
    scaled = vpa.rtp({row: pay * Fraction(factor) for row, pay in JACKS.items()})
    assert scaled.rtp_exact == Fraction(1653526326983, 1661102543100) * Fraction(factor)
    assert scaled.rows[0].combinations == 493512264


def test_telling_suits_apart_changes_no_return():
    split = vpa.rtp({**JACKS, "royal flush in spades": 800})
    assert split.rtp_exact == Fraction(1653526326983, 1661102543100)
    assert [row.combinations for row in split.rows[:2]] == [493512264 // 4, 493512264 * 3 // 4]


def test_a_table_that_pays_nothing_holds_everything():
    result = vpa.rtp({"flush": 0})
    assert (result.rtp, result.variance, result.hit_frequency) == (0, 0, 0)
    assert result.rows[0].probability == 5148 / comb(52, 5)


@pytest.mark.parametrize("game", ["job-9-6", "fpdw"])
def test_order_of_cards_and_names_of_suits_do_not_matter(game):
    rng = random.Random(2)
    for _ in range(150):
        hand = rng.sample(CARDS, 5)
        suits = dict(zip("cdhs", rng.sample("cdhs", 4), strict=True))
        other = rng.sample([rank + suits[suit] for rank, suit in hand], 5)
        one, two = vpa.ev(hand, game), vpa.ev(other, game)
        assert [hold.outcomes for hold in one.holds] == [hold.outcomes for hold in two.holds], hand


@pytest.mark.parametrize(
    "game",
    ["fpdw", {"jokers": 2, "pays": {"flush": 1}}, {"wild": "Jh Js", "pays": {"straight": 1}}],
)
def test_one_hand_and_the_whole_machine_settle_ties_alike(game):
    rng = random.Random(3)
    deck = CARDS[-20:] + ["Jk"] * vpa.load(game).jokers
    hands = [rng.sample(deck, 5) for _ in range(1000)]
    results = [vpa.ev(hand, game) for hand in hands]
    assert sum(result.holds[1].rank == 1 for result in results) > 3
    plays = [(play.hold, play.ev) for play in vpa.ev_many(hands, game)]
    assert plays == [(result.best.hold, result.best.ev) for result in results]
