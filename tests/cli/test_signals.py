"""Ctrl-C, SIGTERM and SIGHUP leave nothing behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from vpanalyzer.audit import child_program

pty = pytest.importorskip("pty")


@contextmanager
def running(folder, *words, hangup=signal.SIG_DFL, **streams):
    def set_signals():
        signal.signal(signal.SIGHUP, hangup)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored

    with subprocess.Popen(
        [sys.executable, "-m", "vpanalyzer", *words],
        cwd=folder,
        preexec_fn=set_signals,
        start_new_session=True,
        **{"stdin": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(process, condition):
    while not (found := condition()):
        assert process.poll() is None
        time.sleep(0.02)
    return found


def start_writing(process, folder):
    process.stdin.write(b"Ah Qh Th 6c 4h\n" * 20_000)  # more than a pipe holds
    process.stdin.flush()
    wait_until(process, lambda: list(folder.glob("*.part")))
    wait_until(process, lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_no_part_of_a_file_is_left(tmp_path, number):
    with running(tmp_path, "ev", "--file", "-", "-o", "plays.csv") as process:
        start_writing(process, tmp_path)
        process.send_signal(number)
        assert (process.communicate()[1], process.returncode) == (b"", 128 + number)
    assert list(tmp_path.iterdir()) == []


# Python treats an interruption in each of these in a way of its own, and imports are full of them.
@pytest.mark.parametrize(
    "work",
    [
        "exec('stop()')",
        "type('Made', (), {'field': type('Field', (), {'__set_name__': stop})()})",
    ],
    ids=["code from a string", "making a class"],
)
def test_a_signal_during_an_import_ends_as_any_other(tmp_path, work):
    (tmp_path / "stopped.py").write_text(
        "import signal, vpanalyzer.cli.main\n"
        "stop = lambda *_: signal.raise_signal(signal.SIGTERM)\n"
        f"vpanalyzer.games = lambda *_, **__: {work}\n"
        "vpanalyzer.cli.main.run()\n"
    )
    command = [sys.executable, "-m", "stopped", "games"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (done.stderr, done.returncode) == (b"", 143)


def test_nohup_is_respected(tmp_path):
    with running(tmp_path, "ev", "--file", "-", "-o", "a.csv", hangup=signal.SIG_IGN) as process:
        start_writing(process, tmp_path)
        process.send_signal(signal.SIGHUP)
        process.communicate()
    assert process.returncode == 0


def test_an_audited_program_is_ended(tmp_path):
    program = "sh -c 'read hand; touch started; exec sleep 100'"
    with running(tmp_path, "audit", "evaluator", "job-9-6", "--run", program) as process:
        wait_until(process, (tmp_path / "started").exists)
        [child] = psutil.Process(process.pid).children()
        process.terminate()
        assert process.wait() == 143
    assert not child.is_running()


def test_an_audited_program_is_ended_while_its_first_hands_are_sent(monkeypatch):
    started = []

    def interrupt(thread):
        started.extend(set(psutil.Process().children()) - earlier)
        raise KeyboardInterrupt

    earlier = set(psutil.Process().children())
    monkeypatch.setattr(threading.Thread, "start", interrupt)
    with pytest.raises(KeyboardInterrupt):
        next(child_program.answers("sleep 100", [], count=1, timeout=1))
    assert [child.is_running() for child in started] == [False]


# A terminal sends Ctrl-C to the workers too.
@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["kill", "^C"]
)
def test_a_simulation_ends_its_workers_and_shows_the_cursor_and_its_result(tmp_path, send, number):
    screen, terminal = pty.openpty()
    words = ["simulate", "job-9-6", "--hands", "1e12", "--jobs", "2"]
    with running(tmp_path, *words, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += os.read(screen, 4096)
        workers = psutil.Process(process.pid).children(recursive=True)
        send(process.pid, number)
        assert b"partial" in process.communicate()[0]
        assert process.returncode == 128 + number
    with suppress(OSError):  # how Linux ends a terminal's output
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"Traceback" not in shown
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
    assert psutil.wait_procs(workers, timeout=10)[1] == []
