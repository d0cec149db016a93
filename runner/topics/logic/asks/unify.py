"""The most general unifier of two terms."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text, plain
from runner.exercise.answer import VOID, AnnotatedEntry, Answer, AnyOf, Context, Leeway, RoughWork
from runner.exercise.follow_through import Path, Rule
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import result, say
from runner.exercise.question import Question
from runner.exercise.shortening import MOST_ROWS
from runner.logic import notation
from runner.logic.syntax import TypedSentence, read_term
from runner.logic.terms import Bindings, Term, TermTooLarge, spelled, substitute, variables_in
from runner.reading.errors import Faults, read_each
from runner.reading.model import Several, Source
from runner.topics.logic.algorithms.unification import Comparison, unification, variable_first
from runner.topics.logic.forms.bindings import from_a_wrong_yes, from_other_values
from runner.topics.logic.parsing.misspelt import check_spelling
from runner.topics.logic.parsing.unquantified import check_named_like_variables, check_used_like_variables
from runner.topics.logic.problem import Knowledge

_MOST_BLANKS = 12
_ACTIONS = {
    "same": "already equal",
    "open": "compare arguments",
    "bind": "bind",
    "occurs": "occurs check",
    "clash": "names differ",
    "arity": "arities differ",
}


class Unify(Question[Knowledge]):
    """The most general unifier of two terms or atoms, step by step, with the occurs check.

    Answer: `unifiable`; `unifier`, by variable and fully substituted; and `unified`, what both terms become. The last
    two are null if there is no unifier.
    """

    subject = "Unification"
    headlines = ("unifiable", "unifier")
    often_none = ("unified",)
    differences: ClassVar[Mapping[str, str]] = {"unifier": "{name} is bound to {new}, not {old}"}
    advice = "use smaller terms"
    computed_by = (unification,)

    terms: Several[Source] = Field(description="The two terms. A variable that is in both is the same variable.")

    def check(self, problem: Knowledge) -> None:
        written = read_each(self.terms, lambda source: TypedSentence(True, source, read_term(source)[1]))
        with Faults() as faults:
            if len(self.terms) != 2:
                faults.add(self.place("terms"), f"'terms' must list two terms, not {len(self.terms)}")
        check_spelling([], written)
        check_named_like_variables(written)
        check_used_like_variables([], written)

    def _pair(self) -> list[Term]:
        return [read_term(source)[0] for source in self.terms]

    def wording(self, problem: Knowledge) -> Text:
        left, right = map(notation.term, self._pair())
        template = "Find the most general unifier of {left} and {right}, or say why there is none."
        return say(template, left=left, right=right)

    def specifics(self, problem: Knowledge) -> list[Text]:
        left, right = map(notation.term, self._pair())
        return [say("The terms are {left} and {right}.", left=left, right=right)]

    def conventions(self, problem: Knowledge) -> list[Text]:
        return [
            say(
                "Unification goes from left to right and makes the occurs check; of two variables, the left is bound "
                "to the right; and no bound variable is left in a unifier's values."
            )
        ]

    def form(self, problem: Knowledge) -> Form:
        verdict = Cell(("unifiable",), CellType.TRUTH, say("Do they unify?"))
        unified = Cell(("unified",), CellType.NAME, say("Both become"))
        variables = variables_in(self._pair())
        if not 0 < len(variables) <= _MOST_BLANKS:
            return Form([verdict, unified], {"unifiable": 1, "unified": 3}, lines=4)
        rows: list[list[Text | Cell]] = [
            [notation.term(name), Cell(("unifier", name), CellType.NAME, notation.term(name))] for name in variables
        ]
        grid = Grid([say("Variable"), say("Value, if it is bound")], rows)
        return Form([grid, verdict, unified], {"unifier": 3, "unifiable": 1}, lines=3)

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        left, right = self._pair()
        steps = unification(left, right, context.budget)
        unifier = steps[-1].bindings
        unified = None if unifier is None else substitute(left, unifier)
        data = {
            "unifiable": unifier is not None,
            "unifier": None if unifier is None else {name: spelled(value) for name, value in unifier.items()},
            "unified": None if unified is None else spelled(unified),
        }
        values: dict[Path, Term] = {("unifier", name): value for name, value in (unifier or {}).items()}
        values |= {} if unified is None else {("unified",): unified}
        empty: dict[Path, Any] = {("unifier", name): VOID for name in variables_in([left, right])}
        so_far: dict[Path, Leeway] = dict.fromkeys(empty if unifier is None else (), RoughWork(("unifiable",)))
        return Answer(
            data,
            lambda: [_working(steps), _result(steps[-1], unified)],
            entries=lambda: empty | {path: AnnotatedEntry(spelled(v), notation.term(v)) for path, v in values.items()},
            leeway=lambda: so_far | {path: AnyOf([plain(notation.term(value))]) for path, value in values.items()},
            sketch=lambda: [Paragraph(_failure(steps[-1]))] if unifier is None else [],
            steps=len(steps),
            derivations=lambda earlier: _derivations(left, right, unifier),
        )


def _derivations(left: Term, right: Term, unifier: Bindings | None) -> Iterator[tuple[Path, Rule]]:
    with suppress(TermTooLarge):
        if unifier is None:
            yield from from_a_wrong_yes(left, right)
        elif len(variables := variables_in([left, right])) <= _MOST_BLANKS:
            yield from from_other_values(left, right, variables)


def _shown(term: Term) -> Text:
    return notation.abridged(notation.term(term))


def _failure(step: Comparison) -> Text:
    if step.outcome == "occurs":
        variable, value = variable_first(step.left, step.right)
        template = "{variable} occurs in {value}, so the occurs check fails."
        return say(template, variable=_shown(variable), value=_shown(value))
    if step.outcome == "arity":
        template = "{left} and {right} have different numbers of arguments."
    else:
        template = "{left} and {right} have different names, which no binding can change."
    return say(template, left=_shown(step.left), right=_shown(step.right))


def _so_far(bindings: Bindings | None) -> Text:
    return say("failure") if bindings is None else notation.substitution(bindings)


def _working(steps: list[Comparison]) -> Block:
    numbered = list(enumerate(steps, 1))
    rows: list[list[Text]] = [
        [str(number), _shown(step.left), _shown(step.right), say(_ACTIONS[step.outcome]), _so_far(step.bindings)]
        for number, step in (numbered if len(steps) <= MOST_ROWS else numbered[: MOST_ROWS - 5] + numbered[-5:])
    ]
    if len(steps) > MOST_ROWS:
        rows.insert(-5, ["…", "", "", say("{count} steps left out", count=len(steps) - MOST_ROWS), ""])
    head = [say("Step"), say("Left"), say("Right"), say("Action"), say("Bindings so far")]
    caption = say("Each pair is shown with the bindings so far applied to it.")
    told = [Step([Table(head, [row])]) for row in rows]
    return Steps(None, told, [Table(head, rows, caption)], notation=caption)


def _result(last: Comparison, unified: Term | None) -> Block:
    if last.bindings is None or unified is None:
        return result("There is {verdict}. {reason}", verdict=Strong(say("no unifier")), reason=_failure(last))
    template = "The most general unifier is {unifier}, which makes both terms {unified}."
    return result(template, unifier=notation.substitution(last.bindings), unified=_shown(unified))
