"""Rules for the source as a whole, beyond the layers that import-linter holds."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("runner", "renderers")


@pytest.mark.slow
def test_no_two_classes_of_the_core_share_a_name():
    files = defaultdict(list)
    for package in PACKAGES:
        for path in (ROOT / package).rglob("*.py"):
            if not path.is_relative_to(ROOT / "runner" / "topics"):
                for node in ast.walk(ast.parse(path.read_bytes())):
                    if isinstance(node, ast.ClassDef):
                        files[node.name.lstrip("_")].append(str(path.relative_to(ROOT)))
    assert "SpecError" in files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}


def test_no_modules_import_each_other_in_a_cycle():
    """Imports inside functions count, and so do those made only for type checking."""
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "runner.reading.errors" in imports["runner.reading.model"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the modules
