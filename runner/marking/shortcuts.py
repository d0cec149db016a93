"""Follow-through across the blanks that `marks` leaves off a form.

If only each round's Q-values are asked for, a student finds the values between them on scrap paper. A rule that reads
such a value would get the key's, so it gains a shortcut: a copy in which that value is worked out by its own rule.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from runner.exercise.answer import Answer
from runner.exercise.follow_through import Operand, Path, Rule
from runner.exercise.form import Form
from runner.spec.model import Part

_MOST_IN_A_ROW = 6
"""How many blanks that are left out a shortcut may cross, one after another."""
_MOST_SOURCES = 200


def with_shortcuts(part: Part, answer: Answer) -> Answer:
    if not part.question.marks:
        return answer
    return replace(
        answer,
        derivations=lambda known: [
            *answer.derivations(known),
            *_shortcuts(part.form, part.question.form(part.problem)),
        ],
    )


def _shortcuts(asked: Form, whole: Form) -> Iterator[tuple[Path, Rule]]:
    kept = {cell.path for cell in asked.cells()}
    left_out = {cell.path: cell.rule for cell in whole.cells() if cell.rule and cell.path not in kept}

    @cache
    def in_place_of(path: Path, further: int) -> Rule | None:
        """None if no blank of the student's is behind it, or too many are."""
        rule = expanded(left_out[path], further)
        sources = list(islice(rule.sources(), _MOST_SOURCES + 1))
        return rule if len(sources) <= _MOST_SOURCES and not kept.isdisjoint(sources) else None

    def expanded(rule: Rule, further: int) -> Rule:
        if rule.operation == "entry":
            return (further and rule.names in left_out and in_place_of(rule.names, further - 1)) or rule
        operands: list[Operand] = [
            expanded(each, further) if isinstance(each, Rule) else each for each in rule.operands
        ]
        return Rule(rule.operation, tuple(operands), rule.names, rule.swapped, rule.subtracts_zero)

    for cell in asked.cells():
        if cell.rule and not left_out.keys().isdisjoint(cell.rule.sources()):
            rule = expanded(cell.rule, _MOST_IN_A_ROW)
            if rule != cell.rule and cell.path not in rule.sources():
                yield cell.path, rule
