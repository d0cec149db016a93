"""The working of direct evaluation, and of estimating a model."""

from collections.abc import Mapping, Sequence
from itertools import islice

from renderers.document import Block, Paragraph, Result, Table, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, line, result, say, series
from runner.exercise.shortening import MOST_ROWS, MOST_TERMS, shortened, total
from runner.topics.mdp.algorithms.learning import Visit
from runner.topics.mdp.problem import Experience

LINES = 6


Model = dict[str, dict[str, dict[str, dict[str, Number]]]]
Samples = Mapping[str, Sequence[Number]]


def _mean(left: Math, samples: Sequence[Number], value: Number, numerals: Numerals) -> Math:
    if len(samples) == 1:
        return numerals.equation(left, value=value)
    quotient = maths("({}) / {}", total([*map(numerals.of, samples)], MOST_TERMS), len(samples))
    return numerals.equation(numerals.related(left, quotient, samples), value=value, shows=samples)


def _return(visit: Visit, last: bool, discount: Number, numerals: Numerals) -> Math:
    reward = numerals.exact(visit.step.reward)
    if last:
        return reward
    later = numerals.of(visit.later)
    working = maths("{} + {}", reward, later if discount == 1 else maths("{} · {}", numerals.exact(discount), later))
    return numerals.equation(working, value=visit.total, shows=[visit.later])


def of_direct(
    problem: Experience,
    visits: Sequence[Sequence[Visit]],
    samples: Samples,
    values: Mapping[str, Number],
    numerals: Numerals,
) -> list[Block]:
    rows: list[list[Text]] = [
        [
            str(number) if i == 0 else "",
            problem.spelled(visit.step),
            _return(visit, i + 1 == len(episode), problem.discount, numerals),
            visit.step.state if visit.counted else line("not a first visit"),
        ]
        for number, episode in enumerate(visits, 1)
        for i, visit in enumerate(episode)
    ]
    means = [[_mean(maths("V({})", state), samples[state], value, numerals)] for state, value in values.items()]
    found = [numerals.equation(maths("V({})", state), value=value) for state, value in values.items()]
    template = "A step's return is its reward plus {discount} times the next step's return, so work from the end."
    return [
        lead(template, discount=maths("γ")),
        Table([say("Episode"), say("Step"), say("Return"), say("Counts for")], shortened(rows)),
        lead("A state's value is the mean of its returns:"),
        Table([], shortened(means), style="bare"),
        result("{values}.", values=series(found, most=MOST_ROWS)),
    ]


def sketch_of_means(samples: Samples, values: Mapping[str, Number], numerals: Numerals) -> list[Block]:
    return [
        Paragraph(_mean(maths("V({})", state), samples[state], values[state], numerals))
        for state in islice(values, LINES // 2)
    ]


def of_model(seen: Mapping[tuple[str, str], Samples], model: Model, numerals: Numerals) -> list[Block]:
    rows: list[list[Text]] = []
    for (state, action), outcomes in seen.items():
        tries = sum(map(len, outcomes.values()))
        for to, rewards in outcomes.items():
            estimate = model[state][action][to]
            p = numerals.marked(estimate["p"])
            reward = numerals.marked(estimate["reward"])
            if len(set(rewards)) > 1:
                summed = maths("({}) / {}", total([numerals.exact(each) for each in rewards], MOST_TERMS), len(rewards))
                reward = numerals.equation(summed, value=estimate["reward"])
            rows.append([state, action, to, line("{count} of {tries}", count=len(rewards), tries=tries), p, reward])
    head: list[Text] = [*map(maths, ("s", "a", "s′")), say("Seen"), maths("T(s, a, s′)"), maths("R(s, a, s′)")]
    return [
        lead(
            "A transition's probability is the share of that action's tries, in that state, that led there."
            " Its reward is the mean of those seen."
        ),
        Result([Table(head, shortened(rows, 2 * MOST_ROWS))]),
    ]
