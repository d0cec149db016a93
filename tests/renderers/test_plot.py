"""Plots, read back from their SVG."""

import random
from itertools import pairwise
from math import dist
from xml.etree import ElementTree

import pytest

from renderers.figures import draw
from renderers.figures.plot.axes import Scale
from renderers.pictures.plot import Axis, Boundary, Plot, Series


def elements(plot, tag):
    return list(ElementTree.fromstring(draw(plot).sheets[0].svg("")).iterfind(f".//{{*}}{tag}"))


def dots(plot):
    return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in elements(plot, "circle")]


def test_ticks_are_round_evenly_spaced_and_say_their_values():
    generator = random.Random(1)
    for _ in range(300):
        size = 10 ** generator.uniform(-9, 12)
        low = generator.uniform(-3, 3) * size
        scale = Scale.around([low, low + generator.choice([0, size])], 200, whole=False)
        ticks = scale.ticks()
        assert 2 <= len(ticks) <= 7
        assert all(float(text.replace("−", "-")) == value and 0 <= scale.at(value) <= 200 for value, text in ticks)
        assert {f"{b - a:.1e}"[:3] for (a, _), (b, _) in pairwise(ticks)} in ({"1.0"}, {"2.0"}, {"5.0"})


def test_a_whole_axis_has_no_ticks_between_whole_numbers():
    assert [text for _, text in Scale.around([0, 2], 300, whole=True).ticks()] == ["0", "1", "2"]


def test_distances_are_true_in_a_plot_to_scale():
    a, b, c = dots(Plot(Axis("x"), Axis("y"), [Series([(0, 0), (3, 0), (0, 4)])], to_scale=True))
    assert dist(a, c) / dist(a, b) == pytest.approx(4 / 3, abs=0.01) and c[1] < a[1]


def test_a_boundary_passes_through_the_points_that_lie_on_it():
    plot = Plot(Axis("x", [0, 9]), Axis("y"), [Series([(1, 1), (3, 5)])], [Boundary(1, -2, 1)])
    (path,) = [path.get("d") for path in elements(plot, "path") if path.get("stroke-width") == "1.6"]
    start, end = (tuple(map(float, pair.split(","))) for pair in path[1:].split())
    assert [dist(start, dot) + dist(dot, end) for dot in dots(plot)] == pytest.approx([dist(start, end)] * 2, abs=0.1)


def test_text_stays_text_and_labels_of_one_spot_are_joined():
    plot = Plot(Axis("<b>"), Axis("a&b"), [Series([(1, 1), (1, 1)], "</svg>", labels=["1", "2"])])
    assert {"<b>", "a&b", "</svg>", "1, 2"} <= {text.text for text in elements(plot, "text")}
