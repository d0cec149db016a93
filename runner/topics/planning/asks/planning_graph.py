"""The planning graph, with its mutexes."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import instruct, para, say
from runner.exercise.question import Question, old_to_new
from runner.reading.model import Between, OneOf
from runner.topics.planning.algorithms import graph
from runner.topics.planning.algorithms.graph import Level, Mutex, Pair, graph_literals, is_persistence
from runner.topics.planning.algorithms.strips import holds
from runner.topics.planning.forms.graph_levels import KEY_LEVEL, GraphBlanks
from runner.topics.planning.problem import Planning, listed
from runner.topics.planning.working.graph_levels import GraphWorking

_USUAL_LEVELS = 2


class PlanningGraph(Question[Planning]):
    """The planning graph. Level 0 has the literals of the start, and each later one has actions and then literals.

    Answer: `level`, the first at which the goals hold with no mutex, or null; `levels`, from 0, each with `actions`,
    `action_mutexes`, `literals` and `literal_mutexes`. A mutex has its `pair` and `reason`, and `keep P` is a
    persistence action. The sheet asks for top-level keys of the same four names: each has a list for each level
    from 1, without persistence actions and reasons.
    """

    subject = "Planning graph (Graphplan)"

    levels: Annotated[int, Between(1, 50)] | None = Field(
        None,
        description="How many levels to list after level 0. By default a sheet asks for 2, and the answer goes on "
        "until `level` is settled.",
    )
    negations: Annotated[str, OneOf("all", "needed")] = Field(
        "all", description="The negated atoms in the graph: all, or only those that an action or the goal needs."
    )

    advice = "give fewer objects or levels"
    headlines = ("level",)
    computed_by = (graph.next_level, graph.planning_graph)
    differences = old_to_new(level="the first level with the goals and no mutex")

    @property
    def _asked(self) -> int:
        return self.levels or _USUAL_LEVELS

    def wording(self, problem: Planning) -> Text:
        template = "{task} At which level do the goals first hold with no mutex between them?"
        return say(template, task=self.specifics(problem))

    def specifics(self, problem: Planning) -> list[Text]:
        if self.levels:
            return [say("Build the planning graph up to level {level}.", level=self.levels)]
        return [say("Build the planning graph as far as you need to, and give levels 1 and 2.")]

    def givens(self, problem: Planning) -> list[Block]:
        if problem.few_actions is None:
            return []
        literals = graph_literals(problem.task, problem.few_actions, self.negations == "all")
        first = listed(literal for literal in literals if holds(literal, problem.task.state))
        return [para("Level 0 has these literals: {literals}.", literals=first)]

    def conventions(self, problem: Planning) -> list[Text]:
        return [
            say(
                "Each level from 1 has the actions that the level before allows, and then the literals that they give."
            ),
            say("An action makes the negation of each atom that it deletes true.")
            if self.negations == "all"
            else say("A negation is in the graph only if an action or the goal needs it."),
            say("Persistence actions count in finding literals and mutexes, but are not listed."),
            say("An atom and its negation count as a mutex too."),
            instruct("Write each mutex as a pair, such as {pair}.", pair="(P, Q)"),
            say("The level of the goals may lie further on."),
            instruct("Write “none” if there is no such level, and for an empty list."),
        ]

    def form(self, problem: Planning) -> Form:
        actions = problem.few_actions or []
        blanks = GraphBlanks(problem.task, actions, graph_literals(problem.task, actions, self.negations == "all"))
        cells = [cell for level in range(1, self._asked + 1) for cell in blanks.cells(level)]
        level = Cell(("level",), CellType.NUMBER, say("Level of the goals"), rule=blanks.goal_level(self._asked))
        marks = {"actions": 1, "action_mutexes": 1, "literals": 1, "literal_mutexes": 2, "level": 1}
        return Form([*cells, level], marks)

    def answer(self, problem: Planning, context: Context) -> Answer:
        task = problem.task
        actions = problem.actions(context.budget)
        literals = graph_literals(task, actions, self.negations == "all")
        levels: list[Level] = []
        found = None
        for level in graph.planning_graph(task, actions, literals, context.budget):
            if found is None and level.allows(task.goal):
                found = len(levels)
            levels.append(level)
            if len(levels) > self._asked and (found is not None or level.repeats(levels[-2])):
                break
        asked = levels[1 : self._asked + 1]
        data = {
            "level": found,
            "levels": [_stored(level) for level in (levels[: self.levels + 1] if self.levels else levels)],
            "actions": [sorted(a.name for a in level.actions if not is_persistence(a.name)) for level in asked],
            "action_mutexes": [
                [list(two) for two in sorted(level.action_mutexes) if not any(map(is_persistence, two))]
                for level in asked
            ],
            "literals": [sorted(level.literals) for level in asked],
            "literal_mutexes": [[*map(list, sorted(level.literal_mutexes))] for level in asked],
        }
        return Answer(data, GraphWorking(task, actions, levels, found).blocks, entries=lambda: {KEY_LEVEL: found})


def _stored(level: Level) -> dict[str, Any]:
    def mutexes(found: Mapping[Pair, Mutex]) -> list[dict[str, Any]]:
        return [{"pair": list(two), "reason": str(found[two].reason)} for two in sorted(found)]

    return {
        "actions": sorted(action.name for action in level.actions),
        "action_mutexes": mutexes(level.action_mutexes),
        "literals": sorted(level.literals),
        "literal_mutexes": mutexes(level.literal_mutexes),
    }
