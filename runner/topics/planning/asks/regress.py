"""Backwards from the goal, through given actions."""

from collections.abc import Sequence

from pydantic import Field

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Operand, Path, Rule, by_sign, entry, has, those
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import instruct, lead, para, result, say, sentences, series
from runner.exercise.question import Question, old_to_new
from runner.reading.errors import SpecError
from runner.topics.planning.algorithms.strips import Action, Task, atom_of, distinct, holds, negation, regress, undone
from runner.topics.planning.asks._sequence import MOST_ACTIONS, named_actions
from runner.topics.planning.forms.common import all_of, literal_names, unless_none
from runner.topics.planning.parsing.written_task import Calls
from runner.topics.planning.problem import Planning, listed, shown


class Regress(Question[Planning]):
    """What must hold before some actions, for the goal to hold after them.

    Answer: `goal`, sorted; `goals`, before each action. If one makes part of the goal false, `fails` is its number
    from 1, and its goal and all after it are null.
    """

    subject = "Goal regression"

    actions: Calls = Field(
        min_length=1, max_length=MOST_ACTIONS, description="The actions to go back through, the last of a plan first."
    )

    headlines = ("fails", "goal")
    computed_by = (regress,)
    differences = old_to_new(fails="the action that undoes part of the goal", goal="the regressed goal")

    def check(self, problem: Planning) -> None:
        for text, action in zip(self.actions, named_actions(problem, self.actions), strict=True):
            if action.broken:
                raise SpecError(text.place, f"{action.name} can never be taken, since it needs {action.broken[0]}")

    def wording(self, problem: Planning) -> Text:
        return say("{task} Give what must hold before each.", task=self.specifics(problem))

    def specifics(self, problem: Planning) -> list[Text]:
        names = listed(action.name for action in named_actions(problem, self.actions))
        return [say("Regress the goal through these actions, the last of a plan first: {actions}.", actions=names)]

    def conventions(self, problem: Planning) -> list[Text]:
        return [
            instruct("Write “none” for an empty list."),
            instruct("If an action makes part of the goal false, write “none” for it and in every later blank."),
        ]

    def _paths(self) -> list[Path]:
        """Where the goal before each action stands."""
        return [*(("goals", i) for i in range(1, len(self.actions))), ("goal",)]

    def form(self, problem: Planning) -> Form:
        actions = named_actions(problem, self.actions)
        literals = [*problem.task.goal, *(each for action in actions for each in (*action.needs, *action.effects))]
        names = literal_names(distinct([*literals, *map(negation, literals), *problem.atoms()]))
        cells = []
        after: Rule | None = None
        for number, (action, path) in enumerate(zip(actions, self._paths(), strict=True), 1):
            label = say("Goal before {number}. {action}", number=number, action=action.name)
            rule = _before(after, action, list(names)) if after and names else None
            cells.append(Cell(path, CellType.SET, label, names, rule=rule, lines=2))
            after = entry(*path)
        return Form(cells, {"goals": len(actions) - 1, "goal": 1} if actions[1:] else {"goal": 1})

    def answer(self, problem: Planning, context: Context) -> Answer:
        actions = named_actions(problem, self.actions)
        context.budget.spend(len(actions) * len(problem.task.goal))
        goals = regress(problem.task.goal, actions)
        done = len(goals) > len(actions)
        data = {
            "goal": sorted(goals[-1]) if done else None,
            "fails": None if done else len(goals),
            "goals": [*map(sorted, goals[1:]), *[None] * (len(actions) + 1 - len(goals))],
        }
        return Answer(
            data,
            lambda: _write_up(problem.task, actions, goals),
            leeway=lambda: {
                path: AnyOf([None])
                for path, goal in zip(self._paths(), goals[1:], strict=False)
                if _contradiction(goal)
            },
            steps=len(goals) - 1,
        )


def _before(goal: Rule, action: Action, literals: Sequence[str]) -> Rule:
    kept: dict[str, Operand] = {literal: has(goal, literal) for literal in literals if literal not in action.effects}
    kept.update(dict.fromkeys(action.needs, 1))
    harmless = all_of(1 - has(goal, negation(effect)) for effect in action.effects)
    return unless_none(by_sign(harmless, 0, those({}), those(kept)), goal)


def _contradiction(goal: frozenset[str]) -> str | None:
    """An atom that it needs to be both true and false."""
    return min((atom_of(literal) for literal in goal if negation(literal) in goal), default=None)


def _write_up(task: Task, actions: Sequence[Action], goals: Sequence[frozenset[str]]) -> list[Block]:
    rows: list[list[Text]] = [["", say("Goal"), "", "", listed(sorted(goals[0]))]]
    steps = []
    for number, (action, after, before) in enumerate(zip(actions, goals, goals[1:], strict=False), 1):
        made = listed(sorted(after.intersection(action.effects)))
        needs, goal = listed(action.needs), listed(sorted(before))
        rows.append([str(number), action.name, made, needs, goal])
        template = "Of the goal it makes true: {made}. It needs: {needs}. That leaves {goal}."
        told = say(template, made=made, needs=needs, goal=goal)
        steps.append(Step([Paragraph(sentences(Strong(f"{number}. {action.name}."), told))]))
    table = Table(["", say("Action"), say("Makes true"), say("Needs"), say("Must hold before it")], rows)
    method = lead(
        "To go back through an action that makes no part of the goal false, take out what it makes true, "
        "and put in what it needs."
    )
    blocks: list[Block] = [method, Steps(None, steps, [table])] if steps else []
    last = goals[-1]
    if len(goals) <= len(actions):
        action = actions[len(goals) - 1]
        template = "The goal cannot be regressed through action {number}, {action}, which makes {literals} false."
        lost = series(map(shown, undone(last, action)))
        return [*blocks, result(template, number=len(goals), action=action.name, literals=lost)]
    blocks.append(_against_the_start(task, last))
    if not last:
        return [*blocks, result("Nothing has to hold before the actions.")]
    return [*blocks, result("Before the actions, this must hold: {goal}.", goal=listed(sorted(last)))]


def _against_the_start(task: Task, goal: frozenset[str]) -> Block:
    if atom := _contradiction(goal):
        return para("No state meets this, since it has both {atom} and its negation.", atom=atom)
    if unmet := [shown(literal) for literal in sorted(goal) if not holds(literal, task.state)]:
        return para("The start lacks {literals}, so the actions are not yet a whole plan.", literals=series(unmet))
    return para("All of this holds at the start, so the actions are a plan, from the last listed to the first.")
