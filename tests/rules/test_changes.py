"""Bonuses, bets past the largest, and meters on short bets."""

import random

import pytest

import vpanalyzer as vpa
from tests.common import CARDS, twin_of


@pytest.mark.parametrize(
    ("line", "percent"),
    # From a separate solver.
    [
        ("ddb-9-6 --pay 'four 7s=+100'", 100.747455),
        ("ddb-9-6 --pay 'four 7s=+500coins'", 100.747455),
        ("ddb-9-6 --pay 'four 3s=2x'", 100.800206),
        ("job-8-5 --denom 25c --meter royal=2310.50 --coins 1", 96.063548),
        ("bp-8-5 --coins 10 --denom 25c --meter royal=3100", 100.352148),
    ],
)
def test_returns(cli, line, percent):
    assert 100 * cli(f"rtp {line} -f json").json["rtp"] == pytest.approx(percent, abs=1e-6)


def pay_of(game, hand):
    [row] = twin_of(game).outcomes(hand, (0, 1, 2, 3, 4))
    return vpa.load(game).pays.get(row, 0)


@pytest.mark.parametrize(
    ("game", "row", "higher"),
    [
        ("ddb-9-6", "four of a kind", []),
        ("ddb-9-6", "four aces, 3s, 9s", []),
        ("tdb-9-7", "four 4s with ace", []),
        ("job-9-6", "flush", ["straight flush", "royal flush"]),
        ("job-9-6", "flush in spades", ["straight flush", "royal flush"]),
        ("job-9-6", "three of a kind", ["full house", "four of a kind"]),
        ("fpdw", "four deuces with ace", []),
    ],
)
def test_a_bonus_reaches_just_the_hands_of_its_row(game, row, higher):
    base = vpa.load(game)
    changed = base.with_pays({row: "+2"})
    marker = vpa.load({"wild": list(base.wild), "pays": {row: 1, **dict.fromkeys(higher, 2)}})
    shuffler = random.Random(1)
    quads = [[rank + suit for suit in "cdhs"] for rank in "A2349K"]
    hands = [[*four, card] for four in quads for card in ("As", "3s", "9s") if card not in four]
    hands += [shuffler.sample(CARDS[-24:], 5) for _ in range(20)]
    hands += [shuffler.sample(CARDS[suit::4][-6:], 5) for suit in (2, 3) for _ in range(8)]
    reached = [pay_of(marker, hand) == 1 for hand in hands]
    assert set(reached) == {0, 1}
    for hand, bonus in zip(hands, reached, strict=True):
        assert pay_of(changed, hand) == pay_of(base, hand) + 2 * bonus, hand


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("job-9-6 --pay 'four 7s=0.5x'", ["cannot express", "whole new pay"]),
        ("job-9-6 --pay 'straight flush T-A=2x'", ["other rows take"]),
        ("job-9-6 --pay 'five of a kind=+1'", ["no hand"]),
        ("job-9-6 --pay 'five of a kind=15'", ["never be paid", "no hand"]),
        ("fpdw --pay 'natural four deuces=400'", ["never be paid", "no hand"]),
        ("job-9-6 --pay royal=+1e7", ["10,000,000"]),
        ("job-9-6 --coins 101", ["100"]),
    ],
)
def test_what_cannot_be_done_is_refused(cli, line, words):
    cli(f"rtp {line}").refused(*words)


@pytest.mark.parametrize(
    ("game", "bonus", "pays"),
    [
        ("job-9-6", {"three of a kind": "2x"}, {"three of a kind": 6}),
        ("job-9-6", {"jacks or better": "+1"}, {"jacks or better": 2}),
        ("job-9-6", {"straight flush": "2x"}, {"straight flush": 100}),
        ("ddb-9-6", {"four aces": "2x"}, {"four aces": 320, "four aces with 2-4": 800}),
        ("fpdw", {"four of a kind": "+1"}, {"four of a kind": 6}),
        ("fpdw", {"royal": "2x"}, {"natural royal flush": 1600}),
        ("fpdw", {"four 7s": "+100"}, {"four sevens": 105}),
    ],
)
def test_a_bonus_leaves_the_higher_hands_alone(game, bonus, pays):
    assert vpa.load(game).with_pays(bonus).pays == vpa.load(game).pays | pays


def test_a_bonus_that_overtakes_a_higher_hand_says_so(cli):
    assert "now pays more than full house;" in cli("show job-9-6 --pay trips=4x").err
    assert "more than" not in cli("show job-9-6 --pay trips=3x").err


def test_a_short_bet_does_not_get_the_meter(cli):
    said = cli("rtp job-8-5 --denom 25c --meter royal=2310.50 --coins 1").err
    assert said.startswith("Note: a meter is paid only on the largest bet")
    cli("progressive job-8-5 --coins 1").refused("largest bet", "drop --coins")


def test_a_larger_bet_has_the_largest_bets_pays_and_says_so():
    game = vpa.load("job-9-6", coins=10)
    assert (game.pays, game.id) == (vpa.load("job-9-6").pays, "job-9-6-10-coins")
    assert "largest bet is 5" in game.notes[0]
    assert game.with_coins(5).id == "job-9-6"
    assert game.with_pays({"royal": "9000coins"}).pays["royal flush"] == 900


def test_new_wild_cards_reach_the_base_game_of_a_meter():
    metered = vpa.load("job-9-6").with_meters({"royal": 5000}, denom=1)
    wild_first = vpa.load("job-9-6", wild="2").with_meters({"royal": 5000}, denom=1)
    assert vpa.progressive(vpa.load(metered, wild="2")).today == vpa.progressive(wild_first).today


def test_a_heading_fits_one_line(cli):
    meters = {"royal": 1079.5, "four aces with 2-4": 546.75, "four 2-4 with A-4": 208.25}
    typed = [f"--meter={row}={money}" for row, money in {**meters, "four aces": 201}.items()]
    heading = cli("rtp ddb-9-6 --denom 25c", *typed).out.splitlines()[0]
    assert heading.startswith("9/6 Double Double Bonus, royal flush meter 1,079.50")
    assert len(heading) <= 100


@pytest.mark.parametrize(
    ("typed", "per_coin"),
    [
        ("4000coins", 800),
        ("4,700 credits", 940),
        ("4000/coin", 4000),
        ("4000 a coin", 4000),
        ("4000 per coin", 4000),
        ("+4000", 4800),
        ("3999", 3999),
        (4000, 4000),
    ],
)
def test_a_pay_is_read_by_its_unit(typed, per_coin):
    assert vpa.load("job-9-6").with_pays({"royal": typed}).pays["royal flush"] == per_coin


def test_a_pay_that_may_be_for_the_whole_bet_is_refused(cli):
    cli("rtp job-9-6 --pay royal=4000").refused("'4000coins'", "'4000/coin'")
    cli("rtp ddb-9-6 --pay 'four aces=800'").refused("'800coins'", "'800/coin'")
    cli("rtp job-9-6 --coins 2 --pay royal=500").refused("all 2 coins")
    cli("rtp job-9-6 --pay 'full house=40'").refused("'40coins'", "'40/coin'")
    cli("sweep job-9-6 --vary flush=25,30").refused("'25coins'", "'25/coin'")
    assert vpa.load("job-9-6").with_pays({"quads": "80"}).pays["four of a kind"] == 80
