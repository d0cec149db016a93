import gc
import io
import random
import signal
import sys
import tempfile
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from runner.cli import main
from tests.helpers import tool

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl+C, and so would the commands that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder, with `typed` as its input."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def no_pool(monkeypatch):
    """For a test of many small commands, each of which would spend most of its time starting workers."""
    monkeypatch.setattr("runner.services.workers._FEWEST_FOR_A_POOL", 10_000)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module", autouse=True)
def _frozen_heap():
    """Keeps the collector from searching, again and again, all that was imported and cached before this file."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
def _seeded_exam_codes(request):
    """An exam's code is printed on its pages, so a random one would make other scans in every run."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("secrets.choice", random.Random(request.module.__name__).choice)
        yield


def pytest_configure(config):
    gc.set_threshold(200_000, 50, 100)  # as the command line sets it
    if sys.dont_write_bytecode and config.getoption("numprocesses", None):
        # Each process that a test starts would compile all that it imports. They share a temporary cache instead,
        # which pytest's workers fill. Without workers it would stay cold for a pool, which inherits `-B`.
        cache, patch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True), pytest.MonkeyPatch()
        patch.setenv("PYTHONPYCACHEPREFIX", cache.name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        config.add_cleanup(cache.cleanup)
        config.add_cleanup(patch.undo)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)
