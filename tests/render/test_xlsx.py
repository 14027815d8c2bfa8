"""`-o FILE.xlsx`."""

import csv
import sys

import openpyxl
import pytest

from vpanalyzer.render import workbooks

SWEEP = "sweep job-9-6 --vary flush=5,5.5,6"


@pytest.fixture(autouse=True)
def hands(tmp_path):
    (tmp_path / "hands").write_text("Ah Qh Th 6c 4h\n2c 3d 5h 7s 9c\nKs Jh Th 7s 5c\n")


def sheet(path):
    return list(openpyxl.load_workbook(path).active.values)


def first_record(path):
    header, row, *_ = openpyxl.load_workbook(path).active.rows
    return {name.value: cell for name, cell in zip(header, row, strict=True)}


@pytest.mark.parametrize(
    "line",
    [
        "rtp job-9-6 -o",
        "games -o",
        "show fpdw -o",
        "ev Ah Qh Th 6c 4h -o",
        "ev --file hands -o",
        "ev --file hands --denom 25c -o",
        f"{SWEEP} -o",
        f"{SWEEP} --target 90..100 --top 1 -o",
        "strategy job-9-6 --versus job-8-5 --exceptions",
    ],
)
def test_a_workbook_holds_what_the_csv_does(cli, tmp_path, line):
    assert (cli(line, "a.csv").status, cli(line, "a.XLSX").status) == (0, 0)
    with (tmp_path / "a.csv").open(encoding="utf-8") as file:
        lines = list(csv.reader(file))
    for texts, values in zip(lines, sheet(tmp_path / "a.XLSX"), strict=True):
        for text, value in zip(texts, values, strict=True):
            if type(value) in (int, float):
                assert value == pytest.approx(float(text), rel=1e-15)
            else:
                assert text == ("" if value is None else str(value))


def test_numbers_are_numbers_and_fractions_are_text(cli, tmp_path):
    cli("ev Ah Qh Th 6c 4h -o a.xlsx")
    best = first_record(tmp_path / "a.xlsx")
    assert (best["ev"].value, best["ev_exact"].value) == (pytest.approx(1391 / 1081), "1391/1081")


@pytest.mark.parametrize("line", ["ev --file hands", SWEEP])
def test_a_stream_has_numbers_too(cli, tmp_path, line):
    cli(f"{line} -o a.xlsx")
    record = first_record(tmp_path / "a.xlsx")
    assert record["ev" if "ev" in record else "rtp"].data_type == "n"


def test_a_seed_keeps_all_its_digits(cli, tmp_path):
    cli("simulate job-9-6 --hands 10 --seed 12345678901234567 -o a.xlsx")
    assert first_record(tmp_path / "a.xlsx")["seed"].value == "12345678901234567"


@pytest.mark.parametrize("name", ["=1+1", "#N/A", "007"])
def test_a_name_stays_text(cli, tmp_path, name):
    (tmp_path / "game.toml").write_text(f'name = "{name}"\n[pays]\nflush = 6')
    cli("compare game.toml -o a.xlsx")
    cell = first_record(tmp_path / "a.xlsx")["name"]
    assert (cell.value, cell.data_type) == (name, "s")


@pytest.mark.parametrize("line", ["ev --file hands", SWEEP, "compare job-9-6 job-8-5 job-9-5"])
def test_too_many_rows_leave_the_old_file(cli, tmp_path, monkeypatch, line):
    monkeypatch.setattr(workbooks, "MOST_ROWS", 4)
    assert cli(f"{line} -o a.xlsx").status == 0
    monkeypatch.setattr(workbooks, "MOST_ROWS", 3)
    cli(f"{line} -o a.xlsx").refused("only 2 rows", ".csv")
    assert len(sheet(tmp_path / "a.xlsx")) == 4
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.xlsx", "hands"]


@pytest.mark.parametrize("line", ["rtp no-game -o", "strategy no-game --exceptions"])
def test_a_missing_openpyxl_is_refused_first(cli, monkeypatch, line):
    monkeypatch.delitem(sys.modules, "vpanalyzer.render.workbooks")
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    cli(line, "a.xlsx").refused("openpyxl", ".[report]")
