"""Every ask against pyperplan, or against the definitions worked out plainly."""

import random
from itertools import combinations, product
from math import inf
from pathlib import Path

import pytest
from pyperplan import grounding, planner
from pyperplan.heuristics.relaxation import hAddHeuristic, hMaxHeuristic
from pyperplan.search import breadth_first_search, searchspace

import runner
from tests.helpers import answer, answers, spec_text
from tests.topics.planning.tasks import RandomTask, opposite

pytestmark = pytest.mark.slow


def from_pddl(task, *questions):
    for name, text in zip(["d.pddl", "p.pddl"], task.pddl(), strict=True):
        Path(name).write_text(text)
    problem = {"kind": "planning", "domain": "d.pddl", "file": "p.pddl"}
    return list(runner.solve(runner.loads(spec_text(problem, *questions))).answers.values())


def test_plans_and_heuristics_agree_with_pyperplan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lengths = set()
    for seed in range(120):
        task = RandomTask(seed, negative=False)
        found, relaxed = from_pddl(task, {"ask": "plan"}, {"ask": "relaxed"})
        theirs = grounding.ground(planner._parse("d.pddl", "p.pddl"))
        plan = breadth_first_search(theirs)
        assert found["length"] == (None if plan is None else len(plan)), seed
        assert plan is None or task.meets(task.replayed(found["plan"]), task.goal), seed
        root = searchspace.make_root_node(theirs.initial_state)
        for key, heuristic in (("h_max", hMaxHeuristic), ("h_add", hAddHeuristic)):
            assert (inf if relaxed[key] is None else relaxed[key]) == heuristic(theirs)(root), (seed, key)
        lengths.add(found["length"])
    assert lengths >= {None, 1, 2, 3, 4}


def test_with_negations_the_plan_is_the_first_of_the_shortest_in_yaml_and_in_pddl(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed in range(100):
        task = RandomTask(seed)
        found = answer(task.keys(), "plan")
        assert [found] == from_pddl(task, {"ask": "plan"}) and found["length"] == task.shortest_length(), seed
        if found["plan"]:
            walks = [([], task.start)]
            for _ in found["plan"]:
                firsts = {}
                for names, state in walks:
                    for name, child in task.moves(state).items():
                        firsts.setdefault(child, [*names, name])
                walks = [(names, state) for state, names in firsts.items()]
            assert found["plan"] == next(names for names, state in walks if task.meets(state, task.goal)), seed


def test_progress_and_regress_agree_with_replaying():
    outcomes = set()
    for seed in range(100):
        task, dice = RandomTask(seed), random.Random(seed)
        names = []
        for _ in range(3):
            options = task.moves(state) if (state := task.replayed(names)) is not None else {}
            names.append(dice.choice(sorted(options if options and dice.random() < 0.9 else task.actions)))
        forward, back = answers(
            task.keys(), {"ask": "progress", "actions": names}, {"ask": "regress", "actions": names[::-1]}
        )
        state = task.replayed(names)
        assert forward["state"] == (None if state is None else sorted(state)), seed
        assert forward["applicable"] == (None if state is None else sorted(task.moves(state))), seed
        assert forward["fails"] == next((n for n in (1, 2, 3) if task.replayed(names[:n]) is None), None), seed
        atoms = sorted({x.removeprefix("not ") for name in names for x in (*task.actions[name].needs, *task.goal)})
        for truths in product([False, True], repeat=len(atoms)):
            task.start = frozenset(atom for atom, truth in zip(atoms, truths, strict=True) if truth)
            works = (end := task.replayed(names)) is not None and task.meets(end, task.goal)
            assert works == (back["goal"] is not None and task.meets(task.start, back["goal"])), seed
            outcomes.add((works, back["goal"] is None, state is None))
    assert len(outcomes) == 6


def plain_costs(task, combine):
    literals = {each for action in task.actions.values() for each in action.needs | action.effects} | set(task.goal)
    costs = {each: 0 if task.meets(task.start, [each]) else inf for each in literals}
    for _ in literals:
        for action in task.actions.values():
            for effect in action.effects:
                costs[effect] = min(costs[effect], 1 + combine([0, *(costs[need] for need in action.needs)]))
    return costs


@pytest.mark.parametrize(("supporters", "combine"), [("h_add", sum), ("h_max", max)])
def test_the_relaxed_plan_is_the_one_that_the_sheet_describes(supporters, combine):
    for seed in range(80):
        task = RandomTask(seed)
        found = answer(task.keys(), "relaxed", supporters=supporters)
        costs = plain_costs(task, combine)
        if (value := combine(costs[each] for each in task.goal)) == inf:
            assert found[supporters] is found["h_ff"] is found["plan"] is None
            continue
        plan, wanted = set(), list(task.goal)
        for literal in (each for each in wanted if costs[each]):
            ways = {name: action for name, action in task.actions.items() if literal in action.effects}
            best = min(ways, key=lambda name: combine([0, *(costs[need] for need in ways[name].needs)]))
            plan.add(best)
            wanted += ways[best].needs
        assert (found[supporters], sorted(found["plan"]), found["h_ff"]) == (value, sorted(plan), len(plan)), seed
        held = {each for each in costs if not costs[each]}
        for name in found["plan"]:
            assert task.actions[name].needs <= held
            held |= task.actions[name].effects


def plain_level(task, literals, mutexes):
    """The next level, by the definitions in the textbooks."""
    actions = {
        name: (action.needs, action.effects)
        for name, action in task.actions.items()
        if action.needs <= literals and not any(two in mutexes for two in combinations(sorted(action.needs), 2))
    } | {f"keep {each}": ({each}, {each}) for each in literals}
    opposed = {}
    for one, other in combinations(sorted(actions), 2):
        (needs, effects), (its_needs, its_effects) = actions[one], actions[other]
        if any(opposite(each) in its_effects for each in effects):
            opposed[one, other] = "inconsistent effects"
        elif set(map(opposite, effects)) & its_needs or set(map(opposite, its_effects)) & needs:
            opposed[one, other] = "interference"
        elif any(tuple(sorted(two)) in mutexes for two in product(needs, its_needs)):
            opposed[one, other] = "competing needs"
    after = {each for _, effects in actions.values() for each in effects}
    makers = {each: [name for name in actions if each in actions[name][1]] for each in after}
    exclusive = {
        (one, other): "negation" if one == opposite(other) else "inconsistent support"
        for one, other in combinations(sorted(after), 2)
        if all(tuple(sorted(two)) in opposed for two in product(makers[one], makers[other]))
    }
    return set(actions), opposed, after, exclusive


def test_the_planning_graph_follows_the_definitions():
    reasons = set()
    for seed in range(60):
        task = RandomTask(seed)
        found, lean, one = answers(
            task.keys(), *({"ask": "planning_graph"} | keys for keys in ({}, {"negations": "needed"}, {"levels": 1}))
        )
        literals, mutexes = set(found["levels"][0]["literals"]), {}
        assert task.start <= literals and task.meets(task.start, literals)
        atoms = {
            each.removeprefix("not ") for action in task.actions.values() for each in action.needs | action.effects
        }
        every = (
            task.start
            | {
                opposite(atom) for atom in atoms | {x.removeprefix("not ") for x in task.goal} if atom not in task.start
            },
            {},
        )
        holding = []
        for number in range(9):
            if set(task.goal) <= every[0] and not any(two in every[1] for two in combinations(sorted(task.goal), 2)):
                holding.append(number)
                break
            every = plain_level(task, *every)[2:]
        assert found["level"] == lean["level"] == one["level"] == min(holding, default=None), seed
        assert len(one["levels"]) == 2
        for level in found["levels"][1:]:
            actions, opposed, literals, mutexes = plain_level(task, literals, mutexes)
            assert (set(level["actions"]), set(level["literals"])) == (actions, literals), seed
            for key, pairs in (("action_mutexes", opposed), ("literal_mutexes", mutexes)):
                assert {tuple(each["pair"]): each["reason"] for each in level[key]} == pairs, seed
                reasons |= set(pairs.values())
    assert len(reasons) == 5
