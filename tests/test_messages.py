"""Errors and notes are data, and each front end words them."""

import ast
import copy
import inspect
import json
import pickle
import re

import pytest

import vpanalyzer as vpa
from tests.common import ROOT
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

MAKE_MESSAGES = ("say", "term", "command", "hint", "choices", "joined")
FUNCTIONS = filter(inspect.isfunction, (getattr(vpa, name) for name in vpa.__all__))
KEYWORDS = {name for each in FUNCTIONS for name in inspect.signature(each).parameters}
ASSIGNED = r"(?<![\w{?&-])(\w+)="  # but not in a template's braces, nor in an address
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


def test_the_command_words_notes_in_json_as_it_does_on_the_screen(cli):
    typed = "risk job-9-6 --hands 10 --seed 1"
    assert "--seed was not used" in cli(typed).err
    assert "--seed was not used" in cli(f"{typed} -f json").json["notes"][0]
    assert "seed= was not used" in vpa.risk("job-9-6", hands=10, seed=1).notes[0]


def test_a_program_can_read_a_family_s_games_and_a_table_s_faulty_lines(tmp_path):
    with pytest.raises(VpaError) as family:
        vpa.load("jacks or better")
    assert {"job-9-6", "job-8-5"} <= set(family.value.choices)
    (file := tmp_path / "pays.txt").write_text("flush 6\nfull hose 9\nkumquat 4\n")
    with pytest.raises(VpaError) as table:
        vpa.load(file)
    assert [fault.line for fault in table.value.faults] == [2, 3]


def test_a_caveat_goes_on_the_printed_card(cli, tmp_path):
    feature = 'kind = "super-times-pay"\nunconfirmed = "a guess"\nchance = "1/15"\n'
    text = f'format = 2\n[pays]\nflush = 6\n[feature]\n{feature}[feature.chances]\n2 = "100%"\n'
    (tmp_path / "game.toml").write_text(text)
    cli("strategy game.toml --level simple -o card.html")
    assert "a guess" in (tmp_path / "card.html").read_text(encoding="utf-8")


def library_nodes():
    """Of every module but the commands', less docstrings, help and words for Python alone."""
    package = ROOT / "vpanalyzer"
    spared = {package / "errors.py", package / "web/offline/runtime.py"}  # its flags are pip's
    for file in set(package.rglob("*.py")) - {*package.glob("cli/*.py"), *spared}:
        nodes = list(ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
        statements = (node.value for node in nodes if isinstance(node, ast.Expr))
        docstrings = {node for node in statements if isinstance(node, ast.Constant)}
        helps = {text for node in nodes if called(node) == "Term" for text in node.args}
        own = (node for node in nodes if isinstance(node, ast.keyword) and node.arg == "python")
        left_out = docstrings | helps | {part for node in own for part in ast.walk(node)}
        yield from ((file.name, node) for node in nodes if node not in left_out)


def called(node):
    return getattr(node.func, "id", None) if isinstance(node, ast.Call) else None


def formats_its_error(handler):
    inside = (node for node in ast.walk(handler) if isinstance(node, ast.FormattedValue))
    is_ours = handler.name and "VpaError" in ast.unparse(handler.type)
    return is_ours and any(ast.unparse(node.value) == handler.name for node in inside)


def mistake_in(node):
    if isinstance(node, ast.Constant) and re.search(r"(?<![\w!-])--[a-z]|`vpa ", str(node.value)):
        return "spells a flag or a command by hand"
    if isinstance(node, ast.Constant) and KEYWORDS & set(re.findall(ASSIGNED, str(node.value))):
        return "spells a keyword by hand"
    if called(node) == "say" and not isinstance(node.args[0], ast.Constant):
        return "has a template that is no literal"
    if isinstance(node, ast.FormattedValue) and called(node.value) in MAKE_MESSAGES:
        return "loses a message's parts in an f-string"
    if isinstance(node, ast.ExceptHandler) and formats_its_error(node):
        return "loses an error's parts in an f-string"
    if called(node) == "print":
        return "prints"
    return None


def test_no_message_of_the_library_is_worded_for_one_front_end():
    found = [(name, node, mistake_in(node)) for name, node in library_nodes()]
    assert [f"{name}:{node.lineno} {mistake}" for name, node, mistake in found if mistake] == []
