"""Money on a game with one paying row, which is a toss of a bent coin.

No aim changes a hold there, so a plain count of the tosses checks every figure. The pays are not
whole bets and there is cash back, since that is where steps, bets and money are easily confused.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.api.test_risk import assert_ends_as_counted, plain_trip, ruin_and_ahead
from tests.model.test_toy_feature import DoubleAfterWin

PAY, QUARTER = Fraction(5, 2), Fraction(1, 4)
COIN = vpa.load({"pays": {"jacks or better": PAY}})
TAXED = {"handpay": 12, "tax": 0.3}  # leaves 1.75 bets of a win


@cache
def win():
    return vpa.rtp(COIN).rows[0].probability


@pytest.mark.parametrize(
    ("hands", "cashback", "terms", "kept"),
    [(12, QUARTER, {}, PAY), (12, QUARTER, TAXED, Fraction(7, 4)), (None, 0, {}, PAY)],
)
def test_playing_for_a_goal(hands, cashback, terms, kept):
    ended = plain_trip({kept: win(), 0: 1 - win()}, hands or 200, 3, 4, cashback)
    trip = {"hands": hands, "cashback": cashback, "bankroll": 15, "goal": 20}
    result = vpa.risk(COIN, strategy="goal", result=hands and -6, **trip, **terms)
    assert_ends_as_counted(result, ended)
    assert result.percentile_error < 1.3
    if hands:
        at_most = sum(p for (end, _), p in ended.items() if 5 * end <= -6)
        assert abs(result.chance_at_most - at_most) <= result.chance_at_most_error + 1e-9 < 0.1
    assert result.rtp == pytest.approx(win() * kept + cashback)
    if terms:
        assert result.handpay_probability == pytest.approx(win())
        assert result.mean_handpay_total == pytest.approx(12.5 * result.mean_handpays)


@pytest.mark.parametrize("hands", [4, 200])
def test_the_bankroll_for_a_trip(hands):
    def risk_with(money):
        ended = plain_trip({PAY: win(), 0: 1 - win()}, hands, money / 5, np.inf, QUARTER)
        return ruin_and_ahead(ended)[0]

    enough = Fraction(vpa.risk(COIN, hands=hands, cashback=0.25, ruin=0.2).bankroll)
    assert risk_with(enough) <= 0.2 < risk_with(enough - Fraction(5, 2))  # less half a bet


def test_the_value_of_quitting_at_each_profit_with_a_limit_on_hands():
    @cache
    def value(profit, left, quit_at):
        stop = float(profit + max(0, -profit) / 2)
        if not left or profit < -5 or 5 * profit >= quit_at:
            return stop
        won, lost = (value(profit + pay - 1, left - 1, quit_at) for pay in (PAY, 0))
        playing = win() * won + (1 - win()) * lost
        return playing if profit >= 0 else max(stop, playing)

    curve = vpa.rebate(COIN, rate=0.5, bankroll=30, hands=9, curve=True).curve
    assert len(curve) > 3
    for point in curve:
        assert point.value == pytest.approx(5 * value(0, 9, point.quit_at)), point


class Cycle(vpa.Feature):
    """For a double bet, the hands take these multipliers in turn."""

    bets = 2

    def __init__(self, *multipliers):
        self.multipliers = multipliers

    def step(self, state, row, pay):
        place = 0 if state == vpa.FRESH else state
        after = (place + 1) % len(self.multipliers)
        return vpa.Step(self.multipliers[place] * pay, then=after or vpa.FRESH)


def ruin_by_equations(feature, positions, credit, bankroll, most=300):
    """For every position and bankroll. Amounts are in quarters of a bet."""
    equations, ruined = np.eye(len(positions) * most), np.zeros(len(positions) * most)
    for (at, position), start in product(enumerate(positions), range(4, most)):
        for pay, chance in ((PAY, win()), (0, 1 - win())):
            step = feature.step(position, "jacks or better" if pay else "nothing", pay)
            end = start + int(4 * step.pay / feature.bets) - 4 + credit
            if end < 4:
                ruined[at * most + start] += chance
            elif end < most:
                equations[at * most + start, positions.index(step.then) * most + end] -= chance
    return np.linalg.solve(equations, ruined)[bankroll]


@pytest.mark.parametrize(
    ("feature", "positions", "credit"),
    [
        (Cycle(0, 0, 0, 16), [vpa.FRESH, 1, 2, 3], 0),
        (DoubleAfterWin(), [vpa.FRESH, "doubled"], 0),
        (DoubleAfterWin(), [vpa.FRESH, "doubled"], 1),
    ],
)
def test_ruin_forever_in_a_game_that_carries_over(feature, positions, credit):
    truth = ruin_by_equations(feature, positions, credit, 24)
    result = vpa.risk(COIN, feature=feature, bankroll=30 * feature.bets, cashback=credit / 4)
    assert result.method == "bounds"
    assert result.risk_of_ruin - result.error <= truth <= result.risk_of_ruin < 2 * truth


def test_a_meter_pays_once_on_a_trip_that_carries_over():
    rise, playing = Fraction(3, 2), Counter({(3, True): 1.0})  # in double bets
    ruin = broke = 0
    for multiplier in (1, 2) * 4:
        before, playing = playing, Counter()
        for (bets, is_up), chance in before.items():
            playing[bets - 1 + multiplier * PAY + rise * is_up, False] += chance * win()
            if bets < 2:
                ruin += chance * (1 - win())
                broke += chance * (1 - win()) * (bets - 4)
            else:
                playing[bets - 1, is_up] += chance * (1 - win())
    game = COIN.with_meters({"jacks or better": 5 * PAY + 10 * rise}, denom=1)
    result = vpa.risk(game, feature=Cycle(2, 4), hands=8, bankroll=30, result=35, seed=1)
    at_most = ruin + sum(chance for (bets, _), chance in playing.items() if bets - 3 <= 3.5)
    assert result.risk_of_ruin == pytest.approx(ruin, abs=4 * result.error)
    assert result.chance_at_most == pytest.approx(at_most, abs=4 * result.chance_at_most_error)
    assert max(result.error, result.chance_at_most_error) < 0.002
    mean = sum((bets - 3) * chance for (bets, _), chance in playing.items()) + broke
    assert abs(result.mean_result - 10 * mean) < 4 * result.mean_result_error < 0.2


def test_a_hand_pay_is_judged_on_the_money_won_whatever_the_bet():
    # A win is 25, for a bet of 10.
    for limit, chance in ((25, 1), (26, 0)):
        best = vpa.ev("Ah Ad 9c 6s 2h", COIN, feature=Cycle(2), handpay=limit).best
        assert best.handpay_probability == chance


def test_the_kelly_bankroll_of_a_bet_with_two_outcomes():
    gain, loss = PAY - 1 + QUARTER, 1 - QUARTER
    share = win() / loss - (1 - win()) / gain  # Kelly (1956)
    assert vpa.risk(COIN, cashback=0.25, bankroll=50).kelly_bankroll == pytest.approx(5 / share)
