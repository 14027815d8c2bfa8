"""A plain file host, which can be stopped, and a phone that visits it."""

from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}


class _PlainHost(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """It has never heard of WebAssembly."""
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def handle(self):
        with suppress(ConnectionError):  # a tab may close in the middle of a download
            super().handle()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site):
    """Gives the address of the site, which is in a sub-folder of the host."""
    handler = partial(_PlainHost, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{site.parent.name}/{site.name}/"
        finally:
            host.shutdown()
