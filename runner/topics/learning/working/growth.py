"""How a tree was learned: at each node the counts, the impurity and every column's gain, and then the tree."""

from collections.abc import Iterator, Sequence

from renderers.document import Beside, Block, Bullets, Paragraph, Result, Strong, Table, Text, Together
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, Token, chain, linear, maths
from runner.exercise.answer import Context
from runner.exercise.prose import counted, joined, para, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, MOST_TERMS, first_few, total
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Node, Split, merged, walk
from runner.topics.learning.algorithms.growing import FEW_ROWS, Learned, Test, Visit
from runner.topics.learning.algorithms.table import Counts
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.classifier import Classifier, pretty
from runner.topics.learning.working.arithmetic import listed, row_numbers
from runner.topics.learning.working.trees import regions, shown_earlier

_MOST_NODES = 7
_MOST_COLUMNS = 15
_MOST_BRANCHES = 6
_MOST_WORKED = 6
_MOST_LEAVES = 16
_MOST_ROWS_NAMED = 16


@frozen
class Growth:
    data: Data
    learned: Learned
    tree: Classifier
    context: Context

    @property
    def _symbol(self) -> Math:
        return maths("H" if self.learned.measure.name == "entropy" else "G")

    @property
    def _is_small(self) -> bool:
        return self.data.size <= FEW_ROWS and len(self.data.features) <= _MOST_WORKED

    def write_up(self) -> list[Block]:
        nodes = [(node, path) for node, path in walk(self.learned.root) if isinstance(node, Split) or not path]
        highest = {node for node, _ in sorted(nodes, key=lambda pair: len(pair[1]))[:_MOST_NODES]}
        known: set[Counts] = set()
        blocks = self._method()
        for node, path in nodes:
            if node in highest:
                blocks += self._node(node, path, known)
        if left_out := len(nodes) - len(highest):
            blocks.append(para("The working of {more} is left out.", more=counted(left_out, "deeper split")))
        return [*blocks, self._figures(), self._result()]

    def sketch(self) -> list[Block]:
        if len(self.tree.rules) <= 8 and max(len(rule.path) for rule in self.tree.rules.values()) <= 3:
            return [self.tree.figure(say("The tree."), None)]
        rules = [rule.sentence(self.tree.target) for rule in self.tree.rules.values()]
        return [Paragraph(sentences(*first_few(rules, lambda rule: rule, 6)))]

    def _method(self) -> list[Block]:
        entropy = self.learned.measure.name == "entropy"
        formula = maths("H = −Σ p log_2 p") if entropy else maths("G = 1 − Σ p^2")
        template = (
            "The impurity of some rows is {formula}, where {p} is each class's share of them. A split's gain is the "
            "impurity before it, less that of each branch weighted by its share of the rows. Counts are in the order "
            "{classes}, and rows of one class have impurity 0."
        )
        classes = listed(self.data.classes.values)
        cut = "" if self._is_small else say("The arithmetic is shown for the chosen splits only.")
        return [Paragraph(sentences(say(template, formula=formula, p=maths("p"), classes=classes), cut))]

    def _impurity(self, counts: Counts, with_working: bool = True) -> Math:
        shares = [Token("fraction", str(count), str(sum(counts))) for count in counts if count]
        name = maths("{}{}", self._symbol, listed(counts))
        value = self.learned.measure.impurity(counts)
        if not with_working or not 1 < len(shares) <= _MOST_BRANCHES:
            return self.context.numerals.equation(name, value=value)
        if self.learned.measure.name == "entropy":
            working = maths("−{}", chain("−", [maths("{} log_2 {}", share, share) for share in shares]))
        else:
            working = chain("−", [1, *(maths("({})^2", share) for share in shares)])
        return self.context.numerals.equation(name, working, value=value)

    def _opening(self, visit: Visit, path: Sequence[Condition], known: set[Counts]) -> Text:
        impurity = self._impurity(visit.counts, with_working=_key(visit.counts) not in known)
        known.add(_key(visit.counts))
        rows = counted(len(visit.rows), "row")
        if not path:
            title = Strong(say("At the root."))
            return sentences(title, say("It has {rows}, and {impurity}.", rows=rows, impurity=impurity))
        where = joined((pretty(*group) for group in merged(path)), f" {words('and')} ")
        title = Strong(say("Where {path}.", path=where))
        if len(visit.rows) > _MOST_ROWS_NAMED:
            return sentences(title, say("This node has {rows}, and {impurity}.", rows=rows, impurity=impurity))
        numbers = series(row_numbers(visit.rows))
        return sentences(
            title, say("This node has rows {numbers}, and {impurity}.", numbers=numbers, impurity=impurity)
        )

    def _node(self, node: Node, path: Sequence[Condition], known: set[Counts]) -> list[Block]:
        visit = self.learned.visits[node]
        opening = self._opening(visit, path, known)
        tests = [test for test in visit.best if test.splits] or visit.best
        if len(tests) > _MOST_COLUMNS:
            best = sorted(tests, key=lambda test: self.learned.measure.left_after(test.branches))[:_MOST_COLUMNS]
            tests = [test for test in tests if test in best]
            opening = sentences(opening, say("Only the best {count} columns are shown.", count=_MOST_COLUMNS))
        head = [say("Split"), say("Counts in its branches"), say("Weighted impurity after"), say("Gain")]
        table = Table(head, [self._row(test, visit) for test in tests])
        blocks: list[Block] = [Together([Paragraph(opening, lead=True), table])]
        branches = (counts for test in tests if self._is_worked(test, visit) for counts in test.branches)
        mixed = {_key(counts): counts for counts in branches if max(counts) < sum(counts)}
        if 0 < len(new := [counts for key, counts in mixed.items() if key not in known]) <= MOST_TERMS:
            lines: list[list[Text]] = [[say("where") if i == 0 else "", self._impurity(c)] for i, c in enumerate(new)]
            blocks.append(Table([], lines, style="bare"))
            known.update(mixed)
        return [*blocks, Paragraph(sentences(*self._thresholds(visit), *self._choice(node, visit)))]

    def _is_worked(self, test: Test, visit: Visit) -> bool:
        """In a table that nobody would do by hand, only the chosen split has its arithmetic."""
        return test is visit.chosen or self._is_small

    def _row(self, test: Test, visit: Visit) -> list[Text]:
        measure = self.learned.measure
        numerals = self.context.numerals
        name = pretty(test.conditions()[0]) if test.between else test.column.name
        labels = (words("below"), words("above")) if test.between else test.column.values
        if test.column.numbers and not test.between:
            labels = [test.column.text(visit.rows[0])]
        filled = [(label, counts) for label, counts in zip(labels, test.branches, strict=True) if any(counts)]
        branches: Text = counted(len(filled), "branch", "branches")
        remainder = measure.remainder(test.branches)
        after = numerals.marked(remainder)
        if len(filled) <= _MOST_BRANCHES:
            branches = joined([label, "\xa0", listed(counts)] for label, counts in filled)
        if not self._is_worked(test, visit):
            return [name, branches, after, numerals.marked(measure.gain(test.branches))]
        if len(filled) <= _MOST_BRANCHES:
            impurities = [measure.impurity(counts) for _, counts in filled]
            terms = [
                maths("{} · {}", Token("fraction", str(sum(counts)), str(len(visit.rows))), numerals.of(impurity))
                for (_, counts), impurity in zip(filled, impurities, strict=True)
            ]
            after = numerals.equation(total(terms), shows=impurities, value=remainder)
        before = measure.impurity(visit.counts)
        difference = maths("{} − {}", numerals.of(before), numerals.of(remainder))
        gain = numerals.equation(difference, shows=[before, remainder], value=measure.gain(test.branches))
        return [Strong(name) if test is visit.chosen else name, branches, after, gain]

    def _thresholds(self, visit: Visit) -> Iterator[Text]:
        if not visit.tried and visit.rows == range(self.data.size) and any(test.between for test in visit.best):
            yield say("For each number, every midpoint was tried, and the best is shown.")
        for column, tests in visit.tried.items():
            if len(tests) > 1:
                gains = (
                    say(
                        "{gain} at {threshold}",
                        gain=self.context.numerals.marked(self.learned.measure.gain(test.branches)),
                        threshold=test.conditions()[0].typed.replace("-", "−"),
                    )
                    for test in tests
                )
                yield say("The thresholds of {column} gain {gains}.", column=column.name, gains=series(gains))
                left = [self.learned.measure.left_after(test.branches) for test in tests]
                if left.count(min(left)) > 1:
                    yield say("Of the best, the lowest is taken.")

    def _choice(self, node: Node, visit: Visit) -> Iterator[Text]:
        if isinstance(node, Leaf) or (chosen := visit.chosen) is None:
            yield from self._leaves([(say("the root"), node)])
            return
        left_after = self.learned.measure.left_after
        equals = [
            t.column.name for t in visit.best if t.splits and left_after(t.branches) == left_after(chosen.branches)
        ]
        if len(equals) > 1:
            template = "{tied} gain equally, so the leftmost, {chosen}, is taken."
            yield say(template, tied=series(equals), chosen=Strong(node.attribute))
        else:
            yield say("{chosen} gains the most.", chosen=Strong(node.attribute))
        if len(node.branches) <= _MOST_BRANCHES:
            yield from self._leaves([(pretty(test).replace(" ", "\xa0"), child) for test, child in node.branches])

    def _leaves(self, nodes: Sequence[tuple[Text, Node]]) -> Iterator[Text]:
        """Why each of these that is a leaf is one, and its class."""
        by_reason: dict[str, list[Text]] = {}
        for branch, node in nodes:
            if isinstance(node, Leaf):
                told = say("{branch} gives {verdict}", branch=branch, verdict=Strong(node.verdict))
                by_reason.setdefault(_reason(self.learned.visits[node]), []).append(told)
        return (say(template, leaves=series(leaves)) for template, leaves in by_reason.items())

    def _figures(self) -> Block:
        if label := shown_earlier(self.tree, self.context):
            return para("The tree is that of question {question}.", question=label)

        def counts(node: Node) -> list[str]:
            return [linear(listed(self.learned.visits[node].counts))]

        caption = say("The tree, with the counts {classes} at each node.", classes=listed(self.data.classes.values))
        figure = self.tree.figure(caption, counts)
        if not (plane := self.data.plane) or not 1 < len(self.tree.rules) <= MOST_ITEMS:
            return figure
        return Beside([figure, regions(plane, self.learned.root)])

    def _result(self) -> Result:
        root = self.learned.visits[self.learned.root]
        numerals = self.context.numerals
        measure = self.learned.measure
        gains = series(
            say("{gain} for {column}", gain=numerals.marked(measure.gain(test.branches)), column=test.column.name)
            for test in root.best
        )
        impurity = numerals.equation(self._symbol, value=measure.impurity(root.counts))
        found = sentences(
            say("At the root {impurity}, and the gain is {gains}.", impurity=impurity, gains=gains),
            say(
                "The tree has {leaves}, and is right in {correct} of {rows}.",
                leaves=Strong(counted(len(self.tree.rules), "leaf", "leaves")),
                correct=Strong(f"{self.learned.correct:,}"),
                rows=counted(self.data.size, "row"),
            ),
        )
        node = self.learned.root
        if isinstance(node, Leaf):
            return Result(
                [Paragraph(sentences(found, say("It always gives {verdict}.", verdict=Strong(node.verdict))))]
            )
        if len(self.tree.rules) > _MOST_LEAVES:
            return Result([Paragraph(sentences(found, say("Its root tests {root}.", root=Strong(node.attribute))))])
        return Result([Paragraph(found, lead=True), _outline(node)])


def _reason(leaf: Visit) -> str:
    if not leaf.rows:
        return "Where there are no rows, the parent's commonest class is taken: {leaves}."
    if max(leaf.counts) == len(leaf.rows):
        return "Rows of one class make a leaf: {leaves}."
    if leaf.best and not any(test.splits for test in leaf.best):
        return "Where no column tells the rows apart, their commonest class is taken: {leaves}."
    return "At the greatest depth, the commonest class is taken: {leaves}."


def _key(counts: Counts) -> Counts:
    """What the impurity depends on."""
    return tuple(sorted(filter(None, counts)))


def _outline(split: Split) -> Bullets:
    items: list[list[Block]] = []
    for test, child in split.branches:
        if isinstance(child, Leaf):
            items.append([Paragraph([pretty(test), ": ", Strong(child.verdict)])])
        else:
            items.append([Paragraph(pretty(test)), _outline(child)])
    return Bullets(items)
