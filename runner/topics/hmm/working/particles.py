"""The write-up of a particle filter."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import Number, simplest
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, para, result, say, sentences, series
from runner.exercise.random_numbers import interval
from runner.exercise.shortening import shortened
from runner.topics.hmm.algorithms.particles import Evidence, Update
from runner.topics.hmm.problem import Markov

_MOST_TIMES = 6


@frozen
class ParticleStory:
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
