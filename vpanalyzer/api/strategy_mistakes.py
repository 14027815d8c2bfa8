"""What a strategy gets wrong: line by line of its chart, and deal by deal."""

from dataclasses import dataclass

import numpy as np

from vpanalyzer.charts.language.chart_rule import UNCOVERED
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.playing import Chart, placed_rules
from vpanalyzer.charts.language.reading import ChartLine
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.solving.hold_changes import Shortfall, cards_of, mistakes


@dataclass(frozen=True)
class PricedLine:
    """One line of a chart. A hand or hold is empty where there is none to show.

    Attributes:
        line: Its number in the chart's text. None stands for the deals that no line covers.
        wilds: The numbers of wild cards that its section is for.
        rule: Its words.
        probability: The chance that it decides a deal.
        cost: What its mistakes take from the return.
        hand: A deal that it plays, on which a line below would hold other cards if there is one.
        hold: What it holds there.
        worst_hand: The deal on which it loses most.
        worst_hold: What it holds there.
        better_hold: What is best there.
        understood: The line in vpa's own words.
        tempting_line: The nearest line below that also fits `hand`, with another hold.
        tempting_hold: That hold.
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
    understood: str
    tempting_line: int | None
    tempting_hold: tuple[str, ...]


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
        place: (line.number, line.section, line.text) for place, line in enumerate(chart.lines)
    }
    if (chart.line_of_deal == UNCOVERED).any():
        labels[UNCOVERED] = None, "", "(no line)"

    def cards(deal: int | None, holds: Array | None = None) -> tuple[str, ...]:
        if deal is None:
            return ()
        return (
            cards_of(types, types.cards[:, deal])
            if holds is None
            else cards_of(types, types.cards[:, deal], holds[deal])
        )

    rival_places, rival_holds = _rivals(chart, types, lost.played)
    priced = []
    for place, label in labels.items():
        deals = np.flatnonzero(chart.line_of_deal == place)
        cost = float(lost.overall[deals].sum())
        typical = _telling_deal(deals, chart, types, lost, rival_places) if len(deals) else None
        rival = None if typical is None else _line_at(chart, rival_places[typical])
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
                understood="" if place == UNCOVERED else chart.lines[place].understood,
                tempting_line=rival.number if rival else None,
                tempting_hold=cards(typical, rival_holds) if rival else (),
            )
        )
    return tuple(priced)


def misplays(chart: Chart | None, types: HoldTypes, lost: Shortfall) -> tuple[Misplay, ...]:
    wrong = mistakes(types, lost)
    numbers = {place: line.number for place, line in enumerate(chart.lines if chart else ())}
    return tuple(
        Misplay(
            hand=cards_of(types, wrong.cards[:, at]),
            hold=cards_of(types, wrong.cards[:, at], wrong.played[at]),
            best_hold=cards_of(types, wrong.cards[:, at], wrong.better[at]),
            cost=float(wrong.per_hand[at]),
            weight=int(wrong.weights[at]),
            total_cost=float(wrong.overall[at]),
            line=numbers.get(int(chart.line_of_deal[wrong.classes[at]])) if chart else None,
        )
        for at in np.argsort(-wrong.per_hand, kind="stable").tolist()
    )


def _rivals(chart: Chart, types: HoldTypes, played: Array) -> tuple[Array, Array]:
    """For each deal, the place of the next line that would play it otherwise, and that hold.

    A hold that is only part of the right one tempts less, unless it is a made hand itself. Such a
    line's place counts from the end of the chart, and twice that stands for no line at all.
    """
    end = len(chart.lines)
    places, holds = np.full(len(played), 2 * end), np.zeros_like(played)
    for place, rule, in_section in placed_rules(chart.lines, types):
        is_open = in_section & (chart.line_of_deal < place) & (places >= end)
        plays = rule._replace(types=rule.types | rule.breaks).plays(types, is_open)
        deals, rivals = types.play_deals[plays], types.play_holds[plays]
        is_made = types.made[types.types_of(plays)] > 0
        differs = ((chart.allowed[deals] >> rivals) & 1) == 0
        tempts = differs & (is_made | ((rivals & ~played[deals]) > 0))
        for chosen, counted_as in (
            (differs & (places[deals] == 2 * end), end + place),
            (tempts, place),
        ):
            places[deals[chosen]], holds[deals[chosen]] = counted_as, rivals[chosen]
    return places, holds


def _line_at(chart: Chart, place: int) -> ChartLine | None:
    """The line at a place that `_rivals` gives."""
    end = len(chart.lines)
    return chart.lines[place % end] if place < 2 * end else None


def _telling_deal(
    deals: Array, chart: Chart, types: HoldTypes, lost: Shortfall, rival_places: Array
) -> int:
    """Of the deals that the line plays best, a common one on which it beats its nearest rival."""
    right = deals[lost.per_hand[deals] == lost.per_hand[deals].min()]
    choices = np.bitwise_count(chart.allowed[right])  # an example should leave none
    right = right[choices == choices.min()]
    right = right[rival_places[right] == rival_places[right].min()]
    usual = right[types.weights[right] == types.weights[right].max()]
    return int(usual[len(usual) // 2])
