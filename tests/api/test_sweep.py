"""Sweeps against the solver, which the published tables and the twin check."""

import csv
import io
import random

import pytest

import vpanalyzer as vpa


@pytest.mark.parametrize(
    ("game", "vary"),
    [
        ("job-9-6", {"fh": "2..12", "flush": "3..12", "royal": "20..2020:250", "two pair": "0..4"}),
        (
            "ddb-9-6",
            {"four aces": "100..500:50", "four aces with 2-4": "100..800:100", "trips": "2..3:0.1"},
        ),
        (
            "fpdw",
            {"wrf": "5..30", "five of a kind": "8..20", "four deuces": [10, 200], "quads": "3..5"},
        ),
        ("jw-20-7-5", {"royal in spades": range(0, 3000, 500), "four 7s": "10,20,47.8"}),
        ("job-9-6", {"royal": "0.0001,10000000", "job": "1,9999999.9999"}),
    ],
)
def test_sampled_tables_equal_a_full_solve(game, vary):
    tables = vpa.sweep(game, vary=vary, any_order=True)
    for table in [tables[0], tables[-1], *random.Random(1).sample(tables, min(10, len(tables)))]:
        solved = vpa.rtp(vpa.load(game).with_pays(table.pays))
        assert table.rtp == pytest.approx(solved.rtp, rel=1e-12), table


def test_published_tables_in_every_format(cli):
    line = "sweep job-9-6 --vary fh=8..9 --vary flush=5,6"
    tables = cli(f"{line} -f json").json
    assert [(t["full house"], t["flush"], round(100 * t["rtp"], 4)) for t in tables] == [
        (8, 5, 97.2984),
        (8, 6, 98.3927),
        (9, 5, 98.4498),
        (9, 6, 99.5439),
    ]
    rows = csv.DictReader(io.StringIO(cli(f"{line} -f csv").out))
    assert [{key: float(value) for key, value in row.items()} for row in rows] == tables
    assert vpa.sweep("job-9-6", vary={"fh": "8..9", "flush": [5, 6]}).records() == tables
    assert "99.543904%" in cli(line).out
    assert "| 9 | 6 | 99.543904% |" in cli(f"{line} -f markdown").out


def test_tables_out_of_order_are_skipped_and_counted(cli):
    done = cli("sweep job-9-6 --vary fh=5..7 --vary flush=3..6 -f json")
    pays = [(table["full house"], table["flush"]) for table in done.json]
    assert pays == [(fh, flush) for fh in (5, 6, 7) for flush in range(4, 7) if flush <= fh]
    assert "skipped 4 tables" in done.err


def test_a_target_lists_the_fewest_changes_first(cli):
    line = "sweep job-9-6 --vary fh=7..10 --vary flush=5..7 --vary royal=700..900:100 -f json"
    wanted = [table["rtp"] for table in cli(line).json if 0.98 <= table["rtp"] <= 0.99]
    tables = cli(f"{line} --target 98..99").json
    assert sorted(table["rtp"] for table in tables) == sorted(wanted)
    assert [table["changes"] for table in tables] == sorted(table["changes"] for table in tables)
    assert (tables[0]["full house"], tables[0]["flush"], tables[0]["changes"]) == (8, 6, 1)
    assert all(
        10 < table["variance"] < 30 and 0.44 < table["hit_frequency"] < 0.46 for table in tables
    )


@pytest.mark.parametrize("target", ["99", "98.9..99.1%"])
def test_the_nearest_on_each_side(cli, target):
    tables = cli(f"sweep job-9-6 --vary fh=6..12 --target {target} -f json").json
    assert sorted(table["full house"] for table in tables) == [8, 9]


def test_the_heat_map(cli, tmp_path):
    assert cli("sweep job-9-6 --vary fh=4..10 --vary flush=5..7 --plot map.png").status == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ("--vary royal=1..1e7 --vary sf=1..1e7:0.001", "99,999,990,010,000,000"),
        ("--vary fh=10..6", "ascend"),
        ("--vary fh=6..10:0", "step"),
        ("--vary fh=6-10", "6..10"),
        ("--vary royal=800,1,200", "1000"),
        ("--vary royal=800,1,000", "1000"),
        ("--vary fh=6..7 --vary 'full house=8'", "twice"),
        ("--vary fh=1..2", "--any-order"),
        ("--vary fh=6..7 --target 0.99", "99% or 0.99%"),
        ("--vary fh=6..7 --plot a.png", "twice"),
    ],
)
def test_bad_sweep(cli, options, word):
    cli(f"sweep job-9-6 {options}").refused(word)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--vary royal=4000..5000:500", "for each coin"),
        ("--vary 'five of a kind=10,100'", "never be paid"),
        ("--vary fh=8..9 --target 101", "less than the target"),
        ("--vary fh=8..9 --target 90", "more than the target"),
        ("--vary fh=8..9 --target 98.9..99.1", "nearest on each side"),
        ("--vary fh=8..9 --top 5", "--top has no effect without --target"),
    ],
)
def test_a_sweep_that_may_mislead_says_so(cli, options, words):
    assert words in cli(f"sweep job-9-6 {options}").err


def test_targets_and_ranges_in_python():
    vary = {"fh": "7..10"}
    for target in ("98%..99.6", (0.98, 0.996)):
        tables = vpa.sweep("job-9-6", vary=vary, target=target, top=0)
        assert [table.pays["full house"] for table in tables] == [9, 8]
    with pytest.raises(vpa.VpaError, match="99%"):
        vpa.sweep("job-9-6", vary=vary, target=(98, 99.6))
    with pytest.raises(vpa.VpaError, match="at least one"):
        vpa.sweep("job-9-6", vary={"fh": range(9, 6)})


def test_deals_taken_in_batches_add_up(monkeypatch):
    monkeypatch.setattr("vpanalyzer.engine.sweep._BATCH", 100)
    shares = []
    vary = {"fh": "1..40", "flush": "1..40"}
    tables = vpa.sweep("job-9-6", vary=vary, progress=shares.append)
    returns = {tuple(table.pays.values()): round(100 * table.rtp, 4) for table in tables}
    assert (returns[9, 6], returns[8, 5]) == (99.5439, 97.2984)
    assert len(shares) > 10
    assert (shares, shares[-1]) == (pytest.approx(sorted(shares)), pytest.approx(1))


def test_notes_name_pythons_keywords():
    skipped, unused = vpa.sweep("job-9-6", vary={"fh": "5..6"}, top=5).notes
    assert "any_order=True" in skipped
    assert unused == "top= has no effect without target=."


def test_the_usual_top_needs_no_note(cli):
    assert vpa.sweep("job-9-6", vary={"fh": 8}).notes == ()
    assert "--top" not in cli("sweep job-9-6 --vary fh=8").err


@pytest.mark.parametrize("value", [[None], b"9", object()])
@pytest.mark.parametrize("keyword", ["game", "vary", "target", "top", "coins"])
def test_a_wrong_type_is_refused(keyword, value):
    with pytest.raises(vpa.VpaError):
        vpa.sweep(**{"game": "job-9-6", "vary": {"fh": 8}, keyword: value})


def test_bytes_are_not_taken_for_a_list_of_pays():
    with pytest.raises(vpa.VpaError, match="must be a number"):
        vpa.sweep("job-9-6", vary={"fh": b"9"})
