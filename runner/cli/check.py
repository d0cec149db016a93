"""`workings check`"""

import os
from argparse import ArgumentParser, Namespace
from itertools import chain
from pathlib import Path

from runner.basics.grouping import grouped
from runner.cli import variant_flags
from runner.cli.terminal import as_argument, terminal
from runner.exercise.prose import counted
from runner.reading.errors import Place
from runner.services import checking, finding
from runner.services.passed_over import warn_of_missed_specs
from runner.services.reporting import UsageError


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a spec, or a folder of them")
    parser.add_argument(
        "--accept", action="store_true", help="store the answers in STEM.solution.json beside each spec"
    )
    variant_flags.arguments(parser, several=True)


def main(options: Namespace) -> int:
    warn_of_missed_specs(options.paths, terminal)
    specs = [found.path for found in finding.find_specs(options.paths)]
    orphans = checking.orphans(options.paths)
    if not specs and not orphans:
        raise UsageError(f"no *.yaml or *.yml file in {', '.join(map(str, options.paths))}")
    chosen = variant_flags.several(options)
    flags = _flags(options)

    def how_to_accept(spec: Path) -> str:
        return f"workings check --accept {as_argument(spec)}{flags}"

    results = checking.check(specs, variant_flags.one(options), chosen, options.accept, how_to_accept, terminal)
    statuses = [(result.path, _print(result)) for result in chain(results, orphans)]
    failed = len({path for path, status in statuses if status}.intersection(specs))
    strays = f", {counted(len(orphans), 'solution')} without a spec" if orphans else ""
    failures = f", {failed} failed" if failed else ""
    variants = f" in {counted(len(chosen), 'variant')}" if chosen else ""
    terminal.say(f"{counted(len(specs), 'spec')} checked{variants}: {len(specs) - failed} passed{failures}{strays}")
    return max(status for _, status in statuses)


def _flags(options: Namespace) -> str:
    """The flags that chose the variants, to repeat in a command that is printed."""
    if options.roster:
        return f" --roster {as_argument(options.roster)}"
    if names := options.variants:
        if names == [str(number) for number in range(1, len(names) + 1)]:
            return f" --variants {len(names)}"
        listed = ",".join(names) if len(names) > 1 else f"{names[0]},"  # without a comma, a number is a count
        return f" --variants {as_argument(listed)}"
    return f" --variant {as_argument(options.variant)}" if options.variant else ""


def _print(result: checking.CheckResult) -> int:
    """Returns the exit status that it calls for."""
    if result.error:
        terminal.warn(result.error)
        _annotate(result.error.faults)
        return result.error.status
    for text in [*(text for _, text in result.failures), *result.notes]:
        terminal.say(text)
    _annotate(result.failures)
    return int(bool(result.failures))


def _annotate(failures: list[tuple[Place, str]]) -> None:
    """Under GitHub Actions, marks each place in the pull request. GitHub shows few marks, so a place gets one."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    for place, texts in grouped(failures).items():
        path = Path(place.file).absolute()
        root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).absolute()
        file = _encoded((path.relative_to(root) if path.is_relative_to(root) else path).as_posix(), ":,")
        message = _encoded("\n".join(texts))
        terminal.say(f"::error file={file},line={place.line},col={place.column}::{message}")


def _encoded(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)
