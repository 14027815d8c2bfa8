"""A chart with its price, or the plays that change between two games."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from vpanalyzer.cards import held_places
from vpanalyzer.quantities import counted, percent_text, plus_minus
from vpanalyzer.render.formats import Grid, Page, facts, plain_text
from vpanalyzer.render.pages.parts import PageStyle, changes_page, heading, play_text
from vpanalyzer.results import as_record

if TYPE_CHECKING:
    from vpanalyzer.api.strategy import StrategyResult
    from vpanalyzer.api.strategy_mistakes import PricedLine

_WIDEST_RULE = 56  # a longer line pushes its example aside, and not all the others
_WIDEST_CELL = 35  # so that a line and its reading fit 100 columns


def _example(hand: tuple[str, ...], hold: tuple[str, ...], style: PageStyle) -> str:
    rest = [card for card, is_held in held_places(hand, hold) if not is_held]
    return " ".join([f"[{style.cards(hold)}]"] * bool(hold) + [style.cards(rest)] * bool(rest))


def _price(result: "StrategyResult") -> Grid:
    return facts(
        ("Play", play_text(result.strategy, result.feature)),
        ("Return", percent_text(result.rtp) + plus_minus(result.rtp_error, percent=True)),
        *([("  assuming", result.assumes)] if result.assumes else []),
        (
            (result.best_play or "optimal").capitalize(),
            percent_text(result.optimal_rtp) + plus_minus(result.rtp_error, percent=True),
        ),
        ("Cost", percent_text(result.cost) if result.cost else "none: every deal is played best"),
    )


def annotated_chart(result: "StrategyResult", style: PageStyle) -> str:
    """The chart's own text, with examples and its price as comments, so that it reads back."""
    lines = (result.chart or "").splitlines()
    priced = result.lines or ()
    width = min(_WIDEST_RULE, max(len(line.rule) for line in priced))
    for line in priced:
        if line.line:
            shown = f"{line.rule:{width}}  # {_example(line.hand, line.hold, style)}"
            against = f"{shown}, not {style.cards(line.tempting_hold)}"
            lines[line.line - 1] = against if line.tempting_line and len(against) <= 100 else shown
    lines += [
        "",
        *([f"# {result.stake}"] if result.stake else []),
        f"# {counted(len(priced), 'rule')}. Return {percent_text(result.rtp)}, "
        f"against {percent_text(result.optimal_rtp)} for {result.best_play or 'optimal play'}: "
        f"cost {percent_text(result.cost)}{plus_minus(2 * (result.rtp_error or 0), percent=True)}.",
        *([f"# That assumes {result.assumes}."] if result.assumes else []),
        *_safety_lines(result, style),
    ]
    return "\n".join(lines) + "\n"


def _saving_text(result: "StrategyResult") -> str:
    saved, most = result.bankroll_saved or 0, result.most_bankroll_saved or 0
    return (
        f"For any risk, this chart needs {percent_text(saved, 2)} less bankroll than optimal "
        f"play, and the safest holds {percent_text(most, 2)} less."
    )


def _safety_lines(result: "StrategyResult", style: PageStyle) -> list[str]:
    if result.bankroll_saved is None:
        return []
    changes = plain_text([_saving_text(result), *changes_page(result.changes or (), style)])
    return [f"# {line}".rstrip() for line in changes.splitlines()]


def _with_headings(lines: Sequence["PricedLine"], rows: list[list[str]]) -> list[list[str]]:
    """Each section's heading, in the column of the rules."""
    headed = []
    for wilds, section in groupby(zip(lines, rows, strict=True), key=lambda pair: pair[0].wilds):
        heading = ["", f"With {wilds} wild:", *[""] * (len(rows[0]) - 2)]
        headed += [heading] * bool(wilds) + [row for _, row in section]
    return headed


def rules_grid(lines: Sequence["PricedLine"], style: PageStyle) -> Grid:
    rows = [
        [str(at), line.rule, _example(line.hand, line.hold, style)]
        for at, line in enumerate(lines, 1)
    ]
    return Grid(["#", "Rule", "Example"], _with_headings(lines, rows), "><")


def _figures(line: "PricedLine") -> list[str]:
    chance = percent_text(line.probability, 3) if line.probability else "never"
    return [chance, percent_text(line.cost) if line.cost else ""]


def _checked_page(lines: Sequence["PricedLine"], style: PageStyle) -> Page:
    read = [[str(line.line or ""), line.rule, line.understood, *_figures(line)] for line in lines]
    mistakes = [
        [
            str(line.line or ""),
            percent_text(line.cost),
            *map(style.cards, (line.worst_hand, line.worst_hold, line.better_hold)),
        ]
        for line in sorted(lines, key=lambda line: -line.cost)
        if line.cost
    ]
    header = ["Line", "Your rule", "Understood as", "Deals", "Cost"]
    page: Page = [Grid(header, _with_headings(lines, read), "><<>", _WIDEST_CELL)]
    header = ["Line", "Cost", "Its costliest deal", "It holds", "Better"]
    return [*page, Grid(header, mistakes, ">><") if mistakes else ""]


def strategy_page(result: "StrategyResult", style: PageStyle) -> Page:
    title = heading(result.game, result.name, result.coins, result.stake, result.feature)
    top: Page = [title, _price(result)]
    if result.lines is None:
        return [*top, *changes_page(result.changes or (), style)]
    if result.understood:
        return [*top, *_checked_page(result.lines, style)]
    rows = [
        [str(line.line), line.rule, *_figures(line), _example(line.hand, line.hold, style)]
        for line in result.lines
    ]
    header = ["Line", "Rule", "Deals", "Cost", "Example"]
    page = [*top, Grid(header, _with_headings(result.lines, rows), "><>><")]
    if result.bankroll_saved is None:
        return page
    return [*page, _saving_text(result), *changes_page(result.changes or (), style)]


def exception_rows(result: "StrategyResult") -> list[list[object]]:
    from vpanalyzer.api.strategy_mistakes import Misplay

    misplays = (as_record(misplay).values() for misplay in result.exceptions or ())
    return [list(row) for row in (Misplay.__annotations__, *misplays)]
