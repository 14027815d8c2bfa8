"""Two strategies on the same cards. The exact engine, which deals no cards, gives the truth."""

import csv
import io
from math import hypot

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import ROOT, agrees
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.api.simulate.simulate import parse_order, simulate_scenario

# With small top pays, a short run has a spread that can be trusted.
GAME_FILE = ROOT / "tests" / "small-pays.toml"
GAME = vpa.load(GAME_FILE)
CHART = ROOT / "examples" / "jacks-16-lines.txt"
FLUSH_CHASER = vpa.load("job-9-6").with_pays({"flush": 12})


def test_the_paired_interval_is_narrow_and_covers_the_exact_difference():
    exact = vpa.rtp(GAME).rtp - vpa.rtp(GAME, strategy=CHART).rtp
    ours, theirs = make_scenario(GAME), make_scenario(GAME, strategy=CHART)
    results = [
        simulate_scenario(ours, parse_order(30_000, seed=seed), rival=theirs) for seed in range(200)
    ]
    differences = np.array([result.difference for result in results])
    errors = np.array([result.difference_std_error for result in results])
    unpaired = [hypot(result.std_error, result.versus.std_error) for result in results]
    assert results[0].expected_difference == pytest.approx(exact)
    assert errors.mean() < np.mean(unpaired) / 5
    assert 0.95 < errors.mean() / differences.std() < 1.25  # it allows for awards yet to come
    # 200 trials at 95% have a standard error of 1.5%.
    assert np.mean(np.abs(differences - exact) < 1.96 * errors) >= 0.91


def test_each_strategy_gets_what_it_would_get_alone_with_that_seed():
    terms = {"hands": 50_000, "lines": 3, "seed": 2, "cashback": "1%", "handpay": 100, "tax": "20%"}
    both = vpa.simulate(GAME, strategy=CHART, versus="optimal", **terms)
    ours, theirs = vpa.simulate(GAME, strategy=CHART, **terms), vpa.simulate(GAME, **terms)
    assert (both.rows, both.rtp) == (ours.rows, ours.rtp)
    assert (both.versus.rtp, both.versus.expected_rtp) == (theirs.rtp, theirs.expected_rtp)
    assert both.difference == pytest.approx(ours.rtp - theirs.rtp)
    assert both.difference != 0


@pytest.mark.parametrize(
    "terms",
    [{"feature": "multi-strike", "free_ride": [0.08, 0.07, 0.06]}, {"feature": "super-times-pay"}],
    ids=lambda terms: terms["feature"],
)
def test_a_feature_deals_both_the_same_cards(terms):
    result = vpa.simulate(GAME, strategy=CHART, versus="optimal", hands=300_000, seed=1, **terms)
    assert agrees(result)
    assert abs(result.difference - result.expected_difference) < 4 * result.difference_std_error
    assert result.difference_std_error < hypot(result.std_error, result.versus.std_error) / 2


def test_a_strategy_against_itself_ties_every_session():
    result = vpa.simulate(GAME, versus="optimal", sessions=300, hands=600, bankroll=100, seed=1)
    assert (result.difference, result.difference_std_error) == (0, 0)
    assert (result.versus.ours_ahead, result.versus.theirs_ahead) == (0, 0)
    assert result.versus.sessions == result.sessions
    assert "paid alike" in result.notes[-1]


def test_a_rival_that_outlasts_us_has_its_exact_risk_and_changes_nothing_of_ours():
    terms = {"hands": 600, "bankroll": 400}
    sampling = {"strategy": FLUSH_CHASER, "sessions": 1500, "seed": 1, **terms}
    result = vpa.simulate(GAME, versus="optimal", **sampling)
    theirs = result.versus.sessions
    assert result.sessions == vpa.simulate(GAME, **sampling).sessions
    assert abs(theirs.ruined - vpa.risk(GAME, **terms).risk_of_ruin) < 4 * theirs.ruined_error
    assert abs(result.difference - result.expected_difference) < 4 * result.difference_std_error
    assert any("that both played" in note for note in result.notes)


def test_who_ends_ahead_is_counted_session_by_session(cli):
    line = ["simulate", GAME_FILE, "--versus", CHART, "--sessions=100 --hands=300 --seed=1"]
    result = cli(" ".join(map(str, [*line, "-f json"]))).json
    rival = result["versus"]
    ends = [[path["results"][-1] for path in each["sessions"]["paths"]] for each in (result, rival)]
    leads = np.subtract(*ends)
    assert (rival["ours_ahead"], rival["theirs_ahead"]) == (np.mean(leads > 0), np.mean(leads < 0))
    assert rival["mean_lead"] == pytest.approx(leads.mean())
    assert rival["mean_lead"] == pytest.approx(result["difference"] * 300 * 5)
    row = next(csv.DictReader(io.StringIO(cli(" ".join(map(str, [*line, "-f csv"]))).out)))
    assert float(row["difference_std_error"]) == pytest.approx(result["difference_std_error"])
    assert float(row["versus_ours_ahead"]) == rival["ours_ahead"]


def test_precision_applies_to_the_difference_however_the_work_is_shared():
    terms = {"versus": CHART, "lines": 100, "precision": "0.05%", "seed": 1}
    result = vpa.simulate(GAME, **terms)
    assert 1.96 * result.difference_std_error <= 0.0005 < 1.96 * result.std_error
    assert vpa.simulate(GAME, jobs=2, **terms) == result


def test_the_paired_interval_allows_for_royals_that_a_short_run_misses():
    ours = make_scenario("job-9-6")
    theirs = make_scenario("job-9-6", strategy=vpa.load("job-9-6").with_pays({"royal": 50}))
    runs = [
        simulate_scenario(ours, parse_order(10_000, seed=seed), rival=theirs) for seed in range(100)
    ]
    misses = [abs(run.difference - run.expected_difference) for run in runs]
    assert np.mean(misses < 1.96 * np.array([run.difference_std_error for run in runs])) >= 0.9


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("job-9-6 --versus nonesuch", "not simple"),
        ("job-9-6 --versus fpdw", "wild cards"),
        ("pick-em --versus optimal", "no holds"),
        ("shockwave 12/8 --versus optimal", "Shockwave"),
    ],
)
def test_what_cannot_be_compared_is_refused(cli, line, word):
    cli(f"simulate {line}").refused("--versus", word)


def test_the_paired_error_allows_for_multipliers_that_carry_over():
    terms = {"feature": "ultimate-x", "lines": 3}
    ours, theirs = (make_scenario("job-9-6", **terms, strategy=each) for each in (None, CHART))
    runs = [
        simulate_scenario(ours, parse_order(5000, seed=seed), rival=theirs) for seed in range(30)
    ]
    misses = np.array([run.difference - run.expected_difference for run in runs])
    errors = np.array([run.difference_std_error for run in runs])
    assert np.mean(np.abs(misses) < 1.96 * errors) >= 0.9
    assert errors.mean() < np.mean([run.std_error for run in runs])
