"""`run --watch`, and the server behind it."""

import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from runner.cli.terminal import terminal
from runner.services.building.preview import Preview
from runner.services.building.site import Site
from runner.services.building.watching import Watcher
from runner.services.copies import Copy
from runner.services.publishing import Edition
from tests.helpers import SPECS, spec_text

ROUTE = (SPECS / "route.yaml").read_text(encoding="utf-8")
FRUIT = spec_text(
    {"kind": "decision_tree", "target": "C", "tree": {"if": "x < 1", "then": "low", "else": "high"}},
    {"ask": "classify", "csv": "x.csv"},
)


def save_by_renaming(path, text):
    path.with_name(".swap").write_text(text, encoding="utf-8")
    path.with_name(".swap").replace(path)


def test_only_what_changed_is_rebuilt(tmp_path, capsys):
    watcher = Watcher(Site(tmp_path / "out", Edition(["md"]), reporter=terminal), [tmp_path])

    def after_saving(name, text):
        save_by_renaming(tmp_path / name, text)
        assert watcher.due()
        watcher.rebuild()
        assert not watcher.due()
        out, err = capsys.readouterr()
        return re.findall(r"(\w+)\.md", out), err

    assert after_saving("a.yaml", ROUTE) == (["a"], "")
    assert "no file" in after_saving("b.yaml", FRUIT)[1]
    assert after_saving("x.csv", "x\n0\n") == (["b"], "")
    assert after_saving("x.csv", "x\n0\n5\n") == (["b"], "") and "2 rows" in (tmp_path / "out/b.md").read_text()
    good = (tmp_path / "out/a.md").read_bytes()
    built, err = after_saving("a.yaml", "title: [")
    assert not built and "a.yaml:" in err and (tmp_path / "out/a.md").read_bytes() == good
    assert after_saving("a.yaml", ROUTE) == (["a"], "")


def test_the_server_gives_only_the_output_folder_and_only_to_this_machine(tmp_path):
    (folder := tmp_path / "out").mkdir()
    for path in (folder / "a.html", folder / ".hidden", tmp_path / "secret"):
        path.write_text("content")
    (folder / "link").symlink_to(tmp_path / "secret")
    with Preview(folder) as preview:

        def status(path, **headers):
            connection = HTTPConnection(*preview.server_address)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert preview.server_address[0] == "127.0.0.1" and status("/a.html") == 200
        for path in ("/../secret", "/%2e%2e/secret", f"/{tmp_path}/secret", "/link", "/.hidden", "/%00"):
            assert status(path) == 404
        assert status("/a.html", Host="elsewhere.invalid:80") == 404


def test_the_open_page_reloads_keeps_its_place_and_shows_a_mistake(tmp_path, browser):
    (spec := tmp_path / "a.yaml").write_text(ROUTE, encoding="utf-8")
    command = [sys.executable, "-m", "runner", "run", spec, "-o", tmp_path / "out", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watching:
        try:
            address = next(found[0] for line in watching.stdout if (found := re.search(r"http://\S+", line)))
            page = browser.new_page()
            page.goto(address)
            page.evaluate("scrollTo(0, 900)")
            save_by_renaming(spec, ROUTE.replace("the summit", "the top"))
            page.wait_for_function("document.title.endsWith('the top') && scrollY === 900")
            save_by_renaming(spec, ROUTE.replace("kind:", "<b>kind:"))
            assert "<b>kind" in page.wait_for_selector("[role=alert]").inner_text() and "the top" in page.title()
            save_by_renaming(spec, ROUTE)
            page.wait_for_function("document.title.endsWith('summit') && !document.querySelector('[role=alert]')")
        finally:
            watching.send_signal(signal.SIGINT)
        assert watching.wait(30) == 0
    assert "fetch(" not in Path(tmp_path / "out/a.html").read_text()


def test_a_paper_is_rebuilt_when_a_problem_or_its_data_changes(tmp_path, capsys):
    (bank := tmp_path / "bank").mkdir()
    (bank / "b.yaml").write_text(FRUIT)
    (bank / "x.csv").write_text("x\n0\n")
    (paper := tmp_path / "p.yaml").write_text("title: P\nproblems: [{file: bank/b.yaml}]")
    watcher = Watcher(Site(tmp_path / "out", Edition(["md"])), [paper])
    for name, text, shown in (("x.csv", "x\n0\n5\n", "2 rows"), ("b.yaml", FRUIT.replace("low", "tiny"), "tiny")):
        watcher.rebuild()
        save_by_renaming(bank / name, text)
        assert watcher.due()
        watcher.rebuild()
        assert shown in (tmp_path / "out/p.md").read_text()


def test_a_page_shows_warnings_a_clash_and_that_its_spec_is_gone(tmp_path):
    (specs := tmp_path / "specs").mkdir()
    tree = {"kind": "tree", "tree": [1, 2]}
    good, failing = (spec_text(tree, {"ask": "game_tree", "expect": {"value": value}}) for value in (2, 7))
    watcher = Watcher(Site(tmp_path / "out", Edition(["html"])), [specs])
    with Preview(tmp_path / "out", watcher.notice_for) as preview:

        def banner(page):
            if watcher.due():
                watcher.rebuild()
            connection = HTTPConnection(*preview.server_address)
            connection.request("GET", f"/{page}.html")
            return connection.getresponse().read().decode().partition('role="alert"')[2].partition("</details>")[0]

        save_by_renaming(specs / "a.yaml", failing)
        save_by_renaming(specs / "b.yaml", good)
        assert "warning: question a" in banner("a") and "up to date" in banner("a")
        assert banner("index") == banner("a") and banner("b") == ""
        save_by_renaming(specs / "b.yaml", good + "\n")
        assert "warning: question a" in banner("a")
        save_by_renaming(specs / "a.yaml", good)
        assert banner("a") == banner("index") == ""
        save_by_renaming(specs / "a.yml", good)
        assert "would write the same file" in banner("a") and banner("index") == banner("a") and banner("b") == ""
        (specs / "a.yml").rename(specs / "c.yaml")
        assert banner("a") == banner("c") == ""
        (specs / "c.yaml").rename(specs / "c.yaml.txt")
        assert "renamed or removed" in banner("c") and 'href="/index.html"' in banner("c")
        assert "c.yaml.txt:1:1: warning: passed over" in banner("index")


@pytest.mark.parametrize(
    ("options", "page"),
    [
        ({"edition": Edition(["practice"]), "practice": 1}, "a.practice.html"),
        ({"edition": Edition(["html"]), "copies": [Copy("A"), Copy("B")]}, "a.variants/B.html"),
    ],
)
def test_a_warning_reaches_a_practice_page_and_a_variant(options, page, tmp_path):
    (spec := tmp_path / "a.yaml").write_text(
        spec_text({"kind": "tree", "tree": [1, 2]}, {"ask": "game_tree", "expect": {"value": 7}})
    )
    watcher = Watcher(Site(tmp_path / "out", **options), [spec])
    watcher.rebuild()
    assert (tmp_path / "out" / page).exists() and "warning: question a" in watcher.notice_for(page).details
