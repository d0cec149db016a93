"""The parts of a report that judge the exam and not the class: its questions, its versions and its amendments."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import correlation, fmean

from renderers.document import Block, Heading, Table, Text
from runner.basics.grouping import grouped
from runner.basics.significance import chance_of_such_means
from runner.documents.class_results import StudentResult
from runner.exercise.numerals import rounded
from runner.exercise.prose import lead, para, series

_LEVEL = 0.05
_FEWEST_TO_JUDGE = 20
_FEWEST_IN_A_VERSION = 2
_WEAK = 0.2
_HARD, _EASY = 0.3, 0.9


def questions(students: Sequence[StudentResult]) -> list[Block]:
    rows: list[list[Text]] = []
    totals = [float(student.points) for student in students]
    for label, first in students[0].questions.items() if students else ():
        if first.out_of:
            own = [float(student.questions[label].points) for student in students]
            difficulty = fmean(_share(student, label) for student in students)
            apart = discrimination(own, totals)
            remark = _remark(difficulty, apart) if len(students) >= _FEWEST_TO_JUDGE else ""
            rows.append(
                [label, _percent(difficulty), "–" if apart is None else f"{apart:z.2f}".replace("-", "−"), remark]
            )
    told = lead(
        "Difficulty is the mean share of the points that was earned, so a low figure is a hard question. "
        "Discrimination is the correlation between a question's points and those of the rest of the exam; "
        "it has no value where either is the same for all."
    )
    few = [para("With fewer than {count} students, these figures are mostly chance.", count=_FEWEST_TO_JUDGE)]
    table = Table(["Question", "Difficulty", "Discrimination", "Remark"], rows, align="lrrl")
    return [Heading("Questions"), told, table, *few * (len(students) < _FEWEST_TO_JUDGE)] if rows else []


def discrimination(own: Sequence[float], totals: Sequence[float]) -> float | None:
    rest = [round(total - points, 9) for points, total in zip(own, totals, strict=True)]
    return correlation(own, rest) if len(set(own)) > 1 and len(set(rest)) > 1 else None


def _remark(difficulty: float, apart: float | None) -> str:
    if apart is not None and apart < 0:
        return "Stronger students did worse: check the key."
    if difficulty < _HARD or difficulty > _EASY:
        return "Hard." if difficulty < _HARD else "Easy."
    return "It tells students apart only weakly." if apart is not None and apart < _WEAK else ""


def _percent(share: float) -> str:
    return f"{rounded(Fraction(100 * share), 0)}%"


def _share(student: StudentResult, label: str | None = None) -> float:
    result = student if label is None else student.questions[label]
    return float(result.points / result.out_of) if result.out_of else 0


def versions(students: Sequence[StudentResult]) -> list[Block]:
    by_variant = grouped((student.variant or "", student) for student in students)
    if len(by_variant) < 2:
        return []
    groups = {name: own for name, own in sorted(by_variant.items()) if len(own) >= _FEWEST_IN_A_VERSION}
    if len(groups) < 2:
        return [Heading("Versions"), para("Too few students share a paper to say whether any version was harder.")]
    labels = list(students[0].questions)
    rows: list[list[Text]] = [
        [name, str(len(own)), *(_percent(fmean(_share(each, label) for each in own)) for label in (*labels, None))]
        for name, own in groups.items()
    ]
    table = Table(["Version", "Students", *labels, "Total"], rows, align="l" + "r" * (len(labels) + 2))
    return [Heading("Versions"), *_verdicts(groups, labels), table]


def _verdicts(groups: Mapping[str, Sequence[StudentResult]], labels: Sequence[str]) -> list[Block]:
    """Among many questions one will differ by chance, so each is held to a stricter level (Bonferroni's)."""

    def compared(label: str | None) -> tuple[float, str]:
        shares = {name: [_share(each, label) for each in own] for name, own in groups.items()}
        return chance_of_such_means(list(shares.values())), min(shares, key=lambda name: fmean(shares[name]))

    chance, hardest = compared(None)
    test = f"analysis of variance, p {'< 0.001' if chance < 0.001 else f'= {chance:.3f}'}"
    if chance < _LEVEL:
        told = "Version {name} was harder: the totals differ by more than chance explains ({test}). "
        blocks: list[Block] = [
            para(told + "That holds if the versions went to students of like strength.", name=hardest, test=test)
        ]
    else:
        blocks = [para("No version was harder than the others by more than chance explains ({test}).", test=test)]
    each = {label: compared(label) for label in labels}
    if uneven := [f"{label} (in {name})" for label, (chance, name) in each.items() if chance < _LEVEL / len(labels)]:
        blocks.append(para("These questions were harder in one version: {questions}.", questions=series(uneven)))
    return blocks


def amendments(decisions: Sequence[Sequence[str]]) -> list[Block]:
    return [Heading("Amendments"), Table(["What", "For", "By", "Why"], decisions)] if decisions else []
