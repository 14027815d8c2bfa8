"""Bets below the largest: their pays are the published ones, or the bet is refused."""

import pytest

import vpanalyzer as vpa

# From VideoPoker.com's pay table app of 2017.
ONE_COIN_PAYS = {
    "jw-20-7-5": "400/200/100/50/20/7/5/3/2/1/1",
    "jwa-20-6-5": "500/200/100/50/20/6/5/3/2/1/1",
    "jw2-10-6": "500/100/50/50/20/10/6/5/2/1",
    "jw2-8-5-five-800": "100/400/100/100/16/8/5/4/2/1",
    "jwd-9-5-4": "500/100/50/25/9/5/4/3/2/1",
    "tdb-9-7": "400/400/400/160/80/50/50/9/7/4/2/1/1",
    "ttb-9-5": "250/50/800/800/400/160/80/50/9/5/3/2/1/1",
    "ldw-25-15-10": "250/500/25/15/10/4/3/2/2/1",
    "aa-40-8": "250/200/40/8/8/8/3/1/1",
}


@pytest.mark.parametrize(("game", "published"), ONE_COIN_PAYS.items())
def test_one_coin_pays_are_the_published_ones(game, published):
    pays = vpa.load(game).with_coins(1).pays
    assert sorted(pays.values()) == sorted(map(int, published.split("/")))


# No short-coin pay of Aces and Eights is published. This is its table with a royal of 250.
AT_ONE_COIN = {"pays": vpa.load("a8-8-5").pays | {"royal flush": 250}}
ONE_COLUMN = "\n".join(f"{row} {pay}" for row, pay in vpa.load("a8-8-5").pays.items())


@pytest.mark.parametrize(
    "command",
    ["rtp", "show", "ev AhKhQh2c3d --game", "strategy", "compare job-9-6", "sweep --vary fh=7..8"],
)
def test_a_short_bet_whose_royal_is_not_known_is_refused(cli, command):
    cli(f"{command} a8-8-5 --coins 1").refused("not known", '--pay "royal flush=250"')


@pytest.mark.parametrize("game", ["a8-8-5", "a8 9/5", "jw-20-7-5-royal-940"])
def test_unknown_pays_cannot_be_read_in_python(game):
    with pytest.raises(vpa.VpaError, match=r"not known.*with_coins\(4\).with_pays"):
        _ = vpa.load(game, coins=4).pays


@pytest.mark.parametrize("pay", ["--coins 1 --pay royal=250", "--coins 3 --pay royal=750coins"])
def test_giving_the_royal_mends_it(cli, pay):
    assert cli(f"rtp a8-8-5 {pay} -f json").json["rtp"] == vpa.rtp(AT_ONE_COIN).rtp


def test_a_short_royal_leaves_the_largest_bet_alone():
    game = vpa.load("a8-8-5", coins=1).with_pays({"flush": 6, "royal": 250})
    assert [game.with_coins(bet).pays["royal flush"] for bet in (1, 4, 5)] == [250, 250, 800]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a8-8-5 --coins 1 --pay flush=6", "not known"),
        ("a8-8-5 --coins 1 --pay royal=2x", "not known"),
        ("a8-8-5 --coins 1 --pay 'royal in spades=2x' --pay royal=250", "not known"),
        ("a8-8-5 --coins 3 --pay royal=750", "750coins"),
        ("djw-12-9-6 --coins 1 --pay royal=250", '--pay "five wilds=PAY"'),
    ],
)
def test_other_changes_do_not_mend_it(cli, line, words):
    cli(f"rtp {line}").refused(words)


def test_a_pasted_column_and_a_saved_file_do_not_know_short_coins_either(cli):
    saved = vpa.show("a8-8-5").text
    for table in (ONE_COLUMN, saved):
        cli("rtp - --coins 1", stdin=table).refused("not known")
        mended = cli("rtp - --coins 1 --pay royal=250 -f json", stdin=table)
        assert mended.json["rtp"] == vpa.rtp(AT_ONE_COIN).rtp
    cli("rtp -", stdin=saved.replace("format = 3", "format = 2")).refused("needs format = 3")
    cli("rtp -", stdin=saved.replace("false", '"no"')).refused("line 3", "true or false")


def test_a_designers_file_is_taken_as_it_stands():
    assert vpa.load({"pays": {"royal flush": 800}}, coins=1).pays == {"royal flush": 800}


def test_a_list_gives_the_royal_in_its_pay_column(cli):
    machines = "game,coins,pay\na8-8-5,1,royal=250\n"
    [ranked] = cli("compare --file - -f json", stdin=machines).json
    assert ranked["rtp"] == vpa.rtp(AT_ONE_COIN).rtp
    cli("compare --file -", stdin=f"{machines}a8-7-5,1,\n").refused("line 3", "not known")
