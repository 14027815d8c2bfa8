"""Logs as people type them."""

from datetime import date, datetime, time

import openpyxl
import pytest

import vpanalyzer as vpa


@pytest.fixture
def log(tmp_path):
    def run(*lines, **options):
        (tmp_path / "log.csv").write_text("\n".join(lines), encoding="utf-8")
        return vpa.log(tmp_path / "log.csv", **{"game": "job-9-6"} | options)

    return run


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        (1200.5, ["$1,200.50", "1.200,50 €", "1 200,5", "+1'200.50", "USD 1200.5", "won 1200.50"]),
        (-40, ["(40)", "($40.00)", "-$40", "$-40", "−40", "– 40", "40-", "lost $40", "'-40"]),
        (0, ["0", "even", "$ -"]),
    ],
)
def test_money(log, amount, spellings):
    for text in spellings:
        assert log("hands\tresult", f"100\t{text}").result == amount, text


@pytest.mark.parametrize(
    "lines",
    [
        ["Hands played,Win/Loss ($)", '"1,200",-150'],
        ["Total coin in;+/-", "6.000;-150,00"],
        ["Hours,Buy-in,Cash-out", "2:00,200,50"],
        ["Hours,Buy-in,Rebuy,Cash-out,Hand pays", "2,100,100,50,1"],
        ["Hours,Speed,Won,Lost", "1h 30m,800,,150"],
        ["Coin-in,Coin-out,Hours,Net,Running total,Free play", "6k,5850,3,-150,900,$20"],
        [
            "Trip date,Hands,Outcome,Tier credits,Tax withheld,Cash back earned",
            "46095,1200,-150,6,0,9",
        ],
        ["hands,sessions,result", "400,3,-150"],
        ["My 2026", "", "date,hands,result", ",,", "Mar 14,1200,-150", "Total,1200,-150"],
    ],
)
def test_one_session_in_many_shapes(log, lines):
    result = log(*lines)
    assert (result.hands, result.coin_in, result.result) == (1200, 6000, -150)


def test_a_machine_is_the_game_where_nothing_else_is(log):
    lines = "Machine,Denom,Hands,Result", "nsud,Quarters,100,0", "nsud,pennies,100,0"
    assert log(*lines, game=None).coin_in == 130
    assert log("Machine,Game,Hands,Result", "A12,nsud,100,0", game=None).coin_in == 500
    with pytest.raises(vpa.VpaError, match="no column is headed 'game'"):
        log("hands,result", "100,0", game=None)


def plotted_order(result):
    return result.plot().axes[0].lines[-1].get_ydata().tolist()[1:]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "3/14/26", "14.03.2026", "Sat, Mar 14, 2026", "14th of March 2026"),
        *("14-Mar-26", "2026-03-14T21:30:00", "3/14/2026 9:30 PM", "20260314", "46095"),
    ],
)
def test_dates(log, text):
    assert [year.year for year in log("date;hands;result", f"{text};9;5").years] == [2026]


def test_the_order_of_a_date_is_settled_by_another_or_by_an_option(log):
    rows = "date,hands,result", "3/4/26,9,1", "2026-03-20,9,2"
    assert plotted_order(log(*rows, "5/13/26,9,4")) == [1, 3, 7]
    assert plotted_order(log(*rows, date_order="dmy")) == [2, 3]


def test_dates_under_another_heading_part_the_years(log):
    years = log("Trip,hands,result", "12/30/25,9,1", "1/2/26,9,2").years
    assert [each.year for each in years] == [2025, 2026]


def test_a_date_with_no_year(log):
    years = log("year,date,hands,result", "2024,Dec 28,9,1", "2025,,9,2", "2026,3/14,9,2").years
    assert [each.year for each in years] == [2024, 2025, 2026]
    assert log("date,hands,result", "2026-03-01,9,1", "Mar 14,9,2").years[0].wins == 3
    assert (
        log("date,hands,result", "Mar 14,9,2", "Jan 2,9,2", ",9,", year=2024).years[-1].year == 2024
    )


def test_a_workbook_with_dates_and_times(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Game", "Denom", "Hours", "Result"])
    book.active.append([date(2025, 3, 4), "9/6 jacks", 0.25, time(1, 30), -12.125])
    book.active.append([datetime(2026, 3, 4, 21), "9/6 jacks", 1, 2, 300])
    book.create_sheet().append(["Other things"])
    book.save(tmp_path / "log.xlsx")
    result = vpa.log(tmp_path / "log.xlsx")
    assert result.coin_in == 900 * 1.25 + 1200 * 5
    assert [(each.year, each.wins, each.losses) for each in result.years] == [
        (2025, 0, 12.125),
        (2026, 300, 0),
    ]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["date,hands,result", "3/4/26,9,1"], "line 2.*4 March or 3 April; add date_order='mdy'"),
        (["date,hands,result", "3/4/26,9,1", "3/14/26,9,1", "14/3/26,9,1"], "line 2.*could be"),
        (["date,hands,result", "2/30/26,9,1"], "line 2: cannot read the date"),
        (["date,hands,result", "Dec 28,9,1", "Jan 3 2026,9,1"], "line 2.*has no year"),
        (["date,hands,result", "2026-01-03,9,1", ",9,1"], "line 3: the date is missing"),
        (["hands,result", "900,1.200"], "line 2.*unclear"),
        (["hands,result", "9,ouch", "9,-"], "(?s)line 2.*ouch.*line 3"),
        (["hands,result", "9,$5", "9,€5"], "one currency"),
        (["hands,result", ",5"], "line 2: the coin-in, the hands or the hours"),
        (["hands,result", "9,-50"], "more than the whole coin-in"),
        (["hands,coin-in,result", "1000,1250,0"], "make a coin-in of 5,000, not 1,250"),
        (["hands,buy-in,cash-out", "90,100,"], "from 'buy-in' alone"),
        (["hands,in,rebuys,out", "900,100,2,150"], "may be a count"),
        (["hands,in,out,W-2G", "900,500,100,4000"], "'4000' under 'W-2G' may be part"),
        (["hands,in,out,Hand pay", "900,500,100,4000"], "may be part of the result"),
        (["hands,in,out,Buy-in 2", "900,50,10,40"], "under 'Buy-in 2' may be part"),
        (["hands,Starting bankroll,Ending bankroll", "900,500,450"], "may be part of the result"),
        (["hands,result,type", "900,5,Ten Play"], "column headed 'lines'"),
        (["hands,buy-in,cash-out,result", "90,100,60,40"], "the result is 40, but.* is -40"),
        (["denom,hands,result", "25c,9,0", ",9,0"], "line 3: the denom is missing"),
        (["hands,result (credits)", "9,5"], "has a unit"),
        (["hands,result,royals", "9,5,4000"], "line 2: the count under 'royals'"),
        (["hands,result,bet", "9,5,1.25"], "column headed 'denom'"),
        (["hands,result,cash back", "9,5,12.50"], "'12.50' looks like money"),
        (["game,result", "job-9-6,5"], "no column is headed 'coin-in'"),
        (["hands,sessions,result", "9,2,5"], "line 2: one result for several sessions"),
    ],
)
def test_what_is_unclear_is_named(log, lines, words):
    with pytest.raises(vpa.VpaError, match=words):
        log(*lines, income_tax=0.2)
