"""Ranks in quotes are suited, as in Bob Dancer's notation."""

import pytest

import vpanalyzer as vpa

FOUR_AND_A_NINE = "5h 6h 7h 8h 9c"


def values(hand, game="job-9-6"):
    return [hold.ev_exact for hold in vpa.ev(hand, game).holds]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("'5678' 9", FOUR_AND_A_NINE),
        ('"5678"9', FOUR_AND_A_NINE),
        ("‘5-6-7-8’, 9", FOUR_AND_A_NINE),
        ("“5 6 7 8” 9", FOUR_AND_A_NINE),
        ("\"'5678' 9\"", FOUR_AND_A_NINE),
        ("'AK' '10JQ'", "As Ks Th Jh Qh"),
        ("'AKQJT'", "As Ks Qs Js Ts"),
        ("J 'QJT' 3", "Jc Qh Jh Th 3d"),
        ("'AK' 752", "As Ks 7h 5d 2c"),
        ("'AAKK5'", "AAKK5"),
        ("['A', 'K', 'Q', '7', '2']", "AKQ72"),
    ],
)
def test_quotes_stand_for_suits(typed, cards):
    assert values(typed) == values(cards)


def test_a_joker_has_no_suit():
    assert values("'567 Jk' K", "kbjw 20/7/5") == values("5h 6h 7h Jk Kc", "kbjw 20/7/5")


def test_a_straight_is_broken_in_super_double_bonus(cli):
    best = cli("ev -g '9/5 super double bonus' -f json", "'5678' 9").json["holds"][0]
    # Of 47 cards, 2 make a straight flush, 7 a flush and 5 a straight.
    assert (len(best["hold"]), best["ev"]) == (4, pytest.approx((2 * 80 + 7 * 5 + 5 * 4) / 47))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("ev \"'72' AKQ\"", "change the answer"),
        ('ev "\'5678 9"', "no partner"),
        ("ev \"'AAK' Q5\"", "two aces"),
        ("ev '5678' 9", "shell drops quotes"),
        ("ev Kh Qd 7c 5c 2s --hold \"'KQ'\"", "no suited KQ"),
        ("ev Kh Qh Kd Qd 2s --hold \"'KQ'\"", "two suits"),
    ],
)
def test_what_quotes_leave_open_or_cannot_mean_is_refused(cli, line, words):
    cli(line).refused(words)


def test_quotes_pick_out_a_hold():
    assert vpa.ev("Kd Kh Qh Jh 2s", hold="“KQJ”").chosen.hold == ("Kh", "Qh", "Jh")


def test_quotes_in_a_file_of_hands(tmp_path):
    path = tmp_path / "hands.csv"
    lines = ["'5678' 9", "2. ‘5678’ 9", '"5678" 9', '"""5678"" 9"', "\"'5678', 9\""]
    path.write_text("\n".join(lines), encoding="utf-8")
    expected = vpa.ev(FOUR_AND_A_NINE, "fpdw").best.ev
    for hands in (path, lines[:1]):
        assert {play.ev for play in vpa.ev_many(hands, "fpdw")} == {expected}


def test_a_spreadsheets_own_quotes_are_not_suits(cli):
    cli("ev --file -", stdin='"A,K,Q,J,9"\n').refused("no suit")
