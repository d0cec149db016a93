"""Conditional independence: by d-separation, and by the numbers."""

from typing import Any

from pydantic import Field

from renderers.document import Beside, Block, Paragraph, Result, Strong, Text
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import lead, para, say, series
from runner.exercise.question import Question, old_to_new
from runner.reading.errors import SpecError, quoted, read_each
from runner.reading.model import Several, Source
from runner.reading.nodes import Scalar
from runner.topics.bayes.algorithms.separation import Claim, Trails, comparisons
from runner.topics.bayes.parsing.queries import refuse_curly_quotes
from runner.topics.bayes.problem import Beliefs, Net
from runner.topics.bayes.working.figures import MOST_MARKED
from runner.topics.bayes.working.paths import PathWorking, by_numbers, in_brief, written

_VERDICTS = {
    (True, None): "{claim} is guaranteed: they are d-separated.",
    (True, True): "{claim} holds: they are d-separated.",
    (False, None): "{claim} is not guaranteed: a path is open.",
    (False, True): "{claim} is not guaranteed, since a path is open, but it holds for these numbers.",
    (False, False): "{claim} does not hold: a path is open, and the numbers show a dependence.",
    (None, True): "{claim} holds.",
    (None, False): "{claim} does not hold.",
}
"""By whether it is separated, and whether it is independent."""


def _claim(text: Scalar, problem: Beliefs) -> Claim:
    refuse_curly_quotes(text, problem)
    pair, bar, given = text.partition("|")
    pieces = [*pair.split(","), *(given.split(",") if bar else [])]
    if pair.count(",") != 1 or "|" in given or not all(map(str.strip, pieces)):
        advice = "write it like 'X, Y' or 'X, Y | Z1, Z2', in quotes if it is in a list"
        raise SpecError(text.place, f"cannot read {quoted(text)}; {advice}")
    names = []
    start = 0
    for piece in pieces:
        names.append(text.part(start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())))
        start += len(piece) + 1
    first, second, *others = problem.each(names)
    return Claim(first, second, tuple(others))


class Independence(Question[Beliefs]):
    """Whether two variables are independent, perhaps given others.

    Answer, for each item of `of`: `separated`, whether a net d-separates the two; `independent`, whether the
    probabilities, if there are any, make them independent.
    """

    advice = "give fewer variables, or leave the probabilities out to ask only about d-separation"
    headlines = ("separated", "independent")
    differences = old_to_new(separated="d-separation of {name}:", independent="independence of {name}:")

    of: Several[Source] = Field(min_length=1, description="One or a list of `X, Y` or `X, Y | Z1, Z2`.")

    def _claims(self, problem: Beliefs) -> dict[str, Claim]:
        return dict(read_each(self.of, lambda text: (str(text), _claim(text, problem))))

    def check(self, problem: Beliefs) -> None:
        self._claims(problem)

    def in_decimals(self, problem: Beliefs) -> bool:
        return problem.numerals.decimal

    def subject_for(self, problem: Beliefs) -> str:
        return "d-separation" if isinstance(problem, Net) else "Conditional independence"

    def wording(self, problem: Beliefs) -> Text:
        claims = series(map(written, self._claims(problem).values()))
        if not isinstance(problem, Net):
            return say("Decide whether the table satisfies {claims}.", claims=claims)
        if "independent" in (self.marks or ()):
            return say("Decide whether d-separation guarantees {claims}, and whether the numbers agree.", claims=claims)
        return say("Decide whether d-separation guarantees {claims}.", claims=claims)

    def specifics(self, problem: Beliefs) -> list[Text]:
        """Each blank is labelled with its claim."""
        return [say("A claim is guaranteed if d-separation shows it.")] if isinstance(problem, Net) else []

    def conventions(self, problem: Beliefs) -> list[Text]:
        template = "{claim} means that {first} and {second} are independent given {given}."
        return [say(template, claim=maths("X ⫫ Y | Z"), first=maths("X"), second=maths("Y"), given=maths("Z"))]

    def form(self, problem: Beliefs) -> Form:
        labels = {"separated": "Is {claim} guaranteed?"} if isinstance(problem, Net) else {}
        if problem.tables:
            labels["independent"] = "Does {claim} hold for the numbers?"
        claims = self._claims(problem)
        cells = [
            Cell((key, text), CellType.TRUTH, say(label, claim=written(claim)))
            for key, label in labels.items()
            for text, claim in claims.items()
        ]
        return Form(cells, {cells[0].key: 1}, lines=0 if isinstance(problem, Net) else min(3 * len(claims), 12))

    def algorithms(self, problem: Beliefs) -> list[Any]:
        return [Trails] * isinstance(problem, Net) + [comparisons] * bool(problem.tables)

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        def spelling(text: str) -> str:
            return " | ".join(", ".join(sorted(map(str.strip, side.split(",")))) for side in text.split("|"))

        keys = [key for key in cls.headlines if key in stored]
        return stored | {key: {spelling(text): verdict for text, verdict in stored[key].items()} for key in keys}

    def answer(self, problem: Beliefs, context: Context) -> Answer:
        claims = self._claims(problem)
        trails = {text: Trails(problem.parents, claim) for text, claim in claims.items() if isinstance(problem, Net)}
        open_paths = {text: each.open_path(context.budget) for text, each in trails.items()}
        separated = {text: path is None for text, path in open_paths.items()}
        compared = {
            text: [] if separated.get(text) else list(comparisons(problem.tables, claim, context.budget))
            for text, claim in claims.items()
            if problem.tables
        }
        independent = {text: all(row.agrees for row in rows) for text, rows in compared.items()}

        def write_up() -> list[Block]:
            workings = {text: PathWorking(trails[text], open_paths[text]) for text in trails}
            blocks: list[Block] = []
            verdicts: list[Block] = []
            for text, claim in claims.items():
                heading: Text = Strong([written(claim), "."]) if len(claims) > 1 else ""
                if text in workings:
                    blocks += workings[text].blocks(heading)
                    heading = ""
                if compared.get(text):
                    blocks += by_numbers(heading, problem.tables, claim, compared[text], context.numerals.worked)
                verdicts.append(para(_VERDICTS[separated.get(text), independent.get(text)], claim=written(claim)))
            if isinstance(problem, Net) and len(problem.parents) <= MOST_MARKED:
                legend = lead(
                    "The pair is ringed and the given are shaded. An open path is thick, and × marks a block."
                )
                blocks += [legend, Beside([each.figure(problem) for each in workings.values()])]
            return [*blocks, Result(verdicts)]

        def sketch() -> list[Block]:
            told = [in_brief(claims[text], rows, context.numerals.worked) for text, rows in compared.items() if rows]
            return [*map(Paragraph, told[:4])]

        data = {"separated": separated, "independent": independent}
        return Answer({key: verdicts for key, verdicts in data.items() if verdicts}, write_up, sketch=sketch)
