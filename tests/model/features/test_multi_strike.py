"""Multi-Strike under every command."""

import pytest

import vpanalyzer as vpa

STRIKE = {"feature": "multi-strike", "free_ride": "8.25%,7.8%,7.8%"}


def test_multi_strike_deuces(cli):
    # VideoPoker.com publishes 100.881%; the further digits are from a separate solver.
    result = cli("rtp fpdw --feature multi-strike --free-ride 8.25,7.8,7.8 -f json").json
    assert round(100 * result["rtp"], 6) == 100.880548
    for part in ("levels", "rows"):
        assert sum(each["contribution"] for each in result[part]) == pytest.approx(result["rtp"])


@pytest.mark.parametrize(
    ("table", "published"), [("9/6", 99.792), ("9/5", 98.781), ("8/5", 97.630), ("6/5", 95.330)]
)
def test_multi_strike_jacks(table, published):
    result = vpa.rtp(f"multi-strike {table} jacks")  # VideoPoker.com
    assert round(100 * result.rtp, 3) == published
    assert "unconfirmed" in result.notes[-1]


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


def test_with_certain_free_rides_a_meter_is_paid_once_in_four_hands():
    # Only flushes pay, so every level is played for them: 15 times the base pay, and one rise.
    game = vpa.load({"flush": 1})
    flush = vpa.rtp(game).rtp_exact
    terms = {"feature": "multi-strike", "free_ride": [1, 1, 1]}
    metered = game.with_meters({"flush": 5 * 31}, denom=1)
    assert vpa.rtp(metered, **terms).rtp_exact == (15 * flush + 30 * (1 - (1 - flush) ** 4)) / 4
    assert vpa.progressive(metered, **terms).today.cycle == pytest.approx(
        1 / (1 - (1 - flush) ** 4)
    )


def test_five_lines_have_the_return_and_holds_of_one(cli):
    one, five = vpa.rtp("multi-strike 9/6 jacks"), vpa.rtp("five play multi-strike 9/6 jacks")
    assert (five.rtp_exact, five.lines) == (one.rtp_exact, 5)
    assert {five.variance, five.long_run_variance, five.std_dev, five.hit_frequency} == {None}
    assert "are those of one" in five.notes[-1]
    assert "= 100 a hand" in cli("rtp multi-strike 9/6 jacks --lines 5").out
    one, five = (
        vpa.ev("Ah Qh Th 6h Qs", "multi-strike job-9-6", strike_level=1, lines=lines, denom=1).best
        for lines in (1, 5)
    )
    assert (five.hold, five.ev_money) == (one.hold, pytest.approx(5 * one.ev_money))
    assert "99.792%" in cli("compare 'five play multi-strike job-9-6' job-9-6 --denom 1").out


@pytest.mark.parametrize(
    "line",
    [
        *("risk --hands 100", "simulate", "progressive", "report", "compare --bankroll 500"),
        *("rtp --samples 100", "rtp --handpay 1200", "rtp --denom 1 --meter royal=5000"),
    ],
)
def test_what_depends_on_how_five_lines_move_up_is_refused(cli, line):
    cli(f"{line} job-9-6-multi-strike --lines 5").refused("play together", "ask about one line")
