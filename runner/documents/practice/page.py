"""The practice page: what each variant adds to it, and the page that holds them all."""

from collections.abc import Sequence
from typing import Any

from renderers.document import Block, Document
from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from renderers.render_context import RenderContext
from renderers.writers.html import practice
from renderers.writers.html.practice import PracticeVariant, Working
from runner.documents import composing, covers, fillable
from runner.documents.explanations import hints
from runner.documents.practice.schemes import exported
from runner.exercise.numerals import points
from runner.exercise.prose import line
from runner.marking.mix_ups import MixUps
from runner.marking.scheme import schemes_of
from runner.solutions.solution import SolvedSpec, answers_of, write_ups
from runner.spec.model import Spec


@frozen
class PracticePart:
    title: str
    language: str
    phrases: dict[str, str]
    variant: PracticeVariant


def variant_part(spec: Spec, solution: SolvedSpec, rendering: RenderContext) -> PracticePart:
    language = spec.language
    digits = covers.usual_digits(spec)
    with using_phrases(spec.phrases()):
        pieces = list[Block | Working](covers.instructions(spec))
    questions: list[dict[str, Any]] = []
    for statement in composing.statements(spec):
        if not statement.section.parts:
            continue
        pieces += [*statement.title(), *statement.problem(before_form=True)]
        asked = statement.section.parts
        for scheme in schemes_of(asked, [answers_of(solution)[part.label] for part in asked]):
            part = scheme.part
            working = write_ups(solution)[part.label]
            if spec.detail(statement.section, part, None) == "result":
                working = composing.results(working)
            pieces += [composing.with_form(statement, part, digits, None, steady=False), Working(working)]
            told = {"worth": points(part.out_of), "hints": hints(part.question.digits)}
            behind = [*part.choice.mistakes().items()] if part.choice else []
            questions.append({"scheme": exported(scheme, MixUps(part)), "behindOptions": behind, **told})
    with using_phrases(spec.phrases()):
        data = {
            "name": covers.variant_name(spec),
            "form": fillable.fields(spec),
            "questions": questions,
            "worth": points(sum(part.out_of for part in spec.parts)),
        }
        return PracticePart(spec.title, language, spec.phrases(), practice.variant(pieces, data, language, rendering))


def bundle(parts: Sequence[PracticePart], rendering: RenderContext) -> bytes:
    first = parts[0]
    with using_phrases(first.phrases):
        document = Document(first.title, [], line("Practice"), language=first.language)
        return practice.write(document, [each.variant for each in parts], rendering)
