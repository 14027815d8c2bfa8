"""`vpa ev`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions, reads
from vpanalyzer.cli.printing import Output, heading, print_notes, progress_bar
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer import Paytable
    from vpanalyzer.api.ev import EvResult, Hold

_TOP_HOLDS = 5


def _holds_grid(result: "EvResult", shown: list["Hold"], output: Output) -> Grid:
    ranks = [hold.rank for hold in result.holds]
    header = ["#", "Hold", "EV", "Coins", "Cost"]
    rows = [
        [
            f"{hold.rank}{'=' if ranks.count(hold.rank) > 1 else ''}",
            output.cards(hold.hold) + (" (yours)" if hold is result.chosen else ""),
            f"{float(hold.ev_exact):.6f}",
            f"{float(hold.ev_exact * result.coins):,.4f}",
            _cost(hold, tied=ranks.count(1) > 1),
        ]
        for hold in shown
    ]
    if result.seed is not None:
        header += ["Sampled EV", "Std error"]
        for row, hold in zip(rows, shown, strict=True):
            row += [f"{hold.ev:.6f}", f"{hold.std_error:.6f}"]
    elif result.strike_level is None:
        header.append("Exact EV")
        for row, hold in zip(rows, shown, strict=True):
            row.append(str(hold.ev_exact))
    return Grid(header, rows, "<<>")


def _cost(hold: "Hold", *, tied: bool) -> str:
    if hold.rank == 1:
        return "tie" if tied else "best"
    return f"{hold.cost:.6f}" if hold.cost >= 1e-6 else f"{hold.cost:.1e}"


def _draws_grid(shown: list["Hold"], output: Output, *, hold_per_line: bool) -> Grid:
    rows = [row for row in shown[0].outcomes if any(hold.outcomes[row] for hold in shown)]
    cells = [
        ["Draws that end in", *rows, "all draws"],
        *(
            [
                output.cards(hold.hold),
                *(f"{hold.outcomes[row]:,}" for row in rows),
                f"{hold.draws:,}",
            ]
            for hold in shown
        ),
    ]
    lines = cells if hold_per_line else [list(line) for line in zip(*cells, strict=True)]
    return Grid(lines[0], lines[1:], "<>")


def _page(result: "EvResult", output: Output, *, every: bool) -> Page:
    shown = [
        hold
        for place, hold in enumerate(result.holds)
        if every or place < _TOP_HOLDS or hold.rank == 1 or hold is result.chosen
    ]
    dealt = result.dealt_row
    if result.dealt_pay:
        dealt += f", which pays {decimal_text(result.dealt_pay)} a coin"
    if result.seed is not None:
        dealt += f"\nSampled {result.best.draws:,} draws to each hold, seed {result.seed}"
    page: Page = [
        f"{heading(result.game, result.name, result.coins)}\n"
        f"Dealt {output.cards(result.hand)}: {dealt}",
        _holds_grid(result, shown, output),
        _draws_grid(shown, output, hold_per_line=len(shown) > _TOP_HOLDS + 1),
    ]
    if result.chosen:
        yours = f"Your hold, {output.cards(result.chosen.hold)},"
        page.append(
            f"{yours} is a best play."
            if result.chosen.rank == 1
            else f"{yours} costs {_cost(result.chosen, tied=False)} of the bet "
            f"({counted(result.chosen.cost * result.coins, 'coin')}) "
            f"against {output.cards(result.best.hold)}."
        )
    if len(shown) < len(result.holds):
        page.append(f"{len(shown)} of 32 holds; --all shows every one.")
    return page


def _stream(file: str, game: "Paytable", output: Output) -> None:
    from vpanalyzer.render.plays import file_of_plays

    notes: list[str] = []
    title = heading(game.id, game.name, game.coins)
    output.write(file_of_plays(file, game, notes, output.format, title, symbols=output.has_symbols))
    print_notes(notes)


@click.command("ev")
@click.argument("cards", nargs=-1)
@click.option("-g", "--game", default="job-9-6", metavar="GAME", show_default=True)
@click.option("--hold", metavar="CARDS", help="Price your own hold: cards, ranks, none or all.")
@click.option("--all", "every", is_flag=True, help="Show all 32 holds.")
@click.option("--file", "hands", metavar="HANDS", help="A file with a hand on each line, or -.")
@click.option("--samples", metavar="N", help="Also draw N real hands to each hold.")
@options.seed
@options.multi_strike
@click.option("--strike-level", metavar="K", help="The Multi-Strike level being played, 1 to 4.")
@options.game_options
@options.output_options
def command(
    cards: tuple[str, ...],
    game: str,
    every: bool,
    hands: str | None,
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """The exact expected value of every hold of a hand, best first.

    \b
    Examples:
      vpa ev Ah Qh Th 6c 4h
      vpa ev 2s Kc Jc 2d 9c -g fpdw --hold 22
      vpa ev --file hands.txt -o plays.csv
    """
    if hands is not None:
        if cards or every or any(given.values()):
            raise VpaError("--file gives each hand's best hold; drop the cards and their options")
        _stream(reads(hands), games.load(game), output)
    elif not cards:
        raise VpaError("give five cards, like: vpa ev Ah Qh Th 6c 4h")
    else:
        paytable = games.load(game)
        with progress_bar("Drawing") as progress:
            result = vpanalyzer.ev(cards, paytable, progress=progress, **given)
        output.emit(result, _page(result, output, every=every))
