"""The API reference is made from the docstrings, so they describe every argument and field."""

import inspect
import re
from dataclasses import fields, is_dataclass

import pytest

import vpanalyzer as vpa

PUBLIC = {name: getattr(vpa, name) for name in vpa.__all__}
CLASSES = {name: each for name, each in PUBLIC.items() if inspect.isclass(each)}


def is_public(cls, name):
    return name in cls._public if hasattr(cls, "_public") else name[0] != "_"


FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)} | {
    f"{name}.{member}": method
    for name, cls in CLASSES.items()
    for member, method in vars(cls).items()
    if inspect.isfunction(method) and is_public(cls, member)
}


def described(item, heading):
    """The names in a section of its docstring."""
    section = inspect.cleandoc(item.__doc__ or "").partition(f"{heading}:\n")[2]
    return set(re.findall(r"(?m)^    (\w+): \S", section.partition("\n\n")[0]))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_public_argument_is_described(name):
    function = FUNCTIONS[name]
    assert function.__doc__
    assert described(function, "Args") == set(inspect.signature(function).parameters) - {"self"}


@pytest.mark.parametrize("name", CLASSES)
def test_every_public_field_is_described(name):
    cls = CLASSES[name]
    names = (
        [each.name for each in fields(cls)] if is_dataclass(cls) else getattr(cls, "_fields", ())
    )
    bases = [base for base in cls.__mro__ if base in CLASSES.values()]
    known = {field for base in bases for field in described(base, "Attributes")}
    assert {field for field in names if is_public(cls, field)} <= known
    assert not names or described(cls, "Attributes") <= {*names, *dir(cls)}
