"""What students get for a pass worked by hand; and that the working and the picture show the right numbers."""

import math
import re
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

import runner
from renderers.document import Figure, Steps
from renderers.figures import draw
from renderers.figures.network import _Placement
from renderers.maths import linear
from runner.exercise.follow_through import apply
from runner.exercise.numerals import Numerals
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.reading.errors import Place
from runner.topics.networks.algorithms.passes import descend
from runner.topics.networks.working.formulas import InNumbers
from tests.helpers import documents, spec_text, write_up
from tests.topics.networks.random_networks import ACTIVATIONS, random_network

LOSSES = ["squared", "cross_entropy", "softmax"]
ONE_UNIT = {"kind": "network", "inputs": {"x": 1}, "units": {"Y": {"weights": {"x": 2}}}, "target": {"Y": 1}}


def loaded(problem, *questions):
    return runner.loads(spec_text(problem, *questions, meant=list(problem["units"])))


def mistakes(marker, answers):
    script = marker.mark(Response("s", "1", answers, Place("s")))
    cells = [(f"{label}.{each.slot.cell.name}", each) for label, q in script.questions.items() for each in q.counted()]
    return {name: str(each.verdict) for name, each in cells if each.verdict != "right" and name in answers}


@pytest.mark.slow
@pytest.mark.parametrize("loss", LOSSES)
def test_rules_give_the_key_and_a_student_who_carries_three_digits_is_right(loss):
    for seed in range(6):
        asks = [{"ask": "backprop", "rate": 0.1, "steps": 2}, {"ask": "derivative", "of": "B"}]
        marker = Marker(loaded(random_network(seed, loss), *asks, {"ask": "truth_table", "of": "B"}))
        answers = {}
        for label, scheme in marker.schemes.items():
            written = {}
            for path in scheme.working_order:
                value, rule = scheme.slots[path].key, scheme.slots[path].cell.rule
                if rule:
                    assert abs(apply(rule, scheme.answer.at) - value) < 1e-30
                    value = apply(rule, written.__getitem__)
                answers[f"{label}.{scheme.slots[path].cell.name}"] = text = f"{float(value):.3g}"
                written[path] = Fraction(text)
        assert mistakes(marker, answers) == {}


def test_a_slip_in_the_forward_pass_is_carried_into_the_next_question():
    marker = Marker(loaded(ONE_UNIT, {"ask": "forward"}, {"ask": "backprop", "marks": {"deltas": 1}}))
    answers = {"a.sums.Y": "2", "a.outputs.Y": "0.5", "b.deltas.Y": "-0.125"}
    assert mistakes(marker, answers) == {"a.outputs.Y": "wrong", "b.deltas.Y": "follows"}


@pytest.mark.parametrize(("typed", "is_right"), [("2.01", True), ("2.013", True), ("2", False), ("1.997", False)])
def test_a_weight_that_is_not_updated_is_wrong_though_within_the_tolerance(typed, is_right):
    """2 + (1 − σ(2)) · σ′(2) = 2.0125"""
    assert (mistakes(Marker(loaded(ONE_UNIT, {"ask": "backprop"})), {"a.weights.Y.x": typed}) == {}) == is_right


def calculated(formula):
    """A printed line of arithmetic, as a calculator reads it."""
    text = linear(formula).translate(str.maketrans({"−": "-", "·": "*", "×": "*", "½": "1/2", "²": "**2"}))
    names = ACTIVATIONS | {"σ": ACTIVATIONS["sigmoid"], "ReLU": ACTIVATIONS["relu"], "ln": math.log, "exp": math.exp}
    return eval(text, names)


@pytest.mark.parametrize("loss", LOSSES)
def test_each_printed_line_of_arithmetic_gives_its_result(loss):
    for seed in range(10):
        problem = loaded(random_network(seed, loss), {"ask": "forward"}).problem
        objective, rate = problem.objective, Fraction(1, 2)
        trace = next(descend(problem.network.leading_to(objective.target), problem.given, objective, rate))
        numbers = InNumbers(trace, Numerals(decimal=True, places=9))
        lines = [(numbers.loss(objective), trace.loss)]
        lines += [(numbers.probability(unit), p) for unit, p in trace.probabilities.items()]
        for unit, row in trace.weights.items():
            lines += [(numbers.weighted_sum(unit), trace.sums[unit]), (numbers.output(unit), trace.outputs[unit])]
            lines += [(numbers.delta(unit, objective), trace.deltas[unit])]
            lines += [(numbers.gradient(unit, source), trace.gradients[unit][source]) for source in row]
            lines += [(numbers.update(unit, source, rate), weight) for source, weight in row.items()]
        for formula, value in lines:
            assert calculated(formula) == pytest.approx(float(value), abs=1e-6), linear(formula)


def test_the_passes_appear_on_the_picture_step_by_step():
    units = {"H": {"weights": {"x": 3}}, "Y": {"weights": {"H": 5}}}
    problem = {"kind": "network", "inputs": {"x": 2}, "activation": "relu", "units": units, "target": {"Y": 23}}
    steps = next(block for block in write_up(problem, "backprop") if isinstance(block, Steps))
    drawings = [draw(step.frame).sheets[0] for step in steps.steps]
    texts = [set(re.findall(r">([^<]+)</text>", drawing.body)) for drawing in drawings]
    new = [after - before for before, after in pairwise(texts)]
    assert new == [{"z = 30", "o = 30"}, set(), {"δ = 7", "42"}, {"δ = 35", "70"}, set()]
    assert len({drawing.size for drawing in drawings}) == 1


@pytest.mark.slow
def test_no_label_hides_another_or_a_unit():
    drawn = 0
    for seed in range(25):
        for block in write_up(random_network(seed), "backprop"):
            if isinstance(block, Steps) and isinstance(block.figure, Figure):
                layout = _Placement(block.figure.picture)
                assert not any(a.overlaps(b) for a, b in combinations([*layout.labels, *layout.boxes.values()], 2))
                drawn += 1
    assert drawn > 18


@pytest.mark.parametrize("slip", [0, 0.5])
def test_a_slip_is_carried_through_a_run_that_is_too_long_to_ask_in_full(slip):
    """The student carries three digits, and takes each step by w ← w + 10 · (1 − o) · o · (1 − o)."""
    answers, weight = {}, 2
    for step in range(1, 7):
        o = 1 / (1 + math.exp(-weight))
        weight = float(f"{weight + 10 * (1 - o) * o * (1 - o) + slip * (step == 1):.3g}")
        answers[f"a.steps.{step}.weights.Y.x" if step < 6 else "a.weights.Y.x"] = str(weight)
    marker = Marker(loaded(ONE_UNIT, {"ask": "backprop", "steps": 6, "rate": 10}))
    expected = dict.fromkeys(answers, "follows") | {"a.steps.1.weights.Y.x": "wrong"}
    assert mistakes(marker, answers) == (expected if slip else {})


@pytest.mark.parametrize("loss", LOSSES)
def test_the_rule_of_a_whole_step_gives_the_key(loss):
    units = {"H": {"weights": {"x": 1}, "bias": -1}, "Y": {"weights": {"H": 2, "x": 1}}, "Z": {"weights": {"H": -1}}}
    target = {"Y": 1} if loss == "cross_entropy" else {"Y": 1, "Z": 0}
    problem = ONE_UNIT | {"units": units, "target": target, "loss": "squared" if loss == "squared" else "cross_entropy"}
    scheme = Marker(loaded(problem, {"ask": "backprop", "steps": 5})).schemes["a"]
    for slot in (slot for path, slot in scheme.slots.items() if "weights" in path):
        assert abs(apply(slot.cell.rule, scheme.answer.at) - slot.key) < 1e-30


@pytest.mark.parametrize("keys", [{}, {"marks": {"outputs": 1, "loss": 1}}])
def test_the_sheet_asks_for_the_loss_only_where_it_has_a_blank(keys):
    network = {"kind": "network", "inputs": {"x": 1}, "units": {"A": {"weights": {"x": 2}}}, "target": {"A": 0}}
    sheet = documents(spec_text(network, {"ask": "forward", **keys}), "md", questions_only=True)["doc.md"]
    assert (b"and then the loss" in sheet) == bool(keys)
