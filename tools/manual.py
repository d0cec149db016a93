"""Writes the generated parts of the manual: uv run python -m tools.manual [TOPIC...]

A page is written by hand down to `MARK`, and the keys below that come from the models. A topic's picture is the figure
of its first spec that a comment names, as in `<!-- picture: figure-2 -->`.
"""

import inspect
import json
import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from pydantic.fields import FieldInfo

import runner
from renderers.render_context import RenderContext
from runner import topics
from runner.exercise.kind import Kind
from runner.exercise.question import Question
from runner.reading.fields import annotations_of
from runner.reading.model import Model, OneOf
from runner.services.publishing import Edition, publish
from runner.spec.keys import DocumentKeys, Included, PaperKeys, SpecKeys
from runner.spec.lookup import GENERAL
from runner.variants.draws import Shuffle

DOCS = Path(__file__).parent.parent / "docs"
MARK = "<!-- The rest is generated from the models by `uv run python -m tools.manual`. -->"


def _row(key: str, field: FieldInfo) -> str:
    parts = annotations_of(field)
    choices = [f"`{word}`" for part in parts if isinstance(part, OneOf) for word in part.words]
    default = json.dumps(field.default, default=str).replace('"', "")
    default = "required" if field.is_required() else "" if default in ("null", "[]", "{}") else f"`{default}`"
    meaning = f"{field.description}" + (f" Choices: {', '.join(choices)}." if choices else "")
    return f"| `{field.alias or key}` | {default} | {meaning.replace('|', chr(92) + '|')} |"


def _tables(model: type[Model], leave_out: Collection[str] = ()) -> Iterator[str]:
    """A model's keys, and then those of the models that its values are read with."""
    fields = {key: field for key, field in model.model_fields.items() if key not in leave_out}
    if fields:
        yield "\n".join(["| Key | Default | Meaning |", "| --- | --- | --- |", *(_row(*f) for f in fields.items())])
    for key, field in fields.items():
        for part in annotations_of(field):
            if inspect.isclass(part) and issubclass(part, Model):
                yield f"Under `{field.alias or key}`. {inspect.getdoc(part)}"
                yield from _tables(part)
    for part in getattr(model, "parts", ()):
        yield f"{inspect.getdoc(part)}"
        yield from _tables(part)


def _section(name: str, model: type[Model], base: type[Model]) -> list[str]:
    return [f"### {name}", f"{inspect.getdoc(model)}", *_tables(model, base.model_fields)]


def _rewritten(page: Path, blocks: list[str]) -> bytes:
    opening = page.read_text(encoding="utf-8").partition(MARK)[0].rstrip()
    return ("\n\n".join([opening, MARK, *blocks]) + "\n").encode()


def topic_files(name: str) -> dict[Path, bytes]:
    topic = topics.topic(name)
    page = DOCS / "topics" / f"{name}.md"
    blocks = ["## Kinds of problem"]
    for kind in topic.kinds:
        blocks += _section(kind, topic.kinds[kind], Kind)
    blocks += ["## Questions", "Each also takes the [keys of every question](../specs.md#every-question)."]
    for ask in topic.asks:
        blocks += _section(ask, topic.asks[ask], Question)
    return {page: _rewritten(page, blocks), page.with_suffix(".svg"): _picture(page.read_text(encoding="utf-8"))}


def _picture(page: str) -> bytes:
    text = re.findall(r"(?ms)^```yaml\n(.*?)^```", page)[0]
    figure = re.findall(r"<!-- picture: (\S+) -->", page)[0]
    spec = runner.loads(text)
    drawn = publish(spec, runner.solve(spec), Edition(["md"]), RenderContext("doc"))[f"doc_files/{figure}.svg"]
    assert isinstance(drawn, bytes)
    return drawn


def common_files() -> dict[Path, bytes]:
    blocks = ["## The top level", "These are the keys of a spec and of a paper alike.", *_tables(DocumentKeys)]
    blocks += ["Under `draw`, a mapping is a shuffle.", *_tables(Shuffle)]
    blocks += [*_section("A spec", SpecKeys, DocumentKeys), *_section("A paper", PaperKeys, DocumentKeys)]
    blocks += [f"{inspect.getdoc(Included)}", *_tables(Included), "## Every question", *_tables(Question)]
    blocks += ["## Questions for any spec"]
    for ask in GENERAL.asks:
        blocks += _section(ask, GENERAL.asks[ask], Question)
    return {DOCS / "specs.md": _rewritten(DOCS / "specs.md", blocks)}


def readme_pictures() -> dict[Path, bytes]:
    """The pages need Poppler's pdftoppm."""
    files = {DOCS / "first.svg": _picture((DOCS.parent / "README.md").read_text(encoding="utf-8"))}
    paper = runner.load(DOCS.parent / "specs" / "midterm.yaml")
    for name, solution in (("sheet", None), ("key", runner.solve(paper))):
        pdf = publish(paper, solution, Edition(["pdf"], detail="brief"), RenderContext(name))[f"{name}.pdf"]
        command = ["pdftoppm", "-png", "-r", "80", "-f", "2", "-singlefile", "-"]
        files[DOCS / f"{name}.png"] = subprocess.check_output(command, input=pdf)
    return files


if __name__ == "__main__":
    for files in [
        *map(topic_files, sys.argv[1:] or topics.NAMES),
        *([] if sys.argv[1:] else [common_files(), readme_pictures()]),
    ]:
        for path, content in files.items():
            path.write_bytes(content)
