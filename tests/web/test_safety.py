"""Who may ask, what a request may do, and how the server starts and stops."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest
from playwright.sync_api import expect

from tests.web.serving import COMMAND, PATIENCE, answered, fault_beside, figure, serving

MARKUP = "<img src=x onerror=document.title='run'>"


def test_the_api_is_served_as_json(server, cli):
    reply = server.get("/api/rtp", game="job-9-6", pay=["flush=5", "straight=3"])
    assert reply.text == cli("rtp job-9-6 --pay flush=5 --pay straight=3 -f json").out
    reply = server.get("/api/ev", hand="AhKh")
    assert reply.status == 400
    assert "a hand has 5 cards" in json.loads(reply.text)["error"]


def test_no_file_is_served_from_beside_the_static_ones(server):
    assert server.get("/static/../pages.py").status == 404


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert server.address == f"{server.origin}/"


def test_a_foreign_host_name_is_refused(server, page):
    assert page.goto(f"http://localhost:{server.port}/static/icon.svg").status == 200
    # Chromium sends every name under .localhost to this computer, as a rebound name would be.
    assert page.goto(f"http://other.localhost:{server.port}/api/rtp?game=fpdw").status == 403


@pytest.fixture
def other_site(tmp_path):
    site = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    )
    threading.Thread(target=site.serve_forever, args=[0.01]).start()
    with site:
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


def test_another_site_can_link_here_but_not_write(server, page, other_site):
    form = f"<form method=post action='{server.origin}/play'><button>Send</button></form>"
    for markup, status in (form, 403), (f"<a href='{server.origin}/'>Send</a>", 200):
        page.goto(other_site)
        page.set_content(markup)
        with page.expect_navigation() as navigation:
            page.get_by_text("Send").click()
        assert navigation.value.status == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        # A page on another port of this computer.
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_either_sign_of_another_site_is_enough(server, headers):
    assert server.post("/hand", headers).status == 403
    assert server.get("/api/rtp", headers, game="fpdw").status == 403


@pytest.mark.parametrize(
    ("target", "framers"), [("/play", "'none'"), ("/card/print?chart=flush", "'self'")]
)
def test_no_other_site_may_frame_a_page_or_load_it_as_a_script(server, target, framers):
    headers = server.request("GET", target).headers
    assert f"frame-ancestors {framers}" in headers["Content-Security-Policy"].split("; ")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_users_text_stays_text(visit):
    table = f"name = {json.dumps(MARKUP)}\n[pays]\nflush = 6\n"
    page = visit("/", table=table + f"# </textarea>{MARKUP}")
    expect(page.locator("#headline h2")).to_have_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    expect(fault_beside(visit("/", game=f'">{MARKUP}'), "game")).to_contain_text("<img src=x")
    expect(page.locator("img")).to_have_count(0)
    card = visit("/card/yours", table=table, chart="flush").get_by_role("link", name="as a card")
    page.goto(card.evaluate("link => link.href"))
    expect(page.locator("h1")).to_have_text(MARKUP)


@pytest.mark.parametrize("target", ["/", "/card/print?chart=flush"])
def test_the_policy_would_stop_a_script_that_got_in(server, page, target):
    page.goto(server.origin + target)
    with page.expect_console_message(lambda message: "Content Security Policy" in message.text):
        page.evaluate("markup => document.body.insertAdjacentHTML('beforeend', markup)", MARKUP)
    page.wait_for_function("() => document.querySelector('img').complete")
    assert page.title() != "run"


def test_a_request_over_1_mb_is_refused_before_it_is_read(server, visit):
    assert server.request("POST", "/", headers={"Content-Length": "1000001"}).status == 413
    page = visit("/card/yours")
    page.get_by_label("Your chart").fill("x" * 1_000_001)
    expect(fault_beside(page, "chart")).to_contain_text("over 1 MB")


def test_another_host_needs_the_token_in_the_printed_address(tmp_path, page):
    with serving(tmp_path, "--host", "0.0.0.0", "--no-history") as server:
        token = server.address.partition("?token=")[2]
        assert len(token) >= 20
        for target in "/", "/static/page.js", "/api/rtp?game=fpdw", "/?token=wröng":
            assert page.goto(server.origin + target).status == 403
        assert server.post("/hand").status == 403
        assert server.get("/api/rtp", game="job-9-6", token=token).status == 200
        page.goto(f"{server.origin}/?token={token}")
        expect(figure(answered(page), "Return")).to_have_text("99.5439%")
        assert token not in page.url


def test_a_port_in_use_ends_with_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*COMMAND, "--no-browser", f"--port={taken.getsockname()[1]}"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "in use" in done.stderr


def test_without_the_extra_the_error_gives_the_install_command():
    program = "import sys; sys.modules['flask'] = None; from vpanalyzer.cli.main import run; run()"
    done = subprocess.run([sys.executable, "-c", program, "web"], capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install ".[web]"' in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to a process group")
def test_it_opens_the_browser_and_ctrl_c_ends_it_and_its_workers_with_one_line(tmp_path):
    opener = shlex.join(["sh", "-c", 'echo "$0" > opening; mv opening opened', "%s"])
    options = {
        "env": os.environ | {"BROWSER": opener},
        "start_new_session": True,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with serving(tmp_path, "--no-history", browser=(), **options) as server:
        assert server.get("/api/rtp", game="job-9-6").status == 200
        deadline = time.monotonic() + PATIENCE
        while not (tmp_path / "opened").exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        assert (tmp_path / "opened").read_text().strip() == server.address
        workers = psutil.Process(server.process.pid).children()
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.communicate() == ("", "vpa web has stopped.\n")
    assert server.process.returncode == 130
    assert workers
    assert psutil.wait_procs(workers, timeout=PATIENCE)[1] == []
