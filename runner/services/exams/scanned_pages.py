"""A copy's scanned pages in the record: adding one with its readings, and placing a held one.

A page's entry has the digest of its `image`. If the machine read it, it has its `readings` too, and the image is
straight. None of this needs the extra `scan`.
"""

from collections.abc import Mapping
from typing import Any

from runner.exams.log_writer import LogWriter
from runner.exams.record import ExamRecord
from runner.exams.rows import MACHINE, EntryKind, HeldItem
from runner.scanning.boxes import Box
from runner.scanning.readings import Reading
from runner.services.reading_scripts import Decision, decide

_BY_HAND = "Its page was placed by hand, so the machine has not read it."
_REPLACED = "Its page has been replaced since it was read."


def add_page(
    log: LogWriter, copy: int, page: int, file: str, page_in_file: int, image: bytes, data: Mapping[str, Any]
) -> None:
    """With the machine's decisions on the questions that the page has a part of, as far as they are new."""
    record = log.record
    is_replaced = page in record.pages(copy)
    log.add_page(copy, page, file, page_in_file, image, **data)
    issued = record.copy(copy)
    boxes = [*map(Box.from_json, issued.boxes)]
    own = [box.blank for box in boxes if box.page == page and box.marked]
    pages = record.pages(copy)
    read = {n: [*map(Reading.from_json, each.data["readings"])] for n, each in pages.items() if "readings" in each.data}
    decisions = decide(record.paper(issued.variant).marker, boxes, read, about_page=page)
    decisions |= {blank: Decision("", _BY_HAND) for blank in own if page not in read}
    earlier = record.standing_on(copy, EntryKind.READING)
    by_machine = {entry.subject: entry.data for entry in earlier if entry.who == MACHINE}
    by_graders = {entry.subject: entry.data for entry in earlier if entry.who != MACHINE}
    ticks = {box.blank for box in boxes if box.kind == "tick"}
    for blank, decision in decisions.items():
        old = by_machine.get(blank, {})
        if decision != Decision(old.get("entry"), old.get("waiting", "")):
            more: dict[str, Any] = {} if blank in ticks else {"handwritten": True}
            log.read(copy, blank, decision.entry, decision.why_waiting, by_machine=True, **more)
    for blank in sorted(by_graders.keys() & own) if is_replaced else ():
        log.read(copy, blank, by_graders[blank]["entry"], _REPLACED)


def place_held(log: LogWriter, item: HeldItem, copy: int | None, page: int | None = None) -> None:
    """Ends the hold on a scanned page, and makes it that `page` of a copy in place of any other scan.

    Without `page`, it is the page that its code names or, if it has no code of this copy, an extra sheet.
    """
    assert item.id is not None and item.page is not None
    coded_copy, coded_page = item.data.get("code", (None, None))
    if copy is None:
        raise log.record.refusal("that student has no copy of this exam; give them one first, with --copy")
    if page is None and coded_copy == copy:
        page = coded_page
        if "readings" not in item.data and page in log.record.pages(copy):
            raise log.record.refusal(f"page {page} has a better scan; set this one aside, or use it with --page {page}")
    if page is None:
        log.resolve(item.id, "an extra sheet", extra_of=copy, image=item.data["image"])
        return
    log.resolve(item.id, f"page {page} of copy {copy}")
    kept = ("source", "kept", "readings", "ink", "written") if (copy, page) == (coded_copy, coded_page) else ("kept",)
    data = {key: item.data[key] for key in (*kept, "uploader", "attachment") if key in item.data}
    add_page(log, copy, page, item.file, item.page, record_image(log.record, item.data), data)


def record_image(record: ExamRecord, data: Mapping[str, Any]) -> bytes:
    """The JPEG of a page's entry or of a held page, given its data."""
    return record.image(data["image"]) or b""


def extra_sheets(record: ExamRecord, copy: int) -> list[bytes]:
    """The JPEGs of the pages without a code that staff gave to a copy."""
    resolved = record.standing(EntryKind.RESOLVED)
    return [record_image(record, entry.data) for entry in resolved if entry.data.get("extra_of") == copy]
