"""The chart language, the prices of charts, and generated charts."""

import csv
import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import vpanalyzer as vpa
from tests.common import JACKS, ROOT
from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.charts.language.reading import parse_chart
from vpanalyzer.machine import machine_for
from vpanalyzer.model.strategies.sources import written_chart

SIXTEEN_LINES = ROOT / "examples" / "jacks-16-lines.txt"


def allowed(rule, hand, game="job-9-6"):
    """The holds that one rule allows on a hand; empty if it does not match."""
    game = vpa.load(game)
    chart = written_chart(game, f"{rule}\n").chart
    deal, places = machine_for(game.schedule).table.index.deals.locate_one(
        game.pack.parse_hand(hand)
    )
    if chart.line_of_deal[deal] < 0:
        return set()
    return {
        " ".join(
            card for card, place in zip(hand.split(), places, strict=True) if hold >> place & 1
        )
        for hold in range(32)
        if chart.allowed[deal] >> hold & 1
    }


@pytest.mark.parametrize(
    ("rule", "hand", "holds"),
    [
        ("RF4", "As Ks Qs Js 2d", ["As Ks Qs Js"]),
        ("sf3", "As 2s 5s Kd 9h", ["As 2s 5s"]),
        ("3 to a straight flush, 2 gaps, 1 high card", "As 2s 5s Kd 9h", ["As 2s 5s"]),
        ("3 to a straight flush, 1 gap, 1 high card", "Js 9s 8s Kd 2h", ["Js 9s 8s"]),
        ("3 to a straight flush, no gaps", "Js 9s 8s Kd 2h", []),
        ("4 to an outside straight", "2s 3d 4h 5c Kd", ["2s 3d 4h 5c"]),
        ("4 to an outside straight", "As Kd Qh Jc 2d", []),
        ("4 to an inside straight, 3+ high cards", "As Kd Qh Jc 2d", ["As Kd Qh Jc"]),
        ("three of a kind", "7s 7d 7h Kc Kd", []),
        ("three 7s, even from a full house", "7s 7d 7h Kc Kd", ["7s 7d 7h"]),
        ("high pair", "Js Jd 7h 7c Kd", []),
        ("pair from two pair", "Js Jd 7h 7c Kd", ["Js Jd", "7h 7c"]),
        ("pair from two pair, highest", "Js Jd 7h 7c Kd", ["Js Jd"]),
        ("Suited 10/J, 10/Q, or 10/K", "Ks Td 7h 4c 2d", []),
        ("Suited 10/J, 10/Q, or 10/K", "Ks Ts 7h 4c 2d", ["Ks Ts"]),
        ("AK, AQ or AJ suited", "As Kd Qs 4c 2d", ["As Qs"]),
        ("offsuit AK or AQ", "As Kd Qs 4c 2d", ["As Kd"]),
        ("unsuited AK or A", "As 9d 7s 4c 2d", ["As"]),
        ("K-Q-J unsuited", "Ks Qd Js 4c 2d", ["Ks Qd Js"]),
        ("AA-JJ", "5s 5d Js 4c 2d", []),
        ("AA-JJ", "Ks Kd Js 4c 2d", ["Ks Kd"]),
        ("two aces", "As Ad Js 4c 2d", ["As Ad"]),
        ("SF3 with 1 or 2 gaps and 1 high card", "Js 9s 8s Kd 2h", ["Js 9s 8s"]),
        ("SF3 with 0-1 gaps and 1 high card", "Js 9s 7s Kd 2h", []),
        ("straight or higher", "Js 9s 7s 4s 2s", ["Js 9s 7s 4s 2s"]),
        ("16: Garbage: discard everything", "Js 9s 7s Kd 2h", [""]),
        ("22-TT", "Ts Td 7h 6c Kd", ["Ts Td"]),
        ("flush", "9s 8s 7s 6s 5s", []),
        ("four of a kind", "As Ad Ah Ac 3d", ["As Ad Ah Ac"]),
        ("four aces with 2-4", "As Ad Ah Ac 3d", ["As Ad Ah Ac 3d"]),
        ("three aces with 2-4", "As Ad Ah 4c 3d", ["As Ad Ah 4c", "As Ad Ah 3d"]),
        ("2 unsuited high cards (the lowest two)", "As Kd Jh 4c 3d", ["Kd Jh"]),
        ("suited QT, no flush penalty", "Qs Ts 2s Ad 4h", []),
        ("Q10 suited, no flush penalty", "Qs Ts 2c Ad 4h", ["Qs Ts"]),
        ("suited KT, unless flush penalty and 9 penalty", "Ks Ts 2s 9d 4h", []),
        ("suited KT, unless flush penalty and 9 penalty", "Ks Ts 2s 8d 4h", ["Ks Ts"]),
        ("J, with a straight penalty", "Js 7d 2s 3d 4h", ["Js"]),
        ("J with A penalty", "Js 7d 2s 3d 4h", []),
        ("one high card; low pair", "Js 7d 7s 3d 4h", ["Js"]),
        ("low pair; one high card", "Js 7d 7s 3d 4h", ["7d 7s"]),
    ],
)
def test_phrases(rule, hand, holds):
    assert allowed(rule, hand) == set(holds)


@pytest.mark.parametrize(
    ("game", "rule", "hand", "holds"),
    [
        ("fpdw", "4 to a royal", "2c 2d Ks Qs 5h", ["2c 2d Ks Qs"]),
        ("fpdw", "4 to a natural royal", "2c Js Ks Qs Ts", ["Js Ks Qs Ts"]),
        ("fpdw", "unsuited QJT", "2c Js 2d Qh Ts", ["2c Js 2d Qh Ts"]),
        ("djw-12-9-6", "flush, with a joker", "Jk 2c 9s Ks 4s", ["Jk 2c 9s Ks 4s"]),
        ("djw-12-9-6", "flush, with a joker", "2d 2c 9s Ks 4s", []),
        ("fpdw", "3 to a royal", "2c 2d 2h Qs 5h", []),
        ("fpdw", "suited 67", "2c 6s 7s Qd Kh", ["2c 6s 7s"]),
        ("fpdw", "three of a kind", "2c 2d 9s Kh 5h", ["2c 2d Kh"]),
        ("fpdw", "3 deuces", "2c 2d 2h Qs 5h", ["2c 2d 2h"]),
        ("fpdw", "four deuces", "2c 2d 2h 2s 5h", ["2c 2d 2h 2s"]),
        ("fpdw", "2 wild cards:\nwild cards only", "2c 9d 7h Qs 5h", []),
        ("jw-20-7-5", "[1 joker]\njoker only", "Jk 9d 7h Qs 3h", ["Jk"]),
        ("oej-200-75-50", "4 to a natural royal", "Js As Ks Qs 3h", ["Js As Ks Qs"]),
        ("oej-200-75-50", "4 to a natural royal", "Jh As Ks Qs 3h", []),
        ("oej-200-75-50", "suited AK, in clubs or diamonds", "As Ks Ad Kd 3h", ["Ad Kd"]),
    ],
)
def test_phrases_with_wild_cards(game, rule, hand, holds):
    assert allowed(rule, hand, game) == set(holds)


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("RF4 or 0 deuces", "heading"),
        ("AA-44", "high or low"),
        ("J-A", "not a phrase"),
        ("suited KT, no flush penalty and 9", "not a phrase"),
    ],
)
def test_unclear_phrases_are_refused(rule, words):
    with pytest.raises(vpa.VpaError, match=words):
        written_chart(vpa.load("fpdw"), f"{rule}\n")


def test_a_penalty_is_not_silently_an_ace():
    ace, article = (f"suited QT with {word} penalty\nnothing\n" for word in "Aa")
    assert vpa.rtp("job-9-6", strategy=ace).notes == ()
    with pytest.raises(vpa.VpaError, match="any penalty card, or an ace"):
        vpa.rtp("job-9-6", strategy=article)
    saved = vpa.rtp("job-9-6", strategy=f"format 1\n{article}")
    assert saved.rtp_exact == vpa.rtp("job-9-6", strategy=ace).rtp_exact
    assert "is an ace thrown away" in saved.notes[0]


def test_the_sixteen_line_chart(cli, tmp_path):
    # Published as 99.46%; the further digits are from a separate solver.
    result = cli("strategy job-9-6 -f json --exceptions x.csv --check", SIXTEEN_LINES).json
    assert (round(100 * result["rtp"], 6), len(result["chart_lines"])) == (99.458349, 16)
    assert sum(line["cost"] for line in result["lines"]) == pytest.approx(result["cost"])
    assert sum(line["probability"] for line in result["lines"]) == pytest.approx(1)
    with (tmp_path / "x.csv").open() as file:
        misplays = list(csv.DictReader(file))
    assert sum(float(row["total_cost"]) for row in misplays) == pytest.approx(result["cost"])
    costs = [float(row["cost"]) for row in misplays]
    assert costs == sorted(costs, reverse=True)
    for row in misplays[::500]:
        assert vpa.ev(row["hand"], hold=row["hold"]).chosen.cost == pytest.approx(
            float(row["cost"])
        )


@pytest.mark.parametrize(
    ("game", "other", "percent"),
    # Grochowski.
    [("ddb-9-6", "job-9-6", 98.61), ("job-9-6", "ddb-9-6", 98.51), ("bpd-9-6", "9/6 JoB", 99.61)],
)
def test_one_games_strategy_on_another(game, other, percent):
    assert 100 * vpa.rtp(game, strategy=other).rtp == pytest.approx(percent, abs=0.005)


def test_changes_to_the_game_leave_the_strategys_game_alone(cli):
    result = cli("rtp job-9-6 --pay royal=1600 --strategy job-9-6 -f json").json
    assert result["rows"][0]["combinations"] == 493512264


def test_a_strategy_from_a_game_with_other_suit_symmetry():
    promotion = {**JACKS, "royal flush in spades": 800}
    assert vpa.rtp("job-9-6", strategy=promotion).rtp_exact == Fraction(
        1653526326983, 1661102543100
    )


def test_versus_accounts_for_the_whole_difference():
    result = vpa.strategy("ddb-9-6", versus="job-9-6")
    gains = [change.gain for change in result.changes]
    assert gains == sorted(gains, reverse=True)
    assert sum(gains) == pytest.approx(0.989808 - 0.9861, abs=5e-5)
    for change in result.changes:
        assert vpa.ev(change.hand, "ddb-9-6", hold=change.hold).chosen.rank == 1
        assert vpa.ev(change.hand, "job-9-6", hold=change.old_hold).chosen.rank == 1


def test_a_choice_is_priced_at_its_worst():
    rng = random.Random(1)
    chart = "one high card\ndiscard everything"
    misplays = {m.hand: m for m in vpa.strategy("job-9-6", check=chart, exceptions=True).exceptions}
    for hand in rng.sample(sorted(misplays), 50):
        high = [card for card in hand if card[0] in "JQKA"] or ["none"]
        worst = max(vpa.ev(hand, hold=card).chosen.cost for card in high)
        assert misplays[hand].cost == pytest.approx(worst)


def test_dead_lines_and_uncovered_deals_are_reported(cli):
    done = cli("strategy job-9-6 --check -", stdin="pair\nhigh pair\nfive of a kind\n")
    assert done.status == 0
    for words in ("line 2: 'high pair' can never", "line 3", "no line covers", "two pair"):
        assert words in done.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format 3\nnew words", ["format 3"]),
        ("high pair\n4 to a royl flush", ["line 2", "4 to a royal flush"]),
        ("high pair, no flush penalty, low pair", ["line 1", "low pair"]),
        ("4 to a royal in spades", ["line 1", "suit"]),
        ("RF4\nPairs:\nhigh pair", ["line 2", "section"]),
        ("# empty", ["no rules"]),
        pytest.param("#" * 1_000_001, ["1 MB"], id="huge"),
    ],
)
def test_bad_chart(cli, tmp_path, text, words):
    (tmp_path / "chart").write_text(text)
    cli("strategy job-9-6 --check chart").refused(*words)
    cli("rtp job-9-6 --strategy chart").refused(*words)


def test_bad_options(cli, tmp_path):
    (tmp_path / "chart").write_text("pair")
    cli("rtp job-9-6 --strategy fpdw").refused("wild cards")
    cli("rtp job-9-6 --strategy basik").refused("basic")
    cli("strategy job-9-6 --level basic --check chart").refused("only one")
    cli("strategy job-9-6 --check chart --exceptions chart").refused("input")


WORDS = "4 3 to a royal flush pair of with no from or better , ; : high card unless A K 2-4 ( ) 1h"


@given(st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join))
def test_any_text_is_read_or_refused(text):
    game = vpa.load("fpdw")
    with suppress(vpa.VpaError):
        assert parse_chart(text, hold_types_of(machine_for(game.schedule)), []).lines
