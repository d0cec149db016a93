"""Classifying one case, or a file of them."""

from typing import Any

from pydantic import Field

from renderers.document import Block, Code, Strong, Table, Text
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import para, result, say, series
from runner.exercise.question import Question
from runner.reading.errors import Faults, SpecError, nearest, quoted
from runner.reading.files import File, NamedFile
from runner.reading.model import Name
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Split, follow
from runner.topics.learning.csv_cases import Scores, classify_rows
from runner.topics.learning.problem import Classifier, alike, branch_for, pretty
from runner.topics.learning.working import csv_report


class Classify(Question[Classifier]):
    """The class of one case, given as `values`, or of each row of a `csv` file.

    Answer: `class` and `rule` (from 1). For a file: `rows`, `predicted` (a count by class) and, if it has the
    `target` column, `correct` and `confusion` (by true, then predicted class).
    """

    headlines = ("class",)

    values: dict[Name, Name] | None = Field(
        None, description="The case, by attribute. It need cover only the path taken."
    )
    csv: File | None = Field(
        None, description="A file in or below the spec's folder, with a column for each attribute tested."
    )

    def check(self, problem: Classifier) -> None:
        if (self.values is None) == (self.csv is None):
            raise SpecError(self.place("ask"), "give either 'values' or 'csv'")
        if self.csv is None:
            self._follow(problem)

    def wording(self, problem: Classifier) -> Text:
        return (
            say("Classify each row of {}.", Code(self.csv.name))
            if self.csv
            else "Classify this case, and show the path taken."
        )

    def givens(self, problem: Classifier) -> list[Block]:
        return (
            [para("The case: {}.", series(f"{name} = {text}" for name, text in self.values.items()))]
            if self.values
            else []
        )

    def algorithms(self, problem: Classifier) -> list[Any]:
        return [follow]

    def answer(self, problem: Classifier, context: Context) -> Answer:
        if self.csv:
            return csv_report.report(problem, self._scores(problem, self.csv))
        taken, leaf = self._follow(problem)
        return Answer(
            {"class": leaf.verdict, "rule": problem.rules[leaf].number}, lambda: self._path(problem, taken, leaf)
        )

    def _typed(self, problem: Classifier) -> dict[str, str]:
        """For each tested attribute that is given, its key in `values`."""
        keys = {}
        with Faults() as faults:
            for key in self.values or {}:
                known = [*problem.attributes, *problem.declared]
                if name := alike(key, dict.fromkeys(known)):
                    keys[name] = key
                elif close := nearest(key, [name for name in known if name not in (self.values or {})], 0.85):
                    faults.add(
                        self.key_place("values", key), f"unknown attribute {quoted(key)}; did you mean {quoted(close)}?"
                    )
        return {name: key for name, key in keys.items() if name in problem.attributes}

    def _follow(self, problem: Classifier) -> tuple[list[Condition], Leaf]:
        keys, values = self._typed(problem), {}
        with Faults() as faults:
            for name, key in keys.items():
                try:
                    values[name] = problem.attributes[name].read((self.values or {})[key])
                except ValueError as error:
                    faults.add(self.place("values", key), str(error))

        def value_of(split: Split) -> Number | str:
            if split.attribute not in values:
                raise SpecError(self.place("values"), f"the path needs a value for {quoted(split.attribute)}; add it")
            try:
                return branch_for(split, values[split.attribute])
            except ValueError as error:
                raise SpecError(self.place("values", keys[split.attribute]), str(error)) from None

        return follow(problem.root, value_of)

    def _path(self, problem: Classifier, taken: list[Condition], leaf: Leaf) -> list[Block]:
        keys, rule = self._typed(problem), problem.rules[leaf]
        rows = [
            [str(n), c.attribute, (self.values or {})[keys[c.attribute]], pretty(c)] for n, c in enumerate(taken, 1)
        ]
        blocks: list[Block] = [problem.figure("The path that the case takes.", numbered=True, reached=leaf)]
        if rows:
            blocks.append(
                Table(["Test", "Attribute", "Value", "Branch taken"], rows, "The tests along the path.", "rlr")
            )
        return [
            *blocks,
            result("The class is {}, by rule {}: {}", Strong(leaf.verdict), rule.number, rule.sentence(problem.target)),
        ]

    def _scores(self, problem: Classifier, file: NamedFile) -> Scores:
        try:
            return classify_rows(problem, file.path())
        except OSError as error:
            raise SpecError(file.place, f"cannot read {file.name}: {error.strerror}") from None
