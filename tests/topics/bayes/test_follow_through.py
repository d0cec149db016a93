"""A slip costs marks once: what is worked correctly from it follows."""

import json
from pathlib import Path

import pytest

from tests.helpers import SPECS

CASES = {
    "factors": (
        "late-bus",
        "d",
        {
            "tables": {2: {"true": 0.5, "false": 0.25}},
            "unnormalised": {"true": 0.1, "false": 0.2},
            "distribution": {"true": "1/3", "false": 0.667},
        },
        {"unnormalised.true", "unnormalised.false", "distribution.true", "distribution.false"},
    ),
    "utilities": (
        "used-bicycle",
        "b",
        {"chances": {"sound": 0.9, "cracked": 0.1}, "utilities": {"buy": 56, "walk": 0}, "best": ["buy"]},
        {"chances.cracked", "utilities.buy", "best"},
    ),
    "estimates": (
        "greenhouse",
        "c",
        {
            "samples": [{"values": {"Light": "low"}, "weight": 0.09}] * 4,
            "totals": {"low": 0.36, "medium": 0, "high": 0},
            "estimate": {"low": 1},
        },
        {f"samples.{i}.weight" for i in (1, 2, 4)} | {"totals.low", "totals.medium", "totals.high", "estimate.low"},
    ),
    "beliefs": (
        "coffee-machine",
        "a",
        {
            "predicted": [{"clean": 0.8, "clogged": 0.2}, {"clean": 0.75, "clogged": 0.25}],
            "beliefs": [{"clean": 0.9, "clogged": 0.1}],
        },
        {"predicted.1.clogged", "beliefs.1.clean", "beliefs.1.clogged", "predicted.2.clean", "predicted.2.clogged"},
    ),
}


@pytest.mark.parametrize(("example", "label", "response", "following"), CASES.values(), ids=CASES)
def test_work_from_a_wrong_entry_follows(cli, example, label, response, following):
    Path("s.json").write_text(json.dumps({"answers": {label: response}}))
    status, out, _ = cli("mark", SPECS / f"{example}.yaml", "s.json", "--json")
    cells = json.loads(out)["students"]["s"]["questions"][label]["cells"]
    assert (status, {name for name, cell in cells.items() if cell["verdict"] == "follows"}) == (0, following)
