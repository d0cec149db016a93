"""A decision tree as if-then rules, and as Prolog."""

import re
from collections.abc import Hashable, Iterator, Mapping
from itertools import product
from typing import Any, ClassVar

from renderers import document
from renderers.document import Block, Comparison, Heading, Paragraph, Result, RuleSet, Strong, Text
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context, Known
from runner.exercise.follow_through import Path, Rule, fixed, pick
from runner.exercise.form import Cell, CellType, Form, Grid, named
from runner.exercise.prose import bullets, counted, para, say, sentences, series
from runner.exercise.replays import RowsReplay
from runner.reading.numbers import NUMBER
from runner.topics.learning.algorithms.decisions import MISSING, Condition, Split, merged, walk, way_of_missing
from runner.topics.learning.algorithms.growing import learn
from runner.topics.learning.algorithms.table import exactly
from runner.topics.learning.asks._common import TreeQuestion, class_names
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.attributes import as_number
from runner.topics.learning.problem.classifier import Classifier, pretty, spelled
from runner.topics.learning.problem.learned_tree import trees_by_root
from runner.topics.learning.working.trees import learned_figure

MOST_RULES = 300
_MOST_ROWS = 25
_USUAL_ROWS = 8
_MOST_NAMES = 60
_BOUND = re.compile(rf"^{NUMBER}(?= <=? )|(?:(?<= [<>] )|(?<= [<>]= )){NUMBER.replace('?P<exponent>', '?:')}$")


class Rules(TreeQuestion[Classifier | Data]):
    """One rule for each leaf, and a Prolog program in `STEM_files/STEM.pl` with `classify` and a dialogue `main`.

    Answer: `rules` (from left to right, each `if`, a list of conditions, and `then`) and `attributes` (those tested,
    in order of first use).
    """

    subject = "Rules from a decision tree"
    headlines = ("rules",)
    differences: ClassVar = {"attributes": "the tree tests {new}, not {old}"}

    def wording(self, problem: Classifier | Data) -> Text:
        return say("Derive the tree's if-then rules, and write them in Prolog.")

    def conventions(self, problem: Classifier | Data) -> list[Text]:
        if not isinstance(problem, Data):
            return [say("There is one rule for each leaf, numbered as in the figure.")]
        return [*super().conventions(problem), say("There is one rule for each leaf, from left to right.")]

    def form(self, problem: Classifier | Data) -> Form:
        usual = _USUAL_ROWS if isinstance(problem, Data) else min(len(problem.rules), _MOST_ROWS)
        conditions = _conditions(problem)
        classes = named(class_names(problem))
        rows: list[list[Text | Cell]] = [
            [
                str(number),
                Cell(("rules", number, "if"), CellType.SET, say("Conditions of rule {rule}", rule=number), conditions),
                Cell(
                    ("rules", number, "then"),
                    CellType.NAME,
                    say("Class of rule {rule}", rule=number),
                    classes,
                    size="short",
                ),
            ]
            for number in range(1, (self.rows or usual) + 1)
        ]
        caption: Text = ""
        if isinstance(problem, Data):
            caption = say("You may not need every row.")
        elif len(rows) < len(problem.rules):
            caption = say("The first {count} rules.", count=len(rows))
        tested = Cell(("attributes",), CellType.SET, say("Attributes tested"), named(problem.attributes))
        return Form([Grid([say("Rule"), say("If"), say("Then")], rows, caption), tested], {"rules": 1}, lines=6)

    def algorithms(self, problem: Classifier | Data) -> list[Any]:
        return [learn, walk, merged] if isinstance(problem, Data) else [walk, merged]

    def answer(self, problem: Classifier | Data, context: Context) -> Answer:
        tree = self.tree(problem, context.budget)
        rules = [{"if": rule.conditions(), "then": rule.leaf.verdict} for rule in tree.rules.values()]
        return Answer(
            {"attributes": list(tree.attributes), "rules": rules},
            lambda: [*([] if tree is problem else [learned_figure(tree, context)]), *_write_up(tree)],
            entries=lambda: _entries(tree),
            leeway=lambda: _other_spellings(tree),
            sketch=lambda: _first_clause(tree),
            steps=len(rules),
            replay=lambda: RowsReplay("rules", ["then"]),
            derivations=lambda earlier: self._by_own_root(problem, context, earlier),
        )

    def _by_own_root(
        self, problem: Classifier | Data, context: Context, earlier: Mapping[Hashable, Known]
    ) -> Iterator[tuple[Path, Rule]]:
        """The rules of the tree that grows from the root which the student chose before."""
        if isinstance(problem, Data) and (root := earlier.get(("root", self.method(problem)))):
            for name, (_, tree) in trees_by_root(problem, self.method(problem), context.budget).items():
                yield ("attributes",), pick(root.entry, {name: fixed(list(tree.attributes))})
                for rule in tree.rules.values():
                    for column, value in (("if", rule.conditions()), ("then", rule.leaf.verdict)):
                        yield ("rules", rule.number, column), pick(root.entry, {name: fixed(value)})

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """A threshold means the same however it was typed."""

        def plainly(bound: re.Match[str]) -> str:
            return bound[0] if (value := as_number(bound[0])) is None else exactly(value)

        rules = [rule | {"if": [_BOUND.sub(plainly, test) for test in rule["if"]]} for rule in stored["rules"]]
        return stored | {"rules": rules}


def _conditions(problem: Classifier | Data) -> dict[str, Text]:
    """What a rule might be made of: each branch's condition, and each pair of bounds."""
    if isinstance(problem, Data):
        pairs = ((name, value) for name, each in problem.attributes.items() for value in each.categories[:_MOST_NAMES])
        return named(f"{name} = {value}" for name, value in pairs)
    shown = list(problem.rules.values())[:_MOST_ROWS]
    single = list(dict.fromkeys(condition for rule in shown for condition in rule.path))[:_MOST_NAMES]
    bounds = [
        (low, high)
        for low, high in product(single, single)
        if low.attribute == high.attribute and low.operator[0] + high.operator[0] == "><" and low.holds(high.value)
    ]
    return {spelled(*group): pretty(*group) for group in [*((each,) for each in single), *bounds]}


def _entries(tree: Classifier) -> dict[Path, Any]:
    return {
        ("rules", rule.number, "if"): AnnotatedEntry(rule.conditions(), ", ".join(rule.tests()))
        for rule in tree.rules.values()
    }


def _other_spellings(tree: Classifier) -> dict[Path, AnyOf]:
    """A rule may give its two bounds apart, or every test on its path."""
    return {
        ("rules", rule.number, "if"): AnyOf(
            [[str(test) for group in merged(rule.path) for test in group], [*dict.fromkeys(map(str, rule.path))]]
        )
        for rule in tree.rules.values()
    }


def _first_clause(tree: Classifier) -> list[Block]:
    from renderers.prolog import first_clause

    return [document.Listing(first_clause(_rule_set(tree)), "prolog"), para("The other rules follow this pattern.")]


def _write_up(tree: Classifier) -> list[Block]:
    rules = list(tree.rules.values())
    method: list[Text] = [
        say(
            "Each path from the root to a leaf gives one rule: the tests along the path are its conditions, "
            "and the leaf is its conclusion."
        )
    ]
    if any(len(merged(rule.path)) < len(rule.path) for rule in rules):
        method.append(say("Where a path tests an attribute more than once, only the tightest bounds are kept."))
    if any(test.doubtful for test in rules[0].path):
        method.append(say("The thresholds are rounded, as scikit-learn printed them."))
    size: list[Text] = [say("The tree has {rules}.", rules=Strong(counted(len(rules), "rule")))]
    if len(rules) > MOST_RULES:
        size.append(say("The first {shown} follow, and the Prolog program has them all.", shown=MOST_RULES))
    found: list[Block] = [
        Paragraph(sentences(*size), lead=True),
        bullets((rule.sentence(tree.target) for rule in rules[:MOST_RULES]), start=1),
    ]
    for rule in rules[:MOST_RULES]:
        if clash := tree.obstacle(rule):
            both = series(
                pretty(test) if test in rule.path else say("{test} (its stated range)", test=pretty(test))
                for test in clash
            )
            never = Strong(say("Rule {unreachable} can never be reached.", unreachable=rule.number))
            found.append(Paragraph(sentences(never, say("No input meets both {tests}.", tests=both))))
    return [Paragraph(sentences(*method)), Result(found), Heading(say("The rules in Prolog"), 2), _rule_set(tree)]


def _comparison(condition: Condition) -> Comparison:
    return Comparison(condition.attribute, condition.operator, condition.typed)


def _rule_set(tree: Classifier) -> RuleSet:
    splits = [node for node, _ in walk(tree.root) if isinstance(node, Split)]
    index: dict[object, int] = {split: i for i, split in enumerate(splits)}
    attributes = [
        document.Attribute(
            each.name,
            each.description(),
            each.categories,
            each.least.typed if each.least else None,
            each.most.typed if each.most else None,
        )
        for each in tree.attributes.values()
    ]
    rules = [
        ([_comparison(test) for group in merged(rule.path) for test in group], leaf.verdict)
        for leaf, rule in tree.rules.items()
    ]
    tests = [[(_comparison(test), index.get(child)) for test, child in split.branches] for split in splits]
    for split, branches in zip(splits, tests, strict=True):
        if (way := way_of_missing(split)) and way[0].operator != "is":
            branches.append((Comparison(split.attribute, "is", MISSING), index[way[1]]))
    return RuleSet(tree.target, attributes, rules, tests)
