"""The tests of a heuristic, written up."""

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.prose import bullets, counted, joined, lead, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_NEEDED, and_more, listing, rows_for, shortened
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.algorithms.spaces import Audit
from runner.topics.search.working.notation import Notation

CONSISTENT = maths("h(n) ≤ c + h(n′)")


def definitions() -> list[Text]:
    return [
        say("A heuristic is admissible if h is never above the true cost, that of a cheapest path to a goal."),
        say("A heuristic is consistent if {test} for every move from n to n′ with cost c.", test=CONSISTENT),
    ]


def holds(passed: bool) -> Text:
    return words("yes") if passed else Strong(words("no"))


@frozen
class Report:
    notation: Notation
    found: Audit
    exact: dict[int, Number | None]
    """The true costs of the states that are worked out."""
    judges_all: bool

    def write_up(self, levels: list[list[State]], chosen: list[int]) -> list[Block]:
        blocks: list[Block] = [self._levels(levels)] if levels else []
        if chosen:
            blocks += [self._admissibility(chosen[: MOST_NEEDED * 10]), *self._consistency(chosen[: MOST_NEEDED * 10])]
        space = self.found.space
        if len(chosen) < len(space.states):
            opening = "The same tests were made on all {states} and {moves}."
            if not space.complete:
                opening = "There are too many states to test them all. The tests covered {states} and {moves}."
            blocks.append(lead(opening, states=counted(len(space.states), "state"), moves=counted(space.moves, "move")))
        return [*blocks, Result([Paragraph(sentences(self._verdict(), self._unjudged())), *self.findings()])]

    def _state(self, index: int) -> Text:
        return self.notation.state(self.found.space.states[index])

    def _levels(self, levels: list[list[State]]) -> Table:
        listed = [(number, state) for number, level in enumerate(levels) for state in level]
        rows = rows_for(
            listed, lambda each: [str(each[0]), self.notation.state(each[1]), self.notation.h(each[1])], MOST_NEEDED
        )
        caption = say(
            "h for every state down to level {last}, at the level where it first appears.", last=len(levels) - 1
        )
        return Table([words("Level"), words("State"), maths("h")], rows, caption, "rlr")

    def _admissibility(self, chosen: list[int]) -> Table:
        notation = self.notation
        rows: list[list[Text]] = []
        for i in chosen:
            h = self.found.h[i]
            test: list[Text] = [words("too costly to find"), "", words("not known")]
            if (true := self.exact.get(i)) is not None:
                test = [notation.number(true), notation.at_most(h, true), holds(h <= true)]
            elif i in self.exact:
                test = [words("no path to a goal"), maths("{} ≤ ∞", notation.exact(h)), holds(True)]
            rows.append([self._state(i), notation.h(self.found.space.states[i]), *test])
        head: list[Text] = [words("State"), maths("h"), words("True cost"), words("Test"), words("Holds")]
        return Table(head, shortened(rows, MOST_NEEDED), say("Admissibility, state by state."), "lrrrl")

    def _consistency(self, chosen: list[int]) -> list[Block]:
        notation = self.notation
        problem = notation.problem
        rows: list[list[Text]] = []
        for i in chosen:
            h = self.found.h[i]
            for n, (action, child, cost) in enumerate(problem.successors(self.found.space.states[i])):
                move = notation.state(child)
                if not problem.tabulated:
                    move = say("{action} to {state}", action=action, state=move)
                test = notation.at_most(h, cost, rest := problem.h(child))
                rows.append([self._state(i) if n == 0 else "", move, test, holds(h <= cost + rest)])
        head: list[Text] = [say("From {n}", n=maths("n")), say("To {n}", n=maths("n′")), CONSISTENT, words("Holds")]
        caption = say("Consistency, for every move from those states.")
        return [Table(head, shortened(rows, MOST_NEEDED), caption, "llrl")] if rows else []

    def _verdict(self) -> Text:
        failed = bool(self.found.overestimates()), bool(self.found.inconsistent)
        if not any(failed) and not self.found.space.complete:
            unsettled = Strong(words("Not settled"))
            return say("{verdict}: there are too many states, and no counter-example was met.", verdict=unsettled)
        passes = "{quality}" if self.found.space.complete else "not known to be {quality}"
        admissible, consistent = (
            Strong(say("not {quality}" if fails else passes, quality=words(quality)))
            for quality, fails in zip(("admissible", "consistent"), failed, strict=True)
        )
        template = "The heuristic is {admissible} and {consistent}."
        if self.found.space.complete and failed[0] != failed[1]:
            template = "The heuristic is {admissible} but {consistent}."
        return say(template, admissible=admissible, consistent=consistent)

    def _unjudged(self) -> Text:
        if self.judges_all or not (unreached := self.notation.problem.unreached()):
            return ""
        names = series(map(self.notation.state, unreached), most=MOST_EXAMPLES)
        return say("This leaves out {unjudged}, which the start cannot reach.", unjudged=names)

    def findings(self) -> list[Block]:
        return [bullets([self._overestimates(), self._inconsistent_moves()])]

    def _overestimates(self) -> Text:
        found = self.found
        if not (wrong := found.overestimates()):
            return say("It never overestimates." if found.space.complete else "No overestimate was found.")
        first = wrong[0]
        template = "At {state}, {h}, but a goal can be reached for {true_cost}."
        if not found.space.complete and first not in self.exact:
            template = "At {state}, {h}, but a goal can be reached for {true_cost} or less."
        example = say(
            template,
            state=self._state(first),
            h=self.notation.named("h", found.h[first]),
            true_cost=self.notation.number(found.cost[first]),
        )
        named = listing(wrong, self._state, MOST_EXAMPLES)
        return sentences(say("It overestimates at {overestimated}.", overestimated=named), example)

    def _inconsistent_moves(self) -> Text:
        found = self.found
        if not found.inconsistent:
            template = "{test} holds on every move." if found.space.complete else "{test} holds on every move tested."
            return say(template, test=CONSISTENT)
        moves = (
            say(
                "from {tail} to {head} ({test})",
                tail=self._state(i),
                head=self._state(j),
                test=self.notation.at_most(found.h[i], cost, found.h[j]),
            )
            for i, j, cost in found.inconsistent[:MOST_EXAMPLES]
        )
        return say(
            "Consistency fails {moves}.", moves=joined([*moves, *and_more(len(found.inconsistent) - MOST_EXAMPLES)])
        )
