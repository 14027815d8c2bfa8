"""The package against its slow twin, on seeded random paytables and hands and on hard cases."""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import vpanalyzer as vpa
from tests import twin

JACKS_OR_BETTER = {
    "royal flush": 800,
    "straight flush": 50,
    "four of a kind": 25,
    "full house": 9,
    "flush": 6,
    "straight": 4,
    "three of a kind": 3,
    "two pair": 2,
    "jacks or better": 1,
}
DEUCES_WILD = {
    "natural royal flush": 800,
    "four deuces": 200,
    "wild royal flush": 25,
    "five of a kind": 15,
    "straight flush": 9,
    "four of a kind": 5,
    "full house": 3,
    "flush": 2,
    "straight": 2,
    "three of a kind": 1,
}

DECKS = {
    "plain": {},
    "deuces": {"wild": ["2"]},
    "sevens": {"wild": ["7"]},
    "one-eyed-jacks": {"wild": ["Jh", "Js"]},
    "joker": {"jokers": 1},
    "two-jokers": {"jokers": 2},
    "deuces-joker": {"wild": ["2"], "jokers": 1},
    "aces-two-jokers": {"wild": ["A"], "jokers": 2},
}

# Rows of one kind of hand, widest first. Each of the others is strictly inside the first.
PLAIN_ROWS = [
    ["straight flush"],
    [
        "four of a kind",
        "four aces",
        "four deuces",
        "four sevens",
        "four 2-4",
        "four 5-K",
        "four J-A",
        "four aces, eights",
        "four aces with 2-4",
        "four 2-4 with A-4",
        "four deuces with ace",
        "four sevens with J-K",
    ],
    ["full house"],
    ["flush"],
    ["straight"],
    ["three of a kind"],
    ["two pair"],
    ["pair", "tens or better", "jacks or better", "kings or better", "aces or better"],
]
FIVES = ["five of a kind", "five aces", "five 3-5", "five 6-K"]
FEW_PAYS = [0, 1, 2, 3, 5, 5, 9, 25, 25, Decimal("47.8"), "0.25", "6.0625", 160, 800, 4000]


def random_kinds(rng, deck, by_suit):
    """The rows that a table for this deck may draw on, a list for each kind of hand."""
    wild_cards = twin.Game({}, **deck).wild_cards
    kinds = [list(rows) for rows in PLAIN_ROWS]
    royals = [["royal flush"]]
    if wild_cards:
        for rows in kinds:
            rows.append(f"natural {rows[0]}")
        kinds.append(FIVES + ["five of a kind with one wild"] * (len(wild_cards) > 1))
        natural, wild = ["natural royal flush"], ["wild royal flush"]
        royals = rng.choice([royals, [*royals, natural], [*royals, wild], [natural, wild]])
    if len(wild_cards) >= 5 and "As" not in wild_cards:  # else "five aces" means the same hands
        kinds.append(["five wilds"])
    if by_suit:
        for rows in kinds + royals:
            if rows[0].endswith("flush"):
                rows += [f"{rows[0]} in {suit}" for suit in rng.sample(list(twin.SUITS), 2)]
    return kinds, royals


def random_table(deck_name, seed, by_suit=False):
    """Any rows, in any order, with few enough pays that many are equal.

    Within one kind of hand only nested rows share a pay, so that "narrower" is never in doubt.
    """
    rng = random.Random(f"{deck_name} {seed}")
    deck = DECKS[deck_name]
    kinds, royals = random_kinds(rng, deck, by_suit)
    pays = {}
    for rows in royals + kinds:
        chosen = [row for row in rows if rng.random() < (0.85 if row == rows[0] else 0.5)]
        if rows in royals:
            chosen = rows
        unused = FEW_PAYS + list(range(50, 60)) * (len(chosen) > 6)
        for row in chosen:
            pays[row] = rng.choice(unused)
            unused = [pay for pay in unused if pay != pays[row]]
        if len(chosen) > 1 and chosen[0] == rows[0] and rng.random() < 0.5:
            pays[rng.choice(chosen[1:])] = pays[rows[0]]
    return {"pays": dict(rng.sample(list(pays.items()), len(pays))), **deck}


def coin_list(per_coin, at_97):
    return [at_97 if coins == 97 else per_coin * coins for coins in range(1, 101)]


EXTREME_PAYS = {
    "royal flush": 10_000_000,
    "straight flush": "9999999.9999",
    "four of a kind": Decimal("9999999.9998"),
    "full house": "0.0003",
    "flush": "0.0002",
    "straight": "0.0002",
    "two pair": "0.0001",
    "jacks or better": "0.0001",
}

TABLES = {
    "jacks-or-better": {"pays": JACKS_OR_BETTER},
    "deuces-wild": {"pays": DEUCES_WILD, "wild": ["2"]},
    "one-row": {"pays": {"four of a kind": 1}},
    "all-equal": {
        "pays": dict.fromkeys(
            [
                *reversed(DEUCES_WILD),
                "five wilds",
                "four deuces with ace",
                "five aces",
                "natural four of a kind",
                "natural flush",
                "two pair",
                "pair",
                "kings or better",
            ],
            1,
        ),
        **DECKS["deuces-joker"],
    },
    "any-royal-equal": {
        "pays": dict.fromkeys(["straight flush", "five of a kind", "royal flush", "flush"], 7),
        **DECKS["two-jokers"],
    },
    "zero-pays": {"pays": JACKS_OR_BETTER | {"full house": 0, "flush": 0, "pair": 0}},
    "upside-down": {
        "pays": dict(zip(JACKS_OR_BETTER, reversed(JACKS_OR_BETTER.values()), strict=True))
    },
    "one-eyed-royals": {
        "pays": {
            "natural royal flush": 3,
            "wild royal flush": 100,
            "natural straight flush": 90,
            "natural flush": 80,
            "natural straight": 70,
            "four jacks": 20,
            "natural jacks or better": 2,
            "jacks or better": 1,
        },
        **DECKS["one-eyed-jacks"],
    },
    "flush-ties-straight": {"pays": {"straight": 9, "flush": 8}},
    "pair-ties-gutshot": {"pays": {"straight": 172, "three of a kind": 115}},
    # The same tie at the largest pays, and then broken by the smallest step.
    "huge-tie": {"pays": {"straight": "9999999.9856", "three of a kind": "6686046.502"}},
    "huge-near-tie": {"pays": {"straight": "9999999.9857", "three of a kind": "6686046.502"}},
    "extreme": {"pays": EXTREME_PAYS},
    "extreme-common": {
        "pays": {
            "five of a kind": "0.0001",
            "flush": 10_000_000,
            "straight": "9999999.9998",
            "pair": "9999999.9999",
        },
        **DECKS["two-jokers"],
    },
    "97-coins": {
        "pays": {
            "royal flush": coin_list(10_000_000, "969999999.9999"),
            "four of a kind": 10_000_000,
            "full house": coin_list(9, "0.0001"),
            "flush": coin_list(6, 1000),
            "two pair": "0.0001",
            "jacks or better": coin_list(1, 1),
        },
        "coins": 97,
    },
    "100-coins": {
        "pays": {
            "royal flush": coin_list(10_000_000, 1),
            "flush": coin_list(Decimal("9999999.9999"), 1),
            "three of a kind": [Decimal("0.0001")] * 100,
            "jacks or better": "0.0001",
        },
        **DECKS["joker"],
    },
}
TABLES |= {f"{deck}-random": random_table(deck, seed=1) for deck in DECKS}
TABLES |= {
    f"{deck}-by-suit": random_table(deck, seed=3, by_suit=True)
    for deck in ("plain", "one-eyed-jacks", "deuces-joker")
}

# Solving a whole machine takes longest, above all where suits differ, so only these are solved.
SOLVED = [
    "jacks-or-better",
    "one-row",
    "all-equal",
    "extreme",
    "extreme-common",
    "97-coins",
    "100-coins",
    "sevens-random",
    "one-eyed-royals",
    "aces-two-jokers-random",
    "plain-by-suit",
]

# Random hands seldom find these. Each is tried on every deck that has its cards.
RARE_HANDS = [
    "As Ks Qs Js Ts",
    "Th Jh Qh Kh Ah",
    "Ad Kd Qd Jd Td",
    "Ac Kc Qc Jc Tc",
    "As Ks Qs Jh Ts",
    "As Ks Qs Jh Js",
    "As Ks Qs Jk Ts",
    "Ah 2h 3h 4h 5h",
    "Qd Kd Ad 2d 3d",
    "2c 2d 2h 2s As",
    "2c 2d 2h 2s 9s",
    "2c 2d 2h 2s Jk",
    "2c 2d 2h Jk As",
    "7c 7d 7h 7s Kd",
    "7c 7d 7h 7s 2d",
    "8c 8d 8h 8s 2d",
    "Jc Jd Jh Js 3d",
    "Ac Ad Ah As 3d",
    "Ac Ad Ah As Jk",
    "Ac Jk Ah As Jk",
    "3c Jk 3h 3s Jk",
]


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


@pytest.mark.parametrize("name", TABLES)
def test_dealt_row(name):
    game, slow = load_both(name)
    for hand in rare_hands(name) + random_hands(name, "dealt", 20):
        assert vpa.ev(" ".join(hand), game).dealt_row == slow.row(hand), where(name, hand)


@pytest.mark.parametrize("name", [*SOLVED, "deuces-random"])
def test_all_32_holds(name):
    for hand in random_hands(name, "all holds", 1):
        check_holds(name, hand, fewest_held=0)


@pytest.mark.parametrize("name", TABLES)
def test_holds_of_two_cards_or_more(name):
    for hand in random_hands(name, "short draws", 2):
        check_holds(name, hand, fewest_held=2)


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


@pytest.mark.parametrize("name", ["deuces-wild", "all-equal", "one-eyed-royals", "plain-by-suit"])
def test_counts_before_the_draw(name):
    game, slow = load_both(name)
    counts = {row.row: row.combinations for row in vpa.rtp(game, dealt=True).rows}
    assert +Counter(counts) == slow.dealt(), TABLES[name]


@pytest.mark.parametrize("name", SOLVED)
def test_whole_machine_plays_as_single_hands_do(name):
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


@pytest.mark.parametrize("name", ["extreme", "extreme-common", "97-coins", "100-coins"])
def test_return_and_variance_follow_from_the_counts_at_the_limits(name):
    game, slow = load_both(name)
    result = vpa.rtp(game)
    counts = {row.row: row.combinations for row in result.rows}
    assert min(counts.values()) >= 0, TABLES[name]
    assert sum(counts.values()) == result.combinations, TABLES[name]
    assert result.rtp_exact == slow.mean(counts), TABLES[name]
    assert result.variance == pytest.approx(float(slow.variance(counts)), rel=1e-12), TABLES[name]
