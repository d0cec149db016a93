"""The top level of a spec, and of a paper."""

import re
from typing import Annotated, Any, TypeGuard

from pydantic import Field, WithJsonSchema

from runner.basics.budget import DEFAULT_NODES
from runner.exercise.question import Detail, Digits, Proportion, Tolerance
from runner.reading.model import Between, Flag, Line, Model, Name, RawNode, RawPairs, Several, Source, scalar
from runner.reading.nodes import Node, Pairs, Scalar

FORMAT = 1
"""The version of the spec and solution formats."""
FIRST_VARIANT = "1"
MOST_PROBLEMS = 100
MOST_TRIES = 100_000


def _language(text: str) -> str:
    tag = text.strip().replace("_", "-")
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*", tag):
        raise ValueError("this must be a language's tag, such as de, fr or pt-BR")
    return tag


Language = Annotated[str, scalar(_language, "a language's tag"), WithJsonSchema({"type": "string"})]


class Limits(Model):
    """Limits count work, not time, so a spec behaves alike on every machine."""

    nodes: Annotated[int, Between(1)] = Field(
        DEFAULT_NODES, description="The nodes, positions or outcomes that one question may work through."
    )


class Variants(Model):
    """How a different problem is drawn for each variant."""

    seed: Name | None = Field(None, description="Any text, to get other variants. A paper's replaces its specs'.")
    draw: dict[Name, RawNode] = Field(
        {}, description="By name and in order: a range `1..9`, a list to pick from, `{shuffle: LIST}` or `<<formula>>`."
    )
    require: Several[Source] = Field([], description="Conditions that must all hold, or everything is drawn again.")
    tries: Annotated[int, Between(1, MOST_TRIES)] = Field(1000, description="How often to draw before giving up.")


class DocumentKeys(Model):
    """What a spec and a paper have in common."""

    format: Annotated[int, Between(1, FORMAT)] = Field(FORMAT, description="The version of the spec format.")
    title: Line = Field(description="The document's title.")
    course: Line | None = Field(None, description="Printed under the title, as typed.")
    date: Line | None = Field(None, description="Printed under the title, as typed.")
    duration: Line | None = Field(None, description="Printed under the title, as typed.")
    instructions: Source | None = Field(None, description="Markdown for the top of the sheet, or for a paper's cover.")
    student: Several[Line] | None = Field(
        None, description="The lines that a student fills in first. The default is `[Name, Student ID]`."
    )
    detail: Detail | None = Field(
        None, description="How much the key shows, unless `--detail` or a question says. The default is `full`."
    )
    digits: Digits | None = Field(None, description="The default for each question's `digits`.")
    tolerance: Tolerance | None = Field(None, description="The default for each question's `tolerance`.")
    follow_through: Proportion | None = Field(None, description="The default for each question's `follow_through`.")
    penalty: Proportion | None = Field(None, description="The default `penalty` of each question that is a choice.")
    maths: Flag | None = Field(None, description="Whether `$...$` and `$$...$$` in Markdown are LaTeX maths.")
    language: Language | None = Field(None, description="The tag of the document's language, such as `de`.")
    phrases: dict[Name, Line] = Field(
        {}, description="Replacements for fixed words and sentences, which `workings phrases` lists."
    )
    meant: Several[Source] = Field([], description="Names and values that look like slips, but are meant as typed.")
    variants: Variants | None = Field(None, description="With this key, each `<<...>>` is filled in for each variant.")

    def typed(self) -> dict[str, Any]:
        """A copy of the YAML mapping that these keys were read from."""
        node = self.node()
        assert isinstance(node, Pairs)
        return {str(key): value for key, value in node.items()}


class SpecKeys(DocumentKeys):
    """A problem and the questions about it."""

    statement: Source | None = Field(
        None, description="The problem's story in your own words, in Markdown. Its givens still follow."
    )
    describe: Flag = Field(
        True, description="Whether the problem's givens, figures and tables follow your `statement`."
    )
    assumptions: Several[Line] = Field([], description="Sentences printed under the statement.")
    notes: Several[Line] = Field([], description="Sentences for the teacher, printed in the full key alone.")
    decimals: Annotated[int, Between(0, 30)] | None = Field(
        None, description="The places to which a key rounds, or more where a question's `digits` need more."
    )
    limits: Limits | None = Field(None, description="How much work a question may do.")
    problem: RawPairs | None = Field(
        None, description="Its `kind`, and that kind's keys. Only `written`, `choice` and `value` questions need none."
    )
    questions: dict[Name, RawNode] = Field(
        min_length=1, description="The questions, each under a label that is printed as given."
    )

    @property
    def node_limit(self) -> int:
        return self.limits.nodes if self.limits else DEFAULT_NODES


class Included(Model):
    """A problem that a paper takes from a file. The file's name alone will do."""

    file: Source = Field(description="The spec, relative to the paper. It may lie in a bank of problems elsewhere.")
    questions: Several[Source] | None = Field(
        None, min_length=1, description="The labels of the questions to ask, in order. The default is all of them."
    )

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {"file": node} if isinstance(node, Scalar) else node


def is_inline_spec(entry: Node) -> TypeGuard[Pairs]:
    """Whether one of a paper's problems is a whole spec, rather than the name of a file."""
    return isinstance(entry, Pairs) and "file" not in entry


class PaperKeys(DocumentKeys):
    """An exam or an assignment of several problems."""

    problems: list[RawNode] = Field(
        min_length=1,
        max_length=MOST_PROBLEMS,
        description="Each is a file's name, `{file: NAME, questions: [a, c]}`, or a whole spec in place.",
    )
