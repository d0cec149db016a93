"""The command line. Each command is a module with `arguments(parser)` and `main(options) -> status`."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import TextIO

from runner.reading.errors import SpecError, printable
from runner.services.reporting import UsageError

COMMANDS = {
    "run": "write answer documents",
    "solve": "print the answers, and write nothing",
    "check": "compare the answers with 'expect' and with the stored solutions",
    "diff": "say which answers differ between two specs, solutions or folders",
    "mark": "mark students' responses, and write feedback and a report",
    "issue": "begin an exam's record: fix each student's paper, and print it",
    "collect": "take what was handed in for an exam into its record",
    "status": "say how far an exam is, and what to do next",
    "grade": "open the grading desk in a browser",
    "amend": "drop a question, accept another answer, or regrade",
    "release": "write an exam's marks, feedback, report and gradebook",
    "demo": "make a small exam with filled-in scans, to try the desk",
    "blanks": "print the header of a CSV file for students' responses",
    "draw": "print one variant as a plain spec",
    "phrases": "list the fixed words of a sheet, to translate or reword them",
    "play": "play a game",
    "consult": "classify a case with a decision tree, question by question",
    "new": "list the bundled examples, or copy one to start from",
    "schema": "print the JSON Schema of a spec",
}
_STATUSES = "exit status: 0 fine, 1 answers differ, 2 bad spec or usage, 3 a limit was reached"


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:
        _restart_if_ascii()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.set_int_max_str_digits(0)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # or it reads the records of every installed package
    gc.set_threshold(200_000, 50, 100)  # a search keeps most of what it makes, so looking for cycles is mostly in vain
    atexit.register(gc.freeze)  # spares a last look for them, which takes a seventh of a short run
    try:
        return _carry_out(sys.argv[1:] if arguments is None else arguments)
    except SpecError as error:
        return _ending(error.status, str(error))
    except UsageError as error:
        return _ending(2, f"workings: {error}")
    except UnicodeEncodeError as error:
        return _ending(2, f"workings: no file can be called {error.object} in this locale; set PYTHONUTF8=1")
    except KeyboardInterrupt:
        return _ending(130, "")
    except BrokenPipeError:  # as under `| head`
        _silence(sys.stdout)
        return 141
    except OSError as error:
        if error.filename:
            return _ending(2, f"workings: {error.filename}: {error.strerror}")
        _silence(sys.stdout)
        return _ending(2, f"workings: cannot write the output: {error.strerror}")


def _restart_if_ascii() -> None:
    """In an ASCII locale, Python can neither read Zoë as an argument nor name a file so, unless it starts in UTF-8."""
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _carry_out(arguments: Sequence[str]) -> int:
    try:
        options = _parser(arguments).parse_args(arguments)
        status: int = options.main(options)
        return status
    finally:
        print(end="", flush=True)


def _ending(status: int, message: str) -> int:
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return status


def _silence(stream: TextIO) -> None:
    """Drops what a stream could not write, or Python would try it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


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
    running = [name for name in arguments[:1] if name in COMMANDS]
    for name in running or COMMANDS:
        purpose = COMMANDS[name]
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", allow_abbrev=False
        )
        if running:  # only the command that runs is imported
            module = import_module(f"runner.cli.{name}")
            module.arguments(command)
            command.set_defaults(main=module.main)
    return parser
