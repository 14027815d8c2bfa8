"""Running batches here, on other cores or on a cluster, and taking their results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from vpanalyzer.errors import VpaError, needing_extra, option, quoted
from vpanalyzer.quantities import Count, parse_count

BatchResult = TypeVar("BatchResult")
_SECONDS_TO_CONNECT = 10
_OUTSIDE_WIDTH = 16  # batches to keep going on an executor whose size is not given


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it however it ends."""
    import multiprocessing
    import threading

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    with needing_extra("cluster", option("scheduler")):
        from distributed import Client

    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise VpaError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            raise VpaError(f"the Dask scheduler at {quoted(address)} has no workers") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())


@contextmanager
def workers(jobs: int, scheduler: str | None) -> Iterator[tuple[Executor | None, int]]:
    """An executor, or None to work in this process, and how many batches it runs at once."""
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif jobs == 1:
        yield None, 1
    else:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_serve_parent)
        try:
            yield pool, jobs
        finally:
            pool.shutdown(cancel_futures=True)


class Crew(NamedTuple):
    """Who plays a simulation's batches."""

    jobs: int | None
    executor: Executor | None
    scheduler: str | None

    @contextmanager
    def hired(self, batches: int) -> Iterator[tuple[Executor | None, int]]:
        if self.executor is not None:
            yield self.executor, self.jobs or _OUTSIDE_WIDTH
        else:
            with workers(min(self.jobs or 1, batches), self.scheduler) as pool:
                yield pool

    @property
    def notes(self) -> tuple[str, ...]:
        if self.scheduler is not None and self.executor is not None:
            return (f"the executor did the work, so {option('scheduler')} was not used.",)
        if self.scheduler is not None and self.jobs is not None:
            return (f"a cluster uses all its workers, so {option('jobs')} was not used.",)
        return ()


def parse_crew(jobs: Count | None, executor: Executor | None, scheduler: str | None) -> Crew:
    if executor is not None and not hasattr(executor, "submit"):
        raise VpaError(f"executor= is a concurrent.futures executor, not {quoted(executor)}")
    if not isinstance(scheduler, str | None):
        raise VpaError(
            f"scheduler= is an address such as 'tcp://host:8786', not {quoted(scheduler)}"
        )
    return Crew(None if jobs is None else parse_count(jobs, "jobs", 1, 1024), executor, scheduler)


def in_order(
    batches: Iterable[Callable[[], BatchResult]], executor: Executor | None, width: int
) -> Generator[BatchResult]:
    """The results in the batches' order, whatever finishes first. Close it to stop early."""
    if executor is None:
        yield from (batch() for batch in batches)
        return
    pending: deque[Future[BatchResult]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(batch))
            if len(pending) > 3 * width:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise VpaError(
            f"a worker process died; run again, with a lower {option('jobs')} if memory is short"
        ) from None
    finally:
        for future in pending:
            future.cancel()
