"""Forwards from the start, through given actions."""

from collections.abc import Sequence

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Table, Text
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Operand, Path, Rule, by_sign, entry, has, those
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import instruct, lead, result, say, sentences
from runner.exercise.question import Question, old_to_new
from runner.exercise.shortening import shortened
from runner.topics.planning.algorithms.grounding import applicable
from runner.topics.planning.algorithms.strips import Action, State, Task, holds, progress
from runner.topics.planning.asks._sequence import MOST_ACTIONS, named_actions
from runner.topics.planning.forms.common import (
    action_names,
    all_of,
    every_action_name,
    holds_in,
    literal_names,
    unless_none,
)
from runner.topics.planning.parsing.written_task import Calls
from runner.topics.planning.problem import Planning, listed
from runner.topics.planning.working import plans


class Progress(Question[Planning]):
    """The state after some actions, and what can be done there.

    Answer: `state`, sorted; the actions `applicable` there, sorted; `states`, after each action. If one cannot be
    taken, `fails` is its number from 1, and its state and all after it are null.
    """

    subject = "Progression"

    actions: Calls = Field([], max_length=MOST_ACTIONS, description="The actions to take, in order.")

    advice = "give fewer objects"
    headlines = ("fails", "state", "applicable")
    computed_by = (progress, applicable)
    differences = old_to_new(
        fails="the action that cannot be taken",
        state="the state after the actions",
        applicable="the actions that can be taken",
    )

    def check(self, problem: Planning) -> None:
        named_actions(problem, self.actions)

    def wording(self, problem: Planning) -> Text:
        if not self.actions:
            return say("Which actions can be taken at the start?")
        template = "{task} Give the state after each, and the actions that can be taken at the end."
        return say(template, task=self.specifics(problem)[0])

    def specifics(self, problem: Planning) -> list[Text]:
        if not self.actions:
            return [say("Take the state at the start.")]
        names = listed(action.name for action in named_actions(problem, self.actions))
        return [say("From the start, take these actions in order: {actions}.", actions=names)]

    def conventions(self, problem: Planning) -> list[Text]:
        told: list[Text] = [instruct("Write “none” for an empty list.")]
        if self.actions:
            told.append(instruct("If an action cannot be taken, write “none” for its state and in every later blank."))
        if self.actions and any(map(problem.task.is_fixed, problem.task.start)):
            told.append(instruct("A state may leave out all the atoms of the predicates that no action changes."))
        return told

    def _paths(self) -> list[Path]:
        """Where the state after each action stands."""
        return [*(("states", i) for i in range(1, len(self.actions))), ("state",)] if self.actions else []

    def form(self, problem: Planning) -> Form:
        actions = named_actions(problem, self.actions)
        atoms = literal_names(problem.atoms(actions))
        cells = []
        before: Rule | None = None
        for number, (action, path) in enumerate(zip(actions, self._paths(), strict=True), 1):
            label = say("State after {number}. {action}", number=number, action=action.name)
            rule = _after(problem.task, before, action, list(atoms)) if before and atoms else None
            cells.append(Cell(path, CellType.SET, label, atoms, rule=rule, lines=2))
            before = entry(*path)
        names = every_action_name(problem)
        rule = None
        if before and atoms and action_names(problem.few_actions):
            options = {each.name: _allows(problem.task, before, each) for each in problem.few_actions or ()}
            rule = unless_none(those(options), before)
        cells.append(Cell(("applicable",), CellType.SET, say("Actions that can be taken"), names, rule=rule, lines=2))
        marks = {"states": len(actions) - 1, "state": min(len(actions), 1), "applicable": 1}
        return Form(cells, {key: weight for key, weight in marks.items() if weight > 0})

    def answer(self, problem: Planning, context: Context) -> Answer:
        task = problem.task
        actions = named_actions(problem, self.actions)
        context.budget.spend(len(actions) * len(task.start))
        states = progress(task.state, actions)
        done = len(states) > len(actions)
        options = applicable(task, states[-1], context.budget.spend) if done else None
        data = {
            "state": sorted(states[-1]) if done else None,
            "fails": None if done else len(states),
            "applicable": None if options is None else sorted(action.name for action in options),
            "states": [*map(sorted, states[1:]), *[None] * (len(actions) + 1 - len(states))],
        }
        return Answer(
            data,
            lambda: _write_up(problem, actions, states, options),
            leeway=lambda: {
                path: AnyOf([short])
                for path, state in zip(self._paths(), states[1:], strict=False)
                if len(short := sorted(atom for atom in state if not task.is_fixed(atom))) < len(state)
            },
            steps=len(states) - 1,
        )


def _allows(task: Task, state: Rule, action: Action) -> Operand:
    """1 if the action can be taken in a student's state, which may leave out what no action changes."""
    needs = (int(holds(need, task.state)) if task.is_fixed(need) else holds_in(state, need) for need in action.needs)
    return 0 if action.broken else all_of(needs)


def _after(task: Task, state: Rule, action: Action, atoms: Sequence[str]) -> Rule:
    kept = [atom for atom in atoms if atom not in action.deletes]
    after = those({atom: 1 if atom in action.adds else has(state, atom) for atom in kept})
    return unless_none(by_sign(_allows(task, state, action), 0, those({}), after), state)


def _write_up(
    problem: Planning, actions: Sequence[Action], states: Sequence[State], options: Sequence[Action] | None
) -> list[Block]:
    method = lead("An action whose needs hold takes away the atoms that it deletes, and puts in those it adds.")
    blocks = [method, *plans.run(problem, actions, states)] if states[1:] else []
    if options is None:
        action = actions[len(states) - 1]
        template = "Action {number}, {action}, cannot be taken: {reason}."
        reason = plans.lacking(action.unmet(states[-1]))
        return [*blocks, result(template, number=len(states), action=action.name, reason=reason)]
    rows = [[action.name, listed(action.needs)] for action in options]
    if rows:
        blocks += [
            lead("These are the actions whose needs all hold."),
            Table([say("Action"), say("Needs")], shortened(rows)),
        ]
    state = say("The state is {state}.", state=listed(sorted(states[-1]))) if actions and states[-1] else ""
    if not options:
        return [*blocks, Result([Paragraph(sentences(state, say("No action can be taken.")))])]
    told = say("The actions that can be taken are {actions}.", actions=listed(sorted(each.name for each in options)))
    return [*blocks, Result([Paragraph(sentences(state, told))])]
