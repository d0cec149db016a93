"""The teacher's report on a class. What waits for a grader is in no figure, so that it is never taken for zero."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from fractions import Fraction
from itertools import groupby
from textwrap import shorten

from renderers.document import Block, Code, Document, Heading, Link, Paragraph, Quote, Span, Strong, Table, Text
from runner.basics.grouping import grouped
from runner.basics.numbers import Number, square_root
from runner.documents.class_results import Mistake, QuestionResult, StudentResult
from runner.documents.statement import question_name
from runner.exercise.numerals import rounded
from runner.exercise.prose import counted, lead, para, series
from runner.exercise.shortening import shortened
from runner.marking.ids import with_name

_COMMONEST = 5
_MOST_NAMED = 4
_MOST_LISTED = 2000
_LONGEST_NAME = 120
"""Of a question, in the table of marks."""
_NO_FIGURE = "–"

_Answers = list[tuple[StudentResult, QuestionResult]]
"""Each student's result for one question."""
_Made = list[tuple[StudentResult, Mistake]]


def report(
    title: str, students: Sequence[StudentResult], unmarked: Mapping[str, str], analysis: Sequence[Block] | None = None
) -> Document:
    """`unmarked` says why each further student has no marks, as in `{"Ada Lovelace (s1001)": "No response"}`.

    An `analysis` takes the place of the parts about graders, which an exam's record has no need of.
    """
    questions = grouped((label, (each, outcome)) for each in students for label, outcome in each.questions.items())
    blocks = [
        *(_statistics(questions, students) if students else []),
        *([*_left_for_a_grader(questions), *_overridden(questions)] if analysis is None else analysis),
        Heading("The commonest mistakes"),
        para("A student counts once for a question, by the first mistake that cost points."),
        *(block for label, answers in questions.items() for block in _mistakes(label, answers)),
        *_students(list(questions), students, unmarked),
    ]
    return Document(title, blocks, f"Report on {counted(len(students), 'response')}")


def _link(student: StudentResult) -> Link:
    return Link(with_name(student.student, student.name), student.address)


def _percent(part: Number, whole: Number) -> str:
    """Only all is 100%, and only none is 0%."""
    if not whole:
        return _NO_FIGURE
    if part < 0:
        return f"−{_percent(-part, whole)}"
    share = Fraction(100 * part, whole)
    nearest = int(share + Fraction(1, 2))
    return f"{min(max(nearest, 1), 99) if 0 < share < 100 else nearest}%"


def _share(count: int, whole: int) -> str:
    return f"{count}\xa0({_percent(count, whole)})" if count else "0"


def _wording(answers: _Answers) -> str:
    return shared_wording(outcome.wording for _, outcome in answers)


def shared_wording(wordings: Iterable[str]) -> str:
    """The opening that the variants have in common, with a gap where they differ: "Suppose all … units were linear"."""
    shared, *others = (wording.split()[:_LONGEST_NAME] for wording in sorted(set(wordings)))
    for other in others:
        changes = SequenceMatcher(None, shared, other).get_opcodes()
        shared = [word for how, start, end, *_ in changes for word in (shared[start:end] if how == "equal" else ["…"])]
    return " ".join(word if word == "…" else " ".join(run) for word, run in groupby(shared))


def _statistics(questions: Mapping[str, _Answers], students: Sequence[StudentResult]) -> list[Block]:
    head = ["Question", "Out of", "Graded", "Mean", "SD", "Median", "Range", "Full marks", "Blank"]
    rows: list[list[Text | Span]] = []
    for label, answers in questions.items():
        outcomes = [outcome for _, outcome in answers]
        about = ": ".join(filter(None, [outcomes[0].problem, _wording(answers)]))
        blank = sum(outcome.is_blank for outcome in outcomes)
        rows.append([Span([Strong(label), " ", shorten(about, _LONGEST_NAME, placeholder=" …")], len(head))])
        rows.append(["", *_figures(outcomes), _share(blank, len(outcomes))])
    rows.append([*map(Strong, ["Total", *_figures(students)]), ""])
    caption = "SD is the standard deviation."
    if not all(student.is_graded for student in students):
        caption += " An answer that waits for a grader is left out of these figures, and so is its student's total."
    return [Heading("Marks"), Table(head, rows, align="l" + "r" * len(head[1:])), Paragraph(caption)]


def _figures(results: Sequence[QuestionResult] | Sequence[StudentResult]) -> list[str]:
    """The columns from "Out of" to "Full marks"."""
    graded = [each for each in results if each.is_graded]
    out_of = rounded(max(each.out_of for each in results), 2)
    count = str(len(graded)) if len(graded) == len(results) else f"{len(graded)}\xa0of\xa0{len(results)}"
    if not graded:
        return [out_of, count, *[_NO_FIGURE] * 5]
    marks = sorted(each.points for each in graded)
    mean = Fraction(sum(marks), len(marks))
    deviation = square_root(Fraction(sum((mark - mean) ** 2 for mark in marks), len(marks)))
    median = Fraction(marks[len(marks) // 2] + marks[(len(marks) - 1) // 2], 2)
    return [
        out_of,
        count,
        f"{rounded(mean, 2)}\xa0({_percent(sum(marks), sum(each.out_of for each in graded))})",
        rounded(deviation, 2),
        rounded(median, 2),
        f"{rounded(marks[0], 2)}\xa0to\xa0{rounded(marks[-1], 2)}",
        _share(sum(each.points >= each.out_of for each in graded), len(graded)),
    ]


def _left_for_a_grader(questions: Mapping[str, _Answers]) -> list[Block]:
    rows: list[list[Text]] = [
        [_link(student), f"{label}: {unread.blank}", unread.text or "(nothing typed)", Code(unread.column)]
        for label, answers in questions.items()
        for student, outcome in answers
        for unread in outcome.unread
    ]
    if not rows:
        return [Heading("Left for a grader"), para("Nothing is left.")]
    how = lead(
        "These have no points yet. Make a table with the column {student} and the columns named here, and mark again "
        "with {option}. A column that ends in {points} takes points, and any other takes the entry as it was meant.",
        points=Code("points"),
        student=Code("student"),
        option=Code("--grades FILE"),
    )
    table = Table(["Student", "Blank", "Entry", "Column"], shortened(rows, _MOST_LISTED))
    return [Heading("Left for a grader"), how, table]


def _overridden(questions: Mapping[str, _Answers]) -> list[Block]:
    rows: list[list[Text]] = [
        [label, _link(student), rounded(outcome.overrides, 2), rounded(outcome.points, 2)]
        for label, answers in questions.items()
        for student, outcome in answers
        if outcome.overrides is not None
    ]
    if not rows:
        return []
    told = lead(
        "Here a grader's points took the place of marking. They come from {option}, or from a table of responses that "
        "was named on the command line.",
        option=Code("--grades"),
    )
    table = Table(["Question", "Student", "Marked", "Given"], shortened(rows, _MOST_LISTED), align="llrr")
    return [Heading("Overridden"), told, table]


def _mistakes(label: str, answers: _Answers) -> list[Block]:
    made = [(student, outcome.mistake) for student, outcome in answers if outcome.mistake]
    if not made:
        return []
    groups = _commonest_first(made, lambda mistake: (mistake.where, mistake.value, mistake.right))
    rows: list[list[Text]] = [
        [
            _share(len(group), len(answers)),
            group[0][1].where,
            _commonest(mistake.wrote for _, mistake in group),
            group[0][1].right or "(empty)",
            _commonest(mistake.remark for _, mistake in group),
            series((_link(student) for student, _ in group), most=_MOST_NAMED),
        ]
        for group in groups[:_COMMONEST]
    ]
    blocks: list[Block] = [
        Heading(": ".join(filter(None, [question_name(label), answers[0][1].problem])), 2),
        Quote([Paragraph(_wording(answers))]),
        Table(["Students", "Where", "They gave", "The key has", "Remark", "Who"], rows, align="r"),
    ]
    if len(groups) > _COMMONEST:
        places = _tally(made, lambda mistake: f"At: {mistake.where}", len(answers))
        kinds = _tally([each for each in made if each[1].remark], lambda mistake: mistake.remark, len(answers))
        rows = [[_share(len(made), len(answers)), "Any mistake"], *places, *kinds]
        blocks.append(Table(["Students", "In all"], rows, align="r"))
    return blocks


def _commonest_first(made: _Made, likeness: Callable[[Mistake], Hashable]) -> list[_Made]:
    groups = grouped((likeness(mistake), (student, mistake)) for student, mistake in made)
    return sorted(groups.values(), key=len, reverse=True)


def _commonest(texts: Iterable[str]) -> str:
    return Counter(texts).most_common(1)[0][0]


def _tally(made: _Made, named: Callable[[Mistake], str], whole: int) -> list[list[Text]]:
    return [[_share(len(group), whole), named(group[0][1])] for group in _commonest_first(made, named)[:_COMMONEST]]


def _so_far(result: QuestionResult | StudentResult) -> str:
    earned = rounded(result.points, 2)
    return earned if result.is_graded else f"{earned}\xa0+\xa0?" if result.points else "?"


def _students(labels: list[str], students: Sequence[StudentResult], unmarked: Mapping[str, str]) -> list[Block]:
    has_versions = any(student.variant not in (None, student.student) for student in students)
    head = ["Student", *["Variant"] * has_versions, "Total", "As %", *labels]
    rows: list[list[Text | Span]] = [
        [
            _link(student),
            *[student.variant or ""] * has_versions,
            Strong(_so_far(student)),
            _percent(student.points, student.out_of) if student.is_graded else "",
            *(_so_far(student.questions[label]) if label in student.questions else _NO_FIGURE for label in labels),
        ]
        for student in students
    ]
    rows += [[student, Span(why, len(head) - 1)] for student, why in unmarked.items()]
    table = Table(head, rows, align="l" * (1 + has_versions) + "r" * (len(labels) + 2))
    legend = [] if all(student.is_graded for student in students) else [lead("? stands for what waits for a grader.")]
    return [Heading("Students"), *legend, table]
