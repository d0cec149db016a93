"""A hidden Markov model, or a plain Markov chain."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from runner.basics.numbers import Number
from runner.exercise.chances import Chance, Chances
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import Between, Name, Several
from runner.reading.nodes import Pairs
from runner.reading.table_names import check_spellings
from runner.topics.hmm.problem import Markov

MOST_STATES = 200
MOST_SYMBOLS = 1000
MOST_TIMES = 10_000


class HiddenMarkovModel(Kind):
    """States that change by chance, and what is observed of them. In each table, an entry left out is 0."""

    initial: dict[Name, Chance] | None = Field(None, description="Each state's probability. `stationary` needs none.")
    initial_at: Annotated[int, Between(0, 1)] = Field(
        0, description="The time of `initial`. With 0, a transition comes before the first observation; with 1, none."
    )
    transition: dict[Name, dict[Name, Chance]] = Field(
        min_length=1, max_length=MOST_STATES, description="For each state, the probability of each next state."
    )
    emission: dict[Name, dict[Name, Chance]] | None = Field(
        None, description="For each state, the probability of each observation. A Markov chain has none."
    )
    observations: Several[Name] = Field([], description="What is observed at times 1, 2, and so on.")

    def build(self) -> Markov:
        states = list(self.transition)
        symbols = list(dict.fromkeys(seen for row in (self.emission or {}).values() for seen in row))
        self._check_names(states, symbols)
        if self.emission:
            typed = [self.node("emission", state) for state in states]
            check_spellings("observations", [[*row] for row in typed if isinstance(row, Pairs)], self.observations)
        chances = Chances()
        rows: dict[tuple[str, ...], list[Number]] = {}

        def read(row: Mapping[str, Number], columns: Sequence[str], name: str, *path: str) -> None:
            with faults.catch():
                rows[path] = chances.row([row.get(column, 0) for column in columns], self.key_place(*path), name)

        with Faults() as faults:
            if self.initial is not None:
                read(self.initial, states, f"P(X{'₀₁'[self.initial_at]})", "initial")
            for state in states:
                read(self.transition[state], states, f"P(X′ | X = {state})", "transition", state)
                if self.emission is not None:
                    read(self.emission[state], symbols, f"P(E | X = {state})", "emission", state)
        return Markov(
            states=states,
            initial=rows.get(("initial",), []),
            initial_at=self.initial_at,
            transition=[rows["transition", state] for state in states],
            emission={seen: [rows["emission", state][i] for state in states] for i, seen in enumerate(symbols)},
            observations=self.observations,
            chances=chances,
            numerals=Numerals.typed_in(self.node()),
        )

    def _check_names(self, states: Sequence[str], symbols: Sequence[str]) -> None:
        if len(symbols) > MOST_SYMBOLS:
            raise SpecError(self.key_place("emission"), f"this is past the limit of {MOST_SYMBOLS:,} observed values")
        if len(self.observations) > MOST_TIMES:
            raise SpecError(self.key_place("observations"), f"this is past the limit of {MOST_TIMES:,} observations")
        if self.observations and self.emission is None:
            raise SpecError(self.key_place("observations"), "observations need an 'emission' table; add it")
        named: list[tuple[str, ...]] = [("initial", state) for state in self.initial or ()]
        named += [("transition", state, after) for state, row in self.transition.items() for after in row]
        named += [("emission", state) for state in self.emission or ()]
        with Faults() as faults:
            for path in named:
                if path[-1] not in self.transition:
                    advice = f"the states are the keys of 'transition'; {suggest(path[-1], states)}"
                    faults.add(self.key_place(*path), f"unknown state {quoted(path[-1])}: {advice}")
            for state in states:
                if self.emission is not None and state not in self.emission:
                    faults.add(self.key_place("emission"), f"'emission' has no row for {quoted(state)}; add it")
            for seen in dict.fromkeys(self.observations):
                if seen not in symbols:
                    place = self.place("observations", self.observations.index(seen))
                    advice = "write a list, such as [a, b]" if "," in seen else suggest(seen, symbols)
                    faults.add(place, f"{quoted(seen)} is in no row of 'emission'; {advice}")
