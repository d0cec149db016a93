"""Collecting scans of the midterm, in made-up ink."""

import resource
import shutil
from itertools import count

from benchmarks.parts.exams import PAPER, peak, workings
from benchmarks.work import compared, python, timed
from runner.services.exams.demo_scans import write_scan

STUDENTS = 10
_RENDER = """
import sys, pypdfium2
for page in pypdfium2.PdfDocument(sys.argv[1]):
    page.render(scale=200 / 72, grayscale=sys.argv[2] == "grey").close()
    page.close()
"""


def both_clocks(work):
    """The seconds that pass, and the seconds of CPU in all the processes that the work starts."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds, _ = timed(work)
    return seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def measure(folder):
    roster, issued, many, few = (folder / name for name in ("class.csv", "issued", "many.pdf", "few.pdf"))
    roster.write_text("id\n" + "".join(f"s{number}\n" for number in range(STUDENTS)))
    workings("issue", PAPER, "--roster", roster, "-o", issued)
    write_scan(issued, many)
    write_scan(issued, few, copies=range(1, STUDENTS // 10 + 1))
    exams = (shutil.copytree(issued, folder / str(number)) for number in count())
    exam, peaks = next(exams), []
    ours = both_clocks(lambda: peaks.append(peak("collect", exam, many)))
    for shade in ("grey", "colour"):
        theirs = both_clocks(lambda shade=shade: python("-c", _RENDER, many, shade))
        compared(f"Collecting {STUDENTS} scanned midterms, against rendering them in {shade}", ours[0], theirs[0])
        compared("The same in seconds of CPU, on all cores together", ours[1], theirs[1])
    more, less = peaks[0], peak("collect", next(exams), few)
    print(f"| The largest process for those, against a tenth | {more:.0f} MB | {less:.0f} MB | {more / less:.1f}× |")
