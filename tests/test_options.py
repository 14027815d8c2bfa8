"""Every command with every pair of options: refused by name, or else true to the laws.

`python -m tests.test_options` rewrites the table in docs/options.md.
"""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from itertools import combinations
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from tests.common import ROOT
from vpanalyzer.cli.main import main, vpa

# Small top pays make simulations sharp and distributions quick.
GAME = str(ROOT / "tests" / "small-pays.toml")
CHART = str(ROOT / "examples" / "jacks-16-lines.txt")
PAGE, MARK = ROOT / "docs" / "options.md", "<!-- The rest is made by tests/test_options.py. -->\n"
FOLDER = TemporaryDirectory()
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
    "progressive": "progressive GAME",
    "strategy": "strategy GAME --check CHART",
    "compare": "compare GAME",
    "train": "train GAME --hands 0",
    "sweep": "sweep GAME --vary straight=4",
    "report": "report GAME --dir FOLDER",
    "show": "show GAME",
    "affinity": "affinity GAME",
}
# What these print is checked in their own tests. Here they need only take or refuse an option.
UNPRICED = ("train", "report")
PAIRS = [frozenset(pair) for pair in combinations(OPTIONS, 2)]


class Answer(NamedTuple):
    result: object  # None if refused
    said: str


def takes(command, option):
    return any(option in each.opts for each in vpa.get_command(None, command).params)


@cache
def run(command, options):
    flags = {flag: value for option in options for flag, value in OPTIONS[option].items()}
    if command in ("ev", "strategy") and "--feature" in flags:
        flags["--strike-level"] = "2"
    if command == "progressive":
        flags["--row"] = "full house"
    words = {"GAME": GAME, "CHART": CHART, "FOLDER": FOLDER.name}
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


@pytest.mark.parametrize("options", PAIRS, ids=name)
def test_no_option_is_ignored(options):
    for command in COMMANDS:
        needed = {flag for option in options for flag in OPTIONS[option]}
        if command in UNPRICED and all(takes(command, flag) for flag in needed):
            continue
        answer = run(command, options)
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
    rtp, simulate, risk, progressive, strategy, compare = (
        run(command, options).result
        for command in ("rtp", "simulate", "risk", "progressive", "strategy", "compare")
    )
    assert len({result is None for result in (rtp, simulate, risk)}) == 1
    assert (progressive is None) == (rtp is None or "--coins" in options)
    if rtp is None:
        return
    net = pytest.approx(rtp["rtp"], abs=1e-9)
    cashback = 0.01 if "--cashback" in options else 0
    assert rtp["rtp"] <= rtp.get("gross_rtp", rtp["rtp"]) + cashback + 1e-12
    if "deal_variance" in rtp:
        assert rtp["deal_variance"] + rtp["draw_variance"] == pytest.approx(rtp["variance"])

    assert simulate["expected_rtp"] == net
    assert abs(simulate["rtp"] - rtp["rtp"]) < 4 * simulate["std_error"]
    assert simulate["sample_std_error"] ** 2 * 1e5 == pytest.approx(rtp["variance"], rel=0.25)
    assert (risk["rtp"], risk["std_dev"]) == (net, pytest.approx(rtp["std_dev"]))
    assert risk.get("handpay_probability") == rtp.get("handpay_probability")
    if "handpay_probability" in rtp:
        expected = 1e5 * rtp["handpay_probability"]
        assert abs(simulate["hand_pays"] - expected) < 4 * expected**0.5

    if progressive:
        assert progressive["steps"][0]["rtp"] == net
        even = min(progressive["steps"], key=lambda step: abs(step["rtp"] - 1))
        assert even["meter"] == pytest.approx(progressive["break_even_money"])
        assert even["rtp"] == pytest.approx(1, abs=1e-4 if "break_even_error" in progressive else 0)
    assert strategy is None or strategy["optimal_rtp"] == net
    assert compare is None or compare[0]["rtp"] == net
    assert run("rebate", options).result["rtp"] == net


def test_variance_parts_add_up_on_one_taxed_line(cli):
    result = cli("rtp job-9-6 --lines 1 --handpay 2000 --tax 24 -f json").json
    assert result["deal_variance"] + result["draw_variance"] == pytest.approx(result["variance"])
    assert result["variance"] == cli("rtp job-9-6 --handpay 2000 --tax 24 -f json").json["variance"]


def table():
    lines = ["| | " + " | ".join(f"`{option}`" for option in OPTIONS) + " |"]
    lines.append("|---" * (len(OPTIONS) + 1) + "|")
    for command in COMMANDS:
        cells = ("yes" if takes(command, option) else "" for option in OPTIONS)
        lines.append(f"| `{command}` | " + " | ".join(cells) + " |")
    lines += ["", "These pairs are refused. All others work together.", ""]
    lines += ["| Options | Commands |", "|---|---|"]
    for pair in combinations(OPTIONS, 2):
        refusing = [
            f"`{command}`"
            for command in COMMANDS
            if command not in (*UNPRICED, "show") and all(takes(command, option) for option in pair)
            if run(command, frozenset(pair)).result is None
            if not (command == "progressive" and "--coins" in pair)  # refused alone too
        ]
        if refusing:
            tried = "`{}` with `{}`".format(*pair).replace("--feature", "--feature multi-strike")
            lines.append(f"| {tried} | {', '.join(refusing)} |")
    return "\n" + "\n".join(lines) + "\n"


def test_the_table_in_the_manual_is_true():
    assert PAGE.read_text(encoding="utf-8").partition(MARK)[2] == table()


if __name__ == "__main__":
    PAGE.write_text(PAGE.read_text("utf-8").partition(MARK)[0] + MARK + table(), "utf-8")
