"""Windows and macOS, as far as another system can stand in for them."""

import subprocess
import sys

import pytest

import vpanalyzer as vpa
from vpanalyzer.audit.child_program import command_words
from vpanalyzer.montecarlo.workers import parse_crew

SCRIPT = """
import multiprocessing
import vpanalyzer as vpa
multiprocessing.set_start_method("spawn", force=True)
if {condition}:
    try:
        print(vpa.simulate("job-9-6", hands=3e6, seed=1, jobs=2).rtp)
    except vpa.VpaError as error:
        print(error)
"""


def spawned(folder, condition):
    (folder / "script.py").write_text(SCRIPT.format(condition=condition))
    done = subprocess.run([sys.executable, folder / "script.py"], capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout


def test_a_missing_main_guard_is_named(tmp_path):
    assert spawned(tmp_path, "True").count('if __name__ == "__main__":') == 1


def test_spawned_workers_give_the_same_result(tmp_path):
    printed = spawned(tmp_path, "__name__ == '__main__'")
    assert float(printed) == vpa.simulate("job-9-6", hands=3e6, seed=1).rtp


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r'"C:\Program Files\node.exe" my\game.js', [r"C:\Program Files\node.exe", r"my\game.js"]),
        (r"""C:\O'Neil\a.exe --in="a b" #1""", [r"C:\O'Neil\a.exe", "--in=a b", "#1"]),
    ],
)
def test_a_command_line_on_windows(monkeypatch, line, words):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_words(line) == words


def test_windows_gets_no_more_processes_than_it_allows(monkeypatch):
    with parse_crew(64).hired(100) as pool:  # none starts until it is given work
        assert pool.width == 64
    monkeypatch.setattr(sys, "platform", "win32")
    with parse_crew(64).hired(100) as pool:
        assert pool.width == 61
