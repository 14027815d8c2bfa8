"""Paytable files, their limits, and changes to a game."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import JACKS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 4\nfuture = 1\n[pays]\nflush = 6", ["format 4"]),
        ("joker = 1\n[pays]\nflush = 6", ["line 1", "'jokers'"]),
        ("jokers = 3\n[pays]\nflush = 6", ["jokers", "0 to 2"]),
        ('wild = ["Zz"]\n[pays]\nflush = 6', ["wild", "Zz"]),
        ('[pays]\nflush = 6\nwild = ["2"]', ["line 3", "above"]),
        ('name = "x"', ["[pays]"]),
        ("[pays]", ["no rows"]),
        ('[pays]\nflush = 6\n"ful house" = 9', ["line 3", "'full house'"]),
        ("[pays]\nflush = 6\nflush = 5", ["line 3", "twice"]),
        ("[pays]\nflush = [\n1,\n2]\nfull house = 9\nx = 1", ["line 5:", "'full house = 9'"]),
        ("[pays]\nflush = 1e9999999999999999999\nstraight = 4", ["line 2:"]),
        ("[pays]\nflush = 6\nFlush = 5", ["twice"]),
        ('[pays]\nflush = 6\n"natural flush" = 5', ["repeats"]),
        ("[pays]\nflush = -1", ["line 2", "negative"]),
        ("[pays]\nflush = nan", ["finite"]),
        ("[pays]\nflush = inf", ["finite"]),
        ("[pays]\nflush = true", ["number"]),
        ("[pays]\nflush = 1e999999999", ["range"]),
        ("[pays]\nflush = 10000000.0001", ["10,000,000"]),
        ("[pays]\nflush = 6.00001", ["four decimals"]),
        ("[pays]\nflush = [1, 2]\nstraight = [1]", ["equally long"]),
        (f"[pays]\nflush = {[1] * 101}", ["100 coins"]),
        ("[pays]\n" + "".join(f"row{n} = 1\n" for n in range(65)), ["64 rows"]),
        ('[pays]\n"four A-K" = 1', ["unclear"]),
        ('[pays]\n"four K-5" = 1', ["ascend"]),
        ('[pays]\n"straight in spades" = 1', ["suit"]),
        ("[pays]\nnothing = 1", ["nothing"]),
        pytest.param("#" * 1_000_001, ["1 MB"], id="huge"),
    ],
)
def test_bad_file(cli, tmp_path, text, words):
    (tmp_path / "game.toml").write_text(text)
    cli("rtp game.toml").refused("game.toml", *words)


def test_floats_are_read_as_the_decimals_typed():
    assert vpa.load({"flush": 47.8}).pays == {"flush": Fraction(239, 5)}


def test_a_change_to_a_listed_row_touches_only_the_bet_analysed():
    game = vpa.load("job-9-6").with_pays({"royal": "4880coins"})
    assert game.pays["royal flush"] == 976
    assert game.with_coins(4).pays["royal flush"] == 250
    assert game.notes == ("royal flush 800 → 976 a coin, 4,880 for 5",)
    assert (game.id, vpa.load("job-9-6").pays["royal flush"]) == ("job-9-6-royal-flush-976", 800)


def test_a_whole_bet_pay_that_does_not_divide_stays_exact():
    game = vpa.load(JACKS, coins=3).with_pays({"royal": "1000 coins"})
    assert game.pays["royal flush"] == Fraction(1000, 3)


def test_names_for_the_same_hands_are_one_row():
    game = vpa.load("fpdw").with_pays({"royal": 1000})
    assert (game.pays["natural royal flush"], len(game.pays)) == (1000, 10)
    with pytest.raises(vpa.VpaError, match="twice"):
        game.with_pays({"royal": 1, "natural royal": 2})


def test_rows_that_are_never_paid_are_named():
    notes = vpa.rtp({**JACKS, "five of a kind": 100, "four aces": 20}).notes
    assert [note.split("'")[1] for note in notes] == ["five of a kind", "four aces"]


def test_a_row_that_pays_0_passes_its_hands_down():
    assert vpa.ev("As Ah Ad Kc Kh", {**JACKS, "full house": 0}).dealt_row == "three of a kind"


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ("--coins 101", "1 to 100"),
        ("--coins 0", "coins"),
        ("--pay flush", "ROW"),
        ("--pay flush=x", "number"),
    ],
)
def test_bad_change(cli, options, word):
    cli(f"rtp job-9-6 {options}").refused(word)
