"""The HTML, in Chromium."""

from pathlib import Path

import pytest

from renderers import document as d
from renderers.pictures import Piles, Tree, TreeNode
from tests.helpers import SPECS, documents, each_example
from tests.renderers.readers import pages, written

PHONE = {"width": 390, "height": 700}


@pytest.fixture(scope="module")
def phone(browser):
    """One tab for all the examples, since a new tab costs more than a page does."""
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.faults, page.requests = [], []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("request", lambda request: page.requests.append(request.url))
    yield page
    page.close()


@pytest.fixture
def opened(browser, tmp_path):
    tabs = []

    def open_(shown, **options):
        """An example's name, or blocks."""
        path = tmp_path / "page.html"
        if isinstance(shown, str):
            path.write_bytes(documents((SPECS / f"{shown}.yaml").read_text(encoding="utf-8"), "html")["doc.html"])
        else:
            path.write_bytes(written("html", *shown, **options.pop("fields", {})))
        tabs.append(page := browser.new_page(**options))
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or page.faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_
    for page in tabs:
        page.close()


OVERPRINTED = """() => [...document.querySelectorAll("td, th")]
  .filter(cell => cell.scrollWidth > cell.clientWidth + 2).map(cell => cell.textContent)"""
TOLD_EARLY = """() => [...document.querySelectorAll(".stepper")].flatMap(stepper => {
  let next = stepper.nextElementSibling;
  while (next && !next.id && !next.matches(".result")) next = next.nextElementSibling;
  return next?.matches(".result") && next.checkVisibility() ? [next.textContent] : [];
})"""
UNEXPLAINED = """() => [...document.querySelectorAll(".stepper")].flatMap(stepper => {
  const said = selector => [...stepper.querySelectorAll(selector)].map(each => each.textContent);
  const sentences = said(".printed p.caption").flatMap(caption => caption.split(/(?<=\\.) /));
  const shown = said(".notation, .step").join(" ");
  const hidden = sentences.filter(each => /bold|brackets|letters|is shown/.test(each) && !shown.includes(each));
  return [...hidden, ...said(".frame figcaption").filter(caption => !caption)];
})"""
CLIPPED = """() => [...document.querySelectorAll(".scroll:not(.sheets), pre")].filter(view => {
  const lists = [...view.querySelectorAll("table:not(.bare, .form) td")].filter(cell => cell.colSpan > 2);
  const text = new Range();
  const width = cell => (text.selectNodeContents(cell), text.getBoundingClientRect().width);
  const unmarked = view.scrollWidth > view.clientWidth + 1 && !view.dataset.wider;
  return unmarked || lists.some(cell => width(cell) > view.clientWidth);
}).map(view => view.textContent)"""


@each_example
def test_a_page_needs_no_other_file_and_fits_a_phone(example, phone, tmp_path):
    path = tmp_path / f"{example.stem}.html"
    path.write_bytes(documents(example.read_text(encoding="utf-8"), "html")["doc.html"])
    page = phone
    page.faults, page.requests = [], []
    page.goto(path.as_uri())
    assert page.faults == [] and page.requests == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("svg:not([aria-label]), svg[aria-label='']").count() == 0
    assert page.evaluate(OVERPRINTED) == []
    assert page.evaluate(TOLD_EARLY) == [] and page.evaluate(UNEXPLAINED) == []
    page.evaluate("document.querySelectorAll('.stepping-controls span + button').forEach(all => all.click())")
    page.evaluate("document.querySelectorAll('.stepping-controls button:last-child').forEach(brief => brief.click())")
    assert page.evaluate(CLIPPED) == []


def run(printed=()):
    """A root whose value is known at the third step, and a child that appears at the second."""
    child = TreeNode(["Child"], key="c")
    root = TreeNode(["Final"], key="r", stages=[(0, TreeNode(["Open"])), (2, TreeNode(["Final"]))], children=[child])
    steps = [d.Step([d.Paragraph(f"Told {i}")], "rcr"[i], ["c"] * (i == 1)) for i in range(3)]
    return d.Steps(d.Figure(Tree(root), "A run.", "A tree"), steps, printed)


def seen(page):
    return [*map(str.strip, page.locator("svg text:visible, .step:visible, .printed:visible").all_text_contents())]


def test_stepping_shows_only_what_has_happened_so_far(opened):
    page = opened([run([d.Table([], [["Summary"]])])])
    assert seen(page) == ["Open", "Told 0"]
    page.get_by_role("button", name="Next").click()
    assert set(seen(page)) == {"Open", "Child", "Told 1"} and "Child" in page.text_content("[data-node].current")
    page.keyboard.press("ArrowRight")
    assert set(seen(page)) == {"Final", "Child", "Told 2"}
    page.keyboard.press("Home")
    printed = "".join(pages(page.pdf()))
    assert "Final" in printed and "Summary" in printed and "Open" not in printed and "Told" not in printed
    page.get_by_role("button", name="Show all steps").click()
    assert set(seen(page)) == {"Final", "Child", "Told 0", "Told 1", "Told 2"}
    page.get_by_role("button", name="Show in brief").click()
    assert set(seen(page)) == {"Final", "Child", "Summary"}


@pytest.mark.parametrize("name", ["route", "alpha-beta"])
def test_an_examples_figure_grows_as_it_is_stepped_through(name, opened):
    stepper = opened(name).locator(".stepper").first
    first = stepper.locator("svg text:visible").count()
    stepper.press("End")
    assert stepper.locator("svg text:visible").count() > first and stepper.locator(".step:visible").count() == 1


def test_frames_take_the_place_of_a_figure(opened):
    page = opened([d.Steps(None, [d.Step([d.Paragraph("Go")], frame=Piles([size])) for size in (3, 5)])])
    assert page.locator("svg circle:visible").count() == 3
    page.get_by_role("button", name="Next").click()
    assert page.locator("svg circle:visible").count() == 5


def test_without_script_the_whole_run_shows(opened):
    assert set(seen(opened([run()], java_script_enabled=False))) == {"Final", "Child", "Told 0", "Told 1", "Told 2"}


def test_a_reload_keeps_the_step_and_the_scroll(opened):
    page = opened([d.Room(60), run(), d.Room(60)])
    page.get_by_role("button", name="Next").click()
    scroll = page.evaluate("scrollY")
    page.reload()
    assert page.inner_text(".step:visible") == "Told 1" and page.evaluate("scrollY") == scroll > 0


def test_a_wide_figure_zooms_out_until_it_fits_a_phone_and_in_again(opened):
    wide = Tree(TreeNode(["root"], children=[TreeNode([f"child {n}"]) for n in range(11)]), may_turn=False)
    page = opened([d.Figure(wide, "Wide.", "A tree")], viewport=PHONE)
    widths = [page.locator("svg").bounding_box()["width"]]
    for name in ("Zoom out", "Zoom out", "Zoom in"):
        page.get_by_role("button", name=name).click(force=True)
        widths.append(page.locator("svg").bounding_box()["width"])
    assert widths[0] > 390 > widths[2] and widths[3] > 1.2 * widths[2]


def test_each_blank_has_its_name_and_label_and_a_page_links_to_its_index(opened):
    fields = [d.Blank("a.cost", 'Cost "g"'), d.Tick("b.correct", "A", "Option A", several=True, ticked=True)]
    page = opened([d.Paragraph(fields), d.Room(2, "c")], fields={"home": "../index.html"})
    assert page.get_by_label('Cost "g"').get_attribute("data-name") == "a.cost"
    assert page.get_by_role("checkbox", name="Option A", checked=True).get_attribute("data-name") == "b.correct"
    assert page.locator("[data-name=c]").bounding_box()["height"] > 50
    assert page.get_by_role("link").get_attribute("href") == "../index.html"


def test_in_print_a_question_stays_with_its_blanks(opened):
    blocks = [d.Together([d.Heading(f"Ask{n}", 2), d.Room(9), d.Paragraph(f"Blank{n}")]) for n in range(7)]
    printed = pages(opened(blocks, fields={"exam": True}).pdf())
    assert all(page.count("Ask") == page.count("Blank") for page in printed)
    assert f"page 2 of {len(printed)}" in printed[1]


LOWEST_CONTRAST = """() => {
  const parts = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => parts(colour).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = e => (c => parts(c)[3] === 0 ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
  return Math.min(...[...document.querySelectorAll("p, a, th, td, code, figcaption, h1")].map(e => {
    const ratio = light(getComputedStyle(e).color) / light(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def test_both_themes_have_the_contrast_that_wcag_asks_for(opened):
    tabs = [opened("pacman", color_scheme=theme) for theme in ("light", "dark")]
    assert min(page.evaluate(LOWEST_CONTRAST) for page in tabs) >= 4.5
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in tabs}) == 2


@pytest.mark.parametrize("options", [[], ["--questions-only"], ["--practice"]])
def test_jinja_makes_the_same_page_of_the_built_in_template(options, cli):
    Path("own.html").write_text('{% extends "workings.html" %}')
    Path("a.yaml").write_text(
        (SPECS / "route.yaml").read_text("utf-8").replace("the summit", "{{ body }} <b> & {x}"), "utf-8"
    )
    for folder, template in (("plain", []), ("own", ["--template", "own.html"])):
        assert cli("run", "a.yaml", "-f", "html", "-o", folder, *options, *template).status == 0
    (plain,), (own,) = (Path(folder).glob("a*.html") for folder in ("plain", "own"))
    assert plain.read_bytes() == own.read_bytes() and b"{{ body }} &lt;b&gt; &amp; {x}</h1>" in own.read_bytes()
