"""Record what a release promises. Run this once, on the commit that is released.

First save a paytable, a chart and a history of each new format into saved/COMMIT. Then run
`python -m tests.contract.record COMMIT`.
"""

import inspect
import json
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import click

import vpanalyzer as vpa
from tests.contract import meanings, uses
from vpanalyzer.cli import main


def write(file, data):
    """A line for each entry. Mode "x" keeps an earlier record from being written over."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items())
    with file.open("x", encoding="utf-8") as out:
        out.write("{\n" + ",\n".join(lines) + "\n}\n")


def arguments(function):
    """Those that may be given by place, and each default that JSON can hold."""
    parameters = inspect.signature(function).parameters.values()
    return {
        "by place": [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD],
        "defaults": {
            each.name: "a function" if inspect.isfunction(each.default) else each.default
            for each in parameters
            if each.default is not each.empty
        },
    }


def members(cls):
    """Those that its docstrings list, and its properties that have a docstring."""
    docstrings = "\n".join(base.__doc__ or "" for base in cls.__mro__)
    listed = re.findall(r"(?m)^ +([a-z_]+): ", docstrings)
    properties = [name for name, it in vars(cls).items() if isinstance(it, property) and it.__doc__]
    return sorted({name for name in (*listed, *properties) if not name.startswith("_")})


def flags(command, path):
    for name, part in getattr(command, "commands", {}).items():
        yield from flags(part, f"{path} {name}")
    options = [each for each in command.params if isinstance(each, click.Option)]
    yield path, [flag + "=1" * (not each.is_flag) for each in options for flag in each.opts]


def record_names(folder):
    public = {name: getattr(vpa, name) for name in vpa.__all__}
    commands = {name: main.vpa.get_command(None, name) for name in main.COMMANDS}
    folder.mkdir()
    write(folder / "functions.json", {n: arguments(f) for n, f in public.items() if n.islower()})
    write(folder / "classes.json", {n: members(c) for n, c in public.items() if n[0].isupper()})
    write(folder / "flags.json", dict(each for n, c in commands.items() for each in flags(c, n)))
    write(folder / "catalog.json", {each.id: uses.rules_of(each.id) for each in vpa.games()})
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        uses.write_inputs()
        lines = (*uses.COMMANDS, *uses.WRITERS)
        write(folder / "outputs.json", {line: uses.names_given_by(line) for line in lines})


def record_meanings(folder):
    files = sorted(file for file in folder.iterdir() if file.suffix in meanings.READERS)
    write(folder / "meanings.json", {file.name: meanings.meaning(file) for file in files})


if __name__ == "__main__":
    record_meanings(meanings.SAVED / sys.argv[1])
    record_names(Path(__file__).parent / "names" / sys.argv[1])
