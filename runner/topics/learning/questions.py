"""What this topic's asks share: their demands on the table, the case that they are given, and the tree they use."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.carrying import Path, Rule
from runner.exercise.form import Cell, Holds
from runner.exercise.prose import counted, para, say, series
from runner.exercise.question import P, Question
from runner.reading.errors import Faults, SpecError, nearest, quoted, suggest, warn
from runner.reading.likeness import alike
from runner.reading.model import Count, Model, OneOf
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.attributes import as_number, meant
from runner.topics.learning.classifier import Classifier
from runner.topics.learning.learned import learned_tree
from runner.topics.learning.problem import Data

MOST_OFFERED = 8
"""More names than this are written in, not ticked."""
MOST_ROWS = 30
"""A form has a blank for each row of a table of up to so many."""


class TreeQuestion(Question[P]):
    """A question about a tree, which is learned first if the problem is a table."""

    advice = "set 'depth', or use fewer rows or columns"

    measure: Annotated[str, OneOf("entropy", "gini")] = Field(
        "entropy", description="For a table: the impurity that splits reduce. It replaces the problem's."
    )
    depth: Count | None = Field(None, description="For a table: the most tests on a path. It replaces the problem's.")

    def method(self, data: Data) -> tuple[str, int | None]:
        measure = self.measure if "measure" in self.model_fields_set else data.measure
        return measure, data.depth if self.depth is None else self.depth

    def check_method(self, problem: Classifier | Data) -> None:
        if isinstance(problem, Data):
            require_target(self, problem)
        elif keys := sorted(self.model_fields_set & {"measure", "depth"}):
            raise SpecError(self.key_place(keys[0]), f"this tree is given, not learned, so '{keys[0]}' has no use")

    def tree(self, problem: Classifier | Data, budget: Budget) -> Classifier:
        return learned_tree(problem, *self.method(problem), budget)[1] if isinstance(problem, Data) else problem

    def method_given(self, problem: Classifier | Data) -> list[Block]:
        if not isinstance(problem, Data):
            return []
        measure, depth = self.method(problem)
        name = say("entropy (in bits)") if measure == "entropy" else say("the Gini index")
        if depth is None:
            return [para("The tree is learned with {measure}, to any depth.", measure=name)]
        template = "The tree is learned with {measure}, and has at most {tests} on a path."
        return [para(template, measure=name, tests=counted(depth, "test"))]

    def method_conventions(self, problem: Classifier | Data) -> list[Text]:
        if not isinstance(problem, Data):
            return []
        rules: list[Text] = [
            say("A node is split by the column of largest gain, even a gain of 0; of equals, the leftmost is taken."),
            say("A node is a leaf if its rows have one class, or if no column tells them apart."),
            say("A leaf takes its commonest class; of equals, the one that comes first in the table."),
        ]
        if not all(column.numbers for column in problem.features):
            rules.append(say("A category has a branch for each of its values, in the order of the table."))
            rules.append(say("A branch with no rows takes its parent's commonest class."))
        if any(column.numbers for column in problem.features):
            rules.append(
                say("A number is split midway between two neighbouring values; of equals, the lowest is taken.")
            )
        return rules


def require_target(question: Model, data: Data) -> Column:
    if data.target is None:
        advice = f"add 'target' to the problem, and {suggest('', data.places)}"
        raise SpecError(question.place("ask"), f"this question needs a column of classes; {advice}")
    return data.target


def require_numbers(question: Model, data: Data, remedy: str = "put it under 'ignore'") -> None:
    with Faults() as faults:
        for column in data.features:
            if not column.numbers:
                faults.add(
                    question.place("ask"), f"this needs numbers, but {quoted(column.name)} has categories; {remedy}"
                )
    for column in data.features:
        data.warn_of_an_id(column, "it counts as a measurement")


def case_of(question: Model, values: Mapping[str, str], data: Data, measured: bool) -> dict[Column, Number | str]:
    """A question's `values`, in the order of the columns. A category need not be one that the table has.

    Unless the numbers are `measured`, they are only told apart, so a word among them is one more category.
    """
    found: dict[Column, Number | str] = {}
    features = {column.name: column for column in data.features}
    with Faults() as faults:
        for key, text in values.items():
            name = alike(key, data.places)
            if name is None:
                faults.add(question.key_place("values", key), f"unknown column {quoted(key)}; {suggest(key, features)}")
            elif name not in features:
                faults.add(question.key_place("values", key), f"nothing is learned from {quoted(name)}; remove it here")
            elif features[name] in found:
                faults.add(question.key_place("values", key), f"{quoted(name)} is given twice; remove one")
            elif features[name].numbers and not measured and as_number(text) is None:
                found[features[name]] = text
                message = f"{name} has numbers, so {quoted(text)} is read as a new value that no row has"
                warn(question.place("values", key), message)
            elif features[name].numbers:
                try:
                    found[features[name]] = data.attributes[name].read(text)
                except ValueError as error:
                    faults.add(question.place("values", key), str(error))
            else:
                categories = features[name].values
                found[features[name]] = meant(text, categories) or text
                if found[features[name]] not in categories and (close := nearest(text, categories, 0.75)):
                    message = (
                        f"no row has {quoted(text)}, so it is a new value of {name}; did you mean {quoted(close)}?"
                    )
                    warn(question.place("values", key), message)
    return {column: found[column] for column in data.features if column in found}


def case_given(values: Mapping[str, str]) -> Block:
    return para("The case: {values}.", values=series(f"{name}\xa0=\xa0{text}" for name, text in values.items()))


def named(names: Iterable[object]) -> dict[str, Text]:
    return {str(name): str(name) for name in names}


def choice(path: Path, label: Text, names: Collection[str], rule: Rule | None = None) -> Cell:
    return Cell(path, Holds.NAME, label, named(names), offered=1 < len(names) <= MOST_OFFERED, rule=rule)


def class_names(problem: Classifier | Data) -> list[str]:
    return list(problem.classes.values) if isinstance(problem, Data) else problem.classes
