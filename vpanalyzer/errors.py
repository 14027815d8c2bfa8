"""The one exception that bad input raises, and help in wording it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class VpaError(ValueError):
    """Bad input. The message names the cause, the place and the fix."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place`, such as a file and line, in front of any VpaError raised inside."""
    try:
        yield
    except VpaError as error:
        raise VpaError(f"{place}: {error}") from None


def quoted(text: object, limit: int = 60) -> str:
    """A user's text for a message: short, on one line and free of terminal controls."""
    shown = "".join(char if char.isprintable() else " " for char in str(text)[: limit + 1]).strip()
    return f"'{shown[:limit]}...'" if len(shown) > limit else f"'{shown}'"


def suggestion(typed: str, known: Iterable[str], count: int = 1) -> str:
    """A sentence that offers the known words nearest to `typed`, or nothing if none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(typed.lower()[:80], list(known), n=count, cutoff=0.6)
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
