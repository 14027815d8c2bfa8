"""What a round brings after tax and tips, on one line or several."""

from fractions import Fraction

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CHANCES
from vpanalyzer.api.scenarios import make_scenario


def test_the_joint_distribution_has_the_published_variance():
    pays = make_scenario("job-9-6", lines=10).solve().payout.net_pays.low
    assert pays.mean == pytest.approx(1653526326983 / 1661102543100, abs=1e-9)
    assert (10 * pays.variance) ** 0.5 == pytest.approx(6.10, abs=0.005)  # Wizard of Odds


@pytest.mark.parametrize(
    "terms",
    [
        {"handpay": 100, "tax": 0.24, "tip": 20},
        {"handpay": 40, "tax": 0.5, "tip": 150},  # the tip takes all of the smaller hand pays
        {"handpay": 130, "tax": 1},
        {"handpay": 1, "tax": 0.1},
        {"handpay": 5000, "tax": 0.3},
    ],
)
def test_deductions_match_a_plain_sum_over_the_whole_distribution(terms):
    gross = make_scenario("job-9-6", lines=3).solve().payout.net_pays.low
    money = 15 * gross.values.round(9)
    by_hand = money >= terms["handpay"] - 1e-6
    left = (money * (1 - terms["tax"]) - terms.get("tip", 0)).clip(0)
    net = np.where(by_hand, left, money) / 15
    result = vpa.rtp("job-9-6", lines=3, **terms)
    assert result.rtp == pytest.approx(net @ gross.chances, abs=1e-8)
    assert result.variance == pytest.approx(net**2 @ gross.chances - result.rtp**2, rel=1e-6)
    assert result.handpay_probability == pytest.approx(gross.chances[by_hand].sum(), rel=1e-6)


def test_a_pay_in_odd_cents_is_bounded_only_where_it_is_not_a_hand_pay_alone():
    def error(royal):
        game = vpa.load("job-9-6").with_pays({"royal": royal}, denom=0.25)
        return vpa.rtp(game, lines=5, handpay=1200, tax=0.5).rtp_error

    assert error("$1234.57") < 2e-9 < error("$1134.57") < 1e-5


def test_coarse_bounds_do_not_reach_the_return(cli):
    game = "job-8-5 --pay royal=2700 --pay 'two pair=1.1' --pay 'jacks or better=1.05'"
    gross = cli(f"rtp {game} -f json").json["rtp"]
    taxed = f"{game} --lines 100 --denom 1c --handpay 1200 --tax 24"
    result = cli(f"rtp {taxed} -f json").json
    # The tax cannot take more than its share of what the royals bring.
    assert gross - 0.24 * result["rows"][0]["contribution"] < result["rtp"] < gross < 0.93
    assert result["rtp_error"] < 1e-4
    page = cli(f"simulate {taxed} --hands 10 --jobs 1").out
    assert ("Exact return" in page, "within ±" in page) == (False, True)


def test_a_huge_pay_needs_no_grid():
    game = vpa.load("job-9-6").with_pays({"royal": 1e6})
    result = vpa.rtp(game, lines=10, handpay=1200)
    assert result.handpay_error is None
    assert result.handpay_probability > result.rows[0].probability


def test_tax_on_one_line_is_a_smaller_royal(cli):
    taxed = cli("rtp job-9-6 --handpay 2000 --tax 25 --tip 100 --cashback 1 -f json").json
    same = vpa.rtp(vpa.load("job-9-6").with_pays({"royal": "2900coins"}))
    assert Fraction(taxed["rtp_exact"]) == same.rtp_exact + Fraction(1, 100)
    assert taxed["handpay_probability"] == same.rows[0].probability < CHANCES[800]


def test_a_hand_pay_starts_at_its_limit():
    assert vpa.rtp("job-9-6", handpay=4000).handpay_probability == pytest.approx(CHANCES[800])
    assert vpa.rtp("job-9-6", handpay="4000.01").handpay_probability == 0
