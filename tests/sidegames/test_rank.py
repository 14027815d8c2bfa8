"""Showdowns and Hold'em chances, against phevaluator."""

import random
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest
from phevaluator import evaluate_cards

import vpanalyzer as vpa
from tests.common import CARDS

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
    with pytest.raises(vpa.VpaError):
        vpa.rank(**{"hands": ["AhAd", "KhKd"], keyword: value})
