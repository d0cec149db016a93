"""Naive Bayes, the perceptron, nearest neighbours and k-means, against scikit-learn and by hand."""

import random
from fractions import Fraction

import pytest
from sklearn.cluster import KMeans
from sklearn.linear_model import Perceptron
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier

from tests.helpers import answer, answers, refusal, spec_text
from tests.topics.learning.tables import case, random_rows, table

each_seed = pytest.mark.parametrize("seed", range(10))
SPREAD = [n / 8 for n in range(-4000, 4000)]


def floats(numbers):
    return pytest.approx([float(Fraction(str(number).lstrip("~"))) for number in numbers], rel=1e-5)


def parted(rows):
    return [row[:-1] for row in rows], [row[-1] for row in rows]


@each_seed
def test_naive_bayes(seed):
    dice = random.Random(seed)
    rows = random_rows(dice, 40, 4, [0, 1, 2], "abc")
    values = [dice.randrange(4) for _ in range(4)]
    k = dice.choice([0.5, 1, 3])
    model = CategoricalNB(alpha=k, min_categories=[max(3, value + 1) for value in values]).fit(*parted(rows))
    found = answer(table(rows), "naive_bayes", values=case(*values), smoothing=k)
    assert list(model.predict_proba([values])[0]) == floats(found["distribution"][name] for name in "abc")
    assert found["class"] == model.predict([values])[0]


def test_naive_bayes_in_its_corners():
    problem = table([["p", 1, "b"], ["q", 2, "a"], ["q", 1, "a"]])
    none = answer(problem, "naive_bayes", values=case("p", "2.0"))
    assert (none["scores"], none["distribution"], none["class"]) == ({"b": 0, "a": 0}, None, None)
    tie = answer(problem, "naive_bayes", values={"x1": 1})
    assert (tie["scores"], tie["class"]) == ({"b": "1/3", "a": "1/3"}, "b")
    assert answer(problem, "naive_bayes", values={}, smoothing=1, smooth_prior=True)["scores"] == {
        "b": "2/5",
        "a": "3/5",
    }


@each_seed
def test_the_perceptron(seed):
    dice = random.Random(seed)
    rows = random_rows(dice, 12, 3, range(-3, 4))
    keys = {"bias": dice.random() < 0.7, "rate": dice.choice([1, 0.5]), "passes": dice.randint(1, 30)}
    model = Perceptron(fit_intercept=keys["bias"], eta0=keys["rate"], max_iter=keys["passes"], tol=None, shuffle=False)
    model.fit(*parted(rows))
    found = answer(table(rows), "perceptron", positive="b", **keys)
    assert [*model.intercept_[: keys["bias"]], *model.coef_[0]] == floats(found["weights"])
    assert found["updates"][-1]["weights"] == found["weights"]


@pytest.mark.parametrize(("zero", "updated"), [("mistake", [1, 2]), ("positive", [2]), ("negative", [1])])
def test_what_an_activation_of_zero_counts_as(zero, updated):
    problem = table([[1, 0, "a"], [0, 1, "b"]])
    found = answer(problem, "perceptron", positive="a", bias=False, zero=zero)
    assert ([update["row"] for update in found["updates"]], found["converged"], found["passes"]) == (updated, True, 2)
    assert not answer(problem, "perceptron", positive="a", bias=False, zero=zero, passes=1)["converged"]


@each_seed
@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_nearest_neighbours(seed, distance):
    *rows, point = random_rows(random.Random(seed), 41, 3, SPREAD)
    model = KNeighborsClassifier(5, metric=distance).fit(*parted(rows))
    found = answer(table(rows), "nearest", values=case(*point[:-1]), k=5, distance=distance)
    (distances,), (neighbours,) = model.kneighbors([point[:-1]])
    assert found["neighbours"] == [row + 1 for row in neighbours] and found["class"] == model.predict([point[:-1]])[0]
    assert list(distances) == floats(found["distances"][row] for row in neighbours)


def test_ties_between_neighbours_and_between_votes():
    problem = table([["p", "u", "a"], ["q", "v", "b"], ["q", "u", "c"], ["r", "v", "a"]])
    found = answer(problem, "nearest", values=case("q", "w"), k=3, distance="hamming")
    assert (found["distances"], found["neighbours"], found["class"]) == ([2, 1, 1, 2], [2, 3, 1], "b")
    tenths = answer(table([["0.4", "a"], ["0.2", "b"]]), "nearest", values=case("0.3"))  # floats would say row 2
    assert tenths["neighbours"] == [1]


@each_seed
def test_k_means(seed):
    points, _ = parted(rows := random_rows(random.Random(seed), 40, 2, SPREAD))
    model = KMeans(3, init=points[:3], n_init=1, tol=0).fit(points)
    found = answer(table(rows), "k_means", centres=points[:3])
    assert found["clusters"] == [[row for row, own in enumerate(model.labels_, 1) if own == i] for i in range(3)]
    assert list(model.cluster_centers_.flat) == floats(x for centre in found["centres"] for x in centre)


def test_k_means_with_a_tie_an_empty_cluster_and_a_limit():
    problem = {"kind": "data", "columns": ["x"], "rows": [[0], [2], [3], [10]]}
    once = answer(problem, "k_means", centres=[1, 3, 99], iterations=1)
    assert (once["centres"], once["clusters"], once["converged"]) == (
        [[1], ["13/2"], [99]],
        [[1, 2], [3, 4], []],
        False,
    )
    assert answer(problem, "k_means", centres=[1, 3, 99])["centres"] == [["5/3"], [10], [99]]


@pytest.mark.parametrize(
    "question",
    [
        {"ask": "learn_tree"},
        {"ask": "naive_bayes", "values": case(1, 1)},
        {"ask": "nearest", "values": case(1, 1)},
        {"ask": "perceptron", "positive": "a", "passes": 10**9},
        {"ask": "k_means", "centres": [[0, 0], [1, 1]]},
    ],
    ids=lambda question: question["ask"],
)
def test_all_work_counts_against_the_limit(question):
    problem = table(random_rows(random.Random(0), 300, 2, range(5)))
    assert refusal(spec_text(problem, question, limits={"nodes": 100})).status == 3


def test_a_word_among_numbers_is_a_new_category_where_nothing_is_measured():
    problem = {"kind": "data", "target": "y", "columns": ["doors", "y"], "rows": [[2, "a"], [4, "b"], [4, "b"]]}
    case = {"doors": "more"}
    question = {"ask": "naive_bayes", "values": case, "smoothing": 1}
    assert "no row has 'more', so it would be a new value" in str(refusal(spec_text(problem, question)))
    bayes, nearest = answers(
        problem, question, {"ask": "nearest", "values": case, "distance": "hamming"}, meant=["more"]
    )
    assert bayes["scores"] == {"a": "1/12", "b": "2/15"} and nearest["distances"] == [1, 1, 1]
    assert "not a number" in str(refusal(spec_text(problem, {"ask": "nearest", "values": case, "k": 1})))
