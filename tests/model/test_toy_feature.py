"""A feature is one class. This one touches no other file, and every command answers for it."""

from fractions import Fraction

import numpy as np
import pytest

import vpanalyzer as vpa
from vpanalyzer import FRESH, Feature, Step


class DoubleAfterWin(Feature):
    """A win doubles the next hand's pays."""

    name = "double-after-win"

    def step(self, state, row, pay):
        return Step(2 * pay if state == "doubled" else pay, then="doubled" if pay else FRESH)


TOY = DoubleAfterWin()
# Small top pays make a simulation sharp, and these leave the toy a small edge.
PAYS = {"four of a kind": 9, "full house": 6, "flush": 5, "straight": 3, "trips": 2, "two pair": 2}
GAME = vpa.load({**PAYS, "jacks or better": 1})
HAND = "Ah Qh Th 6h Qs"


def mean_and_hits(result):
    pays = [*GAME.pays.values(), 0]
    chances = [Fraction(row.combinations, result.combinations) for row in result.rows]
    return sum(p * pay for p, pay in zip(chances, pays, strict=True)), 1 - chances[-1]


def test_a_fixed_strategy_by_hand():
    # Each hand is doubled if the one before it won, whatever it then pays itself.
    chart = "full house or better\nthree of a kind\ntwo pair\npair\ndiscard everything\n"
    plain = vpa.rtp(GAME, strategy=chart)
    mean, hits = mean_and_hits(plain)
    toy = vpa.rtp(GAME, strategy=chart, feature=TOY)
    assert toy.rtp_exact == mean * (1 + hits)
    variance = (plain.variance + mean**2) * (1 + 3 * hits) - toy.rtp**2
    assert toy.variance == pytest.approx(variance)
    # Neighbours: a paying hand makes the next one's doubling certain.
    covariance = (1 + hits) * mean * 2 * mean - toy.rtp**2
    assert toy.long_run_variance == pytest.approx(variance + 2 * covariance)


def test_the_optimal_return_by_hand():
    # If being doubled is worth w more, a hand plays as a plain table that pays w more for any win.
    worth = 0.0
    for _ in range(10):
        fresh, doubled = (
            vpa.rtp({row: round(times * float(pay) + worth, 4) for row, pay in GAME.pays.items()})
            for times in (1, 2)
        )
        worth = doubled.rtp - fresh.rtp
    assert vpa.rtp(GAME, feature=TOY).rtp == pytest.approx(fresh.rtp, abs=1e-4)
    hold = vpa.ev(HAND, GAME, hold="QQ", feature=TOY).chosen
    assert hold.ev == pytest.approx(vpa.ev(HAND, GAME, hold="QQ").chosen.ev + worth, abs=1e-4)


def test_real_cards_confirm_the_return_and_the_long_run_variance():
    solved = vpa.rtp(GAME, feature=TOY)
    played = vpa.simulate(GAME, feature=TOY, hands=2e6, seed=1)
    assert abs(played.rtp - solved.rtp) < 3.5 * played.std_error < 0.01
    assert played.p_value > 0.001
    assert played.sample_std_error**2 * played.hands == pytest.approx(
        solved.long_run_variance, rel=0.02
    )
    assert solved.long_run_variance > 1.2 * solved.variance


@pytest.mark.parametrize("hands", [3, 60])
def test_a_trip_agrees_with_real_cards(hands):
    trip = {"feature": TOY, "hands": hands, "bankroll": 10, "goal": 40, "seed": 1}
    risk, sessions = vpa.risk(GAME, **trip), vpa.simulate(GAME, sessions=3e4, **trip).sessions
    assert (risk.method, risk.seed) == ("simulation", 1)
    assert abs(risk.risk_of_ruin - sessions.ruined) < 4 * sessions.ruined_error
    assert abs(risk.chance_goal - sessions.reached_goal) < 4 * sessions.reached_goal_error
    assert abs(risk.mean_result - sessions.mean) < 4 * sessions.mean_error


def test_the_risk_of_playing_forever_agrees_with_real_cards():
    # With so large an edge, a player who lasts 200 hands all but never goes broke.
    risk = vpa.risk(GAME, feature=TOY, bankroll=20)
    sessions = vpa.simulate(
        GAME, feature=TOY, bankroll=20, sessions=1e4, hands=200, seed=1
    ).sessions
    assert (risk.method, risk.kelly_bankroll) == ("exact", None)
    assert abs(risk.risk_of_ruin - sessions.ruined) < 3.5 * sessions.ruined_error


def test_it_is_refused_on_several_lines():
    with pytest.raises(vpa.VpaError, match="one line; drop lines="):
        vpa.rtp(GAME, feature=TOY, lines=2)


class SometimesTripled(Feature):
    """For a sixth coin, one deal in ten pays triple on every line."""

    name, bets = "sometimes-tripled", Fraction(6, 5)

    def reveal(self, position):
        return [(1, Fraction(9, 10)), (3, Fraction(1, 10))]

    def step(self, state, row, pay):
        return Step(state * pay)


def test_a_feature_of_chance_works_on_several_lines():
    terms = {"feature": SometimesTripled(), "lines": 3, "handpay": 60}
    solved, played = vpa.rtp(GAME, **terms), vpa.simulate(GAME, hands=4e5, seed=1, **terms)
    assert solved.rtp_exact == vpa.rtp(GAME).rtp_exact  # 6/5 of the pay for 6/5 of the bet
    assert played.sample_std_error**2 * played.hands == pytest.approx(solved.variance, rel=0.03)
    expected = played.hands * solved.handpay_probability
    assert abs(played.hand_pays - expected) < 4 * np.sqrt(expected)


class NeverFresh(Feature):
    """The toy again, but a loss leads to a position of its own."""

    def step(self, state, row, pay):
        return Step(pay * (2 if state == "won" else 1), then="won" if pay else "lost")


def test_a_feature_that_never_starts_afresh_has_a_true_standard_error():
    played = vpa.simulate(GAME, feature=NeverFresh(), hands=3e5, seed=1)
    variance = vpa.rtp(GAME, feature=TOY).long_run_variance
    assert played.sample_std_error**2 * played.hands == pytest.approx(variance, rel=0.05)
