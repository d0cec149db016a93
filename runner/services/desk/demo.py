"""A small exam with made-up scripts, for trying the desk with no printer. It needs the extra `scan`."""

import json
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from runner.exams.record import ExamRecord
from runner.services.exams.collecting import collect
from runner.services.exams.demo_scans import write_scan
from runner.services.exams.issuing import issue
from runner.services.exams.scans import need_extra
from runner.services.exams.status import ExamStatus
from runner.services.reporting import Reporter, UsageError

SPEC = Path(__file__).with_name("demo.yaml")
_STAFF = "demo"
_NAMES = (
    "Ada Lovelace", "Alan Turing", "Grace Hopper", "Emmy Noether", "Thomas Bayes", "Claude Shannon", "George Boole",
    "Edsger Dijkstra", "Andrey Markov", "Richard Bellman", "Kurt Gödel", "Julia Robinson",
)  # fmt: skip
_SPARE = len(_NAMES) + 1
_DEEPEST = "Most nodes are on the deepest level."
ON_PAPER: dict[int, dict[str, str | list[str]]] = {
    1: {"d.text": "Most nodes are on the last level, so earlier rounds add less than it."},
    2: {"a.cost": "12", "d.text": _DEEPEST},
    3: {"a.cost": "12", "a.path": "S → B → G", "d.text": "It needs very little memory."},
    4: {"a.cost": "12", "d.text": "The top of the tree is small."},
    5: {"a.cost": "6", "b.expanded": "S, B, A, G", "d.text": "Each round is depth-first."},
    6: {"a.cost": "14", "a.path": "S → A → G", "c.correct": ["false"], "d.text": ""},
    7: {"a.cost": "14", "a.path": "S → A → G", "d.text": "The sum of the rounds is less than twice the last."},
    _SPARE: {"student.1": "Edsger Dijkstra", "student.2": "s8", "a.cost": "11", "d.text": _DEEPEST},
}
"""What is written on some copies in place of the key."""
_ONLINE = (9, 10)


def make_demo(folder: Path, reporter: Reporter) -> ExamStatus:
    """Eight scripts are scanned, one of them a spare, with a loose sheet. Two are typed, and two are yet to come."""
    need_extra(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists already; name a new folder")
    with TemporaryDirectory(prefix="workings-") as temporary:
        roster, handed_in = Path(temporary, "class.csv"), Path(temporary, "in")
        roster.write_text("id,name\n" + "".join(f"s{n},{name}\n" for n, name in enumerate(_NAMES, 1)), encoding="utf-8")
        issue(SPEC, folder, _STAFF, reporter, roster=roster, unnamed=1)
        handed_in.mkdir()
        reporter.status("filling in the copies")
        write_scan(folder, handed_in / "scan.pdf", copies=[*ON_PAPER], slips=0, answers=ON_PAPER)
        _write_loose_sheet(folder, handed_in / "loose sheet.pdf")
        for copy in _ONLINE:
            (handed_in / f"s{copy}.json").write_text(_response(folder, copy), encoding="utf-8")
        exam = folder.resolve()
        with chdir(handed_in):  # so that the record names no temporary folder
            return collect(exam, sorted(Path().iterdir()), _STAFF, reporter).status


def _response(folder: Path, copy: int) -> str:
    with ExamRecord(folder) as record:
        keys = {box["blank"]: box.get("option", box["key"]) for box in record.copy(copy).boxes if box["key"]}
    return json.dumps({"student": f"s{copy}", "answers": keys | {"d.text": _DEEPEST}})


def _write_loose_sheet(folder: Path, path: Path) -> None:
    from runner.scanning import demo_ink

    with ExamRecord(folder) as record:
        page = demo_ink.blank_pages(record.sheet(1)[0])[0]
    page[:] = 255
    lines = (
        "Emmy Noether, more for d",
        "Each level has b times as many nodes as the one above,",
        "so the last holds most.",
    )
    for number, line in enumerate(lines):
        demo_ink.Pen(4).write(page, line, (60, 90 + 32 * number, 540, 115 + 32 * number))
    path.write_bytes(demo_ink.as_scan([page]))
