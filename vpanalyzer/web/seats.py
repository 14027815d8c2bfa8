"""The practice machines in play: one for each browser tab and game."""

from hashlib import sha256
from threading import Lock
from typing import NamedTuple

from vpanalyzer.training.history import History
from vpanalyzer.training.seat import Seat
from vpanalyzer.web import limits
from vpanalyzer.web.query import Query


class Sitting(NamedTuple):
    """What the Play pages need beside their address."""

    history: History | None
    seat: Seat | None  # as it was last kept
    move: str | None  # the button that was pressed, like `deal` or `draw 12 7`


class Seats:
    def __init__(self, history: History | None) -> None:
        self._history, self._lock = history, Lock()
        self._kept: dict[bytes, Seat] = {}  # the last was used last

    @staticmethod
    def key(tab: str, query: Query) -> bytes:
        """The bet and the advice can change without leaving the machine."""
        pairs = query.without("coins", "advice", "level").pairs
        # A form gives the fields in another order than an address, and with other line ends.
        machine = sorted((name, text.split()) for name, text in pairs)
        return sha256(repr((tab, machine)).encode()).digest()

    def sitting(self, key: bytes, move: str | None) -> Sitting:
        return Sitting(self._history, self._kept.get(key), move)

    def keep(self, key: bytes, seat: Seat) -> None:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = seat
            if len(self._kept) > limits.MOST_SEATS:
                del self._kept[next(iter(self._kept))]
