"""A multiple-choice or true-or-false question."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text, Together
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.kind import Problem
from runner.exercise.multiple_choice import lettered
from runner.exercise.prose import para, say
from runner.exercise.question import Question, old_to_new
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted
from runner.reading.likeness import appearance
from runner.reading.model import Several, Source
from runner.reading.nodes import Items, Scalar
from runner.reading.numbers import number, truth
from runner.spec.texts import inline


class Choice(Question[Problem]):
    """A choice among lettered options, or between true and false. Answer: `correct`, always a list of names."""

    outside_fingerprint = ("correct",)
    subject = "Multiple choice"
    headlines = ("correct",)
    prompt_suffices = True
    differences = old_to_new(correct="the correct choice")

    prompt: Source = Field(description="The question, in Markdown.")
    options: list[Source] | None = Field(  # type: ignore[assignment]
        None, min_length=2, max_length=26, description="Each in Markdown. They are lettered A, B, and so on."
    )
    correct: Several[Source] = Field(
        description="One letter (the sheet has circles) or a list of them (squares). Without `options`, true or false."
    )

    @property
    def several(self) -> bool:
        return isinstance(self.node("correct"), Items) and self.options is not None

    @property
    def is_choice(self) -> bool:
        return True

    def check(self, problem: Problem) -> None:
        names = list(self._correct())
        if len(set(names)) < len(names):
            raise SpecError(self.place("correct"), "a letter is in 'correct' twice; remove one")
        first: dict[object, str] = {}
        for letter, option in zip(ascii_uppercase, self.options or (), strict=False):
            if (twin := first.setdefault(_meaning(option), letter)) != letter:
                message = (
                    f"options {twin} and {letter} are equal, so a student could not tell which to mark; change one"
                )
                ambiguous(option.place, option, message, redraw=True)

    def _correct(self) -> Iterator[str]:
        if self.options is None:
            yield self._truth()
            return
        letters = list(ascii_uppercase[: len(self.options)])
        for given in self.correct:
            if (letter := given.strip().upper()) not in letters:
                is_list = re.fullmatch(r"\w([, ]+\w)+", letter)
                advice = "write several as a list, such as [A, C]" if is_list else f"choose from {', '.join(letters)}"
                raise SpecError(given.place, f"{quoted(given)} is not the letter of an option; {advice}")
            yield letter

    def _truth(self) -> str:
        try:
            (given,) = self.correct
            return str(truth(given)).lower()
        except ValueError:
            raise SpecError(self.place("correct"), "without 'options', 'correct' is true or false") from None

    def texts(self) -> list[Scalar]:
        return [*super().texts(), *(self.options or ())]

    def wording(self, problem: Problem) -> Text:
        return inline(self.markdown(self.prompt))

    def _names(self) -> dict[str, Text]:
        if self.options is None:
            return {"true": say("True"), "false": say("False")}
        options = zip(ascii_uppercase, self.options, strict=False)
        return {letter: lettered(letter, inline(self.markdown(option))) for letter, option in options}

    def form(self, problem: Problem) -> Form:
        holds = CellType.SET if self.several else CellType.NAME
        label = say("Mark all that apply") if self.several else say("Mark one")
        return Form([Cell(("correct",), holds, label, self._names(), offered=True)], {"correct": 1})

    def answer(self, problem: Problem, context: Context) -> Answer:
        correct = sorted(self._correct())

        def write_up() -> list[Block]:
            names = self._names()
            chosen = [Paragraph(names[name]) for name in correct] or [para("None of the options is right.")]
            options = [Paragraph(text) for text in names.values()] if self.options else []
            return [Together(options), Result(chosen)] if options else [Result(chosen)]

        return Answer({"correct": correct}, write_up, lambda: {("correct",): correct if self.several else correct[0]})


def _meaning(option: str) -> object:
    """The same for options that read alike, and for one number however it is written, as `0.5` and `$1/2$`."""
    try:
        return number(re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", option.strip().strip("$")))
    except ValueError:
        return appearance(option)
