"""The top level of a spec."""

from typing import Annotated

from pydantic import Field

from runner.basics.budget import DEFAULT_NODES
from runner.exercise.question import Detail
from runner.reading.model import Between, Flag, Line, Model, Name, RawNode, RawPairs, Several, Source

FORMAT = 1
"""The version of the spec and solution formats."""


class Limits(Model):
    """Limits count work, not time, so a spec behaves alike on every machine."""

    nodes: Annotated[int, Between(1)] = Field(
        DEFAULT_NODES, description="The nodes, positions or outcomes that one question may work through."
    )


class SpecKeys(Model):
    """A problem and the questions about it."""

    format: Annotated[int, Between(1, FORMAT)] = Field(FORMAT, description="The version of the spec format.")
    title: Line = Field(description="The document's title.")
    statement: Source | None = Field(
        None, description="The problem in your own words, in Markdown. Without it the problem describes itself."
    )
    describe: Flag = Field(
        True, description="Whether the problem's own figures, tables and formal rules follow your `statement`."
    )
    assumptions: Several[Line] = Field([], description="Sentences printed under the statement.")
    notes: Several[Line] = Field([], description="Sentences for the teacher, printed in the key and never on a sheet.")
    detail: Detail = Field("full", description="How much the key shows, unless `--detail` or a question says.")
    decimals: Annotated[int, Between(0, 30)] | None = Field(
        None, description="The places to which a document rounds probabilities and values that it cannot show exactly."
    )
    limits: Limits | None = Field(None, description="How much work a question may do.")
    problem: RawPairs = Field(description="The problem: its `kind`, and that kind's keys.")
    questions: dict[Name, RawNode] = Field(
        min_length=1, description="The questions, each under a label that is printed as given."
    )
