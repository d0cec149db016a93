"""The grading desk on a scanned midterm: its speed with 3,000 students against 300, and a grader's keystrokes."""

import gc
import itertools
import os
import re
import shutil
import statistics
import time
import zlib

from playwright.sync_api import sync_playwright

from benchmarks.parts.exams import PAPER
from benchmarks.work import compared
from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee
from runner.services.desk.opening import DeskAddress, open_desk
from runner.services.desk.written import SetQuestions
from runner.services.exams.collecting import collect
from runner.services.exams.demo_scans import write_scan
from runner.services.exams.issuing import issue
from runner.services.reporting import Reporter
from runner.web.app import make_app
from tests.helpers import tool
from tests.web.serving import Grader, Server, typed

SCANNED = int(os.environ.get("STUDENTS", "12"))
ROUNDS = 15


def enlarged(exam, size):
    """A class of that size, in which each scanned script is handed in many times, and each student has a paper."""
    folder = shutil.copytree(exam, exam.with_name(f"class-{size}"))
    with ExamRecord(folder) as record, writing(record, "benchmark") as log:
        scripts = [(record.copy(number), record.history(number)) for number in record.copy_numbers()]
        for number, (copy, entries) in zip(range(len(scripts) + 1, size + 1), itertools.cycle(scripts)):
            name, paper = f"student-{number}", record.frozen_paper(copy.variant, 0)
            # Spaces after its JSON make it another paper to the caches.
            scheme, source = (
                zlib.compress(zlib.decompress(each) + b" " * number) for each in (paper.scheme, paper.source)
            )
            log.add_student(Examinee(name))
            log.add_paper(0, paper._replace(variant=name, scheme=scheme, source=source))
            log.add_copy(copy._replace(number=number, student=name, variant=name))
            for entry in entries:
                log.add(entry.kind, number, entry.subject, entry.data, who=entry.who)
    return folder


class Requests:
    """A page's requests, with no browser. Each method decides something, and fetches the next screen."""

    def __init__(self, folder):
        desk = open_desk(folder, ["Kim"])
        self._client = make_app(desk, DeskAddress(), SetQuestions()).test_client()
        self._start, self._count = f"/{desk.secrets['Kim']}/", itertools.count(1)

    def show(self, address):
        self._page = self._client.get(self._start + address, follow_redirects=True).text

    def _decide(self, then, **keys):
        keys |= {"seen": re.search(r'data-seen="(\d+)', self._page)[1], "receipt": f"page:{next(self._count)}"}
        assert (
            self._client.post(f"{self._start}decide", json=keys, headers={"Origin": "http://localhost"}).status_code
            == 200
        )
        self.show(then)

    def _cards(self):
        return [
            {"copy": copy, "blank": blank, "entry": ""}
            for copy, blank in re.findall(r'data-copy="(\d+)" data-blank="(.*?)"', self._page)
        ]

    def one_reading(self):
        self._decide("next", does="read", cards=self._cards()[:1])

    def whole_wall(self):
        self._decide("next", does="read", cards=self._cards())

    def written_answer(self):
        copies = re.search(r'data-copies="(.*?)"', self._page)[1].split()
        self._decide(
            "written?blank=6.d.text", does="grade", blank="6.d.text", copies=copies, lines=["1"], comments=["Good"]
        )

    def regrade(self):
        copy = next(self._count)
        self._decide(f"student?copy={copy}", does="regrade", copy=copy, label="6.b", points="1", why="Asked")


def speed(exam):
    gc.set_threshold(200_000, 50, 100)  # as the command line sets it for the server
    classes = [Requests(enlarged(exam, size)) for size in (3000, 300)]
    for what, address, step in [
        ("one reading and the next wall", "next", Requests.one_reading),
        ("a whole wall and the next", "next", Requests.whole_wall),
        ("a written answer and the next", "written?blank=6.d.text", Requests.written_answer),
        ("a regrade and a student's screen", "student?copy=1", Requests.regrade),
    ]:
        times = [], []
        for each in classes:
            each.show(address)
        for _ in range(ROUNDS):
            for each, own in zip(classes, times, strict=True):
                start = time.process_time()
                step(each)
                own.append(time.process_time() - start)
        compared(f"The desk, {what}: 3,000 students against 300", *map(statistics.median, times))


def keystrokes(exam, written, is_scanned):
    """For each student, by a grader who corrects every misreading. `written` is by copy and then by blank."""

    def on_paper(copy, blank):
        return written[copy].get(blank, "")

    with Server(exam, "Kim") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=tool("chromium", "chromium-browser", "google-chrome"))
        kim = Grader(browser, server.links["Kim"])
        kim.press("g" if is_scanned else "s")
        while kim.screen in ("readings", "written"):
            kim.read(on_paper) if kim.screen == "readings" else kim.press("1", "Enter")
        with ExamRecord(exam) as record:
            for copy in () if is_scanned else written:
                kim.type(record.copy(copy).student)
                kim.press("Enter")
                kim.read(on_paper)
                kim.press("Alt+s")
    return kim.keystrokes / len(written)


def typing_every_blank(written):
    """Each entry in its shortest spelling, a key for each tick, a digit for the prose, and Tab after each."""
    entries = [("1" if blank.endswith(".text") else entry) for own in written.values() for blank, entry in own.items()]
    return sum(1 + len(typed(entry) if isinstance(entry, str) else entry) for entry in entries) / len(written)


def measure(folder):
    exam, roster, scan = folder / "exam", folder / "class.csv", folder / "scan.pdf"
    roster.write_text("id\n" + "".join(f"s{1000 + number}\n" for number in range(SCANNED)))
    issue(PAPER, exam, "Kim", Reporter(), roster=roster)
    pile = shutil.copytree(exam, folder / "pile")
    made_up = write_scan(exam, scan, slips=0.2)
    written = {copy: {blank: each.entry for blank, each in own.items()} for copy, own in made_up.items()}
    collect(exam, [scan], "Kim", Reporter())
    speed(exam)
    every = typing_every_blank(written)
    for what, own in (
        ("scanned", keystrokes(exam, written, True)),
        ("typed in from the key", keystrokes(pile, written, False)),
    ):
        counts = f"{own:.0f} | {every:.0f} | {every / own:.1f}× fewer"
        print(f"| Keystrokes for a midterm, {what}, against typing every blank | {counts} |")
    with ExamRecord(exam) as one, ExamRecord(pile) as other:
        totals = [[script.points for script in record.marks.scripts()] for record in (one, other)]
    assert totals[0] == totals[1] and None not in totals[0], f"the two ways of grading disagree: {totals}"
