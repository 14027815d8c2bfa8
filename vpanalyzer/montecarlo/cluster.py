"""Running batches on a Dask cluster, any part of which may die or have other code than ours."""

import hashlib
import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from vpanalyzer.errors import VpaError, needing_extra, quoted, term

# How long to wait for the scheduler to answer, and for a cluster with no workers to get one.
PATIENCE_SECONDS = 10
_SECONDS_BETWEEN_CHECKS = 0.5
_REMEDY = "install this same copy of vpanalyzer on the scheduler and every worker, and restart them"


class _OtherCodeError(Exception):
    """Raised on a machine whose vpanalyzer is not the client's."""


@cache
def _fingerprint() -> str:
    """A digest of the package's source, since two copies of one version number may differ."""
    package = Path(__file__).parent.parent
    sources = sorted(
        (path.relative_to(package).as_posix(), path.read_text(encoding="utf-8"))
        for path in package.rglob("[a-z_]*.py")
    )
    return hashlib.sha256(ascii(sources).encode()).hexdigest()


def _run_if_same_code(fingerprint: str, job: bytes) -> bytes:
    if fingerprint != _fingerprint():
        raise _OtherCodeError
    return pickle.dumps(pickle.loads(job)())


class _Parcel:
    """A job that runs when it is unpickled.

    Dask is given only `pickle.loads` and bytes. If it unpickled our functions itself, a machine
    without them would drop the connection or hang. This way, the task fails like any other.
    """

    def __init__(self, job: Callable[[], object]) -> None:
        self._job = job

    def __reduce__(self) -> tuple[Callable[[str, bytes], bytes], tuple[str, bytes]]:
        return _run_if_same_code, (_fingerprint(), pickle.dumps(self._job))


@contextmanager
def _same_code(machine: str) -> Iterator[None]:
    """Explain the ways in which a parcel fails on a machine that has other code."""
    try:
        yield
    except (ImportError, AttributeError, _OtherCodeError) as error:
        missing = (error.name or "") if isinstance(error, ImportError) else ""
        if missing and not missing.startswith("vpanalyzer."):
            raise VpaError(f"{machine} does not have {missing}; {_REMEDY}") from None
        raise VpaError(f"{machine} has another version of vpanalyzer; {_REMEDY}") from None


class Cluster:
    """Takes batches as an executor does, but never waits for a machine that is gone."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._scheduler = f"the Dask scheduler at {quoted(address)}"
        self.threads = self._wait_for_threads("has no workers")
        self._check_code()

    @contextmanager
    def _connected(self, future: Any = None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # A client that has lost its scheduler raises many kinds of error, even bare Exception.
            # It cancels its futures before its own status changes.
            is_gone = self._client.status != "running" or (future and future.cancelled())
            if is_gone or isinstance(error, OSError | CancelledError):
                raise VpaError(f"lost {self._scheduler}: it died or stopped answering") from None
            raise

    def _ask(self, method: Callable[..., Any], *arguments: object, **keywords: object) -> Any:
        """Call one of the client's methods, with the time limit that they lack."""
        with self._connected():
            return self._client.sync(
                method, *arguments, callback_timeout=PATIENCE_SECONDS, **keywords
            )

    def _wait_for_threads(self, complaint: str) -> int:
        """The workers' threads. A worker that is starting or restarting is given time."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (threads := sum(self._ask(self._client.nthreads).values())):
            if time.monotonic() > deadline:
                raise VpaError(f"{self._scheduler} {complaint}")
            time.sleep(_SECONDS_BETWEEN_CHECKS)
        return int(threads)

    def _check_code(self) -> None:
        """Name a wrong machine before the work. Each batch checks too, as workers may join."""
        empty = pickle.dumps(_Parcel(tuple))
        with _same_code(self._scheduler):
            self._ask(self._client.run_on_scheduler, pickle.loads, empty)
        answers = self._ask(self._client.run, pickle.loads, empty, on_error="return")
        for address, answer in answers.items():
            # A worker that has just died does no harm.
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                with _same_code(f"the Dask worker at {quoted(address)}"):
                    raise answer

    def start(self, batch: Callable[[], object]) -> Callable[[], Any]:
        parcel = pickle.dumps(_Parcel(batch))
        with self._connected():
            return partial(self._result_of, self._client.submit(pickle.loads, parcel, pure=False))

    def _result_of(self, future: Any) -> Any:
        from distributed import KilledWorker

        while True:
            # A finished batch may be large, and is given time to arrive.
            seconds = PATIENCE_SECONDS if future.done() else _SECONDS_BETWEEN_CHECKS
            try:
                with (
                    _same_code("a Dask worker that joined during the run"),
                    self._connected(future),
                    suppress(TimeoutError),
                ):
                    return pickle.loads(future.result(timeout=seconds))
            except (KilledWorker, MemoryError):
                raise VpaError(
                    "the Dask workers die on this work; they may be short of memory"
                ) from None
            self._wait_for_threads("has lost its last worker")


@contextmanager
def _quiet_client() -> Iterator[None]:
    """Dask's client logs a traceback for each failure that `Cluster` puts in one message."""
    with ExitStack() as restoring:
        for logger in map(logging.getLogger, ("distributed.client", "distributed.batched")):
            restoring.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    with needing_extra("cluster", term("scheduler")):
        from distributed import Client

    with _quiet_client():
        try:
            client = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise VpaError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
        try:
            yield Cluster(client, address)
        finally:
            with suppress(OSError, CancelledError):
                client.close(timeout=PATIENCE_SECONDS)
