"""Backward chaining as an AND-OR tree."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Block, Figure, Step, Steps, Table, Text, plain
from renderers.pictures import Tree, TreeNode
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_ROWS, MOST_TERMS, first_few, shortened
from runner.logic import notation
from runner.topics.logic.algorithms.backward import Attempt, Goal
from runner.topics.logic.algorithms.rules import answers_to

_MOST_PASSES = 3
_MOST_ANSWERS = 3
_LINES_FOR_A_LEVEL = 4


def working(trees: Sequence[Goal], context: Context) -> list[Block]:
    method = para(
        "A goal holds if any one sentence below it proves it (OR), and a rule proves it if all the rule's "
        "premises hold (AND). Any bindings from one premise carry over to the next."
    )
    blocks: list[Block] = [] if context.shown_earlier("goal trees") else [method]
    goals = (goal for root in (trees[0], trees[-1]) for goal, _ in root.walk())
    if any(attempt.renamed for goal in goals for attempt in goal.attempts):
        blocks.append(para("Where a goal and a rule use the same variable, the rule's is given a number."))
    if len(trees) > 1:
        template = (
            "A goal that comes up again takes the answers found for it so far. Some come too late for that, so the "
            "search is repeated with them, which takes {passes} in all."
        )
        blocks.append(para(template, passes=counted(len(trees), "pass", "passes")))
    numbered = list(enumerate(trees, 1))
    if len(trees) > _MOST_PASSES:
        numbered = [numbered[0], numbered[-1]]
        blocks.append(para("Only the first pass and the last are shown."))
    for number, root in numbered:
        drawing = _Drawing(root)
        caption = say("The goal tree of pass {number}.", number=number) if len(trees) > 1 else say("The goal tree.")
        cut = say("It is cut short where it shows three dots.") if drawing.cut else ""
        figure = drawing.figure(sentences(caption, say("The goals are numbered in the order taken up."), cut))
        head = [say("Goal"), "", say("Matches"), say("Outcome")]
        blocks.append(Steps(figure, drawing.steps, [Table(head, drawing.rows, align="r")]))
    return blocks


def sketch(root: Goal, lines: int) -> list[Block]:
    """The tree itself if it is low enough for the writing space, and otherwise its goals."""
    drawing = _Drawing(root)
    levels = 1 + max(depth for _, depth in root.walk())
    if not drawing.cut and len(drawing.rows) <= lines and _LINES_FOR_A_LEVEL * levels <= lines + 4:
        return [drawing.figure(say("The goal tree."))]
    return [Table([], shortened(drawing.rows, max(lines, 8)), align="r", style="bare")]


def _values(goal: Goal) -> list[Text]:
    answers = answers_to(goal.atom, goal.answers)
    shown: list[Text] = [notation.substitution(answer) for answer in answers[:_MOST_ANSWERS]]
    more = len(answers) - len(shown)
    return [*shown, say("{count} more", count=f"{more:,}")] if more else shown


def _outcome(goal: Goal) -> Text:
    if not goal.answers:
        return say("fails")
    return say("holds") if goal.atom.ground else say("holds for {values}", values=series(_values(goal)))


def _matched(attempt: Attempt) -> Text:
    if not attempt.unifier:
        return attempt.rule.label
    return [attempt.rule.label, " ", notation.substitution(attempt.unifier)]


def _matches(goal: Goal) -> Text:
    if goal.status == "loop":
        return say("a goal above it (a loop)")
    if goal.status == "repeat":
        return say("a goal worked on before")
    return joined(first_few(goal.attempts, _matched)) or say("no sentence")


class _Drawing:
    """The first goals of a tree, with a step and a table's row for each."""

    def __init__(self, root: Goal) -> None:
        self.steps: list[Step] = []
        self.rows: list[list[Text]] = []
        self.cut = False
        self._root = self._goal(root)

    def _goal(self, goal: Goal) -> TreeNode:
        taken_up = len(self.steps)
        key = str(taken_up + 1)
        atom = notation.abridged(notation.term(goal.atom))
        told = para("Goal {number} is {goal}. It matches {matches}.", number=key, goal=atom, matches=_matches(goal))
        self.steps.append(Step([told], key))
        self.rows.append([f"{key}.", atom, _matches(goal), _outcome(goal)])
        node = TreeNode([plain(atom)], badge=key, key=key, dashed=goal.status != "worked")
        attempts = enumerate(goal.attempts[:MOST_TERMS])
        node.children = [self._attempt(attempt, f"{key}.{i}", taken_up) for i, attempt in attempts]
        values = [] if goal.atom.ground else [*map(plain, _values(goal))]
        template = "So goal {number} {outcome}." if not self.cut else "In the end goal {number} {outcome}."
        ending = para(template, number=key, outcome=_outcome(goal))
        self.steps[-1] = replace(self.steps[-1], blocks=[*self.steps[-1].blocks, ending])
        return self._settled(node, taken_up, len(goal.attempts), bool(goal.answers), values)

    def _attempt(self, attempt: Attempt, key: str, matched: int) -> TreeNode:
        node = TreeNode([], "chance" if attempt.rule.premises else "terminal", attempt.rule.label, key=key)
        for premise in attempt.premises:
            if len(self.steps) < MOST_ROWS:
                node.children.append(self._goal(premise))
        return self._settled(node, matched, len(attempt.premises), attempt.succeeded, [])

    def _settled(self, node: TreeNode, since: int, children: int, holds: bool, values: list[str]) -> TreeNode:
        """The node with its outcome. From the step `since` it is drawn plain, until the latest step settles it."""
        now = len(self.steps) - 1
        if len(node.children) < children:
            node.children.append(TreeNode(["…"], key=f"{node.key}…", stages=[(now, TreeNode(["…"]))]))
            self.cut = True
        settled = replace(node, lines=[*node.lines, *values], stressed=holds, faded=not holds)
        unsettled = replace(node, lines=[*node.lines, *[""] * len(values)])
        return replace(settled, stages=[(since, unsettled), (now, settled)])

    def figure(self, caption: Text) -> Figure:
        nodes = list(self._root.walk())
        keys = [
            (TreeNode([], stressed=True), line("goal that holds"), any(n.stressed for n in nodes)),
            (TreeNode([], faded=True), line("goal that fails"), any(n.faded and n.symbol == "box" for n in nodes)),
            (TreeNode([], dashed=True), line("goal met before"), any(n.dashed for n in nodes)),
            (TreeNode([], "chance"), line("rule (AND)"), any(n.symbol == "chance" for n in nodes)),
            (TreeNode([], "terminal"), line("fact"), any(n.symbol == "terminal" for n in nodes)),
        ]
        legend = [(sample, meaning) for sample, meaning, used in keys if used]
        return Figure(Tree(self._root, legend), caption, line("The goals of backward chaining, as an AND-OR tree."))
