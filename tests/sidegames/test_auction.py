"""Auction Poker: the books against a plain replay and the twin, fairness, and the bidders."""

from itertools import combinations
from statistics import fmean, stdev

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.reference import twin
from vpanalyzer.cards import card_names
from vpanalyzer.machine import machine_for
from vpanalyzer.sidegames.auction.personalities import PERSONALITIES
from vpanalyzer.sidegames.auction.rounds import Auctioneer
from vpanalyzer.sidegames.auction.rules import NO_CARD, load_bonuses

# As docs/sidegames.md states them.
OURS = twin.Game(
    {"royal flush": 320, "straight flush": 250, "four of a kind": 200, "full house": 160}
    | {"flush": 140, "straight": 120, "three of a kind": 100, "two pair": 50, "pair": 20}
)
WILD_PAYS = {"five of a kind": 300, "four of a kind": 90, "flush": 45, "three of a kind": 12.5}
TABLE = ["steady", "thrifty", "erratic", "matcher", "chaser", "random"]


def ledgers(names, tables, bonuses=None):
    machine = machine_for(load_bonuses(bonuses).schedule)
    auctioneer = Auctioneer([PERSONALITIES[name] for name in names], machine)
    return list(auctioneer.tournaments(tables, np.random.default_rng(1)))


def check_books(game, names, deck, bids, hands, chips):
    """Replay one table's round from its bids, a card at a time."""
    assert sorted(card_names(deck)) == sorted(game.deck)
    owned = [card for hand in hands for card in hand if card != NO_CARD]
    assert len(owned) == len(set(owned))
    purses, bought = [200] * len(names), [[] for _ in names]
    for place, card in enumerate(deck):
        if place % 10 == 0:
            for name, own, purse, cards in zip(names, bids, purses, bought, strict=True):
                lot = [bid for bid in own[place : place + 10] if bid]
                assert set(lot) <= set(range(5, PERSONALITIES[name].highest_bid + 1, 5))
                assert sum(lot) <= purse
                assert len(lot) + len(cards) <= 5
        price = max(own[place] for own in bids)
        assert (card in owned) == (price > 0)
        if price:
            [buyer] = [player for player, hand in enumerate(hands) if card in hand]
            assert bids[buyer][place] == price
            purses[buyer] -= price
            bought[buyer].append(card)
    bonuses = [game.pay(card_names(cards)) if len(cards) == 5 else -100 for cards in bought]
    assert chips == [purse + bonus for purse, bonus in zip(purses, bonuses, strict=True)]


@pytest.mark.parametrize("is_wild", [False, True])
def test_chips_and_cards_are_conserved_and_bonuses_are_the_twins(is_wild):
    game = twin.Game(WILD_PAYS, wild=["2"], jokers=2) if is_wild else OURS
    bonuses = {"pays": WILD_PAYS, "wild": ["2"], "jokers": 2} if is_wild else None
    rounds = ledgers(TABLE, 100, bonuses)
    assert [ledger.seats.shape[1] for ledger in rounds] == [6, 5, 4, 3, 2]
    assert is_wild or any(NO_CARD in ledger.hands for ledger in rounds)
    still_in = [list(range(6))] * 100
    for ledger in rounds:
        assert ledger.seats.tolist() == still_in
        for seats, deck, bids, hands, chips, stays in zip(
            *map(np.ndarray.tolist, ledger), strict=True
        ):
            check_books(game, [TABLE[seat] for seat in seats], deck, bids, hands, chips)
            assert stays.count(False) == 1
            assert chips[stays.index(False)] == min(chips)
        still_in = ledger.seats[ledger.stays].reshape(100, -1).tolist()


@pytest.mark.parametrize("name", ["thrifty", "random"])
def test_equal_players_win_equally(name):
    [player] = vpa.auction_simulate(games=1200, players=[name] * 6, seed=1).players
    assert (player.win_rate, player.std_error, sum(player.wins)) == (1 / 6, 0, 1200)
    chi_square = sum((wins - 200) ** 2 / 200 for wins in player.wins)
    assert chi_square < 20.5  # exceeded one time in 1,000, with 5 degrees of freedom


def test_an_affinity_player_beats_random_bidders(cli):
    result = cli(
        "auction simulate --games 300 --seed 1 --players steady" + ",random" * 5 + " -f json"
    )
    steady, random = result.json["players"]
    assert (steady["name"], result.json["seed"]) == ("steady", 1)
    assert steady["win_rate"] - 4 * steady["std_error"] > 0.7
    assert steady["win_rate"] + 5 * random["win_rate"] == pytest.approx(1)


def test_it_makes_better_hands_and_does_not_just_spend_less():
    [ledger] = ledgers(["steady", "random"], 100)
    steady, random = (
        fmean(OURS.pay(card_names(hand)) for hand in hands if NO_CARD not in hand)
        for hands in ledger.hands.transpose(1, 0, 2).tolist()
    )
    assert steady > 4 * random


def test_errors_match_the_spread_between_seeds():
    players = "erratic erratic erratic steady steady steady"
    runs = [vpa.auction_simulate(games=30, players=players, seed=n).players[0] for n in range(25)]
    for figure, error in (("win_rate", "std_error"), ("mean_chips", "mean_chips_error")):
        spread = stdev(getattr(run, figure) for run in runs)
        assert fmean(getattr(run, error) for run in runs) == pytest.approx(spread, rel=0.35)


def test_a_seed_repeats_and_progress_ends():
    shares = []
    first = vpa.auction_simulate(games=5, progress=shares.append)
    assert vpa.auction_simulate(games=5, seed=first.seed) == first
    assert shares[-1] == 1


def advice(have, offered, **position):
    position = {"chips": 150, "remaining": 32} | position
    return vpa.auction_advise(have=have, offered=offered, **position)


def bid(have, card, **position):
    return advice(have, card, **position).bids[0].bid


def twin_affinity(cards):
    rest = [card for card in OURS.deck if card not in cards]
    return fmean(OURS.pay([*cards, *more]) for more in combinations(rest, 5 - len(cards)))


def test_gains_are_the_twins():
    have = ["Js", "Ts", "9s"]
    result = advice(have, "2d Qs 8s")
    assert result.mean_bonus == pytest.approx(twin_affinity(have))
    for each in result.bids[:2]:
        assert each.gain == pytest.approx(twin_affinity([*have, each.card]) - twin_affinity(have))
        have.append(each.card)
    assert set(have[3:]) == {"Qs", "8s"}


def test_higher_affinity_draws_a_higher_bid():
    cards = sorted(["Qs", "3s", "Jd", "2d"], key=lambda card: twin_affinity(["Js", "Ts", card]))
    bids = [bid("Js Ts", card) for card in cards]
    assert bids == sorted(bids)
    assert len(set(bids)) >= 3


def test_more_rivals_draw_a_higher_bid():
    bids = [bid("Js Ts", "Jd", rivals=rivals) for rivals in range(1, 6)]
    assert bids == sorted(bids)
    assert bids[0] < bids[-1]


def test_a_card_that_would_spoil_a_good_hand_is_passed():
    [passed] = advice("Ks Qs Js Ts", "2d", remaining=12).bids
    assert (passed.bid, "spoil" in passed.reason) == (0, True)
    assert bid("Ks 9h 7c 4s", "Kd", remaining=12) > 0


def test_players_settle_for_less_as_the_deck_runs_out():
    bids = [bid("Ks 9h 7c 4s", "2d", remaining=remaining) for remaining in (32, 22, 12, 2, 0)]
    assert bids == sorted(bids)
    assert bids[0] == 0 < bids[-1]


def test_nobody_waits_for_cards_that_will_not_come():
    rich = {"pays": {"royal flush": 10_000}}
    assert bid("Ks Qs Js Ts", "2d", remaining=2, bonuses=rich) == 0
    assert bid("Ks Qs Js Ts", "2d", remaining=0, bonuses=rich) == 20
    assert all(each.bid for each in advice("Ks Qs Js", "Ts 2d", remaining=0).bids)


def test_personalities_differ():
    assert bid("Ks 9s 7s 4s", "2s", personality="matcher") == 0 < bid("Ks 9s 7s 4s", "2s")
    assert bid("9s 9h 7c 4s", "9d", personality="chaser") < bid("9s 9h 7c 4s", "9d")
    assert bid("Ks Qs Js Ts", "As", personality="thrifty") < bid("Ks Qs Js Ts", "As")
    waiting = {"have": "Ks 9h 7c 4s", "card": "2d", "remaining": 12}
    assert bid(**waiting) == 0 < bid(**waiting, personality="hasty")


def test_a_short_purse_keeps_enough_to_finish_the_hand():
    assert [each.bid for each in advice("7s 7d", "7h 7c", chips=25).bids] == [15, 5]
    for position, lacking in (({"chips": 10}, "chips"), ({"remaining": 1}, "cards")):
        [passed] = advice("7s 7d", "7h", **position).bids
        assert (passed.bid, f"too few {lacking}" in passed.reason) == (0, True)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"offered": "Js"}, "Js appears twice"),
        ({"offered": "Jk"}, "no joker"),
        ({"offered": ""}, "from 1 to 10 cards"),
        ({"have": "2c 3c 4c 5c 6c"}, "no room"),
        ({"chips": 152}, "steps of 5"),
        ({"chips": 195}, "at most 190"),
        ({"remaining": 50}, "from 0 to 49"),
        ({"rivals": 6}, "from 1 to 5"),
        ({"personality": "random"}, "no advice"),
        ({"personality": "bold"}, "not a personality"),
    ],
)
def test_impossible_positions_are_refused(change, words):
    with pytest.raises(vpa.VpaError, match=words):
        advice(**{"have": "Js Ts", "offered": "Qs"} | change)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"games": 1_000_001}, "1,000,000"),
        ({"players": "steady"}, "from 2 to 6"),
        ({"players": "steady " * 7}, "from 2 to 6"),
        ({"bonuses": {"pays": {"dealt royal flush": 9, "pair": 1}}}, "only its five cards"),
    ],
)
def test_impossible_tournaments_are_refused(given, words):
    with pytest.raises(vpa.VpaError, match=words):
        vpa.auction_simulate(**given)
