"""`workings demo`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli.terminal import as_argument, terminal
from runner.services.desk.demo import make_demo


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "exam", nargs="?", type=Path, default=Path("demo"), metavar="EXAM", help="a new folder (default: demo)"
    )


def main(options: Namespace) -> int:
    status = make_demo(options.exam, terminal)
    terminal.say(f"made {options.exam}: {status.account()}\nNext: workings grade {as_argument(options.exam)}")
    return 0
