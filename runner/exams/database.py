"""The file `exam.sqlite`: its format, its tables, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from runner.reading.errors import Place, SpecError

FILE = "exam.sqlite"
FORMAT = 1
_APPLICATION = int.from_bytes(b"wkgs")
_SECONDS_TO_WAIT = 600

_TABLES = {
    "exam": "(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "editions": "(edition INTEGER PRIMARY KEY, spec TEXT NOT NULL)",
    "spec_files": "(edition INTEGER, path TEXT, content BLOB NOT NULL, PRIMARY KEY (edition, path))",
    "papers": """(edition INTEGER, variant TEXT, digest TEXT NOT NULL, out_of TEXT NOT NULL, scheme BLOB NOT NULL,
        source BLOB NOT NULL, working BLOB NOT NULL, PRIMARY KEY (edition, variant))""",
    "students": "(id TEXT PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL, system_id TEXT NOT NULL)",
    "copies": """(number INTEGER PRIMARY KEY, student TEXT, variant TEXT NOT NULL, pages INTEGER NOT NULL,
        boxes BLOB NOT NULL)""",
    "sheets": "(copy INTEGER PRIMARY KEY, pdf BLOB NOT NULL, html BLOB NOT NULL)",
    "images": "(digest TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "log": """(id INTEGER PRIMARY KEY, action INTEGER NOT NULL, at TEXT NOT NULL, who TEXT NOT NULL, why TEXT NOT NULL,
        kind TEXT NOT NULL, copy INTEGER, subject TEXT NOT NULL, data TEXT NOT NULL, undoes INTEGER)""",
}
"""The record itself. Rows are only ever added. The tables whose names start with `cached_` can be made again."""
_INDEXES = {"log_by_copy": "log (copy)", "log_by_kind": "log (kind, subject)", "log_by_action": "log (action)"}


class RecordError(SpecError):
    """The record cannot be opened or written, or refuses what was asked of it."""


class Database:
    """One connection, for one thread."""

    def __init__(self, folder: Path, create: bool = False) -> None:
        path = folder / FILE
        self.place = Place(str(path), line=0)
        if not create and not path.is_file():
            raise self._no_exam(folder)
        with self._explaining():
            self._connection = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None)
        try:
            self._check(folder, create)
        except RecordError:
            self.close()
            raise

    def _check(self, folder: Path, create: bool) -> None:
        if self.is_empty():
            if not create:
                raise self._no_exam(folder)
        elif self.one("PRAGMA application_id") != _APPLICATION:
            raise RecordError(self.place, "this is not an exam's record")
        elif (found := self.one("PRAGMA user_version")) > FORMAT:
            message = f"this exam has format {found}, newer than this program's {FORMAT}; upgrade workings"
            raise RecordError(self.place, message)

    def _no_exam(self, folder: Path) -> RecordError:
        return RecordError(self.place, f"there is no exam in {folder}; give the folder that 'workings issue' made")

    def close(self) -> None:
        self._connection.close()

    def is_empty(self) -> bool:
        """True of a new file, and of one whose first `issue` was stopped."""
        return not self.one("SELECT count(*) FROM sqlite_master")

    def create_tables(self) -> None:
        self.run(f"PRAGMA application_id = {_APPLICATION}")
        self.run(f"PRAGMA user_version = {FORMAT}")
        for name, columns in _TABLES.items():
            self.run(f"CREATE TABLE {name} {columns}")
            for change in ("update", "delete"):
                refusal = "SELECT RAISE(ABORT, 'the record is only added to')"
                self.run(f"CREATE TRIGGER no_{change}_in_{name} BEFORE {change} ON {name} BEGIN {refusal}; END")
        for name, columns in _INDEXES.items():
            self.run(f"CREATE INDEX {name} ON {columns}")

    def run(self, statement: str, *values: Any) -> list[Any]:
        with self._explaining():
            return self._connection.execute(statement, values).fetchall()

    def one(self, statement: str, *values: Any) -> Any:
        """The first value of the first row, or None."""
        rows = self.run(statement, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, *rows: tuple[Any, ...], on_conflict: str = "ABORT") -> None:
        if rows:
            with self._explaining():
                marks = ", ".join("?" * len(rows[0]))
                self._connection.executemany(f"INSERT OR {on_conflict} INTO {table} VALUES ({marks})", rows)

    @contextmanager
    def transaction(self, write: bool = True, keep: bool = True) -> Iterator[None]:
        """All of the block's changes are kept, or none. Writers take turns. One inside another is part of that."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            if keep:
                self.run("COMMIT")
        finally:
            with self._explaining():
                self._connection.rollback()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                message = f"cannot write the record ({error}); nothing is lost, so make room on the disk and try again"
            elif name.startswith("SQLITE_BUSY"):
                message = "another command is still using this exam; try again when it has ended"
            elif name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
                message = f"cannot write the record ({error}); check the permissions of its folder"
            elif name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT")):
                message = f"this is not an exam's record, or it is damaged ({error})"
            else:
                raise
            raise RecordError(self.place, message) from None
