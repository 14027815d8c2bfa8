"""`vpa train`."""

import sys
from itertools import count
from typing import TYPE_CHECKING, Any

import click

from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import parse_count
from vpanalyzer.render.formats import Page, plain_text
from vpanalyzer.render.pages.train import deal_page, opening_page, score_page, verdict_page

if TYPE_CHECKING:
    from vpanalyzer.training.trainer import Trainer, Verdict


def _ask(trainer: "Trainer") -> "Verdict | None":
    while True:
        try:
            typed = input("Hold: ").strip()
            # A capital Q holds the queen.
            if typed == "q" or typed.lower() in ("quit", "exit"):
                return None
            if typed:
                return trainer.answer(typed)
            print("  Type positions (1 3 4), cards (Ah Qh), all or none; q ends.")
        except VpaError as error:
            print(f"  {error}")


def _show(page: Page) -> None:
    print(plain_text(page), end="")


@click.command("train")
@options.game_argument
@click.option("--hands", metavar="N", help="Stop after this many. Default: until you type q.")
@click.option("--hard", is_flag=True, help="Favour the deals where tempting mistakes cost most.")
@options.input_option(
    "--strategy", "S", "The chart to show: a level or a file. Default: basic.", completion.charts
)
@options.seed
@options.lines
@options.feature
@options.game_options
def command(
    game: tuple[str, ...],
    hands: str | None,
    hard: bool,
    strategy: str | None,
    seed: int | None,
    games: GameOptions,
    **given: Any,
) -> None:
    """Practise: hold cards from dealt hands, and see the best play and the chart's line.

    \b
    Example:
      vpa train job-9-6 --hard --hands 20
    """
    from vpanalyzer.model.scenario import make_scenario
    from vpanalyzer.training.trainer import Trainer

    if sys.stdin is None:
        raise VpaError("standard input is closed, so no hold can be typed")
    Output().check()
    rounds = count(1) if hands is None else range(1, parse_count(hands, "hands") + 1)
    [paytable] = games.load_unpriced(game)
    scenario = make_scenario(paytable, **given)
    if scenario.stake.lines > 1 and scenario.solve().has_one_strategy:
        print_notes(["--lines changes no hold in this game."])
    with progress_bar("Writing the chart") as progress:
        trainer = Trainer(scenario, strategy, hard=hard, seed=seed, progress=progress)
    print_notes(trainer.notes)
    style = Output().style
    _show(opening_page(scenario, trainer.seed))
    try:
        for number in rounds:
            print()
            _show(deal_page(number, trainer.deal(), style))
            verdict = _ask(trainer)
            if verdict is None:
                break
            _show(verdict_page(verdict, paytable.coins, style))
    except (EOFError, KeyboardInterrupt):
        print()
    print()
    _show(score_page(trainer.score()))
