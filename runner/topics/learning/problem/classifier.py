"""A decision tree with its attributes and its rules, whether it was given or learned."""

from collections.abc import Callable, Sequence

from renderers.document import Block, Figure, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.pictures import Tree, TreeNode
from runner.exercise.kind import Problem
from runner.exercise.prose import counted, joined, line, say, sentences, series
from runner.exercise.shortening import MOST_TREE_NODES
from runner.reading.nodes import Scalar
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Node, Split, contradiction, merged, walk
from runner.topics.learning.problem.attributes import Attribute


def spelled(*group: Condition) -> str:
    """One condition, or a lower and an upper bound, as an answer has it."""
    if len(group) == 1:
        return str(group[0])
    return f"{group[0].typed} {group[0].operator.replace('>', '<')} {group[1]}"


def pretty(*group: Condition) -> str:
    """The same, as a page has it."""
    last = f"{group[-1].attribute} {branch_label(group[-1], '= ')}"
    return last if len(group) == 1 else f"{_signed(group[0])} {'≤' if group[0].operator == '>=' else '<'} {last}"


def branch_label(condition: Condition, equals: str = "") -> str:
    match condition.operator:
        case "=":
            return equals + condition.typed
        case "is":
            return words("is missing")
        case "is not":
            return words("is not missing")
    return f"{condition.operator.replace('<=', '≤').replace('>=', '≥')} {_signed(condition)}"


def _signed(condition: Condition) -> str:
    return condition.typed.replace("-", "−")


@frozen
class IfThenRule:
    number: int
    leaf: Leaf
    path: Sequence[Condition]

    def conditions(self) -> list[str]:
        return [spelled(*group) for group in merged(self.path)]

    def tests(self) -> list[str]:
        """The conditions as a page has them, where none breaks across lines."""
        return [pretty(*group).replace(" ", "\xa0") for group in merged(self.path)]

    def sentence(self, target: str) -> Text:
        conclusion: Text = [target, "\xa0=\xa0", Strong(self.leaf.verdict)]
        if not (tests := self.tests()):
            return say("Always, {conclusion}.", conclusion=conclusion)
        return say("If {tests}, then {conclusion}.", tests=joined(tests, f" {words('and')} "), conclusion=conclusion)


class Classifier(Problem):
    has_tree = True

    def __init__(
        self,
        target: str,
        root: Node,
        attributes: dict[str, Attribute],
        declared: Sequence[str],
        classes: Sequence[str] = (),
        export: Scalar | None = None,
    ) -> None:
        """`attributes` are those that the tree tests, in order of first use. `classes` default to the leaves'."""
        self.target = target
        self.root = root
        self.attributes = attributes
        self.declared = declared
        self.export = export
        leaves = [(node, path) for node, path in walk(root) if isinstance(node, Leaf)]
        self.rules = {leaf: IfThenRule(number, leaf, path) for number, (leaf, path) in enumerate(leaves, 1)}
        self.classes = list(classes or dict.fromkeys(leaf.verdict for leaf in self.rules))

    def obstacle(self, rule: IfThenRule) -> list[Condition]:
        """The conditions, of the rule or of an attribute's range, that keep every input from it."""
        limits = [limit for each in self.attributes.values() for limit in (each.least, each.most) if limit]
        return contradiction(rule.path) or contradiction([*rule.path, *limits])

    def numbered_figure(self, caption: Text, reached: Leaf | None = None) -> Figure:
        def number(node: Node) -> list[str]:
            return [line("rule {number}", number=self.rules[node].number)] if isinstance(node, Leaf) else []

        return self.figure(caption, number, reached)

    def figure(self, caption: Text, notes: Callable[[Node], list[str]] | None, reached: Leaf | None = None) -> Figure:
        """`notes` gives the lines under a node's name. Without them the figure is bare, and has no legend."""
        path = self.rules[reached].path if reached else None
        root = TreeNode([])
        queue: list[tuple[Node, TreeNode, tuple[Condition, ...]]] = [(self.root, root, ())]
        for node, shape, taken in queue:
            below = notes(node) if notes else []
            shape.stressed = path is not None and taken == tuple(path[: len(taken)])
            if isinstance(node, Leaf):
                shape.lines = [node.verdict, *below]
                shape.symbol = "goal"
            elif len(queue) + len(node.branches) > MOST_TREE_NODES and not (shape.stressed and len(node.branches) < 20):
                shape.lines = [node.attribute, "…"]
            else:
                shape.lines = [node.attribute, *below]
                for condition, child in node.branches:
                    shape.children.append(TreeNode([], edge=branch_label(condition)))
                    queue.append((child, shape.children[-1], (*taken, condition)))
        if any(isinstance(node, Split) and not shape.children for node, shape, _ in queue):
            caption = sentences(caption, say("The tree is too large to draw whole; what lies below … is left out."))
        legend = [(TreeNode([""]), words("test"))] * isinstance(self.root, Split)
        legend.append((TreeNode([""], "goal"), words("class")))
        if reached:
            legend.append((TreeNode([""], stressed=True), words("path taken")))
        leaves = counted(len(self.rules), "leaf", "leaves")
        alt = line("A decision tree with {leaves} that predicts {target}.", leaves=leaves, target=self.target)
        return Figure(Tree(root, legend if notes else ()), caption, alt)

    def story(self) -> list[Text]:
        if not self.attributes:
            return [say("A decision tree predicts {target}.", target=self.target), classes_are(self.classes)]
        template = "A decision tree predicts {target} from {attributes}."
        return [say(template, target=self.target, attributes=series(self.attributes)), classes_are(self.classes)]

    def exhibits(self) -> list[Block]:
        caption = say("The decision tree. A case starts at the root and takes the branch that it fits.")
        return [self.numbered_figure(caption), *glossary(list(self.attributes.values()))]


def classes_are(classes: Sequence[str]) -> Text:
    return say(
        "The classes are {classes}." if len(classes) > 1 else "Its only class is {classes}.", classes=series(classes)
    )


def glossary(attributes: Sequence[Attribute]) -> list[Block]:
    """The attributes' meanings and ranges, if the spec gives any."""
    if not any(each.about or each.unit or each.least or each.most for each in attributes):
        return []
    meanings = any(each.about for each in attributes)
    head = [say("Attribute"), *[say("Meaning")] * meanings, say("Values")]
    return [Table(head, [[each.name, *[each.about] * meanings, each.range()] for each in attributes])]
