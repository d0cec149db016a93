"""Building many variants of one document, with the files that concern them all."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from runner.documents import overview
from runner.documents.index import IndexEntry
from runner.exercise.prose import counted
from runner.reading.errors import Place, SpecError
from runner.services.building.document import Builder, BuildResult, Job
from runner.services.copies import Copy
from runner.services.finding import VARIANTS_ENDING
from runner.services.reporting import Reporter
from runner.services.workers import each

if TYPE_CHECKING:
    from renderers.writers.pdf.binding import Book

_MOST_ERRORS = 3


class VariantSet:
    """Builds each copy into `STEM.variants/`, then the overview, the copier's PDF and the bundled formats."""

    def __init__(self, job: Job, copies: Sequence[Copy], builder: Builder, reporter: Reporter) -> None:
        edition = builder.edition
        self.builder = builder
        self.reporter = reporter
        self.whole = job
        self.copies = copies
        self.source = job.specs[0]
        self.stem = job.name.removesuffix(edition.suffix)
        folder = self.stem + VARIANTS_ENDING
        self.folder = builder.folder / folder
        each_job = replace(job, among_variants=True, home="")
        self.jobs = [replace(each_job, name=f"{folder}/{copy.stem}{edition.suffix}", copy=copy) for copy in copies]

    def build(self) -> tuple[IndexEntry | None, list[SpecError]]:
        """Its listing, and the errors."""
        for_copier = self._book_for_copier()
        built = []
        for job, outcome in self._outcomes():
            built.append(outcome)
            if for_copier and not outcome.error:  # it is bound while the workers print the next ones
                for_copier.add(job.copy.variant, Path(f"{self.builder.folder / job.name}.pdf"))
        first = built[0]
        self._report_warnings(built)
        errors = [outcome.error for outcome in built if outcome.error]
        if errors or not first.listing:
            self._report_errors(built, errors)
            return None, errors
        if self.builder.edition.bundled:
            try:
                self._write_bundled(built)
            except SpecError as error:
                self.reporter.warn(error)
                return None, [error]
        if not (formats := ", ".join(self.builder.edition.separate.formats)):
            return first.listing, []
        self.reporter.say(f"wrote {counted(len(built), 'variant')} in {self.folder} ({formats})")
        self._warn_of_same_variants(built)
        if not self.builder.edition.questions_only:
            self._write_overview(first.listing.title, built)
        elif for_copier:
            target = self.builder.folder / f"{self.stem}.copier.pdf"
            self.builder.output.write({target: for_copier.pdf(first.listing.title)})
            self.reporter.say(f"wrote {target}")
        return first.listing, []

    def _outcomes(self) -> Iterator[tuple[Job, BuildResult]]:
        """The first variant goes alone, so that a mistake in the spec is met only once."""
        first = self.builder.build(self.jobs[0], self.reporter)
        self.reporter.status("")
        yield self.jobs[0], first
        if not first.error:
            rest = [replace(job, heights=first.heights) for job in self.jobs[1:]]
            for job, outcome in each(self.builder.build, rest, self.reporter):
                assert isinstance(outcome, BuildResult)
                yield job, outcome

    def _report_warnings(self, built: list[BuildResult]) -> None:
        """One for each place in the spec, however many variants it concerns."""
        by_place: dict[str, dict[str, str]] = {}
        for job, outcome in zip(self.jobs, built, strict=False):
            for warning in outcome.warnings:
                by_place.setdefault(warning.partition(": warning: ")[0], {}).setdefault(job.copy.variant, warning)
        for warnings in by_place.values():
            variant, warning = next(iter(warnings.items()))
            others = f" and {len(warnings) - 1:,} more" if len(warnings) > 1 else ""
            self.reporter.warn(f"{warning} (in variant {variant}{others})")

    def _warn_of_same_variants(self, built: list[BuildResult]) -> None:
        """A spec with no variants may still be printed for each name on a roster."""
        if built[0].fingerprints:
            prints = {job.copy.variant: outcome.fingerprints for job, outcome in zip(self.jobs, built, strict=True)}
            warnings = overview.duplicate_warnings(prints)
        else:
            warnings = [] if self.jobs[0].copy.student else ["nothing is drawn here, so every variant is the same"]
        for warning in warnings:
            self.reporter.warn(f"{Place(str(self.source))}: warning: {warning}")

    def _report_errors(self, built: list[BuildResult], errors: list[SpecError]) -> None:
        for error in errors[:_MOST_ERRORS]:
            self.reporter.warn(error)
        if len(built) > 1:
            failed = [job.copy.variant for job, outcome in zip(self.jobs, built, strict=True) if outcome.error]
            named = ", ".join(failed[:20]) + ", ..." * (len(failed) > 20)
            self.reporter.warn(
                f"{Place(str(self.source))}: {len(failed):,} of {len(built):,} variants were not written: {named}"
            )

    def _write_bundled(self, built: list[BuildResult]) -> None:
        with self.reporter.passing_on_warnings():
            targets = self.builder.bundle(self.whole, built)
        for target in targets:
            self.reporter.say(f"wrote {target} ({counted(len(built), 'variant')})")

    def _write_overview(self, title: str, built: list[BuildResult]) -> None:
        best = self.builder.edition.to_link_to
        rows = [
            overview.VariantRow(copy.variant, copy.student, quote(f"{copy.stem}.{best}"), own.summary, own.fingerprints)
            for copy, own in zip(self.copies, built, strict=True)
            if own.summary
        ]
        self.builder.write_index(self.folder / "index.html", overview.page(title, rows), self.reporter)

    def _book_for_copier(self) -> "Book | None":
        if not (self.builder.edition.questions_only and "pdf" in self.builder.edition.formats):
            return None
        from renderers.writers.pdf.binding import Book

        return Book()
