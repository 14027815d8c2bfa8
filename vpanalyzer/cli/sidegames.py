"""The commands for other five-card games: `rank`, `squares`, `affinity` and `auction`."""

import os
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import BetTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.render.pages import sidegames as pages
from vpanalyzer.sidegames.auction.personalities import PERSONALITIES, REGULARS

_grid_argument = click.argument("grid", nargs=-1, required=True, shell_complete=completion.files)
_samples = click.option("--samples", default="1000", metavar="N", help="Play-outs for each cell.")
_points = options.input_option(
    "--points",
    "SYSTEM",
    "american (the default), british, or a paytable.",
    completion.points,
    default="american",
)
_diagonals = click.option("--diagonals", is_flag=True, help="Score twelve lines.")
_bonuses = options.input_option(
    "--bonuses", "PAYTABLE", "A game whose pays per coin replace the bonuses.", completion.games
)
_ADVISERS = [each.name for each in REGULARS]


@click.command(cls=ResultCommand)
@click.argument("hands", nargs=-1, required=True, metavar="HAND...")
@click.option("--board", metavar="CARDS", help="Up to five cards that all hands share.")
@options.wild
@options.jokers
def rank(hands: tuple[str, ...], output: Output, **given: Any) -> None:
    """The best five of each hand, and the winner; in Hold'em, each hand's chances.

    \b
    Examples:
      vpa rank "As Ks Qs Js 9s" "7c 7d 7h 2s 2d"
      vpa rank AsKs QdQh --board "Qs 7s 2c"
      vpa rank "As Ad 2c Jk 9h" KsQsJsTs9s --wild 2 --jokers 1
    """
    result = vpanalyzer.rank(hands, **given)
    output.emit(result, pages.rank_page(result, output.style))


@click.group(no_args_is_help=False)
def squares() -> None:
    """Poker Squares. GRID is a file, or 25 cells with . for a free one and / between rows.

    \b
    Examples:
      vpa squares score examples/grid.txt --points british
      vpa squares advise examples/grid.txt --card 7h
      vpa squares simulate --games 100 --seed 1
    """


@squares.command("score", cls=ResultCommand)
@_grid_argument
@_points
@_diagonals
def squares_score(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Score a grid, finished or not.

    \b
    Example:
      vpa squares score examples/grid.txt --diagonals
    """
    result = vpanalyzer.squares_score(options.reads(" ".join(grid)), **given)
    output.emit(result, pages.score_page(result, output.style))


@squares.command("advise", cls=ResultCommand)
@_grid_argument
@click.option("--card", required=True, metavar="CARD", help="The card to place.")
@_points
@_diagonals
@_samples
@options.seed
def squares_advise(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Rank every free cell for a card, by playing the game out many times.

    \b
    Example:
      vpa squares advise examples/grid.txt --card 7h
    """
    result = vpanalyzer.squares_advise(options.reads(" ".join(grid)), **given)
    output.emit(result, pages.placement_page(result, output.style))


@squares.command("simulate", cls=ResultCommand)
@click.option("--games", default="20", metavar="N", help="Up to 100,000. Default: 20.")
@_points
@_diagonals
@_samples
@options.seed
@click.option("--jobs", default=str(os.cpu_count() or 1), metavar="J", help="Default: every core.")
def squares_simulate(output: Output, **given: Any) -> None:
    """The advisor's mean score over seeded games.

    \b
    Example:
      vpa squares simulate --games 100 --seed 1
    """
    with progress_bar("Playing") as progress:
        result = vpanalyzer.squares_simulate(progress=progress, **given)
    output.emit(result, pages.advisor_page(result))


@click.command(cls=ResultCommand, terms=BetTerms)
@click.argument("game", nargs=-1, shell_complete=completion.games)
@click.option("--have", metavar="CARDS", help="Up to four cards already in the hand.")
@click.option("--offered", metavar="CARDS", help="Rank these cards, alone and together.")
@options.plot("Draw the table as a heat map.")
def affinity(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The mean pay of the five-card hands that hold each two cards. GAME defaults to job-9-6.

    \b
    Examples:
      vpa affinity --pay "royal=0" --plot affinity.png
      vpa affinity --have "Js Ts" --offered "Qs Jd 4s"
    """
    if output.plot and given["offered"]:
        raise VpaError(say("{plot=} draws the 13 by 13 table; drop {offered=}"))
    [paytable] = games.load_unpriced(game or DEFAULT_GAME)
    result = vpanalyzer.affinity(paytable, **given)
    output.emit(result, pages.affinity_page(result, output.style))


@click.group(no_args_is_help=False)
def auction() -> None:
    """Auction Poker: players bid in secret for cards, and are paid for the hands they make.

    \b
    Examples:
      vpa auction simulate --games 1000 --seed 1
      vpa auction advise --have "Js Ts" --offered "Qs Jd 4h" --chips 170 --remaining 32
    """


@auction.command("simulate", cls=ResultCommand)
@click.option("--games", default="1000", metavar="N", help="Up to 1,000,000. Default: 1000.")
@click.option(
    "--players",
    metavar="NAMES",
    help=f"2 to 6 of {', '.join(PERSONALITIES)}; repeats are allowed. Default: the first six.",
)
@_bonuses
@options.seed
def auction_simulate(output: Output, **given: Any) -> None:
    """How each personality fares in seeded tournaments.

    \b
    Example:
      vpa auction simulate --players steady,steady,random --seed 1
    """
    with progress_bar("Playing") as progress:
        result = vpanalyzer.auction_simulate(progress=progress, **given)
    output.emit(result, pages.tournaments_page(result))


@auction.command("advise", cls=ResultCommand)
@click.option("--have", metavar="CARDS", help="Up to four cards already in the hand.")
@click.option("--offered", required=True, metavar="CARDS", help="Up to ten cards on offer.")
@click.option("--chips", required=True, metavar="N", help="The chips that you have left.")
@click.option("--remaining", required=True, metavar="N", help="Cards to come after these.")
@click.option("--rivals", default="5", metavar="N", help="The other players. Default: 5.")
@click.option(
    "--personality",
    default="steady",
    metavar="NAME",
    help=f"One of {', '.join(_ADVISERS)}. Default: steady.",
    shell_complete=click.Choice(_ADVISERS).shell_complete,
)
@_bonuses
def auction_advise(output: Output, **given: Any) -> None:
    """The bids for a position, with reasons.

    \b
    Example:
      vpa auction advise --have "Js Ts" --offered "Qs Jd 4h" --chips 170 --remaining 32
    """
    result = vpanalyzer.auction_advise(**given)
    output.emit(result, pages.bids_page(result, output.style))
