"""Sitting an issued exam in made-up handwriting, for tests and for a demonstration. It needs the extra `scan`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from runner.exams.record import ExamRecord
from runner.scanning.boxes import Box
from runner.services.exams.scans import need_extra

_PROSE = "Most of the work is in the last step.", "It follows from the definition.", "I am not sure why."


class MadeUpAnswer(NamedTuple):
    entry: str | list[str]
    """A text, or the options that are ticked."""
    deed: str
    """`key`, `slip`, `nothing`, or `given` for prose and for what the caller chose."""


def write_scan(
    folder: Path,
    scan: Path,
    *,
    copies: Sequence[int] | None = None,
    slips: float = 0.15,
    seed: int = 1,
    answers: Mapping[int, Mapping[str, str | list[str]]] | None = None,
    lost: Collection[tuple[int, int]] = (),
) -> dict[int, dict[str, MadeUpAnswer]]:
    """Writes a copier's PDF of the `copies` (by default, all that have a student), and returns what is on each.

    A share `slips` of the blanks has a mistake or nothing. `answers` says what some copies have in some boxes instead,
    as `{3: {"1.a.cost": "8", "student.1": "Ada Lovelace"}}`. `lost` lists copies' pages that are left out.
    """
    need_extra(scan)
    from runner.scanning import demo_ink

    written = {}
    with ExamRecord(folder) as record:

        def pages() -> Iterator[Any]:
            for number in record.copy_numbers() if copies is None else copies:
                copy = record.copy(number)
                if copy.student or copies is not None:
                    own = _made_up(copy.boxes, slips, Random(f"{seed} {number}"))
                    own |= {name: MadeUpAnswer(each, "given") for name, each in (answers or {}).get(number, {}).items()}
                    written[number] = own
                    sheets = demo_ink.blank_pages(record.sheet(number)[0])
                    entries = {name: each.entry for name, each in own.items()}
                    demo_ink.Pen(f"{seed} {number}").fill(sheets, [*map(Box.from_json, copy.boxes)], entries)
                    yield from (sheet for page, sheet in enumerate(sheets, 1) if (number, page) not in lost)

        scan.write_bytes(demo_ink.as_scan(pages(), seed))
    return written


def _made_up(boxes: Sequence[Mapping[str, Any]], slips: float, random: Random) -> dict[str, MadeUpAnswer]:
    by_blank = defaultdict(list)
    for box in boxes:
        if box["marked"]:
            by_blank[box["blank"]].append(box)
    answers = {}
    for blank, own in by_blank.items():
        deed = random.choices(["key", "slip", "nothing"], [1 - slips, 0.8 * slips, 0.2 * slips])[0]
        entry: str | list[str] = own[0]["key"]
        if "option" in own[0]:
            entry = [box["option"] for box in own if box["key"] == (deed == "key")][: None if deed == "key" else 1]
        elif own[0]["type"] == "text":
            entry, deed = random.choice(_PROSE), "given"
        elif deed == "slip":
            entry = _slip(str(entry), random)
        answers[blank] = MadeUpAnswer(entry, deed) if entry and deed != "nothing" else MadeUpAnswer("", "nothing")
    return answers


def _slip(key: str, random: Random) -> str:
    """With its first digit other than 0 changed, or else without its last name."""
    if digit := re.search("[1-9]", key):
        return key.replace(digit[0], random.choice("23456789".replace(digit[0], "")), 1)
    return re.sub(r"\W*\w+\W*$", "", key)
