import shutil

import pytest

from runner.services import workers
from runner.services.exams.issuing import issue
from runner.services.reporting import Reporter
from tests.exams.sitting import QUIZ, ROSTER, grade_prose, response, write


@pytest.fixture(scope="package", autouse=True)
def in_one_process():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "_FEWEST_FOR_A_POOL", 10_000)
        yield


@pytest.fixture(scope="package")
def issued(tmp_path_factory, in_one_process):
    folder = tmp_path_factory.mktemp("issued")
    issue(QUIZ, folder / "exam", "Kim", Reporter(), roster=write(folder / "class.csv", ROSTER), unnamed=1)
    return folder


@pytest.fixture
def exam(cli, issued, tmp_path):
    """The quiz as issued, in the folder `exam`, which has been moved away from its spec."""
    shutil.copytree(issued, tmp_path, dirs_exist_ok=True)
    return tmp_path / "exam"


@pytest.fixture
def marked(cli, exam):
    """s1 has 10 points, s2 has 9 with 2.a wrong, and s3 has 8 with the cost wrong. The others are absent."""
    for student, changed in {"s1": {}, "s2": {"2.a.correct": "C"}, "s3": {"1.a.cost": "99"}}.items():
        write(f"in/{student}.json", response(student, changed))
    cli("collect", "exam", "in")
    grade_prose(cli, "s1", "s2", "s3")
    return exam
