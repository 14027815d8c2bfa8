"""The progress bar, on a real terminal."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty")

JOB = """
import time
from vpanalyzer.cli.printing import progress_bar
try:
    with progress_bar("Working") as progress:
        time.sleep({seconds})
        for done in (0.5, 1.2, 0.25):
            progress(done)
        {ending}
except KeyboardInterrupt:
    pass
"""


def job(seconds, ending="pass"):
    return [sys.executable, "-c", JOB.format(seconds=seconds, ending=ending)]


def on_terminal(command):
    screen, terminal = pty.openpty()
    subprocess.run(command, stderr=terminal, check=True)
    os.close(terminal)
    written = b""
    with suppress(OSError):  # how Linux ends a terminal's output
        while chunk := os.read(screen, 4096):
            written += chunk
    os.close(screen)
    return written.decode()


def test_a_quick_job_shows_nothing():
    assert on_terminal(job(0)) == ""


def test_a_pipe_gets_no_bar():
    assert subprocess.run(job(0.35), capture_output=True, check=True).stderr == b""


def test_the_bar_follows_an_estimate_that_falls():
    assert re.findall(r"(\d+)%", on_terminal(job(0.35)))[-3:] == ["50", "99", "25"]


@pytest.mark.parametrize("ending", ["pass", "raise KeyboardInterrupt"])
def test_the_cursor_comes_back_and_the_bar_is_erased(ending):
    assert on_terminal(job(0.35, ending)).endswith("\x1b[?25h\r\n\x1b[A\x1b[2K")


def test_the_cursor_comes_back_after_ctrl_c_at_the_moment_that_it_is_hidden():
    interrupting = """
import sys
write = sys.stderr.write
def write_and_interrupt(text):
    written = write(text)
    if "?25l" in text:
        raise KeyboardInterrupt
    return written
sys.stderr.write = write_and_interrupt
"""
    *python, program = job(0.35)
    assert "\x1b[?25h" in on_terminal([*python, interrupting + program])
