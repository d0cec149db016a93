"""Learning a decision tree from a table."""

from collections.abc import Iterator
from typing import Any, ClassVar

from renderers.document import Text, plain
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, first_best, pick
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import line, say
from runner.topics.learning.algorithms.decisions import Leaf, Node, Split
from runner.topics.learning.algorithms.growing import by_category, learn, thresholds
from runner.topics.learning.algorithms.impurity import entropy, gini
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.asks._common import TreeQuestion, choice
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.learned_tree import learned_tree, trees_by_root
from runner.topics.learning.working.growth import Growth

_MOST_COLUMNS = 15


class LearnTree(TreeQuestion[Data]):
    """The decision tree that splits by the largest gain at every node.

    Answer: at the root, `impurity`, `root` (the column chosen) and, by column, `thresholds` (the best),
    `remainders` (the weighted impurity after the split) and `gains`; `tree`, as a `decision_tree` has it; `leaves`;
    and `correct`, on its own rows.
    """

    subject = "Learning a decision tree"
    kinds = ("data",)
    headlines = ("root", "leaves", "correct")
    easily_confused = ("impurity", "remainders", "gains")
    differences: ClassVar = {
        "root": "the root tests {new}, not {old}",
        "leaves": "the tree's leaves number {new}, not {old}",
        "correct": "the rows classified correctly number {new}, not {old}",
        "impurity": "the root's impurity is {new}, not {old}",
        "gains": "the gain of {name} is {new}, not {old}",
        "thresholds": "the best threshold of {name} is {new}, not {old}",
    }

    def check(self, problem: Data) -> None:
        super().check(problem)
        problem.taught.append((self.method(problem), self.place("ask")))

    def in_decimals(self, problem: Data) -> bool:
        return True

    def wording(self, problem: Data) -> Text:
        return say("Learn a decision tree from the table. Work out each column's gain at the root, and draw the tree.")

    def form(self, problem: Data) -> Form:
        label = (
            say("Entropy at the root") if self.method(problem).measure == "entropy" else say("Gini index at the root")
        )
        pieces: list[Piece] = [Cell(("impurity",), CellType.NUMBER, label)]
        marks = {"impurity": 1, "root": 1, "leaves": 1, "correct": 1}
        rule = None
        if len(problem.features) <= _MOST_COLUMNS:
            numeric = any(column.numbers for column in problem.features)
            head = [say("Column"), *[say("Best threshold")] * numeric, say("Weighted impurity after"), say("Gain")]
            pieces.append(Grid(head, [_row(column, numeric) for column in problem.features], say("At the root.")))
            marks |= {"remainders": 3, "gains": 1} | ({"thresholds": 1} if numeric else {})
            gains = {each.name: entry("gains", each.name) for each in problem.features if len(each.values) > 1}
            rule = first_best(gains) if gains else None
        pieces += [
            Cell(("tree",), CellType.TEXT, say("The tree")),
            choice(("root",), say("Column at the root"), list(problem.attributes), rule),
            Cell(("leaves",), CellType.NUMBER, say("Leaves of the tree")),
            Cell(("correct",), CellType.NUMBER, say("Number of rows classified correctly"), most=problem.size),
        ]
        return Form(pieces, marks, lines=10)

    def algorithms(self, problem: Data) -> list[Any]:
        return [entropy if self.method(problem).measure == "entropy" else gini, learn, by_category, thresholds]

    def answer(self, problem: Data, context: Context) -> Answer:
        learned, tree = learned_tree(problem, self.method(problem), context.budget)
        measure = learned.measure
        root = learned.visits[learned.root]
        data = {
            "impurity": measure.impurity(root.counts),
            "thresholds": {test.column.name: test.threshold for test in root.best if test.column.numbers},
            "remainders": {test.column.name: measure.remainder(test.branches) for test in root.best},
            "gains": {test.column.name: measure.gain(test.branches) for test in root.best},
            "root": root.chosen.column.name if root.chosen else None,
            "tree": _as_typed(learned.root),
            "leaves": len(tree.rules),
            "correct": learned.correct,
        }
        growth = Growth(problem, learned, tree, context)

        def from_own_choices() -> Iterator[tuple[Path, Rule]]:
            for column, tests in root.tried.items():
                if after := {str(each.threshold): measure.remainder(each.branches) for each in tests if each.between}:
                    yield ("remainders", column.name), pick(entry("thresholds", column.name), after)
            trees = trees_by_root(problem, self.method(problem), context.budget).items()
            yield ("leaves",), pick(entry("root"), {name: len(each.rules) for name, (_, each) in trees})
            yield ("correct",), pick(entry("root"), {name: each.correct for name, (each, _) in trees})

        return Answer(
            data,
            growth.write_up,
            entries=lambda: {("tree",): " ".join(plain(rule.sentence(tree.target)) for rule in tree.rules.values())},
            sketch=growth.sketch,
            steps=sum(isinstance(node, Split) for node in learned.visits),
            quantities=lambda: {("root",): ("root", self.method(problem))},
            derivations=lambda earlier: from_own_choices(),
        )


def _row(column: Column, with_thresholds: bool) -> list[Text | Cell]:
    name = column.name
    threshold = Cell(("thresholds", name), CellType.NUMBER, line("Best threshold of {column}", column=name))
    remainder = Cell(("remainders", name), CellType.NUMBER, line("Weighted impurity after {column}", column=name))
    gain = entry("impurity") - entry(*remainder.path)
    row: list[Text | Cell] = [name]
    if with_thresholds:
        row.append(threshold if column.numbers else "–")
    return [*row, remainder, Cell(("gains", name), CellType.NUMBER, line("Gain of {column}", column=name), rule=gain)]


def _as_typed(node: Node) -> Any:
    if isinstance(node, Leaf):
        return node.verdict
    if node.branches[0][0].operator == "=":
        return {"split": node.attribute, "cases": {test.typed: _as_typed(child) for test, child in node.branches}}
    (test, below), (_, above) = node.branches
    return {"if": str(test), "then": _as_typed(below), "else": _as_typed(above)}
