"""`/api/rtp` and `/api/ev`: the JSON of those commands."""

from vpanalyzer.api.ev import ev
from vpanalyzer.api.rtp import rtp
from vpanalyzer.errors import VpaError
from vpanalyzer.readers.typed_options import metered, typed_meters, typed_pays
from vpanalyzer.render.formats import json_text
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.web.events import Document, Events
from vpanalyzer.web.machine import PLAY_FIELDS, requested_game
from vpanalyzer.web.query import Query

PAY_CHANGES = ("pay", "meter")
_SHARED = ("multipliers", "strategy", "denom", "handpay", "tax", "tip", "samples", "seed")
RTP_TERMS = (*_SHARED, "cashback", "dealt")
EV_TERMS = (*_SHARED, "hand", "hold", "strike_level", "countdown")


def _game(query: Query) -> Paytable:
    game = requested_game(query).with_pays(typed_pays(query.texts("pay")))
    return metered(game, typed_meters(query.texts("meter")), query.value("denom"))


def rtp_json(query: Query, progress: Progress) -> Events:
    game = _game(query)
    if "game" not in query and "table" not in query:
        raise VpaError("name a game, like /api/rtp?game=job-9-6")
    result = rtp(game, progress=progress, **query.terms(*PLAY_FIELDS, *RTP_TERMS))
    yield Document(json_text(result), "application/json")


def ev_json(query: Query, progress: Progress) -> Events:
    game = _game(query)
    if "hand" not in query:
        raise VpaError("give five cards, like /api/ev?hand=AhQhTh6c4h")
    result = ev(game=game, progress=progress, **query.terms(*PLAY_FIELDS, *EV_TERMS))
    yield Document(json_text(result), "application/json")
