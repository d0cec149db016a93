"""Users' own pictures."""

import json
import zipfile
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from renderers import document as d
from renderers.readers.user_markdown import images, parse
from renderers.render_context import RenderContext
from runner.services.formats import FORMATS
from tests.renderers.readers import typeset, written

NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
SVG = f'<svg {NAMESPACES} width="60" height="30"{{}}>{{}}</svg>'


@pytest.fixture
def folder(tmp_path):
    (inside := tmp_path / "spec" / "art").mkdir(parents=True)
    for path in (inside / "a b.png", inside / "photo.JPG", tmp_path / "outside.png"):
        Image.new("RGB", (2000, 500), "green").save(path)
    (inside / "dot.svg").write_text(SVG.format("", '<circle r="9"/>'))
    (inside / "damaged.png").write_bytes((inside / "a b.png").read_bytes()[:60])
    (inside / "leads-out.png").symlink_to(tmp_path / "outside.png")
    (inside / "leads-in.png").symlink_to(inside / "a b.png")
    return inside.parent


def shown(target, folder):
    [part] = d.inlines(parse(d.Markdown(f"![alt](<{target}>)", folder=folder))[0].text)
    return part


def test_an_image_in_or_below_the_folder_is_in_every_format(folder, tmp_path):
    block = d.Markdown("![one](art/a%20b.png)\n\n![two](art/photo.JPG) ![three](art/dot.svg)", folder=folder)
    assert images(block) == [folder / "art" / name for name in ("a b.png", "photo.JPG", "dot.svg")]
    assert written("html", block).count(b'<img src="data:image/') == 3
    assert sum("media/" in name for name in zipfile.ZipFile(BytesIO(written("docx", block))).namelist()) == 3
    assert len(json.loads(written("ipynb", block))["cells"][0]["attachments"]) == 3
    for pdf in (written("pdf", block), typeset(d.Document("T", [block]), tmp_path)):
        assert len(PdfReader(BytesIO(pdf)).pages[0].images) == 2
    markdown = FORMATS["md"].write(d.Document("T", [block]), rendering := RenderContext()).decode()
    assert len(rendering.attached) == 3 and all(f"](answer_files/{name})" in markdown for name in rendering.attached)


def test_a_large_image_fits_the_page_and_keeps_its_shape(folder):
    image = shown("art/leads-in.png", folder)
    assert (image.width, image.height, image.text) == (480, 120, "alt")


@pytest.mark.parametrize(
    "target", ["../outside.png", "art/leads-out.png", "art/gone.png", "art/damaged.png", "art/x.gif", "art/%00.png"]
)
def test_any_other_file_stays_a_link_with_a_warning(target, folder):
    assert isinstance(shown(target, folder), d.Link)
    document = d.Document("T", [d.Markdown(f"![alt]({target})", folder=folder)])
    FORMATS["html"].write(document, rendering := RenderContext())
    assert len(rendering.warnings) == 1 and "stays a link" in rendering.warnings[0]


def test_an_address_and_an_absolute_path_stay_links(folder):
    for target in ("https://example.org/a.png", folder.parent / "outside.png"):
        assert isinstance(shown(target, folder), d.Link)
    assert isinstance(shown("art/dot.svg", None), d.Link)


def test_an_svg_runs_no_script_and_names_no_other_file(folder):
    body = """<script>bad()</script><style>@import "bad.css"; a { fill: url(bad.svg#x) }</style>
        <image href="../bad.png"/><use xlink:href="bad.svg#x"/><a href="javascript:bad()"><text>kept</text></a>
        <foreignObject><p xmlns="http://www.w3.org/1999/xhtml">bad</p></foreignObject>
        <set attributeName="href" to="bad"/><rect width="5" height="5" fill="url(#own)" onclick="bad()"/>"""
    (folder / "x.svg").write_text(SVG.format(' onload="bad()"', body))
    content = shown("x.svg", folder).content
    assert b"bad" not in content and b"kept" in content and b"url(#own)" in content


def test_only_a_copy_that_was_attached_counts_as_stale(folder):
    FORMATS["md"].write(d.Document("T", [d.Markdown("![a](art/dot.svg)", folder=folder)]), rendering := RenderContext())
    [(name, content)] = rendering.attached.items()
    (folder / name).write_bytes(content)
    assert RenderContext().was_attached_earlier(folder / name)
    (folder / name).write_bytes(content + b" ")
    assert not RenderContext().was_attached_earlier(folder / name)
