"""What an answer is made of. These come one by one, as each becomes known."""

import json
import time
from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from vpanalyzer.results import Progress
from vpanalyzer.training.seat import Seat

_SECONDS_BETWEEN_REPORTS = 0.1


class Part(NamedTuple):
    """New contents for the page's element of that id."""

    id: str
    html: str


class Address(NamedTuple):
    """A tidier query for the same question."""

    query: str


class Working(NamedTuple):
    done: float | None  # from 0 to 1, where that is known
    what: str = "Working it out"


class Summary(NamedTuple):
    """The whole answer in a sentence, for a screen reader. It also marks a place for Back."""

    text: str


class Refusal(NamedTuple):
    message: str
    field: str = ""  # that it stands beside
    choices: Sequence[str] = ()  # of texts for that field
    meanings: Sequence[str] = ()  # of each choice
    status: int = 400


class Document(NamedTuple):
    content: str | bytes
    mimetype: str
    file_name: str | None = None  # if it is to be downloaded


class Kept(NamedTuple):
    """What is kept for this player's next move. The page never sees it."""

    machine: str  # which one the seat is at
    seat: Seat


Event = Part | Address | Working | Summary | Refusal | Document | Kept
Events = Generator[Event, None, None]
Job = Callable[[Progress], Events]


def as_line(event: Event) -> str:
    """As answers.js reads it."""
    return json.dumps({"kind": type(event).__name__, **event._asdict()}) + "\n"


def reporting(send: Callable[[Working], None]) -> Progress:
    """Passes on some of a job's reports of progress."""
    reported = time.monotonic()

    def progress(done: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            send(Working(min(1, max(0, done))))

    return progress
