"""Rows of format 2: their names, their files, and the commands that play them."""

from fractions import Fraction

import pytest

import vpanalyzer as vpa
from tests.common import JACKS, agrees
from tests.reference.twin_rows import BY_CARDS, BY_PLAY

SEQUENTIAL = vpa.load("job-9-6").with_pays({"sequential royal flush": 10_000})
SPELLINGS = {
    "sequential royal flush": "Sequential Royal|royal (sequential)|SEQUENTIAL_ROYAL_FLUSH",
    "dealt royal flush": "Dealt Royal|Royal Flush (dealt)",
    "three aces": "3 Aces|trip aces|three of a kind (aces)",
    "aces or better": "pair of aces",
    "aces full": "Full House (Aces)|aces full house",
    "aces full of kings": "full house, aces over kings",
    "two pair aces and eights": "2 Pair (8s & Aces)",
    "two pair with aces": "Aces Up|two pair aces",
    "straight flush A-5": "5-high straight flush|Straight Flush (ace to five)",
    "ace high flush": "Ace-High Flush",
    "red flush": "Flush in red",
    "four aces with a black jack": "4 Aces w/ black J|four aces + a black jack",
    "four aces with a red deuce": "four aces with a red 2",
    "four aces with the jack of spades": "4 aces with J♠",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    for typed in SPELLINGS[name].split("|"):
        assert list(vpa.load({"format": 2, "pays": {typed: 1}}).pays) == [name]


@pytest.mark.parametrize(
    ("row", "word"),
    [
        ("sequential straight", "only a royal"),
        ("red full house", "cannot express"),
        ("four red aces with a jack", "cannot express"),
        ("straight 2-5", "no straight"),
        ("full house aces and kings", "aces full of kings"),
    ],
)
def test_rows_that_make_no_sense_are_refused(cli, row, word):
    cli("rtp job-9-6 --pay", f"{row}=10").refused(word)


@pytest.mark.parametrize("row", [*BY_CARDS, *BY_PLAY])
def test_a_new_row_is_saved_and_is_refused_in_format_1(tmp_path, row):
    game, file = vpa.load("jw-20-7-5").with_pays({row: 77}), tmp_path / "game.toml"
    file.write_text(vpa.show(game).text)
    assert vpa.load(file) == game
    file.write_text(vpa.show(game).text.replace("format = 3", "format = 1"))
    with pytest.raises(vpa.VpaError, match="needs format = 2"):
        vpa.load(file)


def test_a_lone_pair_of_jacks_is_not_taken_at_its_word(cli):
    cli("rtp -", stdin="Flush 6\nPair of Jacks 1").refused("line 2", "jacks or better")
    with pytest.raises(vpa.VpaError, match="jacks or better"):
        vpa.load({"flush": 6, "pair of jacks": 1})


def test_a_row_at_the_usual_pay_changes_nothing_but_the_rows():
    same = {"dealt royal": 800, "reversible royal": 800, "red flush": 6, "three aces": 3}
    plain, split = vpa.rtp("job-9-6"), vpa.rtp(vpa.load("job-9-6").with_pays(same))
    assert (split.rtp_exact, split.variance) == (plain.rtp_exact, plain.variance)
    chances = {row.row: Fraction(row.combinations, split.combinations) for row in split.rows}
    assert chances["dealt royal flush"] == Fraction(4, 2_598_960)
    assert chances["red flush"] == chances["flush"]
    assert chances["reversible royal flush"] == chances["royal flush"] / 59


def test_bonuses_reach_the_new_rows():
    game = vpa.load("job-9-6").with_pays({"dealt royal": "2x", "four aces with a red jack": "+75"})
    assert game.pays == {**JACKS, "dealt royal flush": 1600, "four aces with a red jack": 100}
    assert game.with_pays({"royal": "+1"}).pays["dealt royal flush"] == 1601


def test_a_dealt_hand_counts_every_order():
    rows = {row.row: row.combinations for row in vpa.rtp(SEQUENTIAL, dealt=True).rows}
    assert (rows["sequential royal flush"], rows["royal flush"]) == (4, 4 * 119)


def test_a_chart_gets_a_sequential_royal_once_in_120_royals():
    blind = vpa.load("job-9-6").with_pays({"royal": "4383.3333coins"})  # 800 + 9,200 / 120
    chart = vpa.strategy(SEQUENTIAL, level="simple")
    # Where the chart leaves a choice the worst is taken, and order gives a little more choice.
    assert 0 < vpa.rtp(blind, strategy=chart.chart).rtp - chart.rtp < 1e-5
    assert sum(line.cost for line in chart.lines) == pytest.approx(chart.cost)
    assert "order" in chart.notes[-1]


def test_real_draws_fill_the_places_of_the_discards():
    for hand, share in (("Th 3c Qh 4d Ah", Fraction(1, 2)), ("Qh 3c Th 4d Ah", 0)):
        hold = vpa.ev(hand, SEQUENTIAL, hold="Th Qh Ah", samples=100_000, seed=1).chosen
        expected = 100_000 * share / 1081
        assert abs(hold.outcomes["sequential royal flush"] - expected) <= 4 * expected**0.5


@pytest.mark.parametrize("lines", [1, 5])
def test_a_simulation_pays_dealt_hands_colours_and_kickers(lines):
    pays = {"dealt two pair": 6, "red flush": 20, "four 2-A with a black 2-A": 60, "royal": 50}
    game = vpa.load("job-9-6").with_pays(pays)
    assert agrees(vpa.simulate(game, hands=300_000, lines=lines, seed=2))


def test_a_simulation_keeps_the_cards_in_order():
    game = vpa.load("job-9-6").with_pays({"reversible royal": 1_000_000})
    result = vpa.simulate(game, hands=1_500_000, lines=20, seed=3)
    seen = {row.row: row.count for row in result.rows}["reversible royal flush"]
    expected = 30_000_000 * vpa.rtp(game).rows[0].probability
    assert expected > 20
    assert abs(seen - expected) < 4 * expected**0.5


@pytest.mark.parametrize(
    ("command", "word"),
    [
        ("rtp job-9-6 --pay 'sequential royal=9000' --feature ux", "sequential"),
        ("rtp pick-em --pay 'dealt royal=9000'", "dealt"),
        ("affinity job-9-6 --pay 'dealt royal=9000'", "dealt royal"),
    ],
)
def test_what_cannot_follow_the_order_or_the_deal_refuses_by_name(cli, command, word):
    cli(command).refused(word)
