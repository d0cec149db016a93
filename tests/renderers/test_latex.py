"""The LaTeX, compiled."""

from pathlib import Path

import pytest

from renderers import document as d
from renderers.pictures import Piles
from renderers.render_context import RenderContext
from runner.services.formats import FORMATS
from tests.helpers import SPECS, documents
from tests.renderers.readers import compiled, pages, placed_words, squeezed, typeset

MIDTERM = (SPECS / "midterm.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
def test_a_paper_compiles_and_its_brief_key_is_the_sheet_page_for_page(tmp_path):
    sheet, brief, full = (
        pages(compiled(documents(MIDTERM, "tex", **options), tmp_path))
        for options in ({"questions_only": True}, {"detail": "brief"}, {})
    )
    assert [page.count("Problem") for page in sheet] == [page.count("Problem") for page in brief]
    assert "Problem 2" in "".join(sheet) and "Problem 2" in "".join(full)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nim", "pacman", "raisins", "dice"])
def test_a_full_key_compiles_and_stays_within_the_margins(name, tmp_path):
    compiled(documents((SPECS / f"{name}.yaml").read_text(encoding="utf-8"), "tex"), tmp_path)
    log = (tmp_path / "doc.log").read_text(errors="replace")
    assert all(float(line.split("(")[1].split("pt")[0]) < 6 for line in log.splitlines() if "Overfull \\hbox" in line)


def test_a_users_text_runs_no_command_wherever_it_stands(tmp_path):
    text = r"*[1] \input{secret} 5% #1 a_b ^^5c ~ $x$ & }{ \end{alltt} <|> !` -- ¤body"
    (tmp_path / "secret.tex").write_text("LEAKED")
    blank = d.Blank("a", text, "long", text)
    blocks = [
        d.Heading(text),
        d.Heading(text, 2),
        d.Paragraph([text, d.LineBreak(), d.Code(text), " ", d.Link(text, f"https://example.org/{text}")]),
        d.Bullets([[d.Paragraph(text)]]),
        d.Table([text], [[text], [blank]], text, style="form"),
        d.Result([d.Paragraph(blank), d.Listing(text)]),
        d.Figure(Piles([1]), text, text),
    ]
    pdf = typeset(d.Document(text, blocks, text, exam=True, language=text), tmp_path, stem="a 5% #1_{x}~")
    said = squeezed("".join(pages(pdf)))
    assert "LEAKED" not in said and said.count(squeezed(r"*[1] \input{secret} 5% #1")) == 16


def test_lists_and_quotes_may_be_deeper_than_latex_allows(tmp_path):
    source = "".join(f"{'  ' * depth}- item{depth}\n" for depth in range(9)) + "\n" + "> " * 9 + "quoted"
    said = pages(typeset(d.Document("T", [d.Result([d.Markdown(source)])]), tmp_path))[0]
    assert "item8" in said and "quoted" in said


@pytest.mark.slow
def test_other_scripts_ask_for_lualatex_which_sets_them_in_order(tmp_path):
    document = d.Document("Привет", [d.Paragraph("Path: אבא → דוד and Ελληνικά"), d.Paragraph("מצאו מסלול UCS מהבית.")])
    source = FORMATS["tex"].write(document, rendering := RenderContext())
    assert source.startswith(b"% !TeX program = lualatex") and "lualatex" in rendering.warnings[0]
    pdf = typeset(document, tmp_path, program="lualatex")
    assert "Привет" in pages(pdf)[0] and "Ελληνικά" in pages(pdf)[0]
    drawn = "".join(word for word, *_ in sorted(placed_words(pdf), key=lambda place: place[2]) if word in "אבא→דוד")
    assert drawn.startswith("אבא→דוד")


def test_it_is_written_only_on_request_and_a_later_run_leaves_its_figures(cli):
    cli("run", SPECS / "nim.yaml", "--questions-only", "-f", "all")
    assert not list(Path("out").glob("*.tex"))
    cli("run", SPECS / "nim.yaml", "--questions-only", "-f", "tex")
    cli("run", SPECS / "nim.yaml", "--questions-only", "-f", "md")
    assert Path("out/nim.questions.tex").exists() and Path("out/nim.questions_files/figure-1.pdf").exists()
