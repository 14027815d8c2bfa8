"""`vpa train`."""

from itertools import count
from typing import TYPE_CHECKING

import click

from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, heading, print_notes, progress_bar
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import counted, parse_count, percent_text

if TYPE_CHECKING:
    from vpanalyzer.training.trainer import Score, Trainer, Verdict

_SCREEN = Output()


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


def _tell(verdict: "Verdict", coins: int) -> None:
    yours, best = verdict.yours, verdict.best
    if yours.rank == 1:
        print(f"  Right: {_SCREEN.cards(yours.hold)}, EV {yours.ev:.4f}.")
    else:
        print(
            f"  Best is {_SCREEN.cards(best.hold)}, EV {best.ev:.4f}. Holding "
            f"{_SCREEN.cards(yours.hold)} costs {yours.cost:.4f} of the bet "
            f"({counted(yours.cost * coins, 'coin')})."
        )
    print(f"  Chart: {verdict.chart_line}")
    if verdict.chart_hold is not None:
        print(f"  This deal is an exception: the chart holds {_SCREEN.cards(verdict.chart_hold)}.")


def _sum_up(score: "Score") -> None:
    if score.hands == 0:
        print("\nNo hands played.")
        return
    error = f" ± {percent_text(score.std_error, 2)}" if score.std_error else ""
    print(
        f"\nAccuracy: {score.right} of {counted(score.hands, 'hand')} right "
        f"({percent_text(score.right / score.hands, 0)}).\n"
        f"Playing like this would return about {percent_text(score.rtp, 2)}{error}; "
        f"optimal play returns {percent_text(score.optimal_rtp, 2)}."
    )


@click.command("train")
@options.game_argument
@click.option("--hands", metavar="N", help="Stop after this many. Default: until you type q.")
@click.option("--hard", is_flag=True, help="Favour the deals where tempting mistakes cost most.")
@options.input_option("--strategy", "S", "The chart to show: a level or a file. Default: basic.")
@options.seed
@options.game_options
def command(
    game: tuple[str, ...],
    hands: str | None,
    hard: bool,
    strategy: str | None,
    seed: int | None,
    games: GameOptions,
) -> None:
    """Practise: hold cards from dealt hands, and see the best play and the chart's line.

    \b
    Example:
      vpa train job-9-6 --hard --hands 20
    """
    from vpanalyzer.training.trainer import Trainer

    rounds = count(1) if hands is None else range(1, parse_count(hands, "hands") + 1)
    paytable = games.load(game)
    with progress_bar("Writing the chart") as progress:
        trainer = Trainer(paytable, strategy or "basic", hard=hard, seed=seed, progress=progress)
    print_notes(trainer.notes)
    print(f"{heading(paytable.id, paytable.name, paytable.coins)}, seed {trainer.seed}")
    print("Hold by position (1 3 4), by card (Ah Qh), all or none. q ends.")
    try:
        for number in rounds:
            cards = "  ".join(_SCREEN.cards([card]) for card in trainer.deal())
            print(f"\nHand {number}\n  {cards}\n  1   2   3   4   5")
            verdict = _ask(trainer)
            if verdict is None:
                break
            _tell(verdict, paytable.coins)
    except (EOFError, KeyboardInterrupt):
        print()
    _sum_up(trainer.score())
