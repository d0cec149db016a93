"""An exam that was issued once opens in every later release. `stored.py` says how these samples are made."""

import json
import lzma
import zlib
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path

import pytest

from runner.exams.database import RecordError
from runner.exams.encoding import decode, stored_classes
from runner.exams.record import ExamRecord
from tests.exams import stored
from tests.exams.sitting import rows, status


@pytest.mark.slow
@pytest.mark.parametrize("sample", sorted(stored.SAMPLE.parent.glob("format-*.xz")), ids=lambda path: path.name)
def test_a_stored_exam_marks_amends_and_releases(cli, sample):
    Path("exam").mkdir()
    Path("exam/exam.sqlite").write_bytes(lzma.decompress(sample.read_bytes()))
    with ExamRecord(Path("exam")) as record:
        record.rebuild()
    ada, alan = status(cli)["students"].values()
    assert [each["points"] for each in ada["questions"].values()] == [6, 2.5, 6, 6, 2, 6, 8, 2, 1, 0, 2]
    assert (ada["points"], ada["out_of"], alan["state"]) == (41.5, 44, "absent")
    assert cli("amend", "exam", "--undo").status == cli("release", "exam", "--partial").status == 0
    assert [row["total"] for row in rows("exam/release/marks.csv")] == ["43", ""]
    assert "Bound the repeated work." in Path("exam/release/feedback/s1.html").read_text()
    assert cli("issue", "gone.yaml", "-o", "exam").status == 0 and Path("exam/sheets.pdf").exists()


def test_no_stored_name_has_gone_and_a_new_field_has_a_default():
    known = set(stored.NAMES.read_text().splitlines())
    assert known - stored.stored_names() == set(), stored.__doc__
    for name, cls in stored_classes().items():
        if name in known and (is_dataclass(cls) or issubclass(cls, tuple)):
            assert {f"{name}.{field}" for field in _required(cls)} <= known, stored.__doc__


def _required(cls):
    if not is_dataclass(cls):
        return set(cls._fields) - set(cls._field_defaults)
    return [each.name for each in fields(cls) if each.init and each.default is each.default_factory is MISSING]


@pytest.mark.parametrize(
    "later", [{"$": "Hologram"}, {"$": "AnyOf", "values": [], "but": []}, {"$": "CellType", "of": "?"}]
)
def test_what_a_later_release_stored_is_refused_and_not_passed_over(later):
    with pytest.raises(RecordError, match="upgrade workings"):
        decode(zlib.compress(json.dumps(later).encode()))
