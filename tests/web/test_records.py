"""What the pages keep: machines, credits, and the one file that holds them with the history."""

import sqlite3
from contextlib import closing

import pytest

from tests.web.asking import ask, fetch
from vpanalyzer.web.pages import respond
from vpanalyzer.web.records import Records
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.sitting import Move, Sitting

PLAY = {"game": "job-9-6", "level": "simple", "advice": "after", "seed": 1}
JACKS = "Royal flush 800\nStraight flush 50\nFour of a kind 25\nFull house 9\nFlush 5\nStraight 4\n"
JACKS += "Three of a kind 3\nTwo pair 2\nJacks or better 1"


@pytest.fixture
def records(tmp_path):
    return Records(tmp_path / "history.sqlite")


def mine(records, move=None, **fields):
    return ask("/machines", Seats(records), move, **fields)


def listed(content, name="list.csv"):
    return Move("add", name, content.encode() if isinstance(content, str) else content)


def test_kept_machines_are_ranked_by_money_an_hour(records):
    mine(records, "keep", game="9/6 jacks", denom="$1", casino="Dear")
    mine(records, "keep", game="8/5 jacks", denom="5c", casino="Cheap")
    text = mine(records, "keep", game="fpdw", denom="25c", casino="Best").text
    assert text.index("Best") < text.index("Cheap") < text.index("Dear")
    assert "-13.68" in text  # the published edge of 0.4561%, on 600 hands of 5.00
    assert "kept already" in mine(records, "keep", game="fpdw", denom="25c", casino="Best").text
    assert "Dear" not in mine(records, "remove 1").text


@pytest.mark.parametrize(
    ("fields", "published"),  # Wizard of Odds
    [
        ({"game": "job-9-6", "pay.5.full house": 40, "pay.5.flush": 25}, "97.2984%"),
        ({"table": JACKS}, "98.4498%"),
        ({"game": "job-9-6", "meter": 1220, "denom": "25c"}, "100.0007%"),  # a royal of 4,880
        ({"game": "job-9-6", "feature": "super-triple-play"}, "99.7477%"),
    ],
)
def test_a_machine_is_kept_as_it_was_and_compare_reads_it(records, cli, fields, published):
    shown = mine(records, "keep", **fields).figure("Return")
    assert float(shown[:-1]) == pytest.approx(float(published[:-1]), abs=1e-3)
    saved = fetch("/download/machines", records).content
    [row] = cli("compare --file - -f json", stdin=saved).json
    assert f"{row['rtp']:.4%}" == shown


def test_a_machine_that_a_list_cannot_name_is_not_kept_as_another(records):
    assert "own deck" in mine(records, "keep", game="job-9-6", wild="7").refusal["message"]
    assert records.machines() == {}


@pytest.mark.parametrize("casino", ["=SUM(A1)", 'Café "Row", <b>3</b>'])
def test_a_list_goes_out_and_comes_in_unchanged(records, tmp_path, casino):
    assert "<b>3" not in mine(records, "keep", game="nsud", denom="25c", casino=casino).html
    saved = fetch("/download/machines", records).content
    assert "\n=" not in saved
    other = Records(tmp_path / "other.sqlite")
    mine(other, listed(saved))
    assert other.machines() == records.machines()
    assert "Added 0 new machines" in mine(records, listed(saved)).summary


def test_a_list_with_a_bad_row_adds_nothing_and_no_cell_names_a_file(records, cli):
    cli("show job-9-6 -o game.toml")
    cli("strategy job-9-6 --level simple -o chart.txt")
    rows = "game,strategy\nnsud,\ngame.toml,\njob-9-6,chart.txt\njob-9-6,safest\n"
    message = mine(records, listed(rows, "trip.csv")).refusal["message"].lower()
    assert message.startswith("nothing was added: trip.csv")
    assert "line 3: no game is named" in message
    assert "line 5: " in message
    assert "line 4: the strategy here is one of" in message
    assert records.machines() == {}


def test_a_table_for_ten_coins_is_kept_at_ten(records):
    rows = (line.rpartition(" ") for line in JACKS.splitlines())
    table = "\n".join(
        " ".join([row, *(str(int(pay) * bet) for bet in range(1, 11))]) for row, _, pay in rows
    )
    # The published edge of 1.5502%, on 600 hands of 2.50.
    assert mine(records, "keep", table=table, denom="25c").figure("An hour") == "-23.25"


def test_a_new_meter_changes_that_row_alone_and_a_bad_one_nothing(records):
    mine(records, listed("game,denom,meter,Notes\njob-9-6,25c,1100,by the bar\n"))
    assert mine(records, "meter 1 %241%2C220").figure("Return").startswith("100.000")
    assert "under its base pay" in mine(records, "meter 1 12").refusal["message"]
    [machine] = records.machines().values()
    assert (machine.terms["meter"], machine.others) == ("$1,220", {"Notes": "by the bar"})


def test_an_address_changes_nothing(records):
    *_, last = respond("/machines", [("move", "keep")], sitting=Sitting(records))
    assert "no use for 'move'" in last.message
    assert not records.file.exists()


def test_credits_outlive_the_seat_and_two_tabs_lose_none(records):
    for tab in (Seats(records), Seats(records)):
        ask("/play", tab, "deal 0 0", **PLAY)
    assert ask("/play", Seats(records), **PLAY).figure("Credits") == "990"
    assert ask("/play", Seats(records), **PLAY | {"game": "job-8-5"}).figure("Credits") == "1,000"


def played(records, hands, **fields):
    seats = Seats(records)
    for deal in range(hands):
        ask("/play", seats, f"deal {deal} 0", **PLAY | fields)
        last = ask("/play", seats, f"draw {deal + 1} 0", **PLAY | fields)
    return last.figure("Credits")


def test_a_saved_file_opens_in_the_trainer_and_comes_back_once(records, tmp_path, cli):
    here = Records(tmp_path / "here.sqlite")
    played(here, 1, seed=2)
    credits = played(records, 2)
    mine(records, "keep", game="nsud")
    saved = fetch("/download/history", records).content
    (tmp_path / "saved.sqlite").write_bytes(saved)
    assert cli("train --stats --history saved.sqlite -f json").json["hands"] == 2

    first, again = (ask("/play/progress", Seats(here), listed(saved)) for _ in range(2))
    assert first.summary.startswith("Added 2 hands and 1 machine")
    assert again.summary.startswith("Added 0 hands and 0 machines")
    assert again.figure("Hands") == "3"
    assert ask("/play", Seats(here), **PLAY).figure("Credits") == credits


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("PRAGMA application_id = 7", "not vpa's"),
        ("UPDATE machines SET terms = '[1]'", "a machine cannot be '[1]'"),
        ("UPDATE credits SET credits = '1e999999999'", "credits cannot be"),
    ],
)
def test_a_damaged_file_is_named_and_adds_nothing(records, tmp_path, damage, words):
    played(records, 1)
    mine(records, "keep", game="nsud")
    with closing(sqlite3.connect(records.file, isolation_level=None)) as database:
        database.execute(damage)
    here = Records(tmp_path / "here.sqlite")
    answer = ask("/play/progress", Seats(here), listed(records.file.read_bytes(), "old.sqlite"))
    assert "'old.sqlite'" in answer.refusal["message"]
    assert words in answer.refusal["message"]
    assert here.answers() == []
