"""PDFs: a paper of six problems, its variants for a class, and a long paper."""

import json
import os

import yaml

from benchmarks.parts.exams import PAPER, peak, workings
from benchmarks.work import children_cpu, compared, in_turns, timed
from tests.helpers import SPECS

CLASS = int(os.environ.get("STUDENTS", "300"))


def sheet_and_key(spec, folder, *flags):
    workings("run", spec, "-f", "pdf", "-o", folder, "--questions-only", *flags)
    workings("run", spec, "-f", "pdf", "-o", folder, "--detail", "brief", *flags)


def problems_alone(folder):
    paper = yaml.load(PAPER.read_bytes(), yaml.BaseLoader)
    paths = [folder / f"problem-{number}.yaml" for number in range(len(paper["problems"]))]
    for path, problem in zip(paths, paper["problems"], strict=True):
        path.write_text(json.dumps(problem | {"maths": True}))
    return paths


def paper_of(specs, folder):
    path = folder / f"paper-{len(specs)}.yaml"
    path.write_text(json.dumps({"title": "A paper", "problems": [*map(str, specs)]}))
    return path


def compared_memory(what, ours, theirs):
    print(f"| {what} | {ours:.0f} MB | {theirs:.0f} MB | {ours / theirs:.1f}× |", flush=True)


def measure(folder):
    alone = problems_alone(folder)
    whole, parts = in_turns(
        lambda: sheet_and_key(PAPER, folder), lambda: [*map(sheet_and_key, alone, [folder] * 6)] and None, 3
    )
    compared("The midterm's sheet and brief key as PDF, against its problems one by one", whole, parts)
    whole_cpu, _ = timed(lambda: sheet_and_key(PAPER, folder), 3, children_cpu)
    many, (many_cpu, _) = timed(
        lambda: timed(lambda: sheet_and_key(PAPER, folder, "--variants", CLASS), 1, children_cpu)
    )
    compared(f"{CLASS} variants of those, against {CLASS} single builds", many, CLASS * whole)
    compared("The same in CPU time, of all processes together", many_cpu, CLASS * whole_cpu)

    sheets = ("run", PAPER, "-f", "pdf", "-o", folder, "--questions-only", "--variants")
    what = f"The largest process for {CLASS} sheets, against {CLASS // 10}"
    compared_memory(what, peak(*sheets, CLASS), peak(*sheets, CLASS // 10))

    examples = [path for path in sorted(SPECS.glob("*.yaml")) if "\nproblems:" not in path.read_text("utf-8")][:40]
    long, short = (
        peak("run", paper_of(specs, folder), "-f", "pdf", "-o", folder) for specs in (examples, examples[::5])
    )
    compared_memory("The full key of a paper of 40 problems as PDF, against one of 8", long, short)
