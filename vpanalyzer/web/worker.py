"""A worker process: it reads jobs from standard input, and writes their events to standard output.

Both pipes carry pickles, and only the server is at their other ends.
"""

import pickle
import signal
import sys
import time
from contextlib import suppress
from typing import BinaryIO

from vpanalyzer.errors import VpaError, in_shell, on_command_line, worded
from vpanalyzer.web.events import Event, Job, Refusal, Working
from vpanalyzer.web.query import FieldError

_SECONDS_BETWEEN_REPORTS = 0.1


def _do(job: Job, server: BinaryIO) -> None:
    reported = time.monotonic()

    def send(event: Event | None) -> None:
        server.write(pickle.dumps(event))
        server.flush()

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            send(Working(min(1, max(0, done))))

    try:
        # The command line's messages, so that the API gives the very JSON of the commands.
        with on_command_line():
            for event in job(progress):
                send(event)
    except VpaError as error:
        send(
            Refusal(worded(error, in_shell), error.field if isinstance(error, FieldError) else None)
        )
    send(None)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    with suppress(EOFError, BrokenPipeError):
        while True:
            _do(pickle.load(sys.stdin.buffer), sys.stdout.buffer)


if __name__ == "__main__":
    main()
