"""Published returns of feature games. Figures called computed are from a separate solver."""

import json
from pathlib import Path

import pytest

import vpanalyzer as vpa

PUBLISHED = json.loads(Path(__file__).with_name("features.json").read_text())


def label(entry):
    return " ".join(str(entry[key]) for key in ("feature", "pay", "lines", "game") if key in entry)


# Two of the source's Bonus Streak rows repeat a neighbour's return, and are left out: 7/5 Double
# Double on three lines, and 8/5 Double Bonus on five.
@pytest.mark.parametrize(
    "entry",
    [pytest.param(each, marks=[pytest.mark.slow] * ("is_slow" in each)) for each in PUBLISHED],
    ids=label,
)
def test_published_returns(entry):
    game = vpa.load(entry["game"])
    if "pay" in entry:
        game = game.with_pays(dict([entry["pay"].split("=")]))
    result = vpa.rtp(game, feature=entry.get("feature"), lines=entry.get("lines"))
    published = entry["published_percent"]
    last_digit = 10 ** -len(published.partition(".")[2])
    assert 100 * result.rtp == pytest.approx(float(published), abs=last_digit)
    if "computed_percent" in entry:
        assert 100 * result.rtp == pytest.approx(entry["computed_percent"], abs=1e-4)
    if single := entry.get("computed_single_strategy_percent"):
        assert 100 * result.single_strategy_rtp == pytest.approx(single, abs=1e-4)


@pytest.mark.parametrize(
    ("game", "published", "computed"),
    [
        # VideoPoker.com
        ("shockwave 12/8", 99.55, 99.5527),
        ("shockwave 10/8", 97.34, 97.3376),
        ("shockwave 10/7", 95.71, 95.7149),
        ("quick quads 9/6 jacks", 99.61, 99.6091),
        ("quick quads 9/6 ddb", 99.65, 99.6539),
        # Wizard of Odds
        ("pick-em", 99.95, 99.9531),
    ],
)
def test_returns_by_name(game, published, computed):
    percent = 100 * vpa.rtp(game).rtp
    assert (round(percent, 2), round(percent, 4)) == (published, computed)


def test_pick_em():
    result = vpa.rtp("pick-em")
    assert (round(100 * result.rtp, 6), round(result.variance, 4)) == (99.953111, 15.0056)
    # Wizard of Odds, for a card passed over that is of no use.
    for cards, value in (
        ("7c 7d 7h 2s", 10.5869),
        ("9c 9d Kh 2s", 2.6312),
    ):
        assert vpa.ev(cards, "pick-em").best.ev == pytest.approx(value, abs=1e-4)
    # Its suited QJT comes out with a queen passed over, and the straight flush at 1,200 coins.
    rounded = vpa.load("pick-em").with_pays({"straight flush": "1200coins"})
    assert vpa.ev("Qs Js Ts Qd", rounded).best.ev == pytest.approx(3.1729, abs=1e-4)


def test_ten_lines_of_double_double_ultimate_x():
    result = vpa.rtp("ultimate x 9/6 ddb")
    assert (round(result.rtp, 6), result.lines) == (0.998663, 10)  # Wizard of Odds
    assert result.rtp == pytest.approx(0.998663394863, abs=1e-12 + result.rtp_error)
    assert result.base_strategy_rtp == pytest.approx(0.989929939599, abs=1e-12)
    assert (round(result.variance, 4), round(result.long_run_variance, 4)) == (12.8565, 13.8756)
    assert result.rtp_exact is None
    assert 0 < result.rtp_error < 1e-9


@pytest.mark.parametrize(("multiplier", "hold"), [(1, "2c Qc Ac"), (8, "Qc Ac")])
def test_the_hold_depends_on_the_multipliers(multiplier, hold):
    terms = {"game": "ux ddb-9-6", "multipliers": [multiplier] * 10}
    best = vpa.ev("2c Qc Ac 7d 5h", **terms).best
    [play] = vpa.ev_many(["2c Qc Ac 7d 5h"], **terms)
    assert best.hold == play.hold == tuple(hold.split())
    assert play.ev == pytest.approx(best.ev)


def test_one_line_of_ultimate_x():
    result = vpa.rtp("job-8-6", feature="ultimate-x", lines=1)  # Wizard of Vegas forum
    assert round(100 * result.rtp, 2) == 98.57
    assert round(100 * result.single_strategy_rtp, 4) == 98.4971
    assert "unconfirmed" in result.notes[-1]


@pytest.mark.parametrize(
    ("game", "published", "best"),
    [("8/6 jacks", 99.38, 99.3834), ("7/5 bonus", 99.32, 99.3261), ("9/6/5 db", 99.01, 99.0188)],
)
def test_single_charts_on_ten_lines(game, published, best):
    percent = 100 * vpa.rtp(game, feature="ux").single_strategy_rtp
    assert round(percent, 4) == best
    assert percent == pytest.approx(published, abs=0.01)  # the Wizard of Odds' charts


def test_a_generated_chart_on_ten_lines():
    # Ours is shorter than the Wizard of Odds' chart above, and may cost a little more.
    assert 99.38 - 0.02 < 100 * vpa.strategy("8/6 jacks", feature="ux").rtp < 99.3835
