"""Showdowns and Hold'em chances, against phevaluator."""

import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from phevaluator import evaluate_cards

import vpanalyzer as vpa
from tests.common import CARDS
from tests.reference import twin

RANKS = "23456789TJQKA"


def one_hand_of_each_class():
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) > 1:
            yield [rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [rank + "s" for rank in ranks]


def test_the_order_of_all_classes_is_phevaluators():
    hands = list(one_hand_of_each_class())
    assert len(hands) == 7462
    for hand in hands:
        assert vpa.rank([hand]).hands[0].strength == 7463 - evaluate_cards(*hand), hand


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_of_more_cards(size):
    rng = random.Random(size)
    for _ in range(600):
        hand = rng.sample(rng.choice([CARDS, CARDS[:24], CARDS[::2]]), size)
        (ranked,) = vpa.rank([hand]).hands
        assert 7463 - ranked.strength == evaluate_cards(*hand) == evaluate_cards(*ranked.best), hand
        assert set(ranked.best) < set(hand)


@pytest.mark.parametrize("board_size", [2, 3, 4])
def test_chances_against_enumeration(board_size):
    rng = random.Random(board_size)
    cards = rng.sample(CARDS[::2], 6 + board_size)
    hands, board = [cards[0:2], cards[2:4], cards[4:6]], cards[6:]
    wins, ties, boards = [0] * 3, [0] * 3, 0
    for rest in combinations([card for card in CARDS if card not in cards], 5 - board_size):
        places = [evaluate_cards(*hand, *board, *rest) for hand in hands]
        boards += 1
        for player, place in enumerate(places):
            (wins if places.count(min(places)) == 1 else ties)[player] += place == min(places)
    result = vpa.rank(hands, board=board)
    assert result.boards == boards
    assert [(h.win, h.tie) for h in result.hands] == [
        (w / boards, t / boards) for w, t in zip(wins, ties, strict=True)
    ]


def test_before_the_flop(cli):
    # Aces against aces win only by a flush, with four or five of one of their suits on the board.
    result = cli("rank AsAh AdAc -f json").json
    first, second = result["hands"]
    assert (result["boards"], first["win"], first["equity"]) == (
        1712304,
        second["win"],
        pytest.approx(0.5),
    )
    others = [card for card in CARDS[:48] if card[1] != "s"]
    spades = [card for card in CARDS[:48] if card[1] == "s"]
    boards = [
        *combinations(spades, 5),
        *((*four, o) for four in combinations(spades, 4) for o in others),
    ]
    wins = sum(evaluate_cards("As", "Ah", *b) < evaluate_cards("Ad", "Ac", *b) for b in boards)
    assert first["win"] == 2 * wins / 1712304


def test_winners_and_splits(cli):
    assert "Hand 2 wins" in cli("rank 'As 2d 3c 4h 5s' '2s 3d 4c 5h 6s'").out
    assert "Split between hands 1 and 3" in cli("rank Ah2c Kd3c Ad4c --board 'As Ks Qd 9h 8c'").out
    assert cli("rank As Ks Qs Js Ts -f json").json["hands"][0]["name"] == "royal flush"


def test_a_board_in_an_array():
    board = np.array(["As", "2c", "7d", "9h", "Jc"])
    assert vpa.rank(["AhAd", "KhKd"], board=board).winners == (1,)


def test_four_cards_and_a_board_are_not_taken_for_omaha(cli):
    assert "Omaha" in cli("rank AsKsQsJs 7c7d7h2s --board 2c3c9h").err


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("rank AsKs", "5 to 7"),
        ("rank AsKs AsQd", "As"),
        ("rank AsKs QdQh --board 'Qd 2c 3c'", "Qd"),
        ("rank AsKs QdQh --board 2c3c4c5c6c7c", "at most 5"),
    ],
)
def test_bad_input(cli, line, word):
    cli(line).refused(word)


@pytest.mark.parametrize("value", [[None], b"As", object(), 2.5])
@pytest.mark.parametrize("keyword", ["hands", "board"])
def test_a_wrong_type_is_refused(keyword, value):
    valid = {"hands": ["AhAd", "KhKd"], "board": "2c 7d 9h Js"}
    vpa.rank(**valid)
    with pytest.raises(vpa.VpaError):
        vpa.rank(**valid | {keyword: value})


def slow_strength(cards, wild):
    """Every wild card is tried as every card that the five lack. phevaluator judges the rest."""

    def of_five(five):
        naturals = [card for card in five if card not in wild]
        if len({card[0] for card in naturals}) <= 1:
            return 7463 + RANKS.index(naturals[0][0] if naturals else "A")
        others = [card for card in CARDS if card not in naturals]
        stand_ins = combinations(others, 5 - len(naturals))
        return 7463 - min(evaluate_cards(*naturals, *each) for each in stand_ins)

    return max(map(of_five, combinations(cards, 5)))


DEUCES = {"2c", "2d", "2h", "2s"}
# In the order of poker, so that the twin's best-paid row is the hand's name.
NAMES = ["pair", "two pair", "three of a kind", "straight", "flush", "full house"]
NAMES += ["four of a kind", "straight flush", "royal flush", "five of a kind"]


@pytest.mark.parametrize(
    ("wild", "jokers", "cards"), [("2", 0, DEUCES), ("none", 2, set()), ("Jh,Js", 1, {"Jh", "Js"})]
)
def test_wild_hands_against_the_twins(wild, jokers, cards):
    rng, wilds = random.Random(wild), [*sorted(cards), *["Jk"] * jokers]
    judge = twin.Game({name: place + 1 for place, name in enumerate(NAMES)}, sorted(cards), jokers)
    named = set()
    for number in range(120):
        pool = rng.choice([CARDS, CARDS[32:], CARDS[2::4], CARDS[:20]])
        hand = rng.sample(wilds, min(len(wilds), rng.choice([0, 1, 1, 2, 2, 3 * (number < 30)])))
        hand += rng.sample([card for card in pool if card not in wilds], 5 - len(hand))
        (ranked,) = vpa.rank([hand], wild=wild, jokers=jokers).hands
        assert ranked.strength == slow_strength(hand, wilds), hand
        assert ranked.name == judge.row(hand).replace("nothing", "high card"), hand
        played = zip(ranked.best, ranked.plays_as, strict=True)
        assert all(card in wilds or card[0] == rank for card, rank in played), hand
        named.add(ranked.name)
    assert len(named) >= 8


@pytest.mark.parametrize(
    ("hand", "plays_as"),
    [
        ("2c 2d 2h 2s Jk", "AAAAA"),
        ("2c 2d 2h 2s 3c", "33333"),
        ("Ah 9h 2c 5h 4h", "AK954"),
        ("Ah 2c 3d 4h 5s", "5432A"),
        ("2c 2d 5h 6h 7h Kd Kc", "98765"),
        ("2c Kd Kc 9h 9s", "KKK99"),
    ],
)
def test_what_wild_cards_stand_for(hand, plays_as):
    assert "".join(vpa.rank(hand, wild="deuces", jokers=1).hands[0].plays_as) == plays_as


def test_wild_chances_against_enumeration():
    hands, board, wilds = [["Ah", "Qh"], ["9c", "Jk"]], ["9h", "8h", "Ts", "7c"], ["2c", "Jk"]
    rivers = [card for card in [*CARDS, "Jk"] if card not in [*hands[0], "9c", *board]]
    leads = [
        slow_strength([*hands[0], *board, river], wilds)
        - slow_strength([*hands[1], *board, river], wilds)
        for river in rivers
    ]
    first, _ = vpa.rank(hands, board=board, wild="2c", jokers=2).hands
    assert 0 < first.win == sum(lead > 0 for lead in leads) / 46
    assert first.tie == leads.count(0) / 46


def test_wild_chances_before_the_flop_are_the_mean_of_the_showdowns():
    deck = [*CARDS, "Jk"]
    random.Random(1).shuffle(deck)
    hands, rest = [deck[at : at + 2] for at in range(0, 46, 2)], deck[46:]
    wild = {"wild": rest[0][0] + " 2", "jokers": 1}
    showdowns = [vpa.rank(hands, board=board, **wild).hands for board in combinations(rest, 5)]
    means = np.mean([[hand.equity for hand in each] for each in showdowns], axis=0)
    assert [hand.equity for hand in vpa.rank(hands, **wild).hands] == pytest.approx(means)


def test_jokers_must_be_in_the_deck(cli):
    cli("rank JkAsKsQsJs").refused("--jokers")
    cli("rank JkAs JkKs --jokers 1").refused("only one joker")
    assert "share a card" in cli("rank JkAsKsQsJs Jk2c3c4c5c --jokers 1").err
    assert cli("rank JkAsKsQsJs Jk2c3c4c5c --jokers 2").err == ""
