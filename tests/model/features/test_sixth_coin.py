"""Wheel Poker and Super Triple Play. Published returns are from VideoPoker.com's pay table app."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa

# Left out: 9/7 Triple Double, given as 99.58. That is its base game's return, and is out of step
# with the four tables below it.
WHEEL_RETURNS = {
    "bonus": {"8/5": 99.59},
    "bonus poker deluxe": {"8/6": 99.55, "8/5": 98.66, "7/5": 97.96, "6/5": 97.27},
    "double bonus": {"9/7": 99.52, "9/6/5": 98.54, "9/6/4": 97.44, "8/5": 95.84},
    "ddb": {"9/6": 99.65, "9/5": 98.76, "8/5": 98.06, "7/5": 97.37, "6/5": 96.68},
    "tdb": {"9/6": 98.48, "9/5": 97.60, "8/5": 96.72, "7/5": 95.97},
}
MEAN_PRIZE = Fraction(65_900, 154)  # Wizard of Odds: 427.92 coins


@pytest.mark.parametrize("family", WHEEL_RETURNS)
def test_published_returns_of_wheel_poker(family):
    for table, published in WHEEL_RETURNS[family].items():
        result = vpa.rtp(f"{table} {family} wheel poker")
        assert 100 * result.rtp == pytest.approx(published, abs=0.006)
        assert "unconfirmed" not in " ".join(result.notes)


@pytest.mark.parametrize(("lines", "variance"), [(3, 17.0239), (5, 11.8828)])
def test_each_line_spins_for_itself(lines, variance):
    result = vpa.rtp("wheel poker 8/5 bonus", lines=lines)  # the figures are a separate solver's
    assert (round(100 * result.rtp, 5), round(result.variance, 4)) == (99.59379, variance)


def test_the_wheels_own_figures_and_hand_pays():
    result = vpa.rtp("wheel poker 8/5 bonus", denom=1, handpay=1200)
    royal, _, aces, low, high, *_ = (row.probability for row in result.rows)
    assert result.spin_probability == pytest.approx(aces + low + high)
    assert result.mean_prize == pytest.approx(MEAN_PRIZE)
    assert result.wheel_rtp == pytest.approx((aces + low + high) * MEAN_PRIZE / 6)
    # With 400, 200 and 125 coins for the hand, it takes a prize of 800, 1,000 and 2,000.
    by_wheel = (21 * aces + 12 * low + 3 * high) / 154
    assert result.handpay_probability == pytest.approx(royal + by_wheel)


@pytest.mark.parametrize("game", ["9/6 jacks", "five aces 8/6 ddb", "nsud", "jw-20-7-5"])
def test_no_other_family_borrows_the_wheel(game):
    with pytest.raises(vpa.VpaError, match=r"must be given .*\[feature.wheel\], 100 = 5"):
        vpa.rtp(game, feature="wheel-poker")


def test_a_file_says_which_hands_spin():
    feature = {"kind": "wheel-poker", "spins_on": ["flush"], "wheel": {"10": 3, "50": 1}}
    pays = vpa.load("job-9-6").pays
    assert vpa.rtp({"pays": pays, "feature": feature}).rtp_exact == Fraction(5, 6) * (
        vpa.rtp({**pays, "flush": 6 + 4}).rtp_exact
    )


def test_quads_with_no_row_of_their_own_are_not_left_without_a_spin():
    with pytest.raises(vpa.VpaError, match="spins_on"):
        vpa.rtp({"four aces": 80, "three of a kind": 3}, feature="wheel-poker")


def test_a_bonus_in_money_comes_on_top_of_the_wheel():
    game = vpa.load("wheel poker 8/5 bonus")
    money, coins = (game.with_pays({"four 7s": pay}, denom=1) for pay in ("+$50", "+50coins"))
    assert vpa.rtp(money).rtp_exact == vpa.rtp(coins).rtp_exact > vpa.rtp(game).rtp_exact


@pytest.mark.parametrize(("table", "percent"), [("9/6", 99.7477), ("9/5", 98.8580)])
def test_published_returns_of_super_triple_play(table, percent):
    result = vpa.rtp(f"super triple play {table} jacks")  # Wizard of Odds
    assert round(100 * result.rtp, 4) == percent
    assert "unconfirmed" in result.notes[-1]


@pytest.mark.parametrize(
    ("table", "published"), [("8/6", 98.79), ("8/5", 97.89), ("7/5", 96.93), ("6/5", 95.96)]
)
def test_a_file_gives_the_table_that_the_sixth_coin_buys(table, published):
    pays = vpa.load(f"{table} jacks").pays
    raised = {"straight flush": 300, "quads": 500, "full house": 5 * (pays["full house"] + 2)}
    result = vpa.rtp({"pays": pays, "feature": {"kind": "super-triple-play", "pays": raised}})
    assert round(100 * result.rtp, 2) == published


def test_the_raised_pays_stand_beside_a_raised_royal():
    game = vpa.load("super triple play 9/6 jacks")
    raised = {**game.pays, "straight flush": 60, "four of a kind": 100, "full house": 11}
    expected = vpa.rtp({**raised, "royal flush": 1000}).rtp_exact * Fraction(5, 6)
    assert vpa.rtp(game.with_pays({"royal": 1000})).rtp_exact == expected
    assert vpa.rtp(game.with_meters({"royal": 5000}, denom=1)).rtp_exact == expected


def test_a_hand_with_the_top_prize_can_be_the_top_award(cli, tmp_path):
    # Aces with a kicker pay as much as the royal, and 3 spins in 154 add 2,000 coins.
    aces = next(row for row in vpa.rtp("wheel poker 9/6 tdb").rows if "aces with" in row.row)
    cli("report 'wheel poker 9/6 tdb' --html --games 100")
    page = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html"))
    assert f"Top award ({aces.row} and the top prize)" in page
    assert f"{aces.one_in * 154 / 3:,.0f}" in page


def test_a_simulation_allows_for_a_rare_prize():
    feature = {"kind": "wheel-poker", "spins_on": ["pair"], "wheel": {"0": 199_999, "50000": 1}}
    game = {"pays": {"two pair": 2, "pair": 1}, "feature": feature}
    played = vpa.simulate(game, hands=40_000, seed=1)
    assert "top award, pair and the top prize" in " ".join(played.notes)
    # About one run in nine has the prize, which alone adds far more than 1.96 standard errors.
    assert played.rtp - played.interval[0] > 2.5 * played.std_error
    sessions = vpa.simulate(game, hands=100, sessions=10, seed=1).sessions
    assert sessions.longest_top_drought == 100
