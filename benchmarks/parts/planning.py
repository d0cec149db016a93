"""Shortest plans, against pyperplan's breadth-first search. Both read the same PDDL, each in a process of its own."""

import json
import random
import subprocess
import sys
from functools import partial

from benchmarks.work import children_cpu, compared, in_turns


def action(name, parameters, needs, adds, deletes):
    def listed(atoms, template="({})"):
        return " ".join(template.format(atom) for atom in atoms.split(", "))

    effects = f"{listed(adds)} {listed(deletes, '(not ({}))')}"
    return f"(:action {name} :parameters ({parameters}) :precondition (and {listed(needs)}) :effect (and {effects}))"


def blocks(count, dice):
    """From one tower to another."""
    actions = [
        action("lift", "?x", "table ?x, clear ?x, free", "held ?x", "table ?x, clear ?x, free"),
        action("drop", "?x", "held ?x", "table ?x, clear ?x, free", "held ?x"),
        action("put", "?x ?y", "held ?x, clear ?y", "on ?x ?y, clear ?x, free", "held ?x, clear ?y"),
        action("take", "?x ?y", "on ?x ?y, clear ?x, free", "held ?x, clear ?y", "on ?x ?y, clear ?x, free"),
    ]
    first, last = (dice.sample([f"b{i}" for i in range(count)], count) for _ in range(2))
    start, goal = ([f"on {tower[i]} {tower[i + 1]}" for i in range(count - 1)] for tower in (first, last))
    start += ["free", f"clear {first[0]}", f"table {first[-1]}"]
    return "(on ?x ?y) (table ?x) (clear ?x) (held ?x) (free)", actions, first, start, goal


def parcels(count, dice):
    """A van on a ring road of six towns."""
    actions = [
        action("drive", "?x ?y", "van ?x, road ?x ?y", "van ?y", "van ?x"),
        action("load", "?p ?x", "van ?x, at ?p ?x", "aboard ?p", "at ?p ?x"),
        action("unload", "?p ?x", "van ?x, aboard ?p", "at ?p ?x", "aboard ?p"),
    ]
    towns = [f"t{i}" for i in range(6)]
    trips = {f"p{i}": dice.sample(towns, 2) for i in range(count)}
    start = ["van t0", *(f"road t{i} t{(i + turn) % 6}" for i in range(6) for turn in (1, -1))]
    start += [f"at {parcel} {trip[0]}" for parcel, trip in trips.items()]
    goal = [f"at {parcel} {trip[1]}" for parcel, trip in trips.items()]
    return "(van ?x) (road ?x ?y) (at ?p ?x) (aboard ?p)", actions, [*towns, *trips], start, goal


def tiles(side, dice):
    """A sliding puzzle, shuffled by random moves."""
    actions = [action("slide", "?t ?x ?y", "at ?t ?x, gap ?y, next ?x ?y", "at ?t ?y, gap ?x", "at ?t ?x, gap ?y")]
    cells = range(side * side)
    beside = {i: [j for j in cells if abs(i // side - j // side) + abs(i % side - j % side) == 1] for i in cells}
    board, gap = list(cells), 0
    for _ in range(1000):
        other = dice.choice(beside[gap])
        board[gap], board[other], gap = board[other], 0, other
    start = [f"at t{tile} c{i}" if tile else f"gap c{i}" for i, tile in enumerate(board)]
    start += [f"next c{i} c{j}" for i in cells for j in beside[i]]
    objects = [*(f"c{i}" for i in cells), *(f"t{i}" for i in cells[1:])]
    return "(at ?t ?x) (gap ?x) (next ?x ?y)", actions, objects, start, [f"at t{i} c{i}" for i in cells[1:]]


def write(folder, predicates, actions, objects, start, goal):
    start, goal = (" ".join(f"({atom})" for atom in atoms) for atoms in (start, goal))
    (folder / "domain.pddl").write_text(f"(define (domain d) (:predicates {predicates}) {' '.join(actions)})")
    (folder / "task.pddl").write_text(
        f"(define (problem t) (:domain d) (:objects {' '.join(objects)}) (:init {start}) (:goal (and {goal})))"
    )
    (folder / "task.yaml").write_text(
        "title: T\nproblem: {kind: planning, domain: domain.pddl, file: task.pddl}\nquestions: {a: {ask: plan}}\n"
    )


def ours(folder):
    printed = subprocess.check_output([sys.executable, "-m", "runner", "solve", folder / "task.yaml", "--json"])
    return json.loads(printed)["answers"]["a"]["length"]


def theirs(folder):
    files = folder / "domain.pddl", folder / "task.pddl"
    subprocess.run([sys.executable, "-m", "pyperplan", "-s", "bfs", *files], capture_output=True, check=True)
    return len((folder / "task.pddl.soln").read_text().splitlines())


def measure(folder):
    for name, task, size in (("8 blocks", blocks, 8), ("6 parcels", parcels, 6), ("the 8-puzzle", tiles, 3)):
        write(folder, *task(size, random.Random(1)))
        times = in_turns(partial(ours, folder), partial(theirs, folder), 2, children_cpu)
        compared(f"A shortest plan for {name}, against pyperplan's breadth-first search", *times)
