"""Classifying one case, by asking only what its path through the tree needs."""

from renderers.document import plain
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.console import UserQuit
from runner.exercise.dialogue import DialogueSetup
from runner.reading.ambiguity import refusing_ambiguities
from runner.reading.errors import LimitError, SpecError
from runner.topics.learning.algorithms.decisions import Leaf, Split, branch_for, follow, possible_classes, walk
from runner.topics.learning.problem import Data, Method
from runner.topics.learning.problem.classifier import Classifier, pretty
from runner.topics.learning.problem.learned_tree import learned_tree

COMMANDS = "Type a value, or: why, back, quit."


class _Back(Exception):
    """An answer was withdrawn, so the path must be followed again."""


def _method(data: Data) -> Method:
    """The problem's own, unless every `learn_tree` learns otherwise. Then the last one fills in what it leaves open."""
    taught = [method for method, _ in data.taught]
    if not taught or data.method in taught:
        return data.method
    return taught[-1]._replace(**{key: getattr(data.method, key) for key in data.stated})


def _tree(setup: DialogueSetup) -> Classifier:
    data = setup.problem
    if isinstance(data, Classifier):
        return data
    if not isinstance(data, Data):
        raise SpecError(setup.place, "a confusion table has no tree to consult; use a 'data' or a 'decision_tree'")
    if data.use is None:
        raise SpecError(setup.place, "a tree is learned to predict a column; name it as 'target'")
    try:
        with refusing_ambiguities():
            data.use.as_classes()
            return learned_tree(data, _method(data), Budget(setup.limit))[1]
    except OutOfWork as stop:
        reached = f"reached the limit of {setup.limit:,} nodes; set 'depth', or raise 'limits: {{nodes: N}}'"
        raise LimitError(setup.place, f"learning {str(stop) or reached}") from None


class Consultation:
    def __init__(self, setup: DialogueSetup) -> None:
        self.title = setup.title
        self.tree = _tree(setup)
        self.method = _method(setup.problem) if isinstance(setup.problem, Data) else None
        self.console = setup.console
        self.answers: dict[str, Number | str] = {}

    def hold(self) -> None:
        learned = [plain(self.method.sentence())] if self.method else []
        self.console.say("\n".join([self.title, *learned, COMMANDS]))
        try:
            rule = self.tree.rules[self._leaf()]
        except UserQuit:
            self.console.say("No class was reached. Goodbye.")
            return
        self.console.say(f"\n{self.tree.target}: {self.console.coloured(rule.leaf.verdict, 36)}")
        self.console.say(f"Rule {rule.number}: {plain(rule.sentence(self.tree.target))}".replace("\xa0", " "))

    def _leaf(self) -> Leaf:
        while True:
            try:
                return follow(self.tree.root, self._value)[1]
            except _Back:
                continue

    def _value(self, split: Split) -> Number | str:
        if split.attribute not in self.answers:
            self.answers[split.attribute] = self._ask(split)
        value = self.answers[split.attribute]
        try:
            condition, _ = branch_for(split, value)
        except ValueError as error:
            self.console.say(f"{error}.")
            raise UserQuit from None
        if condition.is_in_doubt(value):
            self.console.say(f"The threshold {condition.typed} is rounded, so the fitted tree may go either way.")
            if len(possible_classes(self.tree.root, self.answers)) > 1:
                raise UserQuit
        return value

    def _ask(self, split: Split) -> Number | str:
        attribute = self.tree.attributes[split.attribute]
        say = self.console.say
        cases = [condition.typed for condition, _ in split.branches] if attribute.categories else []
        numbered = {} if any(case.isdigit() for case in cases) else {str(i): case for i, case in enumerate(cases, 1)}
        say(f"\n{attribute.name} ({attribute.description()})")
        for i, (condition, _) in enumerate(split.branches, 1):
            say(f"  {f'{i}.' if numbered else '-'} {condition.typed if cases else pretty(condition)}")
        while True:
            typed = self.console.ask(f"{attribute.name}? ")
            match "a value" if typed in cases else typed.lower():
                case "quit" | "exit":
                    raise UserQuit
                case "why":
                    say(self._why(split))
                case "back" if self.answers:
                    self.answers.popitem()
                    raise _Back
                case "back":
                    say("This is the first question.")
                case "help" | "?" | "":
                    say(COMMANDS)
                case _:
                    try:
                        value = attribute.read(numbered.get(typed, typed).removesuffix(attribute.unit))
                        branch_for(split, value)
                        return value
                    except ValueError as error:
                        say(f"{error}{'' if str(error).endswith('?') else '.'}")

    def _why(self, split: Split) -> str:
        path = next(path for node, path in walk(self.tree.root) if node is split)
        lines = [f"So far: {' and '.join(map(pretty, path))}." if path else "This is the tree's first test."]
        for condition, child in split.branches:
            classes = dict.fromkeys(node.verdict for node, _ in walk(child) if isinstance(node, Leaf))
            lines.append(f"If {pretty(condition)}, the class is {' or '.join(classes)}.")
        return "\n".join(lines)
