"""Following a chart on every deal.

The first rule that fits decides. In format 2 a made hand also fits inside a better one that the
chart lists further down: `three aces` above `full house` breaks the full house.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import card_names
from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import made_name
from vpanalyzer.charts.language.rank_sets import ACE_TWO_THREE
from vpanalyzer.charts.language.reading import ChartLine, parse_chart
from vpanalyzer.charts.language.terms import either, with_article
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import quoted
from vpanalyzer.quantities import percent_text
from vpanalyzer.rules.rule import Category

UNCOVERED = -1


class Chart(NamedTuple):
    text: str
    lines: list[ChartLine]
    allowed: Array  # (deals,) uint32: bit h is set if the chart leaves hold h open
    line_of_deal: Array  # (deals,) int16: the place in `lines` of the deciding line, or UNCOVERED
    warnings: tuple[str, ...]


class PlacedRule(NamedTuple):
    place: int  # of its line
    rule: ChartRule
    deals: Array  # (deals,) bools: those of its section


def placed_rules(lines: list[ChartLine], types: HoldTypes) -> Iterator[PlacedRule]:
    sections = {
        wilds: (types.deal_wilds >= wilds.start) & (types.deal_wilds < wilds.stop)
        for wilds in {line.wilds for line in lines}
    }
    for place, line in enumerate(lines):
        yield from (PlacedRule(place, rule, sections[line.wilds]) for rule in line.rules)


def last_listings(rules: list[PlacedRule], types: HoldTypes) -> Array:
    """For each deal, the number of the last rule that keeps the made hand dealt, or else -1."""
    last = np.full(len(types.weights), -1, np.int16)
    can_be_broken = types.is_best & (types.made > Category.PAIR)
    for number, (_, rule, deals) in enumerate(rules):
        plays = rule._replace(types=rule.types & can_be_broken).plays(types, deals)
        last[types.play_deals[plays]] = number
    return last


def broken_hands(plays: Array, types: HoldTypes) -> str:
    standings = np.unique(types.dealt[types.types_of(plays)]).tolist()
    rank = min(types.kinds.wild_ranks, default=0)
    return either([with_article(made_name(made, types, rank)) for made in standings])


def _example(types: HoldTypes, deals: Array) -> str:
    return " ".join(card_names(types.cards[::-1, deals[len(deals) // 2]].tolist()))


def _two_pair_warning(types: HoldTypes, lines: list[ChartLine]) -> list[str]:
    """Deuces charts usually say `pair` and mean one of two pairs as well."""
    held = np.any([rule.types for line in lines for rule in line.rules], axis=0)
    if held[types.dealt == Category.TWO_PAIR].any() or not held[types.made == Category.PAIR].any():
        return []
    return [
        "Warning: no line keeps a pair from a dealt two pair. Add 'two pair', or write "
        "'pair, even from two pair'."
    ]


def _order_note(line: ChartLine, broken: str, format: int | None) -> list[str]:
    start = f"line {line.number}: {quoted(line.text)}"
    if format == 1:
        return [
            f"Warning: {start} stands above {broken}, but in format 1 it does not break that hand. "
            "If it should, start the chart with 'format 2'."
        ]
    return [] if format else [f"{start} breaks {broken}, which the chart lists further down."]


def _article_warning(line: ChartLine) -> list[str]:
    if not re.search(r"\b(?:with|without|unless|if|and) a penalty", line.text):
        return []
    return [
        f"Warning: line {line.number}: 'a penalty' is read as an ace thrown away. "
        "Name the sort, such as 'flush penalty' or 'ace penalty'."
    ]


def _ace_low_note(line: ChartLine, rule: ChartRule, plays: Array, types: HoldTypes) -> list[str]:
    """Players differ on where A-2-3 belongs."""
    if not re.search(r"(?i)\btype\b|\d\W?\w or (?:higher|better)", line.text):
        return []
    if "type 2" in rule.holds or ACE_TWO_THREE not in types.ranks[types.types_of(plays)]:
        return []
    return [
        f"line {line.number}: A-2-3 counts here, having no gap and an ace. To leave it out, add "
        "'except ace low'."
    ]


def follow(text: str, types: HoldTypes) -> Chart:
    lines, format, notes = parse_chart(text, types)
    rules = list(placed_rules(lines, types))
    last_listing = last_listings(rules, types)
    allowed = np.zeros(len(types.weights), np.uint32)
    line_of_deal = np.full(len(allowed), UNCOVERED, np.int16)
    for number, (place, rule, in_section) in enumerate(rules):
        line, open_deals = lines[place], in_section & (allowed == 0)
        plays = rule.plays(types, open_deals)
        open_deals[types.play_deals[plays]] = False
        breaking = rule._replace(types=rule.breaks).plays(
            types, open_deals & (last_listing > number)
        )
        if len(breaking):
            notes += _order_note(line, broken_hands(breaking, types), format)
            plays = plays if format == 1 else np.concatenate([plays, breaking])
        deals = types.play_deals[plays]
        np.bitwise_or.at(allowed, deals, np.uint32(1) << types.play_holds[plays])
        line_of_deal[deals] = place
        notes += _article_warning(line) + _ace_low_note(line, rule, plays, types)
        if len(plays) == 0:
            possible = len(rule.plays(types, in_section))
            cause = "the rules above it take all its deals" if possible else "no deal fits it"
            name = rule.text if line.rules[1:] else line.text
            notes.append(f"Warning: line {line.number}: {quoted(name)} can never apply: {cause}.")
    uncovered = np.flatnonzero(allowed == 0)
    if len(uncovered):
        allowed[uncovered] = np.iinfo(np.uint32).max
        share = types.weights[uncovered].sum(dtype=np.int64) / types.deck.deals
        notes.append(
            f"Warning: no line covers {percent_text(share, 4)} of deals, such as "
            f"{_example(types, uncovered)}; they are priced at their worst hold. "
            "End the chart with 'discard everything'."
        )
    return Chart(text, lines, allowed, line_of_deal, (*notes, *_two_pair_warning(types, lines)))
