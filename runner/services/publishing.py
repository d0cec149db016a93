"""From a spec to the bytes of its documents. Nothing here touches the disk."""

from collections.abc import Sequence
from dataclasses import field, replace
from pathlib import Path
from typing import Any

from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from renderers.render_context import RenderContext, Style
from runner.documents import composing
from runner.services.formats import FORMATS
from runner.solutions import stored
from runner.solutions.solution import SolvedSpec, record, write_ups
from runner.spec.model import Spec


@frozen
class Edition:
    """Which documents to make, and how."""

    formats: Sequence[str]
    questions_only: bool = False
    theory: bool = True
    style: Style = field(default_factory=Style)
    detail: str | None = None

    @property
    def suffix(self) -> str:
        """Ends a sheet's name, so that it never takes the place of the key."""
        return ".questions" if self.questions_only else ""

    @property
    def to_link_to(self) -> str:
        """The format that a link should open."""
        formats = self.separate.formats or self.formats
        return next(name for name in ("html", "pdf", *formats) if name in formats)

    @property
    def bundled(self) -> list[str]:
        """The formats that hold all variants in one file."""
        return [name for name in self.formats if FORMATS[name].bundles]

    @property
    def separate(self) -> "Edition":
        """With only the formats that give each variant a file of its own."""
        return replace(self, formats=[name for name in self.formats if not FORMATS[name].bundles])


def publish(
    spec: Spec,
    solution: SolvedSpec | None,
    edition: Edition,
    rendering: RenderContext,
    student: str = "",
    home: str = "",
) -> dict[str, bytes | Path]:
    """The files by name: their content, or a file to copy. `home` is the address of an index to link back to."""
    files: dict[str, bytes | Path] = {}
    if solution and "json" in edition.formats:
        files[f"{rendering.stem}.json"] = stored.dump(spec.title, record(solution))
    for name, part in bundle_parts(spec, solution, edition, rendering).items():
        files[f"{rendering.stem}.{FORMATS[name].ending}"] = FORMATS[name].bundle([part], rendering)
    if not (formats := [name for name in edition.separate.formats if name != "json"]):
        return files
    if solution:
        document = replace(composing.answer_key(spec, solution, edition.detail, student), home=home)
    else:
        document = replace(composing.question_sheet(spec, student), home=home)
    if solution and "ipynb" in formats:
        from runner.documents import notebooks

        document = replace(document, cells=notebooks.cells(spec, write_ups(solution), rendering.folder, edition.theory))
        files |= notebooks.data_files(spec, rendering.folder)
    with using_phrases(spec.phrases()):
        for name in formats:
            files[f"{rendering.stem}.{FORMATS[name].ending}"] = FORMATS[name].write(document, rendering)
    return files | {f"{rendering.folder}/{name}": content for name, content in rendering.attached.items()}


def bundle_parts(spec: Spec, solution: SolvedSpec | None, edition: Edition, rendering: RenderContext) -> dict[str, Any]:
    """What this variant adds to each bundled format. Those hold answers, so a sheet adds nothing."""
    own = RenderContext(rendering.stem, rendering.style, warnings=rendering.warnings)  # so that it attaches no figures
    return {name: FORMATS[name].part(spec, solution, own) for name in edition.bundled} if solution else {}


def sheet_heights(spec: Spec, style: Style) -> list[float]:
    """The heights of the varying texts on a printed sheet. Other variants are fitted to them, so no blank moves."""
    from renderers.writers.pdf import fitted_heights

    with using_phrases(spec.phrases()):
        return fitted_heights(composing.question_sheet(spec), RenderContext(style=style))
