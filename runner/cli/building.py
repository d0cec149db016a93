"""Building one document in every format, which may happen in a worker process."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from renderers.errors import RenderError
from renderers.press import Press
from runner.cli import files
from runner.cli.batch import solution_of, warn_of_contradictions
from runner.cli.copies import Copy
from runner.course.loading import joined, load
from runner.course.overview import Summary, summary
from runner.course.publishing import Edition, publish
from runner.course.spec import Spec
from runner.reading.errors import Faults, Place, SpecError, gathered_warnings, warn

_LINK_TO_FIGURES = {"md", "ipynb", "tex"}


@dataclass(frozen=True)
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

    def spec(self) -> Spec:
        specs = []
        with Faults() as faults:
            for path in self.specs:
                with faults.catch():
                    specs.append(load(path, variant=self.copy.variant))
        return joined(self.title, specs) if self.title else specs[0]


@dataclass(frozen=True)
class Built:
    title: str
    warnings: list[str]
    error: SpecError | None = None
    summary: Summary | None = None
    """Only of a key among variants."""


@dataclass(frozen=True)
class Builder:
    folder: Path
    edition: Edition
    guarded: frozenset[str]
    """The real paths of the inputs, which nothing may replace."""

    def build(self, job: Job) -> Built:
        with gathered_warnings() as warnings:
            try:
                title, results = self._build(job)
            except SpecError as error:
                return Built("", warnings, error)
        return Built(title, warnings, summary=results)

    def _build(self, job: Job) -> tuple[str, Summary | None]:
        spec = job.spec()
        solution = None if self.edition.questions_only else solution_of(spec, job.specs[0])
        if solution:
            warn_of_contradictions(spec, solution)
        name = PurePosixPath(job.name)
        press = Press(name.name, self.edition.style)
        try:
            outputs = publish(spec, solution, self.edition, press, job.copy.student, job.home)
        except RenderError as error:
            raise SpecError(Place(error.file or str(job.specs[0]), error.line), str(error)) from None
        if job.among_variants and not _LINK_TO_FIGURES.intersection(self.edition.formats):
            outputs = {file: content for file, content in outputs.items() if not file.endswith((".svg", ".dot"))}
        home = self.folder / name.parent
        self.write({home / file: content for file, content in outputs.items()})
        if list(self.edition.formats) != ["json"]:
            _clear_stale(home / press.folder, press)
        for warning in press.warnings:
            warn(Place(str(job.specs[0])), warning)
        return spec.title, summary(spec, solution) if solution and job.among_variants else None

    def write(self, outputs: dict[Path, bytes | Path]) -> None:
        for target in outputs:
            if os.path.realpath(target) in self.guarded:
                raise SpecError(Place(str(target)), "this input would be overwritten; choose another folder with -o")
        files.write_all(outputs)


def _clear_stale(folder: Path, press: Press) -> None:
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if path.name not in press.attached and press.once_wrote(path):
                path.unlink()
