"""Rules for the source as a whole, beyond the layers that import-linter holds."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("runner", "renderers")


def nodes_of_source(word):
    """The nodes of each file that has this word in it. Parsing the others would take most of the time."""
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            for node in ast.walk(ast.parse(source)) if word in source else ():
                yield path.relative_to(ROOT), node


@pytest.mark.slow
def test_no_key_has_a_bound_that_pydantic_would_ignore():
    """A spec's numbers are read by our own validators, so a range must be given with `Between`."""
    of_specs = ((path, node) for path, node in nodes_of_source("Field(") if not path.is_relative_to("runner/services"))
    fields = [(path, node) for path, node in of_specs if isinstance(node, ast.Call)]
    fields = [(path, node) for path, node in fields if getattr(node.func, "id", "") == "Field"]
    bounded = [path for path, node in fields if {word.arg for word in node.keywords} & {"ge", "gt", "le", "lt"}]
    assert fields and not bounded


@pytest.mark.slow
def test_no_two_classes_of_the_core_share_a_name():
    files = defaultdict(list)
    for path, node in nodes_of_source("class "):
        if isinstance(node, ast.ClassDef) and not path.is_relative_to("runner/topics"):
            files[node.name.lstrip("_")].append(str(path))
    assert "SpecError" in files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_no_modules_import_each_other_in_a_cycle():
    """Imports inside functions count, and so do those made only for type checking."""
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "runner.reading.errors" in imports["runner.reading.model"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the modules
