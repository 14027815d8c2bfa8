"""What a browser's worker calls to answer the pages. worker.js stores what this keeps."""

import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from urllib.parse import parse_qsl

from vpanalyzer.model.strategies.sources import made_charts
from vpanalyzer.web.answers.my_machines import priced_machines
from vpanalyzer.web.events import Document, Event, Events, Job, Working, as_line, reporting
from vpanalyzer.web.offline.addresses import exported_address
from vpanalyzer.web.pages import DOCUMENTS, respond
from vpanalyzer.web.records import Records
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.site import Site, within
from vpanalyzer.web.sitting import Move, Sitting

_EVERY_TAB = ""  # they share one seat at each machine, which a phone finds again after any pause


class _Stopping:
    """worker.js sends SIGINT again and again once a question is no longer wanted."""

    def __init__(self) -> None:
        self.is_due = self.may_interrupt = False
        signal.signal(signal.SIGINT, self._on_signal)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        self.is_due = True
        # Some of numpy cannot be imported a second time.
        is_importing = any(each.f_code.co_name == "<module>" for each, _ in walk_stack(frame))
        if self.may_interrupt and not is_importing:
            self.may_interrupt = False
            raise KeyboardInterrupt

    @contextmanager
    def allowed(self, *, anywhere: bool) -> Iterator[None]:
        with suppress(KeyboardInterrupt):
            self.is_due, self.may_interrupt = False, anywhere
            try:
                yield
            finally:
                self.may_interrupt = False


class Device:
    """It keeps two files. `history` is the player's records, which every version must open.

    `scratch` has the seats, and what was slow to work out. Only its own version is handed it.
    """

    def __init__(self, history: str, scratch: str) -> None:
        self._records, self._scratch = Records(history), Path(scratch)
        self._seats, self._stopping = Seats(self._records), _Stopping()

    def read_scratch(self) -> None:
        self._seats.kept, charts, machines = pickle.loads(self._scratch.read_bytes())
        made_charts.update(charts)
        priced_machines.update(machines)

    def take_in(self, history: str) -> None:
        self._records.take_in(Records(history))

    def answer(self, path: str, query: str, send: Callable[..., None], *pressed: str) -> bool:
        """Whether the files have changed. `pressed` is any move, and its file's name and path."""

        def report(working: Working) -> None:
            if self._stopping.is_due:
                raise KeyboardInterrupt
            send(as_line(working))

        def run(job: Job) -> Events:
            return job(reporting(report))

        fields, before = parse_qsl(query, keep_blank_values=True), self._scratch_now()
        move = _move(*pressed) if pressed else None
        # A move stops only where it reports its progress, and so is never half made.
        with within(Site(exported_address)), self._stopping.allowed(anywhere=move is None):
            if path in DOCUMENTS:
                for event in respond(path, fields, reporting(report), Sitting(self._records)):
                    _send_whole(event, send)
            else:
                for line in self._seats.lines(path, fields, _EVERY_TAB, move, run):
                    send(line)
        if move is None and self._scratch_now() == before:
            return False
        self._scratch.write_bytes(pickle.dumps(self._scratch_now()))
        return True

    def _scratch_now(self) -> tuple[object, ...]:
        return dict(self._seats.kept), dict(made_charts), dict(priced_machines)


def _move(text: str, file_name: str = "", path: str = "") -> Move:
    return Move(text, file_name, Path(path).read_bytes() if path else b"")


def _send_whole(event: Event, send: Callable[..., None]) -> None:
    """JSON cannot hold a document's bytes, so they go beside its line."""
    if not isinstance(event, Document):
        return send(as_line(event))
    content = event.content.encode() if isinstance(event.content, str) else event.content
    return send(as_line(event._replace(content="")), content)
