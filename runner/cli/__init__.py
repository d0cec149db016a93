"""The command line. Each command is a module with `arguments(parser)` and `main(options) -> status`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from runner.reading.errors import SpecError, printable

COMMANDS = {
    "run": "write answer documents",
    "solve": "print the answers, and write nothing",
    "check": "compare the answers with 'expect' and with the stored solutions",
    "diff": "say which answers differ between two specs, solutions or folders",
    "play": "play a game",
    "consult": "classify a case with a decision tree, question by question",
    "new": "list the bundled examples, or copy one to start from",
    "schema": "print the JSON Schema of a spec",
}
_STATUSES = "exit status: 0 fine, 1 answers differ, 2 bad spec or usage, 3 a limit was reached"


class UsageError(Exception):
    """The command cannot be carried out as it was given."""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.set_int_max_str_digits(0)
    options = _parser(sys.argv[1:] if arguments is None else arguments).parse_args(arguments)
    try:
        status: int = options.main(options)
        sys.stdout.flush()
        return status
    except SpecError as error:
        print(error, file=sys.stderr)
        return error.status
    except UsageError as error:
        print(f"workings: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except BrokenPipeError:  # as under `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="workings", description="Exact worked answers from short YAML specs.", epilog=_STATUSES, allow_abbrev=False
    )
    if "--version" in arguments:
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=f"workings {version('workings')}")
    else:
        parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", allow_abbrev=False
        )
        if name in arguments[:1]:  # only the command that runs is imported
            module = import_module(f"runner.cli.{name}")
            module.arguments(command)
            command.set_defaults(main=module.main)
    return parser
