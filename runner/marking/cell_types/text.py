from typing import Any

from runner.marking.cell_types._base import BaseType, Unmarkable


class TextType(BaseType):
    """Prose, which only a grader reads."""

    is_prose = True

    def check_quiz(self, right: Any) -> None:
        raise Unmarkable("a written answer")
