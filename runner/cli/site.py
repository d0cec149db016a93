"""The output folder of `run`: building specs into it, and its index."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from renderers.document import Document, Link, Table, Text
from renderers.errors import RenderError
from renderers.press import SIGNATURE, Press
from runner.cli import files
from runner.cli.batch import answered, complain, each, loaded, say
from runner.cli.files import Found
from runner.course.publishing import Edition, publish
from runner.exercise.prose import joined
from runner.reading.errors import Faults, Place, SpecError
from runner.reading.parsing import read_text

_SIGNED = f"<!-- {SIGNATURE}: the index -->\n".encode()
_UNSIGNED_HEAD = b"<th class=l>Problem</th><th class=l>Spec</th><th class=l>Formats</th>"
"""Tells an index that the first release wrote, which has no signature."""


@dataclass(frozen=True)
class Job:
    """One document, from one spec or from several joined under a title."""

    name: str
    specs: tuple[Path, ...]
    title: str | None = None


class Site:
    def __init__(self, folder: Path, edition: Edition, title: str | None, css: Path | None) -> None:
        self.folder, self.edition, self.title, self.css = folder, edition, title and " ".join(title.split()), css
        self.index = f"index{edition.suffix}"
        self._titles: dict[str, str] = {}

    def build(self, specs: Sequence[Found], changed: Sequence[Found]) -> int:
        """Builds what depends on the changed specs, and returns the exit status."""
        edition = self.edition
        if self.css:
            edition = replace(edition, style=replace(edition.style, css=read_text(self.css)))
        jobs, clashes = self._without_clashes(self._jobs(specs))
        stale = {found.path for found in changed}
        guarded = frozenset(os.path.realpath(path) for path in [*(found.path for found in specs), *self.styles()])
        status, built = 2 if clashes else 0, False
        for clash in clashes:
            complain(clash)
        work = partial(_build, folder=self.folder, edition=edition, guarded=guarded)
        for job, outcome in each(work, [job for job in jobs if stale.intersection(job.specs)]):
            if isinstance(outcome, SpecError):
                complain(outcome)
                status = max(status, outcome.status)
            else:
                self._titles[job.name], built = outcome, True
                say(f"wrote {', '.join(str(self.folder / f'{job.name}.{name}') for name in edition.formats)}")
        if len(jobs) + len(clashes) > 1 and built:
            self._write_index(jobs, edition, guarded)
        return status

    def styles(self) -> list[Path]:
        return [path for path in (self.css, self.edition.style.template) if path]

    def front_page(self, specs: Sequence[Found]) -> str:
        jobs = self._jobs(specs)
        best = next(name for name in ("html", "pdf", *self.edition.formats) if name in self.edition.formats)
        return f"{jobs[0].name}.{best}" if len(jobs) == 1 else f"{self.index}.html"

    def _jobs(self, specs: Sequence[Found]) -> list[Job]:
        if self.title and specs:
            name = re.sub(r"\W+", "-", self.title.lower()).strip("-")[:60] or "assignment"
            return [Job(name + self.edition.suffix, tuple(found.path for found in specs), self.title)]
        return [Job(found.name + self.edition.suffix, (found.path,)) for found in specs]

    def _without_clashes(self, jobs: list[Job]) -> tuple[list[Job], list[SpecError]]:
        """Names that differ only in letter case clash too, since they do on Windows and macOS."""
        owners: dict[str, list[Job]] = {}
        for job in jobs:
            owners.setdefault(unicodedata.normalize("NFC", job.name).casefold(), []).append(job)
        fine, clashes = [], []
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

    def _write_index(self, jobs: list[Job], edition: Edition, guarded: frozenset[str]) -> None:
        rows: list[list[Text]] = []
        for job in jobs:
            present = [name for name in edition.formats if (self.folder / f"{job.name}.{name}").exists()]
            if links := {name: quote(f"{job.name}.{name}") for name in present}:
                title = Link(self._titles.get(job.name, job.name), links.get("html", links[present[0]]))
                rows.append(
                    [
                        title,
                        job.name.removesuffix(edition.suffix),
                        joined([Link(*link) for link in links.items()], " · "),
                    ]
                )
        page = Document(
            "Questions" if edition.questions_only else "Worked answers", [Table(["Problem", "Spec", "Formats"], rows)]
        )
        target = self.folder / f"{self.index}.html"
        if _is_hand_written(target):
            complain(f"{Place(str(target))}: warning: workings did not write this page, so it is kept as the index")
            return
        _write({target: Press(style=edition.style).write(page, "html") + _SIGNED}, guarded)
        say(f"wrote {target}")


def _is_hand_written(index: Path) -> bool:
    page = index.read_bytes() if index.is_file() else b""
    return bool(page) and _SIGNED.strip() not in page and _UNSIGNED_HEAD not in page


def _build(job: Job, folder: Path, edition: Edition, guarded: frozenset[str]) -> str:
    """Writes one document in every format, and returns its title."""
    problems = []
    with Faults() as faults:
        for path in job.specs:
            with faults.catch():
                problems.append((loaded(path), None) if edition.questions_only else answered(path))
    name = PurePosixPath(job.name)
    press, home = Press(name.name, edition.style), folder / name.parent
    try:
        outputs = publish(problems, edition, press, job.title)
    except RenderError as error:
        raise SpecError(Place(error.file or str(job.specs[0]), error.line), str(error)) from None
    _write({home / file: content for file, content in outputs.items()}, guarded)
    if list(edition.formats) != ["json"]:
        _clear_stale(home / press.folder, press)
    for warning in dict.fromkeys(press.warnings):
        complain(f"{Place(str(job.specs[0]))}: warning: {warning}")
    return job.title or problems[0][0].title


def _write(outputs: dict[Path, bytes | Path], guarded: frozenset[str]) -> None:
    for target in outputs:
        if os.path.realpath(target) in guarded:
            raise SpecError(Place(str(target)), "this input would be overwritten; choose another folder with -o")
    files.write_all(outputs)


def _clear_stale(folder: Path, press: Press) -> None:
    with suppress(OSError):
        for path in list(folder.iterdir()):
            if path.name not in press.attached and press.once_wrote(path):
                path.unlink()
