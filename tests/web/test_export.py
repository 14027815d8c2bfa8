"""`vpa web --export` and its folder. test_exported_site.py uses the real site in a browser."""

import re
import sys
from pathlib import Path

import pytest


@pytest.fixture
def runtime(monkeypatch):
    """Stands in for Pyodide, which takes a network and many seconds."""
    files = {"pyodide.mjs": b"one"}
    monkeypatch.setattr("vpanalyzer.web.offline.export.runtime_files", lambda progress: files)
    return files


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def test_every_address_is_relative_and_leads_to_a_file(cli, runtime):
    assert cli("web --export a/site").status == 0
    for page in Path("a/site").glob("*.html"):
        for address in re.findall(r'(?:href|src)="([^"#]*)"', page.read_text("utf-8")):
            assert not re.match(r"/|\w+:", address)
            assert (page.parent / address).is_file()


def test_a_new_version_replaces_the_old_and_leaves_what_is_not_vpa_s(cli, runtime):
    Path("site/.git").mkdir(parents=True)
    cli("web --export site")
    Path("site/CNAME").write_text("mine")
    first = contents("site")
    cli("web --export site")
    assert contents("site") == first
    runtime["pyodide.mjs"] = b"two"
    cli("web --export site")
    [static] = (path for path in Path("site").glob("vpa-*") if path.is_dir())
    assert static not in first
    assert static.name in Path("site/index.html").read_text("utf-8")
    assert Path("site/CNAME").read_text() == "mine"
    assert Path("site/.git").is_dir()


def test_a_folder_with_other_files_is_refused_and_untouched(cli, runtime):
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    cli("web --export site").refused("files that vpa did not export")
    cli("web --export site/index.html").refused("not a folder")
    assert contents("site") == {Path("site/index.html"): b"mine"}


@pytest.mark.parametrize("has_site", [False, True])
def test_a_failure_in_writing_leaves_things_as_they_were(cli, runtime, has_site):
    if has_site:
        cli("web --export site")
    before = contents(".")
    runtime["x" * 300] = b"a name too long for any disk"
    cli("web --export site").refused("cannot export to 'site'")
    assert contents(".") == before


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("npm", "words"),
    [
        (None, "install Node.js"),
        ("echo no such registry >&2; exit 1", "no such registry"),
        ("echo other > pyodide-314.0.8.tgz", "SHA-256 differs"),
    ],
)
def test_what_is_missing_or_altered_is_named(cli, monkeypatch, tmp_path, npm, words):
    for name in ("npm", "node") if npm else ():
        (tmp_path / name).write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    cli("web --export site").refused(words)
    assert not Path("site").exists()


def test_a_server_s_option_is_refused(cli):
    cli("web --export site --port 0").refused("drop --port")


def test_a_failure_in_the_last_moves_puts_the_old_site_back(cli, runtime, monkeypatch):
    cli("web --export site")
    before, rename = contents("."), Path.rename
    runtime["pyodide.mjs"] = b"two"

    def failing(source, target):
        if source.name == "service-worker.js" and source.parent.name != "site":
            raise OSError(5, "Input/output error")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    cli("web --export site").refused("Input/output error")
    assert contents(".") == before
