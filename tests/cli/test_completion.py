"""Shell completion."""

import os
import shutil
import subprocess
import sys

import click
import pytest

from vpanalyzer.cli.main import COMMANDS, SECTIONS, main, vpa


@pytest.fixture
def complete(capsys, monkeypatch, tmp_path):
    """What Tab offers at the end of a line, typed on a terminal."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)

    def run(line, shell="bash"):
        words = f"vpa {line}".split(" ")
        monkeypatch.setenv("_VPA_COMPLETE", f"{shell}_complete")
        monkeypatch.setenv("COMP_WORDS", f"vpa {line}")
        monkeypatch.setenv("COMP_CWORD", words[-1] if shell == "fish" else str(len(words) - 1))
        status = main([])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return [item.removeprefix("plain,") for item in out.splitlines() if item]

    return run


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("", COMMANDS),
        ("r", ["rtp", "report", "risk", "rebate", "rank"]),
        ("--v", ["--version"]),
        ("squares s", ["score", "simulate"]),
        ("rtp job-9-6 --li", ["--lines"]),
        ("rtp job-9-6 -f j", ["json"]),
        ("strategy fpdw --level a", ["advanced"]),
        ("rtp fpdw --strategy simp", ["simple"]),
        ("squares score --points bri", ["british"]),
        ("rtp nsu", ["nsud"]),
        ("ev -g nsu", ["nsud"]),
        ("compare fpdw nsu", ["nsud"]),
        ("audit evaluator nsu", ["nsud"]),
        ("rtp ./my", ["file,./my"]),
        ("ev --file ha", ["file,ha"]),
        ("report fpdw --dir ", ["dir,"]),
    ],
)
def test_what_is_offered(complete, line, offered):
    assert complete(line) == offered


def test_a_file_is_not_hidden_by_an_id(complete, tmp_path):
    (tmp_path / "nsud-mine.toml").touch()
    assert complete("rtp nsu") == ["nsud", "nsud-mine.toml"]


def test_commands_come_with_their_summaries(complete):
    summary = SECTIONS["Start here"]["rtp"]
    assert complete("rt", "zsh") == ["plain", "rtp", summary]
    assert complete("rt", "fish") == [f"rtp\t{summary}"]


@pytest.mark.parametrize(
    "line",
    [
        "nonsense ",
        "rt --",
        "squares nonsense ",
        "rtp --nonsense ",
        "rtp --help ",
        "rtp 'unclosed ",
        "risk --ruin 0.05 --tax x ",
        "strategy --check - --versus - ",
        "squares score --points - ",
    ],
)
def test_a_bad_line_is_completed_quietly(complete, line):
    assert not any("Usage" in item for item in complete(line))


def test_a_broken_request_is_quiet(cli, monkeypatch):
    monkeypatch.setenv("_VPA_COMPLETE", "bash_complete")
    monkeypatch.delenv("COMP_WORDS", raising=False)
    assert cli("") == (1, "", "")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_game_and_file_completes(name):
    command = vpa.get_command(None, name)
    for each in getattr(command, "commands", {name: command}).values():
        for parameter in each.params:
            kind = (parameter.metavar or parameter.name).upper().rstrip(".")
            if kind in ("GAME", "FILE", "FOLDER", "CHART", "GRID"):
                assert parameter.shell_complete(click.Context(each), ""), parameter.name


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_each_shell_gets_a_script(cli, monkeypatch, shell):
    monkeypatch.setenv("_VPA_COMPLETE", f"{shell}_source")
    assert f"_VPA_COMPLETE={shell}_complete" in cli("").out


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs bash 4.4")
def test_in_bash(tmp_path, monkeypatch):
    program = tmp_path / "vpa"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m vpanalyzer "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    script = """
    eval "$(_VPA_COMPLETE=bash_source vpa)"
    COMP_WORDS=(vpa rtp nsu) COMP_CWORD=2
    _vpa_completion vpa
    echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("nsud\n", "")
