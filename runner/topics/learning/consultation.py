"""Classifying one case, by asking only what its path through the tree needs."""

from typing import cast

from renderers.document import plain
from runner.basics.numbers import Number
from runner.exercise.console import Leave
from runner.exercise.dialogue import Sitting
from runner.topics.learning.algorithms.decisions import Leaf, Split, follow, walk
from runner.topics.learning.problem import Classifier, branch_for, pretty

COMMANDS = "Type a value, or: why, back, quit."


class _Back(Exception):
    """An answer was withdrawn, so the path must be followed again."""


class Consultation:
    def __init__(self, sitting: Sitting) -> None:
        self.title = sitting.title
        self.tree = cast(Classifier, sitting.problem)
        self.console = sitting.console
        self.answers: dict[str, Number | str] = {}

    def hold(self) -> None:
        self.console.say(f"{self.title}\n{COMMANDS}")
        try:
            rule = self.tree.rules[self._leaf()]
        except Leave:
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
        if split.attribute in self.answers:
            try:
                return branch_for(split, self.answers[split.attribute])
            except ValueError as error:
                self.console.say(f"{error}.")
                raise Leave from None
        self.answers[split.attribute] = self._ask(split)
        return self.answers[split.attribute]

    def _ask(self, split: Split) -> Number | str:
        attribute, say = self.tree.attributes[split.attribute], self.console.say
        cases = [condition.typed for condition, _ in split.branches] if attribute.categories else []
        numbered = {} if any(case.isdigit() for case in cases) else {str(i): case for i, case in enumerate(cases, 1)}
        say(f"\n{attribute.name} ({attribute.description()})")
        for i, (condition, _) in enumerate(split.branches, 1):
            say(f"  {f'{i}.' if numbered else '-'} {condition.typed if cases else pretty(condition)}")
        while True:
            typed = self.console.ask(f"{attribute.name}? ")
            match "a value" if typed in cases else typed.lower():
                case "quit" | "exit":
                    raise Leave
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
                        return branch_for(
                            split, attribute.read(numbered.get(typed, typed).removesuffix(attribute.unit))
                        )
                    except ValueError as error:
                        say(f"{error}{'' if str(error).endswith('?') else '.'}")

    def _why(self, split: Split) -> str:
        path = next(path for node, path in walk(self.tree.root) if node is split)
        lines = [f"So far: {' and '.join(map(pretty, path))}." if path else "This is the tree's first test."]
        for condition, child in split.branches:
            classes = dict.fromkeys(node.verdict for node, _ in walk(child) if isinstance(node, Leaf))
            lines.append(f"If {pretty(condition)}, the class is {' or '.join(classes)}.")
        return "\n".join(lines)
