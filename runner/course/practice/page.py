"""The practice page: what each variant adds to it, and the page that holds them all."""

from collections.abc import Sequence
from typing import Any

from renderers.document import Block, Document
from renderers.frozen import frozen
from renderers.phrases import speaking
from renderers.press import Press
from renderers.writers import html_practice
from renderers.writers.html_practice import Variant, Working
from runner.course import composing, covers, fillable
from runner.course.marking.mix_ups import MixUps
from runner.course.marking.scheme import Scheme
from runner.course.practice.schemes import exported
from runner.course.solution import Solution, answers_of, write_ups
from runner.course.spec import Spec
from runner.exercise.prose import line, points


@frozen
class Share:
    title: str
    language: str
    phrases: dict[str, str]
    variant: Variant


def share(spec: Spec, solution: Solution, press: Press) -> Share:
    language = spec.language
    digits = covers.usual_digits(spec)
    with speaking(spec.phrases()):
        pieces = list[Block | Working](covers.instructions(spec))
    questions: list[dict[str, Any]] = []
    for setting in composing.settings(spec):
        if not setting.section.parts:
            continue
        pieces += [*setting.title(), *setting.problem(before_form=True)]
        for part in setting.section.parts:
            working = write_ups(solution)[part.label]
            if spec.detail(setting.section, part, None) == "result":
                working = composing.results(working)
            pieces += [composing.with_form(setting, part, digits, None, steady=False), Working(working)]
            scheme = Scheme(part, answers_of(solution)[part.label])
            questions.append({"scheme": exported(scheme, MixUps(part)), "worth": points(part.out_of)})
    with speaking(spec.phrases()):
        data = {
            "name": covers.variant_name(spec),
            "form": fillable.fields(spec),
            "questions": questions,
            "worth": points(sum(part.out_of for part in spec.parts)),
        }
        return Share(spec.title, language, spec.phrases(), html_practice.variant(pieces, data, language, press))


def bind(shares: Sequence[Share], press: Press) -> bytes:
    first = shares[0]
    with speaking(first.phrases):
        document = Document(first.title, [], line("Practice"), language=first.language)
        return html_practice.write(document, [each.variant for each in shares], press)
