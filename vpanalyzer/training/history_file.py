"""A history in a SQLite file.

Rows are only ever added, each in a transaction of its own, so trainers that run at once lose
nothing. Whatever else is known, such as what is due for review, is worked out from those rows.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from math import inf
from pathlib import Path
from typing import Any

from vpanalyzer.cards import Pack
from vpanalyzer.errors import VpaError, hint, quoted, say
from vpanalyzer.output_files import output_path
from vpanalyzer.readers.text_files import FileName
from vpanalyzer.training.history import SavedAnswer

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"vpa ")
_PATIENCE = 30  # seconds to wait for another trainer
_SCHEMA = """
CREATE TABLE answers (
    answered_at TEXT NOT NULL,
    game TEXT NOT NULL,
    state TEXT NOT NULL,
    deal TEXT NOT NULL,
    hand TEXT NOT NULL,
    hold TEXT NOT NULL,
    rule TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    had_hint INTEGER NOT NULL,
    cost REAL NOT NULL
)
"""


_COLUMNS = ", ".join(SavedAnswer._fields)
INSERT_ANSWER = f"INSERT INTO answers VALUES ({', '.join('?' * len(SavedAnswer._fields))})"


def _is_time(text: str) -> bool:
    time = datetime.fromisoformat(text)
    return time.tzinfo is not None and 1970 <= time.year < 9000


# What each column must hold, where any text will not do. People edit the file with other tools.
_CHECKS: dict[str, Callable[[Any], bool]] = {
    "answered_at": _is_time,
    "state": lambda text: json.loads(text) is not None,
    "hand": lambda text: len(Pack(jokers=2, fifth_ace=True).parse(text)) in (4, 5),
    "is_right": lambda flag: flag in (0, 1),
    "had_hint": lambda flag: flag in (0, 1),
    "cost": lambda money: 0 <= money < inf,
}


@lru_cache(maxsize=100_000, typed=True)  # the practice machine reads them all at every move
def _checked(number: int, *values: Any) -> SavedAnswer:
    for (column, kind), value in zip(SavedAnswer.__annotations__.items(), values, strict=True):
        with suppress(ValueError, TypeError):
            if isinstance(value, str) == (kind is str) and (
                column not in _CHECKS or _CHECKS[column](value)
            ):
                continue
        raise sqlite3.DataError(f"in row {number}, {column} cannot be {quoted(value)}")
    return SavedAnswer(*values)


def default_file() -> Path:
    from platformdirs import user_data_path

    return user_data_path("vpa", appauthor=False) / "history.sqlite"


class HistoryFile:
    def __init__(self, file: FileName) -> None:
        self.file, self._name = output_path(file), str(file)

    def create(self) -> None:
        """Make the file if it is new. Before any lesson, refuse one that cannot take answers."""
        with self._refusing():
            self.file.parent.mkdir(parents=True, exist_ok=True)
        with self._connection() as database:
            database.execute("BEGIN IMMEDIATE")
            if not self._has_answers(database):
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            database.execute("COMMIT")

    def add(self, answer: SavedAnswer) -> None:
        with self._connection() as database:
            database.execute(INSERT_ANSWER, answer)

    def answers(self, game: str | None = None) -> list[SavedAnswer]:
        if not self.file.exists():
            return []
        with self._connection() as database:
            database.execute("BEGIN")
            return self._answers_in(database, game) if self._has_answers(database) else []

    def _answers_in(
        self, database: sqlite3.Connection, game: str | None = None
    ) -> list[SavedAnswer]:
        query = f"SELECT rowid, {_COLUMNS} FROM answers WHERE game = coalesce(?, game) ORDER BY 1"
        answers = [_checked(*row) for row in database.execute(query, [game])]
        # Another device's answers may have been added after later ones.
        return sorted(answers, key=lambda answer: datetime.fromisoformat(answer.answered_at))

    def _has_answers(self, database: sqlite3.Connection) -> bool:
        """False for an empty database. Anything but a sound history is refused."""
        owner, version, tables, health = (
            database.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
                "PRAGMA quick_check",
            )
        )
        if (owner, version, tables) == (0, 0, 0):
            return False
        if owner != _APPLICATION_ID or health != "ok":
            raise sqlite3.DatabaseError("it is damaged" if health != "ok" else "it is not vpa's")
        if version > SCHEMA_VERSION:
            raise sqlite3.DatabaseError("it is from a newer vpa; upgrade")
        database.execute(f"SELECT {_COLUMNS} FROM answers LIMIT 0")
        return True

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        # An absolute path, so that a file called :memory: is a file.
        with (
            self._refusing(),
            closing(sqlite3.connect(self.file.absolute(), _PATIENCE, isolation_level=None)) as each,
        ):
            if sqlite3.sqlite_version_info < (3, 37):
                # Some histories have a STRICT table, which an older SQLite reads only this way.
                each.execute("PRAGMA writable_schema = ON")
            yield each

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise VpaError(
                f"cannot use the history {quoted(self._name, 300)}: {cause}. It is left as it is."
                + hint(shell=say(" Name another with {history=}, or give {no_history=}"))
            ) from None
