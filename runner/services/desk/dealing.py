"""The order of the work: what is held, then the readings in the order of the sheet, and then the written answers.

A held page may bring readings, and a reading may change what follows from it, so neither is seen twice.
"""

from typing import NamedTuple

from runner.exams.record import ExamRecord
from runner.services.desk.desk_file import Deal


class BlankToGrade(NamedTuple):
    blank: str
    label: str
    is_prose: bool


def next_job(record: ExamRecord, deal: Deal, after: str = "", label: str = "") -> BlankToGrade | None:
    """The first blank past `after` that has something for this grader, in any question or in that of `label`."""
    waiting = {blank for blank, *_ in record.marks.waiting_counts()}
    for job in _jobs_after(record, after):
        if (
            job.blank in waiting
            and label in ("", job.label)
            and record.marks.waiting(job.blank, 1, deal.taken(job.blank))
        ):
            return job
    return None


def next_to_review(record: ExamRecord, after: str, by: str) -> BlankToGrade | None:
    """The first blank past `after` that `by` has settled on some copy."""
    jobs = _jobs_after(record, after)
    return next((job for job in jobs if not job.is_prose and record.marks.read_by(job.blank, by, most=1)), None)


def _jobs_after(record: ExamRecord, after: str) -> list[BlankToGrade]:
    blanks = record.marks.blank_names()
    jobs = [BlankToGrade(blank, *rest) for blank, rest in blanks.items()]
    return jobs[[*blanks].index(after) + 1 :] if after in blanks else jobs
