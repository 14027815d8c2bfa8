"""The commands for game makers: `show`, `sweep` and `audit`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions, game_argument
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.terms import BetTerms, MachineTerms
from vpanalyzer.readers.typed_options import assignments, typed_percent
from vpanalyzer.render.pages.audit import evaluator_page, rounds_page, shuffle_page
from vpanalyzer.render.pages.listings import show_page
from vpanalyzer.render.pages.sweep import sweep_page

_TOP_ON_SCREEN = 20
_FAULTS_FOUND = 1


@click.command(cls=ResultCommand, terms=MachineTerms)
@game_argument
@click.option("--rows", is_flag=True, help="Explain each row, with an example hand.")
def show(
    game: tuple[str, ...], rows: bool, games: GameOptions, output: Output, **given: Any
) -> None:
    """Print a game as a paytable file to edit, with any changes made.

    \b
    Examples:
      vpa show ddb 9/6 -o mine.toml
      vpa show fpdw --rows
    """
    [paytable] = games.load_unpriced(game)
    result = vpanalyzer.show(paytable, rows=rows, **given)
    output.emit(result, show_page(result, output.style, rows=rows), None if rows else result.text)


def _in_percent(target: str) -> str:
    ends = [end.strip() for end in target.split("..")]
    sign = "%" if ends[-1].endswith("%") else ""
    return "..".join(typed_percent(end.rstrip("%") + sign, term("target")) for end in ends)


@click.command(cls=ResultCommand, terms=MachineTerms)
@options.game_argument
@click.option(
    "--vary",
    metavar="ROW=PAYS",
    multiple=True,
    required=True,
    help="Pays to try, written as for --pay: 6..10, 100,160,200, 4000..6000:500coins or 1x..3x. "
    "ROW=ROW=PAYS ties rows. Repeatable.",
)
@click.option(
    "--target",
    "targets",
    metavar="LO..HI",
    multiple=True,
    help="Keep these returns, in percent; or one number. Repeatable.",
)
@click.option("--variance", metavar="LO..HI", help="Keep these variances. An end may be left out.")
@click.option(
    "--top", metavar="N", help="Tables to solve in full for each target. Default: 20, or 100."
)
@click.option(
    "--save",
    metavar="DIR",
    shell_complete=completion.files,
    help="Write those tables here as paytable files. No file is replaced.",
)
@click.option("--any-order", is_flag=True, help="Keep tables that put the rows in another order.")
@options.plot("Draw a heat map of two varied rows.")
def sweep(
    game: tuple[str, ...],
    vary: tuple[str, ...],
    targets: tuple[str, ...],
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """The exact optimal return of every combination of pays, for up to 20 million tables.

    \b
    Examples:
      vpa sweep job-9-6 --vary "full house=6..10" --vary "royal=250..2000:50" -o tables.csv
      vpa sweep ddb-9-6 --vary "flush=5..7" --vary "four aces=100,160,200" --target 98.5..99
      vpa sweep job-9-6 --vary "fh=flush=5..9" --target 95 --target 99 --save new
      vpa sweep wheel poker 8/5 bonus --vary "full house=6..9" --target 98..99
    """
    if output.plot and len(vary) != 2:
        raise VpaError(say("{plot=} draws a heat map of two rows; give {vary=} exactly twice"))
    chooses = bool(targets) or given["variance"] is not None
    as_page = chooses and output.format in ("table", "markdown")
    if len(targets) == 1:
        given["target"] = _in_percent(targets[0])
    elif targets:
        given["targets"] = list(map(_in_percent, targets))
    if as_page and given["top"] is None:
        given["top"] = _TOP_ON_SCREEN
    options.refuse_eaten_dollars(vary)
    paytable = games.load(game)
    ranges = assignments(vary, "vary", "full house=6..10")
    with progress_bar("Sweeping") as progress:
        result = vpanalyzer.sweep(
            paytable, vary=ranges, denom=games.denom, progress=progress, **given
        )
    if as_page:
        output.emit(result, sweep_page(result))
    else:
        from vpanalyzer.render.streamed_tables import sweep_table

        stream = sweep_table(result, output.format)
        # Only plain text has a title to name the game.
        print_notes([*result.notes, *[f"swept {stream.title}."] * (output.format != "table")])
        output.write_stream(stream)
        output.draw(result)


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
@click.option("--fifth-ace", is_flag=True, help="The deck is that of Five Aces, with Ax.")
def shuffle(log: str, jokers: int, fifth_ace: bool, output: Output) -> None:
    """Test a log of deals for bias: 5 to 52 cards on each line, in the order dealt.

    \b
    Example:
      python examples/log_shuffles.py 100000 | vpa audit shuffle -
    """
    result = vpanalyzer.audit_shuffle(options.reads(log), jokers=jokers, fifth_ace=fifth_ace)
    output.emit(result, shuffle_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.biased else 0)


@audit.command(cls=ResultCommand, terms=BetTerms)
@click.argument("game", nargs=-1, metavar="GAME", shell_complete=completion.games)
@click.argument("log", metavar="LOG", shell_complete=completion.files)
def rounds(game: tuple[str, ...], log: str, games: GameOptions, output: Output) -> None:
    """Check a CSV log of rounds, with the columns deal, hold, final and pay.

    For multi-play, give a row for each line, or the columns final 1, pay 1, final 2 and so on.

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
