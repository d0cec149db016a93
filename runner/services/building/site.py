"""Building many specs into one folder, with an index page."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote

from renderers.document import Document
from runner.basics.grouping import grouped
from runner.documents import index
from runner.documents.index import IndexEntry
from runner.reading.errors import Place, SpecError
from runner.reading.parsing import read_text
from runner.services.building.document import Builder, BuildResult, Job
from runner.services.copies import Copy
from runner.services.finding import VARIANTS_ENDING, FoundSpec
from runner.services.formats import FORMATS
from runner.services.loading import varies
from runner.services.output_folder import OutputFolder
from runner.services.publishing import Edition
from runner.services.reporting import Noting, Reporter
from runner.services.workers import each
from runner.spec.keys import FIRST_VARIANT

_INDEX_TITLES = {"index": "Worked answers", "index.questions": "Questions", "index.practice": "Practice"}


@dataclass
class Site:
    """An output folder and what is to be built in it. It remembers listings and problems from one build to the next."""

    folder: Path
    edition: Edition
    title: str | None = None
    """If given, the specs are joined into one document with this title."""
    css: Path | None = None
    variant: str = FIRST_VARIANT
    copies: Sequence[Copy] = ()
    """The variants to make of each spec that has them."""
    practice: int | Sequence[str] = ()
    """In place of `copies`, for a practice page: how many variants to sample, or their names."""
    reporter: Reporter = field(default_factory=Reporter)
    problems: dict[str, list[str | SpecError]] = field(default_factory=dict)
    """The warnings and errors of each document's last build, by the document's name."""
    _listings: dict[str, IndexEntry | None] = field(default_factory=dict)

    @property
    def index(self) -> str:
        return "index.practice" if "practice" in self.edition.formats else f"index{self.edition.suffix}"

    def build(self, specs: Sequence[FoundSpec], changed: Sequence[FoundSpec]) -> list[SpecError]:
        """Builds what depends on the changed specs, and returns the errors, which have been reported too."""
        builder = self._builder(specs)
        jobs, clashes = self._without_clashes(self._jobs(specs))
        refusals = list(dict.fromkeys(clashes.values()))
        for refusal in refusals:
            self.reporter.warn(refusal)
        stale = {found.path for found in changed}
        due = [job for job in jobs if stale.intersection(job.specs)]
        self.problems = {job.name: [] if job in due else self.problems.get(job.name, []) for job in jobs}
        self.problems |= {name: [clash] for name, clash in clashes.items()}
        sets = [job for job in due if self._is_set(job, len(jobs))]
        errors = list(refusals)
        for job, built in each(builder.build, [job for job in due if job not in sets], self.reporter):
            assert isinstance(built, BuildResult)
            self._listings[job.name] = built.listing or self._listings.get(job.name)
            errors += self._report(job, built)
        for job in sets:
            listing, own = self._build_set(job, builder)
            self._listings[job.name] = listing or self._listings.get(job.name)
            errors += own
        failed = {name for name, own in self.problems.items() if any(isinstance(each, SpecError) for each in own)}
        if len(jobs) + len(refusals) > 1 and any(job.name not in failed for job in due):
            builder.write_index(self.folder / f"{self.index}.html", self._index_page(jobs), self.reporter)
        return errors

    def _build_set(self, job: Job, builder: Builder) -> tuple[IndexEntry | None, list[SpecError]]:
        from runner.services.building.practice import practice_copies
        from runner.services.building.variant_sets import VariantSet

        reporter = self._reporter_for(job)
        try:
            copies = practice_copies(job, self.practice, reporter) if self.practice else self.copies
        except SpecError as error:
            reporter.warn(error)
            return None, [error]
        return VariantSet(job, copies, builder, reporter).build()

    def _reporter_for(self, job: Job) -> Reporter:
        return Noting(self.reporter, self.problems[job.name])

    def styles(self) -> list[Path]:
        return [path for path in (self.css, self.edition.style.template) if path]

    def front_page(self, specs: Sequence[FoundSpec]) -> str:
        """The file to open first, as a path in the folder."""
        jobs = self._jobs(specs)
        if len(jobs) != 1:
            return f"{self.index}.html"
        return self._front_of_set(jobs[0]) if self._is_set(jobs[0], 1) else f"{jobs[0].name}.{self._best_ending()}"

    def _best_ending(self) -> str:
        return FORMATS[self.edition.to_link_to].ending

    def _front_of_set(self, job: Job) -> str:
        if not self.edition.separate.formats:
            return f"{job.name}.{self._best_ending()}"
        folder = job.name.removesuffix(self.edition.suffix) + VARIANTS_ENDING
        if self.edition.questions_only:
            return f"{folder}/{self.copies[0].stem}{self.edition.suffix}.{self._best_ending()}"
        return f"{folder}/index.html"

    def _is_set(self, job: Job, jobs: int) -> bool:
        """Whether to build it once for each copy. Among several specs, one without variants is built only once."""
        if self.copies and jobs == 1:
            return True
        return bool(self.copies or self.practice) and any(map(varies, job.specs))

    def _builder(self, specs: Sequence[FoundSpec]) -> Builder:
        edition = self.edition
        if self.css:
            edition = replace(edition, style=replace(edition.style, css=read_text(self.css)))
        return Builder(OutputFolder(self.folder, [found.path for found in specs], self.styles()), edition)

    def _report(self, job: Job, built: BuildResult) -> list[SpecError]:
        reporter = self._reporter_for(job)
        for warning in built.warnings:
            reporter.warn(warning)
        if built.error:
            reporter.warn(built.error)
            return [built.error]
        written = (self.folder / f"{job.name}.{FORMATS[name].ending}" for name in self.edition.formats)
        self.reporter.say(f"wrote {', '.join(map(str, written))}")
        return []

    def _jobs(self, specs: Sequence[FoundSpec]) -> list[Job]:
        copy = Copy(self.variant)
        if self.title and specs:
            name = re.sub(r"\W+", "-", self.title.lower()).strip("-")[:60] or "assignment"
            return [Job(name + self.edition.suffix, tuple(found.path for found in specs), self.title, copy)]
        return [
            Job(found.name + self.edition.suffix, (found.path,), copy=copy, home=self._home(found, len(specs)))
            for found in specs
        ]

    def _home(self, found: FoundSpec, specs: int) -> str:
        return "../" * found.name.count("/") + f"{self.index}.html" if specs > 1 else ""

    def _without_clashes(self, jobs: list[Job]) -> tuple[list[Job], dict[str, SpecError]]:
        """Names that differ only in letter case clash too, since they do on Windows and macOS."""
        owners = grouped((unicodedata.normalize("NFC", job.name).casefold(), job) for job in jobs)
        fine = []
        clashes: dict[str, SpecError] = {}
        for name, (job, *others) in owners.items():
            if others or (name == self.index and len(jobs) > 1):
                rival = others[0].specs[0] if others else "the index page"
                message = f"this spec and {rival} would write the same file, {self.folder / job.name}.*; rename one"
            elif not self.edition.suffix and name.endswith(".questions"):
                message = "names that end in '.questions' are kept for question sheets; rename this spec"
            else:
                fine.append(job)
                continue
            clashes |= dict.fromkeys(
                (each.name for each in (job, *others)), SpecError(Place(str(job.specs[0])), message)
            )
        return fine, clashes

    def _index_page(self, jobs: list[Job]) -> Document:
        rows = []
        for job in jobs:
            files = {name: f"{job.name}.{FORMATS[name].ending}" for name in self.edition.formats}
            if self._is_set(job, len(jobs)) and self.edition.separate.formats:
                files = {"variants": self._front_of_set(job)} | {name: files[name] for name in self.edition.bundled}
            if links := {name: quote(file) for name, file in files.items() if (self.folder / file).exists()}:
                listing = self._listings.get(job.name) or IndexEntry(job.name)
                rows.append(index.IndexRow(listing, job.name.removesuffix(self.edition.suffix), links))
        return index.page(_INDEX_TITLES[self.index], rows)
