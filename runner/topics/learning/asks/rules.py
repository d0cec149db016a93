"""A decision tree as if-then rules, and as Prolog."""

from typing import Any

from renderers import document
from renderers.document import Block, Comparison, Heading, Result, RuleSet, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import bullets, counted, lead, para
from runner.exercise.question import Question
from runner.topics.learning.algorithms.decisions import Condition, Split, merged, walk
from runner.topics.learning.problem import Classifier, pretty

MOST_RULES = 300


class Rules(Question[Classifier]):
    """One rule for each leaf, and a Prolog program in `STEM_files/STEM.pl` with `classify` and a dialogue `main`.

    Answer: `rules` (from left to right, each `if`, a list of conditions, and `then`) and `attributes` (those tested,
    in order of first use).
    """

    def wording(self, problem: Classifier) -> Text:
        return "Derive the tree's if-then rules, and write them in Prolog."

    def algorithms(self, problem: Classifier) -> list[Any]:
        return [walk, merged]

    def answer(self, problem: Classifier, context: Context) -> Answer:
        rules = [{"if": rule.conditions(), "then": rule.leaf.verdict} for rule in problem.rules.values()]
        return Answer({"attributes": list(problem.attributes), "rules": rules}, lambda: _write_up(problem))


def _write_up(problem: Classifier) -> list[Block]:
    rules = list(problem.rules.values())
    method = (
        "Each path from the root to a leaf gives one rule: the tests along the path are its conditions, "
        "and the leaf is "
        "its conclusion. Where a path tests an attribute more than once, only the tightest bounds are kept."
    )
    shown = "" if len(rules) <= MOST_RULES else f" The first {MOST_RULES} follow, and the Prolog program has them all."
    found: list[Block] = [lead("The tree has {}.{}", Strong(counted(len(rules), "rule")), shown)]
    found.append(bullets((rule.sentence(problem.target) for rule in rules[:MOST_RULES]), start=1))
    for rule in rules[:MOST_RULES]:
        if clash := problem.obstacle(rule):
            both = " and ".join(pretty(c) + ("" if c in rule.path else " (its stated range)") for c in clash)
            found.append(para("{} No input meets both {}.", Strong(f"Rule {rule.number} can never be reached."), both))
    return [para("{}", method), Result(found), Heading("The rules in Prolog", 2), _rule_set(problem)]


def _comparison(condition: Condition) -> Comparison:
    return Comparison(condition.attribute, condition.operator, condition.typed)


def _rule_set(problem: Classifier) -> RuleSet:
    splits = [node for node, _ in walk(problem.root) if isinstance(node, Split)]
    index = {split: i for i, split in enumerate(splits)}
    return RuleSet(
        problem.target,
        [
            document.Attribute(
                a.name, a.description(), a.categories, *(limit.typed if limit else None for limit in (a.least, a.most))
            )
            for a in problem.attributes.values()
        ],
        [
            ([_comparison(c) for group in merged(rule.path) for c in group], leaf.verdict)
            for leaf, rule in problem.rules.items()
        ],
        [
            [(_comparison(c), index[to] if isinstance(to, Split) else None) for c, to in split.branches]
            for split in splits
        ],
    )
