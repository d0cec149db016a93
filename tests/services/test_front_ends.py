"""The services as a front end other than the command line calls them: from any thread, with nothing printed."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from runner.reading.errors import SpecError
from runner.services import checking, diffing
from runner.services.building.site import Site
from runner.services.class_marking import mark_class
from runner.services.finding import find_specs
from runner.services.publishing import Edition
from runner.services.reporting import Reporter
from runner.services.solving import loaded
from runner.services.workers import each
from runner.services.writing import write_all
from tests.helpers import SPECS

DICE = (SPECS / "dice.yaml").read_text(encoding="utf-8")


class Log(Reporter):
    def __init__(self):
        self.said, self.warned, self.counts = [], [], []

    def say(self, text):
        self.said.append(text)

    def warn(self, problem):
        self.warned.append(str(problem))

    def progress(self, done, total):
        self.counts.append((done, total))


def title_of(path, reporter):
    reporter.warn(f"reading {path.name}")
    title = loaded(path, "1", reporter).title
    reporter.say(f"read {path.name}")
    return title


def in_a_thread(work):
    with ThreadPoolExecutor() as threads:
        return threads.submit(work).result()


@pytest.mark.parametrize("count", [2, pytest.param(5, marks=pytest.mark.slow)])
def test_results_messages_and_progress_come_in_order_with_or_without_a_pool(count, tmp_path, capfd):
    paths = [tmp_path / f"{number}.yaml" for number in range(count)]
    for path in paths[1:]:
        path.write_text(DICE, encoding="utf-8")
    log = Log()
    (_, missing), *others = in_a_thread(lambda: list(each(title_of, paths, log)))
    assert isinstance(missing, SpecError) and others == [(path, "Two dice") for path in paths[1:]]
    assert log.warned == [f"reading {path.name}" for path in paths]
    assert log.said == [f"read {path.name}" for path in paths[1:]]
    assert log.counts == [(done, count) for done in range(count + 1)]
    assert capfd.readouterr() == ("", "")


def test_threads_can_write_into_one_folder_at_once(tmp_path):
    contents = {f"{number}.txt": bytes([number]) * 1000 for number in range(100)}
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name: write_all({tmp_path / name: contents[name]}), contents))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == contents


def test_building_checking_diffing_and_marking_print_nothing(tmp_path, capfd):
    (good := tmp_path / "good.yaml").write_text(DICE, encoding="utf-8")
    (bad := tmp_path / "bad.yaml").write_text("title: [")
    (response := tmp_path / "ada.json").write_text('{"student": "ada", "answers": {}}')
    out, log, specs = tmp_path / "out", Log(), find_specs([good, bad])

    [error] = Site(out, Edition(["json"]), reporter=log).build(specs, specs)
    assert log.warned == [str(error)] and log.said == [f"wrote {out / 'good.json'}", f"wrote {out / 'index.html'}"]

    accepted, broken = checking.check([good, bad], "1", [], True, str, log)
    assert str(broken.error) == str(error) and accepted.notes == [f"wrote {tmp_path / 'good.solution.json'}"]
    assert diffing.diff(tmp_path / "good.solution.json", good, None, [], log) == ({}, [])

    marks = mark_class(good, [response], out, log)
    assert list(marks.lines) == ["ada"] and not marks.errors and (out / "feedback/ada.html").is_file()
    assert capfd.readouterr() == ("", "")
