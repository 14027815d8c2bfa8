"""The practice machines in play: one for each browser tab and game."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from hashlib import sha256
from threading import Lock

from vpanalyzer.training.history import History
from vpanalyzer.training.seat import Seat
from vpanalyzer.web import limits
from vpanalyzer.web.answers.play import Sitting
from vpanalyzer.web.events import Events, Job, Kept
from vpanalyzer.web.pages import respond
from vpanalyzer.web.query import Pairs, Query


class Seats:
    def __init__(self, history: History | None) -> None:
        self._history, self._lock = history, Lock()
        self._kept: dict[bytes, Seat] = {}  # the last was used last

    def lines(
        self, path: str, fields: Pairs, tab: str, move: str | None, run: Callable[[Job], Events]
    ) -> Iterator[str]:
        """A page's answer as the JSON lines that answers.js reads. `run` does the work."""
        key = _key(tab, fields)
        sitting = Sitting(self._history, self._kept.get(key), move)
        with closing(run(partial(respond, path, fields, sitting=sitting))) as events:
            for event in events:
                if isinstance(event, Kept):
                    self._keep(key, event.seat)
                else:
                    yield json.dumps({"kind": type(event).__name__, **event._asdict()}) + "\n"

    def _keep(self, key: bytes, seat: Seat) -> None:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = seat
            if len(self._kept) > limits.MOST_SEATS:
                del self._kept[next(iter(self._kept))]


def _key(tab: str, fields: Pairs) -> bytes:
    """The bet and the advice can change without leaving the machine."""
    pairs = Query(fields).without("coins", "advice", "level").pairs
    # A form gives the fields in another order than an address, and with other line ends.
    machine = sorted((name, text.split()) for name, text in pairs)
    return sha256(repr((tab, machine)).encode()).digest()
