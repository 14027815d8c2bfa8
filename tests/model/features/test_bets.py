"""What each bet plays on a machine with a feature."""

import pytest

import vpanalyzer as vpa
from tests.common import ROOT

# Wizard of Odds' returns of 9/6 Jacks: at five coins, at fewer, and with Super Times Pay.
FULL, SHORT, SUPER_TIMES = 0.995439, 0.983735, 0.998204
OWN_BETS = {
    **{"super-times-pay": 6, "quick-quads": 6, "double-super-times-pay": 7},
    **{"ultimate-x": 10, "hot-roll": 10, "dream-card": 10},
}
LEFT_OVER = "3c 4d 5h 7h Kh"


def near(rtp):
    return pytest.approx(rtp, abs=1e-6)


@pytest.mark.parametrize("kind", OWN_BETS)
@pytest.mark.parametrize(("coins", "rtp"), [(5, FULL), (1, SHORT)])
def test_a_bet_without_the_extra_coins_is_the_base_game(kind, coins, rtp):
    named = f"{kind} job-9-6"
    in_file = {"pays": {**vpa.load("job-9-6").pays, "royal flush": [250, 500, 750, 1000, 4000]}}
    for result in (
        vpa.rtp(named, coins=coins),
        vpa.rtp(vpa.load(named, coins=coins)),
        vpa.rtp(vpa.load(named).with_coins(coins), feature=kind),
        vpa.rtp({**in_file, "feature": {"kind": kind}}, coins=coins),
        vpa.rtp("job-9-6", coins=coins, feature=kind),
        vpa.rtp(vpa.load("job-9-6", coins=coins), feature=kind),
    ):
        assert (result.rtp, result.coins, result.feature) == (near(rtp), coins, None)


@pytest.mark.parametrize(("kind", "coins"), OWN_BETS.items())
def test_the_feature_has_its_own_bet_and_takes_no_other(kind, coins, cli):
    game = vpa.load(f"{kind} job-9-6")
    back = game.with_coins(5).with_coins(2).with_coins(coins)
    assert (back, back.id, back.name, back.notes) == (game, game.id, game.name, ())
    assert game.with_coins(5) == vpa.load("job-9-6")
    for name in (f"{kind} job-9-6", f"job-9-6 --feature {kind}"):
        assert cli(f"show {name} --coins {coins}") == cli(f"show {name}")
        assert f", {coins} coins (" in cli(f"show {name} --rows").out
        cli(f"rtp {name} --coins {coins + 1}").refused(f"takes {coins} coins")


def test_a_pay_for_the_whole_bet_is_not_spread_over_the_extra_coin(cli):
    line = "rtp job-9-6 --feature stp --coins 6 --denom 1 -f json"
    for change in ("--pay royal=4000coins", "--meter royal=4000"):
        assert cli(f"{line} {change}").json["rtp"] == near(SUPER_TIMES)
    metered = vpa.load("job-9-6", coins=6).with_meters({"royal": 4800}, denom=1)
    with pytest.raises(vpa.VpaError, match="drop coins="):
        vpa.rtp(metered, feature="stp")


def test_other_commands_play_the_base_game_too(cli):
    game = "'stp 9/6 jacks' --coins 5 -f json"
    assert cli(f"compare {game}").json[0]["rtp"] == near(FULL)
    assert cli(f"risk {game} --hands 1").json["bet"] == 5
    assert cli(f"simulate {game} --hands 100 --jobs 1").json["expected_rtp"] == near(FULL)
    assert cli(f"sweep {game} --vary flush=6").status == 0


@pytest.mark.parametrize("game", ["pick-em", "shockwave 12/8", "multi-strike fpdw"])
def test_five_coins_play_a_feature_that_takes_no_more(game):
    assert vpa.load(game, coins=5) == vpa.load(game)
    assert vpa.show(game, coins=5).feature == game.split()[0]


def test_twenty_coins_of_multi_strike_are_five_a_level(cli):
    line = "ev Ah Qh Th 6c 4h -g fpdw --feature multi-strike --strike-level 4 --denom 1"
    assert cli(f"{line} --coins 20") == cli(line)
    assert "Multi-Strike, 5 coins a level" in cli(line).out


@pytest.mark.parametrize("game", ["ddb-9-6", "aa-35-8", ROOT / "tests" / "small-pays.toml"])
def test_left_over_multipliers_scale_the_base_games_values(game):
    terms = {"coins": 5, "feature": "ux", "lines": 3, "multipliers": "4,12", "denom": "25c"}
    left, base = vpa.ev(LEFT_OVER, game, **terms), vpa.ev(LEFT_OVER, game)
    assert [hold.hold for hold in left.holds] == [hold.hold for hold in base.holds]
    assert left.best.ev_money == pytest.approx((4 + 12 + 1) * 1.25 * base.best.ev)
    (play,) = vpa.ev_many([LEFT_OVER], game, **terms)
    assert play.ev_money == pytest.approx(left.best.ev_money)


def test_left_over_multipliers_are_played_for_the_pay_alone():
    assert vpa.ev(LEFT_OVER, "ux 9/6 ddb", coins=5, multipliers="4,1,12").best.hold == ("Kh",)
    result = vpa.rtp("ux job-9-6", coins=5, lines=3, multipliers="4,1,12", denom=1)
    assert (result.rtp, result.leftover_rtp) == (near(FULL), pytest.approx(FULL * 17 / 3))
    assert result.leftover_profit == pytest.approx(5 * 17 * FULL - 15)


def test_a_card_gives_the_pays_of_the_bet_that_its_chart_is_for(cli, tmp_path):
    (tmp_path / "chart.txt").write_text("full house or better\npair\ndiscard everything\n")
    cli("strategy quick quads job-9-6 --check chart.txt -o card.html")
    card = (tmp_path / "card.html").read_text(encoding="utf-8")
    assert "<th>6 coins</th>" in card
    assert "<td>236</td>" in card
