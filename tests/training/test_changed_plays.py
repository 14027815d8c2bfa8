"""What differs between two games: the list, its card and its drill."""

import re

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import JACKS, ROOT
from tests.training.test_practice import NO_CHART, bits_of
from tests.training.test_trainer import SIXTEEN_LINES, dealt
from tests.web.asking import ask, fetch
from vpanalyzer.api.scenarios import make_scenario
from vpanalyzer.training.practice import PracticeMachine
from vpanalyzer.web.seats import Seats

SPADE_ROYAL = {**JACKS, "royal flush in spades": 4000}


def best_holds(hand, game):
    return {each.hold for each in vpa.ev(hand, game).holds if each.rank == 1}


def test_a_change_says_when_it_applies():
    """The Wizard of Odds' 9/6 Double Double Bonus strategy breaks two pair only for aces."""
    changes = vpa.strategy("ddb-9-6", versus="job-9-6").changes
    shares = {(change.play, change.instead_of): change.share for change in changes}
    assert shares["pair of aces", "two pair"] == 1
    assert shares["4 to an outside straight (QJT9 or JT98)", "low pair"] == 1

    # The share of one that is not always right, counted deal by deal.
    jacks, bonus = vpa.hold_table("job-9-6"), vpa.hold_table("ddb-9-6")
    better = offered = 0
    for deal in np.flatnonzero((np.bitwise_count(jacks.best) == 2) & (jacks.hands[:, 4] >= 48)):
        hold = jacks.best[deal]
        low, high = (card for at, card in enumerate(jacks.hands[deal]) if hold >> at & 1)
        if low // 4 == 8 and high == low + 4:  # a ten, and the jack of its suit
            offered += jacks.weights[deal]
            better += jacks.weights[deal] * (bonus.evs[deal, 0b10000] > bonus.evs[deal, hold])
    assert 0 < shares["A", "suited JT"] == pytest.approx(better / offered) != 1


def test_a_change_counts_the_wild_cards_that_it_needs():
    changes = vpa.strategy("nsud", versus="fpdw").changes
    named = [change for change in changes if ", with 1 deuce" in change.play]
    assert named
    assert all(sum(card[0] == "2" for card in change.hand) == 1 for change in named)


def test_the_card_has_the_changes_in_order_and_owns_up_to_the_rest(cli, tmp_path):
    cli("strategy nsud --versus fpdw -o card.html")
    card = (tmp_path / "card.html").read_text("utf-8")
    changes, rules = vpa.strategy("nsud", versus="fpdw").changes, re.findall('"words">(.*?)<', card)
    assert rules[0] == "Two pair, not high pair"
    assert ["of the time" in rule for rule in rules] == [each.share < 1 for each in changes[:40]]
    assert f"leaves out {len(changes) - 40} lesser changes" in card
    assert "first rule that fits" not in card
    cli("strategy job-9-6 --versus job-9-6 -o same.html")
    assert "No play changes." in (tmp_path / "same.html").read_text("utf-8")


def test_a_lesson_deals_only_changed_plays_and_fails_the_old_ones(cli):
    # This chart is for Jacks or Better, so it mostly makes the old play itself.
    line = "train ddb-9-6 --versus job-9-6 --hands 12 --seed 3 --no-history"
    line += f" --strategy {SIXTEEN_LINES}"
    hands = dealt(cli(line, stdin="none\n" * 12).out)
    assert len(hands) == 12
    assert not any(best_holds(hand, "job-9-6") & best_holds(hand, "ddb-9-6") for hand in hands)
    for game, right in (("job-9-6", 0), ("ddb-9-6", 12)):
        holds = [" ".join(vpa.ev(hand, game).best.hold) or "none" for hand in hands]
        out = cli(line, stdin="\n".join(holds)).out
        assert f"{right} of 12 hands right" in out
        assert "would return" not in out
    first = " ".join(vpa.ev(hands[0], "job-9-6").best.hold) or "none"
    assert f"In 9/6 Jacks or Better you would hold {first}." in out


@pytest.mark.parametrize("other", ["job-8-5", SPADE_ROYAL])
def test_the_machine_drills_them_with_no_bet(other):
    other = vpa.load(other)
    machine = PracticeMachine(make_scenario("job-9-6"), NO_CHART, history=None, versus=other)
    seat = machine.new_seat(100, seed=1)
    for _ in range(10):
        seat = machine.deal(seat)
        old = best_holds(seat.cards, other)
        assert not old & best_holds(seat.cards, "job-9-6")
        seat = machine.draw(seat, bits_of(seat, old.pop()))
    assert (seat.credits, seat.mistakes) == (100, 10)


def test_the_pages_lead_from_the_card_to_the_drill():
    games, seats = {"game": "job-9-6", "versus": "8/5 jacks"}, Seats(None)
    card = ask("/card/changes", **games)
    assert card.figure("Changes") == str(len(vpa.strategy("job-9-6", versus="job-8-5").changes))
    assert "/play?game=job-9-6&amp;versus=8%2F5+jacks" in card.html
    assert "Changes, costliest first" in fetch("/card/print", **games).content
    assert "Drill: no bet" in ask("/play", seats, "deal 0 0", **games).text
    assert "In 8/5 Jacks or Better the play is" in ask("/play", seats, "draw 1 0", **games).text


@pytest.mark.parametrize("path", ["/card/changes", "/play"])
@pytest.mark.parametrize("versus", ["fpdw", str(ROOT / "tests" / "small-pays.toml")])
def test_a_page_refuses_beside_its_field_and_reads_no_file(path, versus):
    assert ask(path, game="job-9-6", versus=versus).refusal["field"] == "versus"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("strategy fpdw --versus job-9-6", ["2s wild", "none wild"]),
        ("strategy job-9-6 --versus jw-20-7-5", ["53 cards with 1 joker", "52 cards"]),
        ("strategy job-9-6 --versus job-8-5 --save chart.txt", ["no chart to save"]),
        ("train job-9-6 --versus fpdw", ["2s wild"]),
        ("train job-9-6 --versus '9/6 jacks'", ["nothing to drill"]),
        ("train job-9-6 --versus job-8-5 --hard", ["--versus", "--hard"]),
        ("train job-9-6 --versus job-8-5 --target 100", ["--versus", "--target"]),
        ("train job-9-6 --feature multi-strike --versus job-8-5", ["Multi-Strike", "cards alone"]),
    ],
)
def test_what_makes_no_sense_is_refused(cli, line, words):
    cli(line, stdin="").refused(*words)
