"""All that the pages keep for a player: the trainer's history, with credits and machines beside it.

It is one SQLite file, on a disk or in a browser's storage. The trainer ignores the two tables that
are added here. They are a saved format: every later release must open them.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.readers.records.machine_lists import MOST_MACHINES, KeptMachine
from vpanalyzer.training.history_file import INSERT_ANSWER, HistoryFile
from vpanalyzer.training.seat import Coins

_TABLES = (
    # `game` is as in `answers`, `credits` is like 995 or 1993/2, and the time is ISO 8601 in UTC.
    "credits (game TEXT PRIMARY KEY, credits TEXT NOT NULL, changed_at TEXT NOT NULL)",
    # Each text is a JSON object of cells by their headings, as in a list of machines.
    "machines (id INTEGER PRIMARY KEY AUTOINCREMENT, terms TEXT NOT NULL, others TEXT NOT NULL, "
    "UNIQUE (terms, others))",
)
_SET_CREDITS = (
    "INSERT INTO credits VALUES (?, ?, ?) ON CONFLICT (game) DO UPDATE SET "
    "credits = excluded.credits, changed_at = excluded.changed_at "
)


class Records(HistoryFile):
    def credits(self, game: str) -> Fraction | None:
        return next((credits for name, credits, _ in self._credits() if name == game), None)

    def add_credits(self, game: str, before: Coins, change: Coins) -> None:
        """Only the change counts where there are credits already: another tab may be playing."""
        with self._changing() as database:
            kept = database.execute("SELECT credits FROM credits WHERE game = ?", [game]).fetchone()
            credits = (Fraction(kept[0]) if kept else before) + change
            database.execute(_SET_CREDITS, [game, str(credits), datetime.now(UTC).isoformat()])

    def machines(self) -> dict[int, KeptMachine]:
        with self._refusing():
            rows = self._rows("machines", "id, terms, others")
            return {id: KeptMachine(_cells(terms), _cells(others)) for id, terms, others in rows}

    def keep(self, machines: Iterable[KeptMachine]) -> int:
        """How many of them were new."""
        with self._changing() as database:
            return _added(database, machines)

    def change(self, machine_id: int, machine: KeptMachine) -> None:
        update = "UPDATE OR REPLACE machines SET terms = ?, others = ? WHERE id = ?"
        with self._changing() as database:
            database.execute(update, [*_as_row(machine), machine_id])

    def forget(self, machine_id: int) -> None:
        with self._changing() as database:
            database.execute("DELETE FROM machines WHERE id = ?", [machine_id])

    def as_bytes(self) -> bytes:
        with self._changing():  # so that nobody else writes meanwhile
            return self.file.read_bytes()

    def take_in(self, saved: "Records") -> tuple[int, int]:
        """Add the answers and machines that are not here yet, and count each. Nothing is removed.

        Of two counts of a game's credits, the later one stands.
        """
        answers, machines, credits = saved.answers(), saved.machines(), saved._credits()
        with self._changing() as database:
            new = list((Counter(answers) - Counter(self._answers_in(database))).elements())
            database.executemany(INSERT_ANSWER, new)
            database.executemany(
                _SET_CREDITS + "WHERE excluded.changed_at > changed_at",
                [(game, str(count), time) for game, count, time in credits],
            )
            return len(new), _added(database, machines.values())

    def _credits(self) -> list[tuple[str, Fraction, str]]:
        with self._refusing():
            rows = self._rows("credits", "game, credits, changed_at")
            return [(game, _count(credits), time) for game, credits, time in rows]

    def _rows(self, table: str, columns: str) -> list[Any]:
        if not self.file.exists():
            return []
        with self._connection() as database:
            if not database.execute(
                "SELECT 1 FROM sqlite_master WHERE name = ?", [table]
            ).fetchall():
                return []
            return database.execute(f"SELECT {columns} FROM {table} ORDER BY 1").fetchall()

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        """All of a change is made, or none."""
        self.create()
        with self._connection() as database:
            for table in _TABLES:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")


def _as_row(machine: KeptMachine) -> list[str]:
    return [json.dumps(cells, sort_keys=True) for cells in machine]


def _added(database: sqlite3.Connection, machines: Iterable[KeptMachine]) -> int:
    rows = map(_as_row, machines)
    added = database.executemany(
        "INSERT OR IGNORE INTO machines VALUES (NULL, ?, ?)", rows
    ).rowcount
    if database.execute("SELECT count(*) FROM machines").fetchone()[0] > MOST_MACHINES:
        raise VpaError(f"a list has at most {MOST_MACHINES:,} machines; remove some first")
    return added


def _cells(text: Any) -> dict[str, str]:
    with suppress(ValueError, TypeError, AttributeError):
        cells: dict[str, str] = json.loads(text)
        if all(isinstance(cell, str) for cell in cells.values()):
            return cells
    raise sqlite3.DataError(f"a machine cannot be {quoted(text)}")


def _count(credits: Any) -> Fraction:
    with suppress(ValueError, ZeroDivisionError):
        return Fraction(*map(int, str(credits).split("/", 1)))
    raise sqlite3.DataError(f"credits cannot be {quoted(credits)}")
