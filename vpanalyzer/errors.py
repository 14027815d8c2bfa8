"""The one exception that bad input raises, and help in wording it."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ON_COMMAND_LINE = ContextVar("on_command_line", default=False)


class VpaError(ValueError):
    """Bad input. The message names the cause, the place and the fix."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place`, such as a file and line, in front of any VpaError raised inside."""
    try:
        yield
    except VpaError as error:
        raise VpaError(f"{place}: {error}") from None


class Faults:
    """Gathers what is wrong with many lines, and raises it as one error when its block ends."""

    _MOST_SHOWN = 70
    _BETWEEN = "\n  "

    def __init__(self) -> None:
        self._messages: list[str] = []
        self.places: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self._messages)

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Record any VpaError raised inside, and go on."""
        try:
            yield
        except VpaError as error:
            self.places.add(place)
            self._messages.append(f"{place}: {error}" if place else str(error))

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None and not isinstance(error, VpaError):
            return
        if error is not None:  # it may be the list of a block inside this one
            heading, *listed = str(error).split(self._BETWEEN)
            self._messages += listed or [heading]
        messages = sorted(dict.fromkeys(self._messages), key=_line_number)
        if len(messages) > 1:
            shown = messages[: self._MOST_SHOWN]
            more = [f"and {len(messages) - len(shown)} more"] if shown != messages else []
            raise VpaError(self._BETWEEN.join(["several faults:", *shown, *more])) from None
        if messages:
            raise VpaError(messages[0]) from None


def _line_number(message: str) -> float:
    found = re.match(r"line (\d+)", message)
    return int(found[1]) if found else math.inf


@contextmanager
def on_command_line() -> Iterator[None]:
    """Inside this, messages name flags. Elsewhere they name Python's keywords."""
    before = _ON_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        _ON_COMMAND_LINE.reset(before)


def as_typed(command_line: str, python: str) -> str:
    """Whichever of two spellings the reader of a message would type."""
    return command_line if _ON_COMMAND_LINE.get() else python


def option(keyword: str) -> str:
    """An option's name for a message: `--free-ride` or `free_ride=`."""
    return as_typed(f"--{keyword.replace('_', '-')}", f"{keyword}=")


def printable(text: str) -> str:
    """A user's text on one line, and free of terminal controls."""
    return "".join(char if char.isprintable() else " " for char in text).strip()


def quoted(text: object, limit: int = 60) -> str:
    """A user's text, short, for a message."""
    shown = printable(str(text)[: limit + 1])
    return f"'{shown[:limit]}...'" if len(shown) > limit else f"'{shown}'"


def suggestion(typed: str, known: Iterable[str], count: int = 1, cutoff: float = 0.6) -> str:
    """A sentence that offers the known words nearest to `typed`, or nothing if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(typed.lower()[:80], list(known), n=count, cutoff=cutoff)
    return f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import of an optional package into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise VpaError(
            f"{purpose} needs the '{extra}' extra ({error.name} is missing). "
            f'In the vpanalyzer checkout, run: pip install ".[{extra}]"'
        ) from None
