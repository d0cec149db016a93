"""Who sat a paper, which variant each of them had, and which of a student's responses counts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from runner.marking.ids import Ids, loose_id
from runner.marking.responses import Response
from runner.reading.errors import SpecError, quoted, warn

_MOST_NAMED = 8


class Sitting:
    """What the teacher says was set, against which each response's own claims are checked."""

    def __init__(self, variants: Sequence[str], roster: Mapping[str, str], *, varies: bool, usual: str = "") -> None:
        """`roster` has each student's name by id. With no `variants`, each of them had the variant of their id.

        `usual` is the variant of a response that names none, where only one can be meant.
        """
        self._variants = variants
        self._roster = roster
        self._varies = varies
        self._usual = usual
        self._variant_ids = Ids(variants)
        self._student_ids = Ids(roster)
        self._first_spellings: dict[str, str] = {}

    def student(self, response: Response) -> str:
        """The id as the roster spells it, or else as it was first met. Raises `SpecError` if several fit."""
        typed = response.student
        fitting = self._student_ids.fitting(typed)
        if not self._roster and loose_id(response.variant or typed) == loose_id(typed):
            fitting = self._variant_ids.fitting(typed)
        if len(fitting) > 1:
            raise SpecError(response.place, f"the student {quoted(typed)} could be {_any_of(fitting)}; say which")
        return fitting[0] if fitting else self._first_spellings.setdefault(loose_id(typed), typed)

    def placed(self, response: Response) -> Response:
        """With its student, name and variant as the teacher has them. Raises `SpecError` if that was not set."""
        student = self.student(response)
        variant = self._variant(response, student) if self._varies else ""
        if self._roster and student not in self._roster:
            warn(response.place, f"the student {quoted(student)} is not on the roster")
        return replace(response, student=student, variant=variant, name=self._roster.get(student) or response.name)

    def _variant(self, response: Response, student: str) -> str:
        claimed = response.variant
        if not self._variants:
            if student not in self._roster:
                why = "has an id that is not on the roster, so no variant was set for it; correct the id"
            elif claimed and student not in self._student_ids.fitting(claimed):
                why = f"names the variant {quoted(claimed)}, which is not theirs; for versions, add --variants"
            else:
                return student
        elif variant := self._variant_ids.meant(claimed or self._usual or student):
            return variant
        else:
            named = f"the variant {quoted(claimed)}" if claimed else "no variant"
            advice = "correct it, or say which were set with --variants or --roster"
            why = f"names {named}, but what was set is {_any_of(self._variants)}; {advice}"
        raise SpecError(response.place, f"{quoted(student)} is not marked: the response {why}")

    def absentees(self, responses: Sequence[Response]) -> list[str]:
        """Those with none of these responses. Without a roster, they are known only if ids name the variants."""
        present = {each for response in responses for each in self._fitting(response.student)}
        if self._roster:
            return [student for student in self._roster if student not in present]
        by_id = sum(bool(self._fitting(response.student)) for response in responses)
        return [variant for variant in self._variants if variant not in present] if 2 * by_id > len(responses) else []

    def _fitting(self, student: str) -> list[str]:
        return (self._student_ids if self._roster else self._variant_ids).fitting(student)


def latest(given: Sequence[Response], report: Callable[[SpecError], None]) -> Response:
    """The one of a student's responses that was saved last. Where times do not tell, the first, and an error."""
    is_timed = all(response.saved for response in given)
    kept = max(given, key=lambda response: response.saved.timestamp() if response.saved and is_timed else 0)
    for other in given:
        if other is kept:
            continue
        twice = f"the student {quoted(other.student)} is given twice; only the response at {kept.place} is marked"
        if is_timed and other.saved != kept.saved:
            warn(other.place, f"{twice}, which was saved later")
        elif (other.answers, other.variant) == (kept.answers, kept.variant):
            warn(other.place, f"{twice}, which has the same answers")
        else:
            report(SpecError(other.place, twice))
    return kept


def _any_of(names: Sequence[str]) -> str:
    more = f" or {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return " or ".join(map(quoted, names[:_MOST_NAMED])) + more
