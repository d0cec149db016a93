"""What reaches every format."""

import json
import os
import re
import time
from functools import cache
from io import BytesIO
from xml.etree import ElementTree

import pygraphviz
import pytest
import yaml
from pypdf import PdfReader

import runner
from renderers import document as d
from renderers.figures import draw
from renderers.maths import Math, Token, maths
from renderers.render_context import RenderContext, Style
from renderers.writers.layout.measures import leaves
from renderers.writers.markdown import MarkdownWriter
from runner.documents import composing
from runner.services.formats import FORMATS
from runner.services.publishing import Edition, publish
from runner.solutions.solution import write_ups
from tests.helpers import SPECS, covering_examples, documents, each_example, everything_in, spec_text
from tests.renderers.readers import READERS, WORD, by_pdfium, place_of, rendered, squeezed, word_xml, written

USUAL = ("md", "html", "pdf", "docx", "ipynb")
COVERING = covering_examples()


@cache
def published(name, **options):
    return documents((SPECS / f"{name}.yaml").read_text(encoding="utf-8"), *USUAL, **options)


@cache
def solved(name):
    spec = runner.load(SPECS / f"{name}.yaml")
    return spec, runner.solve(spec)


@cache
def results(name):
    """Each sentence of each result, as it would be read aloud: a fraction's bar is drawn, not written.

    A choice's result is left out, since it only repeats options that the sheet prints too.
    """
    spec, solution = solved(name)
    by_label = write_ups(solution)
    worked = [by_label[part.label] for part in spec.parts if part.question.ask != "choice"]
    blocks = [block for each in worked for result in composing.results(each) for block in result.blocks]
    return [sentence(block.text) for block in blocks if isinstance(block, d.Paragraph)]


def sentence(text):
    """A pattern. A formula with scripts or the like may be read back in any order."""
    parts = list(leaves(text))
    built = [isinstance(part, Math) and not all(isinstance(node, Token) for node in part.tokens) for part in parts]
    return "".join(
        ".+?" if loose else re.escape(squeezed(d.plain(part))) for part, loose in zip(parts, built, strict=True)
    )


@pytest.mark.slow
@each_example
def test_the_answers_can_be_read_back(example):
    readers = READERS | {"pdf": by_pdfium}
    formats = ("html", "ipynb", *(("pdf", "docx") if example in COVERING else ()))
    files = publish(*solved(example.stem), Edition(("md", *formats)), RenderContext("doc"))
    for format in formats:
        text = squeezed(readers[format](files[f"doc.{format}"]))
        assert [each for each in results(example.stem) if not re.search(each, text)] == [], format


@pytest.mark.slow
@each_example
def test_a_question_sheet_holds_no_answer(example):
    spec = yaml.load(example.read_bytes(), yaml.BaseLoader)
    problems = [problem for problem in spec.get("problems", [spec]) if isinstance(problem, dict) and "title" in problem]
    for question in (question for problem in problems for question in problem["questions"].values()):
        question |= {"note": "SECRET", "expect": {"value": "SECRET"}}
    sheet = documents(json.dumps(spec).replace('"null"', "null"), "md", "html", "ipynb", questions_only=True)
    for name, content in sheet.items():
        said = squeezed(READERS.get(name.split(".")[-1], bytes.decode)(content))
        assert "SECRET" not in said and b"SECRET" not in content, name
        assert [each for each in results(example.stem) if len(each) > 20 and re.search(each, said)] == [], name
    assert not any(name.endswith(".pl") for name in sheet)


def test_a_sheet_has_points_and_something_to_fill_in_and_its_own_name(cli):
    cli("run", SPECS / "pacman.yaml", SPECS / "alpha-beta.yaml", "--questions-only", "-f", "md")
    with open("out/pacman.questions.md") as search, open("out/alpha-beta.questions.md") as game:
        assert re.search(r"(?s)20 points in total.*\(6 points\).*\| OPEN", search.read())
        assert "\\_\\_" in game.read().partition("Question a")[2]


HOSTILE = [
    '#set $x$ @ref <b>bold</b> *a* _b_ `c` [d](e) \\ " &amp; {{ 7*7 }} | ~~ --',
    '")]#panic("x") </script><img src=x onerror=alert(1)> \\n',
    "Ελληνικά Привет Zürich",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_a_users_text_stays_text(text):
    problem = {"kind": "graph", "edges": [["a:b", text, 1]], "start": "a:b", "goal": text}
    files = documents(spec_text(problem, {"ask": "search", "algorithm": "bfs"}, title=text, assumptions=text), *USUAL)
    for format, read in READERS.items():
        assert squeezed(read(files[f"doc.{format}"])).count(squeezed(text)) >= 4, format
    assert b"<img" not in files["doc.html"] and b"<b>" not in files["doc.html"]
    restyled = pygraphviz.AGraph(string=files["doc_files/figure-1.dot"].decode())
    drawn = "".join(ElementTree.fromstring(restyled.draw(format="svg", prog="dot")).itertext())
    assert len(restyled) == 2 and squeezed(text) in squeezed(drawn)
    assert "a:b" in "".join(ElementTree.fromstring(files["doc_files/figure-1.svg"]).itertext())


def test_a_users_markdown_reaches_every_format_but_not_its_html():
    statement = (
        "## Part\n\nSome **strong** <i>raw</i> [link](https://example.org) [bad](javascript:alert(1))\n\n"
        "3. third\n   - inner\n4. fourth\n\n> quoted\n\n| h | i |\n|---|--:|\n| cell | 2 |\n\n```\nlisted\n```\n"
    )
    files = documents(spec_text({"kind": "nim", "piles": 1}, {"ask": "count"}, statement=statement), *USUAL)
    for format, read in READERS.items():
        pattern = "Part.*Somestrong<i>raw<i>link.*third.*inner.*fourth.*quoted.*cell.*listed"
        assert re.search(pattern, squeezed(read(files[f"doc.{format}"]))), format
    assert b'href="javascript' not in files["doc.html"] and b"<strong>strong</strong>" in files["doc.html"]


@pytest.mark.parametrize("format", USUAL)
def test_a_control_character_becomes_a_space(format):
    text = "page\x0cone\x00two\x1b\x0b\uffff"
    blocks = [d.Paragraph([text, d.Code(text), maths("{}", text)]), d.Listing(text), d.Table([text], [], text)]
    said = READERS[format](written(format, *blocks, title=text, exam=True))
    assert squeezed(said).count("pageonetwo") >= 7 and not re.search("[\x00\x0b\x0c\x1b\uffff]", said)


def test_a_hard_line_break_is_kept():
    block = d.Markdown("first  \nsecond\\\n\\- third\nfourth")
    assert rendered(written("md", block).decode()).count("<br") == written("html", block).count(b"<br>") == 2
    assert len(word_xml(written("docx", block)).findall(f".//{WORD}br")) == 2
    tops = [place_of(word, written("pdf", block))[2] for word in ("first", "second", "third", "fourth")]
    assert tops[0] < tops[1] < tops[2] == tops[3]


def test_github_finds_no_link_mention_or_emoji_in_a_users_text():
    text = "www.example.org https://example.org a@example.org @someone :smile: :+1: #12 GH-3"
    html = rendered(written("md", d.Paragraph(text)).decode())
    assert text in READERS["md"](written("md", d.Paragraph(text)))
    assert not any(re.search(r"www\.|://|@\w|:\S+:|#\d|GH-\d", piece) for piece in re.split("<[^>]*>", html))


def test_an_arrow_points_from_a_right_to_left_name_to_the_next():
    path = d.Paragraph(["The path is ", d.Strong("אבא"), " → ", d.Strong("דוד"), " and no other."])
    pdf = written("pdf", path, d.Paragraph("שמש בעזרת UCS מהבית תות"))
    assert place_of("אבא", pdf)[1] < place_of("דוד", pdf)[1] and "←" not in READERS["pdf"](pdf)
    assert place_of("שמש", pdf)[1] > place_of("UCS", pdf)[1] > place_of("תות", pdf)[1]
    pdf = written("pdf", path, language="he")
    assert place_of("אבא", pdf)[1] > place_of("←", pdf)[1] > place_of("דוד", pdf)[1]


def test_word_files_are_the_same_on_every_run_and_not_in_compatibility_mode(monkeypatch):
    first = written("docx", d.Paragraph("x"))
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000)
    assert written("docx", d.Paragraph("x")) == first
    settings = word_xml(first, "settings").iter(f"{WORD}compatSetting")
    assert {node.get(f"{WORD}name"): node.get(f"{WORD}val") for node in settings}["compatibilityMode"] == "15"


@pytest.mark.parametrize(("system", "quote"), [("posix", "'"), ("nt", '"')])
def test_a_printed_command_is_quoted_for_the_platform(system, quote, monkeypatch):
    rendering = RenderContext("my tree")
    rules = d.RuleSet("C", [], [([], "yes")], [])
    rendering.program(rules)
    writer = MarkdownWriter(rendering)
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", system)
        said = writer.blocks([rules])[-1]
    assert f"swipl -g main {quote}my tree_files/my tree.pl{quote}" in said


def test_a_glyph_that_no_font_has_is_a_warning():
    for title, warnings in (("Zürich ≤ α", 0), ("Linear B: \U00010000\U0001d000\U00016fe1", 1)):
        FORMATS["pdf"].write(d.Document(title, []), rendering := RenderContext())
        assert len(rendering.warnings) == warnings and all("(U+1" in warning for warning in rendering.warnings)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_long_table_repeats_its_header_on_numbered_pages(paper, size):
    table = d.Table(["Heading"], [[f"row {n}"] for n in range(100)])
    pages = PdfReader(BytesIO(FORMATS["pdf"].write(d.Document("T", [table]), RenderContext(style=Style(paper))))).pages
    assert len(pages) > 2 and (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == size
    for number, page in enumerate(pages, 1):
        assert "Heading" in page.extract_text() and f"{number} / {len(pages)}" in page.extract_text()


def test_pdf_figures_are_vectors():
    assert not any(page.images for page in PdfReader(BytesIO(published("coin-game")["doc.pdf"])).pages)


def test_word_has_real_styles_equations_and_described_pictures():
    root = word_xml(published("coin-game")["doc.docx"])
    styles = {node.get(f"{WORD}val") for node in root.iter() if node.tag.endswith(("pStyle", "tblStyle"))}
    assert {"Title", "Heading1", "Caption", "RuledTable", "Answer"} <= styles
    assert root.findall(".//{*}oMath/{*}f") and root.findall(f".//{WORD}tblHeader")
    assert [picture.get("descr")[:11] for picture in root.findall(".//{*}docPr")][:1] == ["A game tree"]


@pytest.mark.slow
@each_example
def test_every_figure_has_text_of_about_seven_points_on_the_page(example):
    spec, solution = solved(example.stem)
    blocks = everything_in(composing.answer_key(spec, solution))
    figures = [draw(block.picture) for block in blocks if isinstance(block, d.Figure)]
    assert [
        sheet.size for figure in figures for sheet in figure.sheets if sheet.on_page[0] / sheet.size[0] < 0.69
    ] == []
    assert not any(figure.split for figure in figures)
