"""The practice machines in play: one for each browser tab and game."""

from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple

from vpanalyzer.training.history import History
from vpanalyzer.web import limits
from vpanalyzer.web.query import Query


class Sitting(NamedTuple):
    """What the Play pages need beside their address."""

    history: History | None
    seat: Any  # as it was last kept, or None
    move: str | None  # the button that was pressed, like `deal` or `draw 12 7`


class Seats:
    def __init__(self, history: History | None) -> None:
        self._history, self._lock = history, Lock()
        self._kept: dict[bytes, object] = {}  # the last was used last

    @staticmethod
    def key(tab: str, query: Query) -> bytes:
        """The bet and the advice can change without leaving the machine."""
        return sha256(f"{tab}\n{query.without('coins', 'advice', 'level')}".encode()).digest()

    def sitting(self, key: bytes, move: str | None) -> Sitting:
        return Sitting(self._history, self._kept.get(key), move)

    def keep(self, key: bytes, seat: object) -> None:
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = seat
            if len(self._kept) > limits.MOST_SEATS:
                del self._kept[next(iter(self._kept))]
