"""Audits of logged rounds. The slow twin plays the game."""

import random
from collections import Counter
from functools import cache
from math import sqrt

import pytest

import vpanalyzer as vpa
from tests.common import ROOT, twin_of

twin_game = cache(twin_of)
EXAMPLE = ROOT / "examples" / "rounds.csv"
HEADER = "deal,hold,final,pay\n"
FLUSH = "Ah Kh 9h 4h 2c,Ah Kh 9h 4h,Ah Kh 9h 4h 7h"


def simple_hold(deal):
    suit, suited = Counter(card[1] for card in deal).most_common(1)[0]
    if suited >= 4:
        return [card for card in deal if card[1] == suit]
    ranks = Counter(card[0] for card in deal)
    return [card for card in deal if ranks[card[0]] > 1 or card == "Jk"]


def play(count, seed=1, game="job-9-6", again=lambda row: False):
    """Rounds in which the draw is made a second time if `again` says so of its row."""
    rng, twin = random.Random(seed), twin_game(game)
    log = []
    for _ in range(count):
        cards = rng.sample(twin.deck, 15)
        hold = simple_hold(cards[:5])
        final = (hold + cards[5:])[:5]
        if again(twin.row(final)):
            final = (hold + cards[10:])[:5]
        log.append((" ".join(cards[:5]), " ".join(hold), " ".join(final), float(twin.pay(final))))
    return log


def kinds(result):
    return {fault.kind: fault.count for fault in result.faults}


@pytest.mark.parametrize(
    "game", ["job-9-6", "fpdw", {"jokers": 2, "pays": {"flush": 4, "two pair": 1}}], ids=str
)
def test_the_return_that_the_holds_deserved(game):
    twin, rng = twin_of(game), random.Random(3)
    log, evs, variances = [], [], []
    for size in (2, 3, 3, 4, 4, 5):
        cards = rng.sample(twin.deck[::-1][:20], 10)  # rich in jokers and high cards
        held = rng.sample(range(5), size)
        final = ([cards[at] for at in held] + cards[5:])[:5]
        log.append(
            {"deal": cards[:5], "hold": final[:size], "final": final, "pay": twin.pay(final)}
        )
        outcomes = twin.outcomes(cards[:5], held)
        evs.append(twin.mean(outcomes))
        variances.append(twin.variance(outcomes))
    result = vpa.audit_rounds(game, log)
    assert "wrong pay" not in kinds(result)
    assert result.paid_rtp == pytest.approx(sum(each["pay"] for each in log) / 6)
    assert result.deserved_rtp == pytest.approx(sum(evs) / 6)
    assert result.std_error == pytest.approx(sqrt(sum(variances)) / 6)


def test_each_fault_of_a_single_round_is_counted():
    log = play(4200)
    deal, hold = "Ah Kh 9h 4h 2c", "Ah Kh 9h 4h"
    log[9::1040] = [(deal, hold, "Ah Kh 9h 4h 7h", 5)] * 5
    log[20:22] = [(deal, hold, "Ah Kh 9h 4d 7h", 0)] * 2
    log[30] = (deal, hold, deal, 0)
    log[4150] = (deal, hold, "Ah Kh 9h 4h Ah", 1)
    result = vpa.audit_rounds("job-9-6", log)
    assert kinds(result) == {
        "wrong pay": 5,
        "held card changed": 2,
        "discard came back": 1,
        "card shown twice": 1,
    }
    places = [[text.partition(":")[0] for text in fault.examples] for fault in result.faults]
    assert places[0] == ["round 10", "round 1050", "round 2090"]
    assert places[3] == ["round 4151"]


@pytest.mark.parametrize(
    ("deal", "hold", "final", "faults"),
    [
        ("Jk 2c 5d 8h Ks", "2c 5d", "2c 5d Jk 9h Qs", []),  # the deck's other joker
        ("Jk 2c 5d 8h Ks", "2c 5d", "2c 5d Jk Jk Qs", ["discard came back"]),
        ("Jk 2c Jk 8h Ks", "Jk 2c", "2c 5d Jk 9h Qs", []),
        ("Jk 2c Jk 8h Ks", "Jk Jk", "3c 5d Jk 9h Qs", ["held card changed"]),
    ],
)
def test_jokers_are_counted_and_not_told_apart(deal, hold, final, faults):
    game = {"jokers": 2, "pays": {"flush": 4, "two pair": 1}}
    log = [(deal, hold, final, twin_of(game).pay(final.split()))]
    assert list(kinds(vpa.audit_rounds(game, log))) == faults


def test_a_flush_that_is_drawn_again():
    [fault] = vpa.audit_rounds("job-9-6", play(6000, again=lambda row: row == "flush")).faults
    assert (fault.kind, fault.examples[0].startswith("flush on")) == ("draws fall short", True)
    # 4.3% of deals have four of a suit, 9 in 47 fill, and 38 in 47 of those are then lost.
    assert fault.count == pytest.approx(6000 * 0.043 * 9 / 47 * 38 / 47, rel=0.4)


def test_a_loss_that_is_drawn_again():
    result = vpa.audit_rounds("job-9-6", play(1500, again=lambda row: row == "nothing"))
    assert list(kinds(result)) == ["draws too good"]


def test_fair_logs_keep_to_the_level():
    results = [vpa.audit_rounds("job-9-6", play(400, seed)) for seed in range(30)]
    assert [result.faults for result in results] == [()] * 30
    assert sum(result.p_value < 0.1 for result in results) <= 3


def test_pays_for_the_whole_bet_are_recognised():
    result = vpa.audit_rounds("job-9-6", [(*cards, 5 * pay) for *cards, pay in play(100)])
    assert (result.faults, "whole bet of 5 coins" in result.notes[-1]) == ((), True)


def test_the_bet_decides_the_royals_pay():
    log = [("Ah Kh Qh Jh Th", "all", "Ah Kh Qh Jh Th", 250)]
    assert kinds(vpa.audit_rounds("job-9-6", log)) == {"wrong pay": 1}
    assert kinds(vpa.audit_rounds("job-9-6", log, coins=1)) == {}


def test_the_command(cli):
    done = cli("audit rounds 9/6 jacks - -f json", stdin=EXAMPLE.read_text())
    result = done._replace(status=0).json
    assert (done.status, result["rounds"]) == (1, 6)
    assert [fault["kind"] for fault in result["faults"]] == ["wrong pay", "discard came back"]
    assert cli("audit rounds job-9-6 -", stdin=f"{HEADER}{FLUSH},6").status == 0
    cli("audit rounds job-9-6").refused("LOG")
    cli("audit rounds 8/5 bonus stp -", stdin=f"{HEADER}{FLUSH},6").refused("feature")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_from_a_spreadsheet(tmp_path, encoding):
    lines = [
        "Tuesday;;;;",
        "Id;Pay (per coin);Final hand;Held;Dealt",
        '#1;6,0;"A♥, K♥, 10♥, 4♥, 7♥";AK T4;ah kh 10h 4h 2c',
        ";;;;",
    ]
    (tmp_path / "log.csv").write_bytes("\r\n".join(lines).encode(encoding))
    result = vpa.audit_rounds("job-9-6", tmp_path / "log.csv")
    assert (result.rounds, result.paid_rtp, result.faults) == (1, 6, ())
    assert ("Tuesday" in result.notes[0], "'Id'" in result.notes[1]) == (True, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER, ["no rounds"]),
        (f"deal,hold,final\n{FLUSH}", ["'pay'"]),
        (f"deal,hold,final,pay,paid\n{FLUSH},6,6", ["two columns"]),
        (f"{HEADER}{FLUSH},", ["line 2", "pay"]),
        (f"{HEADER}\n{FLUSH}", ["line 3", "3 cells"]),
        (f"{HEADER}{FLUSH},4,000", ["line 2", "5 cells"]),
        (f"{HEADER}Ah Kh 9h 4h 2c,Qh,Ah Kh 9h 4h 7h,6", ["line 2", "Qh is not in the hand"]),
        (f"{HEADER}Ah Kh 9h 4h 2c,Ah Ah,Ah Kh 9h 4h 7h,6", ["the hold", "twice"]),
        (f"{HEADER}Ah Kh 9h 4h Ah,,Ah Kh 9h 4h 7h,6", ["the deal", "twice"]),
        (f"{HEADER}Ah Kh 9h 4h 2c,Ah,Ah Kh 9h 4h,6", ["the final hand", "not 4"]),
    ],
)
def test_a_bad_log_is_refused(cli, text, words):
    cli("audit rounds job-9-6 -", stdin=text).refused(*words)


def dealt_and_paid(*pays):
    hands = ["Ah Kh 9h 4h 7h", "Jc Jd 2s 5h 9c", "3c 3d 3s 5h 9c"]  # they pay 6, 1 and 3 a coin
    return [(hand, "all", hand, pay) for hand, pay in zip(hands, pays, strict=True)]


def test_a_wrong_pay_for_the_whole_bet_is_found():
    result = vpa.audit_rounds("job-9-6", dealt_and_paid(25, 5, 15))
    assert result.paid_rtp == pytest.approx((5 + 1 + 3) / 3)
    assert [fault.examples for fault in result.faults] == [
        ("round 1: Ah Kh 9h 4h 7h paid 25; flush pays 30",)
    ]


def test_pays_in_an_unknown_unit_are_refused():
    with pytest.raises(vpa.VpaError, match=r"1\.25 times the table"):
        vpa.audit_rounds("job-9-6", dealt_and_paid(7.5, 1.25, 3.75))
