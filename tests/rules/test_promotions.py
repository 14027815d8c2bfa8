"""Promotions as a casino words them: pays in money, natural quads, and several cash backs."""

import json
from fractions import Fraction

import openpyxl
import pytest

import vpanalyzer as vpa
from tests.common import ROOT
from vpanalyzer.web.pages import respond

SEVENS = {"four 7s": "+$25"}


@pytest.mark.parametrize(
    ("typed", "per_coin"),
    [
        *((text, 45) for text in ("+$25", "$+25", "+ € 25", "+25£", "+25usd", "+25 dollars")),
        ("+50c", Fraction("25.4")),
        ("$500", 400),
        ("$1,250.50", Fraction("1000.4")),
    ],
)
def test_money_is_for_the_whole_bet(typed, per_coin):
    game = vpa.load("job-9-6").with_pays({"four 7s": typed}, denom="25c")
    assert game.pays["four sevens"] == per_coin


def test_money_that_makes_no_round_pay_is_kept_exactly(cli):
    game = vpa.load("job-9-6", coins=3).with_pays(SEVENS, denom="25c")
    assert game.pays["four sevens"] == 25 + Fraction(100, 3)
    cli("show job-9-6 --coins 3 --denom 25c --pay 'four 7s=+$25' -o saved.toml")
    assert vpa.load("saved.toml", coins=3).pays == game.pays


def test_a_game_with_money_in_it_keeps_its_bet():
    game = vpa.load("job-9-6").with_pays(SEVENS, denom="25c")
    assert vpa.risk(game, hands=1).bet == 1.25
    with pytest.raises(vpa.VpaError, match="another denomination"):
        vpa.rtp(game, denom=1)
    with pytest.raises(vpa.VpaError, match="another denomination"):
        game.with_pays({"flush": "$30"}, denom=1)
    with pytest.raises(vpa.VpaError, match="set the coins before"):
        vpa.rtp(game, coins=1)


def test_each_listed_machine_counts_money_at_its_own_coin(tmp_path):
    machines = tmp_path / "machines.csv"
    machines.write_text("game,denom,four 7s pay\njob-9-6,25c,\njob-9-6,1,\njob-9-6,5,$2500\n")
    found = {each.denom: each.rtp for each in vpa.compare(file=machines, pay=SEVENS)}
    for denom, pay in {0.25: 45, 1: 30, 5: 100}.items():
        assert found[denom] == vpa.rtp(vpa.load("job-9-6").with_pays({"four 7s": pay})).rtp


def test_a_cell_that_a_workbook_shows_as_money_is_money(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["game", "denom", "four 7s pay"])
    book.active.append(["job-9-6", 0.25, 500])
    for cell in ("B2", "C2"):
        book.active[cell].number_format = '"$"#,##0.00'
    book.save(tmp_path / "machines.xlsx")
    assert vpa.compare(file=tmp_path / "machines.xlsx")[0].name.endswith("four sevens 400")


def test_a_heading_cannot_make_pays_money(cli, tmp_path):
    (tmp_path / "machines.csv").write_text("game,denom,four 7s pay ($)\njob-9-6,25c,500\n")
    cli("compare --file machines.csv").refused("has a unit", "$500")


def test_a_sweep_takes_money():
    swept = vpa.sweep("job-9-6", vary={"four 7s": "+$0..+$50:25"}, denom="25c")
    assert [each.pays["four sevens"] for each in swept] == [25, 45, 65]


def test_the_pages_take_money():
    fields = [("game", "job-9-6"), ("denom", "25c"), ("pay", "four 7s=+$25; flush=5")]
    expected = vpa.rtp(vpa.load("job-9-6").with_pays({"four 7s": 45, "flush": 5})).rtp
    [document] = respond("/api/rtp", fields)
    assert json.loads(document.content)["rtp"] == expected
    other = [("game2", "job-9-6"), ("denom2", "1")]
    shown = str(list(respond("/money/compare", [*fields, *other])))
    assert f"{expected:.3%}" in shown
    assert "four sevens plus 5," in shown


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--pay 'four 7s=+$25'", ["in money", "--denom"]),
        ("--denom 1 --pay 'royal=€4.000'", ["unclear"]),
        ("--denom 1 --pay 'royal=$1e12'", ["10,000,000"]),
        ("--denom 1 --pay 'royal=-$5'", ["'-$5'"]),
        *(
            (f"--denom 1 --pay 'four 7s={left}'", ["shell may have eaten"])
            for left in ("00", "+0", "+", ",250", "+.50")
        ),
        *(
            (f"--denom 1 --pay 'four 7s=+$25' --feature {name}", ["changes what", "in coins"])
            for name in ("hot-roll", "multi-strike --free-ride 0,0,0", "shockwave")
        ),
    ],
)
def test_money_that_cannot_be_counted_is_refused(cli, line, words):
    cli(f"rtp job-9-6 {line}").refused(*words)


@pytest.mark.parametrize("bonus", ["+$25", "+20", "2x"])
def test_a_bonus_is_not_added_to_a_pay_that_a_feature_sets(bonus):
    game = vpa.load(ROOT / "tests/contract/saved/6177f78/shown-quick-quads.toml")
    with pytest.raises(vpa.VpaError, match="sets the pay of four of a kind"):
        vpa.rtp(game.with_pays({"four 7s": bonus}, denom=1))


@pytest.mark.parametrize(
    "line",
    [
        "rtp job-8-5 --meter royal=2310.50 --pay 'royal=+$100'",
        "rtp job-8-5 --meter quads=100 --pay 'four 7s=+20'",
        "progressive job-8-5 --pay 'royal in spades=2x' --row royal",
    ],
)
def test_a_meter_does_not_swallow_a_bonus(cli, line):
    cli(f"{line} --denom 25c").refused("a bonus on top of a meter")


def test_a_bonus_and_a_meter_go_on_different_hands():
    game = vpa.load("job-8-5").with_pays(SEVENS, denom="25c")
    pays = game.with_meters({"royal": 2000}, denom="25c").pays
    assert (pays["royal flush"], pays["four sevens"]) == (1600, 45)


def test_a_feature_that_leaves_the_row_alone_takes_money():
    in_money = vpa.load("job-9-6").with_pays({"flush": "+$5"}, denom=1)
    in_coins = vpa.load("job-9-6").with_pays({"flush": 7})
    assert len({vpa.rtp(game, feature="pick-em").rtp for game in (in_money, in_coins)}) == 1


def test_a_bare_bonus_is_also_shown_in_money(cli):
    said = cli("rtp job-9-6 --denom 25c --pay 'four 7s=+5'").err
    assert "+5 is for each coin, and so 6.25" in said


def pay_of(game, hand):
    return next(each.ev for each in vpa.ev(hand, game).holds if len(each.hold) == 5)


def test_a_bonus_on_natural_sevens(cli):
    # From a separate solver.
    ran = cli("rtp nsud --pay 'natural four 7s=+20' -f json")
    assert round(100 * ran.json["rtp"], 3) == 100.043
    assert "five of a kind, and gets the bonus too" in ran.err


@pytest.mark.parametrize(
    ("game", "wild"), [("nsud", "2c"), ("sbdw-15-10-4", "2c"), ("jw-20-7-5", "Jk")]
)
@pytest.mark.parametrize("row", ["natural four 7s", "natural quads"])
def test_natural_quads_keep_their_bonus_beside_a_wild_card(game, wild, row):
    changed = vpa.load(game).with_pays({row: "+20"})
    bonuses = {
        "7c 7d 7h 7s 9c": 20,
        f"7c 7d 7h 7s {wild}": 20,
        f"7c 7d 7h 9c {wild}": 0,
        f"Ac Ad Ah As {wild}": 20 * ("quads" in row),
    }
    if wild == "2c":
        bonuses["7c 7d 7h 2c 2d"] = 0
    for hand, bonus in bonuses.items():
        assert pay_of(changed, hand) == pay_of(game, hand) + bonus, hand


@pytest.mark.parametrize(
    "typed",
    [[0.0025, "0.5%"], "0.25% + 0.5%", "1 per 400+0.1% x5", "0.25% plus 5e-3", ("+0.75%",)],
)
def test_cash_backs_add_up(typed):
    assert vpa.rtp("job-9-6", cashback=typed).rtp == vpa.rtp("job-9-6", cashback=0.0075).rtp


def test_cash_backs_add_up_wherever_they_are_typed(cli, tmp_path):
    expected = vpa.rtp("job-9-6", cashback=0.005).rtp
    assert cli("rtp job-9-6 --cashback 0.25 --cashback 0.25 -f json").json["rtp"] == expected
    twice = [("game", "job-9-6"), ("cashback", "0.1 + 0.15"), ("cashback", "0.25")]
    assert json.loads(next(respond("/api/rtp", twice)).content)["rtp"] == expected
    machines = tmp_path / "machines.csv"
    machines.write_text("game,Cash back,cashback2\njob-9-6,0.25,0.25\njob-9-6,0.2% + 0.3,\n")
    assert [each.rtp for each in vpa.compare(file=machines)] == [expected] * 2


@pytest.mark.parametrize(
    ("typed", "words"), [("60 + 50", "110%"), ("0.2 +", "missing"), ("1 + -0.5", "-0.5%")]
)
def test_cash_backs_that_do_not_add_up(cli, typed, words):
    cli("rtp job-9-6 --cashback", typed).refused(words)
