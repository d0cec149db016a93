"""Forms, tables and page breaks on paper."""

import re

import pytest

from renderers import document as d
from renderers.document.phrases import using_phrases
from renderers.pictures import Tree, TreeNode
from renderers.writers.layout.tables import TableLayout
from renderers.writers.text import results_as_text
from tests.renderers.readers import READERS, WORD, pages, place_of, placed_words, squeezed, typeset, word_xml, written


@pytest.fixture(params=["pdf", "tex"])
def printed(request, tmp_path):
    def print_(*blocks, passes=1, **fields):
        if request.param == "pdf":
            return written("pdf", *blocks, **fields)
        return typeset(d.Document(fields.pop("title", "T"), blocks, **fields), tmp_path, passes=passes)

    return print_


def form(filled):
    def blank(size, text):
        return d.Blank("a.x", "X", size, text * filled)

    rows = [[str(n), blank("short", "Z9"), blank("long", "Harbour (12), " * 3 * n)] for n in (1, 2, 3)]
    return [
        d.Table(["Step", "g", "OPEN"], rows, style="form"),
        d.Room(4, blocks=[d.Paragraph("Sketch")] * filled),
        d.Table([], [["Path", blank("long", "S → G")], ["Best", d.Tick("a.y", "A", "A", ticked=filled)]], style="bare"),
        d.Room(3, "b", [d.Paragraph("Because")] * filled),
        d.Paragraph("End"),
    ]


@pytest.mark.slow
def test_a_filled_form_takes_the_room_of_the_blank_one(printed):
    blank, filled = printed(*form(False)), printed(*form(True))
    for word in ("OPEN", "Path", "End"):
        assert place_of(word, filled) == pytest.approx(place_of(word, blank), abs=8)
    assert place_of("End", blank)[2] - place_of("OPEN", blank)[2] > (3 + 4 + 1 + 3) * 22


@pytest.mark.parametrize("format", READERS)
def test_what_is_written_in_shows_only_on_the_filled_form(format):
    blank, filled = (squeezed(READERS[format](written(format, *form(state)))) for state in (False, True))
    for entry in ("Z9", "Harbour12", "Sketch", "S→G", "Because"):
        assert entry in filled and entry not in blank


def test_what_is_written_in_leaves_the_numbers_of_the_sheet_as_they_are(printed):
    blocks = [d.Room(3, blocks=[d.Table(["x"], [["y"]], "Sketched")]), d.Table(["x"], [["y"]], "Printed")]
    for said in (pages(printed(*blocks))[0], READERS["docx"](written("docx", *blocks))):
        assert re.findall(r"Table\d\.[A-Z]", squeezed(said)) == ["Table1.P"]


SPANS = d.Table(
    ["a", "b"],
    [[d.Span("Tall", rows=2), "one", "two"], [d.Span("Wide", columns=2)]],
    over=[d.Span("Corner", rows=2), d.Span("Over", columns=2)],
)


def test_a_span_covers_the_places_that_its_rows_leave_out(printed):
    corners = {place.text: (place.row, place.column) for row in TableLayout.of(SPANS, 400).rows for place in row}
    assert corners["a"] == (1, 1) and corners["Wide"] == (3, 1) and corners["two"] == (2, 2)
    pdf = printed(SPANS)
    assert len({round(place_of(word, pdf)[1]) for word in ("Wide", "one", "a")}) == 1
    word = word_xml(written("docx", SPANS))
    assert (len(word.findall(f".//{WORD}gridSpan")), len(word.findall(f".//{WORD}vMerge"))) == (2, 4)
    assert re.findall(rb"(col|row)span=2", written("html", SPANS)) == [b"row", b"col", b"row", b"col"]


def test_a_wide_table_keeps_every_cell_legible_and_on_the_page(printed):
    table = d.Table(["Row", *(f"h{x}" for x in range(40))], [["First", *(f"0.{x:05}" for x in range(40))]])
    cells = [place for place in placed_words(printed(table)) if place[0].startswith("0.")]
    assert [cell[0] for cell in sorted(cells, key=lambda cell: (round(cell[3]), cell[2]))] == table.rows[0][1:]
    assert all(right < 545 and right - left > 22 for _, _, left, _, right in cells)


def test_small_tables_stand_side_by_side_in_as_many_rows_as_they_need(printed):
    pdf = printed(d.Beside([d.Table([f"Head{n}", "Probability"], [["x", "y"]]) for n in range(6)]))
    tops = [round(place_of(f"Head{n}", pdf)[2]) for n in range(6)]
    assert tops[0] == tops[1] and len(set(tops)) == 2


def test_small_forms_are_narrowed_to_stand_in_pairs(printed):
    blanks = [[d.Blank("a.x", "X")] * 4]
    pdf = printed(d.Beside([d.Table([f"Map{n}", "2", "3", "4"], blanks, style="form") for n in range(3)]))
    first, second, third = (place_of(f"Map{n}", pdf)[1:3] for n in range(3))
    assert round(first[1]) == round(second[1]) and first[0] == pytest.approx(third[0], abs=1)


def test_a_question_stays_with_its_blanks_and_a_result_with_its_working(printed):
    blocks = []
    for n in range(9):
        question = d.Together([d.Heading(f"Ask{n}", 2), d.Room(3 + n), d.Paragraph(f"Blank{n}")])
        blocks += [question, d.Room(n + 1), d.Paragraph(f"Work{n}"), d.Result([d.Paragraph(f"Result{n}")])]
    page = {word: number for word, number, *_ in placed_words(printed(*blocks))}
    assert page["Result8"] > 3
    assert all(page[f"Ask{n}"] == page[f"Blank{n}"] and page[f"Work{n}"] == page[f"Result{n}"] for n in range(9))


def test_nothing_is_lost_of_what_is_too_tall_to_stay_together(printed):
    lines = [d.Paragraph(f"Line{n}") for n in range(90)]
    words = placed_words(printed(d.Together(lines), d.Result(lines)))
    assert sum(word.startswith("Line") and top < 800 for word, _, _, top, _ in words) == 180


def tall_figure():
    node = TreeNode(["Leaf"])
    for _ in range(9):
        node = TreeNode(["Node"], children=[node])
    return d.Figure(Tree(node, may_turn=False), "Caption", "A path")


def test_no_figure_lands_inside_a_long_result(printed):
    result = d.Result([d.Paragraph(f"Line{n}") for n in range(30)])
    pdf = printed(d.Room(20), tall_figure(), d.Table(["Head"], [["x"]] * 5), result)
    assert place_of("Caption", pdf)[::2] < place_of("Line0", pdf)[::2]


@pytest.mark.parametrize("concludes", [False, True])
def test_a_figure_of_the_outcome_follows_the_steps(concludes):
    figure = d.Figure(Tree(TreeNode(["Leaf"])), "Caption", "A leaf")
    text = written("md", d.Steps(figure, [d.Step([d.Paragraph("Working")])], concludes=concludes)).decode()
    assert (text.index("Working") < text.index("Caption")) == concludes


def test_a_table_fills_the_page_that_a_tall_figure_does_not_fit(printed):
    figure = tall_figure()
    pdf = printed(d.Room(20), d.Paragraph("Before"), figure, d.Table(["Head"], [["x"]] * 8), d.Heading("Next"))
    assert [place_of(word, pdf)[0] for word in ("Before", "Head", "Caption", "Next")] == [1, 1, 2, 2]
    assert place_of("Caption", pdf)[2] < place_of("Next", pdf)[2]


def test_every_page_of_an_exam_has_its_title_and_number_in_its_language(printed):
    blocks = [d.Table(["x"], [["y"]], "Text"), d.PageBreak(), d.Heading("Two"), d.Result([d.Paragraph("z")])]
    fields = {"title": "Klausur", "exam": True, "language": "de-AT"}
    with using_phrases({"page {page} of {pages}": "Seite {page} von {pages}", "Table": "Tabelle", "Answer": "Lösung"}):
        first, second = map(squeezed, pages(printed(*blocks, passes=2, **fields)))
        word, html = written("docx", *blocks, **fields), written("html", *blocks, **fields).decode()
    assert "Seite1von2" in first and "Tabelle1." in first
    assert "Seite2von2" in second and "Klausur" in second and "lösung" in second.lower()
    assert "".join(word_xml(word, "footer1").itertext()) == "Seite 1 von 1"
    assert "".join(word_xml(word, "header1").itertext()) == "Klausur"
    assert word_xml(word, "styles").find(f".//{WORD}lang").get(f"{WORD}val") == "de-AT"
    assert word_xml(word).find(f".//{WORD}pageBreakBefore") is not None
    assert '<html lang="de-AT" dir="ltr">' in html and '"Seite " counter(page) " von " counter(pages)' in html


def test_the_terminal_shows_a_table_in_a_result():
    table = d.Table(["State", "V"], [["cool", "3.5"], ["hot", "10"]], align="lr")
    assert results_as_text([d.Paragraph("working"), d.Result([table])]) == "State    V\ncool   3.5\nhot     10"
