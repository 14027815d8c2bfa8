"""Charts are priced as they are played: what their order means, and what they leave unsaid."""

import pytest

import vpanalyzer as vpa
from tests.charts.test_charts import SIXTEEN_LINES

_, _, QUADS, ROYAL_DRAW, MADE, *MIDDLE, LAST = SIXTEEN_LINES.read_text().splitlines()
UNORDERED = "trips; straight; flush; full house"


def held(game, chart, hand):
    return " ".join(vpa.ev(hand, game, strategy=chart.replace("; ", "\n") + "\n").chosen.hold)


@pytest.mark.parametrize(
    "lines",
    [
        [QUADS, ROYAL_DRAW, UNORDERED, *MIDDLE, LAST],
        ["format 2", QUADS, ROYAL_DRAW, UNORDERED, *MIDDLE, LAST],
        [QUADS, ROYAL_DRAW, "trips", "straight or better", *MIDDLE, LAST],
        [QUADS, ROYAL_DRAW, MADE, *MIDDLE],
        ["format 1", QUADS, ROYAL_DRAW, MADE, *MIDDLE],
        [ROYAL_DRAW, MADE, *MIDDLE, LAST],
        ["format 2", ROYAL_DRAW, MADE, *MIDDLE, LAST],
        [ROYAL_DRAW, "trips", *MIDDLE],
        [QUADS, ROYAL_DRAW, MADE, *(line for line in MIDDLE if line != "two pair")],
    ],
    ids=lambda lines: "/".join(lines)[:60],
)
def test_the_simple_strategy_however_it_is_set_out(lines):
    result = vpa.rtp("job-9-6", strategy="\n".join(lines))
    assert round(100 * result.rtp, 6) == 99.458349  # the Wizard of Odds' 99.46%
    assert result.notes


@pytest.mark.parametrize(
    ("chart", "hand", "cards"),
    [
        ("three aces; trips; full house", "As Ah Ad 5s 5c", "As Ah Ad"),
        ("three aces; trips; full house", "Ks Kh Kd 5s 5c", "Ks Kh Kd 5s 5c"),
        ("trips, even from a full house; full house", "Ks Kh Kd 5s 5c", "Ks Kh Kd"),
        ("two pair, no ace; pair, even from two pair", "Ks Kh 6d 6s 5c", "Ks Kh 6d 6s"),
        ("two pair, unless one is aces", "As Ah 6d 6s 5c", "As Ah"),
        ("pair of aces; two pair", "As Ah 6d 5s 5c", "As Ah"),
        ("pair of aces; trips", "As Ah Ad 6s 5c", "As Ah Ad"),
        ("three aces; quads", "As Ah Ad Ac 5c", "As Ah Ad Ac"),
        ("pair; two pair", "As Ah 5s 5c 3d", "As Ah 5s 5c"),
        ("4 to a flush; flush", "Ks 9s 7s 5s 3s", "Ks 9s 7s 5s 3s"),
        ("4 to a royal; royal flush", "As Ks Qs Js Ts", "As Ks Qs Js Ts"),
        ("4 to a royal; flush", "As Ks Qs Js 3s", "As Ks Qs Js"),
        ("4 to a royal; pair", "As Ks Qs Js 3s", "As Ks Qs Js"),
        ("4 to a flush; pair", "Ks 9s 7s 5s 3s", "Ks 9s 7s 5s 3s"),
        ("full house; toss all", "As Ah Ad Ac 3s", "As Ah Ad Ac 3s"),
        ("full house; toss all", "As Ah Ad Ac 9s", "As Ah Ad Ac"),
        ("high pair", "9s 9h 7d 5s 3c", ""),
    ],
)
def test_what_is_held(chart, hand, cards):
    assert held("ddb-9-6", chart, hand) == cards


@pytest.mark.parametrize(
    ("chart", "hand", "count"),
    [
        ("pair; toss all", "9s 9h 5d 5s Kc", 2),
        ("1 deuce:; RF4; trips; deuce only", "2c As Ks Qs Js", 5),
        ("2 deuces:; quads or better", "2c 2d 9s 8h 7d", 2),
        ("3 deuces:; five T-A; deuces only", "2c 2d 2h 9s 9d", 3),
        ("3 deuces:; four aces; deuces only", "2c 2d 2h 9s 8s", 3),
        ("format 2; 2 deuces:; quads; deuces only", "2c 2d 9s 8s 7s", 2),
        ("2 deuces:; quads; deuces only", "2c 2d 9s 8s 7s", 5),
        ("pair", "2c 2d 2h 2s 9d", 4),
        ("4 deuces:; stand pat", "2c 2d 2h 2s 9d", 5),
        ("# 2 deuces; 4 to a flush; 1 deuce:; deuce only", "Ks 9s 7s 5s 3d", 4),
    ],
)
def test_what_is_held_with_deuces_wild(chart, hand, count):
    assert len(held("fpdw", chart, hand).split()) == count


@pytest.mark.parametrize(
    "first",
    [
        "Monsters\tKeep them",
        "Monster hands",
        "Boats",
        "Any bonus hand",
        "My best cards",
        "1. Jackpots",
        "Bonus quads!",
    ],
)
def test_an_unknown_first_rule_is_not_a_title(first):
    with pytest.raises(vpa.VpaError, match="line 1"):
        vpa.rtp("job-9-6", strategy=f"{first}\npair\ndiscard everything\n")


@pytest.mark.parametrize(
    "title",
    [
        *("Simple strategy", "9/6 Jacks or Better", "Double Double Bonus Poker", "Deuces Wild"),
        "Bonus Poker 8/5, 2024",
        *("Rank\tHand\tEV", "Vegas weekend\n", "Jacks or Better", "format 2\nVegas weekend"),
    ],
)
def test_a_title_is_skipped(title):
    result = vpa.strategy("job-9-6", check=f"{title}\npair\ndiscard everything\n")
    assert result.chart_lines == ("pair", "discard everything")


def test_jacks_or_better_is_a_rule_if_nothing_else_keeps_that_pair():
    chart = "Jacks or Better; 4 to a flush; low pair"
    assert held("job-9-6", chart, "Js Jh 9s 5s 3s") == "Js Jh"
