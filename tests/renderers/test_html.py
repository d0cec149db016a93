"""The HTML, in Chromium."""

import pytest

from tests.helpers import SPECS, documents, each_example


@pytest.fixture
def opened(browser, tmp_path):
    pages = []

    def open_(name, **options):
        path = tmp_path / "page.html"
        path.write_bytes(documents((SPECS / f"{name}.yaml").read_text(encoding="utf-8"), "html")["doc.html"])
        pages.append(page := browser.new_page(**options))
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("request", lambda request: request.url == path.as_uri() or page.faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_
    for page in pages:
        page.close()


@each_example
def test_a_page_needs_no_other_file_and_fits_a_phone(example, opened):
    page = opened(example.stem, viewport={"width": 360, "height": 700})
    assert page.faults == [] and page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator("svg:not([aria-label]), svg[aria-label='']").count() == 0


def test_stepping_through_a_search_by_button_and_keyboard(opened):
    page = opened("pacman")
    step, node = page.locator(".step:visible"), page.locator("[data-node].current")
    assert "Step 1" in step.inner_text() and "(1,1)" in node.text_content()
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    assert "Step 3" in step.inner_text() and "OPEN" in step.inner_text() and "(1,3) {g1}" in node.text_content()
    page.keyboard.press("ArrowLeft")
    assert "(1,2)" in node.text_content()
    page.emulate_media(media="print")
    assert step.count() == 4


def test_stepping_through_alpha_beta(opened):
    page = opened("alpha-beta")
    for _ in range(7):
        page.get_by_role("button", name="Next").click()
    assert "Cut" in page.locator(".step:visible").inner_text()
    assert "F" in page.locator("[data-node].current").text_content()


def test_without_script_every_step_shows(opened):
    assert opened("pacman", java_script_enabled=False).locator(".step:visible").count() == 4


def test_a_large_figure_zooms(opened):
    figure = (page := opened("nim")).locator("figure:has(button:visible) svg").first
    before = figure.bounding_box()["width"]
    page.get_by_role("button", name="Zoom in").first.click()
    assert figure.bounding_box()["width"] > 1.2 * before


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
    pages = [opened("pacman", color_scheme=theme) for theme in ("light", "dark")]
    assert min(page.evaluate(LOWEST_CONTRAST) for page in pages) >= 4.5
    assert len({page.evaluate("getComputedStyle(document.body).backgroundColor") for page in pages}) == 2
