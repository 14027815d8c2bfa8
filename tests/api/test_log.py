"""The figures of `log`, against published ones, slow sums and real cards."""

import csv
import io
from collections import Counter
from itertools import product
from math import prod

import numpy as np
import pytest
from scipy import stats

import vpanalyzer as vpa
from tests.common import CHANCES, ROOT
from tests.model.features.test_features import PAYS, game as feature_game
from tests.model.features.test_ultimate_x import OneLine

EXAMPLE = ROOT / "examples" / "sessions.csv"
SMALL = str(ROOT / "tests" / "small-pays.toml")
ULTIMATE_X = {"game": "job-9-6", "feature": "ultimate-x", "lines": 3}


@pytest.fixture
def log(tmp_path):
    def run(*lines, **options):
        (tmp_path / "log.csv").write_text("\n".join(lines))
        return vpa.log(tmp_path / "log.csv", **options)

    return run


def jacks_session(bet, hands):
    """Every way that a few hands of 9/6 Jacks can go, from its published combinations."""
    results = Counter()
    for pays in product(CHANCES, repeat=hands):
        results[bet * (sum(pays) - hands)] += prod(CHANCES[pay] for pay in pays)
    return results


def test_two_games_at_two_stakes(log):
    # From a separate solver.
    result = log("game,denom,hands,result", "job-9-6,25c,4000,-500", "nsud,1,1000,-400")
    assert round(100 * result.chance_at_most, 4) == 5.2944
    assert (result.coin_in, result.result, result.verdict) == (10_000, -900, "ordinary luck")
    assert result.expected_result == pytest.approx(5000 * (0.995439 + 0.997283 - 2), abs=0.01)


def test_a_years_plan(log):
    # From a separate simulation, whose standard error is 21.
    plan = "game,denom,hands,sessions", "job-9-6,5,2000,100"
    result = log(*plan, income_tax="24%", deduct="90%")
    assert (round(result.expected_result), result.result) == (-22_805, None)
    assert result.expected_tax == pytest.approx(3814, abs=2 * 21)


def test_a_meter_pays_once_in_each_session(log):
    # From a separate solver.
    rows = (
        "game,denom,royal meter,hands,sessions,result,royals",
        "job-8-5,25c,2310.50,20000,1,-900,0",
    )
    result = log(*rows, "job-8-5,25c,2310.50,50000,2,,")
    assert result.expected_result == pytest.approx(-105.00, abs=0.005)
    assert result.plan.expected_result == pytest.approx(2 * -714.06, abs=0.01)
    assert result.counts[0].chance_at_most == pytest.approx(1 - 0.45984, abs=5e-6)


@pytest.mark.parametrize("denom", [0.25, 0.0137])
def test_a_few_hands_against_every_way_that_they_can_go(log, denom):
    one, other = jacks_session(500, 2), jacks_session(5 * denom, 2)
    result = log("game,denom,hands,result", "job-9-6,100,2,0", f"job-9-6,{denom},2,0")
    ways = [(a + b, one[a] * other[b]) for a in one for b in other]
    at_most = sum(chance for total, chance in ways if total <= 0)
    at_least = sum(chance for total, chance in ways if total >= 0)
    assert result.chance_at_most == pytest.approx(at_most, abs=result.chance_error + 1e-9)
    assert result.chance_at_least == pytest.approx(at_least, abs=result.chance_error + 1e-9)


def test_a_long_log_off_the_grid_is_within_its_error_of_the_exact_chance(log):
    rows = "game,denom,hands,result", "job-9-6,1,60000,-4000"
    exact, blurred = log(*rows), log(*rows, "job-9-6,0.0001,1,0.01")
    assert exact.chance_error < 1e-9 < blurred.chance_error < 5e-4
    assert blurred.chance_at_most == pytest.approx(exact.chance_at_most, abs=blurred.chance_error)


def test_results_still_bunch_on_whole_bets_when_a_tip_puts_a_few_between(log):
    # Both chances include that of losing just 10 bets, here with no tipped hand.
    ways = np.zeros(10)
    ways[[pay for pay in CHANCES if pay < 25]] = [CHANCES[pay] for pay in CHANCES if pay < 25]
    exactly = np.polynomial.polynomial.polypow(ways, 100)[90]
    terms = {"game": "job-9-6", "denom": 25, "handpay": 1200, "tip": 7.01}
    result = log("hands,result", "100,-1250", **terms)
    assert result.chance_at_most + result.chance_at_least + 2 * result.chance_error > 1 + exactly


def test_a_few_hands_with_a_meter_in_cents_have_a_close_chance(log):
    # No royal ends as low as this, and these holds do not change with the meter.
    at_most = sum(chance for total, chance in jacks_session(25, 3).items() if total <= -25)
    terms = {"denom": 5, "meter": {"royal": "21234.56"}, "strategy": "job-9-6"}
    result = log("hands,result", "3,-25", game="job-9-6", **terms)
    assert (result.chance_at_most, result.chance_error) == pytest.approx((at_most, 0), abs=1e-9)


@pytest.mark.parametrize("so_far", [30, -40])
def test_a_plan_is_taxed_with_the_results_of_its_own_year(log, so_far):
    def tax(*results):
        return 0.3 * max(0, sum(each if each > 0 else 0.9 * each for each in results))

    session = jacks_session(5, 2)
    mean = sum(tax(so_far, a, b) * session[a] * session[b] for a in session for b in session)
    rows = ["2025-12-31,100,1,500", f"2026-01-01,100,1,{so_far}", "2026-05-01,2,2,"]
    result = log("date,hands,sessions,result", *rows, game="job-9-6", income_tax=0.3, deduct=0.9)
    assert result.expected_tax == pytest.approx(mean - tax(so_far), abs=1e-4)
    assert [year.tax for year in result.years] == pytest.approx([150, tax(so_far)])


def test_a_plan_that_is_sure_to_be_taxed_in_full_adds_the_tax_on_its_mean(log):
    rows = "denom,hands,result", "1,100,90000", "0.0137,2,", "7,3,"
    result = log(*rows, game="job-9-6", income_tax=0.3, deduct=1)
    assert result.expected_tax == pytest.approx(0.3 * result.plan.expected_result, abs=1e-4)


def test_each_year_has_its_own_wins_and_losses():
    years = vpa.log(EXAMPLE, income_tax=0.24, deduct=0.9).years
    assert [(year.year, year.wins, year.losses) for year in years] == [
        (2025, 212.50 + 1106.25, 385 + 640),
        (2026, 150 + 787.50, 470 + 1325 + 905 + 352.50),
    ]
    assert [year.tax for year in years] == pytest.approx([0.24 * (1318.75 - 922.5), 0])


def test_cash_back_stands_beside_the_results(log):
    rows = "game,coin-in,result", "job-9-6,10002,-300", "job-9-6,20000,"
    plain, club = log(*rows), log(*rows, cashback="1%", income_tax=0.3)
    assert club.chance_at_most == plain.chance_at_most
    assert club.expected_result == pytest.approx(10_002 * (0.99543904 - 1), abs=1e-3)
    assert (club.result, club.cashback, club.plan.cashback) == (-300, 100.02, 200)
    before_tax = 20_000 * (1.00543904 - 1)
    assert club.plan.expected_net == pytest.approx(before_tax - club.expected_tax, abs=1e-3)
    assert club.plan.expected_net < 0 < before_tax


@pytest.mark.parametrize(
    "terms",
    [
        {"game": SMALL, "lines": 3, "handpay": 100, "tax": 0.3, "tip": 7},
        {"game": SMALL, "strategy": str(ROOT / "examples" / "jacks-16-lines.txt")},
        {"game": SMALL, "lines": 3, "denom": 1, "meter": {"full house": 400.37}},
        {"game": "shockwave-12-8"},
    ],
    ids=["hand pays", "a chart", "a meter", "shockwave"],
)
def test_real_cards_agree(log, terms):
    others = {name: value for name, value in terms.items() if name not in ("game", "meter")}
    game = vpa.load(terms["game"]).with_meters(terms.get("meter", {}), denom=1)
    dealt = vpa.simulate(game, **others, hands=150, sessions=5000, seed=1, jobs=1).sessions
    rows = (f"{each.percent},150,{each.result}" for each in dealt.percentiles)
    result = log("casino,hands,result", *rows, seed=1, **terms)
    assert len(result.groups) == 7
    for group in result.groups:
        share = int(group.name) / 100
        doubt = 4 * (group.chance_error + (share * (1 - share) / 5000) ** 0.5)
        assert 1 - group.chance_at_least - doubt < share < group.chance_at_most + doubt
    assert result.seed is None


def test_real_cards_agree_with_ultimate_x_dealt_whole_and_in_blocks(log):
    rows = []
    for hands, count in ((50, 20_000), (600, 1500)):
        dealt = vpa.simulate(**ULTIMATE_X, hands=hands, sessions=count, seed=2, jobs=1).sessions
        rows += (f"{each.percent} of {count},{hands},{each.result}" for each in dealt.percentiles)
    result = log("casino,hands,result", *rows, seed=1, **ULTIMATE_X)
    assert (len(result.groups), result.seed) == (14, 1)
    # Both lengths start with nothing and give up as much at the end, so they differ by the edge.
    short, long = (next(g for g in result.groups if g.hands == n) for n in (50, 600))
    between = 550 * 30 * (vpa.rtp(**ULTIMATE_X).rtp - 1)
    assert abs(long.expected_result - short.expected_result - between) < 1
    assert 0 < long.expected_result_error < 1
    for group in result.groups:
        percent, count = map(int, group.name.split(" of "))
        share = percent / 100
        doubt = 4 * (group.chance_error + (share * (1 - share) / count) ** 0.5)
        assert 1 - group.chance_at_least - doubt < share < group.chance_at_most + doubt


def test_tax_takes_from_the_multipliers_that_a_session_leaves_behind(log):
    terms = ULTIMATE_X | {"denom": 25, "handpay": 1200, "tax": 0.3}
    dealt = vpa.simulate(**terms, hands=1, sessions=200_000, seed=2, jobs=1).sessions
    plan, trip = log("hands", "1", seed=1, **terms), vpa.risk(**terms, hands=1, seed=1)
    doubt = 4 * dealt.std_dev / dealt.count**0.5
    for mean, error in (
        (plan.expected_result, plan.expected_result_error),
        (trip.mean_result, trip.mean_result_error),
    ):
        assert mean == pytest.approx(dealt.mean, abs=error + doubt)


def test_a_jackpot_that_the_sample_missed_is_not_spread_over_the_small_wins(log):
    terms = {"lines": 1, "denom": 1, "meter": {"royal": 40_000}, "strategy": "job-9-6"}
    result = log("hands,result", "1,-10", seed=6, **ULTIMATE_X | terms)
    assert result.chance_at_most == pytest.approx(CHANCES[0], abs=4 * result.chance_error)
    assert result.chance_error < 0.003


def test_a_win_beyond_the_sample_is_not_called_impossible(log):
    # A dealt royal pays this much, once in 649,740 deals.
    result = log("hands,result", "1,11970", seed=1, **ULTIMATE_X)
    assert result.chance_at_least + result.chance_error > 1 / 649_740


def test_a_session_that_carries_over_starts_afresh(log):
    rows = "game,hands,sessions", "shockwave-12-8,1,1000"
    trip = vpa.risk("shockwave-12-8", hands=1, seed=1)
    mean = pytest.approx(1000 * trip.mean_result, abs=4000 * trip.mean_result_error)
    assert log(*rows).expected_result == mean
    assert log(rows[0], "shockwave-12-8,1000,1").expected_result != mean


def test_counts_on_one_line_are_binomial(log):
    rows = "job-9-6,1,30000,0,,60", "job-9-6,5,50000,0,1,?", "job-9-6,1,9000,0,,", "job-9-6,1,50,,,"
    royals, quads = log("game,denom,hands,result,Royals,# of quads", *rows).counts
    assert (royals.hands, royals.hits, quads.hands, quads.hits) == (89_000, 1, 30_000, 60)
    for count, pay in ((royals, 800), (quads, 25)):
        law = stats.binom(count.hands, CHANCES[pay])
        assert count.expected_hits == pytest.approx(law.mean())
        assert count.chance_at_most == pytest.approx(law.cdf(count.hits), abs=1e-7)
        assert count.chance_at_least == pytest.approx(law.sf(count.hits - 1), abs=1e-7)


def test_a_hand_that_only_some_games_pay_is_counted_in_those(log):
    rows = "game,hands,result,four aces", "ddb-9-6,3000,0,1"
    (aces, *_) = log(*rows, "job-9-6,500,0,").counts
    assert (aces.hands, aces.hits) == (3000, 1)
    with pytest.raises(vpa.VpaError, match="line 3: there is no row 'four aces'"):
        log(*rows, "job-9-6,500,0,1")


@pytest.mark.parametrize(
    "terms",
    [{"game": "job-9-6", "lines": 10}, {"game": "shockwave-12-8"}, {"game": "multi-strike bp-8-5"}],
)
def test_counts_of_hits_that_come_together_are_those_of_a_trip(log, terms):
    (count,) = log("hands,sessions,result,quads", "20,2,0,1", **terms).counts
    assert count.hands == 40
    trip = vpa.risk(**terms, hands=20, count="quads", seed=1).counts
    none, one = (each.probability for each in trip[:2])
    assert count.chance_at_most == pytest.approx(none**2 + 2 * none * one)


def test_one_odd_group_among_many_is_ordinary(log):
    header, odd = "casino,game,hands,result", "Odd,job-9-6,1000,-800"
    alone = log(header, odd)
    among = log(header, odd, *(f"Casino {n},job-9-6,1000,-100" for n in range(19)))
    assert (alone.verdict, alone.groups) == ("unusually bad luck", ())
    assert among.groups[0].chance_at_most == pytest.approx(alone.chance_at_most)
    assert among.groups[0].chance_in_any == pytest.approx(40 * alone.chance_at_most)
    assert among.groups[0].verdict == "ordinary luck"
    assert log(header, "Odd,job-9-6,1000,-1500").verdict == "too bad to put down to luck"


def test_groups_by_any_column_in_any_case(log):
    rows = "Ann,100,5", "ann. ,100,10", "Bo,100,-20"
    groups = log("Player,hands,result", *rows, game="job-9-6", by="player").groups
    assert [(group.name, group.result) for group in groups] == [("Ann", 15), ("Bo", -20)]


def test_every_output_has_the_same_figures(cli):
    before, options = EXAMPLE.read_bytes(), "--income-tax 24 --deduct 90"
    data = cli(f"log {options} -f json", EXAMPLE).json
    rows = list(csv.DictReader(io.StringIO(cli(f"log {options} -f csv", EXAMPLE).out)))
    for key in ("coin_in", "result", "expected_result", "chance_at_most", "expected_tax"):
        assert float(rows[0][key]) == data[key]
    taxes = [float(row["tax"]) for row in rows if row["part"] == "year"]
    assert taxes == [year["tax"] for year in data["years"]]
    cli("log -o", EXAMPLE, EXAMPLE).refused("sessions.csv")
    assert EXAMPLE.read_bytes() == before


def test_the_plots_band_ends_at_the_percentiles_of_the_whole(log):
    rows = "game,hands,result", "job-9-6,3000,{}", "job-9-6,1000,0"
    (axes,) = log(*(row.format(-100) for row in rows)).plot().axes
    assert axes.lines[-1].get_xydata().tolist() == [[0, 0], [15_000, -100], [20_000, -100]]
    corners = axes.collections[0].get_paths()[0].vertices
    low = min(y for x, y in corners if x == 20_000)
    chance = vpa.risk("job-9-6", hands=4000, result=round(low)).chance_at_most
    assert chance == pytest.approx(0.025, abs=0.001)


def test_one_deal_can_hit_on_every_line(log):
    (count,) = log("hands,result,royals", "1,39950,10", game="job-9-6", lines=10).counts
    assert count.chance_at_least == pytest.approx(4 / 2_598_960, rel=1e-3)  # a dealt royal


def test_sampled_sessions_of_ultimate_x_match_the_general_solver(log, tmp_path):
    for name, each in (("ours", feature_game("ultimate-x", lines=1)), ("plain", PAYS)):
        (tmp_path / name).write_text(vpa.show(each).text)
    rows = "casino,hands,result", "short,40,-60", "long,700,-600"
    ours = log(*rows, game=str(tmp_path / "ours"), seed=1)
    twin = log(*rows, game=str(tmp_path / "plain"), feature=OneLine())
    assert (ours.seed, twin.seed) == (1, None)
    for sampled, exact in zip((ours, *ours.groups), (twin, *twin.groups), strict=True):
        assert 0.05 < exact.chance_at_most < 0.95
        assert abs(sampled.chance_at_most - exact.chance_at_most) < 4 * sampled.chance_error < 0.05
        gap = abs(sampled.expected_result - exact.expected_result)
        assert gap < 4 * sampled.expected_result_error < 1
