"""The package against its slow twin, on seeded random paytables and hands and on hard cases."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import vpanalyzer as vpa
from tests.reference import twin
from tests.reference.twin_tables import (
    JACKS_OR_BETTER,
    RARE_HANDS,
    SOLVED,
    TABLES,
)


@cache
def load_both(name):
    """The named table as the package's game and as the twin's."""
    table = dict(TABLES[name])
    coins = table.pop("coins", None)
    game = vpa.load(table)
    if coins:
        game = game.with_coins(coins)

    def per_coin(pay):
        if not isinstance(pay, list):
            return pay
        bet = coins or len(pay)
        return Fraction(pay[bet - 1]) / bet

    pays = {row: per_coin(pay) for row, pay in table["pays"].items()}
    return game, twin.Game(**table | {"pays": pays})


def random_hand(rng, slow):
    """Some wild cards, some cards of a few ranks, a suit or a run, and the rest from anywhere."""
    tame = [card for card in slow.deck if card not in slow.wild_cards]
    wild = [card for card in slow.deck if card in slow.wild_cards]
    suit = rng.choice("cdhs")
    ranks = rng.choice(
        [
            rng.sample(twin.RANKS, 1),
            rng.sample(twin.RANKS, 2),
            rng.sample("A2348J", 2),
            rng.choice(twin.STRAIGHTS),
            twin.ROYAL,
            twin.RANKS,
        ]
    )
    theme = [card for card in tame if card[0] in ranks]
    if len(ranks) >= 5 and rng.random() < 0.7:
        theme = [card for card in theme if card[1] == suit]

    hand = rng.sample(wild, min(len(wild), rng.choice([0, 0, 0, 1, 1, 1, 2, 2, 3, 4])))
    hand += rng.sample(theme, min(len(theme), 5 - len(hand), rng.choice([3, 4, 5, 5])))
    hand += rng.sample([card for card in tame if card not in hand], 5 - len(hand))
    rng.shuffle(hand)
    return hand


def random_hands(name, purpose, count):
    rng = random.Random(f"{name} {purpose}")
    return [random_hand(rng, load_both(name)[1]) for _ in range(count)]


def rare_hands(name):
    deck = Counter(load_both(name)[1].deck)
    return [hand.split() for hand in RARE_HANDS if Counter(hand.split()) <= deck]


def where(name, hand):
    return f"{' '.join(hand)} on {name}: {TABLES[name]}"


def check_holds(name, hand, fewest_held):
    """Check the figures and the order of every hold of at least so many cards."""
    game, slow = load_both(name)
    result = vpa.ev(" ".join(hand), game)
    # Two jokers make some holds look alike, and those have the same figures.
    holds = [tuple(hand[position] for position in held) for held in twin.HOLDS]
    positions = dict(zip(holds, twin.HOLDS, strict=True))
    assert sorted(hold.hold for hold in result.holds) == sorted(holds), where(name, hand)
    assert result.best == result.holds[0], where(name, hand)

    merits = []
    for hold in result.holds:
        if len(hold.hold) < fewest_held:
            continue
        context = f"holding {hold.hold} from {where(name, hand)}"
        outcomes = slow.outcomes(hand, positions[hold.hold])
        assert +Counter(hold.outcomes) == outcomes, context
        assert hold.draws == outcomes.total(), context
        assert hold.ev_exact == slow.mean(outcomes), context
        # Best first means higher EV, then lower variance, then more cards.
        merits.append((slow.mean(outcomes), -slow.variance(outcomes), len(hold.hold)))
    assert merits == sorted(merits, reverse=True), f"order of holds from {where(name, hand)}"
    return result


def test_twin_counts_the_textbook_poker_hands():
    assert twin.Game(JACKS_OR_BETTER).dealt() == {
        "royal flush": 4,
        "straight flush": 36,
        "four of a kind": 624,
        "full house": 3_744,
        "flush": 5_108,
        "straight": 10_200,
        "three of a kind": 54_912,
        "two pair": 123_552,
        "jacks or better": 337_920,
        "nothing": 2_062_860,
    }


def test_twin_gives_published_evs():
    # From the Wizard of Odds' hand analyzer.
    slow, hand = twin.Game(JACKS_OR_BETTER), ["Ac", "Qd", "Td", "3s", "5d"]
    assert round(slow.ev(hand, (0, 1)), 6) == Fraction("0.474314")
    assert round(slow.ev(hand, (1, 2)), 6) == Fraction("0.469812")


def test_twin_counts_draws_as_if_it_listed_them():
    slow = twin.Game(**TABLES["deuces-wild"])
    hand = ["As", "2d", "Ks", "9h", "9s"]
    listed = Counter(slow.row([*hand[:2], *draw]) for draw in combinations(slow.unseen(hand), 3))
    assert slow.outcomes(hand, (0, 1)) == listed


def check_dealt_rows(name):
    game, slow = load_both(name)
    for hand in rare_hands(name) + random_hands(name, "dealt", 20):
        assert vpa.ev(" ".join(hand), game).dealt_row == slow.row(hand), where(name, hand)


def check_whole_machine_plays_as_single_hands_do(name):
    game, slow = load_both(name)
    hands = rare_hands(name) + random_hands(name, "machine", 20)
    plays = vpa.ev_many([" ".join(hand) for hand in hands], game)
    for hand, play in zip(hands, plays, strict=True):
        best = vpa.ev(" ".join(hand), game).best
        assert play.hand == tuple(hand), where(name, hand)
        assert play.hold == best.hold, where(name, hand)
        assert play.ev == pytest.approx(float(best.ev_exact), rel=1e-12, abs=0), where(name, hand)
        if len(play.hold) >= 2:
            held = [hand.index(card) for card in play.hold]
            assert best.ev_exact == slow.ev(hand, held), where(name, hand)


def deck_of(name):
    return str(TABLES[name].get("wild")), TABLES[name].get("jokers", 0), "by-suit" in name


# One test for each table, and a deck's tables together, so that each large index is built once.
@pytest.mark.parametrize("name", sorted(TABLES, key=deck_of))
def test_a_table_against_the_twin(name):
    check_dealt_rows(name)
    for hand in random_hands(name, "short draws", 2):
        check_holds(name, hand, fewest_held=2)
    if name in (*SOLVED, "deuces-random"):
        check_holds(name, *random_hands(name, "all holds", 1), fewest_held=0)
    if name in SOLVED:
        check_whole_machine_plays_as_single_hands_do(name)


@pytest.mark.parametrize(
    ("name", "hand", "winner", "loser"),
    [
        # Both are sure of the same pay, so more cards are held.
        ("jacks-or-better", "As Ah Ad Ac Kh", "As Ah Ad Ac Kh", "As Ah Ad Ac"),
        ("deuces-wild", "2s 2h 9d 2d 2c", "2s 2h 9d 2d 2c", "2s 2h 2d 2c"),
        # Nine cards that pay 8 vary less than eight cards that pay 9.
        ("flush-ties-straight", "5h 6h 7h 8c Kh", "5h 6h 7h Kh", "5h 6h 7h 8c"),
        ("flush-ties-straight", "2h Th Jh Qh Kc", "2h Th Jh Qh", "Th Jh Qh Kc"),
        # 115 * 2,064/16,215 = 172 * 4/47, and the lower variance outranks the greater number held.
        ("pair-ties-gutshot", "5h 5c 6d 7s 9c", "5h 5c", "5c 6d 7s 9c"),
        ("huge-tie", "5h 5c 6d 7s 9c", "5h 5c", "5c 6d 7s 9c"),
    ],
)
def test_equal_ev_goes_to_lower_variance_then_more_cards(name, hand, winner, loser):
    game, slow = load_both(name)
    cards = hand.split()
    evs = {slow.ev(cards, [cards.index(card) for card in hold.split()]) for hold in (winner, loser)}
    best = check_holds(name, cards, fewest_held=2).best
    (play,) = vpa.ev_many([hand], game)
    assert evs == {best.ev_exact}, where(name, cards)
    assert best.hold == play.hold == tuple(winner.split()), where(name, cards)


def test_the_smallest_gain_in_ev_is_no_tie():
    name, hand = "huge-near-tie", ["5h", "5c", "6d", "7s", "9c"]
    best = check_holds(name, hand, fewest_held=2).best
    (play,) = vpa.ev_many([" ".join(hand)], load_both(name)[0])
    assert best.hold == play.hold, where(name, hand)
    assert best.hold in [("5h", "6d", "7s", "9c"), ("5c", "6d", "7s", "9c")], where(name, hand)


@pytest.mark.parametrize(
    "name", ["deuces-wild", "all-equal", "one-eyed-royals", "plain-by-suit", "five-aces"]
)
def test_counts_before_the_draw(name):
    game, slow = load_both(name)
    counts = {row.row: row.combinations for row in vpa.rtp(game, dealt=True).rows}
    assert +Counter(counts) == slow.dealt(), TABLES[name]


@pytest.mark.parametrize("name", ["extreme", "extreme-common", "97-coins", "100-coins"])
def test_return_and_variance_follow_from_the_counts_at_the_limits(name):
    game, slow = load_both(name)
    result = vpa.rtp(game)
    counts = {row.row: row.combinations for row in result.rows}
    assert min(counts.values()) >= 0, TABLES[name]
    assert sum(counts.values()) == result.combinations, TABLES[name]
    assert result.rtp_exact == slow.mean(counts), TABLES[name]
    assert result.variance == pytest.approx(float(slow.variance(counts)), rel=1e-12), TABLES[name]
