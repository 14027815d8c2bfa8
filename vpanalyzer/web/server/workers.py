"""The processes that work out the answers.

Threads would not do: one that writes a chart would slow all the others, and could not be stopped.
A worker runs this module. It reads pickled jobs from the server, and writes back their events.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Lock, Semaphore, Thread

from vpanalyzer.web import limits
from vpanalyzer.web.events import Event, Events, Job, Refusal, Working, reporting

_HEARTBEAT_SECONDS = 0.25  # only by writing to a browser does the server find that it has left
_GRACE_SECONDS = 1.0  # an unwanted job may finish, because a new worker starts with cold caches
_LOST = Refusal("The work stopped unexpectedly; vpa's terminal may say why", status=500)
_TOO_LONG = Refusal(
    f"This takes over {limits.MOST_SECONDS} seconds, the limit here; use the command line",
    status=503,
)
_TOO_BUSY = Refusal("Too many questions are waiting; try again in a moment", status=503)


class _Worker:
    def __init__(self) -> None:
        self.is_busy = False
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError), self._process.stdout as events:
            while True:
                self._events.put(pickle.load(events))
        self._events.put(_LOST)

    @property
    def is_ready(self) -> bool:
        return not self.is_busy and self._process.poll() is None

    def start(self, job: Job) -> None:
        assert self._process.stdin
        self.is_busy = True
        with suppress(OSError):  # its listener reports a worker that has died
            self._process.stdin.write(pickle.dumps(job))
            self._process.stdin.flush()

    def events(self, seconds: float) -> Iterator[Event]:
        """Those that come in that time. The worker stays busy unless its job has ended."""
        deadline = time.monotonic() + seconds
        while self.is_busy and time.monotonic() < deadline:
            try:
                event = self._events.get(timeout=_HEARTBEAT_SECONDS)
            except Empty:
                event = Working(None)
            if event is None:
                self.is_busy = False
            else:
                yield event

    def end(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()


class Workers:
    """Slow jobs get only some of the workers, so that quick ones never wait for them."""

    def __init__(self) -> None:
        self._queues = {is_slow: Semaphore(limits.MOST_WAITING) for is_slow in (False, True)}
        self._turns, self._slow_turns = Semaphore(limits.WORKERS), Semaphore(limits.SLOW_WORKERS)
        self._lock, self._is_closed = Lock(), False
        self._idle: list[_Worker] = []  # the last was used last, and has the warmest caches
        self._working: set[_Worker] = set()

    def run(self, job: Job, *, is_slow: bool) -> Events:
        """Closing this early stops the job."""
        if not self._queues[is_slow].acquire(blocking=False):
            yield _TOO_BUSY
            return
        with ExitStack() as ending:
            ending.callback(self._queues[is_slow].release)
            for turns in [self._slow_turns, self._turns] if is_slow else [self._turns]:
                while not turns.acquire(timeout=_HEARTBEAT_SECONDS):
                    yield Working(None)
                ending.callback(turns.release)
            if self._is_closed:
                yield _LOST
                return
            worker = ending.enter_context(self._borrowed())
            worker.start(job)
            for event in worker.events(limits.MOST_SECONDS):
                yield event
                if event is _LOST:
                    return
            if worker.is_busy:
                yield _TOO_LONG

    @contextmanager
    def _borrowed(self) -> Iterator[_Worker]:
        with self._lock:
            self._idle = [worker for worker in self._idle if worker.is_ready]
            worker = self._idle.pop() if self._idle else _Worker()
            self._working.add(worker)
        try:
            yield worker
        finally:
            for _ in worker.events(_GRACE_SECONDS):
                pass
            if not worker.is_ready:
                worker.end()
            with self._lock:
                self._working.remove(worker)
                self._idle.append(worker)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for worker in (*self._idle, *self._working):
                worker.end()


def _send(event: Event | None) -> None:
    sys.stdout.buffer.write(pickle.dumps(event))
    sys.stdout.buffer.flush()


def _do(job: Job) -> None:
    for event in job(reporting(_send)):
        _send(event)
    _send(None)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    with suppress(EOFError, BrokenPipeError):
        while True:
            _do(pickle.load(sys.stdin.buffer))
