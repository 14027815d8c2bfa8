"""Options that many commands share: which game, and where the result goes."""

import functools
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import vpanalyzer
from vpanalyzer.cli import completion
from vpanalyzer.cli.printing import Output, print_notes
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import with_percent_sign
from vpanalyzer.readers.typed_options import metered, typed_meters, typed_pays, typed_percent
from vpanalyzer.render.formats import FORMATS

if TYPE_CHECKING:
    from vpanalyzer import Paytable

Command = Callable[..., None]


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
    if value is None or context.resilient_parsing or (option.name, value) == ("file", "-"):
        return value
    from vpanalyzer.output_files import check_writable

    check_writable(value)
    writes(value)
    if option.name == "plot":
        from vpanalyzer.render.plots import check_plot_file

        check_plot_file(value)
    return value


def output_option(*names: str, help: str) -> Callable[[Command], Command]:
    """An option that names a file for the command to write."""
    return click.option(
        *names, metavar="FILE", help=help, callback=_output, shell_complete=completion.files
    )


class Percent(click.types.StringParamType):
    """A percentage, with or without its sign. The library takes it with one."""

    name = "PCT"

    def __init__(self, *, several: bool = False, refuse_small: bool = False) -> None:
        self._several = several
        self._refuse_small = refuse_small

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        parts, flag = value.split(",") if self._several else [value], param.opts[0] if param else ""
        return ",".join(
            typed_percent(each, flag, refuse_small=self._refuse_small) for each in parts
        )


PERCENT = Percent()
# For options where 0.05 could as well be meant as 5%.
CLEAR_PERCENT = Percent(refuse_small=True)


class GameOptions(NamedTuple):
    coins: int | None
    pay: tuple[str, ...]
    wild: tuple[str, ...]
    jokers: int | None
    meter: tuple[str, ...]
    denom: str | None

    @property
    def pays(self) -> dict[str, str]:
        return typed_pays(self.pay)

    @property
    def meters(self) -> dict[str, str]:
        return typed_meters(self.meter)

    def load(self, words: str | Sequence[str]) -> "Paytable":
        from vpanalyzer.features import at_base_bet

        typed = words if isinstance(words, str) else " ".join(words)
        game = vpanalyzer.load(
            reads(typed), coins=self.coins, wild=self.wild or None, jokers=self.jokers
        )
        game = at_base_bet(game, click.get_current_context().params.get("feature"))
        return metered(game.with_pays(self.pays), self.meters, self.denom)

    def load_unpriced(self, *names: str | Sequence[str]) -> list["Paytable"]:
        """For a command whose answer is not in money."""
        games = [self.load(name) for name in names]
        if self.denom is not None and not self.meter:
            print_notes(["this answer is not in money, so --denom counts only with a --meter."])
        return games


def _grouped(
    name: str, group: Any, fields: Sequence[str], *options: Callable[[Command], Command]
) -> Callable[[Command], Command]:
    """A decorator that adds `options` and hands them over as one argument, a `group`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapped(**given: Any) -> None:
            values = group(*(given.pop(field) for field in fields))
            if isinstance(values, Output):
                values.check()
            command(**given, **{name: values})

        result: Command = wrapped
        for option in reversed(options):
            result = option(result)
        return result

    return decorate


wild = click.option(
    "--wild", metavar="CARDS", multiple=True, help="The wild ranks or cards: 2, Jh,Js or none."
)
jokers = click.option("--jokers", metavar="N", help="Jokers in the deck, 0 to 2.")
game_options = _grouped(
    "games",
    GameOptions,
    GameOptions._fields,
    click.option("--coins", metavar="N", help="The bet to analyse. Default: the largest."),
    click.option(
        "--pay",
        metavar="ROW=PAY",
        multiple=True,
        help='Change or add a row: "royal=976" per coin, or "royal=4880coins" for the whole bet.',
    ),
    wild,
    jokers,
    click.option(
        "--meter", metavar="ROW=MONEY", multiple=True, help="A progressive meter; needs --denom."
    ),
    click.option("--denom", metavar="MONEY", help="The value of a coin, such as 0.25 or 25c."),
)


def _output_options(make: Callable[..., Output], help: str) -> Callable[[Command], Command]:
    format = click.Choice(FORMATS, case_sensitive=False)
    return _grouped(
        "output",
        make,
        ("chosen_format", "file"),
        click.option(
            "-f",
            "--format",
            "chosen_format",
            type=format,
            metavar="FORMAT",
            help="table (the default), csv, json or markdown.",
        ),
        output_option("-o", "--output", "file", help=help),
    )


output_options = _output_options(Output, "Write here; the extension picks the format.")
output_options_with_html = _output_options(
    functools.partial(Output, takes_html=True),
    "Write here; the extension picks the format. With .html, a card to print.",
)
game_argument = click.argument("game", nargs=-1, required=True, shell_complete=completion.games)
seed = click.option("--seed", metavar="S", help="The same seed gives the same result.")
lines = click.option(
    "--lines", metavar="N", help="Multi-play: lines that share each deal, 1 to 100."
)


def plot(help: str) -> Callable[[Command], Command]:
    return output_option("--plot", help=f"{help} PNG, SVG or PDF.")


def feature(command: Command) -> Command:
    name = click.option(
        "--feature",
        metavar="NAME",
        help="Play with a feature, such as ultimate-x, super-times-pay or multi-strike.",
        shell_complete=completion.features,
    )
    rates = click.option(
        "--free-ride",
        type=Percent(several=True),
        metavar="PCT,...",
        help="The chance of a Free Ride on each of levels 1 to 3.",
    )
    flag = click.option("--multi-strike", is_flag=True, help="Short for --feature multi-strike.")
    return name(flag(rates(command)))


strike_level = click.option(
    "--strike-level", metavar="K", help="The level of Multi-Strike, 1 to 4."
)


def multipliers(help: str) -> Callable[[Command], Command]:
    return click.option("--multipliers", metavar="M,M,...", help=f"Ultimate X: {help}")


def _input(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    # Completion parses the line too, and must not ask for standard input.
    return reads(value) if value and not context.resilient_parsing else value


def input_option(
    name: str,
    metavar: str,
    help: str,
    complete: completion.Completer,
    default: str | None = None,
    *,
    key: str | None = None,
) -> Callable[[Command], Command]:
    """An option whose value may be a file that the command reads."""
    return click.option(
        *filter(None, (name, key)),
        metavar=metavar,
        help=help,
        default=default,
        callback=_input,
        shell_complete=complete,
    )


strategy = input_option(
    "--strategy",
    "S",
    "Play by simple, basic, advanced, a chart file, or another GAME's strategy.",
    completion.strategies,
)
speed = click.option("--speed", metavar="N", default="600", help="Hands an hour. Default: 600.")


def hand_pays(command: Command) -> Command:
    for option in (
        click.option("--tip", metavar="MONEY", help="Given away from each hand pay."),
        click.option("--tax", type=CLEAR_PERCENT, help="Taken from each hand pay."),
        click.option("--handpay", metavar="MONEY", help="A win of this much is a hand pay."),
    ):
        command = option(command)
    return command


def money(command: Command) -> Command:
    cashback = click.option(
        "--cashback",
        metavar="PCT",
        callback=lambda context, option, value: value and with_percent_sign(value),
        help='Returned on every bet: 0.2, "1 per 500" or "0.1% x5".',
    )
    return cashback(hand_pays(command))
