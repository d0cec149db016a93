"""Taking back a grader's own last decision at the desk, and bringing it back. The log is the only memory."""

from typing import Literal

from runner.exams.log_writer import LogWriter
from runner.exams.rows import EntryKind, LogEntry, in_force
from runner.services.desk.decisions import DeskDecision, Saved
from runner.services.exams.log_lines import described

_FURTHEST_BACK = 500


class UndoLast(DeskDecision):
    does: Literal["undo", "redo"]

    def write(self, log: LogWriter) -> Saved:
        actions = _recent_actions(log)
        own = [each for each in actions if each.who == log.who and "receipt" in each.data]
        decided = {each.id: each for each in own if each.undoes is None}
        standing = [each for each in in_force(actions) if each.id in decided]
        if self.does == "undo":
            target = standing[-1] if standing else None
        else:
            taken_back = {each.undoes for each in actions}
            since = (each for each in reversed(own) if each.id > max(decided, default=0))
            target = next((each for each in since if _is_an_undo(each, actions) and each.id not in taken_back), None)
        if not target:
            return Saved(f"There is nothing of yours to {self.does}.")
        log.undo(target.id)
        entries = log.record.entries("action = ?", _chain(target, actions)[-1].id)
        first = entries[0]
        more = f", and {len(entries) - 1} more" if entries[1:] else ""
        said = f"{'Undone' if self.does == 'undo' else 'Done again'}: you {described(first)}{more}."
        return Saved(said, blank=_blank_of(log, first), copies=[*dict.fromkeys(e.copy for e in entries if e.copy)])


def _recent_actions(log: LogWriter) -> list[LogEntry]:
    """The first entry of each of the grader's actions, and of anybody's undoing."""
    wanted = "id = action AND (who = ? OR undoes NOT NULL)"
    return log.record.entries(
        f"id IN (SELECT id FROM log WHERE {wanted} ORDER BY id DESC LIMIT ?)", log.who, _FURTHEST_BACK
    )


def _chain(entry: LogEntry, actions: list[LogEntry]) -> list[LogEntry]:
    """An entry, the one that it undoes, and so on back to a decision."""
    earlier = next((each for each in actions if each.id == entry.undoes), None)
    return [entry, *_chain(earlier, actions)] if earlier else [entry]


def _is_an_undo(entry: LogEntry, actions: list[LogEntry]) -> bool:
    """A redo is the undoing of an undo, so its chain is of odd length."""
    return len(_chain(entry, actions)) % 2 == 0


def _blank_of(log: LogWriter, entry: LogEntry) -> str:
    if entry.kind == EntryKind.READING:
        return entry.subject
    if entry.kind == EntryKind.POINTS and entry.copy:
        own = (each.blank for each in log.record.marks.blanks(entry.copy) if each.is_prose)
        return next((blank for blank in own if f"{blank}.".startswith(f"{entry.subject}.")), "")
    return ""
