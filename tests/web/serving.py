"""Starting `vpa web`, and asking it things."""

import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

PATIENCE = 60
COMMAND = [sys.executable, "-m", "vpanalyzer", "web"]


class Reply(NamedTuple):
    status: int
    text: str
    headers: dict


class Server(NamedTuple):
    address: str  # as printed
    folder: Path
    process: subprocess.Popen

    @property
    def port(self):
        return urlsplit(self.address).port

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def request(self, method, target, body=None, headers=()):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, target, body, dict(headers))
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(), dict(response.headers))

    def get(self, path, headers=(), **fields):
        return self.request("GET", f"{path}?{urlencode(fields, doseq=True)}", headers=headers)

    def post(self, path, headers=(), **fields):
        headers = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.request("POST", path, urlencode(fields), headers)


@contextmanager
def serving(folder, *options, browser=("--no-browser",), **more):
    with subprocess.Popen(
        [*COMMAND, "--port=0", *browser, *options],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **more,
    ) as process:
        try:
            yield Server(process.stdout.readline().strip(), folder, process)
        finally:
            if process.poll() is None:
                process.terminate()
                assert process.communicate()[1] == "vpa web has stopped.\n"


def new_context(browser, **options):
    context = browser.new_context(reduced_motion="reduce", **options)
    # Tests press buttons faster than a person, so the page's clock is theirs to set.
    context.add_init_script("tick = 1e3; clock = 0; performance.now = () => (clock += tick)")
    context.set_default_timeout(PATIENCE * 1000)
    return context


def answered(page):
    # This looks at every frame. Waiting for a selector would sleep up to half a second too long.
    page.wait_for_function("() => ['answered', 'refused'].includes(document.body?.dataset.state)")
    return page


def enter(page, label, text):
    field = page.get_by_label(label, exact=True).first
    field.fill(text)
    field.press("Enter")
    return answered(page)


def figure(page, label):
    return page.locator(f".key-figures div:has(dt:text-is('{label}')) dd").first


def fault_beside(page, name):
    return page.locator(f".field:has([name='{name}'][aria-invalid]) [role=alert]")
