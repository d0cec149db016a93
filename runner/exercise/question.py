"""The base class of questions. Each file in a topic's `asks/` defines one subclass."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import AfterValidator, Field, PrivateAttr

from renderers.document import Block, Markdown, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import CellType, Form
from runner.exercise.kind import Problem
from runner.exercise.prose import markdown
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import NUMERIC, Amount, Between, Flag, Model, Name, OneOf, RawPairs, Source, scalar
from runner.reading.nodes import Node, Scalar
from runner.reading.numbers import number

P = TypeVar("P", bound=Problem)
Detail = Annotated[str, OneOf("full", "brief", "result")]
Digits = Annotated[int, Between(1, 15)]
Mistakes = Iterator[tuple[dict[str, Any], Text]]
"""For each mistake, the answer keys as it gives them, and a sentence that names it."""
MOST_LINES = 200
MOST_OPTIONS = 8


def _at_most_one(value: Number) -> Number:
    if value > 1:
        raise ValueError("this is a share, from 0 to 1, such as 1/2")
    return value


def _tolerance(text: str) -> Number:
    value = Fraction(number(text[:-1].strip()), 100) if text.endswith("%") else number(text)
    if not 0 <= value <= Fraction(1, 4):
        raise ValueError("this is a share of the answer, from 0 to 25%, such as 2% or 0.02")
    return value


Proportion = Annotated[Amount, AfterValidator(_at_most_one)]
Tolerance = Annotated[Number, scalar(_tolerance, "a share"), NUMERIC]


class Question(Model, Generic[P]):
    kinds: ClassVar[Sequence[str]] = ()
    """The kinds that it can be asked of, if not all those of its topic."""
    subject: ClassVar[str] = ""
    """What a student would look it up under, such as "Viterbi algorithm", for the index and a page's contents."""
    computed_by: ClassVar[Sequence[Any]] = ()
    """The functions and classes that compute the answer, for a notebook to list."""
    prompt_suffices: ClassVar[bool] = False
    """Whether an author's `prompt` may replace all of the wording, since the answer rests on none of it."""
    advice: ClassVar[str] = "make the problem smaller"
    """What to do when the work runs out, other than raising the limit."""
    headlines: ClassVar[Sequence[str]] = ()
    """The answer keys that hold the main result, such as `cost`. `diff` reports them first."""
    easily_confused: ClassVar[Sequence[str]] = ()
    """Answer keys of which a student may give one for another, such as `h_max` and `h_add`. They give wrong options."""
    often_none: ClassVar[Sequence[str]] = ()
    """Answer keys that are often "none". It is always among their options, so that to see it there tells nothing."""
    differences: ClassVar[Mapping[str, str]] = {}
    """By answer key, how `diff` words a change: a template with `{old}`, `{new}` and, in a mapping, `{name}`."""

    ask: Name = Field(description="What is asked, which decides the question's other keys.")
    prompt: Source | None = Field(None, description="Your own wording, in Markdown, in place of the built-in one.")
    note: Source | None = Field(None, description="Markdown printed after the answer, and never on a question sheet.")
    points: Amount | None = Field(None, description="What the question is worth.")
    changes: RawPairs | None = Field(
        None, alias="with", description="Keys of the problem to replace for this question; `null` removes one."
    )
    expect: RawPairs | None = Field(None, description="What you expect, as `{cost: 12}`, for `workings check` to test.")
    detail: Detail | None = Field(None, description="How much the key shows of this question, whatever else is set.")
    marks: dict[Name, Amount] | None = Field(
        None, description="The parts of the answer that get blanks, with their weights: `{path: 2, cost: 1}`."
    )
    fill_in: Flag = Field(True, description="Whether a question sheet has a tree or table to fill in, where one helps.")
    lines: Annotated[int, Between(0, MOST_LINES)] | None = Field(
        None, description="Lines of writing space on the sheet. The default suits the ask."
    )
    rows: Annotated[int, Between(1, MOST_LINES)] | None = Field(
        None, description="The rows of a blank trace. The key warns if its trace needs more."
    )
    digits: Digits = Field(
        3, description="A student's decimal is right if it is rounded to at least this many significant digits."
    )
    tolerance: Tolerance = Field(
        Fraction(1, 100),
        description="Where the answer has to be rounded, a decimal off by less than this is right too.",
    )
    follow_through: Proportion = Field(
        Fraction(1, 2), description="The share that a blank earns if it is wrong only because an earlier one is."
    )

    options: Annotated[int, Between(2, MOST_OPTIONS)] | None = Field(
        None, description="Sets a question with one blank as a multiple choice among so many options."
    )
    options_seed: Name | None = Field(
        None, description="Any text. It draws the options and their order, in place of the variant."
    )
    penalty: Proportion = Field(0, description="The share of its points that a wrong choice costs.")

    _maths: bool = PrivateAttr(False)

    def __class_getitem__(cls, problem: Any) -> type[Self]:
        """The problem's type is for the type checker alone. Pydantic would build a further model for each."""
        return cls

    @property
    def option_count(self) -> int:
        """How many options are to be found for it, or 0."""
        return self.options if isinstance(self.options, int) else 0

    @property
    def is_choice(self) -> bool:
        """Whether a `penalty` applies to it."""
        return self.options is not None

    def check(self, problem: P) -> None:
        """Raises an error, or warns, if the keys do not suit the problem. This runs on loading, before any work."""

    def subject_for(self, problem: P) -> str:
        """The `subject`, or else the ask's name. An ask that offers several algorithms names the one chosen."""
        return self.subject or self.ask.strip().replace("_", " ").capitalize()

    @abstractmethod
    def wording(self, problem: P) -> Text:
        """The question as a sentence, for a spec that gives no prompt."""

    def specifics(self, problem: P) -> list[Text]:
        """The parts of `wording` that must still be printed after an author's own prompt, as "Use A* search"."""
        return [] if self.prompt_suffices else [self.wording(problem)]

    def givens(self, problem: P) -> list[Block]:
        """What a student must be told whatever the prompt says, such as a position or evidence."""
        return []

    def conventions(self, problem: P) -> list[Text]:
        """Each convention that the answer depends on, as a sentence. One that questions share is printed once.

        A sentence that only says how to fill in the form is made with `instruct`, and worked answers leave it out.
        """
        return []

    def in_decimals(self, problem: P) -> bool:
        """Whether results are shown as decimals even if the problem's own keys have none, as when a file has them."""
        return False

    @abstractmethod
    def form(self, problem: P) -> Form:
        """Every blank that could be asked for. It runs no algorithm, and must not depend on the answer."""

    @abstractmethod
    def answer(self, problem: P, context: Context) -> Answer: ...

    def algorithms(self, problem: P) -> list[Any]:
        """The same as `computed_by`, unless the ask's keys or its problem choose among several algorithms."""
        return list(self.computed_by)

    def diagnosis(self, problem: P, answer: Answer, path: tuple[str | int, ...], value: Any) -> Text:
        """For feedback, a sentence on what is wrong with the value that was read from a cell. It solves nothing."""
        return ""

    def mistaken_answers(self, problem: P, answer: Answer, budget: Budget) -> Mistakes:
        """The usual mistakes of this topic, to offer as wrong options.

        Other settings of the ask's keys, the problem's `misreadings`, and slips in the form's rules are tried anyway.
        """
        return iter(())

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """A stored answer with one spelling for each thing, so that `diff` and `check` go by meaning."""
        return stored

    def named_among(self, extras: Mapping[str, Any]) -> dict[str, Any]:
        """Those of an answer's optional keys that `marks` or `expect` names. No other answer stores them."""
        return {key: value for key, value in extras.items() if key in (self.marks or ()) or key in (self.expect or ())}

    def texts(self) -> list[Scalar]:
        """Its keys that hold Markdown."""
        return [text for text in (self.prompt, self.note) if text]

    def with_maths(self, maths: bool) -> Self:
        """Sets whether dollars in its Markdown are maths."""
        self._maths = maths
        return self

    def markdown(self, text: Scalar) -> Markdown:
        return markdown(text, self._maths)

    def own_nodes(self) -> list[Node]:
        """The values of the keys that are particular to its ask, as they were typed."""
        fields = type(self).model_fields
        return [self.node(fields[name].alias or name) for name in self.model_fields_set - set(Question.model_fields)]

    def asked_form(self, problem: P) -> Form:
        """The form as `marks`, `fill_in` and `lines` set it."""
        form = self.form(problem)
        offered = form.keys_offered()
        with Faults() as faults:
            for key in self.marks or ():
                if key not in offered:
                    message = f"this question's form has no blank for {quoted(key)}; {suggest(key, offered)}"
                    faults.add(self.key_place("marks", key), message)
        if self.marks is not None and not any(self.marks.values()):
            raise SpecError(self.key_place("marks"), "'marks' needs an answer key whose weight is more than 0")
        form = form.narrowed(self.marks, self.fill_in, self.lines)
        if self.option_count and [cell.type is CellType.TEXT for cell in form.earning()] != [False]:
            raise SpecError(self.key_place("options"), _needs_one_blank(self.form(problem)))
        return form.in_round_points(self.points) if self.points and self.marks is None else form


def _needs_one_blank(form: Form) -> str:
    counts = Counter(cell.key for cell in form.cells() if cell.type is not CellType.TEXT)
    if not (single := [key for key, count in counts.items() if count == 1]):
        return "'options' needs a question with one blank that is not prose, and no key of this one has just that"
    advice = f"add 'marks: {{{single[-1]}: 1}}'" + f", or name one of {', '.join(single[:-1])}" * bool(single[1:])
    return f"'options' needs a question with one blank; {advice}"


def old_to_new(**names: str) -> Mapping[str, str]:
    """An ask's `differences`, from a name for each key: `cost="the cost"` makes `diff` say "the cost 7 → 9"."""
    return {key: name + " {old} → {new}" for key, name in names.items()}


def child_key(parent: str, move: str) -> str:
    """A node's key in an answer: the moves that lead to it, as a JSON Pointer."""
    return f"{parent.removesuffix('/')}/{move.replace('~', '~0').replace('/', '~1')}"
