"""`report`, called from Python."""

import sys

import pytest

import vpanalyzer as vpa


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("keyword", "value", "word"),
    [
        *(("games", value, "game must be a name") for value in (None, 5, [5], b"fpdw")),
        *(("dir", value, "dir=") for value in (None, 5, b"out", "a\0b")),
        ("dir", "~no-such-user/out", "home folder"),
        *(("band_games", value, "band_games") for value in (None, True, b"12", {5: 1}, [[5]], 1.5)),
        *(("command", value, "command=") for value in (None, ["vpa"])),
    ],
)
def test_a_bad_argument_writes_nothing(tmp_path, keyword, value, word):
    with pytest.raises(vpa.VpaError, match=word):
        vpa.report(**{"games": "job-9-6", keyword: value})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("keyword", "module", "package"),
    [("html", "templating", "jinja2"), ("xlsx", "workbooks", "openpyxl")],
)
def test_a_missing_extra_names_what_was_typed(cli, monkeypatch, keyword, module, package):
    monkeypatch.delitem(sys.modules, f"vpanalyzer.render.{module}", raising=False)
    monkeypatch.setitem(sys.modules, package, None)
    cli(f"report job-9-6 --{keyword}").refused(f"{keyword} needs")
    with pytest.raises(vpa.VpaError, match=f"(?i){keyword}=? needs"):
        vpa.report("job-9-6", **{keyword: True})
