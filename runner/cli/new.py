"""`workings new`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli.terminal import as_argument, terminal
from runner.services.examples import copy_example, list_examples


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the example to copy; without it, they are listed")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="where to put it (default: NAME.yaml)")


def main(options: Namespace) -> int:
    if options.name is None:
        examples = list(list_examples())
        width = max(len(name) for name, _, _ in examples) + 2
        terminal.say("\n".join(f"{name:<{width}}{kind:<15} {title}" for name, kind, title in examples))
        terminal.say("\nTo start from one, run: workings new NAME [FILE]")
    else:
        target = copy_example(options.name, options.file or Path())
        terminal.say(f"wrote {target}\nEdit it while this runs: workings run {as_argument(target)} --watch --open")
    return 0
