"""What a Python caller can count on from every public function."""

import inspect
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

import pytest

import vpanalyzer as vpa
from tests.common import ROOT
from tests.contract.uses import PAYS_ONE

HAND = "Ah Qh Th 6c 4h"
GRID = "As Ks 7s . 2s/Ah . . 9h ./. Kd 7d 9d ./. . . . 2c/. Kc . . ."
GAME = {"game": "job-9-6"}
# Arguments with which each function works, quickly.
VALID = {
    "affinity": {},
    "auction_advise": {"offered": HAND, "chips": 200, "remaining": 42},
    "auction_simulate": {"games": 2},
    "audit_rounds": {**GAME, "log": [(HAND, "all", HAND, 0)]},
    "audit_shuffle": {"log": [HAND]},
    "compare": {"games": ["job-9-6"]},
    "deals": GAME,
    "ev": {"hand": HAND, "samples": 10},
    "ev_array": {"hands": [HAND]},
    "ev_many": {"hands": [HAND]},
    "games": {},
    "hold_table": {},
    "load": GAME,
    "log": {"file": ROOT / "examples" / "sessions.csv"},
    "progressive": GAME,
    "rank": {"hands": [HAND]},
    "rebate": {**GAME, "rate": 0.1, "bankroll": 20},
    "report": {"games": "job-9-6"},
    "risk": {**GAME, "hands": 5},
    "rtp": GAME,
    "show": GAME,
    "simulate": {**GAME, "hands": 10, "sessions": 1},
    "squares_advise": {"grid": GRID, "card": "2h", "samples": 2},
    "squares_score": {"grid": GRID},
    "squares_simulate": {"games": 2, "samples": 2},
    "strategy": {**GAME, "check": "discard everything\n"},
    "sweep": {**GAME, "vary": {"flush": [6]}},
    "tournament": {**GAME, "hands": 1, "target": 5, "deal": HAND},
    "vectorized": {"function": len},
    "audit_evaluator": {**GAME, "run": [sys.executable, "-c", PAYS_ONE]},
}


def test_every_function_is_tried():
    assert set(VALID) == {name for name in vpa.__all__ if name.islower()}


def classes_in(value):
    if is_dataclass(value):
        yield type(value)
    if isinstance(value, vpa.Listing | tuple | list):
        for item in value[:2]:
            yield from classes_in(item)
    elif is_dataclass(value):
        for field in fields(value):
            if not field.name.startswith("_"):
                yield from classes_in(getattr(value, field.name))


def first_result(function, arguments):
    result = function(**arguments)
    return next(result) if isinstance(result, Iterator) else result


@pytest.mark.parametrize("name", VALID)
def test_a_valid_call_has_public_classes_and_a_wrong_type_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(vpa, name)
    # If the valid call were refused, every other call would be too, whatever its types.
    result = first_result(function, VALID[name])
    if not callable(result):
        assert {each.__name__ for each in classes_in(result)} <= set(vpa.__all__)
    for argument in inspect.signature(function).parameters:
        for wrong in (object(), [object()], b"5", 2j):
            with pytest.raises(vpa.VpaError) as error:
                first_result(function, {**VALID[name], argument: wrong})
                pytest.fail(f"{argument}={wrong!r} was accepted")
            assert not isinstance(error.value, TypeError), f"{argument} is no keyword"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: vpa.rtp("fpdw", tax=0.2), "handpay="),
        (lambda: vpa.rtp("nsud", feature="multi-strike"), "free_ride="),
        (lambda: vpa.rtp("fpdw", free_ride=[0, 0, 0]), "feature='multi-strike'"),
        (lambda: vpa.rtp("fpdw", dealt="no"), "dealt= is True or False"),
        (lambda: vpa.risk("fpdw", hands=5, hours=1), "hands= or hours="),
        (lambda: vpa.simulate("fpdw", bankroll=100), "add sessions="),
        (lambda: vpa.ev(HAND, seed=1), "samples="),
        (lambda: vpa.strategy("fpdw", level="basic", versus="nsud"), "level="),
    ],
)
def test_errors_name_keywords_and_not_flags(call, words):
    with pytest.raises(vpa.VpaError, match=words) as error:
        call()
    assert "--" not in str(error.value)


def test_a_type_checker_takes_1e6_and_knows_the_choices():
    program = (
        "import vpanalyzer as vpa\n"
        "result: vpa.SimulationResult = vpa.simulate('job-9-6', hands=1e6)\n"
        "vpa.strategy('job-9-6', level='expert')\n"
        "vpa.rtp('fpdw', cashback='1%', feature='multi-strike', free_ride=[0, 0, 0])\n"
        "vpa.rtp('fpdw', cashbak='1%')\n"
        "vpa.ev('AAKK5', cashback='1%')\n"
        "vpa.risk('fpdw', lines=[3])\n"
    )
    command = [sys.executable, "-m", "mypy", "--cache-dir", os.devnull, "-c", program]
    done = subprocess.run(
        # These arguments owe nothing to numpy's types, which take most of the time to read.
        [*command, "--config-file=", "--follow-imports=silent", "--no-site-packages"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    errors = [line for line in done.stdout.splitlines() if ": error:" in line]
    assert [line.split(":")[1] for line in errors] == ["3", "5", "6", "7"], done.stdout


def test_an_exact_answer_loads_no_random_numbers():
    code = "import sys, vpanalyzer as v; v.rtp('fpdw'); v.ev('AAKK5'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "numpy.random", "scipy"} & set(loaded) == {"numpy"}


def test_what_the_pages_ask_for_needs_no_scipy():
    code = """import sys, vpanalyzer as v
v.risk('job-9-6', bankroll=50, goal=50); v.rebate('job-9-6', rate=0.1, bankroll=50)
v.simulate('job-9-6', hands=100); print(*sys.modules)"""
    assert "scipy" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
