"""Every feature under every command, against real cards and small sums by hand."""

import csv
from fractions import Fraction
from math import sqrt

import pytest

import vpanalyzer as vpa
from tests.common import agrees

# Small top pays make a simulation sharp.
PAYS = {
    **{"royal flush": 20, "straight flush": 15, "four of a kind": 10, "full house": 8, "flush": 6},
    **{"straight": 4, "three of a kind": 3, "two pair": 2, "jacks or better": 1},
}
CHANCES = {"2": "50%", "5": "30%", "10": "20%"}
EARNED = {"full house": 12, "flush": 11, "straight": 7, "trips": 4, "two pair": 3, "job": 2}
SETTINGS = {
    "ultimate-x": {"lines": 5, "multipliers": EARNED},
    "bonus-streak": {"lines": 2, "streams": {"trips": "2-4", "flush": "2-4-8", "quads": "3"}},
    "super-times-pay": {"lines": 3, "chance": "1/5", "chances": CHANCES},
    "double-super-times-pay": {"lines": 3, "chance": "1/5", "chances": CHANCES, "dealt_royal": 20},
    "hot-roll": {"lines": 2, "chance": "1/6"},
    "dream-card": {"lines": 2, "chance": "30%"},
    "multi-strike": {"free_ride": ["8%", "7%", "6%"]},
    "quick-quads": {"lines": 2, "pays": {"four of a kind": 150}},
    "super-triple-play": {"lines": 3, "pays": {"four of a kind": 150, "flush": 45}},
    "wheel-poker": {"lines": 3, "wheel": {"0": 1, "60": 5, "300": 2}},
    "shockwave": {"hands": 4, "pay": 40},
    "pick-em": {},
    "spin-poker": {"lines": 4, "paylines": ["MMMMM", "TTTTT", "TMBMT", "TTMBB"]},
}
HAND = "Ah Qh Th 6c 4h"


def game(kind, **changes):
    return vpa.load({"pays": PAYS, "feature": {"kind": kind, **SETTINGS[kind], **changes}})


# One feature at a time, so that its tests find its solution still cached.
@pytest.fixture(params=SETTINGS, scope="module")
def kind(request):
    return request.param


def test_real_cards_agree_with_the_solution(kind):
    terms = {"handpay": 100, "tax": 0.2, "tip": 5, "cashback": 0.01}
    solved = vpa.rtp(game(kind), **terms)
    played = vpa.simulate(game(kind), hands=6e5, seed=1, **terms)
    assert agrees(played)
    assert played.std_error < 0.005 * solved.rtp + 0.002
    assert played.sample_std_error**2 * played.hands == pytest.approx(
        solved.long_run_variance, rel=0.05
    )
    expected = played.hands * solved.handpay_probability
    doubt = 4 * sqrt(expected) + played.hands * (solved.handpay_error or 0)
    assert abs(played.hand_pays - expected) <= doubt
    assert solved.rtp <= solved.gross_rtp + 0.01


def test_a_trip_agrees_with_real_cards(kind, monkeypatch):
    bet = vpa.risk(game(kind), hands=1, seed=1).bet
    trip = {"hands": 12, "bankroll": 5 * bet, "goal": 6 * bet, "seed": 1}
    risk, played = (
        vpa.risk(game(kind), **trip),
        vpa.simulate(game(kind), sessions=1e4, **trip).sessions,
    )
    assert abs(risk.risk_of_ruin - played.ruined) < 4 * played.ruined_error + risk.error
    assert abs(risk.mean_result - played.mean) < 4 * played.mean_error


@pytest.mark.parametrize("name", ["ultimate-x", "multi-strike", "quick-quads", "pick-em"])
def test_the_meter_breaks_even(name):
    short = game(name).with_pays({"full house": 6})
    even = vpa.progressive(short, cashback=0.001).break_even_money
    under, over = (
        vpa.rtp(short.with_meters({"royal": round(even + step, 2)}, denom=1), cashback=0.001).rtp
        for step in (-0.02, 0.02)
    )
    assert under < 1 < over


def test_the_file_reads_back_equal(kind, tmp_path):
    for original in (
        game(kind),
        vpa.load(f"{kind} 8/5 bonus" if "pays" not in SETTINGS[kind] else f"{kind} job-9-6"),
    ):
        (tmp_path / "saved.toml").write_text(vpa.show(original).text)
        assert vpa.load(tmp_path / "saved.toml") == original != vpa.load({"pays": original.pays})
        assert vpa.show(original).text.startswith(("format = 2\n", "format = 3\n"))


def test_compare_report_ev_and_train_answer(kind, cli, tmp_path):
    (tmp_path / "mine.toml").write_text(vpa.show(game(kind)).text)
    rtp = cli("rtp mine.toml -f json").json["rtp"]
    assert {each["rtp"] for each in cli("compare mine.toml job-9-6 -f json").json} > {rtp}
    for line in ("report mine.toml --xlsx --games 100", "report job-9-6"):
        assert cli(line).status == 0
    summary = list(csv.DictReader((tmp_path / "reports" / "summary.csv").open()))
    assert next((row["feature"], float(row["rtp"])) for row in summary) == (kind, rtp)

    cards = HAND[:-3] if kind == "pick-em" else HAND
    level = "--strike-level 1" if kind == "multi-strike" else ""
    holds = cli(f"ev {cards} -g mine.toml {level} -f json").json["holds"]
    assert [hold["ev"] for hold in holds] == sorted((hold["ev"] for hold in holds), reverse=True)
    (tmp_path / "chart.txt").write_text("pair\ndiscard everything\n")
    chart = "" if kind == "pick-em" else "--strategy chart.txt"
    session = cli(f"train mine.toml --hands 2 --seed 1 {chart}", stdin="1 2 3\n1 2 4\n").out
    assert "of 2 hands right" in session
    assert f"optimal play returns {100 * rtp:.2f}%" in session


def test_chance_multipliers_by_hand():
    base = vpa.rtp(PAYS)
    mean, square = Fraction(4 + 4.5) / 5, (4 + 29.5) / 5  # one deal in five averages 4.5×
    result = vpa.rtp(game("super-times-pay", lines=1))
    assert result.rtp_exact == base.rtp_exact * mean * Fraction(5, 6)
    variance = (base.variance + base.rtp**2) * square * (5 / 6) ** 2 - result.rtp**2
    assert result.variance == pytest.approx(variance)
    assert vpa.rtp(game("hot-roll")).rtp_exact == base.rtp_exact


@pytest.mark.parametrize(
    ("hand", "row"),
    [
        ("8c 8d 8h 4s 4c", "four of a kind"),
        ("2c 2d 2h As Ac", "four of a kind"),
        ("Tc Td Th 9s Ac", "four of a kind"),
        ("Tc Td Th 9s 2c", "three of a kind"),
        ("Jc Jd Jh 9s 2c", "three of a kind"),
        ("5c 5d 5h Ks 5s", "four of a kind"),
    ],
)
def test_what_counts_as_quick_quads(hand, row):
    result = vpa.ev(hand, "quick quads job-9-6")
    assert (result.dealt_row, result.dealt_pay) == (row, 236 / 5 if "four" in row else 3)


def test_a_shockwave_changes_the_hold():
    hand = "9c 9d 9h 7d 7h"
    assert len(vpa.ev(hand, "shockwave 12/8").best.hold) == 5
    inside = vpa.ev(hand, "shockwave 12/8", countdown=1).best
    # The last hand leaves nothing behind: 46 draws make quads, and 67 a full house less one pair.
    assert inside.ev_exact == Fraction(46 * 800 + 67 * 12 + 968 * 3, 1081)


def test_each_level_of_multi_strike_has_a_chart():
    top, low = (
        vpa.strategy("multi-strike 8/5 bonus", level="simple", strike_level=level)
        for level in (4, 1)
    )
    assert (
        top.chart_lines == vpa.strategy("8/5 bonus", level="simple").chart_lines != low.chart_lines
    )
    assert sum(line.cost for line in low.lines) == pytest.approx(low.cost)
    assert round(100 * low.optimal_rtp, 3) == 99.375  # Wizard of Odds


def test_a_chart_for_one_level_says_what_its_return_assumes(cli, tmp_path):
    (tmp_path / "chart.txt").write_text("pair\ndiscard everything\n")
    words = "perfect play on the other levels"
    line = "strategy multi-strike 8/5 bonus --strike-level 1"
    for source in ("--level simple", "--check chart.txt"):
        assert words in " ".join(cli(f"{line} {source} -f json").json["notes"])
        for form in ("", "-f csv", "-f markdown"):
            assert words in cli(f"{line} {source} {form}").out
        cli(f"{line} {source} -o card.html")
        assert words in (tmp_path / "card.html").read_text(encoding="utf-8")
    assert vpa.strategy("hot roll 8/5 bonus", level="simple").assumes is None


def test_a_file_does_not_hide_the_default_game(cli, tmp_path):
    (tmp_path / "job-9-6").write_text("flush 100\n")
    assert cli(f"ev {HAND} -f json").json["holds"][0]["ev_exact"] == "1391/1081"
    assert vpa.ev(HAND).best.ev_exact == Fraction(1391, 1081)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rtp aa-35-8 --feature ux", ["multipliers", "must be given"]),
        ("rtp job-8-5 --feature ux --lines 1", ["must be given", "1 line"]),
        ("rtp job-9-6 --feature ux --lines 4", ["4 lines"]),
        ("rtp job-9-6 --feature ux --lines 11", ["10 lines"]),
        ("rtp job-9-6 --wild 2 --feature dream-card", ["chance", "must be given"]),
        ("rtp job-8-5 --feature quick-quads", ["pays", "must be given"]),
        ("rtp super triple play 8/5 bonus", ["pays", "must be given"]),
        ("rtp super triple play 9/6 jacks --pay 'four 7s=+20'", ["sets the pay", "four sevens"]),
        ("rtp wheel poker fpdw", ["spins_on", "must be given"]),
        ("rtp wheel poker deluxe 8/5 bonus", ["does not model"]),
        ("rtp quick quads wheel poker 9/6 ddb", ["does not model"]),
        ("rtp ux job-9-6 --lines 3 --multipliers 2,2,2,2", ["4 multipliers", "3 lines"]),
        ("rtp job-9-6 --multipliers 2", ["--feature ultimate-x"]),
        ("rtp ux job-9-6 --feature stp", ["already"]),
        ("rtp good times pay 9/6 jacks", ["Good Times Pay", "does not model"]),
        ("rtp job-9-6 --feature 'ultimate x gold'", ["does not model"]),
        ("rtp pick-em --strategy basic", ["--strategy"]),
        ("rtp shockwave 12/8 --lines 3", ["one line"]),
        (f"ev {HAND} -g pick-em", ["4 cards"]),
        ("strategy pick-em", ["Pick'em"]),
        ("progressive quick quads job-9-6 --row quads", ["sets the pay"]),
        ("report ux-job-9-6 --deals", ["Ultimate X"]),
    ],
)
def test_what_is_not_known_or_not_solved_is_refused_by_name(cli, line, words):
    cli(line).refused(*words)


@pytest.mark.parametrize(
    ("kind", "changes", "words"),
    [
        ("ultimate-x", {"multipliers": {"four aces": 2}}, "no row 'four aces'"),
        ("ultimate-x", {"multipliers": {"flush": 2, "fl": 3}}, "twice"),
        ("ultimate-x", {"multipliers": {"flush": 0}}, "from 1 to"),
        ("ultimate-x", {"multiplers": {}}, "Did you mean 'multipliers'"),
        ("super-times-pay", {"chances": {"2": "50%", "3": "40%"}}, "100%, not 90%"),
        ("hot-roll", {"chance": "7/6"}, "100%"),
        ("super-triple-play", {"pays": {"full house": 11}}, "11 for six coins, but 40 for five"),
        ("wheel-poker", {"wheel": [100, 200]}, "each with its weight"),
        ("wheel-poker", {"wheel": {"100": 0}}, "weight of 100"),
        ("wheel-poker", {"wheel": {"1000": 1, "1,000": 2}}, "twice"),
        ("wheel-poker", {"spins_on": "flush"}, "a list of hands"),
        ("wheel-poker", {"spins_on": ["four aces"]}, "no row pays just 'four aces'"),
        ("shockwave", {"lines": 2}, "lines"),
    ],
)
def test_wrong_settings(kind, changes, words):
    with pytest.raises(vpa.VpaError, match=words):
        vpa.rtp(game(kind, **changes))


def test_a_designers_own_settings_and_pays_stand_with_a_note():
    (note,) = vpa.rtp(game("hot-roll"), lines=3).notes
    assert note.startswith("the game's own settings, written for 2 lines")
    note = vpa.rtp({**PAYS, "two pair": 20}).notes[-1]
    assert note.startswith("these pays return")


def test_format_1_does_not_hold_a_feature():
    with pytest.raises(vpa.VpaError, match="format = 2"):
        vpa.load({"format": 1, "pays": PAYS, "feature": {"kind": "hot-roll"}})


def test_a_row_added_to_a_file_keeps_its_multiplier():
    plain = game("ultimate-x")
    assert vpa.rtp(plain.with_pays({"red flush": 6, "three aces": 3})).rtp == pytest.approx(
        vpa.rtp(plain).rtp, abs=1e-10
    )


def test_a_meter_on_the_royal_reaches_the_dealt_royal_too():
    even = vpa.progressive("8/5 bonus dstp").break_even_coins
    at_even = vpa.load("8/5 bonus dstp").with_meters({"royal": f"{even:.4f}"}, denom=1)
    assert vpa.rtp(at_even).rtp == pytest.approx(1, abs=1e-9)


def test_a_quick_quads_chart_keeps_its_quick_quads():
    chart = vpa.strategy("quick quads 9/6 jacks")
    assert chart.cost < 0.003
    assert vpa.ev("8c 8d 8h 5s 3c", "quick quads 9/6 jacks", strategy=chart.chart).chosen.rank == 1


def test_a_pasted_table_gets_the_presets_of_its_family(cli):
    rows = "".join(f"{row} {pay}\n" for row, pay in vpa.load("7/6 jacks").pays.items())
    assert cli("rtp - --feature ux -f json", stdin=rows).json["rtp"] == vpa.rtp("ux 7/6 jacks").rtp


def test_no_part_of_a_feature_is_dropped_in_silence(cli):
    cli("rtp job-9-6 --feature ux --feature stp").refused("--feature is given more than once")
    for name in ("quick quads job-9-6", "job-9-6 --feature quick-quads"):
        cli(f"rtp {name} --denom 1 --meter quads=1000").refused("sets the pay")
    with pytest.raises(vpa.VpaError, match="four of a kind"):
        vpa.rtp(game("quick-quads", pays={"flush": 40}))


def test_a_charts_lines_share_out_its_cost_under_a_multiplier():
    chart, per_bet = "pair\ndiscard everything\n", (4 + 4.5) / 5 * 5 / 6
    plain, result = (vpa.strategy(each, check=chart) for each in (PAYS, game("super-times-pay")))
    costs = [line.cost * per_bet for line in plain.lines]
    assert [line.cost for line in result.lines] == pytest.approx(costs)
