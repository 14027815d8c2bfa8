"""`vpa affinity`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, heading, save_plot
from vpanalyzer.errors import VpaError
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.sidegames.affinity import AffinityResult

_MOST_SETS = 12


def _offers_page(result: "AffinityResult", output: Output) -> Page:
    offers = result.offers or ()
    shown = [offer for at, offer in enumerate(offers) if at < _MOST_SETS or len(offer.take) == 1]
    rows = [
        [
            output.cards(offer.take),
            f"{offer.mean_pay:.4f}",
            f"{offer.gain:+.4f}",
            ", ".join(offer.rules_out),
        ]
        for offer in shown
    ]
    return [
        f"Having {output.cards(result.have)}: mean pay {result.mean_pay:.4f}",
        Grid(["Take", "Mean pay", "Gain", "Rules out"], rows, "<>><"),
        f"{len(shown)} of {len(offers)} choices; CSV lists them all."
        if len(shown) < len(offers)
        else "",
    ]


def _grid_page(result: "AffinityResult") -> Page:
    ranks = result.ranks or ()
    rows = [
        [rank, *(f"{pay:.2f}" for pay in row)]
        for rank, row in zip(ranks, result.grid or (), strict=True)
    ]
    return [
        Grid(["", *ranks], rows, "<>"),
        f"Suited above the diagonal, unsuited below. All hands average {result.mean_pay:.4f}.",
    ]


@click.command("affinity")
@click.argument("game", nargs=-1)
@click.option("--have", metavar="CARDS", help="Up to four cards already in the hand.")
@click.option("--offered", metavar="CARDS", help="Rank these cards, alone and together.")
@options.plot("Draw the table as a heat map.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...], plot: str | None, games: GameOptions, output: Output, **given: Any
) -> None:
    """The mean pay of the five-card hands that hold each two cards. GAME defaults to job-9-6.

    \b
    Examples:
      vpa affinity --pay "royal=0" --plot affinity.png
      vpa affinity --have "Js Ts" --offered "Qs Jd 4s"
    """
    if plot and given["offered"]:
        raise VpaError("--plot draws the 13 by 13 table; drop --offered")
    paytable = games.load(game or "job-9-6")
    output.check(plot)
    result = vpanalyzer.affinity(paytable, **given)
    page = _offers_page(result, output) if result.offers else _grid_page(result)
    output.emit(result, [heading(result.game, result.name, result.coins), *page])
    save_plot(plot, "affinity_map", result)
