"""However large a problem is, its sheet leaves out nothing that an answer rests on."""

import pytest

from tests.helpers import documents, spec_text
from tests.topics.csp.problems import csp

NAMES = [f"V{i}" for i in range(210)]


def sheet(problem):
    spec = spec_text(problem, {"ask": "count", "prompt": "Answer."}, statement="A story.")
    return documents(spec, "md", questions_only=True)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: csp({"A": [*range(0, 500, 2), 500 + 2 * n, 600]}),
        lambda n: csp({"A": [1, 2]}, *["A > 0"] * 160, f"A > {n}"),
        lambda n: csp(NAMES, {"different": [*NAMES[:102], NAMES[150 + n]]}, domain=[1, 2]),
    ],
    ids=["domain", "constraints", "different"],
)
def test_the_end_of_a_long_list_is_printed(make):
    assert sheet(make(0)) != sheet(make(1))
