"""Audits of evaluators, with the example programs."""

import runpy
import shlex
import shutil
import sys
import time
from contextlib import suppress
from fractions import Fraction
from math import comb

import psutil
import pytest

import vpanalyzer as vpa
from tests.common import CARDS, JACKS, ROOT

EXAMPLES = ROOT / "examples"
AUDIT = "audit evaluator job-9-6 --seed 1"


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def once_a_shape(evaluate):
    """A quicker evaluator, for one that looks only at the ranks and for a flush."""
    # Ranks add up in base 5 without a carry.
    worth = {card: 5 ** (place // 4) for place, card in enumerate(CARDS)}
    known = {}

    def answer(hand):
        a, b, c, d, e = hand
        ranks = worth[a] + worth[b] + worth[c] + worth[d] + worth[e]
        key = -ranks if a[1] == b[1] == c[1] == d[1] == e[1] else ranks
        if key not in known:
            known[key] = evaluate(hand)
        return known[key]

    return answer


def test_the_chapters_four_hands():
    # tests/test_docs.py runs this audit, and holds it to what the manual shows.
    manual = (ROOT / "docs" / "makers.md").read_text(encoding="utf-8")
    _, shown = manual.split('$ vpa audit evaluator chapter-9-5 --run "python examples/faulty_royal')
    shown = " ".join(shown.partition("```")[0].split())
    assert "Hands 2,598,960," in shown
    assert "Mismatches 4 " in shown
    # The returns as coded, here and below, are from a separate solver.
    assert "Return as coded 97.550791%" in shown
    examples = shown.split(" straight flush (50) royal flush (250) 4 ")[1].split(", ")
    assert {"".join(sorted(hand[::3])) for hand in examples} == {"9JKQT"}
    assert "..." not in shown


def test_the_raphael_fault_in_a_python_function(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    faulty = runpy.run_path(str(EXAMPLES / "faulty_straights.py"))["faulty"]
    result = vpa.audit_evaluator("raphael-9-6", once_a_shape(faulty), seed=1)
    assert round(100 * result.rtp_as_coded, 6) == 96.234619
    assert result.pay_multiple is None
    # Five runs hold a ten, each in 4^5 - 4 ways; four of them, the royal aside, in one suit.
    assert [(g.expected, g.count) for g in result.groups] == [
        ("straight", 5100),
        ("straight flush", 16),
    ]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_correct_browser_game_passes(cli):
    run = shlex.join(
        ["node", str(EXAMPLES / "node_adapter.js"), str(EXAMPLES / "browser_game.js"), "payFor"]
    )
    result = cli(f"{AUDIT} -f json --run", run).json
    assert (result["mismatches"], result["rtp_as_coded"]) == (0, result["rtp"])


# Reads every hand before it answers any; a flush pays argv[1], and jokers take any suit.
FLUSHES = """
import sys
suits = sys.stdin.read()[1::3]
hands = (set(suits[at : at + 5]) - {"k"} for at in range(0, len(suits), 5))
print("\\r\\n".join([sys.argv[1] if len(hand) == 1 else "0" for hand in hands]), end="\\n\\n")
"""


def test_a_buffering_program_with_another_paytable(cli, tmp_path):
    (tmp_path / "game.toml").write_text("jokers = 2\n[pays]\nflush = 6")
    done = cli("audit evaluator game.toml --run", python("-c", FLUSHES, 5.5))
    assert (done.status, '--pay "flush=5.5"' in done.out) == (1, True)
    assert "3,162,510" in done.out
    assert f"{4 * (1287 + 2 * 715 + 286):,}" in done.out
    same = vpa.rtp({"jokers": 2, "pays": {"flush": 5.5}}).rtp
    assert f"as coded  {100 * same:.6f}%" in done.out


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("input(); 1 / 0", ["crashed", "ZeroDivisionError"]),
        ("print(0)", ["stopped early", "after 1 of"]),
        ("print(0); print('banana')", ["answer 2", "banana"]),
        ("print(-1)", ["answer 1", "-1"]),
        ("while True: print('0\\n' * 999, end='')", ["more lines"]),
        ("while True: print('0' * 999, end='')", ["end of line"]),
    ],
)
def test_a_misbehaving_program(cli, script, words):
    cli(f"{AUDIT} --run", python("-c", script)).refused(*words)


def test_a_stalled_program_is_ended_with_its_children(cli, tmp_path):
    script = "import subprocess, sys, time\n"
    script += "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])\n"
    script += "open('pid', 'w').write(str(child.pid)); time.sleep(60)"
    for timeout in (0.5, 3, 20):  # a busy machine may not have started the child in time
        cli(f"{AUDIT} --timeout {timeout} --run", python("-c", script)).refused("stalled")
        if (tmp_path / "pid").exists() and (tmp_path / "pid").read_text():
            break
    pid = int((tmp_path / "pid").read_text())
    deadline = time.monotonic() + 30  # well before the child would end by itself
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_no_shell_is_involved(cli, tmp_path):
    cli(f"{AUDIT} --run", python("-c", "pass") + " > made").refused("stopped early")
    cli(f"{AUDIT} --run no-such-program").refused("cannot start")
    assert not (tmp_path / "made").exists()


def answering(answers):
    """The correct evaluator, with its answers for some rows replaced and the rest as pays."""
    evaluate = runpy.run_path(str(EXAMPLES / "evaluator.py"))["evaluate"]
    given = {**JACKS, "nothing": 0, **answers}
    return once_a_shape(lambda hand: given[evaluate(hand)])


def test_pays_for_the_whole_bet_are_recognised_and_only_pays_that_would_pass_are_suggested():
    game = vpa.load("job-9-6").with_pays({"jacks or better": 0})
    pays = JACKS | {"full house": 1, "straight": 5, "four of a kind": 250}
    answers = {row: f"{5 * pay:,}" for row, pay in pays.items()}
    answers |= {"jacks or better": "nothing", "royal flush": "straight flush"}
    result = vpa.audit_evaluator(game, answering(answers), seed=1)
    assert [(group.expected, group.count, group.pay_option) for group in result.groups] == [
        ("straight", 10200, "straight=5"),
        ("full house", 3744, None),
        ("four of a kind", 624, "four of a kind=250"),
        ("royal flush", 4, None),
    ]
    assert result.pay_multiple == 5
    assert any("whole bet of 5 coins" in note for note in result.notes)


def test_a_royal_that_is_shorted_in_a_few_orders():
    royals = {frozenset(rank + suit for rank in "TJQKA") for suit in "cdhs"}

    def evaluate(hand):
        if hand[0][1] != hand[1][1] or frozenset(hand) not in royals:
            return 0
        return 50 if hand[0][0] + hand[4][0] == "TA" else 800

    result = vpa.audit_evaluator({"royal flush": 800}, evaluate, seed=1)
    (group,) = result.groups
    assert (result.hands, result.rare_hands, result.mismatches) == (2598960, 4, 4)
    assert (group.got_pay, group.count, group.order_matters) == (50, 4, True)
    assert group.pay_option is None
    assert {hand[0] + hand[-2] for hand in group.examples} == {"TA"}
    # The three middle cards have 6 orders, of the 120.
    mean_pay = (6 * 50 + 114 * 800) / 120
    assert result.rtp_as_coded == pytest.approx(result.rtp * mean_pay / 800)


def test_a_fault_in_one_suit():
    royal = {rank + "s" for rank in "TJQKA"}
    result = vpa.audit_evaluator(
        {"royal flush": 1}, lambda hand: int(hand[0] in royal and set(hand) == royal), seed=1
    )
    # Hold the spade royal's cards: with k of them dealt, 1 in C(47, 5 - k) draws fills it.
    assert result.mismatches == 3
    assert result.rtp_as_coded_exact == Fraction(sum(comb(5, k) for k in range(6)), comb(52, 5))


def test_a_script_without_its_interpreter(tmp_path):
    (tmp_path / "game.js").write_text("")
    with pytest.raises(vpa.VpaError, match="interpreter"):
        vpa.audit_evaluator("job-9-6", tmp_path / "game.js", seed=1)


@pytest.mark.parametrize("run", [None, [], b"python", object(), 2.5])
def test_what_is_neither_command_nor_function_is_refused(run):
    with pytest.raises(vpa.VpaError, match="run="):
        vpa.audit_evaluator("job-9-6", run, seed=1)
