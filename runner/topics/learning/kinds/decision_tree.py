"""A decision tree, typed as YAML or pasted from scikit-learn."""

import re
from collections import Counter
from collections.abc import Collection

from pydantic import Field

from runner.basics.grouping import grouped
from runner.exercise.kind import Kind
from runner.reading import nodes as reading
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, Place, SpecError, nearest, quoted
from runner.reading.model import Model, Name, RawNode, Source
from runner.reading.nodes import Pairs, Scalar
from runner.reading.numbers import number
from runner.topics.learning.algorithms.decisions import MISSING, OPPOSITES, Condition, Leaf, Node, Split, walk
from runner.topics.learning.parsing.sklearn_export import read_export
from runner.topics.learning.parsing.spellings import respellings
from runner.topics.learning.problem.attributes import Attribute, AttributeKeys, middle_size
from runner.topics.learning.problem.classifier import Classifier

_COMPARISON = re.compile(r"\s*([^<>≤≥=]*[^<>≤≥=\s])\s*(<=|>=|[<>≤≥])\s*([^<>≤≥=\s][^<>≤≥=]*)")

Uses = list[tuple[str, Place]]


class ThresholdKeys(Model):
    """A node of a `decision_tree` that compares a number."""

    test: Source = Field(alias="if", description="An attribute, one of `<` `<=` `>` `>=`, and a number.")
    then: RawNode = Field(description="The node if it holds.")
    otherwise: RawNode = Field(alias="else", description="The node if it does not.")


class CasesKeys(Model):
    """A node of a `decision_tree` that goes by category."""

    split: Name = Field(description="The attribute.")
    cases: dict[Name, RawNode] = Field(min_length=1, description="The node for each of its values.")


class _TreeReader:
    """Reads a typed tree, and notes where each split stands and where each name is used."""

    def __init__(self) -> None:
        self.places: dict[Split, Place] = {}
        self.classes: Uses = []
        self.attributes: Uses = []
        self.categories: dict[str, Uses] = {}
        """By attribute."""

    def node(self, source: reading.Node, faults: Faults) -> Node:
        if isinstance(source, Scalar) and source.strip() and "\n" not in source:
            self.classes.append((str(source), source.place))
            return Leaf(str(source))
        with faults.catch():
            if not isinstance(source, Pairs):
                raise SpecError(
                    source.place,
                    "a node is a class name, a mapping with if, then and else, or one with split and cases",
                )
            branches, place = (_cases if {"split", "cases"} & source.keys() else _threshold)(source)
            attribute = branches[0][0].attribute
            self.attributes.append((attribute, place))
            if isinstance(cases := source.get(Scalar("cases")), Pairs):
                self.categories.setdefault(attribute, []).extend((str(case), case.place) for case in cases)
            split = Split(attribute, [(condition, self.node(child, faults)) for condition, child in branches])
            self.places[split] = place
            return split
        return Leaf("")

    def report_slips(self, declared: Collection[str]) -> None:
        """Two attributes that are both `declared` are meant to differ."""
        _report_respellings(self.classes, "classes")
        _report_respellings(self.attributes, "attributes", declared)
        for attribute, uses in self.categories.items():
            _report_respellings(uses, f"values of {attribute}")


class DecisionTreeKeys(Kind):
    """A classifier. Give either `tree` or `sklearn`."""

    parts = (ThresholdKeys, CasesKeys)

    target: Name = Field(description="What is predicted. In a CSV file, the column of true classes.")
    attributes: dict[Name, AttributeKeys] = Field({}, description="Units, meanings and ranges, by attribute.")
    tree: RawNode | None = Field(
        None,
        description=(
            "The root. A node is a class, a mapping with `if`, `then` and `else`, or one with `split` and `cases`."
        ),
    )
    sklearn: Source | None = Field(
        None, description="What scikit-learn's `export_text` prints, with or without weights."
    )

    def build(self) -> Classifier:
        reader = _TreeReader()
        if self.tree is not None and self.sklearn is None:
            with Faults() as faults:
                root = reader.node(self.tree, faults)
        elif self.sklearn is not None and self.tree is None:
            root = read_export(self.sklearn, reader.places)
        else:
            raise SpecError(self.key_place("sklearn"), "give the tree once: either as 'tree' or as 'sklearn'")
        used = grouped((node.attribute, node) for node, _ in walk(root) if isinstance(node, Split))
        with Faults() as faults:
            unused = [name for name in self.attributes if name not in used]
            attributes = {}
            for name, own in used.items():
                if name not in self.attributes and (meant := nearest(name, unused, 0.85)):
                    advice = f"did you mean {quoted(meant)}? If not, list it there too"
                    faults.add(reader.places[own[0]], f"{quoted(name)} is not under 'attributes'; {advice}")
                with faults.catch():
                    attributes[name] = self._attribute(name, own, reader.places)
        reader.report_slips(self.attributes.keys())
        return Classifier(self.target, root, attributes, list(self.attributes), export=self.sklearn)

    def _attribute(self, name: str, splits: list[Split], places: dict[Split, Place]) -> Attribute:
        for split in splits:
            if (split.branches[0][0].operator == "=") != (splits[0].branches[0][0].operator == "="):
                raise SpecError(
                    places[split], f"{quoted(name)} is tested both as a number and as a category; keep to one"
                )
        conditions = [condition for split in splits for condition, _ in split.branches]
        values = [condition.value for condition in conditions]
        attribute = Attribute(
            name,
            categories=list(dict.fromkeys(each.typed for each in conditions if each.operator == "=")),
            may_be_truth=all(not isinstance(value, str) and 0 < value < 1 for value in values),
            may_be_missing=self.sklearn is not None and MISSING in values,
            usual_size=middle_size(sorted(value for value in values if not isinstance(value, str))),
        )
        return self.attributes[name].describe(attribute) if name in self.attributes else attribute


def _report_respellings(uses: Uses, noun: str, declared: Collection[str] = ()) -> None:
    first = dict(reversed(uses))
    for slip, usual in respellings(Counter(name for name, _ in uses)):
        if slip not in declared or usual not in declared:
            message = f"{quoted(slip)} and {quoted(usual)} on line {first[usual].line} would be different {noun}"
            ambiguous(first[slip], slip, f"{message}; spell them alike")


def _cases(source: Pairs) -> tuple[list[tuple[Condition, reading.Node]], Place]:
    keys = CasesKeys.read(source)
    branches = [(Condition(keys.split, "=", value, value), child) for value, child in keys.cases.items()]
    return branches, keys.place("split")


def _threshold(source: Pairs) -> tuple[list[tuple[Condition, reading.Node]], Place]:
    keys = ThresholdKeys.read(source)
    if not (match := _COMPARISON.fullmatch(keys.test.rstrip())):
        advice = "write it like 'Area <= 81000'; for categories use 'split' and 'cases'"
        raise SpecError(keys.test.place, f"cannot read the test {quoted(keys.test)}; {advice}")
    name = " ".join(match[1].split())
    sign = {"≤": "<=", "≥": ">="}.get(match[2], match[2])
    typed = match[3]
    try:
        value = number(typed)
    except ValueError as error:
        raise SpecError(keys.test.inside(match.start(3)), str(error)) from None
    yes = Condition(name, sign, value, typed)
    no = Condition(name, OPPOSITES[sign], value, typed)
    return [(yes, keys.then), (no, keys.otherwise)], keys.test.place
