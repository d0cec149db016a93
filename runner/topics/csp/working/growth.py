"""The tree that backtracking grows, with how each node looks at each step."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Figure, Text
from renderers.document.phrases import words
from renderers.pictures import Board, Tree, TreeNode
from runner.exercise.prose import counted, line, say, sentences
from runner.topics.csp.algorithms.backtracking import Attempt, Backtracking
from runner.topics.csp.algorithms.network import Assignment, Domain
from runner.topics.csp.algorithms.propagation import Removal
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.boards import Lanes

_LARGEST_BOARD = 6
_MOST_BOARDS = 14


def tree_of(problem: Csp, given: Assignment, search: Backtracking, attempts: Sequence[Attempt]) -> Figure:
    board = problem.board
    small = len(problem.network.domains) <= _LARGEST_BOARD and len(attempts) <= _MOST_BOARDS
    lanes = board if isinstance(board, Lanes) and small and len(board.values) <= _LARGEST_BOARD else None

    def picture(assignment: Assignment, domains: Sequence[Domain]) -> Board | None:
        return lanes.picture(assignment, domains, headed=False) if lanes else None

    root = TreeNode([words("start")], picture=picture(given, search.opening.domains))
    nodes: dict[Attempt | None, TreeNode] = {None: root}
    for moment, attempt in enumerate(attempts):
        look = TreeNode(
            [problem.notation.label(attempt.variable, attempt.value), *_cause(problem, attempt)],
            badge=str(attempt.number),
            dashed=bool(attempt.failure),
            picture=picture(attempt.assignment, attempt.domains),
        )
        nodes[attempt] = replace(look, key=str(attempt.number), stages=[(moment, look)], children=[])
        nodes[attempt.parent].children.append(nodes[attempt])
    whole = len(attempts) == search.assignments
    solved = whole and search.solution is not None
    step = attempts[-1] if solved else None
    while step:
        node = nodes[step]
        node.stressed = True
        node.stages = [*node.stages, (len(attempts) - 1, replace(node.stages[0][1], stressed=True))]
        step = step.parent
    keys = [
        (True, TreeNode([""], badge="1"), "tried at that step"),
        (any(attempt.failure for attempt in attempts), TreeNode([""], dashed=True), "dead end"),
        (solved, TreeNode([""], stressed=True), "part of the solution"),
    ]
    legend = [(sample, words(meaning)) for used, sample, meaning in keys if used]
    caption = sentences(
        say("The search tree." if whole else "The search tree after {steps}.", steps=counted(len(attempts), "step")),
        _mark(attempts, search.strategy.inference),
        say("A shaded square is a value removed.") if lanes and search.strategy.inference != "none" else "",
    )
    alt = line("A tree of {count}; the steps that follow list them.", count=counted(len(attempts), "assignment"))
    return Figure(Tree(root, legend, low=True), caption, alt)


def _mark(attempts: Sequence[Attempt], inference: str) -> Text:
    if not any(attempt.failure for attempt in attempts):
        return ""
    if inference == "none":
        return say("A dead end names, after ×, what it clashes with.")
    return say("A dead end names the domain that is emptied.")


def _cause(problem: Csp, attempt: Attempt) -> list[str]:
    names = problem.notation.names
    if isinstance(attempt.failure, Removal):
        return [f"{names[attempt.failure.variable]}: ∅"]
    if not attempt.failure:
        return []
    others = [names[variable] for variable in attempt.failure.variables if variable != attempt.variable]
    return ["× " + ", ".join(others if len(others) <= 3 else [*others[:2], "…"])]
