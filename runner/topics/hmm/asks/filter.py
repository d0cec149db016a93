"""The belief at each time, given the observations so far."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import mul
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Result, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, live, summed
from runner.exercise.form import Cell, CellType, Form, Piece
from runner.exercise.prose import lead, para, say, sentences
from runner.exercise.question import Question, old_to_new
from runner.reading.errors import SpecError
from runner.reading.model import Between
from runner.topics.hmm.algorithms.beliefs import forward
from runner.topics.hmm.forms import tables
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common
from runner.topics.hmm.working.passes import PassWorking


class Filter(Question[Markov]):
    """The forward algorithm: predict, and then update.

    Answer: `beliefs`, for times 1, 2, and so on, each by state; `likelihood` of the observations; `predicted`, the
    belief before each of the first 20 observations. If they are impossible, `likelihood` is 0 and the others null.
    """

    subject = "Filtering (forward algorithm)"
    advice = "give fewer observations"
    headlines = ("beliefs", "likelihood")
    computed_by = (forward,)
    differences = old_to_new(likelihood="the likelihood of the observations")

    predict: Annotated[int, Between(0, 10_000)] = Field(0, description="Further steps, with no observation.")

    def check(self, problem: Markov) -> None:
        problem.need(self, "initial")
        if not problem.observations and not self.predict:
            raise SpecError(self.place("ask"), "there is no step to take; give 'observations', or 'predict: N' here")

    def wording(self, problem: Markov) -> Text:
        last = len(problem.observations) + self.predict
        if not problem.observations:
            return say("Find the distribution of the state at each time up to {last}.", last=last)
        return sentences(
            say("By filtering, find the belief {belief} after each observation.", belief=maths("P(X_t | e_{1:t})")),
            say("Then predict the state up to time {last}.", last=last) if self.predict else "",
            say("How likely are the observations?") if "likelihood" in (self.marks or ()) else "",
        )

    def specifics(self, problem: Markov) -> list[Text]:
        if not problem.observations:
            return [self.wording(problem)]
        belief = say("The belief at time {time} is {belief}.", time=maths("t"), belief=maths("P(X_t | e_{1:t})"))
        last = len(problem.observations) + self.predict
        return [belief, say("Then predict the state up to time {last}.", last=last)] if self.predict else [belief]

    def conventions(self, problem: Markov) -> list[Text]:
        return [problem.timing(), *problem.if_impossible()]

    def form(self, problem: Markov) -> Form:
        count = len(problem.observations)
        times = tables.times_asked(problem, count + self.predict, self.rows)
        asks_predicted = "predicted" in (self.marks or ["predicted"])
        staged = [time for time in times if asks_predicted and problem.initial_at < time <= count]
        moved = partial(tables.predicted, problem, "beliefs")

        def weighed(time: int) -> list[Operand]:
            before = tables.entries(problem, "predicted", time) if time in staged else moved(time)
            return tables.product(before, problem.emission_at(time))

        def updated(time: int) -> Sequence[Operand]:
            return tables.normalised(weighed(time)) if time <= count else moved(time)

        lines = []
        for time in times:
            if time in staged:
                lines.append(tables.BlankRow("predicted", time, say("Predicted"), partial(moved, time)))
            title = say("Updated") if time <= count else say("Predicted")
            lines.append(tables.BlankRow("beliefs", time, title, partial(updated, time)))
        pieces: list[Piece] = [*tables.grids(problem, lines)]
        if count:
            sums = [summed(weighed(time)) for time in times[:count]] if count in times else []
            rule = live(reduce(mul, sums)) if sums else None
            label = say("Likelihood of the observations")
            pieces.append(Cell(("likelihood",), CellType.NUMBER, label, rule=rule, most=1))
        return Form(pieces, {"predicted": 1, "beliefs": 1} if staged else {"beliefs": 1}, lines=4)

    def answer(self, problem: Markov, context: Context) -> Answer:
        moments = forward(problem.chain, [*problem.observations, *[None] * self.predict], context.budget)
        beliefs = [moment.updated.normalised() for moment in moments if moment.possible]
        data: dict[str, Any] = {"beliefs": None, "likelihood": moments[-1].updated.total(), "predicted": None}
        if moments[-1].possible:
            first = moments[: min(len(problem.observations), tables.MOST_TIMES)]
            data["beliefs"] = [*map(problem.by_state, beliefs)]
            data["predicted"] = [problem.by_state(moment.predicted.normalised()) for moment in first]
        working = PassWorking(problem, moments, context.numerals.worked)
        return Answer(
            data,
            lambda: _write_up(working, beliefs, context),
            sketch=working.sketch,
            steps=len(moments),
            quantities=lambda: tables.filtered_quantities(problem, "beliefs"),
            derivations=lambda earlier: tables.remainders(problem, "predicted", "beliefs"),
        )


def _write_up(working: PassWorking, beliefs: Sequence[Sequence[Number]], context: Context) -> list[Block]:
    problem = working.problem
    moments = working.moments
    context.shown_earlier((id(problem), "forward"))  # so that smoothing can refer to it
    blocks = working.forward(beliefs)
    if not moments[-1].possible:
        return [*blocks, common.impossible(problem, len(moments), "Their likelihood is 0, and no belief follows.")]
    found = [lead("The belief at each time is:"), common.belief_table(problem, beliefs, context.numerals)]
    if problem.observations:
        name = maths("P({})", common.observations_name(problem))
        likelihood = context.numerals.equation(name, value=moments[-1].updated.total())
        found.append(para("The likelihood of the observations is {likelihood}.", likelihood=likelihood))
    return [*blocks, *working.likelihood(), Result(found)]
