"""The kinds of argument that public functions share: their checks, and their descriptions."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from textwrap import wrap
from typing import Any, ParamSpec, TypeVar

from vpanalyzer.errors import VpaError, quoted, say, suggestion, term

_Arguments = ParamSpec("_Arguments")
_Returned = TypeVar("_Returned")

_DOC_WIDTH = 88
_SHARED = {
    "game": 'A catalog name such as "job-9-6" or "8/5 bonus", a file, a dict of pays, or a '
    "`Paytable`.",
    "coins": "The bet to analyse. Default: the largest.",
    "seed": "The same seed gives the same sample. By default, one is chosen and reported.",
    "progress": "Called with the share of the work done, from 0 to 1.",
}


class UnknownKeyword(VpaError, TypeError):
    """It is also the error that Python would raise."""


def checked(function: Callable[_Arguments, _Returned]) -> Callable[_Arguments, _Returned]:
    """Make a function public: describe the shared arguments that it has, and check its keywords.

    It refuses an unknown one, a `progress` that cannot be called, and a switch such as "no", which
    would be true.
    """
    parameters = signature(function).parameters
    switches = {name for name, each in parameters.items() if isinstance(each.default, bool)}
    describe(function, _SHARED)

    @wraps(function)
    def call(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Returned:
        for name, value in keywords.items():
            if name not in parameters:
                hint = suggestion(name, parameters, cutoff=0.7)
                hint = hint or f" It takes {', '.join(parameters)}."
                raise UnknownKeyword(f"{function.__name__}() takes no {quoted(name)}.{hint}")
            is_array = getattr(value, "ndim", 0)
            if name in switches and (is_array or value not in (True, False, None)):
                raise VpaError(say("{} is True or False, not {}", term(name), quoted(value)))
        if "progress" in keywords and not callable(keywords["progress"]):
            raise VpaError(
                say("{progress=} is a function, which is given the share of the work done")
            )
        return function(*args, **keywords)

    return call


def describe(function: Callable[..., Any], meanings: Mapping[str, str]) -> None:
    """Add to the `Args:` of a docstring, in the signature's order, what it does not say itself."""
    start, heading, rest = (function.__doc__ or "").partition("Args:")
    if not heading:
        return
    section, _, end = rest.partition("\n\n")
    indent = "\n    " + start.rpartition("\n")[2]
    own = {entry.partition(":")[0]: entry for entry in re.split(rf"{indent}(?=\w)", section)}
    entries = (
        own.get(name) or f"{indent}    ".join(wrap(f"{name}: {meanings[name]}", _DOC_WIDTH))
        for name in signature(function).parameters
        if name in own or name in meanings
    )
    function.__doc__ = f"{start}{indent.join([heading, *entries])}\n\n{end}"
