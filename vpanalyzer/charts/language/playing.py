"""Following a chart on every deal."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import card_names
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.reading import ChartLine, parse_chart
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


def follow(text: str, types: HoldTypes) -> Chart:
    lines = parse_chart(text, types)
    allowed = np.zeros(len(types.weights), np.uint32)
    line_of_deal = np.full(len(allowed), UNCOVERED, np.int16)
    warnings = []
    for place, line in enumerate(lines):
        in_section = (types.deal_wilds >= line.wilds.start) & (types.deal_wilds < line.wilds.stop)
        for rule in line.rules:
            plays = rule.plays(types, in_section & (allowed == 0))
            deals = types.play_deals[plays]
            np.bitwise_or.at(allowed, deals, np.uint32(1) << types.play_holds[plays])
            line_of_deal[deals] = place
            if re.search(r"\b(?:with|without|unless|if|and) a penalty", rule.text):
                warnings.append(
                    f"Warning: line {line.number}: 'a penalty' is read as an ace thrown away. "
                    "Name the sort, such as 'flush penalty' or 'ace penalty'."
                )
            if len(plays) == 0:
                possible = len(rule.plays(types, in_section))
                cause = "the rules above it take all its deals" if possible else "no deal fits it"
                warnings.append(
                    f"Warning: line {line.number}: {quoted(rule.text)} can never apply: {cause}."
                )
    uncovered = np.flatnonzero(allowed == 0)
    if len(uncovered):
        allowed[uncovered] = np.iinfo(np.uint32).max
        share = types.weights[uncovered].sum(dtype=np.int64) / types.deck.deals
        warnings.append(
            f"Warning: no line covers {percent_text(share, 4)} of deals, such as "
            f"{_example(types, uncovered)}; they are priced at their worst hold. "
            "End the chart with 'discard everything'."
        )
    return Chart(text, lines, allowed, line_of_deal, (*warnings, *_two_pair_warning(types, lines)))
