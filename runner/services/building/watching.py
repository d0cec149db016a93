"""Rebuilding a site whenever one of its files is saved.

It looks at the files' times and sizes ten times a second. Unlike the system's notifications, that also works on
network drives and in containers, and it makes saving by renaming no special case.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from runner.reading.errors import SpecError
from runner.services import finding
from runner.services.building.preview import Notice, Preview
from runner.services.building.site import Site
from runner.services.finding import VARIANTS_ENDING, FoundSpec
from runner.services.loading import named_files
from runner.services.passed_over import warn_of_missed_specs
from runner.services.reporting import Noting, Reporter

_PAUSE = 0.1
_FAILED = "The last save has a mistake. The page below is from before it."
_WARNED = "The page is up to date, but there are warnings."
_GONE = "This page's spec has been renamed or removed, so the page is no longer rebuilt."

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


class Watcher:
    """Knows which files each spec was last built from, and so which specs are due to be rebuilt."""

    def __init__(self, site: Site, paths: Sequence[Path]) -> None:
        self.site = site
        self.paths = paths
        self._problems: list[str | SpecError] = []
        """What concerns every page: a file that was passed over, or a mistake in the style sheet."""
        self._names: set[str] = set()
        """The name of every document built so far, so that a page whose spec is gone can say so."""
        self.specs: list[FoundSpec] = []
        self._built_from: dict[FoundSpec, dict[Path, Stamp]] = {}

    def _stale(self, found: FoundSpec) -> bool:
        inputs = self._built_from.get(found)
        return inputs is None or any(_stamp(path) != stamp for path, stamp in inputs.items())

    def due(self) -> bool:
        specs = finding.find_specs(self.paths)
        return specs != self.specs or any(map(self._stale, specs))

    def rebuild(self) -> None:
        before = self.specs
        self.specs = finding.find_specs(self.paths)
        changed = [found for found in self.specs if self._stale(found)]
        self._built_from = {found: self._built_from.get(found, {}) for found in self.specs}
        for found in changed:  # stamped before they are read, so that a save during the build is not missed
            stamps = {found.path: _stamp(found.path)}
            self._built_from[found] = stamps | {p: _stamp(p) for p in (*named_files(found.path), *self.site.styles())}
        if not set(before) <= set(self.specs):  # a spec that went may have been part of a document, or its rival
            changed = self.specs
        self._names.update(self.site.problems)
        problems: list[str | SpecError] = []
        warn_of_missed_specs(self.paths, Noting(Reporter(), problems))
        for warning in problems:
            if warning not in self._problems:
                self.site.reporter.warn(warning)
        try:
            self.site.build(self.specs, changed)
        except SpecError as error:
            self.site.reporter.warn(error)
            problems.append(error)
        self._problems = problems

    def notice_for(self, page: str) -> Notice | None:
        """What a page is to show of the last build. The index shows what concerns any document."""
        known = dict(self.site.problems)
        variants, _, _ = page.rpartition(f"{VARIANTS_ENDING}/")
        stem = page.removesuffix(".practice.html" if self.site.practice else ".html")
        name = variants + self.site.edition.suffix if variants else stem
        if page == f"{self.site.index}.html":
            problems = [*self._problems, *(each for own in known.values() for each in own)]
        elif name in known or name not in self._names:
            problems = [*self._problems, *known.get(name, [])]
        else:
            front = self.site.front_page(self.specs) if self.specs else ""
            return Notice(_GONE, "\n".join(map(str, self._problems)), is_error=True, link=front)
        failed = any(isinstance(each, SpecError) for each in problems)
        told = "\n".join(dict.fromkeys(map(str, problems)))
        return Notice(_FAILED if failed else _WARNED, told, failed) if problems else None


def watch(site: Site, paths: Sequence[Path], on_serving: Callable[[str], None]) -> None:
    """Builds, serves and rebuilds until it is interrupted. `on_serving` is given the front page's address."""
    watcher = Watcher(site, paths)
    with Preview(site.folder, watcher.notice_for) as preview:
        watcher.rebuild()
        on_serving(preview.address(site.front_page(watcher.specs)))
        while True:
            time.sleep(_PAUSE)
            if watcher.due():
                time.sleep(_PAUSE / 3)  # for an editor that is half-way through saving
                watcher.rebuild()
