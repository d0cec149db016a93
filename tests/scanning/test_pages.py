"""From a file to a straight page: what is read, what is passed over, and what is held."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from runner.scanning import demo_ink, files
from runner.scanning.marks import PageCode
from runner.scanning.pages import read_page, same_writing
from tests.scanning import distortions as bad
from tests.scanning.quiz import RIGHT, filled, read, read_file, settled

pytestmark = pytest.mark.slow

DISTORTIONS = {
    "askew and shrunk": lambda page: bad.fed(page, 4, 0.88),
    "upside down at 150 dpi": lambda page: bad.at_dpi(bad.fed(page, 181), 150),
    "sideways at 600 dpi": lambda page: bad.at_dpi(np.rot90(page).copy(), 600),
    "black and white, stapled": lambda page: bad.black_and_white(bad.fed(bad.stapled(page), -1)),
    "a corner and a code torn off": lambda page: bad.fed(bad.torn(page, 1), 1),
    "a photo": lambda page: bad.photographed(page, 1),
}


@pytest.mark.parametrize("distortion", DISTORTIONS)
def test_a_bad_scan_is_read_like_a_good_one(distortion, tmp_path):
    scanned = read(DISTORTIONS[distortion](filled()), tmp_path)
    assert scanned.code == PageCode("QUIZ", 1, 1)
    assert settled(scanned) == RIGHT


def test_pencil_in_a_copiers_pdf(tmp_path):
    (path := tmp_path / "scan").write_bytes(demo_ink.as_scan([filled({}), filled(grey=140)]))
    assert files.count_pages(path) == 2
    assert settled(read_file(path, 2)) == RIGHT


def test_two_scans_have_the_same_writing_only_if_nothing_was_changed(tmp_path):
    first = read(bad.fed(filled(), 1), tmp_path).ink
    assert same_writing(first, read(bad.at_dpi(bad.fed(filled(), 178, 0.95), 300), tmp_path).ink)
    assert not same_writing(first, read(filled(RIGHT | {"a": "1"}), tmp_path).ink)


def test_an_empty_back_is_passed_over_and_one_with_writing_is_held(tmp_path):
    back = bad.stapled(245 - (255 - filled()[:, ::-1]) // 12)  # the front shows through
    empty = read(back, tmp_path)
    assert (empty.code, empty.held) == (None, "")
    demo_ink.Pen(1, 140).write(back, "see 2b", (200, 300, 400, 330))
    held = read(back, tmp_path)
    assert held.held == "It has no code."
    assert held.image


def test_a_page_that_is_half_hidden_or_of_another_exam_is_held(tmp_path):
    page = filled()
    page[400:1500] = 255
    assert "does not match" in read(page, tmp_path).held
    assert "not of this exam" in read_page(tmp_path / "page.tif", 1, lambda code: None).held


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4 cut short", b"\xff\xd8\xff\xe0 no picture", b"words"])
def test_a_damaged_file_is_held(content, tmp_path):
    (path := tmp_path / "scan.pdf").write_bytes(content)
    assert read_file(path).held


def test_a_huge_image_is_refused_by_its_header(tmp_path):
    Image.new("L", (1, 1)).save(path := tmp_path / "huge.png")
    png = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 10_000, 9_000) + png[24:29]
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert "80 million pixels" in read_file(path).held
