"""Shuffles that are even at every position, but depend on earlier cards."""

import random
from collections import Counter

import pytest

import vpanalyzer as vpa
from tests.common import CARDS


def fair(count, seed=1, deck=CARDS):
    rng = random.Random(seed)
    return [rng.sample(deck, 10) for _ in range(count)]


def flush_suit(deal):
    suit, count = Counter(card[1] for card in deal[:5]).most_common(1)[0]
    return suit if count == 4 else None


def finding(log, what):
    result = vpa.audit_shuffle(log)
    assert result.biased
    [found] = [each for each in result.worst if each.what == what]
    assert found.p_value < 0.001
    return found


def test_a_next_card_that_never_completes_a_flush():
    log = [deal for deal in fair(4000) if deal[5][1] != flush_suit(deal)]
    found = finding(log, "card 6 completes four to a flush")
    draws = sum(flush_suit(deal) is not None for deal in log)
    assert (found.observed, found.expected) == (0, pytest.approx(draws * 9 / 47))


@pytest.mark.parametrize(
    ("hand", "card", "helps", "outs"),
    [
        ("9c 6d 8h 7s Kc", "Td", "completes four to a straight", 8),
        ("3c Ad 5h 2s 5c", "4d", "completes four to a straight", 4),
        ("9c 6c 8c 7c Kd", "5c", "completes four to a straight flush", 2),
        ("Qc Tc Kc Jc 3d", "Ac", "completes four to a royal", 1),
        ("9c 2d 9h 2s Kc", "9d", "matches a pair", 4),
        ("9c 2d 9h 9s Kc", "9d", "matches three of a kind", 1),
    ],
)
def test_the_chance_of_each_kind_of_draw(hand, card, helps, outs):
    log, rng = [], random.Random(1)
    for _ in range(40):
        log.append([*rng.sample(hand.split(), 5), card])
    found = finding(log, f"card 6 {helps}")
    assert (found.observed, found.expected) == (40, pytest.approx(40 * outs / 47))


def test_one_deal_in_twenty_repeats_the_last():
    log = fair(5000)
    log[16::20] = log[15::20]  # one pair straddles the 4,096 deals that are read at a time
    found = finding(log, "the same hand as the last deal")
    assert (found.observed, found.expected) == (250, pytest.approx(4999 / 2598960))


def test_a_few_deals_that_come_again_much_later():
    log = fair(2000)
    assert finding(log + log[:2], "an earlier deal's first ten cards").observed == 2
    found = finding([deal[:5] for deal in log + log[:5]], "an earlier deal's first five cards")
    pairs, orders = 2005 * 2004 / 2, 52 * 51 * 50 * 49 * 48
    assert (found.observed, found.expected) == (5, pytest.approx(pairs / orders, rel=1e-4))


def test_an_off_by_one_shuffle_of_a_reused_deck():
    deck, log, rng = list(CARDS), [], random.Random(1)
    for _ in range(1000):
        for place in range(51, 0, -1):
            other = rng.randrange(place)
            deck[place], deck[other] = deck[other], deck[place]
        log.append(deck[:5])
    found = finding(log, "a card in the same place as in the last deal")
    assert (found.observed, found.expected) == (0, pytest.approx(999 * 5 / 52, rel=0.02))


def test_the_verdict_lists_what_was_tested(cli):
    log = fair(50)
    assert (
        "draws against the deal" in cli("audit shuffle -", stdin="\n".join(map(" ".join, log))).out
    )
    result = vpa.audit_shuffle([deal[:5] for deal in log])
    assert "duplicate deals" in result.tested
    assert "draws against the deal" not in result.tested
    assert "Draws were not tested" in result.notes[-1]


@pytest.mark.parametrize("jokers", [0, 2])
def test_fair_logs_keep_to_the_level(jokers):
    # A p-value that keeps its level is under 0.1 in at most a tenth of fair logs.
    p_values = []
    for seed in range(20):
        log = fair(500, seed, CARDS + ["Jk"] * jokers)
        # As in play, the hand decides how many more cards are logged.
        log = [deal[: 5 + len({card[0] for card in deal[:5]})] for deal in log]
        p_values.append(vpa.audit_shuffle(log, jokers=jokers).p_value)
    assert min(p_values) > 0.001
    assert sum(p_value < 0.1 for p_value in p_values) <= 4
