"""A Bayes net, perhaps with a decision."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field

from runner.basics.numbers import Number
from runner.exercise.chances import Chances, chance
from runner.exercise.kind import Kind
from runner.exercise.numerals import DECIMALS, Numerals
from runner.reading.errors import Faults, SpecError, quoted, read_each, suggest
from runner.reading.files import File, NamedFile
from runner.reading.model import Exact, Line, Model, RawNode, Several, Source
from runner.reading.nodes import Items, Node, Pairs, Scalar, is_null, placed
from runner.topics.bayes.algorithms.decisions import Utility
from runner.topics.bayes.algorithms.factors import Variable, assignments, combinations, size
from runner.topics.bayes.parsing import nets
from runner.topics.bayes.parsing.nets import Row, Written
from runner.topics.bayes.problem import TRUTHS, Net

if TYPE_CHECKING:
    from runner.topics.bayes.parsing.bif import Block


class VariableKeys(Model):
    """A variable. With no keys, it is true or false and has no parents."""

    outside_fingerprint = ("about",)

    about: Line | None = Field(None, description="What it stands for, which the figure shows under its name.")
    values: list[Source] | None = Field(None, min_length=1, description="Its values. The default is true and false.")
    parents: Several[Source] = Field([], description="The variables that it depends on directly.")
    p: RawNode | None = Field(
        None,
        description="A probability for each value or, of two values, for the first. With parents, a mapping from "
        "their values (`true, sun`) to such a row. Leave it out everywhere to ask only about the structure.",
    )

    @classmethod
    def expand(cls, node: object) -> object:
        return {} if is_null(node) else node


class DecisionKeys(Model):
    """A choice. No variable depends on it."""

    name: Source = Field(description="What the utility's `parents` call it.")
    values: list[Source] = Field(min_length=1, description="The actions.")


class UtilityKeys(Model):
    """What each outcome is worth."""

    parents: Several[Source] = Field(min_length=1, description="The decision, and the variables that matter.")
    values: dict[Source, Exact] = Field(description="A utility for each combination of their values: `take, rain`.")


class BayesNet(Kind):
    """Variables, each with its parents and its table of probabilities."""

    variables: dict[Source, VariableKeys] | None = Field(None, min_length=1, description="By name, in any order.")
    file: File | None = Field(None, description="A BIF file in or below the spec's folder, in place of `variables`.")
    decision: DecisionKeys | None = Field(None, description="The choice to be made, for `decide`.")
    utility: UtilityKeys | None = Field(None, description="The utilities, for `decide`.")

    def build(self) -> Net:
        if self.variables and self.file:
            raise SpecError(self.key_place("file"), "give 'variables' or 'file', not both")
        if self.file:
            net = self._from_file(self.file)
        elif self.variables:
            net = self._from_keys(self.variables)
        else:
            raise SpecError(self.place(), "a Bayes net needs 'variables', or a BIF 'file'")
        if self.decision and self.utility:
            return replace(net, utility=_utility(self.decision, self.utility, net.variables))
        if self.decision or self.utility:
            given, missing = ("decision", "utility") if self.decision else ("utility", "decision")
            raise SpecError(self.key_place(given), f"a '{given}' needs a '{missing}'; add it")
        return net

    def _from_keys(self, written: Mapping[Scalar, VariableKeys]) -> Net:
        truths = [*map(Scalar.unplaced, TRUTHS)]
        tables = {}
        with Faults() as faults:
            for name, keys in written.items():
                for parent in keys.parents:
                    if self.decision and parent == self.decision.name and parent not in written:
                        faults.add(parent.place, f"no variable may depend on the decision, {quoted(parent)}")
                if keys.p is not None:
                    with faults.catch():
                        tables[name] = _table(name, keys, keys.p)
                elif any(other.p is not None for other in written.values()):
                    faults.add(name.place, f"{name} has no 'p'; give every variable its probabilities, or none")
        values = {name: keys.values or truths for name, keys in written.items()}
        net = self._net(values, {name: keys.parents for name, keys in written.items()}, tables)
        return replace(net, about={net.variables[name]: keys.about for name, keys in written.items() if keys.about})

    def _from_file(self, file: NamedFile) -> Net:
        from runner.topics.bayes.parsing.bif import Bif

        bif = Bif(file)
        with Faults() as faults:
            for name in bif.blocks:
                if name not in bif.variables:
                    faults.add(name.place, f"unknown variable {quoted(name)}; {suggest(name, bif.variables)}")
            for name in bif.variables:
                if name not in bif.blocks:
                    faults.add(name.place, f"{name} has no 'probability' block")
        parents = {name: bif.blocks[name].parents for name in bif.variables}
        tables = {name: _block(bif.blocks[name], bif.variables) for name in bif.variables}
        return replace(self._net(bif.variables, parents, tables), file=file.name)

    def _net(
        self,
        values: Mapping[Scalar, Sequence[Scalar]],
        parent_names: Mapping[Scalar, Sequence[Scalar]],
        written: Mapping[Scalar, Written],
    ) -> Net:
        variables = {str(name): nets.new_variable(name, values[name], i) for i, name in enumerate(values)}
        named = {variables[name]: names for name, names in parent_names.items()}
        parents = dict(read_each(named, lambda each: (each, nets.parents_of(named[each], variables))))
        order = nets.ancestral_order(parents, named)
        chances = Chances()
        typed = {variables[name]: table for name, table in written.items()}
        tables = read_each(typed, lambda each: nets.conditional(each, parents[each], typed[each], chances))
        numerals = DECIMALS if self.file else Numerals.typed_in(self.node())
        return Net(variables, tables, chances, numerals, parents, order)


def _table(name: str, keys: VariableKeys, table: Node) -> Written:
    values = keys.values or TRUTHS
    if not keys.parents:
        return Written(table, [Row(table, [], _chances(table, values))])
    if not isinstance(table, Pairs):
        message = f"{name} has parents, so 'p' needs a row for each combination of their values, as in 'true: 0.9'"
        raise SpecError(table.place, message)
    return Written(table, [Row(row, _split(row, table[row]), _chances(table[row], values)) for row in table])


def _split(row: Scalar, value: Node) -> list[Scalar]:
    if value == "":
        raise SpecError(row.place, "this row has no number; inside {...}, put a key that has a comma in quotes")
    return [placed(Scalar(piece.strip()), row) for piece in row.split(",")]


def _chances(row: Node, values: Sequence[str]) -> list[Number]:
    if isinstance(row, Items):
        return [*map(_chance, row)]
    if isinstance(row, Scalar):
        first = _chance(row)
        return [first, 1 - first] if len(values) == 2 else [first]
    for value in row:
        if value not in values:
            advice = f"{suggest(value, values)}, or list 'parents' if these are rows"
            raise SpecError(value.place, f"{quoted(value)} is not one of this variable's values; {advice}")
    return [_chance(row[Scalar(value)]) if value in row else 0 for value in values]


def _chance(node: Node) -> Number:
    if not isinstance(node, Scalar):
        raise SpecError(node.place, "this must be a probability, such as 0.3 or 1/3")
    return node.read(chance)


def _block(block: "Block", values: Mapping[Scalar, Sequence[Scalar]]) -> Written:
    if not block.whole or not all(parent in values for parent in block.parents):
        return Written(block.name, block.rows, block.default)
    parents = [Variable(parent, tuple(values[parent]), 0) for parent in block.parents]
    source, _, chances = block.whole
    count = size(parents)
    if len(chances) != count * len(values[block.name]):
        message = f"this table has {len(chances)} numbers, but {block.name} needs {count * len(values[block.name])}"
        raise SpecError(source.place, message)
    rows = [Row(source, [*map(Scalar, row)], chances[i::count]) for i, row in enumerate(combinations(parents))]
    return Written(block.name, [*rows, *block.rows], block.default)


def _utility(decision_keys: DecisionKeys, keys: UtilityKeys, variables: Mapping[str, Variable]) -> Utility:
    if decision_keys.name in variables:
        raise SpecError(decision_keys.name.place, f"{quoted(decision_keys.name)} is also a variable; rename one")
    decision = nets.new_variable(decision_keys.name, decision_keys.values, 0)
    parents = nets.parents_of(keys.parents, {**variables, decision.name: decision})
    if decision not in parents:
        raise SpecError(keys.place("parents"), f"the utility must depend on the decision; add {quoted(decision.name)}")
    written = [Row(row, _split(row, keys.node("values", row)), [value]) for row, value in keys.values.items()]
    with Faults() as faults:
        rows = nets.by_values("the utility", parents, Written(keys.node("values"), written), faults)
    causes = tuple(parent for parent in parents if parent is not decision)
    payoffs: dict[str, dict[tuple[str, ...], Number]] = {action: {} for action in decision.values}
    for setting, row in zip(assignments(parents), rows.values(), strict=True):
        payoffs[setting[decision]][tuple(setting[cause] for cause in causes)] = row.chances[0]
    return Utility(decision, causes, payoffs)
