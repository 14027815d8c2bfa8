"""The rules that a generated chart may be built from: phrases, kept if they fit a best play."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from vpanalyzer.cards import ACE, JACK, RANKS, SUIT_NAMES, TEN
from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.conditions import readings
from vpanalyzer.charts.language.held_cards import QUICK_QUADS
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import cards_name, made_name, some
from vpanalyzer.charts.language.reading import FORMAT
from vpanalyzer.charts.language.rule_reading import parse_rules
from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, Category, Rule, ranks_text

LONGEST_RULE = 70
_GAPS = [some(count, "gap") for count in range(4)] + ["at most 1 gap", "at most 2 gaps"]
_HIGHS = [some(count, "high card") for count in range(5)] + [f"{n}+ high cards" for n in (1, 2, 3)]
_TOPS_FROM = {rank: f"{RANKS[rank]} high or better" for rank in range(RANKS.index("5"), ACE)}
_EXACT_TOPS = [f"{RANKS[rank]} high" for rank in range(TEN, ACE + 1)]
_TOPS = [*_TOPS_FROM.values(), *_EXACT_TOPS]
_FLUSH_TOPS = [*(_TOPS_FROM[RANKS.index(rank)] for rank in "QK"), *_EXACT_TOPS]
_ACES = ["no ace", "with an ace"]
_CARDS = [*_ACES, "no ten", "with a ten", "no jack", "with a jack"]
_HIGH_CARDS = (
    *("one high card", "2 suited high cards"),
    *("2 unsuited high cards", "3 unsuited high cards"),
)
_SET_WORDS = {
    Category.PAIR: "pair of",
    Category.THREE_OF_A_KIND: "three",
    Category.FOUR_OF_A_KIND: "four",
    Category.FIVE_OF_A_KIND: "five",
}


def searched_rule(text: str, types: HoldTypes) -> ChartRule:
    """In the search a made hand always breaks a better one, wherever that is listed."""
    [rule] = parse_rules(text, types, FORMAT, [])
    return rule._replace(types=rule.types | rule.breaks)


def effort(text: str) -> float:
    """How much a rule asks of the player's memory; a plain one is about 1."""
    return 0.7 + len(text) / 60 + 0.15 * text.count(",")


def _suit_phrases(types: HoldTypes) -> list[str]:
    groups = types.deck.suit_groups
    alike = [
        [SUIT_NAMES[s] for s in range(4) if groups[s] == group] for group in sorted(set(groups))
    ]
    return [f"in {' or '.join(names)}" for names in alike if len(names) <= 2]


def _rank_sets(rows: Sequence[Rule]) -> list[frozenset[int]]:
    """Single ranks, ranges that reach an end, and whatever the paytable's rows name."""
    sets = [frozenset([rank]) for rank in range(13)]
    sets += [frozenset(range(low, 13)) for low in range(1, ACE)]
    sets += [frozenset(range(top + 1)) for top in range(1, ACE)]
    sets += [frozenset([ACE, *range(top + 1)]) for top in range(2, 5)]
    sets += [frozenset(range(JACK, ACE)), *(row.ranks for row in rows if len(row.ranks) < 13)]
    return list(dict.fromkeys(sets))


def _made_phrases(
    types: HoldTypes, best: Array, rows: Sequence[Rule]
) -> Iterator[tuple[str, list[str]]]:
    natural = set(range(13)) - set(types.kinds.wild_ranks)
    rank_sets = [ranks for ranks in _rank_sets(rows) if ranks & natural and natural - ranks]
    for made in np.unique(types.made[best & (types.made > 0) & ~types.drops_wilds]).tolist():
        name = made_name(made, types)
        heads = [name]
        if made in _SET_WORDS:
            heads += ["high pair", "low pair"] if made == Category.PAIR else []
            heads += [f"{_SET_WORDS[made]} {ranks_text(ranks)}" for ranks in rank_sets]
        for head in heads:
            yield head, [] if made in _SET_WORDS else _TOPS + _HIGHS
        if Category.TWO_PAIR < made < FOUR_WILDS_STANDING:
            yield f"{name} or better", []
    for row in (row for row in rows if not row.needs_format_2):  # a chart has no words for those
        yield row.name, []
        if row.kickers is not None and not row.natural:
            for count in ("three", "pair of"):
                yield row.name.replace("four", count, 1), []


def _phrases(
    types: HoldTypes, best: Array, rows: Sequence[Rule]
) -> Iterator[tuple[str, list[str]]]:
    """What a rule may hold, each with the qualifiers that suit it."""
    yield from _made_phrases(types, best, rows)
    if (best & (types.size == 5) & (types.made == Category.THREE_OF_A_KIND)).any():
        yield from ((words, [*_TOPS, *_ACES]) for words in QUICK_QUADS)
    suits = _suit_phrases(types)
    for size in (4, 3, 2):
        yield f"{size} to a royal flush", _HIGHS + _TOPS + _CARDS + suits
        if types.kinds.has_wilds:
            yield f"{size} to a natural royal flush", _TOPS + suits
        yield f"{size} to a straight flush", _GAPS + _HIGHS + _TOPS + _ACES + suits
        yield f"{size} to a flush", _HIGHS + _FLUSH_TOPS + suits
    for straight in ("4 to a straight", "4 to an outside straight", "4 to an inside straight"):
        yield straight, _GAPS + _HIGHS + _TOPS + _ACES
    yield "3 to a straight", _GAPS + _HIGHS + _TOPS
    for head in _HIGH_CARDS if not types.wilds[best].any() else ():
        yield head, _ACES + suits
        yield f"{head}, lowest", []
    for held in np.flatnonzero(best & (types.most == 1) & (types.size < 5)).tolist():
        if types.drops_wilds[held]:
            continue
        if types.helpers[held] or (types.size[held] == 2) or types.ranks[held].bit_count() == 1:
            yield cards_name(types, held), suits if types.suited[held] else []


class Candidate(NamedTuple):
    """A rule in little memory: a `ChartRule` has flags for every type, and there are thousands."""

    head: str  # the phrase that its qualifiers narrow
    text: str
    prefers: int
    members: Array  # ints, ascending: the types that it names


# The charts of one plan have the same phrases.
_heads_read: WeakKeyDictionary[HoldTypes, dict[str, Candidate]] = WeakKeyDictionary()


class Phrasebook:
    """Reads each phrase once, for all the sections of a chart."""

    def __init__(self, types: HoldTypes) -> None:
        self.types = types
        self.qualifier = cache(lambda words: readings(words.lower(), types)[0].types)
        self._heads = _heads_read.setdefault(types, {})
        self._head_rule = cache(lambda head: searched_rule(head, types))

    def candidate(self, head: str) -> Candidate:
        if head not in self._heads:
            rule = searched_rule(head, self.types)
            self._heads[head] = Candidate(head, rule.holds, rule.prefers, rule.types.nonzero()[0])
        return self._heads[head]

    def rule(self, candidate: Candidate) -> ChartRule:
        flags = np.zeros(self.types.count, np.bool_)
        flags[candidate.members] = True
        return self._head_rule(candidate.head)._replace(holds=candidate.text, types=flags)


def _variants(
    base: Candidate, members: Array, is_best: Array, tests: dict[str, Array]
) -> Iterator[Candidate]:
    """The rule alone, and with each one or two of the qualifiers that usefully narrow it.

    `is_best` and each of `tests` have a flag for each of `members`.
    """
    useful = [words for words, test in tests.items() if not test.all() and test[is_best].any()]
    for count in (0, 1, 2):
        for chosen in combinations(useful, count):
            kept = np.ones(len(members), np.bool_)
            for words in chosen:
                kept &= tests[words]
            text = ", ".join([base.text, *chosen])
            if kept[is_best].any() and len(text) <= LONGEST_RULE:
                yield Candidate(base.head, text, base.prefers, members[kept])


def _all_candidates(
    phrasebook: Phrasebook, offered: Array, best: Array, rows: Sequence[Rule]
) -> Iterator[Candidate]:
    types, pack = phrasebook.types, phrasebook.types.kinds.pack
    for head, qualifiers in dict(_phrases(types, best, rows)).items():
        if pack.jokers and types.kinds.wild_ranks:  # only the real cards make four deuces
            qualifiers = [*qualifiers, "with a joker", "no joker"]
        if pack.fifth_ace:  # it is in no flush or royal, so it is worth less than another ace
            qualifiers = [*qualifiers, "with the fifth ace", "no fifth ace"]
        base = phrasebook.candidate(head)
        members = base.members[offered[base.members]]
        if best[members].any():
            tests = {words: phrasebook.qualifier(words)[members] for words in qualifiers}
            yield from _variants(base, members, best[members], tests)


def _by_effort(candidate: Candidate) -> tuple[float, float]:
    return effort(candidate.text), len(candidate.members)


def _by_breadth(candidate: Candidate) -> tuple[float, float]:
    return len(candidate.members), effort(candidate.text)


def candidate_rules(
    phrasebook: Phrasebook, offered: Array, best: Array, rows: Sequence[Rule]
) -> list[Candidate]:
    """Rules for one section, where `offered` types occur and `best` types are ever optimal.

    Both are (types,) bools. Of the rules that cover the same optimal types, only the shortest and
    the narrowest are kept.
    """
    rivals: dict[tuple[int, bytes], list[Candidate]] = {}
    for candidate in _all_candidates(phrasebook, offered, best, rows):
        covered = candidate.members[best[candidate.members]]
        rivals.setdefault((candidate.prefers, covered.tobytes()), []).append(candidate)
    shortest = [min(alike, key=_by_effort) for alike in rivals.values()]
    narrowest = [min(alike, key=_by_breadth) for alike in rivals.values()]
    return list({candidate.text: candidate for candidate in (*shortest, *narrowest)}.values())
