"""A problem and its questions as they are set: what the sheet and the key both print before any answer."""

import re
import textwrap
from collections.abc import Container, Sequence

from renderers.document import Block, Figure, Heading, Markdown, Paragraph, Quote, Strong, Text, plain
from renderers.document.phrases import words
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.form import Diagram
from runner.exercise.kind import Problem
from runner.exercise.numerals import points
from runner.exercise.prose import Instruction, bullets, line, markdown, say, sentences, series
from runner.spec.lookup import is_general
from runner.spec.model import Part, Section

_LONGEST_ABOUT = 70


class Statement:
    """The blocks that set one problem and its questions. A convention that several questions use is stated once."""

    def __init__(
        self, section: Section, number: int | None, formless: Container[str] = (), with_points: bool = True
    ) -> None:
        """`number` is the problem's number in a paper, or None if it stands alone.

        `formless` has the labels of the questions that are printed without their forms, and so need no instructions.
        Nor does a question that is set as a multiple choice. `with_points` puts the points in the headings.
        """
        self.section = section
        self.number = number
        self._with_points = with_points
        self._conventions = {
            part.label: [
                text
                for text in part.question.conventions(part.problem)
                if not (isinstance(text, Instruction) and (part.label in formless or part.choice))
            ]
            for part in section.parts
        }
        self._questions_using = grouped(
            (text, part) for part in section.parts for text in dict.fromkeys(map(plain, self._conventions[part.label]))
        )
        """The questions that rest on each convention, by its text."""

    def title(self) -> list[Block]:
        if self.number is None:
            return []
        named = line("Problem {number}: {title}", number=self.number, title=self.section.keys.title)
        return [Heading(f"{named}{self._in_brackets(self.section.out_of)}")]

    def problem(self, before_form: bool = False) -> list[Block]:
        """The story, givens and figures. With `before_form`, a figure that the first form repeats is left out."""
        keys = self.section.keys
        problem = self.section.problem
        blocks: list[Block] = []
        if self.number is not None and keys.instructions:
            blocks.append(markdown(keys.instructions, self.section.maths))
        if keys.statement:
            blocks.append(markdown(keys.statement, self.section.maths))
            if keys.describe and (givens := problem.givens()):
                blocks.append(_headed(say("Given."), givens))
        elif facts := _facts(problem):
            blocks.append(Paragraph(sentences(*facts)))
        if assumed := keys.assumptions:
            blocks += _listed(say("Assumptions") if len(assumed) > 1 else say("Assumption"), assumed)
        if keys.describe or not keys.statement:
            restated = before_form and self._form_repeats_figure()
            blocks += [block for block in problem.exhibits() if not (restated and isinstance(block, Figure))]
        return blocks + self._shared_conventions()

    def _form_repeats_figure(self) -> bool:
        first = self.section.parts[0]
        diagrams = [piece for piece in first.form.pieces if isinstance(piece, Diagram)]
        return first.problem is self.section.problem and any(diagram.restates for diagram in diagrams)

    def notes(self) -> list[Block]:
        notes = self.section.keys.notes
        return _listed(say("For the teacher"), notes) if notes else []

    def _shared_conventions(self) -> list[Block]:
        """The conventions that several questions use, in a paragraph for each such group of questions."""
        worded = {plain(text): text for texts in self._conventions.values() for text in texts}
        shared = {text: users for text, users in self._questions_using.items() if len(users) > 1}
        groups = grouped((tuple(part.own_label for part in users), worded[text]) for text, users in shared.items())
        everyone = sum(not is_general(part.question) for part in self.section.parts)
        return [
            _headed(
                say("Conventions.")
                if len(labels) == everyone
                else say("In {questions}.", questions=_questions(labels)),
                groups[labels],
            )
            for labels in sorted(groups, key=len, reverse=True)
        ]

    def heading(self, part: Part, breakdown: str = "") -> Heading:
        worth = self._in_brackets(part.out_of, breakdown)
        return Heading(f"{name_of(part)}{worth}", 1 if self.number is None else 2, _about(part))

    def _in_brackets(self, amount: Number, breakdown: str = "") -> str:
        return f" ({points(amount)}{breakdown and f': {breakdown}'})" if self._with_points else ""

    def question(self, part: Part) -> list[Block]:
        return [self.heading(part), *self.asked(part)]

    def asked(self, part: Part) -> list[Block]:
        """A question without its heading: the prompt, and what is given or assumed for it alone."""
        question = part.question
        prompt = question.markdown(question.prompt) if question.prompt else Paragraph(question.wording(part.problem))
        own = [text for text in self._conventions[part.label] if len(self._questions_using[plain(text)]) == 1]
        specifics = question.specifics(part.problem) if question.prompt else []
        return [
            Quote([prompt, Paragraph(sentences(*specifics))] if specifics else [prompt]),
            *self._changes(part),
            *(self._printed_once(given, part) for given in question.givens(part.problem)),
            *([_headed(say("Conventions."), own)] if own else []),
        ]

    def _printed_once(self, given: Block, part: Part) -> Block:
        """The block itself or, for a figure that an earlier question printed, a reference to that question."""
        if not isinstance(given, Figure):
            return given
        first = next(other for other in self.section.parts if given in other.question.givens(other.problem))
        if first is part:
            return given
        return Paragraph(say("Start from the figure given in {question}.", question=_questions([first.own_label])))

    def _changes(self, part: Part) -> list[Block]:
        """What `with` changes. A figure that an earlier question printed for the same change is referred to."""
        if part.problem is self.section.problem:
            return []
        new, shown = _difference(self.section.problem, part.problem)
        first = next(other for other in self.section.parts if other.question.changes == part.question.changes)
        if shown and first is not part:
            as_before = say("The problem is changed as in {question}.", question=_questions([first.own_label]))
            return [Paragraph(Strong(as_before))]
        if not new and shown and isinstance(shown[0], Paragraph):
            new = [shown[0].text]
            shown = shown[1:]
        if not new and not shown:
            return []
        opening = say("For this question only.") if new else say("For this question only, the problem is as follows.")
        return [Paragraph(sentences(Strong(opening), *new), lead=bool(shown)), *shown]


def _about(part: Part) -> str:
    """What a question asks, in a few words: its subject or, if it is all the teacher's own, how its prompt starts."""
    question = part.question
    subject = words(question.subject_for(part.problem))
    if not (is_general(question) and question.prompt):
        return subject
    from renderers.readers.user_markdown import parse

    blocks = parse(Markdown(str(question.prompt), question.markdown(question.prompt).maths), lambda warning: None)
    opening = next((plain(block.text) for block in blocks if isinstance(block, Paragraph)), "")
    return textwrap.shorten(opening, _LONGEST_ABOUT, placeholder="…").removeprefix("…") or subject


def name_of(part: Part) -> str:
    """A question's heading: `Question a`, or in a paper `Question 2.a`, as a response names it."""
    return question_name(part.label if _is_letter(part.own_label) and part.own_label.isalnum() else part.own_label)


def question_name(label: str) -> str:
    """`Question a`. A label that is a name of its own stands alone."""
    return line("Question {label}", label=label) if _is_letter(label) else label


def _is_letter(label: str) -> bool:
    return re.fullmatch(r"\(?(\w|[ivx]+|\d[\w.()]*)[.)]?", label) is not None


def _questions(labels: Sequence[str]) -> Text:
    listed = series(label if _is_letter(label) else f"“{label}”" for label in labels)
    return say("questions {labels}", labels=listed) if len(labels) > 1 else say("question {label}", label=listed)


def _headed(heading: Text, texts: Sequence[Text]) -> Paragraph:
    return Paragraph(sentences(Strong(heading), *texts))


def _listed(heading: Text, lines: Sequence[str]) -> list[Block]:
    if len(lines) == 1:
        return [_headed([heading, "."], lines)]
    return [Paragraph(Strong(heading), lead=True), bullets(lines)]


def _facts(problem: Problem) -> list[Text]:
    return [*problem.story(), *problem.givens()]


def _difference(base: Problem, problem: Problem) -> tuple[list[Text], list[Block]]:
    """The facts and exhibits that `problem` adds to `base`. If it only removes some, all that remain."""
    old_facts = _facts(base)
    old_exhibits = base.exhibits()
    facts = _facts(problem)
    exhibits = problem.exhibits()
    new = [fact for fact in facts if fact not in old_facts]
    shown = [block for block in exhibits if block not in old_exhibits]
    if new or shown or (facts == old_facts and exhibits == old_exhibits):
        return new, shown
    return facts, exhibits
