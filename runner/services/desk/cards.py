"""A blank of one copy as a grader sees it, and a wall of one blank across the class."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from renderers.document import plain
from renderers.document.phrases import using_phrases
from runner.documents.forms import ticks_of
from runner.exams.hand_ins import DIFFER
from runner.exams.papers import StoredPaper
from runner.exams.record import ExamRecord
from runner.exams.rows import BlankMark
from runner.exams.scripts import NOT_RIGHT, NOT_UNDERSTOOD
from runner.marking.cell_types import type_of
from runner.scanning.readings import Doubt
from runner.services.desk.crops import Crop, ScannedCopy
from runner.services.desk.desk_file import Deal
from runner.services.reading_scripts import SPLIT

WALL_SIZE = 24
_ABOUT_THE_INK = {*Doubt, DIFFER, SPLIT} - {Doubt.UNCLEAR, Doubt.NOT_READ}


class TickOption(NamedTuple):
    name: str
    label: str
    is_ticked: bool
    is_key: bool


class Card(NamedTuple):
    mark: BlankMark
    title: str
    """What the sheet calls the blank."""
    text: str
    """The reading, with the names that the sheet prints."""
    options: list[TickOption]
    """Empty unless it is ticked."""
    takes_several: bool
    crops: list[Crop]
    pages: list[Crop]

    @property
    def is_not_understood(self) -> bool:
        return self.mark.waiting == NOT_UNDERSTOOD

    @property
    def needs_own_look(self) -> bool:
        """Whether it is in doubt which ink is the answer, so that a reading can look right at a glance and not be."""
        return self.mark.waiting in _ABOUT_THE_INK

    @property
    def doubt(self) -> str:
        """Why it waits, unless that is only that it is not the key."""
        return "" if self.mark.waiting == NOT_RIGHT else self.mark.waiting


class Wall(NamedTuple):
    blank: str
    groups: list[list[Card]]
    """Like readings together, the largest group first."""
    left: int
    """On how many copies the blank waits, these among them."""

    @property
    def cards(self) -> list[Card]:
        return [card for group in self.groups for card in group]


def card_of(mark: BlankMark, paper: StoredPaper, scanned: ScannedCopy) -> Card:
    _, cell = paper.blanks[mark.blank]
    with using_phrases(paper.phrases(mark.label)):
        ticks = {name: plain(text) for name, text in ticks_of(cell).items()} if type_of(cell).is_ticked() else {}
    ticked, keys = _named(mark.text, ticks), _named(mark.key, ticks)
    options = [TickOption(name, label, name in ticked, name in keys) for name, label in ticks.items()]
    parts = mark.text.split(", ")
    if ticked:
        text = ", ".join(ticks[name] for name in ticked)
    elif all(part in cell.names for part in parts):
        text = ", ".join(plain(cell.names[part]) for part in parts)
    else:
        text = mark.text
    crops, pages = scanned.of_blank(mark.blank), scanned.pages_of(mark.blank)
    return Card(mark, plain(cell.label), text, options, type_of(cell).takes_several_ticks, crops, pages)


def _named(text: str, ticks: dict[str, str]) -> list[str]:
    """The ticks that a text lists, by their names or their labels. None, unless it lists only ticks."""
    listed = [name for name, label in ticks.items() if label in text]
    if text == ", ".join(ticks[name] for name in listed):  # a label may have commas of its own
        return listed
    names = {label: name for name, label in ticks.items()} | {name: name for name in ticks}
    parts = [text] if text in ticks else text.split(", ")
    return [names[part] for part in parts] if all(part in names for part in parts) else []


def dealt_wall(record: ExamRecord, deal: Deal, blank: str, skipped: Collection[int] = ()) -> Wall:
    return wall_of(record, deal, blank, record.marks.waiting(blank, WALL_SIZE, {*deal.taken(blank), *skipped}))


def settled_wall(record: ExamRecord, deal: Deal, blank: str, by: str, after: int = 0) -> Wall:
    """What the machine or a grader has settled, to be glanced over."""
    return wall_of(record, deal, blank, record.marks.read_by(blank, by, after, WALL_SIZE))


def chosen_wall(record: ExamRecord, deal: Deal, blank: str, copies: Sequence[int]) -> Wall:
    """Just these copies, as after an undo."""
    marks = (record.marks.blank(copy, blank) for copy in copies[:WALL_SIZE])
    return wall_of(record, deal, blank, [mark for mark in marks if mark and not mark.is_prose])


def wall_of(record: ExamRecord, deal: Deal, blank: str, marks: Sequence[BlankMark]) -> Wall:
    deal.keep(blank, (mark.copy for mark in marks if mark.waiting))
    amendments = record.amendments()
    cards = [card_of(mark, record.paper_of(mark.copy, amendments), ScannedCopy(record, mark.copy)) for mark in marks]
    cards.sort(key=lambda card: (card.text, bool(card.doubt)))
    groups = [list(group) for _, group in groupby(cards, lambda card: card.text)]
    return Wall(blank, sorted(groups, key=lambda group: (not group[0].text, -len(group))), waiting_count(record, blank))


def waiting_count(record: ExamRecord, blank: str) -> int:
    return next((count for name, _, _, count in record.marks.waiting_counts() if name == blank), 0)
