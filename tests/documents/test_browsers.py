"""The stepper, the sheet, the practice page and the index, opened from files on disk in Chromium and in Firefox."""

import json

import pytest

from renderers import document as d
from renderers.maths import maths
from runner.cli import main
from tests.browsers import Chromium, firefox
from tests.helpers import SPECS, spec_text
from tests.renderers.readers import written

pytestmark = pytest.mark.browser
PHONE = 360
TREE = {"kind": "tree", "tree": [[4, 7], [2, 9]]}
EDGES = [[f"Station {n}", f"Station {3 * n + i}", 1] for n in range(13) for i in (1, 2, 3)]
SOURCES = {
    "cuts": spec_text(TREE, {"ask": "game_tree", "algorithm": "alphabeta", "points": 7}),
    "long": spec_text(
        {"kind": "graph", "directed": True, "start": "Station 0", "goal": "Station 39", "edges": EDGES},
        {"ask": "search", "algorithm": "bfs", "steps": 14},
    ),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for name, text in SOURCES.items():
        (folder / f"{name}.yaml").write_text(text)
    examples = [SPECS / f"{name}.yaml" for name in ("coffee-machine", "ferries", "mussels")]
    for arguments in (
        [folder, *examples],
        *([folder / "cuts.yaml", flag] for flag in ("--questions-only", "--practice")),
    ):
        assert main(["run", *map(str, arguments), "-f", "html", "-o", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def any_tab(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("browser"), folder)
    else:
        with firefox(folder) as tab:
            yield tab


@pytest.fixture
def tab(any_tab):
    any_tab.errors.clear()
    yield any_tab
    # Firefox may lay out a formula of which it has read only half, and then reports that. So the whole is checked.
    assert [error for error in any_tab.errors if not error.startswith("Invalid markup")] == []
    assert any_tab.run("() => [...document.querySelectorAll('msub, msup')].every(each => each.children.length === 2)")


def test_the_index_is_filtered_by_algorithm_topic_and_title(tab, site):
    def found(typed):
        tab.open(site / "index.html")
        tab.click("input")
        tab.run("() => document.querySelector('input').select()")
        tab.type(typed)
        return tab.texts("td code")

    assert found("viterbi") == ["coffee-machine"] and tab.texts("h2") == ["Hidden Markov models"]
    assert found("KMeans") == ["mussels"] and found("logic backward") == ["ferries"]
    tab.reload()
    assert tab.texts("td code") == ["ferries"]
    assert found("html") == [] and tab.texts("[role=status]") == ["Nothing matches."]


def test_the_ending_waits_for_the_last_step_and_the_run_shows_once(tab, site):
    tab.open(site / "cuts.html")
    assert tab.texts(".result") == [] and len(tab.texts(".step")) == 1
    tab.click("button", "Next")
    tab.press("ArrowRight")
    tab.reload()
    assert tab.texts("[role=status]")[0].startswith("Step 3 ") and tab.texts(".result") == []
    tab.click("button", "Show all steps")
    assert len(tab.texts(".step")) > 3 and tab.texts(".printed") == [] and len(tab.texts(".result")) == 1
    tab.open(site / "coffee-machine.html")
    assert any("back pointers" in caption for caption in tab.texts("figcaption"))
    tab.click("#part-2 ~ .stepper button", "Skip to the answer")  # over both passes of smoothing
    assert "smoothed belief" in tab.texts(".result")[0]


def test_a_figure_shows_nothing_of_later_steps(tab, site):
    def drawn():
        return tab.texts(".stepper svg text")

    tab.open(site / "long.html")
    assert not [text for text in drawn() if text.lower().startswith("part")]
    tab.click("button", "Skip to the answer")
    assert {"part 2", "Part 2"} <= set(drawn())
    tab.open(site / "ferries.html")
    assert "Holiday(w)" in drawn() and "{w/Seal}" not in drawn() and "Seal" not in tab.texts(".step")[1]
    tab.click(".stepper:has(svg) button", "Skip to the answer")
    assert drawn().count("{w/Seal}") == 2


ALONG_A_BRANCH = """share => {
  const edge = document.querySelector('[data-node="/2/2"] > path');
  edge.scrollIntoView({ block: "center" });
  const { x, y } = edge.getPointAtLength(share * edge.getTotalLength());
  const point = new DOMPoint(x, y).matrixTransform(edge.getScreenCTM());
  return [point.x, point.y];
}"""


def fill_in(tab, values):
    tab.click(".in-node input")
    for value in values:
        tab.type(value)
        tab.press("Enter")


def test_a_sheet_is_filled_in_reloaded_saved_and_marked(tab, site, cli):
    tab.open(site / "cuts.questions.html")
    tab.click(".blank .entry")
    tab.type("Ada")
    fill_in(tab, ["4", "4", "2", "-inf 4"])
    for crossed, share in ((1, 0.45), (0, 0.95), (1, 0.7)):
        tab.click_at(*tab.run(ALONG_A_BRANCH, share))
        assert len(tab.texts(".cross.crossed")) == crossed
    tab.click("[data-name='a.value'] input")
    tab.type("4")
    tab.click(".choice")
    tab.reload()
    assert tab.run("() => document.querySelector(`input[aria-label='α, A']`).value") == "-inf 4"
    tab.click("button", "Save answers")
    saved = tab.downloaded("Ada.json")
    assert "-inf" not in saved.read_text()
    assert json.loads(cli("mark", site / "cuts.yaml", saved, "--json").out)["students"]["Ada"]["points"] == 7


def test_practice_marks_and_carries_a_slip(tab, site):
    tab.open(site / "cuts.practice.html")
    fill_in(tab, ["7", "7", "2"])
    assert tab.texts("text.verdict") == ["(✓)", "✗", "✓"] and "Node B" in tab.texts(".outcome")[0]
    assert tab.texts(".total") == ["1 of 7 points"]
    tab.click("summary")
    tab.click("button", "Skip to the answer")
    assert "The value of the root is 4" in tab.texts(".result")[0]


STRANDED = """() => {
  const stranded = [];
  const paragraph = document.querySelector("main p");
  const texts = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  const signs = [];
  while (texts.nextNode()) {
    for (const found of texts.currentNode.data.matchAll(/[.;“”]/g)) {
      const sign = new Range();
      sign.setStart(texts.currentNode, found.index);
      sign.setEnd(texts.currentNode, found.index + 1);
      signs.push(sign);
    }
  }
  for (let width = 90; width < 330; width += 2) {
    paragraph.style.width = `${width}px`;
    const formulas = [...paragraph.querySelectorAll("math")].map(each => each.getBoundingClientRect());
    const beside = (a, b) =>
      a.top < b.bottom - 4 && b.top < a.bottom - 4 && a.left < b.right + 3 && b.left < a.right + 3;
    for (const sign of signs) {
      if (!formulas.some(box => beside(box, sign.getBoundingClientRect()))) stranded.push([width, `${sign}`]);
    }
  }
  return [signs.length, stranded];
}"""
LOOKS = """() => {
  const style = selector => getComputedStyle(document.querySelector(selector));
  const hint = getComputedStyle(document.querySelector(".scroll"), "::before").content;
  const tops = [...document.querySelector("td").querySelectorAll("mn")].map(each => each.getBoundingClientRect().top);
  const ruled = style("th").borderBottomColor === style("body").color;
  return [new Set(tops).size, style("strong mn").fontWeight, ruled, hint];
}"""


def test_formulas_keep_their_punctuation_and_weight_and_a_wide_table_says_so(tab, tmp_path):
    text = ["So “", maths("x + y"), "” is ", d.Strong(maths("z = 12")), "; and then ", maths("a + b = c + 345"), "."]
    wide = d.Table([f"Column{n}" for n in range(9)], [[maths("1 + 2 = 3")] * 9])
    (page := tmp_path / "page.html").write_bytes(written("html", d.Paragraph(text), wide))
    tab.open(page, PHONE)
    assert tab.run(STRANDED) == [4, []]
    lines, weight, ruled, hint = tab.run(LOOKS)
    assert lines == 1 and int(weight) >= 700 and ruled and hint not in ("none", "normal")
