"""A command's CSV holds its answer."""

import csv
import io

import pytest


@pytest.mark.parametrize(
    ("line", "columns"),
    [
        ("rtp job-9-6 --cashback 1", "game rtp gross_rtp variance hit_frequency stake"),
        ("rtp job-9-6 --lines 3 --handpay 99 --tax 9", "rtp rtp_error handpay_probability"),
        ("ev Ah Qh Th 6c 4h", "game hand"),
        ("simulate job-9-6 --hands 10 --seed 1", "game strategy expected_rtp"),
        ("progressive job-9-6", "game stake break_even_money"),
        ("strategy job-9-6 --versus job-9-6", "game rtp optimal_rtp"),
        ("show job-9-6", "game"),
    ],
)
def test_every_row_repeats_the_headline(cli, line, columns):
    result = cli(f"{line} -f json").json
    rows = list(csv.DictReader(io.StringIO(cli(f"{line} -f csv").out)))
    for column in columns.split():
        value = result[column]
        assert {row[column] for row in rows} == {
            " ".join(value) if column == "hand" else str(value).replace("×", "x")
        }


def test_sessions_and_todays_meter_have_columns(cli):
    assert "sessions_ruined_error" in cli("simulate job-9-6 --hands 5 --sessions 5 -f csv").out
    assert "today_rtp" in cli("progressive job-9-6 --denom 1 --meter royal=5000 -f csv").out


@pytest.mark.parametrize("line", ["games", "rtp job-9-6 --denom 1", "risk job-9-6 --hands 5"])
def test_our_own_text_is_ascii_so_that_excel_reads_it(cli, line):
    text = cli(f"{line} -f csv").out
    assert ("job-9-6" in text, text.isascii()) == (True, True)


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(1)"])
def test_no_name_becomes_a_formula(cli, tmp_path, name):
    (tmp_path / "list.csv").write_text(f"game,casino\njob-9-6,{name}\n")
    (row,) = csv.DictReader(io.StringIO(cli("compare --file list.csv -f csv").out))
    assert row["casino"] == f"'{name}"
