"""A strategy chart and its exact price, or the plays that differ between two games."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.playing import UNCOVERED, Chart
from vpanalyzer.charts.language.reading import ANY_WILDS
from vpanalyzer.errors import VpaError
from vpanalyzer.model.chart_sources import generated_chart, types_for, written_chart
from vpanalyzer.model.hold_changes import HoldChange, Shortfall, cards_of, changes, shortfall
from vpanalyzer.model.machine import mean
from vpanalyzer.model.player import Player
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.results import Progress, Record, Result, as_record, no_progress


@dataclass(frozen=True)
class PricedLine:
    line: int | None  # in the chart's text; None for the deals that no line covers
    wilds: str  # its section
    rule: str
    probability: float  # that it decides a deal
    cost: float  # to the return
    hand: tuple[str, ...]  # a deal that it plays
    hold: tuple[str, ...]
    worst_hand: tuple[str, ...]  # the deal on which it loses most, if it loses
    worst_hold: tuple[str, ...]
    better_hold: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Misplay:
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    best_hold: tuple[str, ...]
    cost: float  # on this hand, per unit bet
    weight: int  # deals that play like this one
    total_cost: float  # to the return
    line: int | None


@dataclass(frozen=True)
class StrategyResult(Result):
    _listed = "lines"
    game: str
    name: str
    coins: int
    strategy: str
    rtp: float
    rtp_exact: Fraction
    optimal_rtp: float
    cost: float
    cost_exact: Fraction
    notes: tuple[str, ...]
    chart: str | None = None
    chart_lines: tuple[str, ...] | None = None
    lines: tuple[PricedLine, ...] | None = None
    changes: tuple[HoldChange, ...] | None = None
    exceptions: tuple[Misplay, ...] | None = None

    def records(self) -> list[Record]:
        return [as_record(item) for item in (*(self.lines or ()), *(self.changes or ()))]


def _section_name(wilds: range) -> str:
    if wilds == ANY_WILDS:
        return ""
    return str(wilds.start) if len(wilds) == 1 else f"{wilds.start}-{min(wilds.stop - 1, 5)}"


def _priced_lines(
    player: Player, chart: Chart, types: HoldTypes, lost: Shortfall
) -> tuple[PricedLine, ...]:
    played, best = player.policy.holds, player.machine.optimal.holds
    labels: dict[int, tuple[int | None, str, str]] = {
        place: (line.number, _section_name(line.wilds), line.text)
        for place, line in enumerate(chart.lines)
    }
    if (chart.line_of_deal == UNCOVERED).any():
        labels[UNCOVERED] = None, "", "(no line)"
    priced = []
    for place, label in labels.items():
        deals = np.flatnonzero(chart.line_of_deal == place)
        chance = int(types.weights[deals].sum(dtype=np.int64)) / types.deck.deals
        line = PricedLine(*label, chance, float(lost.overall[deals].sum()), (), (), (), (), ())
        if len(deals):
            right = deals[lost.per_hand[deals] == lost.per_hand[deals].min()]
            usual = right[types.weights[right] == types.weights[right].max()]
            deal = int(usual[len(usual) // 2])
            line = replace(
                line, hand=cards_of(types, deal), hold=cards_of(types, deal, played[deal])
            )
        if line.cost:
            deal = int(deals[lost.overall[deals].argmax()])
            line = replace(
                line,
                worst_hand=cards_of(types, deal),
                worst_hold=cards_of(types, deal, played[deal]),
                better_hold=cards_of(types, deal, best[deal]),
            )
        priced.append(line)
    return tuple(priced)


def _misplays(player: Player, types: HoldTypes, lost: Shortfall) -> tuple[Misplay, ...]:
    played, best, chart = player.policy.holds, player.machine.optimal.holds, player.chart
    deals = np.flatnonzero(lost.per_hand > 0)
    numbers = {place: line.number for place, line in enumerate(chart.lines if chart else ())}
    return tuple(
        Misplay(
            hand=cards_of(types, deal),
            hold=cards_of(types, deal, played[deal]),
            best_hold=cards_of(types, deal, best[deal]),
            cost=float(lost.per_hand[deal]),
            weight=int(types.weights[deal]),
            total_cost=float(lost.overall[deal]),
            line=numbers.get(int(chart.line_of_deal[deal])) if chart else None,
        )
        for deal in deals[np.argsort(-lost.per_hand[deals], kind="stable")].tolist()
    )


def strategy(
    game: Game,
    *,
    level: str | None = None,
    check: FileName | None = None,
    versus: Game | None = None,
    exceptions: bool = False,
    coins: int | None = None,
    progress: Progress = no_progress,
) -> StrategyResult:
    """Generate a chart at a `level`, or price the chart `check` (a file, or several lines of text),
    or list what changes from the strategy of the game `versus`.
    """
    if sum(option is not None for option in (level, check, versus)) > 1:
        raise VpaError("give only one of --level, --check and --versus")
    paytable = load(game, coins=coins)
    player = Player(paytable)
    if versus is not None:
        player.imitate(load(versus))
    elif check is not None:
        player.follow(written_chart(paytable, check), "your chart")
    else:
        level = "basic" if level is None else level
        player.follow(generated_chart(paytable, level, progress), f"the {level} chart")

    machine, chart = player.machine, player.chart
    types = types_for(paytable, machine)
    best, played = machine.optimal.holds, player.policy.holds
    lost = shortfall(machine, machine.pays, best, played)
    exact = mean(player.counts, machine.pays)
    optimal = machine.optimal_rtp
    return StrategyResult(
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        strategy=player.strategy,
        rtp=float(exact),
        rtp_exact=exact,
        optimal_rtp=float(optimal),
        cost=float(optimal - exact),
        cost_exact=optimal - exact,
        notes=player.notes,
        chart=chart.text if chart else None,
        chart_lines=tuple(line.text for line in chart.lines) if chart else None,
        lines=_priced_lines(player, chart, types, lost) if chart else None,
        changes=None if chart else changes(types, lost, best, played),
        exceptions=_misplays(player, types, lost) if exceptions else None,
    )
