"""The belief at each time, given all the observations."""

from collections.abc import Sequence
from functools import partial

from renderers.document import Block, Result, Text
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, summed
from runner.exercise.form import Form
from runner.exercise.prose import lead, para, say
from runner.exercise.question import Question, old_to_new
from runner.topics.hmm.algorithms.beliefs import backward, forward, smoothed
from runner.topics.hmm.forms import tables
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common
from runner.topics.hmm.working.passes import PassWorking

_MARKS = {"filtered": 1, "backward": 2, "beliefs": 2}


class Smooth(Question[Markov]):
    """The forward-backward algorithm.

    Answer: `beliefs`, for times 1, 2, and so on, each by state; `likelihood` of the observations; for the first 20
    times, the `filtered` belief and the `backward` message. If the observations are impossible, `likelihood` is 0
    and the others null.
    """

    subject = "Smoothing (forward-backward)"
    advice = "give fewer observations"
    headlines = ("beliefs", "likelihood")
    computed_by = (forward, backward, smoothed)
    differences = old_to_new(likelihood="the likelihood of the observations")

    def check(self, problem: Markov) -> None:
        problem.need(self, "initial", "observations")

    def wording(self, problem: Markov) -> Text:
        belief = maths("P(X_t | {})", common.observations_name(problem))
        return say("By smoothing, find the belief {belief} at each time, given all the observations.", belief=belief)

    def specifics(self, problem: Markov) -> list[Text]:
        belief = maths("P(X_t | {})", common.observations_name(problem))
        return [say("The smoothed belief at time {time} is {belief}.", time=maths("t"), belief=belief)]

    def conventions(self, problem: Markov) -> list[Text]:
        message = say("A backward message is the probability of the later observations, and is not normalised.")
        return [problem.timing(), *problem.if_impossible(), message]

    def form(self, problem: Markov) -> Form:
        last = len(problem.observations)
        times = tables.times_asked(problem, last, self.rows)

        def entries(key: str, time: int) -> Sequence[Operand]:
            return (
                [1] * len(problem.states) if (key, time) == ("backward", last) else tables.entries(problem, key, time)
            )

        def filtered(time: int) -> Sequence[Operand]:
            predicted = tables.predicted(problem, "filtered", time)
            return tables.normalised(tables.product(predicted, problem.emission_at(time)))

        def message(time: int) -> Sequence[Operand]:
            later = tables.product(entries("backward", time + 1), problem.emission_at(time + 1))
            return [summed(tables.product(row, later)) for row in problem.transition]

        def belief(time: int) -> Sequence[Operand]:
            return tables.normalised(tables.product(entries("filtered", time), entries("backward", time)))

        stages = {
            "filtered": (say("Filtered"), filtered),
            "backward": (say("Backward"), message),
            "beliefs": (say("Smoothed"), belief),
        }
        wanted = [key for key in stages if key in (self.marks or stages)] or list(stages)
        lines = [
            tables.BlankRow(key, time, stages[key][0], partial(stages[key][1], time))
            for time in times
            for key in wanted
            if (key, time) != ("backward", last)
        ]
        return Form(tables.grids(problem, lines), {line.key: _MARKS[line.key] for line in lines}, lines=4)

    def answer(self, problem: Markov, context: Context) -> Answer:
        moments = forward(problem.chain, problem.observations, context.budget)
        working = PassWorking(problem, moments, context.numerals.worked)

        def filtering() -> list[Block]:
            if label := context.shown_earlier((id(problem), "forward")):
                template = "The filtered beliefs {belief} are those of question {label}."
                return [para(template, belief=maths("B_t"), label=label)]
            return working.forward([])

        if not moments[-1].possible:
            data = {"beliefs": None, "likelihood": 0, "filtered": None, "backward": None}
            return Answer(
                data, lambda: [*filtering(), common.impossible(problem, len(moments), "So no belief follows.")]
            )
        messages = backward(problem.chain, problem.observations, context.budget)
        beliefs = [product.normalised() for product in smoothed(moments, messages, context.budget)]

        def write_up() -> list[Block]:
            found = [
                lead("The smoothed belief at each time is:"),
                common.belief_table(problem, beliefs, context.numerals),
            ]
            return [*filtering(), *working.backward(messages), *working.combined(messages, beliefs), Result(found)]

        return Answer(
            {
                "beliefs": [*map(problem.by_state, beliefs)],
                "likelihood": moments[-1].updated.total(),
                "filtered": [problem.by_state(moment.updated.normalised()) for moment in moments[: tables.MOST_TIMES]],
                "backward": [problem.by_state(message.numbers()) for message in messages[: tables.MOST_TIMES]],
            },
            write_up,
            steps=len(moments),
            quantities=lambda: tables.filtered_quantities(problem, "filtered"),
            derivations=lambda earlier: tables.remainders(problem, "filtered", "beliefs"),
        )
