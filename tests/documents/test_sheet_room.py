"""Where a sheet has room to write, and what stands in the way of reading it."""

import re
from xml.etree.ElementTree import fromstring

import pytest

import runner
from renderers import document as d
from renderers.figures import draw
from renderers.pictures import Edge, Graph, TreeNode
from runner.documents import composing
from runner.documents.forms import FormLayout
from runner.services.scannable import print_copy
from tests.helpers import SPECS, TWINS, everything_in, spec_text
from tests.renderers.readers import pages

CUTS = {"ask": "game_tree", "algorithm": "alphabeta"}
TREE = {"kind": "tree", "tree": [[4, 7], [2, 9]]}


def overlap(one, other):
    return one.page == other.page and all(
        one.box[i] < other.box[i + 2] - 1 and other.box[i] < one.box[i + 2] - 1 for i in (0, 1)
    )


def test_spare_room_is_measured_reaches_the_foot_and_adds_no_page(monkeypatch):
    spec = runner.load(SPECS / "late-bus.yaml")
    copy = print_copy(spec, "ABCD", 1)
    rooms = [box for box in copy.boxes if box.kind == "room"]
    assert {box.page for box in rooms if abs(box.box[3] - (842 - 57)) < 2} == set(range(1, copy.pages + 1))
    assert not [(room, box) for room in rooms for box in copy.boxes if box is not room and overlap(room, box)]
    assert all("Room for working" in page for page in pages(copy.pdf))
    monkeypatch.setattr(composing, "_spare_room", lambda *_: [])
    assert print_copy(spec, "ABCD", 1).pages == copy.pages


def test_alpha_and_beta_have_a_place_at_each_inner_node_which_is_no_blank():
    spec = runner.loads(spec_text(TREE, CUTS))
    sheet = composing.question_sheet(spec)
    places = [each.label for each in everything_in(sheet.blocks) if isinstance(each, d.Blank) and not each.name]
    assert places == [f"{letter}, {node}" for letter in "αβ" for node in "ABC"]
    assert {cell.key for cell in spec.parts[0].form.cells()} == {"nodes", "value", "move", "pruned"}
    boxes = print_copy(spec, "ABCD", 1).boxes
    assert (
        all(box.blank for box in boxes)
        and sum(box.kind == "room" and box.box[3] - box.box[1] < 30 for box in boxes) == 6
    )


def test_points_never_stand_alone_or_start_a_line():
    seen = 0
    for question, problem, _ in TWINS.values():
        (part,) = runner.loads(spec_text(problem, question | {"points": 12}), SPECS).parts
        for block in everything_in(FormLayout("a", part.numerals, None, 12).blocks(part.form)):
            text = d.plain(block.text if isinstance(block, d.Paragraph) else getattr(block, "caption", ""))
            for before in re.findall(r"(.?)\([\d.]+\spoints?\)", text):
                seen += 1
                assert before == "\xa0", text
            assert not (
                isinstance(block, d.Table) and part.topic.title.startswith("Bayes") and "Its rows" in block.head
            )
    assert seen > 20


def placed(element, y=0.0):
    if moved := re.fullmatch(r"translate\(\S+ (\S+)\)", element.get("transform", "")):
        y += float(moved[1])
    yield element, y + float(element.get("y", 0))
    for child in element:
        yield from placed(child, y)


@pytest.mark.parametrize("is_round", [False, True])
def test_a_word_in_a_badge_is_clear_of_the_name_and_inside_the_figure(is_round):
    graph = Graph([TreeNode(["Évry", "h = 1"], badge="start"), TreeNode(["G"])], [Edge(0, 1)], True, round=is_round)
    parts = list(placed(fromstring(draw(graph).sheets[0].svg(""))))
    (top,) = (y for element, y in parts if element.get("rx") == "6.5")
    (baseline,) = (y for element, y in parts if element.text == "Évry")
    accent = baseline - 10
    assert top >= 0 and top + 13 < accent - 2
