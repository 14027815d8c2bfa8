"""A player's list of machines, ranked by money."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

import vpanalyzer as vpa

LIST = """casino,game,denom,lines,coins,cashback,meter,pay,strategy,speed
=North,9/6 jacks,1,,,1 per 500,,,,
South,8/5 jacks,25c,,,,2310.50,,,900
East,nsud,0.25,3,,0.1% x3,,,,
West,8/5 bonus,2,,1,,,flush=6,job-9-6,
"""
ALONE = {
    "=North": "job-9-6 --denom 1 --cashback 0.2",
    "South": "job-8-5 --denom 0.25 --meter royal=2310.50 --cashback 0.05",
    "East": "nsud --denom 0.25 --lines 3 --cashback 0.3",
    "West": "bp-8-5 --denom 2 --coins 1 --pay flush=6 --strategy job-9-6 --cashback 0.05",
}


@pytest.mark.parametrize("asked", ["--hours 0.5 --bankroll 100", "--hours 0.5 --ruin 10"])
def test_each_row_is_rtp_and_risk_run_alone(cli, asked):
    rows = cli(f"compare --file - --cashback 0.05 {asked} -f json", stdin=LIST).json
    assert sorted(row["casino"] for row in rows) == sorted(ALONE)
    assert [row["per_hour"] for row in rows] == sorted((r["per_hour"] for r in rows), reverse=True)
    for row in rows:
        line = ALONE[row["casino"]]
        rtp = cli(f"rtp {line} -f json").json
        risk = cli(f"risk {line} {asked} --speed {row['speed']} -f json").json
        assert (row["rtp_exact"], row["variance"]) == (rtp["rtp_exact"], rtp["variance"])
        for key in ("bet", "per_hour", "mean_result", "chance_ahead", "bankroll", "risk_of_ruin"):
            assert row[key] == pytest.approx(risk[key]), key
        assert row["coin_in_per_hour"] == row["bet"] * (900 if row["casino"] == "South" else 600)


def test_games_on_the_command_line_take_the_same_options(cli):
    ahead, behind = cli("compare job-9-6 fpdw --denom 25c --ruin 5 -f json").json
    assert ahead["bankroll"] == vpa.risk("fpdw", denom=0.25, ruin=0.05).bankroll
    assert (behind.get("bankroll"), behind["risk_of_ruin"]) == (None, 1)
    assert "per_hour" not in cli("compare job-9-6 fpdw -f json").json[0]


def test_other_columns_stay_text(cli):
    rows = list(csv.DictReader(io.StringIO(cli("compare --file - -f csv", stdin=LIST).out)))
    assert {row["casino"] for row in rows} == {"'=North", "South", "East", "West"}
    row = cli("compare --file - -f json", stdin="game,rtp,bank\nfpdw,good,007").json[0]
    assert (row["your rtp"], row["bank"], row["rtp"] > 1) == ("good", "007", True)


@pytest.mark.parametrize(
    "text",
    [
        "My machines\n\nGame;Denomination;Cash back;Casino\n\n9/6 Jacks;0,25;0,200 %;North\n;;;\n",
        "CASINO\tGAME\tDENOM\tCASHBACK (%)\r\nNorth\tjob-9-6\t$0.25\t0.2\r\n",
    ],
)
def test_a_list_as_people_save_it(cli, text):
    (row,) = cli("compare --file - -f json", stdin=text.encode("utf-16")).json
    assert (row["bet"], round(row["rtp"], 6), "North" in row.values()) == (1.25, 0.997439, True)


def test_a_survey_has_the_pays_beside_the_game(cli):
    survey = "Game,Paytable,Progressive\nJacks or Better,9/6,none\nNSUD,,\nBonus Poker,7-5,\n"
    ranked = cli("compare --file - -f json", stdin=survey).json
    assert [each["game"] for each in ranked] == ["nsud", "job-9-6", "bp-7-5"]
    for pays in ("09/06/2026", "9/6/26", "6-Sep", "8/5 bonus"):
        cli("compare --file -", stdin=f"Game,Paytable\nJacks,{pays}\n").refused("and its pays")


def test_a_workbook_keeps_its_percentages(cli):
    book = openpyxl.Workbook()
    book.active.append(["Game", "Denom", "Cashback", "Lines"])
    book.active.append(["9/6 Jacks", 0.25, 0.002, 3])
    book.active["C2"].number_format = "0.0%"
    book.save("machines.xlsx")
    (row,) = vpa.compare(file=Path("machines.xlsx"))
    assert (row.bet, round(row.rtp, 6)) == (3.75, 0.997439)


def test_every_bad_row_is_named_in_one_error(cli):
    text = "game,denom,lines,meter\nnonesuch,1\nfpdw,1\nfpdw,dear\nfpdw,1,101\nfpdw,,,1500\n,1\n"
    done = cli("compare --file -", stdin=text)
    done.refused("line 2", "nonesuch", "line 4", "dear", "line 5", "line 6", "denom", "line 7")
    assert "line 3" not in done.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("casino,denom\nNorth,1", "headed 'game'"),
        ("game,Cash back (per $1000)\nfpdw,2", "unit that vpa does not apply"),
        ("game,Denom ¢\nfpdw,25", "unit that vpa does not apply"),
        ("game;speed\nfpdw;1.000", "'1.000' is unclear"),
        ("game;cashback\nfpdw;1 per 1.000", "'1.000' is unclear"),
        ("game,Type\nddb-9-6,Ultimate X", "column headed 'feature'"),
        ("game,Variant\nddb-9-6,Five Play", "column headed 'lines'"),
        ("game,cashback\nfpdw,0.003", "a share or a percentage"),
        ("game\n", "from 1 to 1,000"),
        ("game,denom,Denomination\nfpdw,1,2", "two columns"),
        ("game,meter\nfpdw,2,310.50", "more cells than the header"),
        pytest.param("game\n" + "fpdw\n" * 1001, "has more", id="too long"),
        ('game,note\nfpdw,"loose\nnsud,tight', "line 2: a quote opens"),
    ],
)
def test_a_list_that_cannot_be_read(cli, text, words):
    cli("compare --file -", stdin=text).refused(words)


@pytest.mark.parametrize(
    ("headings", "cell", "alone"),
    [
        ("royal meter|Current Jackpot|Progressive ($)|Meter (RF)", "2400", "--meter royal=2400"),
        ("4 of a kind meter|Jackpot for quads", "40", "--meter quads=40"),
        ("number of lines|# Lines|No. of plays|numLines", "3", "--lines 3"),
        ("Flush pays|flush_pay", "6", "--pay flush=6"),
        ("Cash-back rate|CB %", "0.5", "--cashback 0.5"),
        ("Hands/hr|hands per hour", "900", "--speed 900"),
        ("Coins played|Max coins", "6", "--coins 6"),
    ],
)
def test_a_heading_that_names_a_term_is_used(cli, headings, cell, alone):
    expected = cli(f"compare job-8-5 --denom 25c {alone} -f json").json
    for heading in headings.split("|"):
        text = f"game,coin size,{heading}\njob-8-5,25c,{cell}"
        assert cli("compare --file - -f json", stdin=text).json == expected, heading


def test_several_meters_and_a_tax_have_columns_of_their_own(cli):
    text = "game,denom,jackpot,quads meter,hand pay,tax\njob-8-5,25c,2400,50,2000,24"
    alone = "job-8-5 --denom 25c --meter royal=2400 --meter quads=50 --handpay 2000 --tax 24"
    listed = cli("compare --file - -f json", stdin=text).json
    assert listed == cli(f"compare {alone} -f json").json


@pytest.mark.parametrize(
    ("heading", "mend"),
    [
        ("cashbak", "Did you mean 'cashback'"),
        ("Royal", "'royal meter' for money, or 'royal pay'"),
        ("meter rate", "headed 'meter'"),
        ("Ultimate X", "headed 'feature'"),
        ("meter reset", "headed 'meter'"),
        ("royal meter in coins", "headed 'meter'"),
        ("Max bet", "headed 'denom'"),
        ("points multiplier", "headed 'cashback'"),
        ("hands", "headed 'lines'"),
        ("bankroll", "options"),
    ],
)
def test_a_heading_that_may_be_a_term_is_refused(cli, heading, mend):
    cli("compare --file -", stdin=f"game,{heading}\nfpdw,2").refused(heading, mend)
    (row,) = cli("compare --file - -f json", stdin=f"game,{heading} note\nfpdw,2").json
    assert row[f"{heading} note"] == "2"


def test_a_feature_and_its_settings_belong_to_their_row(cli):
    text = 'game,feature,free ride\njob-9-6,multi-strike,"8,7,6"\njob-8-5,none,\njob-9-5,,'
    rows = cli("compare --file - --feature hot-roll -f json", stdin=text).json
    features = {row["game"]: row.get("feature") for row in rows}
    assert features == {"job-9-6": "multi-strike", "job-8-5": None, "job-9-5": "hot-roll"}
    alone = vpa.rtp("job-9-6", feature="multi-strike", free_ride="8%,7%,6%")
    assert alone.rtp in [row["rtp"] for row in rows]


def test_a_trip_that_is_worth_less_than_its_hours_says_why():
    ranking = vpa.compare(["job-9-6", "ultimate x 9/6 ddb"], hours=0.02, denom=1, seed=1)
    short = [row.game for row in ranking if row.mean_result < 0.02 * row.per_hour - 1]
    assert short == ["ddb-9-6-ultimate-x"]
    [note] = [note for note in ranking.notes if "less than its hours" in note]
    assert note.endswith(f"({short[0]})")


def test_rows_of_one_game_need_not_stand_together(cli):
    text = "seat,game,coins\n1,job-9-6,6\n2,bp-8-5,7\n3,job-9-6,6\n4,bp-8-5,7"
    done = cli("compare --file - -f json", stdin=text)
    # Jacks returns 99.54% and Bonus 99.17% (Wizard of Odds); equal rows keep their order.
    assert [row["seat"] for row in done.json] == ["1", "3", "2", "4"]
    places = [done.err.index(f"(line {line})") for line in (2, 3, 4, 5)]
    assert places == sorted(places)


def test_a_cell_may_have_a_change_on_each_line(cli):
    text = 'game,pay\njob-9-6,"full house=8\nflush=5"\n'
    (row,) = cli("compare --file - -f json", stdin=text).json
    assert row["rtp"] == pytest.approx(0.972984, abs=1e-6)  # Wizard of Odds, 8/5 Jacks


@pytest.fixture
def two_stakes(tmp_path):
    """The better game is at the higher stake, and so costs more an hour."""
    machines = tmp_path / "stakes.csv"
    machines.write_text("game,denom\njob-8-5,25c\njob-9-6,5\n")
    return machines


@pytest.mark.parametrize(
    ("length", "best"),
    [({"hands": 200}, "job-8-5"), ({"hours": 0.5}, "job-8-5"), ({"coin_in": 500}, "job-9-6")],
)
def test_a_trip_is_that_of_risk_and_sets_the_order(two_stakes, length, best):
    ranking = vpa.compare(file=two_stakes, **length)
    assert ranking[0].game == best
    for machine in ranking:
        trip = vpa.risk(machine.game, denom=machine.denom, **length)
        assert (machine.hands, machine.mean_result) == (trip.hands, trip.mean_result)
        assert machine.percentile_5 == trip.records()[0]["percentile_5"]


def test_going_broke_early_does_not_win_a_coin_in(tmp_path):
    machines = tmp_path / "machines.csv"
    machines.write_text("game,denom\njob-8-5,5\njob-9-5,25c\n")
    best, worst = vpa.compare(file=machines, coin_in=20_000, bankroll=100)
    assert (best.game, worst.game) == ("job-9-5", "job-8-5")
    assert best.mean_result < worst.mean_result


@pytest.mark.parametrize(
    ("length", "words"),
    [("--hands 5 --hours 1", "not both"), ("--coin-in 5 --hands 1", "drop"), ("--coin-in x", "x")],
)
def test_a_trip_has_one_length(cli, length, words):
    cli(f"compare job-9-6 {length}").refused(words)
