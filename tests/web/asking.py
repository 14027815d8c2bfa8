"""Asking the pages things with no server and no browser."""

import json
import re
from html import unescape
from typing import NamedTuple

from vpanalyzer.results import no_progress
from vpanalyzer.web.pages import respond
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.sitting import Move, Sitting


class Answer(NamedTuple):
    html: str  # of all its parts
    summary: str
    refusal: dict | None

    def figure(self, label):
        return re.search(rf"<dt>{label}</dt><dd[^>]*>([^<]*)", self.html)[1]

    def tag(self, label):
        return re.search(rf'<[^<]*aria-label="{label}"[^>]*>', self.html)[0]

    def cell(self, label):
        return re.search('value="(.*?)"', self.tag(label))[1]

    @property
    def text(self):
        return unescape(re.sub("<[^>]*>", "", self.html))


def pairs(fields):
    lists = {name: text if isinstance(text, list) else [text] for name, text in fields.items()}
    return [(name, str(text)) for name, texts in lists.items() for text in texts]


def ask(path, seats=None, move=None, **fields):
    seats = seats or Seats(None)
    move = Move(move) if isinstance(move, str) else move
    lines = seats.lines(path, pairs(fields), "", move, lambda job: job(no_progress))
    events = [json.loads(line) for line in lines]
    return Answer(
        "".join(event.get("html", "") for event in events),
        events[-1].get("text", ""),
        events[-1] if events[-1]["kind"] == "Refusal" else None,
    )


def fetch(path, records=None, **fields):
    """A Document or a Refusal."""
    (event,) = respond(path, pairs(fields), sitting=Sitting(records))
    return event
