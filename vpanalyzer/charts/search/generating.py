"""Finding a short chart for a game, and setting it out for a reader at no cost to its return."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import RANKS
from vpanalyzer.charts.language.chart_rule import ChartRule, PlacedRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import either, highest_card_name, some, wild_word
from vpanalyzer.charts.language.playing import broken_hands, last_listings
from vpanalyzer.charts.search.candidates import (
    LONGEST_RULE,
    Candidate,
    Phrasebook,
    candidate_rules,
    searched_rule,
)
from vpanalyzer.charts.search.ordering import choose_rules
from vpanalyzer.charts.search.refining import refined
from vpanalyzer.charts.search.section import UNIT, Losses, Section
from vpanalyzer.results import Progress
from vpanalyzer.rules.rule import Rule

_MOST_ALTERNATIVES = 8
_RANK_LETTERS = "[2-9TJQKA]{1,4}"
# A rule that lists ranks, such as "suited AK or AQ, no flush penalty" or "3 to a royal (KQJ)".
_BEFORE_RANKS = r"(?:un)?suited |.* \(|(?:deuce|joker|wild card) with |"
_RANK_LIST = rf"{_RANK_LETTERS}(?:(?:, {_RANK_LETTERS})* or {_RANK_LETTERS})?"
_CARDS = rf"(?P<before>{_BEFORE_RANKS})(?P<ranks>{_RANK_LIST})(?P<after>\)?(?:, .*)?)"
_WHICH_CARDS = r", (?:in \w+(?: or \w+)?|with a joker|no joker)"
_PLAIN_HAND = (
    r"(?:(?:natural |wild )?royal flush|straight(?: flush)?|flush|full house|\w+ of a kind)"
)


def _strongest_first(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    """Rules whose order makes no difference, put in order of the value of their holds."""
    place, lost, _ = section.decisions(rules)
    weights = section.types.weights * (place >= 0)
    deciders = np.maximum(place, 0)
    total_evs = np.bincount(deciders, weights * section.losses.best_evs, len(rules))
    strength = total_evs / np.maximum(np.bincount(deciders, weights, len(rules)), 1)
    # An insertion sort, in which a rule stops rising where a swap would lose more on any deal.
    order = list(range(len(rules) - 1))
    for last in range(1, len(order)):
        for at in range(last, 0, -1):
            upper, lower = order[at - 1], order[at]
            matched, losses = section.match(rules[lower])
            taken = place[matched] == upper
            if strength[lower] <= strength[upper] or (losses[taken] > lost[matched[taken]]).any():
                break
            place[matched[taken]], lost[matched[taken]] = lower, losses[taken]
            order[at - 1], order[at] = lower, upper
    return [rules[number] for number in (*order, len(rules) - 1)]


def _height(letters: str) -> list[int]:
    return [RANKS.index(letter) for letter in letters]


def _as_one(first: str, second: str) -> str | None:
    """`suited AK or AQ` for two rules that differ only in their cards, or two made hands."""
    hands = re.split(", | or ", f"{first}, {second}")
    if all(re.fullmatch(_PLAIN_HAND, hand) for hand in hands):
        return either(hands)
    one, other = (re.fullmatch(_CARDS, text) for text in (first, second))
    if not one or not other or one.group("before", "after") != other.group("before", "after"):
        return None
    alternatives = re.split(", | or ", f"{one['ranks']}, {other['ranks']}")
    if len(alternatives) > _MOST_ALTERNATIVES:
        return None
    return one["before"] + either(sorted(alternatives, key=_height, reverse=True)) + one["after"]


def _merged(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    loss = section.loss(rules)
    place = 0
    while place < len(rules) - 2:
        text = _as_one(rules[place].text, rules[place + 1].text)
        if text and len(text) <= LONGEST_RULE:
            trial = [*rules[:place], searched_rule(text, section.types), *rules[place + 2 :]]
            if section.loss(trial) <= loss:
                rules = trial
                continue
        place += 1
    return rules


def _plainer_rules(rule: ChartRule, wilds: int, types: HoldTypes) -> Iterator[list[ChartRule]]:
    """Ways to reword a rule that holds one card beside the wild cards, the plainest first.

    To the search, a joker and the highest card are a pair, and a joker and a six are 2 to a
    straight flush. No player calls them so.
    """
    held = np.flatnonzero(rule.types)
    held = held[(types.wilds[held] == wilds) | types.drops_wilds[held]]
    is_one_card = (types.size[held] == wilds + 1) & ~types.drops_wilds[held]
    start = some(wilds, wild_word(types)).removeprefix("1 ")
    if not is_one_card.all() or rule.holds.startswith(f"{start} with"):
        return
    ranks = frozenset(types.top[held].tolist())
    end = "".join(re.findall(_WHICH_CARDS, rule.holds))

    def holding(cards: str) -> ChartRule:
        plainer = searched_rule(f"{start} with {cards}{end}", types)
        return plainer._replace(requires=rule.requires, unless=rule.unless)

    is_any, is_set = len(ranks) == len(RANKS), rule.breaks.any()
    listed = "any card" if is_any else either(RANKS[rank] for rank in sorted(ranks, reverse=True))
    if len(ranks) == 1 or not (is_set or is_any):
        yield [holding(listed)]
    highest = holding(highest_card_name(ranks))
    yield [highest]
    # A set that is taken out of a better hand need not have the highest card.
    yield [highest, rule._replace(types=rule.breaks)] if is_set else [holding(listed)]


def _in_players_words(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    wilds = int(section.types.deal_wilds[section.deals.argmax()])
    if not 0 < wilds < 4:
        return rules
    loss = section.loss(rules)
    for place in reversed(range(len(rules))):
        for plainer in _plainer_rules(rules[place], wilds, section.types):
            trial = [*rules[:place], *plainer, *rules[place + 1 :]]
            if section.loss(trial) <= loss:
                rules = trial
                break
    return rules


def _with_breaks_said(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    """Order alone breaks only a hand that is listed further down. Any other must be named."""
    types, deciders = section.types, section.decisions(rules).place
    last_listing = last_listings([PlacedRule(0, rule, section.deals) for rule in rules], types)
    said = []
    for place, rule in enumerate(rules):
        only_breaks = np.array_equal(rule.types, rule.breaks)
        unlisted = (deciders == place) & ((last_listing < place) | only_breaks)
        plays = rule._replace(types=rule.breaks).plays(types, unlisted)
        link = "from" if only_breaks else "even from"
        source = f", {link} {broken_hands(plays, types)}" if len(plays) else ""
        said.append(rule._replace(holds=rule.holds + source))
    return said


def _tidied(section: Section, rules: list[ChartRule]) -> list[str]:
    rules = _merged(section, _strongest_first(section, rules))
    rules = _in_players_words(section, rules)
    used = np.unique(section.decisions(rules).place)
    rules = _with_breaks_said(section, [rule for place, rule in enumerate(rules) if place in used])
    texts = [rule.text for rule in rules]
    # Below the high pairs, players call the rest low pairs.
    return [
        "low pair" if text == "pair" and "high pair" in texts[:place] else text
        for place, text in enumerate(texts)
    ]


class ChartLevel(NamedTuple):
    price: float  # the share of the return that a rule must save to earn its place
    most_rules: int  # past this many in a section, each must save more
    exception_price: float | None = None  # the same for mending a rule with penalty cards


LEVELS = {
    "simple": ChartLevel(price=1e-4, most_rules=45),
    "basic": ChartLevel(price=1.5e-6, most_rules=55),
    "advanced": ChartLevel(price=5e-7, most_rules=80, exception_price=1e-7),
}


def _candidates(
    section: Section, wilds: int, phrasebook: Phrasebook, rows: Sequence[Rule]
) -> list[Candidate]:
    types = section.types
    offered, best = np.zeros((2, types.count), np.bool_)
    for _, type_of, losses in section.blocks():
        offered[type_of] = True
        # Among equal holds, the one with fewest cards and the one with most stand for the rest.
        is_best = losses == 0
        first_best = is_best.argmax(axis=0)
        last_best = len(is_best) - 1 - is_best[::-1].argmax(axis=0)
        for hold in (first_best, last_best):
            best[np.take_along_axis(type_of, hold[None], axis=0)] = True
    offered &= ~types.drops_wilds | (types.real_royal & (types.size > 0))
    only_wilds = f"{wild_word(types)}{'s' * (wilds > 1)} only"
    words = only_wilds if wilds else "discard everything"
    closing = phrasebook.candidate(words)._replace(text=words)
    return [closing, *candidate_rules(phrasebook, offered, best & offered, rows)]


def generate(
    types: HoldTypes, losses: Losses, rows: Sequence[Rule], level: ChartLevel, progress: Progress
) -> str:
    """A chart's sections and lines."""
    counts = np.unique(types.deal_wilds)[::-1].tolist()
    phrasebook, blocks = Phrasebook(types), []
    for done, wilds in enumerate(counts):
        progress((done + 0.5) / len(counts))
        section = Section(types, types.deal_wilds == wilds, losses)
        candidates = _candidates(section, wilds, phrasebook, rows)
        rules = choose_rules(section, phrasebook, candidates, level.price / UNIT, level.most_rules)
        if level.exception_price:
            rules = refined(section, rules, phrasebook, candidates, level.exception_price / UNIT)
        heading = [f"{some(wilds, wild_word(types))}:"] * types.kinds.has_wilds
        blocks.append("\n".join(heading + _tidied(section, rules)))
    return "\n\n".join(blocks) + "\n"
