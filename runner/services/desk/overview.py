"""What is left to do, by question and by grader, and how the class has done."""

from collections import Counter
from statistics import fmean, median
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.exams.record import ExamRecord
from runner.exams.rows import MACHINE, STUDENT, ScriptRow
from runner.services.desk.dealing import BlankToGrade, next_job
from runner.services.desk.desk_file import Deal
from runner.services.desk.held import HELD, number_of
from runner.services.exams.status import ExamStatus, status_of

_BARS = 10


class QuestionProgress(NamedTuple):
    label: str
    readings: int
    written: int
    unseen: int
    """Blanks that wait for the paper itself."""
    settled: int
    graders: list[str]
    """Who is at it now."""
    to_review: list[tuple[str, str]]
    """Its first blank that the machine settled, and each of its written answers that is graded, with the screen."""

    @property
    def left(self) -> int:
        return self.readings + self.written + self.unseen


class GraderProgress(NamedTuple):
    name: str
    readings: int
    written: int
    at: str
    dealt: int


class Overview(NamedTuple):
    status: ExamStatus
    questions: list[QuestionProgress]
    graders: list[GraderProgress]
    to_type_in: list[tuple[ScriptRow, int]]
    """Each script with blanks that no scan shows, and how many."""
    has_held: bool
    """Whether something is held that no other grader has."""
    job: BlankToGrade | None


def overview(record: ExamRecord, deal: Deal, graders: list[str]) -> Overview:
    status, unseen, at = status_of(record), record.marks.unseen(), deal.graders()
    unseen_of = Counter(blank for _, blank in unseen)
    waiting = Counter({blank: count for blank, _, _, count in record.marks.waiting_counts()}) - unseen_of
    settled = record.marks.settled_counts()
    blanks = record.marks.blank_names()
    questions = []
    for label in record.labels():
        own = {blank: is_prose for blank, (of, is_prose) in blanks.items() if of == label}
        by_machine = {blank for blank, by, _ in settled if by == MACHINE}
        done = {blank for blank, _, _ in settled}
        review = [(blank, "readings") for blank in own if blank in by_machine and not own[blank]][:1]
        questions.append(
            QuestionProgress(
                label,
                sum(waiting[blank] for blank in own if not own[blank]),
                sum(waiting[blank] for blank in own if own[blank]),
                sum(unseen_of[blank] for blank in own),
                sum(count for blank, _, count in settled if blank in own),
                [grader for grader, blank in at.items() if blank in own],
                review + [(blank, "written") for blank in own if own[blank] and blank in done],
            )
        )
    read: Counter[str] = Counter()
    for _, by, count in settled:
        read[by] += count
    graded = record.marks.graded_counts()
    names = [name for name in dict.fromkeys([*graders, *at, *read, *graded]) if name not in ("", MACHINE, STUDENT)]
    progress = [
        GraderProgress(
            name,
            read[name],
            graded.get(name, 0),
            at.get(name, ""),
            [*deal.taken(at.get(name, "")).values()].count(name),
        )
        for name in names
    ]
    scripts = (
        (record.marks.script(copy), count) for copy, count in sorted(Counter(copy for copy, _ in unseen).items())
    )
    has_held = bool({*map(number_of, status.held)} - deal.taken(HELD).keys())
    return Overview(
        status, questions, progress, [(each, n) for each, n in scripts if each], has_held, next_job(record, deal)
    )


class TotalsBar(NamedTuple):
    low: float
    high: float
    """It counts the totals from `low` up to this, which only the last bar includes. The first has those under 0."""
    students: int


class QuestionShares(NamedTuple):
    label: str
    out_of: Number
    mean: float
    full: int
    partly: int
    nothing: int


class ClassCharts(NamedTuple):
    marked: int
    out_of: Number
    mean: float
    median: float
    totals: list[TotalsBar]
    questions: list[QuestionShares]


def class_charts(record: ExamRecord, status: ExamStatus) -> ClassCharts | None:
    """Of the students whose marks are final. None if there is none."""
    scripts = [each.script for each in status.students if each.script and each.final_points is not None]
    if not scripts:
        return None
    out_of = max(script.out_of for script in scripts)
    totals = [script.points or 0 for script in scripts]
    width = max(-(-out_of // _BARS), 1)
    count = max(int(-(-out_of // width)), 1)
    in_bars = Counter(min(int(max(total, 0) // width), count - 1) for total in totals)
    bars = [TotalsBar(float(i * width), float(min((i + 1) * width, out_of)), in_bars[i]) for i in range(count)]
    questions = []
    for marks in zip(*(record.marks.questions(script.copy) for script in scripts), strict=True):
        if marks[0].out_of:
            full = sum(each.points == each.out_of for each in marks)
            nothing = sum((each.points or 0) <= 0 for each in marks)
            mean = fmean(each.points or 0 for each in marks)
            questions.append(
                QuestionShares(marks[0].label, marks[0].out_of, mean, full, len(marks) - full - nothing, nothing)
            )
    return ClassCharts(len(scripts), out_of, fmean(totals), median(map(float, totals)), bars, questions)
