"""A search with several unknowns: the condition for each outcome, and how it is written."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import Strong, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.exercise.prose import joined, say
from runner.topics.games.algorithms.regions import Test
from runner.topics.games.algorithms.unknowns import Linear
from runner.topics.games.problem.value_format import ValueFormat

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


def told(outcomes: Sequence[tuple[Text, Condition]], value_format: ValueFormat) -> list[Text]:
    template = "{outcome}: {condition}."
    return [say(template, outcome=name, condition=Strong(each.typeset(value_format))) for name, each in outcomes]
