"""In one round, what a meter has risen is paid once, and no feature multiplies it."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import vpanalyzer as vpa

FLUSH, FLUSH_RISE = 5, 12  # per coin; a row this common shows every overlap
BASE = vpa.load("job-8-5")
SHARED = BASE.with_meters({"flush": 5 * (FLUSH + FLUSH_RISE)}, denom=1)


@cache
def holds():
    """For each class of deal and hold: its mean base pay and its chance of a flush."""
    base, more = (vpa.hold_table(BASE.with_pays({"flush": pay})) for pay in (FLUSH, FLUSH + 1))
    return base, more.evs - base.evs


def line_values(lines, multiplier=1):
    base, flush = holds()
    return multiplier * base.evs + FLUSH_RISE * (1 - (1 - flush) ** lines) / lines


def best_return(lines, multiplier=1):
    return np.average(line_values(lines, multiplier).max(axis=1), weights=holds()[0].weights)


def test_lines_share_a_meter_and_the_holds_allow_for_that():
    result = vpa.rtp(SHARED, lines=10)
    assert result.rtp == pytest.approx(best_return(10), abs=1e-12)
    assert sum(row.contribution for row in result.rows) == pytest.approx(result.rtp)
    assert "At the reset the return is 97.2984%" in result.notes[-1]


def test_holds_with_one_draw_to_a_shared_meter_allow_for_it_too():
    base, lines, rise = holds()[0], 100, 1200
    royal = vpa.hold_table(BASE.with_pays({"royal": 801})).evs - base.evs
    best = (base.evs + rise * (1 - (1 - royal) ** lines) / lines).max(axis=1)
    result = vpa.rtp(BASE.with_meters({"royal": 5 * (800 + rise)}, denom=1), lines=lines)
    assert result.rtp == pytest.approx(np.average(best, weights=base.weights), abs=1e-10)


def test_every_way_of_pricing_a_hold_has_its_share():
    hands, expected = holds()[0].hands[::9001], line_values(3)[::9001]
    game = vpa.load("triple play 8/5 jacks").with_meters({"flush": 85}, denom=1)
    assert vpa.ev_array(hands, game) == pytest.approx(expected)
    assert [play.ev for play in vpa.ev_many(hands, game)] == pytest.approx(expected.max(axis=1))
    four_hearts = vpa.ev("Ah 9h 7h 3h 3c", game).best
    assert four_hearts.ev_exact == Fraction(45 + 3, 47) + 12 * (1 - Fraction(38, 47) ** 3) / 3


def test_a_multiplier_leaves_the_rise_alone_and_changes_the_holds():
    rolls = sum((6 - abs(total - 7)) / 36 * best_return(3, total) for total in range(2, 13))
    expected = (5 * best_return(3) + rolls) / 6 / 2
    assert vpa.rtp(SHARED, feature="hot-roll", lines=3).rtp == pytest.approx(expected, abs=1e-12)


def test_a_hold_cannot_know_the_multiplier_that_comes_on_the_draw():
    feature = {"kind": "dstp", "chance": "50%", "chances": {"4": "100%"}, "dealt_royal": 1}
    game = vpa.load({"pays": BASE.pays | {"royal flush": 0}, "feature": feature})
    game = game.with_meters({"flush": 85}, denom=1)
    base = vpa.hold_table(BASE.with_pays({"royal": 0}))
    flush = vpa.hold_table(BASE.with_pays({"royal": 0, "flush": 6})).evs - base.evs
    # With none on the deal it ends as 1 or 4, and with one as 4 or 8.
    best = [(mean * base.evs + FLUSH_RISE * flush).max(axis=1) for mean in (2.5, 6)]
    expected = np.average(np.mean(best, axis=0), weights=base.weights) * 5 / 7
    assert vpa.rtp(game).rtp == pytest.approx(expected, abs=1e-12)


def test_a_bank_returns_what_its_mean_meter_does_on_one_line():
    bank = vpa.rtp(BASE.with_meters({"flush": "25, 85, 145"}, denom=1))
    assert (bank.lines, bank.rtp) == (3, pytest.approx(best_return(1), abs=1e-12))


def test_holds_for_a_meter_know_the_multiplier_of_the_deal_and_not_that_of_the_draw():
    chances, mean = {2: 3 / 4, 3: 1 / 4}, 9 / 4  # for the third of the deals or draws that have one
    feature = {"kind": "double-super-times-pay", "lines": 3, "chance": "1/3", "dealt_royal": 2}
    game = vpa.load(
        {"pays": BASE.pays, "feature": {**feature, "chances": {"2": "75%", "3": "25%"}}}
    )
    expected = 2 / 3 * best_return(3, 2 / 3 + mean / 3)
    for on_deal, chance in chances.items():
        multiplier = on_deal + mean / 3
        dealt_royals = 800 * 4 / 2_598_960 * (2 - multiplier)
        expected += chance / 3 * (best_return(3, multiplier) + dealt_royals)
    result = vpa.rtp(game.with_meters({"flush": 85}, denom=1))
    assert result.rtp == pytest.approx(expected * 5 / 7, abs=1e-12)


@pytest.mark.parametrize(
    ("name", "meters", "terms"),
    [
        ("job-8-5", {"flush": 85, "straight": [20, 90, 40]}, {"handpay": 150, "tax": 0.2}),
        ("stp 8/5 jacks", {"flush": 185}, {"lines": 2, "handpay": 200}),
        ("ultimate x 8/5 bonus", {"flush": 185, "straight": [20, 190, 40]}, {"handpay": 200}),
        ("bonus streak 9/5 jacks", {"flush": 185, "straight": [20, 190, 40]}, {"handpay": 200}),
        ("multi-strike 8/5 bonus", {"two pair": 40}, {"handpay": 100}),
    ],
)
def test_real_cards_return_as_much_and_vary_as_much(name, meters, terms):
    game = vpa.load(name).with_pays({"royal": 50}).with_meters(meters, denom=1)
    exact, played = vpa.rtp(game, **terms), vpa.simulate(game, hands=5e5, seed=3, **terms)
    assert abs(played.rtp - exact.rtp) < 3.5 * played.std_error + (exact.rtp_error or 0)
    assert played.sample_std_error == pytest.approx(played.std_error, rel=0.03)
    assert played.hand_pays / played.hands == pytest.approx(exact.handpay_probability, rel=0.04)


@pytest.mark.parametrize(
    ("typed", "mean"),
    [
        ("1200,1850,2950", 2000),
        ("1,200, 1,850, 2,950", 2000),
        ("$1,200.50 / 1850 / 2949.50", 2000),
        ("2,000", 2000),
        ("1,200,000", 1_200_000),
    ],
)
def test_a_list_of_meters_as_it_is_typed(cli, typed, mean):
    result = cli("show job-8-5 --denom 25c -f json --meter", f"royal={typed}").json
    assert result["rows"][0]["pay"] == mean / 1.25


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--meter royal=1200,1850 --lines 3", "2 meters is one for each line"),
        ("--meter royal=1200,850,1300", "850, is under its base pay"),
        ("--meter quads=250,300", "250300 or 250/300"),
        ("--meter royal=1200,1300 --meter quads=50/60/70", "one list has 2 meters and another 3"),
        ("--meter royal=" + "/".join(["1200"] * 11), "at most 10 meters"),
        ("--meter royal=1200,50", "decimal mark"),
    ],
)
def test_a_list_that_cannot_be_meant_is_refused(cli, options, words):
    cli(f"rtp job-8-5 --denom 25c {options}").refused(words)


def test_a_shared_meter_may_not_take_the_hands_of_another_row(cli):
    """Nine of ten dealt royals would get 800 a coin, and not their own 1,500."""
    line = "rtp job-8-5 --denom 25c --pay 'dealt royal=1500/coin' --lines 10 --meter royal="
    cli(line + "2310.50").refused("over the pay for dealt royal flush")
    assert cli(line + "1800 -f json").json["lines"] == 10
    rising = "progressive --row royal --denom 25c --pay 'dealt royal=1200/coin' --lines 2"
    cli(rising, "job-8-5").refused("over the pay for dealt royal flush")
    assert cli(rising, "job-9-6", "--format=json").json["steps"][-1]["meter"] <= 1500


def test_nor_may_it_take_a_higher_hand_that_pays_more_at_the_reset(cli):
    """A second straight flush in a round is due 50 a coin, and not the flush's 5."""
    line = "rtp job-8-5 --denom 1 --meter flush="
    cli(line + "251 --lines 2").refused("over the pay for straight flush")
    cli(line + "251 --feature multi-strike").refused("over the pay for straight flush")
    assert cli(line + "250 --lines 2").status == cli(line + "251").status == 0
    # Two pair pays what a high pair does, so a second hit is paid rightly under either.
    assert cli("rtp ddb-9-6 --denom 1 --meter 'jacks or better=9' --lines 2").status == 0


@pytest.mark.parametrize(
    "line", ["strategy job-8-5 --versus job-8-5", "train job-8-5 --strategy simple --no-history"]
)
def test_lines_that_share_a_meter_are_not_said_to_change_nothing(cli, line):
    done = cli(f"{line} --denom 25c --meter royal=2310.50 --lines 10", stdin="q\n")
    assert (done.status, "changes no hold" in done.err) == (0, False)


def test_one_hand_on_shared_lines_is_ranked_and_sampled_less_the_overlap():
    game = BASE.with_pays({"straight": 4.5}).with_meters({"flush": 85}, denom=1)
    hand = "Ah 9h 7h 3h Ac"  # on one line the flush draw is best
    holds = vpa.ev(hand, game, lines=100).holds
    assert holds[0].hold == ("Ah", "Ac")
    assert [hold.ev for hold in holds] == sorted((hold.ev for hold in holds), reverse=True)
    sampled = vpa.ev(hand, game, lines=100, samples=10_000, seed=1, hold="Ah 9h 7h 3h").chosen
    exact = next(hold for hold in holds if hold.hold == sampled.hold)
    assert abs(sampled.ev - exact.ev) < 4 * sampled.std_error < 0.3


def test_a_charts_lines_share_out_its_cost_where_lines_share_a_meter():
    result = vpa.strategy(SHARED, lines=3, check="pair\n4 to a flush\ndiscard everything\n")
    assert result.optimal_rtp == pytest.approx(best_return(3))
    assert sum(line.cost for line in result.lines) == pytest.approx(result.cost)
