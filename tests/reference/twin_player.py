"""A player who has only the printed card, and takes its words in their plain sense.

It shares no code with the chart language. A word that it does not know is an error.
"""

import re
from itertools import combinations
from typing import NamedTuple

from tests.reference import twin
from tests.reference.twin import RANKS, ROYAL, STRAIGHTS

HIGH = "JQKA"
HANDS = twin.KINDS[::-1]  # the lowest first
SET_SIZES = {"pair": 2, "three": 3, "four": 4, "five": 5}
RANK = f"[{RANKS}]"
RANK_LIST = rf"{RANK}+(?:(?:, | or ){RANK}+)*"
WILD = r"(?:\d )?(?:joker|deuce|wild card)s?"
HAND = "|".join([*twin.KINDS, "royal flush", "four deuces", "five wilds"])
SET_RANKS = rf"(?:{RANK}-{RANK}|{'|'.join(twin.RANK_WORDS)})\b"


def items(words):
    return re.split(", | or ", words)


def best_hand(cards, wild_cards):
    shape = twin.shape_of(cards, wild_cards)
    rules = (twin.Rule(kind, "2" if kind == "four wilds" else RANKS) for kind in twin.KINDS)
    return next((rule.kind for rule in rules if twin.satisfies(shape, rule)), None)


def hands_named(name):
    royals = ["natural royal flush", "wild royal flush"]
    return {"royal flush": royals, "four deuces": ["four wilds"]}.get(name, [name])


class Hold(NamedTuple):
    cards: tuple[str, ...]
    thrown: tuple[str, ...]
    wild_cards: frozenset[str]
    dealt: str | None  # the best hand among all five

    @property
    def naturals(self):
        return [card for card in self.cards if card not in self.wild_cards]

    @property
    def ranks(self):
        return sorted((card[0] for card in self.naturals), key=RANKS.index)

    @property
    def suits(self):
        return {card[1] for card in self.naturals}

    @property
    def is_suited(self):
        return len(self.suits) <= 1

    @property
    def is_unpaired(self):
        return len(set(self.ranks)) == len(self.ranks)

    @property
    def straights(self):
        return [each for each in STRAIGHTS if self.is_unpaired and each >= set(self.ranks)]

    @property
    def gaps(self):
        orders = (RANKS, "A" + RANKS[:-1])
        places = ([order.index(rank) for rank in self.ranks] for order in orders)
        return min(max(each) - min(each) + 1 - len(each) for each in places)

    @property
    def highs(self):
        return sum(rank in HIGH for rank in self.ranks)


def is_amount(number, words):
    count = int(re.sub(r"\D", "", words) or 0)
    if words.startswith("at most"):
        return number <= count
    return number >= count if words.endswith(("+", "or more")) else number == count


def is_among(rank, words):
    if found := re.fullmatch(f"({RANK}) or (lower|higher|better)", words):
        above = RANKS.index(rank) - RANKS.index(found[1])
        return above <= 0 if found[2] == "lower" else above >= 0
    return rank in items(words)


def has_ranks(hold, words):
    return any(sorted(hold.ranks) == sorted(ranks) for ranks in items(words))


def is_set(hold, word, ranks=None, kickers=None):
    ranks, size = twin.read_ranks(ranks) if ranks else RANKS, SET_SIZES[word]
    if len(hold.cards) != size + bool(kickers):
        return False
    for rank in ranks:
        others = [other for other in hold.ranks if other != rank]
        if len(others) == bool(kickers) and (not kickers or others[0] in twin.read_ranks(kickers)):
            return True
    return False


def is_hand(hold, name):
    """Whether the cards are that hand, with none to spare."""
    if name == "two pair":
        return len(hold.cards) == 4 and [*map(hold.ranks.count, hold.ranks)] == [2] * 4
    if name == "four wilds":
        return len(hold.cards) == 4 and all(card[0] == "2" for card in hold.cards)
    if name.split()[0] in SET_SIZES and name not in ("five wilds", "five of a kind"):
        return is_set(hold, name.split()[0])
    return len(hold.cards) == 5 and hold.dealt == name


def is_or_better(hold, name):
    least = min(map(HANDS.index, hands_named(name)))
    return hold.dealt in HANDS[least:] and is_hand(hold, hold.dealt)


def is_draw(hold, size, goal):
    if len(hold.cards) != int(size) or not hold.is_unpaired:
        return False
    is_outside = bool(hold.straights) and hold.gaps == 0 and "A" not in hold.ranks
    return {
        "natural royal": any(set(hold.cards) <= {r + suit for r in ROYAL} for suit in "cdhs"),
        "royal": hold.is_suited and set(hold.ranks) <= set(ROYAL),
        "straight flush": hold.is_suited and hold.straights,
        "flush": hold.is_suited,
        "straight": hold.straights,
        "outside straight": is_outside,
        "inside straight": hold.straights and not is_outside,
    }[goal]


def is_highest(hold):
    others = [card[0] for card in hold.thrown if card not in hold.wild_cards]
    return len(hold.ranks) == 1 and max(others + hold.ranks, key=RANKS.index) == hold.ranks[0]


def are_high(hold, count, suits):
    is_right_suit = not suits or hold.is_suited == (suits == "suited ")
    count = 1 if count == "one" else int(count)
    return hold.is_unpaired and is_right_suit and hold.highs == len(hold.cards) == count


# What a rule may start with, and then what may follow. The first pattern that fits is the meaning.
HOLDS = {
    "discard everything": lambda hold: not hold.cards,
    f"{WILD} only": lambda hold: not hold.naturals,
    f"{WILD} with any card": lambda hold: len(hold.ranks) == 1,
    f"{WILD} with the highest card(?:, if ({RANK} or (?:low|high)er|{RANK_LIST}))?": (
        lambda hold, ranks: is_highest(hold) and (not ranks or is_among(hold.ranks[0], ranks))
    ),
    rf"(?:{WILD} with|lone) ({RANK_LIST})(?![\w ]* (?:high|gap))": has_ranks,
    f"(un)?suited ({RANK_LIST})": (
        lambda hold, un, ranks: hold.is_suited != bool(un) and has_ranks(hold, ranks)
    ),
    r"(one|\d) (suited |unsuited )?high cards?": are_high,
    r"(\d) to an? ([a-z]+(?: royal| flush| straight)?)": is_draw,
    "(high|low) pair": lambda hold, end: is_set(hold, "pair", "J-A" if end == "high" else "2-T"),
    rf"(pair|three|four|five)(?: of| of a kind)? \(?({SET_RANKS}(?:, {SET_RANKS})*)\)?"
    rf"(?: with (?:an? )?({SET_RANKS}))?": is_set,
    f"({HAND}) or better": is_or_better,
    rf"((?:(?:{HAND})(?:, | or )?)+)(?<!, )": lambda hold, names: any(
        is_hand(hold, each) for name in items(names) for each in hands_named(name)
    ),
}
CONDITIONS = {
    rf" \(({RANK_LIST})\)": has_ranks,
    r", (no|\d|at most \d) gaps?": lambda hold, count: is_amount(hold.gaps, count),
    r", (no|\d\+?) high cards?": lambda hold, count: is_amount(hold.highs, count),
    f", ({RANK}) high( or better)?": (
        lambda hold, rank, more: is_among(hold.ranks[-1], rank + (more or ""))
    ),
    ", (no|with an?) (ace|jack|ten)": (
        lambda hold, word, rank: (twin.RANK_WORDS[rank] in hold.ranks) != (word == "no")
    ),
    ", (no|with a|with the) (joker|fifth ace)": (
        lambda hold, word, card: (
            (("Jk" if card == "joker" else "Ax") in hold.cards) != (word == "no")
        )
    ),
    r", in (\w+(?: or \w+)?)": lambda hold, names: any(
        hold.suits == {twin.SUITS[name]} for name in items(names)
    ),
    r", (even )?from (.+)": lambda hold, even, names: (
        even or hold.dealt in [name.removeprefix("a ") for name in items(names)]
    ),
    ", lowest": lambda hold: True,
}


def read(words):
    """The tests that a hold must pass."""
    tests, meanings = [], HOLDS
    while words:
        matches = ((re.match(rf"(?:{each})(?=$|,| \()", words), each) for each in meanings)
        found, pattern = next((pair for pair in matches if pair[0]), (None, None))
        assert found, f"a player cannot read {words!r}"
        tests.append((meanings[pattern], found.groups()))
        words, meanings = words[found.end() :], CONDITIONS
    return tests


def discards(hold, words):
    """Whether the player throws away `a king`, `no flush card` or the like."""
    count, sort = re.fullmatch(r"(an?|no|2 or more|at most 1) (.+?)(?: cards?)?", words).groups()
    thrown = [card for card in hold.thrown if card not in hold.wild_cards]
    if "flush" in sort or "suited" in sort:
        thrown = [card for card in thrown if hold.suits == {card[1]}]
    wanted = sort.removeprefix("suited ")
    if "straight" in sort:
        held = set(hold.ranks)
        wanted = set().union(*(each for each in STRAIGHTS if each >= held)) - held
    else:
        wanted = {"flush": RANKS, "high": HIGH, **twin.RANK_WORDS}.get(wanted, wanted)
    number = len({card[0] for card in thrown if card[0] in wanted})
    return number > 0 if count in ("a", "an") else is_amount(number, count)


def allows(footnote, hold):
    sentences = re.findall(
        r"(Only|Not) if you discard (?:both )?([\w ]+?)(?: \([\w ]+\))?\.", footnote
    )
    assert len(sentences) == footnote.count("."), footnote
    return all(
        all(discards(hold, part) for part in words.split(" and ")) == (start == "Only")
        for start, words in sentences
    )


def choices(rules, hand, wild_cards):
    """The place of the first rule that fits, and its holds. A rule is its words and footnote."""
    dealt, holds = best_hand(hand, wild_cards), []
    for size in range(6):
        for places in combinations(range(5), size):
            held = tuple(hand[at] for at in places)
            thrown = tuple(hand[at] for at in range(5) if at not in places)
            holds.append(Hold(held, thrown, wild_cards, dealt))
    for place, (words, footnote) in enumerate(rules):
        tests, may_drop = read(words), "to a natural royal" in words
        fitting = [
            hold
            for hold in holds
            if (may_drop or wild_cards.isdisjoint(hold.thrown))
            and all(test(hold, *groups) for test, groups in tests)
            and allows(footnote, hold)
        ]
        if fitting and words.endswith(", lowest"):
            lowest = min([*map(RANKS.index, hold.ranks[::-1])] for hold in fitting)
            fitting = [hold for hold in fitting if [*map(RANKS.index, hold.ranks[::-1])] == lowest]
        if fitting:
            return place, {tuple(sorted(hold.cards)) for hold in fitting}
    return None, set()
