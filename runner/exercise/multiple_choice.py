"""A question with one blank, as `options` sets it. `runner/marking/options` finds the options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from renderers.document import Block, Strong, Table, Text
from renderers.frozen import frozen
from runner.exercise.answer import Answer
from runner.exercise.form import Cell, CellType, Diagram, Form
from runner.exercise.prose import result, say

KEY = "option"
"""The answer key of the right letter, and the name of the blank that is ticked."""


@frozen
class OfferedValue:
    """One option."""

    value: Any
    """As a solution file holds it."""
    text: Text
    mistake: str = ""
    """A sentence on how one comes to it. The right option has none."""


@frozen
class MultipleChoice:
    options: Mapping[str, OfferedValue]
    """By letter."""
    seed: str
    """The `options_seed` that gives them."""
    is_rounded: bool = False

    @property
    def right(self) -> str:
        return next(letter for letter, option in self.options.items() if not option.mistake)

    def values(self) -> dict[str, Any]:
        return {letter: option.value for letter, option in self.options.items()}

    def mistakes(self) -> dict[str, str]:
        return {letter: option.mistake for letter, option in self.options.items() if option.mistake}

    def form(self, open_form: Form) -> Form:
        """The ticks take the place of all blanks. A tree stays, without blanks, if only it names the nodes."""
        (asked,) = open_form.earning()
        label = say("{blank} (rounded)", blank=asked.label) if self.is_rounded else asked.label
        # A response may use the blank's old name, unless a name such as B could then be taken for a letter.
        is_clear = not any(str(value).upper() in self.options for value in self.values().values())
        names = {letter: self._lettered(letter) for letter in self.options}
        ticks = Cell((KEY,), CellType.NAME, label, names, offered=True, size="long", called=asked.key * is_clear)
        trees = [
            replace(piece, blanks={}, crossed=(), caption=say("The tree, with the names of its nodes."))
            for piece in open_form.pieces
            if isinstance(piece, Diagram) and not piece.restates and (asked.root or asked in piece.cells())
        ]
        return Form([*trees, ticks], {KEY: 1}, open_form.lines)

    def answer(self, open_answer: Answer) -> Answer:
        """The same answer and working, and then the options."""

        def write_up() -> list[Block]:
            rows: list[list[Text]] = [
                [self._lettered(letter), option.mistake or Strong(say("Right"))]
                for letter, option in self.options.items()
            ]
            chosen = result("The right option is {letter}.", letter=self.right)
            return [*open_answer.write_up(), Table([say("Option"), say("How one comes to it")], rows), chosen]

        return Answer(
            open_answer.data | {KEY: self.right},
            write_up,
            steps=open_answer.steps,
            grounds=open_answer.grounds | {"options": self.values()},
        )

    def _lettered(self, letter: str) -> Text:
        return lettered(letter, self.options[letter].text)


def lettered(letter: str, text: Text) -> Text:
    return [Strong(f"{letter}."), "\xa0", text]
