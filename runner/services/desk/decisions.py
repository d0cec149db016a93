"""What a grader can decide about answers. Each is read from plain data, and written as one action in the log."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from runner.basics.numbers import Number
from runner.exams.log_writer import Clash, LogWriter
from runner.exams.rows import EntryKind
from runner.exams.scripts import NOT_UNDERSTOOD
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import counted
from runner.marking.grades import Grade, Grades
from runner.reading.errors import quoted
from runner.services.exams.log_lines import described

Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]
Reason = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000, min_length=1)]
RowNumber = Annotated[int, Field(ge=0, lt=2**53)]


class ReadBlank(NamedTuple):
    """What became of one card."""

    copy: int
    blank: str
    verdict: str
    """The marker's, or `unread` if it does not understand, or `clash`."""
    said: str


class Saved(NamedTuple):
    said: str
    cards: Sequence[ReadBlank] = ()
    blank: str = ""
    copies: Sequence[int] = ()
    """With `blank`, the answers that an undo has changed."""


class DeskDecision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    receipt: Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}:\d{1,9}$")]
    """The screen's own name, and a number that counts its requests."""
    seen: RowNumber
    """The log's last entry when the screen was made."""

    def write(self, log: LogWriter) -> Saved:
        raise NotImplementedError

    def again(self, log: LogWriter) -> Saved:
        """The request is in the log already, but the grader did not hear so."""
        return Saved("Saved.")

    def unless_it_clashes(self, write: Callable[[int | None], object], seen: int = 0) -> None:
        """Calls `write(based_on)`. What was decided on the same screen is no clash: a grader may change their mind."""
        try:
            write(max(self.seen, seen))
        except Clash as clash:
            if clash.other.data.get("receipt", "").partition(":")[0] != self.receipt.partition(":")[0]:
                raise
            write(None)


def clash_in_words(clash: Clash) -> str:
    where = f", on copy {clash.other.copy}" * bool(clash.other.copy)
    return f"Meanwhile{where}, {clash.other.who} {described(clash.other)}."


class Transcription(BaseModel):
    copy_number: RowNumber = Field(alias="copy")
    blank: str
    entry: Words | list[Words]
    verdict: Literal["", "right", "wrong"] = ""
    """It counts only where the marker does not understand the entry."""
    seen: RowNumber = 0
    """After a clash has been shown, the log's last entry at that time."""


class ReadBlanks(DeskDecision):
    """What is written in some blanks. One that clashes is left as it is, and the others are saved."""

    does: Literal["read"]
    cards: list[Transcription] = Field(min_length=1, max_length=1000)

    def write(self, log: LogWriter) -> Saved:
        clashes = {(card.copy_number, card.blank): self._read(log, card) for card in self.cards}
        log.update_marks()
        cards = [
            ReadBlank(*place, "clash", f"{clash} Yours is not saved.") if clash else self._marked(log, *place)
            for place, clash in clashes.items()
        ]
        return Saved(f"Saved {counted(sum(card.verdict != 'clash' for card in cards), 'reading')}.", cards)

    again = write

    def _read(self, log: LogWriter, card: Transcription) -> str:
        copy, blank = card.copy_number, card.blank
        earlier = log.record.entries("copy = ? AND subject = ? AND id > ?", copy, blank, self.seen)
        if any(entry.data.get("receipt") == self.receipt for entry in earlier):
            return ""
        entry = card.entry if isinstance(card.entry, str) else [*card.entry]
        try:
            self.unless_it_clashes(lambda seen: log.read(copy, blank, entry, "", seen, verdict=card.verdict), card.seen)  # type: ignore[arg-type]
        except Clash as clash:
            return clash_in_words(clash)
        return ""

    def _marked(self, log: LogWriter, copy: int, blank: str) -> ReadBlank:
        mark = log.record.marks.blank(copy, blank)
        if mark is None:
            return ReadBlank(copy, blank, "graded", "The copy is set aside.")
        if mark.waiting:
            return ReadBlank(copy, blank, "unread", NOT_UNDERSTOOD)
        question = next(each for each in log.record.marks.questions(copy) if each.label == mark.label)
        score = "" if question.points is None else f"{rounded(question.points, 2)} of {points(question.out_of)}"
        return ReadBlank(copy, blank, mark.verdict, score)


class GradeWritten(DeskDecision):
    """The rubric's `lines`, or else `points`, for a written answer and its twins. They then have just `comments`."""

    does: Literal["grade"]
    copies: list[RowNumber] = Field(min_length=1, max_length=1000)
    blank: str
    lines: list[str] = []
    points: Words = ""
    comments: list[Reason] | None = None

    def write(self, log: LogWriter) -> Saved:
        for copy in self.copies:
            self._grade(log, copy)
        return Saved(f"Saved the points of {counted(len(self.copies), 'answer')}.")

    def _grade(self, log: LogWriter, copy: int) -> None:
        paper = log.record.paper_of(copy)
        label, cell = paper.blanks.get(self.blank, ("", None))
        if not cell or cell.key not in paper.schemes[label].worth:
            raise log.record.refusal(f"{quoted(self.blank)} is no blank of copy {copy} that earns points")
        if self.points:
            given = _typed_points(log, label, self.points, paper.schemes[label].worth[cell.key])
            self.unless_it_clashes(lambda seen: log.give_points(copy, label, given, cell.key, seen))
        else:
            self.unless_it_clashes(lambda seen: log.tick(copy, label, self.lines, cell.key, seen))
        if self.comments is not None:
            self._comment(log, copy, label, dict.fromkeys(self.comments), is_shown=copy == self.copies[0])

    def _comment(self, log: LogWriter, copy: int, label: str, wanted: dict[str, None], is_shown: bool) -> None:
        """Only a comment that the grader saw can be taken away."""
        had = [entry for entry in log.record.standing_on(copy, EntryKind.COMMENT) if entry.subject == label]
        for entry in had:
            if entry.data["text"] not in wanted and is_shown and entry.id <= self.seen:
                log.add(EntryKind.COMMENT, copy, label, undoes=entry.id)
        for text in wanted:
            if all(entry.data["text"] != text for entry in had):
                log.comment(copy, label, text)


class ChangeRubric(DeskDecision):
    """Without a `line`, it adds one."""

    does: Literal["rubric"]
    label: str
    line: str = ""
    points: Words = ""
    text: Words = ""
    remove: bool = False

    def write(self, log: LogWriter) -> Saved:
        amount = None
        if not self.remove:
            if not self.text:
                raise log.record.refusal("say what the line is for")
            size = _typed_points(log, self.label, self.points.lstrip("+-−"), _out_of(log, 1, self.label))
            amount = -size if self.points.startswith(("-", "−")) else size
        self.unless_it_clashes(lambda seen: log.change_rubric(self.label, self.line or None, amount, self.text, seen))
        log.update_marks()
        return Saved(f"Saved the rubric. The points of {counted(len(log.changes), 'student')} changed.")


class ChangePoints(DeskDecision):
    """A regrade of one question, or credit for its working outside the blanks."""

    does: Literal["regrade", "credit"]
    copy_number: RowNumber = Field(alias="copy")
    label: str
    points: Words
    why: Words

    def write(self, log: LogWriter) -> Saved:
        if not self.why:
            raise log.record.refusal("give the reason, for the log")
        script = log.record.marks.script(self.copy_number)
        if not script or script.state not in ("waiting", "marked"):
            raise log.record.refusal("nothing has been collected or entered for this copy")
        log.why = self.why
        given = _typed_points(log, self.label, self.points, _out_of(log, self.copy_number, self.label))
        change = log.regrade if self.does == "regrade" else log.credit
        self.unless_it_clashes(lambda seen: change(self.copy_number, self.label, given, seen))
        return Saved(f"Saved the {self.does} of {self.label}.")


class AddComment(DeskDecision):
    does: Literal["comment"]
    copy_number: RowNumber = Field(alias="copy")
    label: str
    text: Reason

    def write(self, log: LogWriter) -> Saved:
        log.comment(self.copy_number, self.label, self.text)
        return Saved(f"Saved the comment on {self.label}.")


def _out_of(log: LogWriter, copy: int, label: str) -> Number:
    record = log.record
    worth = record.out_of(record.variant_of(copy), record.amendments().edition)
    if label not in worth:
        raise record.refusal(f"this exam has no question {quoted(label)}")
    return worth[label]


def _typed_points(log: LogWriter, label: str, text: str, most: Number) -> Number:
    return Grades({label: Grade(text, log.record.database.place)}).points_for(label, most) or 0
