"""The rules that a generated chart may be built from: phrases, kept if they fit a best play."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from vpanalyzer.cards import ACE, JACK, RANK_NAMES, RANKS, SUIT_NAMES, TEN
from vpanalyzer.charts.language import vocabulary
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import made_name, rank_letters, some
from vpanalyzer.charts.language.reading import ChartRule, parse_rule
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, Category, Rule, ranks_text

_GAPS = [some(count, "gap") for count in range(4)] + ["at most 1 gap", "at most 2 gaps"]
_HIGHS = [some(count, "high card") for count in range(5)] + [f"{n}+ high cards" for n in (1, 2, 3)]
_TOPS = [f"{RANKS[rank]} high or better" for rank in range(3, ACE)]
_TOPS += [f"{RANKS[rank]} high" for rank in range(TEN, 13)]
_CARDS = [
    f"{word} {RANK_NAMES[rank]}"
    for rank in (ACE, TEN, JACK)
    for word in ("no", "with an" if rank == ACE else "with a")
]
_SET_WORDS = {
    Category.PAIR: "pair of",
    Category.THREE_OF_A_KIND: "three",
    Category.FOUR_OF_A_KIND: "four",
    Category.FIVE_OF_A_KIND: "five",
}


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
        name = made_name(made, types, min(types.kinds.wild_ranks, default=0))
        heads = [name]
        if made in _SET_WORDS:
            heads += ["high pair", "low pair"] if made == Category.PAIR else []
            heads += [f"{_SET_WORDS[made]} {ranks_text(ranks)}" for ranks in rank_sets]
        broken = np.unique(types.dealt[best & (types.made == made) & ~types.is_best]).tolist()
        for dealt in broken:
            better = made_name(dealt, types)
            article = "" if " of " in better or "pair" in better else "a "
            if dealt != made and dealt < FOUR_WILDS_STANDING:
                for head in heads:
                    yield f"{head}, even from {article}{better}", []
                    yield f"{head} from {article}{better}", []
        for head in heads:
            yield head, [] if made in _SET_WORDS else _TOPS + _HIGHS
        if Category.TWO_PAIR < made < FOUR_WILDS_STANDING:
            yield f"{name} or better", []
    for row in rows:
        yield row.name, []
        if row.kickers is not None and not row.natural:
            for count in ("three", "pair of"):
                yield row.name.replace("four", count, 1), []


def _phrases(
    types: HoldTypes, best: Array, rows: Sequence[Rule]
) -> Iterator[tuple[str, list[str]]]:
    """What a rule may hold, each with the qualifiers that suit it."""
    yield from _made_phrases(types, best, rows)
    suits = _suit_phrases(types)
    for size in (4, 3, 2):
        yield f"{size} to a royal flush", _HIGHS + _TOPS + _CARDS + suits
        if types.kinds.has_wilds:
            yield f"{size} to a natural royal flush", _TOPS + suits
        yield f"{size} to a straight flush", _GAPS + _HIGHS + _TOPS + _CARDS[:2] + suits
        yield f"{size} to a flush", _HIGHS + _TOPS[-7:] + suits
    for straight in ("4 to a straight", "4 to an outside straight", "4 to an inside straight"):
        yield straight, _GAPS + _HIGHS + _TOPS + _CARDS[:2]
    yield "3 to a straight", _GAPS + _HIGHS + _TOPS
    for head in (
        "one high card",
        *(f"{n} {s}suited high cards" for n in (2, 3) for s in ("", "un")),
    ):
        yield head, _CARDS[:2] + suits
        yield f"{head}, lowest", []
    for held in np.flatnonzero(best & (types.most == 1) & (types.size < 5)).tolist():
        ranks = int(types.ranks[held])
        if len(positions(ranks)) == 1:
            yield rank_letters(ranks), suits
        elif types.helpers[held] or len(positions(ranks)) == 2:
            suited = types.suited[held]
            yield f"{'' if suited else 'un'}suited {rank_letters(ranks)}", suits if suited else []
    yield "wild cards only", []


def candidate_rules(
    types: HoldTypes, offered: Array, best: Array, rows: Sequence[Rule]
) -> list[ChartRule]:
    """Rules for one section, where `offered` types occur and `best` types are ever optimal.

    Of the rules that cover the same optimal types, only the shortest and the narrowest are kept.
    """
    tests: dict[str, Array] = {}
    shortest: dict[tuple[int, bytes], tuple[tuple[float, float], ChartRule]] = {}
    narrowest: dict[tuple[int, bytes], tuple[tuple[float, float], ChartRule]] = {}
    for head, qualifiers in dict(_phrases(types, best, rows)).items():
        if head == "wild cards only" and not types.kinds.has_wilds:
            continue
        if types.deck.jokers and types.kinds.wild_ranks:  # only the real cards make four deuces
            qualifiers = [*qualifiers, "with a joker", "no joker"]
        base = parse_rule(head, types)
        members = np.flatnonzero(base.types & offered)
        is_best = best[members]
        if not is_best.any():
            continue
        for words in qualifiers:
            if words not in tests:
                test = vocabulary.qualifier(words.lower(), types)
                assert test is not None, words
                tests[words] = test
        narrowing = {words: tests[words][members] for words in qualifiers}
        narrowing = {
            w: test for w, test in narrowing.items() if not test.all() and test[is_best].any()
        }
        for chosen in ((), *zip(narrowing), *combinations(narrowing, 2)):
            kept = np.ones(len(members), np.bool_)
            for words in chosen:
                kept &= narrowing[words]
            key = base.prefers, members[kept & is_best].tobytes()
            if not key[1]:
                continue
            text = ", ".join([head, *chosen])
            size = float(kept.sum())
            for table, score in (
                (shortest, (effort(text), size)),
                (narrowest, (size, effort(text))),
            ):
                if key not in table or score < table[key][0]:
                    flags = np.zeros(types.count, np.bool_)
                    flags[members[kept]] = True
                    table[key] = score, base._replace(text=text, types=flags)
    return list({rule.text: rule for t in (shortest, narrowest) for _, rule in t.values()}.values())
