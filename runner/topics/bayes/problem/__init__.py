"""The problems: a joint distribution, given as a net or as one table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from dataclasses import field, replace
from fractions import Fraction
from itertools import islice
from typing import Literal

from renderers.document import Beside, Block, Figure, Span, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from renderers.pictures import Edge, Graph, TreeNode
from runner.exercise.chances import Chances
from runner.exercise.kind import Misreadings, Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, instruct, line, para, say, series
from runner.reading.errors import Faults, SpecError, quoted, read_each, suggest
from runner.reading.nodes import Scalar
from runner.topics.bayes.algorithms.decisions import Utility
from runner.topics.bayes.algorithms.factors import Conditional, Variable, assignments, combinations, size
from runner.topics.bayes.problem import notation

TRUTHS = ("true", "false")
_MOST_PRINTED = 300
"""Rows of tables."""
_MOST_MISREAD = 8
MOST_DRAWN = 20
_DEEPEST_UPRIGHT = 4


def value_of(variable: Variable, text: Scalar) -> str:
    """The value that is meant. Letter case may differ, since YAML's `true` is a BIF file's `TRUE`."""
    if text in variable.values:
        return str(text)
    alike = [value for value in variable.values if value.casefold() == text.casefold()]
    if len(alike) != 1:
        message = f"{quoted(text)} is not a value of {variable.name}; {suggest(text, variable.values)}"
        raise SpecError(text.place, message)
    return alike[0]


@frozen
class Beliefs(Problem):
    """A joint distribution over some variables: what a net and a joint table have in common."""

    variables: Mapping[str, Variable]
    tables: Sequence[Conditional]
    """Their product is the joint distribution. There are none if only a net's structure is given."""
    chances: Chances
    numerals: Numerals

    def variable(self, name: Scalar) -> Variable:
        if name not in self.variables:
            raise SpecError(name.place, f"unknown variable {quoted(name)}; {suggest(name, self.variables)}")
        return self.variables[name]

    def each(self, names: Iterable[Scalar]) -> list[Variable]:
        """The variables of these names, none of which may stand twice."""
        found: dict[Variable, None] = {}
        with Faults() as faults:
            for name in names:
                with faults.catch():
                    if self.variable(name) in found:
                        raise SpecError(name.place, f"{quoted(name)} is named twice; remove one")
                    found[self.variable(name)] = None
        return list(found)

    def evidence(self, given: Mapping[Scalar, Scalar]) -> dict[Variable, str]:
        return dict(read_each(given, lambda name: (self.variable(name), value_of(self.variable(name), given[name]))))

    def if_impossible(self, evidence: Sized) -> list[Text]:
        """What to write if the evidence is impossible. It is said if any table has a 0, so it is no hint."""
        if not evidence or all(all(table.weights) for table in self.tables):
            return []
        return [instruct("Where the evidence is impossible, write “none” for what is then not defined.")]


@frozen
class Joint(Beliefs):
    def givens(self) -> list[Text]:
        names = series(map(notation.name, self.variables.values()))
        return [say("The table gives the joint distribution of {variables}.", variables=names)]

    def exhibits(self) -> list[Block]:
        (table,) = self.tables
        stated = self.numerals.stated
        whole = size(table.over) <= 32
        shown = [row for row, weight in zip(assignments(table.over), table.weights, strict=True) if weight or whole]
        head = [*map(notation.name, table.over), maths("P")]
        rows: list[list[Text]] = [[*row.values(), stated(table.at(row))] for row in shown]
        omitted = [para("Every other row has probability 0.")] if len(rows) < len(table.weights) else []
        return [Table(head, rows, align="l" * len(table.over) + "r"), *omitted, *self.chances.remarks()]


@frozen
class Net(Beliefs):
    parents: Mapping[Variable, Sequence[Variable]]
    ancestral: Sequence[Variable]
    """The variables, taking each time the first whose parents are done."""
    about: Mapping[Variable, str] = field(default_factory=dict)
    utility: Utility | None = None
    file: str = ""

    def variable(self, name: Scalar) -> Variable:
        if self.utility and name == self.utility.decision.name:
            raise SpecError(name.place, f"{quoted(name)} is the decision, which is chosen; name a chance variable")
        return super().variable(name)

    def misreadings(self) -> Misreadings:
        for table in self.tables[:_MOST_MISREAD]:
            for weights, mistake in _misread(table):
                misread = Conditional.of(table.heads, table.parents, weights)
                yield replace(self, tables=[misread if each is table else each for each in self.tables]), mistake

    def story(self) -> list[Text]:
        if len(self.parents) > 13:
            return [say("A Bayes net has {count}.", count=counted(len(self.parents), "variable"))]
        return [say("A Bayes net has the variables {variables}.", variables=series(map(notation.name, self.parents)))]

    def givens(self) -> list[Text]:
        facts: list[Text] = []
        if two_valued := [notation.name(variable) for variable in self.parents if variable.values == TRUTHS]:
            if len(two_valued) == len(self.parents):
                facts.append(say("Each variable is true or false."))
            else:
                facts.append(say("The values of {variables} are true and false.", variables=series(two_valued)))
        if len(self.parents) > MOST_DRAWN and not self.tables:
            arrows = series(self._arrows(), most=_MOST_PRINTED)
            facts.append(say("The arrows are {arrows}.", arrows=arrows) if arrows else say("There is no arrow."))
        if self.utility:
            decision = self.utility.decision
            template = "The decision {decision} is between {actions}, and {utility} is the utility."
            actions = series(decision.values)
            facts.append(say(template, decision=notation.name(decision), actions=actions, utility=maths("U")))
        return facts

    def exhibits(self) -> list[Block]:
        blocks: list[Block] = []
        tables: list[Block] = []
        if len(self.parents) <= MOST_DRAWN:
            blocks.append(Figure(net_picture(self), say("The net."), self._alt_text()))
        if self.file and sum(size(table.parents) for table in self.tables) > _MOST_PRINTED // 5:
            blocks.append(para("The net and its tables are in the file {file}.", file=self.file))
        elif sum(size(table.parents) for table in self.tables) > _MOST_PRINTED:
            blocks.append(para("The tables are too long to print."))
        else:
            tables += map(self._table, self.tables)
        if self.utility:
            tables.append(self._payoffs(self.utility))
        blocks += [Beside(tables)] if tables else []
        return blocks + self.chances.remarks()

    def _arrows(self) -> list[str]:
        return [f"{parent.name} → {child.name}" for child, above in self.parents.items() for parent in above]

    def _alt_text(self) -> str:
        arrows = self._arrows()
        return (
            line("A net with the arrows {arrows}.", arrows=series(arrows)) if arrows else line("A net with no arrow.")
        )

    def _table(self, table: Conditional) -> Table:
        (variable,) = table.heads
        stated = self.numerals.stated
        values = variable.values[:1] if variable.values == TRUTHS else variable.values
        rows: list[list[Text]] = [
            [*row.values(), *(stated(table.at(row | {variable: value})) for value in values)]
            for row in assignments(table.parents)
        ]
        parents = [*map(notation.name, table.parents)]
        align = "l" * len(parents) + "c" * len(values)
        if variable.values == TRUTHS:
            return Table([*parents, notation.conditional(table, {variable: "true"})], rows, align=align)
        over: list[Text | Span] = [*[""] * len(parents), Span(notation.conditional(table, {}), len(values))]
        return Table([*parents, *values], rows, align=align, over=over)

    def _payoffs(self, utility: Utility) -> Block:
        if size(utility.causes) > _MOST_PRINTED:
            return para("The table of utilities is too long to print.")
        stated = self.numerals.stated
        causes = [*map(notation.name, utility.causes)]
        rows: list[list[Text]] = [
            [*values, *(stated(payoffs[values]) for payoffs in utility.payoffs.values())]
            for values in combinations(utility.causes)
        ]
        title = maths("U({})", notation.listing([utility.decision, *utility.causes]))
        over: list[Text | Span] = [*[""] * len(causes), Span(title, len(utility.payoffs))]
        return Table([*causes, *utility.payoffs], rows, align="l" * len(causes) + "c" * len(utility.payoffs), over=over)


def layout_of(net: Net) -> Literal["down", "across"]:
    depths: dict[Variable, int] = {}
    for variable in net.ancestral:
        depths[variable] = 1 + max((depths[parent] for parent in net.parents[variable]), default=0)
    return "down" if max(depths.values()) <= _DEEPEST_UPRIGHT else "across"


def net_picture(net: Net) -> Graph:
    """With what each variable is about, and any decision."""
    nodes = [TreeNode([each.name, net.about[each]] if each in net.about else [each.name]) for each in net.parents]
    edges = [Edge(parent.position, child.position) for child, above in net.parents.items() for parent in above]
    legend = []
    if net.utility:
        edges += [Edge(cause.position, len(nodes) + 1) for cause in net.utility.causes]
        edges.append(Edge(len(nodes), len(nodes) + 1))
        nodes += [TreeNode([], "terminal", net.utility.decision.name), TreeNode([], "diamond", "U")]
        legend = [
            (TreeNode([]), words("chance")),
            (TreeNode([], "terminal"), words("decision")),
            (TreeNode([], "diamond"), words("utility")),
        ]
    return Graph(nodes, edges, directed=True, legend=legend, layout=layout_of(net), round=True)


def _misread(table: Conditional) -> Iterator[tuple[list[Fraction], Text]]:
    """The table's probabilities, with a prior ignored, or with those of a row the wrong way round."""
    (head,) = table.heads
    chances = [Fraction(weight, table.denominator) for weight in table.weights]
    if not table.parents:
        template = "It ignores the prior, as if the values of {variable} were equally likely."
        yield [Fraction(1, len(chances))] * len(chances), say(template, variable=notation.name(head))
    for i, row in enumerate(islice(assignments(table.parents), _MOST_MISREAD) if len(head.values) == 2 else ()):
        one, other = (notation.conditional(table, {**row, head: value}) for value in head.values)
        swapped = [*chances[: 2 * i], chances[2 * i + 1], chances[2 * i], *chances[2 * i + 2 :]]
        yield swapped, say("It mixes up {one} and {other}.", one=one, other=other)
