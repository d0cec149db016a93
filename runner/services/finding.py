"""Finding specs, and the solutions that are stored beside them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from renderers.frozen import frozen
from runner.services.copies import file_stem
from runner.spec.keys import FIRST_VARIANT

SPEC_ENDINGS = (".yaml", ".yml")
SOLUTION_ENDING = ".solution.json"
VARIANTS_ENDING = ".variants"


@frozen
class FoundSpec:
    path: Path
    name: str
    """Its path below the folder that was searched, without the ending. It names the outputs."""


def below(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """The files with these endings, by name, each folder's own first. Hidden files and folders are skipped."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(files) if name.lower().endswith(endings) and name[0] != ".")


def find_specs(paths: Sequence[Path]) -> list[FoundSpec]:
    """The specs at or below these paths. One that is not a folder counts as a spec, even if it is missing."""
    found: dict[str, FoundSpec] = {}
    for path in paths:
        for spec in below(path, SPEC_ENDINGS) if path.is_dir() else [path]:
            name = spec.relative_to(path).with_suffix("").as_posix() if spec != path else spec.stem
            found.setdefault(os.path.abspath(spec), FoundSpec(spec, name))
    return list(found.values())


def solution_path(spec: Path, variant: str | None = None) -> Path:
    """The first variant's solution lies beside the spec, and the others' in a folder there."""
    if variant in (None, FIRST_VARIANT):
        return spec.with_name(spec.stem + SOLUTION_ENDING)
    return spec.with_name(spec.stem + VARIANTS_ENDING) / (file_stem(str(variant)) + SOLUTION_ENDING)


def stored_solutions(spec: Path) -> list[Path]:
    """The solution files that lie beside a spec, of all its variants."""
    others = below(spec.with_name(spec.stem + VARIANTS_ENDING), (SOLUTION_ENDING,))
    return [path for path in (solution_path(spec), *others) if path.is_file()]


def first_solution(solution: Path) -> Path:
    """Where the first variant's solution lies: `a.variants/B.solution.json` gives `a.solution.json`."""
    folder = solution.parent
    return folder.with_name(folder.stem + SOLUTION_ENDING) if folder.suffix == VARIANTS_ENDING else solution
