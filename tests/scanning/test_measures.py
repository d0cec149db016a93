"""What is measured on strokes, without the recogniser."""

import numpy as np
import pytest

from runner.scanning.handwriting import _with_slashes
from runner.scanning.images import percentile
from runner.scanning.ink import Stroke


@pytest.mark.parametrize("count", [1, 2, 7, 400])
def test_a_percentile_is_numpys(count):
    values = np.random.default_rng(count).integers(0, 256, (count, 3), np.uint8)[:, :1]
    for percent in (0, 3, 50, 85, 100):
        assert percentile(values, percent) == pytest.approx(np.percentile(values, percent))


def test_a_fraction_comes_first_unless_its_stroke_is_seen_to_be_upright():
    upright = Stroke(0, 0, np.full((20, 3), 255, np.uint8))
    assert _with_slashes("413", [upright] * 2) == ["4/3", "413"]
    assert _with_slashes("413", [upright] * 3) == ["413"]
