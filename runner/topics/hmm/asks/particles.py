"""Particle filtering."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import Number, simplest
from runner.exercise.answer import VOID, Answer, Context
from runner.exercise.follow_through import Operand, Path, Rule, entry, live, pick, summed
from runner.exercise.form import Cell, CellType, Form, Grid, named
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import bullets, counted, instruct, joined, para, result, say, sentences, series
from runner.exercise.question import Question, old_to_new
from runner.exercise.random_numbers import RandomNumber, interval, picking_convention, picking_rule
from runner.exercise.shortening import shortened
from runner.reading.errors import SpecError
from runner.reading.model import Name
from runner.topics.hmm.algorithms.particles import Evidence, Update, particle_filter
from runner.topics.hmm.problem import Markov

MOST_PARTICLES = 200
_MOST_CELLS = 120
_MOST_RULED_STATES = 12
_MOST_TIMES = 6


class Particles(Question[Markov]):
    """A particle filter. At each observation the particles move, are weighted by it, and are drawn afresh.

    Answer: `steps`, each with the states that the particles `moved` to, the `weights` (totals by state) and the new
    `particles`; `belief`, each state's share of the last particles. A step whose weights are all 0 is the last, and its
    `particles` and the `belief` are null.
    """

    subject = "Particle filter"
    advice = "give fewer particles or observations"
    headlines = ("belief",)
    computed_by = (particle_filter,)
    differences = old_to_new(belief="the belief in {name}")

    start: list[Name] = Field(
        min_length=1, max_length=MOST_PARTICLES, description="Each particle's state, at the time `initial_at`."
    )
    random: list[RandomNumber] = Field(
        max_length=100_000,
        description="Numbers from 0 up to 1. Each observation takes one to move each particle, and then one for each "
        "new particle.",
    )

    def check(self, problem: Markov) -> None:
        problem.need(self, "observations")
        problem.check_states(self, "start")
        needed = len(self.start) * (2 * len(problem.observations) - problem.initial_at)
        if len(self.random) < needed:
            uses = "one for each particle whenever they move, and whenever they are resampled"
            message = f"'random' has {counted(len(self.random), 'number')}, and needs {needed:,}: {uses}"
            raise SpecError(self.key_place("random"), message)

    def _evidence(self, problem: Markov) -> list[Evidence]:
        numbers = iter(self.random)
        count = len(self.start)
        return [
            Evidence(
                problem.emission[seen],
                [*islice(numbers, count if time > problem.initial_at else 0)],
                [*islice(numbers, count)],
            )
            for time, seen in enumerate(problem.observations, 1)
        ]

    def wording(self, problem: Markov) -> Text:
        return say("Run a particle filter through the observations, and give the belief after the last.")

    def specifics(self, problem: Markov) -> list[Text]:
        return [say("Use a particle filter.")]

    def givens(self, problem: Markov) -> list[Block]:
        template = "At time {time} the particles are {states}. Use these random numbers, one for each particle in turn."
        lines = [
            say(purpose, time=time, numbers=joined(map(DECIMALS.stated, numbers)))
            for time, step in enumerate(self._evidence(problem), 1)
            for purpose, numbers in (
                ("To move to time {time}: {numbers}", step.to_move),
                ("To resample at time {time}: {numbers}", step.to_resample),
            )
            if numbers
        ]
        return [para(template, time=problem.initial_at, states=joined(self.start)), bullets(lines)]

    def conventions(self, problem: Markov) -> list[Text]:
        told: list[Text] = [
            picking_convention(joined(problem.states)),
            say(
                "A particle's weight is the probability of the observation in its state. Resampling picks a state, by "
                "its share of the total weight. The belief is each state's share of the resampled particles."
            ),
        ]
        if problem.if_impossible():
            told.append(instruct("If every weight is 0, stop there, and write “none” for the belief."))
        return told

    def form(self, problem: Markov) -> Form:
        states, last = problem.states, len(problem.observations)
        asked = min(last, self.rows or max(1, _MOST_CELLS // (2 * len(self.start) + len(states))))
        grids = [
            grid
            for time, step in enumerate(self._evidence(problem)[:asked], 1)
            for grid in self._grids(problem, time, step)
        ]
        final = [entry("steps", last, "particles", i) for i in range(1, len(self.start) + 1)]
        belief = [
            Cell(
                ("belief", state),
                CellType.NUMBER,
                say("Belief in {state}", state=state),
                rule=_count(problem, final, state) / len(final) if asked == last and _has_rules(problem) else None,
            )
            for state in states
        ]
        table = Grid(["", *states], [[say("Belief at time {time}", time=last), *belief]])
        return Form([*grids, *([table] if len(states) <= _MOST_RULED_STATES else belief)], {"steps": 5, "belief": 1})

    def _grids(self, problem: Markov, time: int, step: Evidence) -> list[Grid]:
        """One table with a line for each particle, and one with a line for each state."""
        states = problem.states
        numbers = range(1, len(self.start) + 1)
        rows = dict(zip(states, map(problem.by_state, problem.transition), strict=True))
        moved = [entry("steps", time, "moved", i) for i in numbers]
        weights = {state: entry("steps", time, "weights", state) for state in states}

        def blank(key: str, i: int, label: str, rule: Operand) -> Cell:
            called = say(label, number=i, time=time)
            return Cell(("steps", time, key, i), CellType.NAME, called, named(states), rule=live(rule), size="short")

        def particle(i: int) -> list[Text | Cell]:
            moving: Operand = 0
            drawing: Operand = 0
            if _has_rules(problem):
                drawing = picking_rule(weights, step.to_resample[i - 1], summed(weights.values()))
                if time > 1:
                    cases = {state: picking_rule(row, step.to_move[i - 1]) for state, row in rows.items()}
                    moving = pick(entry("steps", time - 1, "particles", i), cases)
            return [
                str(i),
                blank("moved", i, "Particle {number}, moved to time {time}", moving)
                if step.to_move
                else self.start[i - 1],
                blank("particles", i, "Particle {number}, resampled at time {time}", drawing),
            ]

        def weight(state: str, chance: Operand) -> list[Text | Cell]:
            label = say("Weight of {state} at time {time}", state=state, time=time)
            rule = chance * _count(problem, moved, state) if step.to_move and _has_rules(problem) else 0
            return [state, Cell(("steps", time, "weights", state), CellType.NUMBER, label, rule=live(rule))]

        of_particles = say("The particles at time {time}", time=time)
        of_weights = say("The weights at time {time}", time=time)
        head = [say("Particle"), say("Moved to") if step.to_move else say("State"), say("Resampled")]
        return [
            Grid(head, [*map(particle, numbers)], of_particles, abreast=True),
            Grid([say("State"), say("Total weight")], [*map(weight, states, step.chances)], of_weights, abreast=True),
        ]

    def answer(self, problem: Markov, context: Context) -> Answer:
        states, evidence = problem.states, self._evidence(problem)
        start = [*map(states.index, self.start)]
        updates = particle_filter(problem.transition, start, evidence, context.budget)
        steps = [
            {
                "moved": [states[state] for state in update.moved],
                "weights": problem.by_state(update.weights),
                "particles": [states[state] for state in update.particles] or None,
            }
            for update in updates
        ]
        last = updates[-1].particles
        belief = [simplest(Fraction(last.count(state), len(last))) for state in range(len(states))] if last else []
        working = _Working(problem, start, evidence, updates, belief, context.numerals)
        data = {"steps": steps, "belief": problem.by_state(belief) if last else None}
        stopped: dict[Path, Any] = {("steps", len(steps), "particles", i): VOID for i in range(1, len(start) + 1)}
        return Answer(data, working.blocks, entries=lambda: {} if last else stopped, steps=len(steps))


def _has_rules(problem: Markov) -> bool:
    return len(problem.states) <= _MOST_RULED_STATES


def _count(problem: Markov, particles: Sequence[Rule], state: str) -> Rule:
    """How many of the student's particles are in the state."""
    return summed(pick(particle, {other: int(other == state) for other in problem.states}) for particle in particles)


@frozen
class _Working:
    problem: Markov
    start: list[int]
    evidence: Sequence[Evidence]
    updates: Sequence[Update]
    belief: Sequence[Number]
    numerals: Numerals

    def blocks(self) -> list[Block]:
        worked = [self._time(time) for time in range(1, min(len(self.updates), _MOST_TIMES) + 1)]
        blocks: list[Block] = [Steps(None, [*map(Step, worked)], [block for each in worked for block in each])]
        last, states = len(self.updates), self.problem.states
        if last > _MOST_TIMES:
            blocks.append(para("The steps after time {time} go the same way, and are left out.", time=_MOST_TIMES))
        if not self.belief:
            template = "At time {time} no particle can give {seen}, so the filter has no belief."
            return [*blocks, result(template, time=last, seen=self.problem.observations[last - 1])]
        particles = self.updates[-1].particles
        shares: list[Text] = [
            [state, " ", self.numerals.marked(share)] for state, share in zip(states, self.belief, strict=True) if share
        ]
        template = "At time {time} the particles are {particles}, so the belief is {shares}."
        return [
            *blocks,
            result(template, time=last, particles=joined(states[i] for i in particles), shares=series(shares)),
        ]

    def _time(self, time: int) -> list[Block]:
        states, numerals = self.problem.states, self.numerals
        step, update = self.evidence[time - 1], self.updates[time - 1]
        before = self.updates[time - 2].particles if time > 1 else self.start
        opening = Strong(say("Time {time}: {seen} is observed.", time=time, seen=self.problem.observations[time - 1]))
        moves: list[list[Text]] = [
            [str(i), states[old], interval(self.problem.transition[old], u, numerals), states[new]]
            for i, (old, u, new) in enumerate(zip(before, step.to_move, update.moved, strict=False), 1)
        ]
        if moves:
            how = say("Each particle moves by its state's row of the transition table.")
            head = [say("Particle"), say("From"), say("Number"), say("Moved to")]
            blocks: list[Block] = [Paragraph(sentences(opening, how), lead=True), Table(head, shortened(moves))]
        else:
            blocks = [Paragraph(opening, lead=True)]
        whole = sum(update.weights)
        weights: list[list[Text]] = [
            [
                state,
                numerals.equals(maths("{} · {}", count, numerals.of(chance)), [chance], weight),
                numerals.quotient(weight, whole, simplest(Fraction(weight, whole))) if whole else "–",
            ]
            for i, (state, chance, weight) in enumerate(zip(states, step.chances, update.weights, strict=True))
            if (count := update.moved.count(i))
        ]
        head = [say("State"), say("Particles × probability of the observation"), say("Share of the weight")]
        blocks.append(Table(head, shortened(weights)))
        draws = [
            say("{number} picks {state}", number=interval(update.weights, u, numerals), state=states[state])
            for u, state in zip(step.to_resample, update.particles, strict=False)
        ]
        return [*blocks, para("In resampling, {draws}.", draws=series(draws))] if draws else blocks
