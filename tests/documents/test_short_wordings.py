"""What feedback and the report quote of a question."""

from renderers.document import plain
from renderers.maths import maths
from runner.documents.class_report import shared_wording
from runner.exercise.follow_through import Rule
from runner.exercise.worked_rules import RuleWriter


def test_a_prompt_goes_on_past_what_its_variants_draw():
    prompts = [f"Suppose all {count} units were linear." for count in (3, 4, "twenty two")]
    assert shared_wording(prompts) == "Suppose all … units were linear."
    assert shared_wording(prompts[:1]) == prompts[0]


def test_a_zero_keeps_the_sign_that_was_typed():
    output = Rule("entry", names=("output",))
    writer = RuleWriter(lambda path: 7, lambda number: maths(str(number)))
    written = [plain(writer.written(rule)).replace(" ", "") for rule in ((output - 0) * 2, output + 0)]
    assert written == ["(7−0)·2", "7+0"]
