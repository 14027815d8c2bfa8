"""Every command with every pair of options: refused by name, or else true to the laws."""

import csv
import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from tests.common import ROOT
from vpanalyzer.cli.main import main, vpa

# Small top pays make simulations sharp and distributions quick.
GAME = str(ROOT / "tests" / "small-pays.toml")
CHART = str(ROOT / "examples" / "jacks-16-lines.txt")
FOLDER = TemporaryDirectory()
PLAN = Path(FOLDER.name, "plan.csv")
PLAN.write_text("hands\n20\n")
# Each option, with any that it needs.
OPTIONS = {
    "--lines": {"--lines": "3"},
    "--feature": {"--feature": "multi-strike", "--free-ride": "8,7,6"},
    "--strategy": {"--strategy": CHART},
    "--cashback": {"--cashback": "1"},
    "--handpay": {"--handpay": "70"},
    "--tax": {"--tax": "20", "--handpay": "70"},
    "--tip": {"--tip": "10", "--handpay": "70"},
    "--denom": {"--denom": "2"},
    "--meter": {"--meter": "royal=800", "--denom": "2"},
    "--coins": {"--coins": "3"},
    "--pay": {"--pay": "flush=5"},
}
COMMANDS = {
    "ev": "ev Ah Qh Th Jc Js -g GAME",
    "rtp": "rtp GAME",
    "simulate": "simulate GAME --hands 1e5 --seed 1 --jobs 1",
    "risk": "risk GAME --hands 20 --bankroll 200",
    "rebate": "rebate GAME --rate 50 --bankroll 200 --hands 20",
    "log": "log PLAN --game GAME",
    "progressive": "progressive GAME",
    "strategy": "strategy GAME --check CHART",
    "compare": "compare GAME",
    "train": "train GAME --hands 1 --no-history",
    "sweep": "sweep GAME --vary straight=4",
    "report": "report GAME --dir FOLDER",
    "show": "show GAME",
    "affinity": "affinity GAME",
    "tournament": "tournament GAME --hands 1 --target 30 --deal AhQhThJcJs",
}
# These print no figures as JSON. They need only refuse the right pairs, and have their own test.
UNPRICED = ("train", "report")
PAIRS = [frozenset(pair) for pair in combinations(OPTIONS, 2)]
# These solve or play a game many times over, so they take the pairs several at a time. Each figure
# that they give is held to that of `rtp`, which takes every pair by itself.
SLOW = ("simulate", "progressive", "strategy")
BUNDLES = [
    frozenset(f"--{name}" for name in names.split())
    for names in (
        "cashback meter denom pay lines",
        "cashback meter denom pay feature",
        "cashback meter denom pay handpay tax tip",
        "strategy handpay denom meter cashback",
        "strategy handpay tax tip pay lines",
        "strategy handpay tax tip feature",
        "coins cashback meter denom pay handpay tax tip lines strategy",
        "coins handpay feature",
    )
]


class Answer(NamedTuple):
    result: object  # None if refused
    said: str


def takes(command, option):
    return any(option in each.opts for each in vpa.get_command(None, command).params)


def run(command, options):
    return answer_to(command, frozenset(needed_by(options)))


@cache
def answer_to(command, needed):
    values = {flag: value for each in OPTIONS.values() for flag, value in each.items()}
    flags = {flag: values[flag] for flag in needed}
    if command in ("ev", "strategy") and "--feature" in flags:
        flags["--strike-level"] = "2"
    if command == "progressive":
        flags["--row"] = "full house"
    words = {"GAME": GAME, "CHART": CHART, "FOLDER": FOLDER.name, "PLAN": str(PLAN)}
    line = [words.get(word, word) for word in shlex.split(COMMANDS[command])]
    line += [f"{flag}={value}" for flag, value in flags.items()]
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(line if command == "train" else [*line, "-f", "json"])
    assert status in (0, 2)
    return Answer(None if status else json.loads(out.getvalue()), err.getvalue())


def figures(value):
    """The numbers in a result, without its words."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in figures(item)]
    return [value] if isinstance(value, int | float) else []


def name(options):
    return " ".join(sorted(options))


def needed_by(options):
    return {flag for option in options for flag in OPTIONS[option]}


def is_refused(command, options):
    """As docs/options.md says."""
    needed = needed_by(options)
    return (
        not all(takes(command, flag) for flag in needed)
        or {"--lines", "--feature"} <= needed
        or (command == "show" and "--lines" in needed)
        or (command == "progressive" and "--coins" in needed)
        or (command == "tournament" and bool({"--lines", "--feature"} & needed))
        or (command == "tournament" and "--meter" in needed and "--coins" not in needed)
        or (command == "ev" and "--handpay" in needed and bool({"--lines", "--feature"} & needed))
    )


@pytest.mark.parametrize("options", PAIRS, ids=name)
def test_no_option_is_ignored(options):
    needed = needed_by(options)
    for command in COMMANDS:
        if command in (*UNPRICED, *SLOW) and not is_refused(command, options):
            continue
        answer = run(command, options)
        assert (answer.result is None) == is_refused(command, options), (command, answer.said)
        if answer.result is None:
            assert any(flag in answer.said for flag in needed), (command, answer.said)
            continue
        for option in options:
            without = run(command, options - {option}).result
            is_implied = any(option in OPTIONS[other] for other in options - {option})
            is_explained = option in answer.said or (
                option == "--denom" and "× 2 ×" in str(answer.result)
            )
            is_explained |= option == "--meter" and "only on the largest bet" in answer.said
            is_explained |= (
                command == "show" and option == "--feature" and "feature" in answer.result
            )
            has_effect = figures(answer.result) != figures(without)
            assert has_effect or is_implied or is_explained, (command, option)


@pytest.mark.parametrize("options", PAIRS, ids=name)
def test_the_commands_agree(options):
    rtp, risk, rebate, compare = (
        run(command, options).result for command in ("rtp", "risk", "rebate", "compare")
    )
    if is_refused("rtp", options):
        return
    net = pytest.approx(rtp["rtp"], abs=1e-9)
    cashback = 0.01 if "--cashback" in options else 0
    assert rtp["rtp"] <= rtp.get("gross_rtp", rtp["rtp"]) + cashback + 1e-12
    if "deal_variance" in rtp:
        assert rtp["deal_variance"] + rtp["draw_variance"] == pytest.approx(rtp["variance"])
    assert (risk["rtp"], risk["std_dev"]) == (net, pytest.approx(rtp["std_dev"]))
    assert risk.get("handpay_probability") == rtp.get("handpay_probability")
    assert (rebate["rtp"], compare[0]["rtp"]) == (net, net)
    plan = run("log", options).result["plan"]
    assert plan["coin_in"] == risk["coin_in"]
    assert plan["expected_net"] == pytest.approx(20 * risk["bet"] * risk["edge"], abs=0.01)


def test_the_bundles_hold_every_pair():
    for pair in PAIRS:
        assert is_refused("rtp", pair) or any(pair <= bundle for bundle in BUNDLES), pair


@pytest.mark.parametrize("options", BUNDLES, ids=name)
def test_real_cards_agree(options):
    rtp, simulate = run("rtp", options).result, run("simulate", options).result
    assert simulate["stake"] == rtp.get("stake", simulate["stake"])
    assert simulate["expected_rtp"] == pytest.approx(rtp["rtp"], abs=1e-9)
    assert abs(simulate["rtp"] - rtp["rtp"]) < 4 * simulate["std_error"]
    assert simulate["sample_std_error"] ** 2 * 1e5 == pytest.approx(rtp["variance"], rel=0.25)
    if "handpay_probability" in rtp:
        expected = 1e5 * rtp["handpay_probability"]
        assert abs(simulate["hand_pays"] - expected) < 4 * expected**0.5


@pytest.mark.parametrize("options", [each for each in BUNDLES if "--coins" not in each], ids=name)
def test_a_progressive_agrees(options):
    rtp, progressive = run("rtp", options).result, run("progressive", options).result
    assert progressive["stake"] == rtp.get("stake", progressive["stake"])
    assert progressive["steps"][0]["rtp"] == pytest.approx(rtp["rtp"], abs=1e-9)
    assert progressive.get("handpay_probability") == rtp.get("handpay_probability")
    even = min(progressive["steps"], key=lambda step: abs(step["rtp"] - 1))
    assert even["meter"] == pytest.approx(progressive["break_even_money"])
    assert even["rtp"] == pytest.approx(1, abs=1e-4 if "break_even_error" in progressive else 0)


@pytest.mark.parametrize("options", [each - {"--strategy"} for each in BUNDLES], ids=name)
def test_a_chart_agrees(options):
    rtp, strategy = run("rtp", options).result, run("strategy", options).result
    assert strategy.get("stake") == rtp.get("stake") or "--feature" in options
    assert strategy["optimal_rtp"] == pytest.approx(rtp["rtp"], abs=1e-9)


@pytest.mark.parametrize("options", ["--coins --pay", "--meter", "--feature", "--lines --meter"])
def test_a_report_and_a_lesson_agree(cli, tmp_path, options):
    rtp = run("rtp", options.split()).result
    flags = [f"{flag}={value}" for each in options.split() for flag, value in OPTIONS[each].items()]
    cli("report", GAME, *flags)
    (row,) = csv.DictReader(io.StringIO((tmp_path / "reports/summary.csv").read_text("utf-8")))
    assert (float(row["rtp"]), float(row["variance"])) == (rtp["rtp"], rtp["variance"])
    lesson = cli("train --hands 1 --no-history --strategy", CHART, GAME, *flags, stdin="all\n")
    assert f"optimal play returns {rtp['rtp']:.2%}" in lesson.out


def test_variance_parts_add_up_on_one_taxed_line(cli):
    result = cli("rtp job-9-6 --lines 1 --handpay 2000 --tax 24 -f json").json
    assert result["deal_variance"] + result["draw_variance"] == pytest.approx(result["variance"])
    assert result["variance"] == cli("rtp job-9-6 --handpay 2000 --tax 24 -f json").json["variance"]
