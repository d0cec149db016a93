"""A search with several unknowns: the condition for each outcome, and how it is written."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from renderers.document import Block, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.exercise.prose import bullets, joined, para, say
from runner.exercise.shortening import shortened
from runner.topics.games.algorithms.regions import Point, Test
from runner.topics.games.algorithms.unknowns import Linear
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working.by_cases import run_row
from runner.topics.games.working.intervals import Run
from runner.topics.games.working.pruning import Reasons

_RELATIONS = {(-1,): "<", (-1, 0): "<=", (0,): "=", (0, 1): ">=", (1,): ">"}


@frozen
class Condition:
    """It holds if all the tests of one of its cases do."""

    names: Sequence[str]
    cases: Sequence[Sequence[Test]]

    def _sides(self, test: Test) -> tuple[Linear, str, Linear]:
        """`x < 3`, `x > y` or `x + 2y > 5`: what is added stands on the left, and the rest on the right."""
        constant, *terms = test.terms
        slopes = {name: term for name, term in zip(self.names, terms, strict=True) if term}
        scale = Fraction(1, *slopes.values()) if len(slopes) == 1 else 1
        left = Linear(0, {name: slope for name, slope in slopes.items() if slope > 0})
        right = left - Linear(constant, slopes)
        return left * scale, _RELATIONS[tuple(sorted(test.signs))], right * scale

    def spelled(self) -> str:
        """As an answer stores it, such as `x > 3 and y > 3`."""

        def side(value: Linear) -> str:
            terms = [name if slope == 1 else f"{slope}*{name}" for name, slope in value.slopes.items()]
            return " + ".join(terms + [str(value.constant)] * bool(value.constant or not terms)).replace("+ -", "- ")

        def case(tests: Sequence[Test]) -> str:
            text = " and ".join(f"{side(a)} {relation} {side(b)}" for a, relation, b in map(self._sides, tests))
            return f"({text})" if len(tests) > 1 and len(self.cases) > 1 else text or "always"

        return " or ".join(map(case, self.cases)) or "never"

    def case(self, tests: Sequence[Test], value_format: ValueFormat) -> Text:
        def typeset(test: Test) -> Math:
            left, relation, right = self._sides(test)
            sign = relation.replace("<=", "≤").replace(">=", "≥")
            return maths(f"{{}} {sign} {{}}", value_format.of(left), value_format.of(right))

        return joined(map(typeset, tests), f" {words('and')} ") or say("always")

    def typeset(self, value_format: ValueFormat) -> Text:
        cases = (self.case(tests, value_format) for tests in self.cases)
        return joined(cases, f"; {words('or')} ") or say("never")


def write_up(
    root: PlacedNode,
    outcomes: Sequence[tuple[Text, Condition]],
    examples: Mapping[tuple[Test, ...], tuple[Point, Run]],
    value_format: ValueFormat,
    reasons: Reasons | None,
) -> list[Block]:
    rows: list[list[Text]] = []
    for _, condition in outcomes:
        for tests in condition.cases:
            point, run = examples[tuple(tests)]
            at = (
                maths("{} = {}", value_format.of(Linear(0, {name: 1})), value_format.of(point[name])) for name in point
            )
            rows.append([condition.case(tests, value_format), joined(at), *run_row(root, run, value_format, reasons)])
    head = [say("Case"), say("For example"), say("Values"), say("Move"), *([say("Cuts")] if reasons else [])]
    method = para(
        "The search can go another way only where a value that depends on an unknown meets one that it is compared "
        "with. Following each such comparison every way, and joining what ends alike, gives these cases."
    )
    caption = say("Each case, with the search at one point of it.")
    return [method, Table(head, shortened(rows), caption), Result([bullets(told(outcomes, value_format))])]


def told(outcomes: Sequence[tuple[Text, Condition]], value_format: ValueFormat) -> list[Text]:
    template = "{outcome}: {condition}."
    return [say(template, outcome=name, condition=Strong(each.typeset(value_format))) for name, each in outcomes]
