"""The topics. A new one is a folder here and a line in `NAMES`; it is imported when a spec names one of its kinds."""

from importlib import import_module

from runner.exercise.kind import Kind
from runner.exercise.topic import Registry, Topic

NAMES = [
    "search",
    "optimisation",
    "games",
    "matrix",
    "counting",
    "bayes",
    "hmm",
    "mdp",
    "csp",
    "logic",
    "planning",
    "learning",
    "networks",
]  # fmt: skip


def topic(name: str) -> Topic:
    found: Topic = import_module(f"{__name__}.{name}").TOPIC
    return found


def kind_names() -> dict[str, str]:
    """Each kind, with the name of its topic."""
    return {kind: name for name in NAMES for kind in Registry[Kind](name, f"{__path__[0]}/{name}/kinds", Kind)}
