"""What a sheet says under an author's own statement and prompt."""

import pytest

from tests.helpers import documents, spec_text
from tests.topics.learning.tables import case, table

NUMBERS = table([[1, 2, "a"], [2, 1, "b"], [3, 1, "b"]])
LEARN = {"ask": "learn_tree"}


def sheet(problem, question, **options):
    text = spec_text(problem, question | {"prompt": "Answer."}, statement="A story.")
    return documents(text, "md", **{"questions_only": True} | options)["doc.md"].decode().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("problem", "question", "said"),
    [
        (NUMBERS, LEARN, "C is to be predicted from x0 and x1"),
        (NUMBERS | {"categories": "x1"}, LEARN, "The values of x1 are categories"),
        (NUMBERS, {"ask": "naive_bayes", "values": case(1)}, "each different number in a column is a category"),
        (NUMBERS, {"ask": "k_means", "centres": [[0, 0]]}, "C plays no part in k-means"),
    ],
)
def test_how_the_columns_are_used_is_said(problem, question, said):
    assert said in sheet(problem, question)


@pytest.mark.parametrize("questions_only", [True, False])
def test_the_sheet_and_the_key_say_that_rows_are_left_out(questions_only):
    holed = NUMBERS | {"rows": [[77, "NA", "a"], *NUMBERS["rows"]], "skip_incomplete": True}
    text = sheet(holed, LEARN, questions_only=questions_only)
    assert "leaves out 1 row with a missing value" in text and "77" not in text


@pytest.mark.parametrize(("size", "width"), [(3, 11), (3, 30), (250, 3)])
def test_every_cell_of_a_typed_table_is_printed(size, width):
    rows = [[*(f"v{row}c{i}e" for i in range(width)), "ab"[row % 2]] for row in range(size)]
    text = sheet(table(rows), LEARN)
    assert all(cell in text for row in rows for cell in row)


MANY = list(range(7001, 7035))
WIDE = table([[*[0] * len(MANY), "a"], [*[1] * len(MANY), "b"]])


@pytest.mark.parametrize(
    ("problem", "question"),
    [
        (WIDE, {"ask": "perceptron", "positive": "a", "bias": False, "weights": MANY}),
        (WIDE, {"ask": "k_means", "centres": [MANY]}),
        (table([[0, "a"], [1, "b"]]), {"ask": "k_means", "centres": MANY}),
        (WIDE, {"ask": "nearest", "values": case(*MANY)}),
    ],
)
def test_every_number_that_a_question_starts_from_is_printed(problem, question):
    text = sheet(problem, question)
    assert [number for number in MANY if str(number) not in text] == []
