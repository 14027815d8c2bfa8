"""`vpa audit evaluator` and `vpa audit shuffle`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, heading, progress_bar
from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts

if TYPE_CHECKING:
    from vpanalyzer.audit.evaluator import EvaluatorAudit
    from vpanalyzer.audit.shuffle import ShuffleAudit

_FAULTS_FOUND = 1


def _evaluator_page(result: "EvaluatorAudit") -> Page:
    page: Page = [
        heading(result.game, result.name, result.coins),
        facts(
            ("Hands", f"{result.hands:,}, seed {result.seed}"),
            ("Mismatches", f"{result.mismatches:,}" if result.mismatches else "none: it passes"),
            ("Return", percent_text(result.rtp)),
            ("Return as coded", percent_text(result.rtp_as_coded)),
        ),
    ]
    rows = [
        [
            f"{group.expected} ({decimal_text(group.expected_pay)})",
            group.got if group.got[0].isdigit() else f"{group.got} ({decimal_text(group.got_pay)})",
            f"{group.count:,}",
            ", ".join(group.examples[:2]),
        ]
        for group in result.groups
    ]
    if rows:
        page.append(Grid(["Expected", "Got", "Hands", "Examples"], rows, "<<><"))
    changes = dict.fromkeys(group.pay_option for group in result.groups if group.pay_option)
    if pays := [f'--pay "{option}"' for option in changes]:
        page.append(
            f"The program's paytable differs. If that is meant, audit with {' '.join(pays)}"
        )
    return page


def _shuffle_page(result: "ShuffleAudit") -> Page:
    verdict = "too short to tell" if result.too_short else "no bias found"
    rows = [
        [
            finding.what,
            "" if finding.observed is None else f"{finding.observed:,}",
            "" if finding.expected is None else f"{finding.expected:,.1f}",
            f"{finding.p_value:.2g}",
        ]
        for finding in result.worst
    ]
    return [
        facts(
            ("Verdict", "biased" if result.biased else verdict),
            ("Deals", f"{result.deals:,}"),
            ("p-value", f"{result.p_value:.2g}, corrected for {result.tests:,} tests"),
            ("Would find", f"a card {percent_text(result.detectable_bias, 0)} off at one position"),
        ),
        Grid(["Furthest from fair", "Observed", "Expected", "p-value"], rows, "<>"),
    ]


@click.group("audit", no_args_is_help=False)
def command() -> None:
    """Check a game's own code. Exits 1 if it finds faults.

    \b
    Examples:
      vpa audit evaluator job-9-6 --run "node my_game.js"
      vpa audit shuffle deals.log
    """


@command.command()
@options.game_argument
@click.option("--run", required=True, metavar="COMMAND", help="The program; no shell is used.")
@click.option("--timeout", default="30", metavar="SECONDS", help="Silence that counts as a stall.")
@options.seed
@options.game_options
@options.output_options
def evaluator(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """Send every hand to a program, a line each, and check the pay or row that it prints back.

    \b
    Example:
      vpa audit evaluator chapter-9-5 --run "python examples/evaluator.py"
    """
    paytable = games.load(game)
    for word in given["run"].split():
        if word != "-":
            options.reads(word.strip("\"'"))
    output.check()
    with progress_bar("Asking") as progress:
        result = vpanalyzer.audit_evaluator(paytable, progress=progress, **given)
    output.emit(result, _evaluator_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.mismatches else 0)


@command.command()
@click.argument("log", metavar="FILE")
@click.option("--jokers", default="0", metavar="N", help="Jokers in the deck, 0 to 2.")
@options.output_options
def shuffle(log: str, jokers: int, output: Output) -> None:
    """Test a log of deals for bias: 5 to 52 cards on each line, in the order dealt.

    \b
    Example:
      python examples/log_shuffles.py 100000 | vpa audit shuffle -
    """
    result = vpanalyzer.audit_shuffle(options.reads(log), jokers=jokers)
    output.emit(result, _shuffle_page(result))
    click.get_current_context().exit(_FAULTS_FOUND if result.biased else 0)
