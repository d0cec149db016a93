"""A plan told action by action, why none is shorter, and what is wrong with a student's."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.pictures.towers import Towers
from runner.exercise.prose import counted, lead, para, result, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, MOST_ROWS, shortened
from runner.reading.errors import quoted
from runner.topics.planning.algorithms.shortest import PlanSearch
from runner.topics.planning.algorithms.strips import Action, State, Task, holds, progress
from runner.topics.planning.parsing.notation import read_action
from runner.topics.planning.problem import Planning, described, listed, shown

_MOST_SCENES = 25


def changing(task: Task, state: State) -> Text:
    """A state without the atoms that no action changes."""
    return listed((atom for atom in sorted(state) if not task.is_fixed(atom)), MOST_ITEMS)


def run(problem: Planning, actions: Sequence[Action], states: Sequence[State]) -> list[Block]:
    """The actions that lead through these states, which begin with the start."""
    task = problem.task
    taken = list(zip(actions, states[1:], strict=False))
    if not taken:
        return []
    rows: list[list[Text]] = [
        [str(i), action.name, listed(action.deletes), listed(action.adds), changing(task, state)]
        for i, (action, state) in enumerate(taken, 1)
    ]
    head = ["", say("Action"), say("Deletes"), say("Adds"), say("State after it")]
    table = Table(head, shortened([["", say("Start"), "", "", changing(task, states[0])], *rows], MOST_ROWS))
    fixed = [para("The states leave out the atoms that no action changes.")] * any(map(task.is_fixed, task.start))
    if len(taken) > MOST_ROWS:
        return [table, *fixed]
    labels = [words("Start"), *(f"{i}. {action.name}" for i, (action, _) in enumerate(taken, 1))]
    scenes = [scene for state, label in zip(states, labels, strict=True) if (scene := problem.scene(state, label))]
    drawn = len(scenes) == len(states) <= _MOST_SCENES
    figure = Figure(Towers(scenes), say("The blocks after each action."), described(scenes)) if drawn else None
    steps = [
        Step([_told(task, i, action, state)], frame=Towers(scenes[i - 1 : i + 1]) if drawn else None)
        for i, (action, state) in enumerate(taken, 1)
    ]
    return [Steps(figure, steps, [table], frame_caption=say("The blocks before and after this action.")), *fixed]


def _told(task: Task, number: int, action: Action, state: State) -> Block:
    told = say(
        "Its needs hold: {needs}. It deletes {deletes} and adds {adds}, which leaves {state}.",
        needs=listed(action.needs),
        deletes=listed(action.deletes),
        adds=listed(action.adds),
        state=changing(task, state),
    )
    return Paragraph(sentences(Strong(f"{number}. {action.name}."), told))


def unreachable(literals: Sequence[str]) -> list[Block]:
    why = para(
        "The goal needs {literal}. That does not hold at the start, and no action that makes it true can ever be "
        "taken, even if whatever has once held is taken to hold for good.",
        literal=shown(literals[0]),
    )
    return [why, _no_plan()]


def _no_plan() -> Block:
    return result("There is {nothing}.", nothing=Strong(words("no plan")))


def write_up(problem: Planning, search: PlanSearch, actions: int) -> list[Block]:
    """`actions` is how many the task has, helpful or not."""
    plan = search.plan
    if plan == []:
        return [result("The goal holds at the start, so the shortest plan has {length} actions.", length=0)]
    sizes = [f"{len(layer):,}" for layer in search.layers]
    told = [
        say("Breadth-first search takes the states in order of the fewest actions that reach them."),
        say("It leaves out the actions that cannot help towards the goal.")
        if len(search.space.actions) < actions
        else "",
        say("States that differ only in atoms which nothing needs count as one.") if search.space.merges else "",
        say("For 0 actions, 1 action and so on, the number of new states is {sizes}.", sizes=series(sizes)),
    ]
    if plan is None:
        return [Paragraph(sentences(*told, say("There are no more, and in none does the goal hold."))), _no_plan()]
    count = counted(len(plan), "action")
    told.append(say("The goal first holds after {count}, so no plan is shorter.", count=count))
    others = any(len(step) > 1 for step in search.every_plan()[0])
    return [
        Paragraph(sentences(*told)),
        lead("This is one of several shortest plans.") if others else lead("This is the only shortest plan."),
        *run(problem, plan, progress(problem.task.state, plan)),
        result("A shortest plan has {count}: {plan}.", count=count, plan=listed(action.name for action in plan)),
    ]


def lacking(literals: Sequence[str]) -> Text:
    """The end of a sentence that says what is not so."""
    template = "{literals} does not hold" if len(literals) == 1 else "{literals} do not hold"
    return say(template, literals=series(map(shown, literals)))


def diagnosis(task: Task, names: Sequence[str] | None, shortest: int | None) -> Text:
    """Why these actions are no shortest plan."""
    if not names:
        return ""
    state = task.state
    for number, name in enumerate(names, 1):
        try:
            action = read_action(task, name)
        except ValueError:
            return say(
                "Your action {number}, {action}, is not an action of this problem.", number=number, action=quoted(name)
            )
        if unmet := action.unmet(state):
            template = "Your action {number}, {action}, cannot be taken: {reason}."
            return say(template, number=number, action=action.name, reason=lacking(unmet))
        state = action.result(state)
    if unmet := [literal for literal in task.goal if not holds(literal, state)]:
        return say(
            "Each of your actions can be taken, but they do not reach the goal: {reason}.", reason=lacking(unmet)
        )
    if shortest is None or len(names) == shortest:
        return ""
    template = "Your plan reaches the goal, but it has {count}, and a shortest plan has {length}."
    return say(template, count=counted(len(names), "action"), length=shortest)
