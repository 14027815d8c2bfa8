"""Whatever a release gave, this version gives too. It may add keys, options and last columns.

The `release-*.jsonl` files and `saved/` were made by the releases themselves: never edit them.
A figure that a release got wrong is named in CORRECTED, with the reason.
"""

import json

import pytest

import vpanalyzer as vpa
from tests.contract import cases, observing

PINS = [
    json.loads(line)
    for file in sorted(observing.HERE.glob("release-*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]
COMMANDS = {observing.case_name(line): line for line in (*cases.COMMANDS, *cases.GROWING_COMMANDS)}
# Words for people, which may improve.
WORDING = {"notes", "meaning", "text", "play", "instead_of"}
# A chart's examples may improve too, and an audit may gain tests.
SHUFFLE_TESTS = {"tests", "p_value", "detectable_bias", "worst", "what", "expected", "observed"}
FREE_IN = {
    "strategy": {"hand", "hold"},
    "audit shuffle": SHUFFLE_TESTS,
    "audit_shuffle": SHUFFLE_TESTS,
    "audit evaluator": {"hands", "mismatches", "count", "examples"},
}
# The release's play-outs of Poker Squares scored a royal flush as a straight flush.
CORRECTED = dict.fromkeys(
    ("squares advise", "squares simulate", "squares_advise", "squares_simulate"),
    frozenset({"row", "column", "score", "behind", "behind_error", "scores", "mean", "std_error"}),
)
# It took a simulation's errors from the sample, whose variance is too small until royals have come.
CORRECTED["simulate"] = frozenset({"std_error", "interval", "mean_error"})


def pinned(kind):
    return [
        pytest.param(pin["case"], pin["seen"], id=pin["case"][:70])
        for pin in PINS
        if pin["kind"] == kind
    ]


def differences(then, now, free, path=""):
    """Where `now` breaks a program that expects `then`. The keys in `free` need only be there."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key not in now:
                yield f"{path}/{key} is gone"
            elif key == "columns":
                yield from differences(value, now[key][: len(value)], free, f"{path}/{key}")
            elif key not in free:
                yield from differences(value, now[key], free, f"{path}/{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, free, f"{path}/{place}")
    elif isinstance(then, float):
        if now != pytest.approx(then, rel=1e-8, abs=1e-9):
            yield f"{path} was {then}, and is {now}"
    elif path == "/csv/first/stake":  # Excel garbled the release's ×
        yield from differences(then.replace("×", "x"), now, free)
    elif then != now:
        yield f"{path} was {then!r}, and is {now!r}"


def shape(value):
    """Keys and types alone. A list has the shape of its first item."""
    if isinstance(value, dict) and "start" in value:
        return shape(value["start"])
    if isinstance(value, dict):
        return {key: item if key == "columns" else shape(item) for key, item in value.items()}
    return [shape(item) for item in value[:1]] if isinstance(value, list) else type(value).__name__


def free_keys(case):
    free = FREE_IN | CORRECTED
    return WORDING.union(*(keys for start, keys in free.items() if case.startswith(start)))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    observing.set_up(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("case", "names"), pinned("names"))
def test_public_names(case, names):
    assert set(names) <= set(vpa.__all__)
    assert issubclass(vpa.VpaError, ValueError)


@pytest.mark.parametrize(("name", "then"), pinned("signatures"))
def test_signatures(name, then):
    now = observing.signatures()[name]
    assert list(differences(then, now, set())) == []
    assert [keyword for keyword in now if keyword not in then and now[keyword]["required"]] == []


@pytest.mark.parametrize(("command", "then"), pinned("flags"))
def test_flags(command, then):
    now = observing.flags()[command]
    assert list(differences(then, now, set())) == []
    assert [flag for flag in now if flag not in then and now[flag]["required"]] == []


@pytest.mark.parametrize(("case", "then"), pinned("commands"))
def test_commands(case, then):
    now = observing.command(COMMANDS[case])
    if case in cases.GROWING_COMMANDS:
        assert (
            list(differences(shape(then), shape(now), {"worst_hand", "worst_hold", "better_hold"}))
            == []
        )
    else:
        assert list(differences(then, now, free_keys(case))) == []


@pytest.mark.parametrize(("line", "then"), pinned("written"))
def test_written_files(line, then):
    assert list(differences(then, observing.written(line), set())) == []


@pytest.mark.parametrize(("name", "then"), pinned("calls"))
def test_python_results(name, then):
    assert list(differences(then, observing.call(name), free_keys(name))) == []


def test_released_ids_keep_their_meaning():
    for line in (observing.HERE / "saved" / "released-ids.txt").read_text().splitlines():
        id, dash_string = line.split(" ", 1)
        assert vpa.load(id) == vpa.load(dash_string)


@pytest.mark.parametrize(
    "now",
    [
        {"columns": ["b", "a"], "rtp": 0.5, "rows": [1]},
        {"columns": ["a"], "rtp": 0.500001, "rows": [1]},
        {"columns": ["a"], "rtp": 0.5, "rows": [1, 2]},
        {"columns": ["a"], "rows": [1]},
    ],
)
def test_the_comparison_sees_a_break(now):
    then = {"columns": ["a"], "rtp": 0.5, "rows": [1]}
    assert len(list(differences(then, now, set()))) == 1
