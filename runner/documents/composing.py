"""Whole documents, put together from a spec and its answers: the question sheet and the keys."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from renderers.document import (
    Block,
    Document,
    Fitted,
    InLanguage,
    PageBreak,
    Paragraph,
    Result,
    Runnable,
    SpareRoom,
    Together,
)
from renderers.document.phrases import using_phrases
from runner.documents import covers
from runner.documents.statement import Statement
from runner.exercise.answer import Answer
from runner.exercise.prose import line, sentences
from runner.solutions.solution import SolvedSpec, answers_of, write_ups
from runner.spec.model import Part, Spec

WriteUps = Mapping[str, Sequence[Block]]


def results(blocks: Sequence[Block]) -> list[Block]:
    """A write-up without its working."""
    return [block for block in blocks if isinstance(block, Result)]


def statements(spec: Spec, formless: Container[str] = ()) -> Iterator[Statement]:
    """Each problem's statement. While the caller handles one, that problem's own `phrases` are in force."""
    for number, section in enumerate(spec.sections, 1):
        with using_phrases(spec.phrases(section)):
            yield Statement(section, number if spec.numbered else None, formless, spec.points is not None)


def question_sheet(spec: Spec, student: str = "", student_id: str = "", to_scan: bool = False) -> Document:
    """The sheet for students, made from the spec alone. It is given no solution, so no answer can leak."""
    from runner.documents import fillable

    with using_phrases(spec.phrases()):
        blocks = covers.cover(spec, fillable.own_details(spec, student, student_id) if student_id else student, to_scan)
        subtitle = covers.subtitle(line("Questions"), spec)
        owner = fillable.owner(spec, student) | ({"student": student_id} if student_id else {})
    cells = list[Block | Runnable](blocks)
    digits = covers.usual_digits(spec)
    for statement in statements(spec):
        title = statement.title()
        problem = statement.problem(before_form=True)
        blocks += [PageBreak()] if spec.is_paper else []
        own = [*title, *_on_a_sheet(statement, problem)]
        cells += [*title, *problem]
        for part in statement.section.parts:
            asked = with_form(statement, part, digits, None, steady=True)
            own += [asked, *_spare_room(part)]
            cells += [*asked.blocks, Runnable(f"# {line('Your answer')}")]
        blocks += _in_its_language(own, statement, spec)
    return replace(_document(spec, blocks, subtitle, exam=True), cells=cells, fillable=fillable.fields(spec) | owner)


def answer_key(spec: Spec, solution: SolvedSpec, detail: str | None = None, student: str = "") -> Document:
    """`detail` is as `--detail` sets it. A key that is brief throughout is the sheet filled in, page for page."""
    details = {part.label: spec.detail(each, part, detail) for each in spec.sections for part in each.parts}
    as_sheet = is_all_brief(spec, detail)
    digits = covers.usual_digits(spec) if "brief" in details.values() else None
    with using_phrases(spec.phrases()):
        blocks = covers.cover(spec, student) if as_sheet else covers.course_and_date(spec)
        subtitle = covers.subtitle(line("Worked answers") if "full" in details.values() else line("Answers"), spec)
    for statement in statements(spec, formless={label for label, shown in details.items() if shown != "brief"}):
        blocks += [PageBreak()] if as_sheet and spec.is_paper else []
        blocks += _in_its_language(_answered(statement, solution, details, digits, as_sheet), statement, spec)
    return _document(spec, blocks, subtitle, exam=as_sheet)


def _answered(
    statement: Statement, solution: SolvedSpec, details: Mapping[str, str], digits: int | None, as_sheet: bool
) -> list[Block]:
    """One problem of a key. `details` says how much to show of each question, by its label."""
    own = {details[part.label] for part in statement.section.parts}
    blocks = statement.title()
    if own != {"result"}:
        blocks += _on_a_sheet(statement, statement.problem(before_form=True)) if as_sheet else statement.problem()
    blocks += statement.notes() if "full" in own else []
    for part in statement.section.parts:
        if details[part.label] == "brief":
            blocks.append(with_form(statement, part, digits, answers_of(solution)[part.label], steady=as_sheet))
            blocks += _spare_room(part) if as_sheet else []
        elif details[part.label] == "full":
            blocks += [*statement.question(part), *write_ups(solution)[part.label], *note(part)]
        else:
            asked = [statement.heading(part)] if own == {"result"} else statement.question(part)
            blocks += [*asked, *results(write_ups(solution)[part.label])]
    return blocks


def _in_its_language(blocks: list[Block], statement: Statement, spec: Spec) -> list[Block]:
    language = spec.language_of(statement.section)
    return blocks if language == spec.language else [InLanguage(language, blocks)]


def _document(spec: Spec, blocks: list[Block], subtitle: str, exam: bool) -> Document:
    return Document(spec.title, blocks, subtitle, language=spec.language, exam=exam, corner=covers.variant_name(spec))


def is_all_brief(spec: Spec, flag: str | None) -> bool:
    return all(spec.detail(section, part, flag) == "brief" for section in spec.sections for part in section.parts)


def note(part: Part) -> list[Block]:
    return [part.question.markdown(part.question.note)] if part.question.note else []


def with_form(
    statement: Statement, part: Part, usual_digits: int | None, answer: Answer | None, steady: bool
) -> Together:
    """A question and its blanks, filled in if there is an `answer`. With `steady`, they lie alike in every variant."""
    from runner.documents.forms import FormLayout  # a full key has no form, and need not load the types of blank

    sheet = FormLayout(part.label, part.numerals, answer, part.question.points)
    heading = statement.heading(part, sheet.breakdown(part.form) if answer else "")
    blocks = statement.asked(part)
    if part.question.digits != usual_digits and covers.asks_for_numbers(part):
        blocks.append(Paragraph(covers.rounding_rule(part.question.digits)))
    if rules := covers.choice_rules(part):
        blocks.append(Paragraph(sentences(*rules)))
    # If it is too tall for a page, the question still stays with the start of its form.
    blocks = [replace(block, lead=True) if isinstance(block, Paragraph) else block for block in blocks]
    return Together([heading, *(_fixed_height(statement, blocks) if steady else blocks), *sheet.blocks(part.form)])


def _on_a_sheet(statement: Statement, problem: list[Block]) -> list[Block]:
    """A problem's blocks. Their share of spare room is so small that it shows only if no question is on their page."""
    first = statement.section.parts[:1] if problem else []
    return [*_fixed_height(statement, problem), *(room for part in first for room in _spare_room(part, 0.0001))]


def _spare_room(part: Part, share: float = 1) -> list[Block]:
    """Space for working, from what is left of the page.

    A choice needs none. A written answer gets none, since a grader is shown only its own lines.
    """
    return [] if part.question.ask.strip().lower() in ("choice", "written") else [SpareRoom(part.label, share)]


def _fixed_height(statement: Statement, blocks: list[Block]) -> list[Block]:
    """For scanning, the blanks below these blocks must not move from one variant to another."""
    return [Fitted(blocks)] if statement.section.drawn and blocks else blocks
