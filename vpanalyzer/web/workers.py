"""The processes that work out the answers.

Threads would not do: one that writes a chart would slow all the others, and could not be stopped.
"""

import os
import pickle
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Condition, Thread

from vpanalyzer.web import limits
from vpanalyzer.web.events import Event, Job, Refusal, Working

_HEARTBEAT_SECONDS = 0.25  # only by writing to a browser does the server find that it has left
_GRACE_SECONDS = 1.0  # an unwanted job may finish, because a new worker starts with cold caches
_LOST = Refusal("the work stopped unexpectedly; the terminal that runs vpa may say why", None, 500)
_TOO_LONG = Refusal(
    f"this takes over {limits.MOST_SECONDS} seconds, the limit here; use the command line",
    None,
    503,
)
_TOO_BUSY = Refusal("too many questions are waiting; try again in a moment", None, 503)


class _Worker:
    def __init__(self) -> None:
        self.is_busy = False
        self._events: SimpleQueue[Event | None] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "vpanalyzer.web.worker"],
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
        self._changed = Condition()
        self._idle: list[_Worker] = []  # the last was used last, and has the warmest caches
        self._working: dict[_Worker, bool] = {}  # whether its job is slow
        self._asked = Counter[bool]()  # the jobs waiting or running, slow and not
        self._is_closed = False

    def warm_up(self, job: Job) -> None:
        for _ in self.run(job, is_slow=False):
            pass

    def run(self, job: Job, *, is_slow: bool) -> Generator[Event, None, None]:
        """Closing this early stops the job."""
        with ExitStack() as ending:
            if ending.enter_context(self._counted(is_slow)) > limits.MOST_WAITING:
                yield _TOO_BUSY
                return
            while (worker := self._take(is_slow)) is None:
                yield Working(None)
            ending.callback(self._give_back, worker)
            worker.start(job)
            for event in worker.events(limits.MOST_SECONDS):
                yield event
                if event is _LOST:
                    return
            if worker.is_busy:
                yield _TOO_LONG

    @contextmanager
    def _counted(self, is_slow: bool) -> Iterator[int]:
        with self._changed:
            self._asked[is_slow] += 1
            count = self._asked[is_slow]
        try:
            yield count
        finally:
            with self._changed:
                self._asked[is_slow] -= 1

    def _take(self, is_slow: bool) -> _Worker | None:
        def has_room() -> bool:
            is_full = is_slow and sum(self._working.values()) >= limits.SLOW_WORKERS
            return len(self._working) < limits.WORKERS and not is_full and not self._is_closed

        with self._changed:
            if not self._changed.wait_for(has_room, _HEARTBEAT_SECONDS):
                return None
            self._idle = [worker for worker in self._idle if worker.is_ready]
            worker = self._idle.pop() if self._idle else _Worker()
            self._working[worker] = is_slow
            return worker

    def _give_back(self, worker: _Worker) -> None:
        for _ in worker.events(_GRACE_SECONDS):
            pass
        if not worker.is_ready:
            worker.end()
        with self._changed:
            del self._working[worker]
            self._idle.append(worker)
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for worker in (*self._idle, *self._working):
                worker.end()
