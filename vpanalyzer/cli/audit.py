"""`vpa audit evaluator`, `vpa audit shuffle` and `vpa audit rounds`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import BetTerms
from vpanalyzer.render.pages.audit import evaluator_page, rounds_page, shuffle_page

_FAULTS_FOUND = 1


@click.group(no_args_is_help=False)
def audit() -> None:
    """Check a game's own code and logs. Exits 1 if it finds faults.

    \b
    Examples:
      vpa audit evaluator job-9-6 --run "node my_game.js"
      vpa audit shuffle deals.log
      vpa audit rounds job-9-6 rounds.csv
    """


@audit.command(cls=ResultCommand, terms=BetTerms)
@options.game_argument
@click.option(
    "--run",
    required=True,
    metavar="COMMAND",
    help="The program; no shell is used.",
    shell_complete=completion.files,
)
@click.option("--timeout", default="30", metavar="SECONDS", help="Silence that counts as a stall.")
@options.seed
def evaluator(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """Send every hand to a program, a line each, and check the pay or row that it prints back.

    \b
    Example:
      vpa audit evaluator chapter-9-5 --run "python examples/evaluator.py"
    """
    from vpanalyzer.audit.child_program import command_words

    [paytable] = games.load_unpriced(game)
    for word in command_words(given["run"]):
        if word != "-":
            options.reads(word)
    with progress_bar("Asking") as progress:
        result = vpanalyzer.audit_evaluator(paytable, progress=progress, **given)
    output.emit(result, evaluator_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.mismatches else 0)


@audit.command(cls=ResultCommand)
@click.argument("log", metavar="FILE", shell_complete=completion.files)
@click.option("--jokers", default="0", metavar="N", help="Jokers in the deck, 0 to 2.")
def shuffle(log: str, jokers: int, output: Output) -> None:
    """Test a log of deals for bias: 5 to 52 cards on each line, in the order dealt.

    \b
    Example:
      python examples/log_shuffles.py 100000 | vpa audit shuffle -
    """
    result = vpanalyzer.audit_shuffle(options.reads(log), jokers=jokers)
    output.emit(result, shuffle_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.biased else 0)


@audit.command(cls=ResultCommand, terms=BetTerms)
@click.argument("game", nargs=-1, metavar="GAME", shell_complete=completion.games)
@click.argument("log", metavar="LOG", shell_complete=completion.files)
def rounds(game: tuple[str, ...], log: str, games: GameOptions, output: Output) -> None:
    """Check a CSV log of rounds, with the columns deal, hold, final and pay.

    \b
    Example:
      vpa audit rounds job-9-6 examples/rounds.csv
    """
    if not game:
        raise click.UsageError("Give both a GAME and a LOG.")
    [paytable] = games.load_unpriced(game)
    result = vpanalyzer.audit_rounds(paytable, options.reads(log))
    output.emit(result, rounds_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.faults else 0)
