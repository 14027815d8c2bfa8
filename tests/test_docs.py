"""The examples in the docs run, and print what the docs show. `...` stands for any text."""

import doctest
import re
import shutil
import sys

import click
import pytest

import vpanalyzer as vpa
from tests.common import ROOT
from vpanalyzer.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", TEXT[page])


@pytest.mark.parametrize("page", [page for page in TEXT if blocks(page, "console")])
def test_commands(cli, tmp_path, monkeypatch, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.setenv("PATH", sys.executable.rpartition("/")[0], prepend=":")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?ms)^\$ vpa (.*?)\n(.*?)(?=^\$ |\Z)", block):
            done = cli(command)
            printed = done.err + done.out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", [page for page in TEXT if blocks(page, "pycon")])
def test_python(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "pycon"))
    example = doctest.DocTestParser().get_doctest(source, {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


def test_docstrings():
    for module in {sys.modules[getattr(vpa, name).__module__] for name in vpa.__all__}:
        assert doctest.testmod(module).failed == 0


@pytest.mark.parametrize("name", main.COMMANDS)
def test_every_command_and_option_is_documented(name):
    everything = "".join(TEXT.values())
    assert f"vpa {name}" in everything
    command = main.vpa.get_command(None, name)
    for each in getattr(command, "commands", {name: command}).values():
        for option in each.params:
            if isinstance(option, click.Option):
                assert max(option.opts, key=len) in everything


def test_every_public_name_is_documented():
    assert [name for name in vpa.__all__ if f"`{name}" not in TEXT["python.md"]] == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", TEXT[page.name]):
            assert (page.parent / target).exists(), (page.name, target)
