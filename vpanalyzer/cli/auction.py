"""`vpa auction simulate` and `advise`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.render.pages.sidegames import bids_page, tournaments_page
from vpanalyzer.sidegames.auction.personalities import PERSONALITIES, REGULARS

_bonuses = options.input_option(
    "--bonuses", "PAYTABLE", "A game whose pays per coin replace the bonuses.", completion.games
)
_ADVISERS = [each.name for each in REGULARS]


@click.group(no_args_is_help=False)
def auction() -> None:
    """Auction Poker: players bid in secret for cards, and are paid for the hands they make.

    \b
    Examples:
      vpa auction simulate --games 1000 --seed 1
      vpa auction advise --have "Js Ts" --offered "Qs Jd 4h" --chips 170 --remaining 32
    """


@auction.command(cls=ResultCommand)
@click.option("--games", default="1000", metavar="N", help="Up to 1,000,000. Default: 1000.")
@click.option(
    "--players",
    metavar="NAMES",
    help=f"2 to 6 of {', '.join(PERSONALITIES)}; repeats are allowed. Default: the first six.",
)
@_bonuses
@options.seed
def simulate(output: Output, **given: Any) -> None:
    """How each personality fares in seeded tournaments.

    \b
    Example:
      vpa auction simulate --players steady,steady,random --seed 1
    """
    with progress_bar("Playing") as progress:
        result = vpanalyzer.auction_simulate(progress=progress, **given)
    output.emit(result, tournaments_page(result))


@auction.command(cls=ResultCommand)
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
    shell_complete=lambda _context, _parameter, typed: [
        name for name in _ADVISERS if name.startswith(typed)
    ],
)
@_bonuses
def advise(output: Output, **given: Any) -> None:
    """The bids for a position, with reasons.

    \b
    Example:
      vpa auction advise --have "Js Ts" --offered "Qs Jd 4h" --chips 170 --remaining 32
    """
    result = vpanalyzer.auction_advise(**given)
    output.emit(result, bids_page(result, output.style))
