"""Hands and holds as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

import vpanalyzer as vpa

JOKER_POKER = "jw 1-1-2-3-5-7-20-50-100-200-800"


@pytest.mark.parametrize(
    ("game", "typed", "cards", "row"),
    [
        ("job-9-6", "As Ks Qs Js Ts", "As Ks Qs Js Ts", "royal flush"),
        ("job-9-6", "As, Ks, Qs, Js and ten_of_spades", "As Ks Qs Js Ts", "royal flush"),
        ("job-9-6", "('A','s') K-s Qs & Js Ts", "As Ks Qs Js Ts", "royal flush"),
        ("job-9-6", "AH, QH, TH, 6C, 4H", "Ah Qh Th 6c 4h", "nothing"),
        ("job-9-6", "10s jd qc 9h ks", "Ts Jd Qc 9h Ks", "straight"),
        ("job-9-6", "Qc-Jc-10h-9c-4c", "Qc Jc Th 9c 4c", "nothing"),
        ("job-9-6", "3cAh3dThJs", "3c Ah 3d Th Js", "nothing"),
        ("job-9-6", "K♠J♥T♥7♠K♣", "Ks Jh Th 7s Kc", "jacks or better"),
        ("job-9-6", "A♥️ 10♠️ A♦️ 10♣️ 4♣️", "Ah Ts Ad Tc 4c", "two pair"),
        ("job-9-6", "🂡 🂢 🂣 🂤 🂵", "As 2s 3s 4s 5h", "straight"),
        ("job-9-6", "🃞🃝🃛🃚🃑", "Kc Qc Jc Tc Ac", "royal flush"),
        ("job-9-6", "Ah 2h 3h 4h 5h", "Ah 2h 3h 4h 5h", "straight flush"),
        ("job-9-6", "9h Th Jh Qh Kh", "9h Th Jh Qh Kh", "straight flush"),
        ("job-9-6", "Qs Kd Ah 2c 3s", "Qs Kd Ah 2c 3s", "nothing"),
        ("job-9-6", "7s 7d 2c 9h Kd", "7s 7d 2c 9h Kd", "nothing"),
        ("job-9-6", "♠A ♥10 ♦2 ♣2 ♠2", "As Th 2d 2c 2s", "three of a kind"),
        ("job-9-6", "Ace of Spades, six of hearts, 6 ♦, 2c, 3c", "As 6h 6d 2c 3c", "nothing"),
        ("fpdw", "['2s','Kc','Jc','2d','Qc']", "2s Kc Jc 2d Qc", "wild royal flush"),
        ("fpdw", "2c 2d 2h 2s As", "2c 2d 2h 2s As", "four deuces"),
        ("ddb 9/6", "As Ah Ad Ac 3c", "As Ah Ad Ac 3c", "four aces with 2-4"),
        (JOKER_POKER, "As Ah Ad Ac joker", "As Ah Ad Ac Jk", "five of a kind"),
        (JOKER_POKER, "Kh JK 3c 7s 9h", "Kh Jk 3c 7s 9h", "kings or better"),
        ("jwd-9-5-4", "🃏 JKR As Ks Qs", "Jk Jk As Ks Qs", "wild royal flush"),
    ],
)
def test_typed_hand(cli, game, typed, cards, row):
    result = cli("ev -f json -g", game, typed).json
    assert (" ".join(result["hand"]), result["dealt_row"]) == (cards, row)
    streamed = cli("ev --file - -f json -g", game, stdin=f"{typed}\n{cards}").json
    assert [play["hand"] for play in streamed] == [cards.split()] * 2


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Qd Qd 3c 7h 9s", "Qd"),
        ("Ad 3s 5c 5h Jk", "joker"),
        ("As KQJ9", "suit"),
        ("As Ks Qs Js", "4"),
        ("As Ks Qs Js Ts 9s", "6"),
        ("As Ks Qs Js 1x", "1x"),
        ("As Ks Qs Js 11s", "11s"),
    ],
)
def test_bad_hand(cli, typed, word):
    cli("ev", typed).refused(word)
    cli("ev --file -", stdin=f"2c 3c 4c 5c 7d\n\n{typed}\n").refused(word, "line 3")


@pytest.mark.parametrize(
    ("hand", "typed", "held"),
    [
        ("Ah Qh Th 6c 4h", "AQT", "Ah Qh Th"),
        ("Ah Qh Th 6c 4h", "10, a", "Ah Th"),
        ("Ah Qh Th 6c 4h", "4♥ Q", "Qh 4h"),
        ("Ah Qh Th 6c 4h", "None", ""),
        ("Ah Qh Th 6c 4h", "all", "Ah Qh Th 6c 4h"),
        ("Jh Js Kd 6c 4h", "JJ", "Jh Js"),
        ("Jh 2s Kd 6c 4h", "JK", "Jh Kd"),
        ("Jk 2s Kd 6c 4h", "JK K", "Jk Kd"),
        ("Jk Js Kd 6c 4h", "Jk", "Jk"),
    ],
)
def test_typed_hold(hand, typed, held):
    assert " ".join(vpa.ev(hand, JOKER_POKER, hold=typed).chosen.hold) == held


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("6", "6c or 6h"),
        ("As", "not in"),
        ("Q", "too few"),
        ("Js Js", "twice"),
        ("JK", "joker"),
        ("x", "read"),
    ],
)
def test_bad_hold(typed, word):
    with pytest.raises(vpa.VpaError, match=word):
        vpa.ev("Jk Js Kd 6c 6h", JOKER_POKER, hold=typed)


@given(st.text() | st.text("23456789TJQKA10cdhsk♠İſK ,-"))
def test_any_text_is_read_or_refused(text):
    with suppress(vpa.VpaError):
        assert len(vpa.ev(text).hand) == 5
    with suppress(vpa.VpaError):
        assert vpa.ev("Ah Qh Th 6c 4h", hold=text).chosen
