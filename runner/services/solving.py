"""Loading and solving a spec, with its warnings and progress reported."""

from pathlib import Path

from runner.reading.errors import warn
from runner.services.loading import load
from runner.services.reporting import Reporter
from runner.solutions.expecting import contradictions
from runner.solutions.solution import SolvedSpec, solve
from runner.spec.model import Spec


def loaded(path: Path, variant: str, reporter: Reporter) -> Spec:
    with reporter.passing_on_warnings():
        return load(path, variant=variant)


def solution_of(spec: Spec, path: Path, reporter: Reporter) -> SolvedSpec:
    return solve(spec, lambda label, nodes: reporter.status(f"{path}, question {label}: {nodes:,} nodes"))


def solved(path: Path, variant: str, reporter: Reporter) -> tuple[Spec, SolvedSpec]:
    with reporter.passing_on_warnings():
        spec = load(path, variant=variant)
        return spec, solution_of(spec, path, reporter)


def warn_of_contradictions(spec: Spec, solution: SolvedSpec) -> None:
    """Warns of each answer that is not what its question's `expect` says."""
    for label, place, message in contradictions(spec, solution):
        warn(place, f"question {label}: {message}")
