"""Makes the manual's picture of the desk, with Chromium: uv run python -m tools.desk_picture"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from runner.services.desk.demo import SPEC
from runner.services.exams.collecting import collect
from runner.services.exams.demo_scans import write_scan
from runner.services.exams.issuing import issue
from runner.services.reporting import Reporter
from tests.helpers import ROOT, tool
from tests.web.serving import Grader, Server

COPIES = 18


def slips(dice: random.Random) -> dict[str, str | list[str]]:
    """A cost that is not the key's, on a path that may account for it."""
    path, cost = dice.choice([("S → B → G", "12"), ("S → A → G", "14"), ("S → A → G", "13"), ("S → A → B → G", "11")])
    return {"a.path": path, "a.cost": cost}


if __name__ == "__main__":
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        exam, scan, roster = (Path(temporary, name) for name in ("exam", "scan.pdf", "class.csv"))
        roster.write_text("id\n" + "".join(f"s{n}\n" for n in range(COPIES)))
        issue(SPEC, exam, "Kim", Reporter(), roster=roster, versions=["A", "B", "C", "D"])
        dice = random.Random(1)
        answers = {copy: slips(dice) for copy in range(1, COPIES + 1)}
        write_scan(exam, scan, slips=0, answers=answers)
        collect(exam, [scan], "Kim", Reporter())
        browser = playwright.chromium.launch(executable_path=tool("chromium", "chromium-browser", "google-chrome"))
        with Server(exam, "Kim") as server:
            kim = Grader(browser, server.links["Kim"], viewport={"width": 1220, "height": 600})
            kim.press("Enter")
            while kim.cards()[0]["blank"] == "a.path":
                kim.press("Shift+Enter")
            kim.press("Enter")
            kim.page.screenshot(path=ROOT / "docs/desk.png")
