"""The bundled examples, to list or to copy."""

import filecmp
import os
from collections.abc import Iterator
from pathlib import Path

from runner.reading.errors import quoted, suggest
from runner.reading.nodes import descend
from runner.reading.parsing import parse, read_text
from runner.services.finding import SPEC_ENDINGS
from runner.services.loading import named_files
from runner.services.reporting import UsageError
from runner.services.writing import write_all

EXAMPLES = Path(__file__).parents[2] / "specs"


def _examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}


def list_examples() -> Iterator[tuple[str, str, str]]:
    """The name, the kind of problem and the title of each."""
    for name, path in _examples().items():
        spec = parse(read_text(path), name)
        yield name, str(descend(spec, "problem", "kind") if "problem" in spec else "paper"), str(descend(spec, "title"))


def copy_example(asked: str, target: Path) -> Path:
    """Copies an example and its data to a new file, or into a folder. Returns the path of the copy."""
    examples = _examples()
    name = asked.lower().removesuffix(".yaml")
    if name not in examples:
        raise UsageError(f"there is no example called {quoted(asked)}; {suggest(name, examples)}")
    if target.is_dir():
        target /= f"{name}.yaml"
    elif target.suffix.lower() not in SPEC_ENDINGS:
        target = target.with_name(f"{target.name}.yaml")
    if os.path.lexists(target):
        raise UsageError(f"{target} already exists; give another name")
    needed = {target.parent / path.name: path for path in named_files(examples[name]) if path.is_file()}
    for copy, original in needed.items():
        if os.path.lexists(copy) and not (copy.is_file() and filecmp.cmp(copy, original, shallow=False)):
            raise UsageError(f"the example needs its own {copy}, but that already exists; put it in another folder")
    write_all({target: examples[name]} | needed)
    return target
