"""`vpa strategy`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, changes_page, heading, print_notes, progress_bar
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.render.formats import Grid, Page, csv_lines, facts
from vpanalyzer.results import as_record

if TYPE_CHECKING:
    from vpanalyzer.api.strategy import StrategyResult

_WIDEST_RULE = 56  # a longer line pushes its example aside, and not all the others


def _example(hand: tuple[str, ...], hold: tuple[str, ...], output: Output) -> str:
    rest = list(hand)
    for card in hold:
        rest.remove(card)
    return " ".join([f"[{output.cards(hold)}]"] * bool(hold) + [output.cards(rest)] * bool(rest))


def _price(result: "StrategyResult") -> Grid:
    return facts(
        ("Play", result.strategy),
        ("Return", percent_text(result.rtp)),
        ("Optimal", percent_text(result.optimal_rtp)),
        ("Cost", percent_text(result.cost) if result.cost else "none: every deal is played best"),
    )


def _annotated_chart(result: "StrategyResult", output: Output) -> str:
    """The chart's own text, with examples and its price as comments, so that it reads back."""
    lines = (result.chart or "").splitlines()
    priced = result.lines or ()
    width = min(_WIDEST_RULE, max(len(line.rule) for line in priced))
    for line in priced:
        if line.line:
            lines[line.line - 1] = (
                f"{line.rule:{width}}  # {_example(line.hand, line.hold, output)}"
            )
    lines += [
        "",
        f"# {counted(len(priced), 'line')}. Return {percent_text(result.rtp)}, "
        f"against {percent_text(result.optimal_rtp)} for optimal play: "
        f"cost {percent_text(result.cost)}.",
    ]
    return "\n".join(lines) + "\n"


def _lines_grid(result: "StrategyResult", output: Output, *, show_mistakes: bool) -> Grid:
    rows = []
    for line in result.lines or ():
        example = _example(line.hand, line.hold, output)
        if show_mistakes:
            wrong = _example(line.worst_hand, line.worst_hold, output)
            example = wrong and f"{wrong}: hold {output.cards(line.better_hold)}"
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


def _save(result: "StrategyResult", save: str | None, exceptions: str | None) -> None:
    from vpanalyzer.api.strategy import Misplay
    from vpanalyzer.render.files import write_text

    if save:
        write_text(save, result.chart or "")
    if exceptions:
        misplays = (as_record(misplay).values() for misplay in result.exceptions or ())
        write_text(exceptions, csv_lines([Misplay.__annotations__, *misplays]))


@click.command("strategy")
@options.game_argument
@click.option(
    "--level",
    type=click.Choice(["simple", "basic", "advanced"], case_sensitive=False),
    help="Default: basic. Only advanced looks at the cards thrown away.",
)
@options.input_option("--check", "CHART", "Price your own chart, line by line.")
@options.input_option("--versus", "GAME", "List the plays that change from that game's strategy.")
@click.option("--save", metavar="FILE", help="Write the chart, to be read back unchanged.")
@click.option("--exceptions", metavar="FILE", help="Write every misplayed deal as CSV.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...],
    save: str | None,
    exceptions: str | None,
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """A short chart for any paytable, with its exact return.

    \b
    Examples:
      vpa strategy job-9-6 --level simple
      vpa strategy fpdw --level advanced --save fpdw.txt
      vpa strategy job-9-6 --check my-chart.txt --exceptions mistakes.csv
      vpa strategy ddb-9-6 --versus job-9-6
    """
    if save and given["versus"]:
        raise VpaError("--versus makes no chart to --save")
    paytable = games.load(game)
    output.check(None, save, exceptions)
    with progress_bar("Writing the chart") as progress:
        result = vpanalyzer.strategy(
            paytable, exceptions=bool(exceptions), progress=progress, **given
        )
    _save(result, save, exceptions)
    if output.format == "table" and result.chart and not given["check"]:
        print_notes(result.notes)
        output.write([_annotated_chart(result, output)])
        return
    page: Page = [heading(result.game, result.name, result.coins), _price(result)]
    if result.changes is None:
        page.append(_lines_grid(result, output, show_mistakes=bool(given["check"])))
    else:
        page += changes_page(result.changes, output)
    output.emit(replace(result, exceptions=None), page)
