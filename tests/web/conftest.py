import itertools
import os
import shutil

import pytest

from runner.exams.record import ExamRecord
from runner.services.desk.demo import make_demo
from runner.services.desk.opening import DeskAddress, open_desk
from runner.services.desk.written import SetQuestions
from runner.services.reporting import Reporter
from runner.web.app import make_app
from tests.exams.conftest import in_one_process  # noqa: F401 (a fixture)


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    """The demonstration exam. Whichever of pytest's processes has made it first shares it with the others."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "demo"
    if not shared.exists():
        made = tmp_path_factory.mktemp("demo")
        assert make_demo(made, Reporter()).account() == "9 matched, 3 absent, 2 held"
        try:
            made.rename(shared)
        except OSError:
            return made
    return shared


@pytest.fixture
def exam(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "exam")


class Client:
    """One grader's requests, as their page makes them, but with no browser and no socket."""

    _screens = itertools.count()

    def __init__(self, app, desk, grader):
        self.raw, self.start, self._folder = app.test_client(), f"/{desk.secrets[grader]}/", desk.folder

    def get(self, address):
        """Opens a screen, on which the next decisions are made."""
        response = self.raw.get(self.start + address, follow_redirects=True)
        assert response.status_code not in (403, 500)
        with ExamRecord(self._folder) as record:
            self._seen, self._name, self._count = record.last_entry(), next(self._screens), itertools.count()
        return response

    def post(self, address, **body):
        return self.raw.post(self.start + address, headers={"Origin": "http://localhost"}, **body)

    def decide(self, does, **keys):
        self.last = {"does": does, "seen": self._seen, "receipt": f"{self._name}:{next(self._count)}"} | keys
        return self.post("decide", json=self.last)

    def read(self, copy, blank, entry, **keys):
        return self.decide("read", cards=[{"copy": copy, "blank": blank, "entry": entry} | keys]).json["cards"][0]


@pytest.fixture
def clients(exam):
    desk, questions = open_desk(exam, ["Kim", "Lee"]), SetQuestions()
    app = make_app(desk, DeskAddress(url="https://desk.test"), questions)
    both = Client(app, desk, "Kim"), Client(app, desk, "Lee")
    for each in both:
        each.get("")
    yield both
    questions.close()


@pytest.fixture
def kim(clients):
    return clients[0]


@pytest.fixture
def lee(clients):
    return clients[1]


@pytest.fixture
def record(exam):
    with ExamRecord(exam) as opened:
        yield opened
