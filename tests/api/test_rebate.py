"""Loss rebates."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CHANCES, ROOT

SMALL = str(ROOT / "tests" / "small-pays.toml")


@pytest.mark.parametrize(
    ("game", "bets", "quit_at"), [("ddb-9-6", 8.966668, 118), ("job-9-6", 5.410101, 74)]
)
def test_a_fifth_back_on_200_bets(cli, game, bets, quit_at):
    # From a separate solver.
    result = cli(f"rebate {game} --rate 20 --bankroll 1000 -f json --plot value.png").json
    assert (round(result["value"] / 5, 6), result["quit_at"] / 5) == (bets, quit_at)


def on_quitting(profit, rate, cap):
    return profit + min(cap, rate * max(0, -profit))


def plain_value(chances, bankroll, rate, cap):
    """Policy iteration with dense matrices, in bets."""
    profits = np.arange(-bankroll, 400)
    stop = np.array([on_quitting(profit, rate, cap) for profit in profits])
    moves, leaving = np.zeros((len(profits), len(profits))), np.zeros(len(profits))
    for at, profit in list(enumerate(profits))[1:]:
        for pay, chance in chances.items():
            if at + pay - 1 < len(profits):
                moves[at, at + pay - 1] += chance
            else:
                leaving[at] += chance * (profit + pay - 1)
    leaving[0] = -np.inf  # broke
    value, plays = stop, None
    while not np.array_equal(plays, better := (moves @ value + leaving > stop + 1e-10)):
        plays = better
        equations = np.eye(len(profits)) - moves * plays[:, None]
        value = np.linalg.solve(equations, np.where(plays, leaving, stop))
    return value[bankroll], profits[plays].min() - 1, profits[plays].max() + 1


@pytest.mark.parametrize(
    ("bankroll", "rate", "cap"), [(60, 0.2, None), (300, 0.1, None), (100, 0.5, 12), (1, 1, None)]
)
def test_against_dense_equations(bankroll, rate, cap):
    value, low, high = plain_value(CHANCES, bankroll, rate, cap or np.inf)
    result = vpa.rebate("job-9-6", rate=rate, bankroll=bankroll, cap=cap, denom=0.2)
    assert (result.value, result.quit_at) == (pytest.approx(value), high)
    assert result.stop_loss == (None if low == -bankroll else -low)


def plain_limited_value(chances, hands, bankroll, rate, cap, cashback):
    @cache
    def value(profit, left):
        stop = float(on_quitting(profit, rate, cap))
        if not left or bankroll + profit < 1:
            return stop
        after = sum(p * value(profit + pay - 1 + cashback, left - 1) for pay, p in chances.items())
        return max(stop, after)

    return value(0, hands)


@pytest.mark.parametrize("cashback", [0, Fraction("0.13")])
@pytest.mark.parametrize("flush", [6, Fraction("5.5")])
def test_a_limit_on_hands_against_a_plain_recursion(cashback, flush):
    game = vpa.load(SMALL).with_pays({"flush": flush})
    chances = Counter()
    for row in vpa.rtp(game).rows:
        chances[Fraction(row.pay)] += row.probability
    result = vpa.rebate(game, rate=0.3, bankroll=33, cap=8, hands=12, cashback=cashback)
    expected = plain_limited_value(chances, 12, Fraction(33, 5), 0.3, 8 / 5, cashback)
    assert (result.value, result.value_error) == (pytest.approx(5 * expected), None)
    assert [each.hands_left for each in result.limits][:: len(result.limits) - 1] == [12, 1]


def hand_by_hand(chances, hands, bankroll, rate, cashback):
    """The value, the chance of ending ahead and the mean hands, with cash back as it is earned."""
    wholes, played = np.arange(-bankroll - 1, 1000), slice(1, bankroll + 190)

    def stopping(hand):
        profits = wholes + float(cashback * hand % 1)
        return profits, np.array([profits + rate * (-profits).clip(0), profits > 0, 0 * profits])

    _, later = stopping(hands)
    for hand in reversed(range(hands)):
        profits, now = stopping(hand)
        credit = int(cashback * (hand + 1)) - int(cashback * hand)
        playing = sum(
            chance * later[:, pay + credit :][:, : played.stop - 1]
            for pay, chance in chances.items()
        )
        playing[2] += 1
        plays = (playing[0] > now[0, played] + 1e-10) & (profits[played] + bankroll >= 1)
        now[:, played] = np.where(plays, playing, now[:, played])
        later = now
    return later[:, bankroll + 1]


@pytest.mark.parametrize(
    ("bankroll", "rate", "cashback", "hands"),
    [(1, 0.5, "0.0013", 500), (10, 0.2, "0.0021", 1000), (70, 0.6, "0.0111", 12_000)],
)
def test_cash_back_is_credited_as_it_is_earned(bankroll, rate, cashback, hands):
    chances = {int(row.pay): row.probability for row in vpa.rtp("job-8-5").rows}
    value, ahead, played = hand_by_hand(chances, hands, bankroll, rate, Fraction(cashback))
    result = vpa.rebate("job-8-5", rate=rate, bankroll=bankroll, cashback=cashback, denom=0.2)
    assert abs(result.value - value) < (result.value_error or 1e-6) < value / 100
    assert abs(result.chance_of_quitting_ahead - ahead) < (result.chance_error or 1e-6)
    assert abs(result.mean_hands - played) < (result.mean_hands_error or 1e-6)


@pytest.mark.parametrize("terms", [{}, {"lines": 3}, {"feature": "hot-roll"}])
def test_the_value_agrees_with_sessions_that_quit_by_its_rule(terms):
    bet = vpa.risk(SMALL, hands=1, **terms).bet
    offer = vpa.rebate(SMALL, rate=0.6, bankroll=10 * bet, **terms)
    assert offer.stop_loss is None
    played = vpa.simulate(
        SMALL, hands=3000, sessions=20_000, bankroll=10 * bet, goal=offer.quit_at, seed=2, **terms
    ).sessions
    assert played.ruined + played.reached_goal == pytest.approx(1)
    assert abs(played.reached_goal - offer.chance_of_quitting_ahead) < 4 * played.ruined_error
    assert played.mean_hands == pytest.approx(offer.mean_hands, rel=0.03)
    # A ruined player has lost from 9 to 10 bets, and all 10 on one plain line.
    least_lost = bet * (9 if terms else 10)
    low, high = (played.mean + 0.6 * lost * played.ruined for lost in (least_lost, 10 * bet))
    assert low - 3 * played.mean_error < offer.value < high + 3 * played.mean_error


def meter_twin(meters, bankroll, rate, cap, hands):
    """Value iteration on one line, in bets, for each set of meters that are still up."""
    profits, stages = np.arange(-bankroll, 2500), {}
    for size in range(len(meters) + 1):
        for up in combinations(meters, size):
            game = vpa.load("job-8-5").with_pays({row: meters[row] for row in up})
            stages[up] = [
                (row.probability, int(row.pay), tuple(each for each in up if each != row.row))
                for row in vpa.rtp(game).rows
            ]
    stop = profits + (rate * -profits).clip(0, cap)
    values, played = dict.fromkeys(stages, stop), 1500
    for _ in range(hands):
        later, values = values, {}
        for up, rows in stages.items():
            playing = sum(chance * later[left][pay:][:played] for chance, pay, left in rows)
            values[up] = stop.copy()
            values[up][1 : played + 1] = np.maximum(stop[1 : played + 1], playing)
            values[up][played + 1 :] += values[up][played] - stop[played]  # too far ahead to lose
    return values[tuple(meters)][bankroll]


@pytest.mark.parametrize(
    ("meters", "bankroll", "cap", "hands"),
    [
        ({"four of a kind": 30}, 20, None, None),
        ({"four of a kind": 60}, 30, None, None),
        ({"four of a kind": 60}, 30, None, 150),
        (
            {"full house": 12},
            60,
            2,
            None,
        ),  # worth playing across the cap only for what lies past it
        ({"four of a kind": 45, "full house": 20}, 60, 3, None),
        ({"four of a kind": 45, "full house": 20}, 60, 3, 100),
    ],
)
def test_each_meter_pays_once(meters, bankroll, cap, hands):
    game = vpa.load("job-8-5").with_meters(meters, denom=0.2)
    result = vpa.rebate(game, rate=0.4, bankroll=bankroll, cap=cap, hands=hands)
    expected = meter_twin(meters, bankroll, 0.4, cap, hands or 4000)
    assert (result.value, result.value_error) == (pytest.approx(expected, rel=1e-5), None)


@pytest.mark.parametrize("lines", [1, 3])
def test_a_chase_with_hardly_a_rebate_is_that_of_risk(lines):
    game = vpa.load("job-8-5").with_meters({"four of a kind": 150}, denom=0.2)
    offer = vpa.rebate(game, rate=1e-6, bankroll=60, lines=lines)
    chase = vpa.risk(game, bankroll=60, lines=lines)
    assert offer.quit_at is offer.stop_loss is None
    assert offer.value == pytest.approx(offer.mean_hands * offer.bet * chase.edge, rel=1e-4)
    assert abs(1 - offer.chance_of_quitting_ahead - chase.risk_of_ruin) < chase.error + 1e-9


def test_a_loss_that_cannot_be_reached_is_no_point_to_quit():
    assert vpa.rebate("fpdw", rate=0.1, bankroll=5000, hands=100).stop_loss is None


def test_after_the_hit_the_rule_is_that_of_the_game_at_its_reset():
    game = vpa.load("job-8-5").with_meters({"royal": "2310.50"}, denom="25c")
    before, after = vpa.rebate(game, rate=0.2, bankroll=500).limits
    at_reset = vpa.rebate("job-8-5", rate=0.2, bankroll=500, denom="25c")
    assert (before.meters_hit, before.quit_at) == ("", None)
    assert (after.meters_hit, after.quit_at) == ("royal flush", at_reset.quit_at)


def test_a_long_limit_is_no_limit():
    free = vpa.rebate("job-9-6", rate=0.2, bankroll=100)
    limited = vpa.rebate("job-9-6", rate=0.2, bankroll=100, hands=20_000)
    for name in ("value", "quit_at", "chance_of_quitting_ahead", "mean_hands"):
        assert getattr(limited, name) == pytest.approx(getattr(free, name))


def test_the_curve_peaks_at_the_quitting_point():
    result = vpa.rebate("job-9-6", rate=0.2, bankroll=300, curve=True)
    best = max(result.curve, key=lambda point: point.value)
    assert (best.quit_at, best.value) == (result.quit_at, pytest.approx(result.value))
    trip = vpa.risk("job-9-6", hands=30_000, bankroll=300, goal=result.curve[20].quit_at)
    assert result.curve[20].value == pytest.approx(trip.mean_result + 60 * trip.risk_of_ruin)


def test_a_rebate_too_small_for_one_hand_says_not_to_start(cli):
    # One hand gains 0.5% of the 54.5% that it loses, less an edge of 0.46%.
    assert "not to start" in cli("rebate job-9-6 --rate 0.5% --bankroll 1000").out
    assert vpa.rebate("job-9-6", rate="0.5%", bankroll=1000, hands=50).value == 0
    assert vpa.rebate("job-9-6", rate="1%", bankroll=1000).value > 0


def test_a_meter_between_the_steps_is_bounded():
    game = vpa.load("job-9-6").with_pays({"flush": "6.003"})
    result = vpa.rebate(game, rate=0.2, bankroll=100)
    low, high = (
        vpa.rebate(game.with_pays({"flush": pay}), rate=0.2, bankroll=100).value
        for pay in (6, "6.05")
    )
    bounds = result.value - result.value_error, result.value + result.value_error
    assert bounds == pytest.approx((low, high), abs=0.01)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fpdw --rate 10 --bankroll 500", "stop; say how long you can play with --hands"),
        ("job-9-6 --rate 10 --bankroll 500 --cashback 1", "--hands"),
        ("fpdw --denom 1 --meter royal=5000 --rate 10 --bankroll 500", "at the reset"),
        (
            "job-9-6 --denom 1 --meter royal=4000,4100,4200,4300,4400,4500 --lines 6 "
            "--rate 10 --bankroll 500",
            "5 meters",
        ),
        ("job-9-6 --rate 110 --bankroll 500", "rate"),
        ("job-9-6 --rate 10 --bankroll 4", "bankroll"),
        ("job-9-6 --rate 10 --bankroll 500 --hands 1e6", "100,000"),
        ("ddb-9-6 --rate 10 --bankroll 500 --feature ultimate-x --lines 3", "Ultimate X"),
    ],
)
def test_nonsense(cli, line, words):
    cli(f"rebate {line}").refused(words)
