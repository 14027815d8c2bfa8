"""The entry point: finds the command, and turns every failure into one message and a status."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from importlib import import_module
from typing import TYPE_CHECKING

import click

from vpanalyzer import __version__
from vpanalyzer.errors import VpaError, in_shell, quoted, suggestion, worded

if TYPE_CHECKING:
    import signal

    from click.shell_completion import CompletionItem
else:
    import _signal as signal  # already loaded, whereas `signal` builds its enums at every start

# Summaries stand here so that listing the commands imports none of them.
SECTIONS = {
    "Start here": {
        "ev": "The value of every hold of a hand.",
        "rtp": "The exact return of a machine.",
        "report": "Write the figures to CSV files, workbooks or PAR sheets.",
        "games": "List the games in the catalog.",
        "web": "Open vpa in the browser, with a machine to practise on.",
    },
    "Playing well": {
        "strategy": "A chart to play by, or the exact return of your own.",
        "tournament": "Holds for a target score or a prize, and a plan to carry.",
        "train": "Practise holds in the terminal.",
    },
    "Money": {
        "compare": "Machines side by side, by return or by money an hour.",
        "risk": "Risk of ruin and bankroll, forever or on a trip.",
        "progressive": "A progressive's worth, break-even and changing holds.",
        "rebate": "What a rebate on a loss is worth, and when to quit.",
        "log": "Your real sessions: what they should have cost, your luck and your tax.",
        "simulate": "Deal real cards: check a figure, or see what a session is like.",
    },
    "For game makers": {
        "show": "Print a game as a paytable file, or explain its rows.",
        "sweep": "The return of every combination of some pays.",
        "audit": "Check a game's own evaluator, shuffle or log of rounds.",
    },
    "Other five-card games": {
        "rank": "Rank poker hands, or find their chances in Hold'em.",
        "squares": "Score Poker Squares, or get advice on a move.",
        "affinity": "How well cards go together under a paytable.",
        "auction": "Simulate Auction Poker, or get advice on bids.",
    },
}
COMMANDS = [name for section in SECTIONS.values() for name in section]
# A command in any other section has a module of its own name.
_MODULES = {
    **dict.fromkeys(SECTIONS["Money"], "money"),
    **dict.fromkeys(SECTIONS["For game makers"], "makers"),
    **dict.fromkeys(SECTIONS["Other five-card games"], "sidegames"),
}
_COMPLETION_VARIABLE = "_VPA_COMPLETE"
BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_SIGNALLED = 128  # plus the signal's number, as a shell reports it
_SECONDS_TO_STOP = 10


def _refuse_repeats(command: click.Command, args: list[str], parent: click.Context) -> None:
    """Given two values for one option, click keeps the last and says nothing."""
    singles = [
        each
        for each in command.params
        if isinstance(each, click.Option) and not (each.multiple or each.is_flag)
    ]
    gathering = copy(command)
    gathering.params = [
        click.Option([*each.opts, str(each.name)], multiple=True) if each in singles else each
        for each in command.params
    ]
    context = click.Context(gathering, parent, resilient_parsing=True)
    values, rest, _ = gathering.make_parser(context).parse_args(list(args))
    for each in singles:
        given = values.get(str(each.name))
        if isinstance(given, list) and len(set(given)) > 1:
            both = " and ".join(map(quoted, dict.fromkeys(given)))
            raise VpaError(f"{each.opts[-1]} is given more than once, as {both}; give one")
    if isinstance(command, click.Group) and rest and rest[0] in command.commands:
        _refuse_repeats(command.commands[rest[0]], rest[1:], context)


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context | None, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"vpanalyzer.cli.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not ctx.resilient_parsing:
            hint = suggestion(name, COMMANDS) or " `vpa --help` lists the commands."
            raise VpaError(f"there is no command {quoted(name)}.{hint}")
        found = super().resolve_command(ctx, args)
        if found[1] and not ctx.resilient_parsing:
            _refuse_repeats(found[1], found[2], ctx)
        return found

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        commands = [
            CompletionItem(name, help=summary)
            for section in SECTIONS.values()
            for name, summary in section.items()
            if name.startswith(incomplete)
        ]
        # Group's own method would import each command for its summary. Command's adds the options.
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands come before the options."""
        width = max(map(len, COMMANDS))
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), words) for name, words in commands.items()])
        click.Command.format_options(self, ctx, formatter)


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
)
@click.version_option(__version__, message="vpa %(version)s")
@click.pass_context
def vpa(context: click.Context) -> None:
    """Exact and Monte Carlo video poker analysis.

    \b
    Examples:
      vpa ev Ah Qh Th 6c 4h
      vpa rtp 9/6 jacks or better

    `vpa COMMAND --help` has a command's options, and more examples.
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def _complete() -> int:
    """Answer a shell's request for the completion script, or for completions."""
    try:
        vpa.main([], prog_name="vpa", complete_var=_COMPLETION_VARIABLE)
    except SystemExit as stop:
        return 1 if stop.code else 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception:  # any message would land in the middle of the line being typed
        return 1


def _fail(message: str) -> int:
    with suppress(OSError):  # standard error may be full or gone, and the status still tells
        print(f"Error: {message}", file=sys.stderr)
    return BAD_INPUT


def main(arguments: Sequence[str]) -> int:
    if os.environ.get(_COMPLETION_VARIABLE):
        return _complete()
    # Commands do not run through click's `main`: it prints on Ctrl-C and exits 1 on a closed pipe.
    try:
        try:
            with vpa.make_context("vpa", list(arguments)) as context:
                context.meta["arguments"] = arguments
                vpa.invoke(context)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "vpa"
        return _fail(f"{error.format_message()} See `{path} --help`.")
    except VpaError as error:
        return _fail(worded(error, in_shell))
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except OSError as error:
        # Python would report the failure again when it flushes standard output at exit.
        if sys.stdout is not None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        return _fail(str(error.strerror or error))
    return 0


def _prepare_streams() -> None:
    # Fill the place of each closed stream, or the next file opened would get its number.
    for stream, flags in (
        (sys.stdin, os.O_RDONLY),
        (sys.stdout, os.O_RDONLY),
        (sys.stderr, os.O_WRONLY),
    ):
        if stream is None:
            os.set_inheritable(os.open(os.devnull, flags), True)
    if sys.stderr is None:  # `print` would send the notes to standard output
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream, errors in (sys.stdout, "replace"), (sys.stderr, "backslashreplace"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # the classic console prints colour codes as text until told


class _Stopped(KeyboardInterrupt):
    """If a plain KeyboardInterrupt passes through `exec`, `python -m` later dies of SIGINT."""


def _stop_on_signals() -> list[int]:
    """Make SIGTERM and SIGHUP tidy up as Ctrl-C does. The list gets the one that comes first."""
    received: list[int] = []
    own_process = os.getpid()

    def stop(number: int, frame: object) -> None:
        if os.getpid() != own_process:  # a forked worker has nothing to tidy
            os._exit(_SIGNALLED + number)
        if received:  # `timeout` sends two, and the second must not cut the tidying short
            return
        received.append(number)
        # Tidying can block, as on a pipe that nobody reads.
        signal.signal(signal.SIGALRM, lambda *_: os._exit(_SIGNALLED + number))
        signal.alarm(_SECONDS_TO_STOP)
        if processes := sys.modules.get("multiprocessing"):
            for worker in processes.active_children():  # a batch may have minutes to go
                worker.kill()
        raise _Stopped

    if sys.platform != "win32":
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                signal.signal(number, stop)
    return received


def run() -> None:
    # Most runs are over in a quarter of a second. Starting BLAS threads and collecting garbage
    # among newly imported modules would add a fifth to that.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    _prepare_streams()
    signals = _stop_on_signals()
    try:
        status = main(sys.argv[1:])
    finally:
        gc.freeze()
        if signals:  # an import that the signal cut short may raise an error of its own
            sys.exit(_SIGNALLED + signals[0])
    sys.exit(status)
