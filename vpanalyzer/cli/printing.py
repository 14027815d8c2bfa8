"""Results to standard output or a file; notes and progress to standard error."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from vpanalyzer.errors import VpaError
from vpanalyzer.render.formats import Page, csv_text, json_text, markdown_text, plain_text
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.results import Progress, Result, no_progress

_BAR_WIDTH = 30
_QUIET_SECONDS = 0.3  # a quick job shows no bar
_OTHER_FORMATS = ("xlsx", "xls", "html", "pdf", "png", "svg", "tsv")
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
    started = time.monotonic()

    def show(done: float) -> None:
        elapsed = time.monotonic() - started
        if elapsed > _QUIET_SECONDS and 0 < done <= 1:
            bar = f"{'#' * round(_BAR_WIDTH * done):-<{_BAR_WIDTH}}"
            left = elapsed * (1 - done) / done
            line = f"\r{label} [{bar}] {done:4.0%}  {left:,.0f} s left\x1b[K"
            print(line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def protect_inputs(*targets: str | None) -> None:
    """Refuse to write over a file that this command has read."""
    from vpanalyzer.render.files import refuse_overwriting

    for target in filter(None, targets):
        refuse_overwriting(target, click.get_current_context().meta.get("inputs", ()))


class Output(NamedTuple):
    chosen_format: str | None = None
    file: str | None = None

    @property
    def format(self) -> str:
        extension = (self.file or "").lower().rpartition(".")[2]
        if extension in _OTHER_FORMATS and not self.chosen_format:
            raise VpaError(f"-o cannot write .{extension}; use .csv, .json, .md or .txt")
        return self.chosen_format or _FORMAT_OF_EXTENSION.get(extension, "table")

    @property
    def on_terminal(self) -> bool:
        return self.file in (None, "-") and sys.stdout.isatty()

    @property
    def style(self) -> PageStyle:
        return PageStyle(symbols=self.on_terminal and sys.stdout.encoding.lower().startswith("utf"))

    def check(self, plot: str | None = None, *others: str | None) -> None:
        """Before a long run, refuse any file that could not be written after it."""
        from vpanalyzer.render.files import check_writable

        _ = self.format  # refuses an extension that cannot be written
        files = [file for file in (self.file, plot, *others) if file not in (None, "-")]
        if len(set(files)) < len(files):
            raise VpaError("two outputs are given the same file; name one for each")
        protect_inputs(*files)
        for file in filter(None, files):
            check_writable(file)
        if plot is not None:
            from vpanalyzer.render.plots import check_plot_file

            check_plot_file(plot)

    def write(self, chunks: Iterable[str]) -> None:
        if self.file is None or self.file == "-":
            sys.stdout.writelines(chunks)
        else:
            from vpanalyzer.render.files import write_text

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
