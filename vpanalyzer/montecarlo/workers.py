"""Running batches here, on other cores or on a cluster, and taking their results in order."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing, contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self, TypeVar

from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.quantities import Count, parse_count

if TYPE_CHECKING:
    from multiprocessing.synchronize import Semaphore

BatchResult = TypeVar("BatchResult")
_OUTSIDE_WIDTH = 16  # batches to keep going on an executor whose size is not given
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


class Pending(Protocol):
    def result(self) -> Any: ...


class Resumable(Protocol):
    @property
    def rest(self) -> Callable[[], Self] | None:
        """What is left of the batch, if anything."""


LegResult = TypeVar("LegResult", bound=Resumable)


class Pool(Protocol):
    """What takes batches. Whoever opened it cancels those that are left."""

    def submit(self, batch: Callable[[], Any], /) -> Pending: ...


class _Borrowed:
    """The caller's executor, which must stay open, but not busy with our batches."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._futures: list[Future[Any]] = []

    def submit(self, batch: Callable[[], Any], /) -> Pending:
        self._futures = [future for future in self._futures if not future.done()]
        self._futures.append(self._executor.submit(batch))
        return self._futures[-1]

    def close(self) -> None:
        for future in self._futures:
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
    started = multiprocessing.Semaphore(0)
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent, initargs=(started,))
    try:
        yield pool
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
def workers(jobs: int, scheduler: str | None) -> Iterator[tuple[Pool | None, int]]:
    """A pool, or None to work in this process, and how many batches it runs at once."""
    if scheduler is not None:
        from vpanalyzer.montecarlo.cluster import cluster_at

        with cluster_at(scheduler) as cluster:
            yield cluster, cluster.threads
    elif jobs == 1:
        yield None, 1
    else:
        if sys.platform == "win32":
            jobs = min(jobs, _MOST_ON_WINDOWS)
        with _processes(jobs) as pool:
            yield pool, jobs


class Crew(NamedTuple):
    """Who plays a simulation's batches."""

    jobs: int | None
    executor: Executor | None
    scheduler: str | None

    @contextmanager
    def hired(self, batches: int) -> Iterator[tuple[Pool | None, int]]:
        if self.executor is not None:
            try:
                with closing(_Borrowed(self.executor)) as borrowed:
                    yield borrowed, self.jobs or _OUTSIDE_WIDTH
            except BrokenExecutor:
                raise _worker_died() from None
        else:
            with workers(min(self.jobs or 1, batches), self.scheduler) as pool:
                yield pool

    @property
    def notes(self) -> tuple[str, ...]:
        if self.scheduler is not None and self.executor is not None:
            return (say("the executor did the work, so {scheduler=} was not used."),)
        if self.scheduler is not None and self.jobs is not None:
            return (say("a cluster uses all its workers, so {jobs=} was not used."),)
        return ()


def parse_crew(jobs: Count | None, executor: Executor | None, scheduler: str | None) -> Crew:
    if executor is not None and not hasattr(executor, "submit"):
        raise VpaError(
            say("{executor=} is a concurrent.futures executor, not {}", quoted(executor))
        )
    if not isinstance(scheduler, str | None):
        raise VpaError(
            say("{scheduler=} is an address such as 'tcp://host:8786', not {}", quoted(scheduler))
        )
    return Crew(None if jobs is None else parse_count(jobs, "jobs", 1, 1024), executor, scheduler)


def in_order(
    batches: Iterable[Callable[[], BatchResult]], pool: Pool | None, width: int
) -> Generator[BatchResult]:
    """The results in the batches' order, whatever finishes first."""
    if pool is None:
        yield from (batch() for batch in batches)
        return
    pending: deque[Pending] = deque()
    for batch in batches:
        pending.append(pool.submit(batch))
        if len(pending) > 3 * width:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def in_legs(
    batches: Iterable[Callable[[], LegResult]], pool: Pool | None, width: int
) -> Generator[tuple[int, LegResult]]:
    """Each leg of batches that may stop halfway, with its batch's number. Batches take turns."""

    def started(batch: Callable[[], LegResult]) -> Callable[[], LegResult]:
        return batch if pool is None else pool.submit(batch).result

    fresh = ((number, started(batch)) for number, batch in enumerate(batches))
    pending = deque(islice(fresh, 1 if pool is None else 2 * width))
    while pending:
        number, result = pending.popleft()
        leg = result()
        yield number, leg
        pending.extend(islice(fresh, 1) if leg.rest is None else [(number, started(leg.rest))])
