"""Step tables, against closed forms, floats and the topics' own algorithms."""

import math
import random
from fractions import Fraction as F

import pytest

import runner
from renderers.document import plain
from renderers.maths import maths
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Approximate
from runner.exercise.answer import Answer
from runner.exercise.follow_through import by_sign, constant, exp, first_best, log, pick, spliced, sqrt, summed
from runner.exercise.form import CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.step_table import Column, StepTable
from runner.marking.scheme import Scheme
from runner.marking.verdicts import mark
from runner.reading.errors import Place, SpecError
from runner.topics.learning.algorithms.perceptron import train
from runner.topics.learning.algorithms.vectors import Vector


def run(table, count, **keys):
    return table.run(count, Budget(), Place("spec.yaml"), **keys)


def worked(table, rows, number):
    steps = table.working(rows, Numerals(decimal=True))[0].steps
    return [plain(item.text).replace("·", " · ") for (item,) in steps[number - 1].blocks[1].items]


def verdicts(table, rows, typed):
    (part,) = runner.loads("title: T\nquestions: {a: {ask: choice, prompt: P, correct: true}}").parts
    vars(part)["form"] = Form([table.grid(len(rows))], {"steps": 1})
    entries = dict(zip((cell.name for cell in part.form.cells()), typed, strict=True))
    marking = mark(Scheme(part, Answer({"steps": rows}, list)), lambda cell: entries[cell.name])
    return [str(each.verdict) for each in marking.cells.values()]


def descend(row):
    w = row.before("weight")
    slope = row.put("slope", 2 * (w - 3))
    row.put("weight", w - F(1, 4) * slope)


DESCENT = StepTable("steps", {"slope": Column(maths("g")), "weight": Column(maths("w"))}, {"weight": 0}, descend)


def test_the_key_is_the_closed_form():
    assert [row["weight"] for row in run(DESCENT, 30)] == [3 - F(3, 2**n) for n in range(1, 31)]
    assert len(run(DESCENT, 30, until=lambda rows: rows[-1]["slope"] > -1)) == 4


def test_a_slip_is_carried_forward():
    rows = run(DESCENT, 2)
    assert verdicts(DESCENT, rows, ["-6", "1.5", "-3", "9/4"]) == ["right"] * 4
    assert verdicts(DESCENT, rows, ["-4", "1", "-4", "7"]) == ["wrong", "follows", "follows", "wrong"]


def test_every_step_has_its_arithmetic():
    rows = run(DESCENT, 2)
    assert worked(DESCENT, rows, 1) == ["g = 2 · (0 − 3) = −6", "w = 0 − 0.25 · (−6) = 1.5"]
    assert worked(DESCENT, rows, 2) == ["g = 2 · (1.5 − 3) = −3", "w = 1.5 − 0.25 · (−3) = 2.25"]


def test_a_logistic_unit_agrees_with_floats_and_keeps_its_numbers_short():
    def step(row):
        w = row.before("w")
        output = row.put("output", 1 / (1 + exp(-(2 * w))))
        row.put("w", w - (output - 1) * 2)

    table = StepTable("steps", {"output": Column(maths("o")), "w": Column(maths("w"))}, {"w": 0}, step)
    rows, w = run(table, 100), 0
    for row in rows:
        w -= (1 / (1 + math.exp(-2 * w)) - 1) * 2
        assert float(row["w"]) == pytest.approx(w, rel=1e-12)
    assert [isinstance(row["w"], Approximate) for row in rows[:2]] == [False, True]
    assert rows[-1]["w"].denominator < 10**50
    assert verdicts(table, rows[:2], ["0.5", "2", "0.982", "2.04"]) == ["right", "wrong", "follows", "follows"]


def test_annealing_has_givens_and_truths():
    proposals, randoms = [3, 1], [F(1, 10), F(9, 10)]

    def step(row):
        proposal, value = proposals[row.number - 1], row.before("value")
        row.show("proposal", str(proposal))
        p = row.put("p", exp((proposal - value) / 2))
        accepted = row.put("accepted", by_sign(p - randoms[row.number - 1], False, False, True))
        row.put("value", pick(accepted, {"True": proposal, "False": value}))

    columns = {name: Column(name) for name in ("proposal", "p", "value")}
    table = StepTable("steps", columns | {"accepted": Column("accepted", CellType.TRUTH)}, {"value": 5}, step)
    rows = run(table, 2)
    assert [(row["accepted"], row["value"]) for row in rows] == [(True, 3), (False, 3)]
    assert [row[:2] for row in table.grid(2).rows] == [["1", "3"], ["2", "1"]]
    assert worked(table, rows, 2)[1:] == ["accepted: 0.3679 − 0.9 < 0 ⇒ no", "value: 3"]
    assert verdicts(table, rows[:1], ["0.05", "5", "no"]) == ["wrong", "follows", "follows"]


def test_ucb1_chooses_by_name_and_gives_a_tie_to_the_first():
    def step(row):
        visits = row.before("visits")
        scores = row.put("scores", {arm: sqrt(2 * log(summed(visits.values())) / n) for arm, n in visits.items()})
        chosen = row.put("arm", first_best(scores))
        row.put(
            "visits", {arm: n + pick(chosen, {each: int(each == arm) for each in "AB"}) for arm, n in visits.items()}
        )

    columns = {"scores": {arm: Column(arm) for arm in "AB"}, "arm": Column("Arm", CellType.NAME, {"A": "A", "B": "B"})}
    table = StepTable("steps", columns, {"visits": {"A": 3, "B": 1}}, step)
    rows = run(table, 4)
    assert [row["arm"] for row in rows] == ["B", "B", "A", "B"]
    assert float(rows[0]["scores"]["A"]) == pytest.approx(math.sqrt(2 * math.log(4) / 3))
    assert [cell.name for cell in table.grid(1).cells()] == ["steps.1.scores.A", "steps.1.scores.B", "steps.1.arm"]


@pytest.mark.parametrize("seed", range(5))
def test_a_perceptron_in_one_function_agrees_with_the_algorithm(seed):
    chance = random.Random(seed)
    points = [[F(chance.randint(-9, 9), 2) for _ in range(3)] for _ in range(6)]
    labels = [chance.choice([1, -1]) for _ in points]

    def step(row):
        i = (row.number - 1) % len(points)
        pairs = list(zip(row.before("weights"), points[i], strict=True))
        activation = row.put("activation", summed(w * x for w, x in pairs))
        row.put("weights", [w + by_sign(activation * labels[i], 1, 1, 0) * labels[i] * x for w, x in pairs])

    steps = train([*map(Vector.of, points)], labels, Vector.of([0] * 3), 1, 4, 0, Budget()).steps
    expected = [{"activation": each.activation, "weights": each.after.numbers()} for each in steps]
    assert run(StepTable("steps", {}, {"weights": [0] * 3}, step), len(steps)) == expected


def test_many_values_in_few_steps_run_down_the_page():
    table = StepTable("steps", {"x": [Column(str(i)) for i in range(9)]}, {}, lambda row: row.put("x", [*range(9)]))
    assert table.grid(2).head == [["Step"], "1", "2"]
    assert [cell.name for cell in table.grid(2).rows[8][1:]] == ["steps.1.x.9", "steps.2.x.9"]


def test_a_step_with_no_value_is_an_error_in_the_spec():
    table = StepTable("steps", {}, {"x": 1}, lambda row: row.put("x", log(row.before("x"))))
    with pytest.raises(SpecError, match="at step 2, 'x' has no value"):
        run(table, 2)


def test_numbers_that_grow_without_bound_use_up_the_work():
    def step(row):
        row.put("x", row.before("x") * row.before("x") + constant(1) / 3)

    with pytest.raises(OutOfWork):
        run(StepTable("steps", {}, {"x": 2}, step), 100)


def test_a_name_that_is_no_arithmetic_is_shown_without_a_reason():
    def step(row):
        row.put("term", spliced(["f(", ")"], first_best({"A": 1, "B": 2})))

    table = StepTable("steps", {"term": Column("Term", CellType.NAME)}, {}, step)
    assert worked(table, run(table, 1), 1) == ["Term: f(B)"]
