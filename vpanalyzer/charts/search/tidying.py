"""Setting out a chart's rules for a reader, at no cost to its return."""

import re

import numpy as np

from vpanalyzer.cards import RANKS
from vpanalyzer.charts.language.chart_rule import ChartRule, PlacedRule
from vpanalyzer.charts.language.playing import broken_hands, last_listings
from vpanalyzer.charts.language.terms import either
from vpanalyzer.charts.search.candidates import LONGEST_RULE, searched_rule
from vpanalyzer.charts.search.section import Section
from vpanalyzer.combinatorics import Array

_MOST_ALTERNATIVES = 8
_RANK_LETTERS = "[2-9TJQKA]{1,4}"
# A rule that lists ranks, such as "suited AK or AQ, no flush penalty" or "3 to a royal (KQJ)".
_CARDS = (
    r"(?P<before>(?:un)?suited |.* \(|(?:deuce|joker|wild card) with |)"
    rf"(?P<ranks>{_RANK_LETTERS}(?:(?:, {_RANK_LETTERS})* or {_RANK_LETTERS})?)"
    r"(?P<after>\)?(?:, .*)?)"
)
_PLAIN_HAND = (
    r"(?:(?:natural |wild )?royal flush|straight(?: flush)?|flush|full house|\w+ of a kind)"
)


def strongest_first(section: Section, rules: list[ChartRule], best_evs: Array) -> list[ChartRule]:
    """Rules whose order makes no difference, put in order of the value of their holds."""
    place, lost, _ = section.decisions(rules)
    weights = section.types.weights * (place >= 0)
    deciders = np.maximum(place, 0)
    total_evs = np.bincount(deciders, weights * best_evs, len(rules))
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


def merged(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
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


def _with_breaks_said(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    """Order alone breaks only a hand that is listed further down. Any other must be named."""
    types, deciders = section.types, section.decisions(rules).place
    last_listing = last_listings([PlacedRule(0, rule, section.deals) for rule in rules], types)
    said = []
    for place, rule in enumerate(rules):
        unlisted = (deciders == place) & (last_listing < place)
        plays = rule._replace(types=rule.breaks).plays(types, unlisted)
        even_from = f", even from {broken_hands(plays, types)}" if len(plays) else ""
        said.append(rule._replace(holds=rule.holds + even_from))
    return said


def tidied(section: Section, rules: list[ChartRule], best_evs: Array) -> list[str]:
    rules = merged(section, strongest_first(section, rules, best_evs))
    used = np.unique(section.decisions(rules).place)
    rules = _with_breaks_said(section, [rule for place, rule in enumerate(rules) if place in used])
    texts = [rule.text for rule in rules]
    # Below the high pairs, players call the rest low pairs.
    return [
        "low pair" if text == "pair" and "high pair" in texts[:place] else text
        for place, text in enumerate(texts)
    ]
