"""`workings new`"""

import filecmp
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import UsageError
from runner.cli.files import SPEC_ENDINGS, as_argument, write_all
from runner.reading.errors import printable, quoted, suggest
from runner.reading.nodes import descend
from runner.reading.parsing import parse, read_text
from runner.services.loading import named_files

EXAMPLES = Path(__file__).parents[2] / "specs"


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the example to copy; without it, they are listed")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="where to put it (default: NAME.yaml)")


def main(options: Namespace) -> int:
    examples = {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
    if options.name is None:
        width = max(map(len, examples)) + 2
        for name, path in examples.items():
            spec = parse(read_text(path), name)
            kind = descend(spec, "problem", "kind") if "problem" in spec else "paper"
            print(f"{name:<{width}}{kind!s:<15} {descend(spec, 'title')}")
        print("\nTo start from one, run: workings new NAME [FILE]")
        return 0
    name = options.name.lower().removesuffix(".yaml")
    if name not in examples:
        raise UsageError(f"there is no example called {quoted(options.name)}; {suggest(name, examples)}")
    target: Path = options.file or Path()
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
    print(printable(f"wrote {target}\nEdit it while this runs: workings run {as_argument(target)} --watch --open"))
    return 0
