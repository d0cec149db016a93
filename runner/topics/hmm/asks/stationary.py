"""The distribution that a transition leaves as it is."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import Block, Paragraph, Text
from renderers.maths import Math, chain, maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import remainder
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, instruct, lead, para, result, say, series
from runner.exercise.question import Question, old_to_new
from runner.exercise.shortening import MOST_EXAMPLES, total
from runner.topics.hmm.algorithms.stationary import closed_classes, stationary
from runner.topics.hmm.problem import Markov

_MOST_LISTED = 30


def _share(state: str) -> Math:
    return maths("π({})", state)


class Stationary(Question[Markov]):
    """The stationary distribution of the transitions.

    Answer: `distribution`, by state; null if there are several.
    """

    subject = "Stationary distribution"
    advice = "give fewer states"
    headlines = ("distribution",)
    computed_by = (stationary,)
    differences = old_to_new(distribution="the stationary probability of {name}")

    def wording(self, problem: Markov) -> Text:
        return say("Find the stationary distribution {name} of the transitions.", name=maths("π"))

    def specifics(self, problem: Markov) -> list[Text]:
        return [say("{name} is the stationary distribution.", name=maths("π"))]

    def conventions(self, problem: Markov) -> list[Text]:
        return [instruct("If there is no single stationary distribution, write “none”.")]

    def form(self, problem: Markov) -> Form:
        cells = [
            Cell(("distribution", state), CellType.NUMBER, _share(state)) for state in problem.states[:_MOST_LISTED]
        ]
        return Form(cells, {"distribution": 1}, lines=min(2 + 2 * len(cells), 12))

    def answer(self, problem: Markov, context: Context) -> Answer:
        shares = stationary(problem.transition, context.budget)
        numbers = context.numerals.worked

        def write_up() -> list[Block]:
            opening = lead("What flows into each state in one step must equal what is there.")
            equations: list[Block] = [opening, bullets(_balance(problem, numbers))]
            if len(problem.states) > MOST_EXAMPLES:
                equations.append(para("The equations of the other states are left out."))
            if shares is None:
                return [*equations, *_several(problem)]
            found = [context.numerals.equation(_share(state), value=p) for state, p in problem.by_state(shares).items()]
            ending = result("The stationary distribution is {shares}.", shares=series(found, most=_MOST_LISTED))
            return [*equations, *_solving(problem, shares, numbers), ending]

        return Answer(
            {"distribution": shares and problem.by_state(shares)},
            write_up,
            sketch=lambda: [*map(Paragraph, _balance(problem, numbers))],
            derivations=lambda earlier: remainder(("distribution", state) for state in problem.states),
        )


def _balance(problem: Markov, numbers: Numerals) -> list[Math]:
    equations = []
    for i, state in enumerate(problem.states[:MOST_EXAMPLES]):
        sources = [(left, row[i]) for left, row in zip(problem.states, problem.transition, strict=True) if row[i]]
        inflow = total([maths("{} · {}", numbers.stated(chance), _share(left)) for left, chance in sources], most=8)
        equations.append(maths("{} = {}", _share(state), inflow))
    return equations


def _solving(problem: Markov, shares: Sequence[Number], numbers: Numerals) -> list[Block]:
    if not 1 < len(shares) <= MOST_EXAMPLES:
        return [para("With a sum of 1, these equations have a single solution.")]
    least = min(filter(None, shares))
    unit = problem.states[shares.index(least)]
    multiples = problem.by_state([Fraction(share, least) for share in shares])
    solved = [
        maths("{} = {} · {}", _share(state), numbers.stated(multiple), _share(unit))
        if multiple
        else maths("{} = 0", _share(state))
        for state, multiple in multiples.items()
        if state != unit
    ]
    adding = maths("({}) · {} = 1", chain("+", map(numbers.stated, multiples.values())), _share(unit))
    template = "Solving them in terms of {unit} gives {solved}. The probabilities add up to 1, so {adding} and {found}."
    found = numbers.equation(_share(unit), value=least)
    return [para(template, unit=_share(unit), solved=series(solved), adding=adding, found=found)]


def _several(problem: Markov) -> list[Block]:
    classes = [
        maths("⦃{}⦄", chain(",", [problem.states[state] for state in group]))
        for group in closed_classes(problem.transition)
    ]
    template = (
        "The chain never leaves any of {classes}. Each has a stationary distribution, and any mixture is one too."
    )
    return [para(template, classes=series(classes, most=8)), result("There is no single stationary distribution.")]
