"""A problem's rules as one function, against the same rules tried one by one."""

import random

import pytest

import runner
from tests.helpers import answer, spec_text

NUMBERS = ["a + 1", "b - a", "a * 2 % 7", "min(a, b) + 1", "abs(a - 3)", "a / 2", "row[a % 2]", "6 // (a - 4)", "3"]
CHANGES = {
    "a": NUMBERS,
    "b": NUMBERS,
    "side": ["left", "right", "left if side == right else right"],
    "row": ["put(row, 0, b)", ["b", "a"], "[n + 1 for n in row]", "row[::-1]"],
}
TESTS = ["a < 5", "side == left", "a != b", "any(n > 1 for n in row)", "a % 2", "row[b] > 0"]
LOOPS = [[1, 2], [], "range(a % 3)", "row"]


def random_rules(dice, extra):
    rules = {}
    for number in range(dice.randint(1, 4)):
        rule = {"then": {name: dice.choice(CHANGES[name]) for name in dice.sample(list(CHANGES), 2)}}
        title = f"{number}0%"
        if dice.random() < 0.5:
            rule["for"] = {"i": dice.choice(LOOPS)}
            rule["then"]["b"] = "b + i"
            title += dice.choice([" {i}"] * 5 + [""])
        elif dice.random() < 0.3:
            title += " from {a}"
        if dice.random() < 0.5:
            rule["if"] = dice.choice(TESTS)
        extra(rule)
        rules[title] = rule
    return rules


def random_problem(seed):
    dice = random.Random(seed)
    keys = {"state": {"a": 1, "b": 0, "side": "left", "row": [0, 1]}, "words": ["right"]}
    if seed % 2:
        turns = [{}, {}, {"turn": "turn"}, {"turn": "MAX if a < 3 else side"}]
        moves = random_rules(dice, lambda rule: rule["then"].update(dice.choice(turns)))
        return keys | {"kind": "game", "moves": moves, "over": "false", "value": 0}
    actions = random_rules(dice, lambda rule: rule.update(dice.choice([{}, {"cost": dice.choice(NUMBERS)}])))
    return keys | {"kind": "puzzle", "actions": actions, "goal": "false"} | dice.choice([{}, {"allowed": "b != 3"}])


def children_or_error(children, state):
    try:
        return children(state)
    except runner.SpecError as error:
        return str(error)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 300, 50))
def test_the_children_and_the_errors_are_the_same(first):
    sorts = set()
    for seed in range(first, first + 50):
        problem = runner.loads(spec_text(random_problem(seed), {"ask": "count"})).problem
        states = [problem.start]
        for state in states:
            expected = children_or_error(problem.rule_by_rule, state)
            found = children_or_error(problem.options if seed % 2 else problem.successors, state)
            assert repr(found) == repr(expected), seed
            sorts.add(type(found))
            if isinstance(found, list) and len(states) < 60:
                states += [child for _, child, _ in found]
    assert sorts == {list, str}


@pytest.mark.slow
def test_thousands_of_lists_and_the_deepest_expression_are_no_trouble():
    step = {"if": "n < 3", "then": {"n": "n + 1"}}
    puzzle = {"kind": "puzzle", "state": {"n": 0, "row": [0]}, "actions": {"step": step}, "goal": "n == 3"}
    wide = puzzle | {"state": {"n": 0} | {f"row{i}": [0] for i in range(4000)}}
    assert answer(wide, "count")["states"] == 4
    step["then"]["row"] = f"[{'max(i, ' * 58}i{')' * 58} for i in row]"
    assert answer(puzzle, "count")["states"] == 4
