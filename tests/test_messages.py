"""Errors and notes are data, and each front end words them."""

import copy
import json
import pickle

import pytest

from vpanalyzer.errors import (
    Faults,
    VpaError,
    choices,
    command,
    hint,
    in_shell,
    joined,
    located,
    say,
    term,
    worded,
)

NOTE = say("{:.1f} {coin_in=}, {}, {}", 2, term("pay", "flush=5"), command("squares score"))
NOTE += hint(shell=say(" or {all=}"))
IN_PYTHON = "2.0 coin_in=, pay='flush=5', squares_score()"
IN_SHELL = '2.0 --coin-in, --pay "flush=5", `vpa squares score` or --all'


def test_a_message_is_a_string_in_pythons_wording():
    assert json.loads(json.dumps(NOTE)) == NOTE == str(VpaError(NOTE)) == IN_PYTHON


@pytest.mark.parametrize("carry", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_can_still_be_worded(carry):
    error = carry(VpaError(NOTE, line=3))
    assert worded(carry(NOTE), in_shell) == IN_SHELL
    assert (worded(error, in_shell), error.line) == (f"line 3: {IN_SHELL}", 3)


def test_joining_keeps_the_parts():
    assert worded("(" + joined("; ", ["a", NOTE]) + ")", in_shell) == f"(a; {IN_SHELL})"


def test_a_users_braces_stay_text():
    assert worded(say("no {}", "{lines=} {}"), in_shell) == "no {lines=} {}"


def test_gathered_faults_keep_their_lines_terms_and_choices():
    with pytest.raises(VpaError) as caught, located("list.csv"), Faults() as faults:
        with faults.at(10):
            raise VpaError(say("drop {lines=}"))
        with Faults() as inner:
            with inner.at(9):
                raise VpaError("which?" + choices(["a", "b"], " a or b"), blame="game")
            raise VpaError("no rows")
    error = caught.value
    assert worded(error, in_shell).split("\n  ") == [
        "list.csv: several faults:",
        "line 9: which? a or b",
        "line 10: drop --lines",
        "no rows",
    ]
    assert error.places == ("list.csv",)
    assert [(fault.line, fault.terms, fault.choices) for fault in error.faults] == [
        (9, ("game",), ("a", "b")),
        (10, ("lines",), ()),
        (None, (), ()),
    ]
