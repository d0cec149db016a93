"""The file `desk.sqlite`: graders' secrets, their port, and who is dealt what. No mark is lost if it is deleted."""

import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from runner.services.reporting import UsageError

DESK_FILE = "desk.sqlite"
SECONDS_DEALT = 120
"""How long a deal lasts after the grader's page last asked to keep it."""
_TABLES = (
    "graders (name TEXT PRIMARY KEY, secret TEXT NOT NULL, port INTEGER)",
    "deals (grader TEXT, subject TEXT, number INTEGER, until REAL)",
)


class Deal:
    """One grader's turn to be dealt. A subject is a blank's name with copies' numbers, or another list of numbers."""

    def __init__(self, connection: sqlite3.Connection, grader: str) -> None:
        self._connection = connection
        self._grader = grader

    def taken(self, subject: str) -> dict[int, str]:
        """What other graders have, and who."""
        return dict(self._connection.execute("SELECT number, grader FROM deals WHERE subject = ?", (subject,)))

    def graders(self) -> dict[str, str]:
        """The subject that each other grader is at."""
        return dict(self._connection.execute("SELECT DISTINCT grader, subject FROM deals"))

    def keep(self, subject: str, numbers: Iterable[int]) -> None:
        rows = [(self._grader, subject, number, time.time() + SECONDS_DEALT) for number in numbers]
        self._connection.executemany("INSERT INTO deals VALUES (?, ?, ?, ?)", rows)


class DeskFile:
    """Several servers may share one."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / DESK_FILE
        self._path.touch(0o600)
        with self._transaction() as connection:
            for table in _TABLES:
                connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")

    def secret(self, grader: str, is_new: bool = False) -> str:
        """It stays the same, so that an open page goes on when the server is started again."""
        with self._transaction() as connection:
            made = secrets.token_urlsafe(24)
            connection.execute("INSERT OR IGNORE INTO graders VALUES (?, ?, NULL)", (grader, made))
            if is_new:
                connection.execute("UPDATE graders SET secret = ? WHERE name = ?", (made, grader))
            return str(connection.execute("SELECT secret FROM graders WHERE name = ?", (grader,)).fetchone()[0])

    def port(self, grader: str) -> int | None:
        """The one at which this grader was last served."""
        with self._transaction() as connection:
            rows = connection.execute("SELECT port FROM graders WHERE name = ?", (grader,)).fetchall()
            return rows[0][0] if rows else None

    def keep_port(self, grader: str, port: int) -> None:
        with self._transaction() as connection:
            connection.execute("UPDATE graders SET port = ? WHERE name = ?", (port, grader))

    @contextmanager
    def dealing(self, grader: str) -> Iterator[Deal]:
        """Gives back what the grader had. Read the record inside the block, or it may show what was just decided."""
        with self._transaction() as connection:
            connection.execute("DELETE FROM deals WHERE grader = ? OR until < ?", (grader, time.time()))
            yield Deal(connection, grader)

    def renew(self, grader: str) -> None:
        with self._transaction() as connection:
            connection.execute("UPDATE deals SET until = ? WHERE grader = ?", (time.time() + SECONDS_DEALT, grader))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=600, isolation_level=None)) as connection:
                connection.execute("PRAGMA synchronous = OFF")
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            raise UsageError(f"cannot use {self._path} ({error}); it holds no marks, so it can be deleted") from None
