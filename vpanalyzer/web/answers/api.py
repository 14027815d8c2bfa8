"""`/api/rtp` and `/api/ev`: the JSON of those commands."""

from vpanalyzer.api.ev import ev
from vpanalyzer.api.rtp import rtp
from vpanalyzer.errors import VpaError
from vpanalyzer.model.terms import HoldTerms, ReturnTerms, TableTerms, terms_in
from vpanalyzer.readers.typed_options import metered
from vpanalyzer.render.formats import json_text
from vpanalyzer.results import Progress
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.web.events import Document, Events
from vpanalyzer.web.machine import requested_game
from vpanalyzer.web.query import Query

PAY_CHANGES = ("pay", "meter")
RTP_TERMS = (*terms_in(ReturnTerms), "samples", "seed", "dealt")
EV_TERMS = (*terms_in(HoldTerms), "samples", "seed", "hand", "hold")


def _game(query: Query) -> Paytable:
    pay, meter = (terms_in(TableTerms)[name].from_texts(query.texts(name)) for name in PAY_CHANGES)
    denom = query.value("denom")
    return metered(requested_game(query).with_pays(pay, denom=denom), meter, denom)


def rtp_json(query: Query, progress: Progress) -> Events:
    game = _game(query)
    if "game" not in query and "table" not in query:
        raise VpaError("name a game, like /api/rtp?game=job-9-6")
    result = rtp(game, progress=progress, **query.without("coins").terms(*RTP_TERMS))
    yield Document(json_text(result), "application/json")


def ev_json(query: Query, progress: Progress) -> Events:
    game = _game(query)
    if "hand" not in query:
        raise VpaError("give five cards, like /api/ev?hand=AhQhTh6c4h")
    result = ev(game=game, progress=progress, **query.without("coins").terms(*EV_TERMS))
    yield Document(json_text(result), "application/json")
