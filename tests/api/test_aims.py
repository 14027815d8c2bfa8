"""Holds for a target, a prize, a goal and the least risk."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CHANCES, twin_of

# Given a hand, `tournament` makes no plan, and so is quick.
ANY_HAND = "Ah Ad Qh 8h 3h"


class SlowTwin:
    """It solves the whole machine afresh in every state. Amounts are in bets."""

    def __init__(self, game, ended, cost=0):
        """`ended(hands left, total)` is the worth of a state, or None while play goes on."""
        self.game, self.ended, self.cost = vpa.load(game), ended, cost
        self.worth = cache(self._worth)

    def _worth(self, left, total):
        if (worth := self.ended(left, total)) is not None:
            return worth
        lost = self.worth(left - 1, total - self.cost)
        gains = {
            row: self.worth(left - 1, total - self.cost + pay) - lost
            for row, pay in self.game.pays.items()
        }
        if not (coin := max(gains.values()) / 1e7):
            return lost
        pays = {row: round(gain / coin) for row, gain in gains.items()}
        return lost + coin * vpa.rtp({"pays": pays, "wild": list(self.game.wild)}).rtp


def to_target(target):
    return lambda left, total: 1.0 if total >= target else None if left else 0.0


@pytest.mark.parametrize("game", ["job-9-6", "nsud"])
def test_a_target_against_the_slow_twin(game):
    twin, cards = SlowTwin(game, to_target(6)), twin_of(game)
    result = vpa.tournament(game, hands=3, score=10, target=38, deal=ANY_HAND)
    assert result.value == pytest.approx(twin.worth(3, 0), rel=1e-4)
    assert result.value > 1.01 * result.base_value
    hand = ANY_HAND.split()
    for hold in (each for each in result.holds if len(each.hold) > 2):
        outcomes = cards.outcomes(hand, [hand.index(card) for card in hold.hold])
        total = sum(count * twin.worth(2, cards.pays[row]) for row, count in outcomes.items())
        assert hold.value == pytest.approx(total / sum(outcomes.values()), rel=1e-4)
    values = [hold.value for hold in result.holds]
    assert (len(values), values) == (32, sorted(values, reverse=True))


def test_a_field_against_the_slow_twin():
    scores = Counter()
    for (first, one), (second, other) in product(CHANCES.items(), repeat=2):
        scores[first + second] += one * other

    @cache
    def prize(mine):
        total = 0
        for (first, one), (second, other) in product(scores.items(), repeat=2):
            above, tied = (first > mine) + (second > mine), (first == mine) + (second == mine)
            total += one * other * np.mean([70, 30, 0][above : above + tied + 1])
        return total

    twin = SlowTwin("job-9-6", lambda left, total: None if left else prize(total))
    terms = {"field": 3, "prizes": [70, 30], "deal": ANY_HAND}
    result = vpa.tournament("job-9-6", hands=2, **terms)
    assert result.value == pytest.approx(twin.worth(2, 0), rel=1e-4)
    halfway = vpa.tournament("job-9-6", hands=1, played=1, score=10, **terms)
    assert halfway.value == pytest.approx(twin.worth(1, 2), rel=1e-4)
    # The least score that is above both of the others' at least half of the time.
    wins = min(n for n in range(9) if sum(scores[each] for each in range(n)) ** 2 >= 0.5)
    assert result.prize_scores[0].score == 5 * wins


@pytest.mark.parametrize(
    ("game", "hands", "field", "prizes", "total"),
    [("job-9-6", 1, 2, "10", 10), ("nsud", 7, 40, "$1,000, $500, 20 x 5", 1600)],
)
def test_an_even_field_shares_the_prizes_evenly(game, hands, field, prizes, total):
    result = vpa.tournament(game, hands=hands, field=field, prizes=prizes, deal=ANY_HAND)
    assert result.base_value == pytest.approx(total / field, rel=1e-6)
    assert "usual holds" in result.notes[-1]


# From a separate solver, which found the first exactly and a floor for the others.
LISTED = [
    ({"hands": 20, "target": 200}, 0.03621251, 0.03913951),
    ({"hands": 200, "target": 1300}, 0.023830, 0.027542),
    ({"hands": 200, "target": 3000}, 0.004939, 0.008628),
    ({"hands": 1000, "target": 7500}, 0.024455, 0.041440),
    ({"hands": 200, "field": 100, "prizes": "1000,500,250,50x7"}, 21, 22.872),
]


@pytest.mark.slow
@pytest.mark.parametrize(("terms", "usual", "best"), LISTED)
def test_the_best_holds_are_near_the_optimum_and_a_plan_keeps_half_the_gain(terms, usual, best):
    result = vpa.tournament("job-9-6", **terms)
    assert result.base_value == pytest.approx(usual, rel=1e-4)
    assert result.value == pytest.approx(best, rel=1e-3)
    assert result.plan_value > (usual + best) / 2


@pytest.fixture(scope="module")
def planned():
    return vpa.tournament("job-9-6", hours="2min", target=200)


def chart_for(result, left, score):
    (step,) = (
        each
        for each in result.plan
        if each.least_hands <= left <= each.most_hands
        and each.least_needed <= result.target - score <= each.most_needed
    )
    return step.chart


def test_a_plan_is_worth_what_it_says(planned):
    _, usual, best = LISTED[0]
    assert (planned.base_value, planned.value) == pytest.approx((usual, best), rel=2e-4)
    assert 1 < len(planned.charts) <= 3
    assert planned.plan_value > (usual + best) / 2
    rows = {each.name: vpa.rtp("job-9-6", strategy=each.chart).rows for each in planned.charts}

    @cache
    def chance(left, score):
        if score >= 200 or not left:
            return float(score >= 200)
        chart = rows[chart_for(planned, left, score)]
        return sum(row.probability * chance(left - 1, score + 5 * row.pay) for row in chart)

    assert planned.plan_value == pytest.approx(chance(20, 0), rel=1e-9)


def test_a_plan_against_real_cards(planned):
    players, random = 100_000, np.random.default_rng(1)
    pays = {}
    for seed, chart in enumerate(planned.charts):
        dealt = vpa.simulate("job-9-6", hands=20 * players, strategy=chart.chart, seed=seed, jobs=1)
        each = np.repeat([5 * row.pay for row in dealt.rows], [row.count for row in dealt.rows])
        pays[chart.name] = random.permutation(each).reshape(20, players)
    scores = np.zeros(players, int)
    for left in range(20, 0, -1):
        names = np.array([chart_for(planned, left, score) for score in range(0, 200, 5)])
        chosen = names[scores.clip(max=195) // 5]
        scores += sum(pays[name][left - 1] * (chosen == name) for name in pays).astype(int)
    assert (scores >= 200).mean() == pytest.approx(planned.plan_value, abs=4 * 0.2 / players**0.5)


def test_speed_is_worth_a_tenth_more_hands(planned):
    chances = np.zeros(801)
    chances[list(CHANCES)] = list(CHANCES.values())
    under = np.ones(1)
    for _ in range(22):
        under = np.convolve(under, chances)[:40]
    assert (planned.hands, planned.faster_value) == (20, pytest.approx(1 - under.sum()))


def test_the_map_names_each_chart(planned):
    labels = {text.get_text() for text in planned.plot().axes[0].get_legend().get_texts()}
    assert {f"Chart {chart.name}" for chart in planned.charts} < labels


@pytest.mark.parametrize(
    ("terms", "value", "note"),
    [("--target 20001", 0, "out of reach"), ("--target 100 --score 100", 1, "already reached")],
)
def test_a_settled_tournament_has_no_plan(cli, terms, value, note):
    done = cli(f"tournament job-9-6 --hands 5 {terms} -f json")
    assert (done.json["value"], done.json["plan"], note in done.err) == (value, None, True)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("--hands 5", "--target"),
        ("--target 50", "--hands"),
        ("--hands 5 --speed 900 --target 50", "--speed"),
        ("--hands 5 --target 50 --field 9 --prizes 10", "--field"),
        ("--hands 5 --target '$50'", "in coins"),
        ("--hands 5 --field 3 --prizes 10x4", "4 prizes"),
        ("--hands 5 --field 9 --prizes 2,500,100", "no comma"),
        ("--hands 5 --field 9 --prizes 10 --score 50", "--played"),
        ("--hands 5 --target 50 --lines 3", "one line"),
        ("--hands 5 --target 50 --feature ultimate-x", "Ultimate X"),
        ("--hands 5 --target 50 --pay 'reversible royal=10000'", "order of the cards"),
        ("--hands 5001 --target 50", "5,000"),
        ("--hands 5000 --target 50000", "too many"),
    ],
)
def test_a_tournament_is_refused(cli, terms, words):
    cli(f"tournament job-9-6 {terms}").refused(words)


def test_a_goal_in_a_few_hands_against_the_slow_twin():
    def ended(left, bets):
        return 1.0 if bets >= 6 else None if left and bets else 0.0

    result = vpa.risk("job-9-6", bankroll=10, goal=20, hands=3, strategy="goal")
    assert result.chance_goal == pytest.approx(SlowTwin("job-9-6", ended, 1).worth(3, 2), rel=1e-4)
    usual = vpa.risk("job-9-6", bankroll=10, goal=20, hands=3)
    assert result.base_chance_goal == pytest.approx(usual.chance_goal)


def test_a_goal_with_no_length(cli):
    # From a separate solver.
    question = "risk job-9-6 --bankroll 1000 --goal 500 -f json"
    usual, best = cli(question).json, cli(question, "--strategy=goal").json
    assert usual["chance_goal"] == pytest.approx(0.3506163, abs=1e-7)
    assert best["base_chance_goal"] == pytest.approx(0.3506163, abs=1e-7)
    assert best["chance_goal"] == pytest.approx(0.3746651, abs=1e-6)
    assert best["risk_of_ruin"] == pytest.approx(1 - 0.3746651, abs=1e-6)
    assert best["mean_result"] == pytest.approx(best["mean_coin_in"] * best["edge"])


def test_the_safest_strategy():
    # From a separate solver.
    terms = {"cashback": 0.01, "strategy": "safest"}
    assert vpa.risk("job-9-6", ruin=0.05, **terms).bankroll / 5 == pytest.approx(4382.05, abs=0.005)
    assert vpa.rtp("job-9-6", **terms).rtp - 0.01 == pytest.approx(0.9952412, abs=1e-7)
    chart = vpa.strategy("job-9-6", level="simple", **terms)
    assert chart.most_bankroll_saved == pytest.approx(1 - 4382.05 / 4719.82, abs=1e-5)
    needed = vpa.risk("job-9-6", ruin=0.05, cashback=0.01, strategy=chart).bankroll / 5
    assert chart.bankroll_saved == pytest.approx(1 - needed / 4719.82, abs=1e-5)
    assert chart.changes


def test_no_holds_are_safer_than_the_safest_on_several_lines():
    terms = {"cashback": 0.01, "lines": 5, "bankroll": 20_000}
    safest = vpa.risk("job-9-6", strategy="safest", **terms).risk_of_ruin
    # Holds made for a smaller royal are the usual way to cut the risk.
    for royal in (400, 500, 600, 800):
        other = vpa.load("job-9-6").with_pays({"royal flush": royal})
        assert safest < vpa.risk("job-9-6", strategy=other, **terms).risk_of_ruin


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rtp job-9-6 --strategy safest", "no edge"),
        ("rtp fpdw --strategy safest --meter royal=9000 --denom 1", "--meter"),
        ("rtp spin poker fpdw --strategy safest", "Spin Poker"),
        ("strategy fpdw --strategy basic", "safest"),
        ("rtp job-9-6 --strategy goal", "vpa risk"),
        ("risk job-9-6 --bankroll 100 --strategy goal", "--goal"),
        ("risk job-9-6 --goal 100", "--bankroll"),
        ("risk job-9-6 --bankroll 100 --goal 50 --strategy goal --lines 3", "one line"),
        ("risk job-9-6 --bankroll 100 --goal 50 --strategy goal --cashback 1", "--hours"),
        ("risk job-9-6 --bankroll 1e6 --goal 50 --strategy goal", "the limit is 4,000"),
    ],
)
def test_an_aim_is_refused(cli, line, words):
    cli(line).refused(words)
