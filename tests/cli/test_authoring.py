"""`new` and `schema`."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from runner.services.schema import schema
from tests.helpers import EXAMPLES, SPECS, each_example

VALIDATOR = Draft202012Validator(schema())


def test_new_lists_copies_and_never_overwrites(cli):
    listed = cli("new").out
    assert all(example.stem in listed for example in EXAMPLES)
    assert cli("new", "nim", "week/one.yaml").status == 0
    assert Path("week/one.yaml").read_bytes() == (SPECS / "nim.yaml").read_bytes()
    assert cli("new", "dice", "week/one.yaml").status == 2 and "Nim" in Path("week/one.yaml").read_text()
    assert "did you mean 'pacman'" in cli("new", "packman").err


@pytest.mark.slow
def test_the_schema_is_valid_and_describes_every_key(cli):
    printed = json.loads(cli("schema").out)
    Draft202012Validator.check_schema(printed)
    models = [printed, *printed["$defs"].values()]
    assert [key for model in models for key, value in model["properties"].items() if not value.get("description")] == []


@each_example
def test_every_example_fits_the_schema(example):
    VALIDATOR.validate(yaml.safe_load(example.read_bytes()))


@pytest.mark.parametrize(("old", "new"), [("step_cost", "stepcost"), ("astar", "a-star"), ("depth: 3", "depth: x")])
def test_the_schema_catches_a_mistake(old, new):
    assert not VALIDATOR.is_valid(yaml.safe_load((SPECS / "pacman.yaml").read_text().replace(old, new)))


def test_listing_a_quizs_phrases_gives_its_warnings_as_other_commands_do(cli):
    spec = SPECS / "dice.yaml"
    status, _, err = cli("phrases", spec, "--quiz")
    assert status == 0 and "Moodle" in err and all(line.startswith(f"{spec}:") for line in err.splitlines())
