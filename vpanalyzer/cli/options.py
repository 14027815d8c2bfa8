"""Options that many commands share: which game, and where the result goes."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import vpanalyzer
from vpanalyzer.cli import completion
from vpanalyzer.cli.printing import print_notes
from vpanalyzer.errors import VpaError, quoted, say, term
from vpanalyzer.model.terms import ContestTerms, TableTerms, terms_in
from vpanalyzer.readers.typed_options import Term, metered, typed_percent
from vpanalyzer.render.formats import FORMATS

if TYPE_CHECKING:
    from vpanalyzer import Paytable

Command = Callable[..., None]
AddOption = Callable[[Command], Command]


def _files(kind: str) -> list[str]:
    """The command's "inputs" or "outputs" so far."""
    files: list[str] = click.get_current_context().meta.setdefault(kind, [])
    return files


def _protect_inputs() -> None:
    for target in _files("outputs"):
        from vpanalyzer.output_files import refuse_overwriting

        refuse_overwriting(target, _files("inputs"))


def reads(source: str) -> str:
    """Record that the command reads `source`, so that it is never written over."""
    if source == "-" and source in _files("inputs"):
        raise VpaError("standard input (-) can be read only once; put one of the inputs in a file")
    if source == "-" and sys.stdin is None:
        raise VpaError("standard input (-) is closed; name a file")
    _files("inputs").append(source)
    _protect_inputs()
    if source == "-" and sys.stdin.isatty():
        print(
            f"Waiting for input: paste, then Ctrl-{'Z' if sys.platform == 'win32' else 'D'}:",
            file=sys.stderr,
        )
    return source


def writes(target: str) -> None:
    """Record that the command writes `target`, which must not be an input or another output."""
    from vpanalyzer.output_files import output_path, shown

    places = [os.path.realpath(output_path(file)) for file in (target, *_files("outputs"))]
    if places[0] in places[1:] and not Path(places[0]).is_char_device():
        raise VpaError(f"two outputs are given the same file, {shown(target)}; name one for each")
    _files("outputs").append(target)
    _protect_inputs()


def _output(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """Refuse a file that cannot be written as the line is parsed, and so before any work."""
    if value is None or context.resilient_parsing or (option.name, value) == ("output", "-"):
        return value
    from vpanalyzer.output_files import check_writable

    check_writable(value)
    writes(value)
    if option.name == "plot":
        from vpanalyzer.plots.drawing import format_of

        format_of(value)
    return value


def output_option(*names: str, help: str) -> AddOption:
    """An option that names a file for the command to write."""
    return click.option(
        *names, metavar="FILE", help=help, callback=_output, shell_complete=completion.files
    )


class Percent(click.types.StringParamType):
    """A percentage, with or without its sign. The library takes it with one."""

    name = "PCT"

    def __init__(self, *, refuse_small: bool = False) -> None:
        self._refuse_small = refuse_small

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return typed_percent(value, term(str(param.name)) if param and self._refuse_small else "")


PERCENT = Percent()
# For options where 0.05 could as well be meant as 5%.
CLEAR_PERCENT = Percent(refuse_small=True)


class GameOptions(NamedTuple):
    """What changes the paytable of a game that is named."""

    coins: str | None
    pay: dict[str, str] | None
    meter: dict[str, str] | None
    denom: str | None
    wild: tuple[str, ...]
    jokers: str | None

    def load(self, words: str | Sequence[str]) -> "Paytable":
        from vpanalyzer.features import at_base_bet

        typed = words if isinstance(words, str) else " ".join(words)
        game = vpanalyzer.load(
            reads(typed), coins=self.coins, wild=self.wild or None, jokers=self.jokers
        )
        game = at_base_bet(game, click.get_current_context().params.get("feature"))
        game = game.with_pays(self.pay or {}, denom=self.denom)
        return metered(game, self.meter or {}, self.denom)

    def load_unpriced(self, *names: str | Sequence[str]) -> list["Paytable"]:
        """For a command whose answer is not in money."""
        games = [self.load(name) for name in names]
        if self.denom is not None and not (self.meter or any(game.money_pays for game in games)):
            idle = "this answer is not in money, so {denom=} counts only with a {meter=} or a pay "
            print_notes([say(idle + "in money.")])
        return games


def refuse_eaten_dollars(pays: Iterable[str]) -> None:
    """What a shell leaves of "$500", "+$5", "+$20", "$1,250" or "$2.50"."""
    for text in pays:
        if re.search(r"=\s*(?:\+0?|\+?(?:0\d.*|,.*|\.\d0))?$", text):
            raise VpaError(
                f"the pay reads {quoted(text)}: the shell may have eaten a $ and the digit after "
                "it. Write money like 500usd or +25usd, or put it in single quotes"
            )


def _flag(keyword: str, declared: Term) -> AddOption:
    def read(context: click.Context, option: click.Parameter, typed: Any) -> Any:
        if typed in (None, ()) or context.resilient_parsing:
            return None
        if keyword == "pay":
            refuse_eaten_dollars(typed)
        return reads(typed) if keyword == "strategy" and typed else declared.from_text(typed)

    return click.option(
        f"--{keyword.replace('_', '-')}",
        metavar=declared.metavar,
        help=declared.help,
        multiple=declared.repeats,
        callback=read,
        shell_complete=completion.OF_TERMS.get(keyword),
    )


wild = click.option(
    "--wild", metavar="CARDS", multiple=True, help="The wild ranks or cards: 2, Jh,Js or none."
)
jokers = click.option("--jokers", metavar="N", help="Jokers in the deck, 0 to 2.")


def term_flags(taken: Any) -> list[AddOption]:
    """The flags of a class of terms, and those that change a paytable."""
    flags = terms_in(TableTerms) | terms_in(taken)
    return [*map(_flag, flags, flags.values()), wild, jokers]


def format_and_output(*, takes_html: bool) -> list[AddOption]:
    format = click.option(
        "-f",
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        metavar="FORMAT",
        help="table (the default), csv, json or markdown.",
    )
    help = "Write here; the extension picks the format."
    help += " With .html, a card to print." * takes_html
    return [format, output_option("-o", "--output", help=help)]


game_argument = click.argument("game", nargs=-1, required=True, shell_complete=completion.games)
seed = click.option("--seed", metavar="S", help="The same seed gives the same result.")
whole_catalog = click.option("--all", "every", is_flag=True, help="Add every game in the catalog.")
bankroll = click.option("--bankroll", metavar="MONEY", help="Find the risk of losing this much.")
ruin = click.option("--ruin", type=CLEAR_PERCENT, help="Find the bankroll for this risk.")


CONTEST_FLAGS = [f"--{keyword}" for keyword in terms_in(ContestTerms)]


def plot(help: str) -> AddOption:
    return output_option("--plot", help=f"{help} PNG, SVG or PDF.")


def input_file(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    # Completion parses the line too, and must not ask for standard input.
    return reads(value) if value and not context.resilient_parsing else value


def input_option(
    name: str, metavar: str, help: str, complete: completion.Completer, default: str | None = None
) -> AddOption:
    """An option whose value may be a file that the command reads."""
    return click.option(
        name,
        metavar=metavar,
        help=help,
        default=default,
        callback=input_file,
        shell_complete=complete,
    )


history = input_option(
    "--history", "FILE", "Keep answers here. Default: in your data folder.", completion.files
)
no_history = click.option("--no-history", is_flag=True, help="Keep no answers.")
