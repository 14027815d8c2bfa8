"""Setting out a chart's rules for a reader, at no cost to its return."""

import re
from collections.abc import Sequence

import numpy as np

from vpanalyzer.charts.language.reading import ChartRule, parse_rule
from vpanalyzer.charts.search.refining import LONGEST_LINE
from vpanalyzer.charts.search.section import Section
from vpanalyzer.combinatorics import Array

_MOST_ON_A_LINE = 3
_MOST_ALTERNATIVES = 8
_RANK_LETTERS = "[2-9TJQKA]{1,4}"
# A rule that lists ranks, such as "suited AK, AQ, no flush penalty".
_CARDS = (
    r"(?P<suits>(?:un)?suited |)"
    rf"(?P<ranks>{_RANK_LETTERS}(?:(?:, | or ){_RANK_LETTERS}\b(?! ))*)"
    r"(?P<conditions>(?:, .*)?)"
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


def _either(options: Sequence[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"


def _as_one(first: str, second: str) -> str | None:
    """`suited AK or AQ` for two rules that differ only in their cards, or two made hands."""
    hands = re.split(", | or ", f"{first}, {second}")
    if all(re.fullmatch(_PLAIN_HAND, hand) for hand in hands):
        return _either(hands)
    one, other = (
        re.fullmatch(_CARDS, text.replace(" or ", ", ", 1) if _lists(text) else text)
        for text in (first, second)
    )
    if not one or not other:
        return None
    if one["suits"] != other["suits"] or one["conditions"] != other["conditions"]:
        return None
    alternatives = f"{one['ranks']}, {other['ranks']}".split(", ")
    if len(alternatives) > _MOST_ALTERNATIVES:
        return None
    return one["suits"] + _either(alternatives) + one["conditions"]


def _lists(text: str) -> bool:
    return bool(re.search(r"[2-9TJQKA] or [2-9TJQKA]", text))


def merged(section: Section, rules: list[ChartRule]) -> list[ChartRule]:
    loss = section.loss(rules)
    place = 0
    while place < len(rules) - 2:
        text = _as_one(rules[place].text, rules[place + 1].text)
        if text and len(text) <= LONGEST_LINE:
            trial = [*rules[:place], parse_rule(text, section.types), *rules[place + 2 :]]
            if section.loss(trial) <= loss:
                rules = trial
                continue
        place += 1
    return rules


def tidied(section: Section, rules: list[ChartRule], best_evs: Array) -> list[str]:
    rules = merged(section, strongest_first(section, rules, best_evs))
    used = np.unique(section.decisions(rules).place)
    texts = [rule.text for place, rule in enumerate(rules) if place in used]
    # Below the high pairs, players call the rest low pairs.
    return [
        "low pair" if text == "pair" and "high pair" in texts[:place] else text
        for place, text in enumerate(texts)
    ]


def into_lines(sections: Sequence[Sequence[str]], budget: int) -> list[list[str]]:
    """A rule to the line, with the shortest neighbours joined until the chart is within budget."""
    lines = [[[text] for text in section] for section in sections]
    while sum(map(len, lines)) > budget:
        joins = [
            (len("; ".join(section[at] + section[at + 1])), number, at)
            for number, section in enumerate(lines)
            for at in range(len(section) - 2)  # the closing rule keeps a line of its own
            if len(section[at] + section[at + 1]) <= _MOST_ON_A_LINE
        ]
        length, number, at = min(joins, default=(LONGEST_LINE + 1, 0, 0))
        if length > LONGEST_LINE:
            break
        lines[number][at : at + 2] = [lines[number][at] + lines[number][at + 1]]
    return [["; ".join(line) for line in section] for section in lines]
