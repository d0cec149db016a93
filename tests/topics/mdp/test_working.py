"""What the write-ups state and draw."""

import re
from fractions import Fraction

import pytest

import runner
from renderers import document as d
from renderers.figures import draw
from renderers.maths import Math, linear
from renderers.pictures.worlds import Worlds
from runner.solutions.solution import write_ups
from tests.helpers import documents, everything_in, examples_of, spec_text, states, twins_of, write_up

POND = {"kind": "gridworld", "map": ". . 1\nS # -1", "noise": 0.2, "discount": 0.9}


def formulas(blocks):
    return [linear(part) for part in everything_in(blocks) if isinstance(part, Math)]


def worlds(blocks):
    return [part.picture for part in everything_in(blocks) if isinstance(part, d.Figure)]


def number_in(side):
    """The value of one side of an equation, if it is all arithmetic."""
    text = side.replace("−", "-").replace("·", "*").strip()
    if not re.fullmatch(r"(max|[-+*/(), \d.])+", text):
        return None
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", text), {"Fraction": Fraction})


def test_every_sum_that_is_printed_is_right():
    specs = [runner.load(path) for path in examples_of("mdp")]
    specs += [runner.loads(spec_text(problem, question)) for question, problem, _ in twins_of("mdp")]
    checked = 0
    for formula in formulas([list(write_ups(runner.solve(spec)).values()) for spec in specs]):
        pieces = re.split(r" ([=≈←]) ", formula)
        for left, relation, right in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            if (a := number_in(left)) is not None and (b := number_in(right)) is not None:
                assert a == b if relation == "=" else abs(a - b) < 1e-3, formula
                checked += 1
    assert checked > 500


def test_a_backup_shows_its_terms_and_its_maximum():
    shown = formulas(write_up(POND, "value_iteration", iterations=2))
    assert "0.8·(0 + 0.9·1) + 0.1·(0 + 0.9·0) + 0.1·(0 + 0.9·0) = 0.72" in shown
    assert any(formula.endswith("max(0.09, 0.09, 0, 0.72) = 0.72") for formula in shown)


def test_each_round_is_a_frame_with_its_changes_shaded():
    (steps,) = (block for block in write_up(POND, "value_iteration", iterations=3) if isinstance(block, d.Steps))
    rows = [step.frame.panels[0].patches[0] for step in steps.steps]
    assert [[patch.text for patch in row if patch.shaded] for row in rows] == [["1"], ["0.72"], ["0.5184", "0.8496"]]
    assert len({draw(step.frame).sheets[0].size for step in steps.steps}) == 1


def test_the_pictures_have_every_tied_arrow_and_the_q_values():
    square = {"kind": "gridworld", "map": ". 8\n. .", "discount": 0.5}
    arrows, triangles = (each.panels[0].patches[1][0] for each in worlds(write_up(square, "best_policy")))
    assert (arrows.text, arrows.arrows) == ("2", ["N", "E"])
    assert triangles.quarters == {"N": "2", "S": "1", "W": "1", "E": "2"}


def test_ties_that_never_end_are_told_of():
    corridor = {"kind": "gridworld", "map": ". 1", "discount": 1}
    assert states(write_up(corridor, "best_policy"), states="(1,1)")
    assert not states(write_up(corridor | {"living_reward": -0.1}, "best_policy"), states="(1,1)")


def test_a_system_is_solved_once_and_then_referred_to():
    question = {"ask": "policy_evaluation", "policy": "E"}
    written = write_ups(runner.solve(runner.loads(spec_text(POND, question, question))))
    assert states(written["b"], label="a")
    assert not states(written["a"], label="a")


@pytest.mark.slow
@pytest.mark.parametrize("side", [7, 12, 45])
def test_the_working_of_a_large_world_is_cut_and_its_pictures_fit_a_page(side):
    world = POND | {"map": "1" + " ." * (side - 1) + ("\n." + " ." * (side - 1)) * (side - 1), "noise": 0}
    blocks = [write_up(world, "value_iteration", iterations=12), write_up(world, "best_policy")]
    assert max(len(part.rows) for part in everything_in(blocks) if isinstance(part, d.Table)) <= 50
    for picture in (each for each in worlds(blocks) if isinstance(each, Worlds)):
        assert all(sheet.on_page[0] / sheet.size[0] >= 0.7 for sheet in draw(picture).sheets)


@pytest.mark.parametrize(("exits", "told"), [("action", "only action"), ("entry", "worth 0")])
def test_a_sheet_states_when_an_exit_pays_whatever_its_statement(exits, told):
    text = spec_text(POND | {"exits": exits}, {"ask": "best_policy"}, statement="Skate.")
    assert told in documents(text, "md", questions_only=True)["doc.md"].decode()
