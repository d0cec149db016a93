"""Telling whose a hand-in is, and whether it answers the paper that they were given."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee, ScriptRow
from runner.marking.ids import Ids, loose_id
from runner.marking.responses import Response
from runner.reading.errors import quoted
from runner.services.exams.incoming import Uploader


class InDoubt(Exception):
    """Why a hand-in is held for a person, and the students whose marks may depend on it."""

    def __init__(self, why: str, students: Iterable[str] = ()) -> None:
        self.why = why
        self.students = list(students)


class ClassList:
    """An exam's students, found by whatever a file calls them."""

    def __init__(self, students: Sequence[Examinee]) -> None:
        self._ids = Ids(student.id for student in students)
        self._by_email: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._numbers = {student.id: student.system_id for student in students}
        for student in students:
            self._by_email[student.email.casefold()].append(student.id)
            self._by_number[student.system_id].append(student.id)
            for spelling in _spellings(student.name):
                self._by_name[spelling].append(student.id)

    def with_id(self, text: str) -> list[str]:
        """Those whose id it may be, or else whose e-mail address it is."""
        return (self._ids.fitting(text) or self._by_email.get(text.casefold(), [])) if text else []

    def with_name(self, name: str) -> list[str]:
        return self._by_name.get(_letters(name), [])

    def with_number(self, number: str) -> list[str]:
        return self._by_number.get(number, []) if number else []

    def on_canvas(self, name: str, number: str) -> list[str]:
        """Those who may be this user of Canvas. A student with the name but another number is a namesake."""
        return self.with_number(number) or [each for each in self.with_name(name) if not self._numbers[each]]

    def uploaders(self, uploader: Uploader) -> list[str]:
        """Canvas's number is a user's for good. Moodle's belongs to one assignment, so there the name comes first."""
        if uploader.system == "canvas":
            return self.on_canvas(uploader.name, uploader.number)
        named, numbered = self.with_name(uploader.name), self.with_number(uploader.number)
        return [each for each in named if each in numbered] or named or numbered

    def owner(self, claimed: str, uploader: Uploader | None) -> str:
        """`claimed` is the id that the hand-in itself gives, if any. Raises `InDoubt` unless just one student fits."""
        by_id = self.with_id(claimed)
        if uploader and (by_lms := self.uploaders(uploader)):
            both = [each for each in by_lms if each in by_id]
            if by_id and not both:
                raise InDoubt(f"It was handed in by {_either(by_lms)}, but has the id {quoted(claimed)}.", by_lms)
            fitting, what = both or by_lms, f"The name {quoted(uploader.name)}"
        elif uploader and self._by_name and not _is_anonymous(uploader):
            has = f", and has the id {quoted(claimed)}" if claimed else ""
            whom = "a namesake of " * bool(self.with_name(uploader.name)) + quoted(uploader.name)
            raise InDoubt(f"It was handed in by {whom}, who is not on the roster{has}.", by_id)
        else:
            fitting, what = by_id, f"The id {quoted(claimed)}"
        if not fitting:
            raise InDoubt(f"No student has the id {quoted(claimed)}." if claimed else "It has no student's id.")
        if fitting[1:]:
            raise InDoubt(f"{what} could be {_either(fitting)}.", fitting)
        return fitting[0]


def own_script(record: ExamRecord, student: str, response: Response) -> ScriptRow:
    """The student's copy. Raises `InDoubt` if the response says that it answers another paper."""
    script = record.marks.script_of(student)
    if script is None:
        raise InDoubt(f"{student} has no copy of this exam.", [student])
    if response.variant and script.variant and loose_id(response.variant) != loose_id(script.variant):
        given = f"{student} was given {quoted(script.variant)}"
        raise InDoubt(f"It answers the variant {quoted(response.variant)}, but {given}.", [student])
    if response.fingerprint and response.fingerprint not in (
        record.paper_in(script.variant, edition).fingerprint for edition in record.editions()
    ):
        raise InDoubt(f"It was saved from the sheet of another exam or variant than {student} was given.", [student])
    return script


def _either(students: Sequence[str]) -> str:
    return " or ".join(students)


def _is_anonymous(uploader: Uploader) -> bool:
    """Under blind marking, Moodle calls everybody by one word: `Participant`, in the teacher's language."""
    return len(uploader.name.split()) < 2 if uploader.system == "moodle" else uploader.name == "anon"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _spellings(name: str) -> set[str]:
    """`Zoë de Wit` as `zoedewit`, `dewitzoe` and `witzoede`, and as those without the ë, which some systems drop."""
    main, _, suffix = name.partition(",")
    words = main.split()
    orders = ["".join([*words[i:], *words[:i], suffix]) for i in range(len(words))] + [suffix + main]
    in_ascii = (unicodedata.normalize("NFC", each).encode("ascii", "ignore").decode() for each in orders)
    return set(map(_letters, [*orders, *in_ascii])) - {""}
