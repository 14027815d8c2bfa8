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
        ("jw2 1-2-5-6-10-20-50-50-100-1000", "jw2-10-6"),
        ("jw20/7/5", "jw-20-7-5"),
        ("Colorado Deuces", "dw-25-16-13-4-3-2"),
        ("APDW", "dw-25-15-11-4-4-3"),
        ("KBJW 20/7/5", "jw-20-7-5"),
        ("full pay KBJW", "jw-20-7-5"),
        ("Deuces Wild (NSUD)", "nsud"),
        ("Deuces Wild, full pay", "fpdw"),
        ("9/6 Jacks or Better (full pay)", "job-9-6"),
        ("Illinois Deuces 15/9/4/4/3", "dw-25-15-9-4-4-3"),
        ("Joker Poker 20/7/5 Kings or Better", "jw-20-7-5"),
        ("Joker Wild (2 pair) 10/6", "jw2-10-6"),
        ("9/6 Royal Aces Bonus Poker", "ra-9-6"),
        ("9/6 Jacks or Better Draw Poker", "job-9-6"),
        ("9/5 double joker", "jwd-9-5-4"),
        ("9/5 TB+", "tbp-9-5"),
        ("6/5 10s or better", "tob-6-5"),
        ("loose deuces 17/10", "ldw-25-17-10"),
        ("Game King Bonus Poker 7/5", "bp-7-5"),
        ("bonus poker full house 7 flush 5", "bp-7-5"),
        ("7/5 Bonus Poker JoB", "bp-7-5"),
        ("7/5 SAB", "sa-7-5"),
        ("full pay Super Aces", "sa-8-5"),
        ("All American, full pay", "aa-40-8"),
        ("full pay 9/6 ddb", "ddb-9-6"),
        ("DWBP 13/4/3/3", "bdw-13-4-3-3"),
        ("PE", "pick-em"),
        ("JoB96", "job-9-6"),
        ("DB1075", "db-10-7-5"),
        ("Nine-six Jacks or Better", "job-9-6"),
        ("twenty/seven/five kings or better", "jw-20-7-5"),
        ("eight five aces and faces", "af-8-5"),
        ("five aces nine-six ddb", "faddb-9-6"),
        ("bonus poker full house seven flush five", "bp-7-5"),
        ("9/6 JoB 1-2-3-4-6-9-25-50-800", "job-9-6"),
        ("DW44 1-2-3-4-4-9-15-25-200-800", "dw-25-15-9-4-4-3"),
        ("Deuces Wild 44 25/15/9", "dw-25-15-9-4-4-3"),
        ("8/5 jacks with 35 quads", "job-8-5-quads-35"),
        ("18/7/5 joker royal 940", "jw-18-7-5-royal-940"),
    ],
)
def test_names(typed, id):
    game = vpa.load(typed)
    assert (game.id, game.notes) == (id, ())


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("job 9/5 99.54%", ["99.54%", "98.4498%"]),
        ("stp 9/6 jacks 98.82%", ["98.82%", "99.8204%"]),
        ("95.55% DW44", ["fits several"]),
        ("95% jacks", ["name one"]),
        ("6/9 jacks 99.54%", ["pays more than"]),
        ("96 jacks", ["has 96"]),
        ("DDB98", ["has 98"]),
        ("twenty five play 9/6 jacks --lines 5", ["25 lines"]),
        ("8/5 JoB 1-2-3-4-6-9-25-50-800", ["8/5", "full house 9"]),
        ("jacks 45/30 royal 1250", ["one coin or for five"]),
        ("9/6 db", ["db-9-6-5", "db-9-6-4"]),
        ("sbdw 10/8", ["sbdw-10-8-4", "sbdw-25-160-10-8"]),
        ("8/6 db", ["what straight pays"]),
        ("deuces 15/10/4/4/3", ["what wild royal flush pays"]),
        ("17/7/5 joker", ["royal", "jw-17-7-5-royal-940"]),
        ("20/6/5 joker poker", ["jw 20/6/5", "jwa-20-6-5"]),
        ("full pay ddb", ["ddb-10-6", "ddb-9-6"]),
        ("jacks royal 940", ["what full house pays"]),
        ("9/6 jacks full house 8", ["full house 8", "full house 9"]),
        ("8/5 bonus quads 35", ["no row four of a kind"]),
        ("DW44 1-2-2-3-5-9-15-25-200-800", ["four of a kind 4", "four of a kind 5"]),
        ("deuces 16/10 JoB", ["no game"]),
        ("ddb 1-1-3-4-6-8-50-50-80-160-160-400-800", ["pays more than"]),
        ("job 1-2-3-4-9-6-25-50-800", ["flush pays more than full house"]),
        ("job 1-2-3-4-6-9-25-50-6000", ["write 1200"]),
        ("job 2-3-4-5-6-9-25-50-800", ["real machines return"]),
        ("pick-em 1-2-3-4-6-7-25-50-800", ["far from"]),
        ("triple play 9/6 jacks --lines 5", ["3 lines"]),
        ("ddb 1-1-2-4-7-9-50-80-160-400-800-50-800", ["tdb-9-7"]),
        ("ddb 4000/250/4000/2000/800/400/250/45/35/20/10/5/5", ["tdb-9-7"]),
        ("ddb 1-1-2-4-7-9-50-80-160-400-800-50-4000", ["tdb-9-7"]),
        ("jacks 1-1-3-4-6-9-50-80-160-160-400-50-800", ["ddb-9-6"]),
        ("9/5 white hot aces straight flush 100", ["tbp-9-5"]),
        ("loose deuces 1-2-2-3-5-9-15-25-200-800", ["fpdw"]),
        ("9/6", ["family"]),
        ("job 1-2-3-4-6-9-25-50", ["9"]),
        ("duces wild", ["deuces"]),
        ("deuces 25/15/9", ["fpdw", "dw-25-15-9-4-4-3"]),
        ("deuces 99/98", ["--pay"]),
        ("Double Bonus", ["db-10-7-5", "db-9-7-5"]),
        ("KBJW", ["jw-20-7-5"]),
        ("7/5 joker", ["jw-20-7-5", "jw-15-7-5"]),
        ("7/5 joker poker", ["jw-20-7-5", "jw-15-7-5"]),
        ("10/7 triple bonus", ["tb-10-7-5", "tb-10-7-4"]),
        ("8/8/8 all american", ["aa-40-8", "aa-25-8"]),
        ("8/5/40 jacks", ["straight flush 40", "four of a kind 40"]),
        ("11/6 jw", ["full house 11", "four of a kind 11"]),
        ("6/9 job", ["flush pays more than full house"]),
        ("deuces 25/15/8", ["every row"]),
        ("jacks 9/5 99.54", ["stated return"]),
        ("jacks 9/6 $5", ["$"]),
        ("9/6 jacks progressive", ["'progressive'"]),
        ("full pay 8/5 jacks", ["job-9-6", "8/5"]),
        ("ddb 800/400/160/160/80/50/50/8/6/4/3/1/1", ["top down"]),
    ],
)
def test_bad_names(cli, typed, words):
    cli(f"rtp {typed}").refused(*words)


@pytest.mark.parametrize(
    ("typed", "percent"),
    # From a separate exact solver, which also reproduces the published tables.
    [
        ("double joker 8/5", 98.100548),
        ("DB 8/5", 94.189708),
        ("9/6/90 jacks", 99.996249),
        ("jacks 800/50/25/8/6/4/3/2/1", 98.392685),
        ("white hot aces poker 8/5", 98.495166),
        ("35/8/5 job", 99.661345),
        ("colorado deuces", 96.765051),
        ("apdw", 99.956879),
        ("dw 25/16/10/4/3/2", 95.136287),
    ],
)
def test_a_name_gives_its_machines_return(typed, percent):
    assert 100 * vpa.rtp(typed).rtp == pytest.approx(percent, abs=1e-6)


def test_triple_bonus_as_videopoker_com_gives_it():
    assert 100 * vpa.rtp("triple bonus 11/7").rtp == pytest.approx(99.59, abs=0.01)


@pytest.mark.parametrize(
    ("typed", "same_as", "words"),
    [
        ("9/5 db", "db-9-5-4", "straight 4"),
        ("7/5 db", "db 1-1-3-4-5-7-50-80-160-50-800", "db-8-5-4"),
        ("10/8 bonus", "bp-10-8-5", "two pair 1"),
        ("8/5/35 job", "job-8-5-quads-35", "four of a kind 35"),
        ("940/9/6 jacks", "job-9-6-royal-940", "royal flush 940"),
        ("10/7/80 db", "db-10-7-5-sf-80", "straight flush 80"),
        ("20/7 joker", "jw-20-7-5", "four of a kind 20"),
        ("10/6 joker poker", "jw2-10-6", "two pair"),
        ("20/8/6 joker wild", "jwa-20-8-6", "aces"),
        ("double deuces 16/13", "ddw 1-2-2-3-4-13-16-25-400-800", "five of a kind 16"),
        ("jacks 4000/250/125/45/30/20/15/10/5", "job-9-6", "a bet of 5"),
        ("ddb 800/400/160/160/80/50/50/9/6/4/3/1/1", "ddb-9-6", "another order"),
        ("bp 1-2-3-4-5-8-25-40-50-80-800", "bp-8-5", "another order"),
        ("job 800-50-25-9-6-4-3-2-1", "job-9-6", "top down"),
        ("job 5-10-15-20-30-45-125-250-4000", "job-9-6", "a bet of 5"),
        ("pick-em 10-15-25-55-75-90-600-1199-6000", "pick-em", "a bet of 5"),
        ("job 1-2-3-4-6-9-25-50-4000", "job-9-6", "800 a coin"),
        ("ddb 45/25", "ddb-9-5", "five coins"),
        ("Dbl Dbl Bonus 45/25", "ddb-9-5", "five coins"),
        ("Bonus Dlx 40/25", "bpd-8-5", "five coins"),
        ("deuces 125/80/50/20/20/15", "nsud", "five coins"),
        ("bonus, full house pays 35 and flush pays 25", "bp-7-5", "five coins"),
        ("9/6/4700 jacks", "job-9-6-royal-940", "940 a coin"),
        ("9/6/100 jacks", "job 1-2-3-4-6-9-25-100-800", "straight flush 100"),
        ("8/6 db straight 4", "db 1-1-3-4-6-8-50-80-160-50-800", "flush 6"),
        ("17/7/5 joker royal 4000", "jw 1-1-2-3-5-7-17-50-100-200-800", "800 a coin"),
        ("deuces 15/10/4/4/3 WR 20", "dw 1-2-3-4-4-10-15-20-200-800", "five of a kind 15"),
        ("job 9/6 99.54%", "job-9-6", "agree"),
        ("99.73% DW44", "nsud", "agree"),
        ("99.17% bonus poker", "bp-8-5", "agree"),
        ("8/6 af", "af 1-2-3-4-6-8-25-40-80-50-800", "full house 8"),
    ],
)
def test_a_reading_that_is_not_obvious_is_explained(typed, same_as, words):
    game = vpa.load(typed)
    assert game.pays == vpa.load(same_as).pays
    assert words in " ".join(game.notes)


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("deuces", "ldw-25-15-10"),
        ("deuces wild", "bdw-9-4-4-3"),
        ("joker poker", "jwa-20-8-6"),
        ("joker poker", "jw2-10-6"),
    ],
)
def test_a_loose_name_takes_the_table_whose_pays_it_has(name, id):
    pays = next(family.dash_string(t) for family, t in catalog.tables() if t.id == id).split()[1]
    game = vpa.load(f"{name} {pays}")
    assert game.id == id
    assert id in game.notes[0]


@pytest.mark.parametrize(
    ("typed", "meant", "not_meant"),
    [
        ("duces wild", "nsud", "job-9-6"),
        ("8/5 jaks", "job-8-5", "job-9-6"),
        ("fpwd", "fpdw", "nsud"),
    ],
)
def test_the_games_that_an_unknown_name_may_mean_are_its_choices(typed, meant, not_meant):
    with pytest.raises(vpa.VpaError, match="Did you mean") as error:
        vpa.load(typed)
    assert meant in error.value.choices
    assert not_meant not in error.value.choices


def test_a_shorthand_outside_the_catalog_keeps_the_usual_pays():
    game = vpa.load("7/6 JoB")
    assert game.pays == {**PUBLISHED[0]["pays"], "full house": 7}
    assert game.with_coins(1).pays["royal flush"] == 250


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("triple play 9/6 jacks", "job-9-6 --lines 3"),
        ("9/6 jacks 100-play", "job-9-6 --lines 100"),
        ("five play ultimate x 9/6 ddb", "ddb-9-6 --feature ultimate-x --lines 5"),
    ],
)
def test_a_name_gives_the_lines(cli, typed, same_as):
    named, flagged = (cli(f"rtp {line} -f json").json for line in (typed, same_as))
    for key in ("lines", "rtp", "variance"):
        assert named[key] == flagged[key]


def test_the_catalog_holds_every_published_table():
    games = [(entry.family, vpa.load(entry.id)) for entry in CATALOG]
    assert len({entry.family for entry in CATALOG}) == 39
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


def test_every_table_is_found_by_its_pays_from_the_top_down():
    for family, table in catalog.tables():
        typed = f"{family.name} Poker {'/'.join(map(str, table.pays))}"
        assert vpa.load(typed).pays == family.paytable(table).pays


def test_no_two_families_share_a_name():
    for family in catalog.families():
        if family.id == "pick-em":  # its name is its one table's
            continue
        for name in (family.id, family.name, *family.aliases):
            with pytest.raises(vpa.VpaError, match=family.tables[0].id):
                vpa.load(name)


@pytest.mark.parametrize("extra", ["progressive", "plus plus", "$5", "25c", "99", "x10", "#3"])
@pytest.mark.parametrize("name", ["9/6 jacks", "ddb 9/6", "nsud", "full pay deuces", "job-8-5"])
def test_nothing_in_a_name_is_passed_over(name, extra):
    for typed in (f"{name} {extra}", f"{extra} {name}", f"{name}{' ' * 400}{extra}"):
        with pytest.raises(vpa.VpaError):
            vpa.load(typed)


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


def test_a_long_name_with_a_feature_is_refused_and_not_cut_short():
    with pytest.raises(vpa.VpaError, match="too long for a name"):
        vpa.load("ultimate x 9/6 ddb" + " " * 400 + "8/5")
