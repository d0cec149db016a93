"""The output folder of `run`: building specs into it, and its index."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote

from renderers.document import Document, Link, Table, Text
from runner.cli.batch import complain, each, say
from runner.cli.building import Builder, Built, Job
from runner.cli.copies import Copy
from runner.cli.files import VARIANTS_ENDING, Found
from runner.cli.indexes import write_index
from runner.cli.output import OutputFolder
from runner.cli.practice import practice_copies
from runner.cli.variant_sets import VariantSet
from runner.exercise.prose import joined
from runner.reading.errors import Place, SpecError
from runner.reading.parsing import read_text
from runner.services.bundled_formats import ending
from runner.services.loading import varies
from runner.services.publishing import Edition
from runner.spec.keys import FIRST_VARIANT

_INDEX_TITLES = {"index": "Worked answers", "index.questions": "Questions", "index.practice": "Practice"}


@dataclass
class Site:
    folder: Path
    edition: Edition
    title: str | None = None
    """Under which the specs are joined."""
    css: Path | None = None
    variant: str = FIRST_VARIANT
    copies: Sequence[Copy] = ()
    """The variants to make of each spec that has them."""
    practice: int | Sequence[str] = ()
    """In place of `copies`, for a practice page: how many variants to draw, or their names."""
    errors: dict[str, str] = field(default_factory=dict)
    """Why the last build of a document failed, by the document's name."""
    _titles: dict[str, str] = field(default_factory=dict)

    @property
    def index(self) -> str:
        return "index.practice" if "practice" in self.edition.formats else f"index{self.edition.suffix}"

    def build(self, specs: Sequence[Found], changed: Sequence[Found]) -> int:
        """Builds what depends on the changed specs, and returns the exit status."""
        builder = self._builder(specs)
        jobs, clashes = self._without_clashes(self._jobs(specs))
        for clash in clashes:
            complain(clash)
        self.errors = {job.name: self.errors[job.name] for job in jobs if job.name in self.errors}
        stale = {found.path for found in changed}
        due = [job for job in jobs if stale.intersection(job.specs)]
        sets = [job for job in due if self._is_set(job, len(jobs))]
        errors = list(clashes)
        for job, built in each(builder.build, [job for job in due if job not in sets]):
            assert isinstance(built, Built)
            errors += self._note(job, built.title, self._tell(job, built))
        for job in sets:
            errors += self._note(job, *self._build_set(job, builder))
        if len(jobs) + len(clashes) > 1 and any(job.name not in self.errors for job in due):
            write_index(self.folder / f"{self.index}.html", self._index_page(jobs), builder)
        return max((error.status for error in errors), default=0)

    def _build_set(self, job: Job, builder: Builder) -> tuple[str, list[SpecError]]:
        try:
            copies = practice_copies(job, self.practice) if self.practice else self.copies
        except SpecError as error:
            complain(error)
            return "", [error]
        return VariantSet(job, copies, builder).build()

    def styles(self) -> list[Path]:
        return [path for path in (self.css, self.edition.style.template) if path]

    def front_page(self, specs: Sequence[Found]) -> str:
        jobs = self._jobs(specs)
        if len(jobs) != 1:
            return f"{self.index}.html"
        return self._front_of_set(jobs[0]) if self._is_set(jobs[0], 1) else f"{jobs[0].name}.{self._best_ending()}"

    def _best_ending(self) -> str:
        return ending(self.edition.to_link_to)

    def _front_of_set(self, job: Job) -> str:
        if not self.edition.separate.formats:
            return f"{job.name}.{self._best_ending()}"
        folder = job.name.removesuffix(self.edition.suffix) + VARIANTS_ENDING
        if self.edition.questions_only:
            return f"{folder}/{self.copies[0].stem}{self.edition.suffix}.{self._best_ending()}"
        return f"{folder}/index.html"

    def _is_set(self, job: Job, jobs: int) -> bool:
        """Among several specs, one without variants is built once."""
        if self.copies and jobs == 1:
            return True
        return bool(self.copies or self.practice) and any(map(varies, job.specs))

    def _builder(self, specs: Sequence[Found]) -> Builder:
        edition = self.edition
        if self.css:
            edition = replace(edition, style=replace(edition.style, css=read_text(self.css)))
        return Builder(OutputFolder(self.folder, [found.path for found in specs], self.styles()), edition)

    def _tell(self, job: Job, built: Built) -> list[SpecError]:
        for warning in built.warnings:
            complain(warning)
        if built.error:
            complain(built.error)
            return [built.error]
        say(f"wrote {', '.join(str(self.folder / f'{job.name}.{ending(name)}') for name in self.edition.formats)}")
        return []

    def _note(self, job: Job, title: str, errors: list[SpecError]) -> list[SpecError]:
        if errors:
            self.errors[job.name] = str(errors[0])
        else:
            self.errors.pop(job.name, None)
            self._titles[job.name] = title
        return errors

    def _jobs(self, specs: Sequence[Found]) -> list[Job]:
        copy = Copy(self.variant)
        if self.title and specs:
            name = re.sub(r"\W+", "-", self.title.lower()).strip("-")[:60] or "assignment"
            return [Job(name + self.edition.suffix, tuple(found.path for found in specs), self.title, copy)]
        return [
            Job(found.name + self.edition.suffix, (found.path,), copy=copy, home=self._home(found, len(specs)))
            for found in specs
        ]

    def _home(self, found: Found, specs: int) -> str:
        return "../" * found.name.count("/") + f"{self.index}.html" if specs > 1 else ""

    def _without_clashes(self, jobs: list[Job]) -> tuple[list[Job], list[SpecError]]:
        """Names that differ only in letter case clash too, since they do on Windows and macOS."""
        owners: dict[str, list[Job]] = {}
        for job in jobs:
            owners.setdefault(unicodedata.normalize("NFC", job.name).casefold(), []).append(job)
        fine = []
        clashes = []
        for name, (job, *others) in owners.items():
            if others or (name == self.index and len(jobs) > 1):
                rival = others[0].specs[0] if others else "the index page"
                message = f"this spec and {rival} would write the same file, {self.folder / job.name}.*; rename one"
            elif not self.edition.suffix and name.endswith(".questions"):
                message = "names that end in '.questions' are kept for question sheets; rename this spec"
            else:
                fine.append(job)
                continue
            clashes.append(SpecError(Place(str(job.specs[0])), message))
        return fine, clashes

    def _index_page(self, jobs: list[Job]) -> Document:
        rows: list[list[Text]] = []
        for job in jobs:
            files = {name: f"{job.name}.{ending(name)}" for name in self.edition.formats}
            if self._is_set(job, len(jobs)) and self.edition.separate.formats:
                files = {"variants": self._front_of_set(job)} | {name: files[name] for name in self.edition.gathered}
            if links := {name: quote(file) for name, file in files.items() if (self.folder / file).exists()}:
                title = Link(self._titles.get(job.name, job.name), links.get("html") or next(iter(links.values())))
                formats = joined([Link(*link) for link in links.items()], " · ")
                rows.append([title, job.name.removesuffix(self.edition.suffix), formats])
        title_of_page = _INDEX_TITLES[self.index]
        return Document(title_of_page, [Table(["Problem", "Spec", "Formats"], rows)])
