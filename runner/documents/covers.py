"""What comes before the problems: the subtitle, the student's name, the instructions and the table of points."""

from collections import Counter

from renderers.document import Blank, Block, Paragraph, Room, Span, Strong, Table, Text
from renderers.document.phrases import using_phrases
from runner.basics.numbers import Number
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import joined, line, markdown, say
from runner.spec.model import Part, Spec

STUDENT = "student"
"""The blanks for a student's name and id are called `student.1`, `student.2` and so on."""
SCORE = "score"
"""On a copy that is to be scanned, the cells of the Score column are called `score.1` and so on, and `score.total`."""


def subtitle(what: str, spec: Spec) -> str:
    parts = [what, variant_name(spec)]
    if spec.points is not None:
        parts.append(line("{points} in total", points=points(spec.points)))
    return " · ".join(filter(None, parts))


def variant_name(spec: Spec) -> str:
    with using_phrases(spec.phrases()):
        return "" if spec.variant is None else line("Variant {name}", name=spec.variant)


def course_and_date(spec: Spec, centred: bool = False) -> list[Block]:
    given = [text for text in (spec.keys.course, spec.keys.date, spec.keys.duration) if text]
    return [Paragraph(Strong(joined(given, " · ")), centred=centred)] if given else []


def cover(spec: Spec, student: str | dict[str, str] = "", to_scan: bool = False) -> list[Block]:
    """The top of a sheet, or a paper's first page. `student` is written on the first line, or says what each has."""
    space = [Room(1)] if spec.is_paper else []
    blocks = [*course_and_date(spec, centred=True), *space, *_own_details(spec, student), *space]
    blocks += instructions(spec)
    if spec.is_paper and spec.points is not None:
        blocks += [*space, _table_of_points(spec, spec.points, to_scan)]
    return blocks


def instructions(spec: Spec) -> list[Block]:
    blocks: list[Block] = []
    if spec.keys.instructions:
        blocks.append(markdown(spec.keys.instructions, bool(spec.keys.maths)))
    if (digits := usual_digits(spec)) is not None:
        blocks.append(Paragraph(rounding_rule(digits)))
    return blocks


def asks_for_numbers(part: Part) -> bool:
    from runner.marking.cell_types import type_of

    return any(type_of(cell).is_numeric for cell in part.form.marked())


def usual_digits(spec: Spec) -> int | None:
    """The significant digits that most questions ask for, or None if no blank takes a number."""
    counts = Counter(part.question.digits for part in spec.parts if asks_for_numbers(part))
    return counts.most_common(1)[0][0] if counts else None


def rounding_rule(digits: int) -> Text:
    if digits == 1:
        return say("Give each number exactly, or rounded to at least one significant digit.")
    return say("Give each number exactly, or rounded to at least {digits} significant digits.", digits=digits)


def choice_rules(part: Part) -> list[Text]:
    """What a sheet says of how a multiple choice is marked."""
    told = [say("Mark one option. Working earns no points.")] if part.choice else []
    return told + ([penalty_rule(part)] if part.question.penalty else [])


def penalty_rule(part: Part) -> Text:
    from runner.marking.cell_types import type_of

    cost = points(part.question.penalty * part.out_of)
    if any(type_of(cell).takes_several_ticks for cell in part.form.marked()):
        rule = "A wrong mark cancels a right one. If that leaves none, you lose {points}. A blank costs nothing."
        return say(rule, points=cost)
    return say("A wrong choice costs {points}. A blank costs nothing.", points=cost)


def student_lines(spec: Spec) -> dict[str, str]:
    """The label of each line for a student's own details, by its blank: `{"student.1": "Name", ...}`."""
    labels = [line("Name"), line("Student ID")] if spec.keys.student is None else spec.keys.student
    return {f"{STUDENT}.{number}": str(label) for number, label in enumerate(labels, 1)}


def _own_details(spec: Spec, student: str | dict[str, str]) -> list[Block]:
    written = {f"{STUDENT}.1": student} if isinstance(student, str) else student
    rows: list[list[Text]] = [
        [label, Blank(name, label, "long", written.get(name, ""))] for name, label in student_lines(spec).items()
    ]
    return [Table([], rows, style="bare")] if rows else []


def _table_of_points(spec: Spec, total: Number, to_scan: bool) -> Table:
    def score(of: int | str) -> Text:
        return Blank("", line("Score"), question=f"{SCORE}.{of}") if to_scan else ""

    rows: list[list[Text | Span]] = [
        [str(number), section.keys.title, rounded(section.out_of, 2), score(number)]
        for number, section in enumerate(spec.sections, 1)
    ]
    rows.append([Span(Strong(say("Total")), columns=2), Strong(rounded(total, 2)), score("total")])
    head: list[Text | Span] = [Span(say("Problem"), columns=2), say("Points"), say("Score")]
    return Table(head, rows, align="clcc", style="form", centred=True)
