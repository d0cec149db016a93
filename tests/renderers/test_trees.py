"""The tree drawer: blanks, crosses and stages."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from renderers import figures
from renderers.figures.canvas import WRITTEN
from renderers.pictures import Tree, TreeNode


def drawn(root):
    (sheet,) = figures.draw(Tree(root)).sheets
    return ElementTree.fromstring(sheet.svg("A tree."))


def shown(element, step):
    """The text that is seen at a step or, at None, on paper."""
    if step is None and element.get("display") == "none":
        return []
    if step is not None and not int(element.get("data-from", 0)) <= step < int(element.get("data-until", 99)):
        return []
    own = [element.text] if element.tag.endswith("text") else []
    return own + [text for child in element for text in shown(child, step)]


@pytest.mark.parametrize("symbol", ["box", "max", "min", "chance", "terminal"])
def test_a_blank_is_named_and_keeps_its_size_when_filled(symbol):
    blank = TreeNode([], symbol, blank='a."<x>')
    empty, filled = drawn(blank), drawn(replace(blank, value="−1234/567"))
    assert empty.get("viewBox") == filled.get("viewBox")
    assert [each.get("data-blank") for each in filled.iterfind(".//*[@data-blank]")] == ['a."<x>']
    assert [each.text for each in filled.iterfind(f".//*[@fill='{WRITTEN}']")] == ["−1234/567"]


def test_only_a_crossed_edge_is_struck():
    root = TreeNode(["r"], children=[TreeNode(["a"]), TreeNode(["b"], crossed=True)])
    assert len(drawn(root).findall(f".//*[@stroke='{WRITTEN}']")) == 1


def test_each_step_shows_one_look_and_paper_the_last():
    child = TreeNode(["done"], stages=[(1, TreeNode(["open"])), (3, TreeNode(["done"]))])
    root = TreeNode(["paper"], stages=[(0, TreeNode(["root"]))], children=[child])
    seen = [sorted(shown(drawn(root), step)) for step in (0, 1, 2, 3, None)]
    assert seen == [["root"], ["open", "root"], ["open", "root"], ["done", "root"], ["done", "paper"]]
