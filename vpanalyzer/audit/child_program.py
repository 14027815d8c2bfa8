"""Feeding lines to another program and reading its answers, whatever that program does."""

import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from vpanalyzer.errors import VpaError, quoted, say, term
from vpanalyzer.readers.text_files import is_file

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_READ_SIZE = 1 << 16
_LONGEST_ANSWER = 1000
_ERROR_BYTES_KEPT = 4000
# A program that reads every line before it answers any is given this many timeouts to think.
_THINKING = 4
_EXAMPLE = term("run", "node my_game.js")


def _start_thread(target: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=target, args=arguments, daemon=True)
    thread.start()
    return thread


class _Child:
    """Three threads move the bytes, so that no full pipe can block either side."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            mend = ". A script needs its interpreter first, like " + _EXAMPLE
            failure = f"cannot start {quoted(command[0])}: {cause}"
            raise VpaError(failure + mend if is_file(command[0]) else failure) from None
        self.output: queue.Queue[bytes] = queue.Queue(64)
        self.last_active = time.monotonic()
        self.took_all = self._ended = False
        self._errors = b""

    def start_moving(self, blocks: Iterable[bytes]) -> None:
        process = self.process
        self._error_reader = _start_thread(self._keep_errors, process.stderr)
        _start_thread(self._feed, process.stdin, blocks)
        _start_thread(self._collect, process.stdout)

    def _feed(self, pipe: IO[bytes], blocks: Iterable[bytes]) -> None:
        with suppress(OSError), pipe:
            for block in blocks:
                rest = memoryview(block)
                while rest:
                    rest = rest[pipe.write(rest[:_READ_SIZE]) :]
                    self.last_active = time.monotonic()
            self.took_all = True

    def _collect(self, pipe: IO[bytes]) -> None:
        with pipe:
            data = b" "
            while data and not self._ended:
                data = pipe.read(_READ_SIZE)
                self.output.put(data)

    def _keep_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.read(_READ_SIZE):
                self._errors = (self._errors + data)[-_ERROR_BYTES_KEPT:]

    def complaint(self) -> str:
        self._error_reader.join(1)
        lines = [
            line for line in self._errors.decode(errors="replace").splitlines() if line.strip()
        ]
        telling = [line for line in lines if "error" in line.lower()] or lines
        return f". It said: {quoted(telling[-1], 200)}" if telling else ""

    def end(self) -> None:
        """End the program and anything that it started."""
        self._ended = True
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.process.wait()
        with suppress(queue.Empty):
            while True:
                self.output.get_nowait()


def _split(line: str) -> list[str]:
    if sys.platform != "win32":
        return shlex.split(line)
    # On Windows only double quotes group words: a backslash or an apostrophe is part of a path.
    words = shlex.shlex(line, posix=True)
    words.whitespace_split = True
    words.quotes, words.escape, words.commenters = '"', "", ""
    return list(words)


def command_words(command: Command) -> list[str]:
    if isinstance(command, os.PathLike):
        return [str(Path(command).absolute())]
    if not isinstance(command, Iterable) or isinstance(command, bytes | bytearray):
        raise VpaError(say("{run=} takes a command or a function, not {}", quoted(command)))
    try:
        words = _split(command) if isinstance(command, str) else list(command)
    except ValueError as error:
        raise VpaError(f"cannot read the command {quoted(command)}: {error}") from None
    if not words:
        raise VpaError("give a command to run, like " + _EXAMPLE)
    return list(map(str, words))


def _check_ending(child: _Child, received: int, count: int, timeout: float) -> None:
    """Once its output has closed, refuse a program that failed or gave too few answers."""
    with suppress(subprocess.TimeoutExpired):
        child.process.wait(min(timeout, 5))
    status = child.process.returncode
    if status:
        how = f"crashed (exit status {status})" if status > 0 else f"crashed (signal {-status})"
    elif received < count:
        how = "stopped early,"
    else:
        return
    raise VpaError(f"the program {how} after {received:,} of {count:,} answers{child.complaint()}")


def answers(
    command: Command, blocks: Iterable[bytes], count: int, timeout: float
) -> Generator[list[bytes]]:
    """Batches of its output lines, exactly `count` in all. Close it to end the program."""
    child = _Child(command_words(command))
    received, rest = 0, b""
    try:
        child.start_moving(blocks)  # waits for threads, so Ctrl-C can well come here
        while True:
            try:
                data = child.output.get(timeout=0.05)
            except queue.Empty:
                patience = timeout * (_THINKING if child.took_all and not received else 1)
                if time.monotonic() - child.last_active < patience:
                    continue
                if received == count:
                    return
                raise VpaError(
                    f"the program stalled: nothing for {patience:g} s after {received:,} of "
                    f"{count:,} answers. If it is only slow, raise " + term("timeout")
                ) from None
            child.last_active = time.monotonic()
            *lines, rest = (rest + (data or b"\n")).split(b"\n")
            # Blank lines are dropped from the very end, and from after the last answer.
            answers_due = count - received if data else 0
            while len(lines) > answers_due and not lines[-1].strip():
                lines.pop()
            if len(rest) > _LONGEST_ANSWER:
                raise VpaError(f"answer {received + len(lines) + 1:,} has no end of line")
            yield lines[: count - received]
            received += len(lines)
            if received > count:
                raise VpaError(f"the program printed more lines than the {count:,} hands")
            if not data:
                break
        _check_ending(child, received, count, timeout)
    finally:
        child.end()
