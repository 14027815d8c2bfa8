"""Every name that a release's manual shows still works. names/ was recorded by the releases."""

import json
from collections.abc import Iterable, Mapping
from contextlib import chdir
from inspect import signature
from itertools import islice
from pathlib import Path

import pytest

import vpanalyzer as vpa
from tests.common import ROOT
from tests.contract import uses
from tests.contract.meanings import printed

# CHANGELOG.md must say what to write in their place.
WITHDRAWN = {"multi_strike", "--multi-strike"}


def released(kind):
    files = sorted((Path(__file__).parent / "names").glob(f"*/{kind}.json"))
    assert files, kind
    return [entry for file in files for entry in json.loads(file.read_text("utf-8")).items()]


def each_released(kind):
    return [pytest.param(name, then, id=name[:60]) for name, then in released(kind)]


def call_as_released(name, then, given):
    """Give every argument that the release had. Those that had places must have kept them."""
    defaults = {
        keyword: (lambda share: None) if value == "a function" else value
        for keyword, value in then["defaults"].items()
        if keyword not in WITHDRAWN
    }
    keywords = defaults | given
    function = getattr(vpa, name)
    assert list(signature(function).bind_partial(*then["by place"]).arguments) == then["by place"]
    return function(**keywords)


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("names")):
        uses.write_inputs()
        yield


def objects_in(value, members):
    """The result and what its members lead to, through the first item of each collection."""
    if type(value).__name__ not in members and not isinstance(value, list | tuple):
        return
    yield value
    inside = [getattr(value, name, None) for name in members.get(type(value).__name__, ())]
    if isinstance(value, Iterable) and not isinstance(value, Mapping):
        inside.extend(islice(value, 1))
    for each in inside:
        yield from objects_in(each, members)


def test_functions_take_their_arguments_and_results_have_their_members():
    results = []
    for name, then in released("functions"):
        calls = [given for function, given in uses.CALLS if function == name]
        assert calls, name
        results += [call_as_released(name, then, given) for given in calls]
    with pytest.raises(ValueError, match="nothing") as error:
        vpa.load("nothing")
    members = dict(released("classes"))
    objects = [error.value, *(each for result in results for each in objects_in(result, members))]
    for name, then in released("classes"):
        instances = [each for each in objects if isinstance(each, getattr(vpa, name))]
        assert instances, name
        for each in instances:
            assert [member for member in then if not hasattr(each, member)] == [], name


def test_methods_take_their_keywords():
    game = vpa.load(game="job-9-6").with_coins(coins=5).with_pays(pays={"flush": 5})
    game = game.with_meters(meters={"royal": 2000}, denom="25c")
    assert (game.pays["flush"], game.pays["royal flush"]) == (5, 1600)
    assert vpa.rtp(game="job-9-6").records()[0]["row"] == "royal flush"
    plays = vpa.ev_many(hands=[uses.HAND])
    assert [record["hold"] for record in plays.records()] == ["Ah Qh Th"]
    plays.close()


@pytest.mark.parametrize(("command", "flags"), each_released("flags"))
def test_commands_take_their_flags(command, flags):
    # The whole line is parsed before the help is shown, and nothing else is run.
    for flag in set(flags) - WITHDRAWN:
        assert f"vpa {command}" in printed(*command.split(), "--help", flag)


@pytest.mark.parametrize(("line", "then"), each_released("outputs"))
def test_outputs_have_their_keys_and_columns(line, then):
    now = uses.names_given_by(line)
    assert [(kind, name) for kind in then for name in then[kind] if name not in now[kind]] == []


def test_catalog_ids_have_their_pays():
    assert [(id, uses.rules_of(id)) for id, _ in released("catalog")] == released("catalog")


@pytest.mark.parametrize("name", sorted(WITHDRAWN))
def test_the_changelog_has_each_withdrawn_name(name):
    assert f"`{name}" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
