"""Results to standard output or a file; notes and progress to standard error."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from vpanalyzer.cards import with_symbols
from vpanalyzer.output.formats import Page, csv_text, json_text, markdown_text, plain_text
from vpanalyzer.output.results import Progress, Result, no_progress
from vpanalyzer.quantities import counted

_BAR_STEPS = 1000
_FORMAT_OF_EXTENSION = {"csv": "csv", "json": "json", "md": "markdown", "markdown": "markdown"}


def print_notes(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        print(note if note.startswith("Warning") else f"Note: {note}", file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal. It is wiped when the work ends."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    try:
        with click.progressbar(length=_BAR_STEPS, label=label, file=sys.stderr) as bar:
            yield lambda done: bar.update(int(done * _BAR_STEPS) - bar.pos)
    finally:
        print("\x1b[1A\x1b[2K", end="", file=sys.stderr, flush=True)


def protect_inputs(*targets: str | None) -> None:
    """Refuse to write over a file that this command has read."""
    from vpanalyzer.output.files import refuse_overwriting

    for target in filter(None, targets):
        refuse_overwriting(target, click.get_current_context().meta.get("inputs", ()))


def heading(game: str, name: str, coins: int) -> str:
    bet = "" if counted(coins, "coin") in name else f", {counted(coins, 'coin')}"
    return f"{name}{bet}" if name == game else f"{name}{bet} ({game})"


class Output(NamedTuple):
    chosen_format: str | None = None
    file: str | None = None

    @property
    def format(self) -> str:
        extension = (self.file or "").lower().rpartition(".")[2]
        return self.chosen_format or _FORMAT_OF_EXTENSION.get(extension, "table")

    @property
    def on_terminal(self) -> bool:
        return self.file in (None, "-") and sys.stdout.isatty()

    @property
    def has_symbols(self) -> bool:
        return self.on_terminal and sys.stdout.encoding.lower().startswith("utf")

    def cards(self, names: Iterable[str]) -> str:
        return (with_symbols(names) if self.has_symbols else " ".join(names)) or "none"

    def write(self, chunks: Iterable[str]) -> None:
        if self.file is None or self.file == "-":
            sys.stdout.writelines(chunks)
        else:
            from vpanalyzer.output.files import write_text

            protect_inputs(self.file)
            write_text(self.file, chunks)

    def emit(self, result: Result, page: Page) -> None:
        """Print `result` for a program, or `page` for a person."""
        print_notes(result.notes)
        if self.format == "json":
            text = json_text(result)
        elif self.format == "csv":
            text = csv_text(result.records())
        elif self.format == "markdown":
            text = markdown_text(page)
        else:
            text = plain_text(page, bold=self.on_terminal and not os.environ.get("NO_COLOR"))
        self.write([text])
