from fractions import Fraction

import pytest

from renderers.document import plain
from runner.exercise.chances import Chances
from runner.reading.errors import Place, SpecError

PLACE = Place("spec.yaml", 4, 2)


def test_only_a_row_that_is_divided_is_remarked_on():
    chances = Chances()
    assert chances.row([Fraction(1, 4), Fraction(3, 4)], PLACE, "P(A)") == [Fraction(1, 4), Fraction(3, 4)]
    assert chances.remarks() == []
    assert chances.row([Fraction("0.333")] * 3, PLACE, "P(B)") == [Fraction(1, 3)] * 3
    (remark,) = chances.remarks()
    assert "P(B)" in plain(remark.text)


@pytest.mark.parametrize(("row", "cause"), [(["0.5", "0.4989"], "0.9989"), (["1.5", "-0.5"], "negative")])
def test_a_row_further_off_is_a_located_error(row, cause):
    with pytest.raises(SpecError, match=f"spec.yaml:4:2: .*{cause}"):
        Chances().row(list(map(Fraction, row)), PLACE, "P(A)")
