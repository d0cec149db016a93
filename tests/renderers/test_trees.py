"""Drawn trees: blanks, crosses, stages and layouts."""

import random
import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from renderers import figures
from renderers.figures.canvas import FONT, WRITTEN
from renderers.figures.trees.branches import branches
from renderers.figures.trees.layouts import Tight, Turned, Upright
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


def random_node(dice, depth, width):
    children = [random_node(dice, depth - 1, width) for _ in range(dice.randint(0, width))] if depth else []
    symbol = dice.choice(["box", "max", "min", "chance", "terminal"])
    lines = ["s" * dice.randint(1, 12)] * dice.randint(0, 2)
    return TreeNode(lines, symbol, value=str(dice.randint(-99, 99)), edge="e" * dice.randint(0, 8), children=children)


@pytest.mark.parametrize("seed", range(20))
def test_neighbours_keep_their_order_and_never_overlap(seed):
    top = branches(random_node(random.Random(seed), 5, 4))
    pending = [top]
    for branch in pending:
        branch.shown = branch.below
        pending += branch.below
    for layout in (Upright(top), Tight(top), Turned(top)):
        for level in layout.levels:
            for left, right in pairwise(level):
                apart = layout.across[right] - layout.across[left]
                assert apart > (layout.breadth(left) + layout.breadth(right)) / 2


@pytest.mark.parametrize("may_turn", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_a_large_tree_is_drawn_whole_with_text_of_seven_points(seed, may_turn):
    root = TreeNode(["top"], children=[random_node(random.Random(seed + i), 3, 4) for i in range(5)])
    for number, node in enumerate(root.walk()):
        node.key = str(number)
    sheets = figures.draw(Tree(root, may_turn=may_turn)).sheets
    assert all(FONT * sheet.on_page[0] / sheet.size[0] >= 7 for sheet in sheets)
    keys = {key for sheet in sheets for key in re.findall(r'data-node="(\d+)"', sheet.body)}
    assert keys == {node.key for node in root.walk()}


def test_names_that_run_from_the_right_keep_their_order():
    assert "\u200eאב\u200e → \u200eגד\u200e" in drawn(TreeNode(["אב → גד"])).itertext()
