"""The paytables and rare hands on which the product meets its twin."""

import random
from decimal import Decimal

from tests.reference import twin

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
    "five-aces": {
        "pays": JACKS_OR_BETTER | {"five aces": 1200, "four aces": 160, "four 2-4 with A-4": 170},
        "fifth_ace": True,
    },
    # With no row of their own, five aces are four aces, but have no kicker.
    "five-aces-unpaid": {
        "pays": {"four aces with 2-4": 400, "full house": 90, "four aces": 80, "aces or better": 1},
        "fifth_ace": True,
    },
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
    "five-aces",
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
    "As Ah Ax Ad Ac",
    "As Ah Ax Ad 3c",
    "3s 3h Ax 3d 3c",
    "Ax Kc Qc Jc Tc",
    "Ax 2c 3c 4c 5c",
    "Ax 2c 7c 9c Jc",
    "Ax Ac Kd Kh Ks",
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
