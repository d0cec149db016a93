"""Students who work as the textbook says, in floats, and know nothing of a form's rules. Both markers judge them."""

import random
from fractions import Fraction
from itertools import product
from math import dist, exp, log, sqrt

import pytest

import runner
from runner.exercise import follow_through
from runner.exercise.answer import Answer
from runner.exercise.form import Cell, CellType, Form
from runner.marking.marker import Marker
from runner.marking.scheme import Scheme
from runner.marking.verdicts import mark
from runner.reading.errors import SpecError
from tests.helpers import spec_text


def schemes_of(problem, *questions, **keys):
    return Marker(runner.loads(spec_text(problem, *questions, **keys))).schemes


def having(verdicts, verdict):
    return [name for name, each in verdicts.items() if each == verdict]


class Paper(dict):
    """A student's entries. Each is rounded as it is written, and is carried on so."""

    def __init__(self, slip=None):
        self.slip = slip

    def write(self, name, value):
        self[name] = float(f"{value * 0.7 if name == self.slip else value:.3g}")
        return self[name]


def one_number(key, **keys):
    return schemes_of(
        {"kind": "tree", "tree": [str(key), -(10**6)]}, {"ask": "game_tree", "marks": {"value": 1}} | keys
    )


@pytest.mark.parametrize(
    ("key", "keys", "right", "wrong"),
    [
        ("1/3", {}, "0.333 0.331 0.336 0.3349 33.5%", "0.33 0.337 0.3 331/1000"),
        ("-0.5265", {}, "-0.53 -0.522", "-0.52 -0.532 0.5265"),
        ("0.375", {}, "0.375", "0.376 0.3751 0.38"),
        ("5478", {}, "5478 5480", "5477 5500"),
        ("1/3", {"tolerance": 0}, "0.333 0.3333", "0.334 0.3334"),
        ("1/3", {"tolerance": "5%"}, "0.32 0.349", "0.35 0.3"),
    ],
)
def test_the_tolerance(judge, key, keys, right, wrong):
    schemes = one_number(key, **keys)
    for verdict, texts in (("right", right), ("wrong", wrong)):
        for text in texts.split():
            assert judge(schemes, {"a.value": text}) == {"a.value": verdict}, text


@pytest.mark.parametrize("tolerance", [1, -0.1, "30%", "%", "much"])
def test_a_tolerance_that_is_no_small_share_is_refused(tolerance):
    with pytest.raises(SpecError):
        one_number(1, tolerance=tolerance)


@pytest.mark.slow
@pytest.mark.parametrize("carried", [3, 4, 15])
def test_rounding_that_exp_log_and_sqrt_magnify(judge, carried):
    x, y, z = map(follow_through.entry, "xyz")
    rules = {"y": follow_through.exp(x * 9), "z": follow_through.log(y) - 12, "w": follow_through.sqrt(abs(z)) / x}
    (part,) = runner.loads("title: T\nquestions: {a: {ask: choice, prompt: P, correct: true}}").parts
    cells = [Cell((name,), CellType.NUMBER, name, rule=rules.get(name)) for name in "xyzw"]
    vars(part)["form"] = Form(cells, dict.fromkeys("xyzw", 1))

    def worked(first):
        def kept(value):
            return float(f"{value:.{carried}g}")

        second = exp(9 * kept(first))
        third = log(kept(second)) - 12
        return {"a.x": first, "a.y": second, "a.z": third, "a.w": sqrt(abs(kept(third))) / kept(first)}

    for start in (Fraction(top, 701) for top in range(940, 1000, 7)):
        data = {"x": start}
        for name, rule in rules.items():
            data[name] = follow_through.apply(rule, lambda path, data=data: data[path[0]])
        schemes = {"a": Scheme(part, Answer(data, list))}
        assert set(judge(schemes, worked(float(start))).values()) == {"right"}
        assert [*judge(schemes, worked(1.62)).values()] == ["wrong", "follows", "follows", "follows"]
        assert judge(schemes, worked(float(start)) | {"a.y": 1.2 * float(data["y"])})["a.y"] == "wrong"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_filtering_then_smoothing(judge, seed):
    chance = random.Random(seed)
    stay, shows = ({state: chance.randrange(15, 90) / 100 for state in "uv"} for _ in range(2))
    move = {a: {b: stay[a] if a == b else round(1 - stay[a], 2) for b in "uv"} for a in "uv"}
    emit = {state: {"x": shows[state], "y": round(1 - shows[state], 2)} for state in "uv"}
    seen = chance.choices("xy", k=4)
    model = {"kind": "hmm", "initial": {"u": 0.5, "v": 0.5}, "transition": move, "emission": emit, "observations": seen}
    schemes = schemes_of(model, {"ask": "filter"}, {"ask": "smooth"})

    def student(slip):
        paper = Paper(slip)

        def row(name, values, whole=1):
            return {state: paper.write(f"{name}.{state}", value / whole) for state, value in values.items()}

        beliefs = [{"u": 0.5, "v": 0.5}]
        for t, sign in enumerate(seen, 1):
            ahead = row(f"a.predicted.{t}", {b: sum(beliefs[-1][a] * move[a][b] for a in "uv") for b in "uv"})
            weights = {state: ahead[state] * emit[state][sign] for state in "uv"}
            beliefs.append(row(f"a.beliefs.{t}", weights, sum(weights.values())))
            row(f"b.filtered.{t}", beliefs[-1])
        back = {"u": 1, "v": 1}
        for t in (4, 3, 2, 1):
            if t < 4:
                back = {a: sum(move[a][b] * emit[b][seen[t]] * back[b] for b in "uv") for a in "uv"}
                back = row(f"b.backward.{t}", back)
            weights = {state: beliefs[t][state] * back[state] for state in "uv"}
            row(f"b.beliefs.{t}", weights, sum(weights.values()))
        return judge(schemes, paper)

    assert set(student(None).values()) == {"right"}
    for slip in ("a.predicted.1.u", "a.beliefs.2.v", "b.backward.3.u"):
        verdicts = student(slip)
        assert having(verdicts, "wrong") == [slip] and any(name[0] == "b" for name in having(verdicts, "follows"))


@pytest.mark.parametrize("slip", [None, "a.rounds.1.high", "a.rounds.2.low"])
def test_value_iteration_that_goes_on_in_the_next_question(judge, slip):
    states = {
        "low": {"wait": [["low", 0.65, 1.3], ["high", 0.35, -2]], "push": [["high", 0.85, -1.7], ["low", 0.15, 0]]},
        "high": {"wait": [["high", 0.55, 3.1], ["low", 0.45, 2]]},
    }
    first = {"ask": "value_iteration", "iterations": 2}
    then = {"ask": "value_iteration", "iterations": 3, "marks": {"values": 1}}
    paper = Paper(slip)
    values = dict.fromkeys(states, 0)
    for name in ("a.rounds.1", "a.rounds.2", "b.values"):
        best = {
            state: max(sum(p * (pay + 0.93 * values[to]) for to, p, pay in each) for each in actions.values())
            for state, actions in states.items()
        }
        values = {state: paper.write(f"{name}.{state}", value) for state, value in best.items()}
    verdicts = judge(schemes_of({"kind": "mdp", "discount": 0.93, "states": states}, first, then), paper)
    assert having(verdicts, "wrong") == [slip] * bool(slip)
    assert verdicts["b.values.high"] == ("follows" if slip else "right")


NET = {
    "kind": "bayes_net",
    "variables": {"F": {"p": 0.07}, "S": {"parents": ["F"], "p": {"true": 0.83, "false": 0.11}}},
}
BOTH = 0.07 * 0.83


@pytest.mark.parametrize(
    ("first", "slip", "then", "carried"),
    [
        ("S", 0.2, "F | S", BOTH / 0.2),
        ("S = false", 0.8, "F | S", BOTH / 0.2),
        ("S", 0.2, "not S", 0.8),
        ("S, F", 0.05, "F | S", 0.05 / 0.1604),
        ("S, F", 0.05, "S", 0.05 + 0.93 * 0.11),
        ("S | F", 0.5, "F | S", 0.5 * 0.07 / 0.1604),
        ("S", 0.2, "F or S", 0.07 + 0.2 - BOTH),
        ("F | S", 0.5, "F and S", 0.5 * 0.1604),
    ],
)
def test_a_probability_is_carried_forward_and_never_back(judge, first, slip, then, carried):
    one, other = ({"ask": "probability", "of": text} for text in (first, then))
    entries = {f"a.p.{first}": slip, f"b.p.{then}": carried}
    assert [*judge(schemes_of(NET, one, other), entries).values()] == ["wrong", "follows"]
    assert [*judge(schemes_of(NET, one, other), entries | {f"b.p.{then}": carried * 0.9}).values()] == ["wrong"] * 2
    assert judge(schemes_of(NET, other, one), {f"b.p.{first}": slip, f"a.p.{then}": carried})[f"a.p.{then}"] == "wrong"
    changed = other | {"with": {"variables": NET["variables"] | {"X": {"p": 0.5}}}}
    assert [*judge(schemes_of(NET, one, changed), entries).values()] == ["wrong"] * 2


def test_a_probability_is_carried_into_a_posterior_and_on_into_a_decision(judge):
    payoffs = {"go, true": -9, "go, false": 4, "stay, true": 0, "stay, false": 0}
    choice = {
        "decision": {"name": "Do", "values": ["go", "stay"]},
        "utility": {"parents": ["Do", "F"], "values": payoffs},
    }
    questions = [
        {"ask": "probability", "of": "S"},
        {"ask": "posterior", "of": "F", "given": {"S": "true"}, "marks": {"distribution": 1}},
        {"ask": "decide", "given": {"S": "true"}, "marks": {"utilities": 1, "best": 1}},
    ]
    paper = Paper()
    paper["a.p.S"] = 0.2
    fire, none = paper.write("b.distribution.true", BOTH / 0.2), paper.write("b.distribution.false", 0.1023 / 0.2)
    paper.write("c.utilities.go", 4 * none - 9 * fire)
    assert [*judge(schemes_of(NET | choice, *questions), paper).values()] == ["wrong", "follows", "follows", "follows"]


POINTS = [(0, 0), (1, 3), (4, 1), (5, 5), (2, 2), (7, 3)]
LABELS = ["red", "blue", "red", "blue", "red", "blue"]
ROWS = [[*point, label] for point, label in zip(POINTS, LABELS, strict=True)]
TABLE = {"kind": "data", "target": "Label", "columns": ["x", "y", "Label"], "rows": ROWS}


@pytest.mark.parametrize("room", [1, 6])
@pytest.mark.parametrize("slip", range(6))
def test_k_means_with_one_row_misplaced(judge, slip, room):
    paper = Paper()
    centres, before = [(0, 0), (6, 4)], None
    for i in range(1, 7):
        nearest = [min((0, 1), key=lambda c, point=point: dist(point, centres[c])) for point in POINTS]
        nearest[slip] ^= i == 1
        paper |= {f"a.iterations.{i}.nearest.{row}": c + 1 for row, c in enumerate(nearest, 1)}
        clusters = [[row for row in range(6) if nearest[row] == c] for c in (0, 1)]
        for c, rows in enumerate(clusters):
            means = [sum(POINTS[row][axis] for row in rows) / len(rows) for axis in (0, 1)]
            centres[c] = [paper.write(f"a.iterations.{i}.centres.{c + 1}.{n}", x) for n, x in enumerate(means, 1)]
            paper |= {f"a.centres.{c + 1}.{n}": x for n, x in enumerate(means, 1)}
            paper[f"a.clusters.{c + 1}"] = ", ".join(str(row + 1) for row in rows)
        if nearest == before:
            break
        before = nearest
    written = {name: x for name, x in paper.items() if "iterations" not in name or int(name.split(".")[2]) <= room}
    verdicts = judge(schemes_of(TABLE, {"ask": "k_means", "centres": [[0, 0], [6, 4]], "rows": room}), written)
    assert having(verdicts, "wrong") == [f"a.iterations.1.nearest.{slip + 1}"]


LINE = {"kind": "data", "columns": ["x"], "rows": [[0], [2], [3], [7], [12]]}


@pytest.mark.parametrize(
    ("nearest", "centres", "end", "verdict"),
    [
        (["11122", "11122"], [(5 / 3, 9.5), (5 / 3, 8.5)], (8.5, "4 5"), "follows"),
        (["11112"], [(3, 12)], (12, "5"), "follows"),
        (["11112"], [(3, 12)], (11, "5"), "wrong"),
        (["11122"], [(5 / 3, 19)], (19, "4 5"), "follows"),
        (["11122"], [(5 / 3, 13)], (12, "5"), "follows"),
    ],
)
def test_where_k_means_ends_after_a_slip(judge, nearest, centres, end, verdict):
    """When no row moves, when the table is full, or further on."""
    question = {"ask": "k_means", "centres": [[2], [9]], "rows": 2 * len(nearest) - 1}
    paper = {f"a.iterations.{i}.nearest.{n}": c for i, row in enumerate(nearest, 1) for n, c in enumerate(row, 1)}
    paper |= {f"a.iterations.{i}.centres.{n}.1": x for i, row in enumerate(centres, 1) for n, x in enumerate(row, 1)}
    found = judge(schemes_of(LINE, question), paper | {"a.centres.2.1": end[0], "a.clusters.2": end[1]})
    assert found["a.centres.2.1"] == verdict
    assert found["a.clusters.2"] in ("right", "follows")


@pytest.mark.parametrize(("room", "passes"), [(2, 100), (3, 100), (4, 2), (12, 100)])
@pytest.mark.parametrize("slip", [-9, 7])
def test_a_perceptron_that_goes_on_past_the_table(judge, room, passes, slip):
    rows = [[2, 1, 1], [-1, 1, -1], [1, 3, 1]]
    paper, weights, step = {}, [0, 0, 0], 0
    for made in range(1, passes + 1):
        is_clean = True
        for x, y, label in rows:
            step += 1
            activation = weights[0] + weights[1] * x + weights[2] * y
            if activation * label <= 0:
                weights, is_clean = [w + label * f for w, f in zip(weights, (1, x, y), strict=True)], False
            weights[2] += slip * (step == 2)
            if step <= room:
                paper[f"a.steps.{step}.activation"] = activation
                paper |= {f"a.steps.{step}.weights.{i}": w for i, w in enumerate(weights, 1)}
        paper |= {f"a.weights.{i}": w for i, w in enumerate(weights, 1)} | {"a.converged": is_clean, "a.passes": made}
        if is_clean:
            break
    marks = dict.fromkeys(["steps", "weights", "converged", "passes"], 1)
    question = {"ask": "perceptron", "positive": 1, "rows": room, "passes": passes, "marks": marks}
    schemes = schemes_of(TABLE | {"rows": rows}, question)
    assert having(judge(schemes, paper), "wrong") == ["a.steps.2.weights.3"]
    assert judge(schemes, paper | {"a.weights.2": 99})["a.weights.2"] == "wrong"


def test_neighbours_follow_from_distances(judge):
    distances = {row: dist(point, (1, 2)) for row, point in enumerate(POINTS, 1)} | {4: 0.5}
    paper = {f"a.distances.{row}": each for row, each in distances.items()} | {
        "a.neighbours": "4, 2, 5",
        "a.class": "blue",
    }
    verdicts = judge(schemes_of(TABLE, {"ask": "nearest", "values": {"x": 1, "y": 2}, "k": 3}), paper)
    assert having(verdicts, "wrong") == ["a.distances.4"] and having(verdicts, "follows") == ["a.neighbours", "a.class"]


def test_a_path_follows_from_scores(judge):
    move = {"u": {"u": 0.8, "v": 0.2}, "v": {"u": 0.2, "v": 0.8}}
    emit = {"u": {"x": 0.6, "y": 0.4}, "v": {"x": 0.4, "y": 0.6}}
    model = {"kind": "hmm", "initial": {"u": 0.5, "v": 0.5}, "transition": move, "emission": emit}
    schemes = schemes_of(model | {"observations": ["x", "x"]}, {"ask": "viterbi"})
    paper = {"a.scores.1.u": 0.03, "a.scores.1.v": 0.2, "a.scores.2.u": 0.024, "a.scores.2.v": 0.064}
    assert [*judge(schemes, paper | {"a.path": "v v"}).values()] == ["wrong", "right", "follows", "right", "follows"]
    assert judge(schemes, paper | {"a.path": "u v"})["a.path"] == "wrong"


def test_a_case_is_classified_by_the_tree_that_grows_from_the_students_root(judge):
    rows = [["sun", "calm", "out"], ["sun", "calm", "out"], ["fog", "calm", "home"], ["fog", "gale", "home"]]
    table = {"kind": "data", "target": "Go", "columns": ["Sky", "Wind", "Go"], "rows": rows}
    schemes = schemes_of(table, {"ask": "learn_tree"}, {"ask": "classify", "values": {"Sky": "sun", "Wind": "gale"}})
    paper = {"a.root": "Wind", "a.leaves": 3, "b.class": "home"}
    assert [*judge(schemes, paper).values()] == ["wrong", "follows", "follows"]
    assert [*judge(schemes, paper | {"a.root": "Sky"}).values()] == ["right", "wrong", "wrong"]


@pytest.mark.slow
@pytest.mark.parametrize("question", [{"ask": "best_policy"}, {"ask": "value_iteration", "iterations": 8}])
def test_with_discount_1_just_the_policies_that_end_are_wholly_right(judge, question):
    schemes = schemes_of({"kind": "gridworld", "map": ". +1\nS .", "discount": 1}, question | {"marks": {"policy": 1}})
    steps = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
    cells = [(1, 1), (2, 1), (2, 2)]

    def ends(policy, at):
        for _ in cells:
            to = tuple(map(sum, zip(at, steps[policy[at]], strict=True)))
            if to == (1, 2):
                return True
            at = to if to in cells else at
        return False

    for moves in product(steps, repeat=3):
        policy = dict(zip(cells, moves, strict=True))
        verdicts = judge(schemes, {f"a.policy.({row},{column})": move for (row, column), move in policy.items()})
        assert (set(verdicts.values()) == {"right"}) == all(ends(policy, at) for at in cells), policy
    assert judge(schemes, {"a.policy.(1,1)": "N, E, S, W"}) == {"a.policy.(1,1)": "right"}


@pytest.mark.parametrize("ask", ["filter", "stationary"])
def test_a_probability_that_is_what_a_wrong_one_leaves(judge, ask):
    move = {"u": {"u": 0.8, "v": 0.2}, "v": {"u": 0.3, "v": 0.7}}
    emit = {"u": {"x": 0.6, "y": 0.4}, "v": {"x": 0.1, "y": 0.9}}
    model = {"kind": "hmm", "initial": {"u": 0.5, "v": 0.5}, "transition": move, "emission": emit}
    schemes = schemes_of(model | {"observations": ["x"]}, {"ask": ask})
    row = "a.beliefs.1" if ask == "filter" else "a.distribution"
    assert [*judge(schemes, {f"{row}.u": 0.75, f"{row}.v": 0.25}).values()] == ["wrong", "follows"]
    assert [*judge(schemes, {f"{row}.u": 0.75, f"{row}.v": 0.3}).values()] == ["wrong", "wrong"]


def test_a_true_cost_is_carried_into_the_range_of_h(judge):
    edges = [["S", "A", 1], ["A", "G", 9], ["A", "B", 2], ["B", "G", 3]]
    graph = {"kind": "graph", "edges": edges, "start": "S", "goal": "G", "heuristic": {"S": 2, "A": 2, "B": 1}}
    questions = {"ask": "heuristic_check"}, {"ask": "heuristic_range", "state": "A"}, {"ask": "best_path"}
    paper = {"a.states.A.true_cost": 9, "a.states.S.true_cost": 10, "b.admissible.2": 9, "c.cost": 10}
    assert [*judge(schemes_of(graph, *questions), paper).values()] == ["wrong", *["follows"] * 3]


@pytest.mark.parametrize(
    ("rounds", "entailed", "expected"),
    [
        (["B", "D"], "no", "wrong follows follows"),  # C is never seen
        (["B", "C, D", "E", "F"], "yes", "wrong follows follows follows right"),  # C is seen late
        (["B, C, E", "D", "F"], "yes", "wrong follows right right"),
        (["B", "F"], "yes", "wrong wrong right"),
        (["none", "none"], "no", "wrong wrong wrong"),
    ],
)
def test_forward_chaining(judge, rounds, entailed, expected):
    sentences = ["A", "A => B", "A => C", "B => D", "C => E", "D & E => F"]
    schemes = schemes_of({"kind": "logic", "knowledge": sentences}, {"ask": "chain", "query": "F"})
    paper = {f"a.rounds.{i}": facts for i, facts in enumerate(rounds, 1)} | {"a.entailed": entailed}
    assert [*judge(schemes, paper).values()] == expected.split()


@pytest.mark.parametrize(("size", "method"), [(15, "table"), (22, "resolution"), (22, "dpll")])
def test_any_of_very_many_counter_models_is_right(judge, size, method):
    """Each P implies Q, so the query P0 is false wherever Q is true without it, and where nothing is true."""
    others = [f"P{i}" for i in range(1, size - 1)]
    problem = {"kind": "logic", "knowledge": [f"{each} -> Q" for each in ["P0", *others]]}
    question = {"ask": "entails", "query": "P0", "method": method, "true_first": True, "marks": {"counter_model": 1}}
    schemes = schemes_of(problem, question)
    entries = {"Q": "right", ", ".join(["Q", *others]): "right", "none": "right", "P0, Q": "wrong", "P1": "wrong"}
    for typed, verdict in entries.items():
        assert judge(schemes, {"a.counter_model": typed}) == {"a.counter_model": verdict}, typed


@pytest.mark.parametrize(
    ("last", "said", "typed", "verdicts"),
    [
        ("B", "no", "A", "blank blank right"),
        ("B", "no", "A, but also B!", "blank blank right"),
        ("B", "yes", "A", "follows follows wrong"),
        ("B", "", "A", "wrong wrong blank"),
        ("A", "no", "B", "wrong right wrong"),
    ],
)
def test_bindings_beside_a_right_no_are_rough_work(judge, last, said, typed, verdicts):
    schemes = schemes_of({"kind": "logic"}, {"ask": "unify", "terms": ["P(?x, f(?y), ?x)", f"P(A, f(B), {last})"]})
    found = judge(schemes, {"a.unifier.?x": typed, "a.unifier.?y": "B", "a.unifiable": said})
    assert [*found.values()] == verdicts.split()


def test_none_in_every_blank_earns_no_follow_through(judge):
    problem = {
        "kind": "matrix",
        "rows": ["U", "D"],
        "columns": ["L", "R"],
        "payoffs": [[[5, 2], [1, 1]], [[0, 0], [3, 6]]],
    }
    schemes = schemes_of(problem, {"ask": "equilibria"})
    assert judge(schemes, {f"a.{slot.cell.name}": "-" for slot in schemes["a"].marked()})["a.pure"] == "follows"
    assert mark(schemes["a"], lambda cell: "-").points == 0


def test_alpha_beta_in_the_best_order_follows_the_students_values(judge):
    """C comes first, and is worth 5. If it were worth 2, B's first leaf, the 3, would not cut off the 8."""
    schemes = schemes_of(
        {"kind": "tree", "tree": [[8, 3], [5, 6]]}, {"ask": "game_tree", "algorithm": "alphabeta", "order": "best"}
    )
    assert {*judge(schemes, {"a.nodes./2": 5, "a.nodes./1": 3, "a.nodes./": 5, "a.pruned": "L1"}).values()} == {"right"}
    paper = {"a.nodes./2": 2, "a.nodes./1": 3, "a.nodes./": 3, "a.pruned": "none"}
    assert [*judge(schemes, paper).values()] == ["wrong", "right", "follows", "follows"]
    assert judge(schemes, paper | {"a.pruned": "L2"})["a.pruned"] == "wrong"


@pytest.mark.parametrize(("value", "verdict"), [(3, "follows"), ("none", "wrong"), ("", "wrong")])
def test_that_a_game_is_over_follows_from_a_value_for_it(judge, value, verdict):
    schemes = schemes_of(
        {"kind": "tree", "tree": [[8, 3], [5, 6]]}, {"ask": "replay", "moves": [1], "marks": {"over": 1, "value": 1}}
    )
    assert judge(schemes, {"a.over": "yes", "a.value": value})["a.over"] == verdict


@pytest.mark.parametrize(
    ("minimax", "count", "verdict"), [(-1, 0, "follows"), (-1, 2, "wrong"), (4, 0, "wrong"), (3, 0, "wrong")]
)
def test_no_mixed_equilibrium_follows_from_a_saddle_point(judge, minimax, count, verdict):
    problem = {"kind": "matrix", "rows": ["U", "D"], "columns": ["L", "R"], "payoffs": [[4, -1], [-2, 5]]}
    paper = {"a.maximin": -1, "a.minimax": minimax, "a.mixed_count": count}
    assert judge(schemes_of(problem, {"ask": "equilibria"}), paper)["a.mixed_count"] == verdict


@pytest.mark.parametrize(("root", "verdict"), [("5, 2", "follows"), ("4, 4", "wrong"), ("2, 5", "wrong")])
def test_a_chance_node_of_several_players_follows_from_its_outcomes(judge, root, verdict):
    """Ann takes (2, 8) where (4, 0) is better. A quarter of that and three quarters of (6, 0) is (5, 2)."""
    tree = {"p": ["1/4", "3/4"], "children": [[[4, 0], [2, 8]], [[6, 0], [1, 1]]]}
    problem = {"kind": "tree", "players": ["Ann", "Bo"], "layers": ["chance", "Ann"], "tree": tree}
    paper = {"a.nodes./1": "2, 8", "a.nodes./2": "6, 0", "a.nodes./": root}
    assert [*judge(schemes_of(problem, {"ask": "game_tree"}), paper).values()] == ["wrong", "right", verdict]
