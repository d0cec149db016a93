"""Ten times the size."""

import random
import shutil

from benchmarks import work
from benchmarks.work import footprint
from tests.helpers import SPECS, spec_text


def measure(folder):
    def solving(problem, question):
        (folder / "spec.yaml").write_text(spec_text(problem, question))
        return "solve", folder / "spec.yaml", "--json"

    def cells(n):
        return solving({"kind": "grid", "map": work.board(side := round(n**0.5), side, 0.25)}, {"ask": "best_path"})

    def edges(n):
        dice = random.Random(1)
        links = [[i // 2, i // 2 + 1 + i % 2 * dice.randint(1, 9), dice.randint(1, 9)] for i in range(n)]
        graph = {"kind": "graph", "edges": links, "start": 0, "goal": n // 2}
        return solving(graph, {"ask": "search", "algorithm": "ucs"})

    def specs(n):
        (course := folder / f"course-{n}").mkdir()
        for i in range(n):
            shutil.copy(SPECS / "pacman.yaml", course / f"{i}.yaml")
        return "run", course, "-o", folder / "out"

    def rows(n):
        (folder / "x.csv").write_text("x,C\n" + "".join(f"{i / 7:.3f},low\n" for i in range(n)))
        tree = {"kind": "decision_tree", "target": "C", "tree": {"if": "x < 99", "then": "low", "else": "high"}}
        return solving(tree, {"ask": "classify", "csv": "x.csv"})

    def outcomes(n):
        code = {"kind": "code", "colors": list("abcdefghij"), "pegs": len(str(n)) - 1, "repeats": True}
        return solving(code | {"events": {"A": "in_a_row(a, b)"}}, {"ask": "probability", "of": "A"})

    print("\n| Whole process | Usual | Ten times as many | Time | Memory |\n| --- | --- | --- | --- | --- |")
    for make, n in ((cells, 40_000), (edges, 10_000), (specs, 20), (rows, 50_000), (outcomes, 100_000)):
        (a, small), (b, large) = footprint(*make(n)), footprint(*make(10 * n))
        sizes = f"{a:.2f} s, {small:.0f} MB | {b:.2f} s, {large:.0f} MB"
        print(f"| {n:,} {make.__name__} | {sizes} | {b / a:.1f}× | {large / small:.1f}× |", flush=True)
