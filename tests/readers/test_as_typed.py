"""What people type is read as its plainly worded twin is, or else refused by its cause."""

import pytest

import vpanalyzer as vpa
from tests.common import JACKS
from tests.readers.test_checked_tables import refusal, text_of
from vpanalyzer.api.compare_list import listed_entrants
from vpanalyzer.cards import parse_hold, read_cards
from vpanalyzer.readers.loading import load_text
from vpanalyzer.readers.records.bare_ranks import read_ranks
from vpanalyzer.rules.row_names import parse_row


@pytest.mark.parametrize(
    ("typed", "twin"),
    [
        ("a full house", "full house"),
        ("the royal", "royal flush"),
        ("four aces with a face card", "four aces with J-K"),
        ("four aces or four eights", "four aces, eights"),
        ("4 7s / 4 8s", "four 7-8"),
        ("four 2-4 with an A, 2, 3 or 4", "four 2-4 with A-4"),
        ("AAAA + J/Q/K", "four aces with J-K"),
        ("2222-TTTT", "four 2-T"),
        ("two pair sevens and deuces", "two pair deuces and sevens"),
        ("quad sixes", "four 6s"),
    ],
)
def test_rows(typed, twin):
    assert parse_row(typed) == parse_row(twin)


def changed(game, change):
    return vpa.load(game).with_pays(dict([change.split("=")]), denom="25c").pays


@pytest.mark.parametrize(
    ("game", "typed", "twin"),
    [
        ("ddb-9-6", "AWAK=500", "four aces with 2-4=500"),
        ("ddb-9-6", "aces w/ kicker=500", "four aces with 2-4=500"),
        ("ddb-9-6", "four 2-4 with a kicker=200", "four 2-4 with A-4=200"),
        ("ddb-9-6", "5-K=40", "four 5-K=40"),
        ("nsud", "deuces=400", "four deuces=400"),
        ("fpdw", "5K=12", "five of a kind=12"),
        ("job-9-6", "royal=1.234k", "royal=1234"),
        ("job-9-6", "royal=4.7kcoins", "royal=940"),
        ("job-9-6", "royal=+50%", "royal=1200"),
        ("job-9-6", "royal=4.7k credits", "royal=940"),
        ("job-9-6", "royal=1000 for 1", "royal=1000"),
    ],
)
def test_changes(game, typed, twin):
    assert changed(game, typed) == changed(game, twin)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("job-9-6", "four aces and king=100", "kickers"),
        ("job-9-6", "4 aces (J-K)=100", "kickers"),
        ("job-9-6", "four 2-4 & A=100", "kickers"),
        ("job-9-6", "four 2-4 with a kicker=100", "may be an ace"),
        ("job-9-6", "two pair aces or kings=3", "one pair or both"),
        ("job-9-6", "full house aces/kings=20", "may be the pair"),
        ("job-9-6", "AAAA 2=100", "not a paying hand"),
        ("job-9-6", "4K=100", "'kings'"),
        ("ra-9-5", "aces=2", "not a paying hand"),
        ("job-9-6", "royal=1.000", "thousands"),
        ("job-9-6", "royal=4700c", "must be a number"),
        ("job-9-6", "royal=1000x", "each coin"),
        ("job-9-6", "flush=7x", "each coin"),
        ("job-9-6", "flush=7 coins", "each coin"),
        ("ddb-9-6", "other quads=2x", "bonus"),
        ("ddb-9-6", "four aces no kicker=+100", "bonus"),
        ("nsud", "any royal=2x", "bonus"),
        ("db-10-7-5", "quads=239 coins", "paid as four 5-K"),
    ],
)
def test_unclear_changes(game, typed, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        changed(game, typed)


@pytest.mark.parametrize(
    ("typed", "row"),
    [("4 Aces w/ K", "four aces with king"), ("four aces and king", "four K-A")],
)
def test_a_file_keeps_the_literal_reading_and_says_which(typed, row):
    game = load_text(f'[pays]\n"{typed}" = 400')
    assert game.pays == {row: 400}
    assert game.notes[0].endswith(f"read as {row}.")


@pytest.mark.parametrize(("typed", "money"), [("5.2k", 5200), ("6,000 credits", 1500)])
def test_meters(typed, money):
    game = vpa.load("job-9-6")
    assert game.with_meters({"royal": typed}, denom="25c") == game.with_meters(
        {"royal": money}, denom="25c"
    )


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("BP Dlx 8/6", "bpd-8-6"),
        ("9/6 JoB w/ 940 RF", "job-9-6-royal-940"),
        ("job 5-10-15-20-30-45-125-250-800", "job-9-6"),
        ("Double Bonus 10/7/5 100.17", "db-10-7-5"),
        ("Deuces Wild 44 WR 25 5K 16 SF 10", "nsud"),
        ("9/6 Jacks or Better with 4,700 coin royal", "job-9-6-royal-940"),
    ],
)
def test_names(typed, id):
    assert vpa.load(typed).id == id


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("jacks 9/6 rtp 100", "may be no pay"),
        ("jacks 9/6 machine 5", "may be no pay"),
        ("8/5 jacks quads +25", "whole pays"),
        ("8/5 jacks quads 80", "each coin"),
        ("9/6 jacks royal 2500", "each coin"),
        ("db 10/7/5/239", "each coin"),
        ("20/7/5 joker wild royal 1000", "each coin"),
        ("ddb 9/6 four aces with 2-4 800", "each coin"),
        ("job 5-10-15-20-30-45-125-250-1000", "one coin or for five"),
        ("9/6 jacks 1000 coin royal", "'coin'"),
        ("tdb 9/6/2", "as much as"),
    ],
)
def test_unclear_names(typed, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        vpa.load(typed)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (text_of(JACKS, jacks_or_better="Jacks or better: push"), "job-9-6"),
        (text_of(JACKS) + "Jacks or better returns your bet.", "job-9-6"),
        (text_of(JACKS, "1. {name} – you get {pay}x your bet"), "job-9-6"),
        (text_of(JACKS, "A {name}|{pay}/1", jacks_or_better="JoB|1/1", two_pair="2 pair|2/1",
                 three_of_a_kind="Trips|3/1", four_of_a_kind="Quads|25/1"), "job-9-6"),
        ("Jacks or Better, max bet $1.25\n" + text_of(JACKS, "{name} ${pay}", 1.25), "job-9-6"),
        (text_of(JACKS, "{name} are worth {pay} for 1."), "job-9-6"),
        (text_of(JACKS) + "Less than jacks 0\nAnything else 0.545\nOverall 99.54%", "job-9-6"),
        (text_of(JACKS, "1E-01,{pay},{name}").replace("1E-01", "Chance,Pay,Hand\n1E-01", 1)
         + "5E-01,,Nothing", "job-9-6"),
        (text_of(JACKS) + "Aces are high or low, and the jokers are removed.", "job-9-6"),
        (text_of(dict(reversed(JACKS.items())), "{name} {pay}", 5, royal_flush="RF 800"),
         "job-9-6"),
        ("Hand|Per coin, 1-4 coins|Per coin, 5 coins\n"
         + text_of(JACKS, "{name}|{pay}|{pay}", royal_flush="Royal|250|800"), "job-9-6"),
        ("Full Pay Double Bonus\n" + text_of("db-10-7-5"), "db-10-7-5"),
        (text_of("nsud", four_of_a_kind="Four of a Kind / Full House 4", full_house=""), "nsud"),
        ("DDB\n" + text_of("ddb-9-6").replace("four aces with 2-4", "AWAK").replace("four ", ""),
         "ddb-9-6"),
    ],
)  # fmt: skip
def test_tables(text, game):
    assert load_text(text).pays == vpa.load(game).pays


def test_a_caption_may_give_the_lines():
    assert load_text(text_of(JACKS) + "Triple Play").origin.lines == 3


def beside_quads(heading, cell):
    return f"Hand,Pay,{heading}\n" + text_of(
        JACKS, "{name},{pay},", four_of_a_kind=f"Quads,25,{cell}"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (text_of(JACKS, royal_flush="Royal 400 (doubled with max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250 (4k on max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250 (jackpot with 5 coins)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250 ($1000 on max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 250 (2000 on max bet)"), "another pay"),
        (text_of(JACKS, royal_flush="Royal 1250 (5 coins)"), "another pay"),
        (beside_quads("Extra", "+100"), "condition"),
        (beside_quads("Notes", "aces pay 80"), "condition"),
        (text_of(JACKS) + "Double royals today", "may change the pays"),
        (text_of(JACKS) + "Royals pay 50% more", "may change the pays"),
        ("Hand,Pay,Promo\n" + text_of(JACKS, "{name},{pay},+{pay}"), "condition"),
        ("Hand,Pay,Tuesday\n" + text_of(JACKS, "{name},{pay},{pay}0"), "keep one"),
        (text_of(JACKS) + "Bet is returned too", "may change the pays"),
        (text_of(JACKS) + "No draw", "how the game is played"),
        (text_of(JACKS) + "Needs a sixth coin", "how the game is played"),
        (text_of(JACKS) + "Aces high only", "how the game is played"),
        (text_of(JACKS) + "FH is 8 on nickels", "FH is 8"),
        (text_of(JACKS) + "Flush pays less on nickels", "may change the pays"),
        (f"Five Play\n{text_of(JACKS)}Triple Play", "3 lines and of 5"),
        (text_of(JACKS) + "53-card deck", "another deck"),
        (text_of(JACKS) + "2s are wild", "another deck"),
        (text_of(dict(zip(JACKS, range(9, 0, -1), strict=True))), "rank the hands"),
        ("Full Pay Double Bonus (10/7)\n" + text_of("db-9-7-5"), "the title says"),
    ],
)
def test_unclear_tables(text, cause):
    assert cause in refusal(text)


@pytest.fixture
def listed(tmp_path):
    def read(text):
        (tmp_path / "list.csv").write_text(text.replace(" >> ", "\n"), "utf-8")
        (entrant,) = listed_entrants(tmp_path / "list.csv", {}, None, [])
        return entrant.scenario.paytable, entrant.scenario.stake

    return read


@pytest.mark.parametrize(
    ("typed", "twin"),
    [
        ("game,plays >> nsud,Triple Play", "game,lines >> nsud,3"),
        ("machine game,table,seen >> job-9-6,9/6,8/5", "game >> job-9-6"),
        ("game,coin >> nsud,", "game >> nsud"),
        ("game,line no. >> nsud,7", "game >> nsud"),
        ("game,coin ($) >> nsud,5", "game,denom >> nsud,5"),
        ("game,coin >> nsud,25c", "game,denom >> nsud,25c"),
        ("game,cashback,comp rate >> nsud,0.1%,0.2%", "game,cashback >> nsud,0.3%"),
        ("game,FH,FL,RF >> jacks,9,6,4700", "game >> job-9-6-royal-940"),
        ("game,RF >> 16/10 deuces wild,4000", "game >> nsud"),
        ("game,denom,RF >> nsud,25c,$1800", "game,denom,meter >> nsud,25c,1800"),
    ],
)
def test_lists(listed, typed, twin):
    assert listed(typed) == listed(twin)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("game,RF >> nsud,1800", "for money"),
        ("game,FH >> job-9-6,8", "full house 8"),
        ("game,coin >> nsud,1", "'coins' or 'denom'"),
        ("game,denom >> nsud,.25¢", "part of a cent"),
        ("game,lines,coins >> nsud,3,15", "all the lines"),
        ("game,cashback >> nsud,25", "looks like money"),
        ("game,cashback ($) >> nsud,2", "unit"),
        ("game,handpay,tip % >> nsud,1200,1", "unit"),
        ("game,plays (per hour) >> nsud,80", "unit"),
        ("game,loyalty >> nsud,0.3%", "cashback"),
        ("game,coin >> nsud,5.0", "'coins' or 'denom'"),
        ("game,table >> job-9-6,8/5", "'paytable'"),
        ("game,size >> nsud,$5", "'denom'"),
        ("game,today >> job-9-6,quads pay 50", "'pay'"),
        ("game,unit >> nsud,5c", "would not be counted"),
        ("game,extra >> nsud,royal doubled", "would not be counted"),
        ("game,denom,meter >> nsud,25c,+1200", "whole amount"),
    ],
)
def test_unclear_lists(listed, typed, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        listed(typed)


def test_ranks_may_share_a_suit():
    assert read_cards("AKQs 5d 5c") == read_cards("As Ks Qs 5d 5c")
    with pytest.raises(vpa.VpaError):
        read_cards("AKs QJs 5d")


def test_brackets_around_some_ranks_are_not_dropped():
    with pytest.raises(vpa.VpaError, match="may mean suited"):
        read_ranks("(5678) 9", 5)


@pytest.mark.parametrize(
    ("typed", "twin"),
    [
        ("a king", "Ks"),
        ("a K", "Ks"),
        ("a K Q", "As Ks Qh"),
        ("2 fives", "5d 5c"),
        ("2 5s", "5d 5c"),
        ("Qh-As", "Qh As"),
    ],
)
def test_holds(typed, twin):
    hand = ["As", "Ks", "Qh", "5d", "5c"]
    assert parse_hold(typed, hand) == parse_hold(twin, hand)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2-4", "range"),
        ("2s-4s", "range"),
        ("2 jacks", "could be a card"),
        ("2 Js", "could be a card"),
    ],
)
def test_unclear_holds(typed, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        parse_hold(typed, ["2s", "3s", "4s", "Js", "Jh"])


def test_a_range_in_a_column_of_holds_is_refused(tmp_path):
    (tmp_path / "holds.csv").write_text("hand,hold\nTs Js Qs Ks 2c,Ts-Ks\n", "utf-8")
    with pytest.raises(vpa.VpaError, match="range"):
        list(vpa.ev_many(tmp_path / "holds.csv"))
