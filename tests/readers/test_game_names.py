"""GAME as people type it, and the catalog behind it."""

from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

import vpanalyzer as vpa
from tests.common import PUBLISHED, twin_of
from vpanalyzer.readers import catalog

CATALOG = vpa.games()


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("9/6 Jacks or Better video poker", "job-9-6"),
        ("NSU deuces", "nsud"),
        ("9/6 JoB", "job-9-6"),
        ("jacks or better 8-5", "job-8-5"),
        ("JOB_9_5", "job-9-5"),
        ("Raphaël", "raphael-9-6"),
        ("chapter", "chapter-9-5"),
        ("FPDW", "fpdw"),
        ("nsu", "nsud"),
        ("Airport Deuces", "dw-25-15-9-4-4-3"),
        ("deuces 25/16/10/4/4", "nsud"),
        ("deuces 16-10-4-4-3", "nsud"),
        ("10/7 DB", "db-10-7-5"),
        ("9/7/5 double bonus", "db-9-7-5"),
        ("9 / 6 DDB", "ddb-9-6"),
        ("BP 1-2-3-4-5-8-25-40-80-50-800", "bp-8-5"),
        ("ddb 1-1-3-4-6-9-50-80-160-160-400-50-800", "ddb-9-6"),
        ("tdb 1-1-2-4-6-9-50-80-160-400-800-50-800", "tdb-9-6"),
        ("DW 1-2-2-3-5-9-15-25-200-800", "fpdw"),
        ("JW 1-1-2-3-5-7-20-50-100-200-800", "jw-20-7-5"),
        ("9/6 Bdlx", "bpd-9-6"),
        ("A+8 8/5", "a8-8-5"),
        ("8/5 A&F", "af-8-5"),
        ("JW2 10/6", "jw2-10-6"),
        ("10/6 jw2", "jw2-10-6"),
        ("OEJ 180/80", "oej-180-80-50"),
    ],
)
def test_names(typed, id):
    game = vpa.load(typed)
    assert (game.id, game.notes) == (id, ())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("job 9/6 99.54%", ["percentage"]),
        ("9/6", ["family"]),
        ("job 1-2-3-4-6-9-25-50", ["9"]),
        ("duces wild", ["deuces"]),
        ("deuces 25/15/9", ["fpdw", "dw-25-15-9-4-4-3"]),
        ("deuces 99/98", ["--pay"]),
        ("Double Bonus", ["db-10-7-5", "db-9-7-5"]),
    ],
)
def test_bad_names(cli, typed, words):
    cli(f"rtp {typed}").refused(*words)


def test_a_shorthand_outside_the_catalog_keeps_the_usual_pays():
    game = vpa.load("7/6 JoB")
    assert game.pays == {**PUBLISHED[0]["pays"], "full house": 7}
    assert game.with_coins(1).pays["royal flush"] == 250


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("job 5-10-15-20-30-45-125-250-4000", "divide every pay by 5"),
        ("job 1-2-3-4-6-9-25-50-4000", "write 800"),
        ("8/8 aa", "lower hand"),
        ("bp 1-2-3-4-5-8-25-40-50-80-800", "bp-8-5"),
        ("job 800-50-25-9-6-4-3-2-1", "job-9-6"),
        ("9/5 db", "db-9-5-4"),
        ("6/9 job", "lower hand"),
    ],
)
def test_a_likely_slip_gets_a_warning(typed, word):
    (note,) = vpa.load(typed).notes
    assert note.startswith("Warning")
    assert word in note


def test_the_catalog_holds_every_published_table():
    games = [(entry.family, vpa.load(entry.id)) for entry in CATALOG]
    assert len({entry.family for entry in CATALOG}) == 34
    for table in PUBLISHED:
        wanted = (table["family"], table["pays"], tuple(table["wild"]), table["jokers"])
        assert wanted in [(family, g.pays, g.wild, g.jokers) for family, g in games]


def test_every_name_in_the_catalog_leads_to_its_own_table():
    for family, table in catalog.tables():
        for name in (table.id, table.id.upper(), table.name, *table.aliases):
            assert vpa.load(name).id == table.id
        for name in (family.id, family.name, *family.aliases):
            dashes = "-".join(map(str, reversed(table.pays)))
            assert vpa.load(f"{name} {dashes}") == family.paytable(table)


def test_unknown_short_coin_pays_are_said_to_be(cli):
    assert "not known" in cli("rtp tdb-9-7 --coins 1").err
    assert cli("rtp ddb-9-6 --coins 1").err == ""


@given(
    st.text() | st.from_regex(r"[\d./ -]{0,9}(job|dw|jw2|a\+8)[\d.,/ ²٣-]{0,30}", fullmatch=True)
)
def test_any_name_is_found_or_refused(text):
    with suppress(vpa.VpaError):
        assert vpa.load(f"{text} ").pays


def test_games_filters_by_every_word(cli):
    assert [game["id"] for game in cli("games loose deuces -f json").json] == [
        "ldw-25-15-10",
        "ldw-25-15-8",
        "ldw-25-12-8",
        "ldw-25-17-10",
        "ldw-25-12-9",
    ]
    cli("games duces").refused("deuces")


def test_compare_sorts_by_return(cli):
    games = cli("compare job-8-5 fpdw '9/6 JoB' -f json").json
    assert [game["game"] for game in games] == ["fpdw", "job-9-6", "job-8-5"]
    cli("compare").refused("game")


def test_compare_all_covers_the_catalog():
    assert {game.game for game in vpa.compare(all=True)} == {entry.id for entry in CATALOG}


@pytest.mark.parametrize("game", ["ddb-9-6", "sbdw-15-10-4", "djw-12-9-6", "oej-200-75-50"])
def test_each_example_hand_is_paid_by_its_row(game):
    slow = twin_of(game)
    for row in vpa.show(game, rows=True).rows:
        assert slow.row(row.example) == row.row


@pytest.mark.parametrize(
    ("game", "pay", "hand", "row"),
    [
        ("job-9-6", "four 7s=50", "7s 7h 7d 7c 2c", "four sevens"),
        ("fpdw", "natural four 8s=25", "8s 8h 8d 8c 2c", "natural four eights"),
        ("fpdw", "natural four 8s=25", "8s 8h 8d 3c 2c", "four of a kind"),
        ("fpdw", "royal flush in spades=2000", "As Ks Qs Js Ts", "royal flush in spades"),
        ("fpdw", "royal flush in spades=2000", "As Ks Qs Js 2s", "wild royal flush"),
    ],
)
def test_promotions(cli, game, pay, hand, row):
    assert cli(f"ev {hand} -g {game} -f json --pay", pay).json["dealt_row"] == row


def test_no_id_takes_over_a_shorthand_for_other_pays():
    for family, table in catalog.tables():
        numbers = table.id.removeprefix(f"{family.id}-").split("-")
        lengths = [len(rows) for rows in family.shorthands]
        if all(map(str.isdigit, numbers)) and len(numbers) in lengths:
            assert vpa.load(f"{'/'.join(numbers)} {family.id}").id == table.id
