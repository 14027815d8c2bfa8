"""The routes. The answer to a page's form comes as a stream of JSON lines."""

import json
from contextlib import closing
from functools import cache, partial
from http import HTTPStatus

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from vpanalyzer.web import limits
from vpanalyzer.web.events import Document, Refusal
from vpanalyzer.web.pages import DOCUMENTS, PAGES, page, respond
from vpanalyzer.web.query import Query
from vpanalyzer.web.records import Records
from vpanalyzer.web.seats import Seats
from vpanalyzer.web.server.guards import CARD_POLICY, Access, protected
from vpanalyzer.web.server.workers import Workers
from vpanalyzer.web.sitting import Move, Sitting

_SLOW_PATHS = ("/card", "/money", "/machines")
_page_at = cache(page)  # a form is the same for every question, and lists the whole catalog


def _page() -> str:
    return _page_at(request.path)


def _answer(workers: Workers, seats: Seats) -> Response:
    run = partial(workers.run, is_slow=request.path.startswith(_SLOW_PATHS))
    tab, pressed = request.headers.get("X-Seat", ""), request.headers.get("X-Move")
    sent = [(file.filename or "", file.read()) for file in request.files.values()]
    move = Move(pressed, *sent[0] if sent else ()) if pressed else None
    lines = seats.lines(request.path, list(request.form.items(multi=True)), tab, move, run)
    return Response(lines, mimetype="application/x-ndjson")


def _document(workers: Workers, records: Records | None) -> Response:
    query = Query(request.args.items(multi=True)).without("token")
    is_slow = request.path.startswith(_SLOW_PATHS) or "strategy" in query or "samples" in query
    job = partial(respond, request.path, query.pairs, sitting=Sitting(records))
    with closing(workers.run(job, is_slow=is_slow)) as events:
        for event in events:
            if isinstance(event, Refusal):
                abort(event.status, event.message)
            if isinstance(event, Document):
                document = event
            if request.environ["waitress.client_disconnected"]():
                abort(HTTPStatus.REQUEST_TIMEOUT)
    response = Response(document.content, mimetype=document.mimetype)
    if document.file_name:
        response.headers.set("Content-Disposition", "attachment", filename=document.file_name)
    if document.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = CARD_POLICY
    return response


def _failure(error: HTTPException) -> Response:
    if request.path.startswith("/api/"):
        text = json.dumps({"error": error.description}) + "\n"
        return Response(text, error.code, mimetype="application/json")
    return Response(f"{error.description}\n", error.code, mimetype="text/plain")


def make_app(access: Access, workers: Workers, records: Records | None) -> Flask:
    app, answer = Flask("vpanalyzer.web"), partial(_answer, workers, Seats(records))
    app.config["MAX_CONTENT_LENGTH"] = app.config["MAX_FORM_MEMORY_SIZE"] = limits.MOST_BYTES
    app.before_request(access.check)
    app.after_request(protected)
    app.register_error_handler(HTTPException, _failure)
    for path in PAGES:
        app.add_url_rule(path, "page", _page)
        app.add_url_rule(path, "answer", answer, methods=["POST"])
    for path in DOCUMENTS:
        app.add_url_rule(path, path, partial(_document, workers, records))
    return app
