"""Five Aces: its 53rd card, as it is typed, shown and saved. The twin checks what it is worth."""

import re

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import twin_of
from vpanalyzer.readers.loading import load_text

GAME = "faddb-8-6"
DECK = twin_of(GAME).deck
DOUBLE_BONUS = """\
Five Aces 1200
Royal Flush 800
Straight Flush 100
4 Aces 160
4 2s,3s,4s 80
4 5s thru Ks 50
Full House 8
Flush 6
Straight 4
3 of a Kind 3
Two Pair 1
Pair of Aces 1
"""
WITHOUT_TOP_ROW = DOUBLE_BONUS.partition("\n")[2]


@pytest.mark.parametrize(
    ("name", "percent"),
    # From a separate exact solver, which also reproduces the published tables.
    [
        ("five aces 8/6 ddb", 98.942314),
        ("Five Aces Poker 8/6 Double Bonus", 99.016993),
        ("five aces 9/6/5 jacks", 99.343836),
    ],
)
def test_each_family_by_its_name(name, percent):
    assert round(100 * vpa.rtp(name).rtp, 6) == percent


def test_a_short_bet_pays_less_for_both_jackpots():
    pays = vpa.load(GAME, coins=4).pays
    assert (pays["five aces"], pays["royal flush"]) == (500, 250)


@pytest.mark.parametrize("card", ["Ax", "AX", "A*", "A★", "ace of stars", "the fifth ace"])
def test_the_ways_to_type_it(card):
    result = vpa.ev(f"Kc {card} Qc Jc Tc", GAME, hold=card)
    assert (result.hand[1], result.dealt_row) == ("Ax", "straight")


def test_in_an_array_it_is_52():
    assert vpa.ev_array([[52, 51, 50, 49, 48]], GAME).max() == 1200


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"ev Jk As Kd Qd 3c -g {GAME}", "no joker; its fifth ace is Ax"),
        (f"ev Jk A K Q 3 -g {GAME}", "no joker; its fifth ace is Ax"),
        ("ev Ax As Kd Qd 3c -g jw-20-7-5", "this game's deck has none"),
        (f"ev Ax Ax Kd Qd 3c -g {GAME}", "Ax appears twice"),
        (f"rtp {GAME} --jokers 1", "no wild cards"),
        (f"rtp {GAME} --strategy jw-20-7-5", "1 joker wild"),
        ("rtp five aces 9/6 bonus deuces", "Name a game of Five Aces"),
    ],
)
def test_refusals(cli, command, cause):
    assert cause in cli(command).err


def test_the_side_games_refuse_it():
    with pytest.raises(vpa.VpaError, match="only in video poker"):
        vpa.affinity(game=GAME)


@pytest.mark.parametrize(
    "command",
    [
        f"ev Ax As Kd Qd 3c -g {GAME}",
        f"ev --file - -g {GAME}",
        f"show {GAME} --rows",
        f"strategy {GAME} --level simple",
    ],
)
def test_it_is_never_shown_as_a_joker(cli, command):
    shown = cli(command, stdin="AxAsKdQd3c\n").out
    assert "Ax" in shown
    assert not re.search(r"(?i)\bjk\b|joker|wild", shown)


def test_a_chart_can_tell_it_from_the_other_aces():
    chart = "straight, with the fifth ace\nA, no fifth ace\ndiscard everything\n"
    holds = {
        "Ax Kc Qd Jh Ts": 5,
        "Ac Kc Qd Jh Ts": 1,
        "Ax 9c 7d 4h 2s": 0,
    }
    for hand, size in holds.items():
        assert len(vpa.ev(hand, GAME, strategy=chart).chosen.hold) == size


def test_it_is_no_kicker_of_any_suit():
    game = vpa.load(GAME).with_pays({"four 2-4 with the ace of clubs": 500})
    assert vpa.ev("2c 2d 2h 2s Ax", game).dealt_row == "four 2-4 with A-4"
    assert vpa.ev("2c 2d 2h 2s Ac", game).best.ev == 500


def test_real_cards_agree_with_the_exact_counts():
    assert vpa.simulate(GAME, hands=500_000, seed=1, jobs=1).p_value > 0.001


def test_a_saved_file_keeps_it():
    text = vpa.show(GAME).text
    assert "\nfifth_ace = true\n" in text
    assert load_text(text) == vpa.load(GAME)
    with pytest.raises(vpa.VpaError, match="fifth_ace needs format = 3"):
        load_text(text.replace("format = 3", "format = 2"))


@pytest.mark.parametrize(
    "text",
    [
        DOUBLE_BONUS,
        "FIVE ACES\n8/6 Double Bonus Poker\n" + DOUBLE_BONUS,
        "Five Aces Poker\n5 of a Kind 1200\n" + WITHOUT_TOP_ROW,
    ],
)
def test_a_pasted_table_is_placed_in_its_family(text):
    assert "this is the catalog's fadb-8-6" in " ".join(load_text(text).notes)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WITHOUT_TOP_ROW, "no row is read for five aces"),
        ("Five Aces Poker 9/6\n" + DOUBLE_BONUS, "the title says"),
        ("Five Aces Double Double Bonus\n" + DOUBLE_BONUS, "the title says"),
    ],
)
def test_a_pasted_table_is_checked(text, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        load_text(text)


def test_a_log_of_rounds_matches_it_as_any_other_card():
    log = [
        ("Ax As 9d 5h 2c", "Ax As", "Ax As Ah Ad Ac", 1200),
        ("Ax As 9d 5h 2c", "As", "Ax As 8h 7d 3c", 1),
        ("Ax As 9d 5h 2c", "Ax As", "Ax As Ax 7d 3c", 2),
    ]
    faults = {fault.kind: fault.examples for fault in vpa.audit_rounds(GAME, log).faults}
    assert faults["discard came back"] == (
        "round 2: dealt Ax As 9d 5h 2c; held As; final Ax As 8h 7d 3c",
    )
    assert len(faults["card shown twice"]) == 1
    assert "wrong pay" not in faults


@pytest.mark.parametrize(("cards", "is_biased"), [(53, False), (52, True)])
def test_a_shuffle_that_withholds_it_is_caught(cards, is_biased):
    rng = np.random.default_rng(1)
    deals = [rng.permutation(DECK[:cards])[:10].tolist() for _ in range(2000)]
    assert vpa.audit_shuffle(deals, fifth_ace=True).biased == is_biased
