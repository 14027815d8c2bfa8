"""Sweeps against the solver, which the published tables and the twin check."""

import csv
import io
import random
import re
import tomllib
from pathlib import Path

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
    ],
)
def test_sampled_tables_equal_a_full_solve(game, vary):
    tables = vpa.sweep(game, vary=vary, any_order=True)
    for table in [tables[0], tables[-1], *random.Random(1).sample(tables, min(10, len(tables)))]:
        solved = vpa.rtp(vpa.load(game).with_pays(table.pays))
        assert table.rtp == pytest.approx(solved.rtp, rel=1e-12), table


@pytest.mark.parametrize(
    ("game", "row", "typed", "each"),
    [
        ("job-9-6", "royal", "4000..5000:500coins", "4000coins 4500coins 5000coins"),
        ("job-9-6", "fh", "44 coins..45 coins", "44coins 45coins"),
        ("job-9-6", "royal", ["4700coins", "4000coins"], "4000coins 4700coins"),
        ("job-9-6", "royal", "4000/coin,5000/coin", "4000/coin 5000/coin"),
        ("job-9-6", "royal", range(4000, 4001), "4000/coin"),
        ("job-9-6", "trips", "1x..2x:0.5", "1x 1.5x 2x"),
        ("job-9-6", "flush", "+0..2", "+0 +1 +2"),
        ("job-9-6", "flush", "5-6", "5 6"),
        ("fpdw", "dirty royal", "20 to 25:5", "20 25"),
        ("ddb-9-6", "quads", "0.5x,1x,3x", "0.5x 1x 3x"),
        ("ddb-9-6", "four 3s", "+0..+500:250coins", "+0 +50 +100"),
        ("fpdw", "four 7s", "+0,+100", "+0 +100"),
    ],
)
def test_a_row_is_varied_as_its_pay_is_changed(game, row, typed, each):
    tables = vpa.sweep(
        game, vary={"straight": [2], row: typed}, any_order=True, variance="0..", top=0
    )
    by_return = sorted(tables, key=lambda table: table.rtp)
    for table, pay in zip(by_return, each.split(), strict=True):
        changed = vpa.load(game).with_pays({"straight": 2, row: pay})
        solved = vpa.rtp(changed)
        assert table.pays == {row: float(changed.pays[row]) for row in table.pays}
        assert (table.rtp, table.variance) == pytest.approx((solved.rtp, solved.variance), rel=1e-9)


def test_a_pay_that_does_not_divide_by_the_bet_is_rounded_on_the_screen(cli):
    assert " 666.6667 " in cli("sweep job-9-6 --coins 6 --vary royal=4000coins").out


def test_a_bonus_has_a_column_for_each_row_that_it_reaches(cli):
    tables = cli("sweep bp-8-5 --vary quads=1x,2x --vary fh=8 --any-order -f json").json
    assert [list(table.values())[:4] for table in tables] == [[80, 40, 25, 8], [160, 80, 50, 8]]


@pytest.mark.parametrize("vary", [{"royal": "500"}, {"royal": "3001coins"}, {"flush": "4"}])
def test_a_saved_table_never_pays_less_for_more_coins(tmp_path, vary):
    pays = {"royal": [250, 500, 750, 1000, 4000, 4800], "flush": [6, 12, 18, 24, 30, 36]}
    [table] = vpa.sweep({"pays": pays}, vary=vary, save=tmp_path)
    saved = tomllib.loads(Path(table.file).read_text())["pays"]
    assert all(by_bet == sorted(by_bet) for by_bet in saved.values())
    assert saved["royal flush"][:4] == [250, 500, 750, 1000]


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
        ("--vary royal=4000..5000:500", "'4000coins'"),
        ("--vary royal=800,4700coins", "alike"),
        ("--vary royal=4,700coins", "1000"),
        ("--vary fh=1x..50coins", "alike"),
        ("--vary fh=6..+2", "alike"),
        ("--vary 'five of a kind=10,100'", "never be paid"),
        ("--vary 'four aces + k=400'", "kicker or a king"),
        ("--vary 'four 7s=0.5x..2x'", "cannot express"),
        ("--vary royal=1x,1e6x", "10,000,000"),
        ("--vary quads=1x,2x --vary 4oak=30", "twice"),
        ("--vary fh=10..6", "ascend"),
        ("--vary fh=6..10:0", "step"),
        ("--vary fh=6:10", "6..10"),
        ("--vary royal=800,1,200", "1000"),
        ("--vary royal=800,1,000", "1000"),
        ("--vary fh=6..7 --vary 'full house=8'", "twice"),
        ("--vary fh=1..2", "--any-order"),
        ("--vary fh=6..7 --target 0.99", "99% or 0.99%"),
        ("--vary fh=6..7 --plot a.png", "twice"),
        ("--vary fh=flush=6 --vary flush=5", "twice"),
        ("--vary fh==6", "missing"),
        ("--vary fh=8 --target 99 --target 99.0%", "twice"),
        ("--vary fh=8 --variance 20", "15..25"),
        ("--vary fh=8 --variance ..", "15..25"),
        ("--vary fh=8 --variance 1...20", "15..25"),
        ("--vary fh=8 --variance 30..20", "ascend"),
        ("--vary fh=8 --variance low..20", "number"),
        ("--vary fh=8 --save ''", "folder"),
        ("--vary fh=8 --save out --top 5", "--target or --variance"),
        ("--vary fh=8 --save out --target 99 --top 0", "nothing to write"),
        ("--vary royal=100..1100 --save out", "1,001 files"),
        ("--vary fh=8 --save out --meter royal=20000 --denom 3", "four decimals"),
        ("--vary royal=900 --meter royal=5000 --denom 1", "royal flush has a meter"),
        ("--vary 'four 7s=+5,+9' --meter quads=200 --denom 1", "four of a kind has a meter"),
    ],
)
def test_bad_sweep(cli, tmp_path, options, word):
    cli(f"sweep job-9-6 {options}").refused(word)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--vary fh=8..9 --target 101", "less than the target"),
        ("--vary fh=8..9 --target 90", "more than the target"),
        ("--vary fh=8..9 --target 98.9..99.1", "nearest on each side"),
        ("--vary fh=8..9 --top 5", "--top has no effect without --target"),
        ("--vary fh=8..9 --top 100", "--top has no effect without --target"),
        ("--vary fh=8..9 --target 99 --target 101", "target 101%: every table returns less"),
        ("--vary fh=8..9 --variance 30..", "to 19.5147"),
        ("--vary fh=8..9 --target 90..100 --top 1 --save out", "larger --top"),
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


def test_deals_taken_in_batches_add_up():
    # Pays this far apart make most holds rivals, too many to keep at once.
    shares, vary = [], {"royal": "0.0001,10000000", "job": "1,9999999.9999"}
    tables = vpa.sweep("job-9-6", vary=vary, any_order=True, progress=shares.append)
    assert len(shares) > 1  # so few tables make one report for each batch
    for table in tables:
        solved = vpa.rtp(vpa.load("job-9-6").with_pays(table.pays))
        assert table.rtp == pytest.approx(solved.rtp, rel=1e-12), table


def test_progress_rises_to_one():
    shares = []
    vpa.sweep("job-9-6", vary={"fh": "6..12:0.1", "flush": "4..6:0.1"}, progress=shares.append)
    assert len(shares) > 1
    assert (shares, shares[-1]) == (sorted(shares), pytest.approx(1))


def test_notes_name_pythons_keywords():
    skipped, unused = vpa.sweep("job-9-6", vary={"fh": "5..6"}, top=5).notes
    assert "any_order=True" in skipped
    assert unused == "top= has no effect without target= or variance=."


def test_the_usual_top_needs_no_note(cli):
    assert vpa.sweep("job-9-6", vary={"fh": 8}).notes == ()
    assert "--top" not in cli("sweep job-9-6 --vary fh=8").err


def test_bytes_are_not_taken_for_a_list_of_pays():
    with pytest.raises(vpa.VpaError, match="must be a number"):
        vpa.sweep("job-9-6", vary={"fh": b"9"})


@pytest.mark.parametrize(
    ("game", "vary"),
    [
        # Deuces Wild has holds of equal value and unequal variance, at some of these pays only.
        ("fpdw", {"quads": "4..5", "flush": "2..3", "full house": "3..4"}),
        ("job-9-6", {"royal": "300..1500:2", "flush": "5..6"}),
        ("ddb-9-6", {("four aces", "four 2-4"): "80..480:200", "four aces with 2-4": "300,500"}),
    ],
)
def test_variances_equal_a_full_solve(game, vary):
    tables = vpa.sweep(game, vary=vary, variance="0..", any_order=True, top=0)
    for table in random.Random(1).sample(tables, min(8, len(tables))):
        solved = vpa.rtp(vpa.load(game).with_pays(table.pays))
        assert (table.rtp, table.variance) == pytest.approx((solved.rtp, solved.variance), 1e-12)


def test_a_range_of_variance_finds_the_published_table(cli):
    # Wizard of Odds gives 9/6 Jacks or Better a variance of 19.51468.
    line = "sweep job-9-6 --vary fh=8..10 --vary royal=700..900:100 --variance 19.51467..19.51469"
    [table] = cli(f"{line} --top 0 -f json").json
    assert (table["full house"], table["royal flush"], table["hit_frequency"]) == (9, 800, None)
    assert table["variance"] == pytest.approx(19.51468, abs=5e-6)
    assert "99.543904%" in cli(line).out


def test_the_nearest_to_a_target_keeps_within_the_variance():
    vary = {"royal": [500, 800, 1000]}
    [table] = vpa.sweep("job-9-6", vary=vary, target="100%", variance=(None, 20))
    assert table.pays == {"royal flush": 800}


def test_no_table_in_the_range_of_variance(cli, tmp_path):
    line = "sweep job-9-6 --vary fh=8..9 --variance ..5 --target 98 --target 99 --save out"
    assert cli(f"{line} -f json").json == []
    assert "No table" in cli(line).out
    assert list(tmp_path.iterdir()) == []


def test_a_family_lists_each_target_in_turn(cli):
    # 9/6 returns 99.54%, 9/5 98.45%, 8/6 98.39% and 8/5 97.30%.
    line = "sweep job-9-6 --vary fh=8..9 --vary flush=5,6 --top 1"
    line += " --target 98..100 --target 97..98.4"
    tables = cli(f"{line} -f json").json
    assert [(t["target"], t["full house"], t["flush"], bool(t["variance"])) for t in tables] == [
        ("98%..100%", 9, 6, True),
        ("98%..100%", 8, 6, False),
        ("98%..100%", 9, 5, False),
        ("97%..98.4%", 8, 6, True),
        ("97%..98.4%", 8, 5, False),
    ]
    vary, targets = {"fh": "8..9", "flush": [5, 6]}, [(0.98, 1), "97%..98.4%"]
    assert vpa.sweep("job-9-6", vary=vary, targets=targets, top=1).records() == [
        {key: value for key, value in table.items() if value is not None} for table in tables
    ]
    assert re.search(r"(?s)Target 98%..100%.*99.5439.*Target 97%..98.4%.*98.392", cli(line).out)


@pytest.mark.parametrize(
    "keywords",
    [
        {"target": ["95%..96%", "97%..98%"]},
        {"target": [(0.95, 0.96), (0.97, 0.98)]},
        {"target": [0.95, 0.96, 0.97]},
        {"target": 0.95, "targets": [0.97]},
        {"targets": "95%"},
        {"targets": []},
    ],
)
def test_several_targets_are_never_mistaken_for_one(keywords):
    with pytest.raises(vpa.VpaError, match="targets="):
        vpa.sweep("job-9-6", vary={"fh": 8}, **keywords)


def test_tied_rows_are_the_diagonal_of_the_untied_sweep(cli):
    line = "sweep job-9-6 --vary royal=500,800 --target 0..200 --top 0 -f csv"
    tied = cli(f"{line} --vary 'fh = flush = 5..7'").out.splitlines()
    head, *untied = cli(f"{line} --vary fh=5..7 --vary flush=5..7").out.splitlines()
    assert tied == [head, *(row for row in untied if row.split(",")[1] == row.split(",")[2])]
    assert len(tied) == 7


@pytest.mark.parametrize(
    "options",
    [
        "job-9-6 --vary fh=flush=6,7 --target 96..97 --target 90..110",
        "job-9-6 --vary fh=8 --coins 1",
        "job-9-6 --vary royal=900.5 --coins 7",
        "job-9-6 --vary fh=8 --meter royal=1234.56 --denom 0.25",
        "jw-20-7-5 --vary 'four 7s=0,47.8' --variance 1..",
    ],
)
def test_saved_tables_load_back_to_the_same_return(cli, tmp_path, options):
    done = cli(f"sweep {options} --save 'new/a, \"b\"' -f csv")
    rows = list(csv.DictReader(io.StringIO(done.out)))
    assert {tmp_path / row["file"] for row in rows} == set(tmp_path.rglob("*.toml")) != set()
    for row in rows:
        assert vpa.rtp(row["file"]).rtp == pytest.approx(float(row["rtp"]), rel=1e-12)


def test_saving_never_replaces_a_file(tmp_path):
    def save():
        return vpa.sweep("job-9-6", vary={"fh": "8..9"}, save=tmp_path)

    edited, kept = (Path(table.file) for table in save())
    edited.write_text("my own work")
    for again in (save(), save()):
        assert edited.read_text() == "my own work"
        assert set(tmp_path.iterdir()) == {edited, kept, Path(again[0].file)}
        assert round(100 * vpa.rtp(again[0].file).rtp, 4) == 98.3927
        assert again.notes[0].startswith(f"{edited} holds something else")


def test_long_names_of_saved_tables_stay_apart(tmp_path):
    rows = tuple(f"four {rank}s" for rank in range(2, 11))
    vary = {rows: 25.0001, "royal": [800, 900]}
    assert len({table.file for table in vpa.sweep("job-9-6", vary=vary, save=tmp_path)}) == 2
    assert max(len(path.name) for path in tmp_path.iterdir()) < 140


def test_a_file_in_the_way_of_the_folder_is_refused_before_the_work(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(vpa.VpaError, match="not a folder"):
        vpa.sweep("job-9-6", vary={"fh": 8}, save=tmp_path / "notes/new", progress=pytest.fail)
