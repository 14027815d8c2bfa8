"""A report into a folder that already holds something."""

import csv
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import openpyxl
import pytest

import vpanalyzer as vpa
from vpanalyzer.readers import catalog

QUICK = "--dir . --games 10"


def summary(folder):
    with (folder / "summary.csv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_game(folder, pay):
    (folder / "mine.toml").write_text(f'name = "=Mine, é"\n[pays]\nflush = {pay}', "utf-8")


def test_two_reports_make_the_summary_of_one(cli, tmp_path):
    write_game(tmp_path, 6)
    for line in ("mine.toml --dir a", "job-9-6 --dir a", "mine.toml job-9-6 --dir b"):
        assert cli(f"report {line}").status == 0
    assert (tmp_path / "a/summary.csv").read_bytes() == (tmp_path / "b/summary.csv").read_bytes()


def test_a_game_reported_again_replaces_its_row(cli, tmp_path):
    write_game(tmp_path, 6)
    cli("report mine.toml job-9-6 --dir . --deals")
    before = summary(tmp_path)
    write_game(tmp_path, 12)
    assert "mine has changed" in cli("report mine.toml --dir .").err
    assert ",12.0," in (tmp_path / "mine/deals.csv").read_text()  # the EV of a dealt flush
    mine, jacks = summary(tmp_path)
    assert (float(mine["rtp"]), jacks) == (2 * float(before[0]["rtp"]), before[1])


def test_reports_at_the_same_time_all_reach_the_summary(tmp_path):
    games, together = ["job-9-6", "job-8-5", "job-9-5"], Barrier(3)

    def run(game):
        vpa.report(game, dir=tmp_path, progress=lambda done: together.wait(60))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, games))
    assert sorted(row["game"] for row in summary(tmp_path)) == sorted(games)


def test_a_report_that_fails_changes_no_file(tmp_path):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.glob("out/**/*") if path.is_file()}

    def interrupt(done):
        if done == 1:
            raise KeyboardInterrupt

    write_game(tmp_path, 6)
    vpa.report(tmp_path / "mine.toml", dir=tmp_path / "out")
    before = contents()
    write_game(tmp_path, 12)
    with pytest.raises(KeyboardInterrupt):
        vpa.report([tmp_path / "mine.toml", "job-9-6"], dir=tmp_path / "out", progress=interrupt)
    assert contents() == before


def test_files_named_in_other_scripts_have_their_own_folders(cli, tmp_path):
    names = ["日本", "中国", "покер-1", "♠-1"]
    for pay, name in enumerate(names, 5):
        (tmp_path / f"{name}.toml").write_text(f"[pays]\nflush = {pay}")
        assert cli(f"report {name}.toml --dir .").status == 0
    assert [row["game"] for row in summary(tmp_path)] == names
    for pay, name in enumerate(names, 5):
        assert f"flush,{pay}," in (tmp_path / name / "rtp.csv").read_text(encoding="utf-8")


def test_the_index_and_the_workbook_follow_the_summary(cli, tmp_path):
    write_game(tmp_path, 6)
    cli("report job-9-6 --dir .")
    cli(f"report mine.toml --html --xlsx {QUICK}")
    cli("report job-8-5 --dir .")
    names = [row["name"].lstrip("'") for row in summary(tmp_path)]
    games = openpyxl.load_workbook(tmp_path / "summary.xlsx")["Games"]
    assert [cell.value for cell in games["A"][1:]] == names
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert [name in page for name in names] == [True] * 3
    assert (page.count('/report.html"'), 'href="mine/report.html"' in page) == (1, True)


def test_an_index_that_cannot_be_updated_stops_the_report(cli, tmp_path, monkeypatch):
    cli(f"report job-9-6 job-8-5 --xlsx {QUICK}")
    monkeypatch.delitem(sys.modules, "vpanalyzer.render.workbooks")
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    cli("report job-9-5 --dir .").refused("cannot update summary.xlsx", "openpyxl")
    assert len(summary(tmp_path)) == 2


@pytest.mark.parametrize("name", ["index.html", "summary.xlsx"])
def test_another_programs_index_is_left_alone(cli, tmp_path, name):
    (tmp_path / name).write_text("mine")
    assert cli("report job-9-6 job-8-5 --dir .").status == 0
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"game,name", b"month,sales", "columns"),
        (b"\n", b",my remark\n", "columns"),
        (b"1653526326983/1661102543100", b"Jun-47", "line 2: its rtp_exact"),
        (b"job-9-6,", b"", "line 2"),
        (b"job-9-6", b"../job", "line 2: its game"),
        (b"Jacks", b"J\xe4cks", "UTF-8"),
    ],
)
def test_a_summary_that_does_not_read_back_is_kept(cli, tmp_path, old, new, cause):
    cli("report job-9-6 --dir .")
    file = tmp_path / "summary.csv"
    file.write_bytes(changed := file.read_bytes().replace(old, new))
    cli("report job-8-5 --dir .").refused("summary.csv", cause, "--dir")
    assert (file.read_bytes(), (tmp_path / "job-8-5").exists()) == (changed, False)


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("file", "a file has that name"),
        ("file/out", "not a directory"),
        ("loop", "loop"),
        pytest.param("a" * 300, "too long", id="long"),
        (".", "rtp.csv': it is a directory"),
    ],
)
def test_an_unwritable_folder_gets_no_file(cli, tmp_path, folder, cause):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "job-9-6" / "rtp.csv").mkdir(parents=True)
    cli("report job-9-6 --dir", folder).refused(cause)
    assert not (tmp_path / "summary.csv").exists()


def test_all_reports_the_catalog(cli, tmp_path, monkeypatch):
    few = list(catalog.tables())[:3]
    monkeypatch.setattr(catalog, "tables", lambda *_: few)
    cli("report").refused("--all")
    assert cli("report --all --dir a").status == 0
    vpa.report([], all=True, dir=tmp_path / "b")
    assert [row["game"] for row in summary(tmp_path / "a")] == [game.id for game in vpa.games()]
    assert summary(tmp_path / "b") == summary(tmp_path / "a")
