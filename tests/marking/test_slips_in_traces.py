"""Students who run an algorithm by hand, slip once and go on. They share no code with the topics."""

import random
from fractions import Fraction
from itertools import combinations
from math import inf, prod

import pytest

import runner
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import SPECS
from tests.marking.test_follow_through import having, schemes_of

pytestmark = pytest.mark.slow


def listed(items):
    return ", ".join(map(str, items)) or "none"


def one_slip(judge, schemes, paper, slip):
    """Gives the keys under which something follows. A blank that is not on the paper is left empty."""
    blanks = {f"a.{slot.cell.name}": slot for slot in schemes["a"].marked()}
    verdicts = judge(schemes, {name: paper.get(name[2:], "") for name in blanks})
    assert having(verdicts, "wrong") == [f"a.{slip}"], paper
    assert not [name for name in having(verdicts, "blank") if blanks[name].is_needed] + having(verdicts, "unread"), (
        paper
    )
    return {name.split(".")[1] for name in having(verdicts, "follows")}


def grown(dice, widths, leaf):
    return [grown(dice, widths[1:], leaf) for _ in range(widths[0])] if widths else leaf()


def alpha_beta(tree, layers, slip, order="left", bounds=None, chance=None):
    """`slip` is a node with "value", a branch with "cut" to get that decision wrong, or nothing."""
    paper, cuts, decided = {}, [], []
    low, high = bounds or (-inf, inf)

    def search(node, key, alpha, beta):
        if isinstance(node, int):
            return node
        turn, values, stops = layers[key.count("/")], [], False
        for i, child in list(enumerate(node, 1))[:: -1 if order == "right" else 1]:
            if values and f"{key}/{i - (1 if order == 'left' else -1)}" not in cuts and (bounds or turn != "chance"):
                decided.append(f"{key}/{i}")
                stops ^= slip == (f"{key}/{i}", "cut")
            if stops:
                cuts.append(f"{key}/{i}")
            elif turn == "chance":
                n, unseen = len(node), len(node) - len(values) - 1
                most, least = (unseen * high, unseen * low) if bounds else (0, 0)
                window = max(low, n * alpha - sum(values) - most), min(high, n * beta - sum(values) - least)
                values.append(
                    search(child, f"{key}/{i}", *(window if bounds or (chance and not unseen) else (low, high)))
                )
                most, least = Fraction(sum(values) + most, n), Fraction(sum(values) + least, n)
                stops, value = (
                    bool(bounds) and (most <= alpha or least >= beta),
                    least if most > alpha and least >= beta else most,
                )
            else:
                values.append(search(child, f"{key}/{i}", alpha, beta))
                value = max(values) if turn == "max" else min(values)
                alpha, beta = (max(alpha, value), beta) if turn == "max" else (alpha, min(beta, value))
                stops = alpha >= beta
        value = paper[f"nodes.{key or '/'}"] = value + 8 * (slip == (key, "value"))
        return value

    paper["value"] = search(tree, "", low, high)
    return paper | {"pruned": listed(cuts)}, decided


@pytest.mark.parametrize(
    ("layers", "widths", "keys"),
    [
        ("max min max", [3, 2, 2], {"order": "right"}),
        ("max min max min max", [2] * 5, {}),
        ("max chance min max", [2, 2, 2, 2], {}),
        ("max chance min", [3, 2, 3], {"chance": "narrow"}),
        ("max chance min", [3, 2, 2], {"bounds": [0, 20]}),
    ],
)
def test_alpha_beta(judge, layers, widths, keys):
    dice, layers, followed = random.Random(1), layers.split(), set()
    tree = grown(dice, widths, lambda: dice.randrange(12))
    question = {"ask": "game_tree", "algorithm": "alphabeta", "marks": {"nodes": 1, "pruned": 1, "value": 1}}
    schemes = schemes_of({"kind": "tree", "layers": layers, "tree": tree}, question | keys)
    right, decided = alpha_beta(tree, layers, None, **keys)
    slips = [(name[6:], "value") for name in right if name.startswith("nodes./") and name != "nodes./"]
    for slip in dice.sample(slips, 6) + [(key, "cut") for key in dice.sample(decided, 6)]:
        paper, _ = alpha_beta(tree, layers, slip, **keys)
        if slip[1] == "cut":  # the nodes below a wrong cut are missing
            paper = {name: value for name, value in right.items() if name.startswith("nodes.")} | paper
        followed |= one_slip(judge, schemes, paper, f"nodes.{slip[0]}" if slip[1] == "value" else "pruned")
    assert {"nodes", "pruned"} <= followed


def test_several_players(judge):
    tree = [[[[3, 1, 4], [5, 2, 2]], [[2, 6, 1], [4, 3, 5]]], [[[6, 2, 3], [1, 7, 0]], [[7, 0, 2], [2, 5, 6]]]]
    problem = {"kind": "tree", "players": ["Ann", "Bo", "Cy"], "tree": tree}
    paper = {"nodes./1/1": "3 1 4", "nodes./1/2": "4 3 5", "nodes./1": "4 3 5", "nodes./2/1": "6 2 3", "move": 2}
    paper |= {"nodes./2/2": "7 0 2", "nodes./2": "6 2 3", "nodes./": "6 2 3", "value": "6 2 3"}
    assert one_slip(judge, schemes_of(problem, {"ask": "game_tree"}), paper, "nodes./2/2") == {"nodes", "value", "move"}
    paper = {"moves.1": "4 3 5", "moves.2": "6 2 3", "best": 2, "value": "6 2 3"}
    assert one_slip(judge, schemes_of(problem, {"ask": "best_move"}), paper, "moves.2") == {"best", "value"}


def dpll(clauses, slip):
    """A literal is a signed number. At step `slip`, the student splits on the last symbol, whatever is due."""
    made = []

    def solve(left, trail):
        if not left or [] in left:
            return None if left else trail
        present = sorted({each for clause in left for each in clause}, key=lambda each: (abs(each), -each))
        forced = [each for each in present if -each not in present] + [each for each in present if [each] in left]
        symbol = abs(present[-1 if len(made) == slip else 0])
        for literal in forced[:1] if forced and len(made) != slip else [symbol, -symbol]:
            made.append(literal)
            rest = [[each for each in clause if each != -literal] for clause in left if literal not in clause]
            if model := solve(rest, [*trail, literal]):
                return model
        return None

    return made, solve(clauses, [])


def literals(numbers):
    return [f"{'not ' * (each < 0)}P{abs(each)}" for each in numbers]


@pytest.mark.parametrize("seed", range(4))
def test_dpll_after_a_wrong_split(judge, seed):
    dice = random.Random(seed)
    clauses = [[each * dice.choice([1, -1]) for each in dice.sample(range(1, 6), 2 + i % 2)] for i in range(14)]
    problem = {"kind": "logic", "knowledge": [" or ".join(literals(clause)) for clause in clauses]}
    schemes = schemes_of(problem, {"ask": "satisfy", "order": "alphabetical", "marks": {"assignments": 1}})
    right, _ = dpll(clauses, None)
    assert judge(schemes, {"a.assignments": listed(literals(right))}) == {"a.assignments": "right"}
    for slip in range(len(right)):
        made, _ = dpll(clauses, slip)
        if made[: slip + 1] != right[: slip + 1]:
            one_slip(judge, schemes, {"assignments": listed(literals(made))}, "assignments")
            later = min(len(made), len(right)) - slip - 1
            earned = mark(schemes["a"], lambda cell, made=made: listed(literals(made))).points
            assert earned == Fraction(2 * slip + later, 2 * max(len(made), len(right)))


def elimination(parents, hidden, slip):
    """The step `slip[0]` sums out the last variable, or else loses a variable of its factor."""
    scopes, hidden, paper = [{name, *above} for name, above in parents.items()], list(hidden), {}
    for step in range(1, len(hidden) + 1):
        overs = {name: set().union(*(scope for scope in scopes if name in scope)) - {name} for name in hidden}
        name = hidden[-1] if slip == (step, "eliminated") else min(hidden, key=lambda each: len(overs[each]))
        over = sorted(overs[name])[slip == (step, "over") :]
        scopes = [*(scope for scope in scopes if name not in scope), set(over)]
        hidden.remove(name)
        row = {"eliminated": name, "over": listed(over), "rows": prod(2 for _ in over)}
        paper |= {f"factors.{step}.{column}": value for column, value in row.items()}
    return paper


def test_variable_elimination(judge):
    parents = {"A": "", "B": "A", "C": "A", "D": "B", "E": "C", "F": "DE"}
    tables = [
        0.5,
        {"true": 0.2, "false": 0.7},
        {f"{x}, {y}": 0.1 for x in ("true", "false") for y in ("true", "false")},
    ]
    net = {name: {"parents": [*above], "p": tables[len(above)]} for name, above in parents.items()}
    question = {"ask": "posterior", "of": "F", "marks": {"factors": 1}}
    schemes = schemes_of({"kind": "bayes_net", "variables": net}, question)
    for slip in [(step, column) for step in (1, 2, 3) for column in ("eliminated", "over")]:
        assert one_slip(judge, schemes, elimination(parents, "ABCDE", slip), "factors.{}.{}".format(*slip))


@pytest.mark.parametrize("slip", ["1.values.A", "1.values.B", "2.values.B", "3.values.A"])
def test_rejection_sampling(judge, slip):
    numbers = [0.35, 0.12, 0.28, 0.75, 0.66, 0.18, 0.43, 0.57, 0.49, 0.21, 0.95, 0.05, 0.3]
    after = {"true": 0.7, "false": 0.2}
    net = {"A": {"p": 0.5}, "B": {"parents": ["A"], "p": after}, "C": {"parents": ["B"], "p": after}}
    question = {"ask": "sample", "method": "rejection", "of": "C", "given": {"B": "true"}, "random": numbers}
    paper, unused, kept = {}, list(numbers), []
    for sample in range(1, 9):
        row, p = {}, 0.5
        for name in "ABC":
            if unused and row.get("values.B") != "false":
                row[f"values.{name}"] = value = str((unused.pop(0) < p) ^ (slip == f"{sample}.values.{name}")).lower()
                p = after[value]
        if "values.C" in row or row.get("values.B") == "false":
            paper |= {f"samples.{sample}.{name}": value for name, value in row.items()}
            paper[f"samples.{sample}.weight"] = int("values.C" in row)
            kept += [row["values.C"]] if "values.C" in row else []
    for value in after:
        paper |= {f"totals.{value}": kept.count(value), f"estimate.{value}": Fraction(kept.count(value), len(kept))}
    one_slip(judge, schemes_of({"kind": "bayes_net", "variables": net}, question), paper, f"samples.{slip}")


@pytest.mark.parametrize(("size", "steps"), [(6, 2), (8, 1)])
def test_a_climb_with_a_wrong_first_step(judge, size, steps):
    def attacks(rows):
        return sum(abs(a - b) in (0, j - i) for (i, a), (j, b) in combinations(enumerate(rows), 2))

    start = [1] * size
    state, paper = [2, *start[1:]], {"values.1": attacks(start)}
    for row in range(2, steps + 2):
        paper |= {f"path.{row}": listed(state), f"values.{row}": attacks(state), "state": listed(state)}
        state = min(([*state[:i], to + 1, *state[i + 1 :]] for i in range(size) for to in range(size)), key=attacks)
    question = {"ask": "climb", "start": start, "rows": steps, "marks": {"path": 1, "values": 1, "state": 1}}
    assert "state" in one_slip(judge, schemes_of({"kind": "queens", "size": size}, question), paper, "path.2")


def table(key, *rows):
    columns = ("if", "then") if key == "rules" else ("if", "move", "pruned")
    return {
        f"{key}.{i}.{name}": text
        for i, row in enumerate(rows, 1)
        for name, text in zip(columns, row.split("|"), strict=False)
    }


def logic(*knowledge):
    return {"kind": "logic", "knowledge": list(knowledge)}


LEAF = {"kind": "tree", "unknown": "x", "tree": [[4, 9], ["x", 7], [6, 8]]}
ALIBIS = logic("A or B or C", "A -> B", "B -> C", "C -> A")
LINE = logic("Up(?x, ?y) and Up(?y, ?z) -> Up(?x, ?z)", *(f"Up({a}, {b})" for a, b in ("AB", "BC", "CD", "DE")))
WEATHER = [["sun", "calm", "out"], ["sun", "calm", "out"], ["fog", "calm", "home"], ["hail", "gale", "home"]]
DAYS = {"kind": "data", "target": "Go", "columns": ["Sky", "Wind", "Go"], "rows": WEATHER}
SIZES = {"kind": "data", "target": "Y", "columns": ["x", "Y"], "rows": [[1, "a"], [2, "a"], [3, "b"], [4, "b"]]}
BY_HAND = {
    # A problem, a question, the slip, and the other entries, of which the last follows
    "a value holds a wrong value": (
        logic(),
        {"ask": "unify", "terms": ["P(?x, ?y, ?z)", "P(f(?y, ?w), A, g(?x))"]},
        {"unifier.?y": "B"},
        {"unifiable": "yes", "unifier.?x": "f(B, w)", "unifier.?z": "g(f(B, w))"},
    ),
    "two variables share a wrong value": (
        logic(),
        {"ask": "unify", "terms": ["P(?x, ?x)", "P(?y, A)"]},
        {"unifier.?x": "B"},
        {"unifiable": "yes", "unifier.?y": "B"},
    ),
    "the occurs check is forgotten": (
        logic(),
        {"ask": "unify", "terms": ["P(?x, ?x)", "P(?y, f(?y))"]},
        {"unifiable": "yes"},
        {"unifier.?x": "y", "unifier.?y": "f(y)"},
    ),
    "DPLL overlooks a false clause": (
        ALIBIS,
        {
            "ask": "entails",
            "query": "A and C",
            "method": "dpll",
            "marks": {"assignments": 1, "entailed": 1, "counter_model": 1},
        },
        {"assignments": "A, B, C"},
        {"entailed": "no", "counter_model": "A, B, C"},
    ),
    "DPLL does not go back": (
        logic("A or B", "not A or C", "not A or not C", "not B or not C or A", "C or not B or not A"),
        {"ask": "satisfy", "marks": {"assignments": 1, "satisfiable": 1}},
        {"assignments": "A, not B, C"},
        {"satisfiable": "no"},
    ),
    "a misjudged leaf saves a cut": (
        {"kind": "mnk", "rows": 3, "columns": 3, "k": 3, "gravity": True},
        {"ask": "game_tree", "algorithm": "alphabeta", "depth": 2, "marks": {"nodes": 1, "pruned": 1}},
        {"nodes./c/a": 3},
        {f"nodes./{key}": 1 for key in ("", "a/a", "a/b", "c", "c/b", "c/c")}
        | {"nodes./a": 0, "nodes./a/c": 0, "nodes./b": -1, "nodes./b/a": -1, "pruned": "/b/b, /b/c"},
    ),
    "a wrong model says yes": (logic("A", "not A"), {"ask": "satisfy"}, {"model": "A"}, {"satisfiable": "yes"}),
    "a fact of a transitive rule is late": (
        LINE,
        {"ask": "chain"},
        {"rounds.1": "Up(A, C), Up(B, D)"},
        {"rounds.2": "Up(A, D), Up(B, E), Up(C, E)"},
    ),
    "two ranges meet at the wrong value": (
        LEAF,
        {"ask": "ranges"},
        {"ranges.1.if": "x < 4"},
        {"ranges.1.move": 3, "ranges.2.move": 2, "ranges.2.if": "x >= 4"},
    ),
    "a threshold has its own impurity": (
        SIZES,
        {"ask": "learn_tree", "marks": {"thresholds": 1, "remainders": 1}},
        {"thresholds.x": 1.5},
        {"remainders.x": 0.689},
    ),
    "a transition is miscounted": (
        {"kind": "episodes", "discount": 1, "episodes": [[["s", "go", to, 0] for to in "sst"]]},
        {"ask": "learn", "algorithm": "model"},
        {"transitions.s.go.s.p": "1/2"},
        {"transitions.s.go.s.reward": 0, "transitions.s.go.t.reward": 0, "transitions.s.go.t.p": "1/2"},
    ),
}


@pytest.mark.parametrize(("problem", "question", "slip", "others"), BY_HAND.values(), ids=BY_HAND)
def test_worked_by_hand(judge, problem, question, slip, others):
    schemes, last = schemes_of(problem, question), [*others][-1]
    assert last.split(".")[0] in one_slip(judge, schemes, slip | others, *slip)
    assert judge(schemes, {f"a.{last}": others[last]}) == {f"a.{last}": "wrong"}


def test_rows_after_a_missing_one(judge):
    def verdicts(problem, question, paper):
        return " ".join(
            judge(schemes_of(problem, question), {f"a.{name}": text for name, text in paper.items()}).values()
        )

    ranges = table("ranges", "x <= 6|3|L4", "x > 6|2|L6")
    assert verdicts(LEAF, {"ask": "ranges", "algorithm": "alphabeta"}, ranges).endswith("unread follows follows")
    rules = table("rules", "Sky = hail|home", "Sky = sun|out")
    assert verdicts(DAYS, {"ask": "rules"}, rules) == "wrong follows follows follows"


def test_rules_from_the_students_own_root(judge):
    paper = {f"b.{name}": text for name, text in table("rules", "Wind = calm, Sky = sun|out").items()}
    schemes = schemes_of(DAYS, {"ask": "learn_tree"}, {"ask": "rules"})
    assert judge(schemes, paper | {"a.root": "Wind"})["b.rules.1.if"] == "follows"
    assert judge(schemes, paper | {"a.root": "Sky"})["b.rules.1.if"] == "wrong"


def test_tallies_follow_from_rows_with_any_number_of_slips(judge):
    schemes = {"a": Marker(runner.load(SPECS / "monte-carlo.yaml")).schemes["a"]}
    rows = enumerate(
        zip(["B", "A, B, D", "B, E", "C", "B", "C, F"], ["MAX", "draw", "MAX", "MIN", "MAX", "MAX"], strict=True), 1
    )
    paper = {
        f"a.iterations.{n}.{key}": text for n, row in rows for key, text in zip(("path", "winner"), row, strict=True)
    }
    tallies = {"a.nodes./1.wins": 3.5, "a.nodes./1.visits": 4, "a.nodes./2.wins": 1, "a.nodes./2.visits": 2}
    verdicts = judge(schemes, paper | tallies)
    assert {verdicts[name] for name in tallies} - {"right"} == {"follows"}
