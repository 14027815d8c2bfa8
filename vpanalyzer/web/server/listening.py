"""Listening: the socket, the address to print, and waitress."""

import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from ipaddress import ip_address
from os import strerror
from threading import Thread

from vpanalyzer.errors import VpaError, needing_extra, quoted, say

with needing_extra("web", "vpa web"):
    import flask  # noqa: F401
    from waitress.server import create_server
    from werkzeug.serving import get_interface_ip

from vpanalyzer.web import limits
from vpanalyzer.web.pages import respond
from vpanalyzer.web.records import Records
from vpanalyzer.web.server.app import make_app
from vpanalyzer.web.server.guards import Access
from vpanalyzer.web.server.workers import Workers

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_USUAL_PORT = 80  # which browsers leave out of the Host header


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(socket.getaddrinfo(host, port, family)[0][4][:2], family=family)
    except (socket.gaierror, UnicodeError):
        raise VpaError(say("{host=} {} is no address of this computer", quoted(host))) from None
    except OSError as error:
        raise VpaError(
            f"cannot listen on port {port} of {host}: {strerror(error.errno or 0).lower()}. "
            + say("Give another {port=} or {host=}; {port=} 0 picks a free one")
        ) from None


def _in_address(name: str) -> str:
    return f"[{name}]" if ":" in name else name.lower()


def _address_and_access(host: str, listener: socket.socket) -> tuple[str, Access]:
    bound, port = listener.getsockname()[:2]
    names = [host, bound, *_LOOPBACK_NAMES]
    if ip_address(bound).is_unspecified:  # every address of this computer
        own_name = socket.gethostname()
        names = [get_interface_ip(listener.family), own_name, f"{own_name}.local", *names]
    ending = "" if port == _USUAL_PORT else f":{port}"
    hosts = [_in_address(name) + ending for name in names]
    token = None if ip_address(bound).is_loopback else secrets.token_urlsafe(16)
    address = f"http://{hosts[0]}/" + (f"?token={token}" if token else "")
    return address, Access(frozenset(hosts), token)


@contextmanager
def serving(host: str, port: int, records: Records | None) -> Iterator[str]:
    """Serves from other threads until the process ends, and gives the address to open."""
    listener = _listener(host, port)
    address, access = _address_and_access(host, listener)
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with closing(Workers()) as workers:
        server = create_server(
            make_app(access, workers, records),
            sockets=[listener],
            threads=limits.THREADS,
            max_request_body_size=limits.MOST_BYTES + 1,
            max_request_header_size=limits.MOST_BYTES + 1,
            channel_request_lookahead=1,  # lets it see that a client has left
            ident="vpa",
        )
        Thread(target=server.run, daemon=True).start()
        warming_up = workers.run(partial(respond, "/", []), is_slow=False)
        Thread(target=list, args=[warming_up], daemon=True).start()
        yield address
