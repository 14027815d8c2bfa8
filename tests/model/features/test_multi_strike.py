"""Multi-Strike under every command."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa

STRIKE = {"feature": "multi-strike", "free_ride": "8.25%,7.8%,7.8%"}


def test_multi_strike_deuces(cli):
    # VideoPoker.com publishes 100.881%; the further digits are from a separate solver.
    result = cli("rtp fpdw --feature multi-strike --free-ride 8.25,7.8,7.8 -f json").json
    assert round(100 * result["rtp"], 6) == 100.880548
    for part in ("levels", "rows"):
        assert sum(each["contribution"] for each in result[part]) == pytest.approx(result["rtp"])


def test_its_own_fields_are_attributes_and_none_in_other_games():
    assert [level.multiplier for level in vpa.rtp("multi-strike fpdw").levels] == [1, 2, 4, 8]
    assert (vpa.rtp("fpdw").levels, vpa.ev("Ah Qh Th Jh Js").strike_level) == (None, None)
    assert not hasattr(vpa.rtp("fpdw"), "level")


def test_multi_strike_with_certain_free_rides_is_four_separate_hands():
    plain, strike = vpa.rtp("fpdw"), vpa.rtp("fpdw", feature="multi-strike", free_ride=[1, 1, 1])
    assert strike.rtp_exact == plain.rtp_exact * 15 / 4
    assert strike.variance == pytest.approx(plain.variance * (1 + 4 + 16 + 64) / 16)
    assert strike.hit_frequency == pytest.approx(1 - (1 - plain.hit_frequency) ** 4)


def test_a_low_level_prefers_a_sure_win():
    hand = "Ah Qh Th Jh Js"
    top = vpa.ev(hand, feature="multi-strike", strike_level=4).best
    assert (top.hold, top.ev_exact) == (("Ah", "Qh", "Th", "Jh"), 8 * vpa.ev(hand).best.ev_exact)
    assert vpa.ev("Ah Qh Th 6h Qs", "job-9-6", strike_level=1, **STRIKE).best.hold == ("Qh", "Qs")


def test_both_spellings_are_one_feature(cli):
    rates = "--free-ride 8.25,7.8,7.8 -f json"
    by_name = cli(f"rtp fpdw --feature 'Multi Strike' {rates}").json
    assert by_name == cli(f"rtp fpdw --feature multi-strike {rates}").json
    assert by_name["feature"] == "multi-strike"
    cli("rtp fpdw --feature multistrik").refused("multi-strike")


def test_with_certain_free_rides_a_meter_counts_on_every_level():
    # Four separate hands that pay 15 times in all, for 4 bets, break even at a return of 4/15.
    game = vpa.load({"flush": 1, "full house": 1})
    result = vpa.progressive(game, row="flush", feature="multi-strike", free_ride=[1, 1, 1])
    plain = vpa.progressive(game, row="flush", cashback=Fraction(11, 15))
    assert result.break_even_coins_exact == plain.break_even_coins_exact
    assert result.steps[0].cycle == pytest.approx(plain.steps[0].cycle / 4)
