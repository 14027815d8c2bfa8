"""The practice machines in play: one for each browser tab and game."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from vpanalyzer.training.seat import Seat
from vpanalyzer.web import limits
from vpanalyzer.web.events import Events, Job, Kept, as_line
from vpanalyzer.web.pages import respond
from vpanalyzer.web.query import Pairs
from vpanalyzer.web.sitting import Move, Sitting

if TYPE_CHECKING:
    from vpanalyzer.web.records import Records


class Seats:
    def __init__(self, records: "Records | None") -> None:
        self._records, self._lock = records, Lock()
        self.kept: dict[tuple[str, str], Seat] = {}  # by tab and machine, latest last

    def lines(
        self, path: str, fields: Pairs, tab: str, move: Move | None, run: Callable[[Job], Events]
    ) -> Iterator[str]:
        """A page's answer as the JSON lines that answers.js reads. `run` does the work."""
        with self._lock:
            seats = {machine: seat for (owner, machine), seat in self.kept.items() if owner == tab}
        sitting = Sitting(self._records, seats, move)
        with closing(run(partial(respond, path, fields, sitting=sitting))) as events:
            for event in events:
                if isinstance(event, Kept):
                    self._keep((tab, event.machine), event.seat)
                else:
                    yield as_line(event)

    def _keep(self, key: tuple[str, str], seat: Seat) -> None:
        with self._lock:
            self.kept.pop(key, None)
            self.kept[key] = seat
            if len(self.kept) > limits.MOST_SEATS:
                del self.kept[next(iter(self.kept))]
