"""The whole write-up of a search: its steps, its rounds, and what it comes to."""

from itertools import pairwise

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, para, say, sentences
from runner.exercise.shortening import MOST_ITEMS, MOST_NEEDED, and_more, shortened
from runner.topics.search.algorithms.frontiers import Downhill
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.algorithms.traces import Trace
from runner.topics.search.working import optimality, paths
from runner.topics.search.working.methods import Conventions
from runner.topics.search.working.notation import Notation
from runner.topics.search.working.steps import StepsWriteUp


@frozen
class SearchWriteUp:
    notation: Notation
    rules: Conventions
    trace: Trace
    goal: Node | None

    def write_up(self, steps: int, context: Context) -> list[Block]:
        if self.goal and not self.goal.parent:
            return [Result([Paragraph(paths.already_there())])]
        told = self.trace.steps[: min(steps, MOST_NEEDED)]
        blocks = StepsWriteUp(self.notation, self.rules, self.goal).blocks(told)
        if told and (rest := self.trace.expansions - len(told)):
            blocks.append(para("The search goes on in the same way for {rest}.", rest=counted(rest, "more step")))
        if len(self.trace.rounds) > 1:
            blocks.append(self._rounds())
        if not self.goal:
            return [*blocks, *self.notation.problem.impossibility(), Result([self._failure(), self._order()])]
        in_the_tree = self.notation.problem.tabulated and len(told) == self.trace.expansions
        found = para(
            "After taking {taken} from OPEN, {search} finds the path {path}, with cost {cost}.",
            **self._effort(),
            **paths.path_facts(self.notation, self.goal),
        )
        verdict = Paragraph(optimality.verdict(self.notation, self.rules, self.goal, context.budget.afresh()))
        blocks += paths.path_working(self.notation, self.goal, context, drawn=not in_the_tree)
        return [*blocks, Result([found, self._order(), verdict])]

    def _effort(self) -> dict[str, Text]:
        return {"taken": counted(self.trace.expansions, "node"), "search": words(self.rules.method.name)}

    def _rounds(self) -> Table:
        rounds = self.trace.rounds
        by_f = self.rules.method.bounded == "f"
        starts = [*(each.taken_before for each in rounds), self.trace.expansions]
        rows: list[list[Text]] = []
        for number, (each, (start, end)) in enumerate(zip(rounds, pairwise(starts), strict=True), 1):
            ending: Text = say("nothing is cut off")
            if self.goal and number == len(rounds):
                ending = say("a goal is found")
            elif each.least_cut is not None and by_f:
                ending = say("the lowest cut off is {cut}", cut=self.notation.named("f", each.least_cut))
            elif each.least_cut is not None:
                ending = say("nodes are cut off")
            rows.append([str(number), self.notation.number(each.bound or 0), f"{end - start:,}", ending])
        head = [words("Round"), words("Bound" if by_f else "Depth limit"), words("Nodes taken"), words("How it ends")]
        return Table(head, shortened(rows), say("The rounds."), "rrrl")

    def _order(self) -> Paragraph:
        """The order of expansion, and whether its length includes the goal."""
        count = self.trace.expansions
        told: list[Text] = [say("The order of expansion is {order}.", order=self._expanded())]
        if self.goal and self.rules.tests_children:
            told.append(say("The goal is not among these {without_goal}.", without_goal=count))
        elif self.goal:
            template = "That count includes the goal; without it, it is {without_goal}."
            told.insert(0, say(template, without_goal=f"{count - 1:,}"))
        return Paragraph(sentences(*told))

    def _expanded(self) -> Text:
        """A semicolon ends each round. A long list is cut, unless that would save little."""
        count = self.trace.expansions
        most = MOST_ITEMS if self.notation.problem.named else 12
        shown = self.trace.expanded[: count if count <= most * 3 // 2 else most]
        starts = [each.taken_before for each in self.trace.rounds if each.taken_before < len(shown)]
        rounds = [joined(map(self.notation.state, shown[start:end])) for start, end in pairwise([*starts, len(shown)])]
        return joined([joined(rounds, "; "), *and_more(count - len(shown))])

    def _failure(self) -> Paragraph:
        opening = say(
            "After taking {taken} from OPEN, {search} finds {nothing}.",
            **self._effort(),
            nothing=Strong(words("no path")),
        )
        return Paragraph(sentences(opening, self._why_it_stops()))

    def _why_it_stops(self) -> Text:
        last = self.trace.last
        if self.rules.method.frontier is Downhill and last:
            return say(
                "It is stuck at {stuck}, which has no child with {lower}. That does not show that there is no path.",
                stuck=self.notation.state(last.state),
                lower=maths("h < {}", self.notation.exact(last.h)),
            )
        if self.trace.discards:
            return say("The beam is empty, but nodes were discarded, so a wider beam might still find one.")
        if self.trace.rounds[-1].least_cut is not None:
            return say("Nodes were cut off at the depth limit, so a deeper search might still find one.")
        if self.rules.method.bounded:
            return say("OPEN is empty and nothing was cut off, so no goal can be reached.")
        return say("OPEN is empty, so no goal can be reached.")
