"""A search's trace, written up step by step beside the tree that it grows."""

from itertools import groupby

from renderers import document
from renderers.document import Block, Figure, Heading, Steps, Strong, Table, Text
from renderers.maths import Math
from renderers.pictures import Tree, TreeNode
from runner.exercise.prose import cost, costs, counted, joined, lead, para, say, shortened
from runner.topics.search.algorithms.search import Child, Conventions, Node, Outcome, Step
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths

MOST_ENTRIES = 40

_ORDERED_BY = {"ucs": "g", "greedy": "h", "astar": "f", "idastar": "f"}
_DRAWN_WITH = {"greedy": "gh", "astar": "ghf", "idastar": "ghf"}
_IN_FIGURE = ("added", "replaced", "reopened", "goal")


def write_up(problem: Searchable, rules: Conventions, outcome: Outcome) -> list[Block]:
    blocks: list[Block] = []
    numbered = list(enumerate(outcome.trace, 1))
    for index, group in groupby(numbered, key=lambda pair: pair[1].round):
        writer = _Round(problem, rules, outcome, list(group))
        if rules.algorithm in ("ids", "idastar"):
            bound = "depth limit" if rules.algorithm == "ids" else "bound on f"
            blocks.append(Heading(f"Round {index + 1}: the {bound} is {cost(outcome.bounds[index])}", 2))
        blocks += writer.blocks()
        if index < outcome.trace[-1].round:
            why = "the lowest f that was cut off" if rules.algorithm == "idastar" else "one level deeper"
            bound = cost(outcome.bounds[index + 1])
            blocks.append(para("No goal was found, so the search starts again with the bound {}, {}.", bound, why))
    return blocks


class _Round:
    def __init__(
        self, problem: Searchable, rules: Conventions, outcome: Outcome, steps: list[tuple[int, Step]]
    ) -> None:
        self.problem, self.rules, self.outcome, self.steps = problem, rules, outcome, steps
        self.key = _ORDERED_BY.get(rules.algorithm, "")
        self.drawn: dict[Node, TreeNode] = {}

    def blocks(self) -> list[Block]:
        figure, closed, steps = self._figure(), [], []
        for number, step in self.steps:
            closed.append(step.taken)
            reveals = [self.drawn[child.node].key for child in step.children if child.node in self.drawn]
            at = self.drawn[step.taken].key if step.taken in self.drawn else ""
            steps.append(document.Step(self._step(number, step, closed), at, reveals))
        start = self._entry(self.steps[0][1].taken)
        return [para("At first OPEN holds only the start, {}, and CLOSED is empty.", start), Steps(figure, steps)]

    def _step(self, number: int, step: Step, closed: list[Node]) -> list[Block]:
        remark = "" if step.children else " It has no children."
        if step.taken is self.outcome.goal:
            remark = " It is a goal, so the search stops."
        blocks: list[Block] = [lead("{} Take {}.{}", Strong(f"Step {number}."), self._entry(step.taken), remark)]
        if step.children:
            blocks.append(self._children(step))
        waiting = [self._entry(node) for node in step.open[:MOST_ENTRIES]]
        if len(step.open) > MOST_ENTRIES:
            waiting.append(f"and {len(step.open) - MOST_ENTRIES:,} more")
        taken: list[Text] = [paths.state(self.problem, node) for node in closed[-MOST_ENTRIES:]]
        if len(closed) > MOST_ENTRIES:
            taken.insert(0, f"{len(closed) - MOST_ENTRIES:,} earlier")
        blocks.append(lead("{} {}", Strong("OPEN:"), joined(waiting) or "empty"))
        return [*blocks, para("{} {}", Strong("CLOSED:"), joined(taken))]

    def _entry(self, node: Node) -> Text:
        value = f"\xa0({self.key}\xa0=\xa0{cost(getattr(node, self.key))})" if self.key else ""
        return [paths.state(self.problem, node), value]

    def _children(self, step: Step) -> Table:
        columns = _DRAWN_WITH.get(self.rules.algorithm, "g").replace("hf", "f")
        head: list[Text] = ["Action", "Child", *(costs("f = g + h" if c == "f" else c) for c in columns), "Outcome"]
        rows: list[list[Text]] = [
            [
                child.node.action,
                paths.state(self.problem, child.node),
                *(self._arithmetic(step.taken, child.node, letter) for letter in columns),
                self._fate(child),
            ]
            for child in step.children
        ]
        skip = int(all(paths.names_itself(self.problem, child.node) for child in step.children))
        rows = [row[skip:] for row in rows]
        return Table(head[skip:], shortened(rows, MOST_ENTRIES), align=f"ll{'r' * len(columns)}l"[skip:])

    @staticmethod
    def _arithmetic(parent: Node, node: Node, letter: str) -> Math:
        if letter == "g":
            return costs("{} + {} = {}", parent.g, node.step_cost, node.g)
        return costs("{} + {} = {}", node.g, node.h, node.f) if letter == "f" else costs("{}", node.h)

    def _fate(self, child: Child) -> Text:
        node, rules = child.node, self.rules
        old = costs("g = {}", child.rival.g) if child.rival else ""
        by_cost = rules.algorithm not in ("bfs", "dfs")
        match child.fate:
            case "replaced":
                return say("replaces the entry with {}", old) if by_cost else "replaces the older entry"
            case "reopened":
                return say("reopened: it was closed with {}", old)
            case "on open":
                return say("dropped: on OPEN with {}", old) if by_cost else "dropped: on OPEN"
            case "on closed":
                return say("dropped: on CLOSED with {}", old) if rules.duplicates == "reopen" else "dropped: on CLOSED"
            case "on path":
                return "dropped: on its own path"
            case "cut off":
                bound = self.outcome.bounds[self.steps[0][1].round]
                past = costs("{} > {}", node.f, bound) if self.key else costs("{} > {}", node.depth, bound)
                return say("cut off: {}{}", "" if self.key else "depth ", past)
            case "goal":
                return "a goal, so the search stops"
        return "added"

    def _figure(self) -> Figure:
        root, whole = self.steps[0][1].taken, True
        self._draw(root)
        for number, step in self.steps:
            if step.taken in self.drawn:
                self.drawn[step.taken].badge = str(number)
            for child in step.children:
                if child.fate not in _IN_FIGURE:
                    continue
                if child.fate == "replaced" and child.rival in self.drawn:
                    self.drawn[child.rival].faded = True
                if whole := len(self.drawn) < paths.MOST_DRAWN:
                    self.drawn[step.taken].children.append(self._draw(child.node))
        legend = [(TreeNode([""], badge="1"), "taken at that step"), (TreeNode([""]), "not taken")]
        if self.outcome.goal in self.drawn:
            legend += [paths.GOAL_LEGEND, (TreeNode([""], stressed=True), "on the path found")]
            for node in self.outcome.goal.path():
                self.drawn[node].stressed = True
        elif any(node.symbol == "goal" for node in self.drawn.values()):
            legend.append(paths.GOAL_LEGEND)
        if any(node.faded for node in self.drawn.values()):
            legend.append((TreeNode([""], faded=True), "replaced on OPEN"))
        which = "The nodes" if whole else f"The first {paths.MOST_DRAWN} nodes"
        caption = f"{which} that the search has kept by step {self.steps[-1][0]}."
        alt = f"A search tree of {counted(len(self.drawn), 'node')}; the steps that follow list them."
        return Figure(Tree(self.drawn[root], legend), caption, alt)

    def _draw(self, node: Node) -> TreeNode:
        drawn = self.drawn[node] = paths.drawn(self.problem, node, _DRAWN_WITH.get(self.rules.algorithm, "g"))
        drawn.key = str(len(self.drawn))
        return drawn
