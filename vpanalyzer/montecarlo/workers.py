"""Running batches here, on other cores or on a cluster, and taking their results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar
from weakref import WeakSet

from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.quantities import Count, parse_count

if TYPE_CHECKING:
    from multiprocessing.synchronize import Semaphore

BatchResult = TypeVar("BatchResult")
_OUTSIDE_WIDTH = 16  # batches to keep going on an executor whose size is not given
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


class Resumable(Protocol):
    @property
    def rest(self) -> Callable[[], Self] | None:
        """What is left of the batch, if anything."""


LegResult = TypeVar("LegResult", bound=Resumable)


class Pool(NamedTuple):
    """What plays batches. Whoever opened it cancels those that are left."""

    # Sets a batch going, and gives a function that waits for its result.
    start: Callable[[Callable[[], Any]], Callable[[], Any]]
    width: int  # the batches that it plays at once, while this process waits

    def in_order(self, batches: Iterable[Callable[[], BatchResult]]) -> Iterator[BatchResult]:
        """The results in the batches' order, whatever finishes first."""
        pending: deque[Callable[[], BatchResult]] = deque()
        for batch in batches:
            pending.append(self.start(batch))
            if len(pending) > 3 * self.width:
                yield pending.popleft()()
        while pending:
            yield pending.popleft()()

    def in_legs(
        self, batches: Iterable[Callable[[], LegResult]]
    ) -> Iterator[tuple[int, LegResult]]:
        """Each leg of batches that may stop halfway, with its batch's number. They take turns."""
        fresh = enumerate(map(self.start, batches))
        pending = deque(islice(fresh, max(1, 2 * self.width)))
        while pending:
            number, result = pending.popleft()
            leg = result()
            yield number, leg
            if leg.rest is None:
                pending.extend(islice(fresh, 1))
            else:
                pending.append((number, self.start(leg.rest)))


_THIS_PROCESS = Pool(start=lambda batch: batch, width=0)


@contextmanager
def _borrowed(executor: Executor, width: int) -> Iterator[Pool]:
    """The caller's executor, which must stay open, but not busy with our batches."""
    futures: WeakSet[Future[Any]] = WeakSet()

    def start(batch: Callable[[], Any]) -> Callable[[], Any]:
        futures.add(future := executor.submit(batch))
        return future.result

    try:
        yield Pool(start, width)
    except BrokenExecutor:
        raise _worker_died() from None
    finally:
        for future in futures:
            future.cancel()


def _serve_parent(started: "Semaphore") -> None:
    """Leave Ctrl-C to the parent, and end with it however it ends."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    started.release()


def _worker_died() -> VpaError:
    return VpaError(
        say("a worker process died; run again, with a lower {jobs=} if memory is short")
    )


@contextmanager
def _processes(jobs: int) -> Iterator[Pool]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    if getattr(multiprocessing.current_process(), "_inheriting", False):
        # This is a new worker, importing a script that has no guard. Its parent will say so.
        raise SystemExit(1)
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    started = multiprocessing.Semaphore(0)
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent, initargs=(started,))
    try:
        yield Pool(lambda batch: pool.submit(batch).result, jobs)
    except BrokenExecutor:
        if started.acquire(block=False) or multiprocessing.get_start_method() == "fork":
            raise _worker_died() from None
        raise VpaError(
            say("the worker processes for {jobs=} could not start. Each one imports your script ")
            + 'afresh, so it must be a file, with its work under `if __name__ == "__main__":`'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    from vpanalyzer.montecarlo.cluster import cluster_at

    with cluster_at(address) as cluster:
        yield Pool(cluster.start, cluster.threads)


class Crew(NamedTuple):
    """Who plays a simulation's batches."""

    jobs: int | None
    executor: Executor | None
    scheduler: str | None

    def hired(self, batches: int) -> AbstractContextManager[Pool]:
        if self.executor is not None:
            return _borrowed(self.executor, self.jobs or _OUTSIDE_WIDTH)
        if self.scheduler is not None:
            return _cluster(self.scheduler)
        jobs = min(self.jobs or 1, batches)
        return _processes(jobs) if jobs > 1 else nullcontext(_THIS_PROCESS)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.scheduler is not None and self.executor is not None:
            return (say("the executor did the work, so {scheduler=} was not used."),)
        if self.scheduler is not None and self.jobs is not None:
            return (say("a cluster uses all its workers, so {jobs=} was not used."),)
        return ()


def parse_crew(
    jobs: Count | None, executor: Executor | None = None, scheduler: str | None = None
) -> Crew:
    if executor is not None and not hasattr(executor, "submit"):
        raise VpaError(
            say("{executor=} is a concurrent.futures executor, not {}", quoted(executor))
        )
    if not isinstance(scheduler, str | None):
        raise VpaError(
            say("{scheduler=} is an address such as 'tcp://host:8786', not {}", quoted(scheduler))
        )
    return Crew(None if jobs is None else parse_count(jobs, "jobs", 1, 1024), executor, scheduler)
