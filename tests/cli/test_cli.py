"""The commands' output, and the manners that they all share."""

import csv
import io
import json
import re
import signal
import subprocess
import sys

import pytest

import vpanalyzer as vpa
from tests.common import ROOT
from vpanalyzer.cli.main import COMMANDS, vpa as vpa_command

VPA = [sys.executable, "-m", "vpanalyzer"]


def test_ev_json(cli):
    result = cli("ev Ah Qh Th 6c 4h -f json").json
    assert (result["game"], len(result["holds"])) == ("job-9-6", 32)
    best = result["holds"][0]
    assert (best["hold"], best["ev_exact"], best["draws"]) == (
        ["Ah", "Qh", "Th"],
        "1391/1081",
        1081,
    )
    assert (best["outcomes"]["royal flush"], best["outcomes"]["flush"]) == (1, 35)


def test_ev_table_is_short_and_shows_ties_and_the_dealt_pay(cli):
    table = cli("ev As Ah Ad Ac Kh").out
    assert (table.count("1="), table.count("tie")) == (2, 2)
    assert "four of a kind, which pays 25" in table
    assert len(table.splitlines()) < 24 < 64 < len(cli("ev As Ah Ad Ac Kh --all").out.splitlines())


def test_a_hold_far_down_the_list_is_shown(cli):
    assert "6c 4h (yours)" in cli("ev Ah Qh Th 6c 4h --hold 64").out


def test_csv_json_and_python_share_their_names(cli):
    rows = cli("rtp fpdw -f json").json["rows"]
    records = vpa.rtp("fpdw").records()
    assert rows == [{key: record[key] for key in rows[0]} for record in records]
    assert list(next(csv.DictReader(io.StringIO(cli("rtp fpdw -f csv").out)))) == list(records[0])


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.json", "json"), ("a.CSV", "csv"), ("a.md", "markdown"), ("a.txt", "table")],
)
@pytest.mark.parametrize("command", ["rtp job-9-6", "ev --file hands"])
def test_the_extension_picks_the_format(cli, tmp_path, command, name, format):
    (tmp_path / "hands").write_text("Ah Qh Th 6c 4h")
    assert cli(f"{command} -o {name}").out == ""
    assert (tmp_path / name).read_text() == cli(f"{command} -f {format}").out != ""


def test_no_command_overwrites_its_input(cli, tmp_path):
    game = tmp_path / "summary.csv"
    game.write_text("[pays]\nflush = 6")
    (tmp_path / "link").symlink_to(game)
    cli("rtp summary.csv -o link").refused("input")
    cli("report summary.csv --dir .").refused("input")
    cli("ev --file summary.csv -o ./summary.csv").refused("input")
    assert game.read_text() == "[pays]\nflush = 6"


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("rpt", "rtp"),
        ("rtp", "GAME"),
        ("rtp job-9-6 --coin 1", "--coins"),
        ("rtp missing.toml", "No such file"),
        ("rtp job-9-6 -o nowhere/out.csv", "folder"),
        ("rtp job-9-6 -o .", "directory"),
        ("rtp job-9-6 -o out.xls", ".xlsx"),
        ("simulate job-9-6 --hands 1e14 -o out.pdf", ".csv"),
        ("ev", "five cards"),
        ("ev --file - -g -", "once"),
    ],
)
def test_bad_usage(cli, line, word):
    cli(line).refused(word)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    done = cli(f"{command} -h")
    assert done.status == 0
    assert f"  vpa {command}" in done.out


@pytest.mark.parametrize("name", COMMANDS)
def test_help_lists_each_option_once_and_leads_with_few(cli, name):
    shown = cli(f"{name} --help").out
    options = [
        each for each in vpa_command.get_command(None, name).params if each.opts[0][0] == "-"
    ]
    listed = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", shown)
    assert sorted(listed) == sorted(["--help", *(max(each.opts, key=len) for each in options)])
    assert shown.partition("Options:")[2].partition("\n\n")[0].count("\n  -") <= 12


def test_help_loads_no_numpy():
    script = "import sys; from vpanalyzer.cli.main import *\n"
    script += (
        "for c in [[], *zip(COMMANDS)]: main([*c, '--help'])\nsys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize("ending", ["closed pipe", "Ctrl-C"])
def test_ending_early_is_quiet(tmp_path, ending):
    (tmp_path / "hands").write_text("Ah Qh Th 6c 4h\n" * 100_000)
    with subprocess.Popen(
        [*VPA, "ev", "--file", tmp_path / "hands"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if ending == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == (130 if ending == "Ctrl-C" else 141)


def test_the_committed_reports_are_fresh(cli, tmp_path):
    assert cli("report chapter-9-5 raphael-9-6 job-9-6 fpdw nsud").status == 0

    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}

    assert contents(tmp_path / "reports") == contents(ROOT / "reports")


def test_report_gives_every_different_game_its_own_folder(cli, tmp_path):
    for folder, pay in (("a", 5), ("b", 6)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "fpdw.toml").write_text(f'name = "=../../<b>"\n[pays]\nflush = {pay}')
    assert cli("report a/fpdw.toml b/fpdw.toml fpdw FPDW").status == 0
    with (tmp_path / "reports" / "summary.csv").open() as file:
        summary = list(csv.DictReader(file))
    assert [row["game"] for row in summary] == ["fpdw-edited", "fpdw-edited-2", "fpdw"]
    assert summary[0]["name"] == "'=../../<b>"
    assert "<b>" not in vpa.rtp(tmp_path / "a" / "fpdw.toml")._repr_html_()


def test_report_deals(cli, tmp_path):
    cli("report job-9-6 --deals --coins 1")
    with (tmp_path / "reports" / "job-9-6-1-coin" / "deals.csv").open() as file:
        deals = list(csv.DictReader(file))
    assert sum(int(deal["weight"]) for deal in deals) == 2598960
    mean = sum(int(deal["weight"]) * float(deal["ev"]) for deal in deals) / 2598960
    assert round(100 * mean, 6) == 98.373457


def test_a_long_stream_is_one_json_list(cli):
    plays = json.loads(cli("ev --file - -f json", stdin="2c 3d 5h 7s 9c\n" * 40_000).out)
    assert len(plays) == 40_000
    assert (list(plays[-1]), plays[-1]["hold"]) == (["hand", "hold", "ev"], [])
