"""Risk of ruin and bankroll."""

from collections import Counter
from fractions import Fraction
from math import log

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CHANCES
from vpanalyzer.bankroll.endings import Trip
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.sampled_trips import sampled_bankroll, sampled_ending


@pytest.mark.parametrize(("ruin", "bets"), [("50", 1092.06), ("1%", 7255.52)])
def test_bankroll_with_cash_back(cli, ruin, bets):
    # Frixo publishes 1,092 and 7,256; the decimals are from a separate solver.
    result = cli(f"risk job-9-6 --cashback 1 --ruin {ruin} -f json").json
    assert round(result["bankroll"] / 5, 2) == bets
    back = vpa.risk("job-9-6", cashback=0.01, bankroll=result["bankroll"])
    assert back.risk_of_ruin == pytest.approx(result["risk_of_ruin"])
    assert (back.method, 0 < back.error < 1e-3) == ("bounds", True)


def test_jazbo_burns_deuces_player():
    result = vpa.risk("fpdw", bankroll=100)
    assert (round(100 * result.risk_of_ruin, 3), result.method) == (98.702, "exact")
    assert vpa.risk("fpdw", bankroll=104).risk_of_ruin == result.risk_of_ruin


def test_the_long_run_figures():
    result = vpa.risk("job-9-6", cashback="1%", denom="25c", ruin=0.05, speed=1000)
    edge = 0.99543904 + 0.01 - 1
    assert result.per_hour == pytest.approx(edge * 1.25 * 1000, rel=1e-5)
    assert result.hands_to_one_std_dev == pytest.approx(19.51468 / edge**2, rel=1e-5)

    def growth(bankroll):
        return sum(p * log(1 + (pay - 0.99) * 1.25 / bankroll) for pay, p in CHANCES.items())

    best = result.kelly_bankroll
    assert growth(best) > max(growth(0.99 * best), growth(1.01 * best))


def test_with_no_edge_ruin_is_certain(cli):
    assert "ruin is certain" in cli("risk job-9-6 --bankroll 1e9").out
    result = cli("risk job-9-6 --ruin 5 -f json --plot risk.svg").json
    assert (result["risk_of_ruin"], result["bankroll"]) == (1, None)


def test_dunbars_trip(cli):
    # Published as 8%; the decimals are from a separate solver.
    result = cli(
        "risk job-9-6 --denom 25c --bankroll '$200' --hands 1,600 -f json --plot a.png"
    ).json
    assert (round(100 * result["risk_of_ruin"], 6), result["method"]) == (8.153374, "exact")
    assert result["error"] < 1e-10


def test_the_chance_of_being_ahead():
    # From a separate solver. A bankroll that is almost never lost takes the other code path.
    for bankroll in (None, 4000):
        result = vpa.risk("job-9-6", hands=1000, bankroll=bankroll)
        assert round(100 * result.chance_ahead, 6) == 34.568203


def plain_trip(chances, hands, bankroll, goal, cashback):
    """Every way that a trip can end, by (result, how), in bets."""
    playing, ended = Counter({0: 1.0}), Counter()
    for played in range(1, hands + 1):
        before, playing = playing, Counter()
        for profit, chance in before.items():
            for pay, p in chances.items():
                now = profit + pay - 1 + cashback
                how = "ruin" if bankroll + now < 1 else "goal" if now >= goal else None
                if how or played == hands:
                    ended[now, how] += chance * p
                else:
                    playing[now] += chance * p
    return ended


def ruin_and_ahead(ended):
    ruin = sum(p for (_, how), p in ended.items() if how == "ruin")
    return ruin, sum(p for (end, _), p in ended.items() if end > 0)


def assert_ends_as_counted(result, ended):
    """For a trip with a goal, at 5 a bet."""
    assert (result.risk_of_ruin, result.chance_ahead) == pytest.approx(ruin_and_ahead(ended))
    assert result.chance_goal == pytest.approx(
        sum(p for (_, how), p in ended.items() if how == "goal")
    )
    assert result.mean_result == pytest.approx(5 * sum(end * p for (end, _), p in ended.items()))
    results = sorted(ended, key=lambda key: key[0])
    reached = np.cumsum([ended[key] for key in results])
    for each in result.percentiles:
        expected = 5 * results[np.searchsorted(reached, each.percent / 100)][0]
        assert abs(each.result - expected) <= result.percentile_error


@pytest.mark.parametrize("flush", [6, Fraction("5.5")])
def test_a_trip_against_a_plain_count(flush):
    game = vpa.load("job-9-6").with_pays({"flush": flush})
    chances = {Fraction(row.pay): row.probability for row in vpa.rtp(game).rows}
    ended = plain_trip(chances, 40, Fraction(37, 5), 12, Fraction(1, 4))
    result = vpa.risk(game, hands=40, bankroll=37, goal=60, cashback=0.25)
    assert result.method == "exact"
    assert_ends_as_counted(result, ended)


@pytest.mark.parametrize(
    "terms",
    [
        {"hands": 700, "bankroll": 452, "result": 0},
        {"hands": 150, "bankroll": 400, "lines": 5, "cashback": 0.01, "result": -100},
    ],
)
def test_the_renewal_equation_agrees_with_going_hand_by_hand(terms):
    # A goal, even one out of reach, takes the trip hand by hand.
    quick, slow = vpa.risk("ddb-9-6", **terms), vpa.risk("ddb-9-6", **terms, goal=50_000)
    assert 0.1 < quick.risk_of_ruin < 0.9
    for name in ("risk_of_ruin", "chance_ahead", "mean_result", "mean_coin_in", "chance_at_most"):
        assert getattr(quick, name) == pytest.approx(getattr(slow, name), rel=1e-6), name


@pytest.mark.parametrize("seed", range(8))
def test_a_longer_trip_is_never_safer_nor_riskier_than_forever(seed):
    # With edges this large, the longest trip has nearly all the risk that there is.
    rng = np.random.default_rng(seed)
    game = vpa.load("job-9-6").with_pays({"royal": 50, "flush": [6, 6.5, 20][seed % 3]})
    terms = {"lines": 1 + seed % 2, "bankroll": round(rng.uniform(10, 120), 2)}
    terms["cashback"] = 0 if game.pays["flush"] == 20 else round(rng.uniform(0.08, 0.3), 3)
    trips = [vpa.risk(game, hands=hands, **terms) for hands in (30, 31, 300, 2000, 6000)]
    forever, risks = vpa.risk(game, **terms), [trip.risk_of_ruin for trip in trips]
    assert np.diff([*risks, forever.risk_of_ruin]).min() > -1e-11
    assert risks[-1] > forever.risk_of_ruin - forever.error - 1e-4
    if forever.method != "exact":
        assert vpa.risk(game, **terms | {"bankroll": None}, ruin=0.2).risk_of_ruin < 0.2 + 1e-12


def test_rounded_pays_do_not_make_a_trip_riskier_than_forever():
    # The royal is taken as 20 and as 21, and the mean of those is less than its true pay.
    game = vpa.load("job-9-6").with_pays({"royal": "20.9999", "straight flush": 20, "flush": 20})
    trip, forever = (vpa.risk(game, bankroll="54.9999", hands=hands) for hands in (6000, None))
    assert trip.method == "bounds"
    assert trip.curve[-1].risk_of_ruin == trip.risk_of_ruin <= forever.risk_of_ruin


def test_a_wide_error_is_written_out(cli):
    assert "within 100%" in cli("risk job-9-6 --cashback 99.9 --bankroll 5").out


def test_the_chance_of_doing_that_badly():
    ended = plain_trip(CHANCES, 20, 7.4, 1e9, 0)
    for result in (-37, -35, -20.5, 0, 15):
        expected = sum(p for (end, _), p in ended.items() if 5 * end <= result)
        found = vpa.risk("job-9-6", hands=20, bankroll=37, result=result)
        assert found.chance_at_most == pytest.approx(expected, abs=1e-9)


def test_a_trip_that_earns_a_tier(cli):
    done = cli("risk job-9-6 --coin-in 50,001 --handpay 2000 --result '-$3,200'")
    assert "Risk of ruin" not in done.out
    assert "-3,200.00 or worse" in done.out
    result = vpa.risk("job-9-6", coin_in=50_001, handpay=2000)
    assert (result.hands, result.coin_in) == (10_001, 50_005)
    assert result.mean_handpays == pytest.approx(10_001 * CHANCES[800])
    assert result.mean_handpay_total == pytest.approx(4000 * result.mean_handpays)


def test_a_short_trip_has_fewer_hand_pays_from_a_countdown():
    # Each is a royal, or the second quads of one of the 45 pairs of hands.
    due = 10 * CHANCES[800] + 45 * CHANCES[25] ** 2
    terms = {"feature": "shockwave", "strategy": "job-9-6", "handpay": 1200}
    result = vpa.risk("job-9-6", hands=10, seed=1, **terms)
    assert result.mean_handpays == pytest.approx(due, abs=result.mean_handpays_error)


@pytest.mark.parametrize(
    ("typed", "share"),
    [
        ("1 per 500", "1/500"),
        ("$1 for every $1,500", "1/1500"),
        ("0.1% x5", "1/200"),
        ("0.1 X 5", "1/200"),
        ("0.1 (5x)", "1/200"),
        ("25c per 100 ×3", "3/400"),
    ],
)
def test_cash_back_as_clubs_state_it(cli, typed, share):
    result = cli("rtp job-9-6 -f json --cashback", typed).json
    assert Fraction(result["rtp_exact"]) - vpa.rtp("job-9-6").rtp_exact == Fraction(share)


def test_the_bankroll_for_a_trip_is_the_least_that_will_do():
    enough = vpa.risk("job-9-6", hours=2, ruin="5%")
    assert enough.hands == 1200
    short = vpa.risk("job-9-6", hands=1200, bankroll=enough.bankroll - 5)
    assert enough.risk_of_ruin <= 0.05 < short.risk_of_ruin


@pytest.mark.parametrize(
    "options",
    [
        {"bankroll": 250, "hands": 400, "goal": 300},
        {
            "bankroll": 1000,
            "hands": 150,
            "lines": 10,
            "handpay": 150,
            "tax": 0.1,
            "tip": 5,
            "cashback": 0.02,
        },
    ],
)
def test_trips_agree_with_real_cards(options):
    exact = vpa.risk("job-9-6", **options)
    played = vpa.simulate("job-9-6", sessions=8000, seed=1, **options)
    sessions = played.sessions
    assert 0.05 < exact.risk_of_ruin < 0.95
    assert abs(sessions.ruined - exact.risk_of_ruin) < 3.5 * sessions.ruined_error
    assert abs(sessions.ahead - exact.chance_ahead) < 3.5 * sessions.ahead_error
    assert abs(sessions.mean - exact.mean_result) < 3.5 * sessions.mean_error
    assert sum(bar.count for bar in sessions.histogram) == 8000
    if "handpay" in options:
        assert played.hand_pays == pytest.approx(played.hands * exact.handpay_probability, rel=0.02)
        assert abs(played.rtp - exact.rtp) < 3.5 * played.std_error


def test_bounds_hold_a_plain_count():
    game = vpa.load("job-9-6").with_pays({"flush": "5.5001"})  # finer than any lattice
    chances = {Fraction(str(row.pay)): row.probability for row in vpa.rtp(game).rows}
    ruin, ahead = ruin_and_ahead(plain_trip(chances, 8, Fraction(5, 2), 1e9, 0))
    result = vpa.risk(game, hands=8, bankroll=12.5, seed=1)
    assert (result.method, result.seed, 0 < result.error < 0.01) == ("bounds", None, True)
    assert abs(result.risk_of_ruin - ruin) <= result.error
    assert abs(result.chance_ahead - ahead) <= result.error


def test_sampled_trips_agree_with_a_plain_count():
    # `risk` samples independent rounds only on trips far too long for a test.
    pays = Distribution(*map(np.array, zip(*sorted(CHANCES.items()), strict=True)))
    ruin, ahead = ruin_and_ahead(plain_trip(CHANCES, 20, 7, 1e9, 0))
    sampled = sampled_ending(pays, Trip(20, bankroll=7), 1, lambda share: None)
    assert abs(sampled.ruin - ruin) <= 3.5 * sampled.error < 0.005
    assert abs(sampled.ahead - ahead) <= 3.5 * sampled.error
    assert sampled_bankroll(pays, Trip(20), ruin + 0.01, 1, lambda share: None) == 7


def test_a_sampled_trip_meets_its_risk_and_refuses_one_that_it_cannot_see():
    result = vpa.risk("shockwave 12/8", hands=20, ruin="10%", seed=1)
    short = vpa.risk("shockwave 12/8", hands=20, bankroll=result.bankroll - 5, seed=1)
    assert (result.method, result.seed) == ("simulation", 1)
    assert result.risk_of_ruin <= 0.1 < short.risk_of_ruin
    with pytest.raises(vpa.VpaError, match="so small a risk"):
        vpa.risk("shockwave 12/8", hands=5, ruin="0.001%", seed=1)


def test_rounded_pays_do_not_move_the_kelly_bankroll():
    # The second pay is finer than any grid, and is rounded both down to 6.75 and up to 7.
    exact, rounded = (
        vpa.risk(vpa.load("job-9-6").with_pays({"flush": pay}), lines=2, bankroll=1000)
        for pay in ("6.75", "6.7501")
    )
    assert abs(rounded.risk_of_ruin - exact.risk_of_ruin) <= rounded.error
    assert rounded.error > 10 * exact.error
    assert rounded.kelly_bankroll == pytest.approx(exact.kelly_bankroll, rel=0.02)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("risk fpdw", ["--bankroll"]),
        ("risk fpdw --bankroll 4", ["one hand"]),
        ("risk fpdw --bankroll ,500", ["shell"]),
        ("risk fpdw --ruin 0", ["above 0%"]),
        ("risk fpdw --ruin 100", ["below 100%"]),
        ("risk fpdw --ruin 0.05", ["5% or 0.05%"]),
        ("risk fpdw --ruin 5 --bankroll 100", ["not both"]),
        ("risk fpdw --ruin 5 --goal 100", ["--hands"]),
        ("risk fpdw --ruin 5 --speed 0", ["speed"]),
        ("risk fpdw --ruin 5 --hours 5000", ["3,000,000 hands", "--hours"]),
        ("risk fpdw --coin-in 5000 --hours 2", ["--coin-in", "hours"]),
        ("risk fpdw --coin-in 1e9", ["200,000,000 hands"]),
        ("risk fpdw --result -100 --bankroll 200", ["--result", "--hands"]),
        ("risk job-9-6 --hands 9 --count 'four aces'", ["no row", "--pay"]),
        ("rtp fpdw --cashback '1 point per 5'", ["points turned into money"]),
        ("rtp fpdw --cashback '30% x5'", ["cash back", "100%"]),
        ("rtp fpdw --cashback '1 per 0'", ["coin-in"]),
        ("rtp fpdw --tax 24", ["--handpay"]),
        ("rtp fpdw --meter royal=1500", ["--denom"]),
        ("rtp fpdw --meter royal=500 --denom 25c", ["--denom", "shell", "1,000"]),
        ("rtp job-9-6 --meter 'four aces=500' --denom 1", ["no row"]),
        ("progressive job-8-5 --handpay 1200 --tax 100", ["never break even"]),
    ],
)
def test_nonsense(cli, line, words):
    cli(line).refused(*words)


def test_a_meter_that_no_hand_hits_never_breaks_even():
    game = {"pays": vpa.load("job-8-5").pays | {"five of a kind": 1}}
    with pytest.raises(vpa.VpaError, match="never break even"):
        vpa.progressive(game, row="five of a kind")


def test_a_trip_with_coarse_bounds_samples_the_true_pays():
    game = vpa.load("job-8-5").with_pays({"royal": 2700, "two pair": 1.1, "jacks or better": 1.05})
    trip = {"lines": 100, "denom": "1c", "handpay": 1200, "tax": 0.24, "hands": 10, "seed": 1}
    risk, played = vpa.risk(game, **trip), vpa.simulate(game, sessions=5000, **trip).sessions
    assert risk.edge < vpa.rtp(game).rtp - 1 < -0.07
    assert abs(risk.chance_ahead - played.ahead) < 4 * played.ahead_error
    assert risk.error < 0.002
    # No sample's royals move the mean.
    assert risk.mean_result == pytest.approx(risk.edge * risk.bet * 10)


@pytest.mark.parametrize("game", ["job-9-6", "ultimate x 7/5 bonus", "shockwave 12/8"])
def test_ruin_is_certain_with_no_edge_and_impossible_with_the_whole_bet_back(game):
    assert vpa.risk(game, bankroll=10_000, seed=1).risk_of_ruin == 1
    result = vpa.risk(game, cashback="100%", ruin=0.01, seed=1)
    assert (result.risk_of_ruin, result.bankroll) == (0, result.bet)
