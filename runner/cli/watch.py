"""`workings run --watch`: rebuilding what changed.

It looks at the files' times and sizes ten times a second. Unlike the system's notifications, that also works on
network drives and in containers, and it makes saving by renaming no special case.
"""

import time
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from runner.cli import files
from runner.cli.batch import complain, say
from runner.cli.files import Found
from runner.cli.preview import Preview
from runner.cli.site import Site
from runner.reading.errors import SpecError
from runner.services.loading import named_files

_PAUSE = 0.1

Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> Stamp:
    with suppress(OSError, ValueError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


class Watcher:
    def __init__(self, site: Site, paths: Sequence[Path]) -> None:
        self.site = site
        self.paths = paths
        self._error = ""
        """A mistake that stopped the whole build, such as one in the style sheet."""
        self.specs: list[Found] = []
        self._built_from: dict[Found, dict[Path, Stamp]] = {}

    def _stale(self, found: Found) -> bool:
        inputs = self._built_from.get(found)
        return inputs is None or any(_stamp(path) != stamp for path, stamp in inputs.items())

    def due(self) -> bool:
        specs = files.find_specs(self.paths)
        return specs != self.specs or any(map(self._stale, specs))

    def rebuild(self) -> None:
        before = self.specs
        self.specs = files.find_specs(self.paths)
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
            complain(error)
            self._error = str(error)

    def error_for(self, page: str) -> str:
        """The index shows every document's error."""
        errors = dict(self.site.errors)
        if page == f"{self.site.index}.html":
            return self._error or "\n".join(errors.values())
        variants, _, _ = page.rpartition(f"{files.VARIANTS_ENDING}/")
        name = variants + self.site.edition.suffix if variants else page.removesuffix(".html")
        return self._error or errors.get(name, "")


def watch(site: Site, paths: Sequence[Path], open_browser: bool) -> int:
    watcher = Watcher(site, paths)
    with suppress(KeyboardInterrupt), Preview(site.folder, watcher.error_for) as preview:
        watcher.rebuild()
        address = preview.address(site.front_page(watcher.specs))
        say(f"Watching for changes; Ctrl-C stops. The page at {address} reloads itself.")
        if open_browser:
            webbrowser.open(address)
        while True:
            time.sleep(_PAUSE)
            if watcher.due():
                time.sleep(_PAUSE / 3)  # for an editor that is half-way through saving
                watcher.rebuild()
    return 0
