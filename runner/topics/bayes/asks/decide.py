"""The action of greatest expected utility, and what an observation is worth."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic import Field

from renderers.document import Block, Span, Text
from renderers.document.phrases import words
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context, Known
from runner.exercise.follow_through import Path, Rule, best, entry, largest, remainder, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.prose import para, say, sentences, series
from runner.exercise.question import old_to_new
from runner.expressions.chance_laws import Chance, derived_chances
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError
from runner.reading.model import Several, Source
from runner.topics.bayes.algorithms.decisions import (
    Choice,
    Observation,
    Utility,
    choose,
    outcomes,
    value_of_information,
)
from runner.topics.bayes.algorithms.factors import Assignment, Variable, assignments, combinations, size
from runner.topics.bayes.asks._numeric import NumericQuestion
from runner.topics.bayes.forms import quantities
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.problem.notation import key
from runner.topics.bayes.working.choices import ChoiceWorking, expected_utility, information
from runner.topics.bayes.working.common import entry_name, impossible, names

_MOST_ROWS = 16
_MOST_COLUMNS = 4


class Decide(NumericQuestion[Net]):
    """The best action, and the value of perfect information.

    Answer: `utilities` (expected, by action), `best` (all that tie), `value`, and `chances`, the distribution of the
    utility's chance parents. `observe` adds `vpi`, and `outcomes`: for each, its `p`, `utilities` and `value`. All
    are null if the evidence is impossible.
    """

    subject = "Expected utility and value of information (VPI)"
    kinds = ("bayes_net",)
    advice = "observe fewer variables"
    headlines = ("best", "value", "vpi")
    easily_confused = ("utilities", "value", "vpi")
    differences = old_to_new(
        best="the best action",
        value="the greatest expected utility",
        vpi="the value of the information",
        utilities="the expected utility of {name}",
    )

    given: dict[Source, Source] = Field({}, description="The evidence: a value for each variable that is observed.")
    observe: Several[Source] = Field([], description="A variable or a list, which could be seen before choosing.")

    def _utility(self, problem: Net) -> Utility:
        if problem.utility is None:
            raise SpecError(self.place("ask"), "this question needs a 'decision' and a 'utility' in the problem")
        return problem.utility

    def check(self, problem: Net) -> None:
        self._utility(problem)
        super().check(problem)
        given = problem.evidence(self.given)
        for name, variable in zip(self.observe, problem.each(self.observe), strict=True):
            if variable in given:
                message = f"{name} is already given, so observing it is worth 0; remove it from 'given' or 'observe'"
                ambiguous(name.place, name, message)

    def wording(self, problem: Net) -> Text:
        told = say("Find the expected utility of each action, and the best action.")
        if not self.observe:
            return told
        observed = names(problem.each(self.observe))
        return sentences(told, say("What is the value of observing {observed} before choosing?", observed=observed))

    def specifics(self, problem: Net) -> list[Text]:
        observed = names(problem.each(self.observe))
        return [say("What could be observed before choosing is {observed}.", observed=observed)] if self.observe else []

    def givens(self, problem: Net) -> list[Block]:
        evidence = series(notation.settings(problem.evidence(self.given)))
        return [para("The evidence is {evidence}.", evidence=evidence)] if evidence else []

    def conventions(self, problem: Net) -> list[Text]:
        told: list[Text] = [say("{symbol} is expected utility. If actions tie for best, give all.", symbol=words("EU"))]
        if self.observe:
            told.append(say("{symbol} is the value of perfect information.", symbol=words("VPI")))
        return told + problem.if_impossible(self.given)

    def form(self, problem: Net) -> Form:
        utility = self._utility(problem)
        given = problem.evidence(self.given)
        weighed = list(combinations(utility.causes)) if utility.causes and size(utility.causes) <= _MOST_ROWS else []
        pieces: list[Piece] = [
            Cell(("chances", key(values)), CellType.NUMBER, entry_name(utility.causes, values, given))
            for values in weighed
        ]
        for action, payoffs in utility.payoffs.items():
            rule = summed(entry("chances", key(values)) * payoffs[values] for values in weighed) if weighed else None
            pieces.append(Cell(("utilities", action), CellType.NUMBER, expected_utility(action, given), rule=rule))
        scores = {action: entry("utilities", action) for action in utility.payoffs}
        pieces.append(Cell(("best",), CellType.SET, say("Best action"), named(scores), offered=True, rule=best(scores)))
        pieces.append(Cell(("value",), CellType.NUMBER, say("Its expected utility"), rule=largest(*scores.values())))
        marks = {"utilities": 2, "best": 1}
        if weighed and given and not given.keys() & set(utility.causes):
            marks = {"chances": 1} | marks
        if observed := problem.each(self.observe):
            now = entry("value") if "value" in (self.marks or ()) else largest(*scores.values())
            pieces += _information_blanks(utility, observed, given, now)
            marks |= {"outcomes": 3, "vpi": 1}
        return Form(pieces, marks, lines=6 if observed else 4)

    def algorithms(self, problem: Net) -> list[Any]:
        return [choose, outcomes, value_of_information] if self.observe else [choose]

    def answer(self, problem: Net, context: Context) -> Answer:
        utility = self._utility(problem)
        given = problem.evidence(self.given)
        observed = problem.each(self.observe)
        choice = choose(problem.tables, utility, given, context.budget)
        if choice is None:
            keys = ["utilities", "best", "value", "chances", *(["vpi", "outcomes"] if observed else [])]
            return Answer(dict.fromkeys(keys), lambda: [impossible(given, say("So no expected utility is defined."))])
        data: dict[str, Any] = {"utilities": choice.utilities, "best": choice.best, "value": choice.value}
        data["chances"] = {key(values): chance for values, chance in choice.belief.items() if values}
        after = outcomes(problem.tables, utility, choice, observed, context.budget) if observed else []
        if observed:
            data["vpi"] = value_of_information(choice, after)
            data["outcomes"] = {
                key(seen.values()): {"p": chance, "utilities": then and then.utilities, "value": then and then.value}
                for seen, chance, then in after
            }
        working = ChoiceWorking(problem.tables, utility, context)
        follow_through = _FollowThrough(utility, choice, after)
        return Answer(
            data,
            lambda: working.write_up(observed, choice, after),
            sketch=lambda: [working.value_of_observing(observed, choice, after) if observed else working.sums(choice)],
            steps=len(after),
            quantities=follow_through.quantities,
            derivations=follow_through.derivations,
        )


class _FollowThrough:
    """How a decision's blanks follow from the probabilities that a student gave in earlier questions."""

    def __init__(self, utility: Utility, choice: Choice, after: Sequence[Observation]) -> None:
        self._utility = utility
        self._choice = choice
        self._after = after[:_MOST_ROWS]

    def _beliefs(self, choice: Choice) -> dict[tuple[str, ...], tuple[Chance, Number]]:
        return {
            values: (quantities.chance(dict(zip(self._utility.causes, values, strict=True)), choice.given), share)
            for values, share in islice(choice.belief.items(), _MOST_ROWS)
            if values
        }

    def _chances(self) -> dict[Path, tuple[Chance, Number]]:
        beliefs = self._beliefs(self._choice).items()
        found: dict[Path, tuple[Chance, Number]] = {("chances", key(values)): belief for values, belief in beliefs}
        for seen, share, _ in self._after:
            found["outcomes", key(seen.values()), "p"] = quantities.chance(seen, self._choice.given), share
        return found

    def _choices(self) -> dict[Path, Choice]:
        """By the path of their expected utilities."""
        later = {("outcomes", key(seen.values()), "utilities"): then for seen, _, then in self._after if then}
        return dict([(("utilities",), self._choice), *later.items()])

    def quantities(self) -> dict[Path, Hashable]:
        names: dict[Path, Hashable] = {path: name for path, (name, _) in self._chances().items()}
        for path, choice in self._choices().items():
            names |= {(*path, action): ("EU", action, quantities.chance(choice.given)) for action in choice.utilities}
        return names

    def derivations(self, earlier: Mapping[Hashable, Known]) -> Iterator[tuple[Path, Rule]]:
        """An expected utility moves with each earlier probability that it weighs."""
        yield from derived_chances(self._chances(), earlier)
        for group in ("chances", "outcomes"):
            yield from remainder(path for path in self._chances() if path[0] == group)
        for path, choice in self._choices().items():
            beliefs = self._beliefs(choice)
            by_path: dict[Path, tuple[Chance, Number]] = dict(beliefs.items())
            shares = dict(derived_chances(by_path, earlier))
            shares |= {values: earlier[name].entry for values, (name, _) in beliefs.items() if name in earlier}
            for action, payoffs in self._utility.payoffs.items():
                changes = ((shares[row] - share) * payoffs[row] for row, (_, share) in beliefs.items() if row in shares)
                yield (*path, action), summed([choice.utilities[action], *changes])


def _information_blanks(utility: Utility, observed: Sequence[Variable], given: Assignment, now: Rule) -> list[Piece]:
    actions = list(utility.payoffs) if len(utility.payoffs) <= _MOST_COLUMNS else []
    rows: list[list[Text | Span | Cell]] = []
    terms = []
    for seen in islice(assignments(observed), _MOST_ROWS):
        path = ("outcomes", key(seen.values()))
        chance = Cell((*path, "p"), CellType.NUMBER, notation.chance_of(seen, given))
        each = [
            Cell((*path, "utilities", action), CellType.NUMBER, expected_utility(action, seen)) for action in actions
        ]
        rule = largest(*(entry(*cell.path) for cell in each)) if each else None
        label = say("Greatest expected utility if {seen}", seen=series(notation.settings(seen)))
        rows.append([*seen.values(), chance, *each, Cell((*path, "value"), CellType.NUMBER, label, rule=rule)])
        terms.append(entry(*path, "p") * entry(*path, "value"))
    head: list[Text] = [
        *map(notation.name, observed),
        words("Probability"),
        *(expected_utility(action, {}) for action in actions),
        words("Greatest"),
    ]
    gain = summed(terms) - now if size(observed) <= _MOST_ROWS else None
    grid = Grid(head, rows, say("After each observation."))
    return [grid, Cell(("vpi",), CellType.NUMBER, information(observed, given), rule=gain)]
