"""Checks on the kinds of argument that every public function shares."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from vpanalyzer.errors import VpaError, quoted

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")


def checked(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    """Refuse a `progress` that cannot be called, and a switch such as "no", which would be true."""
    defaults = function.__kwdefaults__ or {}
    switches = {name for name, default in defaults.items() if isinstance(default, bool)}

    @wraps(function)
    def call(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Returned:
        for name in switches & keywords.keys():
            value = keywords[name]
            if getattr(value, "ndim", 0) or value not in (True, False, None):
                raise VpaError(f"{name}= is True or False, not {quoted(value)}")
        if "progress" in keywords and not callable(keywords["progress"]):
            raise VpaError("progress= is a function, which is given the share of the work done")
        return function(*args, **keywords)

    return call
