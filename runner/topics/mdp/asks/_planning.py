"""What the questions about a known process share."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from renderers.document import Block, Emphasis, Figure, Paragraph, Text, plain
from renderers.maths import maths
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import AnyWayOut
from runner.exercise.follow_through import Path, Rule, entry, largest
from runner.exercise.form import Grid
from runner.exercise.numerals import FRACTIONS, Numerals
from runner.exercise.prose import joined, line, para, say, series
from runner.exercise.question import Question, old_to_new
from runner.exercise.shortening import MOST_NEEDED
from runner.reading.errors import Place, SpecError, quoted
from runner.reading.model import Between, OneOf
from runner.reading.nodes import Node
from runner.topics.mdp.algorithms.evaluation import NoValue
from runner.topics.mdp.algorithms.process import UNIFORM, Mixed, Policy, Process, Values
from runner.topics.mdp.algorithms.rounds import QValues, greedy
from runner.topics.mdp.forms import bellman_rules
from runner.topics.mdp.forms.blanks import Blanks
from runner.topics.mdp.forms.ways_out import ways_out
from runner.topics.mdp.parsing.values import read_initial
from runner.topics.mdp.problem import Decisions, taking
from runner.topics.mdp.problem.world import MOST_SIDE_DRAWN, MOVES

Iterations = Annotated[int, Between(0, 100_000)]
Updates = Annotated[str, OneOf("synchronous", "in_place")]

_ROUNDS_BY_HAND = 6
_MOST_ROUND_CELLS = 480

_TOTALS = {
    "rises": "is unbounded: it can go on for ever, gaining all the time",
    "falls": "is unbounded: it goes on for ever, losing all the time",
    "swings": "is undefined: it can go on for ever, with gains and losses that come to no total",
}


class Planning(Question[Decisions]):
    kinds = ("mdp", "gridworld")
    differences = old_to_new(values="the value of {name}", policy="the best actions in {name}")

    def asked(self, problem: Decisions) -> Mapping[str, Number]:
        """The answer keys that the question wants, which its wording, its working and its rules go by."""
        return self.marks or self.default_marks(problem)

    @abstractmethod
    def default_marks(self, problem: Decisions) -> dict[str, Number]: ...

    def tie_convention(self, problem: Decisions) -> list[Text]:
        if "policy" not in self.asked(problem):
            return []
        told: list[Text] = [say("Where actions tie for best, all of them are given.")]
        if problem.process.discount == 1:
            told.append(say("If tied actions could put off the end for ever, a policy that does end is enough."))
        return told


def policy_leeway(problem: Decisions, values: Values, q: QValues, budget: Budget) -> dict[Path, AnyWayOut]:
    """Which other sets of tied actions are right. There are none while a further round would change the values."""
    if any(max(scores.values()) != values[state] for state, scores in q.items()):
        return {}
    asked = [state for state in Blanks(problem).states if len(problem.process.states[state]) > 1]
    return ways_out(problem.process, values, greedy(q), asked, budget.afresh())


def named_values(problem: Decisions, path: Path, *name: Hashable) -> dict[Path, Hashable]:
    """The values at a path as quantities, which other questions call by the same name."""
    return {(*path, state): (*name, state) for state in Blanks(problem).states}


def named_rounds(problem: Decisions, iterations: int, policy: Policy | None = None) -> dict[Path, Hashable]:
    names = named_values(problem, ("values",), "round", iterations, policy_name(policy))
    for k in range(1, min(iterations, _MOST_ROUND_CELLS // len(Blanks(problem).states)) + 1):
        names |= named_values(problem, ("rounds", k), "round", k, policy_name(policy))
    return names


def named_choices(problem: Decisions, *name: Hashable) -> dict[Path, Hashable]:
    """The Q-values and best actions that follow from the values of this name."""
    pairs = [(state, action) for state in Blanks(problem).states for action in problem.process.states[state]]
    q: dict[Path, Hashable] = {("q", *pair): (*name, "q", pair) for pair in pairs}
    return q | named_values(problem, ("policy",), *name, "policy")


def policy_name(policy: Policy | None) -> Hashable:
    return frozenset(policy.items()) if policy else None


@contextmanager
def refusing_no_value(place: Place, under: str, advice: str) -> Iterator[None]:
    """Turns a state that has no value into an error."""
    try:
        yield
    except NoValue as error:
        message = f"with discount 1, the value of {quoted(error.state)} {under} {_TOTALS[error.total]}; {advice}"
        raise SpecError(place, message) from None


def endless_convention(problem: Decisions) -> list[Text]:
    return [say("Going on for ever with no rewards is worth 0.")] if problem.process.discount == 1 else []


def update_convention(problem: Decisions, updates: str) -> Text:
    if updates == "synchronous":
        return say("Every value of a round is computed from the values of the round before.")
    if problem.world:
        return say("Cells are updated in place, in reading order: each new value is used at once.")
    order = joined(problem.process.active[:MOST_NEEDED])
    return say("States are updated in place, in the order {order}: each new value is used at once.", order=order)


def start_given(problem: Decisions, typed: Node | None) -> Paragraph:
    initial = read_initial(typed, problem)
    numerals = problem.numerals if typed is None else Numerals.typed_in(typed)
    active = problem.process.active
    if len({initial[state] for state in active}) == 1:
        start = maths("V_0(s) = {}", numerals.exact(initial[active[0]]))
        if initial[active[0]] and len(active) < len(initial):
            return para("Start from {start} in every state that is not terminal.", start=start)
        return para("Start from {start} in every state.", start=start)
    named = [
        maths("{} = {}", problem.of(maths("V_0"), state), numerals.exact(initial[state]))
        for state in active
        if initial[state]
    ]
    if len(named) == len(initial):
        return para("Start from {start}.", start=series(named, most=MOST_NEEDED))
    return para("Start from {start}, and 0 elsewhere.", start=series(named, most=MOST_NEEDED))


def policy_given(problem: Decisions, policy: Policy, symbol: Text, numerals: Numerals = FRACTIONS) -> list[Block]:
    choices = {policy[state] for state in problem.choosing}
    if any(isinstance(choice, Mixed) for choice in choices):
        told = [_taken(problem, state, policy[state], numerals) for state in problem.choosing[:MOST_NEEDED]]
        return [para("The policy {policy} takes {pairs}.", policy=symbol, pairs=joined(told, "; "))]
    if not choices:
        return [para("The policy {policy} takes each state's only action.", policy=symbol)]
    if choices == {UNIFORM}:
        return [para("The policy {policy} takes each of a state's actions with the same probability.", policy=symbol)]
    if len(choices) == 1:
        template = "The policy {policy} takes {action} wherever it has a choice."
        return [para(template, policy=symbol, action=Emphasis(min(choices)))]
    pairs = [_taken(problem, state, policy[state], numerals) for state in problem.choosing]
    if world := problem.map_within(MOST_SIDE_DRAWN, MOST_SIDE_DRAWN):
        panel = world.arrows(lambda name: MOVES if policy[name] == UNIFORM else [policy[name]])
        caption = say("The policy {policy}.", policy=symbol)
        if UNIFORM in choices:
            caption = say("The policy {policy}. Four arrows stand for a uniformly random move.", policy=symbol)
        return [Figure(world.picture([panel]), caption, line("Arrows: {pairs}.", pairs=plain(joined(pairs))))]
    return [para("The policy {policy} takes {pairs}.", policy=symbol, pairs=series(pairs, most=MOST_NEEDED))]


def _taken(problem: Decisions, state: str, choice: str, numerals: Numerals) -> Text:
    if isinstance(choice, Mixed):
        template = "{action} with probability {share}"
        shares = (say(template, action=Emphasis(a), share=numerals.exact(p)) for a, p in choice.shares.items())
        return say("{action} in {state}", action=series(shares, most=MOST_NEEDED), state=state)
    if choice in problem.process.states[state]:
        return taking([choice], state)
    return say("a uniformly random action in {state}", state=state)


def by_hand(problem: Decisions, iterations: int) -> bool:
    """Whether a form asks for every round, unless the question says otherwise."""
    return 0 < iterations <= _ROUNDS_BY_HAND and iterations * len(Blanks(problem).states) <= _MOST_ROUND_CELLS


def round_blanks(
    question: Planning, problem: Decisions, process: Process, initial: Values, iterations: int, in_place: bool
) -> tuple[list[Grid], Path]:
    """The blanks for the rounds and for the final values, and the path at which a student writes the last."""
    blanks = Blanks(problem)
    shown = min(iterations, question.rows or iterations, _MOST_ROUND_CELLS // len(blanks.states))
    asked = question.asked(problem)
    with_q = min(shown, max(1, _MOST_ROUND_CELLS // max(1, len(blanks.pairs)))) if "q_rounds" in asked else 0
    last_round_is_asked = "rounds" in asked and 0 < shown == iterations

    def backup(state: str, k: int, this: Path) -> Rule | None:
        if k <= with_q and state in blanks.with_q_values:
            return largest(*(entry("q_rounds", k, state, action) for action in process.states[state]))
        return bellman_rules.backup(process, state, ("rounds", k - 1) if k > 1 else initial, this, in_place)

    def q_value(k: int, state: str, action: str) -> Rule | None:
        last = ("rounds", k - 1) if k > 1 else initial
        return bellman_rules.backup(process, state, last, ("rounds", k), in_place, [action])

    def final(state: str) -> Rule | None:
        if last_round_is_asked:
            return entry("rounds", iterations, state)
        return backup(state, iterations, ("values",)) if iterations else None

    rounds = [
        blanks.values(maths("V_{}", k), ("rounds", k), partial(backup, k=k, this=("rounds", k)))
        for k in range(1, shown + 1)
    ]
    q_rounds = blanks.q_grids([(maths("Q_{}", k), ("q_rounds", k), partial(q_value, k)) for k in range(1, with_q + 1)])
    last = blanks.values(maths("V_{}", iterations), ("values",), final)
    grids = [*q_rounds, *blanks.grids(rounds), *blanks.grids([last])]
    return grids, ("rounds", iterations) if last_round_is_asked and "values" not in asked else ("values",)
