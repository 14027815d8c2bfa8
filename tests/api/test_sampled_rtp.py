"""A sampled return beside the exact one."""

import re

import pytest

import vpanalyzer as vpa


@pytest.mark.parametrize(
    "terms", [{}, {"dealt": True}, {"lines": 3, "cashback": 0.05}, {"feature": "super-times-pay"}]
)
def test_the_sample_is_near_the_exact_return_and_changes_nothing_else(terms):
    exact, both = vpa.rtp("job-9-6", **terms), vpa.rtp("job-9-6", samples=3e5, seed=1, **terms)
    assert 0 < abs(both.sampled_rtp - exact.rtp) < 4 * both.std_error < 0.08
    assert (both.rtp_exact, both.rows, both.samples) == (exact.rtp_exact, exact.rows, 300_000)


def test_every_format_has_the_error_and_the_seed(cli):
    chosen = cli("rtp job-9-6 --samples 1000 -f json").json
    again = f"rtp job-9-6 --samples 1000 --seed {chosen['seed']}"
    assert cli(f"{again} -f json").json == chosen
    assert cli(f"{again} -f csv").out.splitlines()[0].endswith("seed,samples,sampled_rtp,std_error")
    table = cli(again)
    error, seed = re.search(r"± ([\d.]+)% in 1,000 hands, seed (\d+)", table.out).groups()
    assert float(error) == pytest.approx(100 * chosen["std_error"], rel=0.05)
    assert int(seed) == chosen["seed"]
    assert "lopsided" in table.err


def test_a_seed_needs_samples(cli):
    cli("rtp job-9-6 --seed 1").refused("--samples")
    cli("rtp job-9-6 --samples 0").refused("samples")
