"""A real `vpa web`, and real Chromium to drive it."""

import os
import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import PATIENCE, answered, new_context, serving

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server"), "--history", "history.sqlite") as running:
        yield running


# Playwright keeps an event loop running, which must end before other tests start their own.
@pytest.fixture(scope="package")
def tab():
    """The tests share one, since a new tab costs Chromium more than most tests do."""
    # The headless shell is Chromium without its windows, and takes a third of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("VPA_TESTS_NEED_BROWSER") else pytest.skip
        give_up("there is no chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield new_context(browser).new_page()


@pytest.fixture
def page(tab):
    """The tab, left as it was found. Any error of a script fails the test."""
    size, errors = tab.viewport_size, []
    tab.context.on("weberror", lambda error: errors.append(error.error))
    yield tab
    tab.evaluate("location.protocol === 'http:' && sessionStorage.clear()")  # the practice seat
    tab.goto("about:blank")
    tab.unroute_all()
    tab.context.clear_cookies()
    tab.set_viewport_size(size)
    tab.emulate_media(color_scheme="light")
    assert errors == []


@pytest.fixture
def visit(page, server):
    (server.folder / "history.sqlite").unlink(missing_ok=True)  # with the credits

    def go(path, **fields):
        page.goto(f"{server.origin}{path}?{urlencode(fields)}")
        return answered(page)

    return go
