"""The numbered list of a problem's constraints."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from renderers.document import Block, Paragraph, Table, Text, plain
from renderers.maths import Math, chain, maths, scripted
from runner.exercise.prose import agree, say, sentences, series
from runner.expressions import formulas
from runner.expressions.expression import Expression, Scope
from runner.expressions.terms import Term
from runner.reading.ambiguity import collected_ambiguities
from runner.reading.errors import SpecError
from runner.reading.nodes import Scalar
from runner.topics.csp.parsing.constraints import Family, Instance
from runner.topics.csp.problem.boards import Layout, Squares
from runner.topics.csp.problem.notation import Notation, side_by_side, written

_MOST_SPELLED_OUT = 4
_LINE_WIDTH = 84
_WITH_SLOTS = re.compile(r"(\w*)((?:\{[^{}]+\}\w*)+)")


@dataclass(frozen=True)
class ListedConstraint:
    text: Text
    instances: Sequence[Instance]


def lines(families: Sequence[Family], notation: Notation, board: Layout | None) -> list[ListedConstraint]:
    """A large family takes one line. What the rules of a Sudoku say is left out."""
    found = []
    for family in families:
        instances = [each for each in family.instances if not _is_implied(each, board)]
        if len(instances) > _MOST_SPELLED_OUT and (text := _general(family)):
            found.append(ListedConstraint(text, instances))
        else:
            found += [ListedConstraint(text_of(each, notation), [each]) for each in instances]
    return found


def _is_implied(instance: Instance, board: Layout | None) -> bool:
    return isinstance(board, Squares) and instance.constraints[0].differs and board.implies(instance.variables)


def text_of(instance: Instance, notation: Notation) -> Text:
    if instance.expression:
        return written(instance.expression)
    if len(instance.variables) == 2:
        return chain("≠", map(notation.variable, instance.variables))
    return say("{variables} all differ", variables=notation.variables(instance.variables, most=None))


def blocks(listed: Sequence[ListedConstraint], board: Layout | None) -> list[Block]:
    rules: Text = ""
    heading = agree(len(listed), "The constraint is:", "The constraints are:")
    if isinstance(board, Squares) and board.latin:
        rules = say("The values in each row all differ, as do those in each column.")
        if board.box:
            rules = say("The values in each row all differ, as do those in each column and in each outlined box.")
        heading = "Besides that:"
    if not listed:
        return [Paragraph(rules or say("There are no constraints."))]
    across = max(1, min(4, _LINE_WIDTH // (max(len(plain(each.text)) for each in listed) + 8)))
    gap = "\u2003" * (across > 1)
    entries: list[list[Text]] = [[f"({number})", [each.text, gap]] for number, each in enumerate(listed, 1)]
    rows = side_by_side(entries, across)
    table = Table([], rows, align="rl" * (len(rows[0]) // 2), style="bare")
    return [Paragraph(sentences(rules, say(heading)), lead=True), table]


def _general(family: Family) -> Text:
    """The family's expression with its slots as subscripts, and what its names run over. Empty if it has none."""
    rule = family.rule
    if not rule or not family.keys.holds or not (first := family.instances[0].expression):
        return ""
    stand_ins: dict[str, Math] = {}

    def stand_in(match: re.Match[str]) -> str:
        pieces = enumerate(re.split("[{}]", match[2]))
        scripts = [_formula(piece, rule.scope) if i % 2 else piece for i, piece in pieces if piece]
        name = f"_{len(stand_ins)}_"
        index = chain(",", scripts)
        stand_ins[name] = scripted(match[1], below=index) if match[1] else maths("{}", index)
        if not match[1] and not re.fullmatch(r"\{\w+\}", match[2]):
            stand_ins[name] = maths("({})", index)
        return name

    try:
        with collected_ambiguities():
            text = Scalar.unplaced(_WITH_SLOTS.sub(stand_in, family.keys.holds))
            scope = replace(first.scope, constants={}, parameters=[*rule.loops, *stand_ins])
            constraint = formulas.formula(Expression(text, scope), stand_ins)
    except SpecError:  # a slot stands where no name may, as within quotes
        return ""
    ranges = [_range(name, term) for name, term in rule.loops.items()]
    conditions = [formulas.formula(rule.condition)] if rule.condition else []
    return say("{constraint}, for all {ranges}", constraint=constraint, ranges=series([*ranges, *conditions]))


def _formula(text: str, scope: Scope) -> Math:
    return formulas.formula(Expression(Scalar.unplaced(text), scope))


def _range(name: str, term: Term) -> Math:
    variable = formulas.variable(name)
    if term.expression:
        match term.expression.tree:
            case ast.Call(ast.Name("range"), [*start, ast.Constant(int(stop))]) if len(start) < 2:
                first = formulas.instance(term.expression, start[0], lambda *_: None) if start else 0
                return maths("{} ≤ {} ≤ {}", first, variable, stop - 1)
    return maths("{} ∈ {}", variable, _term(term, "⦃{}⦄"))


def _term(term: Term, brackets: str) -> Math:
    if term.expression:
        return formulas.formula(term.expression)
    if isinstance(term.node, Scalar):
        return formulas.variable(str(term.node))
    return maths(brackets, chain(",", [_term(part, "[{}]") for part in term.parts]))
