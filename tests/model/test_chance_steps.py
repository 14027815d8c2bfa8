"""A prize that is drawn after the hold."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

import vpanalyzer as vpa
from tests.common import agrees
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.training.practice import PracticeMachine


class Wheel(vpa.Feature):
    """For a sixth coin, each line that makes the hand spins for a prize in coins."""

    bets = Fraction(6, 5)

    def __init__(self, hand, weights):
        self.hand, self.weights = hand, weights

    def step(self, state, row, pay):
        if not row.is_a(self.hand):
            return vpa.Step(pay)
        total = sum(self.weights.values())
        return [
            vpa.Step(pay + Fraction(coins, 5), chance=Fraction(weight, total))
            for coins, weight in self.weights.items()
        ]


# Small top pays make a simulation sharp.
PAYS = {"four of a kind": 9, "full house": 6, "flush": 5, "straight": 3, "three of a kind": 2}
PAYS |= {"two pair": 2, "jacks or better": 1}
WHEEL = Wheel("three of a kind", {0: 6, 12: 3, 150: 1})
SPINS = {0: Fraction(6, 10), 12: Fraction(3, 10), 150: Fraction(1, 10)}
TAX = {"handpay": 100, "tax": 0.25, "tip": 5}


def coins_won(kept=lambda coins: coins):
    """The chance of each win on one line. The holds are a plain table's that pays the means."""
    wins = {row: {5 * pay: 1} for row, pay in (PAYS | {"nothing": 0}).items()}
    wins["three of a kind"] = {10 + prize: chance for prize, chance in SPINS.items()}
    means = {row: Fraction(sum(kept(win) * p for win, p in wins[row].items()), 5) for row in PAYS}
    plain, chances = vpa.rtp(means), Counter()
    for row in plain.rows:
        for win, chance in wins[row.row].items():
            chances[kept(win)] += chance * Fraction(row.combinations, plain.combinations)
    return chances


@pytest.mark.parametrize("terms", [{}, TAX])
def test_one_line_by_hand(terms):
    chances = coins_won(lambda won: Fraction(3, 4) * won - 5 if terms and won >= 100 else won)
    mean, square = (sum(p * Fraction(won, 6) ** n for won, p in chances.items()) for n in (1, 2))
    result = vpa.rtp(PAYS, feature=WHEEL, **terms)
    assert result.rtp_exact == mean
    assert result.variance == pytest.approx(square - mean**2)
    assert result.handpay_probability == (float(chances[115]) if terms else None)


def test_a_hold_counts_the_wheel_in_its_value_variance_and_hand_pays():
    hold = vpa.ev("9c 9d 9h 7d 2h", PAYS, feature=WHEEL, hold="999", handpay=100).chosen
    # Of 1,081 draws, 46 make quads and 66 a full house.
    ways = {9: 46, 6: 66} | {2 + Fraction(prize, 5): 969 * p for prize, p in SPINS.items()}
    mean, square = (sum(count * pay**n for pay, count in ways.items()) / 1081 for n in (1, 2))
    assert (hold.ev_exact, hold.variance) == (mean, pytest.approx(square - mean**2))
    assert hold.handpay_probability == pytest.approx(96.9 / 1081)


def test_a_short_trip_by_hand():
    chances = coins_won().items()
    # Two losses leave 2 coins of 14, too few for a third hand.
    trips = [
        (a + b + c, p * q * r) for (a, p), (b, q), (c, r) in product(chances, repeat=3) if a or b
    ]
    risk = vpa.risk(PAYS, feature=WHEEL, hands=3, bankroll=14)
    assert risk.chance_ahead == pytest.approx(sum(p for won, p in trips if won > 18))


@pytest.mark.parametrize("lines", [1, 3])
def test_real_cards_and_real_spins_agree(lines):
    terms = {"feature": WHEEL, "lines": lines, **TAX}
    solved, played = vpa.rtp(PAYS, **terms), vpa.simulate(PAYS, hands=6e5, seed=1, **terms)
    assert agrees(played)
    assert played.sample_std_error**2 * played.hands == pytest.approx(solved.variance, rel=0.04)
    expected = played.hands * solved.handpay_probability
    assert abs(played.hand_pays - expected) < 4 * sqrt(expected)

    trip = {"hands": 30, "bankroll": 40 * lines, "goal": 90 * lines, **terms}
    risk, sessions = (
        vpa.risk(PAYS, **trip),
        vpa.simulate(PAYS, sessions=2e4, seed=1, **trip).sessions,
    )
    assert abs(risk.risk_of_ruin - sessions.ruined) < 4 * sessions.ruined_error + risk.error
    assert abs(risk.chance_goal - sessions.reached_goal) < 4 * sessions.reached_goal_error


class Gamble(vpa.Feature):
    """One deal in four is doubled, and a flush may win a free hand or double the next."""

    def reveal(self, position):
        if position == vpa.FRESH:
            return [(1, Fraction(3, 4)), (2, Fraction(1, 4))]
        return [(position, 1)]

    def step(self, state, row, pay):
        if state == 1 and row == "flush":
            free = vpa.Step(pay, then="free", same_round=True, chance=Fraction(1, 3))
            return [free, vpa.Step(0, then="doubled", chance=Fraction(2, 3))]
        return vpa.Step(pay * (2 if state in (2, "doubled") else 1))

    def state_text(self, state):
        return f"at {state}"


def test_chance_may_choose_the_next_position_too():
    solved = vpa.rtp(PAYS, feature=Gamble())
    played = vpa.simulate(PAYS, feature=Gamble(), hands=6e5, seed=1)
    assert agrees(played)
    variance = played.sample_std_error**2 * played.hands
    assert variance == pytest.approx(solved.long_run_variance, rel=0.03)


class SometimesDoubledWheel(Wheel):
    def reveal(self, position):
        return [(1, Fraction(3, 4)), (2, Fraction(1, 4))]

    def step(self, state, row, pay):
        return super().step(state, row, state * pay)

    def state_text(self, state):
        return f"at {state}×"


def test_lines_share_what_is_seen_but_not_what_is_spun():
    terms = {"feature": SometimesDoubledWheel(WHEEL.hand, WHEEL.weights), "lines": 2, **TAX}
    solved, played = vpa.rtp(PAYS, **terms), vpa.simulate(PAYS, hands=3e5, seed=1, **terms)
    assert agrees(played)
    assert played.sample_std_error**2 * played.hands == pytest.approx(solved.variance, rel=0.05)
    expected = played.hands * solved.handpay_probability
    assert abs(played.hand_pays - expected) < 4 * sqrt(expected)


def test_two_strategies_meet_the_same_spins():
    terms = {"feature": WHEEL, "hands": 2e5, "seed": 1, "lines": 2}
    assert vpa.simulate(PAYS, versus="optimal", **terms).difference == 0
    played = vpa.simulate(PAYS, versus=PAYS, **terms)
    assert abs(played.difference - played.expected_difference) < 4 * played.difference_std_error
    assert played.difference_std_error < played.std_error


def test_each_line_of_the_practice_machine_spins_for_itself():
    wheel = Wheel("jacks or better", {0: 6, 12: 3, 150: 1})
    scenario = make_scenario(PAYS, feature=wheel, lines=100)
    machine = PracticeMachine(scenario, "pair\ndiscard everything\n", history=None)
    seat, prizes = machine.new_seat(credits=10**6, seed=1), []
    assert machine.pays(seat)["jacks or better"] == 5
    for _ in range(20):
        before = seat.credits
        seat = machine.draw(machine.deal(seat), 0)
        assert seat.credits == before - 600 + sum(line.win for line in seat.lines)
        spun = [line for line in seat.lines if line.row == "jacks or better"]
        assert {line.win - line.prize for line in spun} == {5}
        prizes.append([line.prize for line in spun])
    assert set(max(prizes, key=len)) >= {0, 12}
    seen = Counter(prize for deal in prizes for prize in deal)
    for prize, chance in SPINS.items():
        assert abs(seen[prize] - chance * seen.total()) < 3 * sqrt(chance * seen.total())
