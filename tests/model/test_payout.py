"""What a round brings after tax and tips, on one line or several."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import CHANCES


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
