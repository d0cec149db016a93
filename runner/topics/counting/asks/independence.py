"""Which events are independent."""

from itertools import combinations
from typing import Any

from pydantic import Field

from renderers.document import Text
from renderers.maths import chain
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, by_sign, entry, pick, smallest
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say, series
from runner.exercise.question import Question, old_to_new
from runner.expressions.chance_laws import Chance, claims
from runner.expressions.events import both, chance_of
from runner.expressions.formulas import variable
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import Name, refuse_repeats
from runner.topics.counting.algorithms.outcomes import independent, tally
from runner.topics.counting.problem import Events
from runner.topics.counting.working.independence import Tests

_MOST_TABLED = 6
"""With more events, the form has no row for each pair."""


class Independence(Question[Events]):
    """Whether events are independent in pairs, and all together.

    Answer: `pairs` (such as `"B, Y": false`, in the order given) and `mutual`. The form also has blanks for the
    working, which `marks` may name: `single`, `joint` and `product`.
    """

    subject = "Independence of events"
    headlines = ("pairs", "mutual")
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
        return say(template, events=series(map(variable, names), most=len(names)))

    def specifics(self, problem: Events) -> list[Text]:
        names = self._names(problem)
        return [say("The events to test are {events}.", events=series(map(variable, names), most=len(names)))]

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

    def answer(self, problem: Events, context: Context) -> Answer:
        odds = problem.odds(context.budget)
        names = self._names(problem)
        pairs = list(combinations(names, 2))
        joint = {pair: odds.of(both(*pair)) for pair in pairs}
        product = {(first, second): odds.of(first) * odds.of(second) for first, second in pairs}
        verdicts = {pair: joint[pair] == product[pair] for pair in pairs}
        mutual = all(verdicts.values()) and independent(odds.tally, [odds.names.index(name) for name in names])
        working = Tests(problem, odds, context, names, verdicts, mutual)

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
