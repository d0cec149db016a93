"""What this topic's asks share: their demands on the table, the case that they are given, and the tree they use."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field, PrivateAttr

from renderers.document import Block, Paragraph, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.follow_through import Path, Rule
from runner.exercise.form import Cell, CellType, named
from runner.exercise.prose import para, say, series
from runner.exercise.question import P, Question
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, Place, SpecError, quoted, suggest
from runner.reading.likeness import alike
from runner.reading.model import Count, Name, OneOf
from runner.reading.nodes import Pairs
from runner.reading.numbers import both_readings
from runner.topics.learning.algorithms.decisions import shape
from runner.topics.learning.algorithms.growing import learn
from runner.topics.learning.algorithms.impurity import MEASURES
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.parsing.spellings import nearly
from runner.topics.learning.parsing.thousands import is_far_too_small
from runner.topics.learning.problem import Data, Method
from runner.topics.learning.problem.attributes import Attribute, as_number, meant
from runner.topics.learning.problem.classifier import Classifier
from runner.topics.learning.problem.learned_tree import learned_tree
from runner.topics.learning.problem.target import TargetUse

MOST_OFFERED = 8
"""More names than this are written in, not ticked."""
MOST_BLANK_ROWS = 30
"""A form has a blank for each row of a table of up to so many."""
_MANY_CLASSES = 10

PositiveClass = Annotated[Name, Field(description="The class whose label is +1. Every other has −1.")]


class LearningQuestion(Question[P]):
    """A question that may be asked of a table. Its methods check what it needs of one."""

    kinds: ClassVar[Sequence[str]] = ("data",)
    advice = "use fewer rows or columns"

    def require_target(self, data: Data) -> Column:
        classes = self._target_use(data, "a column of classes").as_classes()
        name, count = classes.name, len(classes.values)
        if count > max(data.size // 2, _MANY_CLASSES):
            message = f"each of the {count:,} values of {quoted(name)} would be a class of its own"
            ambiguous(
                data.places[name], name, f"{message}; group them into ranges, or make another column the 'target'"
            )
        return classes

    def require_quantity(self, data: Data) -> Column:
        """The target as numbers."""
        return self._target_use(data, "a column of numbers to predict").as_quantity()

    def _target_use(self, data: Data, needed: str) -> TargetUse:
        if data.use is None:
            advice = f"add 'target' to the problem, and {suggest('', data.places)}"
            raise SpecError(self.place("ask"), f"this question needs {needed}; {advice}")
        return data.use

    def require_class(self, data: Data, typed: str) -> None:
        """Checks the class that a question's `positive` names."""
        classes = self.require_target(data).values
        if not data.class_meant(typed):
            raise SpecError(self.place("positive"), f"no row has the class {quoted(typed)}; {suggest(typed, classes)}")

    def require_both_labels(self, data: Data, typed: str) -> None:
        self.require_class(data, typed)
        if len(classes := data.classes.values) == 1:
            message = f"every row has the class {quoted(classes[0])}, so there is nothing to tell apart"
            raise SpecError(self.place("positive"), f"{message}; add a row of another")

    def require_numbers(self, data: Data, remedy: str = "put it under 'ignore'") -> None:
        with Faults() as faults:
            for column in data.features:
                if not column.numbers:
                    faults.add(
                        self.place("ask"), f"this needs numbers, but {quoted(column.name)} has categories; {remedy}"
                    )
        data.rest_on(data.attributes)

    def case_of(self, values: Mapping[str, str], data: Data, measured: bool) -> dict[Column, Number | str]:
        """A question's `values`, in the order of the columns. A category need not be one that the table has.

        Unless the numbers are `measured`, they are only told apart, so a word among them is one more category.
        """
        found: dict[Column, Number | str] = {}
        features = {column.name: column for column in data.features}
        with Faults() as faults:
            for key, text in values.items():
                name = alike(key, data.places)
                if name is None:
                    faults.add(self.key_place("values", key), f"unknown column {quoted(key)}; {suggest(key, features)}")
                elif name not in features:
                    faults.add(self.key_place("values", key), f"nothing is learned from {quoted(name)}; remove it here")
                elif features[name] in found:
                    faults.add(self.key_place("values", key), f"{quoted(name)} is given twice; remove one")
                else:
                    with faults.catch():
                        place = self.place("values", key)
                        found[features[name]] = _value_in(features[name], data.attributes[name], text, place, measured)
        return {column: found[column] for column in data.features if column in found}


class TableQuestion(LearningQuestion[Data]):
    """A question that calculates with a table's numbers."""

    def in_decimals(self, problem: Data) -> bool:
        return problem.has_decimals


class TreeQuestion(LearningQuestion[P]):
    """A question about a tree, which is learned first if the problem is a table."""

    kinds: ClassVar[Sequence[str]] = ("data", "decision_tree")
    advice = "set 'depth', or use fewer rows or columns"
    prompt_suffices = True

    measure: Annotated[str, OneOf("entropy", "gini")] = Field(
        "entropy", description="For a table: the impurity that splits reduce. It replaces the problem's."
    )
    depth: Count | None = Field(None, description="For a table: the most tests on a path. It replaces the problem's.")

    _after: tuple[Method, Place] | None = PrivateAttr(None)
    """The last `learn_tree` before this question."""

    def method(self, data: Data) -> Method:
        measure = self.measure if "measure" in self.model_fields_set else data.method.measure
        return Method(measure, data.method.depth if self.depth is None else self.depth)

    def check(self, problem: P) -> None:
        if isinstance(problem, Data):
            self.require_target(problem)
            self._after = problem.taught[-1] if problem.taught else None
        elif keys := sorted(self.model_fields_set & {"measure", "depth"}):
            raise SpecError(self.key_place(keys[0]), f"this tree is given, not learned, so '{keys[0]}' has no use")

    def tree(self, problem: Classifier | Data, budget: Budget) -> Classifier:
        if not isinstance(problem, Data):
            return problem
        tree = learned_tree(problem, self.method(problem), budget)[1]
        if self._after:
            self._report_another_tree(problem, tree, *self._after, budget)
        return tree

    def _report_another_tree(self, data: Data, tree: Classifier, taught: Method, place: Place, budget: Budget) -> None:
        """Reports a tree that is not that of the `learn_tree` before it, for want of a key that only that one has."""
        own = self.method(data)._asdict()
        typed = self.node()
        assert isinstance(typed, Pairs)
        unsaid = {key: value for key, value in taught._asdict().items() if key not in typed and value != own[key]}
        if not unsaid:
            return
        other = learn(data.features, data.classes, MEASURES[taught.measure], taught.depth, budget.afresh())
        if shape(other.root) != shape(tree.root):
            same = ", ".join(f"{key}: {value}" for key, value in unsaid.items())
            apart = ", ".join(f"{key}: {'null' if own[key] is None else own[key]}" for key in unsaid)
            message = (
                f"this question would use another tree than the learn_tree on line {place.line}; to use that one, "
                f"write '{same}' here or on the problem, and to learn its own, write '{apart}' here"
            )
            ambiguous(self.place("ask"), self.ask, message)

    def givens(self, problem: P) -> list[Block]:
        return [Paragraph(self.method(problem).sentence())] if isinstance(problem, Data) else []

    def conventions(self, problem: P) -> list[Text]:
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


def _value_in(column: Column, attribute: Attribute, text: str, place: Place, measured: bool) -> Number | str:
    if column.numbers and (measured or as_number(text) is not None):
        return read_value(attribute, text, place)
    if not column.numbers and (category := meant(text, column.values)):
        return category
    new = f"no row has {quoted(text)}, so it would be a new value of {column.name}"
    if text.lower() in attribute.gaps():
        ambiguous(place, text, f"{new}; if the value is not known, leave {column.name} out")
    elif column.numbers:
        ambiguous(place, text, f"{new}; write a plain number, or put the column under 'categories'")
    elif close := nearly(text, column.values):
        ambiguous(place, text, f"{new}; if {quoted(close)} is meant, write that")
    return text


def read_value(attribute: Attribute, text: str, place: Place) -> Number | str:
    """One of a question's `values`."""
    if is_far_too_small(text, attribute):
        ambiguous(place, text, both_readings(text))
    try:
        return attribute.read(text)
    except ValueError as error:
        raise SpecError(place, str(error)) from None


def case_given(values: Mapping[str, str]) -> Block:
    settings = (f"{name}\xa0=\xa0{text}" for name, text in values.items())
    return para("The case: {values}.", values=series(settings, most=None))


def choice(path: Path, label: Text, names: Collection[str], rule: Rule | None = None) -> Cell:
    return Cell(path, CellType.NAME, label, named(names), offered=1 < len(names) <= MOST_OFFERED, rule=rule)


def class_names(problem: Classifier | Data) -> list[str]:
    return list(problem.classes.values) if isinstance(problem, Data) else problem.classes
