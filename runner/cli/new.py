"""`workings new`"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import UsageError
from runner.cli.files import SPEC_ENDINGS
from runner.reading.errors import printable, quoted, suggest
from runner.reading.nodes import descend
from runner.reading.parsing import parse, read_text

EXAMPLES = Path(__file__).parents[2] / "specs"


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the example to copy; without it, they are listed")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="where to put it (default: NAME.yaml)")


def main(options: Namespace) -> int:
    examples = {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
    if options.name is None:
        for name, path in examples.items():
            spec = parse(read_text(path), name)
            print(f"{name:<16}{descend(spec, 'problem', 'kind')!s:<15}{descend(spec, 'title')}")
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
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as file:
            file.write(examples[name].read_bytes())
    except OSError as error:
        taken = isinstance(error, FileExistsError)
        raise UsageError(
            f"{error.filename} already exists; give another name"
            if taken
            else f"cannot write {target}: {error.strerror}"
        ) from None
    print(printable(f"wrote {target}\nEdit it while this runs: workings run {shlex.quote(str(target))} --watch --open"))
    return 0
