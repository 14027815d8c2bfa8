"""Who may ask, and what a browser may do with the answer."""

import secrets
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Response, redirect, request
from werkzeug.wrappers import Response as AnyResponse

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# The printable card is one file with its own styles. It may run nothing and load nothing.
CARD_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Access(NamedTuple):
    hosts: frozenset[str]  # the Host headers that mean this server, with its port
    token: str | None

    def check(self) -> AnyResponse | None:
        """The response to a request that may not go on."""
        # Another site's name can be made to point here, and its pages could then read ours.
        if request.headers.get("Host", "").lower() not in self.hosts:
            return _refused("vpa is not served under that host name. Use the address it printed.")
        if _is_from_another_site():
            return _refused("vpa takes no requests from the pages of other sites.")
        return self._check_token(self.token) if self.token else None

    def _check_token(self, token: str) -> AnyResponse | None:
        cookie = f"vpa-token-{request.environ['SERVER_PORT']}"  # cookies are shared between ports
        given = request.args.get("token") or request.cookies.get(cookie, "")
        if not secrets.compare_digest(given.encode(), token.encode()):
            return _refused("Open the whole address that vpa printed, with its token.")
        if "token" not in request.args or request.path.startswith("/api/"):
            return None
        # The token leaves the address, so that a link to a hand can be shared without it.
        query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "token"])
        path = request.url_rule and request.path
        response = redirect(f"{path or '/'}{'?' * bool(query)}{query}")
        response.set_cookie(cookie, token, httponly=True, samesite="Lax")
        return response


def _is_from_another_site() -> bool:
    """Following a link is allowed. Programs such as curl send none of these headers."""
    headers = request.headers
    if request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document":
        return False
    ours = f"http://{headers['Host']}"
    is_own_site = headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none")
    return not is_own_site or headers.get("Origin", ours) != ours


def _refused(message: str) -> Response:
    return Response(f"{message}\n", HTTPStatus.FORBIDDEN, mimetype="text/plain")


def protected(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
