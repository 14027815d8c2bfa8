"""Risk, bankroll, hand pays and progressives."""

import tracemalloc
from collections import Counter
from fractions import Fraction
from math import comb, log

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import PUBLISHED
from vpanalyzer.bankroll import lattice, sampled_trips, trips
from vpanalyzer.bankroll.pays import Distribution, multi_line

TOTAL = PUBLISHED[0]["published_combinations"]["total"]
# The chance of each pay in 9/6 Jacks, from the published combinations.
CHANCES = {
    PUBLISHED[0]["pays"].get(row, 0): count / TOTAL
    for row, count in PUBLISHED[0]["published_combinations"].items()
    if row != "total"
}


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
                now = profit + pay - 1
                how = "ruin" if bankroll + now < 1 else "goal" if now >= goal else None
                if how or played == hands:
                    ended[now + cashback * played, how] += chance * p
                else:
                    playing[now] += chance * p
    return ended


@pytest.mark.parametrize("flush", [6, Fraction("5.5")])
def test_a_trip_against_a_plain_count(flush):
    game = vpa.load("job-9-6").with_pays({"flush": flush})
    chances = {Fraction(row.pay): row.probability for row in vpa.rtp(game).rows}
    ended = plain_trip(chances, 40, Fraction(37, 5), 12, Fraction(1, 4))
    result = vpa.risk(game, hands=40, bankroll=37, goal=60, cashback=0.25)
    assert result.method == "exact"
    assert result.risk_of_ruin == pytest.approx(
        sum(p for (_, how), p in ended.items() if how == "ruin")
    )
    assert result.chance_goal == pytest.approx(
        sum(p for (_, how), p in ended.items() if how == "goal")
    )
    assert result.chance_ahead == pytest.approx(sum(p for (end, _), p in ended.items() if end > 0))
    assert result.mean_result == pytest.approx(5 * sum(end * p for (end, _), p in ended.items()))
    results = sorted(ended, key=lambda key: key[0])
    reached = np.cumsum([ended[key] for key in results])
    for each in result.percentiles:
        expected = 5 * results[np.searchsorted(reached, each.percent / 100)][0]
        assert abs(each.result - expected) <= result.percentile_error


def test_the_bankroll_for_a_trip_is_the_least_that_will_do():
    enough = vpa.risk("job-9-6", hours=2, ruin="5%")
    assert enough.hands == 1200
    short = vpa.risk("job-9-6", hands=1200, bankroll=enough.bankroll - 5)
    assert enough.risk_of_ruin <= 0.05 < short.risk_of_ruin


@pytest.mark.parametrize(
    "options",
    [
        {"bankroll": 250, "hands": 400, "goal": 300},
        {"bankroll": 1000, "hands": 150, "lines": 10},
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
    if "handpay" in options:
        assert played.hand_pays == pytest.approx(played.hands * exact.handpay_probability, rel=0.02)
        assert abs(played.rtp - exact.rtp) < 3.5 * played.std_error


def test_bounds_and_sampling_hold_the_exact_answer(monkeypatch):
    game = vpa.load("job-9-6").with_pays({"quads": "25.2"})
    options = {"hands": 300, "bankroll": 150, "seed": 1}
    exact = vpa.risk(game, **options)
    monkeypatch.setattr(trips, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(trips, "_CLOSE", 1)
    bounded = vpa.risk(game, **options)
    monkeypatch.setattr(trips, "_MOST_SECONDS", 0)
    monkeypatch.setattr(sampled_trips, "_SAMPLED_HANDS", 1e7)
    sampled = vpa.risk(game, **options)
    assert [r.method for r in (exact, bounded, sampled)] == ["exact", "bounds", "simulation"]
    assert (exact.seed, sampled.seed) == (None, 1)
    for result, errors in ((bounded, 1), (sampled, 3.5)):
        assert 0 < abs(result.risk_of_ruin - exact.risk_of_ruin) <= errors * result.error < 0.01
        assert abs(result.chance_ahead - exact.chance_ahead) <= errors * result.error
    assert vpa.risk(game, hands=300, ruin=0.1, seed=1).risk_of_ruin == pytest.approx(0.1, abs=0.01)


def test_a_sampled_trip_has_the_true_mean_and_admits_a_rough_bankroll(monkeypatch):
    monkeypatch.setattr(trips, "_pick_lattice", lambda *_: None)
    monkeypatch.setattr(sampled_trips, "_SAMPLED_HANDS", 1e5)
    result = vpa.risk("job-9-6", hands=100, seed=1)
    assert result.mean_result == pytest.approx(500 * (0.99543904 - 1), rel=1e-5)
    assert "only rough" in vpa.risk("job-9-6", hands=100, ruin="0.01%", seed=1).notes[-1]


def test_cash_back_and_a_goal_on_a_fine_grid_need_little_memory():
    steps, chances = np.array([0, 200, 50_000]), np.array([0.6, 0.399, 0.001])
    tracemalloc.start()
    ending = lattice.follow(steps, chances, 100, lattice.Trip(300, 50, 20, 0.01), lambda _: None)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    # Wald's identity ties the results to the hands played.
    edge = Distribution(steps / 100, chances).mean + 0.01 - 1
    assert ending.results.mean == pytest.approx(edge * ending.mean_hands)


def test_a_hundred_lines_keep_small_pays_whole_beside_a_huge_one():
    pays = [Fraction(n) for n in (0, 1, 4000)]
    bounds, _ = multi_line(np.array([[0.499, 0.5, 0.001]]), np.ones(1), pays, 100)
    assert bounds.exact
    found = dict(zip((100 * bounds.low.values).round(), bounds.low.chances, strict=True))
    for tops, ones in ((0, 50), (1, 45), (5, 50)):
        ways = comb(100, tops) * comb(100 - tops, ones)
        chance = ways * 0.001**tops * 0.5**ones * 0.499 ** (100 - tops - ones)
        assert found[4000 * tops + ones] == pytest.approx(chance, rel=1e-6)


def test_rounded_pays_do_not_move_the_kelly_bankroll(monkeypatch):
    game = vpa.load("job-9-6").with_pays({"flush": "6.75"})
    exact = vpa.risk(game, lines=2, bankroll=1000)
    monkeypatch.setattr("vpanalyzer.bankroll.pays._MOST_STEPS", 4000)
    rounded = vpa.risk(game, lines=2, bankroll=1000)
    assert abs(rounded.risk_of_ruin - exact.risk_of_ruin) <= rounded.error
    assert rounded.error > 10 * exact.error
    assert rounded.kelly_bankroll == pytest.approx(exact.kelly_bankroll, rel=0.02)


def test_lines_add_up_as_on_paper():
    # Half of all deals pay 0 or 3 on each line evenly; the others pay 1 on both.
    draws, pays = np.array([[0.5, 0, 0.5], [0, 1, 0]]), [Fraction(n) for n in (0, 1, 3)]
    (total, _), _ = multi_line(draws, np.array([0.5, 0.5]), pays, 2)
    found = {pay: chance for pay, chance in zip(*total, strict=True) if chance > 1e-15}
    assert found == pytest.approx({0: 0.125, 1: 0.5, 1.5: 0.25, 3: 0.125})


def test_the_joint_distribution_has_the_published_variance():
    # No deal reaches this hand pay, but the tax makes every figure come from the distribution.
    result = vpa.rtp("job-9-6", lines=10, handpay=1e9, tax=0.5)
    assert result.rtp == pytest.approx(1653526326983 / 1661102543100, abs=result.rtp_error)
    assert result.std_dev_per_line == pytest.approx(6.10, abs=0.005)


def test_a_meter_in_odd_cents_on_many_lines_gets_bounds():
    game = vpa.load("job-9-6").with_meters({"royal": "1234.57"}, denom=0.25)
    result = vpa.rtp(game, lines=5, handpay=1e9, tax=0.5)
    assert abs(result.rtp - vpa.rtp(game).rtp) <= result.rtp_error < 1e-5


def test_tax_on_one_line_is_a_smaller_royal(cli):
    taxed = cli("rtp job-9-6 --handpay 2000 --tax 25 --tip 100 --cashback 1 -f json").json
    same = vpa.rtp(vpa.load("job-9-6").with_pays({"royal": "2900coins"}))
    assert Fraction(taxed["rtp_exact"]) == same.rtp_exact + Fraction(1, 100)
    assert taxed["handpay_probability"] == same.rows[0].probability < CHANCES[800]


def test_a_hand_pay_starts_at_its_limit():
    assert vpa.rtp("job-9-6", handpay=4000).handpay_probability == pytest.approx(CHANCES[800])
    assert vpa.rtp("job-9-6", handpay="4000.01").handpay_probability == 0


@pytest.mark.parametrize(("game", "coins"), [("job-9-6", 4879.97), ("job-8-5", 8665.71)])
def test_break_even_royal(cli, game, coins):
    # The Wizard of Odds publishes 4,880; the decimals are from a separate solver.
    result = cli(f"progressive {game} --denom 0.25 -f json").json
    assert round(result["break_even_coins"], 2) == coins
    assert result["break_even_money"] == result["break_even_coins"] / 4


METERS = {"royal": 4318, "four aces with 2-4": 2187, "four 2-4 with A-4": 833}


def test_grochowskis_three_meters(cli):
    meters = [f"--meter={row}={coins / 4}" for row, coins in METERS.items()]
    assert round(100 * cli("rtp ddb-9-6 --denom 25c -f json", *meters).json["rtp"], 2) == 99.47
    out = cli("progressive ddb-9-6 --denom 25c", *meters).out
    assert out.index("Net return           99.4") < out.index("Break-even")


@pytest.mark.parametrize(
    "terms", [{"cashback": "0.2%"}, {"handpay": 2000, "tax": "24%", "tip": 20}]
)
@pytest.mark.parametrize("row", ["royal", "four 2-4 with A-4"])
def test_the_return_crosses_100_at_the_break_even(row, terms):
    base = vpa.load("ddb-9-6")
    even = vpa.progressive(base.with_meters(METERS, denom=1), row=row, **terms).break_even_money
    under, over = (
        vpa.rtp(
            base.with_meters({**METERS, row: round(even + cents, 2)}, denom=1), **terms
        ).rtp_exact
        for cents in (-0.01, 0.01)
    )
    assert under < 1 < over


def test_each_hold_changes_at_its_stated_meter():
    base = vpa.load("job-8-5")
    changes = vpa.progressive(base).meter_changes
    assert (changes[0].play, changes[0].instead_of) == ("3 to a royal flush", "high pair")
    for change in changes[:12]:
        for cents, hold in ((-0.01, change.old_hold), (0.01, change.hold)):
            game = base.with_pays({"royal": f"{change.meter + cents:.3f}coins"})
            assert vpa.ev(change.hand, game, hold=hold).chosen.rank == 1, change


def test_holds_change_at_their_meters_when_the_base_royal_is_taxed():
    # At 50c the royal starts at the hand pay's limit, so what is left of it is under that limit.
    base = vpa.load("job-8-5")
    changes = vpa.progressive(base, denom="50c", handpay=2000, tax="30%").meter_changes
    for change in sorted(changes, key=lambda change: change.meter)[:6]:
        for cents, hold in ((-0.01, change.old_hold), (0.01, change.hold)):
            game = base.with_pays({"royal": f"{0.7 * (change.meter + cents) / 0.5:.3f}coins"})
            assert vpa.ev(change.hand, game, hold=hold).chosen.rank == 1, change


def test_tax_can_take_back_a_break_even():
    # The Wizard of Odds' 4,880 coins are 1,220 in quarters.
    result = vpa.progressive("job-9-6", denom="25c", handpay=1250, tax="20%")
    assert round(result.break_even_money) == 1220
    assert "from 1,250 to 1,524.99" in result.notes[-1]
    rich = vpa.load("job-9-6").with_pays({"royal": 1000})
    result = vpa.progressive(rich, denom="25c", handpay=1250, tax="20%")
    assert round(result.break_even_money) == 1525
    assert not any("ahead" in note for note in result.notes)


def test_todays_figures():
    today = vpa.progressive(vpa.load("job-9-6").with_meters({"royal": 4880}, denom=1)).today
    published = PUBLISHED[6]["published_combinations"]
    assert today.cycle == pytest.approx(TOTAL / published["royal flush"])
    assert today.cost_to_hit == pytest.approx(4880, abs=0.1)  # at break-even, the meter itself
    base_play = 0.99543904 + 176 * CHANCES[800]
    assert today.base_strategy_cost == pytest.approx(today.rtp - base_play, abs=1e-8)


def test_a_game_that_is_ahead_already_says_so(cli):
    assert "ahead at its base pay" in cli("progressive fpdw").err
    assert cli("progressive job-9-6 --cashback 10 -f json").json["break_even_coins"] == 0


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
        ("rtp fpdw --tax 24", ["--handpay"]),
        ("rtp fpdw --meter royal=1500", ["--denom"]),
        ("rtp fpdw --meter royal=500 --denom 25c", ["--denom", "shell", "1,000"]),
        ("rtp job-9-6 --meter 'four aces=500' --denom 1", ["no row"]),
        ("progressive job-8-5 --pay 'five of a kind=1' --row quints", ["never break even"]),
        ("progressive job-8-5 --handpay 1200 --tax 100", ["never break even"]),
    ],
)
def test_nonsense(cli, line, words):
    cli(line).refused(*words)
