"""Classifying one case, or a file of them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, ClassVar
from zlib import crc32

from pydantic import Field

from renderers.document import Block, Code, Paragraph, Result, Strong, Table, Text
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context, Known
from runner.exercise.follow_through import Operand, Path, Rule, entry, first_best, pick
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import say, sentences, series
from runner.reading.errors import Faults, SpecError, nearest, printable, quoted, read_each
from runner.reading.files import File, NamedFile
from runner.reading.likeness import alike
from runner.reading.model import Flag, Name, refuse_repeats
from runner.reading.tables import TableFile, TableRow, read_table
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Split, follow
from runner.topics.learning.algorithms.growing import learn
from runner.topics.learning.algorithms.metrics import metrics
from runner.topics.learning.asks._common import TreeQuestion, case_given, choice, class_names, read_value
from runner.topics.learning.forms import metrics as metric_forms
from runner.topics.learning.forms.file_counts import file_form, with_metrics
from runner.topics.learning.parsing.csv_cases import MAX_BYTES, CaseFile, Scores, complete_cases
from runner.topics.learning.parsing.sklearn_export import report_rounding
from runner.topics.learning.problem import MOST_COLUMNS, Data
from runner.topics.learning.problem.attributes import Attribute
from runner.topics.learning.problem.classifier import Classifier, pretty
from runner.topics.learning.problem.learned_tree import trees_by_root
from runner.topics.learning.working import csv_report
from runner.topics.learning.working.trees import learned_figure, shown_earlier

_MOST_REMEMBERED = 2000
"""The rows whose predictions are stored one by one, for `diff`. A longer file's are stored as a checksum."""
_MOST_LEAVES = 50


class Classify(TreeQuestion[Classifier | Data]):
    """The class of one case, given as `values`, or of each row of a `csv` file.

    Answer: `class` and `rule` (from 1). For a file: `rows`, `predicted` (a count by class) and, if it has the
    `target` column, `correct` and `confusion` (by true, then predicted class), and with `metrics` the keys of
    that ask.
    """

    subject = "Classifying with a decision tree"
    headlines = ("class", "correct", "predicted")
    differences: ClassVar = {
        "class": "the class is {new}, not {old}",
        "rule": "rule {new} applies, not rule {old}",
        "correct": "the rows classified correctly number {new}, not {old}",
        "predicted": "the rows classified as {name} number {new}, not {old}",
        "predictions": "{name} is classified as {new}, not {old}",
        "checksum": "some rows are classified differently",
        **metric_forms.DIFFERENCES,
    }

    values: dict[Name, Name] | None = Field(
        None, description="The case, by attribute. It need cover only the path taken."
    )
    csv: File | None = Field(
        None,
        description="A `.csv`, `.tsv` or `.xlsx` file in or below the spec's folder, with a column for each "
        "attribute tested.",
    )
    columns: list[Name] | None = Field(None, description="The columns' names, if the file has no header row.")
    skip_incomplete: Flag = Field(False, description="Whether to leave out the file's rows that have a missing value.")
    metrics: Flag = Field(
        False,
        description="Whether to ask for the file's accuracy, precision, recall and F1 too. The answer also has them if "
        "`marks` or `expect` names one.",
    )

    @property
    def _asked_metrics(self) -> list[str]:
        """The metrics, such as precision, that the sheet asks for."""
        return [key for key in metric_forms.MARKS if (key in self.marks if self.marks else self.metrics)]

    @property
    def _has_metrics(self) -> bool:
        return self.metrics or any(key in metric_forms.MARKS for key in (*(self.marks or ()), *(self.expect or ())))

    def check(self, problem: Classifier | Data) -> None:
        super().check(problem)
        if (self.values is None) == (self.csv is None):
            raise SpecError(self.place("ask"), "give either 'values' or 'csv'")
        if self.csv is None and (keys := sorted(self.model_fields_set & {"columns", "skip_incomplete"})):
            raise SpecError(self.key_place(keys[0]), f"'{keys[0]}' goes with 'csv', not with 'values'; remove it")
        refuse_repeats(self, "columns", self.columns or [])
        if self._has_metrics and not (self.csv and self._has_truths(problem, self.csv)):
            message = f"accuracy, precision, recall and F1 need a 'csv' with a column {quoted(_target(problem))}"
            raise SpecError(self.place("metrics" if self.metrics else "ask"), f"{message}, of true classes")
        if isinstance(problem, Data):
            self._read(problem.attributes, self._keys(list(problem.attributes)))
        elif self.csv is None:
            self._follow(problem)

    def in_decimals(self, problem: Classifier | Data) -> bool:
        return self._has_metrics

    def wording(self, problem: Classifier | Data) -> Text:
        if self.csv and self._asked_metrics:
            return say(
                "Classify each row of {file} with the tree, and measure how well it does.", file=Code(self.csv.name)
            )
        if self.csv:
            return say("Classify each row of {file} with the tree.", file=Code(self.csv.name))
        return say("Classify this case with the tree, and show the path taken.")

    def specifics(self, problem: Classifier | Data) -> list[Text]:
        return [say("The cases are the rows of {file}.", file=Code(self.csv.name))] if self.csv else []

    def givens(self, problem: Classifier | Data) -> list[Block]:
        blocks = super().givens(problem)
        if not self.csv:
            return [*blocks, case_given(self.values)] if self.values else blocks
        sheet = self._sheet(problem, self.csv)
        notes: list[Text] = []
        if self.columns:
            notes.append(say("The file's columns are {columns}.", columns=series(self.columns, most=None)))
        if isinstance(problem, Classifier) and sheet.column(problem.target) is not None:
            notes.append(say("A row's true class is under {target}.", target=problem.target))
        if self.skip_incomplete:
            notes.append(say("A row with a missing value is left out, and the rest are numbered from 1."))
        if notes:
            blocks.append(Paragraph(sentences(*notes)))
        return blocks + _short_table(sheet, self._rows(problem, sheet))

    def conventions(self, problem: Classifier | Data) -> list[Text]:
        return super().conventions(problem) + [metric_forms.convention()] * bool(self._asked_metrics)

    def form(self, problem: Classifier | Data) -> Form:
        classes = class_names(problem)
        if self.csv:
            form = file_form(classes, self._has_truths(problem, self.csv))
            return with_metrics(form, classes, self._asked_metrics) if self._asked_metrics else form
        rule = Cell(("rule",), CellType.NUMBER, say("Rule"))
        if isinstance(problem, Data):
            return Form([rule, choice(("class",), say("Class"), classes)], {"class": 1}, lines=3)
        follows = None
        if len(problem.rules) <= _MOST_LEAVES:
            verdicts = {str(each.number): leaf.verdict for leaf, each in problem.rules.items()}
            follows = first_best(
                {name: pick(entry("rule"), {n: int(own == name) for n, own in verdicts.items()}) for name in classes}
            )
        return Form([rule, choice(("class",), say("Class"), classes, follows)], {"rule": 1, "class": 1}, lines=3)

    def algorithms(self, problem: Classifier | Data) -> list[Any]:
        return [learn, follow] if isinstance(problem, Data) else [follow]

    def answer(self, problem: Classifier | Data, context: Context) -> Answer:
        answer = self._answer(problem, self.tree(problem, context.budget), context)
        return replace(answer, derivations=lambda earlier: self._by_own_root(problem, context, earlier))

    def _by_own_root(
        self, problem: Classifier | Data, context: Context, earlier: Mapping[Hashable, Known]
    ) -> Iterator[tuple[Path, Rule]]:
        """Each blank as it would be with the tree that grows from the root which the student chose before."""
        if not isinstance(problem, Data) or not (root := earlier.get(("root", self.method(problem)))):
            return
        answers = {}
        for name, (_, tree) in trees_by_root(problem, self.method(problem), context.budget).items():
            with suppress(SpecError):  # that tree may test a column that the case lacks
                answers[name] = self._answer(problem, tree, context)
        for cell in self.form(problem).cells():
            values = {name: answer.at(cell.path) for name, answer in answers.items()}
            cases: dict[str, Operand] = {
                name: first_best({value: 1}) if isinstance(value, str) else value for name, value in values.items()
            }
            yield cell.path, pick(root.entry, cases)

    def _answer(self, problem: Classifier | Data, tree: Classifier, context: Context) -> Answer:
        if self.csv:
            sheet = self._sheet(tree, self.csv)
            scores = CaseFile(tree, sheet).scores(self._rows(problem, sheet))
            return _file_answer(tree, scores, context, learned=tree is not problem, measured=self._has_metrics)
        taken, leaf = self._follow(tree)
        return Answer(
            {"class": leaf.verdict, "rule": tree.rules[leaf].number},
            lambda: self._path(tree, taken, leaf, context),
            sketch=lambda: [Paragraph(" → ".join([*map(pretty, taken), leaf.verdict]))],
            steps=len(taken),
        )

    def _sheet(self, problem: Classifier | Data, file: NamedFile) -> TableFile:
        """Which columns of a table its tree tests is not known without learning it."""
        tested = [] if isinstance(problem, Data) else list(problem.attributes) or [problem.target]
        return read_table(file.path(), tested, MAX_BYTES, self.columns or ())

    def _has_truths(self, problem: Classifier | Data, file: NamedFile) -> bool:
        return self._sheet(problem, file).column(_target(problem)) is not None

    def _rows(self, problem: Classifier | Data, sheet: TableFile) -> Iterator[TableRow]:
        if not self.skip_incomplete:
            return sheet.rows()
        return complete_cases(sheet, [*problem.attributes.values(), Attribute(_target(problem), class_names(problem))])

    def _keys(self, known: list[str]) -> dict[str, str]:
        """For each attribute that is given, its key in `values`."""
        given = self.values or {}
        keys: dict[str, str] = {}
        with Faults() as faults:
            for key in given:
                if name := alike(key, dict.fromkeys(known)):
                    if keys.setdefault(name, key) != key:
                        faults.add(self.key_place("values", key), f"{quoted(name)} is given twice; remove one")
                elif close := nearest(key, [name for name in known if name not in given], 0.85):
                    message = f"unknown attribute {quoted(key)}; did you mean {quoted(close)}?"
                    faults.add(self.key_place("values", key), message)
        return keys

    def _read(self, attributes: Mapping[str, Attribute], keys: dict[str, str]) -> dict[str, Number | str]:
        def read(name: str) -> tuple[str, Number | str]:
            return name, read_value(attributes[name], (self.values or {})[keys[name]], self.place("values", keys[name]))

        return dict(read_each(keys.keys() & attributes.keys(), read))

    def _follow(self, tree: Classifier) -> tuple[list[Condition], Leaf]:
        keys = self._keys([*tree.attributes, *tree.declared])
        values = self._read(tree.attributes, keys)
        asked = []

        def value_of(split: Split) -> Number | str:
            if split.attribute not in values:
                raise SpecError(self.place("values"), f"the path needs a value for {quoted(split.attribute)}; add it")
            asked.append(split.attribute)
            return values[split.attribute]

        try:
            taken, leaf = follow(tree.root, value_of)
        except ValueError as error:
            raise SpecError(self.place("values", keys[asked[-1]]), str(error)) from None
        for test in taken:
            if test.is_in_doubt(values[test.attribute]):
                report_rounding(tree.export, test, f"the case's {(self.values or {})[keys[test.attribute]]}")
        return taken, leaf

    def _path(self, tree: Classifier, taken: list[Condition], leaf: Leaf, context: Context) -> list[Block]:
        keys = self._keys([*tree.attributes, *tree.declared])
        rule = tree.rules[leaf]
        rows = [
            [str(number), test.attribute, (self.values or {})[keys[test.attribute]], pretty(test)]
            for number, test in enumerate(taken, 1)
        ]
        blocks: list[Block] = []
        if rows:
            blocks.append(Table([say("Test"), say("Attribute"), say("Value"), say("Branch taken")], rows, align="rlr"))
        if not shown_earlier(tree, context, "path"):
            shown_earlier(tree, context)
            blocks.append(tree.numbered_figure(say("The path that the case takes."), leaf))
        verdict = say("The class is {verdict}, by rule {rule}:", verdict=Strong(leaf.verdict), rule=rule.number)
        return [*blocks, Result([Paragraph(sentences(verdict, rule.sentence(tree.target)))])]


def _target(problem: Classifier | Data) -> str:
    return problem.classes.name if isinstance(problem, Data) else problem.target


def _short_table(sheet: TableFile, cases: Iterator[TableRow]) -> list[Block]:
    rows = list(islice(cases, csv_report.MOST_LISTED + 1))
    if not 0 < len(rows) <= csv_report.MOST_LISTED or len(sheet.header.cells) > MOST_COLUMNS:
        return []
    head, *cells = ([" ".join(printable(cell).split()) for cell in row.cells] for row in [sheet.header, *rows])
    return [Table([say("Row"), *head], [[str(number), *row] for number, row in enumerate(cells, 1)], align="r")]


def _file_answer(tree: Classifier, scores: Scores, context: Context, learned: bool, measured: bool) -> Answer:
    classes = tree.classes
    counts = Counter(scores.predictions)
    data: dict[str, Any] = {"rows": counts.total(), "predicted": {name: counts[name] for name in classes}}
    if scores.truths is not None:
        pairs = scores.confusion()
        true_classes = [*classes, *sorted(set(scores.truths) - set(classes))]
        data["correct"] = sum(pairs[name, name] for name in classes)
        data["confusion"] = {true: {name: pairs[true, name] for name in classes} for true in true_classes}
        data |= metrics(data["confusion"]) if measured else {}
    grounds: dict[str, Any] = {"checksum": crc32("\n".join(scores.predictions).encode())}
    if data["rows"] <= _MOST_REMEMBERED:
        grounds = {"predictions": {f"row {number}": name for number, name in enumerate(scores.predictions, 1)}}

    def write_up() -> list[Block]:
        report = csv_report.write_up(tree, scores, data, context.numerals)
        return [*([learned_figure(tree, context)] if learned else []), *report]

    def quantities() -> dict[Path, Hashable]:
        """The counts, for a later question that asks for the metrics of the same predictions."""
        cases = hash((*scores.predictions, *(scores.truths or ())))
        paths = [("confusion", true, name) for true, row in data.get("confusion", {}).items() for name in row]
        return {path: (cases, *path) for path in [*paths, ("correct",)] if path[0] in data}

    return Answer(data, write_up, leeway=lambda: metric_forms.leeway(data), grounds=grounds, quantities=quantities)
