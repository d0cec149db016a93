"""Deciding, with the marker, which blanks of a scanned script need no person. This does not need the extra `scan`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from runner.exercise.form import Cell
from runner.marking.cell_types import type_of
from runner.marking.entries import Typed
from runner.marking.marker import Marker
from runner.marking.scheme import Scheme
from runner.marking.verdicts import Verdict, mark
from runner.scanning.boxes import Box
from runner.scanning.readings import Doubt, Reading

_NOT_RIGHT = "It does not read as a right answer."
_PROSE = "It is a written answer."
_ONLY_WORKING = "Its blanks are empty, but the question has working."
SPLIT = "It is written on more than one page."
_TREE_UNSEEN = "The page with its tree is missing."


@frozen
class Decision:
    entry: Typed
    """As a response would hold it. Unless it is settled, it is only the best reading, for a person to start from."""
    why_waiting: str = ""

    @property
    def settled(self) -> bool:
        return not self.why_waiting


def decide(
    marker: Marker, boxes: Sequence[Box], pages: Mapping[int, Sequence[Reading]], about_page: int | None = None
) -> dict[str, Decision]:
    """For each marked blank of one copy, given its boxes and the readings of its pages by number.

    A blank is settled only if its reading is right, it is surely empty, or its ticks are beyond doubt. So no written
    answer is ever settled as wrong. A blank that lacks a reading from one of its pages is left out.
    With `about_page`, so is a question that has nothing on that page.
    """
    on_pages: dict[str, set[int]] = defaultdict(set)
    trees: dict[str, set[int]] = defaultdict(set)
    concerned = {box.blank for box in boxes if about_page in (None, box.page)}
    for box in boxes:
        if box.marked or box.kind == "branch":
            (on_pages if box.marked else trees)[box.blank].add(box.page)
    own: dict[str, list[Reading]] = defaultdict(list)
    of_trees: dict[str, list[Reading]] = defaultdict(list)
    for reading in (reading for readings in pages.values() for reading in readings):
        (of_trees if reading.kind == "branch" else own)[reading.blank].append(reading)

    def of_question(scheme: Scheme) -> dict[str, Decision]:
        label = scheme.part.label
        decided = {}
        may_hide: list[str] = []
        for cell in scheme.part.form.marked():
            name = f"{label}.{cell.name}"
            if own[name] and len(own[name]) == len(on_pages[name]):
                blank = _ScannedBlank(scheme, cell)
                decision = blank.decided(own[name])
                if decision.settled and not trees[name] <= pages.keys():
                    decision = Decision(decision.entry, _TREE_UNSEEN)
                decided[name] = blank.with_tree(decision, of_trees[name])
                if decided[name] == Decision("") and own[name][0].kind == "cell" and blank.takes_one_upright_stroke():
                    may_hide.append(name)
        working = [label, *(f"{label}.{cell.name}" for cell in scheme.part.form.cells())]
        has_working = any(not each.empty for name in working if not on_pages[name] for each in own[name])
        is_unanswered = all(each == Decision("") for each in decided.values())
        if is_unanswered:
            return dict.fromkeys(decided, Decision("", _ONLY_WORKING)) if has_working else decided
        return decided | dict.fromkeys(may_hide, Decision("", str(Doubt.ON_THE_LINE)))

    decisions: dict[str, Decision] = {}
    for section in marker.spec.sections:
        with using_phrases(marker.spec.phrases(section)):
            for part in section.parts:
                if any(f"{blank}.".startswith(f"{part.label}.") for blank in concerned):
                    decisions |= of_question(marker.schemes[part.label])
    return decisions


@frozen
class _ScannedBlank:
    scheme: Scheme
    cell: Cell

    def takes_one_upright_stroke(self) -> bool:
        """Whether a 1 or an I is right. A table's line can hide one wholly, so such a cell is never surely empty."""
        return any(self._verdict(text) is Verdict.RIGHT for text in "1I")

    def decided(self, readings: list[Reading]) -> Decision:
        """From its reading on each page that it is on."""
        used = [reading for reading in readings if not reading.empty]
        if not used:
            return Decision("")
        reading = used[0]
        doubt = SPLIT if used[1:] else str(reading.doubt or "")
        if type_of(self.cell).is_prose:
            return Decision("", _PROSE if reading.doubt in (None, Doubt.NOT_READ) else doubt)
        if reading.ticked:
            entry: Typed = [*reading.ticked] if reading.ticked[1:] else reading.ticked[0]
            return Decision(entry, doubt or (Doubt.UNCLEAR_TICK if self._verdict(entry) is Verdict.UNREAD else ""))
        texts = () if doubt else (reading.text, *reading.alternatives)
        right = next((text for text in texts if self._verdict(text) is Verdict.RIGHT), None)
        return Decision(reading.text, doubt or _NOT_RIGHT) if right is None else Decision(right)

    def with_tree(self, decision: Decision, readings: list[Reading]) -> Decision:
        """Strokes across branches are an answer too. They leave the list of cuts settled only if both are right."""
        if all(reading.empty for reading in readings):
            return decision
        struck = [node for reading in readings for node in reading.struck]
        if decision.entry and struck and self._verdict([*struck]) is Verdict.RIGHT:
            return decision
        doubt = next(reading.doubt for reading in readings if reading.doubt)
        return Decision(decision.entry or [*struck] or "", decision.why_waiting or doubt)

    def _verdict(self, entry: Typed) -> Verdict:
        return mark(self.scheme, lambda cell: entry if cell is self.cell else "").cells[self.cell.path].verdict
