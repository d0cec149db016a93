"""Which events are independent."""

from collections.abc import Sequence
from itertools import combinations, islice
from math import prod
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, equation, maths
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, by_sign, entry, pick, smallest
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import para, say, sentences, series
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.expressions.chance_laws import Chance, claims
from runner.expressions.chance_mistakes import mistaken_chances
from runner.expressions.events import both, chance_of
from runner.expressions.formulas import variable
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import Name, refuse_repeats
from runner.topics.counting.algorithms.outcomes import independent, tally
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.arguments import Argument

_MOST_DERIVED = 5
_MOST_LARGER_GROUPS = 200
_MOST_TABLED = 6
"""With more events, the form has no row for each pair."""


class Independence(Question[Events]):
    """Whether events are independent in pairs, and all together.

    Answer: `pairs` (such as `"B, Y": false`, in the order given) and `mutual`. The form also has blanks for the
    working, which `marks` may name: `single`, `joint` and `product`.
    """

    subject = "Independence of events"
    headlines = ("pairs", "mutual")
    easily_confused = ("single", "joint", "product")
    computed_by = (tally, independent)
    differences = old_to_new(pairs="independence of {name}:", mutual="mutual independence", p="P({name})")

    events: list[Name] | None = Field(None, description="The events to test. The default is all.")

    def _names(self, problem: Events) -> list[str]:
        return list(problem.events) if self.events is None else self.events

    def check(self, problem: Events) -> None:
        names = self._names(problem)
        with Faults() as faults:
            for i, name in enumerate(names):
                if name not in problem.events:
                    message = f"unknown event {quoted(name)}; {suggest(name, problem.events)}"
                    faults.add(self.place("events", i), message)
            refuse_repeats(self, "events", names)
        if len(names) < 2:
            raise SpecError(self.place("events"), "independence needs at least two events; add one")

    def wording(self, problem: Events) -> Text:
        names = self._names(problem)
        template = (
            "Are {events} independent? Justify your answer from the definition."
            if len(names) == 2
            else "Which pairs of {events} are independent? Are they mutually independent? "
            "Justify your answers from the definition."
        )
        return say(template, events=series(map(variable, names), most=None))

    def specifics(self, problem: Events) -> list[Text]:
        return [say("The events to test are {events}.", events=series(map(variable, self._names(problem)), most=None))]

    def form(self, problem: Events) -> Form:
        names = self._names(problem)
        mutual = Cell(("mutual",), CellType.TRUTH, say("Mutually independent"))
        if len(names) > _MOST_TABLED:
            return Form([mutual], {"mutual": 1}, lines=12)
        singles = [Cell(("single", name), CellType.NUMBER, chance_of(name)) for name in names]
        head = [say("Pair"), say("Probability of both"), say("Product of their probabilities"), say("Independent")]
        pieces: list[Piece] = [
            Grid([cell.label for cell in singles], [singles], working=True),
            Grid(head, [_row(*pair) for pair in combinations(names, 2)], say("The test of each pair.")),
            mutual,
        ]
        marks = {"single": 2, "joint": 2, "product": 1, "pairs": 2} | ({"mutual": 1} if len(names) > 2 else {})
        return Form(pieces, marks, lines=4)

    def mistaken_answers(self, problem: Events, answer: Answer, budget: Budget) -> Mistakes:
        odds = problem.odds(budget)
        for pair in combinations(self._names(problem), 2):
            for chance, mistake in mistaken_chances(both(*pair), None, odds.of):
                yield {"joint": {_key(*pair): chance}}, mistake

    def answer(self, problem: Events, context: Context) -> Answer:
        odds = problem.odds(context.budget)
        names = self._names(problem)
        pairs = list(combinations(names, 2))
        joint = {pair: odds.of(both(*pair)) for pair in pairs}
        product = {(first, second): odds.of(first) * odds.of(second) for first, second in pairs}
        verdicts = {pair: joint[pair] == product[pair] for pair in pairs}
        mutual = all(verdicts.values()) and independent(odds.tally, [odds.names.index(name) for name in names])
        working = _Working(problem, odds, context, names, verdicts, mutual)

        def entries() -> dict[Path, Any]:
            found: dict[Path, Any] = {("single", name): odds.of(name) for name in names}
            for pair in pairs:
                found["joint", _key(*pair)] = joint[pair]
                found["product", _key(*pair)] = product[pair]
            return found

        def quantities() -> dict[Path, Chance]:
            found: dict[Path, Chance] = {("single", name): Chance(claims(name)) for name in names}
            return found | {("joint", _key(*pair)): Chance(claims(both(*pair))) for pair in pairs}

        every_pair = smallest(*(entry("pairs", _key(*pair)) for pair in pairs))
        mutually = pick(every_pair, {"False": False} | ({"True": True} if len(names) == 2 else {}))
        groups = [*((name,) for name in names), *pairs, names]
        return Answer(
            {"pairs": {_key(*pair): verdict for pair, verdict in verdicts.items()}, "mutual": mutual},
            working.write_up,
            entries,
            sketch=working.sketch,
            grounds={"p": {" and ".join(group): odds.of(both(*group)) for group in groups}},
            quantities=quantities,
            derivations=lambda earlier: [(("mutual",), mutually)],
        )


def _key(first: str, second: str) -> str:
    return f"{first}, {second}"


def _row(first: str, second: str) -> list[Text | Cell]:
    key = _key(first, second)
    pair = chain(",", [variable(first), variable(second)])
    multiplied = entry("single", first) * entry("single", second)
    equal = by_sign(entry("joint", key) - entry("product", key), False, True, False)
    return [
        pair,
        Cell(("joint", key), CellType.NUMBER, chance_of(both(first, second))),
        Cell(("product", key), CellType.NUMBER, chain("·", [chance_of(first), chance_of(second)]), rule=multiplied),
        Cell(("pairs", key), CellType.TRUTH, say("{pair} independent", pair=pair), rule=equal),
    ]


@frozen
class _Working:
    problem: Events
    odds: Odds
    context: Context
    names: list[str]
    pairs: dict[tuple[str, str], bool]
    mutual: bool

    def write_up(self) -> list[Block]:
        argument = Argument(self.problem, self.odds, self.context)
        groups = [*self.pairs, *self._larger_groups()]
        for name in self.names:
            argument.derive(name)
        for group in groups if len(self.names) <= _MOST_DERIVED else ():
            argument.derive(both(*group))
        test = sentences(
            Strong(say("The test.")),
            say(
                "Two events are independent exactly when the probability of both is the product of their probabilities."
            ),
            say("Mutual independence needs the same of every group of them.") if len(self.names) > 2 else "",
        )
        rows: list[list[Text]] = [
            [*self._sides(group), say("yes" if self._passes(group) else "no")] for group in groups
        ]
        head = [say("Joint probability"), say("Product of the probabilities"), say("Equal")]
        table = Table(head, shortened(rows, MOST_NEEDED))
        return [*argument.working(), Paragraph(test, lead=True), table, Result(self._verdicts())]

    def sketch(self) -> list[Block]:
        """What settles mutual independence, which the form's table of pairs does not show."""
        if len(self.names) == 2:
            return []
        if not all(self.pairs.values()):
            return [para("A pair is not independent, so the events are not mutually independent.")]
        joint, product = self._sides(self._larger_groups()[-1])
        return [para("{joint}, and {product}.", joint=joint, product=product)]

    def _larger_groups(self) -> list[Sequence[str]]:
        """If every pair passes, the groups of three or more, up to the first that fails."""
        if not all(self.pairs.values()):
            return []
        found: list[Sequence[str]] = []
        larger = (group for size in range(3, len(self.names) + 1) for group in combinations(self.names, size))
        for group in islice(larger, _MOST_LARGER_GROUPS):
            found.append(group)
            if not self._passes(group):
                break
        return found

    def _passes(self, group: Sequence[str]) -> bool:
        return self.odds.of(both(*group)) == prod(map(self.odds.of, group))

    def _sides(self, group: Sequence[str]) -> tuple[Math, Math]:
        exact = self.context.numerals.exact
        chances = [self.odds.of(name) for name in group]
        joint = equation(chance_of(both(*group)), exact(self.odds.of(both(*group))))
        return joint, equation(chain("·", map(chance_of, group)), chain("·", map(exact, chances)), exact(prod(chances)))

    def _verdicts(self) -> list[Block]:
        events = series(map(variable, self.names))
        if len(self.names) == 2:
            verdict = Strong(say("independent" if self.mutual else "not independent"))
            return [para("{events} are {verdict}.", events=events, verdict=verdict)]
        verdict = Strong(say("mutually independent" if self.mutual else "not mutually independent"))
        together = para("The events are {verdict}.", verdict=verdict)
        if len(set(self.pairs.values())) == 1:
            which = Strong(say("Every pair" if all(self.pairs.values()) else "No pair"))
            return [para("{which} of {events} is independent.", which=which, events=events), together]
        return [
            para("Independent pairs: {independent}.", independent=self._listed(True)),
            para("Pairs that are not independent: {dependent}.", dependent=self._listed(False)),
            together,
        ]

    def _listed(self, wanted: bool) -> Text:
        return series(
            maths("({}, {})", *map(variable, pair)) for pair, verdict in self.pairs.items() if verdict == wanted
        )
