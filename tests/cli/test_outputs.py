"""Where results go: files that cannot be written, odd names, and the standard streams."""

import os
import shlex
import subprocess
import sys

import pytest

import vpanalyzer as vpa
from vpanalyzer.cli import main

VPA = shlex.join([sys.executable, "-m", "vpanalyzer"])
# Each names a game that does not exist, so an error about the output shows that it came first.
OUTPUTS = [
    "rtp no-game -o",
    "risk no-game --plot",
    "strategy no-game --save",
    "strategy no-game --exceptions",
]


@pytest.fixture
def shell(tmp_path):
    def run(line, **variables):
        line = line.replace("vpa", VPA)
        env = os.environ | variables
        done = subprocess.run(line, shell=True, cwd=tmp_path, env=env, capture_output=True)
        assert b"Traceback" not in done.stdout + done.stderr
        return done

    return run


@pytest.mark.parametrize("line", OUTPUTS)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere/a.png", "folder does not exist"),
        ("~no-such-user/a.png", "folder does not exist"),
        ("folder.png", "directory"),
        ("new/", "directory"),
        ("loop.png", "loop"),
        pytest.param("a" * 300 + ".png", "too long", id="long"),
        ("", "empty"),
    ],
)
def test_an_unwritable_output_is_refused_first(cli, tmp_path, line, name, cause):
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "loop.png").symlink_to("loop.png")
    cli(line, name).refused(cause)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.png", "loop.png"]


@pytest.mark.parametrize("name", [name for name in main.COMMANDS if name not in ("train", "web")])
def test_every_command_checks_its_output(cli, name):
    for part in getattr(main.vpa.get_command(None, name), "commands", [""]):
        cli(f"{name} {part} -o nowhere/a.csv").refused("folder does not exist")


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_what_is_read_only_is_refused_first(cli, tmp_path):
    (tmp_path / "locked").mkdir(0o555)
    (tmp_path / "kept.csv").touch(0o444)
    cli("rtp no-game -o locked/a.csv").refused("permission")
    cli("rtp no-game -o kept.csv").refused("read-only")
    cli("report job-9-6 --dir locked").refused("permission")


def test_two_spellings_of_one_output_are_refused(cli):
    cli("strategy job-9-6 --save a.txt -o ./a.txt").refused("same file")
    cli("report job-9-6 --dir . -o summary.csv").refused("same file")


def test_a_tilde_that_names_no_user_is_part_of_the_name(cli, tmp_path):
    assert cli("games -o ~name.csv").status == 0
    assert (tmp_path / "~name.csv").read_text() == cli("games -f csv").out


def test_an_input_is_protected_under_a_tilde_too(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "game.toml").write_text("[pays]\nflush = 6")
    cli("rtp game.toml -o ~/game.toml").refused("input")


def test_a_name_that_is_not_utf_8(shell, tmp_path):
    name = os.fsdecode(b"caf\xe9")
    assert shell(f"vpa report job-9-6 --dir {name} -o {name}.csv").returncode == 0
    assert (tmp_path / f"{name}.csv").read_text().startswith("path\ncaf?/summary.csv")
    assert shell(f"vpa games -o {name}/{name}/a.csv").returncode == 2


@pytest.mark.parametrize("ending", ["/dev/stdout >> log", "/dev/fd/3 3>> log"])
def test_a_log_opened_for_appending_is_added_to(shell, cli, tmp_path, ending):
    (tmp_path / "log").write_text("earlier\n")
    shell(f"vpa games -o {ending}")
    assert (tmp_path / "log").read_text() == "earlier\n" + cli("games").out


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("vpa games >&-", b"standard output is closed"),
        ("vpa train job-9-6 >&-", b"standard output is closed"),
        ("vpa games -o /dev/stdout >&-", b"not open"),
        ("vpa rtp - <&-", b"standard input"),
        ("vpa train job-9-6 <&-", b"standard input"),
    ],
)
def test_a_closed_stream_that_is_needed(shell, line, word):
    done = shell(line)
    assert (done.returncode, word in done.stderr) == (2, True)


def test_closed_streams_that_are_not_needed(shell, tmp_path):
    assert shell("vpa rtp job-9-6 --pay flush=5 -o a.csv >&- 2>&- <&-").returncode == 0
    done = shell("vpa rtp job-9-6 --pay flush=5 -f csv 2>&-")
    assert done.stdout == (tmp_path / "a.csv").read_bytes()


def test_an_error_with_standard_error_closed_keeps_its_status(shell):
    done = shell("vpa rpt 2>&-")
    assert (done.returncode, done.stdout) == (2, b"")


def test_redirected_output_is_utf_8_whatever_the_locale(shell):
    done = shell("vpa games raphael", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert vpa.load("raphael-9-6").name.encode() in done.stdout
