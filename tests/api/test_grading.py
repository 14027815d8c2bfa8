"""Grading the holds that come with a file or a frame of hands."""

import json
import random

import pytest

import vpanalyzer as vpa
from tests.api.test_ev_array import Frame
from tests.common import CARDS

ROYAL_DRAW, KINGS, LOW = "Ah Qh Th 6c 4h", "Ks Kd 10h 10c 3d", "3c 4d 9h Js 2c"
# Counted by hand: 3 to a royal is worth 1391/1081, and 4 to a flush (9 × 6 + 6)/47.
FLUSH_COST = 1391 / 1081 - 60 / 47


@pytest.fixture
def graded(tmp_path):
    def plays(text, *game, **terms):
        (tmp_path / "holds.csv").write_text(text, encoding="utf-8")
        return vpa.ev_many(tmp_path / "holds.csv", *game, **terms)

    return plays


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        ("job-9-6", {"denom": "5", "handpay": 1200, "tax": "30%"}),
        ("jw-20-7-5", {"denom": "25c", "lines": 3}),
        ("job-9-6", {"feature": "ultimate-x", "lines": 3, "multipliers": "2,3,12"}),
    ],
)
def test_each_hold_is_priced_as_it_is_alone(graded, game, terms):
    rng, deck = random.Random(1), [*CARDS, *["Jk"] * game.startswith("jw")]
    hands = [ROYAL_DRAW.split(), deck[-5:], *(rng.sample(deck, 5) for _ in range(25))]
    holds = [rng.sample(hand, rng.randrange(6)) for hand in hands]
    rows = (f"{' '.join(hand)},{' '.join(hold)}\n" for hand, hold in zip(hands, holds, strict=True))
    plays = graded("hand,hold\n" + "".join(rows), game, **terms)
    for play, hand, hold in zip(plays, hands, holds, strict=True):
        alone = vpa.ev(hand, game, hold=hold, **terms)
        assert play.hold == alone.chosen.hold
        assert play.best_hold in [each.hold for each in alone.holds if each.rank == 1]
        for figure in ("ev", "cost", "ev_money", "cost_money"):
            assert getattr(play, figure) == pytest.approx(getattr(alone.chosen, figure))


def test_the_grade_sums_up_every_block_of_a_long_file(graded):
    right, wrong = f"{ROYAL_DRAW},Ah Qh Th\n", f"{ROYAL_DRAW},Ah Qh Th 4h\n"
    worse = "Jd Qd Td 6c 4d,Jd Qd Td 4d\n"
    most = vpa.ev(worse[:14], hold=worse[15:]).chosen.cost
    rows = (right * 3 + wrong) * 5000 + worse + wrong + "Kd Kc 2s 8h 3d,Kd\n"
    grade = graded("hand,hold\n" + rows, denom="1").grade()
    flush, king = grade.kinds
    assert (grade.hands, grade.mistakes) == (20_003, 5003)
    assert grade.accuracy == pytest.approx(15_000 / 20_003)
    assert (flush.held, flush.instead_of, flush.mistakes) == ("4 to a flush", "3 to a royal", 5002)
    assert flush.rtp_lost == pytest.approx((5001 * FLUSH_COST + most) / 20_003)
    assert (flush.hold, flush.best_hold) == (("Jd", "Qd", "Td", "4d"), ("Jd", "Qd", "Td"))
    assert (king.held, king.instead_of) == ("K", "high pair")
    assert grade.rtp_lost == pytest.approx(flush.rtp_lost + king.rtp_lost)
    assert grade.cost_money == pytest.approx(grade.rtp_lost * 20_003 * 5)


def test_either_of_two_equal_holds_is_right(graded):
    grade = graded("hand,hold\n9c 9d 9h 9s 3d,9999\n9c 9d 9h 9s 3d,all\n").grade()
    assert (grade.accuracy, grade.rtp_lost, grade.kinds) == (1, 0, ())


def test_the_return_given_up_counts_a_features_fee(graded):
    plays = graded(f"hand,hold\n{ROYAL_DRAW},none\n", feature="super-times-pay")
    assert next(plays).cost * 5 / 6 == pytest.approx(plays.grade().rtp_lost)


@pytest.mark.parametrize(
    ("hand", "typed", "held"),
    [
        *(
            (ROYAL_DRAW, typed, "Ah Qh Th")
            for typed in (
                *("10♥ Q♥ A♥", "ahqhth", "AQT", "A-Q-10", '"Ah,Qh,Th"', "Ah,Qh,Th", "1,2,3", "123"),
                *("11100", "HHH--", "y y y n n", "keep the ace queen and ten", "AQT # royal"),
            )
        ),
        *((ROYAL_DRAW, typed, "") for typed in ("", "-", "0", "None", "discard all", "00000")),
        *((ROYAL_DRAW, typed, ROYAL_DRAW) for typed in ("all", "stand pat", "11111", "12345")),
        (KINGS, "kings", "Ks Kd"),
        (KINGS, "pair of kings and tens", "Ks Kd Th Tc"),
        (KINGS, "10-10", "Th Tc"),
        (KINGS, "10h 10", "Th Tc"),
        (KINGS, "2 5", "Kd 3d"),
    ],
)
def test_holds_as_people_type_them(graded, hand, typed, held):
    assert " ".join(next(graded(f"hand,hold\n{hand},{typed}\n")).hold) == held


@pytest.mark.parametrize(
    "text",
    [
        f"Tuesday\n\nMy hold;Dealt;Note\r\nAQT;{ROYAL_DRAW};x\r\n;;\r\n",
        f"hand,held,best hold\n# a comment\n{ROYAL_DRAW},AQT,none\n",
        f"hand,mask\n{ROYAL_DRAW},7\n",
        f"| Hand | Hold |\n|---|---|\n| {ROYAL_DRAW} | AQT |\n",
        "c1,c2,c3,c4,c5,hold1,hold2,hold3,hold4,hold5\nAh,Qh,Th,6c,4h,1,1,1\n",
        "c1,c2,c3,c4,c5,hold1,hold2,hold3,hold4,hold5\nAh,Qh,Th,6c,4h,Th,Qh,Ah,,\n",
    ],
)
def test_columns_as_people_head_them(graded, text):
    assert [(play.hold, play.cost) for play in graded(text)] == [(("Ah", "Qh", "Th"), 0)]


@pytest.mark.parametrize(("other", "held"), [("1 2 3", "4d 9h"), ("AQT", "3c 2c")])
def test_the_rest_of_the_column_tells_positions_from_ranks(graded, other, held):
    plays = graded(f"hand,hold\n{LOW},2 3\n{ROYAL_DRAW},{other}\n")
    assert " ".join(next(plays).hold) == held


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"hand,hold\n{LOW},Js\n\n{ROYAL_DRAW},Ah Kh\n", ["line 4", "Kh is not in the hand"]),
        (f"hand,hold\n{LOW},J\n{ROYAL_DRAW},345\n", ["line 3", "too few threes"]),
        (f"hand,hold\n{ROYAL_DRAW},Ah Ah\n", ["line 2", "twice"]),
        (f"hand,hold\n{KINGS},three kings\n", ["line 2", "three kings"]),
        (f"hand,hold\n{LOW},2 3\n", ["line 2", "positions or ranks"]),
        (f"hand,hold\n{LOW},12\n{KINGS},3\n", ["masks", "'mask'"]),
        (f"hand,mask\n{LOW},1\n{LOW},32\n", ["line 3", "0 to 31"]),
        (f"hand,hold,won\n{KINGS},Ks,Kd,5\n", ["line 2", "quotes"]),
        (f"hand,held,keep\n{LOW},Js,Js\n", ["line 1", "which of the columns"]),
        (f"{KINGS}, Ks Kd\n", ["line 1", "hand,hold"]),
    ],
)
def test_a_hold_that_is_in_doubt_is_refused(cli, text, words):
    cli("ev --file -", stdin=text).refused(*words)


def test_capital_jk_is_not_taken_for_the_joker(graded):
    with pytest.raises(vpa.VpaError, match="joker or jack and king"):
        next(graded("hand,hold\nJk Jh Kh 4c 7d,JK\n", "jw-20-7-5"))


@pytest.mark.parametrize("option", ["--all", "--strategy job-8-5"])
def test_no_option_replaces_the_holds_given(cli, option):
    done = cli(f"ev --file - {option}", stdin=f"hand,hold\n{LOW},Js\n")
    done.refused(option.split()[0], "holds to grade")


def test_data_has_the_rows_and_leaves_the_grade_to_standard_error(cli):
    done = cli("ev --file - -f json", stdin=f"hand,hold\n{ROYAL_DRAW},AQT4\n")
    (row,) = json.loads(done.out)
    assert (row["hold"], row["best_hold"]) == (["Ah", "Qh", "Th", "4h"], ["Ah", "Qh", "Th"])
    assert row["cost"] == pytest.approx(FLUSH_COST)
    assert "0 of 1 hold" in done.err


@pytest.mark.parametrize(
    "holds",
    [
        {"hold": ["Ah Qh Th 4h", None]},
        {"hold": [1235, float("nan")]},
        {"mask": [0b10111, 0]},
        {f"hold{place}": [place != 4, False] for place in range(1, 6)},
    ],
)
def test_a_frame_is_graded(holds):
    first, second = vpa.ev_many(Frame(hand=[ROYAL_DRAW, "2c 3d 5h 7s 9c"], **holds)).records()
    assert (first["hold"], first["cost"]) == ("Ah Qh Th 4h", pytest.approx(FLUSH_COST))
    assert (second["hold"], second["best_hold"], second["cost"]) == ("", "", 0)


def test_a_long_frame_keeps_its_holds_beside_their_hands():
    frame = Frame(hand=[LOW] * 17_000 + [KINGS], hold=["Js"] * 17_001)
    with pytest.raises(vpa.VpaError, match=r"index 17000.*Js is not in the hand"):
        vpa.ev_many(frame).grade()


def test_hands_alone_have_no_grade():
    with pytest.raises(vpa.VpaError, match="no holds to grade"):
        vpa.ev_many([LOW]).grade()
