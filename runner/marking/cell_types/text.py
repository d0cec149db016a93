from runner.marking.cell_types._base import BaseType


class TextType(BaseType):
    """Prose, which only a grader reads."""

    is_prose = True
    unmarkable_as = "a written answer"
