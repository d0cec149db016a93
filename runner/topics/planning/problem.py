"""A planning task, and how it is stated."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from renderers.document import Block, Figure, Paragraph, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.pictures.towers import Scene, Towers
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.kind import Misreadings, Problem
from runner.exercise.prose import line, para, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED, listing
from runner.topics.planning.algorithms.grounding import ground
from runner.topics.planning.algorithms.strips import Action, Pattern, Schema, Task, atom_of, call, distinct, is_negative
from runner.topics.planning.parsing.blocks import blocks_of, scene
from runner.topics.planning.parsing.notation import heading

_MOST_SCHEMAS = 60
_WORK_FOR_A_FORM = 10_000
_OVERLOOKED = {
    "needs": "It overlooks that {action} needs {literal}.",
    "deletes": "It overlooks that {action} deletes {literal}.",
}


def shown(literal: str) -> str:
    """As it is printed: `¬On(A, B)`."""
    return f"¬{atom_of(literal)}" if is_negative(literal) else literal


def listed(literals: Iterable[str], most: int = MOST_NEEDED) -> Text:
    """With commas between them, or "none"."""
    return listing(list(literals), shown, most) or words("none")


@frozen
class Planning(Problem):
    task: Task

    def actions(self, budget: Budget) -> list[Action]:
        """Finding them has an allowance of its own, as large as the question's."""
        try:
            return ground(self.task, budget.afresh().spend)
        except OutOfWork:
            raise OutOfWork(
                f"reached the limit of {budget.limit:,} nodes in putting objects for the actions' parameters; "
                "give fewer objects or give the parameters types, or raise 'limits: {nodes: N}'"
            ) from None

    @cached_property
    def few_actions(self) -> list[Action] | None:
        """The actions, for a form's names and rules. None if the task is far too large to work by hand."""
        spent = 0

        def spend(nodes: int) -> None:
            nonlocal spent
            if (spent := spent + nodes) > _WORK_FOR_A_FORM:
                raise OutOfWork

        try:
            return ground(self.task, spend)
        except OutOfWork:
            return None

    def atoms(self, others: Sequence[Action] = ()) -> tuple[str, ...]:
        """Those that the start, the goal, `few_actions` and these other actions mention."""
        actions = [*(self.few_actions or ()), *others]
        literals = [*self.task.start, *self.task.goal, *(x for each in actions for x in (*each.needs, *each.effects))]
        return distinct(map(atom_of, literals))

    @cached_property
    def blocks(self) -> list[str]:
        return blocks_of(self.task)

    def scene(self, state: Iterable[str], *label: str) -> Scene | None:
        return scene(self.blocks, list(state), label) if self.blocks else None

    def misreadings(self) -> Misreadings:
        task = self.task
        for lost in task.goal if task.goal[1:] else ():
            goal = [each for each in task.goal if each != lost]
            yield Planning(replace(task, goal=goal)), say("It overlooks the goal {goal}.", goal=shown(lost))
        for schema in task.schemas:
            names = [parameter.name for parameter in schema.parameters]
            for key, template in _OVERLOOKED.items():
                for lost in getattr(schema, key):
                    rest: dict[str, Any] = {key: [each for each in getattr(schema, key) if each != lost]}
                    schemas = [replace(schema, **rest) if each is schema else each for each in task.schemas]
                    told = say(template, action=call(schema.name, names), literal=shown(lost.text(names)))
                    yield Planning(replace(task, schemas=schemas)), told

    def givens(self) -> list[Text]:
        task = self.task
        parameters = (parameter for schema in task.schemas for parameter in schema.parameters)
        types = {" | ".join(each.types): each.objects for each in parameters if each.types}
        told: list[Text] = []
        if task.objects:
            told.append(say("The objects are {objects}.", objects=series(task.objects, most=MOST_NEEDED)))
        told += [say("Of the type {type}: {objects}.", type=name, objects=listed(each)) for name, each in types.items()]
        return told

    def exhibits(self) -> list[Block]:
        task = self.task
        ends: list[list[Text]] = [[say("Start"), listed(task.start)], [say("Goal"), listed(task.goal)]]
        return [*self._figure(), Table([], ends), *self._schemas(), self._meaning()]

    def _schemas(self) -> list[Block]:
        def column(schema: Schema, patterns: Sequence[Pattern]) -> Text:
            names = [parameter.name for parameter in schema.parameters]
            return listed(pattern.text(names) for pattern in patterns) if patterns else "–"

        schemas = self.task.schemas
        rows = [
            [heading(schema), *(column(schema, each) for each in (schema.needs, schema.adds, schema.deletes))]
            for schema in schemas[:_MOST_SCHEMAS]
        ]
        table = Table([say("Action"), say("Needs"), say("Adds"), say("Deletes")], rows)
        left_out = len(schemas) - len(rows)
        return [table, para("{count} more actions are not printed.", count=f"{left_out:,}")] if left_out else [table]

    def _meaning(self) -> Block:
        schemas = self.task.schemas
        told = [say("An atom that a state does not list is false.")]
        if any(sum(len(each.objects) > 1 for each in schema.parameters) > 1 for schema in schemas):
            told.append(say("Two parameters may stand for the same object, unless the needs rule that out."))
        if any(added.predicate == each.predicate for s in schemas for added in s.adds for each in s.deletes):
            told.append(say("An atom that an action both adds and deletes counts as added only."))
        return Paragraph(sentences(*told))

    def _figure(self) -> list[Block]:
        if not (start := self.scene(self.task.start, words("Start"))):
            return []
        goal = scene(self.blocks, self.task.goal, [words("Goal")], partly=True)
        caption = say("The blocks at the start, and as the goal has them.") if goal else say("The blocks at the start.")
        scenes = [start, goal] if goal else [start]
        return [Figure(Towers(scenes), caption, described(scenes))]


def described(scenes: Sequence[Scene]) -> str:
    """A text alternative for pictures of blocks."""
    told = []
    for each in scenes:
        towers = "; ".join(", ".join(tower) for tower in each.towers) or words("none")
        told.append(line("{when}: the towers, from below, are {towers}.", when=" ".join(each.label), towers=towers))
        told += [line("{block} is held.", block=each.held)] if each.held else []
    return " ".join(told)
