"""What the decision-tree questions and `consult` work with: a tree, its attributes and its rules."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from renderers.document import Block, Figure, Strong, Table, Text
from renderers.pictures import Tree, TreeNode
from runner.basics.numbers import Number
from runner.exercise.kind import Problem
from runner.exercise.prose import agree, counted, joined, say, series
from runner.reading.errors import quoted, suggest
from runner.reading.numbers import number
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Node, Split, contradiction, merged, walk

MOST_DRAWN = 200


@dataclass(frozen=True)
class Attribute:
    name: str
    categories: Sequence[str] = ()
    """Empty if it is a number."""
    unit: str = ""
    about: str = ""
    least: Condition | None = None
    most: Condition | None = None

    def range(self) -> str:
        """What it can be, in words."""
        if self.categories:
            return ", ".join(self.categories)
        low, high = self.least and self.least.typed, self.most and self.most.typed
        limits = (
            f" from {low} to {high}"
            if low and high
            else f", at least {low}"
            if low
            else f", at most {high}"
            if high
            else ""
        )
        return f"a number{limits}{f', in {self.unit}' if self.unit else ''}"

    def description(self) -> str:
        return f"{self.about.rstrip('.')}; {self.range()}" if self.about else self.range()

    def read(self, text: str) -> Number | str:
        """The value that a user means. Raises ValueError, with a message for them."""
        if self.categories:
            if (category := alike(text, self.categories)) is None:
                raise ValueError(f"{quoted(text)} is not a value of {self.name}; {suggest(text, self.categories)}")
            return category
        value = number(text)
        if (self.least and not self.least.holds(value)) or (self.most and not self.most.holds(value)):
            raise ValueError(f"{text.strip()} is out of range: {self.name} is {self.range()}")
        return value


def loosely(text: str) -> str:
    """A name without the differences that people do not mean: letter case, spaces, and how a letter is stored."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def alike(text: str, names: Collection[str]) -> str | None:
    """The name as typed or, failing that, the only one that is loosely the same."""
    if text in names:
        return text
    close = [name for name in names if loosely(name) == loosely(text)]
    return close[0] if len(close) == 1 else None


def branch_for(split: Split, value: Number | str) -> Number | str:
    """The value, once it is known that the split has a branch for it. Raises ValueError if not."""
    if isinstance(value, str) and value not in (cases := [condition.typed for condition, _ in split.branches]):
        raise ValueError(
            f"the tree has no branch for {split.attribute} = {value} at this point, only for {', '.join(cases)}"
        )
    return value


def typeset(text: object) -> str:
    return str(text).replace("<=", "≤").replace(">=", "≥")


def _spelled(group: list[Condition], sign: Callable[[str], str]) -> str:
    last = f"{group[-1].attribute} {sign(group[-1].operator)} {group[-1].typed}"
    return last if len(group) == 1 else f"{group[0].typed} {sign(group[0].operator.replace('>', '<'))} {last}"


def pretty(*group: Condition) -> str:
    return _spelled(list(group), typeset)


@dataclass(frozen=True)
class Rule:
    number: int
    leaf: Leaf
    path: Sequence[Condition]

    def conditions(self) -> list[str]:
        return [_spelled(group, str) for group in merged(self.path)]

    def sentence(self, target: str) -> Text:
        then = say("{}\xa0=\xa0{}", target, Strong(self.leaf.verdict))
        tests = joined([pretty(*group).replace(" ", "\xa0") for group in merged(self.path)], " and ")
        return say("If {}, then {}.", tests, then) if tests else say("Always, {}.", then)


class Classifier(Problem):
    def __init__(self, target: str, root: Node, attributes: dict[str, Attribute], declared: Sequence[str]) -> None:
        """`attributes` are those that the tree tests, in order of first use."""
        self.target, self.root, self.attributes, self.declared = target, root, attributes, declared
        leaves = [(node, path) for node, path in walk(root) if isinstance(node, Leaf)]
        self.rules = {leaf: Rule(number, leaf, path) for number, (leaf, path) in enumerate(leaves, 1)}
        self.classes = list(dict.fromkeys(leaf.verdict for leaf in self.rules))

    def obstacle(self, rule: Rule) -> list[Condition]:
        """The conditions, of the rule or of an attribute's range, that keep every input from it."""
        limits = [limit for a in self.attributes.values() for limit in (a.least, a.most) if limit]
        return contradiction(rule.path) or contradiction([*rule.path, *limits])

    def figure(self, caption: str, numbered: bool = False, reached: Leaf | None = None) -> Figure:
        path = self.rules[reached].path if reached else None
        root = TreeNode([])
        queue: list[tuple[Node, TreeNode, tuple[Condition, ...]]] = [(self.root, root, ())]
        for node, shape, taken in queue:
            shape.stressed = path is not None and taken == tuple(path[: len(taken)])
            if isinstance(node, Leaf):
                shape.lines, shape.symbol = [node.verdict, *[f"rule {self.rules[node].number}"] * numbered], "goal"
            elif len(queue) + len(node.branches) > MOST_DRAWN and not shape.stressed:
                shape.lines = [node.attribute, "…"]
            else:
                shape.lines = [node.attribute]
                for condition, child in node.branches:
                    sign = "" if condition.operator == "=" else f"{typeset(condition.operator)} "
                    shape.children.append(TreeNode([], edge=sign + condition.typed))
                    queue.append((child, shape.children[-1], (*taken, condition)))
        if sum(isinstance(node, Leaf) for node, _, _ in queue) < len(self.rules):
            caption += " The tree is too large to draw whole; what lies below … is left out."
        legend = [(TreeNode([""]), "test")] * isinstance(self.root, Split) + [(TreeNode([""], "goal"), "class")]
        legend += [(TreeNode([""], stressed=True), "path taken")] * bool(reached)
        alt = f"A decision tree with {counted(len(self.rules), 'leaf', 'leaves')} that predicts {self.target}."
        return Figure(Tree(root, legend), caption, alt)

    def facts(self) -> list[Text]:
        basis = say(" from {}", series(self.attributes)) if self.attributes else ""
        classes = agree(len(self.classes), "Its only class is {}.", "The classes are {}.")
        return [say("A decision tree predicts {}{}.", self.target, basis), say(classes, series(self.classes))]

    def exhibits(self) -> list[Block]:
        blocks: list[Block] = [
            self.figure(
                "The decision tree. A case starts at the root and takes the branch that it fits.", numbered=True
            )
        ]
        if any(a.about or a.unit or a.least or a.most for a in self.attributes.values()):
            about = any(a.about for a in self.attributes.values())
            rows = [[a.name, *[a.about] * about, a.range()] for a in self.attributes.values()]
            blocks.append(
                Table(["Attribute", *["Meaning"] * about, "Values"], rows, "The attributes that the tree tests.")
            )
        return blocks
