"""A truth table."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Strong, Text, plain
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import largest, smallest, summed
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, say, sentences
from runner.exercise.question import Mistakes
from runner.logic import notation, tables
from runner.logic.sentences import Joined
from runner.logic.terms import spelled
from runner.reading.model import Flag
from runner.topics.logic.asks._common import OfSentences, OverSymbols, refuse_variables
from runner.topics.logic.forms.truth_table import Column, Layout, check_size
from runner.topics.logic.problem import Knowledge, label

_LONGEST_HEADING = 44


class TruthTable(OfSentences, OverSymbols):
    """The truth table of a sentence without variables, with a column for each of its parts.

    Answer: `rows`, `models` (the rows in which it is true), `valid`, `satisfiable`, `symbols` (in order) and, up to 32
    rows, `table`: for each row, the values of the columns that follow the symbols.
    """

    subject = "Truth table"
    headlines = ("models", "valid", "satisfiable", "rows")
    easily_confused = ("rows", "models")
    differences: ClassVar[Mapping[str, str]] = {
        "models": "the number of models goes from {old} to {new}",
        "rows": "the table goes from {old} rows to {new}",
    }
    advice = "use fewer symbols"

    true_first: Flag = Field(False, description="Whether the first row has every symbol true, and not false.")

    def check(self, problem: Knowledge) -> None:
        super().check(problem)
        refuse_variables(
            self.typed_sentences(problem), "a truth table", "write out its instances, or use 'ask: entails'"
        )
        check_size(self.symbols(self.sentences(problem)), self.place("of"))

    def _layout(self, problem: Knowledge) -> Layout:
        whole = self.conjunction(problem)
        symbols = self.symbols([whole])
        if self.of or len(problem.sentences) == 1:
            head = notation.sentence(whole)
            short = head if len(plain(head)) <= _LONGEST_HEADING else say("Whole sentence")
            return Layout(symbols, self.true_first, [], [Column(short, whole)])
        given = [Column(label(i), each) for i, each in enumerate(problem.sentences)]
        return Layout(symbols, self.true_first, given, [Column("KB", Joined("and", tuple(problem.sentences)))])

    def wording(self, problem: Knowledge) -> Text:
        return say(
            "Use a truth table to count the models of {sentence}. Is it satisfiable? Is it valid?",
            sentence=self.called(problem),
        )

    def form(self, problem: Knowledge) -> Form:
        layout = self._layout(problem)
        grids = layout.grids()
        last = [layout.last_column(row) for row in range(layout.rows)] if grids else []
        cells = [
            Cell(("rows",), CellType.NUMBER, say("Rows")),
            Cell(("models",), CellType.NUMBER, say("Models"), rule=summed(last) if last else None),
            Cell(("satisfiable",), CellType.TRUTH, say("Satisfiable?"), rule=largest(*last) if last else None),
            Cell(("valid",), CellType.TRUTH, say("Valid?"), rule=smallest(*last) if last else None),
        ]
        if grids:
            return Form([*grids, *cells], {"table": 5, "models": 1, "satisfiable": 1, "valid": 1})
        return Form(cells, {"models": 2, "satisfiable": 1, "valid": 1}, lines=10)

    def algorithms(self, problem: Knowledge) -> list[Any]:
        return [tables.TruthTable]

    def mistaken_answers(self, problem: Knowledge, answer: Answer, budget: Budget) -> Mistakes:
        count = len(answer.data["symbols"])
        yield {"models": answer.data["rows"] - answer.data["models"]}, say("It counts the rows in which it is false.")
        yield {"rows": 2 * count}, say("It takes 2n rows for n symbols.")
        yield {"rows": count**2}, say("It takes n² rows for n symbols.")

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        layout = self._layout(problem)
        column = tables.TruthTable(layout.symbols, self.true_first, context.budget).column(layout.last[0].sentence)
        models = column.bit_count()
        data = {
            "rows": layout.rows,
            "models": models,
            "valid": models == layout.rows,
            "satisfiable": models > 0,
            "symbols": [spelled(symbol) for symbol in layout.symbols],
        }

        def table() -> list[Block]:
            caption = say("The truth table of {sentence}. An arrow marks each model.", sentence=self.called(problem))
            return layout.filled(column, caption)

        def write_up() -> list[Block]:
            opening = sentences(layout.size(), say("A model is a row in which the last column is true."))
            return [Paragraph(opening), *table(), _verdict(self.called(problem), models, layout.rows)]

        return Answer(data | layout.data(), write_up, sketch=lambda: table() if models <= 6 else [])


def _verdict(name: Text, models: int, rows: int) -> Block:
    count = say(
        "{sentence} has {models} in {rows}.",
        sentence=name,
        models=Strong(counted(models, "model")),
        rows=counted(rows, "row"),
    )
    if models == rows:
        verdict = say("It is true in every row, so it is {verdict}.", verdict=Strong(say("valid and satisfiable")))
    elif models:
        verdict = say("It is {verdict}.", verdict=Strong(say("satisfiable but not valid")))
    else:
        verdict = say("It is {verdict}, and so not valid.", verdict=Strong(say("unsatisfiable")))
    return Result([Paragraph(sentences(count, verdict))])
