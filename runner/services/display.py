"""`runner.solve` and its `Solution`, which shows itself in Jupyter and at a prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers.document import Block
from runner.reading.errors import quoted, suggest
from runner.solutions import solution
from runner.spec.model import Spec


class Solution(solution.SolvedSpec):
    """The answers to a spec's questions. In Jupyter it shows itself as a worked answer."""

    def __repr__(self) -> str:
        return f"<Solution {self.title!r}: {', '.join(self._answers)}>"

    def show(self, label: str, working: bool = True) -> "Excerpt":
        """One answer, for Jupyter to display. Without `working`, only its result."""
        from runner.documents import composing

        if label not in self._answers:
            raise KeyError(f"no question is labelled {quoted(label)}; {suggest(label, self._answers)}")
        blocks = solution.write_ups(self)[label]
        return Excerpt(blocks if working else composing.results(blocks))

    def _repr_html_(self) -> str:
        from runner.documents import composing

        return Excerpt(composing.answer_key(self._spec, self).blocks)._repr_html_()


@dataclass(frozen=True, repr=False)
class Excerpt:
    """Part of a document, as a notebook or a prompt shows it."""

    blocks: Sequence[Block]

    def __repr__(self) -> str:
        from renderers.writers.text import results_as_text

        return results_as_text(self.blocks)

    def _repr_html_(self) -> str:
        from renderers.writers.html import fragment

        return fragment(self.blocks)


def solve(spec: Spec) -> Solution:
    """Answers every question. Raises `LimitError` if the work runs out, and `SpecError` if a rule fails."""
    return Solution(spec, solution.answers_of(solution.solve(spec)))
