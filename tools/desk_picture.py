"""Makes the manual's picture of the desk, with Chromium: uv run python -m tools.desk_picture"""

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

SLIPS = [
    *[("S → B → G", "12")] * 4,
    *[("S → A → G", "14")] * 3,
    *[("S → A → G", "13")] * 2,
    *[("S → A → B → G", cost) for cost in ("5", "6", "16")],
]
"""Each copy's path and cost."""

if __name__ == "__main__":
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        exam, scan, roster = (Path(temporary, name) for name in ("exam", "scan.pdf", "class.csv"))
        roster.write_text("id\n" + "".join(f"s{n}\n" for n in range(len(SLIPS))))
        issue(SPEC, exam, "Kim", Reporter(), roster=roster)
        answers = {copy: {"a.path": path, "a.cost": cost} for copy, (path, cost) in enumerate(SLIPS, 1)}
        write_scan(exam, scan, slips=0, answers=answers)
        collect(exam, [scan], "Kim", Reporter())
        browser = playwright.chromium.launch(executable_path=tool("chromium", "chromium-browser", "google-chrome"))
        with Server(exam, "Kim") as server:
            kim = Grader(browser, server.links["Kim"], viewport={"width": 1420, "height": 470})
            kim.press("Enter")
            while kim.cards()[0]["blank"] == "a.path":
                kim.press("Shift+Enter")
            kim.press("Enter")
            kim.page.screenshot(path=ROOT / "docs/desk.png")
