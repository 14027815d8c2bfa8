"""What a strategy gets wrong: line by line of its chart, and deal by deal."""

from dataclasses import dataclass

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.playing import UNCOVERED, Chart
from vpanalyzer.charts.language.reading import ANY_WILDS
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.hold_changes import Shortfall, cards_of


@dataclass(frozen=True)
class PricedLine:
    """One line of a chart. A hand or hold is empty where there is none to show.

    Attributes:
        line: Its number in the chart's text. None stands for the deals that no line covers.
        wilds: The numbers of wild cards that its section is for.
        rule: Its words.
        probability: The chance that it decides a deal.
        cost: What its mistakes take from the return.
        hand: A deal that it plays.
        hold: What it holds there.
        worst_hand: The deal on which it loses most.
        worst_hold: What it holds there.
        better_hold: What is best there.
    """

    line: int | None
    wilds: str
    rule: str
    probability: float
    cost: float
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    worst_hand: tuple[str, ...]
    worst_hold: tuple[str, ...]
    better_hold: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Misplay:
    """A class of deal that a strategy plays wrongly.

    Attributes:
        hand: One such deal.
        hold: What the strategy holds.
        best_hold: What is best.
        cost: The difference on this hand, per unit bet.
        weight: How many deals play like this one.
        total_cost: What they all take from the return.
        line: The line of the chart that decides, if one does.
    """

    hand: tuple[str, ...]
    hold: tuple[str, ...]
    best_hold: tuple[str, ...]
    cost: float
    weight: int
    total_cost: float
    line: int | None


def priced_lines(chart: Chart, types: HoldTypes, lost: Shortfall) -> tuple[PricedLine, ...]:
    labels: dict[int, tuple[int | None, str, str]] = {
        place: (line.number, _section_name(line.wilds), line.text)
        for place, line in enumerate(chart.lines)
    }
    if (chart.line_of_deal == UNCOVERED).any():
        labels[UNCOVERED] = None, "", "(no line)"

    def cards(deal: int | None, holds: Array | None = None) -> tuple[str, ...]:
        if deal is None:
            return ()
        return cards_of(types, deal) if holds is None else cards_of(types, deal, holds[deal])

    priced = []
    for place, label in labels.items():
        deals = np.flatnonzero(chart.line_of_deal == place)
        cost = float(lost.overall[deals].sum())
        typical = _typical_deal(deals, types, lost) if len(deals) else None
        worst = int(deals[lost.overall[deals].argmax()]) if cost else None
        priced.append(
            PricedLine(
                *label,
                probability=int(types.weights[deals].sum(dtype=np.int64)) / types.deck.deals,
                cost=cost,
                hand=cards(typical),
                hold=cards(typical, lost.played),
                worst_hand=cards(worst),
                worst_hold=cards(worst, lost.played),
                better_hold=cards(worst, lost.better),
            )
        )
    return tuple(priced)


def misplays(chart: Chart | None, types: HoldTypes, lost: Shortfall) -> tuple[Misplay, ...]:
    deals = np.flatnonzero(lost.per_hand > 0)
    numbers = {place: line.number for place, line in enumerate(chart.lines if chart else ())}
    return tuple(
        Misplay(
            hand=cards_of(types, deal),
            hold=cards_of(types, deal, lost.played[deal]),
            best_hold=cards_of(types, deal, lost.better[deal]),
            cost=float(lost.per_hand[deal]),
            weight=int(types.weights[deal]),
            total_cost=float(lost.overall[deal]),
            line=numbers.get(int(chart.line_of_deal[deal])) if chart else None,
        )
        for deal in deals[np.argsort(-lost.per_hand[deals], kind="stable")].tolist()
    )


def _typical_deal(deals: Array, types: HoldTypes, lost: Shortfall) -> int:
    """Of the deals that the line plays best, one of the commonest."""
    right = deals[lost.per_hand[deals] == lost.per_hand[deals].min()]
    usual = right[types.weights[right] == types.weights[right].max()]
    return int(usual[len(usual) // 2])


def _section_name(wilds: range) -> str:
    if wilds == ANY_WILDS:
        return ""
    return str(wilds.start) if len(wilds) == 1 else f"{wilds.start}-{min(wilds.stop - 1, 5)}"
