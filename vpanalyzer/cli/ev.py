"""`vpa ev`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cards import RANKS
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions, reads
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.terms import HoldTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.render.formats import markdown_text, plain_text
from vpanalyzer.render.pages.ev import ev_page, grade_page

if TYPE_CHECKING:
    from vpanalyzer import Paytable


def _stream(
    file: str, game: "Paytable", output: Output, given: dict[str, Any], *, every: bool
) -> None:
    from vpanalyzer.api.ev_many import play_stream
    from vpanalyzer.api.scenarios import make_scenario
    from vpanalyzer.render.streamed_tables import plays_table

    with progress_bar("Writing the chart") as progress:
        stream = play_stream(
            file, make_scenario(game, for_holds=True, progress=progress, **given), every=every
        )
    output.write_stream(plays_table(stream, output.format, output.style))
    print_notes(stream.notes)
    if stream.grader.hands:
        # Standard output has room for the grade only where a person reads it.
        is_data = output.file in (None, "-") and output.format in ("csv", "json")
        spelled = markdown_text if output.format == "markdown" else plain_text
        page = grade_page(stream.grader.grade(()), output.style)
        click.echo("\n" * (output.file in (None, "-")) + spelled(page), nl=False, err=is_data)


def _refuse_lost_quotes(words: tuple[str, ...]) -> None:
    """The shell makes `'5678' 9` into `5678 9`, and only the split shows that they were there."""
    ranks = [word.upper().replace("10", "T") if word != "Jk" else word for word in words]
    groups = [word for word in ranks if 1 < len(word) == len(set(word)) and word != "Jk"]
    if len(words) > 1 and groups and set("".join(ranks).replace("Jk", "")) <= set(RANKS):
        suited = " ".join(f"'{word}'" if word in groups else word for word in ranks)
        raise VpaError(
            f"the shell drops quotes, so {groups[0]} may be suited or not. If it is, write "
            f'"{suited}", double quotes and all; if not, {"".join(ranks)}'
        )


@click.command(cls=ResultCommand, terms=HoldTerms)
@click.argument("cards", nargs=-1)
@click.option(
    "-g", "--game", metavar="GAME", help="Default: job-9-6.", shell_complete=completion.games
)
@click.option("--hold", metavar="CARDS", help="Price your own hold: cards, ranks, none or all.")
@click.option(
    "--all", "every", is_flag=True, help="Show all 32 holds, of the hand or of each in --file."
)
@click.option(
    "--file",
    "hands",
    metavar="HANDS",
    help="A file with a hand on each line, or -. A column named hold is graded.",
    shell_complete=completion.files,
)
@click.option("--samples", metavar="N", help="Also draw N real hands to each hold.")
@options.seed
def ev(
    cards: tuple[str, ...],
    game: str | None,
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
      vpa ev AAKK5
      vpa ev "'5678' 9"
      vpa ev --file hands.txt -o plays.csv
      vpa ev --file my-holds.csv
    """
    game = DEFAULT_GAME if game is None else game
    if hands is not None:
        for_one_hand: dict[str, Any] = {
            term(name): given.pop(name) for name in ("hold", "samples", "seed")
        }
        for name, value in {"the cards": cards, **for_one_hand}.items():
            if value:
                raise VpaError(say("{file=} gives the exact plays of its own hands; drop {}", name))
        if every and given["strategy"] is not None:
            raise VpaError(
                say("{file=} gives the hold of {strategy=}, or with {all=} every one; drop one")
            )
        _stream(reads(hands), games.load(game), output, given, every=every)
    elif not cards:
        raise VpaError("give five cards, like: vpa ev Ah Qh Th 6c 4h")
    else:
        _refuse_lost_quotes(cards)
        paytable = games.load(game)
        with progress_bar("Solving") as progress:
            result = vpanalyzer.ev(cards, paytable, progress=progress, **given)
        output.emit(result, ev_page(result, output.style, every=every))
