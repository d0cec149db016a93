from dataclasses import field, replace

from renderers.document import Code, LineBreak, PageBreak, Strong
from renderers.frozen import frozen


@frozen
class Point:
    x: int
    note: str = field(default="", compare=False, repr=False)


def test_instances_are_equal_by_class_and_fields():
    parts = [Code("a"), Code("a"), Code("b"), Strong("a"), LineBreak(), LineBreak(), PageBreak(), "a"]
    assert [parts.index(part) for part in parts] == [0, 0, 2, 3, 4, 4, 6, 7]
    assert len(set(parts)) == 6


def test_the_options_of_a_field_hold():
    assert {Point(1, "this")} == {replace(Point(2, "that"), x=1)}
    assert repr(Point(1, "this")) == "Point(x=1)"
