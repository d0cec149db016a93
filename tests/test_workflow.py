"""The steps of the workflow in docs/ci.md, run in a real repository."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.helpers import ROOT, SPECS, tool

WORKFLOW = re.search(r"(?s)```yaml\n(name: .*?)```", (ROOT / "docs/ci.md").read_text(encoding="utf-8"))[1]
STEPS = yaml.safe_load(WORKFLOW)["jobs"]["check"]["steps"]
DICE = (SPECS / "dice.yaml").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the workflow runs on Linux")
@pytest.mark.parametrize(
    ("base", "head", "summary"),
    [
        (None, DICE, "new spec"),
        (DICE, DICE, "No answer differs"),
        (DICE, DICE.replace(">= 9", ">= 10"), "5/18 → 1/6"),
        (DICE, "title: [", "could not be compared"),
    ],
    ids=["a first pull request", "no change", "a change", "a broken spec"],
)
def test_the_summary_of_a_pull_request(base, head, summary, tmp_path):
    spec = tmp_path / "repository/course/dice.yaml"
    spec.parent.mkdir(parents=True)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        "GIT_CONFIG_GLOBAL": os.devnull,
    }

    def shell(script):  # as GitHub runs a step that names no shell
        subprocess.run([tool("bash"), "-e", "-c", script], cwd=spec.parents[1], env=environment, check=True)

    if base:
        spec.write_text(base, encoding="utf-8")
    shell("git init -q; git add .; git -c user.name=CI -c user.email= commit -q --allow-empty -m base")
    shell("git update-ref refs/remotes/origin/main HEAD")
    spec.write_text(head, encoding="utf-8")
    shell(next(step["run"] for step in STEPS if "GITHUB_STEP_SUMMARY" in step.get("run", "")))
    assert summary in (tmp_path / "summary.md").read_text(encoding="utf-8")
