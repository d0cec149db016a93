"""The facts that a counting argument states, and what `diff` sees behind an answer."""

from pathlib import Path

import pytest

import runner
from renderers.document import Figure, Table, plain
from runner.solutions.solution import write_ups
from tests.helpers import SPECS, everything_in, facts, spec_text, states, write_up


def tight(text):
    return "".join(plain(text).split())


def stated(blocks):
    return {tight(fact) for sentence in facts(blocks) for fact in sentence.values()}


def rows(blocks):
    return [list(map(tight, row)) for part in everything_in(blocks) if isinstance(part, Table) for row in part.rows]


def example(name):
    return write_ups(runner.solve(runner.load(SPECS / f"{name}.yaml")))


def urn(event, pool=None):
    draws = [{"names": ["a", "b", "c"], "from": pool or {"red": 4, "blue": 3, "green": 2}, "replace": False}]
    return write_up({"kind": "experiment", "draws": draws, "events": {"E": event}}, "probability", of="E")


def test_a_code_is_counted_by_products_and_cases():
    first, second, *_, last = example("mastermind").values()
    assert "9·8·7·6=3024" in stated(first) and ["peg3isblue", "8·7·6=336"] in rows(first)
    assert ["Together", "42+42+42=126"] in rows(first)
    assert any(fact.endswith("=2/9+1/9−1/72=23/72") for fact in stated(second))
    assert states(second, label="a") and not any("3024" in fact for fact in stated(second) if "9·8" in fact)
    assert any(row[1].startswith("P(B)·P(Y)=") and row[1].endswith("=2/81") for row in rows(last) if len(row) == 3)


@pytest.mark.parametrize(
    ("event", "working"),
    [("count(green) >= 1", {"7·6·5=210", "504−210=294"}), ("a != blue and b == c == blue", {"6·3·2=36"})],
)
def test_an_urn_is_argued_as_it_is_taught(event, working):
    assert working <= stated(urn(event))


def test_a_card_is_described_by_its_parts():
    blocks = urn("suit(a) == hearts and rank(b) != 1", {"rank": [1, 2, 3], "suit": ["clubs", "hearts"]})
    assert states(blocks, part="suit", subjects="a", condition="hearts") and states(blocks, part="rank", subjects="b")


def test_two_dice_are_listed_or_tabled():
    blocks = example("dice")["a"]
    assert "(1,6),(2,5),(3,4),(4,3),(5,2),(6,1)" in stated(blocks)
    assert ["Together", "1+2+3+4=10"] in rows(blocks)
    draws = [{"names": ["x", "y"], "from": [1, 2, 3, 4, 5, 6], "replace": True}]
    blocks = write_up({"kind": "experiment", "draws": draws, "events": {"E": "x < y"}}, "probability", of="E")
    assert ["4", "·", "·", "·", "·", "●", "●"] in rows(blocks)


def test_a_venn_diagram_has_the_count_of_each_region_and_is_drawn_once():
    (figure,) = (part for part in everything_in(list(example("dice").values())) if isinstance(part, Figure))
    assert figure.picture.names == ["A", "H"]
    assert figure.picture.regions == {(True, True): "6", (True, False): "12", (False, True): "4", (False, False): "14"}


def test_weights_that_are_typed_as_decimals_are_shown_as_decimals():
    draws = [{"names": ["x", "y"], "from": {"true": 0.3, "false": 0.7}, "replace": True}]
    blocks = write_up({"kind": "experiment", "draws": draws, "events": {"E": "x and not y"}}, "probability", of="E")
    assert {"0.3·0.7=0.21", "P(E)=0.21", "xistrueandyisfalse"} <= stated(blocks)


def test_the_group_that_is_not_independent_is_shown():
    draws = [{"names": ["x", "y"], "from": ["H", "T"], "replace": True}]
    problem = {"kind": "experiment", "draws": draws, "events": {"A": "x == H", "B": "y == H", "C": "x == y"}}
    joint, product, verdict = rows(write_up(problem, "independence"))[-1]
    assert (joint, product[-4:], verdict) == ("P(A∩B∩C)=1/4", "=1/8", "no")


def test_diff_and_check_see_the_probabilities_behind_independence(cli):
    def save(name, event):
        draws = [{"names": ["x", "y"], "from": [1, 2, 3], "replace": True}]
        problem = {"kind": "experiment", "draws": draws, "events": {"A": event, "B": "y == 1"}}
        Path(name).write_text(spec_text(problem, {"ask": "independence"}))

    save("old.yaml", "x == 1")
    save("new.yaml", "x > 1")
    status, out, _ = cli("diff", "old.yaml", "new.yaml")
    assert status == 1 and "P(A) 1/3 → 2/3" in out
    cli("check", "--accept", "old.yaml")
    save("old.yaml", "x > 1")
    assert cli("check", "old.yaml").status == 1


def test_an_empty_list_is_false_in_a_part_of_an_event_as_it_is_in_the_whole():
    draws = [{"names": ["x", "y"], "from": [1, 2, 3, 4], "replace": True}]
    problem = {"kind": "experiment", "draws": draws, "events": {"A": "y > 1 and not [v for v in [x] if v > 2]"}}
    assert states(write_up(problem, "probability", of="A"), case="x is 1 or 2, and y is not 1", ways="2·3 = 6")
