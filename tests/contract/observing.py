"""What a program can see of vpa, as JSON's own types."""

import csv
import inspect
import io
import json
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import fields, is_dataclass
from fractions import Fraction
from pathlib import Path

import click

import vpanalyzer as vpa
from tests.contract import cases
from vpanalyzer.cli import main

HERE = Path(__file__).parent
LONGEST_WHOLE_LIST = 14
PAYTABLE_FIELDS = ("id", "name", "pays", "wild", "jokers", "coins", "max_coins", "notes")
PAYTABLE_METHODS = ("with_coins", "with_pays", "with_meters")


def set_up(folder):
    shutil.copytree(HERE / "saved", folder / "saved")
    for name, text in cases.INPUTS.items():
        (folder / name).write_text(text)


def case_name(line):
    """A command without the path of this Python."""
    return line.replace(sys.executable, "python")


def plain(value):
    """A result as JSON's types. A long list keeps only its length and its start."""
    if isinstance(value, vpa.Paytable):
        return {name: plain(getattr(value, name)) for name in PAYTABLE_FIELDS}
    if isinstance(value, Fraction):
        return f"Fraction({value})"
    if is_dataclass(value) and not isinstance(value, Sequence):
        names = [field.name for field in fields(value) if not field.name.startswith("_")]
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str):
        if len(value) > LONGEST_WHOLE_LIST:
            return {"length": len(value), "start": plain(value[:3])}
        return [plain(item) for item in value]
    return value


def _printed(line):
    out = io.StringIO()
    with redirect_stdout(out), redirect_stderr(io.StringIO()):
        status = main.main(shlex.split(line))
    return status, out.getvalue()


def _cell(text):
    try:
        return json.loads(text)
    except ValueError:
        return text


def _table(text):
    reader = csv.DictReader(io.StringIO(text))
    rows = list(reader)
    first = {column: _cell(cell) for column, cell in rows[0].items()}
    return {"columns": reader.fieldnames, "count": len(rows), "first": first}


def command(line):
    status, text = _printed(f"{line} -f json")
    table = _table(_printed(f"{line} -f csv")[1])
    return {"status": status, "json": plain(json.loads(text)), "csv": table}


def written(line):
    status, _ = _printed(line)
    files = {name: _table(Path(name).read_text(encoding="utf-8")) for name in cases.WRITTEN[line]}
    return {"status": status, **files}


def call(name):
    result = cases.CALLS[name]()
    seen = {"result": plain(result)}
    if hasattr(result, "records"):
        record = result.records()[0]
        seen["records"] = {"columns": list(record), "first": plain(record)}
    return seen


def signatures():
    functions = {name: getattr(vpa, name) for name in vpa.__all__ if name.islower()}
    functions |= {f"Paytable.{name}": getattr(vpa.Paytable, name) for name in PAYTABLE_METHODS}
    return {
        name: {
            parameter.name: _parameter(place, parameter)
            for place, parameter in enumerate(inspect.signature(function).parameters.values())
        }
        for name, function in functions.items()
    }


def _parameter(place, parameter):
    default = parameter.default
    return {
        "place": None if parameter.kind is parameter.KEYWORD_ONLY else place,
        "required": default is parameter.empty,
        "default": None if callable(default) else plain(default),
    }


def flags():
    found = {}
    for name in main.COMMANDS:
        top = main.vpa.get_command(None, name)
        parts = {f"{name} {part}": each for part, each in getattr(top, "commands", {}).items()}
        for path, each in (parts or {name: top}).items():
            found[path] = {
                flag: {"takes_value": not option.is_flag, "required": option.required}
                for option in each.params
                if isinstance(option, click.Option)
                for flag in option.opts
            }
    return found
