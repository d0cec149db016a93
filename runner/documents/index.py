"""The index of a folder of documents: a table for each topic, which names the algorithms on each page."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from renderers.document import Block, Code, Document, Heading, LineBreak, Link, Table, Text
from runner import topics
from runner.exercise.prose import joined
from runner.spec.lookup import GENERAL
from runner.spec.model import Spec

_NO_TOPIC = "Other questions"
_PAPERS = "Papers"
_NOT_BUILT = "From an earlier build"


class IndexEntry(NamedTuple):
    """What the index says of one document."""

    title: str
    group: str = _NOT_BUILT
    subjects: Sequence[str] = ()


class IndexRow(NamedTuple):
    listing: IndexEntry
    name: str
    """The spec's."""
    links: Mapping[str, str]
    """The address of each format."""


def listing(spec: Spec) -> IndexEntry:
    subjects = dict.fromkeys(part.question.subject_for(part.problem) for part in spec.parts)
    topic = spec.sections[0].topic
    group = _PAPERS if len(spec.sections) > 1 else _NO_TOPIC if topic is GENERAL else topic.title
    return IndexEntry(spec.title, group, list(subjects))


def page(title: str, rows: Sequence[IndexRow]) -> Document:
    blocks: list[Block] = []
    for group in [*(topics.topic(name).title for name in topics.NAMES), _NO_TOPIC, _PAPERS, _NOT_BUILT]:
        if own := [_cells(row) for row in rows if row.listing.group == group]:
            blocks += [Heading(group), Table(["Problem", "Algorithms", "Formats"], own)]
    return Document(title, blocks, searchable=True)


def _cells(row: IndexRow) -> list[Text]:
    title = Link(row.listing.title, row.links.get("html") or next(iter(row.links.values())))
    formats = joined([Link(*link) for link in row.links.items()], " · ")
    return [[title, LineBreak(), Code(row.name)], joined(row.listing.subjects, "\xa0· "), formats]
