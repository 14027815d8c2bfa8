"""A slow, obvious video poker analyzer that shares no code or method with `vpanalyzer`.

Cards are strings: "As", "Td", "Jk", and "Ax" for the fifth ace. Wild cards are tried as every rank,
draws are counted by going through the unseen cards one at a time, and all arithmetic is in
Fractions.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = {"clubs": "c", "diamonds": "d", "hearts": "h", "spades": "s"}
JOKER = "Jk"
MIXED = "mixed"
ROYAL = "TJQKA"
STRAIGHTS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
SINGULARS = "deuce three four five six seven eight nine ten jack queen king ace"
PLURALS = "deuces threes fours fives sixes sevens eights nines tens jacks queens kings aces"
RANK_WORDS = {
    word: rank
    for words in (SINGULARS, PLURALS)
    for word, rank in zip(words.split(), RANKS, strict=True)
}

# Highest first, which settles equal pays.
KINDS = [
    "natural royal flush",
    "five wilds",
    "four wilds",
    "wild royal flush",
    "five of a kind",
    "straight flush",
    "four of a kind",
    "full house",
    "flush",
    "straight",
    "three of a kind",
    "two pair",
    "pair",
]

# Every choice of positions to hold.
HOLDS = [held for size in range(6) for held in combinations(range(5), size)]


class Rule(NamedTuple):
    """What a row's name asks of a hand."""

    kind: str
    ranks: str = RANKS
    kickers: str | None = None
    suit: str | None = None
    natural: bool = False
    one_wild: bool = False
    any_royal: bool = False


class Shape(NamedTuple):
    """All that any row can ask about some cards."""

    ranks: str = ""  # of the cards that are not wild, sorted
    suit: str | None = None  # the suit that those cards share, MIXED, or None if there are none
    wilds: tuple[str, ...] = ()  # the wild cards themselves, sorted


def read_ranks(text):
    """The ranks meant by "aces", "5-K", "A-4" or "aces, eights"."""
    ranks = ""
    for part in text.split(", "):
        if part in RANK_WORDS:
            ranks += RANK_WORDS[part]
        else:
            low, high = part.split("-")
            order = "A" + RANKS[:-1] if low == "A" else RANKS
            ranks += order[order.index(low) : order.index(high) + 1]
    return ranks


def read_rule(name, table, wild_cards):
    """The rule of a row, given the names of all rows in its table and the deck's wild cards."""
    if " in " in name:
        row, suit = name.split(" in ")
        return read_rule(row, table, wild_cards)._replace(suit=SUITS[suit])
    if name in KINDS:
        return Rule(name)
    if name.startswith("natural "):
        return read_rule(name.removeprefix("natural "), table, wild_cards)._replace(natural=True)
    if name == "royal flush":
        if "wild royal flush" in table or not wild_cards:
            return Rule("natural royal flush")
        return Rule("wild royal flush", any_royal=True)
    if name == "five of a kind with one wild":
        return Rule("five of a kind", one_wild=True)
    if name.endswith(" or better"):
        lowest = RANK_WORDS[name.removesuffix(" or better")]
        return Rule("pair", RANKS[RANKS.index(lowest) :])

    word, rest = name.split(" ", 1)
    if word == "five":
        return Rule("five of a kind", read_ranks(rest))
    if word == "four":
        quads, _, kicker = rest.partition(" with ")
        ranks = read_ranks(quads)
        all_wild = len(ranks) == 1 and all(ranks + suit in wild_cards for suit in SUITS.values())
        kind = "four wilds" if all_wild else "four of a kind"
        return Rule(kind, ranks, read_ranks(kicker) if kicker else None)
    raise ValueError(f"unknown row {name!r}")


@cache
def in_order(ranks):
    return "".join(sorted(ranks))


@cache
def tally(ranks):
    return Counter(ranks)


def ranks_meet(kind, wanted, kickers, ranks):
    """Whether five ranks or fewer, none of them wild, hold the ranks that a row needs."""
    copies = tally(ranks)
    if kind == "flush":
        return len(ranks) == 5
    if kind in ("straight", "straight flush"):
        return set(ranks) in STRAIGHTS
    if kind == "wild royal flush":
        return set(ranks) == set(ROYAL)
    if kind == "full house":
        return sorted(copies.values()) == [2, 3]
    if kind == "two pair":
        return sum(count >= 2 for count in copies.values()) == 2
    needed = {"pair": 2, "three of a kind": 3, "four of a kind": 4, "five of a kind": 5}[kind]
    return any(
        count >= needed
        and rank in wanted
        and (kickers is None or any(other in kickers for other in copies if other != rank))
        for rank, count in copies.items()
    )


@cache
def ranks_can_meet(kind, wanted, kickers, ranks, wilds):
    """The same with some wild cards as well, each tried as every rank in turn."""
    if wilds == 0:
        return ranks_meet(kind, wanted, kickers, ranks)
    return any(
        ranks_can_meet(kind, wanted, kickers, in_order(ranks + rank), wilds - 1) for rank in RANKS
    )


def real_royal_suit(shape):
    """The suit in which the cards, read as printed, are ten to ace; else None."""
    if shape.suit == MIXED or not set(shape.ranks) <= set(ROYAL):
        return None
    cards = {rank + shape.suit for rank in shape.ranks} | set(shape.wilds)
    for suit in SUITS.values():
        if cards == {rank + suit for rank in ROYAL}:
            return suit
    return None


def satisfies(shape, rule):
    """Whether a five-card hand meets a rule, whatever other rules it meets."""
    wilds = 0 if rule.natural else len(shape.wilds)

    if rule.kind in ("natural royal flush", "wild royal flush"):
        suit = real_royal_suit(shape)
        if suit is not None:
            counts = rule.kind == "natural royal flush" or rule.any_royal
            return counts and rule.suit in (None, suit)
        if rule.kind == "natural royal flush":
            return False
    if rule.kind == "five wilds":
        return wilds == 5
    if rule.kind == "four wilds":
        real = [card for card in shape.wilds if card != JOKER and card[0] == rule.ranks]
        if rule.natural or len(real) < 4:
            return False
        return rule.kickers is None or wilds == 5 or shape.ranks in rule.kickers
    if rule.natural and rule.kickers and len(shape.wilds) == 1 and shape.wilds != (JOKER,):
        # Four natural cards of a rank, and a wild card that is read as it is printed.
        is_quads = ranks_meet(rule.kind, rule.ranks, None, shape.ranks)
        printed = shape.wilds[0][0]
        return is_quads and printed in rule.kickers and printed not in shape.ranks
    if rule.one_wild and wilds != 1:
        return False
    if rule.kind.endswith("flush"):
        # Wild cards take the suit of the others, or any suit if there are no others.
        suits = SUITS.values() if rule.suit is None else [rule.suit]
        if shape.suit is not None and shape.suit not in suits:
            return False
    return ranks_can_meet(rule.kind, rule.ranks, rule.kickers, shape.ranks, wilds)


def shape_of(cards, wild_cards):
    tame = [card for card in cards if card not in wild_cards]
    suits = {suit for _, suit in tame}
    return Shape(
        in_order("".join(rank for rank, _ in tame)),
        MIXED if len(suits) > 1 else next(iter(suits), None),
        tuple(sorted(card for card in cards if card in wild_cards)),
    )


def draws(held, unseen, wild_cards):
    """How many ways of filling the held cards up to five end in each shape.

    Each unseen card that is not wild is in turn either drawn or not. Part-drawn hands of one shape
    have the same future, so they are carried along together; that is the only saving over listing
    every draw. Then wild cards fill the places that are left, in every way.
    """
    start = shape_of(held, wild_cards)
    by_size = [defaultdict(int) for _ in range(6)]
    by_size[len(held)][start.ranks, start.suit] = 1
    for rank, suit in (card for card in unseen if card not in wild_cards):
        for size in (4, 3, 2, 1, 0):  # largest first, so that the card is drawn only once
            for (ranks, shared), ways in by_size[size].items():
                now_shared = suit if shared in (None, suit) else MIXED
                by_size[size + 1][in_order(ranks + rank), now_shared] += ways
    shapes = defaultdict(int)
    for size, part_drawn in enumerate(by_size):
        for drawn in combinations([card for card in unseen if card in wild_cards], 5 - size):
            wilds = tuple(sorted(start.wilds + drawn))
            for (ranks, suit), ways in part_drawn.items():
                shapes[Shape(ranks, suit, wilds)] += ways
    return shapes


@cache
def all_hands(deck, wild_cards):
    return draws((), deck, wild_cards)


@cache
def hands_satisfying(rule, deck, wild_cards):
    hands = all_hands(deck, wild_cards)
    return sum(ways for shape, ways in hands.items() if satisfies(shape, rule))


class Game:
    """A deck and a table of pays per coin, its rows in their canonical spellings."""

    def __init__(self, pays, wild=(), jokers=0, fifth_ace=False):
        cards = [rank + suit for rank in RANKS for suit in SUITS.values()]
        wild_cards = [card for card in cards if card in wild or card[0] in wild]
        self.deck = (*cards, *[JOKER] * jokers, *["Ax"] * fifth_ace)
        self.wild_cards = frozenset(wild_cards + [JOKER] * jokers)
        self.rules = {name: read_rule(name, pays, self.wild_cards) for name in pays}
        self.pays = {name: Fraction(pay) for name, pay in pays.items()} | {"nothing": Fraction(0)}
        self._rows = {}

        # The best pay first, then the higher kind of hand, then the row that fewer hands satisfy.
        places = {name: (-self.pays[name], KINDS.index(self.rules[name].kind)) for name in pays}
        self._best_first = [
            [name for name in pays if places[name] == place]
            for place in sorted(set(places.values()))
        ]

    def _breadth(self, name):
        return hands_satisfying(self.rules[name], self.deck, self.wild_cards)

    def _best_row(self, shape):
        for equals in self._best_first:
            if met := [name for name in equals if satisfies(shape, self.rules[name])]:
                return min(met, key=self._breadth) if len(met) > 1 else met[0]
        return "nothing"

    def _row_of(self, shape):
        if shape not in self._rows:
            self._rows[shape] = self._best_row(shape)
        return self._rows[shape]

    def _count_rows(self, shapes):
        rows = Counter()
        for shape, ways in shapes.items():
            rows[self._row_of(shape)] += ways
        return rows

    def row(self, cards):
        """The row that pays five cards, or "nothing"."""
        return self._row_of(shape_of(cards, self.wild_cards))

    def pay(self, cards):
        return self.pays[self.row(cards)]

    def unseen(self, hand):
        cards = list(self.deck)
        for card in hand:
            cards.remove(card)
        return cards

    def outcomes(self, hand, held):
        """How many draws end in each row when the cards at these positions are held."""
        kept = [hand[position] for position in held]
        return self._count_rows(draws(kept, self.unseen(hand), self.wild_cards))

    def dealt(self):
        """How many of all the deals fall in each row."""
        return self._count_rows(all_hands(self.deck, self.wild_cards))

    def mean(self, outcomes):
        total = sum(count * self.pays[row] for row, count in outcomes.items())
        return total / sum(outcomes.values())

    def variance(self, outcomes):
        mean = self.mean(outcomes)
        total = sum(count * (self.pays[row] - mean) ** 2 for row, count in outcomes.items())
        return total / sum(outcomes.values())

    def ev(self, hand, held):
        return self.mean(self.outcomes(hand, held))
