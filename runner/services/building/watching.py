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
from runner.services.building.preview import Preview
from runner.services.building.site import Site
from runner.services.finding import VARIANTS_ENDING, FoundSpec
from runner.services.loading import named_files

_PAUSE = 0.1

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
        self._error = ""
        """A mistake that stopped the whole build, such as one in the style sheet."""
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
        try:
            self.site.build(self.specs, changed)
            self._error = ""
        except SpecError as error:
            self.site.reporter.warn(error)
            self._error = str(error)

    def error_for(self, page: str) -> str:
        """Why a page could not be rebuilt, or nothing. The index shows every document's error."""
        errors = dict(self.site.errors)
        if page == f"{self.site.index}.html":
            return self._error or "\n".join(errors.values())
        variants, _, _ = page.rpartition(f"{VARIANTS_ENDING}/")
        name = variants + self.site.edition.suffix if variants else page.removesuffix(".html")
        return self._error or errors.get(name, "")


def watch(site: Site, paths: Sequence[Path], on_serving: Callable[[str], None]) -> None:
    """Builds, serves and rebuilds until it is interrupted. `on_serving` is given the front page's address."""
    watcher = Watcher(site, paths)
    with Preview(site.folder, watcher.error_for) as preview:
        watcher.rebuild()
        on_serving(preview.address(site.front_page(watcher.specs)))
        while True:
            time.sleep(_PAUSE)
            if watcher.due():
                time.sleep(_PAUSE / 3)  # for an editor that is half-way through saving
                watcher.rebuild()
