"""Marking one copy from its paper, its entries in the log, and the amendments. Nothing here touches the database."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import plain
from renderers.document.phrases import using_phrases
from runner.basics.numbers import Number
from runner.documents.forms import spelled
from runner.exams.amendments import Amendments
from runner.exams.hand_ins import Filling, HandIns
from runner.exams.papers import Problems, StoredPaper
from runner.exams.rows import BlankMark, EntryKind, IssuedCopy, LogEntry, QuestionMark, RubricLine, in_force
from runner.exercise.follow_through import Path
from runner.marking.entries import shown
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict

GRADED = "graded"
_PROSE = "It is a written answer."
NOT_RIGHT = "It does not read as a right answer."
NOT_UNDERSTOOD = "The marker does not understand it."


def _possible_causes(marking: MarkedQuestion) -> set[tuple[str, Path]]:
    """The blanks of earlier questions from which a mistake in this one may follow, as labels and cells."""
    scheme = marking.scheme
    if not (marking.has_mistake and any(map(scheme.may_follow, scheme.slots))):
        return set()
    return {place for places in scheme.asked_before.values() for place in places}


class MarkedScript:
    """`questions` has the marker's own verdicts, for feedback. `marks` and `blanks` are the rows for the cache."""

    def __init__(
        self,
        copy: IssuedCopy,
        paper: StoredPaper,
        log: Sequence[LogEntry],
        amendments: Amendments,
        problems: Problems = None,
    ) -> None:
        """`log` has all of the copy's entries, undone or not."""
        self.copy = copy
        self._paper = paper
        self._amendments = amendments
        self.entries = in_force(log)
        self._newest = {entry.subject: entry.id for entry in log}
        self._hand_ins = HandIns(copy, paper, self.entries)
        labels = paper.labels(problems)
        self._fillings = {
            blank: self._hand_ins.filling(blank, label) for blank, (label, _) in paper.blanks.items() if label in labels
        }
        known = {blank: each.entry for blank, each in self._fillings.items() if not each.waiting}
        self.questions = paper.mark(known, amendments.waived, problems)
        self.missing_pages = self._hand_ins.missing_pages
        self.marks: dict[str, QuestionMark] = {}
        self.blanks: list[BlankMark] = []
        self.ticked: dict[str, list[RubricLine]] = {}
        self.given: dict[tuple[str, str | None], Number] = {}
        """The points that staff gave in place of marking, by label and answer key. The key is None for a question."""
        self.credits: dict[str, Number] = {}
        """What graders gave for working outside the blanks, by label."""
        self.comments = [entry for entry in self.entries if entry.kind == EntryKind.COMMENT]
        for label, marking in self.questions.items():
            with using_phrases(paper.phrases(label)):
                self._finish(label, marking)

    @property
    def notes(self) -> list[str]:
        counting = self._hand_ins.response
        if counting is None:
            return []
        notes = ["The response came late."] if counting.data.get("late") else []
        notes += counting.data.get("notes", [])
        notes += [
            f"{counting.data['file']} counts. The earlier {other.data['file']} is kept as {other.data['kept']}."
            for other in self._hand_ins.responses
            if other is not counting
        ]
        return notes + [
            f"A later response changed {entry.subject}, so the decision of {entry.who} on it no longer counts."
            for entry in self._hand_ins.outdated
        ]

    def _finish(self, label: str, marking: MarkedQuestion) -> None:
        by, amended = self._give_points(label, marking)
        marking.amended = amended
        if amended in ("", "regraded"):
            given = marking.given_for.items() if marking.given is None else [(None, marking.given)]
            self.given |= {(label, key): points for key, points in given}
        blanks = [self._blank(label, marked, marking) for marked in marking.cells.values()]
        self.blanks += blanks
        if amended == "dropped":
            self.marks[label] = QuestionMark(self.copy.number, label, 0, 0, by, amended)
            return
        waits = (not marking.is_waived and any(blank.waiting for blank in blanks)) or self._rests_on_what_waits(marking)
        if self.credits.get(label):
            marking.given = min(marking.points + self.credits[label], marking.scheme.part.out_of)
        points = None if waits else marking.points
        self.marks[label] = QuestionMark(self.copy.number, label, points, marking.scheme.part.out_of, by, amended)

    def _rests_on_what_waits(self, marking: MarkedQuestion) -> bool:
        """A mistake may yet turn out to follow from a blank of an earlier question."""
        sources = {label for label, _ in _possible_causes(marking)} if marking.given is None else ()
        unread = {blank.label for blank in self.blanks if blank.waiting} if sources else ()
        return any(self.marks[label].points is None or label in unread for label in sources)

    def _may_explain_a_mistake(self, label: str, marked: MarkedCell) -> bool:
        """Whether a later question uses this blank, and has a mistake that may follow from it."""
        return any(
            (label, marked.slot.cell.path) in _possible_causes(marking)
            for later, marking in self.questions.items()
            if later not in self._amendments.waived
        )

    def _give_points(self, label: str, marking: MarkedQuestion) -> tuple[str, str]:
        """Returns who gave points, and how the question was amended. Of a regrade and full credit, the later counts."""
        out_of = marking.scheme.part.out_of
        by = ""
        for entry in self._decisions(label, EntryKind.POINTS):
            if (key := entry.data["key"]) is None:
                marking.given = self._points(entry, out_of)
            elif key in marking.scheme.worth:
                marking.given_for[key] = self._points(entry, marking.scheme.worth[key])
            by = entry.who
        if label in self._amendments.dropped:
            marking.given = 0
            return "", "dropped"
        credit = self._amendments.full_credit.get(label)
        for regrade in self._decisions(label, EntryKind.REGRADE):
            if not credit or regrade.id > credit.id:
                marking.given = self._points(regrade, out_of)
                return regrade.who, "regraded"
        if credit:
            marking.given = out_of
            return credit.who, "full credit"
        for extra in self._decisions(label, EntryKind.CREDIT):
            self.credits[label] = self._points(extra, out_of)
        return by, ""

    def _decisions(self, label: str, kind: EntryKind) -> list[LogEntry]:
        """The latest for the question and for each of its keys. A later one for a key ends one for the whole."""
        own = [entry for entry in self.entries if entry.kind == kind and entry.data["label"] == label]
        latest = [each for each in {each.subject: each for each in own}.values() if each.data["key"] or each is own[-1]]

        def blanks(key: str | None) -> list[str]:
            cells = self._paper.schemes[label].part.form.cells()
            return [f"{label}.{cell.name}" for cell in cells if key in (None, cell.key)]

        return [entry for entry in latest if self._hand_ins.still_holds(entry, blanks(entry.data["key"]))]

    def _points(self, entry: LogEntry, most: Number) -> Number:
        """A rubric that only takes points away starts from full marks."""
        if "lines" not in entry.data:
            return Fraction(entry.data["points"]) * most / (Fraction(entry.data["out_of"]) or 1)
        label = entry.data["label"]
        rubric = self._amendments.rubric(label, self._paper.rubrics[label])
        ticked = [line for line in rubric if line.id in entry.data["lines"]]
        self.ticked.setdefault(label, []).extend(ticked)
        only_deducts = any(line.points < 0 for line in rubric) and not any(line.points > 0 for line in rubric)
        return max(0, min(most * only_deducts + sum(line.points for line in ticked), most))

    def _blank(self, label: str, marked: MarkedCell, marking: MarkedQuestion) -> BlankMark:
        slot = marked.slot
        cell = slot.cell
        name = f"{label}.{cell.name}"
        filling = self._fillings[name]
        is_marked = cell.key in marking.scheme.part.form.marks
        self._overrule(name, marked, filling)
        if filling.must_be_right and marked.verdict in (Verdict.WRONG, Verdict.FOLLOWS):
            filling = filling._replace(waiting=NOT_RIGHT)
        verdict, waiting = str(marked.verdict), ""
        if is_marked and (filling.waiting or (marked.counts and marked.awaits_a_grader)):
            is_in_doubt = marking.is_waived and filling.is_seen and not marked.was_read and bool(filling.waiting)
            if marking.is_graded(cell.key) and not (is_in_doubt and self._may_explain_a_mistake(label, marked)):
                verdict = GRADED
            elif filling.is_seen and not filling.waiting and not marked.text:
                verdict = Verdict.BLANK
                marking.given_for[cell.key] = 0
            else:
                verdict, waiting = Verdict.UNREAD, filling.waiting or (_PROSE if slot.is_prose else NOT_UNDERSTOOD)
        key = "" if slot.is_prose else plain(spelled(cell, slot.key, marking.scheme.part.numerals)).replace("≈ ", "")
        newest = max(self._newest.get(subject, 0) for subject in (name, label, f"{label}.{cell.key}", ""))
        counts = is_marked and (marked.counts or bool(waiting))
        text = shown(filling.entry)
        return BlankMark(
            self.copy.number, name, label, str(verdict), text, filling.by, waiting, slot.is_prose, counts, key, newest
        )

    def _overrule(self, blank: str, marked: MarkedCell, filling: Filling) -> None:
        """An accepted text is right, even one that is no value. A grader judges only what the marker cannot."""
        accepted = (text for name, text in self._paper.accepted if name == blank)
        is_accepted = any(text.casefold().split() == marked.text.casefold().split() for text in accepted)
        is_unread = marked.verdict is Verdict.UNREAD
        if is_accepted or (is_unread and filling.verdict == Verdict.RIGHT):
            marked.verdict, marked.credit, marked.first_wrong = Verdict.RIGHT, 1, None
        elif is_unread and filling.verdict == Verdict.WRONG:
            marked.verdict = Verdict.WRONG
