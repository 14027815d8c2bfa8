"""Ultimate X's own solver and simulator."""

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.model.features.test_features import HAND, PAYS, game
from vpanalyzer import FRESH, Feature, Step

EARNED = {"full house": 12, "flush": 11, "straight": 7, "three of a kind": 4, "two pair": 3}
EARNED["jacks or better"] = 2


class OneLine(Feature):
    """The same game for the general solver, which works in fractions and drops no hold."""

    bets = 2

    def step(self, state, row, pay):
        return Step(pay * (1 if state == FRESH else state), then=EARNED.get(row, FRESH))


def test_one_line_matches_the_general_solver():
    ours, twin = vpa.rtp(game("ultimate-x", lines=1)), vpa.rtp(PAYS, feature=OneLine())
    assert abs(ours.rtp - twin.rtp) <= ours.rtp_error
    assert ours.variance == pytest.approx(twin.variance)
    assert ours.long_run_variance == pytest.approx(twin.long_run_variance)
    holds = vpa.ev(HAND, game("ultimate-x", lines=1)).holds
    twin_holds = vpa.ev(HAND, PAYS, feature=OneLine()).holds
    assert [hold.ev for hold in holds] == pytest.approx([hold.ev for hold in twin_holds])
    assert holds[0].ev_now == pytest.approx(twin_holds[0].ev_now)


def test_the_sampled_risk_of_playing_forever_matches_the_general_solver():
    terms = {"bankroll": 2000, "cashback": 0.1}
    ours, twin = (
        vpa.risk(game("ultimate-x", lines=1), seed=1, **terms),
        vpa.risk(PAYS, feature=OneLine(), **terms),
    )
    assert (ours.method, ours.seed) == ("simulation", 1)
    assert 0.05 < twin.risk_of_ruin < 0.95
    assert abs(ours.risk_of_ruin - twin.risk_of_ruin) < 3 * ours.error + twin.error < 0.05


def test_a_fixed_strategy_returns_mean_pay_times_mean_multiplier():
    base = vpa.rtp(PAYS)
    multiplier = sum(row.probability * EARNED.get(row.row, 1) for row in base.rows)
    assert vpa.rtp(game("ultimate-x")).base_strategy_rtp == pytest.approx(base.rtp * multiplier / 2)
    chart = "two pair\npair\ndiscard everything\n"
    base = vpa.rtp(PAYS, strategy=chart)
    multiplier = sum(row.probability * EARNED.get(row.row, 1) for row in base.rows)
    by_chart = vpa.rtp(game("ultimate-x"), strategy=chart)
    assert by_chart.rtp == pytest.approx(base.rtp * multiplier / 2)


def test_multipliers_left_on_the_screen():
    result = vpa.rtp("ux job-9-6", lines=5, multipliers="4,1,12")
    assert result.leftover_rtp == pytest.approx(0.99543904 * 19 / 5)  # Wizard of Odds' return


def test_a_simulation_would_see_multipliers_dropped_or_applied_a_deal_early():
    played, base = vpa.simulate(game("ultimate-x"), hands=3e5, seed=2), vpa.rtp(PAYS)
    early = sum(row.contribution * EARNED.get(row.row, 1) for row in base.rows) / 2
    distances = [abs(played.rtp - rtp) / played.std_error for rtp in (base.rtp / 2, early)]
    assert abs(played.rtp - played.expected_rtp) < 3.5 * played.std_error
    assert min(distances) > 50


def test_a_session_starts_with_no_multipliers():
    played = vpa.simulate(game("ultimate-x"), hands=1, sessions=5e4, seed=1)
    assert played.rtp == pytest.approx(vpa.rtp(PAYS).rtp / 2, rel=0.04)


def test_the_interval_covers_the_return_95_times_in_100():
    ten_lines = game("ultimate-x", lines=10)
    runs = [vpa.simulate(ten_lines, hands=2500, seed=seed) for seed in range(400)]
    covered = np.mean([run.interval[0] <= run.expected_rtp <= run.interval[1] for run in runs])
    assert 0.92 <= covered <= 0.98


def test_a_row_is_counted_as_the_general_solver_counts_it():
    ours, twin = (
        [each.probability for each in vpa.risk(**terms, hands=4, count="flush", seed=1).counts]
        for terms in ({"game": game("ultimate-x", lines=1)}, {"game": PAYS, "feature": OneLine()})
    )
    assert ours == pytest.approx(twin, abs=1e-9)


def test_multipliers_left_on_lines_that_share_a_meter():
    # With 2× on every line, they are the plain game at double pays and the same rise.
    shared = game("ultimate-x").with_meters({"flush": 30 + 40}, denom=1)
    doubled = vpa.load({row: 2 * pay for row, pay in PAYS.items()})
    expected = vpa.rtp(doubled.with_meters({"flush": 60 + 40}, denom=1), lines=5).rtp
    assert vpa.rtp(shared, multipliers=[2] * 5).leftover_rtp == pytest.approx(expected)
