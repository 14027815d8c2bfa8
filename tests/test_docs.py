"""The examples in the docs run, and print what the docs show. `...` stands for any text."""

import doctest
import inspect
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

import vpanalyzer as vpa
from docs import make_options
from tests.common import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page.name: page.read_text(encoding="utf-8") for page in PAGES}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", TEXT[page])


@pytest.mark.parametrize("page", [page for page in TEXT if blocks(page, "console")])
def test_commands(cli, tmp_path, monkeypatch, page):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for block in blocks(page, "console"):
        assert block.startswith("$ "), block
        for program, words, shown in re.findall(r"(?ms)^\$ (\S+) (.*?)\n(.*?)(?=^\$ |\Z)", block):
            if program == "cat":
                printed = (tmp_path / words).read_text(encoding="utf-8")
            else:
                assert program == "vpa"
                done = cli(words)
                printed = done.err + done.out
                assert done.status != 2 or "Error: " in shown, printed  # `...` would hide it
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", [p for p in TEXT if blocks(p, "pycon")])
def test_python(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    source = "\n".join(blocks(page, "pycon"))
    example = doctest.DocTestParser().get_doctest(source, {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


def test_docstrings():
    for module in {inspect.getmodule(getattr(vpa, name)) for name in vpa.__all__} - {None}:
        assert doctest.testmod(module).failed == 0


def test_every_command_and_option_is_documented():
    assert TEXT["options.md"] == make_options.page(), "run: python docs/make_options.py"
    for name, command in make_options.commands():
        assert re.search(rf"vpa {name}\b", "".join(TEXT.values()))
        for usage, meaning in make_options.options_of(command).items():
            assert meaning, f"vpa {name} {usage} has no help"


# The changelog names what is gone, and the guide for contributors what is yet to come.
@pytest.mark.parametrize("page", sorted(TEXT.keys() - {"CHANGELOG.md", "CONTRIBUTING.md"}))
def test_the_prose_names_only_commands_flags_and_functions_that_exist(page):
    commands = dict(make_options.commands())
    flags = {flag for each in commands.values() for option in each.params for flag in option.opts}
    for code in re.findall(r"`((?:vpa |--)[^`]*)`", TEXT[page]):
        assert set(re.findall(r"--[a-z][a-z-]*", code)) <= {*flags, "--help", "--version"}, code
        for name in re.findall(r"^vpa ([a-z]+)", code):
            assert name in {command.split()[0] for command in commands}, code
    assert set(re.findall(r"(?<![\w/])vpa\.([A-Za-z]\w*)", TEXT[page])) <= set(vpa.__all__)


def test_the_readme_tests_as_ci_does():
    script = (ROOT / ".ci" / "run").read_text(encoding="utf-8")
    command = re.search(r"The README's test command.\n(.*) \|\| exit", script)[1]
    assert f" && {command}\n" in TEXT["README.md"]


def anchors(page):
    """What GitHub makes of a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```", "", TEXT[page.name]))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", TEXT[page.name]):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), (file, anchor)
