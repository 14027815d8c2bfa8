"""Strategies that are Python functions."""

import re
import runpy
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, compress
from math import comb

import numpy as np
import pytest

import vpanalyzer as vpa
from tests.common import CARDS, ROOT, agrees, twin_of

BITS = [1, 2, 4, 8, 16]
CHART = "four of a kind\nfull house\nthree of a kind\ntwo pair\npair\ndiscard everything\n"
CHART += "straight or better\n"  # last, so that these are thrown away as the functions do


@vpa.vectorized
def matching_ranks(hands):
    ranks = hands.T // 4  # ascending, so equal ones are neighbours
    return np.bitwise_or.reduce([(ranks[at] == ranks[at + 1]) * (3 << at) for at in range(4)])


@vpa.vectorized
def hearts(hands):
    return (hands % 4 == 2) @ BITS


def test_a_function_that_plays_a_chart_has_its_return_and_is_asked_each_deal_once():
    seen = []

    @cache
    def is_paired(ranks):
        return [ranks.count(rank) > 1 for rank in ranks]

    def pairs(hand):
        seen.append(hash(hand))
        return [*compress(hand, is_paired("".join(hand)[::2]))]

    result, charted = (vpa.rtp("job-9-6", strategy=each) for each in (pairs, CHART))
    assert (result.rtp_exact, result.rows) == (charted.rtp_exact, charted.rows)
    assert result.strategy == "the function 'pairs'"
    assert len(seen) == comb(52, 5)
    assert np.diff(np.sort(seen)).all()
    assert hash(("2c", "2s", "Td", "Ac", "Ah")) in seen


def test_every_command_takes_it():
    charted = vpa.rtp("job-9-6", strategy=CHART).rtp
    assert vpa.risk("job-9-6", strategy=matching_ranks, hands=5).rtp == charted
    assert vpa.compare(["job-9-6", "job-8-5"], strategy=matching_ranks)[0].rtp == charted
    checked, chart = (
        vpa.strategy("job-9-6", check=each, exceptions=True) for each in (matching_ranks, CHART)
    )
    assert checked.cost_exact == chart.cost_exact
    assert [each.hand for each in checked.exceptions] == [each.hand for each in chart.exceptions]
    assert sum(change.gain for change in checked.changes) == pytest.approx(chart.cost)


def test_suits_need_not_be_treated_alike():
    # A flush alone pays. Holding k hearts, it takes 5 - k more; holding none, any suit will do.
    def chance(held):
        return Fraction(comb(13 - held, 5 - held), comb(47, 5 - held))

    expected = sum(comb(13, k) * comb(39, 5 - k) * chance(k) for k in range(6))
    for k in range(6):  # cards of one other suit, in a deal with no heart
        expected += 3 * comb(13, k) * comb(26, 5 - k) * Fraction(comb(13 - k, 5), comb(47, 5))
    game = vpa.load({"flush": 1})
    assert vpa.rtp(game, strategy=hearts).rtp_exact == expected / comb(52, 5)


def test_its_mistakes_are_real_ones():
    result, twin = vpa.strategy("job-9-6", check=hearts), twin_of("job-9-6")
    gains = [change.gain for change in result.changes]
    assert (gains, sum(gains)) == (sorted(gains, reverse=True), pytest.approx(result.cost))
    for change in result.changes[:200]:
        assert set(change.old_hold) == {card for card in change.hand if card[1] == "h"}
    worst = next(each for each in result.changes if min(map(len, (each.hold, each.old_hold))) > 2)
    better, played = ([*map(worst.hand.index, hold)] for hold in (worst.hold, worst.old_hold))
    assert twin.ev(worst.hand, better) > twin.ev(worst.hand, played)


def test_workers_never_need_the_function():
    terms = {"strategy": vpa.vectorized(lambda hands: hearts(hands)), "hands": 1e5, "seed": 1}
    with ProcessPoolExecutor(1) as pool:
        assert agrees(vpa.simulate("job-9-6", executor=pool, **terms))


def test_jokers_come_last():
    def jokers(hands):
        assert (np.diff(hands) > 0).all()
        return (hands >= 52) @ BITS

    result = vpa.rtp("jwd-9-5-4", strategy=vpa.vectorized(jokers))
    chart = "2 jokers:\njokers only\n1 joker:\njoker only\nno jokers:\ndiscard everything\n"
    assert result.rtp_exact == vpa.rtp("jwd-9-5-4", strategy=chart).rtp_exact
    with pytest.raises(vpa.VpaError, match="whichever joker"):
        vpa.rtp("jwd-9-5-4", strategy=vpa.vectorized(lambda hands: (hands == 53) @ BITS))


def test_a_generated_chart_is_a_strategy():
    chart = vpa.strategy("job-9-6", level="simple")
    played = vpa.rtp("job-9-6", strategy=chart)
    assert (played.rtp_exact, played.strategy) == (chart.rtp_exact, "the simple chart")


def fails_on(text):
    cards = [CARDS.index(card) for card in text.split()]

    def play(hands):
        assert not (hands == cards).all(axis=1).any(), "oops"
        return np.zeros(len(hands), int)

    return vpa.vectorized(play)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda hand: 1 / 0, "dealt 2c 2d 2h 2s 3c, your function raised ZeroDivisionError"),
        (lambda hand: (1 / 0 for _ in hand), "raised ZeroDivisionError"),
        (lambda hand: ["3d"] if "3h" in hand else (), "2c 2d 2h 2s 3h, .* 3d, which was not dealt"),
        (lambda hand: hand[:1] * 2, "held 2c twice"),
        (lambda hand: "2C 2♦" if "3c" in hand else "ace of spades", "2s 3d, .* held As, which"),
        (lambda hand: None, "returned 'None'; return the cards to hold"),
        (lambda hand: [0, 1], "return the cards to hold"),
        (lambda hand: dict.fromkeys(hand, False), "return the cards to hold"),
        (lambda hand: 31, "return the cards to hold"),
        (fails_on("2h 3c 4d 5s 7c"), "dealt 2h 3c 4d 5s 7c, the function 'play' raised .*oops"),
        (vpa.vectorized(lambda hands: hands > 3), r"shape \(1, 5\)"),
        (vpa.vectorized(lambda hands: hands[:, 4] > 3), "returned bool"),
        (vpa.vectorized(lambda hands: hands[:, 4]), "2s Tc, your function returned 32"),
    ],
)
def test_a_faulty_function_is_told_the_deal(function, words):
    with pytest.raises(vpa.VpaError, match=words):
        vpa.rtp("job-9-6", strategy=function)


@cache
def once_for_all_suits(function):
    """A quicker strategy, for a function that looks only at the ranks."""
    holds = np.zeros((13,) * 5, np.uint8)
    for ranks in combinations_with_replacement(range(13), 5):
        hand = tuple(CARDS[4 * rank + place % 4] for place, rank in enumerate(ranks))
        holds[ranks] = sum(BITS[hand.index(card)] for card in function(hand))
    return vpa.vectorized(lambda hands: holds[tuple(hands.T // 4)])


def test_the_lesson_for_a_class(capsys, monkeypatch):
    # Asking a function each of the deals takes seconds, and the first test here does that.
    strategy, simulate = vpa.strategy, vpa.simulate
    monkeypatch.setattr(
        vpa, "strategy", lambda game, check: strategy(game, check=once_for_all_suits(check))
    )
    monkeypatch.setattr(
        vpa,
        "simulate",
        lambda game, strategy, **more: simulate(
            game, strategy=once_for_all_suits(strategy), **more
        ),
    )
    runpy.run_path(str(ROOT / "examples" / "mend_a_strategy.py"), run_name="__main__")
    said = capsys.readouterr().out
    naive, mended = map(float, re.findall(r"returns ([\d.]+)%", said))
    assert naive + 20 < mended < 99.54
    points = np.array(re.findall(r"hands +([\d.]+)% \+/- ([\d.]+)%", said), float)
    assert len(points) > 3
    assert abs(points[-1, 0] - naive) < 4 * points[-1, 1] < points[0, 1]
    assert re.findall(r"costs .* for '(.*)'", said)[0] == "low pair"
