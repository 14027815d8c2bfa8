"""Real cards against the exact engine."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from scipy import stats

import vpanalyzer as vpa
from tests.common import agrees, twin_of
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.api.simulate.simulate import parse_order, simulate_scenario
from vpanalyzer.combinatorics import hand_blocks, hand_number, sort_five
from vpanalyzer.montecarlo import dealer, sessions, statistics

GAMES = ["job-9-6", "fpdw", "jwd-9-5-4", "oej-200-75-50"]


def test_hand_numbers_count_through_every_hand():
    hands = np.concatenate(list(hand_blocks(54)), axis=1)
    assert (hands[1:] > hands[:-1]).all()
    assert (hand_number(hands) == np.arange(comb(54, 5))).all()


def test_the_dealer_never_repeats_a_card_and_favours_none():
    rng = dealer.stream(1, 0)
    dealt = dealer.top_five(rng, 53, 200_000)
    cards = np.array([*dealt, *dealer.replacements(rng, 53, sort_five(dealt))])
    assert (np.diff(np.sort(cards, axis=0).astype(int), axis=0) > 0).all()
    for position in cards:
        assert stats.chisquare(np.bincount(position, minlength=53)).pvalue > 1e-4
        assert position.max() == 52


@pytest.mark.parametrize("game", GAMES)
def test_real_cards_agree_with_the_exact_counts(game):
    result = vpa.simulate(game, hands=3_000_000, seed=1)
    assert agrees(result)
    assert sum(row.count for row in result.rows) == 3_000_000


@pytest.mark.parametrize("game", GAMES)
def test_a_biased_dealer_fails_the_same_test(game, monkeypatch):
    fair = dealer.top_five

    def biased(rng, pack, count):
        # One shuffle in fifty leaves out the 20 highest cards.
        cheat = rng.random(count) < 0.02
        return list(np.where(cheat, fair(rng, pack - 20, count), fair(rng, pack, count)))

    monkeypatch.setattr(dealer, "top_five", biased)
    assert not agrees(vpa.simulate(game, hands=3_000_000, seed=1))


def test_the_fit_test_holds_its_level_when_rows_are_rare():
    chances = np.array([1e-5, 1e-3, 0.4, 0.59899])
    samples = np.random.default_rng(1).multinomial(500, chances, size=3000)
    assert np.mean([statistics.fit_p_value(counts, chances) < 0.01 for counts in samples]) <= 0.012


@pytest.mark.parametrize("trials", [1, 7, 500, 10**6, 10**9])
@pytest.mark.parametrize("chance", [0, 2.5e-5, 0.2, 0.5, 0.999, 1])
def test_p_values_are_those_of_scipy(trials, chance):
    law = stats.binom(trials, chance)
    counts = (law.mean() + (law.std() + 1) * np.array([-25, -3, -1, 0, 0.5, 2, 6, 25])).round()
    counts = counts.clip(0, trials)
    expected = (2 * np.minimum(law.cdf(counts), law.sf(counts - 1))).clip(max=1)
    ours = statistics.binomial_p_values(counts, trials, chance)
    assert ours == pytest.approx(expected, rel=1e-6, abs=1e-250)


def test_one_seed_gives_one_result_however_the_work_is_shared():
    options = {"hands": 5_000_000, "seed": 7}
    alone = vpa.simulate("job-9-6", **options)
    assert vpa.simulate("job-9-6", jobs=2, **options) == alone
    with ThreadPoolExecutor(3) as pool:
        assert vpa.simulate("job-9-6", executor=pool, **options) == alone
    assert vpa.simulate("job-9-6", hands=5_000_000, seed=8).rows != alone.rows


@pytest.mark.parametrize("format", ["table", "csv", "json", "markdown"])
def test_the_seed_is_always_printed(cli, format):
    done = cli(f"simulate job-9-6 --hands 1,000 --seed 4711 -f {format}")
    assert "4711" in done.out
    assert "lopsided" in done.err


def test_the_interval_of_a_short_run_covers_the_published_return():
    scenario, hands = make_scenario("job-9-6"), 5_000
    runs = [simulate_scenario(scenario, parse_order(hands, seed=seed)) for seed in range(500)]
    # Wizard of Odds: a return of 99.5439%, and a variance of 19.5147.
    assert runs[0].std_error == pytest.approx((19.5147 / hands) ** 0.5, rel=1e-5)
    assert 0.93 < np.mean([run.interval[0] < 0.995439 < run.interval[1] for run in runs]) < 0.99


@pytest.mark.parametrize("limits", [{}, {"bankroll": 200, "goal": 500}])
def test_the_error_of_sessions_counts_the_royals_that_they_missed(limits):
    result = vpa.simulate("job-9-6", sessions=20, hands=500, seed=1, **limits)
    assert result.rows[0].count == 0
    published = 5 * (19.5147 * result.hands) ** 0.5 / 20  # the Wizard of Odds' variance
    assert result.sessions.mean_error == pytest.approx(published, rel=0.01)


def test_a_chosen_seed_repeats_the_run():
    first = vpa.simulate("job-9-6", hands=1000)
    assert vpa.simulate("job-9-6", hands=1000, seed=first.seed) == first


def test_precision_stops_once_the_interval_is_narrow(cli):
    result = cli("simulate job-9-6 --precision 0.4 --seed 1 -f json").json
    assert 0.003 < (result["interval"][1] - result["interval"][0]) / 2 <= 0.004
    assert result["notes"] == []
    assert cli("simulate job-9-6 --precision 0.4% --seed 1 --jobs 1 -f json").json == result


def test_every_hold_is_sampled_beside_its_exact_value(cli):
    holds = cli("ev Jk Qh Th 6c 6h -g jw-20-7-5 --samples 2e4 --seed 1 -f json").json["holds"]
    errors = [float(Fraction(hold["ev_exact"])) - hold["ev"] for hold in holds]
    scores = [
        e / hold["std_error"] for e, hold in zip(errors, holds, strict=True) if hold["std_error"]
    ]
    assert len(scores) == 31
    assert 0.5 < np.std(scores) < 1.5
    assert {sum(hold["outcomes"].values()) for hold in holds} == {20_000}


def test_a_sampled_draw_never_brings_back_a_discard():
    hand = ["As", "Ah", "Ad", "Ac", "Kh"]
    sampled = vpa.ev(hand, samples=5000, seed=1, hold="As Ah Ad").chosen.outcomes
    assert {row for row in sampled if sampled[row]} == set(
        twin_of("job-9-6").outcomes(hand, (0, 1, 2))
    )


@pytest.mark.parametrize(
    ("game", "per_line"),
    # Wizard of Odds: the standard deviation per line, for 1, 3, 10 and 100 lines.
    [
        ("job-9-6", [4.42, 4.84, 6.10, 14.64]),
        ("bp-8-5", [4.57, 5.01, 6.32, 15.19]),
        ("db-9-7-5", [5.34, 5.94, 7.66, 18.98]),
        ("ddb-9-6", [6.48, 7.18, 9.23, 22.76]),
    ],
)
def test_multi_play_variance(game, per_line):
    for lines, published in zip([1, 3, 10, 100], per_line, strict=True):
        result = vpa.rtp(game, lines=lines)
        assert result.std_dev_per_line == pytest.approx(published, abs=0.01)
        assert result.variance == pytest.approx(result.std_dev_per_line**2 / lines)
        assert result.variance == pytest.approx(result.deal_variance + result.draw_variance)


def test_the_deal_variance_of_full_pay_jacks():
    assert round(vpa.rtp("job-9-6", lines=5).deal_variance, 6) == 1.966389  # a separate solver


def test_lines_share_a_deal_but_draw_apart():
    game = vpa.load("job-9-6").with_pays({"royal": 50})  # so that the variance settles quickly
    result = vpa.simulate(game, hands=500_000, lines=10, seed=1)
    assert agrees(result)
    assert sum(row.count for row in result.rows) == 5_000_000
    assert result.sample_std_error**2 * result.hands == pytest.approx(
        vpa.rtp(game, lines=10).variance, rel=0.05
    )


def test_sessions_follow_a_plain_loop_over_the_same_hands(monkeypatch):
    # With one session to a batch, the hands recorded are that session's, in order.
    seen = []
    monkeypatch.setattr(sessions, "BLOCK", 50)
    tally_of = sessions.tally_of
    monkeypatch.setattr(
        sessions, "tally_of", lambda c, rows, runs: seen.extend(rows[0]) or tally_of(c, rows, runs)
    )
    pays = [*vpa.load("job-9-6").pays.values(), 0]
    endings = Counter()
    for seed in range(30):
        seen.clear()
        result = vpa.simulate("job-9-6", sessions=1, hands=300, bankroll=102, goal=100, seed=seed)
        money, run, drought = 102, 0, 0
        for row in seen:
            assert 5 <= money < 202
            money += 5 * pays[row] - 5
            run = 0 if pays[row] else run + 1
            drought = max(drought, run)
        summary = result.sessions
        assert (summary.mean, summary.longest_drought) == (money - 102, drought)
        assert (summary.ruined, summary.reached_goal) == (money < 5, money >= 202)
        assert len(seen) == 300 or summary.ruined or summary.reached_goal
        assert (summary.paths[0].hands[-1], summary.paths[0].results[-1]) == (
            len(seen),
            money - 102,
        )
        endings[summary.ruined, summary.reached_goal] += 1
    assert len(endings) == 3


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("simulate job-9-6 --hands 0", "hands"),
        ("simulate job-9-6 --lines 101", "100"),
        ("simulate job-9-6 --bankroll 100", "--sessions"),
        ("simulate job-9-6 --sessions 5", "--hands"),
        ("simulate job-9-6 --sessions 5 --hands 5 --bankroll ,500", "shell"),
        ("simulate job-9-6 --sessions 5 --hands 5 --bankroll 4", "one hand"),
        ("simulate job-9-6 --sessions 5 --hands 5 --plot a.bmp", ".png"),
        ("simulate job-9-6 --precision 0", "precision"),
        ("simulate job-9-6 --precision 1e-9", "a precision of about 0.00087%"),
        ("simulate job-9-6 --precision 1e-9 --versus bp-8-5", "raise --precision"),
        ("simulate job-9-6 --hands 1e15", "1,000,000,000,000"),
        ("simulate job-9-6 --hands 1e9 --sessions 1e6", "hands in all"),
        ("rtp nsud --feature multi-strike", "--free-ride"),
        ("rtp fpdw --free-ride 1,2,3", "--feature multi-strike"),
        ("rtp fpdw --feature multi-strike --free-ride 1,2,300", "100%"),
        ("ev As Ks Qs Js 2d --feature multi-strike --strike-level 5", "1 to 4"),
        ("ev As Ks Qs Js 2d --seed 1", "--samples"),
    ],
)
def test_bad_input(cli, line, word):
    cli(line).refused(word)


def test_seeing_no_ruin_does_not_claim_certainty():
    sessions = vpa.simulate("job-9-6", sessions=50, hands=100, bankroll=400, seed=1).sessions
    assert (sessions.ruined, sessions.ruined_error) == (0, 1 / 50)
