"""Results to standard output or a file; notes and progress to standard error."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from vpanalyzer.errors import VpaError, in_shell, worded
from vpanalyzer.render import formats
from vpanalyzer.render.pages.parts import PageStyle
from vpanalyzer.results import Progress, Result, no_progress

if TYPE_CHECKING:
    from vpanalyzer.render.streams import Stream

_BAR_WIDTH = 20
_BAR_STEPS = 10**9  # fine enough to estimate the time left early in a very long job
_QUIET_SECONDS = 0.3  # a quick job shows no bar
_ERASE_LINE_ABOVE = "\x1b[A\x1b[2K"
_OTHER_FORMATS = ("xls", "html", "pdf", "png", "svg", "tsv")
_FORMAT_OF_EXTENSION = {
    "csv": "csv",
    "json": "json",
    "md": "markdown",
    "markdown": "markdown",
    "xlsx": "xlsx",
}


def print_notes(notes: Iterable[str]) -> None:
    for note in dict.fromkeys(notes):
        text = f"Note: {worded(note, in_shell)}"
        # A program that reads the notes gets one on each line.
        print(formats.wrapped(text) if sys.stderr.isatty() else text, file=sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal. It is wiped when the work ends."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    started = time.monotonic()
    shown = False
    # An estimate can fall, so the bar must take steps backwards too.
    bar = click.progressbar(
        length=_BAR_STEPS,
        label=label,
        width=_BAR_WIDTH,
        file=sys.stderr,
        update_min_steps=-_BAR_STEPS,
    )

    def show(done: float) -> None:
        nonlocal shown
        if time.monotonic() - started < _QUIET_SECONDS or done <= 0:
            return
        if not shown:
            shown = True
            # click ends its bar with a new line, and leaves it on the screen.
            ending.callback(click.echo, _ERASE_LINE_ABOVE, nl=False, err=True)
            # Entering hides the cursor, so its undoing comes first: Ctrl-C may fall between them.
            ending.push(bar).__enter__()
        # Stop short of the end, from which click's bar never comes back.
        bar.update(min(round(done * _BAR_STEPS), _BAR_STEPS - 1) - bar.pos)

    with ExitStack() as ending:
        yield show


class Output(NamedTuple):
    chosen_format: str | None = None
    file: str | None = None
    plot: str | None = None
    takes_html: bool = False

    @property
    def format(self) -> str:
        extension = (self.file or "").lower().rpartition(".")[2]
        if extension in ("html", "htm") and self.takes_html and not self.chosen_format:
            return "html"
        if extension in _OTHER_FORMATS and not self.chosen_format:
            raise VpaError(f"-o cannot write .{extension}; use .csv, .xlsx, .json, .md or .txt")
        return self.chosen_format or _FORMAT_OF_EXTENSION.get(extension, "table")

    @property
    def on_terminal(self) -> bool:
        return self.file in (None, "-") and sys.stdout.isatty()

    @property
    def style(self) -> PageStyle:
        symbols = self.on_terminal and sys.stdout.encoding.lower().startswith("utf")
        return PageStyle(symbols, colours=self.on_terminal and not os.environ.get("NO_COLOR"))

    def check(self) -> None:
        """Before the work, refuse a format that cannot be written, or a closed standard output."""
        formats.check_can_write(self.format)
        if self.file in (None, "-") and sys.stdout is None:
            raise VpaError("standard output is closed, so there is nowhere to print")

    def write(self, chunks: Iterable[str]) -> None:
        if self.file is None or self.file == "-":
            sys.stdout.writelines(chunks)
        else:
            from vpanalyzer.output_files import write_text

            write_text(self.file, chunks)

    def write_rows(self, rows: Iterable[Sequence[object]]) -> None:
        """A header and its rows, as a workbook or else as CSV."""
        if self.format != "xlsx":
            self.write([formats.csv_lines(rows)])
            return
        from vpanalyzer.output_files import writing
        from vpanalyzer.render.workbooks import workbook

        assert self.file is not None  # only a file's extension picks this format
        with writing(self.file) as file:
            file.write(workbook({"vpa": rows}))

    def write_stream(self, stream: "Stream") -> None:
        from vpanalyzer.render.streams import stream_rows, stream_text

        if self.format == "xlsx":
            self.write_rows(stream_rows(stream))
        else:
            self.write(stream_text(stream, self.format))

    def draw(self, result: Any) -> None:
        """Save the plot, if one was asked for. Only a result that has one is offered --plot."""
        if self.plot is not None:
            from vpanalyzer.plots.drawing import save

            save(result.plot(), self.plot)

    def emit(self, result: Result, page: formats.Page, text: str | None = None) -> None:
        """Print `result` for a program, or `page` for a person; `text` takes the page's place."""
        print_notes(result.notes)
        if self.format == "xlsx":
            self.write_rows(formats.record_rows(result.records()))
        elif self.format == "json":
            self.write([formats.json_text(result)])
        elif self.format == "csv":
            self.write([formats.csv_text(result.records())])
        elif self.format == "markdown":
            self.write([formats.markdown_text(page)])
        else:
            self.write([text or formats.plain_text(page, bold=self.style.colours)])
        self.draw(result)
