"""A search's trace: a step at a time for a screen, and as one table for paper."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from renderers import document
from renderers.document import Block, Heading, Paragraph, Span, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from runner.exercise.prose import joined, say, sentences
from runner.exercise.shortening import MOST_ITEMS, listing, shortened
from runner.topics.search.algorithms import duplicates
from runner.topics.search.algorithms.frontiers import Downhill
from runner.topics.search.algorithms.nodes import Node, State
from runner.topics.search.algorithms.traces import Child, Step
from runner.topics.search.working.growth import GrowingTree
from runner.topics.search.working.methods import Conventions
from runner.topics.search.working.notation import Notation


def closed_lists(steps: Sequence[Step]) -> Iterator[list[State]]:
    """CLOSED after each step. It starts empty in each round, and a state that is reopened leaves it."""
    for _, in_round in groupby(steps, key=lambda step: id(step.round)):
        closed: dict[State, None] = {}
        for step in in_round:
            closed[step.taken.state] = None
            for child in step.children:
                if child.fate is duplicates.REOPENED:
                    closed.pop(child.node.state, None)
            yield list(closed)


@frozen
class StepsWriteUp:
    notation: Notation
    rules: Conventions
    goal: Node | None

    def blocks(self, steps: Sequence[Step]) -> list[Block]:
        blocks: list[Block] = []
        first = 1
        for number, (_, group) in enumerate(groupby(steps, key=lambda step: id(step.round)), 1):
            in_round = list(group)
            if self.rules.method.deepens:
                blocks.append(self._heading(number, in_round[0]))
            blocks.append(self._round(in_round, first))
            first += len(in_round)
        return blocks

    def _heading(self, number: int, step: Step) -> Heading:
        title = "Round {round}: the depth limit is {bound}"
        if self.rules.method.bounded == "f":
            title = "Round {round}: the bound on f is {bound}"
        return Heading(say(title, round=number, bound=self.notation.number(step.round.bound or 0)), 2)

    def _round(self, steps: list[Step], first: int) -> Steps:
        letters = "ghf" if self.rules.method.key == "f" else "gh" if self.rules.shows_h else "g"
        tested = [child.node for child in steps[-1].children] if self.rules.tests_children else [steps[-1].taken]
        growth = GrowingTree(self.notation, letters, steps, first, self.goal if self.goal in tested else None)
        on_screen = []
        rows: list[list[Text | Span]] = []
        for number, (step, closed) in enumerate(zip(steps, closed_lists(steps), strict=True), first):
            lists = self._lists(step, closed)
            reveals = [key for child in step.children if (key := growth.key(child.node))]
            on_screen.append(document.Step(self._screen(number, step, lists), growth.key(step.taken), reveals))
            rows += self._printed(number, step, lists)
        head = [words("Step"), words("Taken"), *self._head()]
        table = Table(head, rows, align="rl" + self._alignment())
        return Steps(growth.figure() if len(growth.drawn) > 1 else None, on_screen, [table])

    def _screen(self, number: int, step: Step, lists: list[Text]) -> list[Block]:
        title = Strong(say("Step {step}.", step=number))
        taking = say("Take {taken}.", taken=self.entry(step.taken))
        blocks: list[Block] = [Paragraph(sentences(title, taking, self._remark(step)), lead=True)]
        if step.children:
            blocks.append(Table(self._head(), self._children(step), align=self._alignment()))
        return [*blocks, *map(Paragraph, lists)]

    def _printed(self, number: int, step: Step, lists: list[Text]) -> list[list[Text | Span]]:
        width = len(self._head())
        children: Sequence[Sequence[Text | Span]] = self._children(step) or [[Span(self._remark(step), width)]]
        rows: list[list[Text | Span]] = [["", "", *child] for child in children]
        rows[0][:2] = Strong(str(number)), Strong(self.notation.state(step.taken.state))
        return [*rows, ["", Span(joined(lists, "\u2003 "), width + 1)]] if lists else rows

    def _remark(self, step: Step) -> Text:
        if step.taken is self.goal:
            return say("It is a goal, so the search stops.")
        return "" if step.children else say("It has no children.")

    def _lists(self, step: Step, closed: list[State]) -> list[Text]:
        if self.rules.method.frontier is Downhill:
            return []
        lists: list[Text] = []
        if step.discarded:
            template = "The level is done, and the beam has no room for {discarded}."
            lists.append(say(template, discarded=self.entries(step.discarded)))
        waiting = self.entries(step.open) or words("empty")
        lists.append(say("{title} {open}", title=Strong(words("OPEN:")), open=waiting))
        if self.rules.has_closed:
            newest = self.notation.states(closed[-MOST_ITEMS:]) or words("empty")
            if len(closed) > MOST_ITEMS:
                newest = say("{count} earlier, {states}", count=len(closed) - MOST_ITEMS, states=newest)
            lists.append(say("{title} {closed}", title=Strong(words("CLOSED:")), closed=newest))
        if step.passed_over:
            title = Strong(words("Then passed over:"))
            lists.append(say("{title} {passed_over}", title=title, passed_over=self.entries(step.passed_over)))
        return lists

    def entries(self, nodes: Sequence[Node], lettered: bool = True) -> Text:
        return listing(nodes, lambda node: self.entry(node, lettered))

    def entry(self, node: Node, lettered: bool = True) -> Text:
        """A state, with the numbers that decide its place on OPEN."""
        numerals = self.notation.numerals
        letters = dict.fromkeys(self.rules.method.key + "h" * ("low_h" in self.rules.ties))
        values = [(letter, getattr(node, letter)) for letter in letters]
        told = [f"{letter}\xa0{numerals.relation(value)}\xa0{numerals.text(value)}" for letter, value in values]
        if not lettered:
            told = [numerals.text(value) for _, value in values[:1]]
        return [self.notation.state(node.state), f"\xa0({', '.join(told)})" if told else ""]

    def _head(self) -> list[Text]:
        action: list[Text] = [] if self.notation.problem.tabulated else [words("Action")]
        guide = [maths("f = g + h")] if self.rules.method.key == "f" else [maths("h")] if self.rules.shows_h else []
        return [*action, words("Child"), maths("g"), *guide, words("Outcome")]

    def _alignment(self) -> str:
        return "l" * (2 - self.notation.problem.tabulated) + "r" * (1 + self.rules.shows_h) + "l"

    def _children(self, step: Step) -> Sequence[Sequence[Text]]:
        notation = self.notation
        rows = []
        for child in step.children:
            node = child.node
            row: list[Text] = [] if notation.problem.tabulated else [node.action]
            row += [notation.state(node.state), notation.sum(step.taken.g, node.step_cost)]
            if self.rules.shows_h:
                row.append(notation.sum(node.g, node.h) if self.rules.method.key == "f" else notation.number(node.h))
            rows.append([*row, self._outcome(step, child)])
        return shortened(rows)

    def _outcome(self, step: Step, child: Child) -> Text:
        if child.node is self.goal and self.rules.tests_children:
            return say("a goal, so the search stops")
        if child.fate is duplicates.CUT_OFF:
            return self._cut_off(step, child.node)
        if child.fate is duplicates.ON_PATH:
            return say("dropped: on its own path")
        if child.rival:
            old = self.notation.named("g", child.rival.g)
            return say(self._against(child), closed_with=old, replaced=old, rival=old)
        ends_here = self.rules.tests_children and step.children[-1].node is self.goal
        if self.rules.method.frontier is not Downhill or ends_here:
            return say("added")
        if child.node in step.open:
            return say("the lowest h: move here")
        if child.node.h < step.taken.h:
            return say("lower, but another child is chosen")
        return say("not below {own}", own=self.notation.named("h", step.taken.h))

    def _cut_off(self, step: Step, node: Node) -> Text:
        bound = step.round.bound or 0
        if self.rules.method.bounded == "f":
            return say("cut off: {test}", test=self.notation.at_most(node.f, bound))
        return say("cut off: depth {test}", test=self.notation.at_most(node.depth, bound))

    def _against(self, child: Child) -> str:
        """The template for what becomes of a child whose state is on OPEN or on CLOSED."""
        by_cost = self.rules.replaces == "if cheaper"
        on_closed = "dropped: on CLOSED with {rival}" if self.rules.duplicates == "reopen" else "dropped: on CLOSED"
        return {
            duplicates.REOPENED: "reopened: leaves CLOSED, where it had {closed_with}",
            duplicates.CHEAPER: "added: cheaper than on CLOSED, where it has {closed_with}",
            duplicates.BESIDE: "added: the older entry stays too",
            duplicates.REPLACES: "replaces the entry with {replaced}" if by_cost else "replaces the older entry",
            duplicates.ON_OPEN: "dropped: on OPEN with {rival}" if by_cost else "dropped: on OPEN",
        }.get(child.fate, on_closed)
