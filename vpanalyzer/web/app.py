"""The routes. A page is only its form; the answer to that comes as a stream of JSON lines."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http import HTTPStatus

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from vpanalyzer.api.games import games
from vpanalyzer.features import feature_names
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.results import Progress
from vpanalyzer.training.history import History
from vpanalyzer.web import limits
from vpanalyzer.web.answers import api, card, game, money
from vpanalyzer.web.events import Document, Events, Kept, Refusal
from vpanalyzer.web.fields import in_page_words
from vpanalyzer.web.guards import CARD_POLICY, Access, protected
from vpanalyzer.web.machine import MACHINE_FIELDS, SETTING_FIELDS, STATE_FIELDS, named_game
from vpanalyzer.web.parts import html
from vpanalyzer.web.query import Query
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.tabs import TABS
from vpanalyzer.web.workers import Workers

_DOCUMENTS: dict[str, Callable[[Query, Progress], Events]] = {
    "/api/rtp": api.rtp_json,
    "/api/ev": api.ev_json,
    "/download/paytable": game.paytable_file,
    "/download/csv": game.csv_file,
    "/card/print": card.printable,
}


def _page(path: str) -> str:
    tab, query = TABS[path], Query(request.args.items(multi=True))
    if not any(name in query for name in tab.fields):
        query = Query([*query.pairs, *tab.defaults.items()])
    if "game" not in query and "table" not in query:
        query = Query([("game", named_game(DEFAULT_GAME).name), *query.pairs])
    return html(
        f"pages/{tab.template}",
        path=path,
        tabs=TABS,
        query=query,
        machine_fields=MACHINE_FIELDS,
        feature_fields=(*SETTING_FIELDS, *STATE_FIELDS),
        catalog=games(),
        features={name: feature_title(name) for name in feature_names()},
        others=money.others_shown(query),
        most_bytes=limits.MOST_BYTES,
    )


def _checked_answer(
    answer: Callable[..., Events], fields: tuple[str, ...], query: Query, progress: Progress
) -> Events:
    query.refuse_others((*MACHINE_FIELDS, *fields))
    yield from answer(query, progress)


def _answer(path: str, workers: Workers, seats: Seats) -> Response:
    tab, query = TABS[path], Query(request.form.items(multi=True))
    answer, seat_key = tab.answer, seats.key(request.headers.get("X-Seat", ""), query)
    if tab.needs_sitting:
        answer = partial(answer, sitting=seats.sitting(seat_key, request.headers.get("X-Move")))
    job = partial(_checked_answer, answer, tab.fields, query)

    def lines() -> Iterator[str]:
        with closing(workers.run(job, is_slow=tab.is_slow)) as events:
            for event in events:
                if isinstance(event, Kept):
                    seats.keep(seat_key, event.seat)
                    continue
                if isinstance(event, Refusal):
                    event = event._replace(message=in_page_words(event.message))
                yield json.dumps({"kind": type(event).__name__, **event._asdict()}) + "\n"

    return Response(lines(), mimetype="application/x-ndjson")


def _document(path: str, workers: Workers) -> Response:
    query = Query(request.args.items(multi=True)).without("token")
    is_slow = path == "/card/print" or "strategy" in query or "samples" in query
    with closing(workers.run(partial(_DOCUMENTS[path], query), is_slow=is_slow)) as events:
        for event in events:
            if isinstance(event, Refusal):
                abort(event.status, event.message)
            if isinstance(event, Document):
                document = event
            if request.environ["waitress.client_disconnected"]():
                abort(HTTPStatus.REQUEST_TIMEOUT)
    response = Response(document.text, mimetype=document.mimetype)
    if document.file_name:
        response.headers.set("Content-Disposition", "attachment", filename=document.file_name)
    if document.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = CARD_POLICY
    return response


def _failure(error: HTTPException) -> Response:
    if request.path.startswith("/api/"):
        text = json.dumps({"error": error.description}) + "\n"
        return Response(text, error.code, mimetype="application/json")
    return Response(
        f"{in_page_words(error.description or '')}\n", error.code, mimetype="text/plain"
    )


def make_app(access: Access, workers: Workers, history: History | None) -> Flask:
    app, seats = Flask(__name__), Seats(history)
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = limits.MOST_BYTES
    app.before_request(access.check)
    app.after_request(protected)
    app.register_error_handler(HTTPException, _failure)
    for path in TABS:
        app.add_url_rule(path, f"page {path}", partial(_page, path))
        answer = partial(_answer, path, workers, seats)
        app.add_url_rule(path, f"answer {path}", answer, methods=["POST"])
    for path in _DOCUMENTS:
        app.add_url_rule(path, path, partial(_document, path, workers))
    return app
