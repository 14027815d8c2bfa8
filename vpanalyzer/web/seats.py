"""The practice machines in play: one for each browser tab and game."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from threading import Lock

from vpanalyzer.training.history import History
from vpanalyzer.training.seat import Seat
from vpanalyzer.web import limits
from vpanalyzer.web.answers.play import Sitting
from vpanalyzer.web.events import Events, Job, Kept
from vpanalyzer.web.pages import respond
from vpanalyzer.web.query import Pairs


class Seats:
    def __init__(self, history: History | None) -> None:
        self._history, self._lock = history, Lock()
        self._kept: dict[tuple[str, str], Seat] = {}  # by tab and machine, latest last

    def lines(
        self, path: str, fields: Pairs, tab: str, move: str | None, run: Callable[[Job], Events]
    ) -> Iterator[str]:
        """A page's answer as the JSON lines that answers.js reads. `run` does the work."""
        with self._lock:
            seats = {machine: seat for (owner, machine), seat in self._kept.items() if owner == tab}
        sitting = Sitting(self._history, seats, move)
        with closing(run(partial(respond, path, fields, sitting=sitting))) as events:
            for event in events:
                if isinstance(event, Kept):
                    self._keep((tab, event.machine), event.seat)
                else:
                    yield json.dumps({"kind": type(event).__name__, **event._asdict()}) + "\n"

    def _keep(self, key: tuple[str, str], seat: Seat) -> None:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = seat
            if len(self._kept) > limits.MOST_SEATS:
                del self._kept[next(iter(self._kept))]
