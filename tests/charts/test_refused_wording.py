"""Wording that is unclear or misspelt. Each refusal must name its cause."""

import pytest

import vpanalyzer as vpa
from tests.charts.test_published_wording import holds


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        ("job-9-6", "Two pair\tKeep the high pair", "not what the rule before it holds"),
        ("job-9-6", "Full house\tKeep the three", "not what the rule before it holds"),
        ("job-9-6", "Full house -> keep the trips", "not what the rule before it holds"),
        ("job-9-6", "2 high cards\tKeep the high card", "not what the rule before it holds"),
        ("job-9-6", "ST4\tKeep the suited cards", "not what the rule before it holds"),
        ("job-9-6", "Pair\tdraw 2", "not what the rule before it holds"),
        ("job-9-6", "4 to an inside straight\tdiscard all", "not what the rule before it holds"),
        ("job-9-6", "4 to an inside straight (discard)", "discard"),
        ("job-9-6", "Pair\tKeep the pair and a kicker", "kicker"),
        ("job-9-6", "2 unsuited high cards (lowest two if there are 4)", "how many cards"),
        ("job-9-6", "2 unsuited high cards (lowest if one is an ace)", "not a phrase"),
        ("jw-20-7-5", "high pair", "does not say which cards are high"),
        ("job-9-6", "SF3 type 1\nKey:\nType 1: no gaps", "its own meaning of"),
        ("job-9-6", "high pair\n\nHigh pair = one that pays", "give the high cards once"),
        (
            "job-9-6",
            "high card\n\nHigh card = face card or ace, T = 10",
            "give the high cards once",
        ),
        ("job-9-6", "high card\n\nHigh cards = J, Q, K", "give the high cards once"),
        ("job-9-6", "SF3i\n\nInside = one or two gaps", "its own meaning of"),
        ("job-9-6", "High pair = JJ-AA\nlow pair", "line 2"),
        ("job-9-6", "pair\nKQJ - top priority", "line 3"),
        ("job-9-6", "pair\ndiscard everything\nAlways keep aces", "line 4"),
        ("job-9-6", "suited KT\nNotes:\nWith a flush penalty, keep the king", "line 4"),
        ("job-9-6", "SF3 (no gaps; 1 gap)", "no cards fit"),
        ("job-9-6", "3 to a straight flush (2 ways)", "no cards fit"),
        ("job-9-6", "J with a 9", "no cards fit"),
        ("job-9-6", "suited KQ with ten", "no cards fit"),
        ("job-9-6", "Two high cards (prefer suited)", "a line of its own"),
        ("job-9-6", "2 face cards", "may or may not include the ace"),
        ("job-9-6", "low pair > high card", "put the better hold above"),
        ("job-9-6", "ST4, high cards > 2 > pair", "put the better hold above"),
        ("job-9-6", "quads with kicker", "Name the kicker's ranks"),
        ("fpdw", "made hand", "differ on what is made"),
        ("fpdw", "deuce + middle card", "not a phrase"),
        ("fpdw", "deuce + 3K", "not a phrase"),
        ("job-9-6", "AKs, AQ", "not a phrase"),
        ("job-9-6", "any non-paying hand", "not a phrase"),
        ("job-9-6", "suited QT with a penalty", "any penalty card, or an ace"),
        ("job-9-6", "three aces with a kicker", "Name the kicker's ranks"),
        ("job-9-6", "SF3 (weak)", "may say which cards to hold"),
        ("job-9-6", "Full house (split)", "may say which cards to hold"),
        ("job-9-6", "Suited JT, except with a king and a flush penalty", "not a phrase"),
        ("fpdw", "2 deuces:\n2 to a royal", "not clear how many cards"),
        ("fpdw", "1 deuce:\nany pair", "not clear how many cards"),
        ("fpdw", "1 deuce:\nSF4, 5-7 or higher", "say which gaps"),
        ("job-9-6", "pair\nRead this list from the bottom up", "not a phrase"),
        ("job-9-6", "Hand,Draw\nPair,2\nFlush,0", "not what the rule before it holds"),
        ("job-9-6", "4 to a straight or flush with 1 high card", "about each hold"),
        ("job-9-6", "AA\nlow pair", "no line keeps a pair of J-K"),
        ("job-9-6", "SF3\npair\nSF3, 2 gaps", "on line 2 takes in all its holds"),
        ("ddb-9-6", "trips (2-4), with an ace or three", "name a kicker straight after"),
        ("fpdw", "2 deuces - 4 to a royal\nflush", "under the heading above"),
        ("fpdw", "1 deuce: RF4, otherwise redraw", "throw the wild cards away"),
        ("job-9-6", "two pair (break two pair with aces)", "not a phrase"),
        ("job-9-6", "pair or trips (aces)", "about each hold"),
        ("job-9-6", "SF3 (jack or better)", "one card, or a pair"),
        ("job-9-6", "J/Q/K/A", "the slash could mean"),
        ("job-9-6", "Jack or better", "one card, or a pair"),
        ("job-9-6", "ST4 unless inside straight", "not a phrase"),
        ("job-9-6", "Suited 10, J or Q", "reads as single cards"),
        ("job-9-6", "4 to a royal, straight flush or flush", "made, or draws as well"),
        ("fpdw", "1 deuce:\n3 suited cards", "not clear how many cards"),
        ("job-9-6", "Flush,6", "a pay, or cards"),
        ("job-9-6", "Two pair, 2", "a pay, or cards"),
        ("job-9-6", "hold all five", "a count of cards, or a rank"),
        ("job-9-6", "Flush As Ks 9s 5s 2s", "spades, or ranks"),
        ("fpdw", "deuce + 3 to a royal", "not clear how many cards"),
        ("fpdw", "2 deuces + 3 to a royal", "not clear how many cards"),
    ],
)
def test_what_is_unclear_is_refused_by_cause(game, typed, cause):
    with pytest.raises(vpa.VpaError, match=cause):
        holds(game, f"royal flush\n{typed}")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("4 to a strait flush", "4 to a straight flush"),
        ("2 unsuted high cards, lowest", "2 unsuited high cards, lowest"),
        ("3 to a royall, no ace", "3 to a royal, no ace"),
        ("ful house", "full house"),
        ("4 to a straight, 3 gasp or so", None),
        ("2 nsuited high cards", None),
        ("4 to an unnatural royal", None),
        ("middle pair", None),
    ],
)
def test_a_hint_is_the_same_rule_better_spelt(typed, hint):
    with pytest.raises(vpa.VpaError) as refusal:
        holds("job-9-6", f"royal flush\n{typed}")
    assert str(refusal.value).partition("Did you mean ")[2] == (f"'{hint}'?" if hint else "")


@pytest.mark.parametrize(
    "line", ["pair " * 18_000, ":" * 90_000 + "a", "1" * 90_000, "(a;" * 30_000], ids=len
)
def test_a_very_long_line_is_refused_with_the_limit(cli, line):
    done = cli("strategy job-9-6 --check -", stdin=f"{line}\nhigh pair\n")
    done.refused("line 1", "5,000")
    assert len(done.err) < 200
