"""A feature from a notebook: it works in every function, and its slips are refused."""

import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.model.test_chance_steps import PAYS, WHEEL
from vpanalyzer import FRESH, Step

HAND = "9c 9d 9h 7d 2h"
HALF = Fraction(1, 2)


def designed(**members):
    return type("Mine", (vpa.Feature,), members)()


def stepping(rule):
    return designed(step=lambda self, state, row, pay: rule(state, row, pay))


def test_every_function_takes_it(tmp_path):
    terms = {"feature": WHEEL}
    solved, best = vpa.rtp(PAYS, **terms), vpa.ev(HAND, PAYS, **terms).best
    assert solved.feature == vpa.show(PAYS, **terms).feature == "Wheel"
    assert vpa.compare([PAYS], **terms)[0].rtp == solved.rtp
    assert vpa.rebate(PAYS, rate="10%", bankroll=30, **terms).rtp == solved.rtp
    assert next(iter(vpa.ev_many([HAND], PAYS, **terms))).ev == best.ev
    assert vpa.ev_array([HAND], PAYS, **terms).max() == best.ev
    even = vpa.progressive(PAYS, row="flush", **terms).break_even_coins_exact
    assert vpa.rtp(vpa.load(PAYS).with_pays({"flush": f"{float(even):.3f}coins"}), **terms).rtp == (
        pytest.approx(1, abs=1e-5)
    )
    chart = vpa.strategy(PAYS, level="simple", **terms)
    assert chart.optimal_rtp == solved.rtp
    assert vpa.rtp(PAYS, strategy="simple", **terms).rtp_exact == chart.rtp_exact
    vpa.report([PAYS], dir=tmp_path, **terms)
    assert f"{solved.rtp:.9f}"[:-1] in (tmp_path / "summary.csv").read_text(encoding="utf-8")
    with pytest.raises(vpa.VpaError, match="drop feature="):
        vpa.rtp(PAYS, dealt=True, **terms)


def test_the_extra_coin_buys_it():
    assert vpa.rtp(PAYS, feature=WHEEL, coins=6) == vpa.rtp(PAYS, feature=WHEEL)
    unbought = vpa.rtp(PAYS, feature=WHEEL, coins=5)
    assert (unbought.rtp, unbought.feature) == (vpa.rtp(PAYS).rtp, None)
    assert unbought.notes[0] == "Wheel takes 6 coins a line, so a bet of 5 is the base game."
    with pytest.raises(vpa.VpaError, match="takes 6 coins"):
        vpa.rtp(PAYS, feature=WHEEL, coins=7)
    with pytest.raises(vpa.VpaError, match="has the feature hot-roll already"):
        vpa.rtp("hot roll 9/6 jacks", feature=WHEEL)


def test_a_change_between_two_calls_is_seen():
    times = [2]
    feature = stepping(lambda state, row, pay: Step(times[0] * pay))
    doubled = vpa.rtp(PAYS, feature=feature).rtp_exact
    times[0] = 3
    assert vpa.rtp(PAYS, feature=feature).rtp_exact == doubled * 3 / 2


def test_workers_never_need_its_class():
    program = (
        "import multiprocessing, vpanalyzer as vpa\n"
        "multiprocessing.set_start_method('spawn')\n"
        "class Doubled(vpa.Feature):\n"
        "    def step(self, state, row, pay): return vpa.Step(2 * pay)\n"
        "run = vpa.simulate({'flush': 6}, feature=Doubled(), lines=50, hands=5e4, seed=1, jobs=2)\n"
        "assert abs(run.rtp - run.expected_rtp) < 4 * run.std_error < run.rtp / 4\n"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


PRIZES = {"flush": 5, "quads": 20}
DICE = np.random.default_rng(1)


def prize_shown_first(self, state, row, pay):
    return Step(pay + state * (row == "flush"))


def settling(state, row, pay):
    return Step(
        pay * (state == "rich"), then=state if state != FRESH else ("poor", "rich")[pay > 0]
    )


@pytest.mark.parametrize(
    ("feature", "words"),
    [
        (stepping(lambda state, row, pay: Step(1.5 * pay)), "a pay must be .* not the float"),
        (stepping(lambda state, row, pay: Step(pay - 1)), "step for nothing: a pay cannot be neg"),
        (stepping(lambda state, row, pay: pay), "must return a Step"),
        (stepping(lambda state, row, pay: [(pay, 1)]), "must return a Step"),
        (stepping(lambda state, row, pay: [Step(pay, chance=0.5)] * 2), "a chance must be"),
        (stepping(lambda state, row, pay: [Step(pay, HALF), Step(0, HALF)]), "not 200%.*chance="),
        (stepping(lambda state, row, pay: Step(pay, chance=HALF)), "exactly 100%, not 50%"),
        (stepping(lambda state, row, pay: Step(pay, then=(state, 1))), "over 200 positions"),
        (stepping(lambda state, row, pay: Step(pay, then=[1])), "a tuple of those"),
        (stepping(lambda state, row, pay: Step(pay, "free", pay > 0)), "go on for ever"),
        (stepping(lambda state, row, pay: Step(pay, same_round=pay > 5)), "FRESH begins a round"),
        (stepping(settling), "no one long-run return"),
        (stepping(lambda state, row, pay: Step(pay + (random.random() < 1e-9))), "answer alike"),
        (stepping(lambda state, row, pay: Step(pay * DICE.choice([1, 2]))), "answer alike"),
        (stepping(lambda state, row, pay: Step(pay + (row == "flsh"))), "row 'flsh'"),
        (stepping(lambda state, row, pay: Step(pay + (row in {"Flush", "x"}))), "row 'Flush'"),
        (stepping(lambda state, row, pay: Step(pay + PRIZES.get(row, 0))), "row 'quads'"),
        (stepping(lambda state, row, pay: Step(pay + row.is_a("four aces"))), "just 'four aces'"),
        (designed(reveal=lambda self, position: [(1, HALF)]), "Mine: reveal: .* not 50%"),
        (designed(reveal=lambda self, position: [1, 2]), r"list of \(state, chance\)"),
        (
            designed(reveal=lambda self, position: [(0, HALF), (9, HALF)], step=prize_shown_first),
            "prize drawn after the hold",
        ),
        (designed(bets=1.2), "bets must be"),
        (designed(bets=Fraction(1, 5)), "1 or more"),
        (designed(bet=2), "has bet, .* but no bets"),
        (designed(steps=prize_shown_first), "but no step"),
        (designed(name="hot-roll"), "another name"),
        (type(WHEEL), r"an instance, not a class: Wheel\(\)"),
    ],
)
def test_a_slip_is_refused(feature, words):
    with pytest.raises(vpa.VpaError, match=words):
        vpa.rtp(PAYS, feature=feature)


def test_a_row_may_be_a_position():
    repeat = stepping(lambda state, row, pay: Step(pay * (1 + (state == row)), then=row))
    chart = "pair\ndiscard everything\n"
    rows = vpa.rtp(PAYS, strategy=chart).rows
    expected = sum(row.contribution * (1 + row.probability) for row in rows)
    assert vpa.rtp(PAYS, feature=repeat, strategy=chart).rtp == pytest.approx(expected)
