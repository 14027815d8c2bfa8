"""On a trip each meter pays once, and with no length play ends when the highest is hit."""

from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import vpanalyzer as vpa

ROYAL = vpa.load("job-8-5").with_meters({"royal": "2310.50"}, denom="25c")
# Small pays and common meters, so that a plain count is quick and sees every stage.
SMALL = vpa.load("job-8-5").with_pays({"royal": 25, "straight flush": 25})
RISES = {"flush": Fraction("7.3"), "full house": Fraction("11.46")}


def with_rises(rises):
    return SMALL.with_meters({row: 5 * (SMALL.pays[row] + rises[row]) for row in rises}, denom=1)


TWO_METERS = with_rises(RISES)


def hundredths(bets):
    """Whole numbers add up far more quickly than fractions."""
    return bets if bets == np.inf else round(100 * bets)


@cache
def rows_after(spent):
    game = SMALL.with_pays({row: SMALL.pays[row] + RISES[row] for row in RISES.keys() - spent})
    return [(row.row, hundredths(row.pay), row.probability) for row in vpa.rtp(game).rows]


def plain_trip(hands, bankroll, goal, cashback):
    """Every way that it can end, by (result in bets, how, meters hit)."""
    bankroll, goal, cashback = map(hundredths, (bankroll, goal, cashback))
    playing, ended = Counter({(0, frozenset()): 1.0}), Counter()
    for played in range(1, hands + 1):
        before, playing = playing, Counter()
        for (profit, spent), chance in before.items():
            for row, pay, p in rows_after(spent):
                now, hit = profit + pay - 100 + cashback, spent | (RISES.keys() & {row})
                how = "ruin" if bankroll + now < 100 else "goal" if now >= goal else None
                if how or played == hands:
                    ended[now, how, frozenset(hit)] += chance * p
                else:
                    playing[now, frozenset(hit)] += chance * p
    return {(Fraction(result, 100), *rest): chance for (result, *rest), chance in ended.items()}


def test_the_mean_results_of_a_separate_solver():
    short, long = (vpa.risk(ROYAL, hands=hands) for hands in (20_000, 50_000))
    assert (round(short.mean_result, 2), round(long.mean_result, 2)) == (-105.00, -714.06)
    assert round(100 * short.chance_hit, 3) == 45.984
    assert (short.kelly_bankroll, short.hands_to_one_std_dev) == (None, None)


@pytest.mark.parametrize("goal", [None, 15])
def test_a_trip_against_a_plain_count(goal):
    ended = plain_trip(14, Fraction("4.4"), goal or np.inf, Fraction("0.13"))
    result = vpa.risk(TWO_METERS, hands=14, bankroll=22, goal=goal and 5 * goal, cashback=0.13)

    def mean(figure):
        return pytest.approx(sum(figure(*end) * chance for end, chance in ended.items()))

    assert result.method == "exact"
    assert result.risk_of_ruin == mean(lambda _, how, __: how == "ruin")
    assert result.chance_ahead == mean(lambda profit, *_: profit > 0)
    assert result.mean_result == mean(lambda profit, *_: 5 * profit)
    assert result.chance_hit == mean(lambda *end: "full house" in end[2])


@pytest.mark.parametrize("terms", [{}, {"lines": 3, "cashback": "2.7%"}])
def test_the_renewal_equation_agrees_with_going_hand_by_hand(terms):
    terms = {"hands": 500, "bankroll": 173, "result": 0, **terms}
    # A goal, even one out of reach, takes the trip hand by hand.
    quick, slow = vpa.risk(TWO_METERS, **terms), vpa.risk(TWO_METERS, **terms, goal=50_000)
    assert 0.1 < quick.risk_of_ruin < 0.9
    for name in ("risk_of_ruin", "chance_ahead", "mean_result", "chance_hit", "chance_at_most"):
        assert getattr(quick, name) == pytest.approx(getattr(slow, name), rel=1e-7), name


@pytest.mark.parametrize(
    ("name", "meters", "terms"),
    [
        ("job-8-5", {"flush": [45, 240.5]}, {"cashback": 0.05, "handpay": 120, "tax": 0.3}),
        ("multi-strike 8/5 bonus", {"flush": 240}, {}),
        ("shockwave 12/8", {"flush": 120.5}, {"cashback": 0.05, "hands": 9, "bankroll": 20}),
        ("ultimate x 8/5 bonus", {"straight": 110}, {"lines": 3, "hands": 6, "bankroll": 70}),
    ],
)
def test_sessions_of_real_cards_end_as_the_trip_does(name, meters, terms):
    game = vpa.load(name).with_pays({"royal": 50}).with_meters(meters, denom=1)
    terms = {"hands": 60, "bankroll": 180, "seed": 2, **terms}
    exact, played = vpa.risk(game, **terms), vpa.simulate(game, sessions=10_000, **terms)
    sessions, error = played.sessions, exact.error
    assert abs(sessions.ruined - exact.risk_of_ruin) < 3.5 * (sessions.ruined_error + error)
    assert abs(sessions.ahead - exact.chance_ahead) < 3.5 * (sessions.ahead_error + error)
    assert abs(sessions.mean - exact.mean_result) < 3.5 * sessions.mean_error
    if exact.method != "simulation":  # so short a session starts with nothing carried over
        assert abs(played.rtp - played.expected_rtp) < 3.5 * played.std_error


def test_the_counts_follow_the_holds_of_each_stage():
    ended, hands = plain_trip(14, np.inf, np.inf, 0), 14
    counts = vpa.risk(TWO_METERS, hands=hands, count="flush").counts
    never = sum(chance for (*_, hit), chance in ended.items() if "flush" not in hit)
    assert counts[0].probability == pytest.approx(never)
    assert sum(each.probability for each in counts) == pytest.approx(1)


def chase_by_equations(rises, bankroll, credit=0, steps=1):
    """The risk and the mean hands before a full house, from every bankroll and stage.

    The bankroll and each hand's `credit` are in steps, of which a bet has `steps`.
    """
    most = 200 * steps

    @cache
    def stage(up):
        game = SMALL.with_pays({row: SMALL.pays[row] + rises[row] for row in up})
        equations, sides = np.eye(most + 1), np.tile([0.0, 1.0], (most + 1, 1))
        sides[:steps], starts = (1, 0), np.arange(steps, most + 1)
        for row in vpa.rtp(game).rows:
            ends = (starts + steps * (int(row.pay) - 1) + credit).clip(max=most)
            if row.row not in up:
                equations[starts, ends] -= row.probability
            elif row.row != "full house":
                sides[starts] += row.probability * stage(up - {row.row})[ends]
        return np.linalg.solve(equations, sides)

    return stage(frozenset(rises))[bankroll]


def test_a_chase_against_its_equations():
    rises = {"straight": 7, "flush": 4, "full house": 12}
    game, (risk, hands) = with_rises(rises), chase_by_equations(rises, 20)
    result = vpa.risk(game, bankroll=100)
    assert (result.method, result.meter) == ("exact", "full house meter of 100")
    assert (result.risk_of_ruin, result.mean_coin_in) == pytest.approx((risk, 5 * hands))
    assert result.chance_hit == pytest.approx(1 - risk)
    assert vpa.risk(game, ruin=risk * 1.001).bankroll == 100
    assert vpa.risk(ROYAL, ruin=0.05).risk_of_ruin == pytest.approx(0.05, rel=0.01)
    # A little cash back cannot pay for a hand here, so the risk is the same, but only bounded.
    bounded = vpa.risk(game, bankroll=100, cashback=1e-6)
    assert bounded.risk_of_ruin > risk > bounded.risk_of_ruin - bounded.error - 1e-4
    # With more, a ruined player may have part of a bet left, so the figures are only bounded.
    risk, hands = chase_by_equations(rises, 40, credit=1, steps=4)
    bounded = vpa.risk(game, bankroll=50, cashback=0.25)
    assert 1.3 * risk > bounded.risk_of_ruin > risk > bounded.risk_of_ruin - bounded.error
    assert abs(bounded.mean_coin_in - 5 * hands) < bounded.mean_coin_in_error < hands / 2


def test_a_trip_says_which_meter_its_chance_is_for():
    notes = vpa.risk(TWO_METERS, hands=1).notes
    assert any("highest meter, the full house meter of 97.30" in note for note in notes)


def test_a_chase_that_cannot_be_priced_asks_for_a_length(cli):
    cli("risk 'ux 8/5 bonus' --denom 1 --meter royal=9000 --ruin 5").refused("--hours")
    meters = " ".join(f"--meter '{row}={5 * pay + 1}'" for row, pay in [*SMALL.pays.items()][3:])
    cli(f"risk job-8-5 --denom 1 --lines 3 --hours 1 {meters}").refused("can follow 5 meters")
