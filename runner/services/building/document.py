"""Building one document in every format, which may happen in a worker process."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from renderers.document import Document
from renderers.errors import RenderError
from renderers.frozen import frozen
from renderers.render_context import SIGNATURE, RenderContext
from runner.documents.composing import is_all_brief
from runner.documents.index import IndexEntry, listing
from runner.documents.overview import Summary, fingerprints_of, summary
from runner.documents.practice.choosing import without
from runner.reading.errors import Place, SpecError, gathered_warnings, read_each, warn
from runner.services.copies import Copy
from runner.services.formats import FORMATS
from runner.services.loading import joined, load
from runner.services.output_folder import OutputFolder
from runner.services.publishing import Edition, bundle_parts, publish, sheet_heights
from runner.services.reporting import Reporter
from runner.services.solving import solution_of, warn_of_contradictions
from runner.spec.keys import FIRST_VARIANT
from runner.spec.model import Spec

_LINK_TO_FIGURES = {"md", "ipynb", "tex"}
_INDEX_SIGNATURE = f"<!-- {SIGNATURE}: the index -->\n".encode()


@frozen
class Job:
    """One document, from one spec or from several joined under a title."""

    name: str
    """Its path in the output folder, without the format's ending."""
    specs: tuple[Path, ...]
    title: str | None = None
    copy: Copy = field(default_factory=Copy)
    among_variants: bool = False
    home: str = ""
    """The address of the index that lists it."""
    heights: Sequence[float] | None = None
    """The heights of the varying texts on the first variant's sheet, if they are known already."""

    def spec(self) -> Spec:
        specs = read_each(self.specs, lambda path: load(path, variant=self.copy.variant))
        return joined(self.title, specs) if self.title else specs[0]


@frozen
class BuildResult:
    """What came of building one document."""

    listing: IndexEntry | None
    warnings: list[str]
    error: SpecError | None = None
    summary: Summary | None = None
    """For the overview page. Only an answer key that is one of several variants has it."""
    bundle_parts: dict[str, Any] = field(default_factory=dict)
    """What a variant adds to each bundled format."""
    heights: Sequence[float] = ()
    fingerprints: dict[int, bytes] = field(default_factory=dict)
    """A digest of each problem that varies, by its number, to find variants that came out the same."""


@frozen
class Builder:
    """Writes documents of one edition into one folder."""

    output: OutputFolder
    edition: Edition

    @property
    def folder(self) -> Path:
        return self.output.path

    def build(self, job: Job, reporter: Reporter) -> BuildResult:
        """Only the status goes to `reporter`. Warnings and an error are returned, so that like ones can be merged."""
        with gathered_warnings() as warnings:
            try:
                built = self._build(job, reporter)
            except SpecError as error:
                return BuildResult(None, warnings, error)
        return replace(built, warnings=warnings)

    def bundle(self, job: Job, variants: Sequence[BuildResult]) -> list[Path]:
        """Writes the files that hold all of a document's variants."""
        rendering = RenderContext(PurePosixPath(job.name).name, self.edition.style)
        outputs: dict[Path, bytes | Path] = {}
        with _locating_faults(job, rendering):
            for name in self.edition.bundled:
                content = FORMATS[name].bundle([variant.bundle_parts[name] for variant in variants], rendering)
                outputs[self.folder / f"{job.name}.{FORMATS[name].ending}"] = content
        self.output.write(outputs)
        return list(outputs)

    def write_index(self, target: Path, page: Document, reporter: Reporter) -> None:
        """Writes an index page, unless someone wrote one there by hand."""
        old = target.read_bytes() if target.is_file() else b""
        if old and _INDEX_SIGNATURE.strip() not in old:
            reporter.warn(
                f"{Place(str(target))}: warning: workings did not write this page, so it is kept as the index"
            )
            return
        html = FORMATS["html"].write(page, RenderContext(style=self.edition.style))
        self.output.write({target: html + _INDEX_SIGNATURE})
        reporter.say(f"wrote {target}")

    def _build(self, job: Job, reporter: Reporter) -> BuildResult:
        spec = job.spec()
        solution = None if self.edition.questions_only else solution_of(spec, job.specs[0], reporter)
        if solution:
            warn_of_contradictions(spec, solution)
        spec = without(spec, job.copy.left_out)
        name = PurePosixPath(job.name)
        rendering = RenderContext(name.name, self.edition.style, self._heights(job, spec))
        edition = self.edition.separate if job.among_variants else self.edition
        with _locating_faults(job, rendering):
            outputs = publish(spec, solution, edition, rendering, job.copy.student, job.home)
            added = bundle_parts(spec, solution, self.edition, rendering) if job.among_variants else {}
        if job.among_variants and not _LINK_TO_FIGURES.intersection(self.edition.formats):
            outputs = {file: content for file, content in outputs.items() if not file.endswith((".svg", ".dot"))}
        home = self.folder / name.parent
        self.output.write({home / file: content for file, content in outputs.items()})
        if set(self.edition.separate.formats) - {"json"}:
            self._clear_stale(home / rendering.folder, rendering)
        results = summary(spec, solution) if solution and job.among_variants else None
        return BuildResult(listing(spec), [], None, results, added, rendering.heights, fingerprints_of(spec))

    def _heights(self, job: Job, spec: Spec) -> Sequence[float]:
        """Every printed sheet is fitted to that of the first variant, whichever others are made."""
        if job.heights is not None:
            return job.heights
        is_sheet = self.edition.questions_only or is_all_brief(spec, self.edition.detail)
        is_first_alone = spec.variant == FIRST_VARIANT and not job.among_variants
        if spec.variant is not None and is_sheet and "pdf" in self.edition.formats and not is_first_alone:
            with suppress(SpecError, RenderError), gathered_warnings():
                first = spec if spec.variant == FIRST_VARIANT else replace(job, copy=Copy()).spec()
                return sheet_heights(first, self.edition.style)
        return ()

    def _clear_stale(self, folder: Path, rendering: RenderContext) -> None:
        with suppress(OSError):
            for path in list(folder.iterdir()):
                if path.name not in rendering.attached and rendering.was_attached_earlier(path):
                    self.output.remove(path)


@contextmanager
def _locating_faults(job: Job, rendering: RenderContext) -> Iterator[None]:
    """Gives a writer's error and its warnings their file."""
    try:
        yield
    except RenderError as error:
        raise SpecError(Place(error.file or str(job.specs[0]), error.line), str(error)) from None
    for warning in rendering.warnings:
        warn(Place(str(job.specs[0])), warning)
