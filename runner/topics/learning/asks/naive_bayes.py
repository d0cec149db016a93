"""Classifying a case by naive Bayes."""

from dataclasses import replace
from math import prod
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Text, plain
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, first_best, remainder, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import instruct, para, say
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import quoted
from runner.reading.model import Amount, Flag, Name
from runner.topics.learning.algorithms.naive_bayes import Estimate, weigh
from runner.topics.learning.asks._common import LearningQuestion, case_given, choice
from runner.topics.learning.problem import Data
from runner.topics.learning.working import likelihoods

_MOST_CLASSES = 6
_MOST_COLUMNS = 12
_MOST_ROWS = 25


class NaiveBayes(LearningQuestion[Data]):
    """The class of a case, with every column read as categories and taken as independent given the class.

    Answer: by class, `priors`, `likelihoods` (first by column), `scores` (their product) and `distribution`; and
    `class`. The last two are null if every score is 0.
    """

    subject = "Naive Bayes"
    headlines = ("class",)
    computed_by = (Estimate, weigh)
    differences: ClassVar = {
        "class": "the class is {new}, not {old}",
        "scores": "the score of {name} is {new}, not {old}",
        "distribution": "the probability of {name} is {new}, not {old}",
        "priors": "the prior of {name} is {new}, not {old}",
    }

    values: dict[Name, Name] = Field(description="The case, by column. A column that is not here is left out.")
    smoothing: Amount = Field(0, description="What is added to every count in a likelihood.")
    smooth_prior: Flag = Field(False, description="Whether `smoothing` is added to the counts of the classes too.")

    def check(self, problem: Data) -> None:
        self.require_target(problem)
        for column in self.case_of(self.values, problem, measured=False):
            if column.numbers and len(column.values) > max(problem.size // 2, 10):
                message = f"each of the {len(column.values):,} numbers in {quoted(column.name)} would be a category"
                advice = "group them into ranges in the table, leave the column out, or put it under 'categories'"
                ambiguous(self.place("values"), column.name, f"{message}; {advice}")
        if self.smooth_prior and "smoothing" not in self.model_fields_set:
            message = "'smooth_prior' does nothing without 'smoothing'; add 'smoothing: 1', or remove it"
            ambiguous(self.key_place("smooth_prior"), "smooth_prior", message)

    def wording(self, problem: Data) -> Text:
        return say("Classify this case by naive Bayes, and give the probability of each class.")

    def specifics(self, problem: Data) -> list[Text]:
        return [say("Use naive Bayes.")]

    def givens(self, problem: Data) -> list[Block]:
        given = [case_given(self.values)] if self.values else []
        if not self.smoothing:
            return [*given, para("Use no smoothing.")]
        template = (
            "Use Laplace smoothing with {k}, for the priors too."
            if self.smooth_prior
            else "Use Laplace smoothing with {k}, but not for the priors."
        )
        return [*given, para(template, k=maths("k = {}", DECIMALS.exact(self.smoothing)))]

    def conventions(self, problem: Data) -> list[Text]:
        rules: list[Text] = [
            say("A class's score is its prior times the likelihoods; of equals, the first in the table is taken.")
        ]
        if any(column.numbers for column in problem.features):
            rules.append(say("For naive Bayes, each different number in a column is a category of its own."))
        if self.smoothing:
            rules.append(say("For smoothing, a column's values are those in the table and the one in the case."))
        else:
            rules.append(instruct("If every score is 0, write “none” for the probabilities and the class."))
        return rules

    def form(self, problem: Data) -> Form:
        classes = problem.classes.values
        case = self.case_of(self.values, problem, measured=False)
        verdict = replace(choice(("class",), say("Class"), classes), may_be_none=not self.smoothing)
        if len(classes) > _MOST_ROWS:
            return Form([verdict], {"class": 1}, lines=8)
        verdict = replace(verdict, rule=first_best({name: entry("scores", name) for name in classes}))
        whole = summed(entry("scores", name) for name in classes)

        def cell(path: Path, label: Text, name: str, rule: Rule | None = None) -> Cell:
            return Cell((*path, name), CellType.NUMBER, f"{plain(label)}: {name}", rule=rule)

        factors: list[tuple[Path, Text]] = []
        if len(classes) <= _MOST_CLASSES and len(case) <= _MOST_COLUMNS:
            factors.append((("priors",), say("Prior")))
            factors += [(("likelihoods", each.name), likelihoods.label(each, value)) for each, value in case.items()]

        def product(name: str) -> Rule | None:
            terms = [entry(*path, name) for path, _ in factors]
            return prod(terms[1:], start=terms[0]) if terms else None

        scores = [cell(("scores",), say("Score"), name, product(name)) for name in classes]
        shares = [cell(("distribution",), say("Probability"), name, entry("scores", name) / whole) for name in classes]
        if not factors:
            grid = Grid([say("Class"), say("Score"), say("Probability")], [*zip(classes, scores, shares, strict=True)])
            return Form([grid, verdict], {"scores": 3, "distribution": 1, "class": 1}, lines=6)
        rows: list[list[Text | Cell]] = [
            [label, *(cell(path, label, name) for name in classes)] for path, label in factors
        ]
        grid = Grid(["", *classes], [*rows, [say("Score"), *scores], [say("Probability"), *shares]])
        marks = {"priors": 1, "scores": 1, "distribution": 1, "class": 1} | ({"likelihoods": 4} if case else {})
        return Form([grid, verdict], marks, lines=3)

    def answer(self, problem: Data, context: Context) -> Answer:
        case = self.case_of(self.values, problem, measured=False)
        weighing = weigh(case, problem.classes, self.smoothing, self.smooth_prior, context.budget)
        classes = problem.classes.values
        scores = dict(zip(classes, weighing.scores, strict=True))
        whole = sum(weighing.scores)

        def by_class(estimates: list[Estimate]) -> dict[str, Any]:
            return {name: estimate.value for name, estimate in zip(classes, estimates, strict=True)}

        data = {
            "priors": by_class(weighing.priors),
            "likelihoods": {column.name: by_class(each) for column, each in weighing.likelihoods.items()},
            "scores": scores,
            "distribution": {name: score / whole for name, score in scores.items()} if whole else None,
            "class": max(classes, key=scores.__getitem__) if whole else None,
        }
        return Answer(
            data,
            lambda: likelihoods.write_up(problem, case, weighing, context.numerals),
            sketch=lambda: likelihoods.sketch(problem, weighing, context.numerals),
            steps=len(case),
            derivations=lambda earlier: [
                rule for key in ("priors", "distribution") for rule in remainder((key, name) for name in classes)
            ],
        )
