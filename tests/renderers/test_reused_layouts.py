"""Typst reuses layouts from one PDF to the next, which must never show in a PDF."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.helpers import process

PAPER = """
title: Quiz
variants: {seed: one}
problems:
  - title: Roads
    variants: {}
    problem: {kind: graph, edges: [[S, A, <<1..9>>], [A, G, <<1..9>>], [S, G, <<10..19>>]], start: S, goal: G}
    questions: {a: {ask: search, algorithm: ucs}}
"""


@pytest.mark.slow
def test_a_variant_printed_after_others_is_the_one_printed_alone(cli):
    Path("quiz.yaml").write_text(PAPER)
    key = ("run", Path("quiz.yaml").resolve(), "-f", "pdf", "--detail", "brief", "-o")
    assert cli(*key, "set", "--variants", "A,B,C")[0] == 0
    assert process(*key, Path("alone").resolve(), "--variant", "C").returncode == 0
    (alone,) = Path("alone").glob("*.pdf")
    assert Path("set/quiz.variants/C.pdf").read_bytes() == alone.read_bytes()
    assert all("Variant C" in page.extract_text() for page in PdfReader(alone).pages)
