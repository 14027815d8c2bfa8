"""Multi-Strike under every command."""

import pytest

import vpanalyzer as vpa
from tests.common import agrees

STRIKE = {"multi_strike": True, "free_ride": "8.25%,7.8%,7.8%"}


def test_multi_strike_deuces(cli):
    # VideoPoker.com publishes 100.881%; the further digits are from a separate solver.
    result = cli("rtp fpdw --multi-strike --free-ride 8.25,7.8,7.8 -f json").json
    assert round(100 * result["rtp"], 6) == 100.880548
    for part in ("levels", "rows"):
        assert sum(each["contribution"] for each in result[part]) == pytest.approx(result["rtp"])


def test_multi_strike_with_certain_free_rides_is_four_separate_hands():
    plain, strike = vpa.rtp("fpdw"), vpa.rtp("fpdw", multi_strike=True, free_ride=[1, 1, 1])
    assert strike.rtp_exact == plain.rtp_exact * 15 / 4
    assert strike.variance == pytest.approx(plain.variance * (1 + 4 + 16 + 64) / 16)
    assert strike.hit_frequency == pytest.approx(1 - (1 - plain.hit_frequency) ** 4)


def test_multi_strike_with_real_cards():
    game = vpa.load("fpdw").with_pays({"royal": 25, "four deuces": 25})
    result = vpa.simulate(game, hands=2_000_000, seed=1, **STRIKE)
    assert agrees(result)
    assert result.std_error**2 * result.hands == pytest.approx(
        vpa.rtp(game, **STRIKE).variance, rel=0.03
    )


def test_a_low_level_prefers_a_sure_win():
    hand = "Ah Qh Th Jh Js"
    top = vpa.ev(hand, multi_strike=True, strike_level=4).best
    assert (top.hold, top.ev_exact) == (("Ah", "Qh", "Th", "Jh"), 8 * vpa.ev(hand).best.ev_exact)
    assert vpa.ev("Ah Qh Th 6h Qs", "job-9-6", strike_level=1, **STRIKE).best.hold == ("Qh", "Qs")
