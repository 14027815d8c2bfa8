"""The fields of a request, which are also the query of the page's address."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

from vpanalyzer.errors import VpaError, quoted, suggestion
from vpanalyzer.web.fields import FIELDS, field_named

# A cell of the pay grid, like `pay.5.full house`: the coins that a row pays for a bet.
CELL = re.compile(r"pay\.(?P<bet>[1-9]\d{0,2})\.(?P<row>.+)")
_KEEPS_ITS_LINES = ("table", "chart")  # so that a message can count them

Pairs = list[tuple[str, str]]


@contextmanager
def blaming(field: str, *, only: bool = False) -> Iterator[None]:
    """A fault inside stands beside that field: always if `only`, else if it blames no other."""
    try:
        yield
    except VpaError as error:
        error.terms = (field,) if only else (*error.terms, field)
        raise


def _repeats(name: str) -> bool:
    return name in FIELDS and FIELDS[name].repeats


class Query:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """An empty field was not given, but an empty cell is a mistake."""
        self.pairs: Pairs = [
            (name, text if name in _KEEPS_ITS_LINES else text.strip())
            for name, text in pairs
            if text.strip() or CELL.fullmatch(name)
        ]

    def __str__(self) -> str:
        return urlencode(self.pairs)

    def __contains__(self, name: str) -> bool:
        return bool(self.texts(name))

    @property
    def cells(self) -> Pairs:
        return [(name, text) for name, text in self.pairs if CELL.fullmatch(name)]

    def with_cells(self, cells: Pairs) -> "Query":
        return Query([*(pair for pair in self.pairs if not CELL.fullmatch(pair[0])), *cells])

    def without(self, *names: str) -> "Query":
        return Query(pair for pair in self.pairs if pair[0] not in names)

    def texts(self, name: str) -> list[str]:
        return [text for given, text in self.pairs if given == name]

    def text(self, name: str) -> str:
        """As its one field shows it."""
        texts = self.texts(name)
        return "; ".join(texts if _repeats(name) else texts[:1])

    def value(self, name: str) -> Any:
        """As the library takes it, or None."""
        if name not in self:
            return None
        with blaming(name, only=True):
            if len(self.texts(name)) > 1 and not _repeats(name):
                raise VpaError(f"{name} is given more than once")
            return field_named(name).read(self.text(name))

    def terms(self, *names: str) -> dict[str, Any]:
        """Those that are given, as keyword arguments."""
        return {name: self.value(name) for name in names if name in self}

    def refuse_others(self, known: Collection[str]) -> None:
        for name, _ in self.pairs:
            if name not in known and not CELL.fullmatch(name):
                hint = suggestion(name, known) or f" It takes {', '.join(known)}."
                raise VpaError(f"this address has no use for {quoted(name)}.{hint}")
            if name in known:
                self.value(name)
