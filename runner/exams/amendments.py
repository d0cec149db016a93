"""The amendments and the changes to rubrics that are in force, which concern every copy."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from runner.exams.rows import EntryKind, LogEntry, RubricLine


@dataclass
class Amendments:
    edition: int = 0
    dropped: set[str] = field(default_factory=set)
    full_credit: dict[str, LogEntry] = field(default_factory=dict)
    accepted: list[tuple[str, str, str | None]] = field(default_factory=list)
    """Each is a blank, a text, and the variant that it is for, or None for all."""
    rubric_changes: dict[str, dict[str, RubricLine | None]] = field(default_factory=dict)
    """By label and then by the line's id. None removes the line."""

    @classmethod
    def of(cls, entries: Sequence[LogEntry]) -> "Amendments":
        """From the entries in force of the kinds `amendment` and `rubric`."""
        amendments = cls()
        for entry in entries:
            amendments._add(entry)
        return amendments

    def _add(self, entry: LogEntry) -> None:
        data = entry.data
        if entry.kind == EntryKind.RUBRIC:
            line = None if data["points"] is None else RubricLine(data["line"], Fraction(data["points"]), data["text"])
            self.rubric_changes.setdefault(entry.subject, {})[data["line"]] = line
        elif data["does"] == "drop":
            self.dropped.add(entry.subject)
        elif data["does"] == "full credit":
            self.full_credit[entry.subject] = entry
        elif data["does"] == "accept":
            self.accepted.append((entry.subject, data["text"], data["variant"]))
        else:
            self.edition = data["edition"]
            for label, line_id in data["changed_lines"]:
                self.rubric_changes.get(label, {}).pop(line_id, None)

    @property
    def waived(self) -> set[str]:
        """The questions that count against nobody."""
        return self.dropped | self.full_credit.keys()

    def accepted_for(self, variant: str) -> tuple[tuple[str, str], ...]:
        return tuple((blank, text) for blank, text, only in self.accepted if only in (None, variant))

    def rubric(self, label: str, in_spec: Sequence[RubricLine]) -> list[RubricLine]:
        lines = {line.id: line for line in in_spec} | self.rubric_changes.get(label, {})
        return [line for line in lines.values() if line]
