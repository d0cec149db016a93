"""Regression, descent, margins, boosting, merging and metrics, against scikit-learn, scipy and plain twins."""

import math
import random
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, Ridge, SGDClassifier, SGDRegressor
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.svm import SVC

from tests.helpers import answer, exact
from tests.topics.learning.tables import random_rows, table

each_seed = pytest.mark.parametrize("seed", range(6))


def floats(numbers):
    return [float(Fraction(str(number).lstrip("~"))) for number in numbers]


def near(numbers, within=1e-5):
    return pytest.approx(floats(numbers), rel=within, abs=within / 100)


def parted(rows):
    return np.array([row[:-1] for row in rows], float), np.array([row[-1] for row in rows])


def both_classes(dice, size, width, values):
    rows = random_rows(dice, size, width, values)
    rows[0][-1], rows[1][-1] = "ab"
    return rows


@each_seed
def test_least_squares(seed):
    dice = random.Random(seed)
    width = dice.randint(1, 5)
    rows = random_rows(dice, dice.randint(2, 12), width, range(-3, 4), [n / 4 for n in range(-40, 40)])
    ridge, bias = dice.choice([0, 0, 0.5, 3]), dice.random() < 0.7
    x, y = parted(rows)
    model = (Ridge(ridge, fit_intercept=bias) if ridge else LinearRegression(fit_intercept=bias)).fit(x, y)
    found = answer(table(rows), "regress", ridge=ridge, bias=bias, values={f"x{i}": i for i in range(width)})
    assert [((model.predict(x) - y) ** 2).sum()] == near([found["error"]])
    if ridge or np.linalg.matrix_rank(np.c_[np.ones((len(x), int(bias))), x]) == width + bias:
        assert [*[model.intercept_] * bias, *model.coef_] == near(found["weights"])
        assert list(model.predict([range(width)])) == near([found["prediction"]])
    else:
        assert found["weights"] is found["prediction"] is None


def test_a_repeated_column_leaves_many_weights_and_one_error():
    found = answer(table([[0, 0, 0], [1, 2, 2], [2, 4, 1]]), "regress")
    assert (found["weights"], found["error"]) == (None, "3/2")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@each_seed
def test_descent_row_by_row(seed):
    dice = random.Random(seed)
    keys = {"rate": 0.03, "batch": 1, "steps": 6 * (passes := dice.randint(1, 15)), "bias": dice.random() < 0.7}
    own = {"penalty": None, "learning_rate": "constant", "eta0": 0.03, "max_iter": passes, "tol": None}
    own |= {"shuffle": False, "fit_intercept": keys["bias"]}
    if seed % 2:
        rows, model = both_classes(dice, 6, 2, range(-3, 4)), SGDClassifier("log_loss", **own)
        keys |= {"model": "logistic", "positive": "b"}
    else:
        rows, model = random_rows(dice, 6, 2, range(-3, 4), range(9)), SGDRegressor(**own)
    model.fit(*parted(rows))
    found = answer(table(rows), "descend", **keys)
    assert [*model.intercept_[: keys["bias"]], *model.coef_.ravel()] == near(found["weights"])


@each_seed
def test_a_batch_s_gradient_is_the_slope_of_its_mean_loss(seed):
    dice = random.Random(seed)
    rows = random_rows(dice, 5, 2, range(-3, 4), [0, 1])
    rows[0][-1] = 1
    batch = dice.randint(1, 5)
    keys = {"model": "logistic", "positive": 1} if seed % 2 else {}
    weights = np.array([dice.randint(-4, 4) / 4 for _ in range(3)])
    found = answer(table(rows), "descend", rate=0.1, steps=6, batch=batch, weights=weights.tolist(), **keys)
    for step, start in zip(found["steps"], [*range(0, 5, batch)] * 6, strict=False):
        x, t = parted(rows[start : start + batch])

        def loss(w, x=x, t=t):
            z = w[0] + x @ w[1:]
            return np.mean(np.log1p(np.exp(z)) - t * z if keys else (z - t) ** 2 / 2)

        slopes = [(loss(weights + h) - loss(weights - h)) / 2e-5 for h in 1e-5 * np.eye(3)]
        assert slopes == near(step["gradient"], 1e-4)
        weights = weights - 0.1 * np.array(slopes)
        assert list(weights) == near(step["weights"], 1e-4)


def test_a_long_descent_ends_at_the_least_squares():
    problem = table([[-1, 3], [0, 4], [1, 6], [2, 9]])
    found = answer(problem, "descend", rate=0.4, steps=600)
    assert (found["weights"], found["steps"][-1]["gradient"]) == (["~4.50000", "~2.00000"], [0, 0])


@pytest.mark.parametrize("seed", range(24))
def test_the_widest_margin(seed):
    """A small grid gives repeated rows, rows in a line, and more rows on the margin than it needs."""
    dice = random.Random(seed)
    width, bias = dice.randint(1, 4), seed % 4 > 0
    rows = both_classes(dice, dice.randint(2, 14), width, range(-3, 4))
    if seed % 3:
        secret = [dice.randint(-3, 3) for _ in range(width)]
        rows = [[*row[:-1], "ab"[int(np.dot(secret, row[:-1]) > 0)]] for row in rows]
        rows += [[*secret, "b"], [*(-w for w in secret), "a"]]
    x, y = parted(rows)
    signed = np.where(y == "b", 1, -1)[:, None] * np.c_[np.ones((len(x), int(bias))), x]
    separable = linprog(np.zeros(width + bias), -signed, -np.ones(len(x)), bounds=(None, None)).success
    found = answer(table(rows), "margin", positive="b", bias=bias)
    if not separable:
        assert found == {"ask": "margin", "weights": None, "support": None, "width": None}
        return
    if not bias:  # a table with its mirror image has its separator through the origin
        x, y = np.r_[x, -x], np.r_[y, np.where(y == "a", "b", "a")]
    model = SVC(kernel="linear", C=1e7, tol=1e-8).fit(x, y)
    weights = [*model.intercept_[:bias], *model.coef_[0]]
    assert weights == pytest.approx(floats(found["weights"]), abs=1e-3)
    assert found["support"] == [row for row, height in enumerate(signed @ weights, 1) if height < 1.001]
    assert [2 / np.linalg.norm(model.coef_)] == near([found["width"]], 1e-3)


def plain_adaboost(rows, rounds, number):
    """The textbook's own update, exp(−α t h), which is the root of ε / (1 − ε) or of its inverse."""
    labels = [1 if row[-1] == "b" else -1 for row in rows]
    stumps = {}
    for i in range(len(rows[0]) - 1):
        values = sorted({row[i] for row in rows})
        for middle, (sign, side) in product(np.add(values[1:], values[:-1]) / 2, [("<", 1), (">", -1)]):
            stumps[f"x{i} {sign} {middle:g}"] = [side if row[i] < middle else -side for row in rows]
    weights, votes, trace = [number(1) / len(rows)] * len(rows), np.zeros(len(rows)), []
    for _ in range(rounds):
        errors = {
            k: sum(w for w, h, t in zip(weights, said, labels, strict=True) if h != t) for k, said in stumps.items()
        }
        name = next(name for name in errors if errors[name] <= min(errors.values()) + number(1e-12))
        if not 0 < (error := errors[name]) < 0.5:
            break
        votes += math.log((1 - error) / error) / 2 * np.array(stumps[name])
        weights = [
            w * (1 if h == t else (1 - error) / error) for w, h, t in zip(weights, stumps[name], labels, strict=True)
        ]
        weights = [w / sum(weights) for w in weights]
        trace.append((name, error, math.log((1 - error) / error) / 2, weights))
    return trace, sum((vote > 1e-9) == (t > 0) for vote, t in zip(votes, labels, strict=True))


@each_seed
def test_boosting(seed):
    """Past some 10 rounds the weights are rounded."""
    rows = both_classes(random.Random(seed), 12, 2, range(-2, 4))
    rounds, number = (4, Fraction) if seed % 2 else (25, float)
    trace, correct = plain_adaboost(rows, rounds, number)
    found = answer(table(rows), "boost", positive="b", rounds=rounds)
    assert found["correct"] == correct and trace
    for each, (stump, error, alpha, weights) in zip(found["rounds"], trace, strict=True):
        assert each["stump"] == stump
        assert [error, alpha, *weights] == near([each["error"], each["alpha"], *each["weights"]])
        assert number is float or exact(each["error"]) == error


def test_boosting_in_its_corners():
    rows = [["sun", 1, "b"], ["fog", 2, "a"], ["rain", 3, "b"], ["fog", 3, "a"]]
    (only,) = answer(table(rows), "boost", positive="b", rounds=5)["rounds"]
    assert (only["stump"], only["error"], only["alpha"]) == ("x0 != fog", 0, "inf")
    typed = ["x1 ≤ 2", "x1<2", "x1 >= 2", "x1 > 2", "x1 = 2", "x1 ≠ 2.0", "X0 == Sun"]
    first = answer(table(rows), "boost", positive="b", rounds=1, stumps=typed)["rounds"][0]
    assert first["errors"] == ["1/2", "1/4", "3/4", "1/2", "3/4", "1/4", "1/4"] and first["stump"] == "x1 < 2"
    parity = table([[0, 0, "a"], [0, 1, "b"], [1, 0, "b"], [1, 1, "a"]])
    assert answer(parity, "boost", positive="b", rounds=3) == {"ask": "boost", "rounds": [], "correct": 2}


@pytest.mark.parametrize("method", ["single", "complete", "average"])
@pytest.mark.parametrize(("distance", "metric"), [("euclidean", "euclidean"), ("manhattan", "cityblock")])
@pytest.mark.parametrize("size", [2, 9, 35])
def test_merging(method, distance, metric, size):
    rows = random_rows(random.Random(size), size, 3, range(10**6))
    found = answer(table(rows), "agglomerate", linkage=method, distance=distance)["merges"]
    clusters = [[row + 1] for row in range(size)]
    for merge, (a, b, height, _) in zip(found, linkage(parted(rows)[0], method, metric), strict=True):
        clusters.append(sorted(clusters[int(a)] + clusters[int(b)]))
        assert (clusters[-1], [height]) == (merge["rows"], near([merge["distance"]]))


@each_seed
def test_merging_breaks_ties_by_the_earliest_rows(seed):
    rows = random_rows(random.Random(seed), 8, 2, range(3))
    method, link = [("single", min), ("complete", max), ("average", np.mean)][seed % 3]
    found = answer(table(rows), "agglomerate", linkage=method, clusters=3)
    clusters = [[row] for row in range(1, 9)]

    def apart(pair):
        return round(link([math.dist(rows[a - 1][:-1], rows[b - 1][:-1]) for a, b in product(*pair)]), 9)

    for merge in found["merges"]:
        a, b = min(combinations(clusters, 2), key=apart)
        clusters = sorted([sorted(a + b), *(each for each in clusters if each not in (a, b))])
        assert merge["rows"] == sorted(a + b)
        assert len(clusters) != 3 or found["clusters"] == clusters


@each_seed
def test_the_perceptron_s_error_rule(seed):
    dice = random.Random(seed)
    rows = both_classes(dice, 8, 2, range(-2, 3))
    zero, at_zero = [("mistake", 0), ("positive", 1), ("negative", -1)][seed % 3]
    weights = np.array([1.0, 0, -1])
    found = answer(
        table(rows), "perceptron", positive="b", rule="error", rate=0.5, weights=[1, 0, -1], zero=zero, passes=3
    )
    for *point, name in rows * 3:
        output = np.sign(weights @ [1, *point]) or at_zero
        weights += 0.5 * ((1 if name == "b" else -1) - output) * np.array([1, *point])
    assert list(weights) == floats(found["weights"])


@each_seed
def test_metrics(seed):
    dice = random.Random(seed)
    counts = {true: {name: dice.choice([0, 0, 0, 2, 7]) for name in "pqr"} for true in "pqr"}
    counts["p"]["q"] += 1
    truths, said = zip(
        *((true, name) for true in "pqr" for name in "pqr" for _ in range(counts[true][name])), strict=True
    )
    found = answer({"kind": "confusion", "counts": counts}, "metrics")
    assert [accuracy_score(truths, said)] == near([found["accuracy"]])
    scores = precision_recall_fscore_support(truths, said, labels=list("pqr"), zero_division=np.nan)
    for key, values in zip(("precision", "recall", "f1"), scores, strict=False):
        own = [math.nan if value is None else float(exact(value)) for value in found[key].values()]
        assert own == pytest.approx(list(values), nan_ok=True)


def test_a_single_zero_starts_every_weight_at_zero():
    problem = {"kind": "data", "columns": ["x", "y"], "rows": [[1, 0], [3, 1]], "target": "y"}
    assert answer(problem, "descend", weights=0, rate=1, steps=1)["weights"] == ["1/2", "3/2"]
    assert answer(problem, "perceptron", weights=0, positive=1) == answer(problem, "perceptron", positive=1)
