"""A chart with its price, or the plays that change between two games."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid, Page, csv_lines, facts
from vpanalyzer.render.pages.parts import PageStyle, changes_page, heading, play_text, plus_minus
from vpanalyzer.results import as_record

if TYPE_CHECKING:
    from vpanalyzer.api.strategy import StrategyResult

_WIDEST_RULE = 56  # a longer line pushes its example aside, and not all the others


def _example(hand: tuple[str, ...], hold: tuple[str, ...], style: PageStyle) -> str:
    rest = list(hand)
    for card in hold:
        rest.remove(card)
    return " ".join([f"[{style.cards(hold)}]"] * bool(hold) + [style.cards(rest)] * bool(rest))


def _price(result: "StrategyResult") -> Grid:
    return facts(
        ("Play", play_text(result.strategy, result.feature)),
        ("Return", percent_text(result.rtp) + plus_minus(result.rtp_error, percent=True)),
        ("Optimal", percent_text(result.optimal_rtp) + plus_minus(result.rtp_error, percent=True)),
        ("Cost", percent_text(result.cost) if result.cost else "none: every deal is played best"),
    )


def annotated_chart(result: "StrategyResult", style: PageStyle) -> str:
    """The chart's own text, with examples and its price as comments, so that it reads back."""
    lines = (result.chart or "").splitlines()
    priced = result.lines or ()
    width = min(_WIDEST_RULE, max(len(line.rule) for line in priced))
    for line in priced:
        if line.line:
            lines[line.line - 1] = f"{line.rule:{width}}  # {_example(line.hand, line.hold, style)}"
    lines += [
        "",
        *([f"# {result.stake}"] if result.stake else []),
        f"# {counted(len(priced), 'line')}. Return {percent_text(result.rtp)}, "
        f"against {percent_text(result.optimal_rtp)} for optimal play: "
        f"cost {percent_text(result.cost)}{plus_minus(2 * (result.rtp_error or 0), percent=True)}.",
    ]
    return "\n".join(lines) + "\n"


def _lines_grid(result: "StrategyResult", style: PageStyle, *, show_mistakes: bool) -> Grid:
    rows = []
    for line in result.lines or ():
        example = _example(line.hand, line.hold, style)
        if show_mistakes:
            wrong = _example(line.worst_hand, line.worst_hold, style)
            example = wrong and f"{wrong}: hold {style.cards(line.better_hold)}"
        cost = percent_text(line.cost) if line.cost else ""
        chance = percent_text(line.probability, 3) if line.probability else "never"
        rows.append([str(line.line or ""), line.wilds, line.rule, chance, cost, example])
    header = [
        "Line",
        "Wilds",
        "Rule",
        "Deals",
        "Cost",
        "Costliest mistake" if show_mistakes else "Example",
    ]
    if any(row[1] for row in rows):
        return Grid(header, rows, ">><>><")
    return Grid([header[0], *header[2:]], [[row[0], *row[2:]] for row in rows], "><>><")


def strategy_page(
    result: "StrategyResult", style: PageStyle, *, show_mistakes: bool = False
) -> Page:
    """`show_mistakes` puts each line's costliest mistake in place of its example."""
    top: Page = [heading(result.game, result.name, result.coins, result.stake), _price(result)]
    if result.changes is None:
        return [*top, _lines_grid(result, style, show_mistakes=show_mistakes)]
    return [*top, *changes_page(result.changes, style)]


def exceptions_csv(result: "StrategyResult") -> str:
    from vpanalyzer.api.strategy_mistakes import Misplay

    misplays = (as_record(misplay).values() for misplay in result.exceptions or ())
    return csv_lines([Misplay.__annotations__, *misplays])
