"""A Markov chain, whose states may be hidden behind observations."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from renderers.document import Beside, Block, Figure, Span, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, linear, maths
from renderers.pictures import Edge, Graph, TreeNode
from runner.basics.numbers import Number
from runner.exercise.chances import Chances
from runner.exercise.kind import Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, instruct, joined, line, para, say, series
from runner.exercise.shortening import MOST_NEEDED
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import Model
from runner.topics.hmm.algorithms.chains import Chain, Matrix, Vector

_MOST_COLUMNS = 10
_MOST_ARROWS = 12
_MOST_ENTRIES = 600


@frozen
class Markov(Problem):
    states: Sequence[str]
    initial: Sequence[Number]
    """Empty if it is not given."""
    initial_at: int
    transition: Sequence[Sequence[Number]]
    emission: Mapping[str, Sequence[Number]]
    """For each thing that can be observed, its probability in each state."""
    observations: Sequence[str]
    chances: Chances
    numerals: Numerals

    @cached_property
    def chain(self) -> Chain:
        emission = {seen: Vector.of(chances) for seen, chances in self.emission.items()}
        return Chain(Vector.of(self.initial), self.initial_at == 0, Matrix.of(self.transition), emission)

    def by_state(self, numbers: Sequence[Number]) -> dict[str, Number]:
        return dict(zip(self.states, numbers, strict=True))

    def emission_at(self, time: int) -> Sequence[Number]:
        """The probability in each state of what is observed at this time."""
        return self.emission[self.observations[time - 1]]

    def ways_to(self, state: int, before: Sequence[Number]) -> list[list[Number]]:
        """For each state that can lead to this one, its number in `before` and the transition's probability."""
        return [[old, row[state]] for old, row in zip(before, self.transition, strict=True) if old and row[state]]

    def need(self, question: Model, *keys: str) -> None:
        for key in keys:
            if not getattr(self, key):
                raise SpecError(question.place("ask"), f"this question needs '{key}' in the problem")

    def check_states(self, question: Model, key: str) -> None:
        with Faults() as faults:
            for i, state in enumerate(getattr(question, key)):
                if state not in self.states:
                    advice = "write a list, such as [a, b]" if "," in state else suggest(state, self.states)
                    faults.add(question.place(key, i), f"unknown state {quoted(state)}; {advice}")

    def givens(self) -> list[Text]:
        states = series(self.states, "or", most=12)
        template = "At time {time}, the hidden state {state} is {states}, and the observation {observation} is {seen}."
        if not self.emission:
            template = "At time {time}, the state {state} of a Markov chain is {states}."
        seen = series(self.emission, "or", most=12)
        return [say(template, time=maths("t"), state=maths("X_t"), states=states, observation=maths("E_t"), seen=seen)]

    def exhibits(self) -> list[Block]:
        tables = [self._table(maths("X_t"), maths("P(X_{t+1} | X_t)"), self.states, self.transition)]
        if self.initial:
            start = maths("X_{}", self.initial_at)
            tables.insert(0, self._table(start, maths("P({})", start), [], [[chance] for chance in self.initial]))
        if self.emission:
            rows = list(zip(*self.emission.values(), strict=True))
            tables.append(self._table(maths("X_t"), maths("P(E_t | X_t)"), list(self.emission), rows))
        return [*self._diagram(), Beside(tables), *self.chances.remarks(), *self._observed()]

    def _observed(self) -> list[Block]:
        if not self.observations:
            return []
        if len(self.observations) > MOST_NEEDED:
            template = "There are {count}, of which the first are {observations}."
            count = counted(len(self.observations), "observation")
            return [para(template, count=count, observations=joined(self.observations[:20]))]
        return [para("From time 1 on, the observations are: {observations}.", observations=joined(self.observations))]

    def timing(self) -> Text:
        if self.initial_at:
            return say("The initial distribution is that of time 1, so no transition comes before that time.")
        return say("The initial distribution is that of time 0, so one transition comes before time 1.")

    def if_impossible(self) -> list[Text]:
        """What to write if the observations are impossible. It is said if `emission` has any 0, so it is no hint."""
        if not self.observations or all(map(all, self.emission.values())):
            return []
        return [instruct("If the observations are impossible, write “none” for what is then not defined.")]

    def _table(self, row_title: Math, title: Math, columns: Sequence[str], rows: Sequence[Sequence[Number]]) -> Block:
        stated = self.numerals.stated
        if sum(bool(chance) for row in rows for chance in row) > _MOST_ENTRIES:
            return para("The table of {chances} is too long to print.", chances=title)
        if len(columns) > _MOST_COLUMNS:
            listed: list[list[Text]] = [
                [
                    state,
                    joined([name, ": ", stated(chance)] for name, chance in zip(columns, row, strict=True) if chance),
                ]
                for state, row in zip(self.states, rows, strict=True)
            ]
            return Table([row_title, say("{chances}, where it is not 0", chances=title)], listed)
        body: list[list[Text]] = [[state, *map(stated, row)] for state, row in zip(self.states, rows, strict=True)]
        if not columns:
            return Table([row_title, title], body, align="lc")
        return Table([row_title, *columns], body, align="l" + "c" * len(columns), over=["", Span(title, len(columns))])

    def _diagram(self) -> list[Block]:
        arrows = [(i, j, chance) for i, row in enumerate(self.transition) for j, chance in enumerate(row) if chance]
        if len(arrows) > _MOST_ARROWS:
            return []
        stated = self.numerals.stated
        edges = [Edge(tail, head, linear(stated(chance))) for tail, head, chance in arrows]
        graph = Graph([TreeNode([state]) for state in self.states], edges, directed=True, round=True)
        alt = line("The states {states}, with an arrow for each transition in the table.", states=series(self.states))
        return [Figure(graph, say("The transitions."), alt)]
