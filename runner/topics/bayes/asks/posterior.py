"""A distribution given evidence, by variable elimination or by enumeration."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import prod
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, remainder
from runner.exercise.form import Cell, CellType, Form, Piece
from runner.exercise.numerals import Numerals
from runner.exercise.prose import para, say
from runner.exercise.question import Mistakes, old_to_new
from runner.expressions.chance_laws import Chance, derived_chances
from runner.reading.errors import Faults, SpecError, warn
from runner.reading.model import Flag, OneOf, Several, Source
from runner.topics.bayes.algorithms.factors import Conditional, Variable, assignments, normalise, size, sum_product
from runner.topics.bayes.algorithms.inference import (
    Inference,
    PlannedStep,
    eliminate,
    enumerate_all,
    hidden_in,
    marginal,
    plan,
    relevant,
)
from runner.topics.bayes.asks._numeric import NumericQuestion, report_asked_and_given
from runner.topics.bayes.forms import posterior
from runner.topics.bayes.forms.elimination import factor_rules
from runner.topics.bayes.forms.posterior import MOST_BLANK_ROWS, FactorTables, row_key
from runner.topics.bayes.forms.quantities import chance
from runner.topics.bayes.problem import Beliefs, Net, notation
from runner.topics.bayes.problem.notation import key
from runner.topics.bayes.working.common import MOST_FACTOR_ROWS, entry_name, impossible, names
from runner.topics.bayes.working.elimination import EliminationWorking, factors_made
from runner.topics.bayes.working.enumeration import enumeration, formula


class Posterior(NumericQuestion[Beliefs]):
    """The distribution of some variables, given evidence.

    Answer: `distribution`, by value (`true, sun` for several), or null if the evidence is impossible; `evidence`, its
    probability; `unnormalised`, each value's probability together with the evidence. Elimination adds `factors`: for
    each variable summed out, `eliminated`, and the new factor's `over` and `rows`. If `marks` names `tables`,
    that key has each new factor's entries.
    """

    advice = "set 'prune: true', or use elimination with a better 'order'"
    headlines = ("distribution", "evidence")
    easily_confused = ("unnormalised", "distribution", "evidence")
    differences = old_to_new(distribution="the posterior of {name}", evidence="the probability of the evidence")

    of: Several[Source] = Field(min_length=1, description="A variable, or a list of them.")
    given: dict[Source, Source] = Field({}, description="The evidence: a value for each variable that is observed.")
    method: Annotated[str, OneOf("elimination", "enumeration")] = Field(
        "elimination", description="How it is worked out. A joint table is always enumerated."
    )
    order: Several[Source] | None = Field(
        None, description="The hidden variables, as they are summed out. By default, the smallest new factor is next."
    )
    prune: Flag = Field(False, description="First drop each variable that is not asked, given or an ancestor of one.")

    def _eliminates(self, problem: Beliefs) -> bool:
        return self.method == "elimination" and isinstance(problem, Net)

    def _tables(self, problem: Beliefs) -> Sequence[Conditional]:
        if not self.prune:
            return problem.tables
        return relevant(problem.tables, [*problem.each(self.of), *problem.evidence(self.given)])

    def _order(self, problem: Beliefs) -> list[Variable] | None:
        return None if self.order is None else problem.each(self.order)

    def check(self, problem: Beliefs) -> None:
        super().check(problem)
        asked = problem.each(self.of)
        given = problem.evidence(self.given)
        for name, variable in zip(self.of, asked, strict=True):
            if variable in given:
                report_asked_and_given(name)
        if "method" in self.model_fields_set and self.method == "elimination" and not self._eliminates(problem):
            raise SpecError(self.place("method"), "a joint table has no factors to eliminate; use 'enumeration'")
        if self.order is None:
            return
        order = problem.each(self.order)
        if not self._eliminates(problem):
            warn(self.key_place("order"), "enumeration has no order of elimination, so 'order' is not used")
            return
        with Faults() as faults:
            for name, variable in zip(self.order, order, strict=True):
                if variable in asked or variable in given:
                    role = "asked about" if variable in asked else "given"
                    faults.add(name.place, f"{name} is {role}, so it is not summed out; remove it from 'order'")
            if missing := [each.name for each in hidden_in(self._tables(problem), asked, given) if each not in order]:
                faults.add(self.place("order"), f"'order' must name every hidden variable; add {key(missing[:20])}")

    def subject_for(self, problem: Beliefs) -> str:
        return "Variable elimination" if self._eliminates(problem) else "Inference by enumeration"

    def wording(self, problem: Beliefs) -> Text:
        wanted = notation.distribution(problem.each(self.of), problem.evidence(self.given))
        if not isinstance(problem, Net):
            return say("Find {wanted}.", wanted=wanted)
        if self._eliminates(problem):
            return say("Find {wanted} by variable elimination.", wanted=wanted)
        return say("Find {wanted} by enumeration.", wanted=wanted)

    def givens(self, problem: Beliefs) -> list[Block]:
        if self._eliminates(problem) and (order := self._order(problem)):
            return [para("Sum out in the order {order}.", order=notation.listing(order))]
        return []

    def conventions(self, problem: Beliefs) -> list[Text]:
        told = problem.if_impossible(self.given)
        if not isinstance(problem, Net):
            return told
        if self.prune:
            told.append(say("First drop each variable that is not asked about, given, or an ancestor of one that is."))
        elif self._eliminates(problem):
            told.append(say("Every hidden variable is summed out, even one that cannot affect the result."))
        if self._eliminates(problem):
            told.append(say("A variable that is given is not counted among a factor's variables."))
        if self._eliminates(problem) and self.order is None:
            template = (
                "Sum out next the variable whose new factor has the fewest rows; of equals, the first in {order}."
            )
            told.append(say(template, order=names(problem.parents)))
        return told

    def form(self, problem: Beliefs) -> Form:
        asked = problem.each(self.of)
        given = problem.evidence(self.given)
        hidden = hidden_in(problem.tables, asked, given)
        pieces: list[Piece] = []
        joint_too = bool(given) and (self.marks is None or "unnormalised" in self.marks)
        marks = {"unnormalised": 2, "distribution": 1} if joint_too else {"distribution": 3}
        tables = None
        if self._eliminates(problem) and hidden:
            order = None if self.prune else self._order(problem)
            rows = min(self.rows or MOST_BLANK_ROWS, len(order or hidden))
            pieces.append(posterior.factor_steps(order or hidden, problem.variables.values(), rows, bool(order)))
            marks = {"factors": 2} | marks
            if "tables" in (self.marks or ()):
                tables = FactorTables(self._tables(problem), given)
                steps = self._few_and_small(plan(tables.tables, asked, given, self._order(problem)))
                pieces += [tables.add(i, *step) for i, step in enumerate(steps, 1)]
        pieces.append(posterior.distribution(asked, given, tables, joint_too))
        if given:
            label = notation.chance_of(given)
            pieces.append(Cell(("evidence",), CellType.NUMBER, label, rule=posterior.evidence_rule(asked), most=1))
        return Form(pieces, marks, lines=4 if tables or not isinstance(problem, Net) else min(3 + 2 * len(hidden), 14))

    def _few_and_small(self, planned: Iterable[PlannedStep]) -> list[PlannedStep]:
        steps = list(islice(planned, MOST_BLANK_ROWS + 1))
        if len(steps) > MOST_BLANK_ROWS or any(size(over) > MOST_BLANK_ROWS for _, over in steps):
            message = f"'tables' is for at most {MOST_BLANK_ROWS} factors of at most {MOST_BLANK_ROWS} rows"
            raise SpecError(self.key_place("marks", "tables"), message)
        return steps

    def algorithms(self, problem: Beliefs) -> list[Any]:
        return [eliminate if self._eliminates(problem) else enumerate_all, sum_product, normalise]

    def mistaken_answers(self, problem: Beliefs, answer: Answer, budget: Budget) -> Mistakes:
        given = problem.evidence(self.given)
        if len(given) > 1:
            alone = [marginal(problem.tables, [], {each: given[each]}, budget)[()] for each in given]
            yield {"evidence": prod(alone)}, say("It takes the events to be independent.")

    def answer(self, problem: Beliefs, context: Context) -> Answer:
        asked = problem.each(self.of)
        given = problem.evidence(self.given)
        tables = self._tables(problem)
        if self._eliminates(problem):
            run = eliminate(tables, asked, given, context.budget, self._order(problem))
        else:
            run = enumerate_all(tables, asked, given, context.budget)
        belief = normalise(run.joint)
        data: dict[str, Any] = {
            "distribution": belief and {key(values): share for values, share in belief.items()},
            "evidence": sum(run.joint.values()),
            "unnormalised": {key(values): weight for values, weight in run.joint.items()},
        }
        if self._eliminates(problem):
            data["factors"] = [
                {"eliminated": variable.name, "over": [each.name for each in new.over], "rows": size(new.over)}
                for variable, _, new in run.steps
            ]

        if "tables" in (self.marks or ()):
            made = [step.factor for step in run.steps]
            data["tables"] = [{row_key(row.values()): new.at(row) for row in assignments(new.over)} for new in made]

        summed_out = [step.variable for step in run.steps] if self.order else hidden_in(tables, asked, given)

        def named() -> dict[Path, tuple[Chance, Number | None]]:
            found: dict[Path, tuple[Chance, Number | None]] = {}
            for row in islice(assignments(asked), MOST_BLANK_ROWS):
                values = key(row.values())
                found["distribution", values] = chance(row, given), (data["distribution"] or {}).get(values)
                if given and not row.keys() & given.keys():
                    found["unnormalised", values] = chance({**row, **given}), data["unnormalised"][values]
            return found | ({("evidence",): (chance(given), data["evidence"])} if given else {})

        return Answer(
            data,
            lambda: [*self._working(problem, run, context.numerals.worked), _result(run, context.numerals)],
            sketch=lambda: _sketch(run, context.numerals),
            steps=len(run.steps),
            quantities=lambda: {path: name for path, (name, _) in named().items()},
            derivations=lambda earlier: [
                *derived_chances(named(), earlier),
                *remainder(("distribution", values) for values in data["distribution"] or ()),
                *(factor_rules(tables, summed_out, given, bool(self.order)) if run.steps else ()),
            ],
        )

    def _working(self, problem: Beliefs, run: Inference, numbers: Numerals) -> list[Block]:
        blocks: list[Block] = []
        if dropped := [table.heads[0] for table in problem.tables if table not in run.tables]:
            blocks.append(para("Pruning drops {dropped}, which would only sum to 1.", dropped=names(dropped)))
        if isinstance(problem, Net) and self._eliminates(problem):
            return blocks + EliminationWorking(run, numbers).blocks(problem, by_size=self.order is None)
        return blocks + enumeration(run, numbers)


def _sketch(run: Inference, numerals: Numerals) -> list[Block]:
    return EliminationWorking(run, numerals).sketch() or [Paragraph(formula(run.tables, run.asked, run.given))]


def _result(run: Inference, numerals: Numerals) -> Result:
    if (belief := normalise(run.joint)) is None:
        return impossible(run.given, say("So the posterior is not defined."))
    blocks: list[Block] = [
        Paragraph(numerals.equation(entry_name(run.asked, values, run.given), value=share))
        for values, share in islice(belief.items(), MOST_FACTOR_ROWS)
    ]
    if len(belief) > MOST_FACTOR_ROWS:
        blocks.append(para("{count} more rows are left out.", count=f"{len(belief) - MOST_FACTOR_ROWS:,}"))
    return Result([*blocks, factors_made(run)] if run.steps else blocks)
