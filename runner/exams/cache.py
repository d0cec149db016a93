"""The marks that follow from the log, kept in tables so that reading them costs nothing. They can be made again."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from importlib.metadata import version
from typing import Any

from runner.basics.numbers import Number, simplest
from runner.exams.database import Database
from runner.exams.rows import BlankMark, QuestionMark, ScriptRow

_LAYOUT = 5
_TABLES = {
    "cached_version": "(version TEXT)",
    "cached_scripts": """(copy INTEGER PRIMARY KEY, student TEXT, variant TEXT, state TEXT, points TEXT, out_of TEXT,
        missing_pages TEXT, notes TEXT, stamp INTEGER)""",
    "cached_questions": "(copy INTEGER, label TEXT, points TEXT, out_of TEXT, by TEXT, amended TEXT)",
    "cached_blanks": """(copy INTEGER, blank TEXT, label TEXT, verdict TEXT, text TEXT, by TEXT, waiting TEXT,
        is_prose INTEGER, counts INTEGER, key TEXT, entry INTEGER, PRIMARY KEY (copy, blank))""",
    "cached_waiting": "(blank TEXT PRIMARY KEY, label TEXT, is_prose INTEGER, count INTEGER)",
    "cached_feedback": "(copy INTEGER, problem INTEGER, stamp INTEGER, content BLOB, PRIMARY KEY (copy, problem))",
}
_INDEXES = {
    "cached_scripts_by_student": "cached_scripts (student)",
    "cached_scripts_by_state": "cached_scripts (state, student)",
    "cached_questions_by_copy": "cached_questions (copy, label)",
    "cached_blanks_by_name": "cached_blanks (blank, by, copy)",
    "cached_blanks_that_wait": "cached_blanks (blank, text, copy) WHERE waiting != ''",
}
SAT = ("waiting", "marked")
_WAITING = "INDEXED BY cached_blanks_that_wait WHERE waiting != ''"
_UNSEEN = "by = ''"
"""Of a blank that waits: no scan, response or grader has said anything about it."""


@cache
def _version() -> str:
    return f"{_LAYOUT} {version('workings')}"


class MarksCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    # Reading

    def script(self, copy: int) -> ScriptRow | None:
        return next(iter(self._scripts("WHERE copy = ?", copy)), None)

    def scripts(self) -> list[ScriptRow]:
        """One for each copy."""
        return self._scripts("")

    def script_of(self, student: str) -> ScriptRow | None:
        """Of a student's copies, the one that has work on it, or else the newest."""
        return _counting(self._scripts("WHERE student = ?", student)).get(student)

    def by_student(self) -> dict[str, ScriptRow]:
        return _counting(self.scripts())

    def without_one_student(self) -> list[ScriptRow]:
        """The copies with work on them that have no student, or whose student has work on another too."""
        sat = "state IN ('waiting', 'marked')"
        twice = f"SELECT student FROM cached_scripts WHERE {sat} GROUP BY student HAVING count(*) > 1"
        return self._scripts(f"WHERE {sat} AND (student IS NULL OR student IN ({twice}))")

    def questions(self, copy: int) -> list[QuestionMark]:
        rows = self._database.run("SELECT * FROM cached_questions WHERE copy = ? ORDER BY rowid", copy)
        return [QuestionMark(copy, row[1], _number(row[2]), _number(row[3]) or 0, *row[4:]) for row in rows]

    def blanks(self, copy: int) -> list[BlankMark]:
        """In the order of the sheet."""
        return self._blanks("WHERE copy = ? ORDER BY rowid", copy)

    def waiting_counts(self) -> list[tuple[str, str, bool, int]]:
        """Each blank that waits on some copy: its name, its question's label, whether it is prose, and on how many."""
        rows = self._database.run("SELECT * FROM cached_waiting WHERE count > 0 ORDER BY rowid")
        return [(blank, label, bool(is_prose), count) for blank, label, is_prose, count in rows]

    def waiting_by_question(self) -> dict[str, int]:
        """On how many copies each question has a blank that waits."""
        return dict(
            self._database.run(f"SELECT label, count(DISTINCT copy) FROM cached_blanks {_WAITING} GROUP BY label")
        )

    def waiting(self, blank: str, most: int, but: Collection[int] = (), text: str | None = None) -> list[BlankMark]:
        """One blank on `most` copies where it waits and can be seen, like readings together. `but` lists copies.

        The class's size costs nothing.
        """
        where = f"{_WAITING} AND NOT {_UNSEEN} AND blank = ? AND copy NOT IN (SELECT value FROM json_each(?))"
        only, values = ("", ()) if text is None else ("AND text = ?", (text,))
        return self._blanks(f"{where} {only} ORDER BY text, copy LIMIT ?", blank, json.dumps([*but]), *values, most)

    def unseen(self) -> list[tuple[int, str]]:
        """What waits for the paper itself, as on a missing page: each copy and blank's name, in no order."""
        return self._database.run(f"SELECT copy, blank FROM cached_blanks {_WAITING} AND {_UNSEEN}")

    def blank(self, copy: int, blank: str) -> BlankMark | None:
        return next(iter(self._blanks("WHERE copy = ? AND blank = ?", copy, blank)), None)

    def settled_counts(self) -> list[tuple[str, str, int]]:
        """Each blank that earns marks, somebody who settled it, and on how many copies."""
        where = "WHERE waiting = '' AND (counts OR verdict = 'graded') GROUP BY blank, by"
        return self._database.run(f"SELECT blank, by, count(*) FROM cached_blanks {where}")

    def keys(self, blank: str) -> list[str]:
        """The different keys that a blank has, on the copies that were sat."""
        return [key for (key,) in self._database.run("SELECT DISTINCT key FROM cached_blanks WHERE blank = ?", blank)]

    def read_by(self, blank: str, by: str, after: int = 0, most: int = -1) -> list[BlankMark]:
        """One blank on the copies where `by`, such as `machine`, settled it."""
        where = "WHERE blank = ? AND by = ? AND copy > ? AND waiting = '' AND counts ORDER BY copy LIMIT ?"
        return self._blanks(where, blank, by, after, most)

    def graded_counts(self) -> dict[str, int]:
        """For how many questions each grader gave the points."""
        return dict(self._database.run("SELECT by, count(*) FROM cached_questions WHERE amended = '' GROUP BY by"))

    def blank_names(self) -> dict[str, tuple[str, bool]]:
        """Every blank that earns marks, with its question's label and whether it is prose. Prose comes last."""
        rows = self._database.run("SELECT blank, label, is_prose FROM cached_waiting ORDER BY is_prose, rowid")
        return {blank: (label, bool(is_prose)) for blank, label, is_prose in rows}

    def next_graded(self, blank: str, after: int) -> BlankMark | None:
        """A written answer that no longer waits, on the first such copy after `after`."""
        where = "WHERE copy > ? AND +blank = ? AND waiting = '' AND (counts OR verdict = 'graded')"
        return next(iter(self._blanks(f"{where} ORDER BY copy LIMIT 1", after, blank)), None)

    def _scripts(self, where: str, *values: Any) -> list[ScriptRow]:
        rows = self._database.run(f"SELECT * FROM cached_scripts {where} ORDER BY copy", *values)
        return [
            ScriptRow(
                copy, who, variant, state, _number(got), _number(of) or 0, json.loads(gaps), json.loads(notes), at
            )
            for copy, who, variant, state, got, of, gaps, notes, at in rows
        ]

    def _blanks(self, rest: str, *values: Any) -> list[BlankMark]:
        return [BlankMark(*row) for row in self._database.run(f"SELECT * FROM cached_blanks {rest}", *values)]

    # Writing

    def is_current(self) -> bool:
        has_table = self._database.one("SELECT 1 FROM sqlite_master WHERE name = 'cached_version'")
        return bool(has_table and self._database.one("SELECT version FROM cached_version") == _version())

    def clear(self) -> None:
        for name, columns in _TABLES.items():
            self._database.run(f"DROP TABLE IF EXISTS {name}")
            self._database.run(f"CREATE TABLE {name} {columns}")
        for name, columns in _INDEXES.items():
            self._database.run(f"CREATE INDEX {name} ON {columns}")
        self._database.insert("cached_version", (_version(),))

    def store(self, script: ScriptRow, questions: Sequence[QuestionMark], blanks: Sequence[BlankMark]) -> None:
        """Writes only the rows that differ."""
        numbers = _text(script.points), _text(script.out_of)
        row = *script[:4], *numbers, json.dumps(script.missing_pages), json.dumps(script.notes), script.stamp
        self._database.insert("cached_scripts", row, on_conflict="REPLACE")
        if self.questions(script.copy) != list(questions):
            self._database.run("DELETE FROM cached_questions WHERE copy = ?", script.copy)
            rows = [(*each[:2], _text(each.points), _text(each.out_of), *each[4:]) for each in questions]
            self._database.insert("cached_questions", *rows)
        self._store_blanks(script.copy, blanks)

    def _store_blanks(self, copy: int, blanks: Sequence[BlankMark]) -> None:
        old = self.blanks(copy)
        if [each.blank for each in old] != [each.blank for each in blanks]:
            self._database.run("DELETE FROM cached_blanks WHERE copy = ?", copy)
            self._database.insert("cached_blanks", *blanks)
        else:
            columns = ", ".join(BlankMark._fields)
            change = f"UPDATE cached_blanks SET ({columns}) = ({', '.join('?' * len(BlankMark._fields))})"
            for blank in set(blanks) - set(old):
                self._database.run(f"{change} WHERE copy = ? AND blank = ?", *blank, copy, blank.blank)
        if not old:
            counters = [(each.blank, each.label, each.is_prose, 0) for each in blanks if each.counts]
            self._database.insert("cached_waiting", *counters, on_conflict="IGNORE")
        before, after = ({(b.blank, b.label, b.is_prose) for b in each if b.waiting} for each in (old, blanks))
        for counter in before ^ after:
            upsert = "INSERT INTO cached_waiting VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + "
            self._database.run(f"{upsert} excluded.count", *counter, 1 if counter in after else -1)

    # Feedback

    def feedback(self, copy: int) -> dict[tuple[int, int], bytes]:
        """What is kept of a copy's feedback, by the number of a problem and the last entry that concerned it."""
        rows = self._database.run("SELECT problem, stamp, content FROM cached_feedback WHERE copy = ?", copy)
        return {(problem, stamp): content for problem, stamp, content in rows}

    def keep_feedback(self, copy: int, made: Mapping[tuple[int, int], bytes]) -> None:
        with self._database.transaction():
            rows = [(copy, *key, content) for key, content in made.items()]
            self._database.insert("cached_feedback", *rows, on_conflict="REPLACE")


def _counting(scripts: Iterable[ScriptRow]) -> dict[str, ScriptRow]:
    in_order = sorted(scripts, key=lambda each: (each.state in SAT, each.copy))
    return {each.student: each for each in in_order if each.student}


def _number(text: str | None) -> Number | None:
    return None if text is None else int(text) if text.isdecimal() else simplest(Fraction(text))


def _text(number: Number | None) -> str | None:
    return None if number is None else str(number)
