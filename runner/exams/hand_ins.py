"""What stands in each blank of one copy, from its responses, its pages and its graders' readings together."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from runner.exams.papers import PLACE, StoredPaper
from runner.exams.rows import MACHINE, STUDENT, EntryKind, IssuedCopy, LogEntry, latest_by_subject
from runner.marking.entries import Typed, shown
from runner.marking.responses import Response

_NOT_ENTERED = "Nothing has been handed in or entered for it."
_NOT_READ = "Its page has not been read."
DIFFER = "The paper and the saved response differ."


class Filling(NamedTuple):
    """What stands in one blank."""

    entry: Typed = ""
    by: str = ""
    waiting: str = ""
    """Why the entry is only a guess, if it is."""
    verdict: str = ""
    """A grader's, for an entry that the marker does not understand."""
    is_seen: bool = False
    """Whether the machine or a grader has looked at the paper."""
    must_be_right: bool = False
    """True of handwriting that only the machine has read. If it is wrong after all, as by a new key, it waits."""


def counting_response(responses: Sequence[LogEntry]) -> LogEntry | None:
    """The latest, by the first of these that all have and that tells them apart.

    They are Canvas's number of the attachment, the time that the sheet was saved, the file's time, and the log's order.
    """
    clocks = [name for name in ("attachment", "saved", "modified") if all(each.data.get(name) for each in responses)]

    def reading(name: str, value: Any) -> Any:
        return value if name == "attachment" else datetime.fromisoformat(value).timestamp()

    return max(
        responses, key=lambda each: [*(reading(name, each.data[name]) for name in clocks), each.id], default=None
    )


class HandIns:
    """One copy's entries in force, read against its paper."""

    def __init__(self, copy: IssuedCopy, paper: StoredPaper, entries: Sequence[LogEntry]) -> None:
        self._paper = paper
        self._answers: dict[int, dict[str, Typed]] = {}
        self.responses = [entry for entry in entries if entry.kind == EntryKind.RESPONSE]
        self.response = counting_response(self.responses)
        self.outdated: list[LogEntry] = []
        """The decisions about answers that a later response has changed."""
        readings = [entry for entry in entries if entry.kind == EntryKind.READING]
        self._by_machine = {entry.subject: entry for entry in readings if entry.who == MACHINE}
        by_graders = {entry.subject: entry for entry in readings if entry.who != MACHINE}
        self._by_graders = {blank: entry for blank, entry in by_graders.items() if self.still_holds(entry, [blank])}
        self._entered = [entry for entry in entries if entry.kind == EntryKind.ENTERED]
        scanned = {int(page) for page in latest_by_subject(entries, EntryKind.PAGE)}
        self.missing_pages = sorted(set(range(1, copy.pages + 1)) - scanned) if scanned else []
        self._pages_of: dict[str, set[int]] = {}
        for box in copy.boxes if scanned else ():
            self._pages_of.setdefault(box["blank"], set()).add(box["page"])

    def still_holds(self, decision: LogEntry, blanks: Sequence[str]) -> bool:
        """False if the decision was made on an earlier response, which had something else in one of the blanks."""
        then = counting_response([each for each in self.responses if each.id < decision.id])
        if then is None or self.response is None or then is self.response:
            return True
        old, new = self._typed(then), self._typed(self.response)
        if all(old.get(blank, "") == new.get(blank, "") for blank in blanks):
            return True
        self.outdated.append(decision)
        return False

    def filling(self, blank: str, label: str) -> Filling:
        """A grader's reading counts before all else. What the student typed counts unless their paper differs."""
        if read := self._by_graders.get(blank):
            data = read.data
            return Filling(data["entry"], read.who, data.get("waiting", ""), data.get("verdict", ""), is_seen=True)
        typed = self._typed(self.response).get(blank, "") if self.response else ""
        if read := self._by_machine.get(blank):
            seen = Filling(read.data["entry"], MACHINE, read.data.get("waiting", ""), is_seen=True)
            if typed == "":
                return seen._replace(must_be_right=read.data.get("handwritten", False))
            if seen.waiting or shown(seen.entry) not in ("", shown(typed)):
                return Filling(typed, STUDENT, DIFFER)
        if typed != "":
            return Filling(typed, STUDENT)
        return self._unfilled(blank, label)

    def _unfilled(self, blank: str, label: str) -> Filling:
        """A blank that nothing fills is empty only if somebody can vouch for that."""
        entered = [entry for entry in self._entered if entry.subject == label]
        is_needed = self._paper.schemes[label].slots[self._paper.blanks[blank][1].path].is_needed
        for entry in reversed(entered):
            if entry.data["blanks"] is None or not is_needed:
                return Filling("", entry.who)
        if pages := self._pages_of.get(blank):
            missing = sorted(pages.intersection(self.missing_pages))
            return Filling(waiting=f"Page {missing[0]} is missing." if missing else _NOT_READ)
        if self.response:
            return Filling("", STUDENT)
        typists = [entry.who for entry in entered if blank in entry.data["blanks"]]
        return Filling("", typists[-1]) if typists else Filling(waiting=_NOT_ENTERED)

    def _typed(self, response: LogEntry) -> dict[str, Typed]:
        if response.id not in self._answers:
            self._answers[response.id] = self._paper.marker.entries(Response("", "", response.data["answers"], PLACE))
        return self._answers[response.id]
